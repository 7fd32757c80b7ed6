//! Choosing theses to share, and reading what would go.

use std::collections::BTreeMap;

use leptos::{prelude::*, task::spawn_local};
use priors_core::{
    Digest, Entry, Record, Thing,
    assessment::Assessment,
    clipping::Attachment,
    diff::Field,
    hypothesis::Resolution,
    keeping, kind_label,
    share::{self, Extras, Preview},
    thesis::Thesis,
    tripwire::Tripwire,
};

use crate::{
    app::{
        app,
        route::{Reading, Route},
    },
    features::{
        capture::shown,
        keeping::handouts::{self, Shape},
    },
    ui::{
        act, dialog, diff,
        form::{Form, Text, field, fields},
        format, fresh,
        layout::{Tone, aside, link, long_details, notice, padded, rows_of, section},
        nothing, text,
        toast::{Saved, Toast},
        write_button,
    },
};

/// How many things the preview lists at first.
const SHOWN: usize = 6;
/// The keys that a tripwire's headline puts into one sentence.
const CONDITION: [&str; 4] = ["measure", "operator", "threshold", "readings"];
const CONTENTS: &str = "Exactly this, as you wrote it. What you undid or have not accepted stays behind, and \
     nothing that you shared before is taken back.";
const KEPT_BACK: &str = "These stay behind, since they tell how much you hold.";
const WITH_ITS_CASE: &str = " A case stays with its result, or it would read as open.";
const WITH_EARLIER: &str = " Earlier assessments stay with the latest.";
const EDITS: &str = "This edits the numbers out. Your first wording stays in your own journal.";
const HOLDINGS: &str = "This adds the whole latest statement of each account that holds these \
                        investments, and reports, which may quote amounts.";
const CLIPPINGS: &str = "Files go as they are. A screenshot may show your holdings, and a \
                         photograph may say where it was taken.";

fields! {
    struct ShareFields {
        theses: BTreeMap<Digest, bool>,
        with_decisions: bool,
        with_holdings: bool,
        with_clippings: bool,
        name: Text,
    }
}

impl ShareFields {
    fn extras(&self) -> Extras {
        let mut extras = Extras::default();
        extras.decisions = self.with_decisions;
        extras.holdings = self.with_holdings;
        extras.clippings = self.with_clippings;
        extras
    }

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
    let name = app().prefs.with_untracked(|prefs| prefs.sharing_name.clone());
    let mut start = ShareFields { name: Text::maybe(Some(name)), ..ShareFields::default() };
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
    let preview = Memo::new(move |_| {
        app().read(|view| view.preview_share_with(&ticked.get(), form.with(ShareFields::extras)))
    });
    let has_clippings = Memo::new(move |_| preview.with(|preview| preview.clipped > 0));
    let has_decisions = Memo::new(move |_| {
        app().read(|view| ticked.get().iter().any(|thesis| !view.calls_under(thesis).is_empty()))
    });
    let is_empty = move || ticked.with(Vec::is_empty);
    let export = move |shape| {
        let typed = form.with(ShareFields::clone);
        spawn_local(export_as_seen(ticked.get_untracked(), typed, preview.get_untracked(), shape));
        dialog::close();
    };
    view! {
        <div class="form">
            <fieldset>
                <legend>"Theses"</legend>
                {ticks}
            </fieldset>
            <div hidden=move || !has_decisions.get()>
                {field!(form.with_decisions).tick("Include decisions and lessons, without sizes")}
            </div>
            <div>
                {with_holdings}
                {move || form.with(|typed| typed.with_holdings).then(|| aside(HOLDINGS))}
            </div>
            <div hidden=move || !has_clippings.get()>
                {field!(form.with_clippings).tick("Include quotations, pictures and PDFs")}
                {move || form.with(|typed| typed.with_clippings).then(|| aside(CLIPPINGS))}
            </div>
            {field!(form.name).line("Your name, if it should carry one").view()}
            {fresh(move || what_goes(preview.get()))}
            <div class="actions in-view">
                <button class="main" disabled=is_empty on:click=move |_| export(Shape::Bundle)>
                    "Save a file to send"
                </button>
                <button disabled=is_empty on:click=move |_| export(Shape::Page)>
                    "Save as a page"
                </button>
            </div>
        </div>
    }
    .into_any()
}

/// Another tab may have written something that this one has not shown yet.
async fn export_as_seen(
    theses: Vec<Thing<Thesis>>,
    typed: ShareFields,
    seen: Preview,
    shape: Shape,
) {
    let extras = typed.extras();
    // If storage has failed, the export has nothing newer either.
    drop(keeping::catch_up(&app()).await);
    let latest = untrack(|| app().read(|view| view.preview_share_with(&theses, extras)));
    let digests = |preview: &Preview| -> Vec<_> {
        preview.things.iter().flatten().map(Entry::digest).collect()
    };
    if digests(&latest) == digests(&seen) {
        handouts::share(theses, extras, typed.name.trimmed(), shape);
    } else {
        Toast::problem("Nothing was exported: it has just changed. Open Share again.").show();
    }
}

fn what_goes(preview: Preview) -> AnyView {
    if preview.things.is_empty() {
        return nothing();
    }
    let things = rows_of(preview.things, SHOWN, |_, revisions| thing_row(revisions));
    (section("What will be sent", (aside(CONTENTS), things)), kept_back(&preview.kept_back))
        .into_any()
}

fn thing_row(revisions: &[Entry]) -> AnyView {
    let Some(latest) = revisions.last() else { return nothing() };
    let label = kind_label(latest.record.kind()).to_owned();
    let headline = text::plain(&latest.record.headline());
    let summary = if revisions.len() > 1 { "Read it and its earlier versions" } else { "Read it" };
    let picture = latest.record.body::<Attachment>().and_then(|it| shown::thumbnail(&it));
    let picture = picture.map(|picture| view! { <div class="thumbnail">{picture}</div> });
    let revisions = revisions.to_vec();
    let words = long_details(summary, move || {
        revisions.iter().rev().map(revision_words).collect_view().into_any()
    });
    padded((view! { <p class="lines"><b>{label}</b>" "{headline}</p> }, picture, words))
}

fn words_of(record: &Record) -> Vec<Field> {
    let mut fields = share::words(record);
    if record.body::<Tripwire>().is_some() {
        fields.retain(|field| !CONDITION.contains(&field.key.as_str()));
        let condition =
            Field { key: String::new(), label: "Sell condition".into(), text: record.headline() };
        fields.insert(0, condition);
    }
    fields
}

fn revision_words(entry: &Entry) -> AnyView {
    let words = diff::listed(words_of(&entry.record));
    let written = aside(format::instant(entry.record.recorded_at()));
    view! { <div class="inset">{written}{words}</div> }.into_any()
}

fn kept_back(entries: &[Entry]) -> Option<AnyView> {
    if entries.is_empty() {
        return None;
    }
    let item = |entry: &Entry| {
        let name = link(Route::thing(&entry.record, Reading::Now).href(), entry.record.headline());
        view! { <li>{name}</li> }
    };
    let list = view! { <ul>{entries.iter().map(item).collect::<Vec<_>>()}</ul> };
    let has_resolution = entries.iter().any(|entry| entry.record.is::<Resolution>());
    let assessments = entries.iter().filter(|entry| entry.record.is::<Assessment>()).count();
    let why = (has_resolution.then_some(WITH_ITS_CASE), (assessments > 1).then_some(WITH_EARLIER));
    Some(notice(Tone::Caution, (KEPT_BACK, why, list, without_figures(entries)), ()))
}

fn without_figures(kept_back: &[Entry]) -> Option<AnyView> {
    let could_go = |entry: &&Entry| app().read(|view| view.could_go_without_figures(&entry.record));
    let revisions: Vec<_> = kept_back.iter().filter(could_go).map(Entry::digest).collect();
    if revisions.is_empty() {
        return None;
    }
    let edit =
        act(Saved::new("The figures are left out."), move |act| act.leave_out_figures(&revisions));
    Some((write_button("Leave out the figures", edit), aside(EDITS)).into_any())
}
