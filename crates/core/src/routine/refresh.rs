//! What a price service should be asked for. The asking itself is the app's.

mod listing;
mod ticker;

use std::collections::BTreeSet;

use chrono::{Days, NaiveDate};

pub use self::listing::Ticker;
use self::ticker::Parsed;
use crate::{
    calls::call::Call,
    holdings::{flow::Flow, snapshot::Snapshot},
    kernel::{Thing, View},
    market::{prices::Prices, rates::Rates},
    theses::tripwire::{Measure, Tripwire},
    value::{Currency, Symbol},
};

/// History is fetched from at least this far back, so that a chart has something to show.
const LEAST_HISTORY: Days = Days::new(730);
/// Enough before the first date that matters to find its last close.
const LEAD: Days = Days::new(10);
/// Ranges of rates that are no further apart than this count as one unbroken range.
const LONGEST_GAP_DAYS: i64 = 7;

#[derive(Clone, Debug, PartialEq)]
pub struct Wanted {
    /// The benchmark first, then the watchlist by size, then what pending decisions wait for.
    pub symbols: Vec<Symbol>,
    /// Every currency in use, or none if there is only one.
    pub currencies: BTreeSet<Currency>,
    /// The earliest day that any figure needs.
    pub from: NaiveDate,
}

impl View<'_> {
    /// The prices and rates that the journal's figures need.
    pub fn wanted_prices(&self) -> Wanted {
        let mut tripwires = self.all::<Tripwire>().held;
        tripwires.retain(|tripwire| tripwire.measure.needs_prices());
        let lacks_an_outcome =
            |call: &Call| self.horizons().iter().any(|days| !call.outcomes.contains_key(days));
        let pending: Vec<_> = self
            .unsettled_calls()
            .iter()
            .filter(|call| !call.terms.routine && lacks_an_outcome(call))
            .collect();
        let snapshots: Vec<_> =
            self.portfolio().accounts.iter().flat_map(|account| account.snapshots()).collect();
        Wanted {
            symbols: self.wanted_symbols(&tripwires, &pending),
            currencies: self.wanted_currencies(&snapshots),
            from: self.wanted_from(&snapshots, &tripwires, &pending),
        }
    }

    fn wanted_symbols(&self, tripwires: &[Thing<Tripwire>], pending: &[&Call]) -> Vec<Symbol> {
        let mut symbols = vec![self.settings().benchmark];
        symbols.extend(self.watchlist().into_iter().map(|watched| watched.symbol));
        for tripwire in tripwires {
            symbols.extend(tripwire.measure.symbols());
            if let Measure::AgainstBenchmark { symbol, .. } = &tripwire.measure {
                let thesis = self.thesis_of(&tripwire.entry().record);
                symbols.push(self.benchmark(symbol, thesis.as_ref()));
            }
        }
        for call in pending {
            symbols.push(call.terms.symbol.clone());
            symbols.push(self.benchmark(&call.terms.symbol, call.thesis.as_ref()));
        }
        let mut listed = BTreeSet::new();
        symbols
            .iter()
            .map(|symbol| self.names().of(symbol))
            .filter(|symbol| Parsed::of(symbol).is_some() && listed.insert(symbol.clone()))
            .collect()
    }

    fn wanted_currencies(&self, snapshots: &[Thing<Snapshot>]) -> BTreeSet<Currency> {
        let mut used = BTreeSet::new();
        for snapshot in snapshots {
            used.insert(snapshot.currency);
            used.extend(snapshot.positions.iter().filter_map(|position| position.currency));
            used.extend(snapshot.cash.iter().filter_map(|cash| cash.currency));
        }
        used.extend(self.all::<Prices>().held.iter().map(|range| range.listing.currency));
        used.extend(self.all::<Flow>().held.iter().map(|flow| flow.currency));
        if let Some(currency) = self.settings().currency {
            used.insert(currency);
        }
        let majors: BTreeSet<_> = used.into_iter().map(|currency| currency.major().0).collect();
        if majors.len() > 1 { majors } else { BTreeSet::new() }
    }

    fn wanted_from(
        &self,
        snapshots: &[Thing<Snapshot>],
        tripwires: &[Thing<Tripwire>],
        pending: &[&Call],
    ) -> NaiveDate {
        let measured_since = tripwires.iter().filter_map(|tripwire| match tripwire.measure {
            Measure::AgainstBenchmark { since, .. } => Some(since),
            _ => None,
        });
        let starts = snapshots
            .iter()
            .map(|snapshot| snapshot.date)
            .chain(self.theses().into_iter().map(|thesis| thesis.start()))
            .chain(measured_since)
            .chain(pending.iter().map(|call| call.terms.decided_on));
        starts
            .filter_map(|day| day.checked_sub_days(LEAD))
            .fold(self.today() - LEAST_HISTORY, NaiveDate::min)
    }

    /// The wanted currencies, apart from the euro, that no rates have. A service leaves out those
    /// that it lacks, and says nothing.
    pub fn without_rates(&self, wanted: &Wanted) -> BTreeSet<Currency> {
        let mut lacking = wanted.currencies.clone();
        lacking.retain(|currency| currency.to_string() != "EUR");
        for rates in self.rates() {
            lacking.retain(|currency| rates.base != *currency && !rates.quotes.contains(currency));
        }
        lacking
    }

    /// Where a request for rates should start: at the end of those held, if they reach back far enough.
    pub fn rates_from(&self, wanted: &Wanted) -> NaiveDate {
        let has_all = |rates: &&Thing<Rates>| {
            let has =
                |currency: &Currency| rates.base == *currency || rates.quotes.contains(currency);
            wanted.currencies.iter().all(has)
        };
        let mut held: Vec<_> = self.rates().iter().filter(has_all).collect();
        held.sort_by_key(|rates| rates.from);

        let mut from = wanted.from;
        for rates in held {
            if (rates.from - from).num_days() <= LONGEST_GAP_DAYS {
                from = from.max(rates.until);
            }
        }
        from
    }
}
