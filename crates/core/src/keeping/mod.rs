//! Keeping a journal on a device: the write path, checking, export and the shared folder.
//!
//! The order of these steps is what stops a record from being lost, so it lives here, where a
//! simulation can fail each of them in turn. The device supplies the I/O.

#![allow(async_fn_in_trait, reason = "a device has one thread, so nothing needs to be Send")]

pub mod unsaved;

mod check;
mod export;
pub(crate) mod folder;
mod missing;
mod warming;

use std::fmt::Display;

use futures::future::join_all;

pub use self::{
    check::{Checked, check},
    export::{Export, export_latest},
    folder::{Disk, Folder, Listed, Memory, Mirror, Round, Synced, sync, sync_remote},
    missing::{Missing, missing},
    warming::warm_up,
};
use crate::{
    format::{Batch, Damaged, File},
    kernel::{Act, Journal, Recall, View},
    value::{Digest, Instant, Moment, Refusal, Signer},
};

/// A write loses a race only to one that succeeded, so this many losses mean a very busy journal.
const MOST_ATTEMPTS: usize = 25;
/// Past this many, opening is slowed by their number and they are stored afresh as a few large ones.
const MOST_ROWS: usize = 500;
/// Fewer summaries than this are rebuilt on each opening sooner than anyone notices.
const MOST_SUMMARIES_REBUILT: usize = 200;
const FILES_AT_A_TIME: usize = 100;

/// The journal in one tab's memory, and how much of storage it reflects.
#[derive(Clone, Default)]
pub struct Replica {
    pub journal: Journal,
    /// Why a stored row could not be read. It is left where it is.
    pub damage: Option<Damaged>,
    /// The key of the first row that has not been read.
    next: u32,
    rows: usize,
    summaries_rebuilt: usize,
}

/// One transaction.
pub struct Commit<'a> {
    /// The key of the batch's first row. If any row has this key or a later one, nothing is stored.
    pub at: u32,
    pub batch: &'a Batch,
    /// If given, every earlier row goes, and these files with them.
    pub clears: Option<&'a [Digest]>,
    /// Earlier rows to keep a copy of, where nothing reads them.
    pub sets_aside: &'a [u32],
}

/// The key, clock, randomness and storage with which a journal is kept.
pub trait Device {
    type Failure: Display;

    fn signer(&self) -> Signer;
    fn now(&self) -> Instant;
    fn entropy(&self) -> Result<[u8; 32], Self::Failure>;
    fn replica<T>(&self, read: impl FnOnce(&Replica) -> T) -> T;
    fn update(&self, change: impl FnOnce(&mut Replica));
    /// What has been worked out about the present since the last update.
    fn recall(&self) -> Recall {
        Recall::default()
    }
    /// The rows from a key on, in order.
    async fn rows(&self, from: u32) -> Result<Vec<(u32, Result<Batch, Damaged>)>, Self::Failure>;
    /// All or nothing. False if another writer came first.
    async fn commit(&self, commit: Commit<'_>) -> Result<bool, Self::Failure>;
    /// Nothing, if it is missing or does not match its digest.
    async fn file(&self, digest: Digest) -> Result<Option<File>, Self::Failure>;
    /// As [`Device::file`] for each, for a device that can read several at less cost.
    async fn files(&self, digests: &[Digest]) -> Vec<Result<Option<File>, Self::Failure>> {
        join_all(digests.iter().map(|digest| self.file(*digest))).await
    }
    /// Lets the page draw, if a long job has kept it waiting.
    async fn breathe(&self);
}

/// Why nothing was saved: a rule refused it, or the device failed.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum Error<F> {
    #[error(transparent)]
    Refused(#[from] Refusal),
    #[error("This was not saved: {0}. Your journal is unchanged.")]
    Failed(F),
}

fn too_busy<F>() -> Error<F> {
    Refusal::invalid("Other tabs kept writing first, so this was not saved. Try again.").into()
}

impl Replica {
    /// Adds a batch that is stored in `rows` rows, from `key` on.
    fn append(&mut self, key: u32, rows: usize, batch: &Batch) {
        // Two reads can be under way at once, and the slower brings nothing new.
        if key < self.next {
            return;
        }
        if batch.starts_afresh {
            *self = Self::default();
        }
        self.journal.append(batch);
        self.journal.load_copies(batch);
        self.next = key + rows as u32;
        self.rows += rows;
        self.summaries_rebuilt += batch.summaries_rebuilt;
    }

    fn take_row(&mut self, key: u32, row: &Result<Batch, Damaged>) {
        match row {
            Ok(batch) => self.append(key, 1, batch),
            Err(damage) => {
                self.append(key, 1, &Batch::default());
                self.damage = Some(damage.clone());
            }
        }
    }

    fn is_due_for_tidying(&self) -> bool {
        // What cannot be read cannot be copied, and would be lost.
        self.damage.is_none()
            && (self.journal.needs_purge
                || self.summaries_rebuilt > MOST_SUMMARIES_REBUILT
                || self.rows > MOST_ROWS + self.journal.len() / 1000)
    }
}

/// Changes the replica, and then carries out any erasure that this brought.
fn update_and_erase<D: Device>(device: &D, change: impl FnOnce(&mut Replica)) {
    let root = device.signer().did();
    let now = device.now();
    device.update(|replica| {
        change(replica);
        replica.journal.apply_erasures(root, now);
    });
}

/// Commits a batch and only then adds it to the replica. False if another writer came first.
async fn store<D: Device>(device: &D, commit: Commit<'_>) -> Result<bool, Error<D::Failure>> {
    let Commit { at, batch, .. } = commit;
    let is_stored = device.commit(commit).await.map_err(Error::Failed)?;
    if is_stored {
        update_and_erase(device, |replica| replica.append(at, batch.rows().len(), batch));
    }
    Ok(is_stored)
}

/// Takes in what other tabs have stored.
pub async fn catch_up<D: Device>(device: &D) -> Result<(), D::Failure> {
    let from = device.replica(|replica| replica.next);
    let rows = device.rows(from).await?;
    if rows.is_empty() {
        return Ok(());
    }
    // A whole journal is indexed to one side, so that the page can draw between its rows.
    let mut whole = (from == 0).then(Replica::default);
    if let Some(whole) = &mut whole {
        for (key, row) in &rows {
            whole.take_row(*key, row);
            device.breathe().await;
        }
    }
    update_and_erase(device, |replica| match whole {
        Some(whole) if replica.next == 0 => *replica = whole,
        _ => rows.iter().for_each(|(key, row)| replica.take_row(*key, row)),
    });
    Ok(())
}

/// Daily prices make many small files, so they are asked for together.
async fn stored_files<D: Device>(
    device: &D,
    wanted: &[Digest],
) -> Vec<Result<Option<File>, D::Failure>> {
    let mut files = Vec::new();
    for some in wanted.chunks(FILES_AT_A_TIME) {
        files.extend(device.files(some).await);
    }
    files
}

/// Brings files into memory for the figures that want them. One that the store fails to read is
/// unreadable only until [`retry_failed_loads`].
pub async fn load<D: Device>(device: &D, wanted: Vec<Digest>) {
    let files = stored_files(device, &wanted).await;
    device.update(|replica| {
        for (digest, file) in wanted.into_iter().zip(files) {
            match file {
                Ok(file) => replica.journal.load(digest, file),
                Err(_) => replica.journal.load_failed(digest),
            }
        }
    });
}

/// Lets views want again the files that the store failed to read. [`read`] and [`write()`] start
/// with this; a caller that makes its own views chooses when.
pub fn retry_failed_loads<D: Device>(device: &D) {
    if device.replica(|replica| replica.journal.has_failed_loads()) {
        device.update(|replica| replica.journal.forget_failed_loads());
    }
}

/// Reads the present, once every file that the answer needs has been loaded.
pub async fn read<D: Device, T>(device: &D, reader: impl Fn(&View) -> T) -> T {
    retry_failed_loads(device);
    loop {
        let (answer, wanted) = device.replica(|replica| {
            let root = device.signer().did();
            let present = Moment::Present(device.now());
            let view = View::new(&replica.journal, root, present).recalling(&device.recall());
            (reader(&view), view.wanted())
        });
        if wanted.is_empty() {
            return answer;
        }
        load(device, wanted).await;
    }
}

/// An act that is sealed and not yet stored.
struct Prepared<T> {
    result: T,
    batch: Batch,
    /// The key of the first row that the act did not see.
    at: u32,
}

/// Validates, seals and stores an act. Memory changes only after storage has committed it.
pub async fn write<D: Device, T>(
    device: &D,
    write: impl Fn(&mut Act) -> Result<T, Refusal>,
) -> Result<T, Error<D::Failure>> {
    for _ in 0..MOST_ATTEMPTS {
        catch_up(device).await.map_err(Error::Failed)?;
        let signer = device.signer();
        let entropy = device.entropy().map_err(Error::Failed)?;
        let prepare = |view: &View| -> Result<Prepared<T>, Refusal> {
            let mut act = Act::begin(view, &signer, entropy)?;
            let result = write(&mut act)?;
            Ok(Prepared { result, batch: act.seal(), at: device.replica(|replica| replica.next) })
        };
        let Prepared { result, batch, at } = read(device, prepare).await?;
        if batch.is_empty() {
            return Ok(result);
        }
        device.breathe().await;
        if store(device, Commit { at, batch: &batch, clears: None, sets_aside: &[] }).await? {
            return Ok(result);
        }
    }
    Err(too_busy())
}

/// Writes tombstones for what an erasure has reached without naming it.
async fn record_latecomers<D: Device>(device: &D) -> Result<(), Error<D::Failure>> {
    if device.replica(|replica| replica.journal.has_latecomers()) {
        write(device, |act| act.record_latecomers()).await?;
    }
    Ok(())
}

/// A copy of the whole journal, to replace every row before `at`.
struct Tidying {
    at: u32,
    journal: Batch,
    unused_files: Vec<Digest>,
}

impl Tidying {
    fn due(replica: &Replica) -> Option<Self> {
        // Latecomers that came in since this round began would be forgotten.
        let is_due = replica.is_due_for_tidying() && !replica.journal.has_latecomers();
        is_due.then(|| Self {
            at: replica.next,
            journal: replica.journal.afresh(),
            unused_files: replica.journal.unnamed_files().collect(),
        })
    }
}

/// Stores the journal afresh, if storage still holds something erased, has grown to too many
/// rows or has many summaries of another version.
/// If this fails, nothing has changed, and it is due again.
pub async fn tidy<D: Device>(device: &D) -> Result<(), Error<D::Failure>> {
    for _ in 0..MOST_ATTEMPTS {
        catch_up(device).await.map_err(Error::Failed)?;
        record_latecomers(device).await?;
        let Some(tidying) = device.replica(Tidying::due) else { return Ok(()) };
        let commit = Commit {
            at: tidying.at,
            batch: &tidying.journal,
            clears: Some(&tidying.unused_files),
            sets_aside: &[],
        };
        if store(device, commit).await? {
            return Ok(());
        }
    }
    Err(too_busy())
}
