//! The questions that lead a player to a move.

use alloc::string::{String, ToString};
use alloc::{format, vec::Vec};
use core::fmt::Display;

/// A question and its answers. An answer is a move or a further menu.
///
/// ```
/// use rpg_core::front::{Menu, Then};
///
/// let mut doors = Menu::new("Which door?");
/// doors.add("The red one", Then::Play("open red"));
/// let mut menu = Menu::new("What now?");
/// menu.add("Open a door", Then::Ask(doors));
/// menu.add_keyed("w", "Wait", Then::Play("wait"));
/// assert_eq!(menu.choices[0].key, "1");
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Menu<M> {
    /// The question. With `None` the choices are shown and the first is taken.
    pub question: Option<String>,
    /// The answers.
    pub choices: Vec<Choice<M>>,
    /// Whether line mode lists the choices each time. If not, it lists them after a bad answer.
    pub listed: bool,
    pub(super) withheld: Vec<Withheld>,
}

/// A move that is off the list for now, but still answers to its name.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Withheld {
    pub(super) name: String,
    pub(super) reason: String,
}

/// One answer of a [`Menu`].
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Choice<M> {
    /// What the player types.
    pub key: String,
    /// What the choice is, and what it would do.
    pub label: String,
    /// Where it leads.
    pub then: Then<M>,
    /// False if it is listed only to keep its place. Its label then says why.
    pub available: bool,
    pub(super) name: String,
    /// The name of whom it is aimed at, or empty.
    pub(super) target: String,
}

impl<M> Choice<M> {
    /// What a player can type for it. For a target, that is the fighter's name.
    pub fn name(&self) -> &str {
        &self.name
    }
}

/// Where a [`Choice`] leads.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Then<M> {
    /// To a move. The rules may still refuse it.
    Play(M),
    /// To another question.
    Ask(Menu<M>),
}

impl<M> Menu<M> {
    /// A menu with no choices yet.
    pub fn new(question: impl Into<String>) -> Self {
        Self { question: Some(question.into()), choices: Vec::new(), listed: true, withheld: Vec::new() }
    }

    /// The same menu, with each of its moves converted.
    pub fn map<N>(self, convert: &dyn Fn(M) -> N) -> Menu<N> {
        let choices = self.choices.into_iter().map(|Choice { key, label, then, available, name, target }| {
            let then = match then {
                Then::Play(choice) => Then::Play(convert(choice)),
                Then::Ask(inner) => Then::Ask(inner.map(convert)),
            };
            Choice { key, label, then, available, name, target }
        });
        Menu {
            question: self.question,
            choices: choices.collect(),
            listed: self.listed,
            withheld: self.withheld,
        }
    }

    /// Adds a choice that is picked by its number.
    pub fn add(&mut self, label: impl Into<String>, then: Then<M>) {
        self.add_keyed((self.choices.len() + 1).to_string(), label, then);
    }

    /// Adds a choice that is picked by a key of its own. Front ends keep `q`, `quit`, `hint` and `undo`.
    pub fn add_keyed(&mut self, key: impl Into<String>, label: impl Into<String>, then: Then<M>) {
        let label = label.into();
        let (name, target) = (label.clone(), String::new());
        self.choices.push(Choice { key: key.into(), label, then, available: true, name, target });
    }

    /// Adds a numbered choice that a player can [type](Self::find) as `name` and `target`, whatever its label says.
    pub fn add_named(&mut self, name: &str, target: Option<&str>, label: impl Into<String>, then: Then<M>) {
        let key = (self.choices.len() + 1).to_string();
        let (name, target) = (name.into(), target.unwrap_or_default().into());
        self.choices.push(Choice { key, label: label.into(), then, available: true, name, target });
    }

    /// Names a move that is not listed now. Typing it then gives the reason, and never picks a move of a like name.
    pub fn withhold(&mut self, name: impl Display, reason: impl Display) {
        self.withheld.push(Withheld { name: name.to_string(), reason: reason.to_string() });
    }

    /// Adds a numbered choice that cannot be taken now, so that the others keep their numbers.
    ///
    /// A player who picks it anyway plays `refused`, which the rules should refuse with the reason.
    ///
    /// ```
    /// let mut menu = rpg_core::front::Menu::new("What now?");
    /// menu.add_unavailable("Fire", "needs 5 mp", "cast fire");
    /// assert_eq!((&*menu.choices[0].label, menu.choices[0].available), ("Fire (unavailable: needs 5 mp)", false));
    /// ```
    pub fn add_unavailable(&mut self, label: impl Display, reason: impl Display, refused: M) {
        let (key, then) = ((self.choices.len() + 1).to_string(), Then::Play(refused));
        let (name, label) = (label.to_string(), format!("{label} (unavailable: {reason})"));
        self.choices.push(Choice { key, label, then, available: false, name, target: String::new() });
    }
}
