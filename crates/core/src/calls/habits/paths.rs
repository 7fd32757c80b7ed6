//! What an instrument and its benchmark did between two days, by the most adjusted closes there are.

use std::{cmp::Reverse, rc::Rc, sync::Arc};

use chrono::{Months, NaiveDate};
use rust_decimal::Decimal;

use crate::{
    kernel::{View, recall::Keyed},
    market::{
        prices::{Closes, Series, longest_span},
        split::{Jump, Multiples},
    },
    value::{
        Currency, Money, Symbol,
        figure::{Caveat, Figure},
    },
};

/// A year of trading days.
const CLOSES_AFTER: usize = 252;

/// What a stake made beyond the benchmark: the stake × (`own_return` − `index_return`).
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Gain {
    pub own_return: Decimal,
    pub index_return: Decimal,
    pub money: Money,
}

/// One series, in one unit and in the shares of before any split that it still shows.
struct Path {
    series: Series,
    closes: Vec<(NaiveDate, Decimal)>,
    /// Those that nothing on record accounts for.
    jumps: Vec<Jump>,
}

impl Path {
    /// The position of the last close on or before `day`, if it is at most `slack` days old.
    fn place(&self, day: NaiveDate, slack: i64) -> Option<usize> {
        let place = self.closes.partition_point(|(date, _)| *date <= day).checked_sub(1)?;
        ((day - self.closes[place].0).num_days() <= slack).then_some(place)
    }

    fn change(&self, from: usize, to: usize) -> Figure<Decimal> {
        let ((first_day, first), (last_day, last)) = (self.closes[from], self.closes[to]);
        let within = self.jumps.iter().filter(|it| first_day < it.date && it.date <= last_day);
        if let Some(jump) = Jump::first_standing(within) {
            return Figure::missing(Caveat::UnexplainedJump(jump.symbol.clone(), jump.date));
        }
        let change = last.checked_div(first).and_then(|it| it.checked_sub(Decimal::ONE));
        Figure::or_missing(change, Caveat::Overflow)
    }

    /// Whether the closes from `start`, up to a year's worth of them, come about every trading day.
    fn is_daily_from(&self, start: usize) -> bool {
        let end = (start + CLOSES_AFTER).min(self.closes.len() - 1);
        (self.closes[end].0 - self.closes[start].0).num_days() <= longest_span(end - start)
    }
}

/// Every series of one symbol, the most adjusted first.
struct Paths {
    symbol: Symbol,
    all: Figure<Vec<Path>>,
}

/// An instrument beside its benchmark.
pub(super) struct Pair {
    own: Rc<Paths>,
    index: Rc<Paths>,
    /// How many days old a close may be.
    slack: i64,
    until: NaiveDate,
}

impl Pair {
    /// Over the year of closes after `from`. Nothing, while that year may still be running.
    pub fn year_after(&self, stake: Money, from: NaiveDate) -> Option<Figure<Gain>> {
        if let Some(reasons) = self.lacking(from) {
            return Some(Figure::Unavailable(reasons));
        }
        let daily = || self.starts(from).filter(|(path, start)| path.is_daily_from(*start));
        if let Some((path, start)) = daily().find(|(it, at)| at + CLOSES_AFTER < it.closes.len()) {
            return Some(self.gain(stake, from, path, (start, start + CLOSES_AFTER)));
        }
        if (self.until - from).num_days() <= longest_span(CLOSES_AFTER) {
            return None;
        }
        let symbol = self.own.symbol.clone();
        Some(Figure::missing(if daily().next().is_some() {
            Caveat::NoPrices(symbol, from, from.checked_add_months(Months::new(12))?)
        } else {
            Caveat::NotDaily(symbol)
        }))
    }

    /// Closes that stop short of `to` serve as far as they go, and say so.
    pub fn between(&self, stake: Money, from: NaiveDate, to: NaiveDate) -> Figure<Gain> {
        if let Some(reasons) = self.lacking(from) {
            return Figure::Unavailable(reasons);
        }
        let ending_within = |slack| {
            self.starts(from).filter_map(move |(it, start)| Some((it, start, it.place(to, slack)?)))
        };
        let stale = ending_within(i64::MAX).filter(|(_, start, end)| end > start);
        let Some((path, start, end)) = ending_within(self.slack).chain(stale).next() else {
            return Figure::missing(Caveat::NoPrices(self.own.symbol.clone(), from, to));
        };
        let (last_day, _) = path.closes[end];
        let is_stale = (to - last_day).num_days() > self.slack;
        self.gain(stake, from, path, (start, end))
            .qualified(is_stale.then_some(Caveat::Stale(last_day)))
    }

    /// Each of the instrument's series that has a close for `day`, and where that is.
    fn starts(&self, day: NaiveDate) -> impl Iterator<Item = (&Path, usize)> {
        let paths = self.own.all.value().into_iter().flatten();
        paths.filter_map(move |path| Some((path, path.place(day, self.slack)?)))
    }

    /// Why nothing can be measured from `day`.
    fn lacking(&self, day: NaiveDate) -> Option<Vec<Caveat>> {
        let (own, index) = (&self.own.all, &self.index.all);
        if own.value().is_none() || index.value().is_none() {
            return Some([own.caveats(), index.caveats()].concat());
        }
        let has_no_start = self.starts(day).next().is_none();
        has_no_start.then(|| vec![Caveat::NoPrices(self.own.symbol.clone(), day, day)])
    }

    fn gain(
        &self,
        stake: Money,
        from: NaiveDate,
        path: &Path,
        (start, end): (usize, usize),
    ) -> Figure<Gain> {
        let (to, _) = path.closes[end];
        let beside = self.index.all.value().into_iter().flatten().find_map(|other| {
            Some((other, other.place(from, self.slack)?, other.place(to, self.slack)?))
        });
        let Some((other, other_start, other_end)) = beside else {
            return Figure::missing(Caveat::NoPrices(self.index.symbol.clone(), from, to));
        };
        let (ours, theirs) = (&path.series.listing, &other.series.listing);
        let mut caveats = Vec::new();
        if ours.adjustment != theirs.adjustment {
            caveats.push(Caveat::AdjustmentsDiffer(self.own.symbol.clone()));
        }
        if ours.currency.major().0 != theirs.currency.major().0 {
            caveats.push(Caveat::CurrenciesDiffer(ours.currency, theirs.currency));
        }
        let changes = path.change(start, end).zip(other.change(other_start, other_end));
        let gain = changes.and_then(|(own_return, index_return)| {
            let lead = own_return.checked_sub(index_return);
            Figure::or_missing(lead.and_then(|it| stake.amount.checked_mul(it)), Caveat::Overflow)
                .map(|amount| Gain { own_return, index_return, money: Money { amount, ..stake } })
        });
        gain.qualified(caveats)
    }
}

#[derive(Default)]
struct Cache {
    paths: Keyed<(Symbol, NaiveDate), Rc<Paths>>,
}

impl View<'_> {
    /// By the closes up to `until`.
    pub(super) fn beside_benchmark(
        &self,
        symbol: &Symbol,
        benchmark: &Symbol,
        until: NaiveDate,
    ) -> Pair {
        Pair {
            own: self.paths(symbol, until),
            index: self.paths(benchmark, until),
            slack: self.settings().price_days.into(),
            until,
        }
    }

    fn paths(&self, symbol: &Symbol, until: NaiveDate) -> Rc<Paths> {
        self.lasting(
            |cache: &Cache| &cache.paths,
            (symbol.clone(), until),
            || {
                let splits = self.known_splits(symbol);
                let breaks = self.breaks(symbol);
                let path = |series: Series, closes: Arc<Closes>| {
                    let closes = breaks.in_one_unit(&closes).map_or(closes, Arc::new);
                    let shares = Multiples::shown_by(&series.listing, &closes, &splits);
                    let restate = |(&day, &close)| Some((day, shares.multiply(close, day)?));
                    let mut closes: Vec<_> = closes.0.range(..=until).map_while(restate).collect();
                    closes.shrink_to_fit();
                    Path { jumps: breaks.questions(&series.listing, &closes), series, closes }
                };
                let mut all = self.series(symbol);
                all.sort_by_key(|series| Reverse(series.listing.adjustment));
                let all =
                    all.into_iter().map(|series| self.closes(&series).map(|it| path(series, it)));
                Rc::new(Paths { symbol: symbol.clone(), all: Figure::all(all) })
            },
        )
    }

    /// The same gain in another currency, at the rate of the day on which it was staked.
    pub(super) fn gain_in(
        &self,
        gain: Figure<Gain>,
        currency: Currency,
        day: NaiveDate,
    ) -> Figure<Gain> {
        gain.and_then(|gain| {
            self.exchanged(gain.money, currency, day).map(|money| Gain { money, ..gain })
        })
    }
}
