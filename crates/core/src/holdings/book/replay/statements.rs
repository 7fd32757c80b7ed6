//! A statement is what was observed. Where the transactions say otherwise, it holds.
//!
//! What it adds or takes away is a flow: nobody knows that it was a gain.

use std::collections::{BTreeMap, BTreeSet};

use rust_decimal::{Decimal, dec};

use super::Replay;
use crate::{
    holdings::{
        book::{Basis, Difference, Payment, Purse, purse::share},
        snapshot::{Position, Snapshot},
    },
    kernel::{History, Thing},
    value::{Currency, Money, Symbol, figure::Caveat},
};

/// Statements print quantities to three places, and cash to two.
const SHARE_ROUNDING: Decimal = dec!(0.001);
const CASH_ROUNDING: Decimal = dec!(0.01);
/// An option is quoted by the share, and is for this many.
const CONTRACT: Decimal = Decimal::ONE_HUNDRED;

/// One instrument on a statement, with its rows added up.
struct Line {
    quantity: Option<Decimal>,
    value: Option<Money>,
    local_value: Option<Money>,
    cost: Option<Money>,
}

impl Line {
    fn of(rows: &[&Position], account: Currency) -> Self {
        let worth = |row: &Position| {
            let own = row.worth(Some(account)).map(|amount| Money { amount, currency: account });
            own.or_else(|| row.local_worth())
        };
        let cost = |row: &Position| {
            let currency = worth(row).map_or(account, |value| value.currency);
            row.cost.map(|amount| Money { amount, currency })
        };
        let local = |row: &Position| row.local_value.and_then(|_| row.local_worth());
        let total = |figure: &dyn Fn(&Position) -> Option<Money>| {
            let mut sum = Purse::default();
            for row in rows {
                sum.add(figure(row)?);
            }
            sum.currency().map(|currency| sum.of(currency))
        };
        let quantity = rows.iter().map(|row| row.quantity).sum();
        Self { quantity, value: total(&worth), local_value: total(&local), cost: total(&cost) }
    }
}

/// Whether its value is a hundred times its quantity × price.
fn is_by_the_hundred(row: &Position) -> bool {
    let found =
        row.implied_price().zip(row.price).and_then(|(unit, price)| unit.checked_div(price));
    found.is_some_and(|found| (dec!(95)..=dec!(105)).contains(&found))
}

impl Replay<'_> {
    pub(super) fn take_statement(&mut self, statement: &Thing<Snapshot>) {
        let is_opening = self.book.sources.last().is_none();
        let known_differences = self.book.differences.len();
        let mut listed: BTreeMap<Symbol, Vec<&Position>> = BTreeMap::new();
        for position in &statement.positions {
            listed.entry(self.names.of_position(position)).or_default().push(position);
        }
        for (symbol, rows) in &listed {
            let line = Line::of(rows, statement.currency);
            self.take_line(symbol, &line);
            self.take_price(symbol, rows[0], &line, statement.currency);
        }
        if statement.complete {
            let gone =
                Line { quantity: Some(Decimal::ZERO), value: None, local_value: None, cost: None };
            for symbol in self.held.clone().iter().filter(|held| !listed.contains_key(*held)) {
                self.take_line(symbol, &gone);
            }
        } else if is_opening {
            self.book.caveats.push(Caveat::Incomplete);
        }
        // Many lists of positions leave the cash out, which is not to say that there is none.
        if !statement.cash.is_empty() {
            self.take_cash(statement);
        }

        if is_opening {
            self.book.differences.clear();
        } else if self.book.differences.len() > known_differences {
            self.doubt();
        }
        self.book.statements.push(self.day);
        *self.book.sources.change(self.day) = Some(History::clone(&statement.history));
    }

    fn take_line(&mut self, symbol: &Symbol, line: &Line) {
        let (day, before) = (self.day, self.lot(symbol));
        let quantity = line.quantity.unwrap_or(before.quantity);
        let more = quantity - before.quantity;
        let differs = more.abs() > SHARE_ROUNDING.min(quantity.abs() * SHARE_ROUNDING);
        let value = line.value.filter(|_| line.quantity.is_none() || !quantity.is_zero());
        let is_reduced = before.closed_by(more) == more;
        self.alter(symbol, |lot| {
            if differs && is_reduced {
                lot.close(more);
            } else if differs || !before.is_held() {
                lot.cost = None;
            }
            if let Some(cost) = line.cost.filter(|_| lot.cost.is_none() || lot.is_cost_assumed) {
                lot.cost = Some(cost.into());
                lot.is_cost_assumed = false;
            }
            lot.quantity = quantity;
            lot.stated = value.map(|value| (day, value));
            lot.stated_locally = value.and(line.local_value);
            if !lot.is_held() {
                lot.cost = Some(Purse::default());
            }
        });

        if differs {
            self.note_difference(Some(symbol.clone()), more, self.book.currency);
        }
        let flow = match (value, before.stated) {
            (Some(value), _) if !before.is_held() => Some(value),
            // It had no quantity, and so only its last value can be said to have left.
            (None, Some((_, last))) if before.quantity.is_zero() => {
                Some(Money { amount: -last.amount, ..last })
            }
            (Some(value), _) if differs && !before.quantity.is_zero() => {
                Some(share(value, more, quantity))
            }
            (None, _) if differs => return self.note_moved(symbol, more),
            _ => None,
        };
        if let Some(flow) = flow {
            self.book.flows.push(Payment::signed(day, flow));
        }
    }

    fn take_price(&mut self, symbol: &Symbol, row: &Position, line: &Line, account: Currency) {
        let (day, known) = (self.day, self.lot(symbol).multiplier);
        let is_traded = !self.track(symbol).deals.is_empty();
        let multiplier = if !is_traded && is_by_the_hundred(row) { CONTRACT } else { known };
        let printed = if multiplier < Decimal::ONE { row.price } else { row.unit_price() };
        let printed =
            printed.map(|amount| Money { amount, currency: row.currency.unwrap_or(account) });
        let implied = || {
            let value = line.value?;
            let amount = value.amount.checked_div(line.quantity?.checked_mul(multiplier)?)?;
            Some(Money { amount, ..value })
        };
        self.alter(symbol, |lot| lot.multiplier = multiplier);
        let track = self.track(symbol);
        track.describe(row.name.as_ref(), row.isin.as_ref());
        if let Some(price) = printed.or_else(implied) {
            track.prices.push((day, price));
        }
    }

    fn take_cash(&mut self, statement: &Snapshot) {
        let mut stated = Purse::default();
        for cash in &statement.cash {
            let (currency, unit) = cash.currency.unwrap_or(statement.currency).major();
            stated.add(Money { amount: cash.amount * unit, currency });
        }
        let before = self.book.cash.change(self.day).replace(stated.clone()).unwrap_or_default();
        self.book.cash_stated.push(self.day);
        if self.book.basis == Basis::HoldingsAlone {
            return;
        }
        let all = stated.amounts().chain(before.amounts());
        for currency in all.map(|money| money.currency).collect::<BTreeSet<_>>() {
            let amount = stated.of(currency).amount.saturating_sub(before.of(currency).amount);
            self.book.flows.push(Payment::signed(self.day, Money { amount, currency }));
            if amount.abs() > CASH_ROUNDING {
                self.note_difference(None, amount, currency);
            }
        }
    }

    fn note_difference(&mut self, symbol: Option<Symbol>, more: Decimal, currency: Currency) {
        let account = self.book.account.clone();
        self.book.differences.push(Difference { account, date: self.day, symbol, more, currency });
    }
}
