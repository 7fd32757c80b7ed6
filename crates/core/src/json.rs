//! JSON that has one meaning, and its RFC 8785 canonical form.
//!
//! Two parsers can disagree about a repeated key or a number past 2^53, and then a signature
//! would vouch for something that its reader does not see. Both are refused.

use std::fmt;

use serde::de::{DeserializeSeed, Deserializer, Error, MapAccess, SeqAccess, Visitor};
use serde_json::{Map, Value};

const LARGEST_INTEGER: f64 = ((1_u64 << 53) - 1) as f64;

pub(crate) fn parse_start(bytes: &[u8]) -> serde_json::Result<Value> {
    StrictVisitor::Whole.deserialize(&mut serde_json::Deserializer::from_slice(bytes))
}

pub(crate) fn canonical(value: &Value) -> String {
    serde_json_canonicalizer::to_string(value)
        .expect("a Value has only string keys and finite numbers")
}

/// Parses an object, handing each item of its list `key` to `take` and leaving that list empty. The
/// items of a large bundle are then never in memory together.
pub(crate) fn parse_streaming(
    bytes: &[u8],
    key: &str,
    take: &mut dyn FnMut(Value),
) -> serde_json::Result<Value> {
    let mut reader = serde_json::Deserializer::from_slice(bytes);
    let value = StrictVisitor::Object(key, take).deserialize(&mut reader)?;
    reader.end().map(|()| value)
}

enum StrictVisitor<'a> {
    Whole,
    Object(&'a str, &'a mut dyn FnMut(Value)),
    List(&'a mut dyn FnMut(Value)),
}

impl<'de> DeserializeSeed<'de> for StrictVisitor<'_> {
    type Value = Value;

    fn deserialize<D: Deserializer<'de>>(self, from: D) -> Result<Value, D::Error> {
        from.deserialize_any(self)
    }
}

fn exact<E: Error>(size: f64, number: Value) -> Result<Value, E> {
    if size.abs() > LARGEST_INTEGER {
        return Err(E::custom(format!("the number {number} is too large to be exact")));
    }
    Ok(number)
}

impl<'de> Visitor<'de> for StrictVisitor<'_> {
    type Value = Value;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("JSON")
    }

    fn visit_unit<E>(self) -> Result<Value, E> {
        Ok(Value::Null)
    }

    fn visit_bool<E>(self, value: bool) -> Result<Value, E> {
        Ok(value.into())
    }

    fn visit_str<E>(self, value: &str) -> Result<Value, E> {
        Ok(value.into())
    }

    fn visit_i64<E: Error>(self, value: i64) -> Result<Value, E> {
        exact(value as f64, value.into())
    }

    fn visit_u64<E: Error>(self, value: u64) -> Result<Value, E> {
        exact(value as f64, value.into())
    }

    fn visit_f64<E: Error>(self, value: f64) -> Result<Value, E> {
        exact(value, value.into())
    }

    fn visit_seq<A: SeqAccess<'de>>(mut self, mut items: A) -> Result<Value, A::Error> {
        let mut array = Vec::new();
        while let Some(item) = items.next_element_seed(StrictVisitor::Whole)? {
            if let Self::List(take) = &mut self { take(item) } else { array.push(item) }
        }
        Ok(Value::Array(array))
    }

    fn visit_map<A: MapAccess<'de>>(mut self, mut entries: A) -> Result<Value, A::Error> {
        let mut object = Map::new();
        while let Some(key) = entries.next_key::<String>()? {
            if object.contains_key(&key) {
                return Err(A::Error::custom(format!("duplicate key {key:?}")));
            }
            let value = entries.next_value_seed(match &mut self {
                Self::Object(streamed, take) if *streamed == key => StrictVisitor::List(*take),
                _ => StrictVisitor::Whole,
            })?;
            object.insert(key, value);
        }
        Ok(Value::Object(object))
    }
}
