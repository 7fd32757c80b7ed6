//! Portfolio: what did I hold, what changed, and what can honestly be said of it?

mod chart;
pub mod comparison;
pub mod exposure_page;
pub mod flows_form;
pub mod holdings_page;
mod merge_form;
mod overlap;
pub mod performance_page;
pub mod snapshot;
pub mod snapshot_form;

use leptos::prelude::*;
use priors_core::View;

use crate::{
    app::{app, route::Route},
    ui::{
        format,
        layout::{Tone, empty, head, link, link_button, main_link, notice, tabs},
        writing,
    },
};

/// The heading and tabs of the three views.
fn top(view: &View, shown: &Route) -> AnyView {
    let portfolio = view.portfolio();
    let actions = (!portfolio.accounts.is_empty()).then(ways_to_add_a_snapshot);
    let views = [
        ("Holdings", Route::Portfolio),
        ("Performance", Route::Performance),
        ("Exposure", Route::Exposure),
    ];
    let tabs = tabs(
        "Views of the portfolio",
        views.map(|(name, route)| (name.into(), route.clone().href(), route == *shown)),
    );
    let left_out = (portfolio.left_out > 0).then(|| {
        let snapshots = format::count(portfolio.left_out, "snapshot is", "snapshots are");
        notice(
            Tone::Caution,
            format!("{snapshots} in conflict or unreadable, and left out of every figure."),
            link(Route::Import.href(), "Open the inbox"),
        )
    });
    (head("Portfolio", (), actions), tabs, left_out).into_any()
}

fn no_snapshot() -> AnyView {
    empty(
        "A snapshot is what an account held on one day. Two of them show what changed.",
        ways_to_add_a_snapshot(),
    )
}

fn ways_to_add_a_snapshot() -> AnyView {
    let account =
        app().location.with(|location| location.get::<String>("account")).unwrap_or_default();
    let type_in =
        link_button(Route::NewSnapshot.here().with("account", account).href(), "Type a snapshot");
    let import = main_link(Route::Import.href(), "Import a file");
    writing((type_in, import).into_any())
}
