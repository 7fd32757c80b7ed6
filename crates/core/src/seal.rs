//! A seal: one author's signature over the digests of what it wrote in one act.
//!
//! Because it covers digests, a record can be left out of a bundle and the others still verify.

use serde::Deserialize;
use serde_json::{Value, json};

use crate::{Did, Digest, Instant, Signer, json, proof};

#[derive(Debug)]
pub(crate) struct Seal {
    pub digest: Digest,
    pub signer: Did,
    pub records: Vec<Digest>,
    pub json: Box<str>,
}

impl Seal {
    pub fn sign(records: Vec<Digest>, signer: &Signer, at: Instant) -> Self {
        let mut seal = json!({ "records": records });
        seal["proof"] = proof::sign(Digest::of(json::canonical(&seal)), signer, at);
        let json = json::canonical(&seal);
        Self { digest: Digest::of(&json), signer: signer.did(), records, json: json.into() }
    }

    /// Reads a seal without checking its signature. `json` must be its canonical form.
    pub fn new(digest: Digest, json: Box<str>) -> Option<Self> {
        let seal: Value = serde_json::from_str(&json).ok()?;
        let records = Vec::deserialize(&seal["records"]).ok()?;
        Some(Self { digest, signer: proof::signer_of(&seal["proof"])?, records, json })
    }
}
