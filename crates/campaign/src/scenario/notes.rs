//! Defaults that may surprise a scenario's author.

use super::{Scenario, keyed};
use crate::{Entry, LevelRow};
use rpg_core::{Amount, Dice, scenario::Key};

const MAX_NAMES: usize = 5;

impl Scenario {
    #[inline]
    pub(crate) fn surprises(&self, is_built_in: &dyn Fn(&Key) -> bool) -> Vec<String> {
        let has_own = |list| !is_built_in(&Key::new(list));
        let mut notes = Vec::from_iter(self.healers_by_default(is_built_in));
        if has_own("party") && !has_own("levels") && !self.levels.is_empty() {
            notes.push(
                "this party levels up by the built-in `levels`; give your own, or `levels = []` for none"
                    .into(),
            );
        }
        if has_own("levels") && self.gains_look_like_totals() {
            notes.push(
                "each level adds its stats to the last, but these look like totals; \
                 in a spreadsheet, add a row for level 1 to have them read so"
                    .into(),
            );
        }
        notes.extend(self.abilities.iter().find_map(|ability| {
            let written = ability.dice.as_ref()?;
            let (name, dice) = (&ability.name, Dice::from_range(&written.to_string())?);
            Some(format!(
                "the dice of {name}, \"{written}\", are a subtraction that gives {}; a range is written as dice, such as {dice}",
                written.min()
            ))
        }));
        notes
    }

    #[inline]
    fn healers_by_default(&self, is_built_in: &dyn Fn(&Key) -> bool) -> Option<String> {
        let healers = keyed("party", &self.party).filter(|(at, member)| {
            member.role.is_none() && !member.magic.is_zero() && !is_built_in(&at.clone().field("magic"))
        });
        // A built-in healer whose magic was only changed is no surprise.
        let is_new = |name| !(is_built_in(&Key::new("party")) && is_built_in_healer(name));
        let names: Vec<_> =
            healers.map(|(_, member)| member.name.as_str()).filter(|name| is_new(name)).collect();
        let who = match names[..] {
            [] => return None,
            [name] => format!("{name} a healer, who heals"),
            _ if names.len() > MAX_NAMES => format!("{} members healers, who heal", names.len()),
            _ => format!("{} healers, who heal", names.join(", ")),
        };
        Some(format!("magic makes {who} in place of attacking; a `role` of fighter or healer settles it"))
    }

    /// Whether the first gain of attack or HP is half of what a member has, and later ones only creep up from it.
    fn gains_look_like_totals(&self) -> bool {
        let looks_so = |gain: fn(&LevelRow) -> Amount, own: fn(&Entry) -> Amount| {
            let gains: Vec<f64> = self.levels.iter().map(|row| gain(row).into()).collect();
            let usual = self.party.iter().map(|it| f64::from(own(it))).sum::<f64>() / self.party.len() as f64;
            let [first, second, ..] = gains[..] else { return false };
            first >= usual / 2.0 && second > first && second <= first * 1.25 && gains.is_sorted()
        };
        looks_so(|row| row.attack, |it| it.attack) || looks_so(|row| row.hp.unwrap_or_default(), |it| it.hp)
    }
}

#[inline] // As are its callers, for the sake of `Scenario::read`.
fn is_built_in_healer(name: &str) -> bool {
    let mut members = super::BUILT_IN.iter().flat_map(|built_in| Scenario::read(built_in).party);
    members.any(|member| member.name.as_str() == name && !member.magic.is_zero())
}
