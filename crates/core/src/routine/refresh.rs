//! What a price service should be asked for. The asking itself is the app's.

use std::collections::BTreeSet;

use chrono::{Days, NaiveDate};

use crate::{
    kernel::{Thing, View},
    market::prices::Prices,
    theses::tripwire::{Measure, Tripwire},
    value::{Currency, Symbol},
};

/// History is fetched from at least this far back, so that a chart has something to show.
const LEAST_HISTORY: Days = Days::new(730);
/// Enough before the first date that matters to find its last close.
const LEAD: Days = Days::new(10);
const LONGEST_TICKER: usize = 11;

#[derive(Clone, Debug, PartialEq)]
pub struct Wanted {
    /// The benchmark first, then the watchlist by size, then what pending decisions wait for.
    pub symbols: Vec<Symbol>,
    /// Every currency in use, or none if there is only one.
    pub currencies: BTreeSet<Currency>,
    /// The earliest day that any figure needs.
    pub from: NaiveDate,
}

/// Descriptions, options, ISINs and CUSIPs stand in for tickers, and no service knows them so.
fn is_ticker(symbol: &Symbol) -> bool {
    let text = symbol.as_str();
    let is_cusip = text.len() == 9
        && text.bytes().filter(u8::is_ascii_digit).count() > 4
        && !text.contains('.');
    text.len() <= LONGEST_TICKER
        && !is_cusip
        && text.chars().all(|c| c.is_ascii_alphanumeric() || ".-/:".contains(c))
}

impl View<'_> {
    pub fn wanted_prices(&self) -> Wanted {
        let mut wires = self.all::<Tripwire>().held;
        wires.retain(|wire| wire.measure.needs_prices());
        let watched_by = |wire: &Thing<Tripwire>| {
            let benchmark = match &wire.measure {
                Measure::AgainstBenchmark { symbol, .. } => {
                    Some(self.benchmark(symbol, self.thesis_of(&wire.entry().record).as_ref()))
                }
                _ => None,
            };
            wire.measure.symbols().into_iter().chain(benchmark)
        };
        let unmeasured = |call: &&crate::calls::call::Call| {
            !call.terms.routine
                && self.horizons().iter().any(|days| !call.outcomes.contains_key(days))
        };
        let unsettled = self.unsettled_calls();
        let pending: Vec<_> = unsettled.iter().filter(unmeasured).collect();
        let watched = self.watchlist().into_iter().map(|watched| watched.symbol);
        let all = [self.settings().benchmark]
            .into_iter()
            .chain(watched)
            .chain(wires.iter().flat_map(watched_by))
            .chain(pending.iter().flat_map(|call| {
                [
                    call.terms.symbol.clone(),
                    self.benchmark(&call.terms.symbol, call.thesis.as_ref()),
                ]
            }));
        let mut seen = BTreeSet::new();
        let symbols = all
            .map(|symbol| self.names().of(&symbol))
            .filter(|symbol| is_ticker(symbol) && seen.insert(symbol.clone()))
            .collect();

        let snapshots: Vec<_> =
            self.portfolio().accounts.iter().flat_map(|account| account.snapshots()).collect();
        let held = snapshots.iter().flat_map(|s| {
            s.positions
                .iter()
                .map(|p| p.currency)
                .chain(s.cash.iter().map(|c| c.currency))
                .flatten()
                .chain([s.currency])
        });
        let quoted = self.all::<Prices>().held.into_iter().map(|range| range.listing.currency);
        let paid =
            self.all::<crate::holdings::flow::Flow>().held.into_iter().map(|flow| flow.currency);
        let currencies: BTreeSet<_> = held
            .chain(quoted)
            .chain(paid)
            .chain(self.settings().currency)
            .map(|currency| currency.major().0)
            .collect();

        let since = wires.iter().filter_map(|wire| match wire.measure {
            Measure::AgainstBenchmark { since, .. } => Some(since),
            _ => None,
        });
        let starts = snapshots
            .iter()
            .map(|snapshot| snapshot.date)
            .chain(self.theses().into_iter().map(|thesis| thesis.start()))
            .chain(since)
            .chain(pending.iter().map(|call| call.terms.decided_on));
        let from = starts
            .filter_map(|day| day.checked_sub_days(LEAD))
            .fold(self.today() - LEAST_HISTORY, NaiveDate::min);
        Wanted {
            symbols,
            currencies: if currencies.len() > 1 { currencies } else { BTreeSet::new() },
            from,
        }
    }

    /// Where a request for rates should start: at the end of those held, if they reach back far enough.
    pub fn rates_from(&self, wanted: &Wanted) -> NaiveDate {
        let has_all = |rates: &&Thing<crate::market::rates::Rates>| {
            wanted.currencies.iter().all(|c| rates.base == *c || rates.quotes.contains(c))
        };
        let mut held: Vec<_> = self.rates().iter().filter(has_all).collect();
        held.sort_by_key(|rates| rates.from);
        held.iter().fold(wanted.from, |next, rates| {
            if (rates.from - next).num_days() <= 7 { next.max(rates.until) } else { next }
        })
    }
}
