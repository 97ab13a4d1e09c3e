//! A [`Scenario`] as the toolkit loads it: the built-in ones, its notes, and the way from it to a game.

mod defaults;
mod fifth_edition;
mod notes;
mod tactics;
#[cfg(test)]
mod tests;

use crate::check::check;
use crate::front::Encounter;
use crate::optimise::{Passes, optimise};
use crate::scenario::{Roster, Scenario};
use rpg_core::front::Tactics;
use rpg_core::scenario::{self, BuiltIn, Checked, FightRole, Key, LoneFight, Numbers, ScenarioError};

const BUILT_IN: &[BuiltIn] = &[
    BuiltIn::new(
        "lighthouse",
        "Three keepers climb a drowned lighthouse: five fights on one flask of oil",
        include_str!("../../scenarios/lighthouse.toml"),
    ),
    BuiltIn::new(
        "d20",
        "Rules to start from: initiative, attack rolls against armor, saves and spell slots",
        include_str!("../../scenarios/d20.toml"),
    ),
    BuiltIn::new(
        "jrpg",
        "Rules to start from: damage formulas, agility, mana and ailments",
        include_str!("../../scenarios/jrpg.toml"),
    ),
    BuiltIn::new(
        "gamebook",
        "Rules to start from: opposed rolls of two dice, and a store of luck",
        include_str!("../../scenarios/gamebook.toml"),
    ),
    BuiltIn::new(
        "5e",
        "Fifth edition: the rules, twelve classes and the monsters of the SRD 5.1",
        fifth_edition::TOML,
    ),
    BuiltIn::new(
        "rpg-maker",
        "Rules to start from: the turn-based battle of RPG Maker MV and MZ",
        concat!(
            include_str!("../../scenarios/rpg-maker/battle.toml"),
            include_str!("../../scenarios/rpg-maker/turns.toml")
        ),
    ),
    BuiltIn::new(
        "rpg-maker-time",
        "Rules to start from: the time-progress battle of RPG Maker MZ",
        concat!(
            include_str!("../../scenarios/rpg-maker/battle.toml"),
            include_str!("../../scenarios/rpg-maker/time.toml")
        ),
    ),
];

impl Scenario {
    /// The built-in scenario of this name, such as `lighthouse`, `d20`, `jrpg` or `gamebook`.
    #[inline] // So that the TOML reader is compiled only for the programs that call it.
    pub fn built_in(name: &str) -> Option<Self> {
        toml::from_str(BUILT_IN.iter().find(|built_in| built_in.name == name)?.toml).ok()
    }
}

impl scenario::Scenario for Scenario {
    type Game = Encounter;

    const BUILT_IN: &'static [BuiltIn] = BUILT_IN;
    const INHERITS_DEFAULT: bool = false;
    const AGAINST: Option<scenario::Against<Self>> = Some(Self::against_group);
    const SET_TACTICS: Option<fn(&mut Self, &Tactics)> = Some(tactics::set);
    const FIGHT_ALONE: Option<fn(&Self, usize) -> LoneFight<Self>> = Some(Self::fight_alone);

    fn bestiary(&self) -> Vec<scenario::Foe> {
        self.foes()
    }

    fn briefing(&self) -> Option<scenario::Briefing> {
        self.briefing.clone()
    }

    fn numbers(&self, numbers: &mut Numbers<'_>) {
        self.list_numbers(numbers);
    }

    fn entries_in_play(&self) -> Option<(&'static str, Vec<usize>)> {
        let roster = Roster::new(self);
        let enemies = self
            .cast_with_ancestors(&roster)
            .into_iter()
            .filter(|&it| !roster.is_member(it) && !roster.is_template(it));
        let places: Vec<_> = enemies.map(|entry| roster.place_in_list(entry)).collect();
        (places.len() < self.enemies.len()).then_some(("enemies", places))
    }

    fn collection(&self) -> Vec<(String, FightRole)> {
        self.list_collection()
    }

    fn only_fight(&self, name: &str) -> Option<Self> {
        Some(self.with_fights(vec![self.find_fight(name).ok()?]))
    }

    fn label(&self, key: &Key) -> Option<String> {
        self.label_of(key)
    }

    fn notes(&self, _: &dyn Fn(&Key) -> bool) -> Vec<String> {
        notes::list(self)
    }

    fn sheet_notes(&self, list: &str) -> Vec<String> {
        notes::of_sheet(self, list)
    }

    fn migrate(&mut self, format: u32) {
        if format == 1 {
            self.migrate_from_format_1();
        }
    }

    fn make_game(&self, _: Checked<Self>) -> Result<Encounter, ScenarioError> {
        Ok(Encounter::new(optimise(&check(self)?, Passes::ALL)))
    }
}
