//! Which numbers the fights read from a fighter that gives none of its own.

use crate::check::program::{Ability, Fighter, Program};
use crate::check::{Mention, Role, check};
use crate::code::{FieldSort, Resource};
use crate::event::Side;
use crate::optimise::Usage;
use crate::scenario::Scenario;
use std::collections::{BTreeMap, BTreeSet};

/// For each declared name, the fighters of this side that come into play and whose fights read its default.
pub(super) fn defaults_read(scenario: &Scenario, side: Side) -> BTreeMap<String, Vec<&str>> {
    let mut readers = BTreeMap::<_, Vec<_>>::new();
    let Ok(program) = check(scenario) else { return readers };
    let (forms, roster) = (Usage::new(&program).forms, &program.names.roster);

    let (mut as_target, mut seen) = (Reads::new(&program, None, Role::Target), BTreeSet::new());
    for (user, &index) in
        forms.iter().flat_map(|user| program.fighters[user.entry].abilities.iter().map(move |it| (user, it)))
    {
        let (ability, aim) = (&program.abilities[index], program.abilities[index].written.target);
        if (if user.side == side { aim.reaches_allies() } else { aim.reaches_foes() }) && seen.insert(index) {
            as_target.add_ability(ability);
        }
    }
    // What a fighter's ancestors leave at its default is meant to be so.
    let stands_alone = |&entry: &usize| roster.lineage(entry).is_ok_and(|line| line.len() == 1);
    for entry in forms.iter().filter(|form| form.side == side).map(|form| form.entry).filter(stands_alone) {
        let fighter = &program.fighters[entry];
        let mut as_actor = Reads::new(&program, Some(fighter), Role::Actor);
        fighter.abilities.iter().for_each(|&index| as_actor.add_ability(&program.abilities[index]));
        let hooks = fighter
            .statuses
            .iter()
            .chain(&fighter.traits)
            .flat_map(|&status| &program.statuses[status].hooks);
        let formulas = fighter
            .starts
            .formulas()
            .chain(&program.speed)
            .chain([&program.order])
            .flat_map(|it| it.mentions());
        as_actor.add(formulas.chain(hooks.flat_map(|(_, hook)| hook.parts[0].mentions())).collect(), None);
        for name in
            as_actor.names.union(&as_target.names).filter(|name| roster.inherited(entry, name).is_none())
        {
            readers.entry((*name).to_owned()).or_default().push(roster.get(entry).name.as_str());
        }
    }
    readers
}

/// The names that some texts read of the fighter in one role.
struct Reads<'d, 's> {
    program: &'d Program<'s>,
    /// The actor, if its own values are known.
    actor: Option<&'d Fighter<'s>>,
    role: Role,
    names: BTreeSet<&'d str>,
}

impl<'d, 's> Reads<'d, 's> {
    fn new(program: &'d Program<'s>, actor: Option<&'d Fighter<'s>>, role: Role) -> Self {
        Self { program, actor, role, names: BTreeSet::new() }
    }

    fn add_ability(&mut self, ability: &Ability<'s>) {
        let costs = ability.cost.iter().filter_map(|(resource, _)| match *resource {
            Resource::Pool(pool) => Some(Mention::Read(Role::Actor, pool)),
            Resource::Shared(_) => None,
        });
        let script = ability.script.parts.iter().flat_map(|part| part.mentions());
        let when = ability.when.iter().flat_map(|when| when.mentions());
        self.add(costs.chain(script).chain(when).collect(), Some(ability));
    }

    /// Follows the actor's values into their formulas.
    fn add(&mut self, mut waiting: Vec<Mention>, ability: Option<&Ability<'s>>) {
        let (program, mut followed) = (self.program, BTreeSet::new());
        while let Some(mention) = waiting.pop() {
            match mention {
                Mention::Read(role, field) if role == self.role => {
                    let fields = &program.names.fields;
                    let pool = field - usize::from(fields[field].sort == FieldSort::Maximum);
                    self.names.insert(&fields[pool].name);
                }
                Mention::Value(owner, value) => {
                    let of_ability = ability.filter(|_| owner.is_none()).and_then(|it| it.values.get(value));
                    if of_ability.is_none() && owner.unwrap_or(Role::Actor) == self.role {
                        self.names.extend(program.scenario.values.get_index(value).map(|it| it.0.as_str()));
                    }
                    if owner != Some(Role::Target) && followed.insert(value) {
                        let own = of_ability.or_else(|| self.actor?.values.get(value));
                        waiting.extend(own.unwrap_or(&program.values.0[value].1).mentions());
                    }
                }
                _ => {}
            }
        }
    }
}
