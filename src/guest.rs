//! Someone else's bundle, opened for reading. It lives in memory, and nothing of it is stored.

use priors_core::{Did, Digest, File, Journal, Moment, View, bundle::Verified, trust::Grant};

pub struct Guest {
    pub name: String,
    pub exporter: Did,
    pub is_salvaged: bool,
    journal: Journal,
    files: Vec<File>,
    /// A whole journal says whose each key is. A few shared theses do not, and each signer is taken at their word.
    has_roles: bool,
}

impl Guest {
    pub fn new(name: String, bundle: &Verified, now: priors_core::Instant) -> Self {
        let (batch, mut journal) = (bundle.batch(), Journal::default());
        journal.append(batch);
        journal.apply_erasures(bundle.exporter(), now);
        batch.files().iter().for_each(|file| journal.load(file.digest(), Some(file.clone())));
        let has_roles = batch.records().iter().any(|record| record.is::<Grant>());
        Self {
            name,
            exporter: bundle.exporter(),
            is_salvaged: bundle.lost().is_some(),
            journal,
            files: batch.files().to_vec(),
            has_roles,
        }
    }

    pub fn view(&self, moment: Moment) -> View<'_> {
        if self.has_roles {
            View::new(&self.journal, self.exporter, moment)
        } else {
            View::credulous(&self.journal, moment)
        }
    }

    pub fn file(&self, digest: Digest) -> Option<File> {
        self.files.iter().find(|file| file.digest() == digest).cloned()
    }
}
