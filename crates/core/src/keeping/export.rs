//! Writing a bundle a piece at a time, so that a large one never freezes the page.

use sha2::{Digest as _, Sha256};

use super::{Device, catch_up, stored_files};
use crate::{
    format::{File, bundle::Selection, selection::Text},
    value::{Digest, Refusal, refusal::ensure},
};

/// A signed bundle, ready to be written out.
pub struct Export {
    /// The bundle's text, in order.
    pub pieces: Vec<String>,
    pub digest: Digest,
    /// How many files could not be read from storage, and are left out.
    pub files_missing: usize,
}

/// Exports what `choose` picks once this tab has caught up, since another may have erased some of it.
pub async fn export_latest<D: Device>(
    device: &D,
    choose: impl FnOnce() -> Selection,
) -> Result<Export, Refusal> {
    // If storage has failed, what is in memory is all the more worth saving.
    drop(catch_up(device).await);
    export(device, &choose()).await
}

/// Refuses to pass damage on, because one bad byte would spoil the whole backup.
pub(super) async fn export<D: Device>(
    device: &D,
    selection: &Selection,
) -> Result<Export, Refusal> {
    let records = selection.records.iter().map(|record| (record.digest(), record.json()));
    let seals = selection.seals.iter().map(|seal| (seal.digest, &*seal.json));
    for (at, (digest, json)) in records.chain(seals).enumerate() {
        ensure(
            Digest::of(json) == digest,
            "Something stored is damaged. Use “Check my journal” in Settings, and then try again.",
        )?;
        if at % 100 == 0 {
            device.breathe().await;
        }
    }
    let files = files_of(device, &selection.files).await;
    let signer = device.signer();
    let now = device.now();
    let mut text = Text::default();
    for piece in selection.pieces(&files, &signer, now) {
        text.push(piece);
        device.breathe().await;
    }
    let pieces = text.sign(&signer, now);
    let mut hash = Sha256::new();
    for piece in &pieces {
        hash.update(piece);
        device.breathe().await;
    }
    let files_missing = selection.files.len() - files.len();
    Ok(Export { pieces, digest: Digest::finish(hash), files_missing })
}

/// Those that can be read, in the order of their digests.
async fn files_of<D: Device>(device: &D, digests: &[Digest]) -> Vec<File> {
    let mut files = Vec::new();
    let mut wanted = Vec::new();
    for &digest in digests {
        match device.replica(|replica| replica.journal.loaded_file(digest)) {
            Some(file) => files.push(file),
            None => wanted.push(digest),
        }
    }
    let stored = stored_files(device, &wanted).await;
    files.extend(stored.into_iter().filter_map(|file| file.ok().flatten()));
    files.sort_by_key(File::digest);
    files
}
