//! Checking every stored digest and seal.
//!
//! What is damaged is set aside, so that the rest stays sound and a backup can fill the gap.

use std::{collections::BTreeSet, sync::Arc};

use foldhash::{HashMap, HashSet};

use super::{Commit, Device, Error, FILES_AT_A_TIME, store, too_busy};
use crate::{
    format::{Batch, Damaged, File, Record, seal::Seal},
    kernel::kind_label,
    value::{Did, Digest, Refusal},
};

const STORED_BY_NEWER: &str =
    "A newer version of Priors stored part of this journal. Update the app to check it.";

/// What a check found.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Checked {
    /// How many are sound.
    pub records: usize,
    pub seals: usize,
    pub files: usize,
    /// Each thing that is not.
    pub damage: Vec<String>,
}

/// What a check has found so far.
#[derive(Default)]
struct Audit {
    sound: Batch,
    /// Each record that a sound seal covers, with that seal's signer.
    sealed: HashSet<(Digest, Did)>,
    /// The records and files that have been dealt with.
    seen: HashSet<Digest>,
    damage: Vec<String>,
    damaged_rows: BTreeSet<u32>,
    damaged_files: Vec<Digest>,
    /// The files that rows hold a copy of.
    copies: HashMap<Digest, File>,
    /// A stored summary is not what its record says. That is no damage, since it is only a cache.
    has_wrong_summary: bool,
}

impl Audit {
    fn report(&mut self, row: u32, damage: String) {
        self.damaged_rows.insert(row);
        self.damage.push(damage);
    }

    fn check_seal(&mut self, row: u32, seal: &Arc<Seal>) {
        if seal.is_intact() {
            self.sealed.extend(seal.records.iter().map(|record| (*record, seal.signer)));
            self.sound.seals.push(seal.clone());
        } else {
            self.report(row, format!("The seal {} does not verify.", seal.digest.short()));
        }
    }

    fn check_record(&mut self, row: u32, stored: &Arc<Record>) {
        let Some(reread) = stored.reread() else {
            self.report(row, format!("{} does not match its digest.", name(stored)));
            return;
        };
        if !self.sealed.contains(&(stored.digest(), stored.author())) {
            self.report(row, format!("{} has lost its seal.", name(stored)));
            return;
        }
        if !self.seen.insert(stored.digest()) {
            return;
        }
        if reread.summary() == stored.summary() {
            self.sound.records.push(stored.clone());
        } else {
            self.has_wrong_summary = true;
            self.sound.records.push(Arc::new(reread));
        }
    }

    async fn check_files<D: Device>(
        &mut self,
        device: &D,
        row: u32,
        files: &[Digest],
    ) -> Result<(), D::Failure> {
        let unseen: Vec<_> = files.iter().copied().filter(|file| self.seen.insert(*file)).collect();
        for some in unseen.chunks(FILES_AT_A_TIME) {
            for (&digest, file) in some.iter().zip(device.files(some).await) {
                self.check_file(row, digest, file?);
            }
        }
        Ok(())
    }

    fn check_file(&mut self, row: u32, digest: Digest, file: Option<File>) {
        let Some(file) = file else {
            if let Some(copy) = self.copies.remove(&digest) {
                return self.sound.files.push(copy);
            }
            let name = digest.short();
            self.report(row, format!("The file {name} is missing or does not match its digest."));
            self.damaged_files.push(digest);
            return;
        };
        self.sound.stored_files.push(digest);
        if file.is_small() {
            self.sound.copies.push(file);
        }
    }

    /// Stores what is sound in place of every row before `at`.
    async fn repair<D: Device>(&mut self, device: &D, at: u32) -> Result<(), Error<D::Failure>> {
        self.sound.starts_afresh = true;
        let sets_aside: Vec<_> = self.damaged_rows.iter().copied().collect();
        let commit = Commit {
            at,
            batch: &self.sound,
            clears: Some(&self.damaged_files),
            sets_aside: &sets_aside,
        };
        if store(device, commit).await? { Ok(()) } else { Err(too_busy()) }
    }
}

fn name(record: &Record) -> String {
    let written_on = record.recorded_at().date_naive();
    format!("{} {} of {written_on}", kind_label(record.kind()), record.digest().short())
}

/// Verifies all that is stored, and sets aside what is damaged.
pub async fn check<D: Device>(device: &D) -> Result<Checked, Error<D::Failure>> {
    let rows = device.rows(0).await.map_err(Error::Failed)?;
    let mut audit = Audit::default();
    // Seals first, since a record's may be in any row.
    for (key, row) in &rows {
        match row {
            Ok(batch) => {
                audit.copies.extend(batch.copies.iter().map(|copy| (copy.digest(), copy.clone())));
                for seal in &batch.seals {
                    device.breathe().await;
                    audit.check_seal(*key, seal);
                }
            }
            Err(Damaged::Unreadable) => {
                audit.report(*key, format!("Stored row {key} cannot be read."))
            }
            Err(Damaged::Newer) => return Err(Refusal::invalid(STORED_BY_NEWER).into()),
        }
    }
    for (key, row) in &rows {
        let Ok(batch) = row else { continue };
        for record in &batch.records {
            device.breathe().await;
            audit.check_record(*key, record);
        }
        audit.check_files(device, *key, &batch.stored_files).await.map_err(Error::Failed)?;
    }
    if !audit.damage.is_empty() || audit.has_wrong_summary || !audit.sound.files.is_empty() {
        audit.repair(device, rows.last().map_or(0, |(key, _)| key + 1)).await?;
    }
    Ok(Checked {
        records: audit.sound.records.len(),
        seals: audit.sound.seals.len(),
        files: audit.sound.file_digests().count(),
        damage: audit.damage,
    })
}
