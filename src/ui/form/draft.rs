//! Drafts: what has been typed and not saved, kept in this browser through a reload or a crash.
//!
//! Their keys and their content are a released format.

use std::collections::BTreeMap;

use priors_core::{Digest, Symbol, diff};
use serde::{Deserialize, Serialize};

use crate::browser::storage;

const PREFIX: &str = "draft:";

/// The text of each field that is not empty, by the field's name.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct SavedDraft(BTreeMap<String, String>);

impl SavedDraft {
    pub fn get(&self, name: &str) -> &str {
        self.0.get(name).map_or("", String::as_str)
    }

    pub fn set(&mut self, name: &str, text: String) {
        if !text.is_empty() {
            self.0.insert(name.into(), text);
        }
    }

    pub fn entries(&self) -> impl Iterator<Item = (&str, &str)> {
        self.0.iter().map(|(name, text)| (name.as_str(), text.as_str()))
    }
}

/// Names a form and what it is about.
#[derive(Clone, Debug, PartialEq)]
pub struct DraftKey(String);

impl DraftKey {
    pub fn new(form: &str) -> Self {
        Self(format!("{PREFIX}{form}"))
    }

    pub fn and(self, part: impl std::fmt::Display) -> Self {
        Self(format!("{}:{part}", self.0))
    }

    pub fn and_record(self, record: Option<Digest>) -> Self {
        self.and_optional(record.map(|record| record.short()))
    }

    pub fn and_symbol(self, symbol: Option<&Symbol>) -> Self {
        // Released keys spell a symbol as a string literal of Rust; a test pins the escapes.
        self.and_optional(symbol.map(|symbol| format!("Symbol({:?})", symbol.as_str())))
    }

    fn and_optional(self, part: Option<String>) -> Self {
        match part {
            Some(part) => self.and(format!("Some({part})")),
            None => self.and("None"),
        }
    }

    pub(super) fn load(&self) -> Option<SavedDraft> {
        storage::load(&self.0)
    }

    pub(super) fn save(&self, draft: &SavedDraft) {
        storage::save(&self.0, draft);
    }

    pub(super) fn forget(&self) {
        storage::forget(&self.0);
    }
}

fn stored_keys() -> impl Iterator<Item = String> {
    storage::names().into_iter().filter(|name| name.starts_with(PREFIX))
}

/// Every draft, to be read by a person. Each is read by itself, so a bad one hides no other.
pub fn texts() -> Vec<String> {
    stored_keys().filter_map(|key| storage::load_text(&key)).map(readable).collect()
}

fn readable(stored: String) -> String {
    serde_json::from_str(&stored).map_or(stored, |draft| diff::text(&draft))
}

/// A draft is named after the records that it is about, and may quote them.
pub fn forget_about(records: impl Iterator<Item = Digest>) {
    let keys: Vec<_> = stored_keys().collect();
    for record in records.map(|record| record.short()) {
        for key in keys.iter().filter(|key| key.contains(&record)) {
            storage::forget(key);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn keys_are_spelled_as_the_first_release_spelled_them() {
        let record = Digest::of("");
        let symbol = "O'R \"B\"".parse().unwrap();
        let key = DraftKey::new("decide")
            .and_symbol(Some(&symbol))
            .and_record(Some(record))
            .and_record(None)
            .and(false);
        assert_eq!(
            key.0,
            r#"draft:decide:Some(Symbol("O'R \"B\"")):Some(e3b0c44298fc):None:false"#
        );
        assert_eq!(DraftKey::new("correct").and(record).0, format!("draft:correct:{record}"));
    }

    #[test]
    fn a_draft_that_is_not_json_is_shown_as_it_is() {
        assert_eq!(readable(r#"{"text":"Copper"}"#.into()), "text: Copper");
        assert_eq!(readable(r#"{"text":"Cop"#.into()), r#"{"text":"Cop"#);
    }

    #[test]
    fn a_combining_mark_in_a_symbol_is_escaped_as_it_was() {
        let symbol = "กรุง".parse().unwrap();
        let key = DraftKey::new("decide").and_symbol(Some(&symbol));
        assert!(key.0.ends_with(r#"Some(Symbol("กร\u{e38}ง"))"#), "{}", key.0);
    }
}
