//! Adding to the research record, and saying how a record stands.

use leptos::prelude::*;
use priors_core::{
    Act, Digest, History, Refusal, View, kind_label, research,
    sketch::{Pair, Sketch},
    state::{State, StateChange},
};
use serde_json::json;

use crate::{
    app::app,
    ui::{
        dialog,
        forms::{Form, Values, name_of, pair},
        fresh,
        layout::*,
        toast::Saved,
    },
};

/// The latest records are the ones that a new one is likely to be about.
const MOST_CHOICES: usize = 200;
const LINKS: [(&str, &str); 5] = [
    ("derived_from:0", "It rests on"),
    ("derived_from:1", "And on"),
    ("supports", "It supports"),
    ("contradicts", "It contradicts"),
    ("tested_by", "It was tested by"),
];

fn choices(view: &View, wanted: impl Fn(&str) -> bool) -> Vec<(String, String)> {
    let all = view
        .research()
        .into_iter()
        .rev()
        .chain(view.listed("thesis"))
        .filter(|history| wanted(history.shown().record.kind()));
    let choice = |history: History| {
        let record = &history.shown().record;
        (
            record.digest().to_string(),
            format!(
                "{}: {}",
                kind_label(record.kind()),
                record.headline().chars().take(90).collect::<String>()
            ),
        )
    };
    [(String::new(), "Nothing".into())]
        .into_iter()
        .chain(all.take(MOST_CHOICES).map(choice))
        .collect()
}

fn write(act: &mut Act, values: &Values) -> Result<Saved, Refusal> {
    let kind = values.optional("kind").ok_or(Refusal::Missing("to say what it is"))?;
    let links = |rel: &str| {
        LINKS
            .iter()
            .filter(|(name, _)| name.starts_with(rel))
            .filter_map(|(name, _)| values.optional(name))
            .collect::<Vec<_>>()
    };
    let mut sketch = json!({ "type": kind, "text": values.text("text") });
    for key in ["part_of", "source_title", "url", "published_at", "effective_until"]
        .into_iter()
        .chain((kind == "test").then_some("decided_at"))
    {
        sketch[key] = json!(values.optional(key));
    }
    for rel in ["derived_from", "supports", "contradicts", "tested_by"] {
        sketch[rel] = json!(links(rel));
    }
    values.optional("run").iter().for_each(|run| act.in_run(run));
    act.write_sketches(&Sketch::read_all(&sketch)?)?;
    Ok(Saved::new(if act.written().len() > 1 {
        "This test looks ahead, so it is recorded as failed."
    } else {
        "Added to the research record."
    }))
}

pub fn open(under: Option<Digest>) {
    dialog::open("Add to the research record", move || {
        app().read(|view| {
            let runs: Vec<_> =
                view.runs(&view.research()).into_iter().filter_map(|run| run.name).collect();
            let form = Form::new("research", Values::default().maybe("part_of", under));
            let kind = form.watch("kind");
            let decided = fresh(move || {
                let field = || {
                    form.line("decided_at", "Decision time")
                        .placeholder("2026-03-12 14:00")
                        .hint(
                            "When the simulated trade was decided. Anything published later is a \
                             look-ahead.",
                        )
                        .view()
                };
                (kind.get() == "test").then(field).into_any()
            });
            let links = LINKS.map(|(name, label)| {
                form.select(
                    name,
                    label,
                    choices(view, |kind| name != "tested_by" || kind == "test"),
                )
                .view()
            });
            let source = (
                form.line("source_title", "Source title").view(),
                form.line("url", "Link").placeholder("https://").view(),
                form.line("published_at", "Published").placeholder("2026-03-12 14:10").view(),
                form.date("effective_until", "It holds until").view(),
            );
            let fields = (
                form.radios(
                    "kind",
                    "What is it?",
                    research::KINDS.map(|kind| (kind, kind_label(kind))),
                ),
                form.area("text", "In your words", 3).view(),
                decided,
                pair((
                    form.select(
                        "part_of",
                        "Part of",
                        choices(view, |kind| {
                            ["goal", "thesis", "question", "test"].contains(&kind)
                        }),
                    )
                    .view(),
                    form.line("run", "Run")
                        .suggest(runs)
                        .hint("Optional. A name for this sitting.")
                        .view(),
                )),
                details("Links", pair(links)),
                details("Source", pair(source)),
            );
            form.show("Add", fields, write)
        })
    });
}

/// For any record of research, whose words are all in one field.
pub fn correct(history: &History) -> AnyView {
    let shown = history.shown().digest();
    let start =
        Values::default().with("text", history.shown().record.headline()).correcting(Some(shown));
    let form = Form::new(format!("correct:{}", history.id()), start);
    form.show(
        "Save correction",
        (form.area("text", "In your words", 4).view(), form.reason()),
        move |act, values| {
            act.change_fields(
                values.seen().unwrap_or(shown),
                &[Pair("text".into(), values.text("text").into())],
                values.reason(),
            )
            .map(|_| Saved::new("Correction saved."))
        },
    )
}

pub fn change_state(of: Digest) {
    dialog::open("How does it stand?", move || {
        let form = Form::new(format!("state:{of}"), Values::default());
        let states = [
            (State::Active, "I checked, and it stands"),
            (State::Disputed, "Disputed"),
            (State::Failed, "Failed"),
            (State::Expired, "Out of date"),
        ];
        let state = form.watch("state");
        let settles = fresh(move || {
            (state.get() == name_of(State::Disputed))
                .then(|| form.line("settled_by", "What would settle it?").view())
                .into_any()
        });
        let fields = (
            form.radios("state", "State", states.map(|(state, label)| (name_of(state), label))),
            form.area("reason", "Why?", 2).view(),
            settles,
        );
        form.show("Save", fields, move |act, values| {
            match values.choice("state", "a state")? {
                State::Active => act.revalidate(of, values.text("reason")),
                state => act.change_state(
                    of,
                    &StateChange {
                        state,
                        reason: values.text("reason"),
                        settled_by: values
                            .optional("settled_by")
                            .filter(|_| state == State::Disputed),
                    },
                ),
            }
            .map(|_| Saved::new("Saved. How it stood before stays in its history."))
        })
    });
}
