//! One thesis in a retrospect: what it said at first, and all that has tested it since.

use chrono::NaiveDate;
use leptos::prelude::*;
use priors_core::{
    Entry, View,
    diff::FieldChange,
    evidence::Finding,
    hypothesis::{Case, Outcome},
    retrospect::{Revisited, Setbacks},
    thesis::Thesis,
    tripwire::{Trip, Tripped},
};

use crate::{
    app::{
        app,
        route::{Reading, Route},
    },
    features::{
        capture,
        theses::{assessment_form, case, condition, standing, tripwire},
    },
    ui::{
        byline, diff, format,
        layout::{Tone, aside, facts, link, padded, row, tag, windowed},
        text, write_button,
    },
};

const TRIPS_SHOWN: usize = 5;

pub fn card(view: &View, revisited: &Revisited, since: NaiveDate) -> AnyView {
    let thesis = revisited.now.thesis.clone();
    let setbacks = view.setbacks(&thesis, since);
    let label = thesis.title.clone();
    let title = view! {
        <a class="thesis" dir="auto" href=Route::thesis(thesis.id()).href()>
            {thesis.title.clone()}
        </a>
    };
    let standing = view! {
        {standing::standing(view, &thesis)}
        <small>{health_then(revisited)}</small>
    };
    let is_quiet = revisited.corrections.is_empty()
        && revisited.resolved.is_empty()
        && revisited.evidence.is_empty();
    let quiet = is_quiet.then(|| aside("No edit, result or evidence since."));
    let assess =
        thesis.is_active().then(|| write_button("Assess", move || assessment_form::open(&thesis)));
    view! {
        <article class="card stacked" aria-label=label>
            {row(title, standing, assess)}
            {padded((story(view, revisited, &setbacks), quiet))}
        </article>
    }
    .into_any()
}

fn health_then(revisited: &Revisited) -> String {
    match revisited.health_then {
        Some(level) if level == revisited.now.health.level => String::new(),
        Some(level) => {
            format!("Its health was {} at the start of this period.", level.label().to_lowercase())
        }
        None => "It is new in this period.".into(),
    }
}

/// A part with nothing to show is left out.
fn story(view: &View, revisited: &Revisited, setbacks: &Setbacks) -> AnyView {
    let thesis = &revisited.now.thesis;
    let first = thesis.history.first();
    let original = first.record.body::<Thesis>();
    let quoted = original.as_ref().map(|original| text::quotation(&original.narrative));
    let is_reworded = original.is_some_and(|original| original.narrative != thesis.narrative);
    let reworded = is_reworded
        .then(|| (text::quotation(&thesis.narrative), earlier_corrections(revisited)).into_any());
    let wrong_if =
        thesis.wrong_if.iter().map(|reason| view! { <li>{text::plain(reason)}</li> }.into_any());
    let tripped = revisited.now.tripped.iter().map(|tripped| tripped_item(view, tripped));
    let resolved = revisited.resolved.iter().filter_map(|case| resolved_item(view, case));
    let open = revisited.now.open.iter().map(|case| open_item(view, case));
    let parts = [
        ("Original", Some((quoted, byline::voice(view, first)).into_any())),
        ("Edits", corrections(revisited)),
        ("Current", reworded),
        ("I would sell if", list(wrong_if.collect())),
        ("Setbacks", list(setback_items(view, setbacks))),
        ("Tests since", list(tripped.chain(resolved).collect())),
        ("Evidence since", evidence(revisited)),
        ("Still open", list(open.collect())),
    ];
    facts(parts.into_iter().filter_map(|(term, value)| Some((term, value?))))
}

fn list(items: Vec<AnyView>) -> Option<AnyView> {
    (!items.is_empty()).then(|| view! { <ul class="findings">{items}</ul> }.into_any())
}

fn corrections(revisited: &Revisited) -> Option<AnyView> {
    if revisited.corrections.is_empty() {
        return None;
    }
    Some(windowed(revisited.corrections.clone(), 2, |shown| {
        app().read(|view| {
            let drawn = shown.iter().map(|(entry, changes)| correction(view, entry, changes));
            drawn.collect_view().into_any()
        })
    }))
}

fn correction(view: &View, entry: &Entry, changes: &[FieldChange]) -> AnyView {
    let by = format!("By {} on {}", byline::who(view, entry), format::day_of(entry.seen));
    let why = entry.record.reason().map(|why| (": ", text::plain(&why)));
    view! {
        <p class="small soft">{by}{why}</p>
        {diff::changes(changes.to_vec())}
    }
    .into_any()
}

/// A link to those from before the stretch of time that is shown.
fn earlier_corrections(revisited: &Revisited) -> Option<AnyView> {
    let thesis = &revisited.now.thesis;
    let count = thesis.history.corrections().len().saturating_sub(revisited.corrections.len());
    (count > 0).then(|| {
        link(
            Route::Thesis(thesis.id(), Reading::Corrections).href(),
            format::count(count, "earlier edit", "earlier edits"),
        )
    })
}

fn tripped_item(view: &View, tripped: &Tripped) -> AnyView {
    let headline = condition::in_words(view, &tripped.checked.tripwire);
    let reading = tripwire::reading(view, &tripped.checked);
    view! { <li>{tag(Tone::Against, "Sell condition met")}{headline} ". " {reading}</li> }
        .into_any()
}

fn setback_items(view: &View, setbacks: &Setbacks) -> Vec<AnyView> {
    let item = |label: &str, words: String| {
        view! { <li>{tag(Tone::Against, label)}{words}</li> }.into_any()
    };
    let mut items = Vec::new();
    if let Some(closing) = &setbacks.closing {
        let day = format::date(closing.closed_on);
        items.push(item("Closed", format!("{}, on {day}.", closing.ending.label())));
    }
    if let Some(day) = setbacks.failed_on {
        items.push(item("Failed", format!("It was failing its tests on {}.", format::date(day))));
    }
    let latest = setbacks.trips.iter().rev().take(TRIPS_SHOWN);
    items.extend(latest.map(|trip| item("Sell condition met", trip_in_words(view, trip))));
    if setbacks.trips.len() > TRIPS_SHOWN {
        let tally = format!("The latest {TRIPS_SHOWN} of {} times.", setbacks.trips.len());
        items.push(view! { <li class="soft">{tally}</li> }.into_any());
    }
    items
}

fn trip_in_words(view: &View, trip: &Trip) -> String {
    let headline = condition::in_words(view, &trip.tripwire);
    let reading = tripwire::describe(view, &trip.tripwire, &trip.reading);
    let cleared = trip.cleared_on.map(|day| format!(" It cleared on {}.", format::date(day)));
    format!("{headline}. {reading}{}", cleared.unwrap_or_default())
}

fn resolved_item(view: &View, case: &Case) -> Option<AnyView> {
    let resolution = case.resolution.as_ref()?;
    let result = match resolution.outcome {
        Outcome::Confirmed => "came true".into(),
        Outcome::Invalidated => "proved false".into(),
        other => other.label().to_lowercase(),
    };
    let item = view! {
        <li>
            {bearing(case.supports_its_thesis())}{text::plain(&view.claim_and_changes(&case.hypothesis))} ": "
            <b>{result}</b> " "
            {byline::voice(view, resolution.entry())}
        </li>
    };
    Some(item.into_any())
}

fn open_item(view: &View, open: &Case) -> AnyView {
    let hypothesis = &open.hypothesis;
    let is_late = hypothesis.due_on <= view.today();
    let due = if is_late { "was due " } else { "due " };
    view! {
        <li>
            {case::side(hypothesis.side)}{text::plain(&view.claim_and_changes(hypothesis))} " "
            <small class:caution=is_late>{due}{format::date(hypothesis.due_on)}</small> " "
            {byline::voice(view, hypothesis.history.worded())}
        </li>
    }
    .into_any()
}

fn evidence(revisited: &Revisited) -> Option<AnyView> {
    if revisited.evidence.is_empty() {
        return None;
    }
    Some(windowed(revisited.evidence.clone(), 3, |shown| {
        app().read(|view| {
            let items = shown.iter().map(|(favours, found)| evidence_item(view, *favours, found));
            view! { <ul class="findings">{items.collect_view()}</ul> }.into_any()
        })
    }))
}

fn evidence_item(view: &View, favours: Option<bool>, found: &Finding) -> AnyView {
    view! {
        <li>
            {bearing(favours)}{text::plain(&found.evidence.claim)} " "
            <small>{format::date(found.on)}</small> " "
            {byline::voice(view, found.evidence.entry())}
            {capture::shown::brief(view, &found.evidence.history)}
        </li>
    }
    .into_any()
}

fn bearing(favours: Option<bool>) -> AnyView {
    match favours {
        Some(true) => tag(Tone::For, "For"),
        Some(false) => tag(Tone::Against, "Against"),
        None => tag(Tone::Plain, "Neutral"),
    }
}
