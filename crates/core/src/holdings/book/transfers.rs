//! Shares that move between the user's own accounts keep what they cost.
//!
//! Neither broker's file says where they went or came from. They are known by their number and date.

use std::{collections::BTreeMap, ops::RangeInclusive};

use chrono::NaiveDate;
use rust_decimal::Decimal;

use super::{Book, Purse};
use crate::value::Symbol;

/// The days from leaving one account to arriving in another. Either broker may book it first.
const DAYS_IN_TRANSIT: RangeInclusive<i64> = -7..=31;

/// The shares of one instrument that left one account on one day, or arrived in it.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct Parcel {
    pub day: NaiveDate,
    pub quantity: Decimal,
    /// Nothing, if it is not known.
    pub cost: Option<Purse>,
}

/// What arrived in one account from the others, by instrument and day.
pub(super) type Carried = BTreeMap<Symbol, BTreeMap<NaiveDate, Parcel>>;

impl Parcel {
    /// Brokers list a parcel whole, or in a row for each purchase.
    pub fn join(self, earlier: &mut Vec<Self>) {
        let Some(same) = earlier.last_mut().filter(|last| last.day == self.day) else {
            return earlier.push(self);
        };
        same.quantity = same.quantity.saturating_add(self.quantity);
        same.cost = Purse::sum_if_known(same.cost.take(), self.cost);
    }

    pub fn cost_of(&self, shares: Decimal) -> Option<Purse> {
        Some(self.cost.clone()?.take(shares, self.quantity))
    }

    /// A fraction of a share may be sold on the way.
    fn arrives_as(&self, arrival: &Self) -> bool {
        arrival.quantity == self.quantity || arrival.quantity == self.quantity.trunc()
    }
}

/// For each of `books`, in their order, what it took over from another.
pub(super) fn carried_into(books: &[Book]) -> Vec<Carried> {
    let mut departures: BTreeMap<&Symbol, Vec<(usize, &Parcel)>> = BTreeMap::new();
    let mut arrivals: BTreeMap<(NaiveDate, usize, &Symbol), &Parcel> = BTreeMap::new();
    for (account, book) in books.iter().enumerate() {
        for (symbol, track) in &book.tracks {
            for parcel in &track.departures {
                departures.entry(symbol).or_default().push((account, parcel));
            }
            for parcel in &track.arrivals {
                arrivals.insert((parcel.day, account, symbol), parcel);
            }
        }
    }
    let mut carried = vec![Carried::new(); books.len()];
    for ((day, account, symbol), arrival) in arrivals {
        let Some(unpaired) = departures.get_mut(symbol) else { continue };
        if let Some(departure) = take_departure(unpaired, account, arrival) {
            carried[account].entry(symbol.clone()).or_default().insert(day, departure.clone());
        }
    }
    carried
}

/// The earliest from another account that can have become `arrival`.
fn take_departure<'b>(
    unpaired: &mut Vec<(usize, &'b Parcel)>,
    account: usize,
    arrival: &Parcel,
) -> Option<&'b Parcel> {
    let fits = |&(from, departure): &(usize, &Parcel)| {
        from != account
            && DAYS_IN_TRANSIT.contains(&(arrival.day - departure.day).num_days())
            && departure.arrives_as(arrival)
    };
    let fitting = unpaired.iter().enumerate().filter(|(_, candidate)| fits(candidate));
    let (at, _) = fitting.min_by_key(|(_, (_, departure))| departure.day)?;
    Some(unpaired.remove(at).1)
}
