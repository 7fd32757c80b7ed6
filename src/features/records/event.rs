//! One record as a row in a list of what happened.

use leptos::prelude::*;
use priors_core::{View, kind_label, thesis::Thesis, timeline::Event};

use crate::{
    app::route::Route,
    ui::{
        byline,
        layout::{self, Tone, link, tag},
    },
};

pub fn row(view: &View, event: &Event) -> AnyView {
    let record = &event.entry.record;
    let revised = if record.is_revision() && !record.withdrawn() { ", revised" } else { "" };
    let kind = tag(Tone::Plain, format!("{}{revised}", kind_label(record.kind())));
    let headline = view! {
        <a class="lines" dir="auto" href=Route::Record(record.digest()).href()>
            {record.headline()}
        </a>
    };
    let thesis = event
        .thesis
        .as_ref()
        .filter(|_| !record.is::<Thesis>())
        .map(|thesis| (" · ", link(Route::thesis(thesis.id()).href(), thesis.title.clone())));
    let dating = event
        .history
        .as_ref()
        .filter(|history| *history.shown() == event.entry)
        .map(|history| byline::dating(view, history));
    let by = byline::of_entry(view, &event.entry);
    layout::row(headline, (kind, by, thesis, " ", byline::state(event.state), dating), ())
}
