//! The folder of bundles that backs a journal up, and that devices and agents share.
//!
//! A device takes in what the folder has and writes what it lacks, so absence never erases. It
//! deletes a file only after reading back a bundle with everything of that file that remains. One
//! that it cannot read is reported and left alone.

mod manifest;
mod memory;
mod plan;

use serde::{Deserialize, Serialize};

pub use self::memory::Memory;
use self::{manifest::Manifest, memory::Settled, plan::Plan};
use super::{Device, Error, export::export, read, record_latecomers, write};
use crate::{
    format::bundle::{Selection, Verified},
    value::{Refusal, refusal::ensure},
};

/// A file in the folder. It counts as changed when any of these does.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Listed {
    pub name: String,
    pub size: u64,
    pub modified: u64,
}

/// A place that holds bundles by name.
pub trait Folder {
    type Failure;

    async fn list(&self) -> Result<Vec<Listed>, Self::Failure>;
    /// Reads and verifies a file, or says why it is no bundle.
    async fn open(&self, name: &str) -> Result<Verified, String>;
    /// As [`Folder::open`], for a folder that can tell its own failure from a fault in the file.
    /// After a failure the file is tried again in the next round, however large it is.
    async fn try_open(&self, name: &str) -> Result<Result<Verified, String>, Self::Failure> {
        Ok(self.open(name).await)
    }
    async fn write(&self, name: &str, pieces: Vec<String>) -> Result<(), Self::Failure>;
    async fn remove(&self, name: &str) -> Result<(), Self::Failure>;
    /// Keeps, or drops, a note on this device of what a file holds. It only saves reading it again.
    async fn note(&self, name: &str, note: Option<Vec<u8>>);
    async fn recall(&self, name: &str) -> Option<Vec<u8>>;
}

/// How a round of [`sync`] ended.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Synced {
    /// Each file that was left alone, and why.
    pub problems: Vec<String>,
    /// How many records the folder holds, read back and verified.
    pub safe: usize,
    /// Records that a key not yet known says were erased. They are not written back until it is.
    pub held_back: usize,
}

/// One round: take in, write what is lacking, and replace what is small or holds something erased.
pub async fn sync<D: Device>(
    device: &D,
    folder: &impl Folder<Failure = D::Failure>,
    memory: &mut Memory,
) -> Result<Synced, Error<D::Failure>> {
    let mut listing = folder.list().await.map_err(Error::Failed)?;
    // Hidden files, and those that a browser is still writing.
    listing.retain(|file| !file.name.starts_with('.') && !file.name.ends_with(".crswap"));
    if let Some(settled) = &memory.settled
        && settled.listing == listing
        && settled.records == device.replica(|replica| replica.journal.len())
    {
        return Ok(settled.synced.clone());
    }

    let problems = take_in(device, folder, memory, &listing).await?;
    let Plan { to_write, to_remove, safe, held_back, journal_len } =
        read(device, |view| Plan::new(view, memory)).await;
    let written = if to_write.records.is_empty() {
        None
    } else {
        Some(write_bundle(device, folder, memory, &listing, &to_write).await?)
    };
    for name in to_remove.iter().filter(|name| Some(*name) != written.as_ref()) {
        // Another device may have removed it first. If it is still there, the next round tries again.
        if folder.remove(name).await.is_ok() {
            memory.forget(folder, name).await;
        }
    }

    let is_settled = to_remove.is_empty() && written.is_none() && problems.is_empty();
    let synced = Synced { problems, safe, held_back };
    memory.settled =
        is_settled.then(|| Settled { listing, records: journal_len, synced: synced.clone() });
    Ok(synced)
}

/// Adds to the journal what it lacks of the folder. Returns each file that was left alone, and why.
async fn take_in<D: Device>(
    device: &D,
    folder: &impl Folder<Failure = D::Failure>,
    memory: &mut Memory,
    listing: &[Listed],
) -> Result<Vec<String>, Error<D::Failure>> {
    let mut problems = Vec::new();
    let arrivals = memory.gather(device, folder, listing, &mut problems).await;
    write(device, |act| act.take_in(arrivals.iter().map(|(_, bundle)| bundle))).await?;
    record_latecomers(device).await?;
    for (file, bundle) in arrivals {
        memory.keep(folder, Manifest::of(&file, &bundle)).await;
    }
    Ok(problems)
}

/// Writes a bundle and reads it back. Returns its name.
async fn write_bundle<D: Device>(
    device: &D,
    folder: &impl Folder<Failure = D::Failure>,
    memory: &mut Memory,
    listing: &[Listed],
    selection: &Selection,
) -> Result<String, Error<D::Failure>> {
    let bundle = export(device, selection).await?;
    ensure(
        bundle.files_missing == 0,
        "A stored file cannot be read. Use “Check my journal” in Settings.",
    )?;
    let name = format!("{}.json", bundle.digest);
    // Reading back decides: a failed write matters only if the bundle is not there.
    let stored = folder.write(&name, bundle.pieces).await;
    let is_whole = |bundle: &Verified| bundle.batch().records().len() == selection.records.len();
    let Some(read_back) = folder.open(&name).await.ok().filter(is_whole) else {
        // A half-written file would be reported in every round, so it is removed, unless a file of
        // that name was there before this write.
        if !listing.iter().any(|file| file.name == name) {
            drop(folder.remove(&name).await);
        }
        stored.map_err(Error::Failed)?;
        return Err(Refusal::invalid("The backup did not read back as it was written.").into());
    };
    let listing_after = folder.list().await.map_err(Error::Failed)?;
    if let Some(file) = listing_after.iter().find(|file| file.name == name) {
        memory.keep(folder, Manifest::of(file, &read_back)).await;
    }
    Ok(name)
}
