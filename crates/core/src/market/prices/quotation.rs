//! What one share of a holding was worth on any day.
//!
//! A quantity may only be multiplied by a price in the same shares. So every price, from whichever
//! source, is kept per share as it was before any split, and given in the shares of the day that is
//! asked about.

use std::cmp::Reverse;

use chrono::NaiveDate;
use rust_decimal::Decimal;

use super::{Adjustment, Closes, Listing, Series, is_close, screening::required};
use crate::{
    kernel::View,
    market::split::{Multiples, Split},
    value::{
        Money, Symbol,
        figure::{Caveat, Figure},
    },
};

/// Closes are unbroken while they are at most this many days apart.
const LONGEST_GAP: i64 = 10;
/// This long before its end, dividends have not yet taken a series far from what was paid.
const LITTLE_LOWERED_DAYS: i64 = 365;

/// What the user's own files say of one instrument.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Dealings {
    /// Of one share as it traded on each day.
    pub prices: Vec<(NaiveDate, Money)>,
    /// New shares for one old share, on the day on which the quantity changed.
    pub splits: Vec<(NaiveDate, Decimal)>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Origin {
    Close,
    Typed,
    /// A trade or a statement.
    Own,
}

/// A price with the day that it is from.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Quote {
    pub date: NaiveDate,
    /// In whole units of its currency.
    pub price: Money,
    pub origin: Origin,
}

/// A price per share as it was before any split, in whole units.
#[derive(Clone, Copy, Debug, PartialEq)]
struct Point {
    date: NaiveDate,
    price: Money,
    origin: Origin,
    may_be_adjusted: bool,
}

/// Every price of one instrument that is fit to value it with.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Quotation {
    symbol: Symbol,
    shares: Multiples,
    /// Oldest first, and one a day. Decades of closes take twice the memory in a map.
    points: Vec<Point>,
    set_aside: Vec<Caveat>,
    is_loading: bool,
}

impl Quotation {
    /// The newest price up to `day`, however old, for one share as held at the end of that day.
    pub fn on(&self, day: NaiveDate) -> Figure<Quote> {
        self.in_shares_of(day, day)
    }

    /// The same price, for one share as held at the end of another day.
    pub fn in_shares_of(&self, day: NaiveDate, held_on: NaiveDate) -> Figure<Quote> {
        if self.is_loading {
            return Figure::missing(Caveat::Loading);
        }
        let Some(point) = self.within(NaiveDate::MIN, day).last() else {
            let mut reasons = vec![Caveat::NoPrices(self.symbol.clone(), day, day)];
            reasons.extend_from_slice(&self.set_aside);
            return Figure::Unavailable(reasons);
        };
        let quote = self.shares.divide(point.price.amount, held_on).map(|amount| Quote {
            date: point.date,
            price: Money { amount, ..point.price },
            origin: point.origin,
        });
        Figure::or_missing(quote, Caveat::Overflow).qualified(
            point.may_be_adjusted.then(|| Caveat::AdjustmentUnknown(self.symbol.clone())),
        )
    }

    /// The days of a period that have a price of any origin.
    pub fn days(&self, from: NaiveDate, to: NaiveDate) -> impl Iterator<Item = NaiveDate> {
        self.within(from, to).iter().map(|point| point.date)
    }

    /// The days of a period that have a close.
    pub fn close_days(&self, from: NaiveDate, to: NaiveDate) -> impl Iterator<Item = NaiveDate> {
        let closes = self.within(from, to).iter().filter(|point| point.origin == Origin::Close);
        closes.map(|point| point.date)
    }

    /// Whether closes run through the whole of a period.
    pub fn has_closes(&self, from: NaiveDate, to: NaiveDate) -> bool {
        let has_any = self.close_days(NaiveDate::MIN, to).next().is_some();
        has_any && (to - self.unbroken_until(from, to)).num_days() <= LONGEST_GAP
    }

    /// How far into a period closes run with no gap.
    pub fn unbroken_until(&self, from: NaiveDate, to: NaiveDate) -> NaiveDate {
        let mut last = from;
        for day in self.close_days(from, to) {
            if (day - last).num_days() > LONGEST_GAP {
                break;
            }
            last = day;
        }
        last
    }

    /// Why some series are not used, where no other makes up for them.
    pub fn set_aside(&self) -> &[Caveat] {
        &self.set_aside
    }

    fn within(&self, from: NaiveDate, to: NaiveDate) -> &[Point] {
        let until = &self.points[..self.points.partition_point(|point| point.date <= to)];
        &until[until.partition_point(|point| point.date < from)..]
    }

    /// What was there for the same days gives way.
    fn put(&mut self, points: Vec<Point>) {
        self.points.extend(points);
        self.points.reverse();
        self.points.sort_by_key(|point| point.date);
        self.points.dedup_by_key(|point| point.date);
        self.points.shrink_to_fit();
    }

    fn put_as_traded(&mut self, prices: &[(NaiveDate, Money)], origin: Origin) {
        let point = |&(date, price): &(NaiveDate, Money)| {
            let amount = self.shares.multiply(price.amount, date)?;
            let price = in_whole_units(Money { amount, ..price });
            Some(Point { date, price, origin, may_be_adjusted: false })
        };
        self.put(prices.iter().filter_map(point).collect());
    }

    fn put_closes(&mut self, listing: &Listing, closes: Closes) {
        let may_be_adjusted = listing.adjustment == Adjustment::Unknown;
        let point = |(date, amount)| {
            let price = in_whole_units(Money { amount, currency: listing.currency });
            Point { date, price, origin: Origin::Close, may_be_adjusted }
        };
        self.put(closes.0.into_iter().map(point).collect());
    }
}

fn in_whole_units(price: Money) -> Money {
    let (currency, unit) = price.currency.major();
    Money { amount: price.amount * unit, currency }
}

impl View<'_> {
    /// On any one day a close beats a typed price, and that beats the user's files.
    pub(crate) fn quotation(&self, symbol: &Symbol, dealings: &Dealings) -> Quotation {
        let splits = self.splits_with(symbol, &dealings.splits);
        let mut own = dealings.prices.clone();
        own.retain(|(_, price)| is_close(&price.amount));
        let mut quotation = Quotation {
            symbol: symbol.clone(),
            shares: Multiples::of(&splits),
            points: Vec::new(),
            set_aside: Vec::new(),
            is_loading: false,
        };
        quotation.put_as_traded(&own, Origin::Own);
        let typed = self.typed_prices(symbol).into_iter().map(|it| (it.date, it.money()));
        quotation.put_as_traded(&typed.collect::<Vec<_>>(), Origin::Typed);
        self.add_closes(&mut quotation, &splits, &own);
        quotation
    }

    /// As [`View::quotation`], continued by closes that were lowered for dividends. Those value no
    /// holding, but they show how the price moved, and the last of them is as it traded.
    pub(crate) fn quotation_to_look_at(&self, symbol: &Symbol, dealings: &Dealings) -> Quotation {
        let mut quotation = self.quotation(symbol, dealings);
        let reached = quotation.close_days(NaiveDate::MIN, NaiveDate::MAX).last();
        let continues = |series: &Series| {
            series.listing.adjustment == Adjustment::SplitsAndDividends
                && reached < Some(series.until)
        };
        let Some(series) = self.series(symbol).into_iter().find(continues) else {
            return quotation;
        };
        quotation.set_aside.retain(|why| !matches!(why, Caveat::DividendAdjusted(_)));
        let mut own = dealings.prices.clone();
        own.retain(|(day, price)| {
            is_close(&price.amount) && (series.until - *day).num_days() <= LITTLE_LOWERED_DAYS
        });
        let splits = self.splits_with(symbol, &dealings.splits);
        let screened = required(self.closes(&series))
            .and_then(|closes| self.screen_closes(&series.listing, &closes, &splits, &own));
        match screened {
            Ok(mut closes) => {
                closes.0.retain(|day, _| reached < Some(*day));
                quotation.put_closes(&series.listing, closes);
            }
            Err(Caveat::Loading) => quotation.is_loading = true,
            Err(why) if quotation.set_aside.contains(&why) => {}
            Err(why) => quotation.set_aside.push(why),
        }
        quotation
    }

    /// Where series share a day, a known adjustment wins, and then the one that was stated last.
    fn add_closes(&self, quotation: &mut Quotation, splits: &[Split], own: &[(NaiveDate, Money)]) {
        let mut all = self.series(&quotation.symbol);
        all.sort_by_cached_key(|series| (series.listing.adjustment, series.last_stated()));
        let mut reached = None;
        let mut refused = Vec::new();
        for series in all {
            match self.screen(&series, splits, own) {
                Ok(closes) => {
                    quotation.put_closes(&series.listing, closes);
                    reached = reached.max(Some(series.until));
                }
                Err(Caveat::Loading) => quotation.is_loading = true,
                Err(why) => refused.push((series.until, why)),
            }
        }
        // That a series has dividends in it is the least that can be wrong with one.
        refused.sort_by_key(|(until, why)| {
            (matches!(why, Caveat::DividendAdjusted(_)), Reverse(*until))
        });
        for (until, why) in refused {
            if reached < Some(until) && !quotation.set_aside.contains(&why) {
                quotation.set_aside.push(why);
            }
        }
    }
}
