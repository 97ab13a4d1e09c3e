//! Reads `outcomes`, and checks the names of the sets of `tactics`: the two things that a designer names for the lab.

use super::lowering::Purpose;
use super::program::Formula;
use super::texts::Texts;
use crate::scenario::{Checked, Owner, Table};
use rpg_core::scenario::{ScenarioError, suggestion};

const MAX_NAMES: usize = 32;
const BUILT_IN_OUTCOMES: &[&str] = &["win", "rounds", "any_fall", "hp_left"];
const BUILT_IN_POLICIES: &[&str] =
    &["tactics", "default", "best", "random", "lookahead", "learned", "improved"];

impl<'s> Texts<'s> {
    pub(super) fn outcomes(&mut self) -> Checked<Vec<Formula<'s>>> {
        let (at, written) = (Owner::table("outcomes"), &self.scenario.outcomes);
        check_names("outcomes", written, BUILT_IN_OUTCOMES)?;
        written
            .iter()
            .map(|(name, formula)| self.formula(at.setting(name, formula), Purpose::default()))
            .collect()
    }

    pub(super) fn check_sets_of_tactics(&self) -> Checked<()> {
        check_names("tactics", &self.scenario.tactics, BUILT_IN_POLICIES)?;
        let roster = &self.names().roster;
        for (set, members) in &self.scenario.tactics {
            let is_known =
                |name: &str| roster.named(name).any(|it| roster.is_member(it) || roster.is_template(it));
            if let Some(name) = members.keys().find(|name| !is_known(name)) {
                let near = suggestion(name, self.scenario.party.iter().map(|member| &member.name));
                return Err(Owner::table("tactics")
                    .inner(set)
                    .refuse(name, format!("is no member or template{near}")));
            }
        }
        Ok(())
    }
}

/// Each must be fit to type after a flag, and differ from the others in more than letter case.
fn check_names<T>(table: &'static str, entries: &Table<T>, built_in: &[&str]) -> Checked<()> {
    if entries.len() > MAX_NAMES {
        return Err(ScenarioError::new(
            table,
            format!("has {} entries, and the limit is {MAX_NAMES}", entries.len()),
        ));
    }
    for (place, name) in entries.keys().enumerate() {
        let is_word = (1..=32).contains(&name.chars().count())
            && name.chars().all(|it| it.is_alphanumeric() || "_-".contains(it));
        let mut taken = built_in.iter().copied().chain(entries.keys().take(place).map(String::as_str));
        let problem = match taken.find(|other| other.eq_ignore_ascii_case(name)) {
            _ if !is_word => "must be named by one word of up to 32 letters, digits, `_` or `-`".into(),
            Some(other) => format!("the name `{other}` is taken"),
            None => continue,
        };
        return Err(Owner::table(table).refuse(name, problem));
    }
    Ok(())
}
