//! A seal: one author's signature over the digests of what it wrote in one act.
//!
//! Because it covers digests, a record can be left out of a bundle and the others still verify.

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use crate::{
    format::proof::{self, BadProof},
    value::{Did, Digest, Instant, Signer, json},
};

#[derive(Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Seal {
    pub digest: Digest,
    pub signer: Did,
    pub records: Vec<Digest>,
    pub json: Box<str>,
}

/// Why a JSON value is not a seal.
pub(crate) enum BadSeal {
    Proof(BadProof),
    /// It is properly signed, but its `records` is not a list of digests.
    Shape,
}

impl Seal {
    pub fn sign(records: Vec<Digest>, signer: &Signer, at: Instant) -> Self {
        let mut seal = json!({ "records": records });
        seal["proof"] = proof::sign(Digest::of(json::canonical(&seal)), signer, at);
        let json = json::canonical(&seal);
        Self { digest: Digest::of(&json), signer: signer.did(), records, json: json.into() }
    }

    /// Reads a seal and checks its signature.
    pub fn verify(seal: &Value) -> Result<Self, BadSeal> {
        let signer = proof::verify(&mut seal.clone()).map_err(BadSeal::Proof)?;
        let records = Vec::deserialize(&seal["records"]).map_err(|_| BadSeal::Shape)?;
        let json = json::canonical(seal);
        Ok(Self { digest: Digest::of(&json), signer, records, json: json.into() })
    }

    /// Whether what was stored still verifies, and is what its text says.
    pub fn is_intact(&self) -> bool {
        let Ok(seal) = serde_json::from_str(&self.json) else { return false };
        Self::verify(&seal).is_ok_and(|verified| verified == *self)
    }
}
