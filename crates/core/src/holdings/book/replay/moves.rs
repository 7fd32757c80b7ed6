//! Shares that come or go with no money: transfers, gifts, and one instrument becoming another.

use std::collections::{BTreeMap, BTreeSet};

use chrono::NaiveDate;
use rust_decimal::Decimal;

use super::{Replay, trades};
use crate::{
    holdings::{
        book::{Purse, parcel::Parcel},
        transaction::{Transaction, TransactionKind},
    },
    value::{Digest, Money, Symbol},
};

/// What one day's rows with no price do to one holding.
#[derive(Clone, Copy, Default)]
pub(super) struct Change {
    pub added: Decimal,
    pub removed: Decimal,
    pub ratio: Option<Decimal>,
    pub is_called_a_split: bool,
    /// The first of its rows.
    pub source: Option<Digest>,
}

impl Change {
    pub fn include(&mut self, row: &Transaction, record: Digest) {
        self.source = self.source.or(Some(record));
        let quantity = row.quantity.unwrap_or_default();
        let side = if quantity < Decimal::ZERO { &mut self.removed } else { &mut self.added };
        *side = side.saturating_add(quantity.abs());
        self.ratio = self.ratio.or(row.ratio);
        self.is_called_a_split |= row.kind == TransactionKind::Split;
    }

    pub fn join(&mut self, other: Self) {
        self.added = self.added.saturating_add(other.added);
        self.removed = self.removed.saturating_add(other.removed);
        self.ratio = self.ratio.or(other.ratio);
        self.is_called_a_split |= other.is_called_a_split;
        self.source = self.source.or(other.source);
    }

    pub fn net(self) -> Decimal {
        self.added - self.removed
    }

    /// Some brokers book a split as the old shares out and the new ones in.
    pub fn is_split(self) -> bool {
        self.is_called_a_split || !(self.added.is_zero() || self.removed.is_zero())
    }
}

pub(super) fn has_no_price(row: &Transaction) -> bool {
    match row.kind {
        TransactionKind::Split => true,
        TransactionKind::SharesIn | TransactionKind::SharesOut => {
            row.price.is_none_or(|price| price.is_zero())
        }
        _ => false,
    }
}

/// Free shares are new ones.
pub(super) fn may_be_between_accounts(row: &Transaction) -> bool {
    matches!(row.kind, TransactionKind::SharesIn | TransactionKind::SharesOut)
        && !row.short
        && row.price != Some(Decimal::ZERO)
}

impl Replay<'_> {
    /// Takes the day's splits and mergers, and gives the symbols whose changes that accounts for.
    pub(super) fn reorganise(&mut self, changes: &BTreeMap<Symbol, Change>) -> BTreeSet<Symbol> {
        let mut done = BTreeSet::new();
        if let Some([(old, gone), (new, come)]) = self.exchange_in(changes) {
            self.exchange((old, gone), (new, come));
            done.extend([old.clone(), new.clone()]);
        }
        for (symbol, change) in changes {
            if !done.contains(symbol) && self.take_as_split(symbol, *change) {
                done.insert(symbol.clone());
            }
        }
        done
    }

    /// All of one holding goes and another comes. With more of either, nothing pairs them.
    fn exchange_in<'c>(
        &self,
        changes: &'c BTreeMap<Symbol, Change>,
    ) -> Option<[(&'c Symbol, Decimal); 2]> {
        let mut going = Vec::new();
        let mut coming = Vec::new();
        for (symbol, change) in changes {
            let (held, net) = (self.lot(symbol).quantity, change.net());
            // A fraction of a share may be left, to be paid in cash.
            let leaves_none = held > Decimal::ZERO && (held + net).abs() < Decimal::ONE.min(held);
            if net < Decimal::ZERO && leaves_none && change.added.is_zero() {
                going.push((symbol, net));
            } else if net > Decimal::ZERO && (held.is_zero() || !change.is_split()) {
                coming.push((symbol, net));
            }
        }
        match (&going[..], &coming[..]) {
            (&[old], &[new]) => Some([old, new]),
            _ => None,
        }
    }

    /// The cost carries over, and so does the value until the new shares have a price.
    fn exchange(&mut self, (old, gone): (&Symbol, Decimal), (new, come): (&Symbol, Decimal)) {
        let value = self.last_known_value(old);
        let was_held = self.lot(new).is_held();
        self.track(old).became = Some((self.day, new.clone()));
        let cost = self.alter(old, |lot| lot.close(gone));
        self.alter(new, |lot| {
            lot.open(come, cost);
            lot.stated = value.filter(|_| !was_held);
        });
        if value.is_none() {
            self.note_moved(old, gone);
            self.note_moved(new, come);
        }
    }

    fn last_known_value(&self, symbol: &Symbol) -> Option<(NaiveDate, Money)> {
        let (track, lot) = (self.book.tracks.get(symbol)?, self.lot(symbol));
        lot.stated.or_else(|| {
            let &(date, price) = track.prices.last()?;
            let worth = price.amount.checked_mul(lot.quantity)?.checked_mul(lot.multiplier)?;
            let amount = worth.checked_div(track.split_between(date, self.day))?;
            Some((date, Money { amount, ..price }))
        })
    }

    /// Shares leave at their average cost with no gain. They come at what they cost in the account
    /// that they left, or from elsewhere at their price, if they have one.
    pub(super) fn transfer(&mut self, row: &Transaction, symbol: &Symbol) {
        let Some(quantity) = row.quantity.filter(|quantity| !quantity.is_zero()) else { return };
        let closed = self.lot(symbol).closed_by(quantity);
        let mut opened = quantity - closed;
        if opened < Decimal::ZERO && !row.short {
            self.note_unbought(symbol, opened);
            opened = Decimal::ZERO;
        }
        let day = self.day;
        self.alter(symbol, |lot| lot.multiplier = row.multiplier.unwrap_or(lot.multiplier));
        let mut cost = None;
        if !closed.is_zero() {
            cost = self.alter(symbol, |lot| lot.close(closed));
        }
        if may_be_between_accounts(row) && quantity < Decimal::ZERO {
            let parcel = Parcel { quantity: -quantity, cost: cost.filter(|_| closed == quantity) };
            parcel.add_to(&mut self.track(symbol).departures, day);
        }
        if !opened.is_zero() {
            let worth = trades::worth(row).map(|worth| Purse::from(worth).take(opened, quantity));
            if may_be_between_accounts(row) {
                self.arrive(symbol, opened, worth);
            } else {
                self.alter(symbol, |lot| lot.open(opened, worth));
            }
        }
        // At a price of nothing they are a gain or a loss, as with a spin-off.
        match row.whole_price() {
            Some(price) if price.amount.is_zero() => {}
            price => {
                self.note_moved(symbol, closed + opened);
                if let Some(price) = price {
                    self.track(symbol).transfer_prices.push((day, price));
                }
            }
        }
    }

    fn arrive(&mut self, symbol: &Symbol, quantity: Decimal, worth: Option<Purse>) {
        let day = self.day;
        let carried = self.arrivals.get(symbol).and_then(|parcels| parcels.get(&day));
        self.alter(symbol, |lot| {
            lot.open(quantity, carried.map_or(worth, |parcel| parcel.cost_of(quantity)));
            lot.is_cost_assumed |= carried.is_none();
        });
        Parcel { quantity, cost: None }.add_to(&mut self.track(symbol).arrivals, day);
    }

    pub(super) fn note_moved(&mut self, symbol: &Symbol, quantity: Decimal) {
        let day = self.day;
        if !quantity.is_zero() {
            self.track(symbol).moved.push((day, quantity));
        }
    }
}
