//! Adding and correcting a bull or bear case.

use leptos::prelude::*;
use priors_core::{
    Digest, Refusal, Thing,
    hypothesis::{Hypothesis, Side},
};
use rust_decimal::{Decimal, dec};

use crate::{
    features::records::correct,
    ui::{
        dialog,
        forms::{Form, Values, field::months_from_today, name_of, pair},
        toast::Saved,
    },
};

pub(super) fn values(hypothesis: &Hypothesis) -> Values {
    Values::default()
        .with("claim", &hypothesis.claim)
        .with("invalidated_by", &hypothesis.invalidated_by)
        .with("side", name_of(hypothesis.side))
        .with("due_on", hypothesis.due_on)
        .maybe(
            "probability",
            hypothesis.probability.map(|p| (p * Decimal::ONE_HUNDRED).normalize()),
        )
}

pub(super) fn read(values: &Values) -> Result<Hypothesis, Refusal> {
    let hypothesis = Hypothesis {
        claim: values.text("claim"),
        invalidated_by: values.text("invalidated_by"),
        side: values.choice("side", "a side")?,
        due_on: values.required("due_on", "a deadline")?,
        probability: values
            .decimal("probability")?
            .map(|percent| (percent * dec!(0.01)).normalize()),
    };
    Ok(hypothesis.as_typed())
}

pub(super) fn fields(form: Form) -> AnyView {
    (
        form.radios(
            "side",
            "Side",
            [("bull", "▲ Bull: supports the thesis"), ("bear", "▼ Bear: would hurt it")],
        ),
        form.line("claim", "Claim").hint("Something that will turn out true or false.").view(),
        form.line("invalidated_by", "What would prove it wrong?").view(),
        pair((
            form.deadline("due_on", "Deadline"),
            form.number("probability", "How likely, in %").range(0, 100).hint("Optional.").view(),
        )),
    )
        .into_any()
}

pub fn add(thesis: &Thing<priors_core::thesis::Thesis>, side: Side) {
    let (id, revision): (Digest, Digest) = (thesis.id(), thesis.digest());
    dialog::open(format!("Add a {} case", name_of(side)), move || {
        let start =
            Values::default().with("side", name_of(side)).with("due_on", months_from_today(3));
        let form = Form::new(format!("hypothesis:{id}:{side:?}"), start);
        form.show("Add case", fields(form), move |act, values| {
            act.add_hypothesis(revision, read(values)?).map(|_| Saved::new("Case added."))
        })
    });
}

pub fn correct(hypothesis: &Thing<Hypothesis>) -> AnyView {
    correct::form(hypothesis, values(hypothesis), fields, read)
}
