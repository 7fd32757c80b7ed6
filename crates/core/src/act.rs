//! The one write path: drafts are validated and sealed into a batch.
//!
//! An act changes nothing by itself. The caller stores the batch and only then appends it to the
//! journal, so a refused act or a failed save leaves everything as it was.

use std::sync::Arc;

use chrono::{NaiveDate, SecondsFormat, TimeDelta};
use serde_json::{Value, json};

use crate::{
    Batch, Body, Change, Digest, Entry, File, History, Instant, Record, Refusal, Rel, Signer,
    Source, Thing, View, Voice, diff, receipt::Receipt, seal::Seal, view::CLOCK_SLACK,
};

/// Keys that describe one revision, and so are not handed on to the next.
const NOT_INHERITED: [&str; 8] = [
    "original",
    "supersedes",
    "reason",
    "withdrawn",
    "attributed_to",
    "by_agent",
    "request",
    "run",
];

const LONGEST_TEXT: usize = 200_000;

type Check<'b> = Box<dyn Fn(NaiveDate) -> Result<(), Refusal> + 'b>;

/// A record without its author, time and salt.
pub struct Draft<'b> {
    record: Value,
    complete: Check<'b>,
}

impl<'b> Draft<'b> {
    pub fn new<B: Body>(body: &'b B) -> Result<Self, Refusal> {
        body.sound()?;
        let json =
            serde_json::to_value(body).map_err(|error| Refusal::invalid(error.to_string()))?;
        let record = json!({ "type": B::KIND, "body": json });
        Ok(Self { record, complete: Box::new(|today| body.complete(today)) })
    }

    /// The same content again, including whatever this version does not understand of it.
    pub(crate) fn copy(of: &Record) -> Self {
        let mut record = of.value();
        if let Some(keys) = record.as_object_mut() {
            // What is typed later did not come from the file that the first revision came from.
            keys.retain(|key, value| {
                let is_file = key == "source" && value["type"] == "file";
                !is_file && !NOT_INHERITED.contains(&key.as_str())
            });
        }
        Self { record, complete: Box::new(|_| Ok(())) }
    }

    pub fn link(mut self, rel: Rel, to: impl IntoIterator<Item = Digest>) -> Self {
        for to in to {
            let link = json!({ "rel": rel.name(), "to": to });
            match self.record["links"].as_array_mut() {
                Some(links) => links.push(link),
                None => self.record["links"] = json!([link]),
            }
        }
        self
    }

    pub fn part_of(self, parent: Digest) -> Self {
        self.link(Rel::PartOf, [parent])
    }

    pub fn source(self, source: Option<&Source>) -> Self {
        self.with("source", source.map(|source| json!(source)))
    }

    /// Marks the content as someone else's unsigned words, which never counts as the user's.
    pub fn attributed_to(self, name: &str) -> Self {
        self.with("attributed_to", Some(name.into()))
    }

    pub(crate) fn with(mut self, key: &str, value: Option<Value>) -> Self {
        if let Some(value) = value {
            self.record[key] = value;
        }
        self
    }
}

/// What is said of every record that an act writes.
#[derive(Clone, Default)]
pub(crate) struct Manner {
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
    pub(crate) manner: Manner,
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
            manner: Manner::default(),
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
        self.manner.run = Some(run.into());
    }

    /// Until it is called again, what is written is someone else's unsigned words.
    pub fn quoting(&mut self, author: Option<&str>) {
        self.manner.attributed_to = author.map(Into::into);
    }

    /// The reason for which a score or decision may cite something that has expired.
    pub fn despite_expiry(&mut self, reason: Option<&str>) {
        self.manner.despite_expiry =
            reason.map(str::trim).filter(|reason| !reason.is_empty()).map(Into::into);
    }

    pub(crate) fn at(&self) -> Instant {
        self.at
    }

    pub(crate) fn author(&self) -> crate::Did {
        self.signer.did()
    }

    pub(crate) fn is_users(&self) -> bool {
        self.view.trust.role(self.author()) == Some(crate::trust::Role::Me)
            && !self.is_agents()
            && self.manner.attributed_to.is_none()
    }

    fn is_agents(&self) -> bool {
        self.view.trust.agent() == Some(self.author())
    }

    pub(crate) fn own(&self) -> &[Arc<Record>] {
        &self.own
    }

    /// The journal as it would be if the act were stored now.
    pub(crate) fn outlook(&self) -> crate::Journal {
        self.outlook_of(|_| true)
    }

    /// The same, with only those of the act's records that matter to the question.
    pub(crate) fn outlook_of(&self, matters: impl Fn(&Record) -> bool) -> crate::Journal {
        let (mut journal, mut batch) = (self.view.journal.clone(), self.fork().seal());
        batch.records.retain(|record| matters(record));
        journal.append(&batch);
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
        let (mut journal, mut results) = (self.outlook(), Vec::new());
        for step in steps {
            let (view, before) = (self.view.over(&journal), self.own.len());
            let (own, batch) = (std::mem::take(&mut self.own), std::mem::take(&mut self.batch));
            let mut act = Act {
                view: &view,
                own,
                batch,
                manner: self.manner.clone(),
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
        crate::refusal::ensure(
            longest_text(&draft.record) <= LONGEST_TEXT,
            "A text can have at most 200,000 bytes. Keep anything longer as a report.",
        )?;
        let record = self.stamp(draft.record)?;
        self.own.push(record.clone());
        Ok(record.digest())
    }

    fn stamp(&self, mut record: Value) -> Result<Arc<Record>, Refusal> {
        let seed = Digest::of([&self.entropy[..], &self.own.len().to_le_bytes()].concat());
        let salt = uuid::Builder::from_random_bytes(std::array::from_fn(|at| seed.0[at]));
        record["author"] = self.signer.did().to_string().into();
        record["recorded_at"] = self.at.to_rfc3339_opts(SecondsFormat::Millis, true).into();
        record["salt"] = salt.into_uuid().to_string().into();
        let Manner { run, attributed_to, request, .. } = &self.manner;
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

    /// Corrects the revision `seen`, keeping its links and source.
    pub fn correct<B: Body>(
        &mut self,
        seen: Digest,
        body: &B,
        reason: Option<&str>,
    ) -> Result<Digest, Refusal> {
        self.correct_with(seen, body, reason, None)
    }

    pub(crate) fn correct_with<B: Body>(
        &mut self,
        seen: Digest,
        body: &B,
        reason: Option<&str>,
        source: Option<&Source>,
    ) -> Result<Digest, Refusal> {
        let thing = self.editable::<B>(seen)?;
        let before = &thing.entry().record;
        let Draft { record, complete } = Draft::new(body)?;
        let draft = Draft { complete, ..Draft::copy(before) };
        let draft = draft.with("body", record.get("body").cloned()).source(source);
        let after = self.stamp(draft.record.clone())?;
        let same = *thing.body == *body
            && source.is_none_or(|new| before.source().as_ref() == Some(new))
            && !before.withdrawn();
        if same || diff::between(before, &after).is_empty() {
            return Err(Refusal::Unchanged);
        }
        self.supersede(&thing.history, draft, &[], reason)
    }

    /// Records a fact with a natural key, as a revision of what the journal says of it, if anything.
    pub(crate) fn state<B: Body>(&mut self, body: &B) -> Result<Digest, Refusal> {
        match self.view.change(body) {
            Change::New => self.add(Draft::new(body)?),
            Change::Same(known)
                if known.history.current().is_some_and(|entry| entry.voice == Voice::User) =>
            {
                Err(Refusal::Unchanged)
            }
            Change::Same(known) | Change::Revises(known) => {
                self.supersede(&known.history, Draft::new(body)?, &[], None)
            }
        }
    }

    /// As [`Act::state`] for a fact from a file, which adds nothing if it is known.
    pub(crate) fn import<B: Body>(&mut self, body: &B, source: &Source) -> Result<(), Refusal> {
        let (draft, reason) = (
            Draft::new(body)?.source(Some(source)),
            source.title.as_ref().map(|name| format!("Imported from {name}")),
        );
        match self.view.change(body) {
            Change::New => self.add(draft).map(drop),
            Change::Revises(known) => {
                self.supersede(&known.history, draft, &[], reason.as_deref()).map(drop)
            }
            Change::Same(_) => Ok(()),
        }
    }

    /// Takes a thing, or with a receipt a whole import, out of every figure. Its history stays.
    pub fn withdraw(&mut self, seen: Digest, reason: Option<&str>) -> Result<Digest, Refusal> {
        let history = self.current(seen)?;
        if history.is_withdrawn() {
            return Err(Refusal::Unchanged);
        }
        let draft = Draft::copy(&history.shown().record).with("withdrawn", Some(true.into()));
        self.supersede(&history, draft, &[], reason)
    }

    /// Takes back an earlier act, given what it wrote: a new thing is withdrawn, and a corrected
    /// one says again what it said before. An import is undone through its receipt alone.
    pub fn undo(&mut self, written: &[Digest]) -> Result<(), Refusal> {
        let is_receipt =
            |digest: &&Digest| self.view.journal.get(**digest).is_some_and(|r| r.is::<Receipt>());
        let receipts: Vec<_> = written.iter().filter(is_receipt).copied().collect();
        for &digest in if receipts.is_empty() { written } else { &receipts } {
            let history = self.current(digest)?;
            match history.before(history.shown()) {
                Some(earlier) => self.adopt(earlier.digest(), Some("Undone"))?,
                None => self.withdraw(digest, Some("Undone"))?,
            };
        }
        Ok(())
    }

    /// Brings back a withdrawn thing.
    pub fn bring_back(&mut self, seen: Digest) -> Result<Digest, Refusal> {
        let history = self.current(seen)?;
        if !history.is_withdrawn() {
            return Err(Refusal::Unchanged);
        }
        self.supersede(&history, Draft::copy(&history.shown().record), &[], None)
    }

    /// Makes one revision's content the user's own word. This is how a proposal is accepted, a
    /// conflict settled, an agent's record confirmed and a correction taken back.
    pub fn adopt(&mut self, chosen: Digest, reason: Option<&str>) -> Result<Digest, Refusal> {
        let (history, chosen) = self.revision(chosen)?;
        self.supersede(&history, restated(&chosen), &[chosen.digest()], reason)
    }

    /// Turns a proposal down by restating what holds.
    pub fn reject(&mut self, proposal: Digest, reason: Option<&str>) -> Result<Digest, Refusal> {
        let (history, proposal) = self.revision(proposal)?;
        let draft = match history.heads().first() {
            _ if !history.proposals().contains(&proposal) => return Err(Refusal::Unchanged),
            _ if history.is_disputed() => return Err(Refusal::Disputed),
            Some(head) => restated(head),
            None => Draft::copy(&proposal.record).with("withdrawn", Some(true.into())),
        };
        self.supersede(&history, draft, &[proposal.digest()], reason)
    }

    /// Writes the revision that follows every head of `history`, and those of `also` that are open
    /// proposals.
    pub(crate) fn supersede(
        &mut self,
        history: &History,
        draft: Draft,
        also: &[Digest],
        reason: Option<&str>,
    ) -> Result<Digest, Refusal> {
        crate::refusal::ensure(
            draft.record.get("body").is_some(),
            "This was erased, and cannot be brought back.",
        )?;
        let later = self.stamp(draft.record.clone())?;
        if let Some((kind, head)) =
            crate::kind::named(later.kind()).zip(history.current().and(history.heads().last()))
        {
            (kind.may_follow)(&later, &head.record)?;
        }
        if !self.is_users()
            && history.proposals().iter().any(|made| {
                diff::between(&made.record, &later).is_empty() && !history.is_stale(made)
            })
        {
            return Err(Refusal::Unchanged);
        }
        let proposals = history.proposals().iter().filter(|p| also.contains(&p.digest()));
        let earlier: Vec<_> = history.heads().iter().chain(proposals).map(Entry::digest).collect();
        let reason = reason.map(str::trim).filter(|reason| !reason.is_empty());
        self.add(
            draft
                .with("original", Some(json!(history.shown().record.identity())))
                .with("supersedes", Some(json!(earlier)))
                .with("reason", reason.map(Into::into)),
        )
    }

    fn revision(&self, digest: Digest) -> Result<(History, Entry), Refusal> {
        let history = self.own_history(digest)?;
        let entry = self.view.entry(digest).filter(|_| history.contains(digest));
        Ok((history, entry.ok_or(Refusal::Unknown(digest))?))
    }

    fn own_history(&self, digest: Digest) -> Result<History, Refusal> {
        let history = self.view.history(digest).ok_or(Refusal::Unknown(digest))?;
        if history.is_shared() { Err(Refusal::Shared) } else { Ok(history) }
    }

    /// The history of `seen`, provided that nobody has revised it since.
    pub(crate) fn current(&self, seen: Digest) -> Result<History, Refusal> {
        // The user can also correct what is only offered, and it then holds in their words.
        if let Some(offered) = self.view.offered(seen).filter(|_| self.is_users()) {
            return Ok(offered);
        }
        let history = self.own_history(seen)?;
        if !history.heads().iter().any(|head| head.digest() == seen) {
            return Err(Refusal::Stale { seen, current: history.shown().digest() });
        }
        if history.is_disputed() { Err(Refusal::Disputed) } else { Ok(history) }
    }

    pub(crate) fn editable<B: Body>(&self, seen: Digest) -> Result<Thing<B>, Refusal> {
        Thing::of(self.current(seen)?).ok_or(Refusal::Unknown(seen))
    }

    /// Checks that something may be added to the thing `digest`, which may be new in this act.
    pub(crate) fn open_to_parts(&self, digest: Digest) -> Result<(), Refusal> {
        if self.own.iter().any(|record| record.digest() == digest) {
            return Ok(());
        }
        self.own_history(digest).map(drop)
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
            manner: self.manner.clone(),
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

pub(crate) fn restated(entry: &Entry) -> Draft<'static> {
    Draft::copy(&entry.record).with("withdrawn", entry.record.withdrawn().then_some(true.into()))
}

fn longest_text(value: &Value) -> usize {
    match value {
        Value::String(text) => text.len(),
        Value::Array(items) => items.iter().map(longest_text).max().unwrap_or_default(),
        Value::Object(fields) => fields.values().map(longest_text).max().unwrap_or_default(),
        _ => 0,
    }
}
