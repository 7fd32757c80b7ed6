//! Everything that touches the browser's own services.

pub mod cache;
pub mod clicks;
pub mod clock;
pub mod dropped;
pub mod files;
pub mod focus;
pub mod folder;
pub mod heap;
pub mod incoming;
pub mod intl;
pub mod network;
pub mod offline;
pub mod panels;
pub mod storage;
pub mod tab;

use std::cell::Cell;

use js_sys::{Date, Promise, Reflect};
use leptos::prelude::{document, window};
use wasm_bindgen::{JsCast, JsValue};
use wasm_bindgen_futures::JsFuture;
use web_sys::{Element, MessageChannel};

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
    window().location().search().is_ok_and(|query| has_flag(&query, flag))
}

fn has_flag(query: &str, flag: &str) -> bool {
    query.split(['?', '&', '=']).any(|word| word == flag)
}

/// What the page's `<meta>` of this name says, if anything.
pub fn meta(name: &str) -> Option<String> {
    let meta = document().query_selector(&format!("meta[name={name}]")).ok()??;
    meta.get_attribute("content").filter(|content| !content.is_empty())
}

/// What its owner might call this device.
pub fn device_name() -> &'static str {
    const NAMES: [(&str, &str); 6] = [
        ("iPhone", "iPhone"),
        ("iPad", "iPad"),
        ("Android", "Android device"),
        ("Macintosh", "Mac"),
        ("Windows", "Windows computer"),
        ("Linux", "Linux computer"),
    ];
    let agent = window().navigator().user_agent().unwrap_or_default();
    NAMES.into_iter().find(|(word, _)| agent.contains(word)).map_or("Computer", |(_, name)| name)
}

/// The elements that match a CSS selector, in the order of the page.
pub fn elements(selector: &str) -> Vec<Element> {
    let Ok(list) = document().query_selector_all(selector) else { return Vec::new() };
    (0..list.length()).filter_map(|at| list.item(at)).map(JsCast::unchecked_into).collect()
}

/// Lets the page draw and answer. It waits for a message, as timers would crawl in a hidden tab.
pub async fn yield_now() {
    let Ok(channel) = MessageChannel::new() else { return };
    let received = Promise::new(&mut |resolve, _| channel.port1().set_onmessage(Some(&resolve)));
    if channel.port2().post_message(&JsValue::NULL).is_ok() {
        // Nothing rejects it.
        let _ = JsFuture::from(received).await;
    }
}

/// How long a job may hold the page before it yields.
pub const LONGEST_TURN_MS: f64 = 25.0;

/// Yields, unless it has only just done so.
pub async fn yield_if_due() {
    thread_local!(static LAST_YIELD: Cell<f64> = const { Cell::new(0.0) });
    if (Date::now() - LAST_YIELD.get()).abs() > LONGEST_TURN_MS {
        yield_now().await;
        LAST_YIELD.set(Date::now());
    }
}

/// The name of the database, and the prefix of everything else that is stored.
pub fn namespace() -> &'static str {
    if is_demo() { "priors-demo" } else { "priors" }
}

/// The keypad for decimals on an iPhone has no minus sign. Only Apple's browsers have `standalone`.
pub fn keypad_has_minus() -> bool {
    !navigator_has("standalone")
}

/// Whether this browser, on this origin, has the feature `navigator.<name>`.
fn navigator_has(name: &str) -> bool {
    Reflect::has(&window().navigator(), &name.into()).unwrap_or(false)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_flag_is_a_whole_word_of_the_query() {
        for query in ["?demo", "?demo=1", "?rescue&demo"] {
            assert!(has_flag(query, "demo"), "{query}");
        }
        for query in ["", "?demos", "?rescue"] {
            assert!(!has_flag(query, "demo"), "{query}");
        }
    }
}
