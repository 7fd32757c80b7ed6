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
    value::{Digest, json},
};

/// A brace that opens more than this is no record, and is not followed to its end.
const LARGEST_OBJECT: usize = 16 << 20;

/// Nothing, if no record in it verifies.
pub fn salvage(bytes: &[u8]) -> Option<Verified> {
    let (mut records, mut seals) = (Vec::new(), Vec::new());
    for start in (1..bytes.len()).filter(|at| bytes[*at] == b'{') {
        let Ok(object) = json::parse_start(&bytes[start..bytes.len().min(start + LARGEST_OBJECT)])
        else {
            continue;
        };
        records.extend(Record::from_value(&object).ok().map(Arc::new));
        seals.extend(
            object.get("records").and_then(|_| Seal::verify(&object).ok().flatten()).map(Arc::new),
        );
    }
    let authors: HashMap<_, _> =
        records.iter().map(|record| (record.digest(), record.author())).collect();
    seals.retain(|seal| {
        seal.records
            .iter()
            .all(|digest| authors.get(digest).is_none_or(|author| *author == seal.signer))
    });
    let mut sealed: HashSet<_> =
        seals.iter().flat_map(|seal| seal.records.iter().copied()).collect();
    let known = authors.len().max(sealed.len());
    records.retain(|record| sealed.remove(&record.digest()));

    // Whose journal it was: the last to write, of the keys that nobody calls an agent or a peer.
    let others: HashSet<_> = records
        .iter()
        .filter(|record| record.is::<Grant>())
        .filter_map(|record| record.body::<Grant>())
        .filter(|grant| grant.role != Role::Me)
        .map(|grant| grant.key)
        .collect();
    let exporter = records
        .iter()
        .max_by_key(|record| (!others.contains(&record.author()), record.recorded_at()))?
        .author();
    let (files, lost) = (
        files(bytes, records.iter().flat_map(|record| record.files()).collect()),
        Some(known - records.len()),
    );
    Some(Verified {
        exporter,
        batch: Batch { records, seals, files, ..Batch::default() },
        lost,
        after: None,
    })
}

/// A file is the quoted text after its quoted digest.
fn files(bytes: &[u8], mut wanted: HashSet<Digest>) -> Vec<File> {
    let parts =
        || bytes.split(|byte| *byte == b'"').map(|part| str::from_utf8(part).unwrap_or_default());
    let file = |((name, colon), content): ((&str, &str), &str)| {
        let digest =
            name.parse().ok().filter(|digest| colon.trim() == ":" && wanted.contains(digest))?;
        File::from_base64(content).filter(|file| file.digest() == digest && wanted.remove(&digest))
    };
    parts().zip(parts().skip(1)).zip(parts().skip(2)).filter_map(file).collect()
}
