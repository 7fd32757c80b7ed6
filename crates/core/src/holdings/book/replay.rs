//! Going through an account's days in order: splits first, then its transactions, then its statement.

mod cash;
mod days;
mod moves;
mod opening;
mod redating;
mod splits;
mod statements;
mod trades;

use std::collections::{BTreeMap, BTreeSet};

use chrono::NaiveDate;
use rust_decimal::Decimal;

use self::{
    days::{Day, Days, Row},
    opening::Opening,
    splits::Unbooked,
};
use super::{
    Basis, Book, Booked, Lot, Payment, Purse, Track, Way, parcel::Parcels, timeline::Timeline,
    transfers::Carried,
};
use crate::{
    holdings::{
        snapshot::Snapshot,
        transaction::{Register, Transaction, TransactionKind},
    },
    kernel::{Thing, View},
    market::{instrument::Names, split::Split},
    value::{Currency, Money, Symbol},
};

struct Replay<'a> {
    names: &'a Names,
    book: Book,
    day: NaiveDate,
    /// What is held now, so that a statement need not look at all that ever was.
    held: BTreeSet<Symbol>,
    /// The days and ratios of the splits that no row books.
    unbooked: Unbooked,
    /// Empty until every account has been gone through once.
    booked: &'a Booked,
    /// From the user's other accounts.
    arrivals: &'a BTreeMap<Symbol, Parcels>,
    /// In the account's currency.
    ever_paid_in: Decimal,
}

impl View<'_> {
    /// Nothing, for an account that has only deposits and withdrawals.
    pub(super) fn book_of(
        &self,
        register: &Register,
        booked: &Booked,
        carried: &Carried,
    ) -> Option<Book> {
        let first = register.transactions.iter().find(|row| !row.kind.is_flow())?.date;
        let account = self.account(&register.account);
        let opening = account.and_then(|account| {
            account.between(NaiveDate::MIN, first.pred_opt()?).rfind(|earlier| earlier.complete)
        });
        let closing = self.closing_statement(register).filter(|_| opening.is_none());
        // Until the split's day is known, its shares would be taken as held from the start.
        let closing = closing
            .filter(|it| !booked.is_empty() || !splits::is_booked_just_after(register, it.date));
        let gives_cash =
            |it: &Thing<Snapshot>| !it.cash.is_empty() && register.lists_cash(first, first);
        let opened_on = opening.as_ref().map(|statement| statement.date);
        let has_start = opening.as_ref().is_some_and(|statement| !statement.cash.is_empty())
            || closing.as_ref().is_some_and(gives_cash)
            || (register.transactions.iter())
                .any(|row| row.kind.is_flow() && Some(row.date) > opened_on);
        let basis = basis(self, register, has_start);
        let is_guessed = opening.as_ref().is_some_and(|statement| statement.cash.is_empty());
        let statements = [opening, closing];
        let book = self.book_on(basis, register, statements.clone(), booked, carried)?;
        if book.owes_more_than_it_holds() || (is_guessed && book.ever_seems_to_owe()) {
            return self.book_on(Basis::HoldingsAlone, register, statements, booked, carried);
        }
        Some(book)
    }

    /// It starts from the `opening` statement, or is worked back from the `closing` one.
    fn book_on(
        &self,
        basis: Basis,
        register: &Register,
        [opening, closing]: [Option<Thing<Snapshot>>; 2],
        booked: &Booked,
        carried: &Carried,
    ) -> Option<Book> {
        let account = self.account(&register.account);
        let currency = account.map(|it| it.latest().currency).or(usual_currency(register))?;

        let mut days = self.days_of(register, basis);
        redating::redate(&mut days, &carried.redated);
        if let Some(opening) = opening {
            // Whatever came before it is in it.
            days.retain(|day, _| *day > opening.date);
            let date = opening.date;
            days.entry(date).or_default().statement = Some(opening);
        }
        let start = *days.keys().next()?;
        for statement in account.iter().flat_map(|it| it.between(start, NaiveDate::MAX)) {
            let date = statement.date;
            days.entry(date).or_default().statement = Some(statement);
        }
        splits::join_parts(&mut days);
        splits::move_to_their_days(&mut days, &register.account, booked);
        let unbooked = self.unbooked_splits(&days, booked);
        for (symbol, splits) in &unbooked {
            for &(day, ratio) in splits.iter().filter(|(day, _)| *day > start) {
                days.entry(day).or_default().splits.push((symbol.clone(), ratio));
            }
        }

        let replay = |opening: Option<&Opening>, until| {
            let fresh = Replay::new(self.names(), &register.account, currency, basis);
            Replay { unbooked: unbooked.clone(), booked, arrivals: &carried.arrivals, ..fresh }
                .run(opening, &days, until)
        };
        let midway = closing.and_then(|closing| {
            let forward = replay(None, closing.date);
            Some((self.opening_before(closing, (register, &days), &forward)?, forward))
        });
        let Some((opening, forward)) = midway else { return Some(replay(None, NaiveDate::MAX)) };
        let mut book = replay(Some(&opening), NaiveDate::MAX);
        book.keep_differences_of(forward);
        Some(book)
    }

    /// The book of an account that has no transactions, in the shares of `until`.
    pub(super) fn book_of_statement(&self, statement: &Thing<Snapshot>, until: NaiveDate) -> Book {
        let mut replay =
            Replay::new(self.names(), &statement.account, statement.currency, Basis::Statement);
        let day = Day { statement: Some(statement.clone()), ..Day::default() };
        replay.go_through(statement.date, &day);
        for symbol in replay.held.clone() {
            let since = |split: &Split| statement.date < split.date && split.date <= until;
            for split in self.known_splits(&symbol).into_iter().filter(since) {
                replay.day = split.date;
                replay.split_by(&symbol, split.ratio());
            }
        }
        replay.book
    }
}

/// Cash is known if something gives it a start, and no trade is from a file that is silent on it.
fn basis(view: &View, register: &Register, has_start: bool) -> Basis {
    if has_start && !view.has_trades_without_cash(register) {
        Basis::Everything
    } else {
        Basis::HoldingsAlone
    }
}

/// That of most of its deposits and withdrawals, or else of most of its transactions.
fn usual_currency(register: &Register) -> Option<Currency> {
    let mut counts: BTreeMap<Currency, (usize, usize)> = BTreeMap::new();
    for row in &register.transactions {
        let (flows, all) = counts.entry(row.currency).or_default();
        *flows += usize::from(row.kind.is_flow());
        *all += 1;
    }
    counts.into_iter().max_by_key(|(_, counts)| *counts).map(|(currency, _)| currency)
}

impl<'a> Replay<'a> {
    fn new(names: &'a Names, account: &str, currency: Currency, basis: Basis) -> Self {
        let book = Book {
            account: account.into(),
            currency,
            tracks: BTreeMap::new(),
            basis,
            cash: Timeline::default(),
            income: Timeline::default(),
            charges: Timeline::default(),
            flows: Vec::new(),
            cash_transferred: Vec::new(),
            sources: Timeline::default(),
            cash_stated: Vec::new(),
            statements: Vec::new(),
            differences: Vec::new(),
            unbought: Vec::new(),
            doubts: Vec::new(),
            caveats: Vec::new(),
        };
        Self {
            names,
            book,
            day: NaiveDate::MIN,
            held: BTreeSet::new(),
            unbooked: Unbooked::new(),
            booked: const { &Booked::new() },
            arrivals: const { &BTreeMap::new() },
            ever_paid_in: Decimal::ZERO,
        }
    }

    fn run(mut self, opening: Option<&Opening>, days: &Days, until: NaiveDate) -> Book {
        if let Some(opening) = opening {
            self.start_with(opening);
        }
        days.range(..=until).for_each(|(date, day)| self.go_through(*date, day));
        self.book
    }

    fn go_through(&mut self, date: NaiveDate, day: &Day) {
        self.day = date;
        let earlier_flows = self.book.flows.len();
        if self.book.basis != Basis::HoldingsAlone && self.book.cash.last().is_none() {
            *self.book.cash.change(date) = Some(Purse::default());
        }
        for (symbol, ratio) in &day.splits {
            self.split_by(symbol, *ratio);
        }
        let reorganised = self.reorganise(&day.changes);
        for Row { transaction, symbol } in &day.rows {
            if let Some((symbol, security)) = symbol.as_ref().zip(transaction.security.as_ref()) {
                // A split's row tends to describe the split, and not the company.
                let is_split = transaction.kind == TransactionKind::Split;
                let name = security.name.as_ref().filter(|_| !is_split);
                self.track(symbol).describe(name, security.isin.as_ref());
            }
            let is_done = moves::has_no_price(transaction)
                && symbol.as_ref().is_some_and(|symbol| reorganised.contains(symbol));
            self.enter(transaction, symbol.as_ref().filter(|_| !is_done));
        }
        if let Some(record) = day.last_record {
            *self.book.sources.change(date) = Some(record.clone());
        }
        if let Some(statement) = &day.statement {
            self.take_statement(statement);
        }
        self.check_debt(earlier_flows);
    }

    fn enter(&mut self, row: &Transaction, symbol: Option<&Symbol>) {
        use TransactionKind as Kind;
        let money = |amount: Option<Decimal>| Money {
            amount: amount.unwrap_or_default(),
            currency: row.currency,
        };
        let (amount, fee) = (money(row.amount), money(row.fee));
        match row.kind {
            Kind::Purchase | Kind::Sale => self.trade(row, symbol),
            Kind::Dividend | Kind::Interest => self.receive(amount, symbol),
            Kind::Fee | Kind::Tax => self.charge(Money { amount: -amount.amount, ..amount }),
            Kind::Deposit | Kind::Withdrawal => {
                let gross = Money { amount: amount.amount + fee.amount, ..amount };
                self.book.flows.push(Payment::signed(self.day, gross));
                self.settle(gross, Way::Out);
                self.charge(fee);
            }
            Kind::Conversion if self.book.basis == Basis::HoldingsAlone => {}
            Kind::Conversion => {
                self.settle(Money { amount: amount.amount + fee.amount, ..amount }, Way::Out);
                self.charge(fee);
            }
            Kind::SharesIn | Kind::SharesOut | Kind::Split => {
                if let Some(symbol) = symbol {
                    self.transfer(row, symbol);
                }
            }
            Kind::None => {}
        }
    }

    fn track(&mut self, symbol: &Symbol) -> &mut Track {
        self.book.tracks.entry(symbol.clone()).or_default()
    }

    /// What is held of it now.
    fn lot(&self, symbol: &Symbol) -> Lot {
        let lot = self.book.tracks.get(symbol).and_then(|track| track.lots.last());
        lot.cloned().unwrap_or_default()
    }

    fn alter<T>(&mut self, symbol: &Symbol, change: impl FnOnce(&mut Lot) -> T) -> T {
        let lot = self.book.tracks.entry(symbol.clone()).or_default().lots.change(self.day);
        let result = change(lot);
        if lot.is_held() {
            self.held.insert(symbol.clone());
        } else {
            self.held.remove(symbol);
        }
        result
    }
}
