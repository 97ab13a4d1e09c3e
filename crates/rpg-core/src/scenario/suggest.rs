//! "Did you mean", for a misspelt key or name.

use crate::front::shorten;
use alloc::{format, string::String};

/// The choice that `typed` is most likely a slip for: one with few edits, or a short form of the other.
pub fn nearest<T: AsRef<str>>(typed: &str, choices: impl IntoIterator<Item = T>) -> Option<T> {
    let typed = comparable(typed);
    let near = choices.into_iter().filter_map(|choice| Some((distance(&typed, choice.as_ref())?, choice)));
    near.min_by_key(|(edits, _)| *edits).map(|(_, choice)| choice)
}

/// The end of a message that offers the [`nearest`] choice, or nothing if none is near.
///
/// ```
/// use rpg_core::scenario::suggestion;
///
/// let near = |typed| suggestion(typed, ["strength", "dex", "hp"]);
/// assert_eq!([near("strenght"), near("STR")], ["; did you mean `strength`?"; 2]);
/// assert_eq!(near("wisdom"), "");
/// ```
pub fn suggestion(typed: &str, choices: impl IntoIterator<Item = impl AsRef<str>>) -> String {
    nearest(typed, choices)
        .map(|near| format!("; did you mean `{}`?", shorten(near.as_ref(), 80)))
        .unwrap_or_default()
}

fn comparable(text: &str) -> String {
    text.chars().take(64).flat_map(char::to_lowercase).collect()
}

fn distance(typed: &str, choice: &str) -> Option<usize> {
    let choice = comparable(choice);
    let edits = strsim::osa_distance(typed, &choice);
    let is_short_form = begins_a_word(typed, &choice) || begins_a_word(&choice, typed);
    (edits <= (typed.chars().count() / 3).max(1) || is_short_form).then_some(edits)
}

fn begins_a_word(part: &str, whole: &str) -> bool {
    part.len() > 2 && whole.match_indices(part).any(|(at, _)| !whole[..at].ends_with(char::is_alphanumeric))
}
