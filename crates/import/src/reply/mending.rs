//! Editing the fields of a record that an assistant got nearly right.

use std::collections::BTreeMap;

use priors_core::sketch::Sketch;
use serde_json::Value;

/// No type of record needs more.
const MOST_MISSING: usize = 12;
/// A record with more is not nearly right.
const MOST_FIELDS: usize = 60;

/// A record as an assistant wrote it, whether or not it can be read.
#[derive(Clone, Debug, PartialEq)]
pub struct Suggested(Value);

impl Suggested {
    pub fn new(record: Value) -> Self {
        Self(record)
    }

    /// The text of each field, by its JSON pointer. One that is needed and missing is empty.
    pub fn fields(&self) -> Vec<(String, String)> {
        let mut fields = Vec::new();
        if self.0.is_object() {
            list_fields("", &self.completed(), &mut fields);
        }
        // Only the assistant has a use for that.
        fields.retain(|(pointer, _)| pointer != "/id");
        fields.truncate(MOST_FIELDS);
        fields
    }

    /// Reads it with other texts for some of its [`fields`](Self::fields). An emptied one is left
    /// out.
    pub fn read(&self, texts: &BTreeMap<String, String>) -> Result<Sketch, String> {
        let own: BTreeMap<_, _> = self.fields().into_iter().collect();
        let edits: Vec<_> =
            texts.iter().filter(|(pointer, text)| own.get(*pointer) != Some(*text)).collect();
        let edited = |value_of: fn(&str) -> Value| {
            let mut record = self.completed();
            for (pointer, text) in &edits {
                if let Some(field) = record.pointer_mut(pointer) {
                    let text = text.trim();
                    *field = if text.is_empty() { Value::Null } else { value_of(text) };
                }
            }
            Sketch::read(&without_nulls_in_lists(record))
        };
        // Only reading it tells whether "3" is meant as a number.
        edited(|text| text.into()).or_else(|why| {
            edited(|text| serde_json::from_str(text).unwrap_or_else(|_| text.into())).or(Err(why))
        })
    }

    /// With a null for each field that it must have and lacks.
    fn completed(&self) -> Value {
        let mut completed = self.0.clone();
        let mut trial = self.0.clone();
        for _ in 0..MOST_MISSING {
            let Err(why) = Sketch::read(&trial) else { break };
            let missing = why.strip_prefix("missing field `").and_then(|rest| rest.split_once('`'));
            let Some((name, _)) = missing else { break };
            trial[name] = "".into();
            completed[name] = Value::Null;
        }
        completed
    }
}

fn list_fields(pointer: &str, value: &Value, fields: &mut Vec<(String, String)>) {
    match value {
        Value::Object(parts) => {
            for (key, part) in parts {
                let key = key.replace('~', "~0").replace('/', "~1");
                list_fields(&format!("{pointer}/{key}"), part, fields);
            }
        }
        Value::Array(items) => {
            for (at, item) in items.iter().enumerate() {
                list_fields(&format!("{pointer}/{at}"), item, fields);
            }
        }
        Value::Null => fields.push((pointer.into(), String::new())),
        Value::String(text) => fields.push((pointer.into(), text.clone())),
        other => fields.push((pointer.into(), other.to_string())),
    }
}

fn without_nulls_in_lists(mut record: Value) -> Value {
    for field in record.as_object_mut().into_iter().flat_map(|fields| fields.values_mut()) {
        if let Value::Array(items) = field {
            items.retain(|item| !item.is_null());
        }
    }
    record
}
