//! How a thesis's symbols did against the index.

use leptos::prelude::*;
use priors_core::{
    Thing, View,
    benchmark::{Basket, BasketDay, Race},
    figure::Caveat,
    thesis::Thesis,
};
use rust_decimal::Decimal;

use crate::{
    features::{market::prices, portfolio::instrument},
    ui::{
        charts::{Chart, Point, Stroke, float, series, tick},
        figure, format,
        layout::{aside, section_with, table, toned},
    },
};

/// Nothing for a thesis with no symbols, or on the day that it starts.
pub(super) fn against_the_index(view: &View, thesis: &Thing<Thesis>) -> Option<AnyView> {
    if thesis.symbols.is_empty() || thesis.start() >= view.today() {
        return None;
    }
    let races = view.races(thesis);
    let caveats: Vec<_> = races.iter().flat_map(|race| race.alpha.caveats()).cloned().collect();
    let picture = view.basket(thesis).map(|it| (sentence(view, thesis, &it), chart(&it)));
    let content = results(view, thesis, &races).map_or_else(
        || aside("With prices since the thesis began, this shows how it has done."),
        |table| (picture, table).into_any(),
    );
    Some(section_with("Against the index", prices::supply(&caveats), content))
}

/// The table alone.
pub(super) fn races(view: &View, thesis: &Thing<Thesis>) -> Option<AnyView> {
    results(view, thesis, &view.races(thesis))
}

/// "Equal amounts of each are 13.9 points ahead of the index."
fn sentence(view: &View, thesis: &Thing<Thesis>, basket: &Basket) -> AnyView {
    let subject = match basket.symbols.as_slice() {
        [only] => view.called(only),
        all if all.len() == thesis.symbols.len() => "Equal amounts of each".into(),
        priced => format!("Equal amounts of the {} with prices", priced.len()),
    };
    let verb = match (view.closing(thesis), basket.symbols.len()) {
        (_, 1) if basket.cut_short_on.is_some() => "was",
        _ if basket.cut_short_on.is_some() => "were",
        (Some(_), _) => "ended",
        (None, 1) => "is",
        (None, _) => "are",
    };
    let points = format::fixed(basket.lead.abs().saturating_mul(Decimal::ONE_HUNDRED), 1);
    let way = if basket.lead < Decimal::ZERO { "behind" } else { "ahead of" };
    let lead = toned(basket.lead, format!("{points} points {way}"));
    let races = view.races(thesis);
    let caveats = races.iter().flat_map(|race| race.alpha.caveats());
    let jumps = caveats
        .filter(|caveat| matches!(caveat, Caveat::UnexplainedJump(..) | Caveat::Unjoined(..)));
    let mut jumps: Vec<_> = jumps.map(format::message).collect();
    jumps.dedup();
    let jumps = jumps.into_iter().map(aside).collect_view();
    let when = basket.cut_short_on.map(|day| format!(" on {}", format::date(day)));
    view! { <p class="lead">{format!("{subject} {verb} ")}{lead}" the index"{when}"."</p> {jumps} }
        .into_any()
}

fn chart(basket: &Basket) -> Option<AnyView> {
    let line = |name, change: fn(&BasketDay) -> Decimal| {
        let point = |day: &BasketDay| Point {
            date: day.date,
            y: float(change(day)),
            value: format::short_percent(change(day)).into(),
        };
        series(name, basket.days.iter().map(point))
    };
    let lines = vec![
        line("The thesis", |day| day.own),
        line("The index", |day| day.index).drawn_as(Stroke::Benchmark),
    ];
    Chart::scaled(lines, tick(format::percent)).draw()
}

/// Nothing, if no symbol has a return.
fn results(view: &View, thesis: &Thing<Thesis>, races: &[Race]) -> Option<AnyView> {
    races.iter().find_map(|race| race.raw.value())?;
    let rows = races.iter().map(|race| {
        let raw = race.raw.value().map_or("–".into(), |raw| format::short_percent(*raw));
        let lead = race.alpha.value().map(|lead| toned(*lead, format::short_percent(*lead)));
        let mut reasons = race.alpha.reasons();
        reasons.push(format!("Its return less that of the index, {}.", race.benchmark));
        vec![
            instrument::named(&race.symbol, view.name_of(&race.symbol)),
            raw.into_any(),
            (lead.unwrap_or_else(|| "–".into_any()), figure::caveats(reasons)).into_any(),
        ]
    });
    let since = format!("Since {}", format::date(thesis.start()));
    Some(table("Against the index", &[&since, "Return", "Against the index"], rows))
}
