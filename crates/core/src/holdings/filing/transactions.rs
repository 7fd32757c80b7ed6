//! Which account a list of transactions belongs to: the one that has some of the same rows, or
//! else the one whose holdings it trades.

use std::collections::{HashMap, HashSet};

use chrono::NaiveDate;
use rust_decimal::Decimal;

use super::{FileAccount, layout_of_transactions};
use crate::{
    format::{Body, Record},
    holdings::transaction::Transaction,
    kernel::{View, receipt::Receipt},
    value::{Digest, Symbol},
};

/// What two exports of one broker say alike of a row: the shares that moved, or else the money.
type Trace = (NaiveDate, Option<Symbol>, Decimal);

/// The rows of a file and of an account on the days that both span.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
struct CommonDays {
    shared: usize,
    /// In the shorter of the two lists.
    rows: usize,
}

impl CommonDays {
    /// Two accounts may have a deposit in common by chance, and seldom most of their rows.
    fn agree(self) -> bool {
        self.shared > 0 && self.shared * 2 > self.rows
    }

    fn differ(self) -> bool {
        self.shared == 0 && self.rows > 2
    }
}

impl View<'_> {
    /// `of_layout` are those of `known` that files of the same layout and name went to.
    pub(super) fn account_of_transactions(
        &self,
        own: &FileAccount,
        mut of_layout: Vec<String>,
        known: Vec<String>,
    ) -> Option<String> {
        let by_rows = |accounts: &[String]| {
            let compared = accounts.iter().map(|name| (self.common_days(own, name), name));
            compared.filter(|(days, _)| days.agree()).max().map(|(_, name)| name.clone())
        };
        if let Some(name) = &own.name {
            let unnumbered: Vec<_> =
                known.iter().filter(|it| !super::has_digit(it)).cloned().collect();
            let by_name = || self.account_by_name(own, name, known);
            return of_layout.into_iter().next().or_else(by_name).or_else(|| by_rows(&unnumbered));
        }
        of_layout.retain(|name| !self.is_ruled_out(own, name));
        by_rows(&known).or_else(|| match &of_layout[..] {
            [] => self.account_awaiting_transactions(own, known),
            [only] => Some(only.clone()),
            // Nothing in the file tells apart two accounts at one broker.
            _ => None,
        })
    }

    /// The receipts of an account's files in any layout in which one of them listed cash. A month
    /// with no deposit has no cash row, and is still no list of trades alone.
    pub(crate) fn imports_that_would_list_cash(&self, account: &str) -> HashSet<Digest> {
        let names = self.mergers().names_of(account);
        let layout = |receipt: &Record| {
            names.iter().find_map(|name| self.answer_on(receipt, &layout_of_transactions(name)))
        };
        let imports = self.listed(Receipt::KIND);
        let receipts = imports.iter().map(|import| &import.shown().record);
        let layouts: HashMap<_, _> =
            receipts.filter_map(|receipt| Some((receipt.digest(), layout(receipt)?))).collect();

        let periods = self.coverage(account);
        let entries = periods.iter().flat_map(|period| period.history.entries());
        let with_cash = entries.flat_map(|entry| self.files_stating(entry.digest()));
        let with_cash: HashSet<_> = with_cash.filter_map(|it| layouts.get(&it.digest())).collect();
        layouts
            .iter()
            .filter(|(_, it)| with_cash.contains(it))
            .map(|(receipt, _)| *receipt)
            .collect()
    }

    /// Whether only the user can say which account it is, as against its being a new one.
    pub(super) fn is_a_question(&self, own: &FileAccount) -> bool {
        let mut of_layout = self.chosen(&own.account_of_layout());
        of_layout.retain(|name| !self.is_ruled_out(own, name));
        let names_no_holding = own.transactions.iter().all(|row| row.security.is_none());
        of_layout.len() > 1 || (names_no_holding && !self.account_names().is_empty())
    }

    /// It has other rows for the same days, or has never dealt in the file's currency.
    fn is_ruled_out(&self, own: &FileAccount, account: &str) -> bool {
        let rows = self.register(account).map_or(&[][..], |register| &register.transactions);
        let is_foreign =
            |currency| !rows.is_empty() && rows.iter().all(|it| it.currency != currency);
        self.common_days(own, account).differ()
            || (own.currency.is_some_and(is_foreign) && !self.has_anything_of(own, account))
    }

    /// Whether the file has any of the account's rows, or trades anything that it holds.
    pub(super) fn has_anything_of(&self, own: &FileAccount, account: &str) -> bool {
        self.common_days(own, account).agree() || self.holdings_traded(own, account) > 0
    }

    /// One that is known by its statements, and has had no file of transactions.
    fn account_awaiting_transactions(
        &self,
        own: &FileAccount,
        known: Vec<String>,
    ) -> Option<String> {
        let has_had_a_file = |name: &String| {
            self.has_files_like(own, name)
                || self.coverage(name).iter().any(|period| period.entry().record.source().is_some())
        };
        let mut awaiting = known;
        awaiting.retain(|name| self.account(name).is_some() && !has_had_a_file(name));
        if own.transactions.iter().all(|row| row.security.is_none()) {
            return awaiting.pop().filter(|_| self.portfolio().accounts.len() == 1);
        }
        let mut traded: Vec<_> =
            awaiting.into_iter().map(|name| (self.holdings_traded(own, &name), name)).collect();
        traded.sort();
        let (most, name) = traded.pop()?;
        (most > traded.last().map_or(0, |(next, _)| *next)).then_some(name)
    }

    /// How many of what the account held at the file's start or end are in the file.
    fn holdings_traded(&self, own: &FileAccount, account: &str) -> usize {
        let days = own.transactions.iter().map(|row| row.date);
        let mut held = self.quantities_near(account, days.clone().min());
        held.extend(self.quantities_near(account, days.max()));
        held.extend(self.quantities_near(account, None));
        let named = own.transactions.iter().filter_map(|row| row.security.as_ref());
        let named: HashSet<_> = named.collect();
        let traded: HashSet<_> = named.into_iter().map(|it| self.names().of_security(it)).collect();
        traded.iter().filter(|symbol| held.contains_key(symbol)).count()
    }

    fn common_days(&self, own: &FileAccount, account: &str) -> CommonDays {
        let Some(register) = self.register(account) else { return CommonDays::default() };
        let (listed, recorded) = (&own.transactions, &register.transactions);
        let traces = |rows: &[Transaction], other: &[Transaction]| -> HashSet<Trace> {
            let days = other.iter().map(|row| row.date);
            let span = days.clone().min()..=days.max();
            let within = rows.iter().filter(|row| span.contains(&Some(row.date)));
            within.filter_map(|row| self.trace(row)).collect()
        };
        let (listed, recorded) = (traces(listed, recorded), traces(recorded, listed));
        CommonDays {
            shared: listed.intersection(&recorded).count(),
            rows: listed.len().min(recorded.len()),
        }
    }

    fn trace(&self, row: &Transaction) -> Option<Trace> {
        Some(match row.security.as_ref().zip(row.quantity) {
            Some((security, quantity)) => {
                (row.date, Some(self.names().of_security(security)), quantity)
            }
            None => (row.date, None, row.amount?),
        })
    }
}
