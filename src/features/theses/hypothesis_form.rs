//! Adding and correcting a bull or bear case.

use chrono::NaiveDate;
use leptos::prelude::*;
use priors_core::{
    Refusal, Thing,
    hypothesis::{Hypothesis, Side},
    thesis::Thesis,
};
use rust_decimal::{Decimal, dec};

use crate::ui::{
    dialog,
    form::{self, DraftKey, Field, Form, Number, Text, field, fields, months_from_today, pair},
    toast::Saved,
};

const SIDES: [(Side, &str); 2] =
    [(Side::Bull, "▲ Bull: supports the thesis"), (Side::Bear, "▼ Bear: would hurt it")];

fields! {
    pub(super) struct HypothesisFields {
        side: Option<Side>,
        claim: Text,
        invalidated_by: Text,
        due_on: Option<NaiveDate>,
        percent_likely as "probability": Number,
    }
}

impl HypothesisFields {
    pub(super) fn of(hypothesis: &Hypothesis) -> Self {
        let percent =
            hypothesis.probability.map(|fraction| (fraction * Decimal::ONE_HUNDRED).normalize());
        Self {
            side: Some(hypothesis.side),
            claim: Text::of(&hypothesis.claim),
            invalidated_by: Text::of(&hypothesis.invalidated_by),
            due_on: Some(hypothesis.due_on),
            percent_likely: Number::maybe(percent),
        }
    }

    pub(super) fn read(&self) -> Result<Hypothesis, Refusal> {
        let side = self.side.ok_or(Refusal::Missing("a side"))?;
        let due_on = self.due_on.ok_or(Refusal::Missing("a deadline"))?;
        let percent = self.percent_likely.decimal()?;
        let hypothesis = Hypothesis {
            claim: self.claim.trimmed(),
            invalidated_by: self.invalidated_by.trimmed(),
            side,
            due_on,
            probability: percent.map(|percent| (percent * dec!(0.01)).normalize()),
        };
        Ok(hypothesis.as_typed())
    }
}

/// The controls for a case, which may be a whole form or part of one.
pub(super) fn case_controls(case: &Field<HypothesisFields>) -> AnyView {
    (
        field!(case.side).radios("Side", SIDES),
        field!(case.claim).line("Claim").hint("Something that will turn out true or false.").view(),
        field!(case.invalidated_by).line("What would prove it wrong?").view(),
        pair((
            field!(case.due_on).deadline("Deadline"),
            field!(case.percent_likely)
                .number("How likely, in %")
                .range(0, 100)
                .hint("Optional.")
                .view(),
        )),
    )
        .into_any()
}

fn controls(form: Form<HypothesisFields>) -> AnyView {
    case_controls(&form.field("case", |whole| whole, |whole| whole))
}

/// The title of the form, and the label of the button that opens it.
pub(super) fn title(side: Side) -> &'static str {
    match side {
        Side::Bull => "Add a bull case",
        Side::Bear => "Add a bear case",
    }
}

pub fn add(thesis: &Thing<Thesis>, side: Side) {
    let id = thesis.id();
    let revision = thesis.digest();
    let side_in_key = match side {
        Side::Bull => "Bull",
        Side::Bear => "Bear",
    };
    dialog::open(title(side), move || {
        let start = HypothesisFields {
            side: Some(side),
            due_on: Some(months_from_today(3)),
            ..Default::default()
        };
        let form = Form::with_draft(DraftKey::new("hypothesis").and(id).and(side_in_key), start);
        form.show("Add case", controls(form), move |act, typed| {
            act.add_hypothesis(revision, typed.read()?)?;
            Ok(Saved::new("Case added."))
        })
    });
}

pub fn correct(hypothesis: &Thing<Hypothesis>) -> AnyView {
    form::correction(hypothesis, HypothesisFields::of(hypothesis), controls, HypothesisFields::read)
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    #[test]
    fn a_released_draft_is_read() {
        let typed = form::from_draft::<HypothesisFields>(json!({
            "side": "bear",
            "claim": "Orders fall",
            "invalidated_by": "Orders rise",
            "due_on": "2026-06-30",
            "probability": "35",
        }));
        let expected = Hypothesis {
            claim: "Orders fall".into(),
            invalidated_by: "Orders rise".into(),
            side: Side::Bear,
            due_on: "2026-06-30".parse().unwrap(),
            probability: Some(dec!(0.35)),
        };
        assert_eq!(HypothesisFields::of(&expected), typed);
        assert_eq!(typed.read(), Ok(expected));
    }

    #[test]
    fn it_needs_a_side_and_then_a_deadline() {
        let mut typed = HypothesisFields::default();
        assert_eq!(typed.read(), Err(Refusal::Missing("a side")));
        typed.side = Some(Side::Bull);
        assert_eq!(typed.read(), Err(Refusal::Missing("a deadline")));
    }
}
