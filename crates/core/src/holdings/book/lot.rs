//! One instrument in one account, at average cost.
//!
//! A short position has a negative quantity and a negative cost, so one rule serves both sides.

use chrono::NaiveDate;
use rust_decimal::{Decimal, dec};

use super::{Purse, bookings::Booking, parcel::Parcels, timeline::Timeline};
use crate::value::{Currency, Money, Symbol, money::in_range};

/// Files round quantities, so a sale may be over what is held by this fraction and still be all of it.
const ROUNDED: Decimal = dec!(0.0001);
/// A ratio such as a third is not exact, and its error must not show in a quantity.
const PLACES: u32 = 12;

/// What is held at the end of a day, and what it has brought so far.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Lot {
    pub quantity: Decimal,
    /// With fees. Nothing, if any of the shares came at a cost that is not known.
    pub cost: Option<Purse>,
    /// Part of the cost is the price at which shares were moved in, which may only be their worth.
    pub(super) is_cost_assumed: bool,
    /// What quantity × price is multiplied by.
    pub multiplier: Decimal,
    /// Its value by a statement, until the quantity changes.
    pub stated: Option<(NaiveDate, Money)>,
    /// The same value in the currency of its price, if the statement gave that too.
    pub stated_locally: Option<Money>,
    pub realised: Purse,
    /// Some shares were sold whose cost was not known.
    pub has_unknown_gain: bool,
    pub income: Purse,
}

impl Default for Lot {
    fn default() -> Self {
        Self {
            quantity: Decimal::ZERO,
            cost: Some(Purse::default()),
            is_cost_assumed: false,
            multiplier: Decimal::ONE,
            stated: None,
            stated_locally: None,
            realised: Purse::default(),
            has_unknown_gain: false,
            income: Purse::default(),
        }
    }
}

impl Lot {
    /// A statement may give a value and no quantity.
    pub fn is_held(&self) -> bool {
        !self.quantity.is_zero() || self.stated.is_some()
    }

    /// How much of a change goes to undo what is held. It has the sign of the change.
    pub(super) fn closed_by(&self, change: Decimal) -> Decimal {
        let held = self.quantity;
        if held.is_zero() || held.is_sign_negative() == change.is_sign_negative() {
            Decimal::ZERO
        } else if change.abs() - held.abs() <= held.abs() * ROUNDED {
            change
        } else {
            -held
        }
    }

    pub(super) fn open(&mut self, change: Decimal, cost: Option<Purse>) {
        self.quantity = self.quantity.saturating_add(change);
        (self.stated, self.stated_locally) = (None, None);
        self.cost = Purse::sum_if_known(self.cost.take(), cost);
    }

    /// Gives what the shares that went had cost.
    pub(super) fn close(&mut self, change: Decimal) -> Option<Purse> {
        let held = self.quantity.abs();
        (self.stated, self.stated_locally) = (None, None);
        if change.abs() >= held {
            self.quantity = Decimal::ZERO;
            self.is_cost_assumed = false;
            return self.cost.replace(Purse::default());
        }
        self.quantity += change;
        self.cost.as_mut().map(|cost| cost.take(change.abs(), held))
    }

    pub(super) fn realise(&mut self, change: Decimal, proceeds: &Purse) {
        match self.close(change) {
            Some(cost) => {
                self.realised.add_all(proceeds);
                self.realised.subtract_all(&cost);
            }
            None => self.has_unknown_gain = true,
        }
    }

    /// Nothing, if that is too many to count.
    pub(super) fn after_split(&self, ratio: Decimal) -> Option<Decimal> {
        let quantity = self.quantity.checked_mul(ratio)?.round_dp(PLACES).normalize();
        in_range([quantity]).is_ok().then_some(quantity)
    }

    /// The currency that it was paid for in, if that is one.
    pub fn paid_in(&self) -> Option<Currency> {
        self.cost.as_ref()?.currency()
    }
}

/// A purchase or a sale.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Deal {
    pub date: NaiveDate,
    /// Negative for a sale.
    pub quantity: Decimal,
    /// Quantity × price, without its sign or the fee.
    pub gross: Money,
}

/// All that happened to one instrument in one account. Each list is oldest first.
#[derive(Clone, Debug, Default)]
pub(crate) struct Track {
    pub name: Option<String>,
    pub isin: Option<String>,
    pub lots: Timeline<Lot>,
    pub deals: Vec<Deal>,
    /// New shares for one old share, on the day on which the quantity changed.
    pub splits: Vec<(NaiveDate, Decimal)>,
    pub(super) bookings: Vec<Booking>,
    /// What it was last exchanged for, in a merger or a change of ticker.
    pub became: Option<(NaiveDate, Symbol)>,
    /// Of trades and statements.
    pub(super) prices: Vec<(NaiveDate, Money)>,
    /// Of shares that were moved, which may be what they once cost and not what they were worth.
    pub(super) transfer_prices: Vec<(NaiveDate, Money)>,
    /// Shares that came or went with no money. They are flows, at their price of that day.
    pub(super) moved: Vec<(NaiveDate, Decimal)>,
    /// Shares that may have gone to another of the user's accounts, or come from one.
    pub(super) departures: Parcels,
    pub(super) arrivals: Parcels,
    /// Those that did, in no order. They are negative where they left.
    pub transferred: Vec<(NaiveDate, Decimal)>,
}

impl Track {
    pub(super) fn describe(&mut self, name: Option<&String>, isin: Option<&String>) {
        if self.name.is_none() {
            self.name = name.cloned();
        }
        if self.isin.is_none() {
            self.isin = isin.cloned();
        }
    }

    /// Up to `day`, the first day on which it was held or traded, and the last, if it is gone.
    pub(super) fn span(&self, day: NaiveDate) -> Option<(NaiveDate, Option<NaiveDate>)> {
        let held = self.spells().into_iter().flat_map(|(from, until)| [Some(from), until]);
        let traded = self.deals.iter().map(|deal| deal.date);
        let days: Vec<_> = held.flatten().chain(traded).filter(|date| *date <= day).collect();
        let is_held = self.lots.on(day).is_some_and(Lot::is_held);
        Some((*days.iter().min()?, days.iter().max().copied().filter(|_| !is_held)))
    }

    /// Each time that it was held: the day on which it came, and that on which it went, if it has.
    pub fn spells(&self) -> Vec<(NaiveDate, Option<NaiveDate>)> {
        let mut spells = Vec::new();
        let mut since = None;
        for (day, lot) in self.lots.steps() {
            if lot.is_held() {
                since.get_or_insert(*day);
            } else if let Some(from) = since.take() {
                spells.push((from, Some(*day)));
            }
        }
        if let Some(from) = since {
            spells.push((from, None));
        }
        spells
    }

    /// New shares for one old share, over the splits after `from` and up to `to`.
    pub fn split_between(&self, from: NaiveDate, to: NaiveDate) -> Decimal {
        let later = &self.splits[self.splits.partition_point(|(day, _)| *day <= from)..];
        let within = later.iter().take_while(|(day, _)| *day <= to);
        within.fold(Decimal::ONE, |all, (_, ratio)| all.saturating_mul(*ratio))
    }
}
