//! A bundle: records, their seals and their files under the exporter's own proof.
//!
//! The JSON is verified as it arrived. Only faults of JSON, envelope, digest or proof refuse a
//! bundle; what a body says is no concern of this module.

mod parsing;

use std::{collections::BTreeMap, sync::Arc};

use foldhash::{HashMap, HashSet};
use serde::{Deserialize, Serialize};
use serde_json::Value;
use sha2::{Digest as _, Sha256};
use smallvec::SmallVec;

use self::parsing::Parsed;
pub use self::parsing::resembles;
pub use crate::format::{proof::BadProof, selection::Selection};
use crate::{
    format::{Batch, Damaged, File, Record, proof, seal::Seal},
    value::{Did, Digest, json},
};

pub const FORMAT: &str = "priors-bundle/1";

/// A bundle whose every proof and digest holds. It comes from [`verify`], and is serialised only
/// to hand that result from one thread to another.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Verified {
    pub(crate) exporter: Did,
    /// It crosses from a worker in parcels, and not as JSON.
    #[serde(skip)]
    pub(crate) batch: Batch,
    /// If it was salvaged from a damaged bundle, how many records are known to be lost.
    pub(crate) lost: Option<usize>,
    /// For a file of changes, a record of the file before it.
    pub(crate) after: Option<Digest>,
    /// Its exporter left out some of their journal.
    #[serde(default)]
    pub(crate) is_partial: bool,
}

impl Verified {
    pub fn exporter(&self) -> Did {
        self.exporter
    }

    pub fn batch(&self) -> &Batch {
        &self.batch
    }

    pub fn lost(&self) -> Option<usize> {
        self.lost
    }

    pub fn parcels(&self) -> impl Iterator<Item = Vec<u8>> {
        self.batch.parcels()
    }

    pub fn unpack(&mut self, parcel: &[u8]) -> Result<(), Damaged> {
        self.batch.unpack(parcel)
    }

    /// Every key that signed something here, with the number of records that it wrote.
    pub fn signers(&self) -> BTreeMap<Did, usize> {
        let mut signers = BTreeMap::from([(self.exporter, 0)]);
        for run in self.batch.records.chunk_by(|one, next| one.author() == next.author()) {
            *signers.entry(run[0].author()).or_default() += run.len();
        }
        signers
    }
}

/// Why a bundle is refused. Positions count from 1.
#[derive(Debug, thiserror::Error)]
pub enum Fault {
    #[error("the file is empty")]
    Empty,
    #[error("the bundle is cut off: it ends early, at line {line}, column {column}")]
    CutOff { line: usize, column: usize },
    #[error("{}", parsing::describe(.0))]
    Json(serde_json::Error),
    #[error("this JSON is not a Priors bundle: its \"format\" is not \"{FORMAT}\"")]
    NotABundle,
    #[error("the bundle's format is {0}, which is newer than this version of Priors can read")]
    Newer(String),
    #[error("the bundle's \"{0}\" is missing or malformed")]
    Shape(&'static str),
    #[error("record {0} is malformed: {1}")]
    Record(usize, serde_json::Error),
    #[error("seal {0} does not list the digests of its records")]
    SealShape(usize),
    #[error("seal {0} is not valid: {1}")]
    Seal(usize, BadProof),
    #[error("record {0} ({1}) is covered by no seal, so it was edited or added after signing")]
    Unsealed(usize, String),
    #[error("record {at} is forged: its author is {author}, but its seal was signed by {signer}")]
    Forged { at: usize, author: Did, signer: Did },
    #[error("the attached file {0} does not match its digest, so it was changed after signing")]
    File(String),
    #[error("the bundle as a whole is not valid: {0}")]
    Proof(BadProof),
}

/// Reads a bundle, and checks every digest, seal and proof in it.
pub fn verify(bytes: &[u8]) -> Result<Verified, Fault> {
    let Parsed { mut bundle, mut records, mut seals, files } = parsing::parse(bytes)?;
    check_coverage(&records, &seals)?;
    if bundle.get("files").is_some_and(|files| !files.is_object()) {
        return Err(Fault::Shape("files"));
    }
    let mut files = files.map_err(Fault::File)?;
    files.sort_by_key(File::digest);
    // Last, because any edit breaks it and the checks above can say where the edit is.
    let exporter =
        proof::verify_by(&mut bundle, |rest| digest_with(rest, &records, &seals, &files))
            .map_err(Fault::Proof)?;

    let mut seen = HashSet::default();
    records.retain(|record| seen.insert(record.digest()));
    seals.retain(|seal| seen.insert(seal.digest));
    Ok(Verified {
        exporter,
        batch: Batch { records, seals, files, ..Batch::default() },
        lost: None,
        after: Digest::deserialize(&bundle["after"]).ok(),
        is_partial: bundle["partial"] == true,
    })
}

/// The digest of a bundle's canonical form, in which each record and seal is as it has already
/// been written.
fn digest_with(
    bundle: &Value,
    records: &[Arc<Record>],
    seals: &[Arc<Seal>],
    files: &[File],
) -> Digest {
    let mut members: Vec<_> = bundle.as_object().into_iter().flatten().collect();
    members.sort_by(|(one, _), (other, _)| one.encode_utf16().cmp(other.encode_utf16()));
    let mut hash = Sha256::new();
    for (at, (key, value)) in members.into_iter().enumerate() {
        hash.update(if at == 0 { "{" } else { "," });
        hash.update(json::canonical(&key.as_str().into()));
        hash.update(":");
        match key.as_str() {
            "records" => hash_list(&mut hash, records.iter().map(|record| record.json())),
            "seals" => hash_list(&mut hash, seals.iter().map(|seal| &*seal.json)),
            "files" => hash_files(&mut hash, files),
            _ => hash.update(json::canonical(value)),
        }
    }
    Digest::finish(hash.chain_update("}"))
}

fn hash_list<'a>(hash: &mut Sha256, items: impl Iterator<Item = &'a str>) {
    hash.update("[");
    for (at, item) in items.enumerate() {
        if at > 0 {
            hash.update(",");
        }
        hash.update(item);
    }
    hash.update("]");
}

/// Only one text decodes to each file, so this is the text that was read. Nothing in it is escaped.
fn hash_files(hash: &mut Sha256, files: &[File]) {
    hash.update("{");
    for (at, file) in files.iter().enumerate() {
        let opening = if at == 0 { "\"" } else { ",\"" };
        for piece in [opening, &file.digest().to_string(), "\":\"", &file.base64(), "\""] {
            hash.update(piece);
        }
    }
    hash.update("}");
}

/// Every record must be sealed by its author, and by nobody else.
fn check_coverage(records: &[Arc<Record>], seals: &[Arc<Seal>]) -> Result<(), Fault> {
    let mut signers: HashMap<&Digest, SmallVec<[&Did; 1]>> = HashMap::default();
    for seal in seals {
        for digest in &seal.records {
            signers.entry(digest).or_default().push(&seal.signer);
        }
    }
    for (record, at) in records.iter().zip(1..) {
        let author = record.author();
        let signers = signers.get(&record.digest());
        let signers = signers.ok_or_else(|| Fault::Unsealed(at, record.kind().into()))?;
        if let Some(&signer) = signers.iter().copied().find(|signer| **signer != author) {
            return Err(Fault::Forged { at, author, signer });
        }
    }
    Ok(())
}
