//! Typing a snapshot in, starting from the last one, or correcting one.

use std::sync::Arc;

use leptos::prelude::*;
use priors_core::{
    Currency, Refusal, Thing,
    snapshot::{Cash, Position, Snapshot},
};

use crate::{
    app::route::Route,
    browser::clock,
    ui::{
        format,
        forms::{Form, Values, pair},
        fresh,
        layout::{aside, details, head, link},
        page::{editor, to_correct},
        toast::Saved,
    },
};

const BLANK_ROWS: usize = 3;

/// A value is shown only where it says more than quantity × price, as for a bond. Otherwise a
/// new price would be overruled by the old value.
fn values(snapshot: &Snapshot) -> Values {
    let mut values = Values::default()
        .with("account", &snapshot.account)
        .with("date", snapshot.date)
        .with("currency", snapshot.currency)
        .maybe("incomplete", (!snapshot.complete).then_some("yes"))
        .maybe("cutoff", snapshot.cutoff.as_ref())
        .maybe("valuation", snapshot.valuation.as_ref())
        .maybe("cash", snapshot.own_cash());
    for (at, position) in snapshot.positions.iter().enumerate() {
        values = values
            .with(&format!("symbol:{at}"), &position.symbol)
            .maybe(&format!("quantity:{at}"), position.quantity)
            .maybe(&format!("price:{at}"), position.price)
            .maybe(&format!("value:{at}"), position.unexplained_value(snapshot.currency));
    }
    values.with_rows(snapshot.positions.len() + 1)
}

fn position(
    values: &Values,
    at: usize,
    base: Option<&Snapshot>,
) -> Result<Option<Position>, Refusal> {
    let [quantity, price, value] =
        ["quantity", "price", "value"].map(|field| values.decimal(&format!("{field}:{at}")));
    let (quantity, price, value) = (quantity?, price?, value?);
    let Some(symbol) = values.checked(&format!("symbol:{at}"))? else {
        let had_one = base.is_some_and(|base| at < base.positions.len());
        let stray = !had_one && quantity.or(price).or(value).is_some();
        return if stray {
            Err(Refusal::invalid(format!("Row {} needs a symbol.", at + 1)))
        } else {
            Ok(None)
        };
    };
    let known = base.and_then(|base| {
        Some((base.positions.get(at).filter(|known| known.symbol == symbol)?, base.currency))
    });
    Ok(Some(match known {
        Some((known, currency)) => known.retyped(quantity, price, value, currency),
        None => Position { quantity, price, value, ..Position::new(symbol) },
    }))
}

fn read(values: &Values, base: Option<&Snapshot>) -> Result<Snapshot, Refusal> {
    let positions = (0..values.rows()).filter_map(|at| position(values, at, base).transpose());
    let typed = values.decimal("cash")?;
    let mut cash = base.map(|base| base.cash.clone()).unwrap_or_default();
    if base.and_then(Snapshot::own_cash) != typed {
        cash.retain(|cash| cash.currency.is_some());
        cash.extend(typed.map(|amount| Cash { amount, currency: None, label: None }));
    }
    Ok(Snapshot {
        account: values.text("account"),
        date: values.required("date", "the date")?,
        cutoff: values.optional("cutoff"),
        currency: values
            .checked::<Currency>("currency")?
            .ok_or(Refusal::Missing("the account's currency"))?,
        positions: positions.collect::<Result<_, _>>()?,
        cash,
        valuation: values.optional("valuation"),
        complete: !values.is_ticked("incomplete"),
    })
}

pub const CURRENCIES: [&str; 8] = ["USD", "EUR", "GBP", "CAD", "AUD", "CHF", "JPY", "INR"];

fn show(form: Form, base: Option<Arc<Snapshot>>, submit: &'static str) -> AnyView {
    let quoted = base.clone();
    let row = move |at: usize| {
        let unit = quoted.as_ref().and_then(|base| base.positions.get(at)?.currency);
        let number = |field: &str, label: &str| {
            form.number(&format!("{field}:{at}"), &format!("{label} {}", at + 1)).label_unseen()
        };
        let price = number("price", "Price").placeholder("Price");
        view! {
            <div class="position">
                {form
                    .line(&format!("symbol:{at}"), &format!("Symbol {}", at + 1))
                    .label_unseen()
                    .placeholder("Symbol")
                    .view()} {number("quantity", "Quantity").placeholder("Quantity").view()}
                {match unit {
                    Some(unit) => price.hint(format!("In {unit}")),
                    None => price,
                }
                    .view()} {number("value", "Value").placeholder("Value").view()}
            </div>
        }
        .into_any()
    };
    let summed = base.clone();
    let total = fresh(move || {
        let total = form
            .with(|values| read(values, summed.as_deref()))
            .ok()
            .and_then(|s| s.total_if_sound());
        view! { <p>"Total: " <b>{total.map_or("not known".into(), format::money)}</b></p> }
            .into_any()
    });
    let valued = pair((
        form.line("cutoff", "Time of day").hint("Only if the market was still open.").view(),
        form.line("valuation", "Valuation method").hint("Only if not at market prices.").view(),
    ));
    let fields = view! {
        <div class="pair tight">
            {form.line("account", "Account").view()} {form.date("date", "Date").view()}
            {form.line("currency", "Currency").suggest(CURRENCIES).view()}
        </div>
        {aside(
            "Give a value only where it is not quantity × price, as for a bond. Clear a symbol to remove its row.",
        )}
        <div class="position heads" aria-hidden="true">
            <span>"Symbol"</span>
            <span>"Quantity"</span>
            <span>"Price"</span>
            <span>"Value"</span>
        </div>
        {form.rows("Add a row", row)}
        {pair(form.number("cash", "Cash").view())}
        {total}
        {form.tick("incomplete", "This is only part of the account")}
        {details("Time and method", valued)}
        {form.reason()}
    };
    form.show(submit, fields, move |act, values| {
        act.type_snapshot(&read(values, base.as_deref())?, values.seen(), values.reason())?;
        Ok(Saved::new("Snapshot saved.").then(Route::Portfolio))
    })
}

pub fn new(last: Option<Thing<Snapshot>>) -> AnyView {
    let blank = Values::default().with("account", "Main").with_rows(BLANK_ROWS);
    let start = last
        .as_ref()
        .map_or(blank, |last| values(last))
        .with("date", clock::today())
        .with("cutoff", "");
    show(
        Form::new(format!("snapshot:{:?}", last.as_ref().map(Thing::digest)), start),
        last.map(|last| last.body),
        "Save snapshot",
    )
}

pub fn correct(snapshot: &Thing<Snapshot>) -> AnyView {
    let form = Form::new(
        format!("correct:{}", snapshot.id()),
        values(snapshot).correcting(Some(snapshot.digest())),
    );
    show(form, Some(snapshot.body.clone()), "Save correction")
}

pub fn new_page() -> AnyView {
    editor(|view, location| {
        let accounts = &view.portfolio().accounts;
        let wanted = location.get::<String>("account");
        let account = accounts
            .iter()
            .find(|account| wanted.as_ref().is_none_or(|name| account.name == *name));
        let last = account
            .filter(|_| location.get::<bool>("blank").is_none())
            .map(|account| account.latest().clone());
        let start = last.as_ref().map(|last| {
            let blank =
                link(Route::NewSnapshot.here().with("blank", true).href(), "Start empty instead");
            (
                format!(
                    "Starting from {} on {}. Bring the quantities and prices up to date. ",
                    last.account,
                    format::date(last.date)
                ),
                blank,
            )
        });
        Some((head("Type a snapshot", start, ()), new(last)).into_any())
    })
}

pub fn correction_page(id: priors_core::Digest) -> AnyView {
    editor(move |view, location| {
        let snapshot = to_correct::<Snapshot>(view, location, id)?;
        Some((head("Correct this snapshot", (), ()), correct(&snapshot)).into_any())
    })
}
