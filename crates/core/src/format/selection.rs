//! Chosen records, on their way to becoming a bundle.
//!
//! A bundle is signed in canonical order and written in another, so that a file that is cut off
//! gives back every record before the cut: seals come before the records, and files last.

use std::{iter::once, sync::Arc};

use sha2::{Digest as _, Sha256};

use crate::{
    format::{File, Record, bundle::FORMAT, proof, seal::Seal},
    value::{Digest, Instant, Signer, json},
};

const SPARE_SEALS: &str = "spare_seals";
const ORDER: [&str; 6] = ["format", "partial", "after", "seals", "records", "files"];
const ORDER_WITH_SPARES: [&str; 7] =
    ["format", "partial", "after", SPARE_SEALS, "records", "seals", "files"];
const RECORDS_IN_A_SPARE_SEAL: usize = 1000;

/// The records chosen for a bundle, with the seals and files that they need.
pub struct Selection {
    pub(crate) records: Vec<Arc<Record>>,
    pub(crate) seals: Vec<Arc<Seal>>,
    pub(crate) files: Vec<Digest>,
    /// For a file of changes, a record of the file before it.
    pub(crate) after: Option<Digest>,
    /// The journal has records that are not chosen.
    pub(crate) is_partial: bool,
}

/// A key of the bundle, and a part of the text of its value.
type Piece = (&'static str, String);

/// A bundle's text as it is gathered, a piece at a time and in canonical order.
#[derive(Default)]
pub(crate) struct Text {
    hash: Sha256,
    members: Vec<(&'static str, Vec<String>)>,
}

fn opening(at: usize, key: &str) -> String {
    format!("{}\"{key}\":", if at == 0 { '{' } else { ',' })
}

impl Text {
    pub fn push(&mut self, (key, text): Piece) {
        match self.members.last_mut() {
            Some((last, texts)) if *last == key => {
                self.hash.update(&text);
                texts.push(text);
            }
            _ => {
                self.hash.update(opening(self.members.len(), key));
                self.hash.update(&text);
                self.members.push((key, vec![text]));
            }
        }
    }

    /// The text as it is written, with the proof.
    pub fn sign(mut self, exporter: &Signer, at: Instant) -> Vec<String> {
        let unsigned = Digest::finish(self.hash.chain_update("}"));
        let proof = json::canonical(&proof::sign(unsigned, exporter, at));
        let has_spares = self.members.iter().any(|(key, _)| *key == SPARE_SEALS);
        let order: &[&str] = if has_spares { &ORDER_WITH_SPARES } else { &ORDER };
        self.members.sort_by_key(|(key, _)| order.iter().position(|known| known == key));

        let mut written = Vec::new();
        for (place, (key, texts)) in self.members.into_iter().enumerate() {
            written.push(opening(place, key));
            written.extend(texts);
        }
        written.push(format!(",\"proof\":{proof}}}\n"));
        written
    }
}

/// A JSON list or object, `size` members to a piece.
fn joined<T>(
    key: &'static str,
    [open, close]: [char; 2],
    items: &[T],
    size: usize,
    text: impl Fn(&T) -> String,
) -> impl Iterator<Item = Piece> {
    let members = items.chunks(size).enumerate().map(move |(at, chunk)| {
        let members = chunk.iter().map(&text);
        // An empty first member puts a comma between this piece and the one before.
        let texts: Vec<_> =
            if at == 0 { members.collect() } else { once(String::new()).chain(members).collect() };
        texts.join(",")
    });
    once(String::from(open))
        .chain(members)
        .chain([String::from(close)])
        .map(move |text| (key, text))
}

fn length_of(seals: &[Arc<Seal>]) -> usize {
    seals.iter().map(|seal| seal.json.len()).sum()
}

impl Selection {
    pub fn records(&self) -> &[Arc<Record>] {
        &self.records
    }

    /// The caller loads these, since only their digests are in memory.
    pub fn files(&self) -> &[Digest] {
        &self.files
    }

    /// All but the proof, in canonical order. `files` are in the order of their digests.
    pub(crate) fn pieces(
        &self,
        files: &[File],
        exporter: &Signer,
        at: Instant,
    ) -> impl Iterator<Item = Piece> {
        let after = self.after.map(|after| ("after", format!("\"{after}\"")));
        let partial = self.is_partial.then(|| ("partial", true.to_string()));
        let spares = self.spare_seals(exporter, at).map(|seals| {
            let texts: Vec<_> = seals.iter().map(|seal| &*seal.json).collect();
            (SPARE_SEALS, format!("[{}]", texts.join(",")))
        });
        let file = |file: &File| format!("\"{}\":\"{}\"", file.digest(), file.base64());
        after
            .into_iter()
            .chain(joined("files", ['{', '}'], files, 20, file))
            .chain([("format", format!("\"{FORMAT}\""))])
            .chain(partial)
            .chain(joined("records", ['[', ']'], &self.records, 1000, |record| {
                record.json().into()
            }))
            .chain(joined("seals", ['[', ']'], &self.seals, 1000, |seal| seal.json.to_string()))
            .chain(spares)
    }

    /// A seal is longer than most records, so where acts are small, a file that began with them all
    /// could be cut in half and hold no record. The exporter can cover its own records in much less
    /// room. Nothing, unless that halves the way to the first record.
    fn spare_seals(&self, exporter: &Signer, at: Instant) -> Option<Vec<Arc<Seal>>> {
        let key = exporter.did();
        let own = self.records.iter().filter(|record| record.author() == key);
        let own: Vec<_> = own.map(|record| record.digest()).collect();
        let covering = own
            .chunks(RECORDS_IN_A_SPARE_SEAL)
            .map(|records| Arc::new(Seal::sign(records.to_vec(), exporter, at)));
        let others = self.seals.iter().filter(|seal| seal.signer != key).cloned();
        let spares: Vec<_> = covering.chain(others).collect();
        (length_of(&spares) * 2 < length_of(&self.seals)).then_some(spares)
    }

    /// The text of the bundle, under the exporter's proof.
    pub fn sign(&self, files: &[File], exporter: &Signer, at: Instant) -> String {
        let mut files = files.to_vec();
        files.sort_by_key(File::digest);
        files.dedup_by_key(|file| file.digest());
        let mut text = Text::default();
        for piece in self.pieces(&files, exporter, at) {
            text.push(piece);
        }
        text.sign(exporter, at).concat()
    }
}
