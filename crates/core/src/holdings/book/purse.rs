//! Amounts in several currencies, which are kept apart until there is a rate.

use rust_decimal::Decimal;

use crate::value::{Currency, Money};

/// One amount for each currency. Sums saturate, far beyond what any figure is allowed to show.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Purse(Vec<Money>);

impl From<Money> for Purse {
    fn from(money: Money) -> Self {
        Self(vec![money])
    }
}

impl Purse {
    pub fn amounts(&self) -> impl Iterator<Item = Money> {
        self.0.iter().copied()
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn of(&self, currency: Currency) -> Money {
        let held = self.amounts().find(|money| money.currency == currency);
        held.unwrap_or(Money { amount: Decimal::ZERO, currency })
    }

    /// Its currency, if it has exactly one.
    pub fn currency(&self) -> Option<Currency> {
        match self.0[..] {
            [only] => Some(only.currency),
            _ => None,
        }
    }

    pub fn without_zeros(mut self) -> Self {
        self.0.retain(|money| !money.amount.is_zero());
        self
    }

    pub fn add(&mut self, money: Money) {
        match self.0.iter_mut().find(|held| held.currency == money.currency) {
            Some(held) => held.amount = held.amount.saturating_add(money.amount),
            None => self.0.push(money),
        }
    }

    pub fn subtract(&mut self, money: Money) {
        self.add(Money { amount: -money.amount, ..money });
    }

    pub fn add_all(&mut self, other: &Self) {
        other.amounts().for_each(|money| self.add(money));
    }

    pub fn sum_if_known(one: Option<Self>, other: Option<Self>) -> Option<Self> {
        let mut sum = one?;
        sum.add_all(&other?);
        Some(sum)
    }

    pub fn subtract_all(&mut self, other: &Self) {
        other.amounts().for_each(|money| self.subtract(money));
    }

    pub fn minus(&self, other: &Self) -> Self {
        let mut rest = self.clone();
        rest.subtract_all(other);
        rest
    }

    /// Takes `part` in `whole` out of every amount.
    pub fn take(&mut self, part: Decimal, whole: Decimal) -> Self {
        if part == whole {
            return std::mem::take(self);
        }
        let taken = Self(self.amounts().map(|money| share(money, part, whole)).collect());
        self.subtract_all(&taken);
        taken
    }
}

/// Multiplying first keeps it exact, and dividing first keeps it in range.
pub(super) fn share(money: Money, part: Decimal, whole: Decimal) -> Money {
    let exact = money.amount.checked_mul(part).and_then(|product| product.checked_div(whole));
    let near = || money.amount.saturating_mul(part.checked_div(whole).unwrap_or_default());
    Money { amount: exact.unwrap_or_else(near), ..money }
}
