//! Proposals and conflicts, each with what would change and the user's choices.

use leptos::prelude::*;
use priors_core::{Entry, History, View, kind_label};

use super::{act, byline, diff, layout::*, text, toast::Saved, write_button};
use crate::route::{Reading, Route};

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
    let digest = entry.digest();
    let actions = (
        write_button(
            "Accept",
            act(Saved::settled("Accepted. It is now your word."), move |act| {
                act.adopt(digest, Some("Accepted a proposal"))
            }),
        ),
        write_button(
            "Reject",
            act(Saved::settled("Rejected. It stays in the history."), move |act| {
                act.reject(digest, Some("Rejected a proposal"))
            }),
        ),
    );
    let reason = entry.record.reason().map(|why| (". Why: ", text::plain(&why)));
    let changes = match history.heads().first() {
        Some(held) => diff::between(&held.record, &entry.record),
        None => diff::fields(&entry.record),
    };
    let heading = row(
        (tag(Tone::Accent, "Proposal"), subject(view, history)),
        (byline::of_entry(view, entry), reason),
        actions,
    );
    view! { {heading} <div>{changes}</div> }.into_any()
}

fn conflict(view: &View, history: &History) -> AnyView {
    let heads = history.heads();
    let version = |(at, entry): (usize, &Entry)| {
        let digest = entry.digest();
        let keep = act(Saved::settled("Settled. Both versions stay in the history."), move |act| {
            act.adopt(digest, Some("Settled a conflict"))
        });
        let device = byline::key_name(view, entry.record.author());
        let other = &heads[usize::from(at == 0)];
        let heading = row(
            format!("Version {}", at + 1),
            format!("{} ({device})", byline::of_entry(view, entry)),
            write_button(&format!("Keep version {}", at + 1), keep),
        );
        view! { {heading} <div>{diff::between(&other.record, &entry.record)}</div> }
    };
    let explanation = "These versions were written apart and disagree. None counts in any figure until you choose.";
    let heading = row((tag(Tone::Against, "Conflict"), subject(view, history)), explanation, ());
    (heading, heads.iter().enumerate().map(version).collect_view()).into_any()
}
