//! The preview of a positions file. It asks only for what the file lacks.

use std::sync::Arc;

use leptos::prelude::*;
use priors_core::{
    Act, Change, Money, Refusal, Source,
    portfolio::Account as Known,
    snapshot::{Position, Snapshot},
};
use priors_import::positions::{Account, Positions};
use rust_decimal::Decimal;

use crate::{
    features::portfolio::{snapshot, snapshot_form::CURRENCIES},
    ui::{
        format,
        forms::{self, Form, Values},
        layout::*,
        live,
    },
};

fn snapshot_of(read: &Positions, at: usize, values: &Values) -> Result<Snapshot, Refusal> {
    let date = values.required("date", "the date of these positions")?;
    let currency = values
        .checked(&format!("currency:{at}"))?
        .ok_or(Refusal::Missing("the account's currency"))?;
    Ok(read.accounts[at].snapshot(
        &values.text(&format!("account:{at}")),
        date,
        read.cutoff.clone(),
        currency,
    ))
}

pub fn start(read: &Positions, known: &[Known], start: Values) -> Values {
    read.accounts.iter().enumerate().fold(
        start.maybe("date", read.suggested_date),
        |start, (at, account)| {
            let name = account
                .name
                .as_deref()
                .or(known.first().filter(|_| known.len() == 1).map(|only| only.name.as_str()));
            let before = known
                .iter()
                .find(|known| Some(known.name.as_str()) == name)
                .map(|known| known.latest().currency);
            start.with(&format!("account:{at}"), name.unwrap_or("Main")).maybe(
                &format!("currency:{at}"),
                account.currency.or(before).or(account.suggested_currency),
            )
        },
    )
}

pub fn fields(form: Form, read: &Positions, known: &[Known]) -> AnyView {
    let read = Arc::new(read.clone());
    let from = read.source.as_ref().map(|source| format!(" from {source}")).unwrap_or_default();
    let on =
        read.as_of.map(|date| format!(", as of {}", format::full_date(date))).unwrap_or_default();
    let summary = view! { <p>{format!("{}{from}{on}.", format::count(read.count(), "position", "positions"))}</p> };
    let date = read.as_of.is_none().then(|| {
        forms::pair(
            form.date("date", "Date of these positions").hint("The file does not say.").view(),
        )
    });
    let names: Vec<_> = known.iter().map(|account| account.name.clone()).collect();
    let accounts =
        (0..read.accounts.len()).map(|at| account(form, &read, at, &names)).collect_view();
    let cut = read.lacks_total.then(|| {
        notice(
            Tone::Caution,
            "It lacks the total that this broker ends with, so it may be cut off.",
            (),
        )
    });
    (summary, cut, date, accounts, mismatch(read.mismatch())).into_any()
}

pub fn write(
    act: &mut Act,
    read: &Positions,
    values: &Values,
    source: &Source,
) -> Result<(), Refusal> {
    let snapshots = (0..read.accounts.len()).map(|at| snapshot_of(read, at, values));
    act.import_snapshots(&snapshots.collect::<Result<Vec<_>, _>>()?, source)
}

fn mismatch(by: Option<Decimal>) -> Option<AnyView> {
    let (size, way) = by.map(|by| {
        (format::fixed(by.abs(), 2), if by.is_sign_negative() { "less" } else { "more" })
    })?;
    Some(notice(
        Tone::Caution,
        format!("The rows add up to {size} {way} than the file's own total. Priors uses the rows."),
        (),
    ))
}

fn total(account: &Account) -> String {
    let total = account.total();
    let show = |amount: &Decimal| {
        account.currency.map_or_else(
            || format::fixed(*amount, 2),
            |currency| format::money(Money { amount: *amount, currency }),
        )
    };
    let agrees = if account.stated_total.is_some() && account.mismatch().is_none() {
        ", which matches the file's own total"
    } else {
        ""
    };
    let why_not = || {
        total
            .caveats()
            .iter()
            .fold("It has no total.".into(), |text: String, why| format!("{text} {why}"))
    };
    total.value().map_or_else(why_not, |amount| format!("{} with cash{agrees}.", show(amount)))
}

fn account(form: Form, read: &Arc<Positions>, at: usize, known: &[String]) -> AnyView {
    let account = &read.accounts[at];
    let hint = if account.name.is_some() {
        "Snapshots compare within one account name."
    } else {
        "The file does not say."
    };
    let name = form.line(&format!("account:{at}"), "Account").suggest(known).hint(hint).view();
    let currency = account.currency.is_none().then(|| {
        form.line(&format!("currency:{at}"), "Currency")
            .suggest(CURRENCIES)
            .hint("The file does not say for sure.")
            .view()
    });
    let summary = format!(
        "{}. {}",
        format::count(account.positions.len(), "position", "positions"),
        total(account)
    );
    let shared = Arc::clone(read);
    let typed = Memo::new(move |_| form.with(|values| snapshot_of(&shared, at, values).ok()));
    let effect = live(move |view| {
        let revises =
            typed.get().is_some_and(|typed| matches!(view.change(&typed), Change::Revises(_)));
        revises
            .then(|| {
                notice(
                    Tone::Caution,
                    "This account already has other figures for that day. Importing corrects \
                     them, and keeps both.",
                    (),
                )
            })
            .into_any()
    });
    let rows = windowed(account.positions.clone(), WINDOW, |positions| {
        let cells = |p: &Position| {
            vec![
                p.symbol.to_string().into_any(),
                snapshot::or_dash(p.quantity.map(format::number)),
                snapshot::or_dash(snapshot::price(p)),
                snapshot::or_dash(p.value.or(p.local_value).map(format::price)),
            ]
        };
        table(
            "Rows",
            &["Position", "Quantity", "Price", "Stated value"],
            positions.iter().map(cells),
        )
    });
    let effect = (effect, details("See the rows", rows));
    view! {
        <div class="form inset">
            {forms::pair((name, currency))}<p>{summary}</p>{mismatch(account.mismatch())}
            {effect}
        </div>
    }
    .into_any()
}
