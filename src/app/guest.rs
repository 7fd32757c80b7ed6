//! Someone else's bundle, opened for reading. It lives in memory, and nothing of it is stored.

use std::sync::Arc;

use priors_core::{Did, Digest, File, Instant, Journal, Moment, View, bundle::Verified};

pub struct Guest {
    pub name: String,
    pub bundle: Arc<Verified>,
    journal: Journal,
    /// With none, each signer is taken at their word.
    owner: Option<Did>,
}

impl Guest {
    pub fn new(name: String, bundle: Arc<Verified>, now: Instant) -> Self {
        let batch = bundle.batch();
        let owner = bundle.owner();
        let mut journal = Journal::default();
        journal.append(batch);
        journal.apply_erasures(owner.unwrap_or(bundle.exporter()), now);
        for file in batch.files() {
            journal.load(file.digest(), Some(file.clone()));
        }
        Self { name, bundle, journal, owner }
    }

    pub fn view(&self, moment: Moment) -> View<'_> {
        let moment = self.journal.read_only(moment);
        match self.owner {
            Some(owner) => View::new(&self.journal, owner, moment),
            None => View::credulous(&self.journal, moment),
        }
    }

    pub fn file(&self, digest: Digest) -> Option<File> {
        self.bundle.batch().files().iter().find(|file| file.digest() == digest).cloned()
    }
}
