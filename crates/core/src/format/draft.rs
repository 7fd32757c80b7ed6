//! A draft: what a record will say, before an act stamps and seals it.

use chrono::NaiveDate;
use serde_json::{Value, json};

use crate::{
    format::{Body, Record, Rel, Source},
    value::{Digest, Refusal},
};

/// Keys that describe one revision, and so are not handed on to the next.
const NOT_INHERITED: [&str; 11] = [
    "original",
    "supersedes",
    "reason",
    "undoes",
    "annuls",
    "corrects",
    "withdrawn",
    "attributed_to",
    "by_agent",
    "request",
    "run",
];

type Check<'b> = Box<dyn Fn(NaiveDate) -> Result<(), Refusal> + 'b>;

/// A record without its author, time and salt.
pub struct Draft<'b> {
    pub(crate) record: Value,
    pub(crate) complete: Check<'b>,
}

impl<'b> Draft<'b> {
    /// Refuses a body that is not sound.
    pub fn new<B: Body>(body: &'b B) -> Result<Self, Refusal> {
        body.sound()?;
        let json =
            serde_json::to_value(body).map_err(|error| Refusal::invalid(error.to_string()))?;
        let record = json!({ "type": B::KIND, "body": json });
        Ok(Self { record, complete: Box::new(|today| body.complete(today)) })
    }

    /// The same content again, including whatever this version does not understand of it.
    pub(crate) fn copy(of: &Record) -> Self {
        let mut record = of.value();
        if let Some(keys) = record.as_object_mut() {
            // What is typed later did not come from the file that the first revision came from.
            keys.retain(|key, value| {
                let is_file = key == "source" && value["type"] == "file";
                !is_file && !NOT_INHERITED.contains(&key.as_str())
            });
        }
        Self::of_value(record)
    }

    /// A record's JSON as it is, with nothing to check.
    pub(crate) fn of_value(record: Value) -> Self {
        Self { record, complete: Box::new(|_| Ok(())) }
    }

    /// As [`Draft::copy`], and withdrawn if `of` is.
    pub(crate) fn restating(of: &Record) -> Self {
        if of.withdrawn() { Self::withdrawing(of) } else { Self::copy(of) }
    }

    /// As [`Draft::copy`], and withdrawn.
    pub(crate) fn withdrawing(of: &Record) -> Self {
        Self::copy(of).with("withdrawn", Some(true.into()))
    }

    pub fn link(mut self, rel: Rel, to: impl IntoIterator<Item = Digest>) -> Self {
        for to in to {
            let link = json!({ "rel": rel.name(), "to": to });
            match self.record["links"].as_array_mut() {
                Some(links) => links.push(link),
                None => self.record["links"] = json!([link]),
            }
        }
        self
    }

    /// Puts these links in the place of those that it has of the same relation.
    pub(crate) fn relink(mut self, rel: Rel, to: impl IntoIterator<Item = Digest>) -> Self {
        if let Some(links) = self.record.get_mut("links").and_then(Value::as_array_mut) {
            links.retain(|link| link["rel"] != rel.name());
        }
        self.link(rel, to)
    }

    pub fn part_of(self, parent: Digest) -> Self {
        self.link(Rel::PartOf, [parent])
    }

    pub fn source(self, source: Option<&Source>) -> Self {
        self.with("source", source.map(|source| json!(source)))
    }

    /// Marks the content as someone else's unsigned words, which never counts as the user's.
    pub fn attributed_to(self, name: &str) -> Self {
        self.with("attributed_to", Some(name.into()))
    }

    pub(crate) fn with(mut self, key: &str, value: Option<Value>) -> Self {
        if let Some(value) = value {
            self.record[key] = value;
        }
        self
    }
}
