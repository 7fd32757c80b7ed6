//! Evidence: one line and a direction, added in place.

use leptos::prelude::*;
use priors_core::{
    History, Refusal, Source, Thing, View,
    evidence::{Direction, Evidence},
    hypothesis::Side,
    note::Note,
};

use crate::{
    app::{app, route::Route},
    ui::{
        dialog,
        forms::{Form, Values, name_of, pair},
        layout::{details, empty, main_link},
        toast::Saved,
    },
};

fn read(values: &Values) -> Result<(Evidence, Source), Refusal> {
    let evidence = Evidence {
        claim: values.text("claim"),
        direction: values.choice("direction", "a direction: does it confirm the claim or not")?,
        symbol: values.checked("symbol")?,
    };
    let source = Source {
        kind: values.text("source"),
        title: values.optional("source_title"),
        url: values.optional("url"),
        published_at: values.optional("published"),
    };
    Ok((evidence, source))
}

fn direction_and_source(form: Form) -> AnyView {
    let source = pair((
        form.line("source", "Kind of source")
            .suggest(["filing", "earnings call", "news", "report", "data", "conversation"])
            .view(),
        form.line("source_title", "Source title").view(),
        form.line("url", "Link").placeholder("https://").view(),
        form.date("published", "Published on").view(),
        form.line("symbol", "Symbol").view(),
    ));
    (
        form.radios("direction", "Direction", Direction::ALL.map(|d| (name_of(d), d.label()))),
        details("Source", source),
    )
        .into_any()
}

/// Only the line shows until something is typed into it.
pub fn inline(about: &History) -> AnyView {
    let revision = about.shown().digest();
    let form = Form::new(format!("evidence:{}", about.id()), Values::default());
    let claim = form.watch("claim");
    let fields = (
        form.line("claim", "Add evidence").label_unseen().placeholder("Add evidence…").view(),
        direction_and_source(form),
    );
    let form = form.show("Add", fields, move |act, values| {
        let (evidence, source) = read(values)?;
        act.add_evidence(revision, &evidence, &source, None).map(|_| Saved::new("Evidence added."))
    });
    view! {
        <div class="inline" class:idle=move || claim.with(String::is_empty)>
            {form}
        </div>
    }
    .into_any()
}

/// Every active thesis and open case, as the digest to link to and a label.
fn targets(view: &View) -> Vec<(String, String)> {
    let mut targets = Vec::new();
    for thesis in view.theses().into_iter().filter(Thing::is_active) {
        targets.push((thesis.digest().to_string(), thesis.title.clone()));
        for case in view.cases(&thesis).into_iter().filter(|case| case.is_open()) {
            let side = if case.hypothesis.side == Side::Bull { "▲" } else { "▼" };
            targets.push((
                case.hypothesis.digest().to_string(),
                format!("\u{2003}{side} {}", case.hypothesis.claim),
            ));
        }
    }
    targets
}

pub fn file(note: Thing<Note>) {
    dialog::open("File as evidence", move || {
        let (note, targets) = (note.clone(), app().read(targets));
        let Some((first, _)) = targets.first() else {
            return empty(
                "Evidence belongs to a thesis, and you have no active one.",
                main_link(Route::NewThesis.href(), "Write a thesis"),
            );
        };
        let form = Form::new(
            format!("file:{}", note.id()),
            Values::default().with("claim", &note.text).with("about", first),
        );
        let fields = (
            form.area("claim", "What you found", 2).view(),
            form.select("about", "It bears on", targets).view(),
            direction_and_source(form),
        );
        form.show("File it", fields, move |act, values| {
            let (evidence, source) = read(values)?;
            act.add_evidence(
                values.required("about", "a thesis or a case")?,
                &evidence,
                &source,
                Some(&note),
            )?;
            Ok(Saved::new("Filed, under the note's own date."))
        })
    });
}

pub fn correct(evidence: &Thing<Evidence>) -> AnyView {
    let (shown, source) = (evidence.digest(), evidence.entry().record.source().unwrap_or_default());
    let start = Values::default()
        .with("claim", &evidence.claim)
        .with("direction", name_of(evidence.direction))
        .maybe("symbol", evidence.symbol.as_ref())
        .maybe("published", source.published_on())
        .with("source", &source.kind)
        .maybe("source_title", source.title.as_ref())
        .maybe("url", source.url.as_ref());
    let form = Form::new(format!("correct:{}", evidence.id()), start.correcting(Some(shown)));
    let fields =
        (form.area("claim", "What you found", 2).view(), direction_and_source(form), form.reason());
    form.show("Save correction", fields, move |act, values| {
        let (evidence, mut typed) = read(values)?;
        // The form shows only the day, which must not cost the source its time of day.
        if typed.published_on() == source.published_on() {
            typed.published_at.clone_from(&source.published_at);
        }
        act.correct_evidence(values.seen().unwrap_or(shown), &evidence, &typed, values.reason())?;
        Ok(Saved::new("Correction saved."))
    })
}
