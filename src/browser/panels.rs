//! Keeps open what the user has unfolded, when a page is drawn again.

use leptos::prelude::queue_microtask;
use web_sys::Element;

use crate::browser;

const PANELS: &str = "main details";

fn summaries(panels: &[Element]) -> Vec<Option<String>> {
    panels.iter().map(|panel| panel.first_element_child()?.text_content()).collect()
}

/// For a region that is being drawn in this very task. If the page gains or loses a panel, their
/// positions no longer tell them apart, and they are left closed.
pub fn keep_open() {
    let before = browser::elements(PANELS);
    if before.iter().all(|panel| !panel.has_attribute("open")) {
        return;
    }
    queue_microtask(move || {
        let now = browser::elements(PANELS);
        if summaries(&now) != summaries(&before) {
            return;
        }
        for (old, new) in before.iter().zip(&now) {
            if old.has_attribute("open") {
                // One that refuses stays closed.
                let _ = new.set_attribute("open", "");
            }
        }
    });
}
