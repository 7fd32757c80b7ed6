//! The readings of a measure, from the journal's prices, snapshots, holdings files and metrics.

use std::{
    collections::{BTreeMap, BTreeSet},
    sync::Arc,
};

use chrono::NaiveDate;
use rust_decimal::Decimal;

use crate::{
    holdings::exposure::Exposure,
    kernel::{Thing, View, settings::Settings},
    market::{
        fund::{self, Fund},
        prices::{Closes, Series},
    },
    theses::{
        measure::{Measure, Reading},
        thesis::Thesis,
    },
    value::{
        Currency, Digest, Money, Symbol,
        figure::{Caveat, Figure},
    },
};

type Readings = Figure<Vec<Reading>>;

struct Reader<'a> {
    view: &'a View<'a>,
    settings: Settings,
    wanted: usize,
}

/// A share of the portfolio after look-through.
struct Share {
    known: Decimal,
    /// How much more it might be.
    unknown: Decimal,
}

impl View<'_> {
    /// The last `wanted` readings, or as many as there are, the latest first.
    pub(crate) fn readings(
        &self,
        measure: &Measure,
        wanted: usize,
        thesis: Option<&Thing<Thesis>>,
    ) -> Readings {
        let reader = Reader { view: self, settings: self.settings(), wanted };
        let name = |symbol| self.names().of(symbol);
        match measure {
            Measure::Price { symbol } => reader.price(&name(symbol)),
            Measure::AgainstBenchmark { symbol, since } => {
                let symbol = name(symbol);
                reader.against_benchmark(&symbol, &self.benchmark(&symbol, thesis), *since)
            }
            Measure::Weight { symbol } => {
                let held_as = name(symbol);
                let never_held = !reader.was_ever_held(&held_as);
                reader
                    .weight(&held_as)
                    .qualified(never_held.then(|| Caveat::NeverHeld(symbol.clone())))
            }
            Measure::Exposure { symbol } => {
                reader.exposure(|exposure| company_share(exposure, &name(symbol)))
            }
            Measure::Sector { name } => reader.exposure(|exposure| sector_share(exposure, name)),
            Measure::Overlap { symbol, other } => reader.overlap(&name(symbol), &name(other)),
            Measure::Metric { name } => reader.metric(name),
        }
    }
}

fn company_share(exposure: &Exposure, symbol: &Symbol) -> Share {
    let others = exposure.unknown.iter().filter(|(unknown, _)| unknown != symbol);
    Share { known: exposure.of_company(symbol), unknown: others.map(|(_, weight)| weight).sum() }
}

fn sector_share(exposure: &Exposure, name: &str) -> Share {
    Share {
        known: exposure.of_sector(name),
        unknown: exposure.unknown_share() + exposure.no_sector,
    }
}

impl Reader<'_> {
    /// The date, if it is no longer fresh.
    fn stale(&self, date: NaiveDate, fresh_days: u16) -> Option<NaiveDate> {
        (self.view.moment.days_since(date) > fresh_days.into()).then_some(date)
    }

    /// A reading of which no part is unknown.
    fn exact(
        &self,
        date: NaiveDate,
        value: Decimal,
        sources: Vec<Digest>,
        fresh_days: u16,
    ) -> Reading {
        Reading { date, value, at_most: value, sources, stale_since: self.stale(date, fresh_days) }
    }

    /// Reads the last few of `occasions`, which are oldest first.
    fn latest<T>(
        &self,
        occasions: impl IntoIterator<Item = T, IntoIter: DoubleEndedIterator>,
        read: impl Fn(T) -> Figure<Reading>,
    ) -> Readings {
        Figure::all(occasions.into_iter().rev().take(self.wanted).map(read))
    }

    fn metric(&self, name: &str) -> Readings {
        let fresh_days = self.settings.metric_days;
        self.latest(self.view.metric(name), |metric| {
            let sources = vec![metric.digest()];
            Figure::Comparable(self.exact(metric.date, metric.value, sources, fresh_days))
        })
    }

    /// From the newest series, or from snapshots where they are newer.
    fn price(&self, symbol: &Symbol) -> Readings {
        let reading = |day, price, source| {
            Figure::Comparable(self.exact(day, price, vec![source], self.settings.price_days))
        };
        let observed = self.snapshot_prices(symbol);
        if let Some(series) = self.view.series(symbol).first()
            && observed.keys().all(|day| *day <= series.until)
        {
            return self.view.closes(series).and_then(|closes| {
                self.latest(&closes.0, |(day, close)| reading(*day, *close, series.digest()))
            });
        }
        if observed.is_empty() {
            let today = self.view.today();
            return Figure::missing(Caveat::NoPrices(symbol.clone(), today, today));
        }
        self.latest(observed, |(day, (price, snapshot))| reading(day, price, snapshot))
    }

    /// The prices in each account's latest snapshots, each with the snapshot that gave it.
    fn snapshot_prices(&self, symbol: &Symbol) -> BTreeMap<NaiveDate, (Decimal, Digest)> {
        let names = self.view.names();
        let mut prices = BTreeMap::new();
        for account in &self.view.portfolio().accounts {
            for snapshot in account.snapshots().rev().take(self.wanted) {
                let held = snapshot.positions.iter().find(|row| names.of_position(row) == *symbol);
                if let Some(price) = held.and_then(|position| position.price) {
                    prices.insert(snapshot.date, (price, snapshot.digest()));
                }
            }
        }
        prices
    }

    fn against_benchmark(&self, symbol: &Symbol, benchmark: &Symbol, since: NaiveDate) -> Readings {
        let view = self.view;
        let last_day =
            |symbol| view.series(symbol).first().map_or(view.today(), |series| series.until);
        let until = last_day(symbol).min(last_day(benchmark)).max(since);
        let stock = view.closes_between(symbol, since, until);
        let index = view.closes_between(benchmark, since, until);
        stock.zip(index).and_then(|(stock, index)| {
            let (series, closes) = &stock;
            let (index_series, _) = &index;
            let currency = series.listing.currency;
            self.latest(closes.0.range(since..=until), |(&day, _)| {
                let of_stock = self.growth(&stock, currency, since, day);
                let of_index = self.growth(&index, currency, since, day);
                let lead = of_stock.zip(of_index).map(|(stock, index)| stock - index);
                let sources = vec![series.digest(), index_series.digest()];
                lead.map(|lead| self.exact(day, lead, sources, self.settings.price_days))
            })
        })
    }

    /// The close of `to` over that of `from`, both in `currency`.
    fn growth(
        &self,
        (series, closes): &(Series, Arc<Closes>),
        currency: Currency,
        from: NaiveDate,
        to: NaiveDate,
    ) -> Figure<Decimal> {
        let price = |day| {
            let Some((_, amount)) = closes.on(day, self.settings.price_days.into()) else {
                return Figure::missing(Caveat::NoPrices(series.listing.symbol.clone(), day, day));
            };
            self.view.convert(Money { amount, currency: series.listing.currency }, currency, day)
        };
        price(from).zip(price(to)).and_then(|(start, end)| {
            Figure::or_missing(end.amount.checked_div(start.amount), Caveat::Overflow)
        })
    }

    fn was_ever_held(&self, symbol: &Symbol) -> bool {
        let names = self.view.names();
        let accounts = &self.view.portfolio().accounts;
        let mut snapshots = accounts.iter().flat_map(|account| account.snapshots().rev());
        snapshots
            .any(|snapshot| snapshot.positions.iter().any(|row| names.of_position(row) == *symbol))
    }

    fn weight(&self, symbol: &Symbol) -> Readings {
        self.latest(self.view.portfolio().dates(), |date| {
            let Some(whole) = self.view.whole_on(date) else {
                return Figure::missing(Caveat::NoReading);
            };
            let stale_since =
                whole.oldest().and_then(|oldest| self.stale(oldest, self.settings.snapshot_days));
            let sources = whole.snapshots.iter().map(Thing::digest).collect();
            let share = whole.share_of(symbol);
            share.map(|value| Reading { date, value, at_most: value, sources, stale_since })
        })
    }

    fn exposure(&self, share_of: impl Fn(&Exposure) -> Share) -> Readings {
        self.latest(self.view.exposure_dates(), |date| {
            let Some(exposure) = self.view.exposure_on(date) else {
                return Figure::missing(Caveat::NoReading);
            };
            exposure.map(|exposure| {
                let share = share_of(&exposure);
                let stale_snapshot =
                    self.stale(exposure.oldest_snapshot, self.settings.snapshot_days);
                let stale_holdings = exposure
                    .oldest_holdings
                    .and_then(|oldest| self.stale(oldest, self.settings.fund_days));
                Reading {
                    date,
                    value: share.known,
                    at_most: share.known + share.unknown,
                    sources: exposure.sources,
                    stale_since: stale_snapshot.or(stale_holdings),
                }
            })
        })
    }

    /// A reading for each day on which either fund has a file, once both have one.
    fn overlap(&self, symbol: &Symbol, other: &Symbol) -> Readings {
        let funds = self.view.funds();
        let files_of = |symbol: &Symbol| {
            Figure::or_missing(funds.get(symbol), Caveat::NoHoldings(symbol.clone()))
        };
        files_of(symbol).zip(files_of(other)).and_then(|(one, other)| {
            let start = one[0].as_of.max(other[0].as_of);
            let dates = one.iter().chain(other).map(|file| file.as_of);
            let dates: BTreeSet<_> = dates.filter(|date| *date >= start).collect();
            self.latest(dates, |date| self.overlap_on(one, other, date))
        })
    }

    fn overlap_on(
        &self,
        one: &[Thing<Fund>],
        other: &[Thing<Fund>],
        date: NaiveDate,
    ) -> Figure<Reading> {
        let Some(overlap) = self.view.overlap_on(one, other, date) else {
            return Figure::missing(Caveat::NoReading);
        };
        let files: Vec<_> =
            [one, other].into_iter().filter_map(|files| fund::in_force(files, date)).collect();
        overlap.map(|overlap| Reading {
            date,
            value: overlap.total,
            at_most: overlap.at_most,
            sources: files.iter().map(|file| file.digest()).collect(),
            stale_since: files
                .iter()
                .find_map(|file| self.stale(file.as_of, self.settings.fund_days)),
        })
    }
}
