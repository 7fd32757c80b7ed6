//! W3C Data Integrity proofs of the suite `eddsa-jcs-2022`.
//!
//! The signature covers the hash of the proof's own options followed by the hash of the document
//! without its proof, both in canonical JSON.

use chrono::{DateTime, SecondsFormat};
use serde_json::{Value, json};

use crate::value::{Did, Digest, Instant, Signer, json};

const FIXED: [(&str, &str); 3] = [
    ("type", "DataIntegrityProof"),
    ("cryptosuite", "eddsa-jcs-2022"),
    ("proofPurpose", "assertionMethod"),
];
/// 64 bytes never need more base58 digits than this. Decoding is quadratic, so look first.
const LONGEST_SIGNATURE: usize = 88;

/// Why the proof of a seal or a bundle does not hold.
#[derive(Debug, PartialEq, thiserror::Error)]
pub enum BadProof {
    #[error("it has no proof")]
    Missing,
    #[error("its proof's \"{0}\" must be \"{1}\"")]
    Unsupported(&'static str, &'static str),
    #[error("its proof's \"{0}\" is missing or malformed")]
    Malformed(&'static str),
    #[error("its signature does not match, so it was changed after signing")]
    Mismatch,
}

/// A proof over the document whose canonical form hashes to `document`.
pub(crate) fn sign(document: Digest, signer: &Signer, at: Instant) -> Value {
    let mut proof = json!({
        "created": at.to_utc().to_rfc3339_opts(SecondsFormat::Secs, true),
        "verificationMethod": signer.did().verification_method(),
    });
    for (key, value) in FIXED {
        proof[key] = value.into();
    }
    let signature = signer.sign(&message(&proof, document));
    proof["proofValue"] = format!("z{}", bs58::encode(signature).into_string()).into();
    proof
}

/// Takes the proof out of `secured` and returns the key that signed what remains.
pub(crate) fn verify(secured: &mut Value) -> Result<Did, BadProof> {
    verify_by(secured, |document| Digest::of(json::canonical(document)))
}

/// For a document of which the caller holds a part, and so must work out the digest.
pub(crate) fn verify_by(
    secured: &mut Value,
    digest: impl FnOnce(&Value) -> Digest,
) -> Result<Did, BadProof> {
    let proof = secured.as_object_mut().and_then(|document| document.remove("proof"));
    let Some(Value::Object(mut options)) = proof else { return Err(BadProof::Missing) };
    let signature = options.remove("proofValue");
    let signature = signature.as_ref().and_then(signature_bytes);
    let signature = signature.ok_or(BadProof::Malformed("proofValue"))?;
    let options = Value::Object(options);

    if let Some((key, value)) = FIXED.into_iter().find(|(key, value)| options[key] != *value) {
        return Err(BadProof::Unsupported(key, value));
    }
    let created = options["created"].as_str().map(DateTime::parse_from_rfc3339);
    if !matches!(created, Some(Ok(_))) {
        return Err(BadProof::Malformed("created"));
    }
    if options.get("@context").is_some_and(|context| *context != secured["@context"]) {
        return Err(BadProof::Malformed("@context"));
    }
    let signer = signer_of(&options).ok_or(BadProof::Malformed("verificationMethod"))?;
    let message = message(&options, digest(secured));
    if signer.signed(&message, &signature) { Ok(signer) } else { Err(BadProof::Mismatch) }
}

/// The key that a proof names, which says nothing of whether it signed.
fn signer_of(proof: &Value) -> Option<Did> {
    let method = proof["verificationMethod"].as_str()?;
    let did: Did = method.split_once('#')?.0.parse().ok()?;
    (did.verification_method() == method).then_some(did)
}

fn signature_bytes(value: &Value) -> Option<[u8; 64]> {
    let base58 =
        value.as_str()?.strip_prefix('z').filter(|text| text.len() <= LONGEST_SIGNATURE)?;
    bs58::decode(base58).into_vec().ok()?.try_into().ok()
}

fn message(options: &Value, document: Digest) -> Vec<u8> {
    [Digest::of(json::canonical(options)).bytes(), document.bytes()].concat()
}
