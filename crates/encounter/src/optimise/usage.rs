//! Who and what can come into play, and which numbers of each side can change or matter.
//!
//! A start that nothing reads is not rolled. Seeds and records depend on that, so what counts as read must stay.

use crate::arithmetic::{Assignment, BILLION};
use crate::check::program::{Hooks, Modified, Program};
use crate::check::{Compiled, Mention, Role, RoundUse};
use crate::code::{Audience, FieldId, FieldSort, HP, Resource};
use crate::event::Side;
use crate::rulebook::Form;
use crate::scenario::Target;
use rpg_core::front::Omission;
use std::collections::BTreeSet;

const BOTH: &[Side] = &Side::BOTH;
/// Rounds are counted in full if their remainders repeat only after more than this.
const MAX_PERIOD: u32 = 10_000;

/// What play does with one field of one side.
#[derive(Clone, Copy, Default)]
pub(super) struct Access {
    pub(super) read: bool,
    pub(super) written: bool,
    pub(super) read_on_entering: bool,
}

/// Formulas tell the rounds apart up to `up_to`, and after that only by their remainder by `period`.
#[derive(Clone, Copy)]
pub(super) struct RoundsRead {
    pub(super) up_to: u32,
    pub(super) period: u32,
}

pub(crate) struct Usage<'p, 's> {
    program: &'p Program<'s>,
    pub(crate) forms: BTreeSet<Form>,
    pub(super) statuses: BTreeSet<usize>,
    /// The statuses that a script gives, and those that it gives with a duration.
    pub(super) given: BTreeSet<usize>,
    pub(super) timed: BTreeSet<usize>,
    pub(super) forced: BTreeSet<usize>,
    pub(super) shared_written: Vec<bool>,
    /// By side, then by field.
    pub(super) fields: [Vec<Access>; 2],
    /// By side: whether a script can still reach one who has fallen.
    pub(super) reaches_fallen: [bool; 2],
    pub(super) rounds: Option<RoundsRead>,
    pub(super) has_summons: bool,
    pub(super) has_absences: bool,
    pub(super) changes_kinds: bool,
    waiting: Vec<Discovery>,
}

enum Discovery {
    Form(Form),
    Status(usize),
    Forced(usize),
}

impl<'p, 's> Usage<'p, 's> {
    pub(crate) fn new(program: &'p Program<'s>) -> Self {
        let members = (0..program.scenario.party.len()).map(|entry| Form { entry, side: Side::Party });
        let mut usage = Self {
            program,
            forms: BTreeSet::new(),
            statuses: BTreeSet::new(),
            given: BTreeSet::new(),
            timed: BTreeSet::new(),
            forced: BTreeSet::new(),
            shared_written: vec![false; program.scenario.shared.len()],
            fields: [(); 2].map(|()| vec![Access::default(); program.names.fields.len()]),
            reaches_fallen: [false; 2],
            rounds: None,
            has_summons: false,
            has_absences: false,
            changes_kinds: false,
            waiting: members.map(Discovery::Form).collect(),
        };
        usage.add_rules();
        while let Some(discovery) = usage.waiting.pop() {
            match discovery {
                Discovery::Form(form) if usage.forms.insert(form) => usage.add_fighter(form),
                Discovery::Status(status) if usage.statuses.insert(status) => usage.add_status(status),
                Discovery::Forced(ability) if usage.forced.insert(ability) => {
                    Side::BOTH.into_iter().for_each(|side| usage.add_ability(ability, side, true));
                }
                _ => {}
            }
        }
        usage
    }

    /// What the scenario says that it leaves out of all this.
    pub(super) fn left_out(&self) -> Vec<Omission> {
        let entries = self.forms.iter().map(|form| form.entry);
        let known = entries.clone().flat_map(|entry| &self.program.fighters[entry].abilities);
        self.program.left_out(entries, known.chain(&self.forced).copied(), self.statuses.iter().copied())
    }

    /// Makes a state keep everything, as a test's baseline.
    pub(super) fn assume_the_worst(&mut self) {
        self.fields.iter_mut().flatten().for_each(|access| (access.read, access.written) = (true, true));
        self.shared_written.fill(true);
        self.reaches_fallen = [true; 2];
        self.read_round(RoundUse::Whole);
    }

    fn add_rules(&mut self) {
        let program = self.program;
        self.write(BOTH, HP, Assignment::Subtract);
        program.slots.iter().for_each(|slot| self.write(BOTH, slot.field, Assignment::Set));
        for field in program.names.gauge.into_iter().flat_map(|gauge| [gauge, gauge + 1]) {
            self.write(BOTH, field, Assignment::Set);
        }
        let formulas = program
            .speed
            .iter()
            .chain(&program.enemy_draw)
            .chain([&program.order])
            .chain(program.values.formulas());
        formulas.for_each(|formula| self.note(formula, BOTH, BOTH));
        self.add_hooks(&program.hooks);
        for outcome in &program.outcomes {
            self.note(outcome, &[Side::Party], BOTH);
            // `a` is the first member, who may have fallen.
            self.reaches_fallen[Side::Party as usize] |=
                outcome.mentions().any(|it| it == Mention::Fighter(Role::Actor));
        }
        for fight in program.stages.iter().flat_map(|stage| &stage.fights) {
            let forms = fight.enemies.iter().map(|enemy| Form { entry: enemy.entry, side: Side::Enemies });
            self.waiting.extend(forms.map(Discovery::Form));
            self.has_absences |= fight.enemies.iter().any(|enemy| enemy.is_absent);
            self.add_hooks(&fight.hooks);
        }
    }

    fn add_hooks(&mut self, hooks: &Hooks<'s>) {
        for (moment, script) in hooks {
            let is_for_members = moment.hook.spec().audience == Audience::Members;
            let sides = if is_for_members { &[Side::Party] } else { BOTH };
            self.note(&script.parts[0], sides, sides);
            self.reaches_fallen[Side::Party as usize] |= is_for_members && !script.parts[0].code.is_empty();
        }
    }

    fn add_status(&mut self, status: usize) {
        let status = &self.program.statuses[status];
        self.add_hooks(&status.hooks);
        status.duration.iter().for_each(|duration| self.note(duration, BOTH, BOTH));
        for modifier in &status.modifiers {
            self.note(&modifier.amount, BOTH, BOTH);
            if let Modified::Field(field) = modifier.of
                && self.program.names.fields[field].sort == FieldSort::Maximum
            {
                self.write(BOTH, field - 1, Assignment::Set);
            }
        }
        if status.written.dying {
            self.reaches_fallen = [true; 2];
        }
    }

    fn add_fighter(&mut self, Form { entry, side }: Form) {
        let (program, fighter, own) = (self.program, &self.program.fighters[entry], &[side]);
        self.waiting.extend(fighter.statuses.iter().chain(&fighter.traits).copied().map(Discovery::Status));
        for (field, name) in program.names.fields.iter().enumerate() {
            let Some(start) = program.start(fighter, field) else { continue };
            let fields = &mut self.fields[side as usize];
            fields[field].read_on_entering |= name.sort == FieldSort::Maximum;
            for mention in start.mentions() {
                if let Mention::Read(Role::Actor, field) = mention {
                    fields[field].read_on_entering = true;
                }
            }
            self.note(start, &[], BOTH);
        }
        let rules = fighter.all_rules().flat_map(|rule| [&rule.when, &rule.pick, &rule.weight]).flatten();
        fighter.values.formulas().chain(rules).for_each(|formula| self.note(formula, own, BOTH));
        fighter.abilities.iter().for_each(|&ability| self.add_ability(ability, side, false));
    }

    fn add_ability(&mut self, ability: usize, side: Side, is_forced: bool) {
        let (ability, own) = (&self.program.abilities[ability], &[side]);
        let aim = ability.written.target;
        let targets = match (aim.reaches_allies(), aim.reaches_foes()) {
            _ if is_forced || self.program.interned.has_redirects => BOTH,
            (true, true) => BOTH,
            (true, false) => own,
            (false, _) => &[side.other()],
        };
        self.reaches_fallen[side as usize] |= aim == Target::Fallen;
        ability
            .values
            .formulas()
            .chain(ability.untargeted_formulas())
            .for_each(|it| self.note(it, own, BOTH));
        ability.when.iter().chain(&ability.draw).for_each(|formula| self.note(formula, own, targets));
        ability.script.parts.iter().for_each(|part| self.note(part, own, targets));
        for (resource, _) in &ability.cost {
            match *resource {
                Resource::Pool(pool) => self.write(own, pool, Assignment::Subtract),
                Resource::Shared(shared) => self.shared_written[shared] = true,
            }
        }
    }

    /// Takes in a text whose `a` and `b` may be of these sides.
    fn note<T>(&mut self, text: &Compiled<'_, T>, actors: &[Side], targets: &[Side]) {
        for site in text.sites() {
            let sides = |role| match role {
                Role::Actor => actors,
                Role::Target if !site.is_aggregated => targets,
                Role::AnyEnemy => &[Side::Enemies],
                _ => BOTH,
            };
            match site.mention {
                Mention::Read(role, field) => {
                    sides(role).iter().for_each(|&it| self.fields[it as usize][field].read = true)
                }
                Mention::Write(role, field, how) => self.write(sides(role), field, how),
                Mention::WriteShared(shared) => self.shared_written[shared] = true,
                Mention::Fighter(Role::Anyone | Role::AnyEnemy) => self.reaches_fallen = [true; 2],
                Mention::Round(used) => self.read_round(used),
                Mention::Flee => self.has_absences = true,
                Mention::Force(ability) => self.waiting.push(Discovery::Forced(ability)),
                Mention::Give { status, is_timed } => {
                    self.timed.extend(is_timed.then_some(status));
                    self.given.insert(status);
                    self.waiting.push(Discovery::Status(status));
                }
                Mention::Summon(entry) => {
                    self.has_summons = true;
                    self.waiting.push(Discovery::Form(Form { entry, side: Side::Enemies }));
                }
                Mention::Transform(role, entry) => self.transform(sides(role), entry),
                _ => {}
            }
        }
    }

    fn write(&mut self, sides: &[Side], field: FieldId, how: Assignment) {
        for &side in sides {
            let fields = &mut self.fields[side as usize];
            fields[field].written = true;
            match self.program.names.fields[field].sort {
                FieldSort::Pool | FieldSort::Slot => fields[field + 1].read |= how != Assignment::Subtract,
                FieldSort::Maximum => fields[field - 1].written = true,
                FieldSort::Stat => {}
            }
        }
    }

    /// A fighter that changes its kind takes its pools along, up to the new maxima.
    fn transform(&mut self, sides: &[Side], entry: usize) {
        self.changes_kinds = true;
        self.waiting.extend(sides.iter().map(|&side| Discovery::Form(Form { entry, side })));
        let fields = self.program.names.fields.iter().enumerate();
        fields
            .filter(|(_, it)| it.sort == FieldSort::Pool)
            .for_each(|(pool, _)| self.write(sides, pool, Assignment::Set));
    }

    fn read_round(&mut self, used: RoundUse) {
        let rounds = self.rounds.get_or_insert(RoundsRead { up_to: 0, period: 1 });
        let common_period = |period: u32| {
            (1..=period.min(MAX_PERIOD)).map(|it| it * rounds.period).find(|it| it % period == 0)
        };
        match used {
            RoundUse::UpTo(round) => rounds.up_to = rounds.up_to.max(round),
            RoundUse::Every(period) => match common_period(period).filter(|&common| common <= MAX_PERIOD) {
                Some(common) => rounds.period = common,
                None => rounds.up_to = BILLION as u32,
            },
            RoundUse::Whole => rounds.up_to = BILLION as u32,
        }
    }
}
