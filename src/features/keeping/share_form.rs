//! Choosing theses to share.

use std::collections::BTreeMap;

use leptos::prelude::*;
use priors_core::{Digest, Thing, thesis::Thesis};

use crate::{
    app::app,
    features::keeping::export,
    ui::{
        dialog,
        form::{Form, field, fields},
        layout::aside,
    },
};

const CONTENTS: &str = "The signed file holds each thesis with all its revisions, cases, \
                        evidence, scores and assessments. Your text goes as you wrote it.";
const HOLDINGS: &str = "This adds the whole latest snapshot of each account that holds these \
                        symbols, and reports, which may quote amounts.";

fields! {
    struct ShareFields { theses: BTreeMap<Digest, bool>, with_holdings: bool }
}

impl ShareFields {
    fn ticked(&self, theses: &[Thing<Thesis>]) -> Vec<Thing<Thesis>> {
        theses
            .iter()
            .filter(|thesis| self.theses.get(&thesis.id()) == Some(&true))
            .cloned()
            .collect()
    }
}

pub fn open(chosen: Option<Digest>) {
    dialog::open("Share theses", move || content(chosen));
}

fn content(chosen: Option<Digest>) -> AnyView {
    let mut start = ShareFields::default();
    if let Some(id) = chosen {
        start.theses.insert(id, true);
    }
    let form = Form::without_draft(start);
    let theses = app().read(|view| view.theses());
    let ticks = theses
        .iter()
        .map(|thesis| field!(form.theses).entry(thesis.id()).tick(thesis.title.clone()))
        .collect_view();
    let with_holdings = field!(form.with_holdings).tick("Include holdings and amounts");
    let ticked = Memo::new(move |_| form.with(|typed| typed.ticked(&theses)));
    let export = move |_| {
        export::share(ticked.get_untracked(), form.with(|typed| typed.with_holdings));
        dialog::close();
    };
    view! {
        <div class="form">
            {aside(CONTENTS)}
            <fieldset>
                <legend>"Theses"</legend>
                {ticks}
            </fieldset>
            <fieldset>
                <legend>"Money"</legend>
                {with_holdings}
                {aside(HOLDINGS)}
            </fieldset>
            <div class="actions">
                <button class="main" disabled=move || ticked.with(Vec::is_empty) on:click=export>
                    "Export bundle"
                </button>
            </div>
        </div>
    }
    .into_any()
}
