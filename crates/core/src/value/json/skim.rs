//! Looking through JSON for one member, in no more memory than its longest string takes.

use std::fmt;

use serde::de::{DeserializeSeed, Deserializer, IgnoredAny, MapAccess, SeqAccess, Visitor};
use serde_json::Value;
use smol_str::SmolStr;

/// Whether the JSON is an object whose member `key` is text that begins with `start`.
pub(crate) fn has_member(bytes: &[u8], key: &str, start: &str) -> serde_json::Result<bool> {
    Wanted::Member { key, start }.deserialize(&mut serde_json::Deserializer::from_slice(bytes))
}

/// The member `key` of an object.
pub(crate) fn member(object: &str, key: &str) -> Option<Value> {
    // Most records lack most keys, which this finds out without parsing.
    memchr::memmem::find(object.as_bytes(), key.as_bytes())?;
    serde_json::Deserializer::from_str(object).deserialize_map(Member(key)).ok()?
}

struct Member<'a>(&'a str);

impl<'de> Visitor<'de> for Member<'_> {
    type Value = Option<Value>;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("an object")
    }

    fn visit_map<A: MapAccess<'de>>(self, mut entries: A) -> Result<Self::Value, A::Error> {
        let mut found = None;
        while let Some(name) = entries.next_key::<SmolStr>()? {
            if name == self.0 {
                found = Some(entries.next_value()?);
            } else {
                entries.next_value::<IgnoredAny>()?;
            }
        }
        Ok(found)
    }
}

#[derive(Clone, Copy)]
enum Wanted<'a> {
    Member { key: &'a str, start: &'a str },
    Text { start: &'a str },
    Nothing,
}

impl<'de> DeserializeSeed<'de> for Wanted<'_> {
    type Value = bool;

    fn deserialize<D: Deserializer<'de>>(self, from: D) -> Result<bool, D::Error> {
        from.deserialize_any(self)
    }
}

impl<'de> Visitor<'de> for Wanted<'_> {
    type Value = bool;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("JSON")
    }

    fn visit_unit<E>(self) -> Result<bool, E> {
        Ok(false)
    }

    fn visit_bool<E>(self, _: bool) -> Result<bool, E> {
        Ok(false)
    }

    fn visit_i64<E>(self, _: i64) -> Result<bool, E> {
        Ok(false)
    }

    fn visit_u64<E>(self, _: u64) -> Result<bool, E> {
        Ok(false)
    }

    fn visit_f64<E>(self, _: f64) -> Result<bool, E> {
        Ok(false)
    }

    fn visit_str<E>(self, text: &str) -> Result<bool, E> {
        Ok(matches!(self, Self::Text { start } if text.starts_with(start)))
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut items: A) -> Result<bool, A::Error> {
        while items.next_element_seed(Self::Nothing)?.is_some() {}
        Ok(false)
    }

    fn visit_map<A: MapAccess<'de>>(self, mut entries: A) -> Result<bool, A::Error> {
        let mut is_found = false;
        while let Some(name) = entries.next_key::<String>()? {
            let wanted = match self {
                Self::Member { key, start } if key == name => Self::Text { start },
                _ => Self::Nothing,
            };
            is_found |= entries.next_value_seed(wanted)?;
        }
        Ok(is_found)
    }
}
