//! Calls read from an agent's own files, and what the agent says became of them.
//!
//! Its figures are measured in ways that it does not state, and its reflections often praise a call
//! that went the wrong way. So they are kept beside Priors' own, and no verdict is taken from its words.

use std::collections::HashMap;

use chrono::NaiveDate;
use rust_decimal::Decimal;
use serde::{Deserialize, Serialize};

use crate::{
    calls::{
        call::{Call, Verdict},
        decision::{Decision, Rating},
    },
    format::{Body, Content, Draft, File, Rel, Source},
    inquiry::report::Report,
    kernel::{Act, Kind, View},
    value::{Digest, Refusal, Symbol, figure::signed_percent, money::in_range},
};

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
        let measured_alpha = self.settled().map(|outcome| outcome.window.alpha());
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

impl View<'_> {
    fn erased_calls(&self) -> Vec<Digest> {
        self.tombstones().into_iter().filter_map(|tombstone| tombstone.text_digest).collect()
    }

    /// A file with such calls is not kept, or their words would be back.
    pub fn has_erased_any(&self, calls: &[Logged]) -> bool {
        let erased = self.erased_calls();
        calls.iter().any(|logged| erased.contains(&logged.text_digest()))
    }

    /// The date under which the journal already holds a call whose file gives none.
    pub fn date_of(&self, logged: &Logged) -> Option<NaiveDate> {
        let text = Some(logged.text_digest());
        self.calls()
            .iter()
            .find(|call| call.terms.text_digest == text && call.terms.symbol == logged.symbol)
            .map(|call| call.terms.decided_on)
    }
}

/// A call that an import need not add again.
struct KnownCall {
    decision: Digest,
    reported: Option<Reported>,
}

impl Act<'_> {
    /// Adds the calls that are new, and outcomes that the agent has reported since. What has
    /// vanished from its file stays. Returns the decisions, whether or not they were new.
    pub fn import_calls(
        &mut self,
        agent: &str,
        calls: &[Logged],
        source: &Source,
    ) -> Result<Vec<Digest>, Refusal> {
        let view = self.view();
        let mut known = self.known_calls();
        let mut decisions = Vec::new();
        let erased = view.erased_calls();
        for logged in calls.iter().filter(|logged| !erased.contains(&logged.text_digest())) {
            let decision = logged.decision(view.settings().outcome_days)?;
            decision.complete(view.today()).map_err(|why| {
                Refusal::invalid(format!("{} of {}: {why}", decision.symbol, decision.decided_on))
            })?;
            let key = decision.natural_key();
            let mut call = match known.remove(&key) {
                Some(call) => call,
                None => {
                    let draft = Draft::new(&decision)?.source(Some(source)).attributed_to(agent);
                    KnownCall { decision: self.add(draft)?, reported: None }
                }
            };
            if let Some(reported) = &logged.reported
                && call.reported.as_ref() != Some(reported)
            {
                let draft = Draft::new(reported)?.part_of(call.decision);
                self.add(draft.source(Some(source)).attributed_to(agent))?;
                call.reported = Some(reported.clone());
            }
            decisions.push(call.decision);
            known.insert(key, call);
        }
        Ok(decisions)
    }

    /// The calls in the journal and those that this act has added, by their natural keys.
    fn known_calls(&self) -> HashMap<Option<String>, KnownCall> {
        let mut known = HashMap::new();
        for call in self.view().calls() {
            let decision = call.decision.digest();
            let reported = call.reported.as_deref().cloned();
            known.insert(call.terms.natural_key(), KnownCall { decision, reported });
        }
        for record in self.new_records() {
            if let Some(decision) = record.body::<Decision>() {
                let call = KnownCall { decision: record.digest(), reported: None };
                known.insert(decision.natural_key(), call);
            }
        }
        known
    }

    /// Keeps an agent's Markdown report, unless the journal holds these bytes already.
    pub fn import_report(
        &mut self,
        agent: &str,
        title: &str,
        file: &File,
        decisions: &[Digest],
    ) -> Result<(), Refusal> {
        let report = Report::new(title, self.attach(file), "text/markdown");
        if self.view().twin(&report).is_none() {
            self.add(
                Draft::new(&report)?
                    .link(Rel::DerivedFrom, decisions.iter().copied())
                    .attributed_to(agent),
            )?;
        }
        Ok(())
    }
}
