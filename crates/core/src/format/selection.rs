//! Chosen records, on their way to becoming a bundle.

use std::{iter::once, sync::Arc};

use sha2::{Digest as _, Sha256};

use crate::{
    format::{File, Record, bundle::FORMAT, proof, seal::Seal},
    value::{Digest, Instant, Signer, json},
};

/// The records chosen for a bundle, with the seals and files that they need.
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
        let proof = json::canonical(&proof::sign(unsigned, exporter, at));
        self.push(format!(",\"proof\":{proof}}}\n"));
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
        let members = chunk.iter().map(&text);
        // An empty first member puts a comma between this piece and the one before.
        let texts: Vec<_> =
            if at == 0 { members.collect() } else { once(String::new()).chain(members).collect() };
        texts.join(",")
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
        once(format!(r#"{{{after}"files":{{"#))
            .chain(joined(files, 20, |file| format!("\"{}\":\"{}\"", file.digest(), file.base64())))
            .chain([format!(r#"}},"format":"{FORMAT}","records":["#)])
            .chain(joined(&self.records, 1000, |record| record.json().into()))
            .chain([r#"],"seals":["#.into()])
            .chain(joined(&self.seals, 1000, |seal| seal.json.to_string()))
            .chain(["]".into()])
    }

    /// The text of the bundle, under the exporter's proof.
    pub fn sign(&self, files: &[File], exporter: &Signer, at: Instant) -> String {
        let mut files = files.to_vec();
        files.sort_by_key(File::digest);
        files.dedup_by_key(|file| file.digest());
        let mut text = Text::default();
        for piece in self.pieces(&files) {
            text.push(piece);
        }
        let (pieces, _) = text.sign(exporter, at);
        pieces.concat()
    }
}
