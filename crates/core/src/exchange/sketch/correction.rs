//! Correcting any record by naming the fields that change.

mod placing;

use serde_json::{Map, Value, json};

use super::{
    Pair,
    values::{date, members},
};
use crate::{
    format::{Draft, Record, Source},
    inquiry::research::Test,
    kernel::{Act, kind},
    theses::{
        evidence::{self, Evidence},
        thesis::Thesis,
    },
    value::{Digest, Refusal, markup},
};

/// Each field of a source: a sketch's name for it, and the format's.
const SOURCE_FIELDS: [(&str, &str); 4] = [
    ("source_type", "type"),
    ("source_title", "title"),
    ("url", "url"),
    ("published_at", "published_at"),
];

/// As the format has it: decimals are strings, and a thesis's symbols are objects.
fn as_stored(key: &str, value: &Value, before: &Value) -> Result<Value, Refusal> {
    if key == "symbols"
        && let Some(symbols) = texts(value)
    {
        return Ok(json!(members(&symbols)?));
    }
    match value {
        Value::Number(number) if !before.is_number() => Ok(number.to_string().into()),
        Value::Object(parts) => {
            let mut stored = Map::new();
            for (key, part) in parts {
                stored.insert(key.clone(), as_stored(key, part, &before[key])?);
            }
            Ok(stored.into())
        }
        _ => Ok(value.clone()),
    }
}

/// A list of strings, or a single one.
fn texts(value: &Value) -> Option<Vec<String>> {
    match value {
        Value::String(text) => Some(vec![text.clone()]),
        _ => serde_json::from_value(value.clone()).ok(),
    }
}

fn as_text(value: &Value) -> String {
    value.as_str().map_or_else(|| value.to_string(), |text| text.trim().into())
}

/// Null removes the field.
fn set(object: &mut Value, key: &str, value: Value) {
    if !object.is_object() {
        *object = json!({});
    }
    let Some(fields) = object.as_object_mut() else { return };
    if value.is_null() {
        fields.remove(key);
    } else {
        fields.insert(key.into(), value);
    }
}

fn set_in_source(source: &mut Value, key: &str, value: &Value) -> Result<(), Refusal> {
    if key == "published_at" && !value.is_null() {
        date(&as_text(value), key)?;
    }
    // A source cannot be read without a type, so a new one starts with an empty one.
    let kind = source.get("type").cloned().unwrap_or_else(|| "".into());
    set(source, "type", kind);
    set(source, key, value.clone());
    Ok(())
}

/// The record with the changes made, and the fields of its body that they gave a value.
fn with_changes<'c>(
    act: &Act,
    record: &Record,
    changes: &'c [Pair],
) -> Result<(Record, Vec<&'c str>), Refusal> {
    let mut json = record.value();
    let mut filled = Vec::new();
    for Pair(key, value) in changes {
        if placing::change(act, record, &mut json, key, value)? {
            continue;
        }
        if let Some((_, stored_key)) = SOURCE_FIELDS.iter().find(|(name, _)| name == key) {
            set_in_source(&mut json["source"], stored_key, value)?;
        } else {
            let stored = as_stored(key, value, &json["body"][key])?;
            if !stored.is_null() && stored != json!([]) {
                filled.push(key.as_str());
            }
            set(&mut json["body"], key, stored);
        }
    }
    let changed = Record::from_value(&json).map_err(|error| Refusal::invalid(error.to_string()))?;
    if changed.effective() != record.effective() {
        changed.effective().unwrap_or_default().ensure_in_order()?;
    }
    changed.content().map_err(|why| {
        Refusal::invalid(format!("The corrected record could not be read: {why}."))
    })?;
    Ok((changed, filled))
}

/// The source, if the changes give it another.
fn changed_source(before: &Record, after: &Record) -> Result<Option<Source>, Refusal> {
    let claim = |record: &Record| {
        record.body::<Evidence>().map(|evidence| evidence.claim.clone()).unwrap_or_default()
    };
    let new_claim = claim(after);
    let has_new_link = markup::first_link(&new_claim) != markup::first_link(&claim(before));
    if after.source() == before.source() && !has_new_link {
        return Ok(None);
    }
    let claim = if has_new_link { new_claim.as_str() } else { "" };
    evidence::corrected(before, &after.source().unwrap_or_default(), claim).map(Some)
}

impl Act<'_> {
    /// Corrects the revision `seen` by giving some of its fields new values. Null removes a field.
    pub fn change_fields(
        &mut self,
        seen: Digest,
        changes: &[Pair],
        reason: Option<&str>,
    ) -> Result<Digest, Refusal> {
        let history = self.current(seen)?;
        let before = &history.shown().record;
        let (after, filled) = with_changes(self, before, changes)?;
        let kind = kind::named(after.kind()).ok_or(Refusal::Unknown(seen))?;
        // A field that the type does not have is lost when the body is read and written again.
        let restated = (kind.codec().restate)(&after).unwrap_or_default();
        if let Some(key) = filled.into_iter().find(|key| restated.get(key).is_none()) {
            return Err(Refusal::invalid(format!(
                "A record of the type {} has no field \"{key}\".",
                after.kind()
            )));
        }
        let source = changed_source(before, &after)?;
        if let Some(thesis) = after.body::<Thesis>() {
            return self.revise_thesis(seen, &thesis, reason, source.as_ref());
        }
        (kind.body.complete)(&after, self.view().today())?;
        let revision =
            self.revise(&history, Draft::copy(&after).source(source.as_ref()), reason)?;
        if after.is::<Test>() {
            self.expose_leak(revision)?;
        }
        Ok(revision)
    }
}
