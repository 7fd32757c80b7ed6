//! Readings of a price, and of a return against the benchmark.

use std::{collections::BTreeMap, sync::Arc};

use chrono::NaiveDate;
use rust_decimal::Decimal;

use super::{Reader, Readings};
use crate::{
    kernel::History,
    market::{
        prices::{Adjustment, Closes, Series},
        split::Breaks,
    },
    value::{
        Currency, Digest, Instant, Money, Symbol,
        figure::{Caveat, Figure},
    },
};

/// The range that brought the close in force on `day`. It stays the same as the series grows.
fn range_of(series: &Series, day: NaiveDate) -> Digest {
    let holding = series.ranges_within(day, day).next();
    holding.or_else(|| series.ranges_within(NaiveDate::MIN, day).last()).unwrap_or(series.digest())
}

/// Pence as pounds or the reverse. A price in any other currency is another listing's.
pub(super) fn requoted(price: Money, currency: Currency) -> Option<Decimal> {
    let (major, unit) = price.currency.major();
    let (wanted_major, wanted_unit) = currency.major();
    if major != wanted_major {
        return None;
    }
    price.amount.checked_mul(unit / wanted_unit)
}

impl Reader<'_> {
    /// That of the prices which the user had when they chose the threshold, or else of the newest.
    /// A statement in pence and closes in pounds must not move the line a hundredfold.
    pub(super) fn unit(&self, symbol: &Symbol) -> Option<Currency> {
        let all = self.view.series(symbol);
        let known = all.iter().rev().filter_map(|it| Some((it.until_as_known(self.set_at)?, it)));
        let of_closes = known.max_by_key(|(until, _)| *until).map(|(_, series)| series);
        let of_newest = || all.first().map(|series| series.listing.currency);
        (of_closes.map(|series| series.listing.currency))
            .or_else(|| self.unit_of_own_prices(symbol, self.set_at))
            .or_else(of_newest)
            .or_else(|| Some(self.own_prices(symbol).pop_last()?.1.0.currency))
    }

    fn unit_of_own_prices(&self, symbol: &Symbol, known_at: Instant) -> Option<Currency> {
        let was_known = |history: &History| history.first().seen <= known_at;
        let typed = self.view.typed_prices(symbol).into_iter().filter(|it| was_known(&it.history));
        let stated = self.view.portfolio().accounts.iter().filter_map(|account| {
            let mut earlier = account.between(NaiveDate::MIN, known_at.date_naive());
            let snapshot = earlier.rfind(|snapshot| was_known(&snapshot.history))?;
            Some((snapshot.date, (*self.prices_in(&snapshot).get(symbol)?)?))
        });
        let all = stated.chain(typed.map(|price| (price.date, price.money())));
        let newest = all.max_by_key(|(day, _)| *day).map(|(_, price)| price.currency);
        newest.or_else(|| self.view.unit_of_trades(symbol, known_at))
    }

    /// The closes of the newest series, and then the user's own prices since it ended, all in the
    /// [unit](Self::unit) and per share of the day on which the threshold was set.
    pub(super) fn price(&self, symbol: &Symbol) -> Readings {
        let today = self.view.today();
        let no_prices = || Figure::missing(Caveat::NoPrices(symbol.clone(), today, today));
        let Some(unit) = self.unit(symbol) else { return no_prices() };
        let breaks = self.view.breaks(symbol);
        let set_on = self.set_at.date_naive();
        if let Some(why) = self.view.unlikely_split(symbol, set_on, today) {
            return Figure::missing(why);
        }
        // `quoted` is the price with the day in whose shares it is.
        let reading = |breaks: &Breaks, day, quoted: (NaiveDate, Decimal), source| {
            let price = breaks.in_shares_of(quoted, set_on);
            let has_split = breaks.has_split_within(set_on, quoted.0);
            Figure::Comparable(self.exact(day, price, vec![source], self.settings.price_days))
                .qualified(has_split.then(|| Caveat::SplitSince(symbol.clone(), set_on)))
        };
        let observed = self.own_prices(symbol).into_iter();
        let observed: Vec<_> = observed
            .filter_map(|(day, (price, source))| Some((day, (requoted(price, unit)?, source))))
            .collect();
        let with_factor = |series: Series| {
            let one = Money { amount: Decimal::ONE, currency: series.listing.currency };
            Some((requoted(one, unit)?, series))
        };
        let Some((factor, series)) = self.view.series(symbol).into_iter().find_map(with_factor)
        else {
            if observed.is_empty() {
                return no_prices();
            }
            return self.latest(observed, |day, (price, source)| {
                reading(&breaks, day, (day, price), source)
            });
        };
        let newer = observed.into_iter().filter(|(day, _)| *day > series.until);
        let newer = newer.map(|(day, (price, source))| (day, (price, Some(source))));
        self.view.closes(&series).and_then(|closes| {
            let breaks = breaks.dated_by(&closes);
            let daily = closes.0.iter().map(|(day, close)| (*day, (*close, None)));
            self.latest(daily.chain(newer), |day, (price, snapshot)| match snapshot {
                Some(snapshot) => reading(&breaks, day, (day, price), snapshot),
                None => {
                    let quotes = (&series.listing, &*closes);
                    let restated = breaks.restate_as_recorded(quotes, (day, price), series.until);
                    let quoted = (series.until, restated.saturating_mul(factor));
                    reading(&breaks, day, quoted, range_of(&series, day))
                }
            })
        })
    }

    /// The prices that the user typed, and those in snapshots that are in reach, each with its record.
    fn own_prices(&self, symbol: &Symbol) -> BTreeMap<NaiveDate, (Money, Digest)> {
        let typed = self.view.typed_prices(symbol).into_iter();
        let mut prices: BTreeMap<_, _> =
            typed.map(|price| (price.date, (price.money(), price.digest()))).collect();
        for account in &self.view.portfolio().accounts {
            let snapshots = account.snapshots().map(|snapshot| (snapshot.date, snapshot));
            for (day, snapshot) in self.in_reach(snapshots) {
                if let Some(Some(price)) = self.prices_in(&snapshot).get(symbol) {
                    prices.entry(day).or_insert((*price, snapshot.digest()));
                }
            }
        }
        prices
    }

    pub(super) fn against_benchmark(
        &self,
        symbol: &Symbol,
        benchmark: &Symbol,
        since: NaiveDate,
    ) -> Readings {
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
            self.latest_days(closes.0.range(since..=until).map(|(day, _)| *day), |day| {
                let of_stock = self.growth(&stock, currency, since, day);
                let of_index = self.growth(&index, currency, since, day);
                let lead = of_stock.zip(of_index).map(|(stock, index)| stock.saturating_sub(index));
                let sources = vec![range_of(series, day), range_of(index_series, day)];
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
        let unknown = self.view.unlikely_split(&series.listing.symbol, from, to);
        if let Some(why) = unknown.filter(|_| series.listing.adjustment == Adjustment::Unknown) {
            return Figure::missing(why);
        }
        let breaks = self.view.breaks(&series.listing.symbol);
        let price = |day| {
            let Some(close) = closes.on(day, self.settings.price_days.into()) else {
                return Figure::missing(Caveat::NoPrices(series.listing.symbol.clone(), day, day));
            };
            let amount = breaks.restate_as_recorded((&series.listing, closes), close, to);
            self.view.convert(Money { amount, currency: series.listing.currency }, currency, day)
        };
        price(from).zip(price(to)).and_then(|(start, end)| {
            Figure::or_missing(end.amount.checked_div(start.amount), Caveat::Overflow)
        })
    }
}
