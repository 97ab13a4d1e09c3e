//! The keys that a sheet can fill in one scenario, and the headers that name them.

use super::options::{ReadOptions, SheetOption};
use super::synonyms::{self, letters, without_percent};
use crate::error::{LoadError, excerpt, listed};
use crate::tree::{Node, Value};
use rpg_core::scenario::{Column, ColumnType, ListField, ListKind, PercentScale, Sheet, suggestion};
use std::borrow::Cow;
use std::collections::{BTreeMap, BTreeSet};
use std::rc::Rc;

pub(super) const LEVEL: &str = "level";
pub(super) const MIN_XP: &str = "min_xp";
/// In a level table, the column that can stand in for [`MIN_XP`].
pub(super) const XP_TO_NEXT: &str = "xp_to_next";

#[derive(Clone, Debug)]
pub(super) struct SheetField {
    /// As messages and flags write it.
    pub(super) key: Cow<'static, str>,
    pub(super) holds: ColumnType,
    pub(super) required: bool,
    pub(super) is_positive: bool,
    /// `None` if it cannot be told what a percentage means for it.
    pub(super) scale: Option<PercentScale>,
    pub(super) is_chance: bool,
    pub(super) within: Option<Within>,
    pub(super) limits: Option<ListField>,
    /// The scenario's spelling of each name that its cells may hold, by that spelling and by a [`loose`] one.
    declared: Option<Rc<BTreeMap<String, String>>>,
    /// Its headers, by their [`letters`]. Each group counts only in a sheet that has none of the groups before it.
    pub(super) headers: Vec<Vec<String>>,
    /// The columns that the user named for it, the last word first.
    pub(super) mapped: Vec<SheetOption>,
    pub(super) fill: Option<SheetOption>,
}

/// The place of a field that is one number of a [`ColumnType::Percentages`] table.
#[derive(Clone, Debug)]
pub(super) struct Within {
    pub(super) table: &'static str,
    pub(super) name: String,
}

fn by_letters(headers: impl IntoIterator<Item = impl AsRef<str>>) -> Vec<String> {
    headers.into_iter().map(|header| letters(header.as_ref())).collect()
}

fn loose(name: &str) -> String {
    name.to_lowercase().replace([' ', '_', '-'], "")
}

impl SheetField {
    /// A column that the game has in every scenario.
    fn fixed(column: &Column, root: &Node) -> Self {
        let synonyms = synonyms::of(column.key);
        let declared = column.names_from.map(|from| {
            let names = || names_in(root, from).map(String::from);
            let loose = names().map(|name| (loose(&name), name));
            Rc::new(loose.chain(names().map(|name| (name.clone(), name))).collect())
        });
        Self {
            key: column.key.into(),
            holds: column.holds,
            required: column.required,
            is_positive: column.is_positive,
            scale: None,
            is_chance: false,
            within: None,
            limits: column.limits,
            declared,
            headers: vec![
                by_letters(synonyms.same.iter().chain([&column.key])),
                by_letters(synonyms.fallbacks),
            ],
            mapped: Vec::new(),
            fill: None,
        }
    }

    /// A name that the scenario declares with this default. `in_use` is the scale that its formulas show.
    fn declared(key: &str, holds: ColumnType, default: &Node, in_use: Option<PercentScale>) -> Self {
        let synonyms = synonyms::of(key);
        let mut fallbacks = by_letters(synonyms.fallbacks);
        fallbacks.push(format!("base{}", letters(key)));
        let is_below_one = default.value.as_number().is_some_and(|number| number > 0.0 && number < 1.0);
        Self {
            key: key.to_owned().into(),
            scale: percent_scale(key, holds, &default.value, in_use),
            is_chance: is_below_one && in_use == Some(PercentScale::Fraction),
            headers: vec![by_letters([key]), by_letters(synonyms.same), fallbacks],
            ..Self::fixed(&Column::optional("", holds), default)
        }
    }

    /// `fire` of `resistances`: under `fire resistance`, `resist fire`, or failing those just `fire`.
    fn part(&self, table: &'static str, name: &str) -> Self {
        let words = self.headers[0].iter();
        let headers = words.flat_map(|word| [format!("{word} {name}"), format!("{name} {word}")]);
        Self {
            key: format!("{table}.{name}").into(),
            within: Some(Within { table, name: name.into() }),
            headers: vec![by_letters(headers), by_letters([name])],
            ..self.clone()
        }
    }

    pub(super) fn is_numeric(&self) -> bool {
        matches!(self.holds, ColumnType::Number | ColumnType::Formula | ColumnType::WholeFormula)
    }

    /// Whether the user said that no column holds it.
    pub(super) fn is_unmatched(&self) -> bool {
        self.mapped.first().is_some_and(|mapping| mapping.value.is_empty())
    }

    pub(super) fn has_declared_names(&self) -> bool {
        self.declared.is_some()
    }

    pub(super) fn declared_names(&self) -> impl Iterator<Item = &String> {
        self.declared.iter().flat_map(|names| names.values())
    }

    pub(super) fn declared_name(&self, written: &str) -> Option<&str> {
        let names = self.declared.as_ref()?;
        names.get(written).or_else(|| names.get(&loose(written))).map(String::as_str)
    }
}

fn percent_scale(
    key: &str,
    holds: ColumnType,
    default: &Value,
    in_use: Option<PercentScale>,
) -> Option<PercentScale> {
    use PercentScale::{Fraction, Hundred};
    /// A default with decimals that is this large is no multiplier.
    const LARGE: f64 = 5.0;
    let takes_decimals = holds == ColumnType::Formula;
    match (default, in_use) {
        (&Value::Float(default), _) if takes_decimals && default > 0.0 && default < 1.0 => Some(Fraction),
        _ if without_percent(&letters(key)).is_some() => Some(Hundred),
        (_, Some(Fraction)) => takes_decimals.then_some(Fraction),
        // A default of 1 is a multiplier, and the 100 in its formula belongs to something else.
        (_, Some(Hundred)) => (default.as_number() != Some(1.0)).then_some(Hundred),
        (&Value::Float(default), None) => (takes_decimals && default.abs() < LARGE).then_some(Fraction),
        _ => None,
    }
}

fn names_in(root: &Node, from: ListField) -> impl Iterator<Item = &str> {
    let entries = root.field(from.list).map_or(&[][..], Node::entries);
    entries.iter().filter_map(move |entry| entry.field(from.field)?.as_text()).map(str::trim)
}

/// Every text of a scenario that may be a formula or a script.
fn collect_texts<'a>(node: &'a Node, texts: &mut BTreeSet<&'a str>) {
    texts.extend(node.as_text());
    let fields = node.fields().iter().filter(|field| field.name != "name" && field.name != "about");
    fields.map(|field| &field.node).chain(node.entries()).for_each(|child| collect_texts(child, texts));
}

/// The fields of a sheet in this scenario, with what the user said of each.
pub(super) fn list(sheet: &Sheet, root: &Node, options: &ReadOptions) -> Result<Vec<SheetField>, LoadError> {
    /// More than any game allows, so that the game's own limit is the one that users meet.
    const MAX_DECLARED: usize = 1_000;
    let mut fields: Vec<_> = sheet.columns.iter().map(|column| SheetField::fixed(column, root)).collect();
    // Only a scenario with templates has `from`, and there a row may inherit all but its name.
    let has_templates = |field: &SheetField| field.declared_names().next().is_some();
    fields.retain(|field| field.key != "from" || has_templates(field));
    if let Some(from) = fields.iter_mut().find(|field| field.key == "from") {
        from.headers[1] = by_letters(["class", "template"]);
        fields.iter_mut().for_each(|field| field.required &= field.key == "name");
    }
    if sheet.kind == ListKind::Levels {
        // A header such as `Max HP` holds totals and not gains.
        fields
            .iter_mut()
            .filter(|field| field.key == "hp")
            .for_each(|hp| hp.headers = vec![by_letters(["hp"])]);
        fields.push(SheetField::fixed(&Column::optional(XP_TO_NEXT, ColumnType::Number), root));
    }
    let mut texts = BTreeSet::new();
    collect_texts(root, &mut texts);
    let texts = Vec::from_iter(texts);
    for &(table, holds) in sheet.declared {
        for default in root.field(table).map_or(&[][..], Node::fields).iter().take(MAX_DECLARED) {
            match fields.iter_mut().find(|field| field.key == default.name) {
                Some(field) => field.required = false,
                None => {
                    let in_use = (sheet.percent_scale)(&default.name, &texts);
                    fields.push(SheetField::declared(&default.name, holds, &default.node, in_use));
                }
            }
        }
    }
    for (index, column) in sheet.columns.iter().enumerate() {
        let Some(from) = column.names_from.filter(|_| column.holds == ColumnType::Percentages) else {
            continue;
        };
        let mut seen = BTreeSet::new();
        for name in names_in(root, from).filter(|name| seen.insert(*name)).take(MAX_DECLARED) {
            fields.push(fields[index].part(column.key, name));
        }
    }

    for column in &options.columns {
        if let Some(field) = find(&mut fields, sheet, column)? {
            field.mapped.insert(0, column.clone());
        }
    }
    for fill in &options.fills {
        if let Some(field) = find(&mut fields, sheet, fill)? {
            fill.mark_used();
            field.fill = Some(fill.clone());
        }
    }
    Ok(fields)
}

fn find<'a>(
    fields: &'a mut [SheetField],
    sheet: &Sheet,
    option: &SheetOption,
) -> Result<Option<&'a mut SheetField>, LoadError> {
    match fields.iter().position(|field| field.key == option.key) {
        None if option.must_fit() => {
            let keys = || fields.iter().map(|field| &field.key);
            let (key, hint) = (excerpt(&option.key), suggestion(&option.key, keys()));
            Err(option.place.error(format!(
                "{} has no column `{key}`, only {}{hint}",
                sheet.key,
                listed(keys())
            )))
        }
        index => Ok(index.map(|index| &mut fields[index])),
    }
}
