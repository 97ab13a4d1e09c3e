//! Reads the lines of a record, one at a time.

use super::format::{Beginning, FORMAT, MoveLine, StartLine, UndoLine};
use crate::erased::{AnyMove, AnyScenario};
use crate::error::{Problem, RecordError};
use crate::playable::{Move, Playable, State};
use crate::store::AnySave;
use rpg_core::Match;
use rpg_lab::Position;
use serde::Deserialize;
use serde::de::{DeserializeOwned, IgnoredAny};
use std::io::{BufRead, Read};

/// Room for the start line of the largest scenario.
const MAX_LINE_MIB: u64 = 128;

pub(crate) enum Line {
    Start(Box<Start>),
    Move(MoveLine<AnyMove>),
    Undo(UndoLine),
}

/// What a [`StartLine`] says.
pub(crate) struct Start {
    pub(crate) format: u64,
    /// As it was recorded.
    pub(crate) original: AnyScenario,
    /// As today's rules must have it to play the same game.
    pub(crate) scenario: AnyScenario,
    pub(crate) seed: u64,
    pub(crate) dice_position: u64,
    pub(crate) rounds: u32,
    /// An error counts only where the state is needed: that of a game with a meaning may have any layout, or be absent.
    pub(crate) position: Result<Position, Problem>,
    pub(crate) check: Option<String>,
    pub(crate) beginning: Beginning,
    pub(crate) verbose: bool,
    pub(crate) by_hand: bool,
}

impl Start {
    pub(crate) fn into_save(self) -> Result<AnySave, Problem> {
        let Self { scenario, seed, dice_position, position, .. } = self;
        Ok(AnySave { scenario, seed, dice_position, position: position? })
    }
}

#[derive(Deserialize)]
struct StoredState<State> {
    state: State,
}

/// Reads the two kinds of line that hold a game's own types.
#[derive(Clone, Copy)]
pub(crate) struct LineParser {
    start: fn(&[u8]) -> Result<Start, Problem>,
    play: fn(&[u8]) -> Result<MoveLine<AnyMove>, Problem>,
}

impl LineParser {
    pub(crate) fn of<S: Playable>() -> Self {
        let start = |json: &[u8]| {
            let line: StartLine<S, IgnoredAny> = fields(json)?;
            let mut scenario = line.scenario.clone();
            if line.format < FORMAT {
                scenario.migrate(line.format as u32);
            }
            let stored = fields::<StoredState<State<S>>>(json);
            Ok(Start {
                format: line.format,
                original: AnyScenario::new(line.scenario),
                scenario: AnyScenario::new(scenario),
                seed: line.seed,
                dice_position: line.dice_position,
                rounds: line.rounds,
                position: stored.map(|stored| Match::new(stored.state, line.rounds).into()),
                check: line.check,
                beginning: line.beginning,
                verbose: line.verbose,
                by_hand: line.by_hand,
            })
        };
        let play = |json: &[u8]| {
            let MoveLine::<Move<S>> { format, turn, by, choice, dice, given, check } = fields(json)?;
            Ok(MoveLine { format, turn, by, choice: AnyMove::new(choice), dice, given, check })
        };
        Self { start, play }
    }
}

/// What is looked at before a line's own shape is expected of it.
#[derive(Deserialize)]
#[serde(expecting = "a JSON object")]
struct Head {
    #[serde(rename = "type")]
    kind: Option<String>,
    format: Option<u64>,
    game: Option<String>,
}

pub(crate) struct Reader<R> {
    input: R,
    pub(crate) name: String,
    game: &'static str,
    parser: LineParser,
    line_number: usize,
    /// The length of the lines that were read whole.
    pub(crate) whole_bytes: u64,
    /// The number of a last line that a crash cut short.
    pub(crate) cut_line: Option<usize>,
}

impl<R: BufRead> Reader<R> {
    pub(crate) fn new(input: R, name: String, game: &'static str, parser: LineParser) -> Self {
        Self { input, name, game, parser, line_number: 0, whole_bytes: 0, cut_line: None }
    }

    /// A problem at the line that was read last.
    pub(crate) fn error(&self, problem: impl Into<Problem>) -> RecordError {
        let line = Some(self.line_number).filter(|&line| line > 0);
        RecordError { name: self.name.clone(), line, problem: Box::new(problem.into()) }
    }

    pub(crate) fn next(&mut self) -> Result<Option<Line>, RecordError> {
        self.read_line().map_err(|problem| self.error(problem))
    }

    fn read_line(&mut self) -> Result<Option<Line>, Problem> {
        loop {
            let mut bytes = Vec::new();
            let read = self.input.by_ref().take(MAX_LINE_MIB << 20).read_until(b'\n', &mut bytes);
            let length = read.map_err(Problem::Read)? as u64;
            if length == 0 {
                return Ok(None);
            }
            self.line_number += 1;
            if length == MAX_LINE_MIB << 20 {
                return Err(Problem::LineTooLong(MAX_LINE_MIB));
            }
            let json = bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(&bytes).trim_ascii();
            if json.is_empty() {
                self.whole_bytes += length;
                continue;
            }
            let head = match serde_json::from_slice::<Head>(json) {
                Ok(head) => head,
                Err(error) if self.whole_bytes > 0 && is_cut(json, &error) && self.is_at_end()? => {
                    self.cut_line = Some(self.line_number);
                    return Ok(None);
                }
                Err(error) if json.starts_with(b"{") && is_cut(json, &error) && self.is_at_end()? => {
                    return Err(Problem::CutStart);
                }
                Err(_) if bytes.starts_with(b"\xff\xfe") || bytes.starts_with(b"\xfe\xff") => {
                    return Err(Problem::Utf16);
                }
                Err(error) if serde_json::from_slice::<IgnoredAny>(json).is_err() => {
                    return Err(Problem::NotJson(error.column()));
                }
                Err(_) => fields(json)?,
            };
            self.whole_bytes += length;
            return self.parse(head, json).map(Some);
        }
    }

    fn is_at_end(&mut self) -> Result<bool, Problem> {
        Ok(self.input.fill_buf().map_err(Problem::Read)?.is_empty())
    }

    fn parse(&self, head: Head, json: &[u8]) -> Result<Line, Problem> {
        match (head.kind.as_deref(), head.format, head.game) {
            (_, Some(found), _) if found > FORMAT => Err(Problem::NewerFormat { found, known: FORMAT }),
            (_, Some(0), _) => Err(Problem::FormatZero),
            (_, _, Some(found)) if found != self.game => {
                Err(Problem::OtherGame { found, expected: self.game })
            }
            (Some("start"), ..) => (self.parser.start)(json).map(|start| Line::Start(start.into())),
            (Some("move"), ..) => (self.parser.play)(json).map(Line::Move),
            (Some("undo"), ..) => fields(json).map(Line::Undo),
            _ => Err(Problem::UnknownType),
        }
    }
}

/// A crash leaves the start of a line, or zeros where its end should be.
fn is_cut(json: &[u8], error: &serde_json::Error) -> bool {
    // A number that stops at its sign, point or exponent counts as wrong, not as unfinished, until a digit follows.
    let lacks_a_digit =
        || serde_json::from_slice::<Head>(&[json, b"0"].concat()).is_err_and(|error| error.is_eof());
    error.is_eof() || json.ends_with(b"\0") || lacks_a_digit()
}

fn fields<T: DeserializeOwned>(json: &[u8]) -> Result<T, Problem> {
    serde_path_to_error::deserialize(&mut serde_json::Deserializer::from_slice(json)).map_err(wrong_field)
}

fn wrong_field(error: serde_path_to_error::Error<serde_json::Error>) -> Problem {
    // serde_json sees one line, and its "line 1" would contradict the file's line number.
    let (words, place) = (error.to_string(), format!(" at line 1 column {}", error.inner().column()));
    Problem::WrongField(words.strip_suffix(&place).unwrap_or(&words).into())
}
