//! Open questions, each answered in place.

use leptos::prelude::*;
use priors_core::{Thing, View, research::Question};

use crate::{
    app::route::{Reading, Route},
    features::research::state,
    ui::{
        byline, dialog, format,
        forms::{Form, Values},
        layout::*,
        text,
        toast::Saved,
        write_button, writing,
    },
};

pub fn question(view: &View, question: &Thing<Question>) -> AnyView {
    let (record, own) = (&question.entry().record, question.clone());
    let asked = link(
        Route::thing(record, Reading::Now).href(),
        format!("Asked {}", format::day_of(question.history.first().seen)),
    );
    let thesis = view.thesis_of(record).map(|thesis| format!(" · {}", thesis.title));
    let answers = view.answers(&question.history).into_iter().map(|answer| {
        let entry = answer.entry();
        view! { <p>{state::named(entry)} " " {byline::voice(view, entry)}</p> }
    });
    row(
        text::plain(&question.text),
        (asked, thesis, " ", byline::voice(view, question.entry()), answers.collect_view()),
        write_button("Answer", move || answer(own.clone())),
    )
}

fn answer(question: Thing<Question>) {
    dialog::open("Answer this question", move || {
        let (form, digest) =
            (Form::new(format!("answer:{}", question.id()), Values::default()), question.digest());
        let fields = (
            view! {
                <p>
                    <b>{text::plain(&question.text)}</b>
                </p>
            },
            form.area("text", "What you found", 3).view(),
        );
        form.show("Save answer", fields, move |act, values| {
            act.answer(digest, values.text("text")).map(|_| Saved::new("Answered."))
        })
    });
}

/// Only the line shows until something is typed into it.
pub fn ask(view: &View) -> AnyView {
    let form = Form::new("question", Values::default());
    let (typed, theses) = (form.watch("text"), view.theses().into_iter().filter(Thing::is_active));
    let about = [(String::new(), "No one thesis".into())]
        .into_iter()
        .chain(theses.map(|thesis| (thesis.digest().to_string(), thesis.title.clone())));
    let fields = (
        form.line("text", "Add a question").label_unseen().placeholder("Add a question…").view(),
        form.select("thesis", "It is about", about).view(),
    );
    let form = form.show("Add question", fields, |act, values| {
        act.ask(values.text("text"), values.parsed("thesis"))
            .map(|_| Saved::new("It stays open until you answer it."))
    });
    writing(
        view! {
            <div class="inline" class:idle=move || typed.with(String::is_empty)>
                {form}
            </div>
        }
        .into_any(),
    )
}
