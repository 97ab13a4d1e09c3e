//! All that the shell knows of a game's command, without the game's types.

use clap::{ArgMatches, Command};
use rpg_core::scenario::Sheet;
use rpg_report::OpenEditor;
use rpg_scenario::{LoadError, Open, Request};
use rpg_session::{AnyScenario, AnyStore, GameSpec};
use std::path::Path;

type Load = fn(&Request, Open<'_>, &mut dyn FnMut(String)) -> Result<AnyScenario, LoadError>;
pub(crate) type Import = fn(&Path) -> Option<Result<String, String>>;
type Excerpt = Box<dyn Fn(&str, &[&ArgMatches]) -> Option<AnyScenario>>;
type OpenStore = Box<dyn Fn(&Path) -> anyhow::Result<Box<dyn AnyStore>>>;
type ApplyFlags = Box<dyn Fn(&[&ArgMatches], &mut AnyScenario) -> anyhow::Result<()>>;

pub(crate) struct Program {
    pub(crate) spec: GameSpec,
    pub(crate) version: &'static str,
    pub(crate) about: &'static str,
    pub(crate) examples: Vec<Example>,
    pub(crate) sheets: &'static [Sheet],
    pub(crate) plays_itself: bool,
    pub(crate) has_bestiary: bool,
    pub(crate) has_tactics: bool,
    pub(crate) has_fights: bool,
    pub(crate) flags: Vec<GameFlags>,
    pub(crate) store: Option<OpenStore>,
    pub(crate) import: Import,
    pub(crate) excerpt: Option<Excerpt>,
    pub(crate) load: Load,
    pub(crate) open_editor: OpenEditor,
}

pub(crate) struct Example {
    pub(crate) arguments: &'static str,
    pub(crate) purpose: &'static str,
}

/// Flags of the game's own, which shape its scenario.
pub(crate) struct GameFlags {
    pub(crate) declare: fn(Command) -> Command,
    pub(crate) apply: ApplyFlags,
}
