//! Saying what the columns of an unfamiliar table mean. It is remembered with the import.

use leptos::prelude::*;
use priors_core::mapping::Mapping;
use priors_import::{Answers, Layout, MEANINGS};

use crate::{
    app::{job::Job, worker},
    features::import::offered::{refused, working},
    ui::{
        button,
        forms::{Form, Values},
        layout::aside,
    },
};

pub fn form(
    bytes: js_sys::Uint8Array,
    answers: Answers,
    done: impl Fn(Mapping) + Copy + Send + 'static,
) -> AnyView {
    working(
        async move { Ok(worker::run(&Job::Layout { answers }, &bytes).await?.0) },
        move |layout: Result<Layout, _>| {
            let columns = match layout {
                Ok(layout) => layout.columns,
                Err(error) => return refused(&error.to_string()),
            };
            let form = Form::passing(
                columns.iter().fold(Values::default(), |values, (name, meaning, _)| {
                    values.with(name, meaning)
                }),
            );
            let select = |(name, meaning, example): &(String, String, String)| {
                // Priors knows more meanings than it offers, and keeps one that it has found.
                let found = (!meaning.is_empty()
                    && !MEANINGS.iter().any(|(own, _)| own == meaning))
                .then(|| (meaning.clone(), priors_core::diff::label(meaning)));
                let options = [("", "Not read")]
                    .into_iter()
                    .chain(MEANINGS)
                    .map(|(value, label)| (value.to_owned(), label.to_owned()))
                    .chain(found);
                form.select(name, name, options).hint(example.clone()).view()
            };
            let selects = columns.iter().map(select).collect_view();
            let apply = move || {
                done(Mapping {
                    columns: form.with(|values| {
                        columns.iter().map(|(name, ..)| (name.clone(), values.text(name))).collect()
                    }),
                })
            };
            view! {
                <div class="form">
                    {aside(
                        "Under each column is an example from the file. Priors will remember this for files with the same columns.",
                    )} <div class="pair">{selects}</div>
                    <div>{button("Read it this way", apply)}</div>
                </div>
            }
        .into_any()
        },
    )
}
