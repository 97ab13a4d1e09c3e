//! What a simulation counts: for each fight, each fighter, each ability and each status.

use super::threats::Threats;
use crate::arithmetic::Assignment;
use crate::code::{Command, FieldSort, HP, Op, Resource};
use crate::event::{Cause, Event, Side};
use crate::rulebook::{Kind, Rulebook, ScriptId};
use crate::rules::State;
use rpg_core::front::{Measure, Per, Tally, Topic};

/// The index of what is not counted. A [`Tally`] passes over it.
const UNCOUNTED: usize = usize::MAX;
/// A report's table of fights has room for this many pools and shared numbers.
const MAX_COLUMNS_LEFT: usize = 3;

/// The measures, and where each group of them starts.
#[derive(Clone, Debug, Default)]
pub(super) struct Measures {
    pub(super) list: Vec<Measure>,
    pub(super) threats: Threats,
    reached: usize,
    won: usize,
    lost: usize,
    pub(super) ended_run: usize,
    rounds: usize,
    /// By field, and by shared number.
    /// A pool, and each member's measure for it.
    members_left: Vec<(usize, Vec<usize>)>,
    pools_left: Vec<Option<usize>>,
    shared_left: Vec<Option<usize>>,
    falls: usize,
    dealt: usize,
    taken: usize,
    /// By ability, then by the side of its user.
    abilities: Vec<[AbilityMeasures; 2]>,
    /// By status, then by the side that is hurt.
    status_damage: Vec<[usize; 2]>,
}

#[derive(Clone, Copy, Debug)]
struct AbilityMeasures {
    uses: usize,
    damage: usize,
    healing: usize,
}

/// Whether one of these scripts has a statement that can move `hp` this way.
fn can_change_hp(book: &Rulebook, scripts: impl Iterator<Item = ScriptId>, way: Assignment) -> bool {
    let mut found = false;
    for op in scripts.flat_map(|script| book.scripts[script].tree.iter()) {
        op.walk(&mut |op| {
            found |= match *op {
                Op::Field(_, HP, how, _) => how == way || how == Assignment::Set,
                Op::Field(_, field, ..) => field == HP + 1 && way == Assignment::Subtract,
                Op::Command(Command::Damage(_) | Command::Kill, _) => way == Assignment::Subtract,
                Op::Command(Command::Heal(_) | Command::Revive, _) => way == Assignment::Add,
                _ => false,
            }
        });
    }
    found
}

impl Measures {
    pub(super) fn new(book: &Rulebook) -> Self {
        let mut measures = Self::default();
        measures.add_fights(book);
        measures.add_fighters(book);
        let nothing = AbilityMeasures { uses: UNCOUNTED, damage: UNCOUNTED, healing: UNCOUNTED };
        measures.abilities = vec![[nothing; 2]; book.abilities.len()];
        measures.add_abilities(book, Side::Party, "Party abilities");
        measures.add_abilities(book, Side::Enemies, "Enemy abilities");
        measures.add_statuses(book);
        measures.add_what_members_have_left(book);
        measures.threats = Threats::new(book, measures.list.len());
        measures
    }

    fn add(&mut self, group: &str, label: &str, per: Per, column: Option<(Topic, &str)>) -> usize {
        let mut measure = Measure::new(group, label, per);
        measure.column = column.map(|(topic, heading)| (topic, heading.into()));
        self.list.push(measure);
        self.list.len() - 1
    }

    fn add_fights(&mut self, book: &Rulebook) {
        let mut group = |group: &str, heading: Option<&str>, per: Per| {
            let first = self.list.len();
            for (index, fight) in book.stages.iter().enumerate() {
                self.add(
                    group,
                    &fight.name,
                    per.for_row(index),
                    heading.map(|heading| (Topic::Fight, heading)),
                );
            }
            first
        };
        let reached = group("Fights reached", Some("reached"), Per::ShareOfGames);
        let won = group("Fights won", None, Per::ShareOfGames);
        let lost = group("Fights lost", Some("lost"), Per::ShareOf(reached));
        let ended_run = group("Ends the run", Some("of losses"), Per::ShareOfLosses);
        let rounds = group("Rounds of a fight", Some("rounds"), Per::MeanOf(reached));

        let mut columns = 0..MAX_COLUMNS_LEFT;
        let mut left = |name: &str| {
            let heading = columns.next().map(|_| format!("{name} left"));
            group(&format!("Party's {name} left"), heading.as_deref(), Per::MeanOf(won))
        };
        let members = &book.kinds[..book.party.len()];
        let pools = book.fields.iter().enumerate().map(|(index, field)| {
            let is_spent = |member: &Kind| member.starts[index] != Some(0) && member.fixed[index].is_none();
            let is_counted = field.sort == FieldSort::Pool
                && field.cell.is_some()
                && !field.is_hidden
                && members.iter().any(is_spent);
            is_counted.then(|| left(&field.name))
        });
        let pools_left = pools.collect();
        let shared = book.shared.iter().enumerate().map(|(index, shared)| {
            let mut costs = book.skills_of_side(Side::Party).flat_map(|skill| &skill.cost);
            (!shared.is_hidden && costs.any(|cost| cost.resource == Resource::Shared(index)))
                .then(|| left(&shared.name))
        });
        (self.shared_left, self.pools_left) = (shared.collect(), pools_left);
        (self.reached, self.won, self.lost, self.ended_run, self.rounds) =
            (reached, won, lost, ended_run, rounds);
    }

    /// Of each pool that is counted, what each member has once the run is won.
    fn add_what_members_have_left(&mut self, book: &Rulebook) {
        let (per, pools) = (Per::MeanOf(self.won + book.stages.len() - 1), self.pools_left.clone());
        for (pool, _) in pools.iter().enumerate().filter(|(_, first)| first.is_some() && book.party.len() > 1)
        {
            let (name, is_column) = (&book.fields[pool].name, self.members_left.len() < MAX_COLUMNS_LEFT);
            let (group, heading) = (format!("Members' {name} left at the end"), format!("{name} left"));
            let measures =
                book.party.iter().zip(&book.kinds).map(|(&member, kind)| match kind.starts[pool + 1] {
                    Some(0) => UNCOUNTED,
                    _ => self.add(
                        &group,
                        &book.name_of(member),
                        per,
                        is_column.then_some((Topic::Fighter, &heading)),
                    ),
                });
            let measures = measures.collect();
            self.members_left.push((pool, measures));
        }
    }

    pub(super) fn count_what_members_have_left(&self, book: &Rulebook, won: &State, tally: &mut Tally<'_>) {
        for (pool, measures) in &self.members_left {
            book.standing(won, Side::Party)
                .for_each(|it| tally.add(measures[it], book.base(won, it, *pool) as u64));
        }
    }

    fn add_fighters(&mut self, book: &Rulebook) {
        let groups = [("Falls", "falls"), ("Damage dealt", "dealt"), ("Damage taken", "taken")];
        [self.falls, self.dealt, self.taken] = groups.map(|(group, heading)| {
            let first = self.list.len();
            for (index, kind) in book.kinds.iter().enumerate() {
                let label = match book.party.get(index).map(|member| member.number()) {
                    Some(number @ 1..) => format!("{} {number}", kind.name),
                    _ => kind.name.clone(),
                };
                self.add(group, &label, Per::MeanOfGames, Some((Topic::Fighter, heading)));
            }
            first
        });
    }

    fn add_abilities(&mut self, book: &Rulebook, side: Side, title: &str) {
        let mut skills: Vec<_> = book.skills_of_side(side).collect();
        skills.sort_by_key(|skill| skill.ability);
        skills.dedup_by_key(|skill| skill.ability);
        for skill in skills {
            let can = |way| can_change_hp(book, skill.first.into_iter().chain([skill.each]), way);
            let counted =
                [("uses", true), ("damage", can(Assignment::Subtract)), ("healing", can(Assignment::Add))];
            let [uses, damage, healing] = counted.map(|(what, is_possible)| {
                let (name, column) = (
                    &book.abilities[skill.ability].name,
                    (side == Side::Party).then_some((Topic::Ability, what)),
                );
                if is_possible {
                    self.add(&format!("{title}: {what}"), name, Per::MeanOfGames, column)
                } else {
                    UNCOUNTED
                }
            });
            self.abilities[skill.ability][side as usize] = AbilityMeasures { uses, damage, healing };
        }
    }

    fn add_statuses(&mut self, book: &Rulebook) {
        self.status_damage = vec![[UNCOUNTED; 2]; book.statuses.len()];
        for &index in &book.statuses_in_play {
            let status = &book.statuses[index];
            if !status.is_hidden
                && can_change_hp(book, status.hooks.iter().map(|(_, script)| *script), Assignment::Subtract)
            {
                let name = book.cause_name(Cause::Status(index));
                self.status_damage[index] = [
                    self.add("Status damage to the party", &name, Per::MeanOfGames, None),
                    self.add(
                        "Status damage to enemies",
                        &name,
                        Per::MeanOfGames,
                        Some((Topic::Ability, "damage")),
                    ),
                ];
            }
        }
    }

    #[inline(always)]
    pub(super) fn count(&self, event: &Event, tally: &mut Tally<'_>) {
        let of = |ability: usize, side: Side| self.abilities.get(ability).map(|sides| &sides[side as usize]);
        let mut add = |measure: Option<usize>, count: u64| tally.add(measure.unwrap_or(UNCOUNTED), count);
        match *event {
            Event::FightBegan { fight, .. } => add(Some(self.reached + fight), 1),
            Event::RoundEnded { fight } => add(Some(self.rounds + fight), 1),
            Event::FightEnded { fight, won, .. } => {
                add(Some(if won { self.won } else { self.lost } + fight), 1)
            }
            Event::PoolLeft { fight, number, total } => {
                add(self.pools_left.get(number).and_then(|&first| Some(first? + fight)), total);
            }
            Event::SharedLeft { fight, shared, now } => {
                add(self.shared_left.get(shared).and_then(|&first| Some(first? + fight)), now.max(0) as u64);
            }
            Event::Fell { who } => add(Some(self.falls + who.kind), 1),
            Event::Used { who, ability, .. } => add(of(ability, who.side).map(|it| it.uses), 1),
            Event::Changed { who, number: HP, change: change @ ..0, by, cause, .. } => {
                let (lost, is_dealt) = (change.unsigned_abs().into(), who.place != by.place);
                add(Some(self.taken + who.kind), lost);
                add(is_dealt.then_some(self.dealt + by.kind), lost);
                match cause {
                    Cause::Ability(ability) if is_dealt => {
                        add(of(ability, by.side).map(|it| it.damage), lost)
                    }
                    Cause::Status(status) => {
                        add(self.status_damage.get(status).map(|it| it[who.side as usize]), lost)
                    }
                    _ => {}
                }
            }
            Event::Changed { number: HP, change, by, cause: Cause::Ability(ability), .. } => {
                add(of(ability, by.side).map(|it| it.healing), change.unsigned_abs().into());
            }
            _ => {}
        }
    }
}
