//! How a thesis's symbols did against the benchmark.

use leptos::prelude::*;
use priors_core::{Thing, View, thesis::Thesis};

use crate::ui::{figure::Footnotes, format, layout::*};

pub fn races(view: &View, thesis: &Thing<Thesis>) -> Option<AnyView> {
    let mut notes = Footnotes::default();
    let cells = |race: priors_core::benchmark::Race| {
        vec![
            race.symbol.to_string().into_any(),
            notes.cell(race.raw, format::signed_percent),
            race.benchmark.to_string().into_any(),
            notes.cell(race.alpha, format::signed_percent),
        ]
    };
    let rows: Vec<_> = view.races(thesis).into_iter().map(cells).collect();
    let since = format!("Since {}", format::date(thesis.start()));
    (!rows.is_empty()).then(|| {
        card((
            table("Against the benchmark", &[&since, "Return", "Against", "Alpha"], rows),
            notes.list(),
        ))
    })
}
