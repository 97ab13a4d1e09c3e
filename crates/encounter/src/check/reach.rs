//! Follows values from text to text. It checks for cyclic definitions, for dice and `b` where there are none, and
//! against the limits on steps and depth.
//!
//! A value means different things to different fighters and abilities, so each pairing is followed on its own.

use super::names::MAX_FIELD_NAMES;
use super::program::{Ability, Fighter, Hooks, Modified, Own, Program};
use super::source::{Compiled, MAX_DEPTH, MAX_STEPS, Mention, Role, Site, too_deep, too_long};
use crate::code::{FieldId, FieldSort};
use crate::scenario::{Checked, Turns};
use std::collections::BTreeMap;

/// Checks all texts, and fills in each fighter's `start_order` and `order_rolls`.
pub(super) fn check_reach(program: &mut Program<'_>) -> Checked<()> {
    let (mut checker, nobody) = (Checker { program, worst: BTreeMap::new(), open: 0 }, Own::default());
    for formula in program.values.formulas() {
        checker.reach(formula, Allows::ALL, &mut Context::new(Some(&nobody), None))?;
    }
    let facts =
        (0..program.fighters.len()).map(|entry| checker.fighter(entry)).collect::<Checked<Vec<_>>>()?;
    let mut is_used = vec![false; program.abilities.len()];
    program
        .fighters
        .iter()
        .flat_map(|fighter| &fighter.abilities)
        .for_each(|&ability| is_used[ability] = true);
    for (ability, _) in program.abilities.iter().zip(is_used).filter(|(_, is_used)| !is_used) {
        checker.ability(ability, &nobody)?;
    }
    checker.statuses_and_hooks()?;
    for (fighter, (start_order, order_rolls)) in program.fighters.iter_mut().zip(facts) {
        (fighter.start_order, fighter.order_rolls) = (start_order, order_rolls);
    }
    Ok(())
}

/// A bit for each field.
#[derive(Clone, Copy, Default)]
struct FieldSet([u64; (2 * MAX_FIELD_NAMES + 4).div_ceil(64)]);

impl FieldSet {
    fn of(field: FieldId) -> Self {
        let mut set = Self::default();
        set.0[field / 64] = 1 << (field % 64);
        set
    }

    fn contains(&self, field: FieldId) -> bool {
        self.0[field / 64] >> (field % 64) & 1 == 1
    }

    fn add(&mut self, other: Self) {
        self.0.iter_mut().zip(other.0).for_each(|(word, more)| *word |= more);
    }
}

/// What a text may do once its values are expanded.
#[derive(Clone, Copy, Default)]
struct Reach {
    steps: u64,
    depth: usize,
    rolls: bool,
    aggregates: bool,
    needs_target: bool,
    /// It names a fighter other than `a` and `b`.
    needs_others: bool,
    actor_fields: FieldSet,
    target_fields: FieldSet,
}

impl Reach {
    /// Allows for whatever the other does.
    fn cover(&mut self, other: Self) {
        self.steps = self.steps.max(other.steps);
        self.depth = self.depth.max(other.depth);
        self.rolls |= other.rolls;
        self.aggregates |= other.aggregates;
        self.needs_target |= other.needs_target;
        self.needs_others |= other.needs_others;
        self.actor_fields.add(other.actor_fields);
        self.target_fields.add(other.target_fields);
    }
}

/// What the place of a text offers it.
#[derive(Clone, Copy)]
struct Allows {
    dice: bool,
    target: bool,
    others: bool,
}

impl Allows {
    const ALL: Self = Self { dice: true, target: true, others: true };
    const NO_DICE: Self = Self { dice: false, ..Self::ALL };
    const NO_TARGET: Self = Self { target: false, ..Self::ALL };
    const NO_DICE_OR_TARGET: Self = Self { dice: false, ..Self::NO_TARGET };
    const START: Self = Self { others: false, ..Self::NO_TARGET };
}

/// `None` while a value is being followed, which is how a cycle shows.
type Memo<K> = BTreeMap<K, Option<Reach>>;

/// Whose values count.
struct Context<'p, 's> {
    /// With `None`, `a` may be anyone.
    actor: Option<&'p Own<'s>>,
    ability: Option<&'p Own<'s>>,
    /// By value, and by whether the ability counts.
    known: Memo<(usize, bool)>,
}

impl<'p, 's> Context<'p, 's> {
    fn new(actor: Option<&'p Own<'s>>, ability: Option<&'p Own<'s>>) -> Self {
        Self { actor, ability, known: Memo::new() }
    }
}

/// What is followed once for all fighters, by its value.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Shared {
    Formulas(usize),
    Modifiers(usize),
}

struct Checker<'p, 's> {
    program: &'p Program<'s>,
    worst: Memo<Shared>,
    /// How many values are being followed.
    open: usize,
}

impl<'p, 's> Checker<'p, 's> {
    fn statuses_and_hooks(&mut self) -> Checked<()> {
        let (program, anyone) = (self.program, &mut Context::new(None, None));
        program.enemy_draw.iter().try_for_each(|draw| self.reach(draw, Allows::NO_DICE, anyone).map(drop))?;
        for status in &program.statuses {
            for formula in
                status.duration.iter().chain(status.modifiers.iter().map(|modifier| &modifier.amount))
            {
                self.reach(formula, Allows::NO_TARGET, anyone)?;
            }
        }
        for formula in &program.outcomes {
            self.reach(formula, Allows::NO_DICE_OR_TARGET, anyone)?;
        }
        let fights = program.stages.iter().flat_map(|stage| &stage.fights).map(|fight| &fight.hooks);
        let carriers =
            program.statuses.iter().map(|status| &status.hooks).chain(fights).chain([&program.hooks]);
        let mut scripts = carriers.flat_map(|hooks: &Hooks<'s>| hooks).flat_map(|(_, script)| &script.parts);
        scripts.try_for_each(|script| self.reach(script, Allows::ALL, anyone).map(drop))
    }

    /// Gives the order of its starts, and whether `rules.order` rolls dice for it.
    fn fighter(&mut self, entry: usize) -> Checked<(Vec<FieldId>, bool)> {
        let (program, fighter) = (self.program, &self.program.fighters[entry]);
        let alone = &mut Context::new(Some(&fighter.values), None);
        for formula in fighter.values.formulas() {
            self.reach(formula, Allows::ALL, alone)?;
        }
        let mut order_rolls = self.reach(&program.order, Allows::NO_TARGET, alone)?.rolls;
        program
            .speed
            .iter()
            .try_for_each(|speed| self.reach(speed, Allows::NO_DICE_OR_TARGET, alone).map(drop))?;
        let start_order = self.start_order(entry, fighter)?;
        for &ability in fighter.abilities.iter().chain(&program.interned.forced) {
            let ability = &program.abilities[ability];
            self.ability(ability, &fighter.values)?;
            if program.scenario.rules.turns == Turns::Plan {
                let planned = &mut Context::new(Some(&fighter.values), Some(&ability.values));
                order_rolls |= self.reach(&program.order, Allows::NO_TARGET, planned)?.rolls;
            }
        }
        for rule in fighter.all_rules() {
            let ability = rule.skill.map(|skill| &program.abilities[fighter.abilities[skill]].values);
            let context = &mut Context::new(Some(&fighter.values), ability);
            for formula in rule.when.iter().chain(&rule.pick) {
                self.reach(formula, Allows::NO_DICE, context)?;
            }
            rule.weight
                .iter()
                .try_for_each(|weight| self.reach(weight, Allows::NO_DICE_OR_TARGET, context).map(drop))?;
        }
        Ok((start_order, order_rolls))
    }

    /// Checks an ability in the hands of a fighter with these values.
    fn ability<'u>(&mut self, ability: &'u Ability<'s>, user: &'u Own<'s>) -> Checked<()> {
        let context = &mut Context::new(Some(user), Some(&ability.values));
        for formula in ability.values.formulas() {
            self.reach(formula, Allows::ALL, context)?;
        }
        for formula in ability.when.iter().chain(&ability.draw) {
            self.reach(formula, Allows::NO_DICE, context)?;
        }
        for formula in ability.untargeted_formulas() {
            let is_drawn_count =
                ability.draw.is_some() && ability.targets.iter().any(|it| std::ptr::eq(it, formula));
            let is_hits = ability.hits.iter().any(|it| std::ptr::eq(it, formula));
            self.reach(formula, Allows { dice: is_drawn_count || is_hits, ..Allows::NO_TARGET }, context)?;
        }
        ability.script.parts.iter().try_for_each(|part| self.reach(part, Allows::ALL, context).map(drop))
    }

    /// A topological order of the fields that have a start.
    fn start_order(&mut self, entry: usize, fighter: &Fighter<'s>) -> Checked<Vec<FieldId>> {
        let (program, context) = (self.program, &mut Context::new(Some(&fighter.values), None));
        let fields = &program.names.fields;
        let has_start = |field| program.start(fighter, field).is_some();
        let has_own_maximum = |field: FieldId| fields[field].sort.has_maximum() && has_start(field + 1);
        let (mut order, mut waiting) = (Vec::new(), Vec::new());
        for (field, start) in
            (0..fields.len()).filter_map(|field| Some((field, program.start(fighter, field)?)))
        {
            if start.sites().is_empty() && !has_own_maximum(field) {
                order.push(field);
                continue;
            }
            let mut reads = self.reach(start, Allows::START, context)?.actor_fields;
            if has_own_maximum(field) {
                reads.add(FieldSet::of(field + 1));
            }
            waiting.push((field, reads, start));
        }
        // A start also sets the other of a pool and its maximum, if that has none of its own.
        let sets = |field: FieldId, reads: &FieldSet| {
            let other = match fields[field].sort {
                FieldSort::Pool | FieldSort::Slot => field + 1,
                FieldSort::Maximum => field - 1,
                FieldSort::Stat => field,
            };
            reads.contains(field) || (reads.contains(other) && !has_start(other))
        };
        while !waiting.is_empty() {
            let blocker = |at: usize| waiting.iter().position(|(field, ..)| sets(*field, &waiting[at].1));
            let Some(ready) = (0..waiting.len()).find(|&at| blocker(at).is_none()) else {
                // Everyone has a blocker, so following them for long enough ends within a cycle.
                let caught = (0..waiting.len()).fold(0, |at, _| blocker(at).unwrap_or(at));
                let name = &program.names.roster.get(entry).name;
                return Err(waiting[caught]
                    .2
                    .source
                    .refuse(format!("{name}'s starts read each other in a circle")));
            };
            order.push(waiting.remove(ready).0);
        }
        Ok(order)
    }

    fn reach<T>(
        &mut self,
        text: &Compiled<'s, T>,
        allows: Allows,
        context: &mut Context<'_, 's>,
    ) -> Checked<Reach> {
        let reach = self.follow(text, allows, context, true)?;
        text.steps.set(text.steps.get().max(reach.steps));
        Ok(reach)
    }

    fn follow<T>(
        &mut self,
        text: &Compiled<'s, T>,
        allows: Allows,
        context: &mut Context<'_, 's>,
        with_ability: bool,
    ) -> Checked<Reach> {
        let (mut total, mut steps) = (Reach::default(), text.outline.steps);
        for site in text.sites() {
            let refuse = |problem: String| {
                Err(site.script.as_ref().unwrap_or(&text.source).refuse_at(&site.span, problem))
            };
            let Some(mut reach) = self.site(site, context, with_ability)? else {
                return refuse(if self.open > MAX_DEPTH {
                    too_deep()
                } else {
                    "this value depends on itself".into()
                });
            };
            if site.is_aggregated {
                (reach.needs_target, reach.target_fields) = (false, FieldSet::default());
            }
            if let Some(problem) = objection(site, &reach, allows, text.source.field) {
                return refuse(problem);
            }
            steps += reach.steps * site.times;
            total.cover(reach);
        }
        (total.steps, total.depth) = (steps, total.depth + text.outline.depth);
        match total {
            _ if total.steps > MAX_STEPS => Err(text.source.refuse(too_long())),
            _ if total.depth > MAX_DEPTH => Err(text.source.refuse(too_deep())),
            _ => Ok(total),
        }
    }

    /// `None` if it leads back to a value that is being followed, or too far.
    fn site(
        &mut self,
        site: &Site<'s>,
        context: &mut Context<'_, 's>,
        with_ability: bool,
    ) -> Checked<Option<Reach>> {
        let mut reach = Reach::default();
        match site.mention {
            Mention::Dice => reach.rolls = true,
            Mention::Aggregate => reach.aggregates = true,
            Mention::Fighter(Role::Target) => reach.needs_target = true,
            Mention::Fighter(Role::Anyone | Role::AnyEnemy) => reach.needs_others = true,
            Mention::Read(Role::Actor, field) => reach.actor_fields = FieldSet::of(field),
            Mention::Read(Role::Target, field) => reach.target_fields = FieldSet::of(field),
            Mention::Value(owner @ (None | Some(Role::Actor)), value) => {
                return self.value(value, context, with_ability && owner.is_none());
            }
            // Within another's value, that other is `a` and our `a` is `b`.
            Mention::Value(_, value) => {
                let swap = |theirs: Reach| Reach {
                    needs_target: false,
                    actor_fields: theirs.target_fields,
                    target_fields: theirs.actor_fields,
                    ..theirs
                };
                return Ok(self.worst(Shared::Formulas(value))?.map(swap));
            }
            // A fighter that is entering has no statuses yet, so what they read is of no account.
            Mention::Modified(value) => {
                let cost = |Reach { steps, depth, rolls, aggregates, .. }| Reach {
                    steps,
                    depth,
                    rolls,
                    aggregates,
                    ..reach
                };
                return Ok(self.worst(Shared::Modifiers(value))?.map(cost));
            }
            _ => {}
        }
        Ok(Some(reach))
    }

    fn value(
        &mut self,
        value: usize,
        context: &mut Context<'_, 's>,
        with_ability: bool,
    ) -> Checked<Option<Reach>> {
        let Some(actor) = context.actor else { return self.worst(Shared::Formulas(value)) };
        let ability = context.ability.filter(|_| with_ability);
        let own = ability.and_then(|ability| ability.get(value)).or_else(|| actor.get(value));
        let (formula, key) = (own.unwrap_or(&self.program.values.0[value].1), (value, ability.is_some()));
        if let Some(known) = context.known.get(&key) {
            return Ok(*known);
        }
        self.open += 1;
        if self.open > MAX_DEPTH {
            return Ok(None);
        }
        context.known.insert(key, None);
        let reach = self.follow(formula, Allows::ALL, context, with_ability)?;
        context.known.insert(key, Some(reach));
        self.open -= 1;
        Ok(Some(reach))
    }

    /// A value at its worst over all fighters, or all of its modifiers together.
    fn worst(&mut self, key: Shared) -> Checked<Option<Reach>> {
        if let Some(known) = self.worst.get(&key) {
            return Ok(*known);
        }
        self.worst.insert(key, None);
        let (program, mut worst) = (self.program, Reach::default());
        match key {
            Shared::Formulas(value) => {
                for fighter in &program.fighters {
                    let Some(reach) =
                        self.value(value, &mut Context::new(Some(&fighter.values), None), false)?
                    else {
                        return Ok(None);
                    };
                    worst.cover(reach);
                }
            }
            Shared::Modifiers(value) => {
                let modifiers = program.statuses.iter().flat_map(|status| &status.modifiers);
                self.open += 1;
                for modifier in modifiers.filter(|modifier| modifier.of == Modified::Value(value)) {
                    let reach =
                        self.follow(&modifier.amount, Allows::ALL, &mut Context::new(None, None), false)?;
                    worst.cover(Reach { steps: worst.steps + reach.steps, ..reach });
                }
                self.open -= 1;
            }
        }
        self.worst.insert(key, Some(worst));
        Ok(Some(worst))
    }
}

/// Why a mention that has this reach cannot stand in the text of this key.
fn objection(site: &Site<'_>, reach: &Reach, allows: Allows, key: &str) -> Option<String> {
    let rolls = match site.mention {
        Mention::Value(..) => "this value can roll dice",
        Mention::Modified(_) => "a modifier of this value can roll dice",
        _ => "this rolls dice",
    };
    Some(match reach {
        Reach { rolls: true, .. } if site.is_aggregated => {
            format!("{rolls}, which `lowest`, `highest` and `sum` cannot")
        }
        Reach { aggregates: true, .. } if site.is_aggregated => {
            "`lowest`, `highest` and `sum` cannot hold one another".into()
        }
        Reach { rolls: true, .. } if !allows.dice => {
            format!("{rolls}, but `{key}` is worked out without dice")
        }
        Reach { needs_target: true, .. } if !allows.target => {
            format!("this needs `b`, but `{key}` has no target")
        }
        Reach { needs_others: true, .. } if !allows.others => "a start cannot read another fighter".into(),
        _ => return None,
    })
}
