//! Checking every stored digest and seal.
//!
//! What is damaged is set aside, so that the rest stays sound and a backup can fill the gap.

use foldhash::HashSet;

use super::{Commit, Device, Error, change, too_busy};
use crate::{
    format::{Batch, Damaged},
    kernel::kind_label,
    value::Refusal,
};

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Checked {
    /// How many are sound.
    pub records: usize,
    pub seals: usize,
    pub files: usize,
    /// Each thing that is not.
    pub damage: Vec<String>,
}

pub async fn check<D: Device>(device: &D) -> Result<Checked, Error<D::Failure>> {
    let rows = device.rows(0).await.map_err(Error::Failed)?;
    let at = rows.last().map_or(0, |(key, _)| key + 1);
    let (mut sound, mut damage, mut spoilt) =
        (Batch { starts_afresh: true, ..Batch::default() }, Vec::new(), Vec::new());
    let mut signers = HashSet::default();
    for (key, row) in &rows {
        if row.as_ref().err() == Some(&Damaged::Newer) {
            return Err(Refusal::invalid(
                "A newer version of Priors stored part of this journal. Update the app to check \
                 it.",
            )
            .into());
        }
        damage.extend(row.is_err().then(|| (*key, format!("Stored row {key} cannot be read."))));
        for seal in row.iter().flat_map(|batch| &batch.seals) {
            device.breathe().await;
            if seal.is_intact() {
                signers.extend(seal.records.iter().map(|record| (*record, seal.signer)));
                sound.seals.push(seal.clone());
            } else {
                damage.push((*key, format!("The seal {} does not verify.", seal.digest.short())));
            }
        }
    }
    let mut met = HashSet::default();
    for (key, batch) in rows.iter().filter_map(|(key, row)| Some((*key, row.as_ref().ok()?))) {
        for record in &batch.records {
            device.breathe().await;
            let name = || {
                format!(
                    "{} {} of {}",
                    kind_label(record.kind()),
                    record.digest().short(),
                    record.recorded_at().date_naive()
                )
            };
            match (record.is_intact(), signers.contains(&(record.digest(), record.author()))) {
                (true, true) => {
                    sound.records.extend(met.insert(record.digest()).then(|| record.clone()))
                }
                (false, _) => damage.push((key, format!("{} does not match its digest.", name()))),
                (_, false) => damage.push((key, format!("{} has lost its seal.", name()))),
            }
        }
        for &file in batch.stored_files.iter().filter(|file| met.insert(**file)) {
            if device.file(file).await.map_err(Error::Failed)?.is_some() {
                sound.stored_files.push(file);
            } else {
                damage.push((
                    key,
                    format!("The file {} is missing or does not match its digest.", file.short()),
                ));
                spoilt.push(file);
            }
        }
    }
    let (mut sets_aside, damage): (Vec<_>, Vec<_>) = damage.into_iter().unzip();
    sets_aside.sort_unstable();
    sets_aside.dedup();
    if !damage.is_empty() {
        let commit = Commit { at, batch: &sound, clears: Some(&spoilt), sets_aside: &sets_aside };
        device.commit(commit).await.map_err(Error::Failed)?.then_some(()).ok_or_else(too_busy)?;
        change(device, |replica| replica.take(at, sound.rows().len(), &sound));
    }
    Ok(Checked {
        records: sound.records.len(),
        seals: sound.seals.len(),
        files: sound.stored_files.len(),
        damage,
    })
}
