//! Closing a thesis, and correcting what was said then.

use leptos::prelude::*;
use priors_core::{
    Refusal, Thing,
    thesis::{Closing, Ending, Thesis},
};

use crate::{
    app::app,
    features::theses::races,
    ui::{
        dialog,
        form::{self, DraftKey, Form, Text, field, fields},
        layout::aside,
        toast::Saved,
    },
};

const ENDINGS: [Ending; 3] = [Ending::PlayedOut, Ending::Wrong, Ending::ChangedMind];

fields! {
    struct ClosingFields {
        ending: Option<Ending>,
        lesson: Text,
    }
}

impl ClosingFields {
    fn ending(&self) -> Result<Ending, Refusal> {
        self.ending.ok_or(Refusal::Missing("to say how it ended"))
    }
}

fn controls(form: Form<ClosingFields>) -> AnyView {
    let endings = ENDINGS.map(|ending| (ending, ending.label()));
    (
        field!(form.ending).radios("How did it end?", endings),
        field!(form.lesson)
            .area("Lesson", 3)
            .hint("Optional. What would you do differently?")
            .view(),
    )
        .into_any()
}

pub fn open(thesis: &Thing<Thesis>) {
    let thesis = thesis.clone();
    dialog::open(format!("Close “{}”", thesis.title), move || closing_form(&thesis));
}

fn closing_form(thesis: &Thing<Thesis>) -> AnyView {
    let key = DraftKey::new("close").and(thesis.id());
    let form = Form::revising(key, thesis.digest(), ClosingFields::default());
    let controls = (
        app().read(|view| races::races(view, thesis)),
        controls(form),
        aside("Its open cases are dropped, and Today stops asking about it."),
    );
    form.show_revising("Close thesis", controls, |act, typed, revising| {
        act.close_thesis(revising.seen, typed.ending()?, typed.lesson.optional())?;
        Ok(Saved::new("Thesis closed."))
    })
}

pub fn correct(closing: &Thing<Closing>) -> AnyView {
    let start = ClosingFields {
        ending: Some(closing.ending),
        lesson: Text::maybe(closing.lesson.as_ref()),
    };
    let closed_on = closing.closed_on;
    form::correction(closing, start, controls, move |typed| {
        Ok(Closing { ending: typed.ending()?, closed_on, lesson: typed.lesson.optional() })
    })
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;
    use crate::ui::form::from_draft;

    #[test]
    fn a_released_draft_is_read() {
        let draft = json!({ "ending": "played_out", "lesson": "Sell sooner." });
        let expected =
            ClosingFields { ending: Some(Ending::PlayedOut), lesson: Text::of("Sell sooner.") };
        assert_eq!(from_draft::<ClosingFields>(draft), expected);
    }
}
