//! A batch: records, seals and files that are stored together or not at all.
//!
//! Its stored form is one line an item, holding the digest beside the canonical JSON, so opening
//! a journal hashes and verifies nothing. Canonical JSON has no line breaks. A file's line holds
//! only its digest; the bytes are stored apart and loaded when needed.

use std::{fmt::Write, sync::Arc};

use base64::{Engine, engine::general_purpose::STANDARD};
use serde::{Deserialize, Deserializer, Serialize, Serializer, de::Error};

use crate::{Digest, Record, seal::Seal};

const HEADER: &str = "priors-batch/1";

#[derive(Clone, Debug, Default)]
pub struct Batch {
    pub(crate) records: Vec<Arc<Record>>,
    pub(crate) seals: Vec<Arc<Seal>>,
    pub(crate) files: Vec<File>,
    /// Files whose bytes are already in storage.
    pub(crate) stored_files: Vec<Digest>,
}

/// Bytes that a record names by their digest.
#[derive(Clone, Debug, PartialEq)]
pub struct File {
    digest: Digest,
    bytes: Arc<[u8]>,
}

#[derive(Debug, thiserror::Error)]
pub enum Damaged {
    #[error("it was stored by a newer version of Priors")]
    Newer,
    #[error("line {0} of a stored batch is damaged")]
    Line(usize),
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

    pub fn encode(&self) -> String {
        let mut text = String::from(HEADER);
        let records = self.records.iter().map(|record| ('r', record.digest(), record.json()));
        let seals = self.seals.iter().map(|seal| ('s', seal.digest, &*seal.json));
        let files = self.file_digests().map(|digest| ('f', digest, ""));
        for (tag, digest, json) in records.chain(seals).chain(files) {
            // Writing to a String cannot fail.
            let _ = write!(text, "\n{tag} {digest} {json}");
        }
        text
    }

    /// Reads what [`Batch::encode`] wrote. It trusts the text: anything from outside must come
    /// through [`crate::bundle::verify`].
    pub fn decode(text: &str) -> Result<Self, Damaged> {
        let mut lines = text.split('\n');
        match lines.next() {
            Some(HEADER) => {}
            Some(header) if header.starts_with("priors-batch/") => return Err(Damaged::Newer),
            _ => return Err(Damaged::Line(1)),
        }
        let mut batch = Self::default();
        for (line, number) in lines.zip(2..) {
            batch.decode_line(line).ok_or(Damaged::Line(number))?;
        }
        Ok(batch)
    }

    fn decode_line(&mut self, line: &str) -> Option<()> {
        let mut parts = line.splitn(3, ' ');
        let (tag, digest, json) = (parts.next()?, parts.next()?.parse().ok()?, parts.next()?);
        match tag {
            "r" => self.records.push(Arc::new(Record::new(digest, json.into()).ok()?)),
            "s" => self.seals.push(Arc::new(Seal::new(digest, json.into())?)),
            "f" => self.stored_files.push(digest),
            _ => return None,
        }
        Some(())
    }

    pub(crate) fn file_digests(&self) -> impl Iterator<Item = Digest> {
        self.files.iter().map(File::digest).chain(self.stored_files.iter().copied())
    }
}

impl Serialize for File {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        self.base64().serialize(to)
    }
}

impl<'de> Deserialize<'de> for File {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        Self::from_base64(&String::deserialize(from)?).ok_or_else(|| Error::custom("not base64"))
    }
}

/// The form in which a batch passes between threads of one program.
impl Serialize for Batch {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        (self.encode(), &self.files).serialize(to)
    }
}

impl<'de> Deserialize<'de> for Batch {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        let (text, files): (String, Vec<File>) = Deserialize::deserialize(from)?;
        let batch = Self::decode(&text).map_err(Error::custom)?;
        Ok(Self { files, stored_files: Vec::new(), ..batch })
    }
}
