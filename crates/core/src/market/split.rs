//! A share split. Recording one lets quantities and prices on either side of it compare.

mod jump;
mod known;
mod multiples;

use chrono::NaiveDate;
use rust_decimal::{Decimal, dec};
use serde::{Deserialize, Serialize};

pub use self::jump::{Cause, Explanation, Jump};
pub(crate) use self::{
    jump::{Breaks, MISDATED_BY, distance, is_unmistakable},
    multiples::{BOOKED_WITHIN, Multiples, first_day_in_new_shares},
};
use crate::{
    format::{Body, Content},
    kernel::{Act, Kind, Thing, View},
    value::{Digest, Refusal, Symbol, refusal::ensure},
};

/// The smallest split in common use is five for four.
const SMALLEST_SPLIT: Decimal = dec!(1.25);
/// How far the price may have moved on its own and still look like the other half of a split.
const PRICE_DRIFT: Decimal = dec!(1.25);

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub struct Split {
    pub symbol: Symbol,
    /// The first day of trading in the new shares.
    pub date: NaiveDate,
    /// This many new shares for `old` old ones.
    pub new: Decimal,
    pub old: Decimal,
}

impl Split {
    /// New shares for old, in the smallest whole numbers that turn one quantity into the other.
    pub fn likely_ratio((before, after): (Decimal, Decimal)) -> Option<(Decimal, Decimal)> {
        let ratio = after.checked_div(before)?;
        (1..=100).map(Decimal::from).find_map(|old| {
            let exact = ratio.checked_mul(old)?;
            let new = exact.round();
            let fits = new >= Decimal::ONE && (exact - new).abs() < dec!(0.01);
            fits.then_some((new, old))
        })
    }

    pub(crate) const TYPE: Kind = Kind::of::<Self>("Split");
}

impl Content for Split {
    fn headline(&self) -> String {
        format!("{} split {} for {} on {}", self.symbol, self.new, self.old, self.date)
    }

    fn symbols(&self) -> Vec<Symbol> {
        vec![self.symbol.clone()]
    }

    fn natural_key(&self) -> Option<String> {
        Some(format!("{} {}", self.date, self.symbol))
    }
}

impl Body for Split {
    const KIND: &'static str = "split";

    fn sound(&self) -> Result<(), Refusal> {
        let plausible =
            [self.new, self.old].iter().all(|n| (dec!(0.001)..=dec!(100_000)).contains(n));
        ensure(
            plausible && self.new != self.old,
            "A split is two different numbers of shares above zero.",
        )
    }
}

/// New shares for old, over the splits after the day `from`, up to and including `to`.
pub(crate) fn factor<'s>(
    splits: impl IntoIterator<Item = &'s Split>,
    from: NaiveDate,
    to: NaiveDate,
) -> Option<(Decimal, Decimal)> {
    let mut new = Decimal::ONE;
    let mut old = Decimal::ONE;
    for split in splits {
        if split.date > from && split.date <= to {
            new = new.checked_mul(split.new)?;
            old = old.checked_mul(split.old)?;
        }
    }
    Some((new, old))
}

/// Whether the quantity grew or shrank by about the factor by which the price did the opposite.
pub(crate) fn looks_like_split((old, new): (Decimal, Decimal), price_factor: Decimal) -> bool {
    let Some(quantity_factor) = new.checked_div(old) else { return false };
    let Some(moved) = magnitude(quantity_factor) else { return false };
    let Some(drift) = quantity_factor.checked_mul(price_factor).and_then(magnitude) else {
        return false;
    };
    // The price must have undone most of the change, or every purchase would look like a split.
    let most_drift = PRICE_DRIFT.max(moved.min(Decimal::TEN) / dec!(4));
    moved >= SMALLEST_SPLIT && drift <= most_drift && drift * drift * drift < moved
}

/// The size of a positive factor in either direction: 2 for a doubling and for a halving.
fn magnitude(factor: Decimal) -> Option<Decimal> {
    let inverse = Decimal::ONE.checked_div(factor)?;
    (factor > Decimal::ZERO).then_some(factor.max(inverse))
}

impl View<'_> {
    /// The splits of an instrument, under any of its symbols.
    pub fn splits(&self, symbol: &Symbol) -> Vec<Thing<Split>> {
        let mut splits = self.all::<Split>().held;
        splits.retain(|split| self.names().same(&split.symbol, symbol));
        splits
    }
}

impl Act<'_> {
    pub fn record_split(&mut self, split: &Split) -> Result<Digest, Refusal> {
        let is_the_same = |known: &Thing<Split>| {
            (1..=MISDATED_BY).contains(&(known.date - split.date).num_days().abs())
                && known.new.checked_div(known.old) == split.new.checked_div(split.old)
        };
        if let Some(known) = self.view().splits(&split.symbol).into_iter().find(is_the_same) {
            return Err(Refusal::invalid(format!(
                "This split is recorded already, on {}. If that day is wrong, withdraw it first.",
                known.date
            )));
        }
        self.record_fact(split)
    }
}
