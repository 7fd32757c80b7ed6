//! Correcting any record by naming the fields that change.

use serde_json::{Value, json};

use super::{Pair, write::members};
use crate::{
    format::{Draft, Record, diff},
    kernel::{Act, kind, provenance::When},
    theses::{evidence, thesis::Thesis},
    value::{Digest, Refusal, refusal::ensure},
};

/// What a sketch calls each part of a source.
const OF_SOURCE: [(&str, &str); 4] = [
    ("source_type", "type"),
    ("source_title", "title"),
    ("url", "url"),
    ("published_at", "published_at"),
];

/// As the format has it: decimals are strings, and a thesis's symbols are objects.
fn as_stored(key: &str, value: &Value, before: &Value) -> Result<Value, Refusal> {
    let texts = || {
        serde_json::from_value::<Vec<String>>(value.clone())
            .ok()
            .or_else(|| Some(vec![value.as_str()?.into()]))
    };
    Ok(match (key, value) {
        ("symbols", _) if let Some(symbols) = texts() => json!(members(&symbols)?),
        (_, Value::Number(number)) if !before.is_number() => number.to_string().into(),
        (_, Value::Object(parts)) => parts
            .iter()
            .map(|(key, part)| Ok((key.clone(), as_stored(key, part, &before[key])?)))
            .collect::<Result<_, Refusal>>()?,
        _ => value.clone(),
    })
}

fn set(object: &mut Value, key: &str, value: Value) {
    if !object.is_object() {
        *object = json!({});
    }
    if let Some(fields) = object.as_object_mut() {
        if value.is_null() {
            fields.remove(key)
        } else {
            fields.insert(key.into(), value)
        };
    }
}

impl Act<'_> {
    pub fn change_fields(
        &mut self,
        seen: Digest,
        changes: &[Pair],
        reason: Option<&str>,
    ) -> Result<Digest, Refusal> {
        let history = self.current(seen)?;
        let before = &history.shown().record;
        let (mut after, mut in_body) = (before.value(), Vec::new());
        for Pair(key, value) in changes {
            match OF_SOURCE.iter().find(|(name, _)| name == key) {
                Some((_, part)) => {
                    ensure(
                        *part != "published_at"
                            || value.is_null()
                            || value.as_str().and_then(When::read).is_some(),
                        "\"published_at\" is a date or an instant.",
                    )?;
                    let kind = after["source"].get("type").cloned().unwrap_or_else(|| "".into());
                    set(&mut after["source"], "type", kind);
                    set(&mut after["source"], part, value.clone());
                }
                None => {
                    let stored = as_stored(key, value, &after["body"][key])?;
                    in_body.extend((!stored.is_null() && stored != json!([])).then_some(key));
                    set(&mut after["body"], key, stored);
                }
            }
        }
        let after =
            Record::from_value(&after).map_err(|error| Refusal::invalid(error.to_string()))?;
        after.content().map_err(|why| {
            Refusal::invalid(format!("The corrected record could not be read: {why}."))
        })?;
        let kind = kind::named(after.kind()).ok_or(Refusal::Unknown(seen))?;
        let read = (kind.codec().restate)(&after).unwrap_or_default();
        if let Some(key) = in_body.into_iter().find(|key| read.get(key).is_none()) {
            return Err(Refusal::invalid(format!(
                "A record of the type {} has no field \"{key}\".",
                after.kind()
            )));
        }
        let source = after.source().filter(|source| before.source().as_ref() != Some(source));
        let source = source.map(|source| evidence::completed(&source, "")).transpose()?;
        if let Some(thesis) = after.body::<Thesis>() {
            return self.revise_thesis(seen, &thesis, reason, source.as_ref());
        }
        (kind.body.complete)(&after, self.view().today())?;
        if diff::between(before, &after).is_empty() {
            return Err(Refusal::Unchanged);
        }
        let draft = Draft::copy(before)
            .with("body", after.value().get("body").cloned())
            .source(source.as_ref());
        self.supersede(&history, draft, &[], reason)
    }
}
