//! Gives a tree the types of a scenario. What does not fit is kept as data, to be worded for people.

use super::tree::{Node, Value};
use rpg_core::scenario::Key;
use serde::de::value::{MapAccessDeserializer, MapDeserializer, SeqDeserializer};
use serde::de::{self, DeserializeOwned, Deserializer, IntoDeserializer, Visitor};
use serde_path_to_error::Segment;
use std::fmt;

/// Why a value does not fit its type.
#[derive(Debug, thiserror::Error)]
pub(super) enum Misfit {
    #[error("unknown key")]
    UnknownKey { key: String, known: &'static [&'static str] },
    #[error("must be given")]
    MissingKey(&'static str),
    #[error("must be one of {}", known.join(", "))]
    UnknownWord { word: String, known: &'static [&'static str] },
    #[error("must be {0}")]
    Expected(String),
    /// The type's own words.
    #[error("{0}")]
    Refused(String),
}

impl de::Error for Misfit {
    fn custom<T: fmt::Display>(problem: T) -> Self {
        Self::Refused(problem.to_string())
    }

    fn invalid_type(_: de::Unexpected<'_>, expected: &dyn de::Expected) -> Self {
        let expected = expected.to_string();
        Self::Expected(match expected.as_str() {
            "u8" | "u16" | "u32" | "u64" | "usize" => "a whole number, not negative or huge".to_owned(),
            "i8" | "i16" | "i32" | "i64" | "isize" => "a whole number".to_owned(),
            "f32" | "f64" => "a number".to_owned(),
            "a boolean" => "true or false".to_owned(),
            "a string" => {
                "text in double quotes (on a command line, with single quotes around those)".to_owned()
            }
            "a sequence" => {
                "a list in square brackets, or in a file a [[header]] above each entry".to_owned()
            }
            "a map" => "a table".to_owned(),
            nonzero if nonzero.starts_with("a nonzero u") => "a whole number above 0".to_owned(),
            _ => expected,
        })
    }

    fn invalid_value(found: de::Unexpected<'_>, expected: &dyn de::Expected) -> Self {
        Self::invalid_type(found, expected)
    }

    fn unknown_variant(word: &str, known: &'static [&'static str]) -> Self {
        Self::UnknownWord { word: word.to_owned(), known }
    }

    fn unknown_field(key: &str, known: &'static [&'static str]) -> Self {
        Self::UnknownKey { key: key.to_owned(), known }
    }

    fn missing_field(key: &'static str) -> Self {
        Self::MissingKey(key)
    }
}

/// A misfit, and the key that is unknown, missing or wrong.
#[derive(Debug)]
pub(super) struct Fault {
    pub(super) key: Key,
    pub(super) misfit: Misfit,
}

pub(super) fn read<S: DeserializeOwned>(root: &Node) -> Result<S, Fault> {
    serde_path_to_error::deserialize(root).map_err(|error| {
        let key = error.path().iter().fold(Key::default(), |key, segment| match segment {
            Segment::Seq { index } => key.entry(*index),
            Segment::Map { key: field } => key.field(field.clone()),
            Segment::Enum { .. } | Segment::Unknown => key,
        });
        let misfit = error.into_inner();
        let key = match &misfit {
            Misfit::MissingKey(field) => key.field(*field),
            Misfit::UnknownKey { key: field, .. }
                if root.get(key.segments()).is_some_and(|table| table.field(field).is_some()) =>
            {
                key.field(field.clone())
            }
            _ => key,
        };
        Fault { key, misfit }
    })
}

fn table(node: &Node) -> MapDeserializer<'_, impl Iterator<Item = (&str, &Node)>, Misfit> {
    MapDeserializer::new(node.fields().iter().map(|field| (&*field.name, &field.node)))
}

impl<'de> IntoDeserializer<'de, Misfit> for &'de Node {
    type Deserializer = Self;

    fn into_deserializer(self) -> Self {
        self
    }
}

impl<'de> Deserializer<'de> for &'de Node {
    type Error = Misfit;

    fn deserialize_any<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Misfit> {
        match &self.value {
            Value::Switch(on) => visitor.visit_bool(*on),
            Value::Whole(number) => visitor.visit_i64(*number),
            Value::Decimal(number) => visitor.visit_f64(*number),
            Value::Text(text) => visitor.visit_borrowed_str(text),
            Value::List(entries) => SeqDeserializer::new(entries.iter()).deserialize_any(visitor),
            Value::Table(_) => table(self).deserialize_any(visitor),
        }
    }

    fn deserialize_option<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Misfit> {
        visitor.visit_some(self)
    }

    fn deserialize_newtype_struct<V: Visitor<'de>>(self, _: &str, visitor: V) -> Result<V::Value, Misfit> {
        visitor.visit_newtype_struct(self)
    }

    /// Refuses unknown keys whether or not the game's type does.
    fn deserialize_struct<V: Visitor<'de>>(
        self,
        _: &str,
        known: &'static [&'static str],
        visitor: V,
    ) -> Result<V::Value, Misfit> {
        let Value::Table(fields) = &self.value else {
            return Err(Misfit::Expected(format!("a table with the keys {}", known.join(", "))));
        };
        match fields.iter().find(|field| !known.contains(&&*field.name)) {
            Some(stranger) => Err(de::Error::unknown_field(&stranger.name, known)),
            None => self.deserialize_any(visitor),
        }
    }

    fn deserialize_enum<V: Visitor<'de>>(
        self,
        _: &str,
        known: &'static [&'static str],
        visitor: V,
    ) -> Result<V::Value, Misfit> {
        match &self.value {
            Value::Text(word) => visitor.visit_enum(word.as_str().into_deserializer()),
            Value::Table(fields) if fields.len() == 1 => {
                visitor.visit_enum(MapAccessDeserializer::new(table(self)))
            }
            _ => Err(de::Error::unknown_variant("", known)),
        }
    }

    serde::forward_to_deserialize_any! {
        bool i8 i16 i32 i64 i128 u8 u16 u32 u64 u128 f32 f64 char str string bytes byte_buf
        unit unit_struct seq tuple tuple_struct map identifier ignored_any
    }
}
