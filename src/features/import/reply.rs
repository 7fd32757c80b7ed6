//! What comes back from an assistant: records to tick, or prose to keep as its note.

use std::{collections::BTreeMap, sync::Arc};

use leptos::prelude::*;
use priors_core::{
    Act, Draft, Refusal, View, diff, kind_label, note::Note, pack::Change, sketch::Sketch,
};
use priors_import::reply::Reply;
use serde_json::{Value, json};

use crate::{
    app::{WriteError, app, route::Route},
    features::{
        import::offered::{Offered, refused},
        records::record_page,
        research::state,
    },
    ui::{
        format,
        forms::{Form, Values, pair},
        layout::*,
        live, text,
        toast::Saved,
    },
};

const USUAL_NAME: &str = "An assistant";
/// The fields of a sketch that name another record.
const NAMING: [&str; 7] = ["thesis", "about", "hypothesis", "record", "part_of", "on", "decision"];

fn author(form: Form) -> AnyView {
    pair(
        form.line("author", "Whose words are these?")
            .hint("They stay marked as its own, origin unverified.")
            .view(),
    )
}

/// Writes as the assistant, and then the receipt as the user.
fn quoting(
    act: &mut Act,
    file: &Offered,
    values: &Values,
    write: impl FnOnce(&mut Act) -> Result<(), Refusal>,
) -> Result<(), Refusal> {
    act.quoting(Some(
        &values.optional("author").ok_or(Refusal::Missing("a name for the assistant"))?,
    ));
    write(act)?;
    act.quoting(None);
    file.receipt(act).map(drop)
}

/// Writes those at `chosen`. A refusal comes with the place of the record that it is about.
fn write(act: &mut Act, sketches: &[Sketch], chosen: &[usize]) -> Result<(), (usize, Refusal)> {
    let picked: Vec<_> = chosen.iter().map(|at| sketches[*at].clone()).collect();
    act.write_sketches(&picked).map(drop).map_err(|refusal| match refusal {
        Refusal::Among(n, refusal) => (chosen[n - 1], *refusal),
        refusal => (chosen.first().copied().unwrap_or_default(), refusal),
    })
}

/// Why each record that cannot be written cannot. The others need not wait for it.
fn faults(sketches: &[Sketch]) -> BTreeMap<usize, String> {
    let mut faults = BTreeMap::new();
    loop {
        let rest: Vec<_> = (0..sketches.len()).filter(|at| !faults.contains_key(at)).collect();
        let tried: Result<_, WriteError> = app().rehearse(|act| {
            act.quoting(Some(USUAL_NAME));
            Ok(write(act, sketches, &rest).err())
        });
        let Ok((Some((at, refusal)), _)) = tried else { return faults };
        faults.insert(at, refusal.to_string());
    }
}

fn described(view: &View, sketch: &Sketch) -> (String, AnyView) {
    let mut json = json!(sketch);
    let (kind, side) = (json["type"].take(), json["side"].as_str().map(str::to_lowercase));
    let headline =
        ["claim", "text", "title", "reasons", "rationale", "reasoning", "reason", "note"]
            .iter()
            .find_map(|key| json[key].take().as_str().map(String::from));
    let kind = side.map_or(diff::label(kind_label(kind.as_str().unwrap_or_default())), |side| {
        format!("{} case", diff::label(&side))
    });
    let of = json["record"].as_str().and_then(|name| view.find(name).ok());
    let changes = of.zip(json["changes"].as_object()).map(|(of, changes)| {
        let before = diff::fields(&of.record);
        let change = |(key, after): (&String, &Value)| diff::FieldChange {
            label: diff::label(key),
            before: before
                .iter()
                .filter(|field| field.key == *key)
                .map(|field| field.text.as_str())
                .collect(),
            after: diff::text(after),
        };
        crate::ui::diff::changes(changes.iter().map(change).collect())
    });
    let fact = |(key, value): (&String, &Value)| {
        let named = value
            .as_str()
            .filter(|_| NAMING.contains(&key.as_str()))
            .and_then(|name| view.find(name).ok());
        let words = Some(diff::text(value)).filter(|words| {
            !words.is_empty() && !["id", "side", "changes"].contains(&key.as_str())
        })?;
        Some((
            if key == "invalidated_by" { "False if".into() } else { diff::label(key) },
            named.as_ref().map_or_else(|| text::plain(&words), state::named),
        ))
    };
    (
        headline.map_or(kind.clone(), |words| format!("{kind}: {words}")),
        (facts(json.as_object().into_iter().flatten().filter_map(fact)), changes).into_any(),
    )
}

pub fn preview(file: Offered, reply: Reply) -> AnyView {
    let (sketches, faults): (Arc<[Sketch]>, _) =
        (reply.sketches.clone().into(), faults(&reply.sketches));
    let is_repeat = app().read(|view| view.has_imported(&file.content()));
    let sound = (0..sketches.len()).filter(|at| {
        !faults.contains_key(at)
            && !is_repeat
            && app().read(|view| sketches[*at].doubt(view)).is_none()
    });
    let form = Form::passing(sound.fold(
        Values::default().with("author", reply.author.as_deref().unwrap_or(USUAL_NAME)),
        |start, at| start.with(&at.to_string(), "yes"),
    ));
    let one = |(at, sketch): (usize, &Sketch)| {
        let (label, particulars) = app().read(|view| described(view, sketch));
        let choice = match faults.get(&at) {
            Some(why) => view! {
                <p dir="auto">{label}</p>
                {notice(Tone::Caution, format!("This cannot be kept. {why}"), ())}
            }
            .into_any(),
            None => (
                form.tick(&at.to_string(), label),
                app().read(|view| sketch.doubt(view)).map(|doubt| tag(Tone::Caution, doubt)),
            )
                .into_any(),
        };
        view! { <div class="inset">{choice}{particulars}</div> }
    };
    let repeat = is_repeat.then(|| {
        notice(
            Tone::Plain,
            "You have imported this reply before. Tick only what you left out then.",
            (),
        )
    });
    let fields = (
        aside("Tick what you want to keep. Changes to your own records wait in the inbox."),
        repeat,
        sketches.iter().enumerate().map(one).collect_view(),
        reply
            .left_out
            .iter()
            .map(|left| {
                notice(
                    Tone::Caution,
                    format!("Its {} cannot be kept: {}. {}", left.place, left.reason, left.text),
                    (),
                )
            })
            .collect_view(),
        author(form),
    );
    form.show("Import what is ticked", fields, move |act, values| {
        let chosen: Vec<_> =
            (0..sketches.len()).filter(|at| values.is_ticked(&at.to_string())).collect();
        chosen.first().ok_or(Refusal::Missing("at least one tick"))?;
        quoting(act, &file, values, |act| {
            write(act, &sketches, &chosen)
                .map_err(|(at, refusal)| Refusal::Among(at + 1, Box::new(refusal)))
        })?;
        Ok(file.imported(
            Saved::new(format!(
                "Imported {}.",
                format::count(chosen.len(), "suggestion", "suggestions")
            )),
            Route::Timeline,
        ))
    })
}

/// For pasted text that is nothing that Priors reads.
pub fn as_note(file: Offered) -> AnyView {
    let form = Form::passing(Values::default().with("author", USUAL_NAME));
    let about = "If this is an assistant's reply in plain prose, it can be kept as its note.";
    form.show("Import as a note", (view! { <p>{about}</p> }, author(form)), move |act, values| {
        let note = Note { text: String::from_utf8_lossy(file.content().bytes()).trim().into() };
        if act.view().has_imported(&file.content()) {
            return Err(Refusal::Unchanged);
        }
        quoting(act, &file, values, |act| act.add(Draft::new(&note)?).map(drop))?;
        Ok(file.imported(Saved::new("Kept as a note."), Route::Today))
    })
}

pub fn replay(saved: String) -> AnyView {
    live(move |view| {
        let replay = match view.replay(&saved) {
            Ok(replay) => replay,
            Err(refusal) => return refused(&refusal.to_string()),
        };
        let summary = format!(
            "A context pack of {}, with {} since. There is nothing in it to import.",
            format::date(replay.saved_on),
            format::count(replay.changes.len(), "change", "changes")
        );
        let line = |view: &View, change: &Change| match change {
            Change::Gone { digest } => {
                row(record_page::named(view, *digest), "It no longer counts.", ())
            }
            Change::New { item } => {
                row(item.digest.map(|digest| record_page::named(view, digest)), "New", ())
            }
            Change::Changed { digest, fact, before, after } => {
                let [before, after] =
                    [before, after].map(|value| value.as_deref().unwrap_or("none"));
                row(
                    record_page::named(view, *digest),
                    format!("{}: from {before} to {after}", diff::label(fact)),
                    (),
                )
            }
        };
        let list = windowed(replay.changes, 10, move |changes| {
            app().read(|view| {
                changes.iter().map(|change| line(view, change)).collect_view().into_any()
            })
        });
        view! {
            <div class="form">
                <p>{summary}</p>
                {list}
            </div>
        }
        .into_any()
    })
}
