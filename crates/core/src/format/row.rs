//! A batch as storage keeps it: a few rows of bytes.
//!
//! A row is a header line and then postcard. Each record's envelope and summary are there beside
//! its canonical JSON, so opening a journal parses, hashes and verifies nothing. Both can be worked
//! out again from the JSON, which is how a later format would migrate. A file's bytes are stored
//! apart, and loaded when needed.

use std::sync::Arc;

use serde::Serialize;

use crate::{
    format::{Batch, File, Record, record::Envelope, seal::Seal, summary::Summary},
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
        let (files, count) = (
            self.file_digests().collect::<Vec<_>>(),
            self.records.len().max(self.seals.len()).div_ceil(ITEMS_IN_A_ROW),
        );
        (0..count.max(1)).map(move |at| {
            let records: Vec<_> =
                part(&self.records, at).iter().map(|record| record.to_store()).collect();
            bytes(
                HEADER,
                &(
                    self.starts_afresh && at == 0,
                    records,
                    part(&self.seals, at),
                    if at == 0 { &files[..] } else { &[] },
                ),
            )
        })
    }

    pub fn from_row(row: &[u8]) -> Result<Self, Damaged> {
        let is_newer = row
            .strip_prefix(FAMILY)
            .is_some_and(|rest| rest.first().is_some_and(u8::is_ascii_digit));
        let content = row.strip_prefix(HEADER).ok_or(if is_newer {
            Damaged::Newer
        } else {
            Damaged::Unreadable
        })?;
        let (starts_afresh, records, seals, stored_files): Row =
            postcard::from_bytes(content).map_err(|_| Damaged::Unreadable)?;
        Ok(Self {
            records: records.into_iter().map(|parts| Arc::new(Record::stored(parts))).collect(),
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
