//! Settings: backup and sharing, keys, the rubric and the look.

pub mod settings_form;

use leptos::prelude::*;
use priors_core::{
    View,
    rubric::Thresholds,
    trust::{Key, Role},
};

use crate::{
    app::app,
    browser,
    features::{
        decisions::{rubric_form, score_form},
        keeping::{key_form, sections},
        market::prices,
        reviews::schedule_form,
    },
    ui::{
        byline, format,
        layout::{Tone, aside, card, head, link_button, row, section, section_with, table, tag},
        live, write_button,
    },
};

const THEMES: [(&str, &str); 3] = [("", "As the system"), ("light", "Light"), ("dark", "Dark")];

pub fn page() -> AnyView {
    live(|view| {
        let about = aside(format!(
            "Priors {}. It has no server and no account, and sends nothing anywhere unless you \
             turn on price fetching.",
            env!("CARGO_PKG_VERSION")
        ));
        view! {
            <div class="narrow">
                {head("Settings", (), ())}
                {sections::backup(view)}
                {figures(view)}
                {schedule_form::panel(view)}
                {keys(view)}
                {rubric(view)}
                {sections::retention(view)}
                {this_app()}
                {about}
            </div>
        }
        .into_any()
    })
}

fn figures(view: &View) -> AnyView {
    let settings = view.settings();
    let summary = format!(
        "The benchmark is {} and the portfolio is in {}. Prices stay fresh for {} days, snapshots \
         for {}, fund holdings for {}, metrics for {}, evidence for {} and methods for {}.",
        settings.benchmark,
        view.home_currency(),
        settings.price_days,
        settings.snapshot_days,
        settings.fund_days,
        settings.metric_days,
        settings.evidence_days,
        settings.method_days
    );
    let edit = write_button("Change", settings_form::change);
    let rows = card((row("Benchmark, currency and freshness", summary, edit), prices::service()));
    section("Figures and prices", (rows, prices::progress()))
}

/// A key's row, with its role and the buttons to edit and revoke it.
pub fn key(view: &View, key: Key) -> AnyView {
    let limited = key.scope.is_limited().then(|| tag(Tone::Plain, "Limited"));
    let revoked = key
        .revoked_by
        .iter()
        .map(|by| tag(Tone::Against, format!("Revoked by {}", byline::key_name(view, *by))))
        .collect_view();
    let what = (byline::key_name(view, key.did), " ", role_tag(&key), limited, revoked);
    let detail = view! { <code>{key.did.to_string()}</code> };
    let can_revoke = !key.is_root && !key.revoked_by.contains(&app().did);
    let revoke = can_revoke.then(|| {
        let key = key.clone();
        write_button("Revoke", move || key_form::revoke(key.clone()))
    });
    let restore = key_form::restore_button(&key);
    let edit = write_button("Edit", move || key_form::open(key.clone()));
    row(what, detail, (edit, restore, revoke))
}

fn role_tag(key: &Key) -> AnyView {
    if key.is_root {
        return tag(Tone::For, "You, here");
    }
    match key.role {
        Some(Role::Me) => tag(Tone::For, "You"),
        Some(Role::Agent) if key.may_resolve => tag(Tone::Accent, "Agent, may resolve"),
        Some(Role::Agent) => tag(Tone::Accent, "Agent"),
        Some(Role::Peer) => tag(Tone::Plain, "Someone else"),
        None => tag(Tone::Caution, "Unknown"),
    }
}

fn keys(view: &View) -> AnyView {
    let meaning = aside(
        "A signature proves which key wrote a record and that it is unchanged. It proves neither \
         when it was written nor that it is true.",
    );
    let rows = view.keys().into_iter().map(|listed| key(view, listed)).collect_view();
    section("Keys", (card(rows), meaning))
}

fn rubric(view: &View) -> AnyView {
    let recorded = view.rubric();
    let version =
        recorded.as_ref().and_then(|rubric| view.rubric_version(rubric.digest())).unwrap_or(1);
    let rubric = recorded.map(|rubric| rubric.body).unwrap_or_default();
    let weights = rubric.dimensions.iter().map(|dimension| {
        vec![dimension.name.clone().into_any(), format::price(dimension.weight).into_any()]
    });
    let thresholds = aside(thresholds_in_words(&rubric.thresholds));
    let content = card((
        table("Weights", &["Dimension", "Weight"], weights),
        view! { <div>{thresholds}{score_form::anchors(&rubric)}</div> },
    ));
    section_with(
        format!("Rubric, version {version}"),
        write_button("Edit the rubric", rubric_form::open),
        content,
    )
}

fn thresholds_in_words(thresholds: &Thresholds) -> String {
    let buy_more = match thresholds.buy_more {
        Some(score) => format!("Buy more from {}, ", format::price(score)),
        None => String::new(),
    };
    format!(
        "{buy_more}Hold from {}, Trim from {}, and below that Exit.",
        format::price(thresholds.hold),
        format::price(thresholds.trim)
    )
}

fn theme_picker() -> AnyView {
    let theme = app().prefs.with(|prefs| prefs.theme.clone());
    let options = THEMES.map(|(value, name)| {
        let is_chosen = theme == value;
        view! { <option value=value selected=is_chosen>{name}</option> }
    });
    let choose = |event| app().update_prefs(|prefs| prefs.theme = event_target_value(&event));
    view! { <select aria-label="Theme" on:change=choose>{options}</select> }.into_any()
}

fn this_app() -> AnyView {
    let theme = row("Theme", (), theme_picker());
    let demo = (!browser::is_demo()).then(|| {
        row(
            "The demo",
            "An invented journal of 18 months, kept apart from yours.",
            link_button("?demo".into(), "Explore the demo"),
        )
    });
    section("This app", card((theme, demo)))
}
