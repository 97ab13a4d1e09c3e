//! Rules out wins that cannot happen without luck, so that a search for the shortest one stays small.
//!
//! A win takes the HP of the boss, of every living minion and of every minion still to come. Two counts must
//! both allow that, one of actions and one of damage. Both are hopeful: they let no player fall.

use crate::{Arena, State, Turn};
use rpg_core::Amount;

/// Up to this many rounds are tried one by one. Further off, only actions are counted.
const NEAR_ROUNDS: u32 = 8;

pub(crate) fn may_win_within(game: &Arena, state: &State, rounds: u32) -> bool {
    let Some(outlook) = Outlook::new(game, state) else { return false };
    // Each new round begins with a minion in the way, and whoever removes it cannot also hit the boss.
    let always_guarded = game.max_minions > 0 && state.living_from(0).count() < 2;
    let rounds = if always_guarded { rounds.min(outlook.rounds_begun) } else { rounds };
    let near =
        (1..=rounds.min(NEAR_ROUNDS)).any(|round| outlook.has_actions(round) && outlook.has_damage(round));
    // Spare actions are convex in the round, so over a range of rounds they peak at one of its ends.
    near || rounds > NEAR_ROUNDS && (outlook.has_actions(NEAR_ROUNDS + 1) || outlook.has_actions(rounds))
}

/// Whether one round of attacks by as many minions as fit defeats every player, shields and all.
fn full_arena_is_fatal(game: &Arena, state: &State) -> bool {
    let damage = game.on_player.hundredths();
    let hits_to_fall = |hp: Amount| hp.hundredths().div_ceil(damage).saturating_add(game.rules.shield.into());
    damage > 0
        && state.living_from(0).map(|(_, player)| hits_to_fall(player.hp)).fold(0, u64::saturating_add)
            <= game.max_minions as u64
}

/// Judges a win in a given round, where the current round is 1.
struct Outlook<'a> {
    game: &'a Arena,
    state: &'a State,
    /// 1 if the current round has had its spawn, else 0.
    rounds_begun: u32,
    /// The players from this index on still act in the current round.
    next_player: usize,
    /// The fewest actions that defeat the boss and the living minions.
    actions_for_living: u64,
    /// The fewest actions that defeat a fresh minion.
    actions_for_spawn: u64,
    /// How many spawns a win must meet before the boss can run out of room.
    certain_spawns: u32,
}

impl<'a> Outlook<'a> {
    /// `None` if an enemy that must fall cannot be hurt.
    fn new(game: &'a Arena, state: &'a State) -> Option<Self> {
        let (rounds_begun, next_player) = match state.turn {
            Turn::Boss => (0, 0),
            Turn::Player(index) => (1, index),
            Turn::Minion(_) => (1, state.players.len()),
        };
        let actions_for_living =
            state.minion_hp.iter().try_fold(game.on_boss.fewest_actions(state.boss_hp)?, |sum, &hp| {
                Some(sum.saturating_add(game.on_minion.fewest_actions(hp)?))
            })?;
        let actions_for_spawn = game.on_minion.fewest_actions(game.minion.hp().max()).unwrap_or(u64::MAX);
        let certain_spawns = match game.max_minions.saturating_sub(state.minion_hp.len()) {
            1.. if full_arena_is_fatal(game, state) => u32::MAX,
            room => room as u32,
        };
        Some(Self {
            game,
            state,
            rounds_begun,
            next_player,
            actions_for_living,
            actions_for_spawn,
            certain_spawns,
        })
    }

    /// The fewest minions that are spawned by then: one a round, until there is no room.
    fn spawns(&self, round: u32) -> u32 {
        (round - self.rounds_begun).min(self.certain_spawns)
    }

    /// For each living player, how many actions it has by then, and whether it holds a charge.
    fn players(&self, round: u32) -> impl Iterator<Item = (u32, bool)> {
        let living = self.state.living_from(0);
        living.map(move |(index, player)| (round - u32::from(index < self.next_player), player.charged))
    }

    fn has_actions(&self, round: u32) -> bool {
        // A charge that is held, and can still be spent, is an action already taken.
        let available = self
            .players(round)
            .map(|(actions, charged)| u64::from(actions) + u64::from(charged && actions > 0));
        let for_spawns = self.actions_for_spawn.saturating_mul(self.spawns(round).into());
        available.sum::<u64>() >= self.actions_for_living.saturating_add(for_spawns)
    }

    fn has_damage(&self, round: u32) -> bool {
        let blows = self.game.on_boss.or(self.game.on_minion);
        let available = self.players(round).map(|(actions, charged)| blows.most_damage(actions, charged));
        let to_come = self.game.minion.hp().max() * self.spawns(round);
        available.sum::<Amount>() >= self.state.boss_hp + self.state.minion_hp.iter().copied().sum() + to_come
    }
}
