//! What a report counts: by quarter of the boss's HP, by player and by kind of move.

use crate::{Arena, Event, Move, State, Who};
use rpg_core::front::{Measure, Per, Tally, Topic};
use rpg_core::{Amount, Event as Combat, Outcome, Step};

const QUARTERS: [&str; 4] = ["first", "second", "third", "last"];

pub(crate) const KINDS: [&str; 4] = ["attack the boss", "attack a minion", "charge", "shield"];
const ON_BOSS: usize = 0;
const ON_MINION: usize = 1;
pub(crate) const CHARGE: usize = 2;
pub(crate) const SHIELD: usize = 3;

// Where each group of details starts. The damage that each player takes follows what each deals.
const ENDS: usize = 0;
const REACHED: usize = 4;
const PASSED: usize = 8;
const ROUNDS: usize = 12;
const HP_LEFT: usize = 16;
const FALLS: usize = 20;
const USES: usize = 24;
const DAMAGE: usize = 28;
const STOPPED: usize = 32;
const DEALT: usize = 36;

pub(crate) fn kind_of_move(choice: Move) -> Option<&'static str> {
    match choice {
        Move::AttackBoss => Some(KINDS[ON_BOSS]),
        Move::AttackMinion(_) => Some(KINDS[ON_MINION]),
        Move::Charge => Some(KINDS[CHARGE]),
        Move::Shield => Some(KINDS[SHIELD]),
        Move::Spawn | Move::AttackPlayer => None,
    }
}

/// The details of a fight, which stand from index `first` on.
pub(crate) struct Details<'a> {
    pub(crate) game: &'a Arena,
    pub(crate) first: usize,
}

impl Details<'_> {
    /// How many quarters of its HP the boss has lost.
    fn quarter(&self, state: &State) -> usize {
        let (left, most) = (state.boss_hp.hundredths(), self.game.boss.hp().max().hundredths());
        (most.saturating_sub(left) * 4 / most) as usize
    }

    pub(crate) fn list(&self) -> Vec<Measure> {
        let quarters = |group, per: Per| {
            (self.first..).zip(QUARTERS).map(move |(index, quarter)| {
                let label = format!("{quarter} quarter of {}", self.game.boss_name);
                Measure::new(group, label, per.for_row(index))
            })
        };
        let kinds = |group| KINDS.map(|label| Measure::new(group, label, Per::MeanOfGames));
        let players = |group| {
            self.game
                .player_names
                .iter()
                .map(move |name| Measure::new(group, name.as_str(), Per::MeanOfGames))
        };
        let cell = |topic, heading| move |measure: Measure| measure.in_table(topic, heading);
        let hp = |topic, heading| move |measure: Measure| measure.in_table(topic, heading).in_hundredths();
        let mut list = Vec::new();
        list.extend(quarters("Ends the run", Per::ShareOfLosses).map(cell(Topic::Fight, "of losses")));
        list.extend(quarters("Reached", Per::ShareOfGames).map(cell(Topic::Fight, "reached")));
        list.extend(quarters("Passed", Per::ShareOfGames));
        list.extend(quarters("Rounds", Per::MeanOf(REACHED)).map(cell(Topic::Fight, "rounds")));
        list.extend(quarters("Party's hp left", Per::MeanOf(PASSED)).map(hp(Topic::Fight, "hp left")));
        list.extend(quarters("Falls", Per::MeanOf(REACHED)).map(cell(Topic::Fight, "falls")));
        list.extend(kinds("Party abilities: uses").map(cell(Topic::Ability, "uses")));
        list.extend(kinds("Party abilities: damage").map(hp(Topic::Ability, "damage")));
        list.extend(kinds("Party abilities: damage stopped").map(hp(Topic::Ability, "stopped")));
        list.extend(players("Damage dealt").map(hp(Topic::Fighter, "dealt")));
        list.extend(players("Damage taken").map(hp(Topic::Fighter, "taken")));
        list
    }

    /// The damage of a charged hit goes to the charge.
    pub(crate) fn count_move(
        &self,
        before: &State,
        events: &[Event],
        step: Step,
        after: &State,
        tally: &mut Tally<'_>,
    ) {
        let mut add = |detail: usize, count: u64| tally.add(self.first + detail, count);
        let (quarter, next) = (self.quarter(before), self.quarter(after));
        for event in events {
            match *event {
                Event::Combat(Combat::Attacked { who: Who::Player(player), target, hit, .. }) => {
                    let kind = if target == Who::Boss { ON_BOSS } else { ON_MINION };
                    add(USES + kind, 1);
                    add(DAMAGE + hit.charge.map_or(kind, |_| CHARGE), hit.hp_lost.hundredths());
                    add(DEALT + player, hit.hp_lost.hundredths());
                }
                Event::Combat(Combat::Attacked { target: Who::Player(player), hit, .. }) => {
                    add(STOPPED + SHIELD, if hit.shielded { hit.after_defense.hundredths() } else { 0 });
                    add(DEALT + before.players.len() + player, hit.hp_lost.hundredths());
                    add(FALLS + quarter, hit.defeated.into());
                }
                Event::Combat(Combat::Charged { .. }) => add(USES + CHARGE, 1),
                Event::Combat(Combat::Shielded { .. }) => add(USES + SHIELD, 1),
                _ => {}
            }
        }
        add(ROUNDS + quarter, (step == Step::RoundOver).into());
        let hp: Amount = after.players.iter().map(|player| player.hp).sum();
        for passed in quarter..next {
            add(PASSED + passed, 1);
            add(HP_LEFT + passed, hp.hundredths());
            add(REACHED + passed + 1, (passed + 1 < QUARTERS.len()).into());
        }
    }

    #[inline]
    pub(crate) fn count_end(&self, state: &State, outcome: Outcome, tally: &mut Tally<'_>) {
        tally.add(self.first + REACHED, 1);
        if outcome == Outcome::Loss {
            tally.add(self.first + ENDS + self.quarter(state), 1);
        }
    }
}
