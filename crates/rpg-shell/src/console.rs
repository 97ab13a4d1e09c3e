//! The command's output: results to stdout, notes to stderr, and no write that can panic.

use anstream::{AutoStream, ColorChoice};
use rpg_core::front::{Line, printable};
use rpg_core::terminal::style;
use rpg_report::{Provenance, Report};
use serde::Serialize;
use std::fmt::Display;
use std::io::{self, BufWriter, Stdout, Write};

#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub(crate) enum Format {
    Text,
    Json,
    Csv,
    Html,
}

pub(crate) struct Console {
    pub(crate) format: Format,
    out: BufWriter<AutoStream<Stdout>>,
    /// How many lines of the report were written before it was finished.
    previewed: usize,
}

impl Console {
    pub(crate) fn new(format: Format, color: ColorChoice) -> Self {
        Self { format, out: BufWriter::new(AutoStream::new(io::stdout(), color)), previewed: 0 }
    }

    pub(crate) fn show(&mut self, lines: &[Line]) -> io::Result<()> {
        lines.iter().try_for_each(|line| {
            let style = style(line.tone);
            writeln!(self.out, "{style}{}{style:#}", line.words)
        })
    }

    /// Writes those of a report's first lines that are new, if the format is text. A failure shows when the rest is written.
    pub(crate) fn preview(&mut self, opening: &[Line]) {
        if self.format == Format::Text
            && self.show(&opening[self.previewed..]).and_then(|()| self.flush()).is_ok()
        {
            self.previewed = opening.len();
        }
    }

    /// Writes a report in the format that was asked for.
    pub(crate) fn report(&mut self, report: &Report, provenance: &Provenance) -> anyhow::Result<()> {
        self.notes(&report.warnings);
        let written = match self.format {
            Format::Text => self.show(&report.ansi_lines()[self.previewed..]),
            Format::Json => writeln!(self.out, "{}", report.json_text()),
            Format::Csv => self.raw(&report.csv()?),
            Format::Html => self.raw(&report.html_page(provenance)),
        };
        self.notes(&report.remarks);
        // A closed pipe must not turn a failed check into a pass.
        report.failure.clone().map_or_else(|| Ok(written?), |failure| Err(anyhow::Error::msg(failure)))
    }

    /// Writes one line of JSON.
    pub(crate) fn json(&mut self, value: &impl Serialize) -> io::Result<()> {
        writeln!(self.out, "{}", serde_json::to_string(value)?)
    }

    /// Writes text as it is. Its styles are dropped when colour is off.
    pub(crate) fn raw(&mut self, text: &str) -> io::Result<()> {
        self.out.write_all(text.as_bytes())
    }

    pub(crate) fn note(&mut self, note: impl Display) {
        // Keeps the two streams in order. What cannot be written stays buffered and fails the last flush.
        let _ = self.out.flush();
        remark("note", note);
    }

    pub(crate) fn notes(&mut self, notes: impl IntoIterator<Item = impl Display>) {
        notes.into_iter().for_each(|note| self.note(note));
    }

    pub(crate) fn flush(&mut self) -> io::Result<()> {
        self.out.flush()
    }
}

/// Writes to stderr. If that fails there is nowhere left to say so.
pub(crate) fn remark(kind: &str, message: impl Display) {
    let lines: Vec<String> = message.to_string().lines().map(printable).collect();
    let _ = writeln!(io::stderr(), "{kind}: {}", lines.join("\n"));
}
