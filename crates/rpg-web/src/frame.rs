//! A screen of a game as the page draws it, with what changed since the previous screen.

use rpg_core::Amount;
use rpg_core::front::{self, Then, View};
use rpg_session::stage::{self, Screen};
use serde::Serialize;

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct Frame {
    status: String,
    panels: Vec<Panel>,
    track: Option<Track>,
    order: Vec<Turn>,
    phase: Phase,
    can_undo: bool,
    /// What to add to the log.
    log: Vec<Line>,
    /// What to add to the record.
    record: String,
    pub(crate) note: Option<String>,
}

#[derive(PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct Line {
    tone: Tone,
    words: String,
}

#[derive(PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "snake_case")]
enum Tone {
    Plain,
    Heading,
    Good,
    Bad,
    Notice,
    Faint,
    Story,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct Panel {
    title: String,
    rows: Vec<Row>,
    /// How many rows are left out.
    more: usize,
    /// The fighters who were standing in the previous screen, and are no longer listed.
    departed: Vec<String>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct Row {
    name: String,
    gauges: Vec<Gauge>,
    marks: Vec<Line>,
    active: bool,
    faded: bool,
    /// Whether this fighter made the last move.
    acted: bool,
    /// What the last move did to its vital gauge, such as "-18".
    change: Option<Line>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct Gauge {
    label: String,
    value: f64,
    max: f64,
    vital: bool,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct Track {
    title: String,
    position: u32,
    length: u32,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct Turn {
    name: String,
    active: bool,
    done: bool,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(tag = "kind", rename_all = "snake_case")]
enum Phase {
    Asking { question: String },
    Choosing { menu: Menu },
    Watching,
    Ended { result: Line },
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct Menu {
    question: String,
    choices: Vec<Choice>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct Choice {
    key: String,
    /// For a target, this is the name of its row.
    name: String,
    label: String,
    available: bool,
    /// The submenu that it opens, or none if it is a move.
    menu: Option<Menu>,
}

impl Frame {
    pub(crate) fn new<M>(screen: &Screen<M>, before: &View, log: Vec<Line>, record: String) -> Self {
        let view = &screen.view;
        let phase = match &screen.phase {
            stage::Phase::Asking(question) => Phase::Asking { question: question.clone() },
            stage::Phase::Choosing(menu) => Phase::Choosing { menu: Menu::new(menu) },
            stage::Phase::Ended(result) => Phase::Ended { result: result.into() },
            _ => Phase::Watching,
        };
        let track = |track: &front::Track| Track {
            title: track.title.clone(),
            position: track.position,
            length: track.length,
        };
        let turn =
            |turn: &front::OrderSlot| Turn { name: turn.name.clone(), active: turn.active, done: turn.done };
        Self {
            status: screen.status.clone(),
            panels: panels(view, before),
            track: view.track.as_ref().map(track),
            order: view.order.iter().map(turn).collect(),
            phase,
            can_undo: screen.can_undo,
            log,
            record,
            note: None,
        }
    }
}

impl Menu {
    fn new<M>(menu: &front::Menu<M>) -> Self {
        let choice = |choice: &front::Choice<M>| Choice {
            key: choice.key.clone(),
            name: choice.name().into(),
            label: choice.label.clone(),
            available: choice.available,
            menu: match &choice.then {
                Then::Ask(inner) if inner.question.is_some() => Some(Self::new(inner)),
                _ => None,
            },
        };
        Self {
            question: menu.question.clone().unwrap_or_default(),
            choices: menu.choices.iter().map(choice).collect(),
        }
    }
}

impl From<&front::Line> for Line {
    fn from(line: &front::Line) -> Self {
        let tone = match line.tone {
            front::Tone::Heading => Tone::Heading,
            front::Tone::Good => Tone::Good,
            front::Tone::Bad => Tone::Bad,
            front::Tone::Notice => Tone::Notice,
            front::Tone::Faint => Tone::Faint,
            front::Tone::Story => Tone::Story,
            _ => Tone::Plain,
        };
        Self { tone, words: line.words.clone() }
    }
}

fn panels(view: &View, before: &View) -> Vec<Panel> {
    view.panels.iter().enumerate().map(|(index, now)| panel(now, before.panels.get(index))).collect()
}

fn panel(now: &front::Panel, before: Option<&front::Panel>) -> Panel {
    let mut unmatched = Vec::from_iter(before.iter().flat_map(|before| &before.rows));
    let mut find = |row: &front::Row| {
        let index = unmatched.iter().position(|earlier| earlier.name == row.name)?;
        Some(unmatched.remove(index))
    };
    let pairs: Vec<_> = now.rows.iter().map(|row| (row, find(row))).collect();
    let departed: Vec<_> = unmatched.iter().filter(|row| !row.faded).map(|row| row.name.clone()).collect();
    // Rows are matched by name, which can mislead. When a fighter leaves, another may take its name, so no change
    // is shown. A new fight may bring a fighter of the same name at full health, which is not healing.
    let is_same_fight = before.is_some_and(|before| before.title == now.title);
    let row = |(row, earlier): (&front::Row, Option<&front::Row>)| {
        let change = earlier.filter(|_| unmatched.is_empty()).and_then(|earlier| change(earlier, row));
        let change = change.filter(|change| is_same_fight || change.tone == Tone::Bad);
        let marks = row.marks.iter().map(Line::from).filter(|mark| Some(mark) != change.as_ref());
        Row {
            name: row.name.clone(),
            gauges: row.gauges.iter().map(gauge).collect(),
            marks: marks.collect(),
            active: row.active,
            faded: row.faded,
            acted: earlier.is_some_and(|earlier| earlier.active),
            change,
        }
    };
    Panel { title: now.title.clone(), rows: pairs.into_iter().map(row).collect(), more: now.more, departed }
}

fn change(before: &front::Row, now: &front::Row) -> Option<Line> {
    let [before, now] = [before, now].map(|row| row.gauges.iter().find(|gauge| gauge.vital));
    let (before, now) = before.zip(now).filter(|(before, now)| before.max == now.max)?;
    let size = Amount::from_hundredths(before.value.hundredths().abs_diff(now.value.hundredths()));
    let (tone, sign) = if now.value < before.value { (Tone::Bad, '-') } else { (Tone::Good, '+') };
    (!size.is_zero()).then(|| Line { tone, words: format!("{sign}{size}") })
}

fn gauge(gauge: &front::Gauge) -> Gauge {
    Gauge { label: gauge.label.clone(), value: gauge.value.into(), max: gauge.max.into(), vital: gauge.vital }
}
