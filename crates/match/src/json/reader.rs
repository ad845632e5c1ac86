//! Reads a derived type from JSON.
//!
//! serde_json could, but its reader takes neither `3.0` for a count nor text for a time, and its messages name no
//! field. It also compiles to twice the Wasm, since it formats an error wherever one can arise.

use core::fmt::{self, Display, Formatter};

use serde::de::value::MapDeserializer;
use serde::de::{self, DeserializeSeed, IntoDeserializer, SeqAccess, Visitor};
use serde::{Deserializer, forward_to_deserialize_any};
use serde_json::Value;

/// Why some JSON is not of the type that was asked for.
#[derive(Clone, Copy, Debug)]
pub struct Misfit {
    expected: &'static str,
    /// The innermost field around the fault.
    field: Option<&'static str>,
}

const fn expected(expected: &'static str) -> Misfit {
    Misfit { expected, field: None }
}

impl Display for Misfit {
    fn fmt(&self, out: &mut Formatter<'_>) -> fmt::Result {
        write!(out, "expected {}", self.expected)?;
        self.field.map_or(Ok(()), |field| write!(out, " in \"{field}\""))
    }
}

impl core::error::Error for Misfit {}

impl de::Error for Misfit {
    fn custom<T: Display>(_: T) -> Self {
        expected("one of the allowed values")
    }
}

/// A struct is handed its fields in order, with null for one that is missing.
#[derive(Clone, Copy)]
pub struct Reader<'a> {
    pub value: &'a Value,
    /// Reads a `u32`.
    pub count: fn(&Value) -> Option<u32>,
}

impl<'a> Reader<'a> {
    fn of(self, value: &'a Value) -> Self {
        Self { value, ..self }
    }

    fn items(self, length: Option<usize>) -> Result<Parts<'a>, Misfit> {
        let items = self.value.as_array().ok_or(expected("a list"))?;
        if length.is_some_and(|length| length != items.len()) {
            return Err(expected("a list of another length"));
        }
        Ok(Parts { reader: self, items, fields: &[] })
    }
}

/// What is left of a list's items or of a struct's fields.
struct Parts<'a> {
    reader: Reader<'a>,
    items: &'a [Value],
    fields: &'static [&'static str],
}

impl<'a> Parts<'a> {
    fn next(&mut self) -> Option<(Reader<'a>, Option<&'static str>)> {
        let field = self.fields.split_off_first().copied();
        let value = field.map(|name| &self.reader.value[name]).or_else(|| self.items.split_off_first())?;
        Some((self.reader.of(value), field))
    }
}

impl<'a> SeqAccess<'a> for Parts<'a> {
    type Error = Misfit;

    fn next_element_seed<T: DeserializeSeed<'a>>(&mut self, seed: T) -> Result<Option<T::Value>, Misfit> {
        let Some((reader, field)) = self.next() else { return Ok(None) };
        seed.deserialize(reader)
            .map(Some)
            .map_err(|misfit| Misfit { field: misfit.field.or(field), ..misfit })
    }
}

impl<'a> IntoDeserializer<'a, Misfit> for Reader<'a> {
    type Deserializer = Self;

    fn into_deserializer(self) -> Self {
        self
    }
}

/// Each line is a method, its other arguments, and its body in terms of the reader and the visitor.
macro_rules! methods {
    ($reader:ident, $visitor:ident; $($method:ident($($name:tt: $type:ty),*) => $body:expr;)*) => {$(
        fn $method<V: Visitor<'a>>(self, $($name: $type,)* $visitor: V) -> Result<V::Value, Misfit> {
            let $reader = self;
            $body
        }
    )*};
}

impl<'a> Deserializer<'a> for Reader<'a> {
    type Error = Misfit;

    fn deserialize_any<V: Visitor<'a>>(self, visitor: V) -> Result<V::Value, Misfit> {
        match self.value {
            Value::Null => visitor.visit_unit(),
            Value::Bool(flag) => visitor.visit_bool(*flag),
            Value::Number(number) => match number.as_i64() {
                Some(whole) => visitor.visit_i64(whole),
                None => visitor.visit_f64(number.as_f64().unwrap_or_default()),
            },
            Value::String(text) => visitor.visit_borrowed_str(text),
            Value::Array(_) => visitor.visit_seq(self.items(None)?),
            Value::Object(fields) => visitor.visit_map(MapDeserializer::new(
                fields.iter().map(|(name, value)| (&**name, self.of(value))),
            )),
        }
    }

    methods! {
        it, visitor;
        deserialize_bool() => visitor.visit_bool(it.value.as_bool().ok_or(expected("true or false"))?);
        deserialize_u16() => it.deserialize_u32(visitor);
        deserialize_u32() => visitor.visit_u32((it.count)(it.value).ok_or(expected("a whole number"))?);
        deserialize_u64() => visitor.visit_u64(super::seconds(it.value).ok_or(expected("a whole number"))?);
        deserialize_string() => visitor.visit_str(it.value.as_str().ok_or(expected("text"))?);
        deserialize_option() => if it.value.is_null() { visitor.visit_none() } else { visitor.visit_some(it) };
        deserialize_seq() => visitor.visit_seq(it.items(None)?);
        deserialize_tuple(length: usize) => visitor.visit_seq(it.items(Some(length))?);
        deserialize_tuple_struct(_: &'static str, length: usize) => it.deserialize_tuple(length, visitor);
        deserialize_newtype_struct(_: &'static str) => visitor.visit_newtype_struct(it);
        deserialize_struct(_: &'static str, fields: &'static [&'static str]) => {
            it.value.as_object().ok_or(expected("an object"))?;
            visitor.visit_seq(Parts { reader: it, items: &[], fields })
        };
        deserialize_enum(_: &'static str, _: &'static [&'static str]) =>
            visitor.visit_enum(it.value.as_str().ok_or(expected("text"))?.into_deserializer());
    }

    forward_to_deserialize_any! {
        <V: Visitor<'a>> i8 i16 i32 i64 u8 f32 f64 char str bytes byte_buf unit unit_struct map identifier ignored_any
    }
}
