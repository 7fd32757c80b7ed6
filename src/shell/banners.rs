//! Conditions that hold on every page.

use leptos::{prelude::*, task::spawn_local};

use crate::{
    app::{app, route},
    browser::{self, offline},
    features::{
        keeping::{
            backup::{self, Status},
            check, export,
        },
        later::Action,
    },
    shell::as_of,
    ui::{button, format, toast::Toast},
};

/// By now Today has asked more than once.
const MANY_UNSAVED: usize = 500;

fn banner(tone: &'static str, text: AnyView, action: Option<AnyView>) -> AnyView {
    view! {
        <div class=format!("banner {tone}") role="status">
            <p>{text}</p>
            {action}
        </div>
    }
    .into_any()
}

pub fn banners() -> AnyView {
    let update_waits = RwSignal::new(false);
    // Without the offline cache the app still works, so a refusal is not worth a message.
    spawn_local(async move { drop(offline::register(move || update_waits.set(true)).await) });

    let demo = browser::is_demo().then(|| {
        let text = view! {
            <b>"This is the demo."</b>
            " Its figures are invented, and it is kept apart from your journal."
        };
        let leave = view! {
            <a class="button" href=window().location().pathname().ok()>
                "Leave the demo"
            </a>
        };
        banner("demo", text.into_any(), Some(leave.into_any()))
    });
    let past = || {
        let text = view! {
            <b>"As of " {format::full_date(app().as_of()?)} "."</b>
            " This is what the journal knew then. It is read-only."
        };
        Some(banner(
            "as-of",
            text.into_any(),
            Some(button("Return to today", || as_of::travel(None))),
        ))
    };
    let guest = || {
        let guest = app().guest.get()?;
        let text = view! {
            <b>"Reading " {guest.name.clone()} "."</b>
            " Nothing is added to your journal."
        };
        let close = || {
            app().guest.set(None);
            route::Route::Import.here().on(None).go();
        };
        Some(banner("as-of", text.into_any(), Some(button("Close it", close))))
    };
    let clock = || {
        let last = format::instant(app().read(|view| view.clock_is_behind())?);
        let text = format!(
            "This device's clock is behind its own last record, of {last}. Check the date before \
             you write."
        );
        Some(banner("warning", text.into_any(), None))
    };
    let damage = || {
        let text = format!(
            "Part of this journal cannot be shown: {}. Check it, and import a backup to fill the \
             gap.",
            app().damage()?
        );
        Some(banner("warning", text.into_any(), Some(check::button())))
    };
    let folder = || {
        let (text, action) = match backup::status().get() {
            Status::NeedsPermission(name) => {
                (format!("Backing up to “{name}” is paused until you allow it."), "Resume")
            }
            Status::Failed(name, why) => {
                (format!("Backing up to “{name}” failed. {why}"), "Try again")
            }
            _ => return None,
        };
        Some(banner(
            "warning",
            text.into_any(),
            Some(button(action, Action::ResumeBackup.handler())),
        ))
    };
    let unsaved = Memo::new(|_| {
        Some(export::unsaved()).filter(|n| {
            *n >= MANY_UNSAVED && !browser::is_demo() && backup::status().get() == Status::NoFolder
        })
    });
    let unsaved = move || {
        let text = format!(
            "{} only in this browser.",
            format::count(unsaved.get()?, "record is", "records are")
        );
        Some(banner(
            "warning",
            text.into_any(),
            Some(button("Back up now", Action::BackUp.handler())),
        ))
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
    view! {
        {demo}
        {guest}
        {past}
        {clock}
        {damage}
        {folder}
        {unsaved}
        {update}
    }
    .into_any()
}
