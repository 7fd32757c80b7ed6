//! Taking an agent's calls into the journal, each once however many of its files repeat it.

use std::collections::HashMap;

use chrono::NaiveDate;

use super::{Logged, Reported};
use crate::{
    calls::decision::Decision,
    format::{Body, Content, Draft, File, Record, Rel, Source},
    inquiry::report::Report,
    kernel::{Act, History, Thing, View},
    value::{Digest, Refusal},
};

impl View<'_> {
    fn erased_calls(&self) -> Vec<Digest> {
        self.tombstones().into_iter().filter_map(|tombstone| tombstone.text_digest).collect()
    }

    /// A file with such calls is not kept, or their words would be back.
    pub fn has_erased_any(&self, calls: &[Logged]) -> bool {
        let erased = self.erased_calls();
        calls.iter().any(|logged| erased.contains(&logged.text_digest()))
    }

    fn has_withdrawn_outcome(&self, decision: Digest, reported: &Reported) -> bool {
        let Some(call) = self.history(decision) else { return false };
        let is_same = |record: &Record| record.body::<Reported>().as_deref() == Some(reported);
        self.histories_linking(Rel::PartOf, &call, is_same).iter().any(History::is_withdrawn)
    }

    /// The date under which the journal already holds a call whose file gives none.
    pub fn date_of(&self, logged: &Logged) -> Option<NaiveDate> {
        let text = Some(logged.text_digest());
        self.calls()
            .iter()
            .find(|call| call.terms.text_digest == text && call.terms.symbol == logged.symbol)
            .map(|call| call.terms.decided_on)
    }
}

/// A call that an import need not add again.
struct KnownCall {
    decision: Digest,
    reported: Option<Reported>,
    /// The records that hold `reported`.
    reported_in: Vec<Digest>,
}

impl KnownCall {
    fn unreported(decision: Digest) -> Self {
        Self { decision, reported: None, reported_in: Vec::new() }
    }
}

impl Act<'_> {
    /// Adds the calls that are new, and outcomes that the agent has reported since. What has
    /// vanished from its file stays, and what the user withdrew stays withdrawn. Returns the
    /// decisions, whether or not they were new.
    pub fn import_calls(
        &mut self,
        agent: &str,
        calls: &[Logged],
        source: &Source,
    ) -> Result<Vec<Digest>, Refusal> {
        let view = self.view();
        let mut known = self.known_calls();
        let mut decisions = Vec::new();
        let erased = view.erased_calls();
        for logged in calls.iter().filter(|logged| !erased.contains(&logged.text_digest())) {
            let decision = logged.decision(view.settings().outcome_days)?;
            decision.complete(view.today()).map_err(|why| {
                Refusal::invalid(format!("{} of {}: {why}", decision.symbol, decision.decided_on))
            })?;
            let key = decision.natural_key();
            let mut call = match known.remove(&key) {
                Some(call) => {
                    self.repeat_call(call.decision);
                    call
                }
                None if self.leaves_withdrawn(&decision) => continue,
                None => {
                    let draft = Draft::new(&decision)?.source(Some(source)).attributed_to(agent);
                    KnownCall::unreported(self.add(draft)?)
                }
            };
            if let Some(reported) = &logged.reported {
                if call.reported.as_ref() == Some(reported) {
                    self.repeat_records(call.reported_in.iter().copied());
                } else if !view.has_withdrawn_outcome(call.decision, reported) {
                    let draft = Draft::new(reported)?.part_of(call.decision);
                    call.reported_in =
                        vec![self.add(draft.source(Some(source)).attributed_to(agent))?];
                    call.reported = Some(reported.clone());
                }
            }
            decisions.push(call.decision);
            known.insert(key, call);
        }
        Ok(decisions)
    }

    /// `decision` may be new in this act.
    fn repeat_call(&mut self, decision: Digest) {
        match self.view().history(decision) {
            Some(history) => self.repeat(&history),
            None => self.repeat_records([decision]),
        }
    }

    /// The calls in the journal and those that this act has added, by their natural keys.
    fn known_calls(&self) -> HashMap<Option<String>, KnownCall> {
        let mut known = HashMap::new();
        for call in self.view().calls() {
            let decision = call.decision.digest();
            let reported = call.reported.as_deref().cloned();
            let reported_in = call.reported.iter().map(Thing::digest).collect();
            known.insert(call.terms.natural_key(), KnownCall { decision, reported, reported_in });
        }
        for record in self.new_records() {
            if let Some(decision) = record.body::<Decision>() {
                known.insert(decision.natural_key(), KnownCall::unreported(record.digest()));
            }
        }
        known
    }

    /// Keeps an agent's Markdown report, unless the journal holds these bytes already.
    pub fn import_report(
        &mut self,
        agent: &str,
        title: &str,
        file: &File,
        decisions: &[Digest],
    ) -> Result<(), Refusal> {
        let report = Report::new(title, self.attach(file), "text/markdown");
        if let Some(known) = self.view().twin(&report) {
            self.repeat(&known);
        } else {
            self.add(
                Draft::new(&report)?
                    .link(Rel::DerivedFrom, decisions.iter().copied())
                    .attributed_to(agent),
            )?;
        }
        Ok(())
    }
}
