//! A lesson: what a settled decision taught, kept for the next decision.

use std::cmp::Reverse;

use chrono::NaiveDate;
use serde::{Deserialize, Serialize};

use crate::{
    calls::{
        call::Call,
        habits::{Learned, Occasion},
    },
    format::{Body, Content, Draft, Rel},
    kernel::{Act, Kind, Thing, View, Voice, kind::SearchRank, provenance::Layer},
    value::{Digest, Refusal, Symbol, refusal::filled},
};

/// How many precedents are given on the same symbol, and how many on others.
const OWN_CALLS: usize = 5;
const OTHER_LESSONS: usize = 3;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub struct Lesson {
    pub text: String,
}

impl Lesson {
    pub(crate) const TYPE: Kind = Kind {
        is_commentary: true,
        search: Some(SearchRank::Other),
        layer: Layer::Semantic,
        ..Kind::of::<Self>("Lesson")
    };
}

impl Content for Lesson {
    fn headline(&self) -> String {
        self.text.clone()
    }
}

impl Body for Lesson {
    const KIND: &'static str = "lesson";

    fn complete(&self, _: NaiveDate) -> Result<(), Refusal> {
        filled(&self.text, "a few words on what you learned")
    }
}

/// What to have in mind when deciding. The newest decision comes first.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Precedents {
    /// On the same symbol: the last few that are settled, and every one that taught the user a lesson.
    pub own: Vec<Call>,
    /// Calls on other symbols that left a lesson.
    pub others: Vec<Call>,
}

impl Call {
    /// Refuses a lesson while there is nothing to learn from.
    pub fn can_teach(&self) -> Result<Digest, Refusal> {
        let outcome =
            self.outcome().or(self.outcomes.values().next()).map(|outcome| outcome.digest());
        outcome.ok_or_else(|| {
            Refusal::invalid(
                "This decision has no outcome yet, and a lesson can be written only after one.",
            )
        })
    }

    /// The call with only the lessons that were known on `day`, if it had settled by then or the
    /// user had learned from it.
    fn precedent_on(mut self, day: NaiveDate) -> Option<Self> {
        self.lessons.retain(|lesson| lesson.history.first().seen.date_naive() <= day);
        let is_settled = self.settled().is_some_and(|outcome| outcome.window.exit_date <= day);
        (is_settled || self.has_users_lesson()).then_some(self)
    }

    pub fn has_users_lesson(&self) -> bool {
        self.lessons.iter().any(|lesson| lesson.entry().voice == Voice::User)
    }

    /// An agent's waits for an outcome. The user's had one, and stays if that is taken back.
    pub fn lessons_shown(&self) -> impl Iterator<Item = &Thing<Lesson>> {
        let all = self.lessons.iter();
        all.filter(|lesson| self.can_teach().is_ok() || lesson.entry().voice == Voice::User)
    }
}

impl View<'_> {
    /// Only what was known on `day`, so that a back-dated decision does not borrow from its future.
    pub fn precedents(&self, symbol: &Symbol, day: NaiveDate) -> Precedents {
        let (taught_here, taught_elsewhere): (Vec<_>, Vec<_>) = self
            .calls_that_taught(day)
            .partition(|call| self.names().same(&call.terms.symbol, symbol));
        let on_symbol = self.calls_of(self.decisions_on(symbol));
        let mut own: Vec<_> =
            on_symbol.filter_map(|call| call.precedent_on(day)).take(OWN_CALLS).collect();
        let latest: Vec<_> = own.iter().map(|call| call.decision.id()).collect();
        let is_missing =
            |call: &Call| call.has_users_lesson() && !latest.contains(&call.decision.id());
        own.extend(taught_here.into_iter().filter(is_missing));

        let mut others = taught_elsewhere;
        others.sort_by_key(|call| !call.has_users_lesson());
        others.truncate(OTHER_LESSONS);
        others.sort_by_key(|call| Reverse(call.terms.decided_on));
        Precedents { own, others }
    }

    /// Newest first.
    fn calls_that_taught(&self, day: NaiveDate) -> impl Iterator<Item = Call> {
        let with_lessons = self.decisions(|decision| {
            self.journal.linking(decision.digest()).iter().any(|part| part.is::<Lesson>())
        });
        let precedents = self.calls_of(with_lessons).filter_map(move |call| call.precedent_on(day));
        precedents.filter(|call| !call.lessons.is_empty())
    }

    /// All that the user had told themselves by `day`, after a decision on a symbol or on closing a
    /// thesis that names it. The newest comes first.
    pub fn lessons_on(&self, symbol: &Symbol, day: NaiveDate) -> Vec<Learned> {
        let mut lessons = self.all_lessons();
        lessons.retain(|lesson| {
            let is_on_symbol = match &lesson.source {
                Occasion::Decision(decision) => self.names().same(&decision.symbol, symbol),
                Occasion::Closing(thesis) => self.names_in(thesis, symbol),
            };
            is_on_symbol && lesson.on <= day
        });
        lessons
    }
}

impl Act<'_> {
    /// Records a lesson on a decision that has an outcome.
    pub fn learn(&mut self, decision: Digest, lesson: &Lesson) -> Result<Digest, Refusal> {
        let outcome = self.call(decision)?.can_teach()?;
        self.add(Draft::new(lesson)?.part_of(decision).link(Rel::DerivedFrom, [outcome]))
    }
}
