//! Gives a tree the types of a scenario. What does not fit is kept as data, to be worded for people.

use crate::tree::{Field, Node, Value};
use rpg_core::scenario::{Key, Segment};
use serde::de::value::{BorrowedStrDeserializer, MapAccessDeserializer};
use serde::de::{self, DeserializeOwned, DeserializeSeed, Deserializer, MapAccess, SeqAccess, Visitor};
use std::{fmt, iter::Enumerate, slice};

/// Why a value does not fit its type.
#[derive(Debug, thiserror::Error)]
pub(crate) enum TypeError {
    #[error("unknown key")]
    UnknownKey { key: String, known: &'static [&'static str] },
    #[error("must be given")]
    MissingKey,
    #[error("must be one of {}", known.join(", "))]
    UnknownWord { word: String, known: &'static [&'static str] },
    #[error("must be {0}")]
    Expected(Shape),
    /// What the type says that it expects.
    #[error("must be {0}")]
    Described(String),
    /// The type's own words.
    #[error("{0}")]
    Refused(String),
}

/// A plain kind of value that a type asks for. It prints in a designer's words, where serde's are a programmer's.
#[derive(Clone, Copy, Debug, thiserror::Error)]
pub(crate) enum Shape {
    #[error("a whole number, not negative or huge")]
    Unsigned,
    #[error("a whole number above 0")]
    Positive,
    #[error("a whole number")]
    Signed,
    #[error("a number")]
    Float,
    #[error("true or false")]
    Bool,
    #[error("text in double quotes (on a command line, with single quotes around those)")]
    Text,
    #[error("a list in square brackets, or in a file a [[header]] above each entry")]
    List,
    #[error("a table")]
    Table,
    #[error("a table with the keys {}", .0.join(", "))]
    Struct(&'static [&'static str]),
}

impl Shape {
    pub(crate) fn is_number(self) -> bool {
        matches!(self, Self::Unsigned | Self::Positive | Self::Signed | Self::Float)
    }

    /// Why a type that asked for this shape would refuse `value`, unless its reason lies deeper.
    fn missed_by(self, value: &Value) -> Option<Self> {
        match (self, value) {
            (Self::Text, Value::Text(_)) | (Self::List, Value::List(_)) | (Self::Table, Value::Table(_)) => {
                None
            }
            (Self::Unsigned, Value::Integer(0)) => Some(Self::Positive),
            _ => Some(self),
        }
    }
}

/// A type error, and the key that is unknown, missing or wrong.
#[derive(Debug, thiserror::Error)]
#[error("{key}: {error}")]
pub(crate) struct KeyedError {
    pub(crate) key: Key,
    pub(crate) error: TypeError,
}

impl KeyedError {
    fn here(error: TypeError) -> Self {
        Self { key: Key::default(), error }
    }

    /// The same error, as seen from the table or list that holds the value.
    fn within(self, segment: Segment) -> Self {
        Self { key: [segment].iter().chain(self.key.segments()).cloned().collect(), ..self }
    }

    /// Words the error of a type that asked for this shape, unless the fault lies deeper in the value.
    fn expecting(self, shape: Shape, value: &Value) -> Self {
        match (&self.error, shape.missed_by(value)) {
            (TypeError::Described(_), Some(shape)) => Self { error: TypeError::Expected(shape), ..self },
            _ => self,
        }
    }
}

impl de::Error for KeyedError {
    fn custom<T: fmt::Display>(problem: T) -> Self {
        Self::here(TypeError::Refused(problem.to_string()))
    }

    fn invalid_type(_: de::Unexpected<'_>, expected: &dyn de::Expected) -> Self {
        Self::here(TypeError::Described(expected.to_string()))
    }

    fn invalid_value(found: de::Unexpected<'_>, expected: &dyn de::Expected) -> Self {
        Self::invalid_type(found, expected)
    }

    fn unknown_variant(word: &str, known: &'static [&'static str]) -> Self {
        Self::here(TypeError::UnknownWord { word: word.to_owned(), known })
    }

    fn unknown_field(key: &str, known: &'static [&'static str]) -> Self {
        Self { key: Key::new(key.to_owned()), error: TypeError::UnknownKey { key: key.to_owned(), known } }
    }

    fn missing_field(key: &'static str) -> Self {
        Self { key: Key::new(key), error: TypeError::MissingKey }
    }
}

pub(crate) fn read<S: DeserializeOwned>(root: &Node) -> Result<S, KeyedError> {
    S::deserialize(root)
}

struct Entries<'de>(Enumerate<slice::Iter<'de, Node>>);

impl<'de> SeqAccess<'de> for Entries<'de> {
    type Error = KeyedError;

    fn next_element_seed<T: DeserializeSeed<'de>>(
        &mut self,
        seed: T,
    ) -> Result<Option<T::Value>, KeyedError> {
        let Some((index, entry)) = self.0.next() else { return Ok(None) };
        match seed.deserialize(entry) {
            Ok(value) => Ok(Some(value)),
            Err(error) => Err(error.within(Segment::Entry(index))),
        }
    }
}

/// The fields of a table that are still to be read.
struct Fields<'de>(&'de [Field]);

impl<'de> MapAccess<'de> for Fields<'de> {
    type Error = KeyedError;

    fn next_key_seed<K: DeserializeSeed<'de>>(&mut self, seed: K) -> Result<Option<K::Value>, KeyedError> {
        let Some(field) = self.0.first() else { return Ok(None) };
        seed.deserialize(BorrowedStrDeserializer::new(&field.name)).map(Some)
    }

    fn next_value_seed<V: DeserializeSeed<'de>>(&mut self, seed: V) -> Result<V::Value, KeyedError> {
        let Some(field) = self.0.split_off_first() else {
            return Err(KeyedError::here(TypeError::MissingKey));
        };
        seed.deserialize(&field.node).map_err(|error| error.within(Segment::Field(field.name.clone())))
    }
}

/// The fields of a table that has only `known` keys, whether or not the game's type refuses others.
fn struct_fields<'de>(node: &'de Node, known: &'static [&'static str]) -> Result<Fields<'de>, KeyedError> {
    let Value::Table(fields) = &node.value else {
        return Err(KeyedError::here(TypeError::Expected(Shape::Struct(known))));
    };
    match fields.iter().find(|field| !known.contains(&&*field.name)) {
        Some(unknown) => Err(de::Error::unknown_field(&unknown.name, known)),
        None => Ok(Fields(fields)),
    }
}

/// `2.0` is a whole number only to a type that asks for one. To any other, its point may say that the key takes fractions.
fn deserialize_shape<'de, V: Visitor<'de>>(
    node: &'de Node,
    shape: Shape,
    visitor: V,
) -> Result<V::Value, KeyedError> {
    let read = match (shape, node.value.as_integer()) {
        (Shape::Unsigned | Shape::Signed, Some(whole)) => visitor.visit_i64(whole),
        _ => node.deserialize_any(visitor),
    };
    read.map_err(|error| error.expecting(shape, &node.value))
}

/// Implements the methods by which a type asks for a [`Shape`].
macro_rules! deserialize_shapes {
    ($($shape:ident: $($method:ident)*;)*) => {$($(
        fn $method<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, KeyedError> {
            deserialize_shape(self, Shape::$shape, visitor)
        }
    )*)*};
}

impl<'de> Deserializer<'de> for &'de Node {
    type Error = KeyedError;

    fn deserialize_any<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, KeyedError> {
        match &self.value {
            Value::Bool(on) => visitor.visit_bool(*on),
            Value::Integer(number) => visitor.visit_i64(*number),
            Value::Float(number) => visitor.visit_f64(*number),
            Value::Text(text) => visitor.visit_borrowed_str(text),
            Value::List(entries) => visitor.visit_seq(Entries(entries.iter().enumerate())),
            Value::Table(fields) => visitor.visit_map(Fields(fields)),
        }
    }

    fn deserialize_option<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, KeyedError> {
        visitor.visit_some(self)
    }

    fn deserialize_newtype_struct<V: Visitor<'de>>(
        self,
        _: &str,
        visitor: V,
    ) -> Result<V::Value, KeyedError> {
        visitor.visit_newtype_struct(self)
    }

    fn deserialize_struct<V: Visitor<'de>>(
        self,
        _: &str,
        known: &'static [&'static str],
        visitor: V,
    ) -> Result<V::Value, KeyedError> {
        visitor.visit_map(struct_fields(self, known)?)
    }

    fn deserialize_enum<V: Visitor<'de>>(
        self,
        _: &str,
        known: &'static [&'static str],
        visitor: V,
    ) -> Result<V::Value, KeyedError> {
        match &self.value {
            Value::Text(word) => visitor.visit_enum(BorrowedStrDeserializer::new(word)),
            Value::Table(fields) if fields.len() == 1 => {
                visitor.visit_enum(MapAccessDeserializer::new(Fields(fields)))
            }
            _ => Err(de::Error::unknown_variant("", known)),
        }
    }

    deserialize_shapes! {
        Unsigned: deserialize_u8 deserialize_u16 deserialize_u32 deserialize_u64 deserialize_u128;
        Signed: deserialize_i8 deserialize_i16 deserialize_i32 deserialize_i64 deserialize_i128;
        Float: deserialize_f32 deserialize_f64;
        Bool: deserialize_bool;
        Text: deserialize_str deserialize_string;
        List: deserialize_seq;
        Table: deserialize_map;
    }

    serde::forward_to_deserialize_any! {
        char bytes byte_buf unit unit_struct tuple tuple_struct identifier ignored_any
    }
}
