//! Taking from a damaged bundle every record whose seal still verifies.
//!
//! The bundle's JSON may be broken anywhere, so records and seals are looked for one by one. With
//! the exporter's proof gone nothing shows what was dropped, and a lost correction or withdrawal
//! leaves its predecessor standing.

use std::{
    collections::{HashMap, HashSet},
    sync::Arc,
};

use crate::{
    format::{Batch, File, Record, bundle::Verified, seal::Seal},
    kernel::trust::{Grant, Role},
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
    let mut sealed: HashSet<_> =
        seals.iter().flat_map(|seal| seal.records.iter().copied()).collect();
    let known = authors.len().max(sealed.len());
    // Removing each digest as it is found drops repeats too.
    records.retain(|record| sealed.remove(&record.digest()));

    let exporter = likely_owner(&records)?;
    let files = files(bytes, records.iter().flat_map(|record| record.files()).collect());
    let lost = known - records.len();
    Some(Verified {
        exporter,
        batch: Batch { records, seals, files, ..Batch::default() },
        lost: Some(lost),
        after: None,
    })
}

/// Every object, at any depth, that reads as a record or verifies as a seal.
fn records_and_seals(bytes: &[u8]) -> (Vec<Arc<Record>>, Vec<Arc<Seal>>) {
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

/// A file is the quoted text after its quoted digest.
fn files(bytes: &[u8], mut wanted: HashSet<Digest>) -> Vec<File> {
    let parts =
        bytes.split(|byte| *byte == b'"').map(|part| str::from_utf8(part).unwrap_or_default());
    let colons = parts.clone().skip(1);
    let contents = parts.clone().skip(2);
    let mut files = Vec::new();
    for ((name, colon), content) in parts.zip(colons).zip(contents) {
        if let Ok(digest) = name.parse::<Digest>()
            && colon.trim() == ":"
            && wanted.contains(&digest)
            && let Some(file) = File::from_base64(content)
            && file.digest() == digest
        {
            wanted.remove(&digest);
            files.push(file);
        }
    }
    files
}
