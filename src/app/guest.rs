//! Someone else's bundle, opened for reading. It lives in memory, and nothing of it is stored.

use std::sync::Arc;

use priors_core::{Did, Digest, File, Journal, Moment, View, bundle::Verified};

pub struct Guest {
    pub name: String,
    pub bundle: Arc<Verified>,
    journal: Journal,
    /// With none, each signer is taken at their word.
    owner: Option<Did>,
}

impl Guest {
    pub fn new(name: String, bundle: Arc<Verified>, now: priors_core::Instant) -> Self {
        let (batch, owner, mut journal) = (bundle.batch(), bundle.owner(), Journal::default());
        journal.append(batch);
        journal.apply_erasures(owner.unwrap_or(bundle.exporter()), now);
        batch.files().iter().for_each(|file| journal.load(file.digest(), Some(file.clone())));
        Self { name, bundle, journal, owner }
    }

    pub fn view(&self, moment: Moment) -> View<'_> {
        self.owner.map_or_else(
            || View::credulous(&self.journal, moment),
            |owner| View::new(&self.journal, owner, moment),
        )
    }

    pub fn file(&self, digest: Digest) -> Option<File> {
        self.bundle.batch().files().iter().find(|file| file.digest() == digest).cloned()
    }
}
