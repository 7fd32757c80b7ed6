//! Taking what has been erased out of storage and out of unsaved drafts.

use leptos::{prelude::*, task::spawn_local};
use priors_core::keeping;

use crate::{
    app::app,
    ui::{form::draft, toast::Toast},
};

pub fn tidy() {
    spawn_local(async {
        let erased = app().read_loaded(|view| view.tombstones()).await;
        draft::forget_about(erased.iter().map(|tombstone| tombstone.digest));
        untrack(cap_last_backup);
        if let Err(problem) = keeping::tidy(&app()).await {
            Toast::problem(format!(
                "Storage could not be tidied, and may still hold something that you erased. \
                 {problem}"
            ))
            .show();
        }
    });
}

/// Damage can leave fewer records than the last backup had. Those written next would then seem to
/// be backed up.
fn cap_last_backup() {
    let size = app().size();
    let last_backup = app().prefs.with(|prefs| prefs.last_backup);
    if last_backup.is_some_and(|last| last.records > size) && app().damage().is_some() {
        app().update_prefs(|prefs| {
            if let Some(last) = &mut prefs.last_backup {
                last.records = size;
            }
        });
    }
}
