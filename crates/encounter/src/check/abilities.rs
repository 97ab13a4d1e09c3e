//! Reads an entry of `abilities`.

use super::lowering::Purpose;
use super::names::Meaning;
use super::program::{Ability, Formula, Own, Slot};
use super::texts::Texts;
use crate::code::{Audience, FieldSort, Moment, Resource, Watch};
use crate::scenario::{self, Checked, Owner, Setting, Turns, Written};
use rpg_core::scenario::suggestion;

const KEYS: &[&[&str]] = &[scenario::Ability::RESERVED_KEYS, scenario::Ability::OPEN_KEYS];
const WATCHES: [(&str, Watch); 3] =
    [("self", Watch::Itself), ("allies", Watch::Allies), ("foes", Watch::Foes)];

impl<'s> Texts<'s> {
    pub(super) fn ability(
        &mut self,
        at: &Owner,
        written: &'s scenario::Ability,
        slots: &[Slot],
    ) -> Checked<Ability<'s>> {
        let scenario = self.scenario;
        let key = |key| scenario.ability_key(at, written, key);
        let switch = |name| key(name).map_or(Ok(false), |setting| setting.switch());
        self.refuse_misfits(written, &key)?;
        let trigger = self.trigger(key("trigger"), key("watches"))?;
        let purpose = Purpose { hook: trigger.map(|(moment, _)| moment.hook), ..Purpose::default() };
        let mut parts = vec![("first", written.first.as_str()), ("do", &written.each)];
        parts.extend(key("last").map(|last| last.text("a script")).transpose()?.map(|last| ("last", last)));
        let tags = key("tags").map_or(Ok(Vec::new()), |tags| self.tags(&tags))?;
        Ok(Ability {
            written,
            values: self.ability_values(at, written)?,
            cost: self.cost(at, written, purpose)?,
            when: self.optional(written.when.as_ref().map(|when| at.setting("when", when)), purpose)?,
            slot: self.slot(key("slot"), slots, trigger.is_some())?,
            targets: self.optional(key("targets"), purpose)?,
            draw: self.optional(key("draw").filter(|draw| *draw.value != Written::Switch(false)), purpose)?,
            hits: self.optional(key("hits"), purpose)?,
            repeats: switch("repeats")?,
            reaches_dying: switch("reaches_dying")?,
            priority: self.optional(key("priority"), purpose)?,
            delay: self.optional(key("delay"), purpose)?,
            trigger,
            tags: self.interned.tag_set(tags),
            script: self.script(Purpose { is_ability: true, ..purpose }, at, &parts)?,
        })
    }

    /// Refuses the keys that would do nothing.
    fn refuse_misfits(
        &self,
        written: &scenario::Ability,
        key: &dyn Fn(&'s str) -> Option<Setting<'s>>,
    ) -> Checked<()> {
        let (turns, is_reaction) = (self.scenario.rules.turns, key("trigger").is_some());
        let needs_one = "needs a `target` of `foe`, `ally`, `fallen` or `any`";
        let conditions = [
            ("priority", turns == Turns::Plan, "needs rules.turns = \"plan\""),
            ("delay", turns == Turns::Gauge, "needs rules.turns = \"gauge\""),
            ("priority", !is_reaction, "does not go with a `trigger`, since a reaction comes at once"),
            ("delay", !is_reaction, "does not go with a `trigger`, since a reaction comes at once"),
            ("targets", written.target.is_picked(), needs_one),
            ("draw", written.target.is_picked(), needs_one),
            (
                "targets",
                !is_reaction || key("draw").is_some(),
                "needs `draw` in a reaction, which chooses no targets",
            ),
            ("repeats", key("targets").is_some(), "needs `targets`"),
            ("watches", is_reaction, "needs a `trigger`"),
        ];
        let misfit =
            |(name, fits, problem): (_, bool, _)| key(name).filter(|_| !fits).map(|it| it.refuse(problem));
        conditions.into_iter().find_map(misfit).map_or(Ok(()), Err)
    }

    fn trigger(
        &self,
        trigger: Option<Setting<'s>>,
        watches: Option<Setting<'s>>,
    ) -> Checked<Option<(Moment, Watch)>> {
        let Some(trigger) = trigger else { return Ok(None) };
        let moments = self.names().moment_keys().filter_map(|key| Some((key, self.names().moment(key)?)));
        let moments: Vec<_> =
            moments.filter(|(_, moment)| moment.hook.spec().audience != Audience::Members).collect();
        Ok(Some((
            trigger.word(&moments)?,
            watches.map_or(Ok(Watch::Itself), |watches| watches.word(&WATCHES))?,
        )))
    }

    /// An action takes the first slot unless it says otherwise, and a reaction none.
    fn slot(&self, given: Option<Setting<'s>>, slots: &[Slot], is_reaction: bool) -> Checked<Option<usize>> {
        match given {
            None => Ok((!slots.is_empty() && !is_reaction).then_some(0)),
            Some(given) if slots.is_empty() => Err(given.refuse("needs [slots], such as slots.action = 1")),
            Some(given) => {
                let names =
                    self.scenario.slots.keys().enumerate().map(|(index, name)| (name.as_str(), Some(index)));
                given.word(&names.chain([("free", None)]).collect::<Vec<_>>())
            }
        }
    }

    fn ability_values(&mut self, at: &Owner, written: &'s scenario::Ability) -> Checked<Own<'s>> {
        let mut values = Own::default();
        for setting in written.own.iter().map(|(name, value)| at.setting(name, value)) {
            if scenario::Ability::OPEN_KEYS.contains(&setting.field)
                && !self.scenario.values.contains_key(setting.field)
            {
                continue;
            }
            let value = self.ability_value(&setting)?;
            let defines = self.names().modified.contains(setting.field).then_some(value);
            values.set(value, self.formula(setting, Purpose { defines, ..Purpose::default() })?);
        }
        if let Some(scales) = self.scenario.ability_key(at, written, "scale") {
            for scale in scales.fields("{ power = 1.2 }")?.iter() {
                let value = self.ability_value(&scale)?;
                // Not the default, which would then hide each user's own formula.
                self.scale(&scale, value, &mut values, &Own::default())?;
            }
        }
        Ok(values)
    }

    fn ability_value(&self, setting: &Setting<'_>) -> Checked<usize> {
        match self.own_number(setting, KEYS)? {
            Meaning::Value(value) => Ok(value),
            _ => Err(setting.refuse("belongs to a fighter; an ability may give only `values` and a `cost`")),
        }
    }

    fn cost(
        &mut self,
        at: &Owner,
        written: &'s scenario::Ability,
        purpose: Purpose,
    ) -> Checked<Vec<(Resource, Formula<'s>)>> {
        let (at, mut cost) = (at.inner("cost"), Vec::new());
        for (name, amount) in &written.cost {
            let resource = match self.names().get(name) {
                Some(Meaning::Field(pool, FieldSort::Pool)) => Resource::Pool(pool),
                Some(Meaning::Shared(shared)) => Resource::Shared(shared),
                Some(Meaning::Field(_, FieldSort::Slot)) => {
                    return Err(at.refuse(name, format!("is a slot, so write slot = \"{name}\"")));
                }
                _ => {
                    let known = self
                        .names()
                        .those(|it| matches!(it, Meaning::Field(_, FieldSort::Pool) | Meaning::Shared(_)));
                    return Err(
                        at.refuse(name, format!("is no pool or shared number{}", suggestion(name, known)))
                    );
                }
            };
            cost.push((resource, self.formula(at.setting(name, amount), purpose)?));
        }
        Ok(cost)
    }
}
