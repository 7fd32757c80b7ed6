//! Reading the page's address, and going to another.

use leptos::prelude::window;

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
}
