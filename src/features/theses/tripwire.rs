//! Tripwires, each with the reading that it was last checked against.

use leptos::prelude::*;
use priors_core::{
    History, View,
    hypothesis::Case,
    tripwire::{Checked, Measure, Status},
};

use crate::{
    app::route::{Reading, Route},
    features::{
        market::prices,
        theses::{resolution_form, tripwire_form},
    },
    ui::{byline, format, layout::*, quiet_button, write_button, writing},
};

/// "It was 51.4% on 30 Sep.", with whatever qualifies that.
pub fn reading(view: &View, checked: &Checked) -> String {
    let wire = &checked.tripwire;
    let latest = checked.readings.first().map(|reading| {
        let shown = wire.shown(reading);
        let value = if wire.measure.is_fraction() {
            format::exact_percent(shown)
        } else {
            format::number(shown)
        };
        let floor = if reading.at_most > reading.value { "at least " } else { "" };
        let by_agent = reading
            .sources
            .iter()
            .filter_map(|source| view.entry(*source))
            .find(|entry| byline::voice(view, entry).is_some());
        let says = by_agent
            .map(|entry| format!(", says {}", byline::who(view, &entry)))
            .unwrap_or_default();
        format!("It was {floor}{value} on {}{says}.", format::date(reading.date))
    });
    latest
        .into_iter()
        .chain(checked.caveats.iter().map(format::message))
        .collect::<Vec<_>>()
        .join(" ")
}

/// The tripwires on a thesis, or on `case`, as rows of a card.
pub fn rows(view: &View, on: &History, case: Option<&Case>) -> Vec<AnyView> {
    let one = |checked: Checked| {
        let wire = &checked.tripwire;
        let status = match checked.status {
            Status::Tripped => tag(Tone::Against, "Tripped"),
            Status::Clear => tag(Tone::For, "Clear"),
            Status::Unknown => tag(Tone::Plain, "Unknown"),
        };
        let record = match &wire.measure {
            Measure::Metric { name } if !on.is_shared() => {
                let name = name.clone();
                Some(writing(quiet_button("Record a reading", move || {
                    tripwire_form::metric(name.clone())
                })))
            }
            _ => prices::supply(&checked.caveats).filter(|_| checked.status == Status::Unknown),
        };
        let proposal = case.filter(|_| checked.status == Status::Tripped).map(|case| {
            let (hypothesis, tripped) = (case.hypothesis.clone(), checked.clone());
            let label = format!("Resolve as {}", wire.outcome().label().to_lowercase());
            write_button(&label, move || {
                resolution_form::open(hypothesis.clone(), Some(tripped.clone()))
            })
        });
        let what = link(
            Route::thing(&wire.entry().record, Reading::Now).href(),
            wire.entry().record.headline(),
        );
        row(
            (status, what),
            view! {
                {reading(view, &checked)}
                " "
                {byline::voice(view, wire.entry())}
                <div class="links">{record}</div>
            },
            proposal,
        )
    };
    view.tripwires(on).into_iter().map(one).collect()
}
