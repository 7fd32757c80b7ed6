//! An account's transactions, by the day on which each is taken.

use std::collections::BTreeMap;

use chrono::NaiveDate;
use rust_decimal::Decimal;

use super::moves::{self, Change};
use crate::{
    holdings::{
        book::Basis,
        snapshot::Snapshot,
        transaction::{Register, Transaction, TransactionKind},
    },
    kernel::{History, Thing, View},
    value::Symbol,
};

/// A transaction, with the symbol by which the journal shows its instrument.
pub(super) struct Row<'a> {
    pub transaction: &'a Transaction,
    pub symbol: Option<Symbol>,
}

#[derive(Default)]
pub(super) struct Day<'a> {
    pub rows: Vec<Row<'a>>,
    /// What those of its rows that have no price do to each holding.
    pub changes: BTreeMap<Symbol, Change>,
    /// The splits that no row of the account books.
    pub splits: Vec<(Symbol, Decimal)>,
    pub statement: Option<Thing<Snapshot>>,
    pub last_record: Option<&'a History>,
}

pub(super) type Days<'a> = BTreeMap<NaiveDate, Day<'a>>;

impl View<'_> {
    pub(super) fn days_of<'r>(&self, register: &'r Register, basis: Basis) -> Days<'r> {
        let mut days = Days::new();
        for (transaction, history) in register.uncancelled() {
            if basis == Basis::HoldingsAlone && transaction.kind.is_flow() {
                continue;
            }
            let symbol = transaction.security.as_ref().map(|security| self.symbol_of(security));
            let day = days.entry(transaction.date).or_default();
            if let Some(symbol) = symbol.clone().filter(|_| moves::has_no_price(transaction)) {
                day.changes
                    .entry(symbol)
                    .or_default()
                    .include(transaction, history.shown().digest());
            }
            day.rows.push(Row { transaction, symbol });
            day.last_record = Some(history);
        }
        for day in days.values_mut() {
            // Purchases come first, but not before the short sale that they close.
            day.rows.sort_by_key(|Row { transaction: row, .. }| {
                row.short && row.kind == TransactionKind::Purchase && row.time.is_none()
            });
        }
        days
    }
}
