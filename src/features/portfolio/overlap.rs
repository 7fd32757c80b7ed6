//! How far funds hold the same things.

use std::collections::BTreeMap;

use chrono::NaiveDate;
use leptos::prelude::*;
use priors_core::{
    Symbol, Thing, View,
    figure::Figure,
    fund::{Fund, Shared},
};

use crate::{
    app::{app, route::Route},
    ui::{
        self, charts, dialog, format,
        layout::{aside, card, empty, link_button, padded, section, table, windowed},
        writing,
    },
};

const TITLE: &str = "Overlap between funds";

pub fn between_funds(view: &View, from: Option<NaiveDate>, to: NaiveDate) -> AnyView {
    let funds = view.funds();
    if funds.len() < 2 {
        let advice = "Import the holdings files of two funds, from their issuers' sites, to see \
                      how far they overlap.";
        let import = writing(link_button(Route::Import.href(), "Import holdings"));
        return section(TITLE, empty(advice, import));
    }
    let total_overlap = |first: &Symbol, second: &Symbol| {
        let overlap = view.overlap_on(funds.get(first)?, funds.get(second)?, to)?;
        Some(overlap.map(|overlap| overlap.total))
    };
    let symbols: Vec<_> = funds.keys().cloned().collect();
    let matrix = charts::matrix(&symbols, total_overlap, move |first, second| {
        open_shared_holdings(first.clone(), second.clone(), to);
    });
    let changes = from.and_then(|from| largest_changes(view, &funds, from, to));
    section(TITLE, card((matrix, changes)))
}

fn largest_changes(
    view: &View,
    funds: &BTreeMap<Symbol, Vec<Thing<Fund>>>,
    from: NaiveDate,
    to: NaiveDate,
) -> Option<AnyView> {
    let mut changes = Vec::new();
    for (at, (first, first_files)) in funds.iter().enumerate() {
        for (second, second_files) in funds.iter().skip(at + 1) {
            let change = view.overlap_change(first_files, second_files, from, to);
            if let Some(change) = change.as_ref().and_then(Figure::value) {
                changes.push((format!("{first} and {second}"), *change));
            }
        }
    }
    let chart = charts::largest_moves("Change in overlap", changes)?;
    Some(padded((aside(format!("Since {}:", format::date(from))), chart)))
}

fn open_shared_holdings(first: Symbol, second: Symbol, day: NaiveDate) {
    let title = format!("What {first} and {second} share");
    dialog::open(title, move || shared_holdings(&first, &second, day));
}

fn shared_holdings(first: &Symbol, second: &Symbol, day: NaiveDate) -> AnyView {
    let overlap = app().read(|view| {
        let funds = view.funds();
        view.overlap_on(funds.get(first)?, funds.get(second)?, day)
    });
    let Some(overlap) = overlap.as_ref().and_then(Figure::value) else {
        return ui::nothing();
    };
    let method = aside(format!(
        "The overlap, {}, is the sum of the smaller weight of each holding that they share.",
        format::percent(overlap.total)
    ));
    let first = first.clone();
    let second = second.clone();
    let list = windowed(overlap.shared.clone(), 15, move |shared| {
        let columns = ["Holding", first.as_str(), second.as_str(), "Smaller"];
        table("Shared holdings", &columns, shared.iter().map(shared_cells))
    });
    (method, list).into_any()
}

fn shared_cells(holding: &Shared) -> Vec<AnyView> {
    vec![
        holding.symbol.to_string().into_any(),
        format::percent(holding.weights[0]).into_any(),
        format::percent(holding.weights[1]).into_any(),
        format::percent(holding.smaller).into_any(),
    ]
}
