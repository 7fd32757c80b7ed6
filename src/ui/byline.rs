//! Who said it, and when. An agent's inference never passes for the user's word.

use leptos::prelude::*;
use priors_core::{Did, Entry, History, Revision, View, Voice};

use crate::{
    app::app,
    ui::{
        format,
        layout::{Tone, notice, tag},
    },
};

pub fn key_name(view: &View, did: Did) -> String {
    view.key_name(did).unwrap_or_else(|| {
        if view.key(did).is_root && !app().is_guest() {
            "This device".into()
        } else {
            format!("Key {}", did.short())
        }
    })
}

/// "you", or the name of the agent or peer.
pub fn who(view: &View, entry: &Entry) -> String {
    if entry.voice == Voice::User && !app().is_guest() {
        "you".into()
    } else {
        view.author_name(entry)
    }
}

/// "In March you said".
pub fn said_in(view: &View, entry: &Entry) -> String {
    format!("In {} {} said", format::recent_month(entry.seen.date_naive()), who(view, entry))
}

fn by(view: &View, entry: &Entry) -> String {
    format!("by {} on {}", who(view, entry), format::day_of(entry.record.recorded_at()))
}

fn is_rejection(view: &View, entry: &Entry) -> bool {
    entry.record.is_revision()
        && view.history(entry.digest()).is_some_and(|history| history.is_rejection(entry))
}

/// "Written by you on 2 Mar", for one revision.
pub fn of_entry(view: &View, entry: &Entry) -> String {
    let from_file = entry
        .record
        .source()
        .filter(|source| source.kind == "file")
        .and_then(|source| source.title);
    match (entry.voice, from_file) {
        (Voice::User, _) if is_rejection(view, entry) => {
            format!("A proposal was rejected {}", by(view, entry))
        }
        (Voice::User, Some(file)) => format!("Imported {} from {file}", by(view, entry)),
        (Voice::Agent, _) => format!("Suggested {}", by(view, entry)),
        _ => format!("Written {}", by(view, entry)),
    }
}

/// "Suggested by Research agent on 2 Feb, edited by you on 11 Apr".
pub fn of_history(view: &View, history: &History) -> String {
    let first = history.first();
    let last = history.worded();
    let origin = of_entry(view, first);
    if last.record.is_erased() {
        return format!("{origin}, and since erased");
    }
    if first == last && first.record.is_revision() {
        return format!("{origin}, as a change to something that is not here");
    }
    if first == last {
        return origin;
    }
    let verb = if history.is_rejection(last) {
        "rejected"
    } else if last.record.withdrawn() {
        "withdrawn"
    } else if !view.changes_between(&first.record, &last.record).is_empty() {
        "edited"
    } else if last.is_an_undo() {
        "restored"
    } else {
        "confirmed"
    };
    format!("{origin}, {verb} {}", by(view, last))
}

/// Names the author where it is not the user.
pub fn voice(view: &View, entry: &Entry) -> Option<AnyView> {
    match entry.voice {
        Voice::User => None,
        Voice::Agent => Some(tag(Tone::Accent, format!("Suggested by {}", who(view, entry)))),
        Voice::Peer => Some(tag(Tone::Accent, format!("Shared by {}", who(view, entry)))),
    }
}

/// For a form that starts from someone else's words.
pub fn becomes_yours(entry: &Entry) -> Option<AnyView> {
    (entry.voice != Voice::User).then(|| {
        let author = untrack(|| app().read(|view| who(view, entry)));
        let caution =
            format!("These words are by {author}. What you save here counts as your own.");
        notice(Tone::Caution, caution, ())
    })
}

/// What a reader should know before relying on a thing's dates.
pub fn dating(view: &View, history: &History) -> AnyView {
    let back_dated = view.back_dated(history).map(|dates| {
        let claimed = format::date(dates.claimed);
        let seen = format::date(dates.first_seen);
        tag(Tone::Plain, format!("Dated {claimed}, but added on {seen}"))
    });
    (back_dated, future(view, history)).into_any()
}

pub fn future(view: &View, history: &History) -> Option<AnyView> {
    view.is_future_dated(&history.shown().record).then(|| tag(Tone::Caution, "Dated in the future"))
}

/// What has become of one revision. With no `state`, it has no effect on this journal.
pub fn state(history: Option<&History>, entry: &Entry, state: Option<Revision>) -> Option<AnyView> {
    let still_says = |history: &History| history.current().is_some() && history.worded() == entry;
    Some(match state {
        Some(_) if history.is_some_and(|it| it.was_rejected(entry)) => tag(Tone::Plain, "Rejected"),
        Some(_) if history.is_some_and(|it| it.is_rejection(entry)) => return None,
        Some(Revision::Current) => return None,
        // Its headline says so.
        Some(_) if entry.record.is_erased() => return None,
        // Only a rejection has followed it, so its words still hold.
        Some(Revision::Replaced) if history.is_some_and(still_says) => return None,
        Some(Revision::Replaced) => tag(Tone::Plain, "Replaced"),
        Some(Revision::Withdrawn) => tag(Tone::Plain, "Withdrawn"),
        Some(Revision::Proposed) => tag(Tone::Accent, "Proposed"),
        Some(Revision::Disputed) => tag(Tone::Against, "In conflict"),
        None => tag(Tone::Plain, "No effect here"),
    })
}
