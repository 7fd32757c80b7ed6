//! Priors in the browser. Pages read the journal through the core and hold no rules of their own.

mod app;
mod browser;
mod features;
mod shell;
mod ui;

use leptos::prelude::*;

use crate::{
    app::{App, store::Store},
    browser::Failure,
    features::later,
    shell::rescue,
};

fn main() {
    rescue::on_panic();
    mount_to_body(|| {
        let opened = RwSignal::new(None);
        let owner = Owner::current().unwrap_or_default();
        leptos::task::spawn_local(async move { opened.set(Some(open(&owner).await)) });
        move || {
            let opened = opened.get()?;
            document().get_element_by_id("opening").inspect(|notice| notice.remove());
            Some(untrack(|| {
                opened.map_or_else(rescue::cannot_open, |()| {
                    if browser::is_in_address("rescue") { rescue::page() } else { shell::shell() }
                })
            }))
        }
    });
}

async fn open(owner: &Owner) -> Result<(), Failure> {
    let store = Store::open(browser::namespace()).await?;
    let signer = store.signer().await?;
    if browser::is_demo() {
        later::demo(store.clone(), signer.clone()).await?.await?;
    }
    App::open(store, signer, owner).await
}
