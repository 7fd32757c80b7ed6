//! Figures that say how far they can be trusted.

use leptos::prelude::*;
use priors_core::figure::Figure;

use crate::ui::format;

fn reasons<T>(figure: &Figure<T>) -> String {
    format::message(figure.reasons().join(" "))
}

/// A headline figure with its caveats, and whatever would supply what is missing.
pub fn headline<T>(
    label: &str,
    figure: Figure<T>,
    show: impl Fn(T) -> String,
    actions: impl IntoAny,
) -> AnyView {
    let reasons = reasons(&figure);
    let value = figure.map(show).value().cloned();
    view! {
        <div class="figure" role="group" aria-label=label.to_owned()>
            <small>{label.to_owned()}</small>
            <div class="big" class:soft=value.is_none()>
                {value.clone().unwrap_or_else(|| "Not known".into())}
            </div>
            <p class="soft small">{reasons}</p>
            <div class="links">{actions.into_any()}</div>
        </div>
    }
    .into_any()
}

/// The reasons behind the figures of one table, each told once under it.
#[derive(Default)]
pub struct Footnotes(Vec<String>);

impl Footnotes {
    pub fn cell<T>(&mut self, figure: Figure<T>, show: impl Fn(T) -> String) -> AnyView {
        let mut number = |reason: String| {
            let at = self.0.iter().position(|note| *note == reason).unwrap_or(self.0.len());
            self.0.extend((at == self.0.len()).then_some(reason));
            (at + 1).to_string()
        };
        let marks: Vec<_> = figure.reasons().into_iter().map(&mut number).collect();
        let mark = (!marks.is_empty())
            .then(|| view! { <sup title=reasons(&figure)>{marks.join(",")}</sup> });
        (figure.map(show).value().cloned().unwrap_or_else(|| "n/a".into()), mark).into_any()
    }

    pub fn list(self) -> Option<AnyView> {
        let notes: Vec<_> =
            self.0.into_iter().map(|note| view! { <li>{format::message(note)}</li> }).collect();
        (!notes.is_empty()).then(|| view! { <ol class="footnotes">{notes}</ol> }.into_any())
    }
}
