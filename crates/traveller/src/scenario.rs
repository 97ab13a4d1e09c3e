//! The game's numbers as a file holds them, and their limits.

use crate::{Face, Traveller};
use rpg_core::Amount;
use rpg_core::scenario::{self, BuiltIn, Checked, Key, Limit, Numbers, Scenario as _, ScenarioError};
use serde::{Deserialize, Serialize};

pub(crate) const POTIONS: Limit = Limit::whole(0, 1_000_000);
const ROAD: Limit = Limit::whole(2, 10_000);
const STEPS: Limit = Limit::whole(1, 10_000);
const SIDES: Limit = Limit::whole(1, 10_000);

/// The settings of a journey. The default is the built-in scenario `standard`.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Scenario {
    /// The number of positions. The last one wins.
    pub road: u32,
    /// The starting health, which is also the maximum.
    pub health: Amount,
    /// The potions at the start.
    pub potions: u32,
    /// The most health that one potion restores.
    pub potion_heal: Amount,
    /// The sides of the prayer die.
    pub prayer_die: u32,
    /// The face of the prayer die that saves. On a die too small to have it, the top face saves.
    pub prayer_face: u32,
    /// The die, from the face 1 up.
    pub faces: Vec<Face>,
    /// The `[rules]` table.
    pub rules: Rules,
}

/// The `[rules]` table of a [`Scenario`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Rules {
    /// The number of turns after which the journey is a draw.
    pub max_rounds: u32,
}

impl Scenario {
    /// The built-in scenario of this name: `standard` or `basic`.
    #[inline] // So that the TOML reader is compiled only for the programs that call it.
    pub fn built_in(name: &str) -> Option<Self> {
        let found = Self::BUILT_IN.iter().find(|built_in| built_in.name == name)?;
        toml::from_str(found.toml).ok()
    }

    fn check_faces(&self) -> Result<(), ScenarioError> {
        if !SIDES.allows(self.faces.len() as f64) {
            let problem = format!("must have {} to {} faces", SIDES.least, SIDES.most);
            return Err(ScenarioError::new("faces", problem));
        }
        for (index, face) in self.faces.iter().enumerate() {
            let (what, value, limit) = match *face {
                Face::Damage(amount) => ("damage", amount.into(), Limit::STAT),
                Face::Back(steps) | Face::Forward(steps) => ("steps", steps.into(), STEPS),
                Face::Pray | Face::Double | Face::Nothing => continue,
            };
            if !limit.allows(value) {
                let problem = format!("the {what} must be {limit}");
                return Err(ScenarioError::new(Key::new("faces").entry(index), problem));
            }
        }
        Ok(())
    }
}

impl Default for Scenario {
    #[inline]
    fn default() -> Self {
        Self::built_in("standard").expect("the standard scenario is built in")
    }
}

impl scenario::Scenario for Scenario {
    type Game = Traveller;

    const BUILT_IN: &'static [BuiltIn] = &[
        BuiltIn::new(
            "standard",
            "Ten positions, one potion, and a 5 doubles the next movement",
            include_str!("../scenarios/standard.toml"),
        ),
        BuiltIn::new("basic", "No potion, and a 5 does nothing", include_str!("../scenarios/basic.toml")),
    ];

    fn make_game(&self, _: Checked<Self>) -> Result<Traveller, ScenarioError> {
        self.check_faces()?;
        Ok(Traveller::new(self))
    }

    fn numbers(&self, numbers: &mut Numbers<'_>) {
        numbers.add("road", self.road, ROAD);
        numbers.add("health", self.health, Limit::HP);
        numbers.add("potions", self.potions, POTIONS);
        numbers.add("potion_heal", self.potion_heal, Limit::STAT);
        numbers.add("prayer_die", self.prayer_die, SIDES);
        numbers.add("prayer_face", self.prayer_face, SIDES.untuned());
        numbers.add(Key::new("rules").field("max_rounds"), self.rules.max_rounds, Limit::ROUNDS);
    }
}
