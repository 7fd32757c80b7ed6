//! How many shares one share has become, by any day.

use chrono::{NaiveDate, TimeDelta};
use rust_decimal::{Decimal, dec};

use super::{
    Split, distance,
    jump::{is_unmistakable, shows_split},
};
use crate::market::prices::{Closes, Listing};

/// Brokers book one split at most this many days from the day on which it took effect.
pub(crate) const BOOKED_WITHIN: i64 = 10;
/// A ratio that was worked out from two quantities is off by the fraction that was paid in cash.
const SAME_RATIO: Decimal = dec!(1.05);
/// A ratio such as a third is not exact, and its error must not show in a price.
const DIGITS: u32 = 18;

/// From each day on, oldest first. Nothing, once it has grown too large to hold.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Multiples(Vec<(NaiveDate, Option<Decimal>)>);

impl Multiples {
    pub fn of(splits: &[Split]) -> Self {
        Self::from_days(splits.iter().map(|split| (split.date, split.ratio())))
    }

    /// From each split's day and its new shares for one old share.
    pub fn from_days(splits: impl Iterator<Item = (NaiveDate, Decimal)>) -> Self {
        let mut splits: Vec<_> = splits.collect();
        splits.sort();
        let mut multiple = Some(Decimal::ONE);
        let mut steps = Vec::new();
        for (day, ratio) in splits {
            multiple = multiple.and_then(|multiple| multiple.checked_mul(ratio));
            steps.push((day, multiple));
        }
        Self(steps)
    }

    /// By those of `splits` that a series was not adjusted for.
    pub fn shown_by(listing: &Listing, closes: &Closes, splits: &[Split]) -> Self {
        let shown = splits.iter().filter_map(|split| {
            let day = first_day_in_new_shares(listing, closes, split)?;
            (day > NaiveDate::MIN).then(|| (day, split.ratio()))
        });
        Self::from_days(shown)
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    fn on(&self, day: NaiveDate) -> Option<Decimal> {
        let past = self.0.partition_point(|(from, _)| *from <= day);
        self.0[..past].last().map_or(Some(Decimal::ONE), |(_, multiple)| *multiple)
    }

    /// A price in the shares of `day`, per share as it was before any split.
    pub fn multiply(&self, price: Decimal, day: NaiveDate) -> Option<Decimal> {
        price.checked_mul(self.on(day)?)
    }

    /// The other way round.
    pub fn divide(&self, price: Decimal, day: NaiveDate) -> Option<Decimal> {
        if self.is_empty() {
            return Some(price);
        }
        let price = price.checked_div(self.on(day)?)?;
        Some(price.round_sf(DIGITS).unwrap_or(price).normalize())
    }
}

impl Split {
    /// New shares for one old share.
    pub(crate) fn ratio(&self) -> Decimal {
        self.new.checked_div(self.old).unwrap_or(Decimal::ONE)
    }

    pub(super) fn is_like(&self, other: &Self, days: i64) -> bool {
        (self.date - other.date).num_days().abs() <= days
            && distance(self.ratio(), other.ratio()) <= SAME_RATIO
    }
}

/// The day near a split's own on which the closes move as only it would explain.
pub(super) fn day_of_jump(closes: &Closes, split: &Split) -> Option<NaiveDate> {
    let days_out = |day: &NaiveDate| (*day - split.date).num_days().abs();
    let earliest = split.date.checked_sub_signed(TimeDelta::days(BOOKED_WITHIN))?;
    let near = closes.0.range(earliest..).take_while(|(day, _)| days_out(day) <= BOOKED_WITHIN);
    let jumps = near.filter(|(day, close)| {
        close_before(closes, **day).is_some_and(|before| is_unmistakable(split, before, **close))
    });
    jumps.map(|(day, _)| *day).min_by_key(days_out)
}

fn close_before(closes: &Closes, day: NaiveDate) -> Option<Decimal> {
    closes.0.range(..day).next_back().map(|(_, close)| *close)
}

/// The day from which a series is in the shares that a split made, which is the earliest of days if
/// it was adjusted for it. Nothing, if it ends too soon to tell.
pub(crate) fn first_day_in_new_shares(
    listing: &Listing,
    closes: &Closes,
    split: &Split,
) -> Option<NaiveDate> {
    if let Some(day) = day_of_jump(closes, split) {
        return Some(day);
    }
    let (&day, &close) = closes.0.range(split.date..).next()?;
    let shows = close_before(closes, day).is_some_and(|it| shows_split(listing, split, it, close));
    Some(if shows { day } else { NaiveDate::MIN })
}
