//! Tripwires, each with the reading that it was last checked against.

use leptos::prelude::*;
use priors_core::{
    History, Thing, View,
    hypothesis::{Case, Hypothesis},
    tripwire::{Checked, Feed, Measure, Reading, Status, Tripwire},
};
use rust_decimal::Decimal;

use crate::{
    app::route::{self, Route},
    features::{
        company::words,
        market::prices,
        theses::{condition, metric_form, resolution_form},
    },
    ui::{
        byline, figure, format,
        layout::{Tone, link, row, status},
        quiet_button, text, write_button, writing,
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

pub fn describe(view: &View, tripwire: &Thing<Tripwire>, reading: &Reading) -> String {
    let shown = tripwire.shown(reading);
    if let Some(feed) = tripwire.measure.feed() {
        return describe_fed(view, &feed, shown, reading);
    }
    let value = match &tripwire.measure {
        Measure::Price { .. } => condition::price(view.unit_of(tripwire), shown),
        Measure::AgainstBenchmark { .. } => {
            let side = if shown < Decimal::ZERO { "behind" } else { "ahead" };
            let points = format::number(shown.abs().saturating_mul(Decimal::ONE_HUNDRED));
            format!("{points} points {side}")
        }
        measure if measure.is_fraction() => format::exact_percent(shown),
        _ => format::number(shown),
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

/// "It was 6.1% in the quarter to 28 Sep."
pub fn describe_fed(view: &View, feed: &Feed, shown: Decimal, reading: &Reading) -> String {
    let day = format::date(view.period_read(feed, reading).unwrap_or(reading.date));
    let when = match feed {
        Feed::Company(..) => format!("in the {} to {day}", words::period(view, feed)),
        _ => format!("for {day}"),
    };
    format!("It was {} {when}.", words::exactly(view, feed, shown))
}

/// " From its 10-Q, published 4 Nov.", for a reading that was gathered.
pub fn source(view: &View, checked: &Checked) -> Option<AnyView> {
    let feed = checked.tripwire.measure.feed()?;
    let source = view.entry(*checked.readings.first()?.sources.first()?)?.record.source()?;
    let from = if feed.series().is_some() { " From " } else { " From its " };
    Some((from, text::source(&source), ".").into_any())
}

/// The tripwires on a thesis, or on `case`, as rows of a card.
pub fn rows(view: &View, on: &History, case: Option<&Case>) -> Vec<AnyView> {
    view.tripwires(on).iter().map(|checked| tripwire_row(view, checked, on, case)).collect()
}

/// "● Not met. It was 51.4% on 30 Sep."
pub fn state(view: &View, checked: &Checked) -> AnyView {
    let tripwire = &checked.tripwire;
    let case = tripwire.entry().record.parent().and_then(|on| view.thing::<Hypothesis>(on));
    let favours = case.and_then(|case| tripwire.outcome().favours(case.side));
    let state = match checked.status {
        Status::Tripped if favours == Some(true) => status(Tone::For, "Met."),
        Status::Tripped => status(Tone::Against, "Met."),
        Status::Clear => status(Tone::Plain, "Not met."),
        Status::Unknown => status(Tone::Plain, "Unknown."),
    };
    // Why it is unknown is the news. What qualifies a reading can wait behind the mark.
    let Some(latest) = checked.readings.first().filter(|_| checked.status != Status::Unknown)
    else {
        return (state, " ", reading(view, checked)).into_any();
    };
    let caveats = figure::caveats(checked.caveats.iter().map(ToString::to_string).collect());
    (state, " ", describe(view, tripwire, latest), caveats, source(view, checked)).into_any()
}

fn tripwire_row(view: &View, checked: &Checked, on: &History, case: Option<&Case>) -> AnyView {
    let entry = checked.tripwire.entry();
    let href = Route::thing(&entry.record, route::Reading::Now).href();
    let detail = (state(view, checked), " ", byline::voice(view, entry));
    let resolve = match case {
        Some(case) if checked.status == Status::Tripped => Some(resolve_button(case, checked)),
        _ => None,
    };
    let condition = link(href, condition::in_words(view, &checked.tripwire));
    row(condition, detail, (supply_button(checked, on), resolve))
}

/// The way to give a tripwire something to read.
fn supply_button(checked: &Checked, on: &History) -> Option<AnyView> {
    if let Some(feed) = checked.tripwire.measure.feed() {
        let Feed::Company(symbol, _) = feed else { return None };
        return Some(link(Route::Symbol(symbol).href(), "Its figures"));
    }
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
