//! Requests to the price services, which are the only ones that leave the device.

use std::time::Duration;

use leptos::prelude::{set_timeout, window};
use wasm_bindgen::JsCast;
use wasm_bindgen_futures::JsFuture;

use crate::browser::Failure;

const PATIENCE_MS: u32 = 30_000;

/// The status and text of the reply.
pub async fn get(address: &str, query: &[(&str, &str)]) -> Result<(u16, String), Failure> {
    let query = form_urlencoded::Serializer::new(String::new()).extend_pairs(query).finish();
    let options = web_sys::RequestInit::new();
    options.set_signal(Some(&web_sys::AbortSignal::timeout_with_u32(PATIENCE_MS)));
    let reply = window().fetch_with_str_and_init(&format!("{address}?{query}"), &options);
    let reply: web_sys::Response = JsFuture::from(reply).await?.unchecked_into();
    Ok((reply.status(), JsFuture::from(reply.text()?).await?.as_string().unwrap_or_default()))
}

pub async fn pause(duration: Duration) {
    let (done, waited) = futures::channel::oneshot::channel();
    set_timeout(move || _ = done.send(()), duration);
    // The sender is never dropped unsent.
    let _ = waited.await;
}
