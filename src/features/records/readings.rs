//! A thing read three ways, kept apart: current, original, and each edit.

use leptos::prelude::*;
use priors_core::{Entry, History, View};

use crate::{
    app::route::{Reading, Route},
    ui::{
        act, byline, diff, format, fresh,
        layout::{self, Tone, card, empty, link, notice, padded, row, section},
        quiet_button, text,
        toast::Saved,
        writing,
    },
};

pub fn tabs(history: &History, shown: Reading) -> AnyView {
    let tabs = [
        (Reading::Now, "Current".into()),
        (Reading::First, "Original".into()),
        (Reading::Corrections, edits_label(history)),
    ];
    let href = |reading| Route::thing(&history.first().record, reading).href();
    layout::tabs("Versions", tabs.map(|(reading, label)| (label, href(reading), reading == shown)))
}

/// The way from what is current to the other two readings, once there is anything in them.
pub fn links(history: &History) -> Option<AnyView> {
    let href = |reading| Route::thing(&history.first().record, reading).href();
    let original = link(href(Reading::First), "Original");
    let edits = link(href(Reading::Corrections), edits_label(history));
    (history.entries().len() > 1).then(|| (" · ", original, " · ", edits).into_any())
}

fn edits_label(history: &History) -> String {
    format!("Edits ({})", history.times_revised())
}

/// Introduces the first revision, and includes nothing that came later.
pub fn first_notice(view: &View, history: &History) -> AnyView {
    let first = history.first();
    let missing = first
        .record
        .is_revision()
        .then_some(" The true original is missing; this is the earliest version here.");
    let later = if history.times_revised() > 0 {
        " It has been edited since."
    } else {
        " It has not been edited."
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
            "It has not been edited. Each edit will appear here word by word, with its reason.",
            (),
        );
    }
    let undoable = history.undoable();
    let cards = history.entries().iter().skip(1).rev().map(|entry| {
        let undo = undoable.contains(&entry.digest()).then(|| undo_button(history, entry));
        correction(view, history, entry, undo)
    });
    let comparison = (history.entries().len() > 2).then(|| compare_any_two(view, history));
    (cards.collect_view(), comparison).into_any()
}

fn correction(view: &View, history: &History, entry: &Entry, undo: Option<AnyView>) -> AnyView {
    let state = history.state_of(entry);
    let earlier = history.held_before(entry);
    let day = format::day_of(entry.record.recorded_at());
    let who = byline::who(view, entry);
    if history.is_rejection(entry) {
        return card(row(format!("A proposal was rejected by {who} on {day}"), (), undo));
    }
    let by = if history.began_as_proposal(entry) { "Proposed by" } else { "By" };
    let what = (format!("{by} {who} on {day} "), byline::state(Some(history), entry, Some(state)));
    let reason = match entry.record.reason() {
        Some(why) => ("Why: ", text::plain(&why)).into_any(),
        None => "No reason given.".into_any(),
    };
    let changes = match earlier {
        Some(earlier) => diff::between(&earlier.record, &entry.record),
        None => diff::fields(&entry.record),
    };
    let actions = (undo, link(Route::Record(entry.digest()).href(), "Read in full"));
    card((row(what, reason, actions), padded(changes)))
}

fn undo_button(history: &History, entry: &Entry) -> AnyView {
    let digest = entry.digest();
    let (label, done) = if history.is_undo(entry) {
        ("Redo", Saved::new("What was undone holds again."))
    } else if history.is_rejection(entry) {
        ("Undo the rejection", Saved::new("Undone. The proposal waits again."))
    } else {
        ("Undo this edit", Saved::new("Undone. It reads as it did before."))
    };
    writing(quiet_button(label, act(done, move |act| act.undo_revision(digest))))
}

fn compare_any_two(view: &View, history: &History) -> AnyView {
    let entries = history.entries().to_vec();
    let from = RwSignal::new("0".to_owned());
    let to = RwSignal::new((entries.len() - 1).to_string());
    let pickers = view! {
        <div class="pair">
            {revision_picker(view, &entries, "From", from)}
            {revision_picker(view, &entries, "To", to)}
        </div>
    };
    let changes = fresh(move || {
        let chosen =
            |position: RwSignal<String>| entries.get(position.get().parse::<usize>().ok()?);
        match (chosen(from), chosen(to)) {
            (Some(from), Some(to)) => diff::between(&from.record, &to.record),
            _ => ().into_any(),
        }
    });
    section("Compare any two", card((pickers, padded(changes))))
}

/// `chosen` is a position in `entries`, as the text that a `<select>` holds.
fn revision_picker(
    view: &View,
    entries: &[Entry],
    label: &'static str,
    chosen: RwSignal<String>,
) -> AnyView {
    let option = |(at, entry): (usize, &Entry)| {
        let name = format!("{}. {}", at + 1, byline::of_entry(view, entry));
        let is_chosen = chosen.get_untracked() == at.to_string();
        view! { <option value=at.to_string() selected=is_chosen>{name}</option> }
    };
    let options = entries.iter().enumerate().map(option).collect_view();
    view! {
        <label class="field">
            <span>{label}</span>
            <select bind:value=chosen>{options}</select>
        </label>
    }
    .into_any()
}
