//! A bundle: records, their seals and their files under the exporter's own proof.
//!
//! The JSON is verified as it arrived. Only faults of JSON, envelope, digest or proof refuse a
//! bundle; what a body says is no concern of this module.

use std::{
    collections::{BTreeMap, HashMap, HashSet},
    sync::Arc,
};

use serde::{Deserialize, Serialize};
use serde_json::Value;

pub use crate::proof::BadProof;
use crate::{Batch, Did, Digest, File, Instant, Record, Signer, json, proof, seal::Seal};

pub const FORMAT: &str = "priors-bundle/1";

/// A bundle whose every proof and digest holds. It comes from [`verify`], and is serialised only
/// to hand that result from one thread to another.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Verified {
    exporter: Did,
    batch: Batch,
}

impl Verified {
    pub fn exporter(&self) -> Did {
        self.exporter
    }

    pub fn batch(&self) -> &Batch {
        &self.batch
    }

    /// Every key that signed something here, with the number of records that it wrote.
    pub fn signers(&self) -> BTreeMap<Did, usize> {
        let mut signers = BTreeMap::from([(self.exporter, 0)]);
        for record in &self.batch.records {
            *signers.entry(record.author()).or_default() += 1;
        }
        signers
    }
}

/// Positions count from 1.
#[derive(Debug, thiserror::Error)]
pub enum Fault {
    #[error("the file is empty")]
    Empty,
    #[error("the bundle is cut off: it ends early, at line {line}, column {column}")]
    CutOff { line: usize, column: usize },
    #[error("the bundle is not valid JSON: {0}")]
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

pub fn verify(bytes: &[u8]) -> Result<Verified, Fault> {
    let mut bundle = parse(bytes)?;
    let list = |key| bundle[key].as_array().ok_or(Fault::Shape(key));
    let records = (list("records")?.iter().zip(1..))
        .map(|(record, at)| Record::from_value(record).map_err(|error| Fault::Record(at, error)))
        .collect::<Result<Vec<_>, _>>()?;
    let seals = (list("seals")?.iter().zip(1..))
        .map(|(seal, at)| verify_seal(seal, at))
        .collect::<Result<Vec<_>, _>>()?;
    check_coverage(&records, &seals)?;
    let files = verify_files(&bundle)?;
    // Last, because any edit breaks it and the checks above can say where the edit is.
    let exporter = proof::verify(&mut bundle).map_err(Fault::Proof)?;

    let mut seen = HashSet::new();
    let records = records.into_iter().filter(|r| seen.insert(r.digest())).map(Arc::new).collect();
    let seals = seals.into_iter().filter(|seal| seen.insert(seal.digest)).map(Arc::new).collect();
    Ok(Verified { exporter, batch: Batch { records, seals, files, stored_files: Vec::new() } })
}

fn parse(bytes: &[u8]) -> Result<Value, Fault> {
    let bytes = bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(bytes);
    if bytes.trim_ascii().is_empty() {
        return Err(Fault::Empty);
    }
    let bundle = json::parse(bytes).map_err(|error| match error.is_eof() {
        true => Fault::CutOff { line: error.line(), column: error.column() },
        false => Fault::Json(error),
    })?;
    match bundle["format"].as_str() {
        Some(FORMAT) => Ok(bundle),
        Some(format) if format.starts_with("priors-bundle/") => Err(Fault::Newer(format.into())),
        _ => Err(Fault::NotABundle),
    }
}

fn verify_seal(seal: &Value, at: usize) -> Result<Seal, Fault> {
    proof::verify(&mut seal.clone()).map_err(|bad| Fault::Seal(at, bad))?;
    let json = json::canonical(seal);
    Seal::new(Digest::of(&json), json.into()).ok_or(Fault::SealShape(at))
}

fn check_coverage(records: &[Record], seals: &[Seal]) -> Result<(), Fault> {
    let mut signers: HashMap<Digest, Vec<Did>> = HashMap::new();
    for seal in seals {
        for digest in &seal.records {
            signers.entry(*digest).or_default().push(seal.signer);
        }
    }
    for (record, at) in records.iter().zip(1..) {
        let author = record.author();
        let signers = signers.get(&record.digest());
        let signers = signers.ok_or_else(|| Fault::Unsealed(at, record.kind().into()))?;
        if let Some(&signer) = signers.iter().find(|signer| **signer != author) {
            return Err(Fault::Forged { at, author, signer });
        }
    }
    Ok(())
}

fn verify_files(bundle: &Value) -> Result<Vec<File>, Fault> {
    let Some(files) = bundle.get("files") else { return Ok(Vec::new()) };
    let verify = |(name, content): (&String, &Value)| {
        let file = content.as_str().and_then(File::from_base64);
        file.filter(|file| file.digest().to_string() == *name).ok_or(Fault::File(name.clone()))
    };
    files.as_object().ok_or(Fault::Shape("files"))?.iter().map(verify).collect()
}

/// Records chosen for export, with the seals that cover them.
pub struct Selection {
    pub(crate) records: Vec<Arc<Record>>,
    pub(crate) seals: Vec<Arc<Seal>>,
    pub(crate) files: Vec<Digest>,
}

impl Selection {
    pub fn records(&self) -> &[Arc<Record>] {
        &self.records
    }

    /// The files to load and hand to [`Selection::sign`].
    pub fn files(&self) -> &[Digest] {
        &self.files
    }

    /// The bundle's text. The parts are canonical already, so they are joined in key order and
    /// not canonicalised again.
    pub fn sign(&self, files: &[File], exporter: &Signer, at: Instant) -> String {
        let files = files.iter().map(|file| (file.digest().to_string(), file.base64().into()));
        let files = json::canonical(&Value::Object(files.collect()));
        let records: Vec<_> = self.records.iter().map(|record| record.json()).collect();
        let seals: Vec<_> = self.seals.iter().map(|seal| &*seal.json).collect();
        let (records, seals) = (records.join(","), seals.join(","));
        let mut text = format!(
            r#"{{"files":{files},"format":"{FORMAT}","records":[{records}],"seals":[{seals}]}}"#
        );
        let proof = proof::sign(Digest::of(&text), exporter, at);
        text.pop();
        text + &format!(",\"proof\":{}}}\n", json::canonical(&proof))
    }
}
