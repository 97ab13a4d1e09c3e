//! What a report says, apart from how it is drawn.

use crate::grid::Grid;
use rpg_core::front::Tone;
use rpg_lab::Estimate;

#[derive(Clone, Debug, Default)]
pub(crate) struct Document {
    pub(crate) blocks: Vec<Block>,
}

#[derive(Clone, Debug)]
pub(crate) enum Block {
    Heading(String),
    /// A main result.
    Figure {
        label: String,
        value: String,
    },
    Paragraph(Tone, String),
    /// Sentences that say what the figures come to.
    Findings(Vec<String>),
    /// How to read what is near it. Unlike a note, it is broken into lines for a terminal.
    Explanation(String),
    /// Small print, such as how the figures were found.
    Note(String),
    /// A list of short items, several to a line.
    List(Vec<String>),
    Table(Table),
    Histogram(Vec<Bin>),
    /// The chance to win over one key or two.
    Chart(Grid),
    /// The chance to win through a game, as a picture of a table that text shows by itself.
    Course(Course),
    /// Space between two parts.
    Gap,
}

/// One bar of a histogram.
#[derive(Clone, Debug)]
pub(crate) struct Bin {
    pub(crate) label: String,
    pub(crate) figure: String,
    /// As a share of the tallest.
    pub(crate) height: f64,
}

/// The chance to win at the start, and after each choice and each throw.
#[derive(Clone, Debug)]
pub(crate) struct Course {
    pub(crate) start: f64,
    pub(crate) turns: Vec<CourseTurn>,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct CourseTurn {
    pub(crate) after_choice: f64,
    pub(crate) after_dice: f64,
}

impl Document {
    pub(crate) fn add(&mut self, block: Block) {
        self.blocks.push(block);
    }

    pub(crate) fn heading(&mut self, words: impl Into<String>) {
        self.add(Block::Heading(words.into()));
    }

    pub(crate) fn figure(&mut self, label: impl Into<String>, value: impl Into<String>) {
        self.add(Block::Figure { label: label.into(), value: value.into() });
    }

    pub(crate) fn paragraph(&mut self, tone: Tone, words: impl Into<String>) {
        self.add(Block::Paragraph(tone, words.into()));
    }

    pub(crate) fn note(&mut self, words: impl Into<String>) {
        self.add(Block::Note(words.into()));
    }

    pub(crate) fn explain(&mut self, words: impl Into<String>) {
        self.add(Block::Explanation(words.into()));
    }

    /// Starts a part, with space before it.
    pub(crate) fn section(&mut self, heading: impl Into<String>) {
        self.gap();
        self.heading(heading);
    }

    pub(crate) fn table(&mut self, table: Table) {
        self.add(Block::Table(table));
    }

    pub(crate) fn gap(&mut self) {
        self.add(Block::Gap);
    }

    pub(crate) fn chart(&self) -> Option<&Grid> {
        self.blocks.iter().find_map(|block| if let Block::Chart(grid) = block { Some(grid) } else { None })
    }
}

/// How a column holds its cells.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Column {
    Left,
    Right,
    /// To the left, and in a terminal at most this wide.
    Label(usize),
}

#[derive(Clone, Debug)]
pub(crate) struct Table {
    pub(crate) columns: Vec<Column>,
    pub(crate) header: Option<Vec<String>>,
    pub(crate) rows: Vec<TableRow>,
    /// The length of a full bar in a terminal.
    pub(crate) bar_width: usize,
}

#[derive(Clone, Debug)]
pub(crate) struct TableRow {
    pub(crate) tone: Tone,
    pub(crate) cells: Vec<String>,
    /// Drawn after the cells.
    pub(crate) bar: Option<Bar>,
}

#[derive(Clone, Copy, Debug)]
pub(crate) enum Bar {
    /// From 0 to 1.
    Share(f64),
    /// From -1 to 1, to either side of a middle line, with its interval.
    Change { value: f64, low: f64, high: f64 },
}

impl Bar {
    /// Bars for these differences in the chance to win, on a scale that the widest of their intervals fills.
    pub(crate) fn scale(all: impl Iterator<Item = Estimate>) -> impl Fn(Estimate) -> Self {
        let reach = all.map(|it| it.low().abs().max(it.high().abs())).fold(0.01, f64::max);
        move |it| Self::Change { value: it.value() / reach, low: it.low() / reach, high: it.high() / reach }
    }
}

impl Table {
    pub(crate) fn new(columns: impl Into<Vec<Column>>) -> Self {
        Self { columns: columns.into(), header: None, rows: Vec::new(), bar_width: 30 }
    }

    pub(crate) fn with_header(self, titles: impl IntoIterator<Item = impl Into<String>>) -> Self {
        Self { header: Some(titles.into_iter().map(Into::into).collect()), ..self }
    }

    pub(crate) fn row(&mut self, tone: Tone, cells: impl IntoIterator<Item = impl Into<String>>) {
        self.row_with_bar(tone, cells, None);
    }

    pub(crate) fn row_with_bar(
        &mut self,
        tone: Tone,
        cells: impl IntoIterator<Item = impl Into<String>>,
        bar: impl Into<Option<f64>>,
    ) {
        self.rows.push(TableRow {
            tone,
            cells: cells.into_iter().map(Into::into).collect(),
            bar: bar.into().map(Bar::Share),
        });
    }

    /// Drops the title of each column that has no cell, so that it takes no room.
    pub(crate) fn without_empty_columns(mut self) -> Self {
        for (column, title) in self.header.iter_mut().flatten().enumerate() {
            if self.rows.iter().all(|row| row.cells.get(column).is_none_or(String::is_empty)) {
                title.clear();
            }
        }
        self
    }

    pub(crate) fn row_with_change(&mut self, tone: Tone, cells: Vec<String>, change: Bar) {
        self.rows.push(TableRow { tone, cells, bar: Some(change) });
    }
}
