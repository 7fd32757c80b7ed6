//! What one revision of a thesis says.

use leptos::prelude::*;
use priors_core::thesis::{Member, Status, Thesis};

use crate::ui::{format, layout::facts, text};

/// Its narrative, and the conditions and notes that go with it.
pub fn argument(thesis: &Thesis) -> AnyView {
    let lists = [
        ("Wrong if", &thesis.wrong_if),
        ("Assumes", &thesis.assumptions),
        ("Review when", &thesis.review_when),
    ];
    let mut parts = Vec::new();
    for (term, items) in lists {
        if !items.is_empty() {
            parts.push((term, bullets(items)));
        }
    }
    if let Some(notes) = &thesis.notes {
        parts.push(("Notes", text::plain(notes)));
    }
    (text::markdown(&thesis.narrative), facts(parts)).into_any()
}

fn bullets(items: &[String]) -> AnyView {
    let items = items.iter().map(|item| view! { <li>{text::plain(item)}</li> }).collect_view();
    view! { <ul>{items}</ul> }.into_any()
}

/// Everything in one revision, and nothing from outside it.
pub fn as_written(thesis: &Thesis) -> AnyView {
    let mut parts = Vec::new();
    if !thesis.symbols.is_empty() {
        parts.push(("Symbols", Member::format_list(&thesis.symbols).into_any()));
    }
    if let Some(horizon) = &thesis.horizon {
        parts.push(("Horizon", horizon.clone().into_any()));
    }
    if let Some(day) = thesis.started_on {
        parts.push(("Started", format::full_date(day).into_any()));
    }
    let status = match thesis.status {
        Status::Active => "active",
        Status::Paused => "paused",
        Status::Closed => "closed",
    };
    parts.push(("Status", status.into_any()));
    (argument(thesis), facts(parts)).into_any()
}
