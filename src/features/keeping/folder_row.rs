//! The row of Settings that says how backing up to a folder stands.

use leptos::prelude::*;
use priors_core::keeping::Synced;

use crate::{
    app::app,
    browser::{self, folder},
    features::keeping::{
        backup::{self, Status},
        key_form,
    },
    ui::{
        button, format,
        layout::{Tone, aside, details, notice, row, windowed},
        nothing, write_button,
    },
};

pub fn draw() -> AnyView {
    if browser::is_demo() || !folder::is_available() {
        return nothing();
    }
    let stop = || button("Stop", backup::stop);
    let sync_now = || button("Sync now", backup::sync_now);
    match backup::status().get() {
        Status::NoFolder => row(
            "Back up automatically",
            "To an empty folder, unencrypted. If it is synced, your other devices can share it.",
            button("Choose a folder", backup::choose),
        ),
        Status::NeedsPermission(name) => row(
            format!("Backing up to “{name}” is paused"),
            "The browser needs your permission again.",
            (button("Resume", backup::sync_now), stop()),
        ),
        Status::Starting(name) => row(format!("Backing up to “{name}”…"), (), stop()),
        Status::Failed(name, why) => row(
            format!("Backing up to “{name}” failed"),
            format!("{why} It will be tried again."),
            (sync_now(), button("Choose another", backup::choose), stop()),
        ),
        Status::Done(name, synced) => {
            row(format!("Backed up to “{name}”"), contents(synced), (sync_now(), stop()))
        }
    }
}

fn contents(synced: Synced) -> AnyView {
    let safe = format::count(synced.safe, "entry", "entries");
    (format!("It holds {safe}, read back and checked."), cautions(synced)).into_any()
}

/// What a round left out, or left alone.
pub fn cautions(synced: Synced) -> AnyView {
    let held_back = (synced.held_back > 0).then(|| {
        let warning = format!(
            "An unknown device erased {}, which this one keeps and does not back up.",
            format::count(synced.held_back, "entry", "entries")
        );
        // The inbox no longer asks about a key once all that it wrote has been rejected.
        let ask = app()
            .read(|view| view.unknown_eraser())
            .map(|key| write_button("Say whose it is", move || key_form::open(key.clone())));
        notice(Tone::Caution, warning, ask)
    });
    (held_back, skipped(synced.problems)).into_any()
}

fn skipped(problems: Vec<String>) -> Option<AnyView> {
    if problems.is_empty() {
        return None;
    }
    let count = format::count(problems.len(), "file in it was", "files in it were");
    let lines = windowed(problems, 3, |shown| shown.iter().map(aside).collect_view().into_any());
    let text = format!("{count} skipped.");
    Some(notice(Tone::Caution, (text, details("Details", lines)), ()))
}
