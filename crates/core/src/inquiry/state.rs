//! Whether a record can be relied on.
//!
//! State is worked out from the records and the clock, and is never stored. Someone who knows
//! better writes a change of state, which is a record with an author and a reason.

use std::sync::Arc;

use chrono::NaiveDate;
use serde::{Deserialize, Serialize};

use crate::{
    format::{Body, Content, Draft, Record, Rel, diff},
    inquiry::research::{Finding, Goal, Method, Question, Test},
    kernel::{
        Act, Entry, History, Kind, Thing, View, Voice,
        kind::{Placement, Sharing},
    },
    theses::{evidence::Evidence, hypothesis::Hypothesis, thesis::Thesis},
    value::{
        Digest, Refusal,
        refusal::{ensure, filled},
    },
};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "snake_case")]
pub enum State {
    Active,
    Observed,
    Unresolved,
    Disputed,
    Failed,
    Superseded,
    Expired,
}

impl State {
    pub const ALL: [Self; 7] = [
        Self::Active,
        Self::Observed,
        Self::Unresolved,
        Self::Disputed,
        Self::Failed,
        Self::Superseded,
        Self::Expired,
    ];

    pub fn name(self) -> &'static str {
        match self {
            Self::Active => "active",
            Self::Observed => "observed",
            Self::Unresolved => "unresolved",
            Self::Disputed => "disputed",
            Self::Failed => "failed",
            Self::Superseded => "superseded",
            Self::Expired => "expired",
        }
    }

    /// Whether the record is in good standing, whatever kind of thing it is.
    pub fn is_sound(self) -> bool {
        matches!(self, Self::Active | Self::Observed | Self::Unresolved)
    }
}

impl std::str::FromStr for State {
    type Err = Refusal;

    fn from_str(text: &str) -> Result<Self, Refusal> {
        crate::value::refusal::one_of(text, "state")
    }
}

/// Someone's word on the state of the record that this is part of. One that names a sound state
/// revalidates that record.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub struct StateChange {
    pub state: State,
    pub reason: String,
    /// For a dispute, what would settle it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub settled_by: Option<String>,
}

impl StateChange {
    pub(crate) const TYPE: Kind = Kind {
        placement: Placement::Anywhere,
        needs_consent: Some(overrules_user),
        sharing: Sharing::Detail,
        ..Kind::of::<Self>("Change of state")
    };
}

/// The user's word on a record's state is as much theirs as the record would be.
fn overrules_user(view: &View, change: &Entry) -> bool {
    let Some(subject) = change.record.parent().and_then(|parent| view.parent_history(parent))
    else {
        return false;
    };
    let linking = subject.digests().into_iter().flat_map(|digest| view.journal.linking(digest));
    let mut changes = linking
        .filter(|record| record.is::<StateChange>())
        .filter_map(|record| view.counted(record));
    changes.any(|earlier| earlier.voice == Voice::User && earlier.seen <= change.seen)
        || subject.was_users_by(change.seen)
}

impl Content for StateChange {
    fn headline(&self) -> String {
        let what = if self.state.is_sound() {
            "Revalidated".into()
        } else {
            format!("Marked {}", self.state.name())
        };
        format!("{what}: {}", self.reason)
    }
}

impl Body for StateChange {
    const KIND: &'static str = "state_change";

    fn complete(&self, _: NaiveDate) -> Result<(), Refusal> {
        ensure(
            self.state != State::Superseded,
            "To supersede a record, correct it, so that it names its successor.",
        )?;
        filled(&self.reason, "a reason")
    }
}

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
    fn new(state: State, reason: Option<String>, by: Option<&Entry>) -> Self {
        Self {
            state,
            reason,
            by: by.cloned(),
            other_side: Vec::new(),
            settled_by: None,
            fresh_until: None,
        }
    }
}

/// Confirming a record, or undoing a correction of it, makes a revision that says the same.
fn same_wording(one: &Record, other: &Record) -> bool {
    one == other || diff::between(one, other).is_empty()
}

impl View<'_> {
    /// The state of one exact revision.
    pub fn condition(&self, entry: &Entry) -> Condition {
        let Some(history) = self.history(entry.digest()) else {
            return Condition::new(State::Superseded, None, None);
        };
        let mut condition = self.own_condition(entry, &history);
        if !(condition.state.is_sound() || condition.state == State::Disputed)
            || history.is_disputed()
        {
            return condition;
        }
        condition.other_side = self.opponents(&history);
        if condition.state != State::Disputed && !condition.other_side.is_empty() {
            // The questions under a thesis or a goal are about all annotations of things.
            let is_claim = ![Thesis::KIND, Goal::KIND].contains(&entry.record.kind());
            let question = self
                .parts::<Question>(&history)
                .held
                .into_iter()
                .rfind(|question| is_claim && self.answered(&question.history).is_none())
                .map(|question| question.text.clone());
            condition.state = State::Disputed;
            condition.reason = Some("Another record contradicts it.".into());
            condition.settled_by = question.or_else(|| {
                Some(
                    "Correcting one side, marking it failed, or revalidating after weighing both."
                        .into(),
                )
            });
        }
        condition
    }

    /// Its state apart from what contradicts it, so that two sides can be judged without a loop.
    fn own_condition(&self, entry: &Entry, history: &History) -> Condition {
        let shown = history.shown();
        if history.is_disputed() && history.heads().contains(entry) {
            return Condition {
                other_side: history.heads().iter().filter(|head| *head != entry).cloned().collect(),
                settled_by: Some("The owner choosing one version in the inbox.".into()),
                ..Condition::new(State::Disputed, Some("Two versions of it disagree.".into()), None)
            };
        }
        if history.proposals().contains(entry) {
            return Condition::new(
                State::Unresolved,
                Some("It is a proposal, which the owner has not accepted.".into()),
                None,
            );
        }
        if history.is_withdrawn()
            || entry.record.is_erased()
            || !same_wording(&entry.record, &shown.record)
        {
            let withdrawn = (entry.record.is_erased().then(|| "It was erased.".into()))
                .or_else(|| history.is_withdrawn().then(|| "It was withdrawn.".into()));
            return Condition::new(
                State::Superseded,
                withdrawn.or_else(|| shown.record.reason()),
                Some(shown),
            );
        }
        let mark = self.state_changes(history).pop();
        let fresh_until = self.fresh_until(history);
        let expired = fresh_until.filter(|last| *last < self.today());
        let condition = (self.failure(history))
            .or_else(|| mark.as_ref().filter(|mark| !mark.state.is_sound()).map(marked))
            .or_else(|| self.answered(history))
            .or_else(|| {
                expired.map(|last| {
                    Condition::new(
                        State::Expired,
                        Some(format!("It was fresh until {last}.")),
                        None,
                    )
                })
            })
            .or_else(|| {
                let from =
                    crate::kernel::provenance::When::read(&shown.record.effective()?.from?)?.date();
                (from > self.today()).then(|| {
                    Condition::new(
                        State::Unresolved,
                        Some(format!("It does not hold until {from}.")),
                        None,
                    )
                })
            })
            .or_else(|| mark.as_ref().map(marked))
            .unwrap_or_else(|| Condition::new(self.resting_state(history), None, None));
        Condition { fresh_until, ..condition }
    }

    /// The state of a record of this type when nothing has happened to it.
    pub fn resting_state(&self, history: &History) -> State {
        let record = &history.shown().record;
        match record.kind() {
            _ if record.is_of_kind(|kind| kind.is_observation) => State::Observed,
            Question::KIND => State::Unresolved,
            _ if Thing::of(history.clone())
                .is_some_and(|hypothesis| self.case(hypothesis).is_open()) =>
            {
                State::Unresolved
            }
            _ => State::Active,
        }
    }

    /// Oldest first.
    pub fn state_changes(&self, of: &History) -> Vec<Thing<StateChange>> {
        self.parts(of).held
    }

    /// The latest word that it still stands.
    pub(crate) fn revalidation(&self, of: &History) -> Option<Thing<StateChange>> {
        self.state_changes(of).into_iter().rfind(|mark| mark.state.is_sound())
    }

    /// A test that looked ahead has failed, and so has what a failed test found, whatever anyone
    /// says of them. A finding that contradicts the test is about its failure, and stands.
    fn failure(&self, history: &History) -> Option<Condition> {
        let record = &history.shown().record;
        if record.is::<Test>() {
            let leak = self.look_ahead(record).into_iter().find(|found| found.is_certain)?;
            return Some(Condition::new(
                State::Failed,
                Some(leak.to_string()),
                self.entry(leak.source).as_ref(),
            ));
        }
        let is_conclusion = |record: &Record| {
            (record.is::<Finding>() || record.is::<Method>() || record.is::<Evidence>())
                && !self.exposes_test(record)
        };
        is_conclusion(record).then_some(())?;
        let origins = |of: &Entry| {
            [Rel::DerivedFrom, Rel::PartOf, Rel::TestedBy]
                .into_iter()
                .flat_map(|rel| of.record.linked(rel))
                .filter_map(|to| self.entry(to))
                .collect()
        };
        // Neither rewording a test nor withdrawing it mends what it found.
        let has_failed = |test: &Entry| {
            let mark =
                self.history(test.digest()).and_then(|history| self.state_changes(&history).pop());
            mark.is_some_and(|mark| mark.state == State::Failed)
                || self.look_ahead(&test.record).iter().any(|found| found.is_certain)
        };
        let mut failed = None;
        self.walk(history.shown(), origins, |origin, _| {
            failed = failed.take().or_else(|| {
                (origin.record.is::<Test>() && has_failed(origin)).then(|| origin.clone())
            });
            failed.is_none() && is_conclusion(&origin.record)
        });
        let failed = failed?;
        Some(Condition::new(
            State::Failed,
            Some("It comes from a test that failed.".into()),
            Some(&failed),
        ))
    }

    fn answered(&self, question: &History) -> Option<Condition> {
        question.shown().record.is::<Question>().then_some(())?;
        // The user's own question stays open until they take an answer as theirs.
        let may_close = |answer: &Thing<Finding>| answer.entry().voice <= question.shown().voice;
        let answer = self.answers(question).into_iter().filter(may_close).rfind(|answer| {
            self.own_condition(answer.entry(), &answer.history).state != State::Failed
        })?;
        Some(Condition::new(
            State::Superseded,
            Some("It was answered.".into()),
            Some(answer.entry()),
        ))
    }

    /// What contradicts this, or is contradicted by it, and has not been dealt with.
    fn opponents(&self, history: &History) -> Vec<Entry> {
        let own = &history.shown().record;
        let aims_at = |from: &Record, at: &History| {
            let seen = from
                .linked(Rel::Contradicts)
                .filter(|to| at.contains(*to))
                .filter_map(|to| self.journal.get(to));
            let tests_it = from.is::<Evidence>()
                && (at.shown().record.is::<Hypothesis>() || at.shown().record.is::<Thesis>());
            !tests_it
                && seen.into_iter().any(|seen: &Arc<Record>| same_wording(seen, &at.shown().record))
        };
        // Revalidating what was contradicted, once the contradiction is known, answers it.
        let is_live = |from: &History, at: &History| {
            aims_at(&from.shown().record, at)
                && self
                    .revalidation(at)
                    .is_none_or(|mark| mark.history.first().order() < from.first().order())
        };
        let incoming = self
            .histories_linking(Rel::Contradicts, history, |_| true)
            .into_iter()
            .filter(|other| is_live(other, history));
        let outgoing = own
            .linked(Rel::Contradicts)
            .filter_map(|to| self.history(to))
            .filter(|other| is_live(history, other));
        let stands = |other: &History| {
            other.is_shared() == history.is_shared()
                && other.current().is_some_and(|entry| {
                    let state = self.own_condition(entry, other).state;
                    state.is_sound() || state == State::Disputed
                })
        };
        let mut others: Vec<_> =
            incoming.chain(outgoing).filter(stands).map(|other| other.shown().clone()).collect();
        others.sort_by_key(Entry::order);
        others.dedup();
        others
    }
}

fn marked(mark: &Thing<StateChange>) -> Condition {
    Condition {
        settled_by: mark.settled_by.clone(),
        ..Condition::new(mark.state, Some(mark.reason.clone()), Some(mark.entry()))
    }
}

impl Act<'_> {
    pub fn change_state(&mut self, of: Digest, change: &StateChange) -> Result<Digest, Refusal> {
        self.open_to_parts(of)?;
        let view = self.view();
        let failure = view
            .history(of)
            .and_then(|history| view.failure(&history))
            .filter(|_| change.state != State::Failed);
        if let Some(reason) = failure.and_then(|failure| failure.reason) {
            return Err(Refusal::invalid(format!("{reason} Test afresh, as a new record.")));
        }
        self.add(Draft::new(change)?.part_of(of))
    }

    /// Says that a record was checked and still stands. Its expiry stays in its history.
    pub fn revalidate(&mut self, of: Digest, reason: String) -> Result<Digest, Refusal> {
        let history = self.view().history(of).ok_or(Refusal::Unknown(of))?;
        self.change_state(
            of,
            &StateChange { state: self.view().resting_state(&history), reason, settled_by: None },
        )
    }
}
