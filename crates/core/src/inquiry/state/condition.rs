//! Working out the state of a record, and the reason for it.

use chrono::NaiveDate;

use super::{State, StateChange};
use crate::{
    format::{Body, Record, diff},
    inquiry::research::{Finding, Question},
    kernel::{Entry, History, Thing, View, provenance::When, recall::Keyed},
    theses::hypothesis::Hypothesis,
    value::Digest,
};

/// A record's state, and how it came to be in it.
#[derive(Clone, Debug, PartialEq)]
pub struct Condition {
    pub state: State,
    pub reason: Option<String>,
    /// The record that put it in this state: its successor, a change of state, a failed test.
    pub by: Option<Entry>,
    pub other_side: Vec<Entry>,
    pub settled_by: Option<String>,
    /// The last day on which it is fresh.
    pub fresh_until: Option<NaiveDate>,
}

impl Condition {
    fn new(state: State) -> Self {
        Self {
            state,
            reason: None,
            by: None,
            other_side: Vec::new(),
            settled_by: None,
            fresh_until: None,
        }
    }

    pub(super) fn because(state: State, reason: impl Into<String>) -> Self {
        Self { reason: Some(reason.into()), ..Self::new(state) }
    }

    fn set_by(change: &Thing<StateChange>) -> Self {
        Self {
            by: Some(change.entry().clone()),
            settled_by: change.settled_by.clone(),
            ..Self::because(change.state, change.reason.clone())
        }
    }
}

#[derive(Default)]
struct Cache {
    conditions: Keyed<Digest, Condition>,
    uncontradicted: Keyed<Digest, Condition>,
}

impl View<'_> {
    /// The state of one exact revision.
    pub fn condition(&self, entry: &Entry) -> Condition {
        self.cache::<Cache>().conditions.get_or_init(entry.digest(), || self.find_condition(entry))
    }

    fn find_condition(&self, entry: &Entry) -> Condition {
        let Some(history) = self.history(entry.digest()) else {
            return Condition::new(State::Superseded);
        };
        let mut condition = self.uncontradicted_condition(entry, &history);
        if !condition.state.is_sound_or_disputed() || history.is_disputed() {
            return condition;
        }
        condition.other_side = self.opponents(&history);
        if condition.state != State::Disputed && !condition.other_side.is_empty() {
            condition.state = State::Disputed;
            condition.reason = Some("Another record contradicts it.".into());
            condition.settled_by = Some(self.what_would_settle(entry, &history));
        }
        condition
    }

    /// Its state apart from what contradicts it, so that two sides can be judged without a loop.
    pub(in crate::inquiry) fn uncontradicted_condition(
        &self,
        entry: &Entry,
        history: &History,
    ) -> Condition {
        self.cache::<Cache>().uncontradicted.get_or_init(entry.digest(), || {
            if let Some(condition) = not_in_force(entry, history) {
                return condition;
            }
            let fresh_until = self.fresh_until(history);
            Condition { fresh_until, ..self.condition_in_force(history, fresh_until) }
        })
    }

    /// The state of the wording that holds. The first rule that applies decides.
    fn condition_in_force(&self, history: &History, fresh_until: Option<NaiveDate>) -> Condition {
        if let Some(failure) = self.failure(history) {
            return failure.condition;
        }
        let latest_change = self.state_changes(history).pop();
        if let Some(change) = &latest_change
            && !change.state.is_sound()
        {
            return Condition::set_by(change);
        }
        if let Some(answered) = self.answered(history) {
            return answered;
        }
        if let Some(last) = fresh_until
            && last < self.today()
        {
            return Condition::because(State::Expired, format!("It was fresh until {last}."));
        }
        if let Some(from) = effective_from(&history.shown().record)
            && from > self.today()
        {
            return Condition::because(
                State::Unresolved,
                format!("It does not hold until {from}."),
            );
        }
        match &latest_change {
            Some(revalidation) => Condition::set_by(revalidation),
            None => Condition::new(self.resting_state(history)),
        }
    }

    /// The state of a record of this type when nothing has happened to it.
    pub fn resting_state(&self, history: &History) -> State {
        let record = &history.shown().record;
        let is_open_hypothesis = || {
            Thing::<Hypothesis>::of(history.clone())
                .is_some_and(|hypothesis| self.case(hypothesis).is_open())
        };
        if record.is_of_kind(|kind| kind.is_observation) {
            State::Observed
        } else if record.kind() == Question::KIND || is_open_hypothesis() {
            State::Unresolved
        } else {
            State::Active
        }
    }

    /// A question is superseded by its latest answer that has not failed.
    pub(super) fn answered(&self, question: &History) -> Option<Condition> {
        if !question.shown().record.is::<Question>() {
            return None;
        }
        // The user's own question stays open until they take an answer as theirs.
        let may_close = |answer: &Thing<Finding>| answer.entry().voice <= question.shown().voice;
        let answer = self.answers(question).into_iter().filter(may_close).rfind(|answer| {
            self.uncontradicted_condition(answer.entry(), &answer.history).state != State::Failed
        })?;
        Some(Condition {
            by: Some(answer.entry().clone()),
            ..Condition::because(State::Superseded, "It was answered.")
        })
    }
}

/// The state of a revision that is in conflict, only proposed, erased, withdrawn or corrected.
fn not_in_force(entry: &Entry, history: &History) -> Option<Condition> {
    if history.is_disputed() && history.heads().contains(entry) {
        return Some(Condition {
            other_side: history.heads().iter().filter(|head| *head != entry).cloned().collect(),
            settled_by: Some("The owner choosing one version in the inbox.".into()),
            ..Condition::because(State::Disputed, "Two versions of it disagree.")
        });
    }
    if history.proposals().contains(entry) {
        let reason = "It is a proposal, which the owner has not accepted.";
        return Some(Condition::because(State::Unresolved, reason));
    }
    let shown = history.shown();
    let reason = if entry.record.is_erased() {
        Some("It was erased.".into())
    } else if history.is_withdrawn() {
        Some("It was withdrawn.".into())
    } else if !same_wording(&entry.record, &shown.record) {
        shown.record.reason()
    } else {
        return None;
    };
    Some(Condition { reason, by: Some(shown.clone()), ..Condition::new(State::Superseded) })
}

fn effective_from(record: &Record) -> Option<NaiveDate> {
    let from = record.effective()?.from?;
    When::read(&from).map(When::date)
}

/// Confirming a record, or undoing a correction of it, makes a revision that says the same.
fn same_wording(one: &Record, other: &Record) -> bool {
    one == other || diff::between(one, other).is_empty()
}
