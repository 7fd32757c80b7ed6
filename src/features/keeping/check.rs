//! "Check my journal", and what it found.

use leptos::{prelude::*, task::spawn_local};
use priors_core::keeping::{self, Checked};

use crate::{
    app::{app, route::Route},
    features::{
        keeping::{
            backup::{self, Status},
            export,
            tidy::tidy,
        },
        later::Action,
    },
    ui::{
        self, dialog, format, fresh,
        layout::{Tone, aside, link_button, notice, windowed},
        toast::Toast,
    },
};

pub fn button() -> AnyView {
    ui::button("Check my journal", Action::CheckJournal.handler())
}

pub fn open() {
    dialog::open("Check my journal", || {
        let result = RwSignal::new(None);
        spawn_local(async move {
            let checked = keeping::check(&app()).await;
            if let Ok(checked) = &checked {
                follow_up(checked);
            }
            result.try_set(Some(checked));
        });
        let shown = fresh(move || match result.get() {
            None => view! { <progress aria-label="Checking"></progress> }.into_any(),
            Some(Ok(checked)) => summary(checked),
            Some(Err(problem)) => notice(Tone::Against, problem.to_string(), ()),
        });
        view! { <div class="form" role="status">{shown}</div> }.into_any()
    })
}

fn follow_up(checked: &Checked) {
    if checked.damage.is_empty() {
        app().update_prefs(|prefs| prefs.is_damaged = false);
        return;
    }
    // A folder fills the gap by itself.
    let has_folder = backup::status().get_untracked() != Status::NoFolder;
    app().update_prefs(|prefs| prefs.is_damaged = !has_folder);
    tidy();
    backup::look_afresh();
}

fn summary(Checked { records, seals, files, damage }: Checked) -> AnyView {
    let sound = format!(
        "{}, {} and {} verify.",
        format::count(records, "record", "records"),
        format::count(seals, "seal", "seals"),
        format::count(files, "file", "files")
    );
    if damage.is_empty() {
        return notice(Tone::For, format!("All is well. {sound}"), ());
    }
    let advice = "What is damaged has been set aside, and the rest works as before. Import a \
                  backup to fill the gap. A backup folder fills it by itself.";
    let list = windowed(damage, 10, |shown| {
        let lines = shown.iter().map(|line| view! { <li>{line.clone()}</li> }).collect_view();
        view! { <ul>{lines}</ul> }.into_any()
    });
    (
        notice(Tone::Against, advice, link_button(Route::Import.href(), "Import a backup")),
        list,
        set_aside(),
        aside(sound),
    )
        .into_any()
}

/// What checks have set aside stays until the user discards it, since it may be the only copy.
pub fn set_aside() -> AnyView {
    let rows = LocalResource::new(|| async {
        app().store().set_aside().await.ok().filter(|rows| rows.length() > 0)
    });
    let discard = move || {
        spawn_local(async move {
            match app().store().discard_set_aside().await {
                Ok(()) => rows.refetch(),
                Err(failure) => Toast::problem(format!("It was not discarded: {failure}.")).show(),
            }
        })
    };
    fresh(move || {
        let Some(damaged) = rows.get().flatten() else { return ui::nothing() };
        let why = "A check set some damaged storage aside. It may hold words that are nowhere \
                   else, and erasing does not reach it.";
        notice(
            Tone::Caution,
            why,
            (
                ui::button("Download it", move || export::damaged(damaged.clone())),
                ui::button("Discard it", discard),
            ),
        )
    })
}
