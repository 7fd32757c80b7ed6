//! A batch as storage keeps it: a few rows of bytes.
//!
//! A row is a header line and then postcard. Each record's envelope and summary are there beside
//! its canonical JSON, so opening a journal parses, hashes and verifies nothing. Both can be worked
//! out again from the JSON, which is how a later format would migrate. A file's bytes are stored
//! apart, and loaded when needed.
//!
//! The version of the summaries comes last, where a reader that does not expect it never looks.

use std::sync::Arc;

use serde::Serialize;

use crate::{
    format::{
        Batch, File, Record,
        record::Envelope,
        seal::Seal,
        summary::{self, Summary},
    },
    value::Digest,
};

const FAMILY: &[u8] = b"priors-row/";
const HEADER: &[u8] = b"priors-row/1\n";
/// Large enough to read quickly, and small enough that handling one never freezes the page.
const ITEMS_IN_A_ROW: usize = 2000;
const FILES_IN_A_PARCEL: usize = 50;

type Row = (bool, Vec<(Digest, Envelope, Summary, Box<str>)>, Vec<Seal>, Vec<Digest>);

#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum Damaged {
    #[error("it was stored by a newer version of Priors")]
    Newer,
    #[error("some of what this browser stored can no longer be read")]
    Unreadable,
}

fn bytes(start: &[u8], value: &impl Serialize) -> Vec<u8> {
    postcard::to_extend(value, start.to_vec()).expect("every length is known, and a Vec can grow")
}

fn part<T>(all: &[T], at: usize) -> &[T] {
    all.chunks(ITEMS_IN_A_ROW).nth(at).unwrap_or_default()
}

impl Batch {
    /// At least one.
    pub fn rows(&self) -> impl ExactSizeIterator<Item = Vec<u8>> {
        let count = self.records.len().max(self.seals.len()).div_ceil(ITEMS_IN_A_ROW);
        (0..count.max(1)).map(|at| self.row(at))
    }

    fn row(&self, at: usize) -> Vec<u8> {
        let is_first = at == 0;
        let records: Vec<_> =
            part(&self.records, at).iter().map(|record| record.to_store()).collect();
        let files: Vec<_> = if is_first { self.file_digests().collect() } else { Vec::new() };
        let row = (self.starts_afresh && is_first, records, part(&self.seals, at), files);
        bytes(HEADER, &(row, summary::version()))
    }

    /// Summaries of another version are worked out again, which takes as long as importing does.
    pub fn from_row(row: &[u8]) -> Result<Self, Damaged> {
        let Some(content) = row.strip_prefix(HEADER) else {
            let version = row.strip_prefix(FAMILY).and_then(|rest| rest.first());
            let is_newer = version.is_some_and(u8::is_ascii_digit);
            return Err(if is_newer { Damaged::Newer } else { Damaged::Unreadable });
        };
        let ((starts_afresh, records, seals, stored_files), rest): (Row, _) =
            postcard::take_from_bytes(content).map_err(|_| Damaged::Unreadable)?;
        let is_current = postcard::from_bytes(rest) == Ok(summary::version());
        let records = records.into_iter().map(Record::stored);
        let records: Vec<_> = if is_current {
            records.map(Arc::new).collect()
        } else {
            // A damaged record keeps the summary that it has, until a check sets it aside.
            records.map(|stored| Arc::new(stored.reread().unwrap_or(stored))).collect()
        };
        Ok(Self {
            summaries_rebuilt: if is_current { 0 } else { records.len() },
            records,
            seals: seals.into_iter().map(Arc::new).collect(),
            files: Vec::new(),
            stored_files,
            starts_afresh,
        })
    }

    /// Its rows and then its files, for the way from a worker to the page.
    pub(crate) fn parcels(&self) -> impl Iterator<Item = Vec<u8>> {
        let files = self.files.chunks(FILES_IN_A_PARCEL).map(|files| {
            let sizes: Vec<_> = files.iter().map(|file| (file.digest, file.bytes.len())).collect();
            files.iter().fold(bytes(&[0], &sizes), |mut parcel, file| {
                parcel.extend_from_slice(&file.bytes);
                parcel
            })
        });
        self.rows().chain(files)
    }

    pub(crate) fn unpack(&mut self, parcel: &[u8]) -> Result<(), Damaged> {
        let Some(files) = parcel.strip_prefix(&[0]) else {
            return Self::from_row(parcel)
                .map(|row| self.extend(Self { stored_files: Vec::new(), ..row }));
        };
        let (sizes, mut rest): (Vec<(Digest, usize)>, _) =
            postcard::take_from_bytes(files).map_err(|_| Damaged::Unreadable)?;
        for (digest, size) in sizes {
            self.files.push(File {
                digest,
                bytes: rest.split_off(..size).ok_or(Damaged::Unreadable)?.into(),
            });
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
        let parts =
            DateTime::from_timestamp(seconds, nanoseconds).zip(FixedOffset::east_opt(offset));
        parts
            .map(|(at, zone)| at.with_timezone(&zone))
            .ok_or_else(|| Error::custom("not an instant"))
    }
}
