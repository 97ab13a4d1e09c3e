//! Reads an entry of `party`, `enemies` or `templates`, over all that it comes from.

use super::lowering::Purpose;
use super::names::Meaning;
use super::program::{Ability, Fighter, Own, Tactic};
use super::texts::Texts;
use crate::arithmetic::BILLION;
use crate::code::{Expr, HP, Tag};
use crate::scenario::{self, Checked, Owner, Setting};
use indexmap::IndexSet;
use rpg_core::scenario::suggestion;

const KEYS: &[&[&str]] = &[scenario::Fighter::RESERVED_KEYS, scenario::Fighter::OPEN_KEYS];
const GRANT: &str = "[{ level = 3, abilities = [\"Fire\"] }]";
/// What a weight that is a formula is cut to.
pub(crate) const MAX_COMPUTED_WEIGHT: u32 = 1_000_000;

/// What a fighter is read against.
#[derive(Clone, Copy)]
pub(super) struct Surroundings<'a, 's> {
    pub(super) starts: &'a Own<'s>,
    pub(super) values: &'a Own<'s>,
    pub(super) abilities: &'a [Ability<'s>],
    pub(super) may_pass: bool,
}

/// One entry of a lineage.
struct Layer<'s> {
    at: Owner,
    written: &'s scenario::Fighter,
}

/// A list of tactics, and where it stands.
struct RuleList<'a, 's> {
    at: &'a Owner,
    key: &'a str,
    rules: &'s [scenario::Tactic],
    /// A rule for an ability that the fighter lacks is left out if this says so, and else an error.
    may_lack: &'a dyn Fn(usize) -> bool,
    has_reactions: bool,
}

impl<'s> Texts<'s> {
    pub(super) fn fighter(&mut self, entry: usize, around: Surroundings<'_, 's>) -> Checked<Fighter<'s>> {
        let roster = &self.names().roster;
        let layer = |entry| Layer { at: roster.owner(entry), written: roster.get(entry) };
        // From the furthest ancestor to the entry itself, so that each replaces what came before.
        let layers: Vec<_> = roster.lineage(entry)?.into_iter().rev().map(layer).collect();
        let mut fighter = Fighter::default();
        let (mut abilities, mut tags) = (IndexSet::new(), Vec::new());
        for layer in &layers {
            self.add_layer(layer, &mut fighter, &mut abilities, &mut tags)?;
        }
        self.apply_scales(&layers, &mut fighter, around)?;
        let withheld = self.grant(&layers, &mut fighter, &mut abilities, around)?;
        let of_traits = fighter.traits.iter().flat_map(|&it| &self.scenario.statuses[it].abilities);
        abilities.extend(of_traits.filter_map(|name| self.names().abilities.find(name.as_str()).ok()));
        let (own, is_member) = (self.names().roster.get(entry), self.names().roster.is_member(entry));
        if let Some((layer, rules)) =
            layers.iter().rev().find_map(|it| Some((it, it.written.tactics.as_ref()?)))
        {
            let is_for_others = !std::ptr::eq(layer.written, own) || self.names().roster.is_template(entry);
            let lacks = |ability| is_for_others || withheld.contains(&ability);
            let list =
                RuleList { at: &layer.at, key: "tactics", rules, may_lack: &lacks, has_reactions: true };
            fighter.tactics = self.tactics(list, &abilities, is_member, around)?;
        }
        for (set, members) in self.scenario.tactics.iter().filter(|_| is_member) {
            let at = Owner::table("tactics").inner(set);
            let listed =
                layers.iter().rev().find_map(|layer| members.get_key_value(layer.written.name.as_str()));
            let rules = listed.map(|(key, rules)| {
                let lacks = |ability| key != own.name.as_str() || withheld.contains(&ability);
                let list = RuleList { at: &at, key, rules, may_lack: &lacks, has_reactions: false };
                self.tactics(list, &abilities, is_member, around)
            });
            fighter.sets_of_tactics.push(rules.transpose()?);
        }
        (fighter.abilities, fighter.tags) = (abilities.into_iter().collect(), self.interned.tag_set(tags));
        fighter.traits.sort_unstable();
        fighter.traits.dedup();
        fighter.starts.0.shrink_to_fit();
        fighter.values.0.shrink_to_fit();
        Ok(fighter)
    }

    fn key(&self, layer: &Layer<'s>, key: &'static str) -> Option<Setting<'s>> {
        self.scenario.fighter_key(layer.written, key).map(|value| layer.at.setting(key, value))
    }

    fn add_layer(
        &mut self,
        layer: &Layer<'s>,
        fighter: &mut Fighter<'s>,
        abilities: &mut IndexSet<usize>,
        tags: &mut Vec<Tag>,
    ) -> Checked<()> {
        let Layer { at, written } = layer;
        for setting in written.own.iter().map(|(name, value)| at.setting(name, value)) {
            if scenario::Fighter::OPEN_KEYS.contains(&setting.field)
                && !self.scenario.declares_number(setting.field)
            {
                continue;
            }
            let (own, index) = self.own_place(&setting, fighter)?;
            own.set(index, self.formula(setting, Purpose::default())?);
        }
        if !written.about.is_empty() {
            fighter.about = &written.about;
        }
        let names = self.names();
        if let Some(listed) = &written.abilities {
            abilities.clear();
            at.find_each("abilities", listed, |name| {
                abilities.insert(names.abilities.find(name)?).then_some(()).ok_or("is listed twice".into())
            })?;
        }
        if let Some(listed) = &written.statuses {
            fighter.statuses = at.find_each("statuses", listed, |name| names.statuses.find(name))?;
        }
        if let Some(traits) = self.key(layer, "traits") {
            fighter.traits.extend(self.traits(&traits)?);
        }
        if let Some(listed) = self.key(layer, "tags") {
            tags.extend(self.tags(&listed)?);
        }
        self.key(layer, "rates").map_or(Ok(()), |rates| self.add_rates(&rates, &mut fighter.rates))
    }

    fn own_place<'f>(
        &self,
        setting: &Setting<'_>,
        fighter: &'f mut Fighter<'s>,
    ) -> Checked<(&'f mut Own<'s>, usize)> {
        match self.own_number(setting, KEYS)? {
            Meaning::Field(field, _) if Some(field) == self.names().gauge => {
                Err(setting.refuse("starts at `rules.order`; make that read a stat"))
            }
            Meaning::Field(field, _) => Ok((&mut fighter.starts, field)),
            Meaning::Value(value) => Ok((&mut fighter.values, value)),
            _ => Err(setting.refuse("is no number of a fighter")),
        }
    }

    fn traits(&self, list: &Setting<'s>) -> Checked<Vec<usize>> {
        list.find_each(|name| match self.names().statuses.find(name)? {
            status if self.scenario.statuses[status].dying => {
                Err("is for the dying, so nobody has it always".into())
            }
            status => Ok(status),
        })
    }

    /// The scales of all layers multiply.
    fn apply_scales(
        &self,
        layers: &[Layer<'s>],
        fighter: &mut Fighter<'s>,
        around: Surroundings<'_, 's>,
    ) -> Checked<()> {
        for scales in layers.iter().filter_map(|layer| self.key(layer, "scale")) {
            for scale in scales.fields("{ hp = 1.2 }")?.iter() {
                let is_value = matches!(self.names().get(scale.field), Some(Meaning::Value(_)));
                let (own, index) = self.own_place(&scale, fighter)?;
                self.scale(&scale, index, own, if is_value { around.values } else { around.starts })?;
            }
        }
        Ok(())
    }

    /// Adds what the fighter's level grants. Gives the abilities of higher levels.
    fn grant(
        &self,
        layers: &[Layer<'s>],
        fighter: &mut Fighter<'s>,
        abilities: &mut IndexSet<usize>,
        around: Surroundings<'_, 's>,
    ) -> Checked<Vec<usize>> {
        let level = match self.names().get("level") {
            Some(Meaning::Field(field, _)) => fighter.starts.get(field).or(around.starts.get(field)),
            Some(Meaning::Value(value)) => fighter.values.get(value).or(around.values.get(value)),
            _ => None,
        };
        let level = level.map(|level| level.code.number().ok_or_else(|| level.source.clone()));
        let mut withheld = Vec::new();
        for grants in layers.iter().filter_map(|layer| self.key(layer, "grants")) {
            // Asking for the first entry of what is no list gives the error.
            let count = if let scenario::Written::List(entries) = grants.value { entries.len() } else { 1 };
            for index in 0..count {
                let grant =
                    grants.fields_of_entry(index, GRANT)?.only(&["level", "with", "abilities", "traits"])?;
                let is_reached = match (grant.get("level"), &level) {
                    (None, _) => true,
                    (Some(needed), Some(Ok(level))) => *level >= needed.whole(0..=BILLION as u32)?.into(),
                    (Some(_), Some(Err(level))) => {
                        return Err(level.refuse("must be a plain number, since `grants` go by it"));
                    }
                    (Some(needed), None) => return Err(needed.refuse("needs a `level` in `stats`")),
                };
                let find = |name: &str| self.names().abilities.find(name);
                let granted = grant.get("abilities").map_or(Ok(Vec::new()), |list| list.find_each(find))?;
                let traits = grant.get("traits").map_or(Ok(Vec::new()), |list| self.traits(&list))?;
                let is_stocked = grant.get("with").map_or(Ok(true), |with| self.is_stocked(&with))?;
                if is_reached && is_stocked {
                    abilities.extend(granted);
                    fighter.traits.extend(traits);
                } else {
                    withheld.extend(granted);
                }
            }
        }
        Ok(withheld)
    }

    /// Whether the shared number that a key names starts above 0.
    fn is_stocked(&self, with: &Setting<'s>) -> Checked<bool> {
        let (name, shared) = (with.text("the name of a shared number")?, &self.scenario.shared);
        let missing = || with.refuse(format!("is not in `shared`{}", suggestion(name, shared.keys())));
        shared.get(name).map(|&start| start > 0).ok_or_else(missing)
    }

    fn tactics(
        &mut self,
        RuleList { at, key, rules, may_lack, has_reactions }: RuleList<'_, 's>,
        abilities: &IndexSet<usize>,
        is_member: bool,
        around: Surroundings<'_, 's>,
    ) -> Checked<Vec<Tactic<'s>>> {
        let mut tactics = Vec::new();
        for (index, rule) in rules.iter().enumerate() {
            let (at, name) = (at.inner_entry(key, index), rule.ability.as_str());
            let ability =
                self.names().abilities.has(name).then(|| self.names().abilities.find(name).ok()).flatten();
            let skill = ability.and_then(|ability| abilities.get_index_of(&ability));
            match (ability, skill) {
                (_, Some(_)) => {}
                (Some(ability), _) if may_lack(ability) => continue,
                (None, _) if name == "pass" && (around.may_pass || !is_member) => {}
                (None, _) if name == "pass" => {
                    return Err(at.refuse("use", "a member passes only if rules.may_pass = true"));
                }
                _ => {
                    let known =
                        abilities.iter().map(|&ability| self.scenario.abilities[ability].name.as_str());
                    let near = suggestion(name, known.chain(["pass"]));
                    return Err(at.refuse("use", format!("is not among this fighter's `abilities`{near}")));
                }
            }
            let hook =
                ability.and_then(|ability| around.abilities[ability].trigger).map(|(moment, _)| moment.hook);
            if hook.is_some() && !has_reactions {
                return Err(
                    at.refuse("use", "is a reaction, and those always go by the fighter's own `tactics`")
                );
            }
            if rule.weight.is_some() && (is_member || hook.is_some()) {
                let whose = if is_member {
                    "only the rules of enemies have weights"
                } else {
                    "a reaction has no weight"
                };
                return Err(at.refuse("weight", whose));
            }
            let mut formula = |field, value: &'s Option<_>| {
                self.optional(
                    value.as_ref().map(|value| at.setting(field, value)),
                    Purpose { hook, ..Purpose::default() },
                )
            };
            let (when, pick) = (formula("when", &rule.when)?, formula("pick", &rule.pick)?);
            tactics.push(Tactic { skill, when, pick, weight: formula("weight", &rule.weight)? });
        }
        check_weights(&tactics, at)?;
        Ok(tactics)
    }
}

/// The weights are the faces of one die.
fn check_weights(tactics: &[Tactic<'_>], at: &Owner) -> Checked<()> {
    let weights = tactics.iter().filter_map(|rule| rule.weight.as_ref());
    if let Some(weight) =
        weights.clone().find(|weight| weight.code.number().is_some_and(|it| it.fract() != 0.0))
    {
        return Err(weight.source.refuse("must be a whole number"));
    }
    let max = |weight: &Expr| weight.number().unwrap_or(MAX_COMPUTED_WEIGHT.into());
    if weights.map(|weight| max(&weight.code)).sum::<f64>() > u32::MAX.into() {
        return Err(at.refuse("tactics", format!("the weights must add up to at most {}", u32::MAX)));
    }
    Ok(())
}

/// Whether a fighter can enter a fight.
pub(super) fn has_hp(fighter: &Fighter<'_>, defaults: &Own<'_>) -> bool {
    [&fighter.starts, defaults].iter().any(|starts| starts.get(HP).or(starts.get(HP + 1)).is_some())
}
