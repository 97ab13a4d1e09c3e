//! A finished report, in each of its formats.

use crate::commands::each_fight::Digest;
use crate::document::Document;
use crate::error::Error;
use crate::provenance::Provenance;
use crate::render;
use rpg_core::front::{Line, Text};
use serde::Serialize;
use serde_json::{Value, value::RawValue};

/// A command's typed result. Its fields are the JSON.
pub(crate) trait Answer: Serialize {
    fn write(&self, document: &mut Document);

    /// For a command that takes `--each-fight` and has no chart.
    fn digest(&self) -> Option<Digest> {
        None
    }
}

/// What a command found.
#[derive(Clone, Debug)]
pub struct Report {
    /// What to know before reading it. A terminal shows these on stderr.
    pub warnings: Vec<String>,
    /// What to know afterwards, likewise.
    pub remarks: Vec<String>,
    /// Why the report does not answer the question. A command line shows the report, and then fails with this.
    pub failure: Option<String>,
    /// The scenario that it advises, as TOML.
    pub scenario: Option<String>,
    pub(crate) document: Document,
    pub(crate) digest: Option<Digest>,
    /// Kept as text, since a JSON tree of a long review would take many times the memory.
    json: Box<RawValue>,
}

impl Report {
    /// The CSS for [`html`](Self::html). It follows the `color-scheme` around it.
    pub const STYLESHEET: &str = render::html::STYLESHEET;

    pub(crate) fn new(answer: &impl Answer) -> Result<Self, Error> {
        let mut document = Document::default();
        answer.write(&mut document);
        let json = serde_json::value::to_raw_value(answer)?;
        Ok(Self {
            warnings: Vec::new(),
            remarks: Vec::new(),
            failure: None,
            scenario: None,
            document,
            digest: answer.digest(),
            json,
        })
    }

    /// One JSON object.
    pub fn json(&self) -> Value {
        serde_json::from_str(self.json_text()).unwrap_or_default()
    }

    /// That object as one line of text.
    pub fn json_text(&self) -> &str {
        self.json.get()
    }

    /// Plain text, with a tone for each line.
    pub fn text(&self) -> Text {
        render::text::plain(&self.document)
    }

    /// The lines of [`text`](Self::text), with a heat map's colours as ANSI escape codes.
    pub fn ansi_lines(&self) -> Vec<Line> {
        render::text::with_colour(&self.document)
    }

    /// A whole HTML page, which has no script and makes no request.
    pub fn html_page(&self, provenance: &Provenance) -> String {
        render::html::page(&self.document, &self.notes(), provenance)
    }

    /// The same as one element, for a page that has the [`STYLESHEET`](Self::STYLESHEET).
    pub fn html(&self) -> String {
        render::html::fragment(&self.document, &self.notes())
    }

    fn notes(&self) -> Vec<&String> {
        self.warnings.iter().chain(&self.remarks).collect()
    }

    /// The points of its chart, for a spreadsheet.
    ///
    /// # Errors
    /// It has no chart.
    pub fn csv(&self) -> Result<String, Error> {
        Ok(render::csv::points(self.document.chart().ok_or(Error::NoChart)?)?)
    }

    /// Its chart as an SVG picture.
    ///
    /// # Errors
    /// It has no chart.
    pub fn svg(&self) -> Result<String, Error> {
        Ok(render::svg::picture(self.document.chart().ok_or(Error::NoChart)?))
    }
}
