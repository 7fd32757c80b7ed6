//! The one write path: drafts are validated and sealed into a batch.
//!
//! An act changes nothing by itself. The caller stores the batch and only then appends it to the
//! journal, so a refused act or a failed save leaves everything as it was.

use std::{mem::take, sync::Arc};

use chrono::{SecondsFormat, TimeDelta};
use serde_json::Value;

use crate::{
    format::{Batch, Body, Draft, File, Record, seal::Seal},
    kernel::{Journal, Recall, View, receipt::Stated, trust::Role, view::CLOCK_SLACK},
    value::{Did, Digest, Instant, Refusal, Signer, refusal::ensure},
};

const LONGEST_TEXT: usize = 200_000;

/// What is said of every record that an act writes.
#[derive(Clone, Default)]
pub(crate) struct Annotations {
    run: Option<String>,
    attributed_to: Option<String>,
    pub request: Option<String>,
    pub despite_expiry: Option<String>,
}

/// One write: the records that are added to it are sealed, and then stored, together.
pub struct Act<'v> {
    view: &'v View<'v>,
    signer: &'v Signer,
    at: Instant,
    entropy: [u8; 32],
    /// The records that it has written, which are not yet sealed.
    new_records: Vec<Arc<Record>>,
    pub(crate) annotations: Annotations,
    pub(super) stated: Stated,
    /// Its files, and what it carries of other keys' writing.
    batch: Batch,
}

impl<'v> Act<'v> {
    /// `entropy` must be fresh random bytes: the salts come from it.
    pub fn begin(view: &'v View, signer: &'v Signer, entropy: [u8; 32]) -> Result<Self, Refusal> {
        if view.moment.is_past() {
            return Err(Refusal::Past);
        }
        let at = time_of_act(view.moment.instant(), view.journal.last_written(signer.did()));
        Ok(Self {
            view,
            signer,
            at,
            entropy,
            annotations: Annotations::default(),
            stated: Stated::default(),
            new_records: Vec::new(),
            batch: Batch::default(),
        })
    }

    /// The journal as it was before this act.
    pub fn view(&self) -> &'v View<'v> {
        self.view
    }

    /// Names the review or the agent's run that everything written from now on comes from.
    pub fn in_run(&mut self, run: &str) {
        self.annotations.run = Some(run.into());
    }

    /// Until it is called again, what is written is someone else's unsigned words.
    pub fn quoting(&mut self, author: Option<&str>) {
        self.annotations.attributed_to = author.map(Into::into);
    }

    /// The reason for which a score or decision may cite something that has expired.
    pub fn despite_expiry(&mut self, reason: Option<&str>) {
        self.annotations.despite_expiry =
            reason.map(str::trim).filter(|reason| !reason.is_empty()).map(Into::into);
    }

    pub(crate) fn at(&self) -> Instant {
        self.at
    }

    pub(crate) fn author(&self) -> Did {
        self.signer.did()
    }

    pub(crate) fn is_users(&self) -> bool {
        self.view.trust.role(self.author()) == Some(Role::Me)
            && !self.is_agents()
            && self.annotations.attributed_to.is_none()
    }

    fn is_agents(&self) -> bool {
        self.view.trust.agent() == Some(self.author())
    }

    pub(crate) fn new_records(&self) -> &[Arc<Record>] {
        &self.new_records
    }

    /// The journal as it would be if the act were stored now.
    pub(crate) fn journal_if_stored(&self) -> Journal {
        self.journal_with(|_| true)
    }

    /// The same, with only those of the act's records that matter to the question.
    pub(crate) fn journal_with(&self, matters: impl Fn(&Record) -> bool) -> Journal {
        let mut journal = self.view.journal.clone();
        let carried = self.batch.records.iter().filter(|record| matters(record)).cloned().collect();
        let batch = Batch {
            records: carried,
            seals: self.batch.seals.clone(),
            stored_files: self.batch.file_digests().collect(),
            ..Batch::default()
        };
        let act = Self {
            batch,
            new_records: self.new_records.clone(),
            annotations: Annotations::default(),
            stated: Stated::default(),
            ..*self
        };
        journal.append(&act.seal());
        journal
    }

    pub fn is_empty(&self) -> bool {
        self.new_records.is_empty() && self.batch.is_empty()
    }

    /// Writes in steps, each of which sees the journal with the earlier ones in it.
    pub(crate) fn steps<S, T>(
        &mut self,
        steps: impl IntoIterator<Item = S>,
        mut write: impl FnMut(&mut Act, S) -> Result<T, Refusal>,
    ) -> Result<Vec<T>, Refusal> {
        let mut journal = self.journal_if_stored();
        let mut results = Vec::new();
        let mut recall = Recall::default();
        for step in steps {
            let view = self.view.over(&journal).recalling(&recall);
            let before = self.new_records.len();
            // The step's act borrows the newer view, so it is lent what has been written so far.
            let mut act = Act {
                view: &view,
                new_records: take(&mut self.new_records),
                batch: take(&mut self.batch),
                stated: take(&mut self.stated),
                annotations: self.annotations.clone(),
                signer: self.signer,
                at: self.at,
                entropy: self.entropy,
            };
            let result = write(&mut act, step);
            self.new_records = act.new_records;
            self.batch = act.batch;
            self.stated = act.stated;
            self.view.wanted.borrow_mut().extend(view.wanted());
            results.push(result?);
            let records = self.new_records[before..].to_vec();
            if !records.is_empty() {
                recall = Recall::default();
                journal.append(&Batch { records, ..Batch::default() });
            }
        }
        Ok(results)
    }

    /// Writes a record, and returns its digest.
    pub fn add(&mut self, draft: Draft) -> Result<Digest, Refusal> {
        (draft.complete)(self.view.today())?;
        ensure(
            longest_text(&draft.record) <= LONGEST_TEXT,
            "A text can have at most 200,000 bytes. Keep anything longer as a report.",
        )?;
        let record = self.stamp(draft.record)?;
        ensure(
            !self.view.journal.is_too_late_for(&record),
            "The note that this is filed from has been erased. To keep your text, copy it and add \
             it afresh.",
        )?;
        self.new_records.push(record.clone());
        Ok(record.digest())
    }

    /// The record as it would be written next, with its author, time, salt and annotations.
    pub(crate) fn stamp(&self, mut record: Value) -> Result<Arc<Record>, Refusal> {
        let seed =
            Digest::of([&self.entropy[..], &self.new_records.len().to_le_bytes()].concat()).bytes();
        let salt = uuid::Builder::from_random_bytes(std::array::from_fn(|at| seed[at]));
        record["author"] = self.signer.did().to_string().into();
        record["recorded_at"] = self.at.to_rfc3339_opts(SecondsFormat::Millis, true).into();
        record["salt"] = salt.into_uuid().to_string().into();
        let Annotations { run, attributed_to, request, .. } = &self.annotations;
        for (key, text) in [("run", run), ("attributed_to", attributed_to), ("request", request)] {
            if let Some(text) = text {
                record[key] = text.as_str().into();
            }
        }
        if self.is_agents() {
            record["by_agent"] = true.into();
        }
        Record::from_value(&record).map(Arc::new).map_err(|e| Refusal::invalid(e.to_string()))
    }

    pub fn attach(&mut self, file: &File) -> Digest {
        if !self.view.journal.has_file(file.digest()) && !self.batch.files.contains(file) {
            self.batch.files.push(file.clone());
        }
        file.digest()
    }

    /// Carries other keys' verified records in the same batch, so they are stored all or not at all.
    pub(crate) fn carry(&mut self, batch: Batch) {
        self.batch.extend(batch);
    }

    /// The digests of the records written so far.
    pub fn written(&self) -> Vec<Digest> {
        self.new_records.iter().map(|record| record.digest()).collect()
    }

    /// How many new things of one type it has written.
    pub fn added<B: Body>(&self) -> usize {
        self.new_records().iter().filter(|record| record.is::<B>() && !record.is_revision()).count()
    }

    /// Keeps what `write` adds only if it succeeds, so that the act can go on without it.
    pub fn all_or_none<T>(
        &mut self,
        write: impl FnOnce(&mut Self) -> Result<T, Refusal>,
    ) -> Result<T, Refusal> {
        let before = self.fork();
        write(self).inspect_err(|_| *self = before)
    }

    pub(crate) fn fork(&self) -> Self {
        Self {
            annotations: self.annotations.clone(),
            stated: self.stated.clone(),
            new_records: self.new_records.clone(),
            batch: self.batch.clone(),
            ..*self
        }
    }

    /// Signs what was written. The caller stores the batch, and then appends it to the journal.
    pub fn seal(mut self) -> Batch {
        if !self.new_records.is_empty() {
            self.batch.seals.push(Arc::new(Seal::sign(self.written(), self.signer, self.at)));
            self.batch.records.append(&mut self.new_records);
        }
        self.batch
    }
}

/// One device's acts keep their order even when its clock stands still or is nudged back.
fn time_of_act(now: Instant, last_written: Option<Instant>) -> Instant {
    let Some(last) = last_written else { return now };
    let behind = last - now + TimeDelta::milliseconds(1);
    if behind > TimeDelta::zero() && behind < CLOCK_SLACK { now + behind } else { now }
}

fn longest_text(value: &Value) -> usize {
    match value {
        Value::String(text) => text.len(),
        Value::Array(items) => items.iter().map(longest_text).max().unwrap_or_default(),
        Value::Object(fields) => fields.values().map(longest_text).max().unwrap_or_default(),
        _ => 0,
    }
}
