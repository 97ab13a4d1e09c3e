//! A game's numbers as data, and their checked conversion into rules.

mod briefing;
mod in_text;
mod key;
mod limit;
mod sheet;
#[cfg(feature = "suggest")]
mod suggest;

pub use briefing::{Assumption, Briefing, Foe, Headline, Rating};
pub use in_text::PlainDice;
pub use key::{Key, Segment};
pub use limit::{Limit, Numbers};
pub use sheet::{Column, ColumnType, ListField, ListKind, PercentScale, Sheet};
#[cfg(feature = "suggest")]
pub use suggest::{nearest, suggestion};

use crate::front::{Present, Study, Tactics};
use alloc::{boxed::Box, string::String, vec::Vec};
use core::{marker::PhantomData, ops::Range};

/// The unchecked settings of a game, as a file holds them.
///
/// The keys `format` and `base` belong to whoever reads the file, not to this type. A small game can be its own
/// scenario, with `type Game = Self` and a `make_game` that clones it.
pub trait Scenario: Clone {
    /// The rules that this scenario sets up.
    type Game: Present + Study;

    /// The scenarios that come with the game. The first is the default, so there must be one.
    const BUILT_IN: &'static [BuiltIn];

    /// Whether a file, and every other built-in scenario, starts from the default one. If not, it starts from nothing.
    const INHERITS_DEFAULT: bool = true;

    /// If the game has [`playbooks`](Study::playbooks): writes tactics that were made from them into the scenario.
    const SET_TACTICS: Option<fn(&mut Self, &Tactics)> = None;

    /// If a run has several fights: makes a scenario of the one with this index, for a fresh party. Past the last it gives `None`.
    const FIGHT_ALONE: Option<fn(&Self, usize) -> LoneFight<Self>> = None;

    /// If it has a [`bestiary`](Self::bestiary): makes a scenario of a fresh party against so many of one of those.
    const AGAINST: Option<Against<Self>> = None;

    /// The kinds of enemy that a fight could be made of.
    fn bestiary(&self) -> Vec<Foe> {
        Vec::new()
    }

    /// What a report should say in place of its usual survey. With one, the lab's default player is the default bot.
    fn briefing(&self) -> Option<Briefing> {
        None
    }

    /// Lists each number with its limit. That one list serves [`build`](Self::build), messages and tuning.
    fn numbers(&self, _numbers: &mut Numbers<'_>) {}

    /// Makes the rules from settings whose [`numbers`](Self::numbers) are within their limits. Callers use
    /// [`build`](Self::build).
    ///
    /// # Errors
    /// Names the first key that is wrong in some other way.
    fn make_game(&self, checked: Checked<Self>) -> Result<Self::Game, ScenarioError>;

    /// Checks the settings and makes the rules.
    ///
    /// # Errors
    /// Names the first key that is wrong.
    fn build(&self) -> Result<Self::Game, ScenarioError> {
        let mut checked = Ok(Checked(PhantomData));
        self.numbers(&mut Numbers::new(&mut |key, value, limit| {
            if checked.is_ok() && !limit.allows(value) {
                checked = Err(ScenarioError::new(key, alloc::format!("must be {limit}")));
            }
        }));
        self.make_game(checked?)
    }

    /// The key of a list that is mostly a catalogue, and the places of the entries that play a part, rising.
    ///
    /// Sweeps and tuning build the game without the others, so it must be the same game or else an error.
    fn entries_in_play(&self) -> Option<(&'static str, Vec<usize>)> {
        None
    }

    /// If its fights are a collection to choose from, and no run: their names in order. A report then gives an overview.
    fn collection(&self) -> Vec<(String, FightRole)> {
        Vec::new()
    }

    /// The scenario of one fight of the [`collection`](Self::collection).
    fn only_fight(&self, _name: &str) -> Option<Self> {
        None
    }

    /// What the tool that the scenario comes from calls a number, such as "Enemies 12, Slime King: Max HP".
    fn label(&self, _key: &Key) -> Option<String> {
        None
    }

    /// Points out what may surprise the author. `is_built_in` tells whether a key was left as a built-in
    /// scenario has it.
    fn notes(&self, _is_built_in: &dyn Fn(&Key) -> bool) -> Vec<String> {
        Vec::new()
    }

    /// Points out what the spreadsheet that supplied this list left out, where that may surprise its author.
    fn sheet_notes(&self, _list: &str) -> Vec<String> {
        Vec::new()
    }

    /// Rewrites the scenario inside a record of this older `format`, so that today's rules play it as it was
    /// played. Scenario files are never migrated.
    fn migrate(&mut self, _format: u32) {}

    /// What to ask a player before the game starts. [`build`](Self::build) must work without the answer.
    fn question(&self) -> Option<String> {
        None
    }

    /// Takes the answer to the current [`question`](Self::question).
    ///
    /// # Errors
    /// The answer does not fit, and nothing has changed.
    fn answer(&mut self, _answer: &str) -> Result<(), ScenarioError> {
        Ok(())
    }
}

/// Takes the name of an enemy and a count, and gives `None` if there is no such enemy.
pub type Against<S> = fn(&S, &str, u32) -> Option<S>;

/// What a fight of a collection is to its game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FightRole {
    /// The player meets it, in the order of the collection.
    Course,
    /// Nothing starts it.
    Unused,
    /// Random encounters, one after the other.
    Walk,
}

/// The name of one fight of a run, and a scenario that has no other.
pub type LoneFight<S> = Option<(String, S)>;

/// Proof that the numbers of a scenario `S` are within their limits. Only [`Scenario::build`] can make one.
///
/// It is no proof for another type, so a scenario that wraps another calls that one's `build`:
///
/// ```compile_fail,E0308
/// use rpg_core::scenario::{Checked, Scenario};
///
/// fn skip_the_limits<Outer: Scenario, Inner: Scenario>(inner: &Inner, checked: Checked<Outer>) {
///     let _ = inner.make_game(checked);
/// }
/// ```
#[derive(Debug)]
pub struct Checked<S>(PhantomData<fn() -> S>);

/// A scenario that comes with a game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct BuiltIn {
    /// What `--scenario` and `base` call it.
    pub name: &'static str,
    /// One line about it.
    pub summary: &'static str,
    /// The whole scenario, with no `base` and no `format`.
    pub toml: &'static str,
}

impl BuiltIn {
    /// A built-in scenario.
    pub const fn new(name: &'static str, summary: &'static str, toml: &'static str) -> Self {
        Self { name, summary, toml }
    }
}

/// A key whose value the rules cannot take.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{key}: {problem}")]
pub struct ScenarioError {
    key: Key,
    problem: String,
    marked: Option<Box<(String, Range<usize>)>>,
}

impl ScenarioError {
    /// The problem should say what is allowed, as in "must have 1 to 100 members".
    pub fn new(key: impl Into<Key>, problem: impl Into<String>) -> Self {
        Self { key: key.into(), problem: problem.into(), marked: None }
    }

    /// The same error, pointing at these bytes of the key's text, such as a script.
    ///
    /// ```
    /// use rpg_core::scenario::ScenarioError;
    ///
    /// let error = ScenarioError::new("damage", "unknown name").in_text("d6 + strenght", 5..13);
    /// let (text, span) = error.marked().unwrap();
    /// assert_eq!(&text[span], "strenght");
    /// ```
    #[must_use]
    pub fn in_text(self, text: &str, span: Range<usize>) -> Self {
        Self { marked: Some(Box::new((text.into(), span))), ..self }
    }

    /// The text and the span that [`in_text`](Self::in_text) gave.
    pub fn marked(&self) -> Option<(&str, Range<usize>)> {
        self.marked.as_deref().map(|(text, span)| (text.as_str(), span.clone()))
    }

    /// Where the problem is.
    pub fn key(&self) -> &Key {
        &self.key
    }

    /// What is wrong, and what is allowed.
    pub fn problem(&self) -> &str {
        &self.problem
    }
}
