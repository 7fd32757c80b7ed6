//! Tripwires, each with the reading that it was last checked against.

use leptos::prelude::*;
use priors_core::{
    History, View,
    hypothesis::Case,
    tripwire::{Checked, Measure, Reading, Status, Tripwire},
};

use crate::{
    app::route::{self, Route},
    features::{
        market::prices,
        theses::{metric_form, resolution_form},
    },
    ui::{
        byline, format,
        layout::{Tone, link, row, tag},
        quiet_button, write_button, writing,
    },
};

/// "It was 51.4% on 30 Sep.", with whatever qualifies that.
pub fn reading(view: &View, checked: &Checked) -> String {
    let mut sentences = Vec::new();
    if let Some(latest) = checked.readings.first() {
        sentences.push(describe(view, &checked.tripwire, latest));
    }
    sentences.extend(checked.caveats.iter().map(format::message));
    sentences.join(" ")
}

pub fn describe(view: &View, tripwire: &Tripwire, reading: &Reading) -> String {
    let shown = tripwire.shown(reading);
    let value = if tripwire.measure.is_fraction() {
        format::exact_percent(shown)
    } else {
        format::number(shown)
    };
    let at_least = if reading.at_most > reading.value { "at least " } else { "" };
    let from_another = reading
        .sources
        .iter()
        .filter_map(|source| view.entry(*source))
        .find(|entry| byline::voice(view, entry).is_some());
    let says = match from_another {
        Some(entry) => format!(", says {}", byline::who(view, &entry)),
        None => String::new(),
    };
    format!("It was {at_least}{value} on {}{says}.", format::date(reading.date))
}

/// The tripwires on a thesis, or on `case`, as rows of a card.
pub fn rows(view: &View, on: &History, case: Option<&Case>) -> Vec<AnyView> {
    view.tripwires(on).iter().map(|checked| tripwire_row(view, checked, on, case)).collect()
}

fn tripwire_row(view: &View, checked: &Checked, on: &History, case: Option<&Case>) -> AnyView {
    let entry = checked.tripwire.entry();
    let status = match checked.status {
        Status::Tripped => tag(Tone::Against, "Tripped"),
        Status::Clear => tag(Tone::For, "Clear"),
        Status::Unknown => tag(Tone::Plain, "Unknown"),
    };
    let href = Route::thing(&entry.record, route::Reading::Now).href();
    let detail = view! {
        {reading(view, checked)}
        " "
        {byline::voice(view, entry)}
        <div class="links">{supply_button(checked, on)}</div>
    };
    let resolve = match case {
        Some(case) if checked.status == Status::Tripped => Some(resolve_button(case, checked)),
        _ => None,
    };
    row((status, link(href, entry.record.headline())), detail, resolve)
}

/// The way to give a tripwire something to read.
fn supply_button(checked: &Checked, on: &History) -> Option<AnyView> {
    match &checked.tripwire.measure {
        Measure::Metric { name } if !on.is_shared() => {
            let name = name.clone();
            Some(writing(quiet_button("Record a reading", move || metric_form::open(name.clone()))))
        }
        _ if checked.status == Status::Unknown => prices::supply(&checked.caveats),
        _ => None,
    }
}

fn resolve_button(case: &Case, tripped: &Checked) -> AnyView {
    let label = format!("Resolve as {}", tripped.tripwire.outcome().label().to_lowercase());
    let hypothesis = case.hypothesis.clone();
    let tripped = tripped.clone();
    write_button(&label, move || resolution_form::open(hypothesis.clone(), Some(tripped.clone())))
}
