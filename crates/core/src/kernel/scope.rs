//! What an agent's key may write. It is checked on reading, so narrowing it takes effect at once.

use std::collections::HashSet;

use serde::{Deserialize, Serialize};

use crate::{
    format::{Record, Rel},
    kernel::{Journal, kind::Placement},
    value::Digest,
};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(default)]
pub struct Scope {
    /// If given, the only theses that it may write about, each by its first revision.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub theses: Option<Vec<Digest>>,
    /// If given, the only types of record that it may write.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub types: Option<Vec<String>>,
    /// The methods, each as `name@version`, whose documents it may vouch for.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub methods: Vec<String>,
}

impl Scope {
    pub fn is_limited(&self) -> bool {
        self.theses.is_some() || self.types.is_some()
    }

    pub(crate) fn is_default(&self) -> bool {
        *self == Self::default()
    }

    pub(crate) fn allows(&self, kind: &str) -> bool {
        self.types.as_ref().is_none_or(|types| types.iter().any(|allowed| allowed == kind))
    }

    pub(crate) fn covers(&self, record: &Record, journal: &Journal) -> bool {
        self.allows(record.kind())
            && self.theses.as_ref().is_none_or(|theses| stays_within(record, theses, journal))
    }
}

/// The links by which a record is about a thesis.
const FOLLOWED: [Rel; 5] =
    [Rel::PartOf, Rel::Supports, Rel::Contradicts, Rel::DerivedFrom, Rel::TestedBy];

/// Whether every thesis that the record revises or is linked to, at any remove, is among `theses`.
/// One whose trail breaks off does not pass.
fn stays_within(record: &Record, theses: &[Digest], journal: &Journal) -> bool {
    let mut is_placed = record.is_of_kind(|kind| kind.placement == Placement::Anywhere);
    let mut visited = HashSet::new();
    let mut next = vec![record];
    while let Some(record) = next.pop() {
        if theses.contains(&record.digest()) {
            is_placed = true;
        } else if record.is_of_kind(|kind| kind.placement == Placement::Subject)
            && !record.is_revision()
        {
            return false;
        }
        let links = FOLLOWED.into_iter().flat_map(|rel| record.linked(rel));
        for digest in record.predecessors().chain(links) {
            if theses.contains(&digest) {
                is_placed = true;
            } else if visited.insert(digest) {
                let Some(linked) = journal.get(digest) else { return false };
                next.push(linked);
            }
        }
    }
    is_placed
}
