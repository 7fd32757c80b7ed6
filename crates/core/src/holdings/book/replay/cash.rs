//! The money side of a transaction.

use chrono::NaiveDate;
use rust_decimal::Decimal;

use super::Replay;
use crate::{
    holdings::book::{Basis, Book, Lot, Payment, Purse, Track, Way, purse::share},
    value::{
        Money, Symbol,
        figure::{Caveat, Figure},
    },
};

impl Replay<'_> {
    pub(super) fn receive(&mut self, income: Money, symbol: Option<&Symbol>) {
        match symbol {
            Some(symbol) => self.alter(symbol, |lot| lot.income.add(income)),
            None => self.book.income.change(self.day).add(income),
        }
        self.settle(income, Way::Out);
    }

    pub(super) fn charge(&mut self, charge: Money) {
        if !charge.amount.is_zero() {
            self.book.charges.change(self.day).add(charge);
            self.settle(Money { amount: -charge.amount, ..charge }, Way::Out);
        }
    }

    /// Changes the cash. For the holdings alone there is none, and the money crosses the edge `way`.
    pub(super) fn settle(&mut self, change: Money, way: Way) {
        let cash = self.book.cash.change(self.day);
        if self.book.basis == Basis::HoldingsAlone {
            *cash = None;
            let amount = if way == Way::In { -change.amount } else { change.amount };
            let money = Money { amount, ..change };
            self.book.flows.push(Payment { date: self.day, way, money });
        } else {
            cash.get_or_insert_default().add(change);
        }
    }

    /// A loan of more than all that was ever paid in is likelier to be deposits that are missing,
    /// and it would magnify the day's return.
    pub(super) fn check_debt(&mut self, since: usize) {
        let currency = self.book.currency;
        let came = self.book.flows[since..].iter().filter(|flow| flow.way == Way::In);
        for flow in came.filter(|flow| flow.money.currency == currency) {
            self.ever_paid_in = self.ever_paid_in.saturating_add(flow.money.amount);
        }
        let Some(Some(cash)) = self.book.cash.last() else { return };
        let most = self.ever_paid_in.saturating_add(Decimal::ONE);
        if self.book.cash_stated.is_empty() && cash.of(currency).amount < -most {
            self.book.doubts.push((self.day, Caveat::CashBelowZero(self.book.account.clone())));
        }
    }
}

impl Book {
    /// Whether its cash ever works out below zero, and no statement gives it.
    pub(super) fn ever_seems_to_owe(&self) -> bool {
        self.cash_stated.is_empty()
            && self.cash.days().any(|day| matches!(self.cash_on(day), Figure::Qualified(..)))
    }

    /// No broker lends that much. The file is an excerpt, and says nothing of the cash before it.
    pub(super) fn owes_more_than_it_holds(&self) -> bool {
        let Some(Some(cash)) = self.cash.last().filter(|_| self.cash_stated.is_empty()) else {
            return false;
        };
        let mut equity = cash.clone();
        for track in self.tracks.values() {
            let Some(lot) = track.lots.last().filter(|lot| lot.is_held()) else { continue };
            // What has never had a price may be worth enough to stand for the loan.
            let Some(worth) = worth_at_most(track, lot) else { return false };
            equity.add_all(&worth);
        }
        equity.amounts().all(|money| money.amount < Decimal::ONE)
            && equity.amounts().any(|money| money.amount < -Decimal::ONE)
    }
}

/// Its cost or its worth by its last trade, whichever is higher. Both are below zero for a short,
/// and in the currency of the cash. With no known cost, a statement's value serves too.
fn worth_at_most(track: &Track, lot: &Lot) -> Option<Purse> {
    let traded = track.deals.last().and_then(|deal| {
        let split = track.split_between(deal.date, NaiveDate::MAX);
        let shares = deal.quantity.abs().checked_mul(split)?;
        Some(share(deal.gross, lot.quantity, shares))
    });
    let Some(cost) = &lot.cost else {
        return lot.stated.map(|(_, value)| value).or(traded).map(Purse::from);
    };
    let higher = traded.filter(|worth| worth.amount > cost.of(worth.currency).amount);
    Some(higher.map_or_else(|| cost.clone(), Purse::from))
}
