//! Changes to a case that were made when the answer may already have been in sight.

use chrono::{NaiveDate, TimeDelta};

use super::{Hypothesis, Resolution, resolves_users_hypothesis};
use crate::{
    format::{Body, Record, Rel},
    kernel::{Entry, History, Thing, View, Voice},
    theses::evidence::Evidence,
    value::Instant,
};

/// A resolution that is undone within this time was a slip, and no change of mind.
const SLIP: TimeDelta = TimeDelta::minutes(1);

/// A change to a case after evidence came in, its deadline passed or it was resolved.
#[derive(Clone, Debug, PartialEq)]
pub struct Goalpost {
    pub changed: Vec<&'static str>,
    pub on: NaiveDate,
    pub after_evidence: bool,
    pub after_deadline: bool,
}

impl Goalpost {
    pub(crate) fn sentence(&self) -> String {
        format!("Its {} changed on {}.", self.changed.join(" and "), self.on)
    }
}

/// One revision of a case or of its outcome.
struct Change {
    fields: Vec<&'static str>,
    at: Instant,
    /// The deadline until then.
    due_on: NaiveDate,
}

/// The revisions, less each correction that was undone and the undo itself.
fn without_undone<'e, B: Body + PartialEq>(
    revisions: impl IntoIterator<Item = &'e Entry>,
) -> Vec<&'e Entry> {
    let mut line: Vec<&Entry> = Vec::new();
    for entry in revisions {
        let says_again = |earlier: &Entry| earlier.record.body::<B>() == entry.record.body::<B>();
        if matches!(line[..], [.., before, _] if entry.is_an_undo() && says_again(before)) {
            line.pop();
        } else {
            line.push(entry);
        }
    }
    line
}

/// The resolutions that stood, less those that were undone at once.
fn without_slips(resolutions: &[Entry]) -> Vec<&Entry> {
    let mut stood: Vec<&Entry> = Vec::new();
    for entry in resolutions {
        if entry.record.withdrawn() {
            stood.pop_if(|last| entry.is_an_undo() && entry.seen - last.seen < SLIP);
        } else {
            stood.push(entry);
        }
    }
    stood
}

/// All of a friend's history arrives at once, so it goes by their own clock.
fn when(entry: &Entry) -> Instant {
    if entry.voice == Voice::Peer { entry.record.recorded_at() } else { entry.seen }
}

fn change_of_terms(before: &Entry, after: &Entry) -> Option<Change> {
    let old = before.record.body::<Hypothesis>()?;
    let new = after.record.body::<Hypothesis>()?;
    let compared = [
        ("claim", old.claim != new.claim),
        ("side", old.side != new.side),
        ("test", old.invalidated_by != new.invalidated_by),
        ("deadline", old.due_on != new.due_on),
        ("probability", old.probability != new.probability),
    ];
    let fields: Vec<_> =
        compared.into_iter().filter(|(_, differs)| *differs).map(|(name, _)| name).collect();
    (!fields.is_empty()).then_some(Change { fields, at: when(after), due_on: old.due_on })
}

fn change_of_outcome(before: &Entry, after: &Entry, due_on: NaiveDate) -> Option<Change> {
    let old = before.record.body::<Resolution>()?.outcome;
    let new = after.record.body::<Resolution>()?.outcome;
    (old.is_a_test() && old != new).then(|| Change {
        fields: vec!["outcome"],
        at: when(after),
        due_on,
    })
}

impl View<'_> {
    /// Oldest first.
    pub fn moved_goalposts(&self, hypothesis: &Thing<Hypothesis>) -> Vec<Goalpost> {
        self.goalposts(hypothesis).into_iter().map(|(goalpost, _)| goalpost).collect()
    }

    /// Its claim and any moved goalposts, for where a case is only one line.
    pub fn claim_and_changes(&self, hypothesis: &Thing<Hypothesis>) -> String {
        let moved: Vec<_> =
            self.moved_goalposts(hypothesis).iter().map(Goalpost::sentence).collect();
        if moved.is_empty() {
            return hypothesis.claim.clone();
        }
        format!("{} ({})", hypothesis.claim, moved.join(" "))
    }

    /// As [`View::moved_goalposts`], each with whether the case had been resolved by then.
    pub fn goalposts(&self, hypothesis: &Thing<Hypothesis>) -> Vec<(Goalpost, bool)> {
        let resolutions = self.resolutions_that_held(&hypothesis.history);
        let terms = without_undone::<Hypothesis>(hypothesis.history.line());
        let outcomes = without_undone::<Resolution>(without_slips(&resolutions));
        let mut changes: Vec<_> =
            terms.windows(2).filter_map(|pair| change_of_terms(pair[0], pair[1])).collect();
        for pair in outcomes.windows(2) {
            changes.extend(change_of_outcome(pair[0], pair[1], hypothesis.due_on));
        }
        if changes.is_empty() {
            return Vec::new();
        }
        changes.sort_by_key(|change| change.at);

        // Evidence or a result that was taken back later had still been seen.
        let evidence =
            self.histories_linking(Rel::PartOf, &hypothesis.history, Record::is::<Evidence>);
        let first_evidence = evidence.iter().map(|history| when(history.first())).min();
        let first_result = outcomes.iter().find(|entry| {
            entry.record.body::<Resolution>().is_some_and(|ended| ended.outcome.is_a_test())
        });
        let mut moved = Vec::new();
        for Change { fields, at, due_on } in changes {
            let on = at.date_naive();
            let after_evidence = first_evidence.is_some_and(|seen| seen < at);
            let after_deadline = on > due_on;
            let after_result = first_result.is_some_and(|entry| when(entry) < at);
            if after_evidence || after_deadline || after_result {
                let goalpost = Goalpost { changed: fields, on, after_evidence, after_deadline };
                moved.push((goalpost, after_result));
            }
        }
        moved.dedup();
        moved
    }

    /// Every resolution that a hypothesis has had, with their revisions, oldest first. A proposal
    /// never held.
    pub(crate) fn resolutions_that_held(&self, hypothesis: &History) -> Vec<Entry> {
        let histories = self.histories_linking(Rel::PartOf, hypothesis, Record::is::<Resolution>);
        let mut held: Vec<Entry> = histories.iter().flat_map(History::line).cloned().collect();
        held.retain(|entry| entry.voice != Voice::Agent || !resolves_users_hypothesis(self, entry));
        held.sort_by_key(when);
        held
    }
}
