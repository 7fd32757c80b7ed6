//! Holdings, cost and returns, worked out from transactions.

mod habits;
mod held;
mod laws;
mod returns;
mod splits;
mod statements;
mod transfers;
mod uses;

use chrono::NaiveDate;
use rust_decimal::Decimal;

use super::desk::*;
use crate::{
    book::{Holding, Owned, Returns},
    figure::Figure,
    prices::{Adjustment, Closes, Listing},
    transaction::{Register, Rulings, Security, Transaction, TransactionKind as Kind},
    *,
};

const ALWAYS: (NaiveDate, NaiveDate) = (NaiveDate::MIN, NaiveDate::MAX);

const WORKED_EXAMPLE: &str = "
    2026-01-05 deposit amount=10000
    2026-01-06 buy KO 100 price=50 fee=10 amount=-5010
    2026-01-07 buy KO 50 price=56 fee=10 amount=-2810
    2026-01-08 sell KO -60 price=60 fee=10 amount=3590
    2026-01-09 dividend KO amount=45
    2026-01-12 split KO ratio=2";

/// A line is a date and a kind, then perhaps a symbol and a change in quantity, then named fields.
/// A trade with no amount has no fee.
fn row(line: &str) -> Transaction {
    let mut words = line.split_whitespace();
    let day = date(words.next().unwrap());
    let kind = match words.next().unwrap() {
        "buy" => Kind::Purchase,
        "sell" => Kind::Sale,
        "in" => Kind::SharesIn,
        "out" => Kind::SharesOut,
        other => serde_json::from_value(other.into()).unwrap(),
    };
    let mut row = Transaction::new("Main".into(), day, kind, Currency::USD);
    for word in words {
        match word.split_once('=') {
            Some(("amount", value)) => row.amount = value.parse().ok(),
            Some(("price", value)) => row.price = value.parse().ok(),
            Some(("fee", value)) => row.fee = value.parse().ok(),
            Some(("ratio", value)) => row.ratio = value.parse().ok(),
            Some(("rate", value)) => row.rate = value.parse().ok(),
            Some(("times", value)) => row.multiplier = value.parse().ok(),
            Some(("at", value)) => row.time = value.parse().ok(),
            Some(("in", value)) => row.currency = value.parse().unwrap(),
            Some(("quoted", value)) => row.price_currency = value.parse().ok(),
            Some(("isin", value)) => row.security.as_mut().unwrap().isin = Some(value.into()),
            Some(_) => panic!("what is {word}?"),
            None if word == "short" => row.short = true,
            None if row.security.is_none() => row.security = Some(Security::new(symbol(word))),
            None => row.quantity = Some(word.parse().unwrap()),
        }
    }
    if matches!(kind, Kind::Purchase | Kind::Sale) && row.amount.is_none() {
        let units = row.quantity.unwrap() * row.multiplier.unwrap_or(Decimal::ONE);
        row.amount = Some(-units * row.price.unwrap());
    }
    row
}

pub(super) fn rows(lines: &str) -> Vec<Transaction> {
    lines.lines().filter(|line| !line.trim().is_empty()).map(row).collect()
}

/// As one file, which speaks of cash if it has a deposit or withdrawal.
pub(super) fn import(desk: &mut Desk, account: &str, rows: Vec<Transaction>) {
    let days = || rows.iter().map(|row| row.date);
    let period = days().min().zip(days().max());
    let period = period.filter(|_| rows.iter().any(|row| row.kind.is_flow()));
    let file = File::new(format!("{account} {rows:?}").into_bytes());
    let name = format!("{}.csv", file.digest());
    let register = Register::new(account, rows, period);
    desk.write(|act| {
        act.import_transactions(&[register], file.digest(), &name, Rulings::default())?;
        act.came_from(&name, &file)
    });
}

pub(super) fn desk_with(lines: &str) -> Desk {
    let mut desk = Desk::new(1);
    import(&mut desk, "Main", rows(lines));
    desk
}

pub(super) fn add_closes(desk: &mut Desk, ticker: &str, adjustment: Adjustment, closes: &Closes) {
    desk.write(|act| act.add_prices(&Listing { adjustment, ..listing(ticker) }, closes));
}

pub(super) fn close(desk: &mut Desk, ticker: &str, days: &[(&str, &str)]) {
    add_closes(desk, ticker, Adjustment::Splits, &closes(days));
}

fn owned(desk: &Desk) -> Owned {
    desk.view().owned(None, desk.today()).unwrap()
}

fn holding(desk: &Desk, ticker: &str) -> Holding {
    let Owned { held, past, .. } = owned(desk);
    held.into_iter().chain(past).find(|row| row.symbol == symbol(ticker)).unwrap()
}

fn returns(desk: &Desk) -> Returns {
    desk.view().returns(None, ALWAYS).unwrap()
}

#[track_caller]
fn amount(figure: &Figure<Money>) -> Decimal {
    figure.value().unwrap_or_else(|| panic!("{figure:?}")).amount.round_dp(6)
}

#[track_caller]
fn rate(figure: &Figure<Decimal>) -> Decimal {
    figure.value().unwrap_or_else(|| panic!("{figure:?}")).round_dp(6)
}
