//! Saying how a case turned out.

use leptos::prelude::*;
use priors_core::{
    Refusal, Thing,
    hypothesis::{Hypothesis, Outcome, Resolution},
    tripwire::Checked,
};

use crate::{
    browser::clock,
    features::{
        records::correct,
        theses::{case, hypothesis_form},
    },
    ui::{
        dialog,
        forms::{Form, Values, name_of, pair},
        fresh,
        layout::aside,
        toast::Saved,
    },
};

const OUTCOMES: [(&str, &str); 4] = [
    ("confirmed", "Confirmed: the claim came true"),
    ("invalidated", "Invalidated: it proved false"),
    ("revised", "Revised: a better claim replaces it"),
    ("dropped", "Dropped: it no longer matters"),
];

fn read(values: &Values) -> Result<Resolution, Refusal> {
    Ok(Resolution {
        outcome: values.choice("outcome", "an outcome")?,
        resolved_on: values.required("resolved_on", "the date")?,
        note: values.optional("note"),
        useful: values.parsed("useful"),
    })
}

fn fields(form: Form, can_revise: bool) -> AnyView {
    let useful = [("", "Cannot say"), ("true", "Yes"), ("false", "No")];
    (
        form.radios(
            "outcome",
            "Outcome",
            OUTCOMES.into_iter().filter(|(name, _)| can_revise || *name != "revised"),
        ),
        form.area("note", "What happened?", 2).view(),
        pair((
            form.date("resolved_on", "Resolved on").view(),
            form.select("useful", "Did it help a decision?", useful).view(),
        )),
    )
        .into_any()
}

/// A tripped tripwire fills the form in, and is cited by what is saved.
pub fn open(case: Thing<Hypothesis>, tripped: Option<Checked>) {
    dialog::open("Resolve this case", move || {
        let shown = case.digest();
        let start = hypothesis_form::values(&case)
            .with("resolved_on", clock::today())
            .correcting(Some(shown));
        let proposal = tripped.as_ref().and_then(|checked| checked.proposal(clock::today()));
        let start = start
            .maybe("outcome", proposal.as_ref().map(|made| name_of(made.outcome)))
            .maybe("note", proposal.and_then(|made| made.note));
        let cites = tripped.as_ref().map(Checked::cited).unwrap_or_default();
        let form = Form::new(format!("resolve:{}:{:?}", case.id(), cites.first()), start);
        let outcome = form.watch("outcome");
        let replacement = fresh(move || {
            let fields = || {
                view! {
                    <div class="form inset">
                        <h3>"The claim that replaces it"</h3>
                        {hypothesis_form::fields(form)}
                    </div>
                }
            };
            (outcome.get() == name_of(Outcome::Revised)).then(fields).into_any()
        });
        let claim = view! {
            <div>
                <p dir="auto">{case::side(case.side)}<b>{case.claim.clone()}</b></p>
                {aside(format!("False if: {}", case.invalidated_by))}
            </div>
        };
        form.show("Resolve", (claim, fields(form, true), replacement), move |act, values| {
            let resolution = read(values)?;
            let replacement = (resolution.outcome == Outcome::Revised)
                .then(|| hypothesis_form::read(values))
                .transpose()?;
            act.resolve_citing(values.seen().unwrap_or(shown), &resolution, replacement, &cites)
                .map(|_| Saved::new("Resolved."))
        })
    });
}

/// Revising needs a replacement, so a correction can keep that outcome but not choose it.
pub fn correct(made: &Thing<Resolution>) -> AnyView {
    let start = Values::default()
        .with("outcome", name_of(made.outcome))
        .with("resolved_on", made.resolved_on)
        .maybe("note", made.note.as_ref())
        .maybe("useful", made.useful);
    correct::form(made, start, |form| fields(form, made.outcome == Outcome::Revised), read)
}
