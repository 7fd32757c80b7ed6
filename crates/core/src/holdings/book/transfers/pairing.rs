//! Which departure from one account is which arrival in another, and on what day both count.

use std::{collections::BTreeMap, ops::RangeInclusive};

use chrono::NaiveDate;
use rust_decimal::Decimal;

use super::Cargo;
use crate::{
    holdings::book::{Basis, Book, Track, Way, parcel::Parcels},
    value::{Currency, Money, Symbol},
};

/// The days from leaving one account to arriving in another. Either broker may book it first.
const DAYS_IN_TRANSIT: RangeInclusive<i64> = -7..=31;

/// One account's side of a transfer.
#[derive(Clone, Copy)]
pub(super) struct End {
    /// Its place among the books.
    pub account: usize,
    /// Of shares or of money.
    pub quantity: Decimal,
    pub booked_on: NaiveDate,
    pub counts_on: NaiveDate,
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
        // A fraction of a share may be sold on the way.
        let fits =
            |from: &End, to: &End| [from.quantity, from.quantity.trunc()].contains(&to.quantity);
        for (from, to) in pairs(departures.remove(symbol).unwrap_or_default(), arrivals, fits) {
            transfers.push(Transfer { cargo: Cargo::Shares(symbol.clone()), from, to });
        }
    }
    if !transfers.is_empty() {
        transfers.extend(cash_beside(&transfers, books));
    }
    transfers.into_iter().map(|transfer| transfer.on_one_day(books)).collect()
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
    let end = End { account, quantity, booked_on: day, counts_on: day };
    ends.insert((day, account, quantity), end);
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
    /// It leaves on the day on which it arrives, or failing that arrives on the day on which it
    /// leaves. No row is moved past a statement or a split, or to before its shares were there.
    fn on_one_day(mut self, books: &[Book]) -> Self {
        let (left, came) = (self.from.booked_on, self.to.booked_on);
        let (first, last) = (left.min(came), left.max(came));
        let track = |end: End| match &self.cargo {
            Cargo::Shares(symbol) => books[end.account].tracks.get(symbol),
            Cargo::Cash(_) => None,
        };
        let is_clear = |end: End| {
            let mut splits = track(end).into_iter().flat_map(|track| &track.splits);
            !books[end.account].statements.iter().any(|day| (first..last).contains(day))
                && !splits.any(|(day, _)| (first..=last).contains(day))
        };
        let has_enough = |track: &Track| {
            let eve = came.pred_opt().and_then(|day| track.lots.on(day));
            eve.is_some_and(|lot| lot.quantity >= self.from.quantity)
        };
        if (left <= came || track(self.from).is_none_or(has_enough)) && is_clear(self.from) {
            self.from.counts_on = came;
        } else if left < came && is_clear(self.to) {
            self.to.counts_on = left;
        }
        self
    }
}
