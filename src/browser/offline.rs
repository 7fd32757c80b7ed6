//! Working offline, taking updates, and asking the browser to keep what is stored.

use leptos::prelude::*;
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::JsFuture;
use web_sys::{ServiceWorker, ServiceWorkerRegistration};

use crate::browser::{Failure, navigator_has};

/// Installs the offline cache, and calls `on_update` when a newer build is waiting.
pub async fn register(on_update: impl Fn() + Copy + 'static) -> Result<(), Failure> {
    if !navigator_has("serviceWorker") {
        return Ok(());
    }
    let registering = window().navigator().service_worker().register("./sw.js");
    let registration: ServiceWorkerRegistration =
        JsFuture::from(registering).await?.unchecked_into();
    // Another tab took the update. This one goes on with its own build until the user is ready.
    if registration.active().is_some() {
        window().navigator().service_worker().set_oncontrollerchange(Some(
            Closure::<dyn Fn()>::new(on_update).into_js_value().unchecked_ref(),
        ));
    }
    let watched = registration.clone();
    let check = move || {
        if watched.waiting().is_some() && watched.active().is_some() {
            on_update();
        }
    };
    check();
    let on_state_change = Closure::<dyn Fn()>::new(check).into_js_value();
    let watched = registration.clone();
    let watch = move || {
        if let Some(installing) = watched.installing() {
            installing.set_onstatechange(Some(on_state_change.unchecked_ref()));
        }
    };
    watch();
    registration
        .set_onupdatefound(Some(Closure::<dyn Fn()>::new(watch).into_js_value().unchecked_ref()));
    Ok(())
}

/// Switches to the waiting build.
pub async fn update() -> Result<(), Failure> {
    let container = window().navigator().service_worker();
    let registration: ServiceWorkerRegistration =
        JsFuture::from(container.ready()?).await?.unchecked_into();
    if let Some(waiting) = registration.waiting() {
        let switched = js_sys::Promise::new(&mut |resolve, _| {
            container.set_oncontrollerchange(Some(&resolve))
        });
        ServiceWorker::post_message(&waiting, &JsValue::NULL)?;
        JsFuture::from(switched).await?;
    }
    Ok(window().location().reload()?)
}

/// Whether the browser has promised not to clear this site's storage, after asking it if `ask`.
pub async fn is_persistent(ask: bool) -> bool {
    let storage = navigator_has("storage").then(|| window().navigator().storage());
    match storage.and_then(|storage| if ask { storage.persist() } else { storage.persisted() }.ok())
    {
        Some(answer) => JsFuture::from(answer).await.is_ok_and(|granted| granted.is_truthy()),
        None => false,
    }
}
