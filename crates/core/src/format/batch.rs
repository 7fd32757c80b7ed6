//! A batch: records, seals and files that are stored together or not at all.

use std::{cell::LazyCell, sync::Arc};

use base64::{Engine, engine::general_purpose::STANDARD};
use foldhash::HashMap;

use crate::{
    format::{Record, seal::Seal},
    record_types,
    value::Digest,
};

/// A larger file is worth a read of its own. This holds a few months of closes.
const LARGEST_COPY: usize = 2048;

/// Records, seals and files that are stored together or not at all.
#[derive(Clone, Debug, Default)]
pub struct Batch {
    pub(crate) records: Vec<Arc<Record>>,
    pub(crate) seals: Vec<Arc<Seal>>,
    pub(crate) files: Vec<File>,
    /// Files whose bytes are in storage already.
    pub(crate) stored_files: Vec<Digest>,
    /// The bytes of some of those. See [`Batch::files_beside`].
    pub(crate) copies: Vec<File>,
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

    pub(crate) fn is_small(&self) -> bool {
        self.bytes.len() <= LARGEST_COPY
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

    /// Gives, for some of its records, the files that are stored beside them as well as apart.
    /// Reading years of daily closes a file at a time would take longer than all else.
    pub(crate) fn files_beside<'b>(&'b self) -> impl Fn(&[Arc<Record>]) -> Vec<&'b File> {
        let small = LazyCell::new(|| {
            let all = self.files.iter().chain(&self.copies);
            let small = all.filter(|file| file.is_small());
            small.map(|file| (file.digest, file)).collect::<HashMap<_, _>>()
        });
        move |records| {
            let has_daily_files = |record: &&Arc<Record>| {
                record.files().next().is_some()
                    && record_types::codec(record.kind()).is_some_and(|it| it.has_daily_files)
            };
            let named = records.iter().filter(has_daily_files).flat_map(|record| record.files());
            named.filter_map(|digest| small.get(&digest).copied()).collect()
        }
    }

    pub(crate) fn extend(&mut self, other: Self) {
        self.records.extend(other.records);
        self.seals.extend(other.seals);
        self.files.extend(other.files);
        self.stored_files.extend(other.stored_files);
        self.copies.extend(other.copies);
    }
}
