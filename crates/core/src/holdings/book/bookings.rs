//! What the accounts' rows say of a split, taken together.
//!
//! Each broker books a split on a day of its own, and the user may have traded in between. One split
//! gets one ratio and one day here, which hold for every account and every price.

mod ratios;

use std::collections::{BTreeMap, BTreeSet};

use chrono::{NaiveDate, TimeDelta};
use rust_decimal::{Decimal, dec};

use self::ratios::{Counts, Fit, ratio_of};
use super::{Book, Track};
use crate::{
    kernel::View,
    market::split::{BOOKED_WITHIN, MISDATED_BY, Split, distance, is_unmistakable},
    value::{Digest, Symbol, figure::Caveat},
};

/// A smaller change is a dividend paid in shares, for which nobody restates prices.
const SMALLEST: Decimal = dec!(1.2);
/// A larger holding that goes with no ratio given has more likely become another share than cash.
const MOST_CASHED_OUT: Decimal = dec!(20);

/// The most days between two accounts' bookings of one split.
const SLOWEST_BROKER: i64 = 31;

/// One account's rows for what may be a split.
#[derive(Clone, Copy, Debug)]
pub(super) struct Booking {
    pub day: NaiveDate,
    pub added: Decimal,
    pub removed: Decimal,
    pub stated: Option<Decimal>,
    pub source: Digest,
}

/// One split that at least one account has booked.
#[derive(Clone, Debug)]
pub(crate) struct BookedSplit {
    pub day: NaiveDate,
    /// New shares for one old share.
    pub ratio: Decimal,
    fit: Fit,
    pub source: Digest,
    /// For each account, the day of its rows and the day on which they count.
    pub days: BTreeMap<String, (NaiveDate, NaiveDate)>,
}

pub(super) type Booked = BTreeMap<Symbol, Vec<BookedSplit>>;

impl BookedSplit {
    pub(in crate::holdings) fn doubt(&self, symbol: &Symbol) -> Option<Caveat> {
        match self.fit {
            Fit::Guessed => Some(Caveat::SplitGuessed(symbol.clone(), self.day, self.ratio)),
            Fit::Unlikely => Some(Caveat::SplitUnlikely(symbol.clone(), self.day, self.ratio)),
            Fit::Sure | Fit::Poor => None,
        }
    }

    /// Whether the rows more likely count shares from before the history starts.
    pub(in crate::holdings) fn is_unlikely(&self) -> bool {
        self.fit == Fit::Unlikely
    }
}

/// A booking with its account.
#[derive(Clone, Copy)]
struct Entry<'b> {
    book: &'b Book,
    symbol: &'b Symbol,
    track: &'b Track,
    booking: Booking,
}

pub(super) fn days_apart(one: NaiveDate, other: NaiveDate) -> i64 {
    (one - other).num_days().abs()
}

impl Entry<'_> {
    fn net(&self) -> Decimal {
        self.booking.added - self.booking.removed
    }

    fn held_before(&self, day: NaiveDate) -> Decimal {
        let lot = day.pred_opt().and_then(|eve| self.track.lots.on(eve));
        lot.map(|lot| lot.quantity).unwrap_or_default()
    }

    /// Had the rows come at the start of `day`. Nothing, for a row that has only a ratio.
    fn counts_on(&self, day: NaiveDate) -> Option<Counts> {
        let booked_already = if day > self.booking.day { self.net() } else { Decimal::ZERO };
        let before = self.held_before(day).saturating_sub(booked_already);
        let after = before.saturating_add(self.net());
        // A short position splits as a long one does.
        let [before, after] =
            if before < Decimal::ZERO { [-before, -after] } else { [before, after] };
        (!self.net().is_zero()).then_some(Counts { before, after })
    }

    fn is_reverse(&self) -> bool {
        match self.counts_on(self.booking.day) {
            Some(counts) => counts.after < counts.before,
            None => self.booking.stated < Some(Decimal::ONE),
        }
    }

    /// Some brokers word a ratio the other way round, and a bonus issue's counts only what is added.
    fn stated(&self) -> Option<Decimal> {
        let stated = self.booking.stated?;
        let Some(counts) = self.counts_on(self.booking.day) else { return Some(stated) };
        let is_bonus = counts.after.checked_div(counts.before) == stated.checked_add(Decimal::ONE)
            && !self.has_trades_just_before();
        let is_same_way = (stated < Decimal::ONE) == self.is_reverse() && stated != Decimal::ONE;
        (is_same_way && !is_bonus).then_some(stated)
    }

    fn has_trades_just_before(&self) -> bool {
        self.track.lots.days().any(|day| is_just_before(day, self.booking.day))
    }

    /// Whether cash came for it at about that time.
    fn is_paid_for(&self) -> bool {
        let income_on = |day: Option<NaiveDate>| Some(&self.track.lots.on(day?)?.income);
        let soon = self.booking.day.checked_add_signed(TimeDelta::days(BOOKED_WITHIN));
        income_on(self.booking.day.pred_opt()) != income_on(soon)
    }

    /// A dividend in shares is none, nor is a large holding that just goes.
    fn may_be_a_split(&self) -> bool {
        let Some(Counts { before, after }) = self.counts_on(self.booking.day) else {
            return true;
        };
        let is_small = before > Decimal::ZERO && distance(before, after) < SMALLEST;
        let just_goes = after.is_zero()
            && before > MOST_CASHED_OUT
            && !self.is_paid_for()
            && !self.has_trades_just_before();
        let was_held = before > Decimal::ZERO || self.has_trades_just_before();
        was_held && after >= Decimal::ZERO && (self.stated().is_some() || !(is_small || just_goes))
    }

    /// Rows never move past a statement that agreed with the old shares, nor before the first day.
    fn counts_from(&self, day: NaiveDate) -> NaiveDate {
        let differs = |date: &NaiveDate| {
            let mut all = self.book.differences.iter();
            all.any(|it| it.date == *date && it.symbol.as_ref() == Some(self.symbol))
        };
        let booked = self.booking.day;
        let mut passed = self.book.statements.iter().filter(|it| (day..booked).contains(it));
        if self.book.first_day() < Some(day) && passed.all(differs) { day } else { booked }
    }
}

pub(super) fn is_just_before(day: NaiveDate, later: NaiveDate) -> bool {
    day < later && days_apart(day, later) <= BOOKED_WITHIN
}

/// Those of about one day and one direction, and at most one of each account.
fn grouped(mut entries: Vec<Entry>) -> Vec<Vec<Entry>> {
    entries.retain(Entry::may_be_a_split);
    entries.sort_by_key(|entry| entry.booking.day);
    let mut groups: Vec<Vec<Entry>> = Vec::new();
    for entry in entries {
        let belongs = |other: &Entry| {
            other.book.account != entry.book.account
                && other.is_reverse() == entry.is_reverse()
                && days_apart(other.booking.day, entry.booking.day) <= SLOWEST_BROKER
        };
        match groups.last_mut().filter(|group| group.iter().all(belongs)) {
            Some(group) => group.push(entry),
            None => groups.push(vec![entry]),
        }
    }
    groups
}

/// The split, had it come on `day`.
fn split_on(
    day: NaiveDate,
    first: &Entry,
    group: &[Entry],
    known: Option<Decimal>,
) -> Option<BookedSplit> {
    let counts: Vec<_> = group.iter().filter_map(|it| it.counts_on(it.counts_from(day))).collect();
    let (ratio, fit) = ratio_of(&counts, known.or_else(|| group.iter().find_map(Entry::stated)))?;
    let days = |it: &Entry| (it.book.account.clone(), (it.booking.day, it.counts_from(day)));
    let days = group.iter().map(days).collect();
    Some(BookedSplit { day, ratio, fit, source: first.booking.source, days })
}

/// The first day on which the user's own price, in any account, was the new one.
fn shown_by_prices(
    first: &Entry,
    books: &[Book],
    on: impl Fn(NaiveDate) -> Option<BookedSplit>,
) -> Option<BookedSplit> {
    let tracks = books.iter().filter_map(|book| book.tracks.get(first.symbol));
    let mut prices: Vec<_> = tracks.flat_map(|track| track.prices.iter().copied()).collect();
    prices.sort_by_key(|(day, _)| *day);
    let booked = first.booking.day;
    prices.windows(2).find_map(|pair| {
        let &[(earlier, before), (day, after)] = pair else { return None };
        if earlier == day || before.currency != after.currency || !is_just_before(day, booked) {
            return None;
        }
        let booked = on(day)?;
        let (symbol, new) = (first.symbol.clone(), booked.ratio);
        let split = Split { symbol, date: day, new, old: Decimal::ONE };
        is_unmistakable(&split, before.amount, after.amount).then_some(booked)
    })
}

/// The days on which a split would find other shares than it does on the day of its booking.
fn other_days(first: &Entry, group: &[Entry]) -> impl Iterator<Item = NaiveDate> {
    let booked = first.booking.day;
    let changes = group.iter().flat_map(|entry| entry.track.lots.days());
    let earlier: BTreeSet<_> = changes.filter(|day| is_just_before(*day, booked)).collect();
    let was_traded = first.track.deals.iter().any(|deal| deal.date == booked);
    earlier.into_iter().rev().chain(booked.succ_opt().filter(|_| was_traded))
}

impl View<'_> {
    pub(super) fn splits_booked_in(&self, books: &[Book]) -> Booked {
        let mut entries: BTreeMap<&Symbol, Vec<Entry>> = BTreeMap::new();
        for book in books {
            for (symbol, track) in &book.tracks {
                for &booking in &track.bookings {
                    entries.entry(symbol).or_default().push(Entry { book, symbol, track, booking });
                }
            }
        }
        let mut booked = Booked::new();
        for (symbol, entries) in entries {
            for split in grouped(entries).iter().filter_map(|group| self.one_split(group, books)) {
                booked.entry(symbol.clone()).or_default().push(split);
            }
        }
        booked
    }

    /// A ratio that the user recorded holds. The day is the first that the shares fit, of: the
    /// recorded one, that of a price in the new shares, that of the first booking, and those near it.
    fn one_split(&self, group: &[Entry], books: &[Book]) -> Option<BookedSplit> {
        let first = group.first()?;
        let booked = first.booking.day;
        let is_unsure = split_on(booked, first, group, None).is_none_or(|it| it.fit != Fit::Sure);
        let within = if is_unsure { MISDATED_BY } else { BOOKED_WITHIN };
        let recorded = self.splits(first.symbol).into_iter().find(|split| {
            (split.ratio() < Decimal::ONE) == first.is_reverse()
                && days_apart(split.date, booked) <= within
        });
        let on = |day| split_on(day, first, group, recorded.as_ref().map(|split| split.ratio()));
        let recorded_day = recorded.as_ref().map(|split| split.date);
        let as_recorded = recorded_day.filter(|day| is_just_before(*day, booked)).and_then(on);
        let likely = [as_recorded, shown_by_prices(first, books, on), on(booked)];
        let likely: Vec<_> = likely.into_iter().flatten().collect();
        // With no ratio to go by, some other day may fit a usual one by chance.
        let is_known = recorded.is_some() || group.iter().any(|entry| entry.stated().is_some());
        let worst = if is_known { Fit::Guessed } else { Fit::Poor };
        let found = likely.iter().find(|split| split.fit <= worst).cloned();
        let elsewhere = || other_days(first, group).filter_map(on).find(|it| it.fit < Fit::Poor);
        found.or_else(elsewhere).or(likely.into_iter().next())
    }
}
