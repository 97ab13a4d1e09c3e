//! Styled text that is built up line by line.

use super::cells;
use anstyle::Style;

pub(super) struct Span {
    pub(super) content: String,
    pub(super) style: Style,
}

impl Span {
    pub(super) fn styled(content: String, style: Style) -> Self {
        Self { content, style }
    }
}

impl From<String> for Span {
    fn from(content: String) -> Self {
        Self::styled(content, Style::new())
    }
}

pub(super) type Spans = Vec<Span>;

pub(super) fn spans_width(spans: &[Span]) -> usize {
    spans.iter().map(|span| cells::width(&span.content)).sum()
}

pub(super) struct Flow {
    width: usize,
    used: usize,
    full: Vec<Spans>,
    open: Spans,
}

impl Flow {
    pub(super) fn new(width: usize) -> Self {
        Self { width, used: 0, full: Vec::new(), open: Vec::new() }
    }

    /// The cells still free on this line.
    pub(super) fn left(&self) -> usize {
        self.width.saturating_sub(self.used)
    }

    pub(super) fn add(&mut self, spans: Spans) {
        self.used += spans_width(&spans);
        self.open.extend(spans);
    }

    /// Starts an indented line, unless these spans fit on this one.
    pub(super) fn break_for(&mut self, spans: &[Span], indent: usize) {
        if spans_width(spans) > self.left() {
            self.full.push(std::mem::replace(&mut self.open, vec![" ".repeat(indent).into()]));
            self.used = indent;
        }
    }

    pub(super) fn into_lines(mut self) -> Vec<Spans> {
        self.full.push(self.open);
        self.full
    }
}
