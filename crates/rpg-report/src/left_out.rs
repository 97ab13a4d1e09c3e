//! Marks the figures that depend on something that the scenario leaves out, and names it.

use crate::commands::each_fight::Digest;
use crate::document::{Block, Document};
use crate::error::Error;
use crate::report::{Answer, Report};
use crate::subject::Subject;
use rpg_core::front::{Omission, Tone};
use serde::Serialize;
use serde_json::{Value, json};

/// Follows a figure, or the name of a row of figures.
pub(crate) const MARK: &str = " *";
const MAX_SHOWN: usize = 40;

/// An answer whose figures all depend on these omissions.
#[derive(Serialize)]
struct Marked<'a, A> {
    #[serde(flatten)]
    answer: &'a A,
    #[serde(rename = "left_out", serialize_with = "serialize")]
    omissions: &'a [Omission],
}

impl<A: Answer> Answer for Marked<'_, A> {
    fn write(&self, document: &mut Document) {
        self.answer.write(document);
        for block in &mut document.blocks {
            if let Block::Figure { value, .. } = block {
                value.push_str(MARK);
            }
        }
        warn(self.omissions, document);
        write(self.omissions, document);
    }

    fn digest(&self) -> Option<Digest> {
        self.answer.digest()
    }
}

/// Opens a document with a warning, if anything is left out.
pub(crate) fn warn(omissions: &[Omission], document: &mut Document) {
    if !omissions.is_empty() {
        let warning = "* Every figure here leaves out rules of the real game. They are listed at the end.";
        document.blocks.insert(0, Block::Paragraph(Tone::Notice, warning.into()));
    }
}

impl Report {
    pub(crate) fn marked(answer: &impl Answer, omissions: &[Omission]) -> Result<Self, Error> {
        if omissions.is_empty() { Self::new(answer) } else { Self::new(&Marked { answer, omissions }) }
    }
}

impl Subject<'_> {
    /// The report of an answer about this scenario.
    pub(crate) fn report(&self, answer: &impl Answer) -> Result<Report, Error> {
        let mut report = Report::marked(answer, &self.rules.left_out())?;
        report.warnings.extend(self.rules.caveat());
        Ok(report)
    }
}

/// Adds those that are not there yet.
pub(crate) fn merge(all: &mut Vec<Omission>, more: impl IntoIterator<Item = Omission>) {
    for omission in more {
        if !all.contains(&omission) {
            all.push(omission);
        }
    }
}

/// The section that the marks refer to, if there are any.
pub(crate) fn write(omissions: &[Omission], document: &mut Document) {
    if omissions.is_empty() {
        return;
    }
    let line = |it: &Omission| format!("{it}{}", if it.is_accepted { " (accepted)" } else { "" });
    document.section("* Left out");
    document.add(Block::Findings(omissions.iter().take(MAX_SHOWN).map(line).collect()));
    if omissions.len() > MAX_SHOWN {
        document.explain(format!("And {} more, which --format json lists.", omissions.len() - MAX_SHOWN));
    }
}

pub(crate) fn serialize<S: serde::Serializer>(
    omissions: &[Omission],
    serializer: S,
) -> Result<S::Ok, S::Error> {
    let fields = |it: &Omission| json!({ "of": it.owner, "what": it.what, "accepted": it.is_accepted });
    omissions.iter().map(fields).collect::<Value>().serialize(serializer)
}
