//! What surrounds every page: navigation, the top bar, banners, the dialog and the toast.

mod as_of;
mod banners;
mod nav;
mod search;

use leptos::{ev, prelude::*};

use crate::{
    app::app,
    browser::focus::focus,
    components::{dialog, fresh, toast},
    forms, pages,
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
            search::open();
        }
    });
    // A file dropped beside the target would otherwise replace the app.
    window_event_listener(ev::dragover, |event| event.prevent_default());
    window_event_listener(ev::drop, pages::import::on_drop);
    crate::fetch::start(false);
    crate::backup::start();
    crate::settling::start();

    view! {
        <button class="skip" on:click=move |_| focus(main())>"Skip to the page"</button>
        <div class="app" class:past=|| app().is_read_only()>
            {nav::nav()}
            <div class="sheet">
                <header>
                    {banners::banners()}
                    <div class="bar">
                        <button class="search" on:click=|_| search::open()>
                            <span>"Search or jump to…"</span>
                            <kbd aria-hidden="true">"Ctrl K"</kbd>
                        </button>
                        {fresh(|| crate::components::write_button("Jot", forms::note::jot))}
                        {as_of::button()}
                    </div>
                </header>
                <main id="main" tabindex="-1">{fresh(move || {
                    let route = route.get();
                    app().guest.track();
                    untrack(|| pages::page(route))
                })}</main>
            </div>
        </div>
        {dialog::host()}
        {toast::host()}
    }
    .into_any()
}
