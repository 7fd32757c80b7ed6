//! The user's own words: something from long ago, and the last note that is not filed.

use leptos::prelude::*;
use priors_core::{Symbol, View, home::Recollection, markup::without_direction_controls};
use rust_decimal::Decimal;

use crate::{
    app::route::Route,
    features::later::Action,
    ui::{
        byline, figure, format,
        layout::{link, section},
        quiet_button, writing,
    },
};

pub fn recollection(view: &View) -> Option<AnyView> {
    let Recollection { record, written_on, years_ago, words, since, .. } = view.recollection()?;
    // The note to file is just below, and is not shown twice.
    if view.loose_notes(1).items.iter().any(|note| note.history.contains(record)) {
        return None;
    }
    let when = match years_ago {
        Some(1) => "A year ago".into(),
        Some(years) => format!("{years} years ago"),
        None => format!("In {}", format::month(written_on)),
    };
    let since = since.and_then(|(symbol, lead)| {
        let sentence = what_happened(view, &symbol, *lead.value()?);
        Some(view! { <p class="soft small">{sentence} {figure::caveats(lead.reasons())}</p> })
    });
    let quotation = view! {
        <a class="quote" dir="auto" href=Route::Record(record).href()>
            {format!("“{}”", without_direction_controls(&words))}
        </a>
    };
    Some(section(format!("{when} you wrote"), (quotation, since)))
}

fn what_happened(view: &View, symbol: &Symbol, lead: Decimal) -> String {
    let name = view.called(symbol);
    let points = lead.saturating_mul(Decimal::ONE_HUNDRED).round();
    if points.is_zero() {
        return format!("{name} has kept level with the index since.");
    }
    let verb = if points.is_sign_negative() { "trailed" } else { "beaten" };
    let unit = if points.abs() == Decimal::ONE { "point" } else { "points" };
    format!("{name} has {verb} the index by {} {unit} since.", format::number(points.abs()))
}

/// Its own page has the rest of its words, and the other ways to file it.
pub fn last_note(view: &View) -> Option<AnyView> {
    let loose = view.loose_notes(1);
    let note = loose.items.first()?;
    let parts = note.title().into_iter().chain([note.body()]).filter(|part| !part.is_empty());
    let words = parts.collect::<Vec<_>>().join(" · ");
    let others = (loose.total > 1).then(|| {
        let all = Route::Timeline.here().with("type", "note").href();
        link(all, format!("{} more", format::number((loose.total - 1).into())))
    });
    let file = quiet_button("File as evidence", Action::FileAsEvidence(note.clone()).handler());
    let content = view! {
        <a class="clip" dir="auto" href=Route::Record(note.digest()).href()>
            {without_direction_controls(words.trim())}
        </a>
        <div class="links">{writing(file)} {byline::voice(view, note.entry())} {others}</div>
    };
    Some(section("Notes to file", content))
}
