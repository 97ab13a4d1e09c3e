//! The text of the built-in scenario `5e`, whose monsters can be picked out without reading them all.

use crate::scenario::Scenario;

pub(super) const TOML: &str = concat!(
    include_str!("../../scenarios/5e/rules.toml"),
    include_str!("../../scenarios/5e/spells.toml"),
    include_str!("../../scenarios/5e/classes.toml"),
    include_str!("../../scenarios/5e/monsters.toml"),
);
/// Each monster opens with this, and its abilities follow it.
const OPENING: &str = "\n[[enemies]]\nname = \"";

fn name_in(monster: &str) -> &str {
    monster.split('"').next().unwrap_or_default()
}

impl Scenario {
    /// The names of the monsters of the built-in scenario `5e`.
    pub fn fifth_edition_monsters() -> impl Iterator<Item = &'static str> {
        TOML.split(OPENING).skip(1).map(name_in)
    }

    /// The built-in scenario `5e` with only the monsters that a text may name, in any letter case and in the plural too.
    /// Its own fight lacks its monsters, so [choose another](Self::choose_fights).
    #[inline] // As for `built_in`.
    pub fn fifth_edition_for(text: &str) -> Option<Self> {
        let (text, mut parts) = (text.to_lowercase(), TOML.split(OPENING));
        let rules = parts.next();
        let named = parts.filter(|it| text.contains(name_in(it).to_lowercase().trim_end_matches(['f', 'y'])));
        toml::from_str(&Vec::from_iter(rules.into_iter().chain(named)).join(OPENING)).ok()
    }
}
