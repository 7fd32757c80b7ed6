//! What has been typed into a form, by the names of its fields.

use std::{collections::BTreeMap, str::FromStr};

use priors_core::{Digest, Refusal};
use rust_decimal::Decimal;
use serde::{Deserialize, Serialize, de::DeserializeOwned};

/// The revision that a correction started from. It is kept with the draft, so that a draft made
/// before someone else's change is still known to be stale after a reload.
pub(super) const SEEN: &str = "seen";
pub(super) const REASON: &str = "reason";
pub(super) const ROWS: &str = "rows";

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Values(BTreeMap<String, String>);

/// The name by which a choice is known in JSON, and so in a form.
pub fn name_of(choice: impl Serialize) -> String {
    serde_json::to_value(choice)
        .ok()
        .and_then(|name| name.as_str().map(Into::into))
        .unwrap_or_default()
}

impl Values {
    pub fn with(mut self, name: &str, value: impl ToString) -> Self {
        self.set(name, value.to_string());
        self
    }

    pub fn maybe(self, name: &str, value: Option<impl ToString>) -> Self {
        self.with(name, value.map(|value| value.to_string()).unwrap_or_default())
    }

    pub fn correcting(self, seen: Option<Digest>) -> Self {
        self.maybe(SEEN, seen)
    }

    pub fn with_rows(self, rows: usize) -> Self {
        self.with(ROWS, rows)
    }

    pub(super) fn set(&mut self, name: &str, value: String) {
        match value.is_empty() {
            true => self.0.remove(name),
            false => self.0.insert(name.into(), value),
        };
    }

    pub fn raw(&self, name: &str) -> &str {
        self.0.get(name).map_or("", String::as_str)
    }

    pub fn text(&self, name: &str) -> String {
        self.raw(name).trim().into()
    }

    pub fn optional(&self, name: &str) -> Option<String> {
        Some(self.text(name)).filter(|text| !text.is_empty())
    }

    pub fn is_ticked(&self, name: &str) -> bool {
        self.0.contains_key(name)
    }

    /// One item a line.
    pub fn lines(&self, name: &str) -> Vec<String> {
        self.raw(name)
            .lines()
            .map(str::trim)
            .filter(|line| !line.is_empty())
            .map(Into::into)
            .collect()
    }

    /// For fields whose control cannot hold a malformed value.
    pub fn parsed<T: FromStr>(&self, name: &str) -> Option<T> {
        self.text(name).parse().ok()
    }

    pub fn required<T: FromStr>(&self, name: &str, what: &'static str) -> Result<T, Refusal> {
        self.parsed(name).ok_or(Refusal::Missing(what))
    }

    /// For types that say themselves what is wrong with the text.
    pub fn checked<T: FromStr<Err = Refusal>>(&self, name: &str) -> Result<Option<T>, Refusal> {
        self.optional(name).map(|text| text.parse()).transpose()
    }

    pub fn decimal(&self, name: &str) -> Result<Option<Decimal>, Refusal> {
        let read = |text: String| {
            let number = text.parse().or_else(|_| Decimal::from_scientific(&text));
            number.map_err(|_| {
                Refusal::invalid(format!("\"{text}\" is not a number that Priors can keep."))
            })
        };
        self.optional(name).map(read).transpose()
    }

    pub fn choice<T: DeserializeOwned>(
        &self,
        name: &str,
        what: &'static str,
    ) -> Result<T, Refusal> {
        serde_json::from_value(self.text(name).into()).map_err(|_| Refusal::Missing(what))
    }

    pub fn seen(&self) -> Option<Digest> {
        self.parsed(SEEN)
    }

    pub fn reason(&self) -> Option<&str> {
        self.0.get(REASON).map(String::as_str)
    }

    pub fn rows(&self) -> usize {
        self.parsed(ROWS).unwrap_or_default()
    }
}
