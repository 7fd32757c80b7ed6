//! Bulky content that lives in a file beside its record, and is loaded only when it is needed.
//!
//! The core does no I/O. A view that meets a file it lacks notes the digest and answers "not yet";
//! the caller loads what was wanted into the journal and asks again.

use std::{
    any::Any,
    collections::hash_map::Entry,
    sync::{Arc, OnceLock},
};

use serde::{Serialize, de::DeserializeOwned};

use crate::{
    format::{Batch, File},
    kernel::{Journal, View, recall::Edition},
    value::{
        Digest, Refusal,
        figure::{Caveat, Figure},
        refusal::ensure,
    },
};

/// The JSON content of a file.
pub(crate) trait Attached: Serialize + DeserializeOwned + Send + Sync + 'static {
    /// What the rules rely on.
    fn is_sound(&self) -> bool;

    fn to_file(&self) -> Result<File, Refusal> {
        ensure(self.is_sound(), "Some of these figures are out of range.")?;
        serde_json::to_vec(self).map(File::new).map_err(|error| Refusal::invalid(error.to_string()))
    }
}

#[derive(Default)]
pub(crate) struct Loaded {
    /// Absent when the store could not supply it.
    file: Option<File>,
    parsed: OnceLock<Option<Arc<dyn Any + Send + Sync>>>,
}

impl Loaded {
    /// The file is parsed once, as the type that is first asked for.
    fn content<T: Attached>(&self) -> Option<Arc<T>> {
        let parsed = self.parsed.get_or_init(|| self.parse::<T>());
        parsed.clone()?.downcast().ok()
    }

    fn parse<T: Attached>(&self) -> Option<Arc<dyn Any + Send + Sync>> {
        let content: T = serde_json::from_slice(self.file.as_ref()?.bytes()).ok()?;
        if !content.is_sound() {
            return None;
        }
        Some(Arc::new(content))
    }
}

impl Journal {
    /// Answers a view's want, with `None` if the file is missing or damaged.
    pub fn load(&mut self, digest: Digest, file: Option<File>) {
        if let Some(known) = self.loaded.get(&digest) {
            if known.file == file {
                return;
            }
            self.edition = Edition::default();
        }
        self.failed_loads.retain(|failed| *failed != digest);
        self.loaded.insert(digest, Arc::new(Loaded { file, ..Loaded::default() }));
    }

    /// Loads the files that storage keeps beside the records of a batch that has been appended.
    pub(crate) fn load_copies(&mut self, batch: &Batch) {
        for file in batch.files_beside()(&batch.records) {
            if self.has_file(file.digest()) {
                self.load(file.digest(), Some(file.clone()));
            }
        }
    }

    pub(crate) fn loaded_file(&self, digest: Digest) -> Option<File> {
        self.loaded.get(&digest)?.file.clone()
    }

    /// Forgets what has been erased.
    pub(super) fn unload_unnamed(&mut self) {
        for file in self.unnamed_files().collect::<Vec<_>>() {
            if self.loaded.remove(&file).is_some() {
                self.edition = Edition::default();
            }
        }
    }

    /// Answers a view's want for now, so that it does not wait for ever on a store that has failed.
    pub(crate) fn load_failed(&mut self, digest: Digest) {
        if let Entry::Vacant(unanswered) = self.loaded.entry(digest) {
            unanswered.insert(Arc::default());
            self.failed_loads.push(digest);
        }
    }

    pub(crate) fn has_failed_loads(&self) -> bool {
        !self.failed_loads.is_empty()
    }

    pub(crate) fn forget_failed_loads(&mut self) {
        for digest in self.failed_loads.drain(..) {
            self.loaded.remove(&digest);
        }
        self.edition = Edition::default();
    }
}

impl View<'_> {
    /// The files that this view has needed and not had.
    pub fn wanted(&self) -> Vec<Digest> {
        self.wanted.borrow().iter().copied().collect()
    }

    pub(crate) fn attached<T: Attached>(&self, digest: Digest) -> Figure<Arc<T>> {
        self.loaded(digest)
            .and_then(|loaded| Figure::or_missing(loaded.content(), Caveat::FileUnreadable))
    }

    pub(crate) fn file(&self, digest: Digest) -> Figure<File> {
        self.loaded(digest)
            .and_then(|loaded| Figure::or_missing(loaded.file.clone(), Caveat::FileUnreadable))
    }

    fn loaded(&self, digest: Digest) -> Figure<&Loaded> {
        match self.journal.loaded.get(&digest) {
            Some(loaded) => Figure::Comparable(loaded),
            None if !self.journal.has_file(digest) => Figure::missing(Caveat::FileUnreadable),
            None => {
                self.wanted.borrow_mut().insert(digest);
                Figure::missing(Caveat::Loading)
            }
        }
    }
}
