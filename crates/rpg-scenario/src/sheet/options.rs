//! What the user says about a spreadsheet, in flags or in the scenario.

use crate::error::{LoadError, Place, excerpt, listed};
use crate::tree::{Field, Node, Value};
use encoding_rs::Encoding;
use rpg_core::scenario::{Sheet, suggestion};
use std::cell::Cell;
use std::rc::Rc;

/// How to read spreadsheets, as the flags of the same names take it. Start from the default and set fields.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct SheetOptions {
    /// The encoding of text files, by any of its usual labels.
    pub encoding: Option<String>,
    /// Which sheet of a workbook to read: `[LIST=]NAME`.
    pub worksheets: Vec<String>,
    /// Which column holds a key: `[LIST.]KEY=HEADER`, where the header may be a position such as `#3`, or empty for no column.
    pub columns: Vec<String>,
    /// The value for a missing column or an empty cell: `[LIST.]KEY=VALUE`.
    pub fills: Vec<String>,
    /// The lists that their [`SheetFile`](crate::SheetFile) adds to, in place of replacing them.
    pub add_to: Vec<String>,
}

/// One thing that the user said.
#[derive(Clone, Debug)]
pub(super) struct SheetOption {
    /// `None` is whichever list it fits.
    list: Option<&'static str>,
    pub(super) key: String,
    pub(super) value: String,
    pub(super) place: Place,
    /// The scenario says it of its own sheet, and the user gave another. It then counts only where it fits.
    pub(super) is_for_another_file: bool,
    /// Shared between the copies that each list gets.
    is_used: Rc<Cell<bool>>,
}

/// Of two options about one thing, the later counts.
#[derive(Clone, Debug, Default)]
pub(super) struct ReadOptions {
    pub(super) encodings: Vec<SheetOption>,
    pub(super) worksheets: Vec<SheetOption>,
    pub(super) columns: Vec<SheetOption>,
    pub(super) fills: Vec<SheetOption>,
    pub(super) add_to: Vec<SheetOption>,
}

/// The keys of a list that names a spreadsheet.
pub(crate) const KEYS: [&str; 5] = ["file", "sheet", "encoding", "columns", "fill"];

impl SheetOption {
    fn new(list: Option<&'static str>, key: &str, value: &str, place: Place) -> Self {
        let (key, value) = (key.trim().into(), value.trim().into());
        Self { list, key, value, place, is_for_another_file: false, is_used: Rc::default() }
    }

    /// Whether it is an error if the sheet lacks its key or header.
    pub(super) fn must_fit(&self) -> bool {
        self.list.is_some() && !self.is_for_another_file
    }

    pub(super) fn mark_used(&self) {
        self.is_used.set(true);
    }
}

impl ReadOptions {
    pub(super) fn from_flags(lists: &[Sheet], options: &SheetOptions) -> Result<Self, LoadError> {
        let split_list = |text: &str, mark| {
            let listed = |sheet: &Sheet| {
                Some((sheet.key, text.strip_prefix(sheet.key)?.strip_prefix(mark)?.to_owned()))
            };
            lists.iter().find_map(listed).map_or((None, text.to_owned()), |(list, rest)| (Some(list), rest))
        };
        let assignments = |flag, texts: &[String], form: &str| {
            let parse = |text: &String| {
                let (place, (list, rest)) = (Place::flag(flag, text), split_list(text, '.'));
                let (key, value) =
                    rest.split_once('=').ok_or_else(|| place.error(format!("write {form}")))?;
                Ok(SheetOption::new(list, key, value, place))
            };
            texts.iter().map(parse).collect::<Result<_, _>>()
        };
        let worksheet = |text: &String| {
            let (list, name) = split_list(text, '=');
            SheetOption::new(list, "", &name, Place::flag("--sheet", text))
        };
        let encoding = |label: &String| SheetOption::new(None, "", label, Place::flag("--encoding", label));
        let add_to = |name: &String| {
            let (place, keys) = (Place::flag("--add-to", name), || lists.iter().map(|sheet| sheet.key));
            match keys().find(|key| key == name) {
                Some(list) => Ok(SheetOption::new(Some(list), "", "", place)),
                None => {
                    Err(place.error(format!("must be one of {}{}", listed(keys()), suggestion(name, keys()))))
                }
            }
        };
        Ok(Self {
            add_to: options.add_to.iter().map(add_to).collect::<Result<_, _>>()?,
            encodings: options.encoding.iter().map(encoding).collect(),
            worksheets: options.worksheets.iter().map(worksheet).collect(),
            columns: assignments("--column", &options.columns, "KEY=HEADER, as in attack=STR or attack=#3")?,
            fills: assignments("--fill", &options.fills, "KEY=VALUE, as in defense=0")?,
        })
    }

    /// Reads a list that is written as `{ file = "...", columns = { ... } }`. Its patches, and a list in
    /// another form, give no options.
    pub(super) fn from_table(list: &'static str, table: &Node) -> Result<Self, LoadError> {
        let is_known =
            |field: &&Field| KEYS.contains(&&*field.name) || matches!(field.node.value, Value::Table(_));
        if let Some(unknown) = table.fields().iter().find(|field| !is_known(field)) {
            let (name, hint) = (excerpt(&unknown.name), suggestion(&unknown.name, KEYS));
            return Err(unknown.node.place.error(format!(
                "unknown key `{list}.{name}`; write [[{list}]] or [{list}.NAME] above each entry, or name a spreadsheet with the keys {}{hint}",
                listed(KEYS)
            )));
        }
        let under = |key| {
            let mut found = Vec::new();
            table.field(key).map_or(Ok(()), |node| collect(list, "", node, &mut found)).map(|()| found)
        };
        Ok(Self {
            encodings: under("encoding")?,
            worksheets: under("sheet")?,
            columns: under("columns")?,
            fills: under("fill")?,
            add_to: Vec::new(),
        })
    }

    /// The same for a file that they were not written for, whose encoding may be another.
    pub(super) fn for_another_file(mut self) -> Self {
        self.encodings.clear();
        for option in self.worksheets.iter_mut().chain(&mut self.columns).chain(&mut self.fills) {
            option.is_for_another_file = true;
        }
        self
    }

    /// These, and then those of `later` that are for this list.
    pub(super) fn then(mut self, later: &Self, list: &str) -> Self {
        let for_list = |all: &[SheetOption]| {
            let general = all.iter().filter(|each| each.list.is_none());
            Vec::from_iter(general.chain(all.iter().filter(|each| each.list == Some(list))).cloned())
        };
        self.encodings.extend(for_list(&later.encodings));
        self.worksheets.extend(for_list(&later.worksheets));
        self.columns.extend(for_list(&later.columns));
        self.fills.extend(for_list(&later.fills));
        self.add_to.extend(for_list(&later.add_to));
        self
    }

    pub(super) fn encoding(&self) -> Result<Option<&'static Encoding>, LoadError> {
        let named = |given: &SheetOption| {
            given.mark_used();
            Encoding::for_label_no_replacement(given.value.as_bytes()).ok_or_else(|| {
                given.place.error(
                    "no such encoding; write one such as utf-8, shift_jis, gbk, euc-kr or windows-1251",
                )
            })
        };
        self.encodings.last().map(named).transpose()
    }

    /// An option that fitted nothing is most likely a slip, and would otherwise pass unseen.
    pub(super) fn refuse_unused(&self) -> Result<(), LoadError> {
        for (options, problem) in [
            (&self.encodings, "no spreadsheet is read as text"),
            (&self.worksheets, "no workbook is read for it"),
            (&self.columns, "no spreadsheet that is read has both that key and that header"),
            (&self.fills, "no spreadsheet that is read has that key"),
            (&self.add_to, "no spreadsheet is given for that list by its own flag"),
        ] {
            if let Some(unused) = options.iter().find(|each| !each.is_used.get()) {
                return Err(unused.place.error(problem));
            }
        }
        Ok(())
    }
}

/// Lists the single values in `node`, with dots between the parts of their keys.
fn collect(list: &'static str, key: &str, node: &Node, into: &mut Vec<SheetOption>) -> Result<(), LoadError> {
    let value = match (&node.value, node.value.as_number()) {
        (Value::Table(fields), _) => {
            let dot = if key.is_empty() { "" } else { "." };
            return fields.iter().try_for_each(|field| {
                collect(list, &format!("{key}{dot}{}", field.name), &field.node, into)
            });
        }
        (Value::Text(text), _) => text.clone(),
        (_, Some(number)) => number.to_string(),
        _ => {
            return Err(node.refuse(if key.is_empty() { list } else { key }, "must be text or a number"));
        }
    };
    into.push(SheetOption::new(Some(list), key, &value, node.place.clone()));
    Ok(())
}
