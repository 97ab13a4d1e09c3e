//! Reports on any game's odds: a [`Subject`] in, a [`Report`] out.
//!
//! Each command asks `rpg-lab`, and keeps the answer as one typed result. That result is the report's JSON, and it
//! fills a document of headings, figures, tables, charts and notes, from which every other format is drawn.
//!
//! This crate is internal to the toolkit: its API may change in any release.
//!
//! ```
//! use rpg_report::{Subject, open_editor};
//! use rpg_session::{AnyScenario, GameSpec};
//! use traveller::Scenario;
//!
//! let (spec, scenario) = (GameSpec::new::<Scenario>("traveller"), AnyScenario::new(Scenario::default()));
//! let report = rpg_report::solve(&Subject::new(&spec, &scenario, open_editor::<Scenario>, &|_| {})?)?;
//! assert_eq!(report.text().lines()[0].words, "Chance to win with best play: 36.9281857%");
//! assert_eq!(report.json()["exact"], true);
//! # Ok::<(), rpg_report::Error>(())
//! ```

#![allow(
    missing_debug_implementations,
    reason = "its types hold trait objects, and no other program uses them"
)]

mod commands;
mod document;
mod editor;
mod edits;
mod error;
mod figures;
mod grid;
mod json;
mod left_out;
mod measures;
mod metric;
mod notes;
mod pilot;
mod provenance;
mod render;
mod report;
mod span;
mod subject;

pub use commands::check::Check;
pub use commands::compare::{Other, compare};
pub use commands::each_fight::each_fight;
pub use commands::headline::{Headline, OutcomeFigure, headline};
pub use commands::hint::hint;
pub use commands::improve::improve;
pub use commands::playtests::Playtests;
pub use commands::rank::{FoeFilter, rank};
pub use commands::report::report;
pub use commands::review::review;
pub use commands::simulate::simulate;
pub use commands::solve::solve;
pub use commands::sweep::sweep;
pub use commands::tune::tune;
pub use editor::{OpenEditor, open_editor};
pub use error::Error;
pub use pilot::pilot;
pub use provenance::Provenance;
pub use report::Report;
pub use rpg_lab::{Effort, Error::Interrupted, OnProgress, Progress};
pub use span::{OutcomeRange, Range, Span, parse_number};
pub use subject::{OnPreview, Preview, Subject};
