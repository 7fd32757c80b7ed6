//! How a record stands: its state, what it rests on, and what has given way under it.

use leptos::prelude::*;
use priors_core::{
    Entry, History, View, Voice, kind_label,
    state::{Condition, State},
};

use crate::{
    app::{self, route::Route},
    features::research::state_form,
    ui::{self, byline, format, layout::*, text, write_button},
};

pub fn label(state: State) -> &'static str {
    match state {
        State::Active => "Active",
        State::Observed => "Observed",
        State::Unresolved => "Unresolved",
        State::Disputed => "Disputed",
        State::Failed => "Failed",
        State::Superseded => "Replaced",
        State::Expired => "Out of date",
    }
}

pub fn tone(state: State) -> Tone {
    match state {
        State::Active => Tone::For,
        State::Disputed | State::Failed => Tone::Against,
        State::Expired => Tone::Caution,
        State::Observed | State::Unresolved | State::Superseded => Tone::Plain,
    }
}

pub fn badge(state: State) -> AnyView {
    tag(tone(state), label(state))
}

/// Tags for whatever is wrong with a record, and nothing for a sound one.
pub fn warnings(view: &View, entry: &Entry) -> AnyView {
    let state = view.condition(entry).state;
    if state.is_sound() { doubts(view, entry) } else { badge(state) }
}

pub fn doubts(view: &View, entry: &Entry) -> AnyView {
    let flag = view.flags(entry).first().map(|flag| {
        tag(Tone::Caution, format!("Rests on something {}", label(flag.state).to_lowercase()))
    });
    let ahead = view.look_ahead(&entry.record).iter().map(|found| found.is_certain).max();
    (
        flag,
        ahead.map(|certain| {
            if certain {
                tag(Tone::Against, "Looks ahead")
            } else {
                tag(Tone::Caution, "Look-ahead: cannot tell")
            }
        }),
    )
        .into_any()
}

pub fn named(entry: &Entry) -> AnyView {
    link(
        Route::Record(entry.digest()).href(),
        format!("{}: {}", kind_label(entry.record.kind()), entry.record.headline()),
    )
}

/// Why it is in its state, with the other side of a dispute and what would settle it.
pub fn explanation(condition: &Condition) -> AnyView {
    let others =
        condition.other_side.iter().map(|other| view! { <p>"The other side: " {named(other)}</p> });
    let settles = condition
        .settled_by
        .as_ref()
        .map(|what| view! { <p>"What would settle it: " {text::plain(what)}</p> });
    (
        condition.reason.as_ref().map(|reason| view! { <p>{text::plain(reason)}</p> }),
        others.collect_view(),
        settles,
    )
        .into_any()
}

/// What a reader must know before relying on it.
pub fn notices(view: &View, entry: &Entry) -> AnyView {
    let condition = view.condition(entry);
    let cause = condition.by.as_ref().map(|by| link(Route::Record(by.digest()).href(), "See why"));
    let state =
        matches!(condition.state, State::Disputed | State::Failed | State::Expired).then(|| {
            notice(
                tone(condition.state),
                (view! { <b>{label(condition.state)}</b> }, explanation(&condition)),
                cause,
            )
        });
    let flags =
        view.flags(entry).into_iter().filter(|flag| flag.path.last() != condition.by.as_ref()).map(
            |flag| {
                let path = flag
                    .path
                    .iter()
                    .enumerate()
                    .map(|(at, step)| (if at == 0 { " " } else { " → " }, named(step)))
                    .collect_view();
                notice(
                    Tone::Caution,
                    (format!("It rests on something {}:", label(flag.state).to_lowercase()), path),
                    (),
                )
            },
        );
    let ahead = view
        .look_ahead(&entry.record)
        .into_iter()
        .filter(|found| condition.reason != Some(found.to_string()));
    let ahead = ahead.map(|found| {
        notice(
            Tone::Caution,
            found.to_string(),
            link(Route::Record(found.source).href(), "See the source"),
        )
    });
    let overridden = entry.record.despite_expiry().map(|why| {
        notice(
            Tone::Plain,
            ("It cites something that had expired, because: ", text::plain(&why)),
            (),
        )
    });
    (state, flags.collect_view(), ahead.collect_view(), overridden).into_any()
}

/// Its sources, dependants, successor, approver and expiry.
pub fn panel(view: &View, entry: &Entry, history: &History) -> AnyView {
    if entry.record.is_erased() {
        return ui::nothing();
    }
    let condition = view.condition(entry);
    let list = |entries: Vec<Entry>| {
        let draw = |shown: &[Entry]| {
            app::app().read(|view| {
                let items = shown
                    .iter()
                    .map(|one| view! { <li>{named(one)} " " {warnings(view, one)}</li> });
                view! { <ul class="findings">{items.collect_view()}</ul> }.into_any()
            })
        };
        (!entries.is_empty()).then(|| windowed(entries, 5, draw))
    };
    let approver = match history.approval(entry) {
        Some(approval) => format!(
            "{}, on {}",
            priors_core::diff::label(&byline::who(view, approval)),
            format::day_of(approval.seen)
        ),
        None if entry.voice == Voice::Agent => {
            format!("Nobody. These are the words of {}.", byline::who(view, entry))
        }
        None => "Nobody".into(),
    };
    let changes = view.state_changes(history).iter().map(|change| change.entry().clone()).collect();
    let known = [
        ("State", Some(badge(condition.state))),
        ("Source", entry.record.source().map(|source| text::source(&source))),
        ("Rests on", list(view.grounds(entry))),
        ("Relied on by", list(view.dependants(history))),
        (
            "Successor",
            condition.by.as_ref().filter(|_| condition.state == State::Superseded).map(named),
        ),
        ("Approved by", Some(approver.into_any())),
        (
            "Fresh until",
            Some(
                condition
                    .fresh_until
                    .map_or("It does not expire".into(), format::full_date)
                    .into_any(),
            ),
        ),
        ("Changes of state", list(changes)),
    ];
    let (digest, can_change) =
        (entry.digest(), history.current() == Some(entry) && !history.is_shared());
    let change =
        can_change.then(|| write_button("Revalidate or mark", move || state_form::open(digest)));
    section_with(
        "How it stands",
        change,
        card(padded(facts(known.into_iter().filter_map(|(term, value)| Some((term, value?)))))),
    )
}
