//! Which numbers the fights read from a fighter that gives none of its own.

use super::draft::{Ability, Draft, Fighter, find};
use super::source::Mention;
use super::usage::Usage;
use crate::rules::{FieldSort, Resource};
use crate::syntax::Role;
use crate::{Scenario, Side};
use std::collections::{BTreeMap, BTreeSet};

/// For each declared name, the fighters of this side that come into play and whose fights read its default.
pub(crate) fn defaults_read(scenario: &Scenario, side: Side) -> BTreeMap<String, Vec<&str>> {
    let mut readers = BTreeMap::<_, Vec<_>>::new();
    let Ok(draft) = Draft::new(scenario) else { return readers };
    let usage = Usage::new(&draft);
    let in_play = || draft.fighters.iter().zip(&usage.fighters).filter(|(_, plays)| **plays).map(|it| it.0);

    let mut as_target = Reads::new(&draft, None, Role::Target);
    let mut seen = BTreeSet::new();
    for (user, &index) in in_play().flat_map(|user| user.abilities.iter().map(move |index| (user, index))) {
        let ability = &draft.abilities[index];
        if ability.written.target.is_hostile() == (user.side != side) && seen.insert(index) {
            as_target.add_ability(ability);
        }
    }
    for fighter in in_play().filter(|fighter| fighter.side == side) {
        let mut as_actor = Reads::new(&draft, Some(fighter), Role::Actor);
        fighter.abilities.iter().for_each(|&index| as_actor.add_ability(&draft.abilities[index]));
        let hooks = fighter.statuses.iter().flat_map(|&status| &draft.statuses[status].hooks);
        let starts = fighter.starts.iter().flat_map(|(_, start)| start.mentions());
        let hooks = hooks.flat_map(|hook| hook.parts[0].mentions());
        as_actor.add(draft.order.mentions().chain(starts).chain(hooks).collect(), None);
        for name in as_actor.names.union(&as_target.names) {
            if !fighter.written.own.contains_key(*name) {
                readers.entry((*name).to_owned()).or_default().push(fighter.written.name.as_str());
            }
        }
    }
    readers
}

/// The names that some texts read of the fighter in one role.
struct Reads<'d, 's> {
    draft: &'d Draft<'s>,
    /// The actor, if its own values are known.
    actor: Option<&'d Fighter<'s>>,
    role: Role,
    names: BTreeSet<&'d str>,
}

impl<'d, 's> Reads<'d, 's> {
    fn new(draft: &'d Draft<'s>, actor: Option<&'d Fighter<'s>>, role: Role) -> Self {
        Self { draft, actor, role, names: BTreeSet::new() }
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
        let (draft, mut followed) = (self.draft, BTreeSet::new());
        while let Some(mention) = waiting.pop() {
            match mention {
                Mention::Read(role, field) if role == self.role => {
                    let fields = &draft.texts.names.fields;
                    let pool = field - usize::from(fields[field].1 == FieldSort::Maximum);
                    self.names.insert(&fields[pool].0);
                }
                Mention::Value(owner, value) => {
                    let of_ability =
                        ability.filter(|_| owner.is_none()).and_then(|it| find(&it.values, value));
                    if of_ability.is_none() && owner.unwrap_or(Role::Actor) == self.role {
                        self.names.extend(draft.scenario.values.get_index(value).map(|it| it.0.as_str()));
                    }
                    if owner != Some(Role::Target) && followed.insert(value) {
                        let own = of_ability.or_else(|| find(&self.actor?.values, value));
                        waiting.extend(own.unwrap_or(&draft.values[value]).mentions());
                    }
                }
                _ => {}
            }
        }
    }
}
