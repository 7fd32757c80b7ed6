//! JSON that has one meaning, and its RFC 8785 canonical form.
//!
//! Two parsers can disagree about a repeated key or a number past 2^53, and then a signature
//! would vouch for something that its reader does not see. Both are refused.

mod skim;

use std::fmt;

use serde::de::{DeserializeSeed, Deserializer, Error, MapAccess, SeqAccess, Visitor};
use serde_json::{Map, Value};

pub(crate) use self::skim::{has_member, member};

const LARGEST_INTEGER: f64 = ((1_u64 << 53) - 1) as f64;

/// Parses the value at the start of `bytes`, whatever follows it.
pub(crate) fn parse_start(bytes: &[u8]) -> serde_json::Result<Value> {
    StrictVisitor::Whole.deserialize(&mut serde_json::Deserializer::from_slice(bytes))
}

pub(crate) fn canonical(value: &Value) -> String {
    let text = if is_plain(value) {
        serde_json::to_string(value)
    } else {
        serde_json_canonicalizer::to_string(value)
    };
    text.expect("a Value has only string keys and finite numbers")
}

/// Whether serde_json, which is several times faster, would write the canonical form too. The two
/// differ only in how they spell fractions and large numbers, and in how they order keys.
fn is_plain(value: &Value) -> bool {
    match value {
        Value::Number(number) => {
            number.as_i64().is_some_and(|n| n.unsigned_abs() <= LARGEST_INTEGER as u64)
        }
        Value::Array(items) => items.iter().all(is_plain),
        Value::Object(fields) => {
            fields.keys().is_sorted()
                && fields.iter().all(|(key, value)| key.is_ascii() && is_plain(value))
        }
        Value::Null | Value::Bool(_) | Value::String(_) => true,
    }
}

/// What takes the bulk of an object as it is read, so that it is never in memory as a tree.
pub(crate) struct Streams<'a> {
    /// The keys of lists, and what takes each item. The lists are left empty.
    pub lists: [(&'a str, &'a mut dyn FnMut(Value)); 2],
    /// The key of an object, and what takes each member. The members are left null.
    pub members: (&'a str, &'a mut TakeMember<'a>),
}

type TakeMember<'a> = dyn FnMut(&str, Value) + 'a;

pub(crate) fn parse_streaming(bytes: &[u8], streams: Streams) -> serde_json::Result<Value> {
    let mut reader = serde_json::Deserializer::from_slice(bytes);
    let value = StrictVisitor::Object(streams).deserialize(&mut reader)?;
    reader.end()?;
    Ok(value)
}

enum StrictVisitor<'a> {
    /// Keeps all of a value.
    Whole,
    /// Keeps all that is not streamed.
    Object(Streams<'a>),
    /// Hands each item on, and keeps none.
    List(&'a mut dyn FnMut(Value)),
    /// Hands each member on, and keeps its key.
    Members(&'a mut TakeMember<'a>),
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
            let visitor = match &mut self {
                Self::Object(Streams { members: (name, take), .. }) if *name == key => {
                    StrictVisitor::Members(*take)
                }
                Self::Object(Streams { lists, .. }) => {
                    let list = lists.iter_mut().find(|(name, _)| *name == key);
                    list.map_or(StrictVisitor::Whole, |(_, take)| StrictVisitor::List(*take))
                }
                _ => StrictVisitor::Whole,
            };
            let mut value = entries.next_value_seed(visitor)?;
            if let Self::Members(take) = &mut self {
                take(&key, value.take());
            }
            object.insert(key, value);
        }
        Ok(Value::Object(object))
    }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    #[test]
    fn the_quick_way_to_the_canonical_form_agrees_with_the_full_one() {
        let every_character: String = ('\0'..='\u{2100}').chain(['\u{fffd}', '😀']).collect();
        let keys: Map<_, _> = ('\0'..='\u{7f}').map(|key| (key.into(), json!(1))).collect();
        let plain = [
            json!(every_character),
            json!(keys),
            json!({ "b": [null, true, -9_007_199_254_740_991_i64], "a": {}, "a ": [] }),
        ];
        let others =
            [json!([1.0]), json!(1e21), json!(u64::MAX), json!({ "\u{fb33}": 1, "😀": 2 })];
        assert!(plain.iter().all(is_plain));
        for value in plain.iter().chain(&others) {
            assert_eq!(canonical(value), serde_json_canonicalizer::to_string(value).unwrap());
        }
    }
}
