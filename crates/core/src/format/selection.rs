//! Chosen records, on their way to becoming a bundle.

use std::sync::Arc;

use sha2::{Digest as _, Sha256};

use crate::{
    format::{File, Record, bundle::FORMAT, proof, seal::Seal},
    value::{Digest, Instant, Signer, json},
};

pub struct Selection {
    pub(crate) records: Vec<Arc<Record>>,
    pub(crate) seals: Vec<Arc<Seal>>,
    pub(crate) files: Vec<Digest>,
    /// For a file of changes, a record of the file before it.
    pub(crate) after: Option<Digest>,
}

/// A bundle's canonical text as it is written, a piece at a time.
#[derive(Default)]
pub(crate) struct Text {
    hash: Sha256,
    pieces: Vec<String>,
}

impl Text {
    pub fn push(&mut self, piece: String) {
        self.hash.update(&piece);
        self.pieces.push(piece);
    }

    /// The pieces with the proof, and the digest of them all.
    pub fn sign(mut self, exporter: &Signer, at: Instant) -> (Vec<String>, Digest) {
        let unsigned = Digest::finish(self.hash.clone().chain_update("}"));
        self.push(format!(
            ",\"proof\":{}}}\n",
            json::canonical(&proof::sign(unsigned, exporter, at))
        ));
        (self.pieces, Digest::finish(self.hash))
    }
}

/// The members of a JSON list or object, `size` to a piece.
fn joined<T>(
    items: &[T],
    size: usize,
    text: impl Fn(&T) -> String,
) -> impl Iterator<Item = String> {
    items.chunks(size).enumerate().map(move |(at, chunk)| {
        let texts = (at > 0).then(String::new).into_iter().chain(chunk.iter().map(&text));
        texts.collect::<Vec<_>>().join(",")
    })
}

impl Selection {
    pub fn records(&self) -> &[Arc<Record>] {
        &self.records
    }

    /// The caller loads these, since only their digests are in memory.
    pub fn files(&self) -> &[Digest] {
        &self.files
    }

    /// All but the proof and the closing brace. `files` are in the order of their digests.
    pub(crate) fn pieces(&self, files: &[File]) -> impl Iterator<Item = String> {
        let after = self.after.map(|after| format!(r#""after":"{after}","#)).unwrap_or_default();
        [format!(r#"{{{after}"files":{{"#)]
            .into_iter()
            .chain(joined(files, 20, |file| format!("\"{}\":\"{}\"", file.digest(), file.base64())))
            .chain([format!(r#"}},"format":"{FORMAT}","records":["#)])
            .chain(joined(&self.records, 1000, |record| record.json().into()))
            .chain([r#"],"seals":["#.into()])
            .chain(joined(&self.seals, 1000, |seal| seal.json.to_string()))
            .chain(["]".into()])
    }

    pub fn sign(&self, files: &[File], exporter: &Signer, at: Instant) -> String {
        let (mut files, mut text) = (files.to_vec(), Text::default());
        files.sort_by_key(File::digest);
        files.dedup_by_key(|file| file.digest());
        self.pieces(&files).for_each(|piece| text.push(piece));
        text.sign(exporter, at).0.concat()
    }
}
