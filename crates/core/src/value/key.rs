//! Ed25519 keys. A writer is known only by its public key, spelled as a `did:key`.

use std::{fmt, str::FromStr};

use ed25519_dalek::{Signature, Signer as _, SigningKey, VerifyingKey};

use crate::value::{as_json_string, bits::Bits};

const SCHEME: &str = "did:key:";
/// The multicodec prefix of an Ed25519 public key.
const ED25519: [u8; 2] = [0xed, 0x01];
const MULTIBASE_LENGTH: usize = 48;

/// A writer's public key.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Did(Bits);

#[derive(Debug, thiserror::Error)]
#[error("a key is an Ed25519 did:key, which starts with did:key:z6Mk")]
pub struct NotADid;

impl Did {
    fn multibase(&self) -> String {
        format!("z{}", bs58::encode([&ED25519[..], &self.0.bytes()].concat()).into_string())
    }

    /// The end of the key, which is where two keys differ to the eye.
    pub fn short(&self) -> String {
        format!("…{}", &self.multibase()[MULTIBASE_LENGTH - 8..])
    }

    pub(crate) fn verification_method(&self) -> String {
        format!("{self}#{}", self.multibase())
    }

    pub(crate) fn signed(&self, message: &[u8], signature: &[u8; 64]) -> bool {
        VerifyingKey::from_bytes(&self.0.bytes())
            .and_then(|key| key.verify_strict(message, &Signature::from_bytes(signature)))
            .is_ok()
    }
}

impl FromStr for Did {
    type Err = NotADid;

    fn from_str(text: &str) -> Result<Self, NotADid> {
        let multibase = text.strip_prefix(SCHEME).filter(|rest| rest.len() == MULTIBASE_LENGTH);
        let base58 = multibase.and_then(|rest| rest.strip_prefix('z')).ok_or(NotADid)?;
        let bytes = bs58::decode(base58).into_vec().map_err(|_| NotADid)?;
        let key = bytes.strip_prefix(&ED25519).ok_or(NotADid)?;
        key.try_into().map(Bits::new).map(Self).map_err(|_| NotADid)
    }
}

impl fmt::Display for Did {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{SCHEME}{}", self.multibase())
    }
}

impl fmt::Debug for Did {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.short())
    }
}

as_json_string!(bytes Did, "^did:key:z6Mk[1-9A-HJ-NP-Za-km-z]{44}$");

/// A private key. It has no serialised form, so it cannot end up in a record or a bundle.
#[derive(Clone)]
pub struct Signer(SigningKey);

impl Signer {
    pub fn from_seed(seed: &[u8; 32]) -> Self {
        Self(SigningKey::from_bytes(seed))
    }

    pub fn did(&self) -> Did {
        Did(Bits::new(self.0.verifying_key().to_bytes()))
    }

    pub(crate) fn sign(&self, message: &[u8]) -> [u8; 64] {
        self.0.sign(message).to_bytes()
    }
}
