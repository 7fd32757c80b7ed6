//! Everything that touches the browser's own services.

pub mod clock;
pub mod files;
pub mod focus;
pub mod folder;
pub mod heap;
pub mod network;
pub mod offline;
pub mod storage;

use leptos::prelude::window;
use wasm_bindgen::{JsCast, JsValue};

/// A failure of the browser, in its own words.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[error("{message}")]
pub struct Failure {
    pub name: String,
    pub message: String,
}

impl Failure {
    pub fn new(message: impl Into<String>) -> Self {
        Self { name: String::new(), message: message.into() }
    }
}

impl From<JsValue> for Failure {
    fn from(thrown: JsValue) -> Self {
        let Some(error) = thrown.dyn_ref::<js_sys::Error>() else {
            return Self::new(
                thrown.as_string().unwrap_or_else(|| "the browser gave no reason".into()),
            );
        };
        let name = String::from(error.name());
        let message = match name.as_str() {
            "QuotaExceededError" => "the browser's storage is full".into(),
            _ => format!("{name}: {}", String::from(error.message()).trim_end_matches('.')),
        };
        Self { name, message }
    }
}

pub fn random_bytes() -> Result<[u8; 32], Failure> {
    let mut bytes = [0; 32];
    window().crypto()?.get_random_values_with_u8_array(&mut bytes)?;
    Ok(bytes)
}

/// The demo is a page of its own, so that nothing in memory can cross over.
pub fn is_demo() -> bool {
    is_in_address("demo")
}

pub fn is_in_address(flag: &str) -> bool {
    window()
        .location()
        .search()
        .is_ok_and(|query| query.split(['?', '&', '=']).any(|key| key == flag))
}

/// Lets the page draw and answer. Timers would crawl in a hidden tab.
pub async fn yield_now() {
    let Ok(channel) = web_sys::MessageChannel::new() else { return };
    let turn =
        js_sys::Promise::new(&mut |resolve, _| channel.port1().set_onmessage(Some(&resolve)));
    if channel.port2().post_message(&JsValue::NULL).is_ok() {
        drop(wasm_bindgen_futures::JsFuture::from(turn).await);
    }
}

/// How long a job may hold the page before it makes way.
pub const LONGEST_TURN_MS: f64 = 25.0;

/// Makes way, unless it has only just done so.
pub async fn yield_if_due() {
    thread_local!(static LAST: std::cell::Cell<f64> = const { std::cell::Cell::new(0.0) });
    if (js_sys::Date::now() - LAST.get()).abs() > LONGEST_TURN_MS {
        yield_now().await;
        LAST.set(js_sys::Date::now());
    }
}

/// The name of the database, and the prefix of everything else that is stored.
pub fn namespace() -> &'static str {
    if is_demo() { "priors-demo" } else { "priors" }
}

/// Whether this browser, on this origin, has the feature `navigator.<name>`.
fn navigator_has(name: &str) -> bool {
    js_sys::Reflect::has(&window().navigator(), &name.into()).unwrap_or(false)
}
