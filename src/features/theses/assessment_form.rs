//! The user's overall judgement of a thesis.

use leptos::prelude::*;
use priors_core::{
    Refusal, Thing,
    assessment::{Assessment, Verdict},
    thesis::Thesis,
};

use crate::{
    features::records::correct,
    ui::{
        dialog,
        forms::{Form, Values, name_of},
        toast::Saved,
    },
};

fn fields(form: Form) -> AnyView {
    let verdicts = Verdict::ALL.map(|verdict| (name_of(verdict), verdict.label()));
    (
        form.radios("verdict", "As things stand, the thesis is", verdicts),
        form.area("reasons", "Your reasons", 3).view(),
    )
        .into_any()
}

fn read(values: &Values) -> Result<Assessment, Refusal> {
    Ok(Assessment::new(values.choice("verdict", "a verdict")?, values.text("reasons")))
}

pub fn open(thesis: &Thing<Thesis>) {
    let (id, revision) = (thesis.id(), thesis.digest());
    dialog::open(format!("Assess “{}”", thesis.title), move || {
        let form = Form::new(format!("assess:{id}"), Values::default());
        form.show("Save assessment", fields(form), move |act, values| {
            act.assess(revision, &read(values)?).map(|_| Saved::new("Assessment saved."))
        })
    });
}

pub fn correct(made: &Thing<Assessment>) -> AnyView {
    let start = Values::default()
        .maybe("verdict", made.verdict().map(name_of))
        .with("reasons", &made.reasons);
    correct::form(made, start, fields, read)
}
