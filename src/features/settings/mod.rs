//! Settings: backup and sharing, the index and the look. The rest waits under Advanced.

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
        publishing::proving,
    },
    ui::{
        byline, format,
        layout::{
            Tone, aside, card, head, link_button, long_details, row, section, section_with, status,
            table,
        },
        live, write_button,
    },
};

const THEMES: [(&str, &str); 3] = [("", "As the system"), ("light", "Light"), ("dark", "Dark")];

pub fn page() -> AnyView {
    let usual = live(|view| {
        let keys = has_other_keys(view).then(|| keys(view));
        (sections::backup(view), figures(view), keys, this_app()).into_any()
    });
    // Outside the regions that are redrawn, so that it stays open after a change.
    let advanced = long_details("Advanced", || {
        live(|view| {
            let keys = (!has_other_keys(view)).then(|| keys(view));
            (
                sections::storage(),
                keys,
                rubric(view),
                proving::settings(),
                sections::retention(view),
            )
                .into_any()
        })
    });
    let about = aside(format!(
        "Priors {}. It has no server and no account, and sends nothing anywhere unless you sync, \
         fetch prices or ask for proof of time.",
        env!("CARGO_PKG_VERSION")
    ));
    view! {
        <div class="narrow">
            {head("Settings", (), ())} {usual} <div class="advanced">{advanced}</div> {about}
        </div>
    }
    .into_any()
}

fn figures(view: &View) -> AnyView {
    let index = row(
        format!("The index is {}", view.settings().benchmark),
        format!("Your returns are compared with it. Totals are in {}.", view.home_currency()),
        write_button("Change", settings_form::change),
    );
    section("Figures and prices", (card((index, prices::service())), prices::progress()))
}

/// A key's row, with its role and the buttons to edit and revoke it.
pub fn key(view: &View, key: Key) -> AnyView {
    let name = byline::key_name(view, key.did);
    // An agent is told this device's key when it is set up.
    let standing = (standing(view, &key), key.is_root.then(|| key_form::key_details(key.did)));
    let can_revoke = !key.is_root && !key.revoked_by.contains(&app().did);
    let revoke = can_revoke.then(|| {
        let key = key.clone();
        write_button("Revoke", move || key_form::revoke(key.clone()))
    });
    let restore = key_form::restore_button(&key);
    let edit = write_button("Edit", move || key_form::open(key.clone()));
    row(name, standing, (edit, restore, revoke))
}

fn standing(view: &View, key: &Key) -> AnyView {
    if !key.revoked_by.is_empty() {
        let names: Vec<_> = key.revoked_by.iter().map(|by| byline::key_name(view, *by)).collect();
        return status(Tone::Against, format!("Revoked by {}", names.join(" and ")));
    }
    let role = match key.role {
        _ if key.is_root => "You, here",
        Some(Role::Me) => "You",
        Some(Role::Agent) if key.may_resolve => "Your agent, which may resolve cases",
        Some(Role::Agent) => "Your agent",
        Some(Role::Peer) => "Someone else",
        None => return status(Tone::Caution, "Unknown"),
    };
    (role, key.scope.is_limited().then_some(" · Limited")).into_any()
}

fn has_other_keys(view: &View) -> bool {
    view.keys().iter().any(|key| !key.is_root)
}

fn keys(view: &View) -> AnyView {
    let meaning = aside(
        "Each signs what it writes. That proves who wrote it and that it is unchanged, but neither \
         when it was written nor that it is true.",
    );
    let rows = view.keys().into_iter().map(|listed| key(view, listed)).collect_view();
    section("Devices and agents", (card(rows), meaning))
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
        format!("Scoring rubric, version {version}"),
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
            "An invented investor's journal, kept apart from yours.",
            link_button("?demo".into(), "Explore the demo"),
        )
    });
    section("This app", card((theme, demo)))
}
