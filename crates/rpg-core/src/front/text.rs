//! Lines of wording, with a tone in place of colours.

use alloc::string::{String, ToString};
use alloc::{format, vec::Vec};
use core::{borrow::Borrow, fmt};

/// What a piece of text means to the player. A front end picks the colour.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Tone {
    /// Nothing special.
    #[default]
    Plain,
    /// A title.
    Heading,
    /// Good news.
    Good,
    /// Bad news.
    Bad,
    /// Worth a look.
    Notice,
    /// Of little weight.
    Faint,
    /// The scenario's own narration, such as the words that open a fight.
    Story,
}

/// One line of [`Text`].
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Line {
    /// What the line means.
    pub tone: Tone,
    /// The words, with no line break.
    pub words: String,
}

impl Line {
    /// A line in a tone. Control characters, line breaks among them, are made [`printable`].
    ///
    /// ```
    /// use rpg_core::front::{Line, Tone};
    ///
    /// assert_eq!(Line::new(Tone::Good, "You\nwin!").words, r"You\nwin!");
    /// ```
    pub fn new(tone: Tone, words: impl AsRef<str>) -> Self {
        Self { tone, words: printable(words.as_ref()) }
    }
}

/// Lines for a front end to show.
///
/// ```
/// use rpg_core::front::{Text, Tone};
///
/// let mut text = Text::default();
/// text.say(Tone::Heading, "Round 1");
/// text.plain("Ada waits.\nRat flees.");
/// assert_eq!(text.lines()[0].tone, Tone::Heading);
/// assert_eq!(text.lines()[2].words, "Rat flees.");
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Text(Vec<Line>);

impl Text {
    /// Adds plain words, a line for each of theirs.
    pub fn plain(&mut self, words: impl fmt::Display) {
        self.say(Tone::Plain, words);
    }

    /// Adds words in a tone, a line for each of theirs. Control characters are made [`printable`].
    pub fn say(&mut self, tone: Tone, words: impl fmt::Display) {
        self.0.extend(words.to_string().split('\n').map(|line| Line::new(tone, line)));
    }

    /// Adds an empty line.
    pub fn blank(&mut self) {
        self.plain("");
    }

    /// The lines so far.
    pub fn lines(&self) -> &[Line] {
        &self.0
    }
}

impl fmt::Display for Text {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.iter().try_for_each(|line| writeln!(f, "{}", line.words))
    }
}

/// Spells out the characters that could steer a terminal or reorder text, so that users' text stays text.
///
/// ```
/// assert_eq!(rpg_core::front::printable("a\x1b[2J"), r"a\u{1b}[2J");
/// ```
pub fn printable(text: &str) -> String {
    let mut safe = String::with_capacity(text.len());
    for character in text.chars() {
        if is_control(character) { safe.extend(character.escape_default()) } else { safe.push(character) }
    }
    safe
}

/// The first `most` characters of users' text, made [`printable`], with dots for any rest.
///
/// ```
/// assert_eq!(rpg_core::front::shorten("Geoffrey", 5), "Geoff...");
/// ```
pub fn shorten(text: &str, most: usize) -> String {
    match text.char_indices().nth(most) {
        Some((end, _)) => printable(&text[..end]) + "...",
        None => printable(text),
    }
}

/// Names in a sentence, joined by a word such as "and". Past `max` of them, the rest are counted.
///
/// ```
/// assert_eq!(rpg_core::front::listed(&["A", "B", "C", "D"], "or", 3), "A, B or 2 more");
/// ```
pub fn listed(names: &[impl Borrow<str>], word: &str, max: usize) -> String {
    match names {
        _ if names.len() > max => {
            format!("{} {word} {} more", names[..max - 1].join(", "), names.len() + 1 - max)
        }
        [others @ .., last] if !others.is_empty() => {
            format!("{} {word} {}", others.join(", "), last.borrow())
        }
        _ => names.concat(),
    }
}

pub(crate) fn is_control(character: char) -> bool {
    character.is_control() || matches!(character, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}
