//! What the journal is known to lack, however sound all that it stores may be.

use foldhash::HashSet;

use super::{Device, read};
use crate::{
    format::Batch,
    kernel::{Journal, View, salvage::records_and_seals, trust::Role},
    value::{Did, Digest},
};

/// What a backup has yet to bring back.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Missing {
    pub records: usize,
    pub files: usize,
    /// Rows that were set aside and cannot be read, so that they may have held more.
    pub unreadable_rows: usize,
}

impl Missing {
    /// Whether any record or file is missing for certain.
    pub fn is_certain(&self) -> bool {
        self.records + self.files > 0
    }
}

#[derive(Default)]
struct Gaps {
    records: HashSet<Digest>,
    files: HashSet<Digest>,
    unreadable_rows: usize,
}

impl Gaps {
    /// What the user's own seals and records name.
    fn in_journal(view: &View) -> Self {
        let journal = view.journal;
        let is_own = |key: Did| view.trust.role(key) == Some(Role::Me);
        let seals = journal.seals().filter(|seal| is_own(seal.signer));
        let records = journal.records().filter(|record| is_own(record.author()));
        Self {
            records: seals.flat_map(|seal| seal.records.iter().copied()).collect(),
            files: records.flat_map(|record| record.files()).collect(),
            unreadable_rows: 0,
        }
    }

    fn add_row(&mut self, journal: &Journal, row: &[u8]) {
        let Ok(batch) = Batch::from_row(row) else {
            let (_, seals) = records_and_seals(row);
            self.records.extend(seals.iter().flat_map(|seal| &seal.records));
            self.unreadable_rows += 1;
            return;
        };
        let sealed: HashSet<_> = batch.seals.iter().flat_map(|seal| &seal.records).collect();
        for record in batch.records() {
            // The damage may be to its digest and not to its text.
            let by_text = Digest::of(record.json());
            let is_text_sound = sealed.contains(&by_text) || journal.get(by_text).is_some();
            self.records.insert(if is_text_sound { by_text } else { record.digest() });
        }
        self.files.extend(batch.file_digests());
    }

    fn count(self, journal: &Journal) -> Missing {
        let is_lost = |file: &Digest| journal.names_file(*file) && !journal.has_file(*file);
        Missing {
            records: self.records.iter().filter(|record| journal.get(**record).is_none()).count(),
            files: self.files.into_iter().filter(is_lost).count(),
            unreadable_rows: self.unreadable_rows,
        }
    }
}

/// What is named by the user's own seals and records, or was in the rows that checks have
/// `set_aside`, and is not in the journal.
pub async fn missing<D: Device>(device: &D, set_aside: &[Vec<u8>]) -> Missing {
    read(device, |view| {
        let mut gaps = Gaps::in_journal(view);
        for row in set_aside {
            gaps.add_row(view.journal, row);
        }
        gaps.count(view.journal)
    })
    .await
}
