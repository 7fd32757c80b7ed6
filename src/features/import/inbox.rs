//! The inbox: proposals, conflicts and quarantine.

use leptos::prelude::*;
use priors_core::{
    Digest, Entry, History, View,
    inbox::{Quarantined, Reason},
    kind_label,
};

use crate::{
    app::{app, route::Route},
    features::{
        keeping::key_form,
        records::unsettled::{offer, unsettled},
        settings,
    },
    ui::{act, byline, format, layout::*, nothing, toast::Saved, write_button},
};

pub fn inbox(view: &View) -> AnyView {
    let inbox = view.inbox();
    if inbox == Default::default() {
        return nothing();
    }
    let contested = (!inbox.contested.is_empty()).then(|| {
        let advice = "These keys were revoked by another of your own keys, and neither has the \
                      last word. Revoke the one that you do not trust, with everything that it \
                      wrote.";
        card((
            view! { <p>{tag(Tone::Against, "Conflict")}{advice}</p> },
            inbox.contested.into_iter().map(|key| settings::key(view, key)).collect_view(),
        ))
    });
    let proposals: Vec<_> = inbox
        .unsettled
        .iter()
        .filter(|history| !history.is_disputed())
        .flat_map(|history| {
            history.proposals().iter().filter(|proposal| !history.is_stale(proposal))
        })
        .map(Entry::digest)
        .collect();
    let every: Vec<_> = inbox
        .unsettled
        .iter()
        .filter(|history| !history.is_disputed())
        .flat_map(History::proposals)
        .map(Entry::digest)
        .collect();
    let latest: Vec<_> = inbox
        .unsettled
        .iter()
        .filter(|history| history.is_disputed())
        .filter_map(|history| history.heads().last())
        .map(Entry::digest)
        .collect();
    let conflicts = (latest.len() > 1).then(|| {
        write_button(
            "Keep the latest in each conflict",
            act(Saved::settled("Settled. Every version stays in the history."), move |act| {
                latest
                    .iter()
                    .try_for_each(|head| act.adopt(*head, Some("Settled a conflict")).map(drop))
            }),
        )
    });
    let unsettled = windowed(inbox.unsettled, 10, |histories| {
        app()
            .read(|view| histories.iter().map(|one| unsettled(view, one)).collect_view().into_any())
    });
    section_with(
        "Inbox",
        (together("proposals", proposals, every), conflicts),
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
    let question =
        if group.reason == Reason::UnknownKey { "Say whose it is" } else { "Edit its key" };
    let answer = matches!(group.reason, Reason::UnknownKey | Reason::OutOfScope)
        .then(|| write_button(question, move || key_form::open(key.clone())));
    let all: Vec<_> = group.records.iter().map(|record| record.digest()).collect();
    let acceptable = group
        .records
        .iter()
        .filter(|record| priors_core::agents_kinds().any(|kind| kind == record.kind()))
        .map(|record| record.digest())
        .collect();
    let records = windowed(group.records, 3, |records| {
        app().read(|view| {
            let one = |record: &std::sync::Arc<priors_core::Record>| {
                let name = link(
                    Route::Record(record.digest()).href(),
                    format!("{}: {}", kind_label(record.kind()), record.headline()),
                );
                offer(
                    view,
                    record,
                    view! { <span class="lines two">{name}</span> },
                    view.thesis_of(record).map(|thesis| format!("About “{}”", thesis.title)),
                )
            };
            records.iter().map(one).collect_view().into_any()
        })
    });
    let heading = row(
        (tag(Tone::Caution, "Quarantine"), what),
        group.reason.explanation(),
        (answer, together("records", acceptable, all)),
    );
    view! { <div class="card waiting">{heading}{records}</div> }.into_any()
}

fn together(what: &str, acceptable: Vec<Digest>, all: Vec<Digest>) -> Option<AnyView> {
    (all.len() > 1).then(|| {
        let labels = [("Accept", acceptable.len()), ("Reject", all.len())].map(|(answer, n)| {
            if n == all.len() {
                format!("{answer} all {n} {what}")
            } else {
                format!("{answer} the {n} that can be")
            }
        });
        let accept = (!acceptable.is_empty()).then(|| {
            write_button(
                &labels[0],
                act(Saved::new("Accepted. They are now your word."), move |act| {
                    act.accept_all(&acceptable)
                }),
            )
        });
        (
            accept,
            write_button(
                &labels[1],
                act(Saved::settled("Rejected. They stay in the history."), move |act| {
                    act.reject_all(&all)
                }),
            ),
        )
            .into_any()
    })
}
