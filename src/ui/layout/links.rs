//! Links, and other controls that change the address.

use leptos::prelude::*;

use crate::app::app;

pub fn link(href: String, text: impl Into<String>) -> AnyView {
    view! {
        <a href=href dir="auto">
            {text.into()}
        </a>
    }
    .into_any()
}

pub fn link_button(href: String, text: &'static str) -> AnyView {
    view! {
        <a class="button" href=href>
            {text}
        </a>
    }
    .into_any()
}

pub fn main_link(href: String, text: &'static str) -> AnyView {
    view! {
        <a class="button main" href=href>
            {text}
        </a>
    }
    .into_any()
}

/// A large link that begins something.
pub fn start(title: &'static str, text: impl Into<String>, href: String) -> AnyView {
    view! {
        <a class="start" href=href>
            <b>{title}</b>
            <span>{text.into()}</span>
        </a>
    }
    .into_any()
}

/// Links to the sibling views of one place: the name, the address, and whether it is shown.
pub fn tabs(
    label: &'static str,
    tabs: impl IntoIterator<Item = (String, String, bool)>,
) -> AnyView {
    let tab = |(name, href, is_current): (String, String, bool)| {
        view! {
            <a href=href aria-current=is_current.then_some("page")>
                {name}
            </a>
        }
    };
    view! {
        <nav class="tabs" aria-label=label>
            {tabs.into_iter().map(tab).collect_view()}
        </nav>
    }
    .into_any()
}

/// A choice that lives in the address under `key`, so Back undoes it.
pub fn picker(
    label: &'static str,
    key: &'static str,
    chosen: &str,
    options: impl IntoIterator<Item = (String, String)>,
) -> AnyView {
    let option = |(value, name): (String, String)| {
        view! {
            <option selected=chosen == value value=value.clone()>
                {name}
            </option>
        }
    };
    let choose =
        move |event| app().location.get_untracked().with(key, event_target_value(&event)).go();
    let options = options.into_iter().map(option).collect_view();
    view! {
        <label class="field">
            <span>{label}</span>
            <select name=key on:change=choose>
                {options}
            </select>
        </label>
    }
    .into_any()
}
