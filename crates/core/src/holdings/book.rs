//! What an account's transactions add up to: its holdings on any day, their cost, and its return.
//!
//! An account's book is replayed from transactions and statements alone. It has no use
//! for closes or rates, so it is the same whichever of them are loaded. They come in only when a
//! question is asked: [`View::owned`] for one day, and [`View::returns`] for a period.
//!
//! Whatever enters or leaves other than by gain or loss is a flow, even where only a statement
//! reveals it. So gain is always value less net flows.

mod bookings;
mod chain;
mod daily;
mod difference;
mod dividends;
mod holding;
mod lot;
mod old_prices;
mod owned;
mod parcel;
mod part;
mod pricing;
mod purse;
mod reasons;
mod replay;
mod returns;
mod timeline;
mod totals;
mod transfers;
mod worked;

use std::{cell::OnceCell, collections::BTreeMap};

use chrono::NaiveDate;
use rust_decimal::Decimal;

use self::{
    bookings::{Booked, BookedSplit},
    timeline::Timeline,
    transfers::Carried,
};
pub use self::{
    difference::{Difference, Unbought},
    holding::Holding,
    owned::Owned,
    returns::Returns,
    totals::Totals,
};
pub(crate) use self::{
    lot::{Deal, Lot, Track},
    pricing::EverHeld,
    purse::Purse,
    reasons::{folded, lacking},
    transfers::invested_until,
};
use crate::{
    holdings::transaction::Security,
    kernel::{History, View},
    value::{Currency, Money, Symbol, figure::Caveat},
};

/// One account's history, worked out.
#[derive(Debug)]
pub(crate) struct Book {
    pub account: String,
    pub currency: Currency,
    /// By the symbol that the journal shows.
    pub tracks: BTreeMap<Symbol, Track>,
    basis: Basis,
    /// Nothing, while it is not known.
    cash: Timeline<Option<Purse>>,
    /// Of no one holding, such as interest on cash.
    income: Timeline<Purse>,
    charges: Timeline<Purse>,
    flows: Vec<Payment>,
    /// Those of the flows that went to another of the user's accounts, as negative, or came from one.
    cash_transferred: Vec<(NaiveDate, Money)>,
    /// Each day's last transaction or statement.
    sources: Timeline<Option<History>>,
    /// The days of the statements that gave its cash.
    cash_stated: Vec<NaiveDate>,
    statements: Vec<NaiveDate>,
    differences: Vec<Difference>,
    unbought: Vec<Unbought>,
    /// What qualifies a return over each day.
    doubts: Vec<(NaiveDate, Caveat)>,
    /// What qualifies every figure.
    caveats: Vec<Caveat>,
}

/// What a book is worked out from.
#[derive(Clone, Copy, Debug, PartialEq)]
enum Basis {
    /// Transactions that account for the cash.
    Everything,
    /// Transactions that say nothing of deposits.
    HoldingsAlone,
    /// One statement, which is never revalued.
    Statement,
}

/// Money that crossed the edge of what is measured. What comes in is at work for the whole of its
/// day, and what goes out leaves at the end.
#[derive(Clone, Copy, Debug)]
struct Payment {
    date: NaiveDate,
    way: Way,
    /// Positive when it goes that way. A charge paid from outside is a negative payment out.
    money: Money,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Way {
    In,
    Out,
}

impl Payment {
    /// In or out, by its sign.
    fn signed(date: NaiveDate, money: Money) -> Self {
        let way = if money.amount < Decimal::ZERO { Way::Out } else { Way::In };
        Self { date, way, money: Money { amount: money.amount.abs(), ..money } }
    }
}

impl Book {
    pub fn first_day(&self) -> Option<NaiveDate> {
        self.sources.days().next()
    }

    pub fn last_day(&self) -> Option<NaiveDate> {
        self.sources.days().next_back()
    }
}

#[derive(Default)]
struct Cache {
    books: OnceCell<(Vec<Book>, Booked)>,
    first_currency: OnceCell<Option<Currency>>,
}

impl View<'_> {
    /// Of each account that has transactions other than deposits and withdrawals, by name.
    pub(crate) fn books(&self) -> &[Book] {
        &self.books_and_splits().0
    }

    /// Oldest first.
    pub(super) fn booked_splits(&self, symbol: &Symbol) -> &[BookedSplit] {
        self.books_and_splits().1.get(&self.names().of(symbol)).map_or(&[], Vec::as_slice)
    }

    fn books_and_splits(&self) -> &(Vec<Book>, Booked) {
        self.lasting_cache::<Cache>().books.get_or_init(|| {
            let books = self.replay_all(&Booked::new());
            // What a split was is known only once every account has been gone through.
            let booked = self.splits_booked_in(&books);
            let mut books = if booked.is_empty() { books } else { self.replay_all(&booked) };
            transfers::join(&mut books, |book, carried| {
                self.book_of(self.register(&book.account)?, &booked, carried)
            });
            (books, booked)
        })
    }

    fn replay_all(&self, booked: &Booked) -> Vec<Book> {
        let book = |register| self.book_of(register, booked, &Carried::default());
        self.registers().iter().filter_map(book).collect()
    }

    pub(crate) fn book(&self, account: &str) -> Option<&Book> {
        let name = self.account_name(account);
        self.books().iter().find(|book| book.account == name)
    }

    /// That of one account, or all.
    pub(crate) fn books_of(&self, account: Option<&str>) -> Vec<&Book> {
        match account {
            Some(account) => self.book(account).into_iter().collect(),
            None => self.books().iter().collect(),
        }
    }

    /// That of the account whose transactions came first, so that adding another never changes it.
    pub(crate) fn currency_of_first_book(&self) -> Option<Currency> {
        let came = |book: &&Book| {
            let rows = self.register(&book.account)?.rows().map(|(_, history)| history.first());
            rows.map(|entry| (entry.seen, entry.record.recorded_at())).min()
        };
        let first = || self.books().iter().min_by_key(came).map(|book| book.currency);
        *self.lasting_cache::<Cache>().first_currency.get_or_init(first)
    }

    /// One account reports in its own currency, and several in the portfolio's.
    pub(crate) fn currency_of(&self, books: &[&Book]) -> Currency {
        match books {
            [only] => only.currency,
            _ => self.home_currency(),
        }
    }

    /// Whether an account's holdings are worked out from transactions.
    pub fn has_book(&self, account: &str) -> bool {
        self.book(account).is_some()
    }

    /// Its own name, or else one that the instrument has in other transactions or a statement.
    pub fn name_of_security<'a>(&'a self, security: &'a Security) -> Option<&'a str> {
        security.name.as_deref().or_else(|| {
            let symbol = self.names().of_security(security);
            self.books().iter().find_map(|book| book.tracks.get(&symbol)?.name.as_deref())
        })
    }

    /// Where any of an account's statements differs from its transactions, oldest first.
    pub fn differences(&self, account: &str) -> &[Difference] {
        self.book(account).map_or(&[], |book| &book.differences)
    }
}
