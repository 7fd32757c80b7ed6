//! Erasing: the one way in which the past changes.
//!
//! An erasure is the user's record of some tombstones. Wherever it arrives, the records that they
//! name are replaced by stand-ins that keep the chain of revisions whole and say nothing. It cannot
//! be undone, and it cannot reach a copy that never meets it.

mod cycles;
mod fingerprint;
mod latecomers;

use std::sync::Arc;

use chrono::NaiveDate;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use crate::{
    format::{Body, Content, Draft, Record, Rel},
    kernel::{
        Act, History, Journal, Kind, View,
        receipt::Receipt,
        trust::{Grant, Revocation, Trust},
    },
    value::{
        Did, Digest, Instant, Moment, Refusal,
        refusal::{ensure, filled},
    },
};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub struct Erasure {
    pub reason: String,
    pub tombstones: Vec<Tombstone>,
    /// The receipts whose original files go too.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub sources: Vec<Digest>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub struct Tombstone {
    pub digest: Digest,
    #[serde(rename = "type")]
    kind: String,
    author: Did,
    recorded_at: Instant,
    #[serde(skip_serializing_if = "Option::is_none")]
    original: Option<Digest>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    supersedes: Vec<Digest>,
    #[serde(skip_serializing_if = "Option::is_none")]
    part_of: Option<Digest>,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    by_agent: bool,
    /// Of what came from a file, so that the next import of that file leaves it out.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) text_digest: Option<Digest>,
}

/// Keys, imports and erasures decide whether other records count, so they cannot be erased.
pub fn can_erase(kind: &str) -> bool {
    ![Grant::KIND, Revocation::KIND, Receipt::KIND, Erasure::KIND].contains(&kind)
}

impl Tombstone {
    fn of(record: &Record) -> Self {
        Self {
            digest: record.digest(),
            kind: record.kind().into(),
            author: record.author(),
            recorded_at: record.recorded_at(),
            original: Some(record.identity()).filter(|first| *first != record.digest()),
            supersedes: record.supersedes().to_vec(),
            part_of: record.parent(),
            by_agent: record.is_second_hand(),
            text_digest: record.declared().and_then(|kind| (kind.text_digest)(record)),
        }
    }

    fn envelope(&self) -> Value {
        let mut envelope = json!(self);
        envelope["withdrawn"] = true.into();
        envelope["links"] = self.part_of.iter().map(|to| link(Rel::PartOf, *to)).collect();
        envelope
    }

    fn stand_in(&self) -> Option<Arc<Record>> {
        Record::erased(self.digest, &self.envelope()).map(Arc::new)
    }
}

fn link(rel: Rel, to: Digest) -> Value {
    json!({ "rel": rel.name(), "to": to })
}

impl Erasure {
    pub(crate) const TYPE: Kind = Kind { owner_only: true, ..Kind::of::<Self>("Erasure") };
}

impl Content for Erasure {
    fn headline(&self) -> String {
        format!("{} erased: {}", self.tombstones.len(), self.reason)
    }
}

impl Body for Erasure {
    const KIND: &'static str = "erasure";

    fn sound(&self) -> Result<(), Refusal> {
        ensure(
            self.tombstones.iter().all(|tombstone| can_erase(&tombstone.kind)),
            "Keys, imports and erasures cannot be erased.",
        )
    }

    fn complete(&self, _: NaiveDate) -> Result<(), Refusal> {
        filled(&self.reason, "a reason, which is kept")
    }

    fn may_follow(&self, _: &Self) -> Result<(), Refusal> {
        Err(Refusal::invalid("An erasure cannot be changed or undone."))
    }
}

impl Journal {
    /// Carries out the owner's erasures, on what they name and on what has come to follow from
    /// that. Call it after appending.
    pub fn apply_erasures(&mut self, root: Did, now: Instant) {
        let mut stand_ins = Vec::new();
        for record in self.waiting_erasures(root, now) {
            let Some(erasure) = record.body::<Erasure>() else { continue };
            self.erasures.insert(record.digest());
            self.sources_erased.extend(&erasure.sources);
            for tombstone in &erasure.tombstones {
                // A tombstone that misstated the type could erase what may not be erased.
                let is_due = self
                    .get(tombstone.digest)
                    .is_none_or(|held| !held.is_erased() && held.kind() == tombstone.kind);
                if is_due {
                    stand_ins.extend(tombstone.stand_in());
                }
            }
        }
        if self.erasures.is_empty() {
            return;
        }
        self.replace(stand_ins);
        self.erase_latecomers();
        self.cut_cycles();
        if self.unnamed_files().next().is_some() {
            self.needs_purge = true;
            self.unload_unnamed();
        }
    }

    /// The erasures that have been carried out.
    fn applied_erasures(&self) -> impl Iterator<Item = (&Arc<Record>, Arc<Erasure>)> {
        let all = self.of_kind(Erasure::KIND).iter();
        all.filter(|record| self.erasures.contains(&record.digest()))
            .filter_map(|record| Some((record, record.body::<Erasure>()?)))
    }

    /// The owner's erasures that have not been carried out.
    fn waiting_erasures(&self, root: Did, now: Instant) -> Vec<Arc<Record>> {
        let mut waiting = self
            .of_kind(Erasure::KIND)
            .iter()
            .filter(|record| !self.erasures.contains(&record.digest()))
            .cloned()
            .collect::<Vec<_>>();
        // Usually there are none, and trust need not be worked out.
        if !waiting.is_empty() {
            let trust = Trust::at(self, root, Moment::Present(now));
            waiting.retain(|record| trust.is_owners(record));
        }
        waiting
    }
}

impl View<'_> {
    /// The erasure of a record that has been erased.
    pub fn erasure_of(&self, digest: Digest) -> Option<(Arc<Record>, Arc<Erasure>)> {
        let overtaken_by = self.journal.get(digest).and_then(|record| record.overtaken_by());
        self.journal
            .applied_erasures()
            .filter(|(record, erasure)| {
                overtaken_by == Some(record.digest())
                    || erasure.tombstones.iter().any(|tombstone| tombstone.digest == digest)
            })
            .min_by_key(|(record, _)| record.recorded_at())
            .map(|(record, erasure)| (record.clone(), erasure))
    }

    /// What stands in the place of every record that has been erased.
    pub fn tombstones(&self) -> Vec<Tombstone> {
        self.all::<Erasure>().held.iter().flat_map(|erasure| erasure.tombstones.clone()).collect()
    }

    /// The things that are older than the user's rule for their type allows. Nothing erases them unasked.
    pub fn past_retention(&self, kind: &str) -> Vec<Digest> {
        let Some(days) =
            self.settings().retention_days.get(kind).copied().filter(|_| can_erase(kind))
        else {
            return Vec::new();
        };
        let is_old = |record: &Record| {
            !record.is_erased()
                && self.moment.days_since(record.recorded_at().date_naive()) > days.into()
        };
        let is_all_old = |history: &History| {
            history.entries().iter().all(|entry| entry.record.is_erased() || is_old(&entry.record))
        };
        let old = self.journal.of_kind(kind).iter().filter(|record| is_old(record));
        self.histories_of(old).filter(is_all_old).map(|history| history.shown().digest()).collect()
    }
}

impl Act<'_> {
    /// Erases these records, and the original files of the receipts in `sources`.
    pub fn erase(
        &mut self,
        records: &[Digest],
        sources: &[Digest],
        reason: &str,
    ) -> Result<Digest, Refusal> {
        let held = records
            .iter()
            .filter_map(|digest| self.view().journal.get(*digest))
            .filter(|record| !record.is_erased());
        let erasure = Erasure {
            reason: reason.trim().into(),
            tombstones: held.map(|record| Tombstone::of(record)).collect(),
            sources: sources.to_vec(),
        };
        ensure(!erasure.tombstones.is_empty(), "There is nothing here to erase.")?;
        self.write_erasure(&erasure)
    }

    fn write_erasure(&mut self, erasure: &Erasure) -> Result<Digest, Refusal> {
        let spared = self.view().journal.spared_by(erasure);
        self.add(Draft::new(erasure)?.with(latecomers::SPARES, Some(json!(spared))))
    }
}
