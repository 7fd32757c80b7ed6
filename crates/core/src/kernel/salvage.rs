//! Taking from a damaged bundle every record whose seal still verifies.
//!
//! The bundle's JSON may be broken anywhere, so records and seals are looked for one by one. With
//! the exporter's proof gone nothing shows what was dropped, and a lost correction or withdrawal
//! leaves its predecessor standing.

use std::sync::Arc;

use foldhash::{HashMap, HashSet};

use crate::{
    format::{Batch, File, Record, bundle::Verified, seal::Seal},
    kernel::{
        erasure::Erasure,
        trust::{Grant, Role},
    },
    value::{Did, Digest, json},
};

/// A brace that opens more than this is no record, and is not followed to its end.
const LARGEST_OBJECT: usize = 16 << 20;

/// What can be saved of a damaged bundle. Nothing, if no record in it verifies.
pub fn salvage(bytes: &[u8]) -> Option<Verified> {
    let (mut records, mut seals) = records_and_seals(bytes);
    let authors: HashMap<_, _> =
        records.iter().map(|record| (record.digest(), record.author())).collect();
    // A seal that claims another key's record is forged.
    seals.retain(|seal| {
        seal.records
            .iter()
            .all(|digest| authors.get(digest).is_none_or(|author| *author == seal.signer))
    });
    // Spare seals come first, and are kept only for what has lost its own.
    let mut sealed = HashSet::default();
    seals.reverse();
    seals.retain(|seal| {
        let before = sealed.len();
        sealed.extend(seal.records.iter().copied());
        sealed.len() > before
    });
    // Removing each digest as it is found drops repeats too.
    records.retain(|record| sealed.remove(&record.digest()));
    let lost = (authors.len() - records.len()).max(count_not_erased(sealed, &records));

    let exporter = likely_owner(&records)?;
    let files = files(bytes, records.iter().flat_map(|record| record.files()).collect());
    Some(Verified {
        exporter,
        batch: Batch { records, seals, files, ..Batch::default() },
        lost: Some(lost),
        after: None,
        is_partial: false,
    })
}

impl Verified {
    /// How many of the files that its records name are not in it, and were not erased.
    pub fn files_missing(&self) -> usize {
        let records = self.batch().records();
        let erased: HashSet<_> =
            erasures(records).flat_map(|erasure| erasure.sources.clone()).collect();
        let naming = records.iter().filter(|record| !erased.contains(&record.digest()));
        let mut named: HashSet<_> = naming.flat_map(|record| record.files()).collect();
        for file in self.batch().file_digests() {
            named.remove(&file);
        }
        named.len()
    }

    /// Whether it is all of a journal, as far as it shows: not salvaged, shared, a file of changes
    /// or short of a file.
    pub fn is_whole(&self) -> bool {
        let records = self.batch().records();
        let held: HashSet<_> = records.iter().map(|record| record.digest()).collect();
        let own_seals = self.batch().seals.iter().filter(|seal| seal.signer == self.exporter());
        let sealed = own_seals.flat_map(|seal| seal.records.iter().copied());
        let absent = sealed.filter(|digest| !held.contains(digest)).collect();
        self.lost.is_none()
            && self.after.is_none()
            && !self.is_partial
            && self.files_missing() == 0
            && count_not_erased(absent, records) == 0
    }
}

fn erasures(records: &[Arc<Record>]) -> impl Iterator<Item = Arc<Erasure>> {
    records.iter().filter(|record| record.is::<Erasure>()).filter_map(|record| record.body())
}

/// A seal goes on listing a record that was erased, and that one is not lost.
fn count_not_erased(mut absent: HashSet<Digest>, records: &[Arc<Record>]) -> usize {
    for erasure in erasures(records) {
        for tombstone in &erasure.tombstones {
            absent.remove(&tombstone.digest);
        }
    }
    absent.len()
}

/// Every object, at any depth, that reads as a record or verifies as a seal.
pub(crate) fn records_and_seals(bytes: &[u8]) -> (Vec<Arc<Record>>, Vec<Arc<Seal>>) {
    let mut records = Vec::new();
    let mut seals = Vec::new();
    for start in (1..bytes.len()).filter(|at| bytes[*at] == b'{') {
        let end = bytes.len().min(start + LARGEST_OBJECT);
        let Ok(object) = json::parse_start(&bytes[start..end]) else { continue };
        if let Ok(record) = Record::from_value(&object) {
            records.push(Arc::new(record));
        }
        if object.get("records").is_some()
            && let Ok(seal) = Seal::verify(&object)
        {
            seals.push(Arc::new(seal));
        }
    }
    (records, seals)
}

/// Whose journal it was: the last to write, of the keys that nobody calls an agent or a peer.
fn likely_owner(records: &[Arc<Record>]) -> Option<Did> {
    let others: HashSet<_> = records
        .iter()
        .filter(|record| record.is::<Grant>())
        .filter_map(|record| record.body::<Grant>())
        .filter(|grant| grant.role != Role::Me)
        .map(|grant| grant.key)
        .collect();
    let last = records
        .iter()
        .max_by_key(|record| (!others.contains(&record.author()), record.recorded_at()))?;
    Some(last.author())
}

/// A file is any quoted text that decodes to a wanted digest, even where its name is damaged.
fn files(bytes: &[u8], mut wanted: HashSet<Digest>) -> Vec<File> {
    let texts = bytes.split(|byte| *byte == b'"').filter_map(|part| str::from_utf8(part).ok());
    texts.filter_map(File::from_base64).filter(|file| wanted.remove(&file.digest())).collect()
}
