//! A call: a decision with what became of it.

use std::{
    cell::OnceCell,
    collections::{BTreeMap, BTreeSet},
    sync::Arc,
};

use chrono::NaiveDate;
use rust_decimal::Decimal;

use crate::{
    calls::{
        decision::{Decision, Rating},
        lesson::Lesson,
        outcome::{Measured, Outcome, Wait},
        reported::Reported,
    },
    format::{Body, Draft, Record, Rel},
    holdings::snapshot::Snapshot,
    kernel::{Act, History, Thing, View, Voice},
    theses::thesis::Thesis,
    value::{Digest, Refusal, Symbol, figure::Figure},
};

/// A month, a quarter and a year of trading days.
const LATER_HORIZONS: [u16; 3] = [21, 63, 252];

#[derive(Clone, Debug, PartialEq)]
pub struct Call {
    pub decision: Thing<Decision>,
    /// What it is judged on: the decision as first recorded, whatever a revision says.
    pub terms: Decision,
    pub thesis: Option<Thing<Thesis>>,
    /// By their number of trading days.
    pub outcomes: BTreeMap<u16, Thing<Outcome>>,
    /// What the agent that made it says became of it.
    pub reported: Option<Thing<Reported>>,
    pub lessons: Vec<Thing<Lesson>>,
}

/// How a call stands by Priors' own measurement.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verdict {
    Pending,
    AheadSoFar,
    BehindSoFar,
    Right,
    Wrong,
    NoVerdict,
}

impl Verdict {
    pub fn label(self) -> &'static str {
        match self {
            Self::Pending => "Pending",
            Self::AheadSoFar => "Ahead so far",
            Self::BehindSoFar => "Behind so far",
            Self::Right => "Right",
            Self::Wrong => "Wrong",
            Self::NoVerdict => "No verdict",
        }
    }
}

/// A change in price between two snapshots. It is no outcome, and stays out of the track record.
#[derive(Clone, Debug, PartialEq)]
pub struct Indication {
    pub from: NaiveDate,
    pub to: NaiveDate,
    pub change: Figure<Decimal>,
}

impl Call {
    /// The outcome at its own horizon.
    pub fn settled(&self) -> Option<&Thing<Outcome>> {
        self.outcomes.get(&self.terms.horizon)
    }

    /// The outcome at its own horizon, or else the latest before it.
    pub fn outcome(&self) -> Option<&Thing<Outcome>> {
        self.outcomes.range(..=self.terms.horizon).next_back().map(|(_, outcome)| outcome)
    }

    pub fn verdict(&self) -> Verdict {
        match self.outcome() {
            Some(outcome) => self.verdict_of(outcome),
            None if self.terms.routine => Verdict::NoVerdict,
            None => Verdict::Pending,
        }
    }

    pub fn verdict_of(&self, outcome: &Outcome) -> Verdict {
        match (
            self.terms.rating.was_right(outcome.window.alpha()),
            outcome.days < self.terms.horizon,
        ) {
            (None, _) => Verdict::NoVerdict,
            (Some(true), true) => Verdict::AheadSoFar,
            (Some(false), true) => Verdict::BehindSoFar,
            (Some(true), false) => Verdict::Right,
            (Some(false), false) => Verdict::Wrong,
        }
    }

    /// The user is asked about their own calls, at the horizon, and never about a Hold.
    pub fn awaits_lesson(&self) -> bool {
        self.decision.history.first().voice == Voice::User
            && matches!(self.verdict(), Verdict::Right | Verdict::Wrong)
            && !self.lessons.iter().any(|lesson| lesson.entry().voice == Voice::User)
    }
}

#[derive(Default)]
struct Cache {
    calls: OnceCell<Vec<Call>>,
    unsettled_calls: OnceCell<Vec<Call>>,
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
        all.sort_by_key(|history| std::cmp::Reverse(history.first().record.summary().date()));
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

    fn has_part<B: Body>(&self, of: &Record) -> impl Iterator<Item = &Arc<Record>> {
        self.journal.linking(of.digest()).iter().filter(|part| part.is::<B>())
    }

    /// Whether a decision, or one of its outcomes, may have reached the journal since then.
    pub(crate) fn stirred_since(
        &self,
        decision: &Arc<Record>,
        since: crate::value::Instant,
    ) -> bool {
        self.has_part::<Outcome>(decision).chain([decision]).any(|record| {
            record.recorded_at() >= since
                || (!self.trust.is_owners(record)
                    && self.counted(record).is_some_and(|entry| entry.seen >= since))
        })
    }

    pub(crate) fn may_await_lesson(&self, decision: &Arc<Record>) -> bool {
        let is_taught = self.has_part::<Lesson>(decision).any(|lesson| {
            self.journal.stands_alone(lesson)
                && self.counted(lesson).is_some_and(|entry| entry.voice == Voice::User)
        });
        !is_taught
            && self.trust.is_owners(decision)
            && (!self.journal.stands_alone(decision)
                || self.has_part::<Outcome>(decision).next().is_some())
            && decision.body::<Decision>().is_some_and(|terms| terms.rating.is_bullish().is_some())
    }

    pub fn awaiting_lessons(&self) -> Vec<Call> {
        self.calls_where(|decision| self.may_await_lesson(decision))
            .into_iter()
            .filter(Call::awaits_lesson)
            .collect()
    }

    /// Every call that may still lack an outcome.
    pub(crate) fn unsettled_calls(&self) -> &[Call] {
        self.cache::<Cache>().unsettled_calls.get_or_init(|| self.calls_lacking_an_outcome())
    }

    fn calls_lacking_an_outcome(&self) -> Vec<Call> {
        let usual = self.horizons();
        let stands = |record: &Arc<Record>| {
            self.journal.successors(record.digest()).is_empty() && self.counted(record).is_some()
        };
        // Prices are few and shared by many outcomes, so those in doubt are found once.
        let doubtful: BTreeSet<_> = self
            .journal
            .of_kind("prices")
            .iter()
            .filter(|range| !stands(range))
            .map(|range| range.digest())
            .collect();
        self.calls_where(|decision| {
            let sound = self.has_part::<Outcome>(decision).filter(|outcome| {
                stands(outcome)
                    && !outcome.linked(Rel::DerivedFrom).any(|range| doubtful.contains(&range))
            });
            let measured: Vec<_> = sound.filter_map(|outcome| outcome.summary().days).collect();
            !usual.iter().chain(&decision.summary().days).all(|days| measured.contains(days))
        })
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

    pub fn call(&self, decision: Thing<Decision>) -> Call {
        let history = &decision.history;
        let revisions: Vec<_> =
            history.line().iter().filter_map(|entry| entry.record.body::<Decision>()).collect();
        let rating = revisions
            .iter()
            .map(|revision| revision.rating)
            .find(|rating| *rating != Rating::Unknown);
        let terms = Decision {
            rating: rating.unwrap_or(Rating::Unknown),
            ..(**revisions.first().unwrap_or(&decision.body)).clone()
        };
        // Of two copies of a decision each may have been measured, and the earlier holds.
        let recorded = self.parts::<Outcome>(history).held.into_iter().rev();
        let outcomes = recorded
            .filter(|outcome| !self.lost_its_prices(&outcome.history))
            .map(|outcome| (outcome.days, outcome))
            .collect();
        Call {
            thesis: decision.entry().record.parent().and_then(|parent| self.thing(parent)),
            reported: self.parts(history).held.pop(),
            lessons: self.parts(history).held,
            terms,
            outcomes,
            decision,
        }
    }

    /// Undoing the import of a wrong price file takes back what was measured from it.
    fn lost_its_prices(&self, outcome: &History) -> bool {
        let mut sources = outcome
            .shown()
            .record
            .linked(Rel::DerivedFrom)
            .filter_map(|source| self.journal.get(source));
        sources.any(|prices| {
            self.counted(prices).is_none()
                || (!self.journal.successors(prices.digest()).is_empty()
                    && self.history(prices.digest()).is_none_or(|history| history.is_withdrawn()))
        })
    }

    /// The numbers of trading days at which every decision is measured.
    pub fn horizons(&self) -> BTreeSet<u16> {
        LATER_HORIZONS.into_iter().chain([self.settings().outcome_days]).collect()
    }

    /// Each horizon that has no outcome yet, with what it waits for. One that waits for nothing is
    /// about to be recorded.
    pub fn pending(&self, call: &Call) -> Vec<(u16, Option<Wait>)> {
        self.unsettled_horizons(call)
            .into_iter()
            .map(|(days, measured)| (days, measured.err()))
            .collect()
    }

    /// Whether [`Act::settle`] has anything to record.
    pub fn can_settle(&self) -> bool {
        self.unsettled_calls()
            .iter()
            .any(|call| self.unsettled_horizons(call).iter().any(|(_, measured)| measured.is_ok()))
    }

    /// What the outcome at its own horizon will be, when the prices are in and only the record is not.
    pub(crate) fn unrecorded(&self, call: &Call) -> Option<crate::calls::outcome::Window> {
        self.unsettled_horizons(call)
            .into_iter()
            .find(|(days, _)| *days == call.terms.horizon)?
            .1
            .ok()
            .map(|measured| measured.window)
    }

    fn unsettled_horizons(&self, call: &Call) -> Vec<(u16, Result<Measured, Wait>)> {
        let mut open = self.horizons();
        open.insert(call.terms.horizon);
        open.retain(|days| !call.terms.routine && !call.outcomes.contains_key(days));
        if open.is_empty() {
            return Vec::new();
        }
        let disputed = self.parts::<Outcome>(&call.decision.history).disputed;
        let benchmark = self.benchmark(&call.terms.symbol, call.thesis.as_ref());
        let measure = |days| match disputed.iter().any(|outcome| outcome.days == days) {
            true => Err(Wait::Disputed),
            false => self.measure(&call.terms.symbol, &benchmark, call.terms.decided_on, days),
        };
        open.into_iter().map(|days| (days, measure(days))).collect()
    }

    /// For a symbol with no series: from the first snapshot on or after the decision to the last.
    pub fn indication(&self, call: &Call) -> Option<Indication> {
        let symbol = self.names().of(&call.terms.symbol);
        self.series(&symbol).is_empty().then_some(())?;
        let prices = |snapshot: &Thing<Snapshot>| {
            snapshot
                .positions
                .iter()
                .any(|held| held.price.is_some() && self.names().of_position(held) == symbol)
        };
        self.portfolio().accounts.iter().find_map(|account| {
            let mut seen = account.between(call.terms.decided_on, NaiveDate::MAX).filter(prices);
            let compared = self.compare(&seen.next()?.body, &seen.next_back()?.body);
            let change =
                compared.positions.into_iter().find(|change| change.symbol == symbol)?.price;
            Some(Indication { from: compared.from, to: compared.to, change })
        })
    }
}

impl Act<'_> {
    /// Records every outcome that prices now allow, and gives their number.
    pub fn settle(&mut self) -> Result<usize, Refusal> {
        let (view, before) = (self.view(), self.written().len());
        for call in view.unsettled_calls() {
            for (days, measured) in view.unsettled_horizons(call) {
                let Ok(Measured { window, sources }) = measured else { continue };
                let outcome = Outcome { decision: call.decision.id(), days, window };
                let draft = Draft::new(&outcome)?
                    .part_of(call.decision.digest())
                    .link(Rel::DerivedFrom, sources);
                let earlier = view.histories_linking(
                    Rel::PartOf,
                    &call.decision.history,
                    Record::is::<Outcome>,
                );
                let same = |history: &&History| {
                    history.shown().record.body::<Outcome>().is_some_and(|own| own.days == days)
                };
                match earlier.iter().find(same) {
                    Some(earlier) => self.supersede(earlier, draft, &[], Some("Measured again"))?,
                    None => self.add(draft)?,
                };
            }
        }
        Ok(self.written().len() - before)
    }

    pub(crate) fn call(&self, decision: Digest) -> Result<Call, Refusal> {
        self.open_to_parts(decision)?;
        let not_one = || {
            Refusal::invalid(format!(
                "The record {} is not a {}.",
                decision.short(),
                Decision::KIND
            ))
        };
        Ok(self.view().call(self.view().thing(decision).ok_or_else(not_one)?))
    }
}
