//! Erasing: the one way in which the past changes.
//!
//! An erasure is the user's record of some tombstones. Wherever it arrives, the records that they
//! name are replaced by stand-ins that keep the chain of revisions whole and say nothing. It cannot
//! be undone, and it cannot reach a copy that never meets it.

use std::{collections::HashSet, sync::Arc};

use chrono::NaiveDate;
use serde::{Deserialize, Serialize};
use serde_json::json;

use crate::{
    Act, Body, Content, Did, Digest, Draft, History, Instant, Journal, Moment, Record, Refusal,
    Rel, View,
    receipt::Receipt,
    refusal::{ensure, filled},
    report::Report,
    review::Review,
    trust::{Grant, Revocation, Trust},
};

/// A phrase shorter than this could be in another record by chance.
const SHORTEST_QUOTATION: usize = 16;
const MOST_SEARCHED_FOR: usize = 50;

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
}

/// What other records count by can only be withdrawn.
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
        }
    }

    fn stand_in(&self) -> Option<Record> {
        let mut envelope = json!(self);
        envelope["withdrawn"] = true.into();
        envelope["links"] =
            self.part_of.iter().map(|to| json!({ "rel": Rel::PartOf.name(), "to": to })).collect();
        Record::erased(self.digest, &envelope)
    }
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
    /// Carries out each erasure by the owner that has not been yet. Call it after appending.
    pub fn apply_erasures(&mut self, root: Did, now: Instant) {
        let mut waiting: Vec<_> = self
            .of_kind(Erasure::KIND)
            .iter()
            .filter(|record| !self.erasures.contains(&record.digest()))
            .cloned()
            .collect();
        if !waiting.is_empty() {
            let trust = Trust::at(self, root, Moment::Present(now));
            waiting.retain(|record| trust.is_owners(record));
        }
        let mut stand_ins = Vec::new();
        for (digest, erasure) in
            waiting.iter().filter_map(|record| Some((record.digest(), record.body::<Erasure>()?)))
        {
            self.erasures.insert(digest);
            self.sources_erased.extend(&erasure.sources);
            let is_true = |tombstone: &&Tombstone| {
                self.get(tombstone.digest).is_none_or(|record| record.kind() == tombstone.kind)
            };
            stand_ins.extend(
                erasure
                    .tombstones
                    .iter()
                    .filter(is_true)
                    .filter_map(Tombstone::stand_in)
                    .map(Arc::new),
            );
        }
        self.replace(stand_ins);
        if !self.erasures.is_empty() && self.unnamed_files().next().is_some() {
            self.needs_purge = true;
            self.loaded.clear();
        }
    }
}

/// Where one thing's content is.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Traces {
    pub revisions: Vec<Arc<Record>>,
    /// What belongs to it, at any remove.
    pub parts: Vec<Arc<Record>>,
    /// Reports and other records that quote it.
    pub quoting: Vec<Arc<Record>>,
    /// False where there was too much to look for in other records.
    pub is_searched: bool,
    /// The imports whose original files it came from.
    pub sources: Vec<Arc<Record>>,
}

impl View<'_> {
    /// The erasure of a record that has been erased.
    pub fn erasure_of(&self, digest: Digest) -> Option<(Arc<Record>, Arc<Erasure>)> {
        let applied = self
            .journal
            .of_kind(Erasure::KIND)
            .iter()
            .filter(|record| self.journal.erasures.contains(&record.digest()));
        let naming = applied.filter_map(|record| Some((record.clone(), record.body::<Erasure>()?)));
        naming
            .filter(|(_, erasure)| {
                erasure.tombstones.iter().any(|tombstone| tombstone.digest == digest)
            })
            .min_by_key(|(record, _)| record.recorded_at())
    }

    /// Every revision and copy of these that is held, whether it counts or not.
    fn whole_families<'r>(
        &self,
        records: impl IntoIterator<Item = &'r Arc<Record>>,
        met: &mut HashSet<Digest>,
    ) -> Vec<Arc<Record>> {
        let (mut next, mut found): (Vec<_>, _) =
            (records.into_iter().cloned().collect(), Vec::new());
        while let Some(record) = next.pop() {
            if !met.insert(record.digest()) {
                continue;
            }
            let earlier = record
                .predecessors()
                .take(if self.trust.is_owners(&record) { usize::MAX } else { 1 })
                .filter_map(|digest| self.journal.get(digest));
            let later = self.journal.successors(record.digest()).iter();
            next.extend(
                earlier.chain(later).filter(|other| other.kind() == record.kind()).cloned(),
            );
            next.extend(
                self.history(record.digest())
                    .iter()
                    .flat_map(History::entries)
                    .map(|entry| entry.record.clone()),
            );
            found.extend((!record.is_erased() && can_erase(record.kind())).then_some(record));
        }
        found.sort_by_key(|record| (record.recorded_at(), record.digest()));
        found
    }

    /// It wants the files of later reports, to look through them.
    pub fn traces(&self, things: &[Digest]) -> Traces {
        let mut met = HashSet::new();
        let revisions = self
            .whole_families(things.iter().filter_map(|digest| self.journal.get(*digest)), &mut met);
        let (mut parts, mut level) = (Vec::new(), revisions.clone());
        while !level.is_empty() {
            let is_part = |of: &Record, part: &Record| {
                part.parent() == Some(of.digest()) || (of.is::<Report>() && part.is::<Review>())
            };
            let below = level.iter().flat_map(|of| {
                self.journal.linking(of.digest()).iter().filter(|part| is_part(of, part))
            });
            level = self.whole_families(below, &mut met);
            parts.extend(level.iter().cloned());
        }
        let receipts = revisions
            .iter()
            .chain(&parts)
            .flat_map(|record| self.journal.receipts(record.digest()));
        let has_file = |receipt: &&Arc<Record>| {
            receipt.files().any(|file| self.journal.has_file(file)) && met.insert(receipt.digest())
        };
        let sources = receipts.filter(has_file).cloned().collect();
        let is_searched = revisions.len() <= MOST_SEARCHED_FOR;
        let quoting = if is_searched {
            self.whole_families(self.quoting(&revisions), &mut met)
        } else {
            Vec::new()
        };
        Traces { revisions, parts, quoting, is_searched, sources }
    }

    fn quoting(&self, revisions: &[Arc<Record>]) -> Vec<&Arc<Record>> {
        let words = revisions
            .iter()
            .flat_map(|record| crate::diff::fields(record))
            .filter(|field| field.text.contains(' ') && field.key != "source");
        // The longest stretch that neither JSON nor HTML would write differently.
        let plain = |field: crate::diff::Field| {
            field
                .text
                .split(|c: char| c.is_control() || "\"'\\<>&*_`".contains(c))
                .max_by_key(|run| run.len())
                .map(String::from)
        };
        let phrases: HashSet<_> =
            words.filter_map(plain).filter(|phrase| phrase.len() >= SHORTEST_QUOTATION).collect();
        let digests: Vec<_> = revisions.iter().map(|record| record.digest().to_string()).collect();
        let in_text = |text: &str| phrases.iter().any(|phrase| text.contains(phrase));
        let in_report =
            |text: &str| in_text(text) || digests.iter().any(|digest| text.contains(digest));
        let (since, kind) = (
            revisions.iter().map(|record| record.recorded_at()).min(),
            revisions.first().map(|record| record.kind()),
        );
        let quotes = |record: &&Arc<Record>| match record.kind() {
            Report::KIND if Some(record.recorded_at()) >= since => {
                in_text(record.json())
                    || record
                        .files()
                        .filter_map(|file| self.file(file).value().cloned())
                        .any(|file| in_report(&String::from_utf8_lossy(file.bytes())))
            }
            // Next week's snapshot repeats this one's names without quoting it.
            own => {
                (Some(own) != kind || crate::search::SEARCHED.contains(&own))
                    && in_text(record.json())
            }
        };
        self.journal.records().filter(quotes).collect()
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
        let histories =
            self.gather(self.journal.of_kind(kind).iter().filter(|record| is_old(record)));
        histories
            .filter(|history| {
                history
                    .entries()
                    .iter()
                    .all(|entry| entry.record.is_erased() || is_old(&entry.record))
            })
            .map(|history| history.shown().digest())
            .collect()
    }
}

impl Act<'_> {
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
        self.add(Draft::new(&erasure)?)
    }
}
