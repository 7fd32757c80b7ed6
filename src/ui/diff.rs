//! What a record says, and what changed between two revisions.

use leptos::prelude::*;
use priors_core::{
    Record,
    diff::{self, FieldChange, Piece},
};

use crate::{
    app::app,
    ui::{
        layout::{aside, facts},
        text,
    },
};

pub fn fields(record: &Record) -> AnyView {
    facts(diff::fields(record).into_iter().map(|field| (field.label, text::plain(&field.text))))
}

pub fn between(before: &Record, after: &Record) -> AnyView {
    changes(app().read(|view| view.changes_between(before, after)))
}

pub fn changes(changes: Vec<FieldChange>) -> AnyView {
    if changes.is_empty() {
        return aside("The wording is the same.");
    }
    facts(changes.into_iter().map(|change| {
        let text = marked_up(&change);
        (change.label, text)
    }))
}

fn marked_up(change: &FieldChange) -> AnyView {
    let piece = |piece| match piece {
        Piece::Same(text) => text.into_any(),
        Piece::Removed(text) => view! { <del>{text}</del> }.into_any(),
        Piece::Added(text) => view! { <ins>{text}</ins> }.into_any(),
    };
    let pieces = change.pieces().into_iter().map(piece).collect_view();
    view! {
        <span class="typed" dir="auto">
            {pieces}
        </span>
    }
    .into_any()
}
