//! What a report counts: by fight, by member, by ability and by what hurts the party.

use crate::{Campaign, Event, Move, Role, State, Who};
use rpg_core::front::{Measure, Per, Tally, Topic};
use rpg_core::{Amount, Event as Combat, Outcome, Step};

/// A longer line of enemies is counted in runs, so that a report stays readable.
const MAX_FIGHTS: usize = 50;

// The causes of damage and healing are these two, then the abilities, then the statuses.
const ATTACK: usize = 0;
const HEALING: usize = 1;
const ORDINARY: [&str; 2] = ["ordinary attack", "ordinary healing"];

/// Where each group of details starts.
struct Layout {
    reached: usize,
    lost: usize,
    won: usize,
    rounds: usize,
    hp_left: usize,
    uses_left: usize,
    fight_falls: usize,
    dealt: usize,
    taken: usize,
    uses: usize,
    damage: usize,
    healing: usize,
    harm: usize,
    fells: usize,
    falls: usize,
}

impl Campaign {
    pub(super) fn fight_of(&self, state: &State) -> usize {
        state.enemy_index / self.enemies.len().div_ceil(MAX_FIGHTS)
    }

    pub(super) fn fight_names(&self) -> impl ExactSizeIterator<Item = String> {
        self.enemies.chunks(self.enemies.len().div_ceil(MAX_FIGHTS)).map(|run| match run {
            [first, .., last] => format!("{} to {}", first.name, last.name),
            _ => run[0].name.to_string(),
        })
    }

    fn move_names(&self) -> impl Iterator<Item = &str> {
        ORDINARY.into_iter().chain(self.skills.iter().map(|skill| skill.ability.name.as_str()))
    }

    /// A status may be named as the ability that gives it.
    fn cause_names(&self) -> impl Iterator<Item = String> {
        self.move_names()
            .map(String::from)
            .chain(self.status_names.iter().map(|name| format!("{name} (status)")))
    }

    pub(super) fn kind_of_move(&self, who: Who, choice: Move) -> Option<&str> {
        self.move_names().nth(match (choice, self.profile(who).role) {
            (Move::Use { ability, .. }, _) => ORDINARY.len() + usize::from(ability),
            (Move::Ordinary, Role::Fighter) => ATTACK,
            (Move::Ordinary, Role::Healer) => HEALING,
        })
    }

    fn layout(&self) -> Layout {
        let (fights, members) = (self.fight_names().len(), self.party.len());
        let causes = ORDINARY.len() + self.skills.len() + self.statuses.len();
        let mut next = 2 * members + fights;
        let mut take = |count| {
            next += count;
            next - count
        };
        Layout {
            reached: take(fights),
            lost: take(fights),
            won: take(fights),
            rounds: take(fights),
            hp_left: take(fights),
            uses_left: take(fights),
            fight_falls: take(fights),
            dealt: take(members),
            taken: take(members),
            uses: take(causes),
            damage: take(causes),
            healing: take(causes),
            harm: take(causes),
            fells: take(causes),
            falls: take(1),
        }
    }

    /// In the order of the [`Layout`].
    pub(super) fn list_details(&self) -> Vec<Measure> {
        let Layout { reached, won, falls, .. } = self.layout();
        let fights = |group, per: Per| {
            let measure = move |(index, name)| Measure::new(group, name, per.for_row(index));
            self.fight_names().enumerate().map(measure)
        };
        let members =
            |group| self.party.iter().map(move |it| Measure::new(group, it.name.as_str(), Per::MeanOfGames));
        let causes = |group, per| self.cause_names().map(move |name| Measure::new(group, name, per));
        let cell = |topic, heading| move |measure: Measure| measure.in_table(topic, heading);
        let hp = |topic, heading| move |measure: Measure| measure.in_table(topic, heading).in_hundredths();
        let mut list = Vec::new();
        list.extend(fights("Fights reached", Per::ShareOfGames).map(cell(Topic::Fight, "reached")));
        list.extend(fights("Fights lost", Per::ShareOf(reached)).map(cell(Topic::Fight, "lost")));
        list.extend(fights("Fights won", Per::ShareOfGames));
        list.extend(fights("Rounds of a fight", Per::MeanOf(reached)).map(cell(Topic::Fight, "rounds")));
        list.extend(fights("Party's hp left", Per::MeanOf(won)).map(hp(Topic::Fight, "hp left")));
        list.extend(fights("Party's uses left", Per::MeanOf(won)).map(cell(Topic::Fight, "uses left")));
        list.extend(fights("Falls in a fight", Per::MeanOf(reached)).map(cell(Topic::Fight, "falls")));
        list.extend(members("Damage dealt").map(hp(Topic::Fighter, "dealt")));
        list.extend(members("Damage taken").map(hp(Topic::Fighter, "taken")));
        list.extend(causes("Party abilities: uses", Per::MeanOfGames).map(cell(Topic::Ability, "uses")));
        list.extend(causes("Party abilities: damage", Per::MeanOfGames).map(hp(Topic::Ability, "damage")));
        list.extend(causes("Party abilities: healing", Per::MeanOfGames).map(hp(Topic::Ability, "healing")));
        list.extend(causes("Damage to the party", Per::MeanOfGames).map(hp(Topic::Threat, "damage")));
        list.extend(causes("Members fall to", Per::ShareOf(falls)).map(cell(Topic::Threat, "of falls")));
        list.push(Measure::new("Falls", "in the party", Per::MeanOfGames));
        list
    }

    pub(super) fn count_move(
        &self,
        before: &State,
        events: &[Event],
        step: Step,
        after: &State,
        tally: &mut Tally<'_>,
    ) {
        let (at, fight) = (self.layout(), self.fight_of(before));
        let is_members_turn = matches!(before.actor(), Some(Who::Party(_)));
        let cause = events.iter().find_map(|event| match event {
            Event::Used { ability, .. } => Some(ORDINARY.len() + usize::from(*ability)),
            Event::Healed { .. } => Some(HEALING),
            Event::Combat(Combat::Attacked { .. }) => Some(ATTACK),
            _ => None,
        });
        if let Some(cause) = cause.filter(|_| is_members_turn) {
            tally.add(at.uses + cause, 1);
        }
        let cause = cause.unwrap_or(ATTACK);
        let hurt = |tally: &mut Tally<'_>, who, cause: usize, lost: Amount, fell: bool| match who {
            Who::Enemy(_) => tally.add(at.damage + cause, lost.hundredths()),
            Who::Party(member) => {
                tally.add(at.taken + member, lost.hundredths());
                tally.add(at.harm + cause, lost.hundredths());
                for falls in [at.fells + cause, at.fight_falls + fight, at.falls] {
                    tally.add(falls, fell.into());
                }
            }
        };
        for event in events {
            match *event {
                Event::Combat(Combat::Attacked { who, target, hit, .. }) => {
                    hurt(tally, target, cause, hit.hp_lost, hit.defeated);
                    if let Who::Party(member) = who {
                        tally.add(at.dealt + member, hit.hp_lost.hundredths());
                    }
                }
                Event::Healed { target: Who::Party(_), gained, .. } => {
                    tally.add(at.healing + cause, gained.hundredths());
                }
                Event::StatusTicked { who, tick } => {
                    let status = ORDINARY.len() + self.skills.len() + tick.status;
                    hurt(tally, who, status, tick.hp_lost, tick.defeated);
                    tally.add(
                        at.healing + status,
                        if is_members_turn { tick.hp_gained.hundredths() } else { 0 },
                    );
                }
                _ => {}
            }
        }
        self.count_progress(&at, fight, step, after, tally);
    }

    /// A fight has each round in which its enemy stood, so two fights may share one.
    fn count_progress(&self, at: &Layout, fight: usize, step: Step, after: &State, tally: &mut Tally<'_>) {
        let (next, outcome) = (self.fight_of(after), rpg_core::Game::outcome(self, after));
        if next != fight || outcome == Some(Outcome::Win) {
            let hp: Amount = after.party.iter().map(|member| member.fighter.hp().current()).sum();
            let abilities = after.standing_members().flat_map(|member| &after.party[member].abilities);
            tally.add(at.won + fight, 1);
            tally.add(at.hp_left + fight, hp.hundredths());
            tally.add(at.uses_left + fight, abilities.filter_map(|it| it.uses_left).map(u64::from).sum());
        }
        tally.add(at.reached + next, (next != fight).into());
        tally.add(at.lost + fight, (outcome == Some(Outcome::Loss)).into());
        tally.add(at.rounds + fight, (next != fight || step == Step::RoundOver).into());
    }
}
