//! What one snapshot holds.

use leptos::prelude::*;
use priors_core::{
    Currency, Money, View,
    snapshot::{Cash, Position, Snapshot},
    valuation::{Valuation, Valued},
};

use crate::ui::{
    self,
    figure::Footnotes,
    format,
    layout::{WINDOW, card, table, windowed},
    text,
};

const COLUMNS: [&str; 5] = ["Position", "Value", "Weight", "Quantity", "Price"];

pub fn or_dash(text: Option<String>) -> AnyView {
    text.unwrap_or_else(|| "–".into()).into_any()
}

pub fn price(position: &Position) -> Option<String> {
    let price = format::price(position.price?);
    Some(match position.currency {
        Some(currency) => format!("{price} {currency}"),
        None => price,
    })
}

pub fn holdings(view: &View, snapshot: &Snapshot) -> AnyView {
    let Valuation { holdings, total, .. } = view.valuation(snapshot);
    let cash = snapshot.cash.clone();
    let currency = snapshot.currency;
    windowed(holdings, WINDOW, move |holdings| {
        let mut notes = Footnotes::default();
        let mut rows = Vec::new();
        for holding in holdings {
            rows.push(holding_cells(holding, &mut notes));
        }
        for cash in &cash {
            rows.push(cash_cells(cash, currency));
        }
        rows.push(vec![
            view! { <b>"Total"</b> }.into_any(),
            view! { <b>{notes.cell(total.clone(), format::money)}</b> }.into_any(),
        ]);
        for row in &mut rows {
            row.resize_with(COLUMNS.len(), ui::nothing);
        }
        card((table("Holdings", &COLUMNS, rows), notes.list()))
    })
}

fn holding_cells(holding: &Valued, notes: &mut Footnotes) -> Vec<AnyView> {
    let position = &holding.position;
    let class = position.share_class.as_ref().map(|class| format!(" class {class}"));
    let name = position.name.clone().map(|name| view! { <small class="clip">{name}</small> });
    vec![
        (text::symbol(&position.symbol), class, name).into_any(),
        notes.cell(holding.value.clone(), format::money),
        notes.cell(holding.weight.clone(), format::percent),
        or_dash(position.quantity.map(format::number)),
        or_dash(price(position)),
    ]
}

fn cash_cells(cash: &Cash, account_currency: Currency) -> Vec<AnyView> {
    let label = cash
        .label
        .clone()
        .filter(|label| !label.eq_ignore_ascii_case("cash"))
        .map(|label| view! { <small class="clip">{label}</small> });
    let money = Money { amount: cash.amount, currency: cash.currency.unwrap_or(account_currency) };
    vec![("Cash", label).into_any(), format::money(money).into_any()]
}
