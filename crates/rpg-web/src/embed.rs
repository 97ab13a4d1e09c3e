//! Joins a scenario and the files that it names into one text, and keeps their comments.

use crate::rewrite::update;
use rpg_core::scenario::Sheet;
use std::collections::HashSet;
use toml_edit::visit_mut::{VisitMut, visit_table_mut};
use toml_edit::{DocumentMut, Item, Table};
use toml_parser::lexer::TokenKind;

/// `text`, with the keys that it inherits from its `bases` (nearest first) and the rows of the sheets that it names.
/// The rows come from `canonical`, the loaded scenario as TOML.
pub(crate) fn join(text: &str, bases: &[String], lists: &[Sheet], canonical: &str) -> Option<String> {
    let mut document: DocumentMut = text.parse().ok()?;
    let mut offset = text.len();
    for base in bases {
        let mut inherited: DocumentMut = base.parse().ok()?;
        MoveTablesDown(offset as isize).visit_document_mut(&mut inherited);
        offset += base.len();
        document.remove("base");
        inherit(document.as_item_mut(), inherited.as_item());
    }
    let loaded: toml::Table = canonical.parse().ok()?;
    for list in lists {
        let names_a_sheet = |item: &&mut Item| item.is_str() || item.is_table_like();
        if let Some(item) = document.as_table_mut().get_mut(list.key).filter(names_a_sheet) {
            update(item, None, loaded.get(list.key)?)?;
        }
    }
    Some(document.to_string())
}

/// `edited`, below those comments of `original` that it has lost, such as one on a `base` that is gone.
pub(crate) fn restore_comments(original: &str, edited: &str) -> String {
    let kept: HashSet<_> = comments(edited).collect();
    let lost = comments(original).filter(|comment| !kept.contains(comment));
    lost.flat_map(|comment| [comment, "\n"]).chain([edited]).collect()
}

fn comments(text: &str) -> impl Iterator<Item = &str> {
    let tokens = toml_parser::Source::new(text).lex().filter(|token| token.kind() == TokenKind::Comment);
    tokens.map(|token| &text[token.span().start()..token.span().end()])
}

/// Copies the keys that `own` lacks. As in loading, tables merge and any other value replaces the base's.
fn inherit(own: &mut Item, base: &Item) {
    let Some(base) = base.as_table_like() else { return };
    for (key, item) in base.iter().filter_map(|(name, _)| base.get_key_value(name)) {
        if let Some(overriding) = own.as_table_like_mut().and_then(|table| table.get_mut(key)) {
            inherit(overriding, item);
        } else if let Some(table) = own.as_table_mut() {
            table.insert_formatted(key, item.clone());
        } else if let Some(inline) = own.as_table_like_mut() {
            inline.insert(key, item.clone());
        }
    }
}

/// Tables print in the order of their positions, so this puts a base's tables after those of the files above it.
struct MoveTablesDown(isize);

impl VisitMut for MoveTablesDown {
    fn visit_table_mut(&mut self, table: &mut Table) {
        table.set_position(table.position().map(|position| position + self.0));
        visit_table_mut(self, table);
    }
}
