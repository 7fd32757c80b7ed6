//! Shares that move between the user's own accounts keep their cost, and are always in one of them.
//!
//! Neither broker's file says where they went or came from. They are known by their number and date.

use std::{collections::BTreeMap, ops::RangeInclusive};

use chrono::NaiveDate;
use rust_decimal::Decimal;

use super::{Book, Purse, Track};
use crate::value::Symbol;

/// The days from leaving one account to arriving in another. Either broker may book it first.
const DAYS_IN_TRANSIT: RangeInclusive<i64> = -7..=31;
/// A cost follows its shares through this many moves.
const MOST_MOVES: usize = 12;

/// The shares of one instrument that left one account on one day, or arrived in it.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct Parcel {
    pub quantity: Decimal,
    /// Nothing, if it is not known.
    pub cost: Option<Purse>,
}

pub(super) type Parcels = BTreeMap<NaiveDate, Parcel>;

impl Parcel {
    /// Brokers list a parcel whole, or in a row for each purchase.
    pub fn add_to(self, parcels: &mut Parcels, day: NaiveDate) {
        let Some(same) = parcels.get_mut(&day) else { return drop(parcels.insert(day, self)) };
        same.quantity = same.quantity.saturating_add(self.quantity);
        same.cost = Purse::sum_if_known(same.cost.take(), self.cost);
    }

    pub fn cost_of(&self, shares: Decimal) -> Option<Purse> {
        Some(self.cost.clone()?.take(shares, self.quantity))
    }
}

/// What one account's replay needs to know of the others.
#[derive(Clone, Default, PartialEq)]
pub(super) struct Carried {
    /// For rows that count on another day than their own, the two days.
    pub redated: Vec<(Symbol, NaiveDate, NaiveDate)>,
    pub arrivals: BTreeMap<Symbol, Parcels>,
}

/// One account's side of a transfer.
#[derive(Clone, Copy)]
struct End {
    /// Its place among the books.
    account: usize,
    quantity: Decimal,
    booked_on: NaiveDate,
    counts_on: NaiveDate,
}

struct Transfer {
    symbol: Symbol,
    from: End,
    to: End,
}

/// Finds the transfers among `books`, and has `replay` work out again each account that they change.
pub(super) fn join(books: &mut [Book], replay: impl Fn(&Book, &Carried) -> Option<Book>) {
    let transfers = transfers_among(books);
    let mut known = vec![Carried::default(); books.len()];
    // The first round moves the rows, and each later one takes a cost one account further.
    for _ in 0..=MOST_MOVES {
        let carried = carried_by(&transfers, books);
        if carried == known {
            break;
        }
        for (at, book) in books.iter_mut().enumerate() {
            if carried[at] != known[at]
                && let Some(again) = replay(book, &carried[at])
            {
                *book = again;
            }
        }
        known = carried;
    }
    for Transfer { symbol, from, to } in transfers {
        for (end, quantity) in [(from, -to.quantity), (to, to.quantity)] {
            if let Some(track) = books[end.account].tracks.get_mut(&symbol) {
                track.transferred.push((end.counts_on, quantity));
            }
        }
    }
}

fn carried_by(transfers: &[Transfer], books: &[Book]) -> Vec<Carried> {
    let mut carried = vec![Carried::default(); books.len()];
    for Transfer { symbol, from, to } in transfers {
        for end in [from, to].into_iter().filter(|end| end.counts_on != end.booked_on) {
            carried[end.account].redated.push((symbol.clone(), end.booked_on, end.counts_on));
        }
        let sender = books[from.account].tracks.get(symbol);
        let left = sender.and_then(|track| track.departures.get(&from.counts_on));
        let cost = left.and_then(|left| left.cost_of(to.quantity));
        let arrivals = carried[to.account].arrivals.entry(symbol.clone()).or_default();
        Parcel { quantity: to.quantity, cost }.add_to(arrivals, to.counts_on);
    }
    carried
}

/// Each arrival, oldest first, is of the earliest departure that can have become it.
fn transfers_among(books: &[Book]) -> Vec<Transfer> {
    let mut transfers = Vec::new();
    let mut departures = ends(books, |track| &track.departures);
    for (symbol, arrivals) in ends(books, |track| &track.arrivals) {
        let Some(unpaired) = departures.get_mut(symbol) else { continue };
        for to in arrivals.into_values() {
            let found = unpaired.iter().find(|(_, from)| from.can_become(&to)).map(|(key, _)| *key);
            if let Some(from) = found.and_then(|key| unpaired.remove(&key)) {
                transfers.push(Transfer { symbol: symbol.clone(), from, to }.on_one_day(books));
            }
        }
    }
    transfers
}

/// By instrument, and then by day and account.
fn ends(
    books: &[Book],
    parcels: fn(&Track) -> &Parcels,
) -> BTreeMap<&Symbol, BTreeMap<(NaiveDate, usize), End>> {
    let mut ends: BTreeMap<_, BTreeMap<_, _>> = BTreeMap::new();
    for (account, book) in books.iter().enumerate() {
        for (symbol, track) in &book.tracks {
            for (&day, &Parcel { quantity, .. }) in parcels(track) {
                let end = End { account, quantity, booked_on: day, counts_on: day };
                ends.entry(symbol).or_default().insert((day, account), end);
            }
        }
    }
    ends
}

impl End {
    /// A fraction of a share may be sold on the way.
    fn can_become(&self, arrival: &Self) -> bool {
        self.account != arrival.account
            && DAYS_IN_TRANSIT.contains(&(arrival.booked_on - self.booked_on).num_days())
            && [self.quantity, self.quantity.trunc()].contains(&arrival.quantity)
    }
}

impl Transfer {
    /// They leave on the day on which they arrive, or failing that arrive on the day on which they
    /// leave. No row is moved past a statement or a split, or to before the shares were there.
    fn on_one_day(mut self, books: &[Book]) -> Self {
        let (left, came) = (self.from.booked_on, self.to.booked_on);
        let (first, last) = (left.min(came), left.max(came));
        let track = |end: End| books[end.account].tracks.get(&self.symbol);
        let is_clear = |end: End| {
            let mut splits = track(end).into_iter().flat_map(|track| &track.splits);
            !books[end.account].statements.iter().any(|day| (first..last).contains(day))
                && !splits.any(|(day, _)| (first..=last).contains(day))
        };
        let eve = track(self.from).zip(came.pred_opt()).and_then(|(it, day)| it.lots.on(day));
        let were_there = left <= came || eve.is_some_and(|lot| lot.quantity >= self.from.quantity);
        if were_there && is_clear(self.from) {
            self.from.counts_on = came;
        } else if left < came && is_clear(self.to) {
            self.to.counts_on = left;
        }
        self
    }
}
