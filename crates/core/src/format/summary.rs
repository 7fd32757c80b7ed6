//! What the indexes need from a record's body, worked out once and stored beside it, so that
//! opening a journal reads no body at all.

use chrono::{Datelike, NaiveDate};
use serde::{Deserialize, Serialize};

use crate::{
    format::Record,
    kernel::receipt::Receipt,
    market::instrument::spelling,
    value::{Digest, Symbol},
};

/// The short hash of a name.
pub(crate) type Tag = u64;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Summary {
    pub is_readable: bool,
    /// The hash of its type and natural key. It is long enough that nobody can make two agree.
    pub key: Option<[u64; 2]>,
    /// The date that it claims, in days of the common era.
    day: Option<i32>,
    pub account: Option<Tag>,
    /// The horizon of a decision or an outcome.
    pub days: Option<u16>,
    pub symbols: Box<[Tag]>,
    /// For the types that are searched, what it says, in lower case.
    pub words: Box<str>,
    pub files: Box<[Digest]>,
    /// For a receipt, the records that it covers.
    pub receives: Box<[Digest]>,
}

pub(crate) fn key(kind: &str, natural: &str) -> [u64; 2] {
    let digest = Digest::of(format!("{kind} {natural}")).bytes();
    [0, 8].map(|from| u64::from_le_bytes(std::array::from_fn(|at| digest[from + at])))
}

pub(crate) fn tag(name: &str) -> Tag {
    key("", name)[0]
}

pub(crate) fn symbol_tag(symbol: &Symbol) -> Tag {
    tag(&spelling(symbol))
}

impl Summary {
    pub fn of(record: &Record, whole: &serde_json::Value) -> Self {
        let body = &whole["body"];
        let named: Vec<_> = match &body["files"] {
            serde_json::Value::Array(files) => files.iter().collect(),
            serde_json::Value::Object(files) => files.values().collect(),
            _ => Vec::new(),
        };
        let files = named
            .into_iter()
            .chain([&body["file"]])
            .filter_map(|file| file.as_str()?.parse().ok())
            .collect();
        let Ok(content) = record.content() else { return Self { files, ..Self::default() } };
        let mut symbols: Vec<_> = content.symbols().iter().map(symbol_tag).collect();
        symbols.sort_unstable();
        symbols.dedup();
        Self {
            is_readable: true,
            key: content.natural_key().map(|natural| key(record.kind(), &natural)),
            day: content.claimed_date().map(|date| date.num_days_from_ce()),
            account: body["account"].as_str().map(tag),
            days: body["days"]
                .as_u64()
                .or(body["horizon"].as_u64())
                .and_then(|days| days.try_into().ok()),
            symbols: symbols.into(),
            words: crate::routine::search::words(record.kind(), whole).into(),
            files,
            receives: record
                .body::<Receipt>()
                .map(|receipt| receipt.records.clone().into())
                .unwrap_or_default(),
        }
    }

    pub fn names(&self, tags: &[Tag]) -> bool {
        tags.iter().any(|tag| self.symbols.contains(tag))
    }

    pub fn date(&self) -> Option<NaiveDate> {
        NaiveDate::from_num_days_from_ce_opt(self.day?)
    }
}
