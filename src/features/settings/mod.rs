//! Settings: backup and sharing, keys, the rubric and the look.

pub mod settings_form;

use leptos::prelude::*;
use priors_core::{
    View,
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
    ui::{byline, format, layout::*, live, write_button},
};

pub fn page() -> AnyView {
    live(|view| {
        let about = aside(format!(
            "Priors {}. It has no server and no account, and sends nothing anywhere unless you \
             turn on price fetching.",
            env!("CARGO_PKG_VERSION")
        ));
        view! {
            <div class="narrow">
                {head("Settings", (), ())} {sections::backup(view)} {figures(view)}
                {schedule_form::panel(view)} {keys(view)} {rubric(view)}
                {sections::retention(view)} {look()} {about}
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
    let edit = write_button("Change", move || settings_form::open(settings.clone()));
    section(
        "Figures and prices",
        (
            card((row("Benchmark, currency and freshness", summary, edit), prices::service())),
            prices::progress(),
        ),
    )
}

pub fn key(view: &View, key: Key) -> AnyView {
    let role = match key.role {
        _ if key.is_root => tag(Tone::For, "You, here"),
        Some(Role::Me) => tag(Tone::For, "You"),
        Some(Role::Agent) => {
            tag(Tone::Accent, if key.may_resolve { "Agent, may resolve" } else { "Agent" })
        }
        Some(Role::Peer) => tag(Tone::Plain, "Someone else"),
        None => tag(Tone::Caution, "Unknown"),
    };
    let revoked = key
        .revoked_by
        .iter()
        .map(|by| tag(Tone::Against, format!("Revoked by {}", byline::key_name(view, *by))))
        .collect_view();
    let detail = view! { <code>{key.did.to_string()}</code> };
    let what = (
        byline::key_name(view, key.did),
        " ",
        role,
        key.scope.is_limited().then(|| tag(Tone::Plain, "Limited")),
        revoked,
    );
    let (can_revoke, revoking) =
        (!key.is_root && !key.revoked_by.contains(&app().did), key.clone());
    let edit = write_button("Edit", move || key_form::open(key.clone()));
    row(
        what,
        detail,
        (
            edit,
            can_revoke.then(|| write_button("Revoke", move || key_form::revoke(revoking.clone()))),
        ),
    )
}

fn keys(view: &View) -> AnyView {
    let meaning = aside(
        "A signature proves which key wrote a record and that it is unchanged. It proves neither \
         when it was written nor that it is true.",
    );
    section(
        "Keys",
        (card(view.keys().into_iter().map(|one| key(view, one)).collect_view()), meaning),
    )
}

fn rubric(view: &View) -> AnyView {
    let recorded = view.rubric();
    let version =
        recorded.as_ref().and_then(|rubric| view.rubric_version(rubric.digest())).unwrap_or(1);
    let rubric = recorded.map(|rubric| rubric.body).unwrap_or_default();
    let weights = rubric.dimensions.iter().map(|dimension| {
        vec![dimension.name.clone().into_any(), format::price(dimension.weight).into_any()]
    });
    let bars = rubric.thresholds;
    let buy = bars
        .buy_more
        .map(|bar| format!("Buy more from {}, ", format::price(bar)))
        .unwrap_or_default();
    let actions = aside(format!(
        "{buy}Hold from {}, Trim from {}, and below that Exit.",
        format::price(bars.hold),
        format::price(bars.trim)
    ));
    let content = card((
        table("Weights", &["Dimension", "Weight"], weights),
        view! { <div>{actions}{score_form::anchors(&rubric)}</div> },
    ));
    section_with(
        format!("Rubric, version {version}"),
        write_button("Edit the rubric", move || rubric_form::open((*rubric).clone())),
        content,
    )
}

fn look() -> AnyView {
    let theme = app().prefs.with(|prefs| prefs.theme.clone());
    let options =
        [("", "As the system"), ("light", "Light"), ("dark", "Dark")].map(|(value, name)| {
            view! {
                <option value=value selected=theme == value>
                    {name}
                </option>
            }
        });
    let choose = |event| app().update_prefs(|prefs| prefs.theme = event_target_value(&event));
    let theme = row(
        "Theme",
        (),
        view! {
            <select aria-label="Theme" on:change=choose>
                {options}
            </select>
        },
    );
    let demo = (!browser::is_demo()).then(|| {
        row(
            "The demo",
            "An invented journal of 18 months, kept apart from yours.",
            link_button("?demo".into(), "Explore the demo"),
        )
    });
    section("This app", card((theme, demo)))
}
