//! A seal: one author's signature over the digests of what it wrote in one act.
//!
//! Because it covers digests, a record can be left out of a bundle and the others still verify.

use serde::Deserialize;
use serde_json::{Value, json};

use crate::{
    format::proof,
    value::{Did, Digest, Instant, Signer, json},
};

#[derive(Debug, PartialEq, serde::Serialize, Deserialize)]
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

    /// Checks its signature. The inner nothing is a signed object that lists no digests.
    pub fn verify(seal: &Value) -> Result<Option<Self>, proof::BadProof> {
        let signer = proof::verify(&mut seal.clone())?;
        let json = json::canonical(seal);
        Ok(Vec::deserialize(&seal["records"]).ok().map(|records| Self {
            digest: Digest::of(&json),
            signer,
            records,
            json: json.into(),
        }))
    }

    /// Whether what was stored still verifies, and is what its text says.
    pub fn is_intact(&self) -> bool {
        serde_json::from_str(&self.json)
            .is_ok_and(|seal| Self::verify(&seal).is_ok_and(|again| again.as_ref() == Some(self)))
    }
}
