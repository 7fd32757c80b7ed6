//! Reading the page's address, and going to another.

use leptos::prelude::window;
use wasm_bindgen::JsValue;

use crate::app::{
    app,
    route::{Location, Route},
};

impl Route {
    /// This place on the day that the app is showing.
    pub fn here(self) -> Location {
        Location::of(self).on(app().as_of())
    }

    pub fn href(self) -> String {
        self.here().href()
    }
}

impl Location {
    pub fn current() -> Self {
        Self::parse(&window().location().hash().unwrap_or_default())
    }

    pub fn go(&self) {
        // Setting a fragment on the page's own origin does not fail.
        let _ = window().location().set_hash(&self.href());
    }

    /// Goes there in place of this entry of the browser's history, so that Back does not return.
    pub fn replace(&self) {
        let _ = window().location().replace(&self.href());
    }

    /// Marks this entry of the browser's history, unless it has a mark. False if that is another.
    pub fn mark_visit(mark: &str) -> bool {
        let Ok(history) = window().history() else { return true };
        if let Some(earlier) = history.state().ok().and_then(|state| state.as_string()) {
            return earlier == mark;
        }
        // An entry that cannot be marked passes for a new visit.
        let _ = history.replace_state(&JsValue::from_str(mark), "");
        true
    }
}
