//! A thing read three ways, kept apart: what holds now, as first concluded, and as corrected later.

use leptos::prelude::*;
use priors_core::{Entry, History, Revision, View};

use crate::{
    app::route::{Reading, Route},
    ui::{
        act, byline, diff, format, fresh,
        layout::{self, *},
        quiet_button, text,
        toast::Saved,
        writing,
    },
};

pub fn tabs(history: &History, shown: Reading) -> AnyView {
    let corrections = format!("Corrections ({})", history.entries().len() - 1);
    let tabs = [
        (Reading::Now, "Holds now".into()),
        (Reading::First, "As first concluded".into()),
        (Reading::Corrections, corrections),
    ];
    let href = |reading| Route::thing(&history.first().record, reading).href();
    layout::tabs("Readings", tabs.map(|(reading, label)| (label, href(reading), reading == shown)))
}

/// Introduces the first revision, and includes nothing that came later.
pub fn first_notice(view: &View, history: &History) -> AnyView {
    let first = history.first();
    let missing = first
        .record
        .is_revision()
        .then_some(" The true original is missing; this is the earliest revision here.");
    let later = if history.entries().len() > 1 {
        " It has been revised since."
    } else {
        " It has not been revised."
    };
    notice(
        Tone::Plain,
        (byline::of_entry(view, first), ".", missing, later),
        link(Route::Record(first.digest()).href(), "Details"),
    )
}

pub fn corrections(view: &View, history: &History) -> AnyView {
    if history.entries().len() == 1 {
        return empty(
            "There are no corrections. When there are, each appears here word by word, with its \
             reason.",
            (),
        );
    }
    let cards =
        history.entries().iter().skip(1).rev().map(|entry| correction(view, history, entry));
    (cards.collect_view(), (history.entries().len() > 2).then(|| any_two(view, history))).into_any()
}

fn correction(view: &View, history: &History, entry: &Entry) -> AnyView {
    let state = history.state_of(entry);
    let earlier = history.before(entry);
    let revert = earlier.filter(|_| state == Revision::Current && !history.is_shared()).map(|_| {
        let digest = entry.digest();
        let revert = act(Saved::new("The earlier wording holds again."), move |act| {
            act.undo_revision(digest)
        });
        writing(quiet_button(
            if history.is_undo(entry) { "Redo" } else { "Undo this correction" },
            revert,
        ))
    });
    let what = format!(
        "By {} on {} ",
        byline::who(view, entry),
        format::day_of(entry.record.recorded_at())
    );
    let reason = entry
        .record
        .reason()
        .map_or("No reason given.".into_any(), |why| ("Why: ", text::plain(&why)).into_any());
    let changes = earlier.map_or_else(
        || diff::fields(&entry.record),
        |earlier| diff::between(&earlier.record, &entry.record),
    );
    let actions = (revert, link(Route::Record(entry.digest()).href(), "Read in full"));
    card((row((what, byline::state(Some(state))), reason, actions), view! { <div>{changes}</div> }))
}

fn any_two(view: &View, history: &History) -> AnyView {
    let entries = history.entries().to_vec();
    let (from, to) =
        (RwSignal::new("0".to_owned()), RwSignal::new((entries.len() - 1).to_string()));
    let picker = |label: &'static str, chosen: RwSignal<String>| {
        let option = |(at, entry): (usize, &Entry)| {
            let name = format!("{}. {}", at + 1, byline::of_entry(view, entry));
            view! {
                <option value=at.to_string() selected=chosen.get_untracked() == at.to_string()>
                    {name}
                </option>
            }
        };
        let options = entries.iter().enumerate().map(option).collect_view();
        view! {
            <label class="field">
                <span>{label}</span>
                <select bind:value=chosen>{options}</select>
            </label>
        }
    };
    let pickers =
        view! { <div class="pair">{picker("From", from)}{picker("To", to)}</div> }.into_any();
    let changes = fresh(move || {
        let [from, to] = [from, to].map(|chosen| entries.get(chosen.get().parse::<usize>().ok()?));
        from.zip(to).map(|(from, to)| diff::between(&from.record, &to.record)).into_any()
    });
    section("Compare any two", card((pickers, view! { <div>{changes}</div> })))
}
