//! How a thesis is holding up: its health, its time and its assessment, each explaining itself.

use leptos::prelude::*;
use priors_core::{
    Thing, View,
    assessment::{Assessment, Verdict},
    health::{Health, Level},
    horizon::Stage,
    thesis::{Status, Thesis},
};

use crate::{
    app::route::Route,
    features::theses::chart,
    ui::{byline, dialog, format, layout::*},
};

pub fn badges(view: &View, thesis: &Thing<Thesis>) -> AnyView {
    let status = match thesis.status {
        _ if thesis.history.is_withdrawn() => Some(tag(Tone::Plain, "Withdrawn")),
        Status::Active => None,
        Status::Paused => Some(tag(Tone::Plain, "Paused")),
        Status::Closed => Some(tag(Tone::Plain, "Closed")),
    };
    if thesis.history.is_disputed() {
        return (tag(Tone::Against, "In conflict"), status).into_any();
    }
    let assessment = view
        .assessment(thesis)
        .map_or_else(|| tag(Tone::Plain, "Not assessed"), |made| assessment(view, &made));
    let time = (thesis.status != Status::Closed).then(|| time_badge(view, thesis));
    (status, badge(view, thesis), time, assessment).into_any()
}

pub fn assessment(view: &View, made: &Thing<Assessment>) -> AnyView {
    let tone = match made.verdict() {
        Some(Verdict::Supported) => Tone::For,
        Some(Verdict::Challenged) => Tone::Caution,
        Some(Verdict::Invalidated) => Tone::Against,
        Some(Verdict::Inconclusive) | None => Tone::Plain,
    };
    let who = byline::voice(view, made.entry())
        .map(|_| format!(", says {}", byline::who(view, made.entry())));
    tag(tone, made.wording() + &who.unwrap_or_default())
}

pub fn badge(view: &View, thesis: &Thing<Thesis>) -> AnyView {
    let health = view.health(thesis);
    let tone = match health.level {
        Level::Untested => Tone::Plain,
        Level::Strong => Tone::For,
        Level::Mixed => Tone::Caution,
        Level::Weakening | Level::Failing => Tone::Against,
    };
    let stale = if health.not_tested_lately { ", not tested lately" } else { "" };
    let qualified = if health.left_out > 0 { ", in part" } else { "" };
    let inferred =
        if health.tests.iter().any(|test| test.by_agent) { ", with an agent's tests" } else { "" };
    let label = format!("Health: {}{stale}{qualified}{inferred}", health.level.label());
    tag_button(tone, label, move || {
        let health = health.clone();
        dialog::open(format!("Health: {}", health.level.label()), move || explain_health(&health));
    })
}

fn explain_health(health: &Health) -> AnyView {
    let rule = aside(
        "A confirmed bull case or an invalidated bear case counts for the thesis, and the \
         opposite against. A test's weight halves every 30 days. Strong is a ratio of 0.7 or \
         more, mixed 0.4 or more, and less is weakening. Failing is three against within 14 days, \
         or three against in all with a ratio under 0.2.",
    );
    let Some(ratio) = health.shown_ratio() else {
        return view! {
            <p>"Nothing counts yet. Resolve a bull or a bear case to test this thesis."</p>
            {left_out(health)}
            {rule}
        }
        .into_any();
    };
    let rows = health.tests.iter().map(|test| {
        let counts =
            if test.supports { tag(Tone::For, "For") } else { tag(Tone::Against, "Against") };
        vec![
            (test.claim.clone(), test.by_agent.then_some(" (resolved by an agent)")).into_any(),
            format::date(test.on).into_any(),
            counts,
            format::fixed(test.weight, 3).into_any(),
        ]
    });
    let [pro, con] =
        [health.weight_for, health.weight_against].map(|weight| format::fixed(weight, 3));
    let sum = format!(
        "Ratio = {pro} ÷ ({pro} + {con}) = {}. Against within 14 days: {}.",
        format::as_rounded(ratio),
        health.recent_against
    );
    view! {
        {table("Tests", &["Hypothesis", "Resolved", "Counts", "Weight"], rows)}
        <p>{sum}</p>
        {left_out(health)}
        {rule}
    }
    .into_any()
}

fn left_out(health: &Health) -> Option<AnyView> {
    let records = format::count(
        health.left_out,
        "record that might count is",
        "records that might count are",
    );
    (health.left_out > 0)
        .then(|| aside(format!("{records} unreadable or in conflict, and left out.")))
}

fn time_badge(view: &View, thesis: &Thing<Thesis>) -> AnyView {
    let time = thesis.time_pressure(view.today());
    let tone = match time.stage {
        Stage::Late => Tone::Caution,
        Stage::Overdue => Tone::Against,
        Stage::Early | Stage::Mid | Stage::Unknown => Tone::Plain,
    };
    let (start, elapsed) = (format::full_date(thesis.start()), format::days(time.days_elapsed));
    let horizon = thesis.horizon.clone().unwrap_or_default();
    let (label, sum) = match time.midpoint.zip(time.shown_ratio()) {
        Some((midpoint, ratio)) => (
            format!("{} · {horizon}", time.stage.label()),
            format!(
                "It started on {start}. The middle of “{horizon}” is {} days. {elapsed} ÷ {0} = \
                 {}.",
                format::fixed(midpoint, 1),
                format::as_rounded(ratio)
            ),
        ),
        None if horizon.is_empty() => (
            time.stage.label().into(),
            format!("It started on {start} and has no horizon. Correct the thesis to give it one."),
        ),
        None => (
            "Horizon unclear".into(),
            format!(
                "“{horizon}” cannot be read as a length of time. Try “12-18 months” or “6 weeks”."
            ),
        ),
    };
    tag_button(tone, label, move || {
        let sum = sum.clone();
        let rule = "Under 0.3 is early, under 0.6 midway, up to 1 late, and then overdue.";
        dialog::open("Time pressure", move || {
            view! {
                <p>{sum.clone()}</p>
                {aside(rule)}
            }
            .into_any()
        });
    })
}

/// When it was last tested, and how much contrary evidence has come since.
pub fn summary(view: &View, thesis: &Thing<Thesis>) -> String {
    let tested =
        view.health(thesis).last_tested().map(|on| format::ago(view.moment().days_since(on)));
    let since = if tested.is_some() { " since" } else { "" };
    let contrary = match view.contrary_evidence(thesis).len() {
        0 => String::new(),
        n => format!(", with {} against it{since}", format::count(n, "finding", "findings")),
    };
    tested.map_or("Not tested yet".into(), |ago| format!("Last tested {ago}")) + &contrary
}

pub fn panel(view: &View, thesis: &Thing<Thesis>) -> AnyView {
    let health = view.health(thesis);
    let contrary = windowed(view.contrary_evidence(thesis), 3, |findings| {
        let items = findings.iter().map(|finding| {
            let claim = link(
                Route::Record(finding.evidence.digest()).href(),
                finding.evidence.claim.clone(),
            );
            view! { <li>{claim} " " <small>{format::date(finding.on)}</small></li> }
        });
        view! { <ul class="findings">{items.collect_view()}</ul> }.into_any()
    });
    let chart = chart::health(&health, view.today());
    section(
        "Health",
        card(
            view! { <div>{aside(summary(view, thesis) + ".")} {contrary} {left_out(&health)} {chart}</div> },
        ),
    )
}
