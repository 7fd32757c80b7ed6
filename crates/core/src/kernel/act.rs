//! The one write path: drafts are validated and sealed into a batch.
//!
//! An act changes nothing by itself. The caller stores the batch and only then appends it to the
//! journal, so a refused act or a failed save leaves everything as it was.

use std::sync::Arc;

use chrono::{SecondsFormat, TimeDelta};
use serde_json::Value;

use crate::{
    format::{Batch, Draft, File, Record, seal::Seal},
    kernel::{View, view::CLOCK_SLACK},
    value::{Digest, Instant, Refusal, Signer},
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

pub struct Act<'v> {
    view: &'v View<'v>,
    signer: &'v Signer,
    at: Instant,
    entropy: [u8; 32],
    own: Vec<Arc<Record>>,
    pub(crate) annotations: Annotations,
    batch: Batch,
}

impl<'v> Act<'v> {
    /// `entropy` must be fresh random bytes: the salts come from it.
    pub fn begin(view: &'v View, signer: &'v Signer, entropy: [u8; 32]) -> Result<Self, Refusal> {
        if view.moment.is_past() {
            return Err(Refusal::Past);
        }
        // One device's acts keep their order even when its clock stands still or is nudged back.
        let now = view.moment.instant();
        let last = view.journal.last_written(signer.did());
        let behind = last.map(|last| last - now + TimeDelta::milliseconds(1));
        let at =
            now + behind.filter(|by| *by < CLOCK_SLACK).unwrap_or_default().max(TimeDelta::zero());
        Ok(Self {
            view,
            signer,
            at,
            entropy,
            annotations: Annotations::default(),
            own: Vec::new(),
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

    pub(crate) fn author(&self) -> crate::value::Did {
        self.signer.did()
    }

    pub(crate) fn is_users(&self) -> bool {
        self.view.trust.role(self.author()) == Some(crate::kernel::trust::Role::Me)
            && !self.is_agents()
            && self.annotations.attributed_to.is_none()
    }

    fn is_agents(&self) -> bool {
        self.view.trust.agent() == Some(self.author())
    }

    pub(crate) fn new_records(&self) -> &[Arc<Record>] {
        &self.own
    }

    /// The journal as it would be if the act were stored now.
    pub(crate) fn journal_if_stored(&self) -> crate::kernel::Journal {
        self.journal_with(|_| true)
    }

    /// The same, with only those of the act's records that matter to the question.
    pub(crate) fn journal_with(&self, matters: impl Fn(&Record) -> bool) -> crate::kernel::Journal {
        let mut journal = self.view.journal.clone();
        let carried = self.batch.records.iter().filter(|record| matters(record)).cloned().collect();
        let batch = Batch {
            records: carried,
            seals: self.batch.seals.clone(),
            stored_files: self.batch.file_digests().collect(),
            ..Batch::default()
        };
        journal.append(
            &Self { batch, own: self.own.clone(), annotations: Annotations::default(), ..*self }
                .seal(),
        );
        journal
    }

    pub fn is_empty(&self) -> bool {
        self.own.is_empty() && self.batch.is_empty()
    }

    /// Writes in steps, each of which sees the journal with the earlier ones in it.
    pub(crate) fn steps<S, T>(
        &mut self,
        steps: impl IntoIterator<Item = S>,
        mut write: impl FnMut(&mut Act, S) -> Result<T, Refusal>,
    ) -> Result<Vec<T>, Refusal> {
        let (mut journal, mut results) = (self.journal_if_stored(), Vec::new());
        for step in steps {
            let (view, before) = (self.view.over(&journal), self.own.len());
            let (own, batch) = (std::mem::take(&mut self.own), std::mem::take(&mut self.batch));
            let mut act = Act {
                view: &view,
                own,
                batch,
                annotations: self.annotations.clone(),
                signer: self.signer,
                at: self.at,
                entropy: self.entropy,
            };
            let result = write(&mut act, step);
            (self.own, self.batch) = (act.own, act.batch);
            self.view.wanted.borrow_mut().extend(view.wanted());
            results.push(result?);
            journal.append(&Batch { records: self.own[before..].to_vec(), ..Batch::default() });
        }
        Ok(results)
    }

    pub fn add(&mut self, draft: Draft) -> Result<Digest, Refusal> {
        (draft.complete)(self.view.today())?;
        crate::value::refusal::ensure(
            longest_text(&draft.record) <= LONGEST_TEXT,
            "A text can have at most 200,000 bytes. Keep anything longer as a report.",
        )?;
        let record = self.stamp(draft.record)?;
        self.own.push(record.clone());
        Ok(record.digest())
    }

    pub(crate) fn stamp(&self, mut record: Value) -> Result<Arc<Record>, Refusal> {
        let seed = Digest::of([&self.entropy[..], &self.own.len().to_le_bytes()].concat()).bytes();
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
        self.own.iter().map(|record| record.digest()).collect()
    }

    pub(crate) fn fork(&self) -> Self {
        Self {
            annotations: self.annotations.clone(),
            own: self.own.clone(),
            batch: self.batch.clone(),
            ..*self
        }
    }

    pub fn seal(mut self) -> Batch {
        if !self.own.is_empty() {
            self.batch.seals.push(Arc::new(Seal::sign(self.written(), self.signer, self.at)));
            self.batch.records.append(&mut self.own);
        }
        self.batch
    }
}

fn longest_text(value: &Value) -> usize {
    match value {
        Value::String(text) => text.len(),
        Value::Array(items) => items.iter().map(longest_text).max().unwrap_or_default(),
        Value::Object(fields) => fields.values().map(longest_text).max().unwrap_or_default(),
        _ => 0,
    }
}
