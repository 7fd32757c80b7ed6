//! A lesson: what a settled decision taught, kept for the next decision.

use chrono::NaiveDate;
use serde::{Deserialize, Serialize};

use crate::{
    calls::call::Call,
    format::{Body, Content, Draft, Rel},
    kernel::{Act, Kind, View, kind::SearchRank, provenance::Layer},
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
    /// Settled calls on the same symbol.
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

    /// The call with only the lessons that were known on `day`, if it had settled by then.
    fn settled_by(mut self, day: NaiveDate) -> Option<Self> {
        if self.settled()?.window.exit_date > day {
            return None;
        }
        self.lessons.retain(|lesson| lesson.history.first().seen.date_naive() <= day);
        Some(self)
    }
}

impl View<'_> {
    /// Only what was known on `day`, so that a back-dated decision does not borrow from its future.
    pub fn precedents(&self, symbol: &Symbol, day: NaiveDate) -> Precedents {
        let own = self
            .calls_of(self.decisions_on(symbol))
            .filter_map(|call| call.settled_by(day))
            .take(OWN_CALLS)
            .collect();
        let with_lessons = self.decisions(|decision| {
            self.journal.linking(decision.digest()).iter().any(|part| part.is::<Lesson>())
        });
        let others = self
            .calls_of(with_lessons)
            .filter_map(|call| call.settled_by(day))
            .filter(|call| {
                !call.lessons.is_empty() && !self.names().same(&call.terms.symbol, symbol)
            })
            .take(OTHER_LESSONS)
            .collect();
        Precedents { own, others }
    }
}

impl Act<'_> {
    /// Records a lesson on a decision that has an outcome.
    pub fn learn(&mut self, decision: Digest, lesson: &Lesson) -> Result<Digest, Refusal> {
        let outcome = self.call(decision)?.can_teach()?;
        self.add(Draft::new(lesson)?.part_of(decision).link(Rel::DerivedFrom, [outcome]))
    }
}
