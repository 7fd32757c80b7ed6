//! Writing a lesson, under what was written at the time.

use leptos::prelude::*;
use priors_core::{Digest, Thing, call::Call, lesson::Lesson};

use crate::{
    app::app,
    features::decisions::call,
    ui::{
        dialog,
        form::{self, DraftKey, Form, Text, field, fields},
        format,
        layout::aside,
        text,
        toast::Saved,
    },
};

fields! {
    struct LessonFields { text: Text }
}

impl LessonFields {
    fn read(&self) -> Lesson {
        Lesson { text: self.text.trimmed() }
    }
}

fn controls(form: Form<LessonFields>) -> AnyView {
    field!(form.text)
        .area("Lesson", 4)
        .hint("Was it right, what held or failed, and what would you do next time?")
        .view()
}

pub fn open(id: Digest) {
    let call = untrack(|| app().read(|view| view.thing(id).map(|decision| view.call(decision))));
    let Some(call) = call else { return };
    let decided = untrack(|| app().read(|view| view.decision_title(&call.decision)));
    let title = format!("What did “{decided}” teach you?");
    dialog::open(title, move || {
        let form = Form::with_draft(DraftKey::new("lesson").and(id), LessonFields::default());
        let decision = call.decision.digest();
        form.show(
            "Save lesson",
            (reasoning_and_outcome(&call), controls(form)),
            move |act, typed| {
                act.learn(decision, &typed.read())?;
                Ok(Saved::new("Lesson saved. You will meet it at your next decision."))
            },
        )
    });
}

fn reasoning_and_outcome(call: &Call) -> AnyView {
    let outcome = match call.outcome() {
        Some(outcome) => call::alpha(outcome),
        None => "There is no outcome yet. A draft is kept until there is.".into(),
    };
    view! {
        <div class="inset">
            {aside(format!("Written on {}:", format::full_date(call.terms.decided_on)))}
            {text::quotation(&call.terms.reasoning)}
        </div>
        <p>{call::verdict(call)} " " {outcome}</p>
    }
    .into_any()
}

pub fn correct(lesson: &Thing<Lesson>) -> AnyView {
    let start = LessonFields { text: Text::of(&lesson.text) };
    form::correction(lesson, start, controls, |typed| Ok(typed.read()))
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    #[test]
    fn a_released_draft_gives_its_lesson() {
        let typed: LessonFields = form::from_draft(json!({ "text": "Wait for the filing.\n" }));
        assert_eq!(typed.read().text, "Wait for the filing.");
    }
}
