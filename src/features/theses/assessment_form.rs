//! The user's overall judgement of a thesis.

use leptos::prelude::*;
use priors_core::{
    Refusal, Thing,
    assessment::{Assessment, Verdict},
    thesis::Thesis,
};

use crate::ui::{
    dialog,
    form::{self, DraftKey, Form, Text, field, fields},
    toast::Saved,
};

fields! {
    struct AssessmentFields {
        verdict: Option<Verdict>,
        reasons: Text,
    }
}

impl AssessmentFields {
    fn of(assessment: &Assessment) -> Self {
        Self { verdict: assessment.verdict(), reasons: Text::of(&assessment.reasons) }
    }

    fn read(&self) -> Result<Assessment, Refusal> {
        let verdict = self.verdict.ok_or(Refusal::Missing("a verdict"))?;
        Ok(Assessment::new(verdict, self.reasons.trimmed()))
    }
}

fn controls(form: Form<AssessmentFields>) -> AnyView {
    let verdicts = Verdict::ALL.map(|verdict| (verdict, verdict.label()));
    (
        field!(form.verdict).radios("As things stand, the thesis is", verdicts),
        field!(form.reasons).area("Your reasons", 3).view(),
    )
        .into_any()
}

pub fn open(thesis: &Thing<Thesis>) {
    let id = thesis.id();
    let revision = thesis.digest();
    dialog::open(format!("Assess “{}”", thesis.title), move || {
        let form = Form::with_draft(DraftKey::new("assess").and(id), AssessmentFields::default());
        form.show("Save assessment", controls(form), move |act, typed| {
            act.assess(revision, &typed.read()?)?;
            Ok(Saved::new("Assessment saved."))
        })
    });
}

pub fn correct(assessment: &Thing<Assessment>) -> AnyView {
    form::correction(assessment, AssessmentFields::of(assessment), controls, AssessmentFields::read)
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    #[test]
    fn a_released_draft_is_read() {
        let draft = json!({ "verdict": "challenged", "reasons": "Orders fell. " });
        let expected = Assessment::new(Verdict::Challenged, "Orders fell.".into());
        assert_eq!(form::from_draft::<AssessmentFields>(draft).read(), Ok(expected));
    }

    #[test]
    fn it_needs_a_verdict() {
        assert_eq!(AssessmentFields::default().read(), Err(Refusal::Missing("a verdict")));
    }
}
