//! Finds a move by its name, or by the first letters of its words.

use super::{Choice, Menu, Then};
use alloc::string::String;
use alloc::{format, vec::Vec};

/// How many names a message lists.
const MAX_LISTED: usize = 8;
/// Fewer letters than this must be the start of a name, since they turn up inside too many.
const LETTERS_FOR_A_LATER_WORD: usize = 3;

/// Why an answer picks no choice of a [`Menu`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Unmatched {
    /// It is no key and no name.
    #[error("Invalid input.")]
    Unknown,
    /// It fits the moves of these names equally well.
    #[error("That could be {}.", super::listed(.0, "or", MAX_LISTED))]
    Ambiguous(Vec<String>),
    /// It names a move that is [withheld](Menu::withhold).
    #[error("{name} is unavailable: {reason}.")]
    #[non_exhaustive]
    Withheld {
        /// The move.
        name: String,
        /// Why.
        reason: String,
    },
}

/// How well typed words fit a name, the worst first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Fit {
    /// "bash" for "Shield Bash".
    LaterWord,
    /// "sh" or "s b".
    Start,
    Whole,
}

struct Candidate<'a, M> {
    /// That of the move, and that of its target if one was typed.
    fits: (Fit, Option<Fit>),
    name: String,
    /// The choice, or why it is withheld.
    choice: Result<&'a Choice<M>, &'a str>,
}

impl<M> Menu<M> {
    /// The choice that a player means: by its key, or else by its name or first letters, with a target's or without.
    ///
    /// A target may be a choice of an inner menu, which is then the one found. Case does not count.
    ///
    /// ```
    /// use rpg_core::front::{Menu, Then};
    ///
    /// let mut menu = Menu::new("What now?");
    /// menu.add("Shield Bash", Then::Play(1));
    /// menu.add_named("Mend", Some("Ada"), "Mend on Ada: 7 HP", Then::Play(2));
    /// menu.add_named("Mend", Some("Bo"), "Mend on Bo: 3 HP", Then::Play(3));
    /// assert_eq!(menu.find("bash")?.key, "1");
    /// assert_eq!(menu.find("m b")?.key, "3");
    /// assert_eq!(menu.find("mend").unwrap_err().to_string(), "That could be Mend on Ada or Mend on Bo.");
    /// # Ok::<(), rpg_core::front::Unmatched>(())
    /// ```
    ///
    /// # Errors
    /// No choice fits, or several do.
    pub fn find(&self, answer: &str) -> Result<&Choice<M>, Unmatched> {
        let key = answer.to_lowercase();
        if let Some(choice) = self.choices.iter().find(|choice| choice.key.to_lowercase() == key) {
            return Ok(choice);
        }
        let typed = words(answer);
        // A number that is no key is a slip, whatever numbers the names hold.
        if !typed.first().is_some_and(|first| first.chars().any(char::is_alphabetic)) {
            return Err(Unmatched::Unknown);
        }
        let mut found = Vec::new();
        for choice in &self.choices {
            found.extend(splits(&typed, &choice.name).flat_map(|(fit, target)| choice.aimed(fit, target)));
        }
        for withheld in &self.withheld {
            // Whom it could be aimed at is not known, so any target fits.
            found.extend(splits(&typed, &withheld.name).last().map(|(fit, target)| Candidate {
                fits: (fit, (!target.is_empty()).then_some(Fit::Start)),
                name: withheld.name.clone(),
                choice: Err(&withheld.reason),
            }));
        }
        let best = found.iter().map(|candidate| candidate.fits).max();
        found.retain(|candidate| Some(candidate.fits) == best);
        match found.as_slice() {
            [] => Err(Unmatched::Unknown),
            [Candidate { name, choice, .. }] => {
                choice.map_err(|reason| Unmatched::Withheld { name: name.clone(), reason: reason.into() })
            }
            _ => Err(Unmatched::Ambiguous(found.into_iter().map(|candidate| candidate.name).collect())),
        }
    }
}

impl<M> Choice<M> {
    /// What this choice leads to with the `typed` target, given how well its own name fits.
    fn aimed(&self, own: Fit, typed: &[String]) -> Vec<Candidate<'_, M>> {
        let candidate = |fit, target: &str, choice| {
            let name =
                if target.is_empty() { self.name.clone() } else { format!("{} on {target}", self.name) };
            Candidate { fits: (own, fit), name, choice }
        };
        let itself = |fit| candidate(fit, &self.target, Ok(self));
        match &self.then {
            _ if typed.is_empty() => Vec::from([itself(None)]),
            _ if !self.available => Vec::from([itself(Some(Fit::Start))]),
            Then::Play(_) => fit(typed, &self.target).map(|fit| itself(Some(fit))).into_iter().collect(),
            Then::Ask(inner) => {
                let moves = inner.choices.iter().filter(|choice| matches!(choice.then, Then::Play(_)));
                let listed = moves.filter_map(|choice| {
                    let fit =
                        if *typed == words(&choice.key) { Fit::Whole } else { fit(typed, &choice.name)? };
                    Some(candidate(Some(fit), &choice.name, Ok(choice)))
                });
                let withheld = inner.withheld.iter().filter_map(|withheld| {
                    Some(candidate(Some(fit(typed, &withheld.name)?), &withheld.name, Err(&withheld.reason)))
                });
                listed.chain(withheld).collect()
            }
        }
    }
}

/// Each way to read the first of the typed words as this name, with the words that are left for a target.
fn splits<'a>(typed: &'a [String], name: &str) -> impl Iterator<Item = (Fit, &'a [String])> {
    (1..=typed.len()).map_while(move |count| {
        let (own, rest) = typed.split_at(count);
        let target = if rest.len() > 1 && rest[0] == "on" { &rest[1..] } else { rest };
        Some((fit(own, name)?, target))
    })
}

pub(super) fn words(text: &str) -> Vec<String> {
    let words = text.split(|character: char| character.is_whitespace() || character == '#');
    words.filter(|word| !word.is_empty()).map(str::to_lowercase).collect()
}

/// Each typed word must start a word of the name, in order. A number must be the whole word.
pub(super) fn fit(typed: &[String], name: &str) -> Option<Fit> {
    let (first, name) = (typed.first()?, words(name));
    let starts = |part: &str, word: &str| {
        word.starts_with(part) && (word == part || !part.bytes().all(|byte| byte.is_ascii_digit()))
    };
    let mut rest = name.iter();
    if !typed.iter().all(|part| rest.any(|word| starts(part, word))) {
        None
    } else if typed == name {
        Some(Fit::Whole)
    } else if starts(first, &name[0]) {
        Some(Fit::Start)
    } else {
        (first.chars().count() >= LETTERS_FOR_A_LATER_WORD).then_some(Fit::LaterWord)
    }
}
