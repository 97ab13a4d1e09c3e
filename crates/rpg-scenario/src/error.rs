//! Where a value came from, and how to tell its author what is wrong with it.

use rpg_core::front::{printable, shorten};
use std::{fmt, ops::Range, sync::Arc};
use unicode_width::UnicodeWidthStr;

/// How many characters of a script are shown on each side of a mark.
const CONTEXT: usize = 50;

/// What gave a value.
#[derive(Debug)]
enum Origin {
    /// The game itself, which is never at fault.
    Game,
    File(String),
    /// A file, and one of the sheets in it.
    Worksheet(String),
    /// A flag and its value, as they were typed.
    Flag(String),
    /// An argument that is known by its key alone.
    Argument,
}

/// An origin, and the line in it if it has lines.
#[derive(Clone, Debug)]
pub(crate) struct Place {
    origin: Arc<Origin>,
    line: Option<u32>,
    /// Whether the value is a text whose lines are those of the file, from `line` on.
    is_multiline: bool,
}

impl Place {
    fn new(origin: Origin) -> Self {
        Self { origin: Arc::new(origin), line: None, is_multiline: false }
    }

    pub(crate) fn game() -> Self {
        Self::new(Origin::Game)
    }

    pub(crate) fn file(name: &str) -> Self {
        Self::new(Origin::File(name.into()))
    }

    pub(crate) fn worksheet(file: &str, sheet: &str) -> Self {
        Self::new(Origin::Worksheet(format!("{}, sheet {}", printable(file), excerpt(sheet))))
    }

    pub(crate) fn flag(flag: &str, value: &str) -> Self {
        Self::new(Origin::Flag(format!("{flag} {}", excerpt(value))))
    }

    pub(crate) fn argument() -> Self {
        Self::new(Origin::Argument)
    }

    pub(crate) fn at(&self, line: usize) -> Self {
        let line = u32::try_from(line)
            .ok()
            .filter(|_| matches!(*self.origin, Origin::File(_) | Origin::Worksheet(_)));
        Self { origin: Arc::clone(&self.origin), line, is_multiline: false }
    }

    /// The place of a multi-line text whose first line is this one.
    pub(crate) fn multiline_at(&self, line: usize) -> Self {
        Self { is_multiline: true, ..self.at(line) }
    }

    pub(crate) fn file_name(&self) -> Option<&str> {
        if let Origin::File(name) = &*self.origin { Some(name) } else { None }
    }

    pub(crate) fn is_game(&self) -> bool {
        matches!(*self.origin, Origin::Game)
    }

    pub(crate) fn is_command_line(&self) -> bool {
        matches!(*self.origin, Origin::Flag(_) | Origin::Argument)
    }

    /// A remark about this place.
    pub(crate) fn say(&self, words: impl fmt::Display) -> String {
        match (&*self.origin, self.line) {
            (Origin::Game | Origin::Argument, _) => words.to_string(),
            (Origin::File(name), Some(line)) => format!("{}, line {line}: {words}", printable(name)),
            (Origin::Worksheet(name), Some(row)) => format!("{name}, row {row}: {words}"),
            (Origin::File(name) | Origin::Worksheet(name) | Origin::Flag(name), _) => {
                format!("{}: {words}", printable(name))
            }
        }
    }

    pub(crate) fn error(&self, problem: impl fmt::Display) -> LoadError {
        LoadError { place: self.clone(), problem: printable(&problem.to_string()), mark: None }
    }

    /// An error that shows one line of the `text` at this place, with a mark under `span`.
    pub(crate) fn error_in_text(
        &self,
        problem: impl fmt::Display,
        text: &str,
        span: Range<usize>,
    ) -> LoadError {
        let Some((before, after)) = text.split_at_checked(span.start) else { return self.error(problem) };
        let lines_above = if self.is_multiline { before.matches('\n').count() as u32 } else { 0 };
        let mut error =
            Self { line: self.line.map(|line| line + lines_above), ..self.clone() }.error(problem);
        let before = before.rsplit('\n').next().unwrap_or_default().trim_start();
        let after = after.lines().next().unwrap_or_default();
        error = error.marking(&format!("{before}{after}"), before.len()..before.len() + span.len());
        let before = match before.char_indices().nth_back(CONTEXT) {
            Some((cut, _)) => format!("...{}", printable(&before[cut..])),
            None => printable(before),
        };
        let marked = printable(after.get(..span.len()).unwrap_or(after)).width().clamp(1, CONTEXT);
        let mark = " ".repeat(before.width()) + &"^".repeat(marked);
        error.problem += &format!("\n    {before}{}\n    {mark}", shorten(after, CONTEXT));
        error
    }
}

/// A scenario that cannot be played: where, why, and what is allowed.
#[derive(Clone, Debug, thiserror::Error)]
#[error("{}", place.say(problem))]
pub struct LoadError {
    place: Place,
    problem: String,
    mark: Option<Box<Mark>>,
}

/// The part of a line that is at fault.
#[derive(Clone, Debug)]
struct Mark {
    /// Text that stands in the line.
    context: String,
    span: Range<usize>,
}

impl LoadError {
    /// Whether the fault is in a setting or a name that was typed, rather than in a file.
    pub fn is_usage(&self) -> bool {
        self.place.is_command_line()
    }

    /// The message without its place.
    pub fn problem(&self) -> &str {
        &self.problem
    }

    /// The bytes to underline in the `text` of the file called `name`, if the fault is on one of its lines.
    pub fn span_in(&self, name: &str, text: &str) -> Option<Range<usize>> {
        let number = self.place.line.filter(|_| self.place.file_name() == Some(name))? as usize;
        let mut lines = text.split_inclusive('\n');
        let start: usize = lines.by_ref().take(number.checked_sub(1)?).map(str::len).sum();
        let line = lines.next().unwrap_or_default().trim_end();
        let marked = self.mark.as_ref().and_then(|mark| {
            let at = line.find(&mark.context)?;
            Some(at + mark.span.start..(at + mark.span.end).min(line.len()))
        });
        let marked = marked.filter(|span| line.get(span.clone()).is_some_and(|part| !part.is_empty()));
        let span = marked.unwrap_or(line.len() - line.trim_start().len()..line.len());
        Some(start + span.start..start + span.end)
    }

    pub(crate) fn place(&self) -> &Place {
        &self.place
    }

    /// Adds a further fault on a line of its own.
    pub(crate) fn and(mut self, other: impl fmt::Display) -> Self {
        self.problem += &format!("\n  {other}");
        self
    }

    pub(crate) fn marking(self, context: &str, span: Range<usize>) -> Self {
        Self { mark: Some(Box::new(Mark { context: context.into(), span })), ..self }
    }
}

/// Users' text, made safe to print and short enough to read.
pub(crate) fn excerpt(text: &str) -> String {
    shorten(text, 80)
}

/// The first few items with commas between them, and a count of the rest.
pub(crate) fn listed(items: impl IntoIterator<Item = impl AsRef<str>>) -> String {
    let mut items = items.into_iter();
    let shown =
        items.by_ref().take(16).map(|item| shorten(item.as_ref(), 120)).collect::<Vec<_>>().join(", ");
    match items.count() {
        0 => shown,
        rest => format!("{shown} and {rest} more"),
    }
}

/// Text for a suggested flag, in quotes if a shell would take it apart.
pub(crate) fn shell_word(text: &str) -> String {
    let is_plain = |character: char| character.is_alphanumeric() || "_-./:".contains(character);
    match text.chars().all(is_plain) {
        true => text.to_owned(),
        false if cfg!(windows) => format!("\"{text}\""),
        false => format!("'{}'", text.replace('\'', r"'\''")),
    }
}
