//! Where a value came from, and how to tell its author what is wrong with it.

use rpg_core::front::printable;
use std::{fmt, path::Path, sync::Arc};

/// What gave a value.
#[derive(Debug)]
enum Source {
    /// The game itself, which is never at fault.
    Game,
    File(String),
    /// A flag and its value, as they were typed.
    Flag(String),
    /// An argument that is known by its key alone.
    Argument,
}

/// A source, and the line in it if it has lines.
#[derive(Clone, Debug)]
pub(super) struct Place {
    source: Arc<Source>,
    line: Option<u32>,
}

impl Place {
    pub(super) fn game() -> Self {
        Self { source: Arc::new(Source::Game), line: None }
    }

    pub(super) fn file(path: &Path) -> Self {
        Self { source: Arc::new(Source::File(printable(&path.to_string_lossy()))), line: None }
    }

    pub(super) fn flag(flag: &str, value: &str) -> Self {
        Self { source: Arc::new(Source::Flag(format!("{flag} {}", excerpt(value)))), line: None }
    }

    pub(super) fn argument() -> Self {
        Self { source: Arc::new(Source::Argument), line: None }
    }

    pub(super) fn at(&self, line: usize) -> Self {
        let line = u32::try_from(line).ok().filter(|_| matches!(*self.source, Source::File(_)));
        Self { source: Arc::clone(&self.source), line }
    }

    pub(super) fn line(&self) -> Option<u32> {
        self.line
    }

    pub(super) fn is_game(&self) -> bool {
        matches!(*self.source, Source::Game)
    }

    pub(super) fn is_command_line(&self) -> bool {
        matches!(*self.source, Source::Flag(_) | Source::Argument)
    }

    /// A remark about this place.
    pub(super) fn say(&self, words: impl fmt::Display) -> String {
        match (&*self.source, self.line) {
            (Source::Game | Source::Argument, _) => words.to_string(),
            (Source::File(name) | Source::Flag(name), None) => format!("{name}: {words}"),
            (Source::File(name) | Source::Flag(name), Some(line)) => format!("{name}, line {line}: {words}"),
        }
    }

    pub(super) fn error(&self, problem: impl fmt::Display) -> LoadError {
        LoadError { message: printable(&self.say(problem)), usage: self.is_command_line() }
    }
}

/// A scenario that cannot be played: where, why, and what is allowed.
#[derive(Clone, Debug, thiserror::Error)]
#[error("{message}")]
pub(crate) struct LoadError {
    message: String,
    usage: bool,
}

impl LoadError {
    /// Whether the fault is in the command line rather than in a file.
    pub(crate) fn is_usage(&self) -> bool {
        self.usage
    }
}

/// Users' text, made safe to print and short enough to read.
pub(super) fn excerpt(text: &str) -> String {
    shorten(text, 80)
}

pub(super) fn shorten(text: &str, most: usize) -> String {
    match text.char_indices().nth(most) {
        Some((end, _)) => printable(&text[..end]) + "...",
        None => printable(text),
    }
}

/// The first few items with commas between them, and a count of the rest.
pub(super) fn listed(items: impl IntoIterator<Item = impl AsRef<str>>) -> String {
    let mut items = items.into_iter();
    let shown =
        items.by_ref().take(16).map(|item| shorten(item.as_ref(), 120)).collect::<Vec<_>>().join(", ");
    match items.count() {
        0 => shown,
        rest => format!("{shown} and {rest} more"),
    }
}

/// The choice that `typed` is most likely a slip for.
pub(super) fn nearest<T: AsRef<str>>(typed: &str, choices: impl IntoIterator<Item = T>) -> Option<T> {
    let start = |text: &str| text.chars().take(64).flat_map(char::to_lowercase).collect::<String>();
    let typed = start(typed);
    let unlikeness = |choice: &str| {
        let edits = strsim::osa_distance(&typed, choice);
        let is_part =
            typed.len().min(choice.len()) > 2 && (choice.contains(&typed) || typed.contains(choice));
        (edits <= (typed.chars().count() / 3).max(1) || is_part).then_some(edits)
    };
    let alike = choices.into_iter().filter_map(|choice| Some((unlikeness(&start(choice.as_ref()))?, choice)));
    alike.min_by_key(|(edits, _)| *edits).map(|(_, choice)| choice)
}

/// A closing question that offers the nearest choice, or nothing if none is near.
pub(super) fn suggestion(typed: &str, choices: impl IntoIterator<Item = impl AsRef<str>>) -> String {
    nearest(typed, choices)
        .map(|near| format!("; did you mean `{}`?", excerpt(near.as_ref())))
        .unwrap_or_default()
}
