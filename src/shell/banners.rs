//! Conditions that hold on every page.

use leptos::{prelude::*, task::spawn_local};

use super::as_of;
use crate::{
    app::app,
    browser::{self, offline},
    components::{button, toast::Toast},
    format,
};

fn banner(tone: &'static str, text: AnyView, action: Option<AnyView>) -> AnyView {
    view! { <div class=format!("banner {tone}") role="status"><p>{text}</p>{action}</div> }
        .into_any()
}

pub fn banners() -> AnyView {
    let update_waits = RwSignal::new(false);
    // Without the offline cache the app still works, so a refusal is not worth a message.
    spawn_local(async move { drop(offline::register(move || update_waits.set(true)).await) });

    let demo = browser::is_demo().then(|| {
        let text = view! { <b>"This is the demo."</b> " Its figures are invented, and it is kept apart from your journal." };
        let leave = view! { <a class="button" href=window().location().pathname().ok()>"Leave the demo"</a> };
        banner("demo", text.into_any(), Some(leave.into_any()))
    });
    let past = || {
        let text = view! { <b>"As of " {format::full_date(app().as_of()?)} "."</b> " This is what the journal knew then. It is read-only." };
        Some(banner(
            "as-of",
            text.into_any(),
            Some(button("Return to today", || as_of::travel(None))),
        ))
    };
    let clock = || {
        let last = format::instant(app().read(|view| view.clock_is_behind())?);
        let text = format!(
            "This device's clock is behind its own last record, of {last}. Check the date before you write."
        );
        Some(banner("warning", text.into_any(), None))
    };
    let damage = || {
        let text = format!(
            "Part of this journal cannot be shown: {}. It has been left as it is. Import a backup to fill the gap.",
            app().damage.get()?
        );
        Some(banner("warning", text.into_any(), None))
    };
    let update = move || {
        let switch = || {
            spawn_local(async {
                offline::update().await.unwrap_or_else(|e| Toast::problem(e.to_string()).show())
            })
        };
        update_waits.get().then(|| {
            banner(
                "demo",
                "A new version of Priors is ready.".into_any(),
                Some(button("Update", switch)),
            )
        })
    };
    view! { {demo} {past} {clock} {damage} {update} }.into_any()
}
