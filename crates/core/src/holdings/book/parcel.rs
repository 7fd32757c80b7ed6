//! Shares that leave an account, or arrive in it, with no money.

use std::collections::BTreeMap;

use chrono::NaiveDate;
use rust_decimal::Decimal;

use super::Purse;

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
