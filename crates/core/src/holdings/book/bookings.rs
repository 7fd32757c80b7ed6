//! What the accounts' rows say of a split, taken together.
//!
//! Most brokers book only the change in shares, each on a day of its own, and pay any fraction in
//! cash. So 25 shares that become 2 are 1 for 10, and never 1 for 12.5. One split gets one ratio and
//! one day here, which hold for every account and every price.

use std::collections::BTreeMap;

use chrono::NaiveDate;
use rust_decimal::{Decimal, dec};

use super::{Book, Track};
use crate::{
    kernel::View,
    market::split::{BOOKED_WITHIN, MISDATED_BY, Split, is_unmistakable},
    value::{Digest, Symbol},
};

/// New shares and old, the most common first.
#[rustfmt::skip]
const USUAL: [(u8, u8); 34] = [
    (2, 1), (3, 1), (4, 1), (3, 2), (10, 1), (5, 1), (20, 1), (5, 4), (4, 3), (5, 2), (6, 1), (7, 1),
    (8, 1), (15, 1), (25, 1), (30, 1), (40, 1), (50, 1), (100, 1),
    (1, 10), (1, 20), (1, 5), (1, 15), (1, 4), (1, 25), (1, 50), (1, 30), (1, 8), (1, 3),
    (1, 2), (1, 6), (1, 12), (1, 40), (1, 100),
];
/// Less than this is a file's rounding.
const ROUNDING: Decimal = dec!(0.001);

/// One account's rows for one split.
#[derive(Clone, Copy, Debug)]
pub(super) struct Booking {
    pub day: NaiveDate,
    pub before: Decimal,
    pub after: Decimal,
    pub stated: Option<Decimal>,
    pub source: Digest,
}

/// One split that at least one account has booked.
#[derive(Clone, Debug)]
pub(crate) struct BookedSplit {
    pub day: NaiveDate,
    /// New shares for one old share. Nothing, if the rows add more than any likely split would, as
    /// when the history starts midway.
    pub ratio: Option<Decimal>,
    /// Another likely ratio would give the same shares.
    pub is_guessed: bool,
    pub source: Digest,
    /// The day of each account's rows.
    pub booked_on: BTreeMap<String, NaiveDate>,
}

pub(super) type Booked = BTreeMap<Symbol, Vec<BookedSplit>>;

/// A booking with its account, and what that account did with the instrument.
type Entry<'b> = (&'b str, &'b Track, Booking);

impl Booking {
    fn is_reverse(&self) -> bool {
        self.stated.map_or(self.after < self.before, |ratio| ratio < Decimal::ONE)
    }

    /// How many more shares than were booked `(new, old)` would give.
    fn shortfall(&self, (new, old): (u8, u8)) -> Option<Decimal> {
        self.before.checked_mul(new.into())?.checked_div(old.into())?.checked_sub(self.after)
    }

    fn is_exactly(&self, ratio: (u8, u8)) -> bool {
        self.shortfall(ratio).is_some_and(|short| short.abs() < ROUNDING)
    }

    /// With a fraction that was paid in cash, or made up to a share.
    fn is_nearly(&self, ratio: (u8, u8), in_cash: bool) -> bool {
        let is_fraction = |short: Decimal| short.abs() < Decimal::ONE;
        let fits = |short: Decimal| is_fraction(short) && short.is_sign_positive() == in_cash;
        let is_whole = self.after.fract().is_zero() && (ratio.0 < ratio.1) == self.is_reverse();
        self.is_exactly(ratio) || (is_whole && self.shortfall(ratio).is_some_and(fits))
    }

    /// As if the split had come on `day`, before the trades that were made since.
    fn as_of(mut self, day: NaiveDate, track: &Track) -> Self {
        let since = track.deals.iter().filter(|deal| (day..self.day).contains(&deal.date));
        let traded = since.map(|deal| deal.quantity).fold(Decimal::ZERO, Decimal::saturating_add);
        self.before = self.before.saturating_sub(traded);
        self.after = self.after.saturating_sub(traded);
        self
    }
}

/// The ratio that the bookings state or fit, and whether it is one of several that would.
fn ratio_of(bookings: &[Booking]) -> (Option<Decimal>, bool) {
    if let Some(stated) = bookings.iter().find_map(|booking| booking.stated) {
        return (Some(stated), false);
    }
    let as_decimal = |(new, old): (u8, u8)| Decimal::from(new) / Decimal::from(old);
    let fitting = |bookings: &[Booking]| {
        let all = |fits: &dyn Fn(&Booking) -> bool| bookings.iter().all(fits);
        if let Some(exact) = USUAL.into_iter().find(|ratio| all(&|it| it.is_exactly(*ratio))) {
            return Some((Some(as_decimal(exact)), false));
        }
        let in_cash = USUAL.into_iter().filter(|ratio| all(&|it| it.is_nearly(*ratio, true)));
        let either = |ratio| all(&|it| it.is_nearly(ratio, true) || it.is_nearly(ratio, false));
        let near: Vec<_> = USUAL.into_iter().filter(|ratio| either(*ratio)).collect();
        let likeliest = in_cash.chain(near.iter().copied()).next()?;
        Some((Some(as_decimal(likeliest)), near.len() > 1))
    };
    let mut largest_first = bookings.to_vec();
    largest_first.sort_by_key(|booking| std::cmp::Reverse(booking.before));
    // An account whose history starts midway fits nothing, and does not spoil it for the others.
    let found = fitting(bookings).or_else(|| largest_first.chunks(1).find_map(fitting));
    found.unwrap_or_else(|| {
        let as_booked = largest_first.first().and_then(|it| it.after.checked_div(it.before));
        let is_likely = |ratio: &Decimal| Decimal::ZERO < *ratio && *ratio < Decimal::TWO;
        (as_booked.filter(is_likely), false)
    })
}

pub(super) fn days_apart(one: NaiveDate, other: NaiveDate) -> i64 {
    (one - other).num_days().abs()
}

/// Those of about one day and one direction, and at most one of each account.
fn grouped(mut entries: Vec<Entry>) -> Vec<Vec<Entry>> {
    entries.sort_by_key(|(.., booking)| booking.day);
    let mut groups: Vec<Vec<Entry>> = Vec::new();
    for entry in entries {
        let (account, _, booking) = entry;
        let belongs = |(other_account, _, other): &Entry| {
            *other_account != account
                && other.is_reverse() == booking.is_reverse()
                && days_apart(other.day, booking.day) <= BOOKED_WITHIN
        };
        match groups.last_mut().filter(|group| group.iter().all(belongs)) {
            Some(group) => group.push(entry),
            None => groups.push(vec![entry]),
        }
    }
    groups
}

impl View<'_> {
    pub(super) fn splits_booked_in(&self, books: &[Book]) -> Booked {
        let mut entries: BTreeMap<&Symbol, Vec<Entry>> = BTreeMap::new();
        for book in books {
            for (symbol, track) in &book.tracks {
                for booking in &track.bookings {
                    entries.entry(symbol).or_default().push((&book.account, track, *booking));
                }
            }
        }
        let of_symbol = |(symbol, entries): (&Symbol, _)| {
            let groups = grouped(entries);
            let splits = groups.iter().filter_map(|group| self.one_split(symbol, group, books));
            (symbol.clone(), splits.collect())
        };
        entries.into_iter().map(of_symbol).collect()
    }

    /// A split that the user recorded holds. Otherwise it is on the day of the first booking, unless
    /// a trade just before that was already at the new price.
    fn one_split(&self, symbol: &Symbol, group: &[Entry], books: &[Book]) -> Option<BookedSplit> {
        let (.., first) = *group.first()?;
        let on = |day| {
            let bookings = group.iter().map(|(_, track, booking)| booking.as_of(day, track));
            let (ratio, is_guessed) = ratio_of(&bookings.collect::<Vec<_>>());
            let booked_on = group.iter().map(|(account, _, it)| (account.to_string(), it.day));
            let booked_on = booked_on.collect();
            BookedSplit { day, ratio, is_guessed, source: first.source, booked_on }
        };
        let as_booked = on(first.day);
        let is_the_same = |split: &Split| {
            let days = days_apart(split.date, first.day);
            (split.ratio() < Decimal::ONE) == first.is_reverse()
                && (days <= BOOKED_WITHIN
                    || (days <= MISDATED_BY && (as_booked.is_guessed || as_booked.ratio.is_none())))
        };
        if let Some(recorded) = self.splits(symbol).into_iter().find(|split| is_the_same(split)) {
            let is_near = days_apart(recorded.date, first.day) <= BOOKED_WITHIN;
            let day = if is_near { recorded.date.min(first.day) } else { first.day };
            return Some(BookedSplit {
                day,
                ratio: Some(recorded.ratio()),
                is_guessed: false,
                ..as_booked
            });
        }

        let tracks = books.iter().filter_map(|book| book.tracks.get(symbol));
        let mut prices: Vec<_> = tracks.flat_map(|track| track.prices.iter().copied()).collect();
        prices.sort_by_key(|(day, _)| *day);
        let shown_by_a_trade = prices.windows(2).find_map(|pair| {
            let &[(earlier, before), (day, after)] = pair else { return None };
            let is_just_before = day < first.day && days_apart(day, first.day) <= BOOKED_WITHIN;
            if !is_just_before || earlier == day || before.currency != after.currency {
                return None;
            }
            let booked = on(day);
            let split =
                Split { symbol: symbol.clone(), date: day, new: booked.ratio?, old: Decimal::ONE };
            is_unmistakable(&split, before.amount, after.amount).then_some(booked)
        });
        Some(shown_by_a_trade.unwrap_or(as_booked))
    }
}
