//! Calls read from an agent's own files, and what the agent says became of them.
//!
//! Its figures are measured in ways that it does not state, and its reflections often praise a call
//! that went the wrong way. So they are kept beside Priors' own, and no verdict is taken from its words.

mod importing;

use chrono::NaiveDate;
use rust_decimal::{Decimal, dec};
use serde::{Deserialize, Serialize};

use crate::{
    calls::{
        call::{Call, Verdict},
        decision::{Decision, Rating},
        outcome::Outcome,
    },
    format::{Body, Content},
    kernel::Kind,
    value::{Digest, Refusal, Symbol, figure::signed_percent, money::in_range},
};

/// An agent prints its figures to a tenth of a percent, so two of them can be this far out.
const ROUNDING: Decimal = dec!(0.001);

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub struct Reported {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub raw: Option<Decimal>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub alpha: Option<Decimal>,
    /// Trading days.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub days: Option<u16>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub resolved_on: Option<NaiveDate>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub reflection: Option<String>,
}

impl Reported {
    pub(crate) const TYPE: Kind = Kind::of::<Self>("Outcome, as reported");

    /// Whether it says that it is of the same days, against a benchmark that did the same. Alphas of
    /// other windows or benchmarks can have opposite signs and both be true.
    fn is_measured_like(&self, outcome: &Outcome) -> bool {
        let window = &outcome.window;
        let benchmark = self.raw.zip(self.alpha).map(|(raw, alpha)| raw - alpha);
        self.days == Some(outcome.days)
            && self.resolved_on == Some(window.exit_date)
            && benchmark.is_none_or(|change| {
                change.saturating_sub(window.benchmark.change()).abs() <= ROUNDING
            })
    }

    /// Whether none of its figures points the other way, or to another number of days.
    fn is_in_line_with(&self, outcome: &Outcome) -> bool {
        match self.alpha {
            Some(alpha) => alpha.is_sign_negative() == outcome.window.alpha().is_sign_negative(),
            None => self.days.is_none_or(|days| days == outcome.days),
        }
    }

    /// Whether the first sentence of the reflection calls the decision right.
    fn claims_right(&self) -> Option<bool> {
        let reflection = self.reflection.as_ref()?.to_lowercase();
        let opening = reflection.split_inclusive(['。', '\n', ';']).next()?.split(". ").next()?;
        let words: Vec<_> = opening.split(|c: char| !c.is_alphanumeric() && c != '\'').collect();
        let says = |english: &[&str], chinese: &[&str]| {
            words.iter().any(|word| english.contains(word))
                || chinese.iter().any(|word| opening.contains(word))
        };
        let right = says(&["correct", "right", "validates", "validated", "vindicated"], &["正确"]);
        let wrong = says(&["incorrect", "wrong", "mistaken"], &["错误", "失误"]);
        let hedged = says(
            &["not", "wasn't", "isn't", "partially", "partly", "neither"],
            &["不正确", "部分", "并非"],
        );
        (right != wrong && !hedged).then_some(right)
    }
}

impl Content for Reported {
    fn headline(&self) -> String {
        match self.alpha {
            Some(alpha) => format!("The agent reports an alpha of {}", signed_percent(alpha)),
            None => "The agent's reflection".into(),
        }
    }
}

impl Body for Reported {
    const KIND: &'static str = "reported_outcome";

    fn sound(&self) -> Result<(), Refusal> {
        in_range(self.raw.into_iter().chain(self.alpha))
    }
}

/// Where an agent's account of a call does not fit the facts.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum Discrepancy {
    #[error("It is filed as {}, but its own text says {}.", .0.label(), .1.label())]
    Tag(Rating, Rating),
    #[error("Its reflection calls it {}, but {} with an alpha of {} was {}.", right_or_wrong(*.claimed), .rating.label(), signed_percent(*.alpha), right_or_wrong(!.claimed))]
    Reflection { claimed: bool, rating: Rating, alpha: Decimal },
    #[error("It reports an alpha of {}, but the closes give {}.", signed_percent(*.0), signed_percent(*.1))]
    Alpha(Decimal, Decimal),
}

fn right_or_wrong(right: bool) -> &'static str {
    if right { "right" } else { "wrong" }
}

impl Call {
    /// Whether it was right on the agent's own figures, which stand in until Priors has its own.
    pub fn right_as_reported(&self) -> Option<bool> {
        let alpha = self.reported.as_ref()?.alpha?;
        if self.verdict() != Verdict::Pending {
            return None;
        }
        self.terms.rating.was_right(alpha)
    }

    pub fn discrepancies(&self) -> Vec<Discrepancy> {
        let outcome = self.reported.as_ref().and_then(|reported| {
            let alike = self.outcomes.values().find(|outcome| reported.is_measured_like(outcome));
            alike.or(self.settled().filter(|outcome| reported.is_in_line_with(outcome)))
        });
        let measured_alpha = outcome.map(|outcome| outcome.window.alpha());
        discrepancies(
            self.terms.rating,
            self.terms.rating_in_text,
            self.reported.as_deref(),
            measured_alpha,
        )
    }
}

fn discrepancies(
    rating: Rating,
    rating_in_text: Option<Rating>,
    reported: Option<&Reported>,
    measured_alpha: Option<Decimal>,
) -> Vec<Discrepancy> {
    let reported_alpha = reported.and_then(|reported| reported.alpha);
    let mut found = Vec::new();
    if let Some(in_text) = rating_in_text
        && in_text != rating
    {
        found.push(Discrepancy::Tag(rating, in_text));
    }
    if let Some(claimed) = reported.and_then(Reported::claims_right) {
        let mut alphas = [measured_alpha, reported_alpha].into_iter().flatten();
        if let Some(alpha) = alphas.find(|alpha| rating.was_right(*alpha) == Some(!claimed)) {
            found.push(Discrepancy::Reflection { claimed, rating, alpha });
        }
    }
    if let (Some(reported), Some(measured)) = (reported_alpha, measured_alpha)
        && reported.is_sign_negative() != measured.is_sign_negative()
        && reported.saturating_sub(measured).abs() > ROUNDING
    {
        found.push(Discrepancy::Alpha(reported, measured));
    }
    found
}

/// One call as an agent's file has it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Logged {
    pub date: Option<NaiveDate>,
    pub symbol: Symbol,
    pub rating: Rating,
    pub rating_in_text: Option<Rating>,
    pub text: String,
    pub reported: Option<Reported>,
}

impl Logged {
    pub fn discrepancies(&self) -> Vec<Discrepancy> {
        discrepancies(self.rating, self.rating_in_text, self.reported.as_ref(), None)
    }

    /// Line endings and spacing differ between an agent's files, and are not part of the text.
    pub fn text_digest(&self) -> Digest {
        Digest::of(self.text.split_whitespace().collect::<Vec<_>>().join(" "))
    }

    fn decision(&self, horizon: u16) -> Result<Decision, Refusal> {
        let date = self.date.ok_or(Refusal::Missing("the date of the analysis"))?;
        let reasoning = if self.text.is_empty() {
            "The agent gave no reasons.".into()
        } else {
            self.text.clone()
        };
        Ok(Decision {
            horizon,
            text_digest: Some(self.text_digest()),
            rating_in_text: self.rating_in_text,
            ..Decision::new(self.symbol.clone(), self.rating, reasoning, date)
        })
    }
}
