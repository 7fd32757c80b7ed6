//! The folder of bundles that backs a journal up, and that devices and agents share.
//!
//! A device takes in what the folder has and writes what it lacks, so absence never erases. It
//! deletes a file only after reading back a bundle with everything of that file that remains. One
//! that it cannot read is reported and left alone.

use std::collections::BTreeMap;

use foldhash::HashSet;
use serde::{Deserialize, Serialize};

use super::{Device, Error, export::export, read, write};
use crate::{
    format::{Body, Record, bundle::Verified},
    kernel::{Journal, View, erasure::Erasure},
    value::{Digest, Refusal},
};

const SMALL: u64 = 256 << 10;
const MOST_SMALL_FILES: usize = 30;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Listed {
    pub name: String,
    pub size: u64,
    pub modified: u64,
}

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

/// What one file was verified to hold.
#[derive(Serialize, Deserialize)]
struct Manifest {
    file: Listed,
    records: Vec<Digest>,
    files: Vec<Digest>,
}

/// What is known of the folder between one round and the next.
#[derive(Default)]
pub struct Memory {
    manifests: BTreeMap<String, Manifest>,
    /// Large files that were refused, which are read again only once they change.
    refused: Vec<(Listed, String)>,
    /// The folder and the size of the journal after a round that left nothing to do.
    settled: Option<(Vec<Listed>, usize, Synced)>,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Synced {
    /// Each file that was left alone, and why.
    pub problems: Vec<String>,
    /// How many records the folder holds, read back and verified.
    pub safe: usize,
    /// Records that a key not yet known says were erased. They are not written back until it is.
    pub held_back: usize,
}

impl Manifest {
    fn of(file: &Listed, bundle: &Verified) -> Self {
        let batch = bundle.batch();
        let named: HashSet<_> = batch.records().iter().flat_map(|record| record.files()).collect();
        Self {
            file: file.clone(),
            records: batch.records().iter().map(|record| record.digest()).collect(),
            files: batch.file_digests().filter(|file| named.contains(file)).collect(),
        }
    }

    fn is_merged(&self, journal: &Journal) -> bool {
        self.records.iter().all(|record| journal.get(*record).is_some())
            && self.files.iter().all(|file| journal.has_file(*file) || !journal.names_file(*file))
    }

    fn holds_erased(&self, journal: &Journal) -> bool {
        !journal.erasures.is_empty()
            && (self
                .records
                .iter()
                .filter_map(|record| journal.get(*record))
                .any(|record| record.is_erased())
                || self.files.iter().any(|file| !journal.names_file(*file)))
    }

    /// A bundle that someone put there under a name of their own is theirs to keep.
    fn is_small(&self) -> bool {
        self.file.size < SMALL
            && self
                .file
                .name
                .strip_suffix(".json")
                .is_some_and(|stem| stem.parse::<Digest>().is_ok())
    }
}

impl Memory {
    async fn keep(&mut self, folder: &impl Folder, manifest: Manifest) {
        folder.note(&manifest.file.name, postcard::to_allocvec(&manifest).ok()).await;
        self.manifests.insert(manifest.file.name.clone(), manifest);
    }

    async fn forget(&mut self, folder: &impl Folder, name: &str) {
        self.manifests.remove(name);
        folder.note(name, None).await;
    }

    /// The bundles that hold something which the journal lacks.
    async fn gather<D: Device>(
        &mut self,
        device: &D,
        folder: &impl Folder<Failure = D::Failure>,
        listing: &[Listed],
        problems: &mut Vec<String>,
    ) -> Vec<(Listed, Verified)> {
        let gone: Vec<_> = self
            .manifests
            .values()
            .filter(|manifest| !listing.contains(&manifest.file))
            .map(|manifest| manifest.file.name.clone())
            .collect();
        for name in gone {
            self.forget(folder, &name).await;
        }
        self.refused.retain(|(file, _)| file.size >= SMALL && listing.contains(file));
        let mut arrivals = Vec::new();
        for file in listing {
            if !self.manifests.contains_key(&file.name) {
                let noted = folder
                    .recall(&file.name)
                    .await
                    .and_then(|note| postcard::from_bytes::<Manifest>(&note).ok());
                self.manifests.extend(
                    noted
                        .filter(|manifest| manifest.file == *file)
                        .map(|manifest| (file.name.clone(), manifest)),
                );
            }
            let is_merged = self.manifests.get(&file.name).is_some_and(|manifest| {
                device.replica(|replica| manifest.is_merged(&replica.journal))
            });
            if is_merged || self.refused.iter().any(|(refused, _)| refused == file) {
                continue;
            }
            self.manifests.remove(&file.name);
            let opened = if file.name.ends_with(".json")
                || (file.name.starts_with("priors-changes") && file.name.ends_with(".txt"))
            {
                match folder.try_open(&file.name).await {
                    Ok(opened) => opened,
                    Err(failure) => {
                        problems.push(format!("{}: {failure}", file.name));
                        continue;
                    }
                }
            } else if file.name.ends_with(".age") {
                Err("it is encrypted, so erasing cannot reach it".into())
            } else {
                Err("it is not a Priors bundle".into())
            };
            match opened.and_then(|bundle| {
                device
                    .replica(|replica| replica.journal.new_in(&bundle))
                    .map(|_| bundle)
                    .map_err(|refusal| refusal.to_string())
            }) {
                Ok(bundle) => arrivals.push((file.clone(), bundle)),
                Err(why) => self.refused.push((file.clone(), why)),
            }
            device.breathe().await;
        }
        problems.extend(self.refused.iter().map(|(file, why)| format!("{}: {why}", file.name)));
        arrivals
    }
}

/// What erasures from keys without a role name. Writing these back would only have them erased again.
fn in_doubt(view: &View) -> HashSet<Digest> {
    let unknown = view
        .journal
        .of_kind(Erasure::KIND)
        .iter()
        .filter(|record| view.trust.role(record.author()).is_none());
    let erasures: Vec<_> = unknown.filter_map(|record| record.body::<Erasure>()).collect();
    erasures
        .iter()
        .flat_map(|erasure| {
            erasure
                .tombstones
                .iter()
                .map(|tombstone| tombstone.digest)
                .chain(erasure.sources.iter().copied())
        })
        .collect()
}

/// One round: take in, write what is lacking, and replace what is small or holds something erased.
pub async fn sync<D: Device>(
    device: &D,
    folder: &impl Folder<Failure = D::Failure>,
    memory: &mut Memory,
) -> Result<Synced, Error<D::Failure>> {
    let (mut listing, mut problems) = (folder.list().await.map_err(Error::Failed)?, Vec::new());
    // Hidden files, and those that a browser is still writing.
    listing.retain(|file| !file.name.starts_with('.') && !file.name.ends_with(".crswap"));
    let size = || device.replica(|replica| replica.journal.len());
    if let Some((.., synced)) = memory
        .settled
        .as_ref()
        .filter(|(files, records, _)| *files == listing && *records == size())
    {
        return Ok(synced.clone());
    }
    let arrivals = memory.gather(device, folder, &listing, &mut problems).await;
    write(device, |act| act.take_in(arrivals.iter().map(|(_, bundle)| bundle))).await?;
    for (file, bundle) in arrivals {
        memory.keep(folder, Manifest::of(&file, &bundle)).await;
    }

    let (replaced, selection, safe, held_back) = read(device, |view| {
        let (journal, all) = (view.journal, || memory.manifests.values());
        let is_crowded = all().filter(|manifest| manifest.is_small()).count() > MOST_SMALL_FILES;
        let (replaced, staying): (Vec<_>, Vec<_>) = all().partition(|manifest| {
            ((is_crowded && manifest.is_small()) || manifest.holds_erased(journal))
                && manifest.is_merged(journal)
        });
        let there: HashSet<_> = staying
            .iter()
            .flat_map(|manifest| manifest.records.iter().chain(&manifest.files))
            .collect();
        let moved: HashSet<_> = replaced.iter().flat_map(|manifest| &manifest.records).collect();
        let is_there = |record: &Record| {
            there.contains(&record.digest())
                && record.files().all(|file| there.contains(&file) || !journal.has_file(file))
        };
        let doubted = in_doubt(view);
        let is_held_back = |record: &Record| {
            doubted.contains(&record.digest())
                && !record.is_erased()
                && !is_there(record)
                && !moved.contains(&record.digest())
        };
        let held_back = doubted
            .iter()
            .filter_map(|digest| journal.get(*digest))
            .filter(|record| is_held_back(record))
            .count();
        let selection = journal.select(|record| !is_there(record) && !is_held_back(record));
        (
            replaced.iter().map(|manifest| manifest.file.name.clone()).collect::<Vec<_>>(),
            selection,
            journal.len() - held_back,
            held_back,
        )
    })
    .await;

    let mut written = None;
    if !selection.records.is_empty() {
        let bundle = export(device, &selection).await?;
        crate::value::refusal::ensure(
            bundle.files_missing == 0,
            "A stored file cannot be read. Use “Check my journal” in Settings.",
        )?;
        let name = format!("{}.json", bundle.digest);
        let stored = folder.write(&name, bundle.pieces).await;
        let read_back = folder
            .open(&name)
            .await
            .ok()
            .filter(|read| read.batch().records().len() == selection.records.len());
        let Some(read_back) = read_back else {
            // A stump of our own would be reported for ever. Under a name that was there before, it is not ours.
            if !listing.iter().any(|file| file.name == name) {
                drop(folder.remove(&name).await);
            }
            stored.map_err(Error::Failed)?;
            return Err(Refusal::invalid("The backup did not read back as it was written.").into());
        };
        if let Some(file) =
            folder.list().await.map_err(Error::Failed)?.iter().find(|file| file.name == name)
        {
            memory.keep(folder, Manifest::of(file, &read_back)).await;
        }
        written = Some(name);
    }
    for name in replaced.iter().filter(|name| Some(*name) != written.as_ref()) {
        // Another device may have removed it first. If it is still there, the next round tries again.
        if folder.remove(name).await.is_ok() {
            memory.forget(folder, name).await;
        }
    }
    let synced = Synced { problems, safe, held_back };
    memory.settled = (replaced.is_empty() && written.is_none() && synced.problems.is_empty())
        .then(|| (listing, safe + held_back, synced.clone()));
    Ok(synced)
}
