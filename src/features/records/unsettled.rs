//! Proposals and conflicts, each with what would change and the user's choices.

use leptos::prelude::*;
use priors_core::{Entry, History, Record, View, kind_label};

use crate::{
    app::{
        app,
        route::{Reading, Route},
    },
    features::records::correct,
    ui::{act, byline, diff, layout::*, text, toast::Saved, write_button},
};

/// Nothing, for a thing that is settled or that belongs to a peer.
pub fn unsettled(view: &View, history: &History) -> Option<AnyView> {
    let conflict = history.is_disputed().then(|| conflict(view, history));
    let proposals = history.proposals().iter().map(|entry| proposal(view, history, entry));
    let parts: Vec<_> = conflict.into_iter().chain(proposals).collect();
    (!parts.is_empty() && !history.is_shared())
        .then(|| view! { <div class="card waiting">{parts}</div> }.into_any())
}

/// What the thing is called, or for a resolution, what it resolves.
fn subject(view: &View, history: &History) -> AnyView {
    let record = &history.shown().record;
    let parent = record.parent().and_then(|parent| view.history(parent));
    let of = parent.map(|parent| format!(" of “{}”", parent.shown().record.headline()));
    let name = of.unwrap_or_else(|| format!(" “{}”", record.headline()));
    link(Route::thing(record, Reading::Now).href(), format!("{}{name}", kind_label(record.kind())))
}

fn proposal(view: &View, history: &History, entry: &Entry) -> AnyView {
    let reason = entry.record.reason().map(|why| (". Why: ", text::plain(&why)));
    offer(
        view,
        &entry.record,
        (tag(Tone::Accent, "Proposal"), subject(view, history)),
        (byline::of_entry(view, entry), reason, history.is_stale(entry).then(|| view! {
            <p class="caution">
                "It was written before your latest correction, which accepting it would undo."
            </p>
        })))
}

/// A proposal or a record in quarantine: what it would change, and the three answers.
pub fn offer(view: &View, record: &Record, what: impl IntoAny, detail: impl IntoAny) -> AnyView {
    let (digest, offered) = (record.digest(), view.offered(record.digest()));
    let accept =
        act(Saved::new("Accepted. It is now your word."), move |act| act.accept_all(&[digest]));
    let reject = act(Saved::settled("Rejected. It stays in the history."), move |act| {
        act.reject_all(&[digest])
    });
    let answers = (
        offered.as_ref().map(|history| (write_button("Accept", accept), correct::button(history))),
        write_button("Reject", reject),
    );
    let held = offered.as_ref().and_then(|history| history.heads().get(1));
    let changes =
        held.map_or_else(|| diff::fields(record), |held| diff::between(&held.record, record));
    (row(what, detail, answers), padded(changes)).into_any()
}

fn conflict(view: &View, history: &History) -> AnyView {
    let heads = history.heads();
    let version = |(at, entry): (usize, &Entry)| {
        let digest = entry.digest();
        let settled = Saved::settled("Settled. Both versions stay in the history.");
        let then_correct = settled.clone().then_run(move || {
            app()
                .read(|view| view.history(digest))
                .and_then(|kept| correct::opener(&kept))
                .into_iter()
                .for_each(|open| open())
        });
        let [keep, amend] = [settled, then_correct]
            .map(|done| act(done, move |act| act.adopt(digest, Some("Settled a conflict"))));
        let device = byline::key_name(view, entry.record.author());
        let other = &heads[usize::from(at == 0)];
        let heading = row(
            format!("Version {}", at + 1),
            format!("{} ({device})", byline::of_entry(view, entry)),
            (
                write_button(&format!("Keep version {}", at + 1), keep),
                write_button("Keep and correct", amend),
            ),
        );
        view! {
            {heading}
            <div>{diff::between(&other.record, &entry.record)}</div>
        }
    };
    let explanation = "These versions were written apart and disagree. None counts in any figure \
                       until you choose.";
    let heading = row((tag(Tone::Against, "Conflict"), subject(view, history)), explanation, ());
    (heading, heads.iter().enumerate().map(version).collect_view()).into_any()
}
