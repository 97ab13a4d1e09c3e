//! Reads an entry of `statuses`.

use super::lowering::Purpose;
use super::names::Meaning;
use super::program::{Modified, Modifier, Status};
use super::source::{Mention, Source};
use super::texts::{Carrier, Texts};
use crate::code::{FieldSort, ModifierKind, Subject};
use crate::scenario::{self, Checked, Owner, Setting, Stacking};
use rpg_core::ParseModifierError;

/// A stat is read far more often than the steps of a script allow for.
const MAX_STEPS_OF_A_STATS_MODIFIER: u64 = 1_000;

/// In a duration and in a modifier, the source takes the place of the target.
fn about_the_bearer() -> Purpose {
    Purpose { source: Some(Subject::Target), ..Purpose::default() }
}

impl<'s> Texts<'s> {
    pub(super) fn status(&mut self, at: &Owner, written: &'s scenario::Status) -> Checked<Status<'s>> {
        let stacks = written.stacking == Stacking::Stack;
        match (stacks, written.max_stacks, written.min_stacks) {
            (true, None, _) => return Err(at.refuse("stacking", "needs max_stacks")),
            (false, Some(_), _) => return Err(at.refuse("max_stacks", "needs stacking = \"stack\"")),
            (false, _, Some(_)) => return Err(at.refuse("min_stacks", "needs stacking = \"stack\"")),
            _ => {}
        }
        let duration = match (&written.turns, &written.rounds) {
            (Some(_), Some(_)) => {
                return Err(at.refuse("rounds", "a status counts `turns` or `rounds`, not both"));
            }
            (Some(turns), None) => Some(at.setting("turns", turns)),
            (None, rounds) => rounds.as_ref().map(|rounds| at.setting("rounds", rounds)),
        };
        let sustained_by =
            written.sustained_by.as_ref().map(|name| self.names().statuses.find(name.as_str()));
        let sustained_by = sustained_by.transpose().map_err(|problem| at.refuse("sustained_by", problem))?;
        let (of_modifiers, mut rates) = (at.inner("modifiers"), Vec::new());
        let each = written.modifiers.iter().flat_map(|(name, given)| {
            let list = if given.entries().is_empty() { std::slice::from_ref(given) } else { given.entries() };
            list.iter().map(move |modifier| (name, modifier))
        });
        let modifiers = each.map(|(name, it)| self.modifier(of_modifiers.setting(name, it)));
        let modifiers = modifiers.collect::<Checked<_>>()?;
        written.rates.iter().try_for_each(|table| self.add_rates(&at.setting("rates", table), &mut rates))?;
        at.find_each("abilities", &written.abilities, |name| self.names().abilities.find(name))?;
        let tags = at.find_each("tags", &written.tags, |tag| self.interned.tag(&self.declared.names, tag))?;
        Ok(Status {
            written,
            duration: self.optional(duration, about_the_bearer())?,
            ends_at: self.moment_of_a_bearer(at, "ends_at", &written.ends_at)?,
            sustained_by,
            modifiers,
            rates,
            tags: self.interned.tag_set(tags),
            hooks: self.hooks(Carrier::Status, at, &written.hooks, scenario::Status::KEYS)?,
        })
    }

    fn modifier(&mut self, setting: Setting<'s>) -> Checked<Modifier<'s>> {
        let of = match self.names().get(setting.field) {
            Some(Meaning::Field(field, FieldSort::Stat | FieldSort::Maximum)) => Modified::Field(field),
            Some(Meaning::Value(value)) => Modified::Value(value),
            Some(meaning @ Meaning::Field(..)) => {
                let problem =
                    format!("is {}, which takes no modifier; `max_{}` does", meaning.noun(), setting.field);
                return Err(setting.refuse(problem));
            }
            Some(other) => {
                return Err(setting.refuse(format!("is {}, which takes no modifier", other.noun())));
            }
            None => {
                let near = self.names().suggest_number(setting.field, &[]);
                return Err(setting.refuse(format!("is not declared in `stats` or `values`{near}")));
            }
        };
        let text = setting.value.text().unwrap_or_default().trim();
        if let Some((kind, amount)) = text.parse().ok().and_then(plain_modifier) {
            return Ok(Modifier { of, kind, amount: self.number(setting, amount)? });
        }
        let (kind, text) = match (text.strip_prefix(['x', 'X', '*', '×']), text.strip_suffix('%')) {
            (Some(factor), None) => (ModifierKind::Times, factor),
            (None, Some(points)) if text.starts_with(['+', '-']) => (ModifierKind::Percent, points),
            (None, None) if text.starts_with(['+', '-']) => (ModifierKind::Flat, text),
            _ => return Err(setting.refuse(ParseModifierError::Form.to_string())),
        };
        let purpose = Purpose { reads_bases: matches!(of, Modified::Field(_)), ..about_the_bearer() };
        let amount =
            self.formula_in(Source { owner: setting.owner.clone(), field: setting.field, text }, purpose)?;
        if purpose.reads_bases && amount.mentions().any(|mention| mention == Mention::Dice) {
            return Err(setting
                .refuse("rolls dice, which only the modifier of a value can; a stat is read without dice"));
        }
        if purpose.reads_bases && amount.outline.steps > MAX_STEPS_OF_A_STATS_MODIFIER {
            return Err(setting.refuse(format!("may take over {MAX_STEPS_OF_A_STATS_MODIFIER} steps")));
        }
        Ok(Modifier { of, kind, amount })
    }
}

fn plain_modifier(modifier: rpg_core::Modifier) -> Option<(ModifierKind, f64)> {
    use rpg_core::Modifier::{Minus, Percent, Plus, Times};
    match modifier {
        Plus(amount) => Some((ModifierKind::Flat, amount.into())),
        Minus(amount) => Some((ModifierKind::Flat, -f64::from(amount))),
        Percent(points) => Some((ModifierKind::Percent, points.into())),
        Times(factor) => Some((ModifierKind::Times, factor.into())),
        _ => None,
    }
}
