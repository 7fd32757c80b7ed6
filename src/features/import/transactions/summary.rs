//! What was understood of a list of transactions.

use chrono::Datelike;
use leptos::prelude::*;
use priors_core::{
    Money,
    transaction::{Security, Transaction, TransactionKind},
};
use priors_import::transactions::{Interpreted, Listing};
use rust_decimal::Decimal;

use crate::{
    features::import::statement::span,
    ui::{
        format,
        layout::{Tone, WINDOW, aside, long_details, notice, table, windowed},
    },
};

fn transactions(read: &Interpreted) -> impl Iterator<Item = &Transaction> {
    read.accounts.iter().flat_map(|account| &account.transactions)
}

/// What each account's rows add up to.
fn net_quantities(read: &Interpreted) -> Vec<(Security, Decimal)> {
    read.accounts.iter().flat_map(|account| account.net_quantities()).collect()
}

/// `is_all` if the journal has nothing else of the file's accounts.
pub fn understood(read: &Interpreted, is_all: bool) -> AnyView {
    let (agreed, failed): (Vec<_>, Vec<_>) = read.checks.iter().partition(|check| check.agrees);
    // The first is the most telling.
    let agreed = agreed.first().map(|check| format!(" {}", check.text));
    let failed = failed.iter().map(|check| notice(Tone::Caution, check.text.clone(), ()));
    let says_nothing_of_cash =
        transactions(read).next().is_some() && read.accounts.iter().all(|it| !it.lists_cash);
    let no_cash = (is_all && says_nothing_of_cash)
        .then(|| aside("It lists no deposits, so your return will leave out cash."));
    let holdings = holdings(read, is_all);
    let lead =
        (holdings.is_some() || agreed.is_some()).then(|| view! { <p>{holdings} {agreed}</p> });
    view! {
        <h2>{title(read)}</h2>
        {lead}
        {no_cash}
        {failed.collect_view()}
    }
    .into_any()
}

fn title(read: &Interpreted) -> String {
    let is_trade =
        |row: &&Transaction| matches!(row.kind, TransactionKind::Purchase | TransactionKind::Sale);
    let days: Vec<_> = transactions(read).filter(is_trade).map(|row| row.date).collect();
    let what = match days.len() {
        0 => format::count(transactions(read).count(), "transaction", "transactions"),
        trades => format::count(trades, "trade", "trades"),
    };
    let from = days.iter().copied().min().unwrap_or(read.from);
    let until = days.iter().copied().max().unwrap_or(read.until);
    if until.year() - from.year() > 1 {
        format!("{what}, {} to {}", from.year(), until.year())
    } else {
        what + &span((from, until))
    }
}

fn holdings(read: &Interpreted, is_all: bool) -> Option<AnyView> {
    transactions(read).find(|row| row.quantity.is_some())?;
    let sums = net_quantities(read);
    if !is_all {
        let count = format::count(sums.len(), "holding", "holdings");
        return Some(("It covers ", view! { <b>{count}</b> }, ".").into_any());
    }
    let held = sums.iter().filter(|(_, sum)| sum.is_sign_positive()).count();
    let oversold = (held < sums.len()).then(|| {
        let count = format::count(sums.len() - held, "holding", "holdings");
        format!(" The file seems to start midway: it sells more than it buys of {count}.")
    });
    let held = format::count(held, "position", "positions");
    // What was bought after such a sale is still held, though the sum is below zero.
    let start = if oversold.is_some() { "You hold at least " } else { "You hold " };
    Some((start, view! { <b>{held}</b> }, ".", oversold).into_any())
}

/// Importing confirms the guess.
pub fn guessed_columns(listing: &Listing) -> Option<AnyView> {
    let guesses = listing.guessed_columns.iter();
    let guesses: Vec<_> = guesses.map(|(name, meaning)| format!("“{name}” as {meaning}")).collect();
    let text =
        format!("By their values, Priors read {}. Check the transactions.", guesses.join(", "));
    (!guesses.is_empty()).then(|| notice(Tone::Plain, text, ()))
}

pub fn details(read: Memo<Interpreted>, listing: &Listing) -> AnyView {
    let unread = listing.unread_columns.join(", ");
    long_details("See the transactions", move || {
        let read = read.read();
        let sums = net_quantities(&read);
        let sums = (!sums.is_empty()).then(|| windowed(sums, WINDOW, quantities));
        let rows = windowed(transactions(&read).cloned().collect(), WINDOW, rows);
        let unread = (!unread.is_empty()).then(|| aside(format!("Columns not read: {unread}.")));
        view! { <div class="form">{sums} {rows} {unread}</div> }.into_any()
    })
}

/// Its name, with its ticker and code behind.
fn named(security: &Security) -> AnyView {
    let mut names = Vec::from_iter(security.name.clone());
    for other in [Some(security.symbol.to_string()), security.isin.clone()].into_iter().flatten() {
        if names.iter().all(|name| name.to_uppercase() != other) {
            names.push(other);
        }
    }
    let mut names = names.into_iter();
    let first = names.next();
    let others = names.map(|name| format!(" {name}")).collect::<String>();
    view! { {first} <span class="soft">{others}</span> }.into_any()
}

fn quantities(sums: &[(Security, Decimal)]) -> AnyView {
    let cells = |(security, sum): &(Security, Decimal)| {
        vec![named(security), format::signed_number(*sum).into_any()]
    };
    table("Holdings", &["Holding", "Quantity"], sums.iter().map(cells))
}

fn rows(rows: &[Transaction]) -> AnyView {
    let cells = |row: &Transaction| {
        let security = row.security.as_ref().map(|security| format!(", {}", security.symbol));
        let amount = row.amount.map(|amount| Money { amount, currency: row.currency });
        vec![
            (row.kind.label(), security).into_any(),
            format::date(row.date).into_any(),
            row.quantity.map(format::signed_number).into_any(),
            amount.map(format::signed_money).into_any(),
        ]
    };
    table("Transactions", &["Transaction", "Date", "Quantity", "Amount"], rows.iter().map(cells))
}
