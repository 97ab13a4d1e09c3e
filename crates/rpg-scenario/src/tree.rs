//! A scenario's values before they have types, each with the place that gave it.

use crate::embedded_numbers;
use crate::error::{LoadError, Place, excerpt};
use rpg_core::{Amount, scenario::Segment};
use std::borrow::Cow;

#[derive(Clone, Debug)]
pub(crate) struct Node {
    pub(crate) value: Value,
    pub(crate) place: Place,
}

#[derive(Clone, Debug)]
pub(crate) enum Value {
    Bool(bool),
    Integer(i64),
    /// Also `2.0`, whose point tells a sheet or a game that the key takes fractions.
    Float(f64),
    Text(String),
    List(Vec<Node>),
    /// Not a map: a roster has 100,000 tables of a few fields each.
    Table(Vec<Field>),
}

#[derive(Clone, Debug)]
pub(crate) struct Field {
    pub(crate) name: Cow<'static, str>,
    pub(crate) node: Node,
}

impl Value {
    /// A number that also fits a whole-number key if it has no fraction.
    pub(crate) fn number(number: f64) -> Self {
        let is_whole = number.fract() == 0.0 && number.abs() < 1e15;
        if is_whole { Self::Integer(number as i64) } else { Self::Float(number) }
    }

    /// The value, if it is a number without a fraction.
    pub(crate) fn as_integer(&self) -> Option<i64> {
        match *self {
            Self::Integer(number) => Some(number),
            Self::Float(number) if matches!(Self::number(number), Self::Integer(_)) => Some(number as i64),
            _ => None,
        }
    }

    pub(crate) fn as_number(&self) -> Option<f64> {
        match *self {
            Self::Integer(number) => Some(number as f64),
            Self::Float(number) => Some(number),
            _ => None,
        }
    }

    pub(crate) fn is_number_in_quotes(&self) -> bool {
        matches!(self, Self::Text(text) if text.parse::<Amount>().is_ok())
    }

    /// How a message shows a key with this value. Lists and tables are too long to show.
    pub(crate) fn shown_at(&self, key: &str) -> String {
        match self {
            Self::Bool(on) => format!("{key} = {on}"),
            Self::Integer(number) => format!("{key} = {number}"),
            Self::Float(number) => format!("{key} = {number:?}"),
            Self::Text(text) => format!("{key} = \"{}\"", excerpt(text)),
            Self::List(entries) if entries.len() == 1 => format!("{key} (1 entry)"),
            Self::List(entries) => format!("{key} ({} entries)", entries.len()),
            Self::Table(_) => key.to_owned(),
        }
    }
}

impl Node {
    pub(crate) fn new(value: Value, place: &Place) -> Self {
        Self { value, place: place.clone() }
    }

    pub(crate) fn empty(place: &Place) -> Self {
        Self::new(Value::Table(Vec::new()), place)
    }

    /// A value that has no lines, so that all of it stands at one place.
    pub(crate) fn from_toml(value: toml::Value, place: &Place) -> Self {
        let field =
            |(name, value): (String, _)| Field { name: name.into(), node: Self::from_toml(value, place) };
        let value = match value {
            toml::Value::Boolean(on) => Value::Bool(on),
            toml::Value::Integer(whole) => Value::Integer(whole),
            toml::Value::Float(decimal) => Value::number(decimal),
            toml::Value::String(text) => Value::Text(text),
            toml::Value::Datetime(date) => Value::Text(date.to_string()),
            toml::Value::Array(entries) => {
                Value::List(entries.into_iter().map(|entry| Self::from_toml(entry, place)).collect())
            }
            toml::Value::Table(fields) => Value::Table(fields.into_iter().map(field).collect()),
        };
        Self::new(value, place)
    }

    pub(crate) fn refuse(&self, key: &str, problem: &str) -> LoadError {
        self.place.error(format!("{}: {problem}", self.value.shown_at(key)))
    }

    pub(crate) fn as_text(&self) -> Option<&str> {
        if let Value::Text(text) = &self.value { Some(text) } else { None }
    }

    /// The fields of a table. Other values have none.
    pub(crate) fn fields(&self) -> &[Field] {
        if let Value::Table(fields) = &self.value { fields } else { &[] }
    }

    /// The entries of a list. Other values have none.
    pub(crate) fn entries(&self) -> &[Self] {
        if let Value::List(entries) = &self.value { entries } else { &[] }
    }

    pub(crate) fn field(&self, name: &str) -> Option<&Self> {
        self.fields().iter().find(|field| field.name == name).map(|field| &field.node)
    }

    pub(crate) fn child(&self, segment: &Segment) -> Option<&Self> {
        match segment {
            Segment::Field(name) => self.field(name),
            Segment::Entry(index) => self.entries().get(*index),
        }
    }

    pub(crate) fn get(&self, path: &[Segment]) -> Option<&Self> {
        path.iter().try_fold(self, Self::child)
    }

    pub(crate) fn field_mut(&mut self, name: &str) -> Option<&mut Self> {
        let Value::Table(fields) = &mut self.value else { return None };
        fields.iter_mut().find(|field| field.name == name).map(|field| &mut field.node)
    }

    pub(crate) fn remove(&mut self, name: &str) -> Option<Self> {
        let Value::Table(fields) = &mut self.value else { return None };
        let index = fields.iter().position(|field| field.name == name)?;
        Some(fields.remove(index).node)
    }

    /// Lays `top` over this value: tables are merged, and anything else is replaced whole.
    pub(crate) fn overlay(&mut self, top: Self) {
        match (&mut self.value, top.value) {
            (Value::Table(fields), Value::Table(changes)) => {
                let older = fields.len();
                for change in changes {
                    match fields[..older].iter_mut().find(|field| field.name == change.name) {
                        Some(field) => field.node.overlay(change.node),
                        None => fields.push(change),
                    }
                }
            }
            (_, value) => *self = Self { value, place: top.place },
        }
    }

    /// Lays `top` over the value at `path`, making any table on the way that is missing.
    pub(crate) fn set(&mut self, path: &[Segment], top: Self) {
        match (path, &mut self.value) {
            ([], _) => self.overlay(top),
            ([Segment::Entry(index), rest @ ..], Value::List(entries)) if *index < entries.len() => {
                entries[*index].set(rest, top);
            }
            ([Segment::Field(name), rest @ ..], Value::Table(fields)) => {
                let index = fields.iter().position(|field| field.name == *name).unwrap_or_else(|| {
                    fields.push(Field { name: name.clone(), node: Self::empty(&top.place) });
                    fields.len() - 1
                });
                fields[index].node.set(rest, top);
            }
            ([Segment::Field(part)], Value::Text(text)) => {
                if let Some(number) = top.value.as_number() {
                    *self =
                        Self::new(Value::Text(embedded_numbers::with_part(text, part, number)), &top.place);
                }
            }
            // Paths are found in the tree that they are set in, so they lead nowhere else.
            _ => {}
        }
    }

    /// The first place that passes `test`, looking at the values within this one before itself.
    pub(crate) fn find_place(&self, test: fn(&Place) -> bool) -> Option<&Place> {
        let children = self.fields().iter().map(|field| &field.node).chain(self.entries());
        let within = children.filter_map(|child| child.find_place(test)).next();
        within.or(Some(&self.place).filter(|place| test(place)))
    }
}
