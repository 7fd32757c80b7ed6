//! Transactions in words: a table of them, and all that one says.

use leptos::prelude::*;
use priors_core::{
    Money, Record, View,
    trade::Line,
    transaction::{Transaction, TransactionKind},
};
use rust_decimal::Decimal;

use crate::{
    app::route::Route,
    features::{decisions::trades, portfolio::instrument},
    ui::{
        format,
        layout::{facts, link, table},
    },
};

const COLUMNS: [&str; 4] = ["Transaction", "Date", "Amount", "Why"];

/// "Bought Eaton", "Dividend from Eaton", "Deposit".
pub fn title(view: &View, transaction: &Transaction) -> String {
    let label = transaction.kind.label();
    let Some(security) = &transaction.security else { return label.into() };
    let name = view.name_of_security(security).unwrap_or(security.symbol.as_str());
    match transaction.kind {
        TransactionKind::Purchase => format!("Bought {name}"),
        TransactionKind::Sale if transaction.short => format!("Sold {name} short"),
        TransactionKind::Sale => format!("Sold {name}"),
        TransactionKind::Dividend | TransactionKind::Interest => format!("{label} from {name}"),
        TransactionKind::Fee | TransactionKind::Tax => format!("{label} on {name}"),
        TransactionKind::Split => format!("{label} of {name}"),
        _ => format!("{label}: {name}"),
    }
}

fn price(transaction: &Transaction) -> Option<Money> {
    let currency = transaction.price_currency.unwrap_or(transaction.currency);
    Some(Money { amount: transaction.price?, currency })
}

fn money(transaction: &Transaction, amount: Decimal) -> Money {
    Money { amount, currency: transaction.currency }
}

fn size(transaction: &Transaction) -> Option<String> {
    if let Some(ratio) = transaction.ratio.filter(|_| transaction.quantity.is_none()) {
        return Some(format!("{} for 1", format::number(ratio)));
    }
    let quantity = transaction.quantity?;
    Some(match transaction.kind {
        TransactionKind::Split => format::signed_number(quantity),
        _ => format::shares_at(quantity.abs(), price(transaction)),
    })
}

pub fn list(view: &View, lines: &[Line]) -> AnyView {
    let names_accounts = view.registers().len() > 1;
    let rows = lines.iter().map(|line| cells(view, line, names_accounts));
    view! { <div class="bare transactions">{table("Transactions", &COLUMNS, rows)}</div> }
        .into_any()
}

fn cells(view: &View, line: &Line, names_account: bool) -> Vec<AnyView> {
    let transaction = line.transaction;
    let account = names_account.then(|| transaction.account.clone());
    let below: Vec<_> = [size(transaction), account].into_iter().flatten().collect();
    let what = view! {
        {link(Route::Record(line.digest).href(), title(view, transaction))}
        <small class="under">{below.join(" · ")}</small>
    };
    let amount = transaction.amount.map(|amount| format::signed_money(money(transaction, amount)));
    vec![
        what.into_any(),
        format::full_date(transaction.date).into_any(),
        amount.into_any(),
        line.order.map(trades::reason).into_any(),
    ]
}

/// Nothing unless it is a transaction, or a deposit or withdrawal that stands.
pub fn in_full(view: &View, record: &Record) -> Option<AnyView> {
    let stored = record.body::<Transaction>();
    let transaction =
        stored.as_deref().or_else(|| Some(view.line(record.digest())?.transaction))?;
    let mut day = format::full_date(transaction.date);
    if let Some(time) = transaction.time {
        day += &format!(", {time}");
    }
    let account = view.account_name(&transaction.account);
    let of_account = Route::Transactions.here().with("account", &account).href();
    let security = transaction.security.as_ref();
    let instrument = security.map(|it| instrument::named(&it.symbol, it.name.as_deref()));
    let mut terms = vec![("Date", day.into_any()), ("Account", link(of_account, account))];
    terms.extend(instrument.map(|instrument| ("Holding", instrument)));
    for (term, figure) in figures(transaction) {
        terms.extend(figure.map(|figure| (term, figure.into_any())));
    }
    terms.extend(view.order_of(record.digest()).map(|order| ("Why", trades::reason(order))));
    Some(facts(terms))
}

fn figures(transaction: &Transaction) -> [(&'static str, Option<String>); 8] {
    let Transaction { quantity, ratio, multiplier, amount, fee, rate, .. } = *transaction;
    [
        ("ISIN", transaction.security.as_ref().and_then(|security| security.isin.clone())),
        ("Quantity", quantity.map(format::signed_number)),
        ("New shares for each old", ratio.map(format::number)),
        (
            "Price",
            price(transaction).map(|it| format!("{} {}", format::price(it.amount), it.currency)),
        ),
        ("Multiplier", multiplier.map(format::number)),
        ("Exchange rate", rate.map(format::number)),
        ("Fees and taxes", fee.map(|fee| format::money(money(transaction, fee)))),
        ("Change in cash", amount.map(|amount| format::signed_money(money(transaction, amount)))),
    ]
}
