//! The pieces that pages are made of.

pub mod byline;
pub mod charts;
pub mod dialog;
pub mod diff;
pub mod figure;
pub mod form;
pub mod format;
pub mod layout;
pub mod page;
pub mod period;
pub mod text;
pub mod toast;

use std::{mem, rc::Rc};

use leptos::{either::Either, prelude::*};
use priors_core::{Act, Refusal, View};

use crate::{
    app::app,
    browser::{focus::Place, panels},
    ui::toast::Saved,
};

/// A region that is built afresh whenever what it read changes. Patching the old elements instead
/// would let one record's open panels and half-typed text pass to the next.
pub fn fresh(draw: impl FnMut() -> AnyView + Send + 'static) -> AnyView {
    region(Box::new(draw))
}

// Closures are boxed here and below, or each use would add its own copy to the download.
fn region(mut draw: Box<dyn FnMut() -> AnyView + Send>) -> AnyView {
    let mut times_drawn = 0;
    let region = move || {
        times_drawn += 1;
        if times_drawn > 1
            && let Some(place) = Place::current()
        {
            place.restore_at_once();
        }
        // Leptos patches a view that stays on one side of an `Either`, and rebuilds one that moves.
        if times_drawn % 2 == 0 { Either::Left(draw()) } else { Either::Right(draw()) }
    };
    region.into_any()
}

/// A region drawn from the journal on the day that the app is showing.
pub fn live(draw: impl Fn(&View) -> AnyView + Send + 'static) -> AnyView {
    live_region(Box::new(draw))
}

fn live_region(draw: Box<dyn Fn(&View) -> AnyView + Send>) -> AnyView {
    let route = || app().location.with_untracked(|location| location.route.clone());
    let drawn_for = route();
    // A page that reads the address hears of a move before it is taken down.
    let mut is_drawn = false;
    fresh(move || {
        if route() != drawn_for {
            return nothing();
        }
        if mem::replace(&mut is_drawn, true) {
            panels::keep_open();
        }
        app().read(&draw)
    })
}

pub fn nothing() -> AnyView {
    ().into_any()
}

fn button_of_class(class: &'static str, label: &str, on_click: Box<dyn Fn()>) -> AnyView {
    view! {
        <button type="button" class=class on:click=move |_| on_click()>
            {label.to_owned()}
        </button>
    }
    .into_any()
}

pub fn button(label: &str, on_click: impl Fn() + 'static) -> AnyView {
    button_of_class("", label, Box::new(on_click))
}

/// A button that acts on each of two quick presses, as no other does.
pub fn repeatable_button(label: &str, on_click: impl Fn() + 'static) -> AnyView {
    button_of_class("repeatable", label, Box::new(on_click))
}

/// A button that looks like a link.
pub fn quiet_button(label: &str, on_click: impl Fn() + 'static) -> AnyView {
    button_of_class("quiet", label, Box::new(on_click))
}

/// Leaves out a control that writes while the app shows the past.
pub fn writing(control: AnyView) -> AnyView {
    if app().is_read_only() { nothing() } else { control }
}

pub fn write_button(label: &str, on_click: impl Fn() + 'static) -> AnyView {
    writing(button(label, on_click))
}

/// The handler of a control that writes with no form, and says `done` or why not.
pub fn act<T>(
    done: Saved,
    write: impl Fn(&mut Act) -> Result<T, Refusal> + 'static,
) -> impl Fn() + 'static {
    act_and_say(move |act| write(act).map(|_| done.clone()))
}

/// As [`act`], where what is said depends on what was written.
pub fn act_and_say(
    write: impl Fn(&mut Act) -> Result<Saved, Refusal> + 'static,
) -> impl Fn() + 'static {
    toast::writer(Rc::new(write))
}
