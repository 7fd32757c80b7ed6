//! What moves between the user's own accounts is always in one of them, and shares keep their cost.
//!
//! Neither broker's file says where it went or came from. It is known by its size and date.

mod pairing;

use std::collections::BTreeMap;

use chrono::NaiveDate;

use super::{
    Book, Unbought, Way,
    parcel::{Parcel, Parcels},
};
use crate::value::{Money, Symbol};

use self::pairing::{End, Transfer};

/// A cost follows its shares through this many moves.
const MOST_MOVES: usize = 12;

#[derive(Clone, Debug, PartialEq)]
pub(super) enum Cargo {
    Shares(Symbol),
    /// Positive, whichever way it goes.
    Cash(Money),
}

/// Rows that count on another day than their own.
#[derive(Clone, PartialEq)]
pub(super) struct Redated {
    pub cargo: Cargo,
    pub way: Way,
    pub booked_on: NaiveDate,
    pub counts_on: NaiveDate,
}

/// What one account's replay needs to know of the others.
#[derive(Clone, Default, PartialEq)]
pub(super) struct Carried {
    pub redated: Vec<Redated>,
    pub arrivals: BTreeMap<Symbol, Parcels>,
}

/// Finds the transfers among `books`, and has `replay` work out again each account that they change.
pub(super) fn join(books: &mut [Book], replay: impl Fn(&Book, &Carried) -> Option<Book>) {
    let transfers = pairing::transfers_among(books);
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
    for Transfer { cargo, from, to } in transfers {
        for (end, quantity) in [(&from, -to.quantity), (&to, to.quantity)] {
            let book = &mut books[end.account];
            match &cargo {
                Cargo::Shares(symbol) => {
                    let track = book.tracks.entry(symbol.clone()).or_default();
                    track.transferred.push((end.counts_on, quantity));
                }
                Cargo::Cash(money) => {
                    book.cash_transferred
                        .push((end.counts_on, Money { amount: quantity, ..*money }));
                }
            }
        }
    }
}

fn carried_by(transfers: &[Transfer], books: &[Book]) -> Vec<Carried> {
    let mut carried = vec![Carried::default(); books.len()];
    for Transfer { cargo, from, to } in transfers {
        for (end @ &End { account, counts_on, .. }, way) in [(from, Way::Out), (to, Way::In)] {
            for booked_on in end.days().filter(|day| *day != counts_on) {
                let rows = Redated { cargo: cargo.clone(), way, booked_on, counts_on };
                carried[account].redated.push(rows);
            }
        }
        let Cargo::Shares(symbol) = cargo else { continue };
        let sender = books[from.account].tracks.get(symbol);
        let left = sender.and_then(|track| track.departures.get(&from.counts_on));
        let cost = left.and_then(|left| left.cost_of(to.quantity));
        let arrivals = carried[to.account].arrivals.entry(symbol.clone()).or_default();
        Parcel { quantity: to.quantity, cost }.add_to(arrivals, to.counts_on);
    }
    carried
}

impl Book {
    /// Whether they went to another of the user's accounts, which says whether their cost is known.
    pub(super) fn handed_on(&self, shares: &Unbought) -> bool {
        let mut transfers =
            self.tracks.get(&shares.symbol).into_iter().flat_map(|it| &it.transferred);
        transfers.any(|(day, count)| *day == shares.date && -*count >= shares.quantity.trunc())
    }

    /// The day on which its shares were moved away, if it has held none from soon after until `day`.
    /// A fraction may be sold later.
    fn left_by(&self, day: NaiveDate) -> Option<NaiveDate> {
        let departures = self.tracks.values().flat_map(|track| track.departures.range(..=day));
        let left = departures.map(|(left, _)| *left).max()?;
        let mut last_held = left;
        for track in self.tracks.values() {
            if let Some((_, gone)) = track.span(day) {
                last_held = last_held.max(gone?);
            }
        }
        pairing::are_close(left, last_held).then_some(last_held)
    }
}

/// The day up to which `books` were invested: `day`, unless all of them had been left by then.
pub(crate) fn invested_until(books: &[&Book], day: NaiveDate) -> NaiveDate {
    let left: Option<Vec<_>> = books.iter().map(|book| book.left_by(day)).collect();
    left.into_iter().flatten().max().unwrap_or(day)
}
