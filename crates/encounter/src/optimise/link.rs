//! Puts a rulebook together from the parts of a program that can come into play.

use super::kinds::{self, code_of, one_line, overrides};
use super::liveness::drop_unread;
use super::specialise::specialise;
use super::usage::Usage;
use crate::arithmetic::{Assignment, BILLION};
use crate::check::Mention;
use crate::check::program::{self, Hooks, Modified, Program};
use crate::code::{FieldSort, HP, Hook, Moment};
use crate::event::{MAX_ON_A_SIDE, Side};
use crate::rulebook::{
    Ability, Cost, Entrant, Fight, Form, Gauge, IDENTITY, Identity, Kind, Listeners, Modifier, RoundCounter,
    Rulebook, Script, ScriptId, Shared, Skill, Slot, Stage, Stamp, Status, StatusListener, Tactic, Value,
};
use crate::scenario::{Stacking, Target, Turns};
use std::collections::HashMap;
use std::sync::Arc;

const DEFAULT_GAUGE: u32 = 100;

/// Which optimisations are made. Only tests leave any out.
#[derive(Clone, Copy)]
pub(crate) struct Passes {
    /// Drops the rolls and the cells that nothing reads.
    pub(crate) liveness: bool,
    /// How many nodes specialising may visit.
    pub(crate) fuel: usize,
}

impl Passes {
    /// The fuel lasts a few hundredths of a second.
    pub(crate) const ALL: Self = Self { liveness: true, fuel: 1_000_000 };
}

pub(crate) fn optimise(program: &Program<'_>, passes: Passes) -> Rulebook {
    let mut usage = Usage::new(program);
    if !passes.liveness {
        usage.assume_the_worst();
    }
    let book = frame(program, &usage);
    let mut linker = Linker { program, usage: &usage, passes, book, skills: HashMap::new() };
    linker.add_kinds();
    linker.add_slots_and_gauge();
    linker.add_statuses();
    linker.add_fights();
    linker.add_listeners();
    let mut book = linker.book;
    specialise(&mut book, passes.fuel);
    if passes.fuel > 0 {
        add_shortcuts(&mut book);
    }
    book
}

/// Notes what lets play skip a search.
fn add_shortcuts(book: &mut Rulebook) {
    book.has_bare_turns = book.turns != Turns::Plan
        && book.slots.is_empty()
        && book.statuses_in_play.is_empty()
        && book.kinds.iter().all(|kind| kind.wait_cells.is_empty())
        && !(book.hears(Hook::StartTurn) || book.hears(Hook::EachTurn));
    for kind in &mut book.kinds {
        let Some(first) = kind.tactics.iter().position(|rule| rule.weight.is_some()) else { continue };
        let face = |rule: &Tactic| {
            let always_applies =
                book.skills[kind.skills.start + rule.skill?].always_works && rule.when.is_none();
            rule.weight
                .as_ref()?
                .number()
                .filter(|&it| always_applies && it >= 1.0 && f64::from(it as u32) == it)
        };
        let run = kind.tactics[first..].iter().take_while(|rule| rule.weight.is_some());
        let faces: Vec<f64> = run.map(face).collect::<Option<_>>().unwrap_or_default();
        if book.weights_within.is_none() && faces.len() > 1 && faces.iter().sum::<f64>() <= u32::MAX.into() {
            kind.tactics[first].faces = faces.into_iter().map(|face| face as u32).collect();
        }
    }
}

/// The rulebook with all that needs no layout.
fn frame(program: &Program<'_>, usage: &Usage<'_, '_>) -> Rulebook {
    let (scenario, mut cells) = (program.scenario, 0..);
    let shared =
        scenario.shared.iter().zip(&usage.shared_written).map(|((name, &start), &is_written)| Shared {
            name: name.clone(),
            label: name.replace('_', " "),
            start,
            cell: is_written.then(|| cells.next()).flatten(),
            is_hidden: scenario.is_hidden(name),
        });
    let shared = shared.collect();
    let round_counter = usage.rounds.map(|rounds| RoundCounter {
        cell: cells.start,
        last: (rounds.up_to + rounds.period).min(BILLION as u32) as i32,
        period: rounds.period as i32,
    });
    let values = scenario.values.keys().zip(program.values.formulas()).map(|(name, default)| Value {
        name: name.clone(),
        default: Arc::clone(&default.code),
        common: None,
        is_hidden: scenario.is_hidden(name),
        modifiers: Vec::new(),
    });
    let in_play = |test: fn(&program::Status<'_>) -> bool| -> Vec<_> {
        usage.statuses.iter().copied().filter(|&status| test(&program.statuses[status])).collect()
    };
    Rulebook {
        stamp: Stamp::new(),
        about: one_line(&scenario.about),
        victory: one_line(&scenario.victory),
        defeat: one_line(&scenario.defeat),
        left_out: usage.left_out(),
        has_other_fights: scenario.run().len() < scenario.fights.len(),
        max_rounds: scenario.rules.max_rounds,
        turns: scenario.rules.turns,
        reorder: scenario.rules.reorder,
        may_pass: program.may_pass,
        asks_members: scenario.rules.turns != Turns::Plan,
        weights_within: scenario.rules.weights_within,
        stat_rounding: scenario.rules.stat_rounding,
        has_own_countdown: program.countdown.is_some(),
        gauge: None,
        has_bare_turns: false,
        order_rolls: usage.forms.iter().any(|form| program.fighters[form.entry].order_rolls),
        order_is_joint: false,
        party: Vec::new(),
        max_fighters: 0,
        shared_cells: cells.start + usize::from(round_counter.is_some()),
        round_counter,
        first_status_cell: 0,
        stride: 0,
        sources_per_fighter: 0,
        sources_matter: false,
        reaches_fallen: usage.reaches_fallen,
        has_absences: usage.has_absences,
        has_latecomers: usage.has_summons || usage.has_absences || usage.reaches_fallen != [false; 2],
        changes_kinds: usage.changes_kinds,
        fields: Vec::new(),
        slots: Vec::new(),
        shared,
        values: values.collect(),
        abilities: program.abilities.iter().map(ability).collect(),
        statuses: Vec::new(),
        statuses_in_play: in_play(|_| true),
        statuses_that_skip: in_play(|status| status.written.skips_turn),
        statuses_of_the_dying: in_play(|status| status.written.dying),
        statuses_with_rates: in_play(|status| !status.rates.is_empty()),
        statuses_bound_to_source: in_play(|status| {
            status.written.ends_with_source || status.sustained_by.is_some()
        }),
        listeners: vec![Listeners::default(); Hook::built_in().len() + scenario.triggers.len()],
        heard: 0,
        triggers: scenario.triggers.clone(),
        sets_of_tactics: scenario.tactics.keys().cloned().collect(),
        outcomes: scenario
            .outcomes
            .keys()
            .cloned()
            .zip(program.outcomes.iter().map(|it| Arc::clone(&it.code)))
            .collect(),
        kinds: Vec::new(),
        kind_of: Default::default(),
        skills: Vec::new(),
        scripts: Vec::new(),
        stages: Vec::new(),
        fights: Vec::new(),
        lines: program.interned.lines.iter().cloned().collect(),
        tags: program.interned.tags.iter().cloned().collect(),
        tag_sets: program.interned.tag_sets.iter().cloned().collect(),
    }
}

fn ability(ability: &program::Ability<'_>) -> Ability {
    Ability {
        name: ability.written.name.to_string(),
        about: one_line(&ability.written.about),
        condition: code_of(&ability.when),
        uses: ability.written.uses,
        cooldown: ability.written.cooldown,
        tags: ability.tags,
        values: overrides(&ability.values),
        forced_skill: None,
    }
}

struct Linker<'a, 's> {
    program: &'a Program<'s>,
    usage: &'a Usage<'a, 's>,
    passes: Passes,
    book: Rulebook,
    /// Each ability as a skill that is fit for anyone.
    skills: HashMap<usize, Skill>,
}

impl Linker<'_, '_> {
    fn add_kinds(&mut self) {
        let (program, members) = (self.program, self.program.scenario.party.len());
        let mut forms: Vec<_> = self.usage.forms.iter().copied().collect();
        forms.sort_by_key(|form| !(form.entry < members && form.side == Side::Party));
        let mut kinds: Vec<_> = forms.iter().map(|&form| kinds::kind(program, form, &self.book)).collect();
        self.book.fields = kinds::fields(program, self.usage, &kinds);
        for kind in &mut kinds {
            kinds::lay_out(kind, self.usage, &self.book.fields);
            self.add_skills(kind);
        }
        for &ability in &self.usage.forced {
            let skill = self.skill_of_an_enemy(ability);
            self.book.abilities[ability].forced_skill = Some(self.book.skills.len());
            self.book.skills.push(skill);
        }
        let book = &mut self.book;
        book.first_status_cell = kinds.iter().map(|kind| kind.row.len()).max().unwrap_or(IDENTITY + 1);
        book.stride = book.first_status_cell + book.statuses_in_play.len();
        kinds.iter_mut().for_each(|kind| kind.row.resize(book.stride, 0));
        let names: Vec<_> = kinds[..members].iter().map(|kind| &kind.name).collect();
        book.party = (0..members).map(|member| Identity::new(member, number_among(&names, member))).collect();
        (book.kind_of, book.kinds) = (forms.into_iter().zip(0..).collect(), kinds);
    }

    /// Also adds their counters of uses and cooldowns to the kind's row.
    fn add_skills(&mut self, kind: &mut Kind) {
        let first = self.book.skills.len();
        for &ability in &self.program.fighters[kind.form.entry].abilities {
            let mut skill = if kind.form.side == Side::Enemies {
                self.skill_of_an_enemy(ability)
            } else {
                self.skill(ability)
            };
            let written = self.program.abilities[ability].written;
            let mut add_cell = |start: u32| {
                kind.row.push(start as i32);
                kind.row.len() - 1
            };
            skill.uses_cell = written.uses.map(&mut add_cell);
            skill.wait_cell = written.cooldown.map(|_| add_cell(0));
            kind.wait_cells.extend(skill.wait_cell);
            kind.always_acts |= skill.always_works;
            self.book.skills.push(skill);
        }
        kind.skills = first..self.book.skills.len();
    }

    /// Under `rules.enemy_draw`, what would have one chosen target draws it.
    fn skill_of_an_enemy(&mut self, index: usize) -> Skill {
        let skill = self.skill(index);
        let has_one_choice = matches!(skill.target, Target::Foe | Target::Ally | Target::Any)
            && skill.draw.is_none()
            && skill.targets.is_none()
            && skill.trigger.is_none();
        match code_of(&self.program.enemy_draw).filter(|_| has_one_choice) {
            None => skill,
            draw => Skill { draw, always_works: false, takes_anyone: false, is_plain: false, ..skill },
        }
    }

    fn skill(&mut self, index: usize) -> Skill {
        if let Some(known) = self.skills.get(&index) {
            return known.clone();
        }
        let (ability, is_planned) = (&self.program.abilities[index], self.book.turns == Turns::Plan);
        let (written, scripts) = (ability.written, self.add_script(&ability.script));
        let cost = ability.cost.iter().filter(|(_, amount)| amount.code.number() != Some(0.0));
        let cost: Vec<_> =
            cost.map(|(resource, it)| Cost { resource: *resource, amount: Arc::clone(&it.code) }).collect();
        let is_free =
            written.uses.is_none() && written.cooldown.is_none() && cost.is_empty() && ability.slot.is_none();
        let may_lack_targets =
            ability.when.is_some() || ability.draw.is_some() || written.target == Target::Fallen;
        let skill = Skill {
            ability: index,
            target: written.target,
            tags: ability.tags,
            is_free,
            always_works: is_free && !may_lack_targets && ability.trigger.is_none(),
            is_plain: !is_planned
                && ability.targets.is_none()
                && ability.draw.is_none()
                && ability.delay.is_none(),
            takes_anyone: matches!(written.target, Target::Foe | Target::Ally | Target::User)
                && !(may_lack_targets || ability.reaches_dying)
                && ability.targets.is_none()
                && ability.trigger.is_none(),
            is_denied: false,
            uses_cell: None,
            wait_cell: None,
            slot: ability.slot,
            cost,
            trigger: ability.trigger,
            when: code_of(&ability.when),
            targets: code_of(&ability.targets),
            draw: code_of(&ability.draw),
            hits: code_of(&ability.hits),
            repeats: ability.repeats,
            reaches_dying: ability.reaches_dying,
            priority: code_of(&ability.priority),
            delay: code_of(&ability.delay),
            order: is_planned.then(|| Arc::clone(&self.program.order.code)),
            variables: ability.script.variables,
            first: Some(scripts).filter(|&first| !self.book.scripts[first].code.is_empty()),
            each: scripts + 1,
            last: ability.script.parts.get(2).map(|_| scripts + 2),
            by_target: Vec::new(),
        };
        self.skills.entry(index).or_insert(skill).clone()
    }

    /// Adds the parts of a script one after the other, and gives the first.
    fn add_script(&mut self, script: &program::Script<'_>) -> ScriptId {
        let mut trees: Vec<_> = script.parts.iter().map(|part| Arc::clone(&part.code)).collect();
        if self.passes.liveness {
            let mut live = vec![false; script.variables];
            trees.iter_mut().rev().for_each(|tree| drop_unread(Arc::make_mut(tree), &mut live));
        }
        let first = self.book.scripts.len();
        let parts = trees.into_iter().zip(&script.parts);
        self.book
            .scripts
            .extend(parts.map(|(tree, part)| Script::new(tree, script.variables, part.steps.get())));
        first
    }

    fn add_hooks(&mut self, hooks: &Hooks<'_>) -> Vec<(Moment, ScriptId)> {
        let mut added: Vec<_> =
            hooks.iter().map(|(moment, script)| (*moment, self.add_script(script))).collect();
        added.retain(|&(_, script)| !self.book.scripts[script].code.is_empty());
        added.sort_by_key(|(moment, _)| moment.index());
        added
    }

    fn add_slots_and_gauge(&mut self) {
        let (program, book) = (self.program, &mut self.book);
        // Usage counts all of these as written, so each has a cell.
        let cell = |field: usize| book.fields[field].cell.unwrap_or_default();
        let reactions =
            || book.skills.iter().filter(|skill| skill.trigger.is_some()).filter_map(|skill| skill.slot);
        let slots = program.slots.iter().enumerate().map(|(index, slot)| Slot {
            field: slot.field,
            cell: cell(slot.field),
            per: slot.per.map(cell),
            is_kept: reactions().any(|taken| taken == index || program.slots[taken].per == Some(slot.field)),
        });
        book.slots = slots.collect();
        let size = program.scenario.rules.gauge.unwrap_or(DEFAULT_GAUGE) as i32;
        book.gauge = program.names.gauge.map(|field| Gauge {
            size,
            field,
            cell: cell(field),
            turn_cell: cell(field + 1),
        });
    }

    fn add_statuses(&mut self) {
        for (index, status) in self.program.statuses.iter().enumerate() {
            let (written, place) = (status.written, self.book.statuses_in_play.binary_search(&index).ok());
            let cell = place.map(|place| self.book.first_status_cell + place);
            let linked = Status {
                name: written.name.to_string(),
                about: one_line(&written.about),
                cell,
                source_place: self.source_place(index),
                duration: code_of(&status.duration),
                counts_rounds: written.rounds.is_some(),
                lingers: status.ends_at.is_some(),
                keeps_time: written.keeps_time,
                min_stacks: written.min_stacks.unwrap_or(0),
                max_stacks: written.max_stacks.unwrap_or(1) as i32,
                ignores_repeats: written.stacking == Stacking::Ignore,
                skips_turn: written.skips_turn,
                is_dying: written.dying,
                is_hidden: written.hidden,
                ends_with_source: written.ends_with_source,
                sustained_by: status.sustained_by,
                resized_pools: cell.map_or_else(Vec::new, |cell| self.add_modifiers(index, cell)),
                tags: status.tags,
                rates: status.rates.clone(),
                hooks: if cell.is_some() { self.add_hooks(&status.hooks) } else { Vec::new() },
                written_hooks: status
                    .hooks
                    .iter()
                    .map(|(moment, it)| (*moment, Arc::clone(&it.parts[0].code)))
                    .collect(),
            };
            self.book.statuses.push(linked);
        }
        let Rulebook { kinds, fields, .. } = &mut self.book;
        for fixed in kinds.iter_mut().map(|kind| &mut kind.fixed) {
            fixed
                .iter_mut()
                .zip(&*fields)
                .filter(|(_, it)| !it.modifiers.is_empty())
                .for_each(|(fixed, _)| *fixed = None);
        }
    }

    /// Keeps a status's source if play reads it, or if it can be credited with damage.
    fn source_place(&mut self, index: usize) -> Option<usize> {
        let status = self.usage.given.contains(&index).then(|| &self.program.statuses[index])?;
        let of_hooks = || status.hooks.iter().flat_map(|(_, script)| script.parts[0].mentions());
        let of_modifiers = status.modifiers.iter().flat_map(|modifier| modifier.amount.mentions());
        let matters = self.book.statuses_bound_to_source.contains(&index)
            || of_hooks().chain(of_modifiers).any(|mention| mention == Mention::Source);
        let hurts =
            of_hooks().any(|it| matches!(it, Mention::Write(_, HP, Assignment::Subtract | Assignment::Set)));
        self.book.sources_matter |= matters;
        self.book.sources_per_fighter += usize::from(matters || hurts);
        (matters || hurts).then(|| self.book.sources_per_fighter - 1)
    }

    /// Gives the pools whose maximum the status modifies.
    fn add_modifiers(&mut self, status: usize, cell: usize) -> Vec<usize> {
        let (book, mut pools) = (&mut self.book, Vec::new());
        for modifier in &self.program.statuses[status].modifiers {
            let modifiers = match modifier.of {
                Modified::Value(value) => &mut book.values[value].modifiers,
                Modified::Field(field) => {
                    pools.extend(
                        field.checked_sub(1).filter(|&pool| book.fields[pool].sort == FieldSort::Pool),
                    );
                    &mut book.fields[field].modifiers
                }
            };
            modifiers.push(Modifier {
                status,
                cell,
                kind: modifier.kind,
                amount: Arc::clone(&modifier.amount.code),
            });
        }
        pools
    }

    fn add_fights(&mut self) {
        for stage in &self.program.stages {
            let first = self.book.fights.len();
            stage.fights.iter().for_each(|fight| self.add_fight(stage, fight));
            let repeats = stage.written.and_then(|written| written.repeat).unwrap_or(1);
            for time in 1..=repeats {
                let name = match stage.written.and_then(|written| written.name.as_ref()) {
                    Some(name) if repeats > 1 => format!("{name} {time}"),
                    Some(name) => name.to_string(),
                    None => format!("Fight {}", self.book.stages.len() + 1),
                };
                self.book.stages.push(Stage {
                    name,
                    fights: first..self.book.fights.len(),
                    weights: stage
                        .fights
                        .iter()
                        .map(|it| it.written.and_then(|it| it.weight).unwrap_or(1))
                        .collect(),
                    has_enemies: stage.fights.iter().any(|fight| !fight.enemies.is_empty()),
                });
            }
        }
        let listed = self.book.fights.iter().map(|fight| fight.enemies.len()).max().unwrap_or(0);
        self.book.max_fighters =
            self.book.party.len() + if self.usage.has_summons { MAX_ON_A_SIDE } else { listed };
    }

    fn add_fight(&mut self, stage: &program::Stage<'_>, fight: &program::Fight<'_>) {
        let entries: Vec<_> = fight.enemies.iter().map(|enemy| enemy.entry).collect();
        let enemies = fight.enemies.iter().enumerate().map(|(place, enemy)| {
            let kind = self.book.kind_of[&Form { entry: enemy.entry, side: Side::Enemies }];
            Entrant {
                identity: Identity::new(kind, number_among(&entries, place)),
                is_absent: enemy.is_absent,
            }
        });
        // A fight that is drawn has the words of its `one_of` where it has none of its own.
        let words = |of: fn(&crate::scenario::Fight) -> &String| {
            let both = fight.written.into_iter().chain(stage.written);
            both.map(of).find(|text| !text.is_empty()).map_or_else(String::new, |text| one_line(text))
        };
        let is_drawn = stage.written.is_some_and(|written| !written.one_of.is_empty());
        let linked = Fight {
            name: fight
                .written
                .filter(|_| is_drawn)
                .and_then(|written| Some(written.name.as_ref()?.to_string())),
            about: words(|written| &written.about),
            victory: words(|written| &written.victory),
            defeat: words(|written| &written.defeat),
            enemies: enemies.collect(),
            hooks: self.add_hooks(&fight.hooks),
        };
        self.book.fights.push(linked);
    }

    fn add_listeners(&mut self) {
        let of_rules = self.add_hooks(&self.program.hooks);
        let Rulebook { listeners, statuses, skills, fights, heard, .. } = &mut self.book;
        let reactions = skills.iter().filter_map(|skill| skill.trigger).map(|(moment, _)| moment);
        reactions.clone().for_each(|moment| listeners[moment.index()].has_reactions = true);
        of_rules.iter().for_each(|&(moment, script)| listeners[moment.index()].rules = Some(script));
        let hooks = fights.iter().flat_map(|fight| &fight.hooks).chain(&of_rules).map(|(moment, _)| *moment);
        hooks.chain(reactions).for_each(|moment| listeners[moment.index()].is_general = true);

        for (status, rule, cell) in
            statuses.iter().enumerate().filter_map(|(index, it)| Some((index, it, it.cell?)))
        {
            let can_run_out = rule.duration.is_some() || self.usage.timed.contains(&status);
            let of_turns = self.program.countdown.unwrap_or(Hook::EachTurn.into());
            let countdown =
                can_run_out.then_some(if rule.counts_rounds { Hook::EndRound.into() } else { of_turns });
            let ends_at = self.program.statuses[status].ends_at;
            let scripts = rule.hooks.iter().map(|&(moment, script)| (moment, Some(script)));
            let silent = countdown.into_iter().chain(ends_at.filter(|_| ends_at != countdown));
            let silent = silent.filter(|silent| rule.hooks.iter().all(|(moment, _)| moment != silent));
            for (moment, script) in scripts.chain(silent.map(|moment| (moment, None))) {
                let (counts_down, ends) = (countdown == Some(moment), ends_at == Some(moment));
                listeners[moment.index()].statuses.push(StatusListener {
                    status,
                    cell,
                    script,
                    counts_down,
                    ends,
                });
            }
        }
        for (spec, listeners) in Hook::built_in().iter().zip(&*listeners) {
            *heard |= u16::from(listeners.is_general || !listeners.statuses.is_empty()) << spec.hook as u16;
        }
    }
}

/// The number of the item at `place` among those equal to it, from 1, or 0 if it is the only one.
fn number_among<T: PartialEq>(items: &[T], place: usize) -> usize {
    let count = |among: &[T]| among.iter().filter(|other| **other == items[place]).count();
    if count(items) > 1 { count(&items[..=place]) } else { 0 }
}
