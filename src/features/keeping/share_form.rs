//! Choosing theses to share.

use leptos::prelude::*;
use priors_core::{Digest, Thing, thesis::Thesis};

use crate::{
    app::app,
    features::keeping::export,
    ui::{
        dialog,
        forms::{Form, Values},
        layout::aside,
    },
};

pub fn open(chosen: Option<Digest>) {
    dialog::open("Share theses", move || {
        let form = Form::passing(
            chosen
                .into_iter()
                .fold(Values::default(), |values, id| values.with(&id.to_string(), "yes")),
        );
        let theses = app().read(|view| view.theses());
        let ticks = theses
            .iter()
            .map(|thesis| form.tick(&thesis.id().to_string(), thesis.title.clone()))
            .collect_view();
        let ticked = Memo::new(move |_| {
            let is_ticked = |thesis: &&Thing<Thesis>| {
                form.with(|values| values.is_ticked(&thesis.id().to_string()))
            };
            theses.iter().filter(is_ticked).cloned().collect::<Vec<_>>()
        });
        let export = move |_| {
            export::share(ticked.get_untracked(), form.with(|values| values.is_ticked("holdings")));
            dialog::close();
        };
        view! {
            <div class="form">
                {aside(
                    "The signed file holds each thesis with all its revisions, cases, evidence, scores and assessments. Your text goes as you wrote it.",
                )} <fieldset>
                    <legend>"Theses"</legend>
                    {ticks}
                </fieldset> <fieldset>
                    <legend>"Money"</legend>
                    {form.tick("holdings", "Include holdings and amounts")}
                    {aside(
                        "This adds the whole latest snapshot of each account that holds these symbols, and reports, which may quote amounts.",
                    )}
                </fieldset> <div class="actions">
                    <button
                        class="main"
                        disabled=move || ticked.with(Vec::is_empty)
                        on:click=export
                    >
                        "Export bundle"
                    </button>
                </div>
            </div>
        }
        .into_any()
    });
}
