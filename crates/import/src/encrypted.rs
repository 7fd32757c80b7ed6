//! Backups under a passphrase, in the age format, so that any age tool opens them too.

use std::io::Read;

use age::{DecryptError, Decryptor, armor::ArmoredReader, scrypt};

use crate::{Answers, Error, LARGEST_BUNDLE, Question};

/// As a power of two. It takes 128 MB, which a phone can spare, whichever device made the backup.
const WORK: u8 = 17;
/// Other age tools choose 18, or a little more on a fast machine. This takes 1 GB.
const MOST_WORK: u8 = 20;

pub fn looks_like(bytes: &[u8]) -> bool {
    bytes.starts_with(b"age-encryption.org/")
        || bytes.starts_with(b"-----BEGIN AGE ENCRYPTED FILE-----")
}

pub fn encrypt(bytes: &[u8], passphrase: &str) -> Result<Vec<u8>, Error> {
    let mut recipient = scrypt::Recipient::new(passphrase.into());
    recipient.set_work_factor(WORK);
    age::encrypt(&recipient, bytes).map_err(|error| Error::Bundle(error.to_string()))
}

/// When asked to salvage, gives what comes before any damage.
pub(crate) fn decrypt(bytes: &[u8], answers: &Answers) -> Result<Vec<u8>, Error> {
    let damaged = || Error::Bundle("the encrypted file is damaged or cut off".into());
    let file = Decryptor::new(ArmoredReader::new(bytes)).map_err(|_| damaged())?;
    if !file.is_scrypt() {
        return Err(Error::Bundle(
            "this file is encrypted to a key and not a passphrase; decrypt it with age first"
                .into(),
        ));
    }
    let Some(passphrase) = answers.passphrase.as_deref() else {
        return Err(Error::Ambiguous(Question::Passphrase { was_wrong: false }));
    };
    let mut identity = scrypt::Identity::new(passphrase.into());
    identity.set_max_work_factor(MOST_WORK);
    let reader = file.decrypt(std::iter::once(&identity as _)).map_err(|error| match error {
        DecryptError::DecryptionFailed
        | DecryptError::KeyDecryptionFailed
        | DecryptError::NoMatchingKeys => {
            Error::Ambiguous(Question::Passphrase { was_wrong: true })
        }
        DecryptError::ExcessiveWork { .. } => Error::Bundle(
            "this file needs more memory to open than a browser has; decrypt it with age first"
                .into(),
        ),
        _ => damaged(),
    })?;
    let mut plain = Vec::new();
    let is_whole = reader.take(LARGEST_BUNDLE as u64).read_to_end(&mut plain).is_ok();
    if is_whole || answers.salvage { Ok(plain) } else { Err(damaged()) }
}
