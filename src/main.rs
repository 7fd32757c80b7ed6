//! Priors in the browser. Pages read the journal through the core and hold no rules of their own.

mod app;
mod browser;
mod charts;
mod components;
mod demo;
mod export;
mod fetch;
mod format;
mod forms;
mod job;
mod pages;
mod route;
mod shell;

use leptos::prelude::*;

use crate::{
    app::App,
    browser::{Failure, store::Store},
};

fn main() {
    console_error_panic_hook::set_once();
    mount_to_body(|| {
        let opened = RwSignal::new(None);
        let owner = Owner::current().unwrap_or_default();
        leptos::task::spawn_local(async move { opened.set(Some(open(&owner).await)) });
        move || {
            let opened = opened.get()?;
            document().get_element_by_id("opening").inspect(|notice| notice.remove());
            Some(untrack(|| opened.map_or_else(cannot_open, |()| shell::shell())))
        }
    });
}

async fn open(owner: &Owner) -> Result<(), Failure> {
    let store = Store::open(browser::namespace()).await?;
    let signer = store.signer().await?;
    if browser::is_demo() {
        demo::prepare(&store, &signer).await?;
    }
    App::open(store, signer, owner).await
}

fn cannot_open(failure: Failure) -> AnyView {
    view! {
        <main class="opening" role="alert">
            <h1>"Priors cannot open its storage"</h1>
            <p>"The browser said: " {failure.to_string()}</p>
            <p>"Nothing has been changed. Allow this site to store data, or leave private browsing, and reload."</p>
        </main>
    }
    .into_any()
}
