//! Keeps the keyboard's place when a page is drawn again.

use leptos::prelude::{document, queue_microtask, request_animation_frame};
use wasm_bindgen::JsCast;
use web_sys::{Element, HtmlElement};

const CONTROLS: &str = "main :is(a, button, input, select, textarea, summary)";

/// A control, described so that its successor on a redrawn page can be found.
#[derive(Clone)]
pub struct Place {
    signature: String,
    nth: usize,
}

fn signature(element: &Element) -> String {
    let name =
        ["aria-label", "name"].into_iter().find_map(|attribute| element.get_attribute(attribute));
    format!(
        "{} {}",
        element.tag_name(),
        name.or_else(|| element.text_content()).unwrap_or_default()
    )
}

fn alike(wanted: &str) -> Vec<Element> {
    let controls = document().query_selector_all(CONTROLS);
    let controls =
        controls.iter().flat_map(|list| (0..list.length()).filter_map(|at| list.item(at)));
    controls.map(JsCast::unchecked_into).filter(|control| signature(control) == wanted).collect()
}

impl Place {
    pub fn current() -> Option<Self> {
        let focused = document()
            .active_element()
            .filter(|element| element.matches(CONTROLS).unwrap_or_default())?;
        let signature = signature(&focused);
        let nth = alike(&signature).iter().position(|control| *control == focused)?;
        Some(Self { signature, nth })
    }

    /// Once the page has been drawn, and only if the focus was lost.
    pub fn restore(self) {
        request_animation_frame(move || self.take_if_lost());
    }

    /// For a region that is being drawn in this very task, so that no keystroke falls between.
    pub fn restore_at_once(self) {
        queue_microtask(move || self.take_if_lost());
    }

    fn take_if_lost(self) {
        if document().active_element().is_none_or(|focused| focused.tag_name() == "BODY") {
            let successor = alike(&self.signature).into_iter().nth(self.nth);
            focus(successor.or_else(|| document().get_element_by_id("main")));
        }
    }
}

pub fn focus(element: Option<Element>) {
    let options = web_sys::FocusOptions::new();
    options.set_prevent_scroll(true);
    if let Some(element) = element {
        // An element that cannot take the focus leaves it where it was.
        let _ = element.unchecked_into::<HtmlElement>().focus_with_options(&options);
    }
}
