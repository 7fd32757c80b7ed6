//! What an agent's key may write. It is checked on reading, so narrowing it takes effect at once.

use std::collections::HashSet;

use serde::{Deserialize, Serialize};

use crate::{Digest, Journal, Record, Rel, thesis::Thesis};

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

/// Whether every thesis that the record revises, belongs to or takes a side on is among `theses`.
/// One that leads to no thesis passes, and one whose trail breaks off does not.
fn stays_within(record: &Record, theses: &[Digest], journal: &Journal) -> bool {
    let (mut next, mut met) = (vec![record], HashSet::new());
    while let Some(record) = next.pop() {
        if record.is::<Thesis>() && !record.is_revision() && !theses.contains(&record.digest()) {
            return false;
        }
        let links = [Rel::PartOf, Rel::Supports, Rel::Contradicts]
            .into_iter()
            .flat_map(|rel| record.linked(rel));
        for digest in record
            .predecessors()
            .chain(links)
            .filter(|digest| !theses.contains(digest) && met.insert(*digest))
        {
            let Some(touched) = journal.get(digest) else { return false };
            next.push(touched);
        }
    }
    true
}
