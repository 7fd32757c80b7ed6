//! Undo is a revision too. This file writes one, and tells it from a correction.
//!
//! An undo says so in `undoes`. A revision without that key is an undo if its reason is "Undone",
//! which is all that the first release wrote, unless `corrects` says that the reason was typed.
//! Both keys repeat `supersedes`, so that they lapse when a writer that does not know them copies
//! them into the next revision.

use serde_json::json;

use crate::{
    format::{Draft, Record, diff},
    kernel::{Act, Entry, History, receipt::Receipt},
    value::{Digest, Refusal},
};

const UNDONE: &str = "Undone";

/// Why a revision is written.
#[derive(Clone, Copy)]
pub(crate) enum Motive<'a> {
    Undo,
    /// With the writer's reason, if they gave one.
    Typed(Option<&'a str>),
}

impl Motive<'_> {
    pub(super) fn mark<'b>(self, draft: Draft<'b>, supersedes: &[Digest]) -> Draft<'b> {
        match self {
            Self::Undo => {
                draft.with("reason", Some(UNDONE.into())).with("undoes", Some(json!(supersedes)))
            }
            Self::Typed(reason) => match reason.unwrap_or_default().trim() {
                "" => draft,
                UNDONE => draft
                    .with("reason", Some(UNDONE.into()))
                    .with("corrects", Some(json!(supersedes))),
                reason => draft.with("reason", Some(reason.into())),
            },
        }
    }
}

fn is_marked(record: &Record, key: &str) -> bool {
    record.is_revision()
        && record.optional::<Vec<Digest>>(key).is_some_and(|named| named == record.supersedes())
}

impl Entry {
    /// Whether it says that it takes back the revision before it. [`History::is_undo`] knows better.
    pub fn is_an_undo(&self) -> bool {
        let record = &self.record;
        is_marked(record, "undoes")
            || (record.reason().as_deref() == Some(UNDONE) && !is_marked(record, "corrects"))
    }
}

impl History {
    /// Whether `entry` takes back the revision before it. An undo withdraws, or says again what was
    /// said before, so new wording is a correction whatever its reason.
    pub fn is_undo(&self, entry: &Entry) -> bool {
        let mut earlier = self.entries().iter().take_while(|earlier| *earlier != entry);
        let is_repeated =
            |earlier: &Entry| diff::between(&earlier.record, &entry.record).is_empty();
        entry.is_an_undo()
            && (is_marked(&entry.record, "undoes")
                || entry.record.withdrawn()
                || earlier.any(is_repeated))
    }
}

impl Act<'_> {
    /// Takes back an earlier act, given what it wrote: a new thing is withdrawn, and a corrected
    /// one says again what it said before. An import is undone through its receipt alone.
    pub fn undo(&mut self, written: &[Digest]) -> Result<(), Refusal> {
        let journal = self.view().journal;
        let is_receipt =
            |digest: &Digest| journal.get(*digest).is_some_and(|record| record.is::<Receipt>());
        let receipts: Vec<_> = written.iter().copied().filter(is_receipt).collect();
        let to_undo = if receipts.is_empty() { written } else { &receipts };
        for &digest in to_undo {
            match self.current(digest)?.displaced(self.view()) {
                Some(earlier) => self.adopt_for(earlier, Motive::Undo)?,
                None => self.withdraw_for(digest, Motive::Undo)?,
            };
        }
        Ok(())
    }
}
