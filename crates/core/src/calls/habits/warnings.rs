//! Every time that the user's own theses warned them, and what they bought while one did.
//!
//! A warning stands for as long as its cause does, answered or not: to call a failing thesis sound
//! does not make it pass its tests. Waiting ends with an answer, and not with a lucky recovery.

use std::{collections::BTreeMap, rc::Rc, sync::Arc};

use chrono::NaiveDate;

use super::{Gain, JudgedTrade, Period, Trades};
use crate::{
    calls::trade::Reason,
    kernel::{Thing, View, Voice, recall::Keyed},
    theses::{
        health::Level,
        hypothesis::Hypothesis,
        thesis::Thesis,
        tripwire::{Measure, Trip, Tripwire},
    },
    value::{Instant, Symbol},
};

/// One spell in which a thesis was failing, or one of its tripwires stood tripped.
#[derive(Clone)]
pub(super) struct Warning {
    pub thesis: Thing<Thesis>,
    /// Nothing, where the thesis was failing.
    pub tripwire: Option<Thing<Tripwire>>,
    pub from: NaiveDate,
    /// Nothing, while it stands.
    pub lapsed_on: Option<NaiveDate>,
    pub answered_on: Option<NaiveDate>,
}

/// Each list is oldest first.
type BySymbol = BTreeMap<Symbol, Vec<Warning>>;

#[derive(Default)]
struct Cache {
    warnings: Keyed<NaiveDate, Rc<BySymbol>>,
}

fn earliest<T: Ord>(all: impl IntoIterator<Item = Option<T>>) -> Option<T> {
    all.into_iter().flatten().min()
}

/// The days on which some warning stood, as spells that do not overlap: after the first day of
/// each, since a trade of that day may have come before the news, and up to its last.
fn spells(warnings: &[Warning]) -> Vec<Period> {
    let mut spells: Vec<Period> = Vec::new();
    for warning in warnings {
        let until = warning.lapsed_on.unwrap_or(NaiveDate::MAX);
        match spells.last_mut().filter(|(_, last)| warning.from <= *last) {
            Some((_, last)) => *last = until.max(*last),
            None => spells.push((warning.from, until)),
        }
    }
    spells
}

impl View<'_> {
    /// The purchases of a period that were made while a warning about them stood. To have a
    /// dividend reinvested is not to add.
    pub(crate) fn adding_to_failing(&self, period: Period) -> Trades {
        let warnings = self.warnings_since(period.0);
        let warned: BTreeMap<_, _> = warnings.iter().map(|(it, all)| (it, spells(all))).collect();
        let was_warned = |trade: &JudgedTrade| {
            let spells = warned.get(&trade.symbol).map_or(&[][..], Vec::as_slice);
            let begun = &spells[..spells.partition_point(|(from, _)| *from < trade.date)];
            begun.last().is_some_and(|(_, until)| trade.date <= *until)
        };
        let mut trades = if warned.is_empty() { Vec::new() } else { self.trades_in(period) };
        let is_reinvested = |trade: &JudgedTrade| {
            let order = trade.record.and_then(|row| self.order_of(row));
            order.is_some_and(|order| order.reason == Reason::Reinvestment)
        };
        trades.retain(|trade| trade.is_purchase && was_warned(trade) && !is_reinvested(trade));
        for trade in trades.iter_mut().filter(|trade| trade.gain.is_none()) {
            Arc::make_mut(trade).so_far = self.gain_so_far(trade);
        }
        Trades::of(trades, self.currency_of_habits())
    }

    fn gain_so_far(&self, purchase: &JudgedTrade) -> Option<Gain> {
        let JudgedTrade { symbol, amount, date, .. } = purchase;
        let pair = self.beside_benchmark(symbol, &self.benchmark(symbol, None), self.today());
        let gain = pair.between(*amount, *date, self.today());
        self.gain_in(gain, self.currency_of_habits(), *date).value().copied()
    }

    /// Without those of theses that had stopped before `day`.
    pub(super) fn warnings_since(&self, day: NaiveDate) -> Rc<BySymbol> {
        let counts = |thesis: &&Thing<Thesis>| {
            thesis.entry().voice == Voice::User
                && thesis.stopped_at().is_none_or(|at| at.date_naive() >= day)
        };
        self.once_loaded(&self.cache::<Cache>().warnings, day, || {
            let mut by_symbol = BySymbol::new();
            for warning in
                self.every_thesis().iter().filter(counts).flat_map(|it| self.warnings_of(it))
            {
                for symbol in self.warned_symbols(&warning) {
                    by_symbol.entry(symbol).or_default().push(warning.clone());
                }
            }
            by_symbol.values_mut().for_each(|all| all.sort_by_key(|warning| warning.from));
            Rc::new(by_symbol)
        })
    }

    /// Whether a warning about the symbol stands today.
    pub(super) fn is_warned_about(&self, symbol: &Symbol) -> bool {
        let warnings = self.warnings_since(self.today());
        warnings.get(symbol).into_iter().flatten().any(|warning| warning.lapsed_on.is_none())
    }

    fn warnings_of(&self, thesis: &Thing<Thesis>) -> Vec<Warning> {
        let trips = self.every_trip(thesis);
        let answers = self.times_assessed(thesis);
        let mut warnings = self.failing_spells(thesis, &answers);
        warnings.extend(trips.into_iter().filter_map(|it| self.trip_spell(thesis, it, &answers)));

        let stopped_on = thesis.stopped_at().map(|at| at.date_naive());
        warnings.retain(|warning| stopped_on.is_none_or(|day| warning.from <= day));
        for warning in &mut warnings {
            warning.lapsed_on = earliest([warning.lapsed_on, stopped_on]);
            warning.answered_on = earliest([warning.answered_on, stopped_on]);
        }
        warnings
    }

    /// Whenever their readings arrived. Closes that are fetched after a thesis was closed still
    /// show the day on which its line was crossed.
    fn every_trip(&self, thesis: &Thing<Thesis>) -> Vec<Trip> {
        let cases = self.cases(thesis);
        let watched = cases.iter().map(|case| &case.hypothesis.history).chain([&thesis.history]);
        let mut trips = Vec::new();
        for tripwire in watched.flat_map(|on| self.parts::<Tripwire>(on).held) {
            trips.extend(self.trips_on_earlier_terms(&tripwire, None, None));
            trips.extend(self.trips(&tripwire, None, None));
        }
        trips
    }

    /// When the user assessed a thesis.
    fn times_assessed(&self, thesis: &Thing<Thesis>) -> Answers {
        let assessments = self.assessments(thesis);
        let by_user = assessments.iter().filter_map(|assessment| {
            let line = assessment.history.line();
            Some(line.iter().find(|entry| entry.voice == Voice::User)?.seen)
        });
        let mut times: Vec<_> = by_user.collect();
        times.sort();
        Answers(times)
    }

    fn failing_spells(&self, thesis: &Thing<Thesis>, answers: &Answers) -> Vec<Warning> {
        let health = self.health(thesis).without_agents(self.today());
        let course = health.course(self.today());
        let resolutions = health.tests.iter().filter_map(|test| self.entry(test.resolution));
        let mut tested_at: Vec<_> = resolutions.map(|entry| entry.seen).collect();
        tested_at.sort();
        let ends = course.iter().skip(1).map(|(day, _)| Some(*day)).chain([None]);
        let failing = course.iter().zip(ends).filter(|((_, level), _)| *level == Level::Failing);
        let warning = |(&(from, _), lapsed_on): (&(NaiveDate, Level), _)| {
            let known = &tested_at[..tested_at.partition_point(|at| at.date_naive() <= from)];
            let answered_on = answers.first_since(from, known.last().copied());
            Warning { thesis: thesis.clone(), tripwire: None, from, lapsed_on, answered_on }
        };
        failing.map(warning).collect()
    }

    /// Nothing, for a tripwire that is not the user's, watches for good news or tripped too late.
    fn trip_spell(&self, thesis: &Thing<Thesis>, trip: Trip, answers: &Answers) -> Option<Warning> {
        let Trip { tripwire, reading, cleared_on } = trip;
        let on = tripwire.entry().record.parent();
        let case = on.and_then(|on| self.thing::<Hypothesis>(on)).map(|it| self.case(it));
        if tripwire.entry().voice != Voice::User || tripwire.is_good_news_on(case.as_ref()) {
            return None;
        }
        let set_at = tripwire.history.worded().seen;
        let known_at = self.last_seen(&reading.sources).map_or(set_at, |at| at.max(set_at));
        // A price is there for anyone to see on its day. Other readings are news when they arrive.
        let earliest_at = if tripwire.measure.needs_prices() { set_at } else { known_at };
        let from = reading.date.max(earliest_at.date_naive());

        let resolution = case.as_ref().and_then(|case| case.resolution.as_ref());
        let resolved_on = resolution.map(|it| it.history.first().seen.date_naive());
        let settled_on = earliest([resolved_on, self.line_moved_on(&tripwire)]);
        if settled_on.is_some_and(|day| day < from) {
            return None;
        }
        // One on a case is answered only by resolving the case.
        let assessed_on = answers.first_since(from, Some(known_at)).filter(|_| case.is_none());
        Some(Warning {
            thesis: thesis.clone(),
            tripwire: Some(tripwire),
            from,
            lapsed_on: earliest([cleared_on, settled_on]),
            answered_on: earliest([assessed_on, settled_on]),
        })
    }

    /// When these terms gave way to others, if they have.
    fn line_moved_on(&self, tripwire: &Thing<Tripwire>) -> Option<NaiveDate> {
        let history = self.history(tripwire.id())?;
        let later = history.line().into_iter().skip_while(|it| it.digest() != tripwire.digest());
        let mut others = later.filter(|it| it.record.body().as_ref() != Some(&tripwire.body));
        Some(others.next()?.seen.date_naive())
    }

    /// The thesis's symbols of that day, or the one of them that the tripwire watches. A symbol
    /// that was sold and then taken off the thesis was warned about all the same.
    fn warned_symbols(&self, warning: &Warning) -> Vec<Symbol> {
        let line = warning.thesis.history.line();
        let then = line.iter().rfind(|entry| entry.seen.date_naive() <= warning.from);
        let then = then.and_then(|entry| entry.record.body::<Thesis>());
        let members = &then.as_ref().unwrap_or(&warning.thesis.body).symbols;
        let mut symbols: Vec<_> = members.iter().map(|it| self.names().of(&it.symbol)).collect();
        let watched = match warning.tripwire.as_ref().map(|tripwire| &tripwire.measure) {
            Some(
                Measure::Price { symbol }
                | Measure::AgainstBenchmark { symbol, .. }
                | Measure::Weight { symbol },
            ) => Some(self.names().of(symbol)),
            _ => None,
        };
        if let Some(watched) = watched.filter(|watched| symbols.contains(watched)) {
            symbols = vec![watched];
        }
        symbols
    }
}

/// Oldest first.
struct Answers(Vec<Instant>);

impl Answers {
    /// An assessment answers only what the journal knew when it was made.
    fn first_since(&self, day: NaiveDate, known_at: Option<Instant>) -> Option<NaiveDate> {
        let earlier = self.0.partition_point(|at| at.date_naive() < day || Some(*at) < known_at);
        Some(self.0.get(earlier)?.date_naive())
    }
}
