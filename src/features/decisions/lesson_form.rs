//! Writing a lesson, under what was written at the time.

use leptos::prelude::*;
use priors_core::{Digest, Refusal, Thing, lesson::Lesson};

use crate::{
    app::app,
    features::{decisions::call, records::correct},
    ui::{
        dialog, format,
        forms::{Form, Values},
        layout::*,
        text,
        toast::Saved,
    },
};

fn fields(form: Form) -> AnyView {
    form.area("text", "Lesson", 4)
        .hint("Was it right, what held or failed, and what would you do next time?")
        .view()
}

fn read(values: &Values) -> Result<Lesson, Refusal> {
    Ok(Lesson { text: values.text("text") })
}

pub fn open(id: Digest) {
    let Some(call) =
        untrack(|| app().read(|view| view.thing(id).map(|decision| view.call(decision))))
    else {
        return;
    };
    dialog::open(
        format!("What did {} teach you?", priors_core::Content::headline(&call.terms)),
        move || {
            let (form, decision) =
                (Form::new(format!("lesson:{id}"), Values::default()), call.decision.digest());
            let result = call.outcome().map_or(
                "There is no outcome yet. A draft is kept until there is.".into(),
                |outcome| call::alpha(outcome),
            );
            let then = view! {
                <div class="inset">
                    {aside(format!("Written on {}:", format::full_date(call.terms.decided_on)))}
                    {text::quotation(&call.decision.reasoning)}
                </div>
                <p>{call::verdict(&call)}{result}</p>
            };
            form.show("Save lesson", (then, fields(form)), move |act, values| {
                act.learn(decision, &read(values)?)
                    .map(|_| Saved::new("Lesson saved. You will meet it at your next decision."))
            })
        },
    );
}

pub fn correct(lesson: &Thing<Lesson>) -> AnyView {
    correct::form(lesson, Values::default().with("text", &lesson.text), fields, read)
}
