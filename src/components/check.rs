//! "Check my journal", and what it found.

use leptos::{prelude::*, task::spawn_local};
use priors_core::keeping::{self, Checked};

use super::{dialog, fresh, layout::*};
use crate::{app::app, backup, format, route::Route};

pub fn button() -> AnyView {
    super::button("Check my journal", || {
        dialog::open("Check my journal", || {
            let outcome = RwSignal::new(None);
            spawn_local(async move {
                let checked = keeping::check(&app()).await;
                if checked.as_ref().is_ok_and(|checked| !checked.damage.is_empty()) {
                    app().update_prefs(|prefs| prefs.is_damaged = true);
                    backup::look_afresh();
                } else if checked.is_ok() {
                    app().update_prefs(|prefs| prefs.is_damaged = false);
                }
                outcome.try_set(Some(checked));
            });
            let shown = fresh(move || match outcome.get() {
                None => view! { <progress aria-label="Checking"></progress> }.into_any(),
                Some(Ok(checked)) => findings(checked),
                Some(Err(problem)) => notice(Tone::Against, problem.to_string(), ()),
            });
            view! { <div class="form" role="status">{shown}</div> }.into_any()
        })
    })
}

fn findings(Checked { records, seals, files, damage }: Checked) -> AnyView {
    let sound = format!(
        "{}, {} and {} verify.",
        format::count(records, "record", "records"),
        format::count(seals, "seal", "seals"),
        format::count(files, "file", "files")
    );
    if damage.is_empty() {
        return notice(Tone::For, format!("All is well. {sound}"), ());
    }
    let advice = "What is damaged has been set aside, and the rest works as before. Import a backup to fill the gap. A backup folder fills it by itself.";
    let list = windowed(damage, 10, |shown| {
        view! { <ul>{shown.iter().map(|line| view! { <li>{line.clone()}</li> }).collect_view()}</ul> }.into_any()
    });
    (
        notice(Tone::Against, advice, link_button(Route::Import.href(), "Import a backup")),
        list,
        aside(sound),
    )
        .into_any()
}
