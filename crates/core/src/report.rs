//! A report: a document kept byte for byte, with its digest.

use chrono::NaiveDate;
use serde::{Deserialize, Serialize};

use crate::{Body, Content, Digest, Refusal, Rel, Thing, View, refusal::filled, thesis::Thesis};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub struct Report {
    pub title: String,
    /// The SHA-256 of the document's bytes.
    pub file: Digest,
    pub media_type: String,
    /// The last moment whose data it uses.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub cutoff: Option<String>,
    /// `material`, `quiet` or `unknown`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub importance: Option<String>,
    /// On a revision, what was wrong in the document. The document itself never changes.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub correction: Option<String>,
}

impl Report {
    fn essence(&self) -> String {
        self.media_type.split(';').next().unwrap_or_default().trim().to_ascii_lowercase()
    }

    /// The ending for its file name, where it is of a kind that Priors can show.
    pub fn extension(&self) -> Option<&'static str> {
        match self.essence().as_str() {
            "text/html" | "application/xhtml+xml" => Some("html"),
            "text/markdown" => Some("md"),
            "text/plain" => Some("txt"),
            "application/json" => Some("json"),
            _ => None,
        }
    }

    pub fn file_name(&self) -> String {
        let other = if self.essence() == "application/pdf" { "pdf" } else { "bin" };
        format!("{}.{}", crate::thesis::slug_of(&self.title), self.extension().unwrap_or(other))
    }
}

impl Content for Report {
    fn headline(&self) -> String {
        self.title.clone()
    }
}

impl Body for Report {
    const KIND: &'static str = "report";

    fn complete(&self, _: NaiveDate) -> Result<(), Refusal> {
        filled(&self.title, "a title")
    }
}

impl View<'_> {
    /// The reports that draw on a thesis, newest first.
    pub fn reports(&self, thesis: &Thing<Thesis>) -> Vec<Thing<Report>> {
        self.linking(Rel::DerivedFrom, &thesis.history).listed().into_iter().rev().collect()
    }
}
