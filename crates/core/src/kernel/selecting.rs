//! Choosing the records of a bundle, with the seals and files that they need.

use std::collections::BTreeSet;

use foldhash::HashSet;

use crate::{
    format::{Record, selection::Selection},
    kernel::{
        Journal,
        trust::{Grant, Revocation},
    },
    value::{Did, Digest},
};

impl Journal {
    /// Every record, in quarantine or not, understood or not.
    pub fn everything(&self) -> Selection {
        self.select(|_| true)
    }

    /// How many records it has, leaving out the stand-ins of those that were erased.
    pub fn kept(&self) -> usize {
        self.records().filter(|record| !record.is_erased()).count()
    }

    /// How many records a backup lacks that was made when [`Journal::len`] was `earlier_len`. What
    /// has come in since is taken to be the newest, and what of that is erased needs no backup.
    pub fn kept_since(&self, earlier_len: usize) -> usize {
        if self.erasures.is_empty() || earlier_len >= self.len() {
            return self.len().saturating_sub(earlier_len);
        }
        // Of records with one time, the erased are taken for the older, which errs towards a backup.
        let mut ages: Vec<_> =
            self.records().map(|record| (record.recorded_at(), !record.is_erased())).collect();
        ages.select_nth_unstable(earlier_len);
        ages[earlier_len..].iter().filter(|(_, is_kept)| *is_kept).count()
    }

    pub fn all_by(&self, author: Did) -> Selection {
        self.select(|record| record.author() == author)
    }

    /// What this device took in after `mark`, with every grant and revocation. If `mark` is not
    /// here, everything.
    pub fn since(&self, mark: Option<Digest>, sender: Did) -> Selection {
        let older = self
            .records()
            .position(|record| Some(record.digest()) == mark && !record.is_erased())
            .map_or(0, |at| at + 1);
        let newer: HashSet<_> = self.records().skip(older).map(|record| record.digest()).collect();
        let after = self
            .records()
            .take(older)
            .rfind(|record| record.author() == sender)
            .map(|record| record.digest());
        let selection = self.select(|record| {
            newer.contains(&record.digest()) || record.is::<Grant>() || record.is::<Revocation>()
        });
        Selection { after, ..selection }
    }

    /// The latest record to come in.
    pub fn mark(&self) -> Option<Digest> {
        self.records().rfind(|record| !record.is_erased()).map(|record| record.digest())
    }

    /// The wanted records, oldest first, with their seals and files.
    pub(crate) fn select(&self, wanted: impl Fn(&Record) -> bool) -> Selection {
        let mut covered = HashSet::default();
        let mut seals = Vec::new();
        for seal in self.seals() {
            let held: Vec<_> = seal.records.iter().filter_map(|digest| self.get(*digest)).collect();
            // A seal is shown up as forged only when the record that it lied about arrives. It stays
            // behind, or it would make every later export invalid.
            if held.iter().any(|record| record.author() != seal.signer) {
                continue;
            }
            let mut chosen = held
                .iter()
                .filter(|record| !record.is_erased() && wanted(record))
                .map(|record| record.digest())
                .peekable();
            if chosen.peek().is_some() {
                covered.extend(chosen);
                seals.push(seal.clone());
            }
        }
        let mut records: Vec<_> =
            self.records().filter(|record| covered.contains(&record.digest())).cloned().collect();
        records.sort_by_key(|record| (record.recorded_at(), record.digest()));
        let files: BTreeSet<_> = records
            .iter()
            .flat_map(|record| record.files())
            .filter(|file| self.has_file(*file))
            .collect();
        let is_partial = records.len() < self.kept();
        Selection { records, seals, files: files.into_iter().collect(), after: None, is_partial }
    }
}
