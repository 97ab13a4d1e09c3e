//! The one loop that plays a game out, and each policy's way to choose a move.

use super::{MAX_ROUND_MOVES, PRIVATE_SEED, Player, SampleConfig, choice_dice, sample};
use crate::exact::{MoveTable, Solver};
use crate::learn::{Search, Stall};
use crate::policy::{default_bot, named_bot};
use crate::position::{Origin, list_moves, rounds_left};
use crate::{Error, Policy, Position};
use rpg_core::front::{Bot, Follower, Study};
use rpg_core::{Chance, Match, Outcome, SeededDice, Side, Sink, Step};

/// How many rollouts `lookahead` gives each move, and how many moves they may take together.
const LOOKAHEAD_GAMES: u64 = 32;
const LOOKAHEAD_PLAYS: u64 = 20_000;

/// Effort is counted in moves played. A bot weighs this many moves in the time of one.
const WEIGHED_PER_PLAY: u64 = 8;
/// And the learned player takes the time of this many to evaluate one state.
const PLAYS_PER_EVALUATION: u64 = 8;

/// The move that a player makes in one position.
pub(crate) struct Choice {
    /// Its index among the legal moves.
    pub(crate) index: usize,
    /// Whether it could have been another.
    pub(crate) by_chance: bool,
    /// Whether best play had a choice, and found no move in its solution.
    pub(crate) is_unsolved: bool,
}

/// `index` picks the player's own dice, and `stall` is carried from one choice of a game to the next.
pub(crate) fn choose<G: Study>(
    game: &G,
    player: Player<'_>,
    position: &Match<G::State>,
    index: u64,
    stall: &mut Stall,
) -> Result<Choice, Error> {
    let mut playout = Playout::new(game, player);
    playout.begin(index);
    playout.stall = *stall;
    let index = playout.choose(game, position)?;
    *stall = playout.stall;
    let is_unsolved =
        player.policy == Policy::Best && playout.moves.len() > 1 && playout.solved_move(position).is_none();
    Ok(Choice { index, by_chance: playout.chose_by_chance, is_unsolved })
}

pub(super) struct Playout<'a, G: Study> {
    game: &'a G,
    player: Player<'a>,
    /// The bot that plays. For any other policy it is the default one, which best play uses where no win is left.
    bot: Option<Bot<G>>,
    follower: Option<Follower<'a, G>>,
    /// For [`Policy::Without`], the game without that ability and its legal moves.
    denied: Option<(G, Vec<G::Move>)>,
    table: Option<MoveTable<'a, G::State>>,
    /// The moves that it last chose among.
    pub(super) moves: Vec<G::Move>,
    index: u64,
    /// Made when first needed in a game, since most policies never roll.
    choice_dice: Option<SeededDice>,
    /// Whether any choice so far could have gone another way.
    pub(super) chose_by_chance: bool,
    /// Whether the opponent has had a choice.
    pub(super) met_opponent: bool,
    search: Search<G>,
    stall: Stall,
}

impl<'a, G: Study> Playout<'a, G> {
    pub(super) fn new(game: &'a G, player: Player<'a>) -> Self {
        Self {
            game,
            player,
            bot: named_bot(game, player.policy.unrestricted()).or_else(|| default_bot(game)),
            follower: player.tactics.and_then(|tactics| game.follower(tactics)),
            denied: match player.policy {
                Policy::Without { ability, .. } => game.without(&[ability]).map(|game| (game, Vec::new())),
                _ => None,
            },
            table: player.solver.and_then(Solver::move_table),
            moves: Vec::new(),
            index: 0,
            choice_dice: None,
            chose_by_chance: false,
            met_opponent: false,
            search: Search::new(),
            stall: Stall::default(),
        }
    }

    /// Gets ready for the game with this index, so that its choices depend on no other game.
    #[inline]
    pub(super) fn begin(&mut self, index: u64) {
        (self.index, self.choice_dice, self.stall) = (index, None, Stall::default());
    }

    /// Plays to the end, or until `spend` refuses the cost of a move, which gives `None`.
    #[inline(always)]
    pub(super) fn play_on(
        &mut self,
        position: &mut Match<G::State>,
        dice: &mut SeededDice,
        events: &mut impl Sink<G::Event>,
        mut spend: impl FnMut(u64) -> bool,
    ) -> Result<Option<Outcome>, Error> {
        if self.game.only_move(position.state()).is_some()
            && let Some(outcome) = self.play_rounds::<true>(self.game, position, dice, events, &mut spend)?
        {
            return Ok(Some(outcome));
        }
        self.play_rounds::<false>(self.game, position, dice, events, spend)
    }

    /// Takes `game` as a parameter so that the compiler knows that writes to the state cannot change the rules.
    ///
    /// With `FORCED` it gives `None` at the first choice, which makes a tighter loop for a game that has none.
    #[inline(never)]
    fn play_rounds<const FORCED: bool>(
        &mut self,
        game: &G,
        position: &mut Match<G::State>,
        dice: &mut SeededDice,
        events: &mut impl Sink<G::Event>,
        mut spend: impl FnMut(u64) -> bool,
    ) -> Result<Option<Outcome>, Error> {
        if FORCED && game.may_stall() {
            return Ok(None);
        }
        'rounds: loop {
            if let Some(ending) = position.ending(game) {
                return Ok(Some(ending.outcome()));
            }
            for _ in 0..MAX_ROUND_MOVES {
                let only_move = game.only_move(position.state());
                if FORCED && only_move.is_none() || !spend(1) {
                    return Ok(None);
                }
                // Two calls, so that the first is compiled knowing its move.
                let step = match only_move {
                    Some(choice) => position.play(game, &choice, dice, events)?,
                    None => {
                        let unlisted = self.unlisted_move(game, position.state());
                        let choice = match &unlisted {
                            Some(choice) => choice,
                            None => {
                                let index = self.choose(game, position)?;
                                spend(self.take_cost());
                                &self.moves[index]
                            }
                        };
                        position.play(game, choice, dice, events)?
                    }
                };
                if step == Step::RoundOver || game.outcome(position.state()).is_some() {
                    continue 'rounds;
                }
            }
            return Err(Error::EndlessRound(MAX_ROUND_MOVES));
        }
    }

    #[inline(always)]
    pub(super) fn unlisted_move(&self, game: &G, state: &G::State) -> Option<G::Move> {
        match self.player.policy {
            _ if game.side_to_move(state) != Side::Player => None,
            Policy::Bot(_) => self.bot?.unlisted_move(game, state),
            Policy::Improved => self.follower.as_ref().map(|follow| follow(game, state)),
            _ => None,
        }
    }

    /// What the last choice cost, in moves played.
    #[inline(always)]
    pub(super) fn take_cost(&mut self) -> u64 {
        let evaluations = std::mem::take(&mut self.search.evaluations);
        self.moves.len() as u64 / WEIGHED_PER_PLAY + evaluations * PLAYS_PER_EVALUATION
    }

    /// Lists the moves, and gives the index of the one to make.
    #[inline(always)]
    pub(super) fn choose(&mut self, game: &G, position: &Match<G::State>) -> Result<usize, Error> {
        let state = position.state();
        list_moves(game, state, &mut self.moves)?;
        if self.moves.len() == 1 {
            return Ok(0);
        }
        if game.side_to_move(state) == Side::Opponent {
            return self.choose_for_opponent(position);
        }
        match self.player.policy {
            Policy::Bot(_) => Ok(self.bots_move(state)),
            Policy::Best => Ok(self.solved_move(position).unwrap_or_else(|| self.bots_move(state))),
            _ => self.choose_slowly(position),
        }
    }

    #[inline(always)]
    fn bots_move(&self, state: &G::State) -> usize {
        self.bot.map_or(0, |bot| bot.pick(self.game, state, &self.moves))
    }

    /// The move of the player's tactics, or else of its bot.
    fn move_by_rules(&self, game: &G, state: &G::State, moves: &[G::Move]) -> usize {
        match &self.follower {
            Some(follow) => {
                let wanted = follow(game, state);
                moves.iter().position(|choice| *choice == wanted).unwrap_or(0)
            }
            None => self.bot.map_or(0, |bot| bot.pick(game, state, moves)),
        }
    }

    #[inline]
    fn solved_move(&self, position: &Match<G::State>) -> Option<usize> {
        let index = self.table.as_ref()?.choice(position.state(), rounds_left(self.game, position))?;
        (index < self.moves.len()).then_some(index)
    }

    #[inline(never)]
    fn choose_for_opponent(&mut self, position: &Match<G::State>) -> Result<usize, Error> {
        self.met_opponent = true;
        let is_solved = self.player.solver.is_some_and(Solver::met_opponent);
        if let Some(index) = self.solved_move(position).filter(|_| is_solved) {
            return Ok(index);
        }
        self.player.opponent.pick(self.game, position, &self.moves, || {
            self.chose_by_chance = true;
            let dice = self.choice_dice.get_or_insert_with(|| choice_dice(self.player.seed, self.index));
            dice.roll(self.moves.len() as u32)
        })
    }

    #[inline(never)]
    fn choose_slowly(&mut self, position: &Match<G::State>) -> Result<usize, Error> {
        if let Some(index) = self.choose_without_ability(position)? {
            return Ok(index);
        }
        match (self.player.policy, self.player.network) {
            (_, Some(network)) => {
                return self.search.choose(self.game, network, position, &self.moves, &mut self.stall);
            }
            (Policy::Improved | Policy::Without { .. }, None) => {
                return Ok(self.move_by_rules(self.game, position.state(), &self.moves));
            }
            _ => {}
        }
        let dice = self.choice_dice.get_or_insert_with(|| choice_dice(self.player.seed, self.index));
        if self.player.policy == Policy::Lookahead {
            let seed = PRIVATE_SEED + u64::from(dice.roll(u32::MAX));
            return self.look_ahead(position, seed);
        }
        self.chose_by_chance = true;
        Ok(dice.roll(self.moves.len() as u32) as usize - 1)
    }

    /// The move that the player would make in the game without the ability, if that is legal here too. A pass, say, may not be.
    fn choose_without_ability(&mut self, position: &Match<G::State>) -> Result<Option<usize>, Error> {
        let Some((denied, allowed)) = &mut self.denied else {
            return Ok(None);
        };
        allowed.clear();
        denied.moves(position.state(), allowed);
        // Someone who has no other ability must use that one.
        if allowed.is_empty() {
            return Ok(None);
        }
        let learned = match self.player.network {
            Some(network) if allowed.len() > 1 => {
                Some(self.search.choose(denied, network, position, allowed, &mut self.stall)?)
            }
            _ => None,
        };
        let Some((denied, allowed)) = &self.denied else { return Ok(None) };
        let index = learned.unwrap_or_else(|| self.move_by_rules(denied, position.state(), allowed));
        Ok(self.moves.iter().position(|choice| *choice == allowed[index]))
    }

    /// The move that wins most often when the default bot plays on. That bot's own move wins a tie.
    fn look_ahead(&mut self, position: &Match<G::State>, seed: u64) -> Result<usize, Error> {
        let policy = self.bot.map_or(Policy::Random, |bot| Policy::Bot(bot.name()));
        let (usual, here) = (self.bots_move(position.state()), Position::from(position.clone()));
        let (mut best, mut best_chance) = (usual, -1.0);
        for index in std::iter::once(usual).chain((0..self.moves.len()).filter(|&index| index != usual)) {
            let config = SampleConfig::new(Origin::After(&here, index), LOOKAHEAD_GAMES, LOOKAHEAD_PLAYS);
            let rollouts =
                sample(self.game, Player { policy, seed, ..self.player }, &config, &mut |_, _| false)?;
            self.chose_by_chance |= rollouts.met_chance;
            if rollouts.win().value > best_chance {
                (best, best_chance) = (index, rollouts.win().value);
            }
            if best_chance == 1.0 {
                break;
            }
        }
        Ok(best)
    }
}
