//! Outcomes settle by themselves, a moment after the journal changes.

use std::time::Duration;

use leptos::task::spawn_local;

use crate::app::app;

/// Long enough for the page to be drawn first.
const PAUSE: Duration = Duration::from_millis(250);

pub fn start() {
    app().after_changes(PAUSE, || {
        spawn_local(async {
            if app().read_loaded(|view| view.can_settle()).await {
                // A write that fails here is tried again at the next change.
                drop(app().write(&|act| act.settle()).await);
            }
        });
    });
}
