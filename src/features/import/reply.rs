//! What comes back from an assistant: records to tick, or prose to keep as its note.

use std::collections::BTreeMap;

use leptos::prelude::*;
use priors_core::{Act, Draft, Refusal, note::Note, sketch::Sketch};
use priors_import::{LeftOut, reply::Reply};

use crate::{
    app::{app, route::Route},
    features::import::{
        offered::Offered,
        sketch::{self, Description},
    },
    ui::{
        form::{Field, Form, Text, field, fields, pair},
        format,
        layout::{Tone, aside, notice, tag},
        toast::Saved,
    },
};

const USUAL_NAME: &str = "An assistant";

fields! {
    struct ReplyFields {
        author: Text,
        /// By the position of the sketch in the reply.
        ticks: BTreeMap<usize, bool>,
    }
}

impl ReplyFields {
    fn ticked(&self) -> Vec<usize> {
        self.ticks.iter().filter(|(_, is_ticked)| **is_ticked).map(|(at, _)| *at).collect()
    }
}

fields! {
    struct NoteFields { author: Text }
}

fn author_control(author: &Field<Text>) -> AnyView {
    let hint = "They stay marked as its own, origin unverified.";
    pair(author.line("Whose words are these?").hint(hint).view())
}

/// Writes as the assistant, and then the receipt as the user.
fn quoting(
    act: &mut Act,
    file: &Offered,
    author: &Text,
    write: impl FnOnce(&mut Act) -> Result<(), Refusal>,
) -> Result<(), Refusal> {
    let author = author.optional().ok_or(Refusal::Missing("a name for the assistant"))?;
    act.quoting(Some(&author));
    write(act)?;
    act.quoting(None);
    file.receipt(act)?;
    Ok(())
}

/// Writes those at `chosen`. A refusal comes with the position of the sketch that it is about.
fn write(act: &mut Act, sketches: &[Sketch], chosen: &[usize]) -> Result<(), (usize, Refusal)> {
    let picked: Vec<_> = chosen.iter().map(|at| sketches[*at].clone()).collect();
    match act.write_sketches(&picked) {
        Ok(_) => Ok(()),
        Err(Refusal::Among(nth, refusal)) => Err((chosen[nth - 1], *refusal)),
        Err(refusal) => Err((chosen.first().copied().unwrap_or_default(), refusal)),
    }
}

/// The sketches that cannot be written, by position, with the reason. Each is left out in turn
/// until the rest can be written.
fn faults(sketches: &[Sketch]) -> BTreeMap<usize, String> {
    let mut faults = BTreeMap::new();
    loop {
        let rest: Vec<_> = (0..sketches.len()).filter(|at| !faults.contains_key(at)).collect();
        let rehearsed = app().rehearse(|act| {
            act.quoting(Some(USUAL_NAME));
            Ok(write(act, sketches, &rest))
        });
        let Ok((Err((at, refusal)), _)) = rehearsed else { return faults };
        faults.insert(at, refusal.to_string());
    }
}

pub fn preview(file: Offered, reply: Reply) -> AnyView {
    let Reply { author, sketches, left_out } = reply;
    let faults = faults(&sketches);
    let is_repeat = app().read(|view| view.has_imported(&file.content()));
    let starts_ticked = |at: usize| {
        !is_repeat
            && !faults.contains_key(&at)
            && app().read(|view| sketches[at].doubt(view)).is_none()
    };
    let form = Form::without_draft(ReplyFields {
        author: Text::of(author.as_deref().unwrap_or(USUAL_NAME)),
        ticks: (0..sketches.len()).map(|at| (at, starts_ticked(at))).collect(),
    });
    let repeat = is_repeat.then(|| {
        let advice = "You have imported this reply before. Tick only what you left out then.";
        notice(Tone::Plain, advice, ())
    });
    let suggestions = sketches
        .iter()
        .enumerate()
        .map(|(at, sketch)| suggestion(&field!(form.ticks).entry(at), sketch, faults.get(&at)))
        .collect_view();
    let controls = (
        aside("Tick what you want to keep. Changes to your own records wait in the inbox."),
        repeat,
        suggestions,
        left_out.iter().map(unreadable).collect_view(),
        author_control(&field!(form.author)),
    );
    form.show("Import what is ticked", controls, move |act, typed| {
        import_ticked(act, &file, &sketches, typed)
    })
}

fn suggestion(tick: &Field<bool>, sketch: &Sketch, fault: Option<&String>) -> AnyView {
    let Description { label, details } = app().read(|view| sketch::describe(view, sketch));
    let choice = match fault {
        Some(why) => view! {
            <p dir="auto">{label}</p>
            {notice(Tone::Caution, format!("This cannot be kept. {why}"), ())}
        }
        .into_any(),
        None => {
            let doubt = app().read(|view| sketch.doubt(view));
            (tick.tick(label), doubt.map(|doubt| tag(Tone::Caution, doubt))).into_any()
        }
    };
    view! { <div class="inset">{choice}{details}</div> }.into_any()
}

fn unreadable(LeftOut { place, text, reason }: &LeftOut) -> AnyView {
    notice(Tone::Caution, format!("Its {place} cannot be kept: {reason}. {text}"), ())
}

fn import_ticked(
    act: &mut Act,
    file: &Offered,
    sketches: &[Sketch],
    typed: &ReplyFields,
) -> Result<Saved, Refusal> {
    let chosen = typed.ticked();
    if chosen.is_empty() {
        return Err(Refusal::Missing("at least one tick"));
    }
    quoting(act, file, &typed.author, |act| {
        write(act, sketches, &chosen)
            .map_err(|(at, refusal)| Refusal::Among(at + 1, Box::new(refusal)))
    })?;
    let count = format::count(chosen.len(), "suggestion", "suggestions");
    Ok(file.imported(Saved::new(format!("Imported {count}.")), Route::Timeline))
}

/// For pasted text that is nothing that Priors reads.
pub fn as_note(file: Offered) -> AnyView {
    let form = Form::without_draft(NoteFields { author: Text::of(USUAL_NAME) });
    let about = "If this is an assistant's reply in plain prose, it can be kept as its note.";
    let controls = (view! { <p>{about}</p> }, author_control(&field!(form.author)));
    form.show("Import as a note", controls, move |act, typed| {
        let content = file.content();
        if act.view().has_imported(&content) {
            return Err(Refusal::Unchanged);
        }
        let note = Note { text: String::from_utf8_lossy(content.bytes()).trim().into() };
        quoting(act, &file, &typed.author, |act| act.add(Draft::new(&note)?).map(drop))?;
        Ok(file.imported(Saved::new("Kept as a note."), Route::Today))
    })
}
