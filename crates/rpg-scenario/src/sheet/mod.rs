//! Reads a list from a spreadsheet, as people save them.
//!
//! 1. `table` gets rows from `delimited` text or a `workbook`, and picks the separator or the sheet.
//! 2. `header` finds the row of titles, which `columns` matches to the scenario's `fields`.
//! 3. After a `survey` of the columns, `entries` goes through the rows.
//!    `cell` reads what each cell says, and `values` fits that to its key.
//! 4. `levels` rewrites a level table, and `namesakes` lays the entries over those that the scenario had.

mod cell;
mod columns;
mod delimited;
mod entries;
mod fields;
mod header;
mod levels;
mod namesakes;
mod notation;
mod options;
mod preview;
mod row;
mod survey;
mod synonyms;
mod table;
mod totals;
mod values;
mod workbook;

pub(crate) use options::KEYS;
pub use options::SheetOptions;
pub use preview::{FieldMatch, Preview};

use crate::error::{LoadError, Place, listed};
use crate::file::File;
use crate::named_files::NamedFiles;
use crate::tree::{Node, Value};
use crate::{Notify, patch};
use columns::Matcher;
use header::Header;
use namesakes::EarlierList;
use options::ReadOptions;
use rpg_core::scenario::{Key, ListKind, Sheet};
use table::{Search, Table};

/// Reads the spreadsheets of one scenario, under one set of flags.
pub(crate) struct SheetReader<'a> {
    lists: &'static [Sheet],
    flags: ReadOptions,
    files: NamedFiles<'a>,
    supplied: Vec<SuppliedList>,
}

/// A list that came from the spreadsheet at this place.
pub(crate) struct SuppliedList {
    pub(crate) key: &'static str,
    pub(crate) place: Place,
}

impl<'a> SheetReader<'a> {
    pub(crate) fn new(
        lists: &'static [Sheet],
        options: &SheetOptions,
        files: NamedFiles<'a>,
    ) -> Result<Self, LoadError> {
        Ok(Self { lists, flags: ReadOptions::from_flags(lists, options)?, files, supplied: Vec::new() })
    }

    /// Lays a file that the user gave over the scenario's list.
    pub(crate) fn read_over_list(
        &mut self,
        root: &mut Node,
        sheet: &Sheet,
        file: &File,
        note: Notify<'_>,
    ) -> Result<(), LoadError> {
        let options = self.options_over(root, sheet)?;
        let is_added_to = options.add_to.iter().inspect(|option| option.mark_used()).count() > 0;
        // A sheet that is being replaced need not be readable, and what it would have noted no longer matters.
        if is_added_to {
            self.read_named_file(root, sheet, &ReadOptions::default(), note)?;
        } else {
            self.read_named_file(root, sheet, &ReadOptions::default(), &mut drop).ok();
        }
        let earlier = root.field(sheet.key).map_or_else(EarlierList::default, |list| EarlierList {
            entries: list.entries().to_vec(),
            is_built_in: list.place.is_game(),
            is_added_to,
        });
        self.read(root, sheet, file, &options, earlier, note)
    }

    /// What the scenario says about its own sheet for a list, where that fits another file, and then the flags.
    fn options_over(&self, root: &Node, sheet: &Sheet) -> Result<ReadOptions, LoadError> {
        let own = root.field(sheet.key).map(|list| ReadOptions::from_table(sheet.key, list)).transpose()?;
        Ok(own.unwrap_or_default().for_another_file().then(&self.flags, sheet.key))
    }

    /// Replaces each list that is written as a path, or as a table with a `file`, by the entries of that file,
    /// with the patches that waited for them.
    pub(crate) fn read_named_files(&mut self, root: &mut Node, note: Notify<'_>) -> Result<(), LoadError> {
        let flags = self.flags.clone();
        self.lists.iter().try_for_each(|sheet| self.read_named_file(root, sheet, &flags, note))
    }

    fn read_named_file(
        &mut self,
        root: &mut Node,
        sheet: &Sheet,
        flags: &ReadOptions,
        note: Notify<'_>,
    ) -> Result<(), LoadError> {
        let Some(list @ Node { value: Value::Text(_) | Value::Table(_), .. }) = root.field(sheet.key) else {
            return Ok(());
        };
        let options = ReadOptions::from_table(sheet.key, list)?.then(flags, sheet.key);
        let node = list.field("file").unwrap_or(list);
        let path = node
            .as_text()
            .ok_or_else(|| list.refuse(sheet.key, "must give the path of a spreadsheet as `file`"))?;
        let file = self.files.sheet(node, sheet.key, path)?;
        let patches = patch::take(&mut list.clone(), true);
        self.read(root, sheet, &file, &options, EarlierList::default(), note)?;
        root.field_mut(sheet.key).map_or(Ok(()), |list| patch::apply(sheet.key, list, patches))
    }

    fn read(
        &mut self,
        root: &mut Node,
        sheet: &Sheet,
        file: &File,
        options: &ReadOptions,
        earlier: EarlierList,
        note: Notify<'_>,
    ) -> Result<(), LoadError> {
        let fields = fields::list(sheet, root, options)?;
        let matcher = Matcher::new(&fields);
        let table =
            Search { list: sheet.key, lists: self.lists, matcher: &matcher, options }.table_in(file, note)?;
        let mut header = find_header(&table, &matcher)?;
        header.check_mappings(&matcher, sheet.key)?;
        survey::drop_columns_of_words(&mut header);
        survey::drop_unreadable_percentages(&mut header, &table.place, note);

        let missing_columns = || table.place.at(header.titles.line).error(header.describe_missing(sheet.key));
        if header.missing().next().is_some() && !earlier.may_supply(&header) {
            return Err(missing_columns());
        }
        let mut entries = entries::read(&table, &header, sheet.key, note)?;
        if sheet.kind == ListKind::Levels {
            levels::normalize(&mut entries, sheet, &header, note)?;
        }
        let merged = earlier.merge(entries, &header, sheet.kind);
        if header.missing().any(|field| merged.entries.iter().any(|entry| entry.field(&field.key).is_none()))
        {
            return Err(missing_columns());
        }
        merged.note.into_iter().for_each(|words| note(table.place.say(words)));
        root.set(Key::new(sheet.key).segments(), Node::new(Value::List(merged.entries), &table.place));
        self.supplied.retain(|list| list.key != sheet.key);
        self.supplied.push(SuppliedList { key: sheet.key, place: table.place.clone() });
        Ok(())
    }

    /// Refuses a flag that fitted no sheet, and gives the lists of `root` that came from one.
    pub(crate) fn finish(mut self, root: &Node) -> Result<Vec<SuppliedList>, LoadError> {
        self.flags.refuse_unused()?;
        self.supplied.retain(|list| root.field(list.key).is_some_and(|node| !node.place.is_command_line()));
        Ok(self.supplied)
    }
}

fn find_header<'a>(table: &'a Table, matcher: &Matcher<'a>) -> Result<Header<'a>, LoadError> {
    Header::find(&table.rows, matcher).ok_or_else(|| {
        let required = listed(matcher.fields.iter().filter(|field| field.required).map(|field| &field.key));
        table.place.error(format!("the file is empty; it needs a header row with {required}"))
    })
}
