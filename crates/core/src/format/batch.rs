//! A batch: records, seals and files that are stored together or not at all.

use std::sync::Arc;

use base64::{Engine, engine::general_purpose::STANDARD};

use crate::{
    format::{Record, seal::Seal},
    value::Digest,
};

/// Records, seals and files that are stored together or not at all.
#[derive(Clone, Debug, Default)]
pub struct Batch {
    pub(crate) records: Vec<Arc<Record>>,
    pub(crate) seals: Vec<Arc<Seal>>,
    pub(crate) files: Vec<File>,
    /// Files whose bytes are in storage already.
    pub(crate) stored_files: Vec<Digest>,
    /// It starts a copy of the whole journal, which replaces all that was stored before it.
    pub(crate) starts_afresh: bool,
    /// How many of its records were stored with the summaries of another version.
    pub(crate) summaries_rebuilt: usize,
}

/// Bytes, named by their digest.
#[derive(Clone, Debug, PartialEq)]
pub struct File {
    pub(crate) digest: Digest,
    pub(crate) bytes: Arc<[u8]>,
}

impl File {
    pub fn new(bytes: impl Into<Arc<[u8]>>) -> Self {
        let bytes = bytes.into();
        Self { digest: Digest::of(&bytes), bytes }
    }

    pub fn digest(&self) -> Digest {
        self.digest
    }

    pub fn bytes(&self) -> &[u8] {
        &self.bytes
    }

    pub(crate) fn base64(&self) -> String {
        STANDARD.encode(&self.bytes)
    }

    pub(crate) fn from_base64(text: &str) -> Option<Self> {
        STANDARD.decode(text).ok().map(Self::new)
    }
}

impl Batch {
    pub fn is_empty(&self) -> bool {
        self.records.is_empty() && self.seals.is_empty() && self.files.is_empty()
    }

    pub fn records(&self) -> &[Arc<Record>] {
        &self.records
    }

    pub fn seal_count(&self) -> usize {
        self.seals.len()
    }

    pub fn files(&self) -> &[File] {
        &self.files
    }

    pub(crate) fn file_digests(&self) -> impl Iterator<Item = Digest> {
        self.files.iter().map(File::digest).chain(self.stored_files.iter().copied())
    }

    pub(crate) fn extend(&mut self, other: Self) {
        self.records.extend(other.records);
        self.seals.extend(other.seals);
        self.files.extend(other.files);
        self.stored_files.extend(other.stored_files);
    }
}
