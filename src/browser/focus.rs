//! Keeps the keyboard's place when a page is drawn again.

use leptos::prelude::{document, queue_microtask, request_animation_frame};
use wasm_bindgen::JsCast;
use web_sys::{Element, FocusOptions, HtmlElement};

use crate::browser;

const CONTROLS: &str = "main :is(a, button, input, select, textarea, summary)";

/// A control, described so that its successor on a redrawn page can be found.
#[derive(Clone)]
pub struct Place {
    signature: String,
    /// Its position among the controls that have the same signature.
    nth: usize,
}

fn signature(element: &Element) -> String {
    let name = element
        .get_attribute("aria-label")
        .or_else(|| element.get_attribute("name"))
        .or_else(|| element.text_content())
        .unwrap_or_default();
    format!("{} {name}", element.tag_name())
}

fn controls_with(wanted: &str) -> Vec<Element> {
    let mut controls = browser::elements(CONTROLS);
    controls.retain(|control| signature(control) == wanted);
    controls
}

impl Place {
    pub fn current() -> Option<Self> {
        let focused = document().active_element()?;
        if !focused.matches(CONTROLS).unwrap_or_default() {
            return None;
        }
        let signature = signature(&focused);
        let nth = controls_with(&signature).iter().position(|control| *control == focused)?;
        Some(Self { signature, nth })
    }

    /// Once the page has been drawn, and only if the focus was lost.
    pub fn restore(self) {
        request_animation_frame(move || self.focus_if_lost());
    }

    /// For a region that is being drawn in this very task, so that no keystroke falls between.
    pub fn restore_at_once(self) {
        queue_microtask(move || self.focus_if_lost());
    }

    fn focus_if_lost(self) {
        if document().active_element().is_none_or(|focused| focused.tag_name() == "BODY") {
            let successor = controls_with(&self.signature).into_iter().nth(self.nth);
            focus(successor.or_else(|| document().get_element_by_id("main")));
        }
    }
}

pub fn focus(element: Option<Element>) {
    let Some(element) = element else { return };
    let options = FocusOptions::new();
    options.set_prevent_scroll(true);
    // An element that cannot take the focus leaves it where it was.
    let _ = element.unchecked_into::<HtmlElement>().focus_with_options(&options);
}
