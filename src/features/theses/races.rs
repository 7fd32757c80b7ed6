//! How a thesis's symbols did against the benchmark.

use leptos::prelude::*;
use priors_core::{Thing, View, thesis::Thesis};

use crate::ui::{
    figure::Footnotes,
    format,
    layout::{card, table},
};

pub fn races(view: &View, thesis: &Thing<Thesis>) -> Option<AnyView> {
    let races = view.races(thesis);
    if races.is_empty() {
        return None;
    }
    let mut notes = Footnotes::default();
    let mut rows = Vec::new();
    for race in races {
        rows.push(vec![
            race.symbol.to_string().into_any(),
            notes.cell(race.raw, format::signed_percent),
            race.benchmark.to_string().into_any(),
            notes.cell(race.alpha, format::signed_percent),
        ]);
    }
    let since = format!("Since {}", format::date(thesis.start()));
    let table = table("Against the benchmark", &[&since, "Return", "Against", "Alpha"], rows);
    Some(card((table, notes.list())))
}
