//! What one snapshot holds.

use leptos::prelude::*;
use priors_core::{
    Money, View,
    snapshot::{Position, Snapshot},
    valuation::{Valuation, Valued},
};

use crate::ui::{self, figure::Footnotes, format, layout::*, text};

pub fn or_dash(text: Option<String>) -> AnyView {
    text.unwrap_or_else(|| "–".into()).into_any()
}

pub fn price(position: &Position) -> Option<String> {
    let unit = position.currency.map(|currency| format!(" {currency}")).unwrap_or_default();
    position.price.map(|price| format::price(price) + &unit)
}

pub fn holdings(view: &View, snapshot: &Snapshot) -> AnyView {
    let (whole, Valuation { holdings, total, .. }) = (snapshot.clone(), view.valuation(snapshot));
    windowed(holdings, WINDOW, move |holdings| {
        let mut notes = Footnotes::default();
        let mut rows = Vec::new();
        for Valued { position, value, weight } in holdings {
            let name =
                position.name.clone().map(|name| view! { <small class="clip">{name}</small> });
            rows.push(vec![
                (
                    text::symbol(&position.symbol),
                    position.share_class.as_ref().map(|class| format!(" class {class}")),
                    name,
                )
                    .into_any(),
                notes.cell(value.clone(), format::money),
                notes.cell(weight.clone(), format::percent),
                or_dash(position.quantity.map(format::number)),
                or_dash(price(position)),
            ]);
        }
        for cash in &whole.cash {
            let label = cash
                .label
                .clone()
                .filter(|label| !label.eq_ignore_ascii_case("cash"))
                .map(|label| view! { <small class="clip">{label}</small> });
            let money =
                Money { amount: cash.amount, currency: cash.currency.unwrap_or(whole.currency) };
            rows.push(vec![("Cash", label).into_any(), format::money(money).into_any()]);
        }
        rows.push(vec![
            view! { <b>"Total"</b> }.into_any(),
            view! { <b>{notes.cell(total.clone(), format::money)}</b> }.into_any(),
        ]);
        rows.iter_mut().for_each(|row| row.resize_with(5, ui::nothing));
        card((
            table("Holdings", &["Position", "Value", "Weight", "Quantity", "Price"], rows),
            notes.list(),
        ))
    })
}
