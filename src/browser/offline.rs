//! Working offline, taking updates, and asking the browser to keep what is stored.

use js_sys::{Function, Promise};
use leptos::prelude::*;
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::JsFuture;
use web_sys::{ServiceWorker, ServiceWorkerRegistration, StorageManager};

use crate::browser::{Failure, navigator_has};

/// Installs the offline cache, and calls `on_update` when a newer build is waiting.
pub async fn register(on_update: impl Fn() + Copy + 'static) -> Result<(), Failure> {
    if !navigator_has("serviceWorker") {
        return Ok(());
    }
    let container = window().navigator().service_worker();
    let registration: ServiceWorkerRegistration =
        JsFuture::from(container.register("./sw.js")).await?.unchecked_into();
    // If another tab takes the update, this one goes on with its own build until the user is ready.
    if registration.active().is_some() {
        container.set_oncontrollerchange(Some(&listener(on_update)));
    }
    watch_for_update(&registration, on_update);
    Ok(())
}

/// A newer build may be waiting already, be installing, or be found later.
fn watch_for_update(registration: &ServiceWorkerRegistration, on_update: impl Fn() + 'static) {
    let watched = registration.clone();
    let report_if_waiting = move || {
        if watched.waiting().is_some() && watched.active().is_some() {
            on_update();
        }
    };
    report_if_waiting();

    let on_state_change = listener(report_if_waiting);
    let watched = registration.clone();
    let watch_installing = move || {
        if let Some(installing) = watched.installing() {
            installing.set_onstatechange(Some(&on_state_change));
        }
    };
    watch_installing();
    registration.set_onupdatefound(Some(&listener(watch_installing)));
}

fn listener(handle: impl Fn() + 'static) -> Function {
    Closure::<dyn Fn()>::new(handle).into_js_value().unchecked_into()
}

/// Switches to the waiting build.
pub async fn update() -> Result<(), Failure> {
    let container = window().navigator().service_worker();
    let registration: ServiceWorkerRegistration =
        JsFuture::from(container.ready()?).await?.unchecked_into();
    if let Some(waiting) = registration.waiting() {
        let switched =
            Promise::new(&mut |resolve, _| container.set_oncontrollerchange(Some(&resolve)));
        ServiceWorker::post_message(&waiting, &JsValue::NULL)?;
        JsFuture::from(switched).await?;
    }
    Ok(window().location().reload()?)
}

/// Whether the browser has promised not to clear this site's storage.
pub async fn is_persistent() -> bool {
    is_granted(StorageManager::persisted).await
}

/// Asks the browser not to clear this site's storage. True if it promises.
pub async fn request_persistence() -> bool {
    is_granted(StorageManager::persist).await
}

async fn is_granted(ask: fn(&StorageManager) -> Result<Promise, JsValue>) -> bool {
    if !navigator_has("storage") {
        return false;
    }
    let Ok(answer) = ask(&window().navigator().storage()) else { return false };
    JsFuture::from(answer).await.is_ok_and(|granted| granted.is_truthy())
}
