//! The one matcher of headers: which column holds which field.

use super::fields::{MIN_XP, SheetField, XP_TO_NEXT};
use super::options::SheetOption;
use super::row::{Cell, Row};
use super::synonyms::{letters, without_percent};
use rpg_core::scenario::ColumnType;
use std::collections::{BTreeMap, BTreeSet};

/// As many as a spreadsheet program has.
const MAX_COLUMNS: usize = 16_384;

/// A field that the sheet fills.
#[derive(Debug)]
pub(super) struct Match<'f> {
    pub(super) field: &'f SheetField,
    /// The columns that give it, which must agree. With none, it has a fill.
    pub(super) columns: Vec<usize>,
    pub(super) found_by: FoundBy,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum FoundBy {
    /// The user's mapping to a position, or the user's fill.
    Position,
    /// The user's mapping to a header.
    Mapping,
    Name,
    /// A header that might have meant something else.
    Fallback,
}

impl Match<'_> {
    /// The first of its cells in this row that is not blank, with its column.
    pub(super) fn cell<'r>(&self, row: &'r Row) -> Option<(usize, Cell<'r>)> {
        self.columns.iter().map(|&column| (column, row.cell(column))).find(|(_, cell)| !cell.is_blank())
    }

    pub(super) fn is_by_user(&self) -> bool {
        matches!(self.found_by, FoundBy::Position | FoundBy::Mapping)
    }
}

/// How well a title names a field. The least is the best.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
struct Fit {
    /// Which of the field's groups of headers it is in.
    group: usize,
    form: TitleForm,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum TitleForm {
    Whole,
    /// `HP (max)` stands for `hp`, unless another column is called just that.
    BeforeBrackets,
    /// `Eva %` stands for `eva`.
    WithoutPercent,
}

pub(super) struct Matcher<'f> {
    pub(super) fields: &'f [SheetField],
    /// For each header: the fields that it names, each with the group that it is in.
    named: BTreeMap<&'f str, Vec<(usize, usize)>>,
}

impl<'f> Matcher<'f> {
    pub(super) fn new(fields: &'f [SheetField]) -> Self {
        let mut named = BTreeMap::<_, Vec<_>>::new();
        for (index, field) in fields.iter().enumerate().filter(|(_, field)| !field.is_unmatched()) {
            for (group, headers) in field.headers.iter().enumerate() {
                for header in headers.iter().filter(|header| !header.is_empty()) {
                    named.entry(header.as_str()).or_default().push((index, group));
                }
            }
        }
        Self { fields, named }
    }

    /// The fields that a sheet with these titles fills, in their own order. The user's mappings go first, then the
    /// titles from the best fit down, and last the fills.
    pub(super) fn match_titles(&self, titles: &Row) -> Vec<Match<'f>> {
        let mut matches = BTreeMap::new();
        for (index, field) in self.fields.iter().enumerate().filter(|(_, field)| !field.is_unmatched()) {
            let mut mappings = field.mapped.iter();
            if let Some((column, found_by)) = mappings.find_map(|mapping| self.mapped_column(mapping, titles))
            {
                matches.insert(index, (None, Match { field, columns: vec![column], found_by }));
            }
        }
        let mut taken: BTreeSet<_> = matches.values().map(|(_, found)| found.columns[0]).collect();
        for (fit, index, column) in self.candidates(titles) {
            let field = &self.fields[index];
            if matches.get(&index).is_none_or(|(earlier, _)| *earlier == Some(fit)) && taken.insert(column) {
                let found_by = if fit.group == 0 { FoundBy::Name } else { FoundBy::Fallback };
                let new = || (Some(fit), Match { field, columns: Vec::new(), found_by });
                matches.entry(index).or_insert_with(new).1.columns.push(column);
            }
        }
        for (index, field) in self.fields.iter().enumerate().filter(|(_, field)| field.fill.is_some()) {
            let filled = Match { field, columns: Vec::new(), found_by: FoundBy::Position };
            matches.entry(index).or_insert((None, filled));
        }
        let mut matches: Vec<_> = matches.into_values().map(|(_, found)| found).collect();
        keep_one_xp_column(&mut matches);
        matches.iter_mut().for_each(|found| found.columns.sort_unstable());
        matches
    }

    /// Each field and column that may belong together, the best fit first.
    fn candidates(&self, titles: &Row) -> Vec<(Fit, usize, usize)> {
        let mut candidates = Vec::new();
        for (column, Cell { text: title, .. }) in titles.cells().take(MAX_COLUMNS) {
            let whole = letters(title);
            let forms = [
                (TitleForm::BeforeBrackets, title.split_once(['(', '[', '\u{ff08}']).map(|it| letters(it.0))),
                (TitleForm::WithoutPercent, without_percent(&whole)),
                (TitleForm::Whole, Some(whole)),
            ];
            for (form, header) in forms.iter().filter_map(|(form, header)| Some((*form, header.as_deref()?)))
            {
                for &(index, group) in self.named.get(header).into_iter().flatten() {
                    let field = &self.fields[index];
                    // `Attack %` beside a stat is some other number.
                    if form != TitleForm::WithoutPercent || field.holds != ColumnType::Number {
                        // A title goes to the key that it spells, rather than to one that it is a synonym of.
                        let spelling = (letters(&field.key) != header, field.key != title);
                        candidates.push((Fit { group, form }, spelling, index, column));
                    }
                }
            }
        }
        candidates.sort_unstable();
        candidates.into_iter().map(|(fit, _, index, column)| (fit, index, column)).collect()
    }

    /// The column that a `--column` or a scenario's `columns` means.
    pub(super) fn mapped_column(&self, mapping: &SheetOption, titles: &Row) -> Option<(usize, FoundBy)> {
        if let Some(column) = position(&mapping.value) {
            // A position that was given for another file does not fit a column whose title names another key.
            let named = self.named.get(letters(titles.cell(column).text).as_str());
            let is_other =
                named.is_some_and(|named| named.iter().all(|it| self.fields[it.0].key != mapping.key));
            let fits = column < titles.width && !(mapping.is_for_another_file && is_other);
            return fits.then_some((column, FoundBy::Position));
        }
        let wanted = letters(&mapping.value);
        let alike = || titles.cells().find(|(_, title)| !wanted.is_empty() && letters(title.text) == wanted);
        let (column, _) = titles.cells().find(|(_, title)| title.text == mapping.value).or_else(alike)?;
        Some((column, FoundBy::Mapping))
    }
}

/// A level table gives its XP in one way, and the user's word decides which.
fn keep_one_xp_column(matches: &mut Vec<Match<'_>>) {
    let is_by_user =
        |key| matches.iter().find(|found| found.field.key == key).map(|it| !it.field.mapped.is_empty());
    if let (Some(total), Some(step)) = (is_by_user(MIN_XP), is_by_user(XP_TO_NEXT)) {
        let unused = if step && !total { MIN_XP } else { XP_TO_NEXT };
        matches.retain(|found| found.field.key != unused);
    }
}

/// The index of a column that is written as `#3`.
pub(super) fn position(header: &str) -> Option<usize> {
    header.strip_prefix('#')?.parse::<usize>().ok()?.checked_sub(1)
}
