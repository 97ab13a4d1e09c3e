//! A type that is read as a bare value must be written as one. JSON hides the difference, but RON does not.

use rpg_core::{LevelTable, Name};
use serde::de::value::Error;
use serde::ser::{Error as _, Impossible, Serialize, Serializer};

/// Fails at once, with the name of the method that was called.
struct FirstCall;

macro_rules! refuse {
    ($($method:ident $(<$value:ident>)? ($($argument:ty),*) -> $result:ty;)*) => {$(
        fn $method $(<$value: ?Sized>)? (self, $(_: $argument),*) -> Result<$result, Error> {
            Err(Error::custom(stringify!($method)))
        }
    )*};
    ($($method:ident($argument:ty))*) => { refuse! { $($method($argument) -> ();)* } };
}

type Never = Impossible<(), Error>;

impl Serializer for FirstCall {
    type Ok = ();
    type Error = Error;
    type SerializeSeq = Never;
    type SerializeTuple = Never;
    type SerializeTupleStruct = Never;
    type SerializeTupleVariant = Never;
    type SerializeMap = Never;
    type SerializeStruct = Never;
    type SerializeStructVariant = Never;

    refuse! {
        serialize_i8(i8) serialize_i16(i16) serialize_i32(i32) serialize_i64(i64) serialize_f32(f32)
        serialize_u8(u8) serialize_u16(u16) serialize_u32(u32) serialize_u64(u64) serialize_f64(f64)
        serialize_bool(bool) serialize_char(char) serialize_str(&str) serialize_bytes(&[u8])
    }

    refuse! {
        serialize_none() -> ();
        serialize_some<T>(&T) -> ();
        serialize_unit() -> ();
        serialize_unit_struct(&str) -> ();
        serialize_unit_variant(&str, u32, &str) -> ();
        serialize_newtype_struct<T>(&str, &T) -> ();
        serialize_newtype_variant<T>(&str, u32, &str, &T) -> ();
        serialize_seq(Option<usize>) -> Never;
        serialize_tuple(usize) -> Never;
        serialize_tuple_struct(&str, usize) -> Never;
        serialize_tuple_variant(&str, u32, &str, usize) -> Never;
        serialize_map(Option<usize>) -> Never;
        serialize_struct(&str, usize) -> Never;
        serialize_struct_variant(&str, u32, &str, usize) -> Never;
    }
}

#[test]
fn names_and_level_tables_are_written_bare() {
    let name: Name = "Ada".parse().unwrap();
    assert_eq!(name.serialize(FirstCall).unwrap_err().to_string(), "serialize_str");
    assert_eq!(LevelTable::standard().serialize(FirstCall).unwrap_err().to_string(), "serialize_seq");
}
