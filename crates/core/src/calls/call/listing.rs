//! Finding calls, by what the indexes know wherever that is enough.

use std::{cell::OnceCell, cmp::Reverse, sync::Arc};

use super::Call;
use crate::{
    calls::{decision::Decision, lesson::Lesson, outcome::Outcome},
    format::{Body, Record},
    kernel::{History, Thing, View, Voice},
    theses::thesis::Thesis,
    value::{Instant, Symbol},
};

#[derive(Default)]
struct Cache {
    calls: OnceCell<Vec<Call>>,
}

impl View<'_> {
    /// The newest decision first.
    pub fn calls(&self) -> &[Call] {
        self.cache::<Cache>().calls.get_or_init(|| self.calls_where(|_| true))
    }

    /// The decisions that pass a test, newest first, with their bodies unread.
    pub fn decisions(&self, wanted: impl Fn(&Arc<Record>) -> bool) -> Vec<History> {
        self.decisions_among(
            self.journal.of_kind(Decision::KIND).iter().filter(|record| wanted(record)),
        )
    }

    fn decisions_among<'r>(&self, records: impl Iterator<Item = &'r Arc<Record>>) -> Vec<History> {
        let mut all: Vec<_> = self.histories_of(records).rev().collect();
        all.retain(|history| {
            !history.is_shared()
                && history.current().is_some_and(|entry| entry.record.summary().is_readable)
        });
        all.sort_by_key(|history| Reverse(history.first().record.summary().date()));
        all
    }

    pub fn calls_of(
        &self,
        decisions: impl IntoIterator<Item = History>,
    ) -> impl Iterator<Item = Call> {
        decisions.into_iter().filter_map(Thing::of).map(|decision| self.call(decision))
    }

    /// Working out a call reads a dozen records, so the test picks by what the indexes know.
    pub(crate) fn calls_where(&self, wanted: impl Fn(&Arc<Record>) -> bool) -> Vec<Call> {
        self.calls_of(self.decisions(wanted)).collect()
    }

    /// The records of one type that link to this exact revision, whether or not they count.
    pub(super) fn records_linking<B: Body>(
        &self,
        to: &Record,
    ) -> impl Iterator<Item = &Arc<Record>> {
        self.journal.linking(to.digest()).iter().filter(|record| record.is::<B>())
    }

    /// Whether a decision, or one of its outcomes, may have reached the journal since then.
    pub(crate) fn may_have_changed_since(&self, decision: &Arc<Record>, since: Instant) -> bool {
        self.records_linking::<Outcome>(decision).chain([decision]).any(|record| {
            record.recorded_at() >= since
                || (!self.trust.is_owners(record)
                    && self.counted(record).is_some_and(|entry| entry.seen >= since))
        })
    }

    /// A cheap test that every call which awaits a lesson passes.
    pub(crate) fn may_await_lesson(&self, decision: &Arc<Record>) -> bool {
        let has_users_lesson = self.records_linking::<Lesson>(decision).any(|lesson| {
            self.journal.stands_alone(lesson)
                && self.counted(lesson).is_some_and(|entry| entry.voice == Voice::User)
        });
        !has_users_lesson
            && self.trust.is_owners(decision)
            && (!self.journal.stands_alone(decision)
                || self.records_linking::<Outcome>(decision).next().is_some())
            && decision.body::<Decision>().is_some_and(|terms| terms.rating.is_bullish().is_some())
    }

    pub fn awaiting_lessons(&self) -> Vec<Call> {
        self.calls_where(|decision| self.may_await_lesson(decision))
            .into_iter()
            .filter(Call::awaits_lesson)
            .collect()
    }

    /// Newest first.
    pub fn calls_on(&self, symbol: &Symbol) -> Vec<Call> {
        self.calls_of(self.decisions_on(symbol)).collect()
    }

    pub fn decisions_on(&self, symbol: &Symbol) -> Vec<History> {
        let tags = self.names().tags(symbol);
        self.decisions_among(
            self.journal.mentioning(&tags).filter(|record| record.is::<Decision>()),
        )
    }

    pub fn calls_under(&self, thesis: &Thing<Thesis>) -> Vec<Call> {
        self.parts(&thesis.history)
            .held
            .into_iter()
            .rev()
            .map(|decision| self.call(decision))
            .collect()
    }
}
