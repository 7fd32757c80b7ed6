//! The whole journal's decisions, transactions and holdings, a sheet for each.

use super::{Cell, blank, cash_row, csv, number, optional_text, position_row, text};
use crate::{
    calls::{call::Call, decision::Verb},
    holdings::{
        book::{Holding, Owned},
        snapshot::Snapshot,
        transaction::Transaction,
    },
    kernel::{View, Voice},
    value::{Money, figure::Figure},
};

pub(crate) fn decisions(view: &View) -> Vec<u8> {
    let header = "Date,Symbol,Decision,Reasoning,Thesis,By,Horizon (trading days),Measured after \
                  (trading days),Return,Against the benchmark,Verdict,Lessons,Size,Price,Price \
                  currency,Target,Target currency,Target date,Confidence";
    let mut calls: Vec<_> = view.calls().iter().collect();
    calls.sort_by_key(|call| call.terms.decided_on);
    csv(header, calls.into_iter().map(|call| decision_row(view, call)))
}

fn decision_row(view: &View, call: &Call) -> Vec<Cell> {
    let first = call.decision.history.first();
    let outcome = call.outcome();
    let details = view.details(&call.decision);
    let lessons: Vec<_> = call.lessons.iter().map(|lesson| lesson.text.as_str()).collect();
    vec![
        text(call.terms.decided_on),
        text(&call.terms.symbol),
        optional_text(view.verb(&call.decision).map(Verb::label)),
        text(call.decision.reason_and_edit()),
        optional_text(call.thesis.as_ref().map(|thesis| &thesis.title)),
        text(if first.voice == Voice::User { "Me".into() } else { view.author_name(first) }),
        text(call.terms.horizon),
        optional_text(outcome.map(|outcome| outcome.days)),
        number(outcome.map(|outcome| outcome.window.raw())),
        number(outcome.map(|outcome| outcome.window.alpha())),
        text(call.judgement()),
        text(lessons.join("\n")),
        optional_text(details.size),
        number(details.price.map(|price| price.amount)),
        optional_text(details.price.map(|price| price.currency)),
        number(details.target.map(|target| target.price)),
        optional_text(details.target.map(|target| target.currency)),
        optional_text(details.target.map(|target| target.by)),
        number(details.confidence),
    ]
}

pub(crate) fn transactions(view: &View) -> Vec<u8> {
    let header = "Account,Date,Time,Type,Symbol,Name,ISIN,Quantity,Price,Price currency,Amount,Fee,\
                  Currency,Exchange rate,Split ratio,Multiplier,Short";
    let all = view.registers().iter().flat_map(|register| &register.transactions);
    csv(header, all.map(transaction_row))
}

fn transaction_row(row: &Transaction) -> Vec<Cell> {
    let security = row.security.as_ref();
    vec![
        text(&row.account),
        text(row.date),
        optional_text(row.time),
        text(row.kind.label()),
        optional_text(security.map(|it| &it.symbol)),
        optional_text(security.and_then(|it| it.name.as_ref())),
        optional_text(security.and_then(|it| it.isin.as_ref())),
        number(row.quantity),
        number(row.price),
        optional_text(row.price.map(|_| row.price_currency.unwrap_or(row.currency))),
        number(row.amount),
        number(row.fee),
        text(row.currency),
        number(row.rate),
        number(row.ratio),
        number(row.multiplier),
        optional_text(row.short.then_some("yes")),
    ]
}

/// What each account holds today, in the currency that was paid, so that no rate is needed.
pub(crate) fn holdings(view: &View) -> Vec<u8> {
    let header = "Account,As of,Symbol,Name,ISIN,Quantity,Value,Currency,Cost basis,Unrealised \
                  gain,Priced on,Known from,Caveats";
    let today = view.today();
    let mut rows = Vec::new();
    for account in view.owned(None, today).map(|all| all.accounts.clone()).unwrap_or_default() {
        let Some(owned) = view.owned(Some(&account), today) else { continue };
        let held = owned.held.iter().map(holding_cells);
        let start = [text(&account), text(today)];
        rows.extend(held.chain(cash_cells(&owned)).map(|cells| [&start[..], &cells].concat()));
    }
    csv(header, rows)
}

fn holding_cells(holding: &Holding) -> Vec<Cell> {
    let stated = holding.own_value.value().or(holding.cost.value());
    let currency = stated.map(|money| money.currency);
    let money = |figure: &Figure<Money>| {
        number(figure.value().filter(|it| Some(it.currency) == currency).map(|it| it.amount))
    };
    vec![
        text(&holding.symbol),
        optional_text(holding.name.as_ref()),
        optional_text(holding.isin.as_ref()),
        number(holding.quantity),
        money(&holding.own_value),
        optional_text(currency),
        money(&holding.cost),
        money(&holding.unrealised),
        optional_text(holding.price.as_ref().map(|quote| quote.date)),
        text(if holding.worked_out { "transactions" } else { "a statement" }),
        text(holding.own_value.reasons().join(" ")),
    ]
}

fn cash_cells(owned: &Owned) -> impl Iterator<Item = Vec<Cell>> {
    let cash = owned.by_currency.iter().filter_map(|totals| totals.cash.value());
    cash.filter(|cash| !cash.amount.is_zero()).map(|cash| {
        vec![
            text("Cash"),
            blank(),
            blank(),
            blank(),
            number(Some(cash.amount)),
            text(cash.currency),
        ]
    })
}

/// Every snapshot, one below another.
pub(crate) fn statements(view: &View) -> Vec<u8> {
    let header = "Account,As of,Symbol,Name,ISIN,CUSIP,Share class,Quantity,Price,Currency,Value,\
                  Cost basis,Account currency";
    let mut snapshots = view.all::<Snapshot>().listed();
    snapshots.sort_by(|a, b| (&a.account, a.date).cmp(&(&b.account, b.date)));
    let rows = snapshots.iter().flat_map(|snapshot| {
        let positions = snapshot.positions.iter().map(move |it| position_row(snapshot, it));
        let cash = snapshot.cash.iter().map(move |it| cash_row(snapshot, it));
        positions.chain(cash).map(move |mut row| {
            row.resize(header.matches(',').count(), blank());
            row.push(text(snapshot.currency));
            row
        })
    });
    csv(header, rows)
}
