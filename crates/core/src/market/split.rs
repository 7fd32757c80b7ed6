//! A share split. Recording one lets quantities and prices on either side of it compare.

use chrono::NaiveDate;
use rust_decimal::{Decimal, dec};
use serde::{Deserialize, Serialize};

use crate::{
    format::{Body, Content},
    kernel::{Kind, Thing, View},
    value::{Refusal, Symbol, refusal::ensure},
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
        let fits = |old: Decimal| {
            let new = after.checked_div(before)?.checked_mul(old)?;
            (new.round() >= Decimal::ONE && (new - new.round()).abs() < dec!(0.01))
                .then_some((new.round(), old))
        };
        (1..=100).map(Decimal::from).find_map(fits)
    }
}

impl Split {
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

/// How many shares one became after the day `from`, up to and including `to`.
pub(crate) fn factor<'s>(
    splits: impl IntoIterator<Item = &'s Split>,
    from: NaiveDate,
    to: NaiveDate,
) -> Option<(Decimal, Decimal)> {
    let mut within = splits.into_iter().filter(|split| split.date > from && split.date <= to);
    within.try_fold((Decimal::ONE, Decimal::ONE), |(new, old), split| {
        new.checked_mul(split.new).zip(old.checked_mul(split.old))
    })
}

/// Whether the quantity grew or shrank by about the factor by which the price did the opposite.
pub(crate) fn looks_like_one((old, new): (Decimal, Decimal), price: Decimal) -> bool {
    let size = |factor: Decimal| {
        Some(factor.max(Decimal::ONE.checked_div(factor)?)).filter(|_| factor > Decimal::ZERO)
    };
    let judge = || {
        let quantity = new.checked_div(old)?;
        let (moved, drift) = (size(quantity)?, size(quantity.checked_mul(price)?)?);
        // The price must have undone most of the change, or every purchase would look like one.
        let undone = drift <= PRICE_DRIFT.max(moved.min(Decimal::TEN) / dec!(4))
            && drift * drift * drift < moved;
        Some(moved >= SMALLEST_SPLIT && undone)
    };
    judge().unwrap_or(false)
}

impl View<'_> {
    pub fn splits(&self, symbol: &Symbol) -> Vec<Thing<Split>> {
        let mut splits = self.all::<Split>().held;
        splits.retain(|split| self.names().same(&split.symbol, symbol));
        splits
    }
}

impl crate::kernel::Act<'_> {
    pub fn record_split(&mut self, split: &Split) -> Result<crate::value::Digest, Refusal> {
        self.record_fact(split)
    }
}
