//! The inbox: proposals, conflicts and quarantine.

use leptos::prelude::*;
use priors_core::{
    View,
    inbox::{Quarantined, Reason},
    kind_label,
};

use crate::{
    app::app,
    components::{byline, layout::*, nothing, unsettled::unsettled, write_button},
    format, forms,
    pages::settings,
    route::Route,
};

pub fn inbox(view: &View) -> AnyView {
    let inbox = view.inbox();
    if inbox == Default::default() {
        return nothing();
    }
    let contested = (!inbox.contested.is_empty()).then(|| {
        let advice = "These keys were revoked by another of your own keys, and neither has the last word. Revoke the one that you do not trust, with everything that it wrote.";
        card((view! { <p>{tag(Tone::Against, "Conflict")}{advice}</p> }, inbox.contested.into_iter().map(|key| settings::key(view, key)).collect_view()))
    });
    let unsettled = windowed(inbox.unsettled, 10, |histories| {
        app()
            .read(|view| histories.iter().map(|one| unsettled(view, one)).collect_view().into_any())
    });
    section(
        "Inbox",
        (
            contested,
            unsettled,
            inbox.quarantined.into_iter().map(|group| quarantine(view, group)).collect_view(),
        ),
    )
}

fn quarantine(view: &View, group: Quarantined) -> AnyView {
    let what = format!(
        "{} from {}",
        format::count(group.records.len(), "record", "records"),
        byline::key_name(view, group.key)
    );
    let key = view.key(group.key);
    let answer = (group.reason == Reason::UnknownKey)
        .then(|| write_button("Say whose it is", move || forms::key::open(key.clone())));
    let records = windowed(group.records, 5, |records| {
        let items = records.iter().map(|record| {
            view! { <li class="clip">{link(Route::Record(record.digest()).href(), format!("{}: {}", kind_label(record.kind()), record.headline()))}</li> }
        });
        view! { <ul class="findings">{items.collect_view()}</ul> }.into_any()
    });
    card((
        row((tag(Tone::Caution, "Quarantine"), what), group.reason.explanation(), answer),
        view! { <div>{records}</div> },
    ))
}
