//! A batch as storage keeps it: a few rows of bytes.
//!
//! A row is a header line and then postcard. Each record's envelope and summary are there beside
//! its canonical JSON, so opening a journal parses, hashes and verifies no record. Both can be
//! worked out again from the JSON, which is how a later format would migrate. A file's bytes are
//! stored apart, and loaded when needed.
//!
//! The version of the summaries and the copies of small files come last, where a reader that does
//! not expect them never looks. A copy is named by its own hash, so a damaged one is never found.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::{
    format::{
        Batch, File, Record,
        record::Envelope,
        seal::Seal,
        summary::{self, Summary, Tag},
    },
    value::Digest,
};

const FAMILY: &[u8] = b"priors-row/";
const HEADER: &[u8] = b"priors-row/1\n";
/// Large enough to read quickly, and small enough that handling one never freezes the page.
const ITEMS_IN_A_ROW: usize = 2000;
const FILES_IN_A_PARCEL: usize = 50;
/// Starts a parcel of files. A parcel that is a row starts with [`HEADER`].
const FILES_HEADER: &[u8] = &[0];

/// What follows the header. The order of the fields is the stored format. Records and seals are
/// borrowed for writing and owned when read.
#[derive(Serialize, Deserialize)]
struct Row<R, S> {
    starts_afresh: bool,
    records: Vec<R>,
    seals: S,
    files: Vec<Digest>,
}

/// What [`Record::to_store`] wrote, in its order.
#[derive(Deserialize)]
struct StoredRecord {
    digest: Digest,
    envelope: Envelope,
    summary: Summary,
    json: Box<str>,
}

impl StoredRecord {
    fn into_record(self) -> Record {
        Record::stored(self.digest, self.envelope, self.summary, self.json)
    }
}

/// Why a stored row cannot be read.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum Damaged {
    #[error("it was stored by a newer version of Priors")]
    Newer,
    #[error("some of what this browser stored can no longer be read")]
    Unreadable,
}

fn encode(header: &[u8], value: &impl Serialize) -> Vec<u8> {
    postcard::to_extend(value, header.to_vec()).expect("every length is known, and a Vec can grow")
}

fn items_in_row<T>(all: &[T], row: usize) -> &[T] {
    all.chunks(ITEMS_IN_A_ROW).nth(row).unwrap_or_default()
}

/// The digest and size of each file, and then their bytes end to end.
fn parcel_of_files(files: &[File]) -> Vec<u8> {
    let sizes: Vec<_> = files.iter().map(|file| (file.digest, file.bytes.len())).collect();
    let mut parcel = encode(FILES_HEADER, &sizes);
    for file in files {
        parcel.extend_from_slice(&file.bytes);
    }
    parcel
}

impl Batch {
    /// The rows to store, of which there is at least one.
    pub fn rows(&self) -> impl ExactSizeIterator<Item = Vec<u8>> {
        let count = self.records.len().max(self.seals.len()).div_ceil(ITEMS_IN_A_ROW);
        let files_beside = self.files_beside();
        (0..count.max(1))
            .map(move |at| self.row(at, &files_beside(items_in_row(&self.records, at))))
    }

    fn row(&self, at: usize, copies: &[&File]) -> Vec<u8> {
        let is_first = at == 0;
        let records = items_in_row(&self.records, at);
        let row = Row {
            starts_afresh: self.starts_afresh && is_first,
            records: records.iter().map(|record| record.to_store()).collect(),
            seals: items_in_row(&self.seals, at),
            files: if is_first { self.file_digests().collect() } else { Vec::new() },
        };
        let copies: Vec<_> = copies.iter().map(|file| file.bytes()).collect();
        encode(HEADER, &(row, summary::version(), copies))
    }

    /// Summaries of another version are worked out again, which takes as long as importing does.
    pub fn from_row(row: &[u8]) -> Result<Self, Damaged> {
        let Some(content) = row.strip_prefix(HEADER) else {
            let version = row.strip_prefix(FAMILY).and_then(|rest| rest.first());
            let is_newer = version.is_some_and(u8::is_ascii_digit);
            return Err(if is_newer { Damaged::Newer } else { Damaged::Unreadable });
        };
        let (row, rest): (Row<StoredRecord, Vec<Seal>>, _) =
            postcard::take_from_bytes(content).map_err(|_| Damaged::Unreadable)?;
        let (version, rest) = postcard::take_from_bytes::<Tag>(rest).unwrap_or_default();
        let is_current = version == summary::version();
        let copies: Vec<&[u8]> = postcard::from_bytes(rest).unwrap_or_default();
        let records = row.records.into_iter().map(StoredRecord::into_record);
        let records: Vec<_> = if is_current {
            records.map(Arc::new).collect()
        } else {
            // A damaged record keeps the summary that it has, until a check sets it aside.
            records.map(|stored| Arc::new(stored.reread().unwrap_or(stored))).collect()
        };
        Ok(Self {
            summaries_rebuilt: if is_current { 0 } else { records.len() },
            records,
            seals: row.seals.into_iter().map(Arc::new).collect(),
            files: Vec::new(),
            stored_files: row.files,
            copies: copies.into_iter().map(File::new).collect(),
            starts_afresh: row.starts_afresh,
        })
    }

    /// Its rows and then its files, for the way from a worker to the page.
    pub(crate) fn parcels(&self) -> impl Iterator<Item = Vec<u8>> {
        self.rows().chain(self.files.chunks(FILES_IN_A_PARCEL).map(parcel_of_files))
    }

    pub(crate) fn unpack(&mut self, parcel: &[u8]) -> Result<(), Damaged> {
        let Some(files) = parcel.strip_prefix(FILES_HEADER) else {
            let row = Self::from_row(parcel)?;
            // The files that the row lists are not stored yet: they follow in parcels of their own.
            self.extend(Self { stored_files: Vec::new(), copies: Vec::new(), ..row });
            return Ok(());
        };
        let (sizes, mut rest): (Vec<(Digest, usize)>, _) =
            postcard::take_from_bytes(files).map_err(|_| Damaged::Unreadable)?;
        for (digest, size) in sizes {
            let bytes = rest.split_off(..size).ok_or(Damaged::Unreadable)?;
            self.files.push(File { digest, bytes: bytes.into() });
        }
        Ok(())
    }
}

/// RFC 3339 in JSON, and plain numbers in a row.
pub(crate) mod instant {
    use chrono::{DateTime, FixedOffset};
    use serde::{Deserialize, Deserializer, Serialize, Serializer, de::Error};

    use crate::value::Instant;

    pub fn serialize<S: Serializer>(at: &Instant, to: S) -> Result<S::Ok, S::Error> {
        (at.timestamp(), at.timestamp_subsec_nanos(), at.offset().local_minus_utc()).serialize(to)
    }

    pub fn deserialize<'de, D: Deserializer<'de>>(from: D) -> Result<Instant, D::Error> {
        if from.is_human_readable() {
            return Instant::deserialize(from);
        }
        let (seconds, nanoseconds, offset) = Deserialize::deserialize(from)?;
        match (DateTime::from_timestamp(seconds, nanoseconds), FixedOffset::east_opt(offset)) {
            (Some(at), Some(zone)) => Ok(at.with_timezone(&zone)),
            _ => Err(Error::custom("not an instant")),
        }
    }
}
