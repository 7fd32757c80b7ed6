//! Which departure from one account is which arrival in another, and on what day both count.

use std::{collections::BTreeMap, mem, ops::RangeInclusive};

use chrono::{NaiveDate, TimeDelta};
use rust_decimal::Decimal;

use super::Cargo;
use crate::{
    holdings::book::{Basis, Book, Track, Way, parcel::Parcels},
    value::{Currency, Money, Symbol},
};

/// The days from leaving one account to arriving in another. Either broker may book it first.
const DAYS_IN_TRANSIT: RangeInclusive<i64> = -7..=31;

/// One account's side of a transfer.
#[derive(Clone)]
pub(super) struct End {
    /// Its place among the books.
    pub account: usize,
    /// Of shares or of money.
    pub quantity: Decimal,
    pub booked_on: NaiveDate,
    pub counts_on: NaiveDate,
    /// The days of its other parts, if it was booked on several.
    pub other_days: Vec<NaiveDate>,
}

impl End {
    pub fn days(&self) -> impl Iterator<Item = NaiveDate> {
        self.other_days.iter().copied().chain([self.booked_on])
    }

    fn key(&self) -> (NaiveDate, usize, Decimal) {
        (self.booked_on, self.account, self.quantity)
    }

    /// Parts arrive with the first of them, and leave with the last.
    fn on_its_last_day(mut self) -> Self {
        if let Some(last) = self.other_days.last_mut() {
            mem::swap(last, &mut self.booked_on);
        }
        Self { counts_on: self.booked_on, ..self }
    }
}

pub(super) struct Transfer {
    pub cargo: Cargo,
    pub from: End,
    pub to: End,
}

/// By day, account and size.
type Ends = BTreeMap<(NaiveDate, usize, Decimal), End>;

pub(super) fn are_close(earlier: NaiveDate, later: NaiveDate) -> bool {
    DAYS_IN_TRANSIT.contains(&(later - earlier).num_days())
}

pub(super) fn transfers_among(books: &[Book]) -> Vec<Transfer> {
    let mut transfers = Vec::new();
    let mut departures = shares(books, |track| &track.departures);
    for (symbol, arrivals) in shares(books, |track| &track.arrivals) {
        for (from, to) in share_pairs(departures.remove(symbol).unwrap_or_default(), arrivals) {
            let transfer = Transfer { cargo: Cargo::Shares(symbol.clone()), from, to };
            if transfer.can_join_its_parts(books) {
                transfers.push(transfer);
            }
        }
    }
    if !transfers.is_empty() {
        transfers.extend(cash_beside(&transfers, books));
    }
    transfers.into_iter().map(|transfer| transfer.on_one_day(books)).collect()
}

/// Those that moved whole, and of the rest those that one of the brokers booked in parts.
fn share_pairs(mut departures: Ends, mut arrivals: Ends) -> Vec<(End, End)> {
    // A fraction of a share may be sold on the way.
    let fits = |from: &End, to: &End| [from.quantity, from.quantity.trunc()].contains(&to.quantity);
    let mut found = pairs(departures.clone(), arrivals.clone(), fits);
    for (from, to) in &found {
        departures.remove(&from.key());
        arrivals.remove(&to.key());
    }
    for from in departures.values().cloned().collect::<Vec<_>>() {
        let days = (*DAYS_IN_TRANSIT.start(), *DAYS_IN_TRANSIT.end());
        if let Some(to) = take_parts(&mut arrivals, &from, days, |to| fits(&from, to)) {
            departures.remove(&from.key());
            found.push((from, to));
        }
    }
    for to in arrivals.into_values() {
        let days = (-DAYS_IN_TRANSIT.end(), -DAYS_IN_TRANSIT.start());
        if let Some(from) = take_parts(&mut departures, &to, days, |from| fits(from, &to)) {
            found.push((from.on_its_last_day(), to));
        }
    }
    found
}

/// The earliest ends of one other account, within so many days of `whole`, that together fit it.
fn take_parts(
    ends: &mut Ends,
    whole: &End,
    (earliest, latest): (i64, i64),
    fits: impl Fn(&End) -> bool,
) -> Option<End> {
    let day = |days| whole.booked_on.checked_add_signed(TimeDelta::days(days));
    let (first, last) = (day(earliest)?, day(latest)?);
    let near = ends.range((first, 0, Decimal::MIN)..=(last, usize::MAX, Decimal::MAX));
    let mut by_account: BTreeMap<usize, Vec<&End>> = BTreeMap::new();
    let (sum, keys) =
        near.filter(|(_, end)| end.account != whole.account).find_map(|(_, end)| {
            let parts = by_account.entry(end.account).or_default();
            parts.push(end);
            let sum = End {
                quantity: parts
                    .iter()
                    .try_fold(Decimal::ZERO, |sum, it| sum.checked_add(it.quantity))?,
                other_days: parts[1..].iter().map(|part| part.booked_on).collect(),
                ..parts[0].clone()
            };
            fits(&sum).then(|| (sum, parts.iter().map(|part| part.key()).collect::<Vec<_>>()))
        })?;
    for key in keys {
        ends.remove(&key);
    }
    Some(sum)
}

/// Equal sums are often a coincidence, so only one that goes along with shares is a transfer.
fn cash_beside(shares: &[Transfer], books: &[Book]) -> Vec<Transfer> {
    let fits = |from: &End, to: &End| {
        let goes_along = |it: &Transfer| {
            (it.from.account, it.to.account) == (from.account, to.account)
                && are_close(it.from.booked_on, from.booked_on)
        };
        from.quantity == to.quantity && shares.iter().any(goes_along)
    };
    let mut transfers = Vec::new();
    let mut withdrawals = cash(books, Way::Out);
    for (currency, deposits) in cash(books, Way::In) {
        for (from, to) in pairs(withdrawals.remove(&currency).unwrap_or_default(), deposits, fits) {
            let cargo = Cargo::Cash(Money { amount: to.quantity, currency });
            transfers.push(Transfer { cargo, from, to });
        }
    }
    transfers
}

/// Each arrival, oldest first, is of the earliest departure that can have become it.
fn pairs(
    mut departures: Ends,
    arrivals: Ends,
    fits: impl Fn(&End, &End) -> bool,
) -> Vec<(End, End)> {
    let mut pairs = Vec::new();
    for to in arrivals.into_values() {
        let days_before = |from: &End| (to.booked_on - from.booked_on).num_days();
        while let Some(oldest) = departures.first_entry()
            && days_before(oldest.get()) > *DAYS_IN_TRANSIT.end()
        {
            oldest.remove();
        }
        let mut near =
            departures.iter().take_while(|(_, it)| are_close(it.booked_on, to.booked_on));
        let found = near.find(|(_, from)| from.account != to.account && fits(from, &to));
        if let Some(from) = found.map(|(key, _)| *key).and_then(|key| departures.remove(&key)) {
            pairs.push((from, to));
        }
    }
    pairs
}

fn add(ends: &mut Ends, account: usize, day: NaiveDate, quantity: Decimal) {
    let end = End { account, quantity, booked_on: day, counts_on: day, other_days: Vec::new() };
    ends.insert(end.key(), end);
}

fn shares(books: &[Book], parcels: fn(&Track) -> &Parcels) -> BTreeMap<&Symbol, Ends> {
    let mut ends = BTreeMap::new();
    for (account, book) in books.iter().enumerate() {
        for (symbol, track) in &book.tracks {
            for (day, parcel) in parcels(track) {
                add(ends.entry(symbol).or_default(), account, *day, parcel.quantity);
            }
        }
    }
    ends
}

fn cash(books: &[Book], way: Way) -> BTreeMap<Currency, Ends> {
    let mut ends = BTreeMap::new();
    for (account, book) in books.iter().enumerate().filter(|(_, it)| it.basis == Basis::Everything)
    {
        for flow in book.flows.iter().filter(|it| it.way == way && !it.money.amount.is_zero()) {
            add(
                ends.entry(flow.money.currency).or_default(),
                account,
                flow.date,
                flow.money.amount,
            );
        }
    }
    ends
}

impl Transfer {
    fn track<'b>(&self, end: &End, books: &'b [Book]) -> Option<&'b Track> {
        match &self.cargo {
            Cargo::Shares(symbol) => books[end.account].tracks.get(symbol),
            Cargo::Cash(_) => None,
        }
    }

    /// Whether its rows of one side can all count on `day`. None is moved past a statement or a split.
    fn is_clear(&self, end: &End, day: NaiveDate, books: &[Book]) -> bool {
        let first = end.days().fold(day, NaiveDate::min);
        let last = end.days().fold(day, NaiveDate::max);
        let mut splits = self.track(end, books).into_iter().flat_map(|track| &track.splits);
        !books[end.account].statements.iter().any(|day| (first..last).contains(day))
            && !splits.any(|(day, _)| (first..=last).contains(day))
    }

    fn can_join_its_parts(&self, books: &[Book]) -> bool {
        let can_join =
            |end: &End| end.other_days.is_empty() || self.is_clear(end, end.booked_on, books);
        can_join(&self.from) && can_join(&self.to)
    }

    /// It leaves on the day on which it arrives, or failing that arrives on the day on which it
    /// leaves. No row is moved to before its shares were there.
    fn on_one_day(mut self, books: &[Book]) -> Self {
        let (left, came) = (self.from.booked_on, self.to.booked_on);
        let has_enough = |track: &Track| {
            let first = self.from.days().fold(came, NaiveDate::min);
            let eve = first.pred_opt().and_then(|day| track.lots.on(day));
            eve.is_some_and(|lot| lot.quantity >= self.from.quantity)
        };
        let can_leave = left <= came || self.track(&self.from, books).is_none_or(has_enough);
        if can_leave && self.is_clear(&self.from, came, books) {
            self.from.counts_on = came;
        } else if left < came && self.is_clear(&self.to, left, books) {
            self.to.counts_on = left;
        }
        self
    }
}
