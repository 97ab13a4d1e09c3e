//! Values whose type depends on what the scenario declares, and the keys that errors about them name.

use indexmap::IndexMap;
use rpg_core::scenario::{Key, ScenarioError, suggestion};
use serde::{Deserialize, Serialize};
use std::ops::RangeInclusive;
use std::rc::Rc;

pub(crate) type Table<T> = IndexMap<String, T>;
pub(crate) type Checked<T> = Result<T, ScenarioError>;

/// Any value of a file. A [`Setting`] gives it a type.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(untagged)]
pub(crate) enum Written {
    Switch(bool),
    Whole(i64),
    Decimal(f64),
    Text(String),
    List(Vec<Self>),
    Table(Box<Table<Self>>),
}

impl Written {
    pub(crate) fn number(&self) -> Option<f64> {
        match *self {
            Self::Whole(number) => Some(number as f64),
            Self::Decimal(number) => number.is_finite().then_some(number),
            _ => None,
        }
    }

    pub(crate) fn text(&self) -> Option<&str> {
        if let Self::Text(text) = self { Some(text) } else { None }
    }

    /// The entries of a list. Other values have none.
    pub(crate) fn entries(&self) -> &[Self] {
        if let Self::List(entries) = self { entries } else { &[] }
    }

    /// The fields of a table. Other values have none.
    pub(crate) fn fields(&self) -> impl Iterator<Item = (&String, &Self)> {
        (if let Self::Table(table) = self { Some(table.iter()) } else { None }).into_iter().flatten()
    }

    pub(crate) fn field(&self, name: &str) -> Option<&Self> {
        if let Self::Table(table) = self { table.get(name) } else { None }
    }
}

/// The key of a table of the scenario. Its many fields share it.
#[derive(Clone, Debug, Default)]
pub(crate) struct Owner(Rc<Key>);

impl Owner {
    pub(crate) fn table(name: &'static str) -> Self {
        Self(Rc::new(Key::new(name)))
    }

    pub(crate) fn entry(list: &'static str, index: usize) -> Self {
        Self(Rc::new(Key::new(list).entry(index)))
    }

    pub(crate) fn key(&self, field: &str) -> Key {
        Key::clone(&self.0).field(field.to_owned())
    }

    /// The table in one of its fields.
    pub(crate) fn inner(&self, field: &str) -> Self {
        Self(Rc::new(self.key(field)))
    }

    /// A table in one of its lists.
    pub(crate) fn inner_entry(&self, list: &str, index: usize) -> Self {
        Self(Rc::new(self.key(list).entry(index)))
    }

    pub(crate) fn refuse(&self, field: &str, problem: impl Into<String>) -> ScenarioError {
        ScenarioError::new(self.key(field), problem)
    }

    pub(crate) fn setting<'s>(&self, field: &'s str, value: &'s Written) -> Setting<'s> {
        Setting { owner: self.clone(), field, value }
    }

    /// Looks up each name of one of its lists. `find` words what is wrong with a name.
    pub(crate) fn find_each<T>(
        &self,
        list: &str,
        names: impl IntoIterator<Item = impl AsRef<str>>,
        mut find: impl FnMut(&str) -> Result<T, String>,
    ) -> Checked<Vec<T>> {
        let refuse = |index, problem| ScenarioError::new(self.key(list).entry(index), problem);
        let found = names.into_iter().enumerate().map(|(index, name)| (index, find(name.as_ref())));
        found.map(|(index, found)| found.map_err(|problem| refuse(index, problem))).collect()
    }
}

/// One key of the scenario with its value. Each method asks for a type, and names the key if the value has another.
#[derive(Clone, Debug)]
pub(crate) struct Setting<'s> {
    pub(crate) owner: Owner,
    pub(crate) field: &'s str,
    pub(crate) value: &'s Written,
}

impl<'s> Setting<'s> {
    pub(crate) fn refuse(&self, problem: impl Into<String>) -> ScenarioError {
        self.owner.refuse(self.field, problem)
    }

    pub(crate) fn text(&self, wanted: &str) -> Checked<&'s str> {
        self.value.text().ok_or_else(|| self.refuse(format!("must be {wanted} in quotes")))
    }

    pub(crate) fn switch(&self) -> Checked<bool> {
        if let Written::Switch(is_on) = *self.value {
            Ok(is_on)
        } else {
            Err(self.refuse("must be true or false"))
        }
    }

    /// A rate or a scale.
    pub(crate) fn factor(&self) -> Checked<f64> {
        let factor = self.value.number().filter(|number| (0.0..=1e6).contains(number));
        factor.ok_or_else(|| self.refuse("must be a number from 0 to 1000000"))
    }

    pub(crate) fn whole(&self, range: RangeInclusive<u32>) -> Checked<u32> {
        let whole = self.value.number().map(|number| (number, number as u32));
        match whole {
            Some((number, whole)) if f64::from(whole) == number && range.contains(&whole) => Ok(whole),
            _ => {
                Err(self.refuse(format!("must be a whole number from {} to {}", range.start(), range.end())))
            }
        }
    }

    /// The meaning of one of these words.
    pub(crate) fn word<T: Copy>(&self, words: &[(&str, T)]) -> Checked<T> {
        let text = self.value.text().unwrap_or_default();
        words.iter().find(|(word, _)| *word == text).map(|(_, meaning)| *meaning).ok_or_else(|| {
            let known: Vec<_> = words.iter().map(|(word, _)| *word).collect();
            self.refuse(format!("must be one of {}{}", known.join(", "), suggestion(text, &known)))
        })
    }

    /// Looks up each name of a list.
    pub(crate) fn find_each<T>(&self, find: impl FnMut(&str) -> Result<T, String>) -> Checked<Vec<T>> {
        let names = match self.value {
            Written::List(entries) => entries.iter().map(Written::text).collect::<Option<Vec<_>>>(),
            _ => None,
        };
        let names = names
            .ok_or_else(|| self.refuse("must be a list of names in quotes, as in [\"one\", \"two\"]"))?;
        self.owner.find_each(self.field, names, find)
    }

    /// The fields of a table. `example` shows one.
    pub(crate) fn fields(&self, example: &str) -> Checked<Fields<'s>> {
        match self.value {
            Written::Table(table) => Ok(Fields { owner: self.owner.inner(self.field), table }),
            _ => Err(self.refuse(format!("must be a table such as {example}"))),
        }
    }

    /// One entry of a list as a table.
    pub(crate) fn fields_of_entry(&self, index: usize, example: &str) -> Checked<Fields<'s>> {
        match self.value.entries().get(index) {
            Some(Written::Table(table)) => {
                Ok(Fields { owner: self.owner.inner_entry(self.field, index), table })
            }
            _ => Err(self.refuse(format!("must be a list such as {example}"))),
        }
    }
}

/// A table within a [`Setting`].
pub(crate) struct Fields<'s> {
    pub(crate) owner: Owner,
    table: &'s Table<Written>,
}

impl<'s> Fields<'s> {
    pub(crate) fn iter(&self) -> impl Iterator<Item = Setting<'s>> {
        self.table.iter().map(|(field, value)| self.owner.setting(field, value))
    }

    pub(crate) fn get(&self, field: &'s str) -> Option<Setting<'s>> {
        self.table.get(field).map(|value| self.owner.setting(field, value))
    }

    /// Refuses any key but these.
    pub(crate) fn only(self, known: &[&str]) -> Checked<Self> {
        match self.table.keys().find(|key| !known.contains(&key.as_str())) {
            Some(key) => Err(self.owner.refuse_unknown(key, known)),
            None => Ok(self),
        }
    }
}

impl Owner {
    pub(crate) fn refuse_unknown(&self, key: &str, known: &[&str]) -> ScenarioError {
        let advice = match key {
            "base" | "format" => format!("; `{key}` belongs at the top, above every [table]"),
            "end_turn" => "; did you mean `each_turn`?".into(),
            _ => suggestion(key, known),
        };
        let keys =
            if advice.is_empty() { format!("; the keys here are {}", known.join(", ")) } else { advice };
        self.refuse(key, format!("unknown key{keys}"))
    }
}
