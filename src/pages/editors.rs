//! The pages that are one long form. They are drawn once, so a change in another tab never
//! disturbs typing.

use leptos::prelude::*;
use priors_core::{Digest, Refusal, View, note::Note, snapshot::Snapshot, thesis::Thesis};

use crate::{
    app::app,
    components::{fresh, layout::*},
    format, forms,
    route::{Location, Route},
};

fn editor(draw: impl Fn(&View, &Location) -> Option<AnyView> + Send + 'static) -> AnyView {
    fresh(move || {
        let location = app().location.get();
        if app().is_read_only() {
            return (head("Read-only", (), ()), empty(Refusal::Past.to_string(), ())).into_any();
        }
        let form = untrack(|| app().read(|view| draw(view, &location)));
        form.map_or_else(super::not_here, |form| {
            view! { <div class="narrow">{form}</div> }.into_any()
        })
    })
}

/// What holds now, unless the address names an offer in the inbox to start from.
fn to_correct<B: priors_core::Body>(
    view: &View,
    location: &Location,
    id: Digest,
) -> Option<priors_core::Thing<B>> {
    priors_core::Thing::of(
        location.get("from").and_then(|offer| view.offered(offer)).or_else(|| view.history(id))?,
    )
}

pub fn new_thesis() -> AnyView {
    editor(|view, location| {
        let symbol = location.get::<priors_core::Symbol>("symbol");
        let title = symbol
            .as_ref()
            .map_or("Write a thesis".into(), |symbol| format!("Why do you own {symbol}?"));
        let note = location.get("note").and_then(|id| view.thing::<Note>(id));
        Some((head(title, (), ()), forms::thesis::new(symbol, note)).into_any())
    })
}

pub fn correct_thesis(id: Digest) -> AnyView {
    editor(move |view, location| {
        let thesis = to_correct::<Thesis>(view, location, id)?;
        let back = link(Route::thesis(id).href(), thesis.title.clone());
        Some((head("Correct this thesis", back, ()), forms::thesis::correct(&thesis)).into_any())
    })
}

pub fn new_snapshot() -> AnyView {
    editor(|view, location| {
        let accounts = &view.portfolio().accounts;
        let wanted = location.get::<String>("account");
        let account = accounts
            .iter()
            .find(|account| wanted.as_ref().is_none_or(|name| account.name == *name));
        let last = account
            .filter(|_| location.get::<bool>("blank").is_none())
            .map(|account| account.latest().clone());
        let start = last.as_ref().map(|last| {
            let blank =
                link(Route::NewSnapshot.here().with("blank", true).href(), "Start empty instead");
            (
                format!(
                    "Starting from {} on {}. Bring the quantities and prices up to date. ",
                    last.account,
                    format::date(last.date)
                ),
                blank,
            )
        });
        Some((head("Type a snapshot", start, ()), forms::snapshot::new(last)).into_any())
    })
}

pub fn correct_snapshot(id: Digest) -> AnyView {
    editor(move |view, location| {
        let snapshot = to_correct::<Snapshot>(view, location, id)?;
        Some(
            (head("Correct this snapshot", (), ()), forms::snapshot::correct(&snapshot)).into_any(),
        )
    })
}
