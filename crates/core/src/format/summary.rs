//! What the indexes need from a record's body, worked out once and stored beside it, so that
//! opening a journal reads no body at all.
//!
//! A summary is a cache. It is signed by nobody, and can always be worked out again from the
//! record's text, which happens whenever it was stored under another [`version`].

use std::sync::LazyLock;

use chrono::{Datelike, NaiveDate};
use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::{
    format::{Record, diff},
    record_types,
    value::{Digest, Symbol, folding::fold},
};

/// Raise this when a record of a type that was already known would get another summary: when the
/// search words change, say, or a body that was unreadable can be read.
pub(crate) const RULES: u32 = 4;

/// What summaries were worked out under. A new type of record changes it with nothing more to do.
pub(crate) fn version() -> Tag {
    static VERSION: LazyLock<Tag> = LazyLock::new(|| {
        let mut rules = RULES.to_string();
        for codec in record_types::codecs() {
            rules += &format!(" {} {}", codec.name, codec.is_searched);
        }
        tag(&rules)
    });
    *VERSION
}

/// The short hash of a name.
pub(crate) type Tag = u64;

/// Its fields and their order are part of the format of a row, whatever the [`version`].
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
    /// For the types that are searched, what it says, [folded](fold).
    pub words: Box<str>,
    pub files: Box<[Digest]>,
    /// For a receipt, the records that it covers.
    pub receives: Box<[Digest]>,
}

/// The hash of a type and a natural key.
pub(crate) fn key(kind: &str, natural: &str) -> [u64; 2] {
    let digest = Digest::of(format!("{kind} {natural}")).bytes();
    let (words, _) = digest.as_chunks();
    [u64::from_le_bytes(words[0]), u64::from_le_bytes(words[1])]
}

pub(crate) fn tag(name: &str) -> Tag {
    key("", name)[0]
}

pub(crate) fn symbol_tag(symbol: &Symbol) -> Tag {
    tag(&symbol.spelling())
}

impl Summary {
    /// `whole` is the record's JSON.
    pub fn of(record: &Record, whole: &Value) -> Self {
        let body = &whole["body"];
        let files = files(body);
        let (Ok(content), Some(codec)) = (record.content(), record_types::codec(record.kind()))
        else {
            return Self { files, ..Self::default() };
        };
        let mut symbols: Vec<_> = content.symbols().iter().map(symbol_tag).collect();
        symbols.sort_unstable();
        symbols.dedup();
        let file_text = || Some(Digest::deserialize(whole.get(FILE_TEXT)?).ok()?.to_string());
        let natural = content.natural_key().or_else(file_text);
        let days = body["days"].as_u64().or(body["horizon"].as_u64());
        Self {
            is_readable: true,
            key: natural.map(|natural| key(record.kind(), &natural)),
            day: content.claimed_date().map(|date| date.num_days_from_ce()),
            account: body["account"].as_str().map(tag),
            days: days.and_then(|days| days.try_into().ok()),
            symbols: symbols.into(),
            words: if codec.is_searched { words(record, whole).into() } else { Box::default() },
            files,
            receives: (codec.receives)(record).into(),
        }
    }

    pub fn mentions(&self, tags: &[Tag]) -> bool {
        tags.iter().any(|tag| self.symbols.contains(tag))
    }

    pub fn date(&self) -> Option<NaiveDate> {
        NaiveDate::from_num_days_from_ce_opt(self.day?)
    }
}

/// The key beside a body that has the digest of what a file said, for a type with no natural key.
pub(crate) const FILE_TEXT: &str = "file_text";

impl Record {
    /// It serves as a natural key, so that a file which two devices import counts once.
    pub(crate) fn file_text(&self) -> Option<Digest> {
        self.optional(FILE_TEXT)
    }
}

/// The files that a body names. This needs no knowledge of its type, so that none is ever lost.
fn files(body: &Value) -> Box<[Digest]> {
    let several: Vec<_> = match &body["files"] {
        Value::Array(files) => files.iter().collect(),
        Value::Object(files) => files.values().collect(),
        _ => Vec::new(),
    };
    let named = several.into_iter().chain([&body["file"]]);
    named.filter_map(|file| file.as_str()?.parse().ok()).collect()
}

/// What a record can be found by. The name of a file that it came from is no part of that.
pub(crate) fn searched_texts(record: &Record, whole: &Value) -> Vec<String> {
    let Some(body) = whole["body"].as_object() else { return Vec::new() };
    let fields = body.iter().filter(|(key, _)| *key != "file").map(|(_, value)| value);
    let source = Some(&whole["source"]).filter(|source| source["type"] != "file");
    let mut texts: Vec<_> = fields.chain(source).map(diff::text).collect();
    // Some are put into words only there: "The weight of ETN is above 25%".
    let headline = record.headline();
    if !texts.iter().any(|text| text.contains(headline.trim_end_matches('…'))) {
        texts.push(headline);
    }
    texts
}

/// One line for each text, so that no phrase runs from one into the next.
fn words(record: &Record, whole: &Value) -> String {
    searched_texts(record, whole).iter().map(|text| fold(text)).collect::<Vec<_>>().join("\n")
}
