//! What a session needs to know of a game, beside its rules.

use crate::erased::{AnyScenario, Rules, game_of, match_of};
use crate::playable::{Playable, State};
use crate::record::LineParser;
use rpg_core::{Luck, scenario::BuiltIn};
use rpg_lab::Position;
use serde::Serialize;
use std::rc::Rc;

type LuckField = dyn Fn(&mut AnyScenario) -> &mut Luck;
type Summarize = dyn Fn(&dyn Rules, &Position) -> serde_json::Result<serde_json::Value>;

/// What is the same for a game in every front end. The typed methods must all be given the same scenario type.
#[derive(Clone)]
pub struct GameSpec {
    /// The name that records carry.
    pub name: &'static str,
    /// The scenarios that come with the game.
    pub built_in: &'static [BuiltIn],
    /// Whether the game lives in a store. Then it has no undo, and its record may hold edits.
    pub has_store: bool,
    /// A scenario's [briefing](rpg_core::scenario::Scenario::briefing).
    pub briefing: fn(&AnyScenario) -> Option<rpg_core::scenario::Briefing>,
    pub(crate) parser: LineParser,
    pub(crate) summary: Option<Rc<Summarize>>,
    luck: Option<Rc<LuckField>>,
}

impl GameSpec {
    /// A game with no luck, store or summary.
    pub fn new<S: Playable>(name: &'static str) -> Self {
        Self {
            name,
            built_in: S::BUILT_IN,
            has_store: false,
            briefing: |scenario| scenario.typed::<S>().briefing(),
            parser: LineParser::of::<S>(),
            summary: None,
            luck: None,
        }
    }

    /// Says where the scenario keeps its luck.
    pub fn set_luck<S: Playable>(&mut self, field: fn(&mut S) -> &mut Luck) {
        self.luck = Some(Rc::new(move |scenario| field(scenario.typed_mut())));
    }

    /// Adds the fields of a struct to the last JSON event of a game.
    pub fn set_summary<S: Playable, T: Serialize + 'static>(
        &mut self,
        summarize: fn(&S::Game, &State<S>) -> T,
    ) {
        self.summary = Some(Rc::new(move |rules, position| {
            serde_json::to_value(summarize(game_of::<S>(rules), match_of::<S>(position).state()))
        }));
    }

    /// Whether the game's scenarios have luck.
    pub fn has_luck(&self) -> bool {
        self.luck.is_some()
    }

    /// The luck of one of them.
    pub fn luck<'a>(&self, scenario: &'a mut AnyScenario) -> Option<&'a mut Luck> {
        self.luck.as_ref().map(|field| field(scenario))
    }
}
