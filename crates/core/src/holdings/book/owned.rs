//! Everything that is owned on one day, in one table.
//!
//! It is never blank for want of a rate or a price. Each holding has a value in its own currency,
//! each currency has its own totals, and what is missing is named.

use std::collections::{BTreeMap, BTreeSet};

use chrono::NaiveDate;
use rust_decimal::Decimal;

use super::{
    Book, Difference, Holding, Purse, Totals, Unbought,
    part::Part,
    totals::{Terms, currencies},
};
use crate::{
    holdings::valuation::weight,
    kernel::View,
    value::{
        Currency, Money, Symbol,
        figure::{Caveat, Figure},
    },
};

/// What one account holds, or all of them, from [`View::owned`].
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Owned {
    pub day: NaiveDate,
    /// The account's, or the portfolio's.
    pub currency: Currency,
    pub accounts: Vec<String>,
    /// Largest first.
    pub held: Vec<Holding>,
    /// What is held no longer, the latest first.
    pub past: Vec<Holding>,
    /// In `currency`, which takes a rate for each other one.
    pub total: Totals,
    pub cash_weight: Figure<Decimal>,
    /// These need no rate.
    pub by_currency: Vec<Totals>,
    /// The accounts whose cash is not known, and so is in no total.
    pub without_cash: Vec<String>,
    /// On each account's latest statement.
    pub differences: Vec<Difference>,
    /// One for each account and symbol.
    pub unbought: Vec<Unbought>,
    /// What has no price at all.
    pub unpriced: Vec<Symbol>,
    /// The currencies that have no rate into `currency`.
    pub unrated: Vec<Currency>,
}

impl Owned {
    /// For want of a rate, an amount's share of all that is owned in its own currency. Nothing,
    /// where there is a total to have a share of, or where that currency's cash is overdrawn.
    pub fn share_of_its_currency(&self, amount: Money) -> Option<Decimal> {
        if self.unrated.is_empty() {
            return None;
        }
        let totals = self.by_currency.iter().find(|totals| totals.currency == amount.currency)?;
        if totals.cash.value().is_some_and(|cash| cash.amount < Decimal::ZERO) {
            return None;
        }
        weight(&Figure::Comparable(amount), &totals.value).value().copied()
    }

    /// How many holdings have a known gain. The total gain leaves the others out.
    pub fn with_gains(&self) -> usize {
        self.held.iter().filter(|held| held.unrealised.value().is_some()).count()
    }
}

impl View<'_> {
    /// What one account held at the end of `day`, or all of them. Those with transactions are
    /// worked out, and any other is as its latest statement says. Nothing, before anything is known.
    pub fn owned(&self, account: Option<&str>, day: NaiveDate) -> Option<Owned> {
        let mut books = self.books_of(account);
        books.retain(|book| book.first_day().is_some_and(|first| first <= day));
        let chosen = account.map(|name| self.account_name(name));
        let stated: Vec<_> = (self.portfolio().accounts.iter())
            .filter(|account| chosen.as_ref().is_none_or(|name| *name == account.name))
            .filter(|account| books.iter().all(|book| book.account != account.name))
            .filter_map(|account| account.between(NaiveDate::MIN, day).next_back())
            .map(|statement| self.book_of_statement(&statement, day))
            .collect();
        books.extend(&stated);
        books.sort_by(|one, other| one.account.cmp(&other.account));
        let first = books.first()?;
        let currency = if account.is_some() { first.currency } else { self.home_currency() };
        Some(self.owned_in(&books, currency, day))
    }

    fn owned_in(&self, books: &[&Book], currency: Currency, day: NaiveDate) -> Owned {
        let parts: Vec<_> = books.iter().flat_map(|book| self.parts_on(book, day)).collect();
        let mut terms = Terms::of(&parts);
        books.iter().for_each(|book| terms.add_account(book, day));
        let converted = |purse: &Purse, on| self.purse_at(purse, currency, (on, day));
        let total = terms.totals(&terms.holdings, currency, converted);
        let (held, past) = self.holding_rows(&parts, &total, day);

        let in_own = |own| {
            terms.totals(&terms.own_holdings, own, |purse, _| Figure::Comparable(purse.of(own)))
        };
        let has_no_rate = |from: &Currency| {
            matches!(self.last_rate(*from, currency, day).caveats(), [Caveat::NoRate(..)])
        };
        let is_unpriced = |part: &&Part| {
            part.value.value().is_none() && !part.value.caveats().contains(&Caveat::Loading)
        };
        let unpriced: BTreeSet<_> = parts.iter().filter(is_unpriced).map(|it| it.symbol).collect();
        let without_cash = books.iter().filter(|book| book.cash_on(day).value().is_none());
        Owned {
            day,
            currency,
            accounts: books.iter().map(|book| book.account.clone()).collect(),
            held,
            past,
            cash_weight: weight(&total.cash, &total.value),
            total,
            by_currency: terms.currencies().into_iter().map(in_own).collect(),
            without_cash: without_cash.map(|book| book.account.clone()).collect(),
            differences: books.iter().flat_map(|book| book.differences_on(day)).cloned().collect(),
            unbought: books.iter().flat_map(|book| book.unbought_by(day)).collect(),
            unpriced: unpriced.into_iter().cloned().collect(),
            unrated: (&terms.currencies() | &currencies(&terms.holdings))
                .into_iter()
                .filter(has_no_rate)
                .collect(),
        }
    }
}

impl Book {
    /// One for each symbol, under the day of the first.
    fn unbought_by(&self, day: NaiveDate) -> Vec<Unbought> {
        let mut all: BTreeMap<&Symbol, Unbought> = BTreeMap::new();
        for sale in self.unbought.iter().filter(|sale| sale.date <= day && !self.handed_on(sale)) {
            all.entry(&sale.symbol)
                .and_modify(|sum| sum.quantity = sum.quantity.saturating_add(sale.quantity))
                .or_insert_with(|| sale.clone());
        }
        all.into_values().collect()
    }

    fn differences_on(&self, day: NaiveDate) -> impl Iterator<Item = &Difference> {
        let latest = self.statements.iter().rfind(|date| **date <= day).copied();
        self.differences.iter().filter(move |difference| Some(difference.date) == latest)
    }
}
