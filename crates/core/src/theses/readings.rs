//! The readings of a measure, from the journal's prices, snapshots, holdings files, metrics and
//! gathered facts.

mod feeds;
mod prices;

use std::{
    collections::{BTreeMap, BTreeSet},
    rc::Rc,
};

use chrono::NaiveDate;
use rust_decimal::Decimal;

use crate::{
    holdings::{exposure::Exposure, portfolio::Whole, snapshot::Snapshot},
    kernel::{Entry, Thing, View, recall::Keyed, settings::Settings},
    market::{
        fund::{self, Fund},
        prices::Series,
    },
    theses::{
        measure::{Measure, Reading},
        thesis::Thesis,
        tripwire::Tripwire,
    },
    value::{
        Currency, Digest, Instant, Money, Symbol,
        figure::{Caveat, Figure},
    },
};

const THRESHOLD_PLACES: u32 = 4;
/// Longer than lies between two quarterly reviews.
const UPDATES_READ_FOR_DAYS: i64 = 100;

/// The latest first.
type Readings = Figure<Vec<Reading>>;

/// Each instrument of a snapshot, with its price where that is given.
type Quoted = BTreeMap<Symbol, Option<Money>>;

struct Reader<'a> {
    view: &'a View<'a>,
    settings: Settings,
    /// All readings from this day on are wanted, as far as they can be made.
    from: Option<NaiveDate>,
    /// How many are wanted before that day, or else in all.
    wanted: usize,
    /// When the threshold was chosen.
    set_at: Instant,
}

/// What every tripwire on the portfolio would otherwise work out again.
#[derive(Default)]
struct Cache {
    quoted: Keyed<Digest, Rc<Quoted>>,
    wholes: Keyed<NaiveDate, Option<Rc<Whole>>>,
    exposures: Keyed<NaiveDate, Option<Figure<Rc<Exposure>>>>,
}

/// A share of the portfolio after look-through.
struct Share {
    known: Decimal,
    /// How much more it might be.
    unknown: Decimal,
}

impl View<'_> {
    /// As many as the tripwire looks at, or as there are.
    pub(crate) fn last_readings(&self, tripwire: &Thing<Tripwire>) -> Readings {
        let reader = Reader::of(self, None, tripwire);
        reader.read(&tripwire.measure, || self.thesis_of(&tripwire.entry().record))
    }

    /// Those from `day` on, and enough before it to tell whether the first had tripped.
    pub(crate) fn readings_from(&self, tripwire: &Thing<Tripwire>, day: NaiveDate) -> Vec<Reading> {
        let reader = Reader::of(self, Some(day), tripwire);
        let found = reader.read(&tripwire.measure, || self.thesis_of(&tripwire.entry().record));
        found.value().cloned().unwrap_or_default()
    }

    /// The closes that move a share of the portfolio from one statement or month's end to the next.
    pub(crate) fn series_behind(&self, measure: &Measure) -> Vec<Series> {
        let mut symbols: BTreeSet<_> =
            self.books().iter().flat_map(|book| book.tracks.keys()).collect();
        match measure {
            Measure::Weight { symbol } => symbols.retain(|it| self.names().same(it, symbol)),
            Measure::Exposure { .. } | Measure::Sector { .. } => {}
            _ => return Vec::new(),
        }
        symbols.into_iter().filter_map(|symbol| self.series(symbol).into_iter().next()).collect()
    }

    /// What the threshold of a tripwire on a price is in, once the journal has any price to tell by.
    pub fn unit_of(&self, tripwire: &Thing<Tripwire>) -> Option<Currency> {
        let Measure::Price { symbol } = &tripwire.measure else { return None };
        Reader::of(self, None, tripwire).unit(&self.names().of(symbol))
    }

    /// What a threshold on this price would be in, if it were chosen now.
    pub fn unit_of_price(&self, symbol: &Symbol) -> Option<Currency> {
        Reader::of_latest(self).unit(&self.names().of(symbol))
    }

    /// For one of today's shares and in today's unit, as any new threshold is. An edit starts from it.
    pub fn threshold_today(&self, tripwire: &Thing<Tripwire>) -> Decimal {
        let Measure::Price { symbol } = &tripwire.measure else { return tripwire.threshold };
        let set_on = Reader::of(self, None, tripwire).set_at.date_naive();
        let breaks = self.breaks(&self.names().of(symbol));
        let amount = breaks.in_shares_of((set_on, tripwire.threshold), self.today());
        let units = self.unit_of(tripwire).zip(self.unit_of_price(symbol));
        let requoted =
            units.and_then(|(currency, now)| prices::requoted(Money { amount, currency }, now));
        match requoted.unwrap_or(amount) {
            same if same == tripwire.threshold => tripwire.threshold,
            restated => restated.round_dp(THRESHOLD_PLACES).normalize(),
        }
    }

    /// What a tripwire would read now, or why it would have nothing to read. A return is held
    /// against the benchmark that the symbol has outside any thesis.
    pub fn reading(&self, measure: &Measure) -> Figure<Reading> {
        let found = Reader::of_latest(self).read(measure, || None);
        found.and_then(|found| Figure::or_missing(found.into_iter().next(), Caveat::NoReading))
    }
}

fn company_share(exposure: &Exposure, symbol: &Symbol) -> Share {
    let others = exposure.unknown.iter().filter(|(unknown, _)| unknown != symbol);
    let unknown = others.map(|(_, weight)| *weight).fold(Decimal::ZERO, Decimal::saturating_add);
    Share { known: exposure.of_company(symbol), unknown }
}

fn sector_share(exposure: &Exposure, name: &str) -> Share {
    Share {
        known: exposure.of_sector(name),
        unknown: exposure.unknown_share().saturating_add(exposure.no_sector),
    }
}

impl<'a> Reader<'a> {
    fn of_latest(view: &'a View<'a>) -> Self {
        Self {
            view,
            settings: view.settings(),
            from: None,
            wanted: 1,
            set_at: view.moment.instant(),
        }
    }

    fn of(view: &'a View<'a>, from: Option<NaiveDate>, tripwire: &Thing<Tripwire>) -> Self {
        let has_threshold = |entry: &&Entry| {
            entry.record.body::<Tripwire>().is_some_and(|it| it.threshold == tripwire.threshold)
        };
        let first = tripwire.history.line().into_iter().find(has_threshold);
        let set_at = first.unwrap_or(tripwire.entry()).record.recorded_at();
        Self { from, wanted: tripwire.readings.into(), set_at, ..Self::of_latest(view) }
    }

    fn read(&self, measure: &Measure, thesis: impl FnOnce() -> Option<Thing<Thesis>>) -> Readings {
        let view = self.view;
        let name = |symbol| view.names().of(symbol);
        if let Measure::Weight { symbol } | Measure::Exposure { symbol } = measure
            && let Some(why) = self.exchanged(&name(symbol)).filter(|_| self.from.is_none())
        {
            return Figure::missing(why);
        }
        match measure {
            Measure::Price { symbol } => self.price(&name(symbol)),
            Measure::AgainstBenchmark { symbol, since } => {
                let symbol = name(symbol);
                self.against_benchmark(&symbol, &view.benchmark(&symbol, thesis().as_ref()), *since)
            }
            Measure::Weight { symbol } => self.weight(measure, symbol),
            Measure::Exposure { symbol } => self.exposure(measure, |exposure, date| {
                let found = view.company_in(exposure, symbol);
                found.and_then(|found| self.share_if_priced(exposure, &found, date))
            }),
            Measure::Sector { name } => self.exposure(measure, |exposure, _| {
                exposure.sector_named(name).map(|found| sector_share(exposure, &found))
            }),
            Measure::Overlap { symbol, other } => self.overlap(&name(symbol), &name(other)),
            Measure::Metric { name } => match measure.feed() {
                Some(feed) => self.feed(&feed),
                None => self.metric(name),
            },
        }
    }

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

    /// The wanted ones of `occasions`, which are oldest first, the latest first. One that is dated
    /// ahead is left out, or it would stand in for every reading until then.
    fn in_reach<T>(
        &self,
        occasions: impl DoubleEndedIterator<Item = (NaiveDate, T)>,
    ) -> Vec<(NaiveDate, T)> {
        // It is already tomorrow on some exchanges.
        let has_come = |(day, _): &(NaiveDate, T)| self.view.moment.days_since(*day) >= -1;
        let mut reached = Vec::new();
        let mut earlier = 0;
        for (day, occasion) in occasions.rev().filter(has_come) {
            reached.push((day, occasion));
            if self.from.is_none_or(|from| day < from) {
                earlier += 1;
            }
            if earlier >= self.wanted {
                break;
            }
        }
        reached
    }

    fn latest<T>(
        &self,
        occasions: impl IntoIterator<Item = (NaiveDate, T), IntoIter: DoubleEndedIterator>,
        read: impl Fn(NaiveDate, T) -> Figure<Reading>,
    ) -> Readings {
        let reached = self.in_reach(occasions.into_iter());
        let readings = reached.into_iter().map(|(day, occasion)| read(day, occasion));
        Figure::all(readings.filter(|reading| self.from.is_none() || reading.value().is_some()))
    }

    fn latest_days(
        &self,
        days: impl IntoIterator<Item = NaiveDate, IntoIter: DoubleEndedIterator>,
        read: impl Fn(NaiveDate) -> Figure<Reading>,
    ) -> Readings {
        self.latest(days.into_iter().map(|day| (day, ())), |day, ()| read(day))
    }

    fn metric(&self, name: &str) -> Readings {
        let fresh_days = self.settings.metric_days;
        let settled = self.view.metric(name).iter().map(|metric| (metric.date, Some(metric)));
        let disputed = self.view.days_in_dispute(name).into_iter().map(|day| (day, None));
        let mut recorded: Vec<_> = settled.chain(disputed).collect();
        recorded.sort_by_key(|(day, _)| *day);
        self.latest(recorded, |day, metric| {
            Figure::or_missing(metric, Caveat::ReadingDisputed(day))
                .map(|metric| self.exact(day, metric.value, vec![metric.digest()], fresh_days))
        })
    }

    fn prices_in(&self, snapshot: &Thing<Snapshot>) -> Rc<Quoted> {
        self.view.cache::<Cache>().quoted.get_or_init(snapshot.digest(), || {
            let mut quoted = Quoted::new();
            for position in &snapshot.positions {
                let currency = position.currency.unwrap_or(snapshot.currency);
                let price = position.unit_price().map(|amount| Money { amount, currency });
                quoted.entry(self.view.names().of_position(position)).or_insert(price);
            }
            Rc::new(quoted)
        })
    }

    fn was_ever_held(&self, symbol: &Symbol) -> bool {
        let accounts = &self.view.portfolio().accounts;
        let mut snapshots = accounts.iter().flat_map(|account| account.snapshots().rev());
        self.view.books().iter().any(|book| book.tracks.contains_key(symbol))
            || snapshots.any(|snapshot| self.prices_in(&snapshot).contains_key(symbol))
    }

    /// A holding that lives on under another symbol has not fallen to a share of zero.
    fn exchanged(&self, symbol: &Symbol) -> Option<Caveat> {
        let tracks = || self.view.books().iter().filter_map(|book| book.tracks.get(symbol));
        let (day, new) = tracks().filter_map(|track| track.became.clone()).max()?;
        let is_held = tracks().any(|track| track.lots.last().is_some_and(|lot| lot.is_held()));
        (!is_held).then(|| Caveat::Became(symbol.clone(), new, day))
    }

    /// What was never held weighs nothing, unless the journal has not heard of it either.
    fn weight(&self, measure: &Measure, typed: &Symbol) -> Readings {
        let names = self.view.names();
        let symbol = names.of(typed);
        let weights = || {
            let days = self.with_updates(self.view.holding_dates(), measure);
            self.latest_days(days, |day| self.weight_on(&symbol, day))
        };
        if self.was_ever_held(&symbol) {
            weights()
        } else if self.view.known_symbols().iter().any(|known| names.same(known, &symbol)) {
            weights().qualified([Caveat::NeverHeld(typed.clone())])
        } else {
            Figure::missing(Caveat::NeverHeld(typed.clone()))
        }
    }

    /// Adds the last day of each recent update of the closes. A share that was once the latest stays
    /// a reading when newer closes come, or a warning that the user saw would never have been.
    fn with_updates(
        &self,
        days: impl IntoIterator<Item = NaiveDate>,
        measure: &Measure,
    ) -> BTreeSet<NaiveDate> {
        let mut days: BTreeSet<_> = days.into_iter().collect();
        let Some(&first) = days.first() else { return days };
        let is_wanted = |day: &NaiveDate| {
            first <= *day && self.view.moment.days_since(*day) <= UPDATES_READ_FOR_DAYS
        };
        let series = self.view.series_behind(measure);
        days.extend(series.iter().flat_map(Series::range_ends).filter(is_wanted));
        days
    }

    fn weight_on(&self, symbol: &Symbol, date: NaiveDate) -> Figure<Reading> {
        let wholes = &self.view.cache::<Cache>().wholes;
        let Some(whole) =
            self.view.once_loaded(wholes, date, || self.view.whole_on(date).map(Rc::new))
        else {
            return Figure::missing(Caveat::NoReading);
        };
        let stale_since =
            whole.oldest().and_then(|oldest| self.stale(oldest, self.settings.snapshot_days));
        let sources = whole.snapshots.iter().map(Thing::digest).collect();
        let share = whole.share_of(symbol);
        share.map(|value| Reading { date, value, at_most: value, sources, stale_since })
    }

    /// A holding with no price is missing from the exposure, and is not a share of zero.
    fn share_if_priced(
        &self,
        exposure: &Exposure,
        symbol: &Symbol,
        date: NaiveDate,
    ) -> Figure<Share> {
        let share = company_share(exposure, symbol);
        match share.known.is_zero().then(|| self.weight_on(symbol, date)) {
            Some(Figure::Unavailable(reasons)) => Figure::Unavailable(reasons),
            _ => Figure::Comparable(share),
        }
    }

    fn exposure(
        &self,
        measure: &Measure,
        share_of: impl Fn(&Exposure, NaiveDate) -> Figure<Share>,
    ) -> Readings {
        let exposures = &self.view.cache::<Cache>().exposures;
        self.latest_days(self.with_updates(self.view.exposure_dates(), measure), |date| {
            let work_out = || self.view.exposure_on(date).map(|exposure| exposure.map(Rc::new));
            let Some(exposure) = self.view.once_loaded(exposures, date, work_out) else {
                return Figure::missing(Caveat::NoReading);
            };
            exposure.and_then(|exposure| {
                let stale_snapshot =
                    self.stale(exposure.oldest_snapshot, self.settings.snapshot_days);
                let stale_holdings = exposure
                    .oldest_holdings
                    .and_then(|oldest| self.stale(oldest, self.settings.fund_days));
                share_of(&exposure, date).map(|share| Reading {
                    date,
                    value: share.known,
                    at_most: share.known.saturating_add(share.unknown),
                    sources: exposure.sources.clone(),
                    stale_since: stale_snapshot.or(stale_holdings),
                })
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
            self.latest_days(dates, |date| self.overlap_on(one, other, date))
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
