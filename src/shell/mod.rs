//! What surrounds every page: navigation, the top bar, banners, the dialog and the toast.

pub mod as_of;
pub mod banners;
pub mod later;
pub mod nav;
pub mod pages;
pub mod rescue;
pub mod search;
pub mod timeline;
pub mod today;

use leptos::{ev, prelude::*, task::spawn_local};

use crate::{
    app::{app, route::Route},
    browser::focus::focus,
    features::{import, later::Action},
    ui::{
        self, button, dialog, fresh,
        layout::{Tone, notice},
        toast,
    },
};

pub fn shell() -> AnyView {
    let route = Memo::new(|_| app().location.with(|location| location.route.clone()));
    let main = || document().get_element_by_id("main");
    Effect::watch(
        move || route.track(),
        move |(), _, _| {
            dialog::close();
            window().scroll_to_with_x_and_y(0.0, 0.0);
            focus(main());
        },
        false,
    );
    Effect::new(|| {
        let theme = app().prefs.with(|prefs| prefs.theme.clone());
        document().document_element().map(|root| root.set_attribute("data-theme", &theme));
    });
    window_event_listener(ev::keydown, |event| {
        if (event.ctrl_key() || event.meta_key()) && event.key().eq_ignore_ascii_case("k") {
            event.prevent_default();
            later::search();
        }
    });
    // A file dropped beside the target would otherwise replace the app.
    window_event_listener(ev::dragover, |event| event.prevent_default());
    window_event_listener(ev::drop, import::on_drop);

    view! {
        <button class="skip" on:click=move |_| focus(main())>
            "Skip to the page"
        </button>
        <div class="app" class:past=|| app().is_read_only()>
            {nav::nav()}
            <div class="sheet">
                <header>
                    {banners::banners()} <div class="bar">
                        <button class="search" on:click=|_| later::search()>
                            <span>"Search or jump to…"</span>
                            <kbd aria-hidden="true">"Ctrl K"</kbd>
                        </button>
                        {fresh(|| ui::write_button("Jot", Action::Jot.handler()))}
                        {as_of::button()}
                    </div>
                </header>
                <main id="main" tabindex="-1">
                    {page(route)}
                </main>
            </div>
        </div>
        {dialog::host()}
        {toast::host()}
    }
    .into_any()
}

/// Today is drawn at once, and any other page as soon as its code has come.
fn page(route: Memo<Route>) -> AnyView {
    let others = RwSignal::new(None);
    let download = move || {
        others.set(None);
        spawn_local(async move { others.set(Some(later::open().await)) });
    };
    download();
    fresh(move || {
        let (route, is_guest) = (route.get(), app().is_guest());
        if route == Route::Today && !is_guest {
            return untrack(today::page);
        }
        match others.get() {
            Some(Ok(page)) => untrack(|| page(route)),
            Some(Err(why)) => notice(Tone::Against, why.to_string(), button("Try again", download)),
            None => view! { <progress aria-label="Opening this page"></progress> }.into_any(),
        }
    })
}
