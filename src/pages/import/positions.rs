//! The preview of a positions file. It asks only for what the file lacks.

use std::sync::Arc;

use leptos::prelude::*;
use priors_core::{Change, Money, Refusal, Source, snapshot::Snapshot};
use priors_import::positions::{Account, Positions};
use rust_decimal::Decimal;

use super::offered::{NOTHING_NEW, Offered, left_out};
use crate::{
    app::app,
    components::{fresh, layout::*, snapshot, toast::Saved},
    format,
    forms::{Form, Values, snapshot::CURRENCIES},
    route::Route,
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

pub fn preview(file: Offered, read: Positions) -> AnyView {
    let (read, known) = (Arc::new(read), app().read(|view| view.portfolio().accounts));
    let mut start = Values::default().maybe("date", read.suggested_date);
    for (at, account) in read.accounts.iter().enumerate() {
        let name = account
            .name
            .as_deref()
            .or(known.first().filter(|_| known.len() == 1).map(|only| only.name.as_str()));
        let before = known
            .iter()
            .find(|known| Some(known.name.as_str()) == name)
            .map(|known| known.latest().currency);
        start = start.with(&format!("account:{at}"), name.unwrap_or("Main")).maybe(
            &format!("currency:{at}"),
            account.currency.or(before).or(account.suggested_currency),
        );
    }
    let form = Form::passing(start);

    let from = read.source.as_ref().map(|source| format!(" from {source}")).unwrap_or_default();
    let on =
        read.as_of.map(|date| format!(", as of {}", format::full_date(date))).unwrap_or_default();
    let summary = view! { <p>{format!("{}{from}{on}.", format::count(read.count(), "position", "positions"))}</p> };
    let date = read.as_of.is_none().then(|| {
        crate::forms::pair(
            form.date("date", "Date of these positions").hint("The file does not say.").view(),
        )
    });
    let names: Vec<_> = known.into_iter().map(|account| account.name).collect();
    let accounts =
        (0..read.accounts.len()).map(|at| account(form, &read, at, &names)).collect_view();
    let fields = (summary, date, accounts, mismatch(read.mismatch()), left_out(&read.left_out));

    let submit = if read.accounts.len() == 1 { "Import snapshot" } else { "Import snapshots" };
    form.show(submit, fields, move |act, values| {
        let snapshots = (0..read.accounts.len())
            .map(|at| snapshot_of(&read, at, values))
            .collect::<Result<Vec<_>, _>>()?;
        act.import_snapshots(&snapshots, &Source::file(&file.name))?;
        let message =
            file.receipt(act)?.map_or(NOTHING_NEW.into(), |_| format!("Imported {}.", file.name));
        Ok(file.imported(Saved::new(message), Route::Portfolio))
    })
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
    let effect = fresh(move || {
        let Some(typed) = typed.get() else { return crate::components::nothing() };
        let effect = match app().read(|view| view.snapshot_change(&typed)) {
            Change::New => None,
            Change::Same(_) => Some(notice(Tone::Plain, NOTHING_NEW, ())),
            Change::Revises(_) => Some(notice(
                Tone::Caution,
                "This account already has other figures for that day. Importing corrects them, and keeps both.",
                (),
            )),
        };
        (effect, details("See the rows", snapshot::holdings(&typed))).into_any()
    });
    view! { <div class="form inset">{crate::forms::pair((name, currency))}<p>{summary}</p>{mismatch(account.mismatch())}{effect}</div> }.into_any()
}
