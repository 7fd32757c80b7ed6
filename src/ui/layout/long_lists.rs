//! Long content, of which only as much is drawn as the user asks for.

use leptos::prelude::*;
use priors_core::View;

use crate::{
    app::app,
    ui::{self, button, format, layout::card},
};

/// How many rows a long list shows at first, and adds each time.
pub const WINDOW: usize = 50;

/// Says "n of N" under a list that was cut, and offers the rest.
pub fn more(shown: usize, total: usize, limit: RwSignal<usize>) -> Option<AnyView> {
    if shown >= total {
        return None;
    }
    let tally = format!("{} of {}", format::number(shown.into()), format::number(total.into()));
    let more = button("Show more", move || limit.update(|limit| *limit += WINDOW));
    let offer = view! {
        <div class="tally">
            <span class="soft small">{tally}</span>
            {more}
        </div>
    };
    Some(offer.into_any())
}

/// The first `first` of `items`, drawn by `draw`, with a way to see more.
pub fn windowed<T: Send + 'static>(
    items: Vec<T>,
    first: usize,
    draw: impl Fn(&[T]) -> AnyView + Send + 'static,
) -> AnyView {
    let limit = RwSignal::new(first);
    ui::fresh(move || {
        let shown = &items[..limit.get().min(items.len())];
        (draw(shown), more(shown.len(), items.len(), limit)).into_any()
    })
}

/// As [`windowed`], for a card with one row an item.
pub fn rows_of<T: Send + 'static>(
    items: Vec<T>,
    first: usize,
    draw: impl Fn(&View, &T) -> AnyView + Send + 'static,
) -> AnyView {
    windowed(items, first, move |shown| {
        card(app().read(|view| shown.iter().map(|item| draw(view, item)).collect::<Vec<_>>()))
    })
}

/// As [`details`](super::details), for something long, which is drawn when it is first opened.
pub fn long_details(summary: &'static str, draw: impl Fn() -> AnyView + Send + 'static) -> AnyView {
    let is_wanted = RwSignal::new(false);
    let content = ui::fresh(move || is_wanted.get().then(&draw).into_any());
    let open = move |_| {
        // The event comes late, so the signal may be gone by then.
        if is_wanted.try_get_untracked() == Some(false) {
            is_wanted.set(true);
        }
    };
    view! {
        <details on:toggle=open>
            <summary>{summary}</summary>
            {content}
        </details>
    }
    .into_any()
}
