//! A finalized review: how things stood, frozen, so that the next one can say what changed.
//!
//! There is no record of a review in progress. What is resolved, scored or asked during one is in
//! the journal at once, so it can be left at any point, and finalizing takes in everything since
//! the last.

mod conduct;
mod week;

use std::collections::HashMap;

use chrono::{Datelike, NaiveDate};
use rust_decimal::Decimal;
use serde::{Deserialize, Serialize};

pub(crate) use self::conduct::is_stock_answer;
pub use self::{
    conduct::QUICK_ANSWERS,
    week::{Answers, Ask, Asked},
};
use crate::{
    calls::{decision::Verb, rubric::Action},
    format::{Body, Content, Rel},
    inquiry::report::{FROZEN, Importance, Report},
    kernel::{Entry, History, Kind, Thing, View, Voice, view::CLOCK_SLACK},
    theses::health::Level,
    value::{Currency, Did, Digest, Instant, Refusal, Symbol, refusal::ensure},
};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub struct Review {
    pub cutoff: Instant,
    /// The SHA-256 of its report.
    pub file: Digest,
    pub importance: Importance,
    /// What made it material, or left it unknown.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub reasons: Vec<String>,
    #[serde(flatten)]
    pub stock: Stocktake,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(default)]
pub struct Stocktake {
    pub theses: Vec<ThesisLine>,
    pub scores: Vec<ScoreLine>,
    pub accounts: Vec<AccountLine>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub struct ThesisLine {
    pub thesis: Digest,
    pub title: String,
    pub health: Level,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub assessment: Option<String>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub struct ScoreLine {
    pub symbol: Symbol,
    pub composite: Decimal,
    pub action: Action,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub rubric_version: Option<usize>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub struct AccountLine {
    pub account: String,
    pub snapshot: Digest,
    pub date: NaiveDate,
    pub currency: Currency,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub total: Option<Decimal>,
}

/// Ends the assessment of a [`ThesisLine`] that is not the user's.
pub(super) const BY_AN_ASSISTANT: &str = " by an assistant";
const IN_CONFLICT: &str = "Its edits conflict, so it is not watched until you settle them";

/// One difference between two reviews.
#[derive(Clone, Debug, PartialEq)]
pub struct Shift {
    pub subject: String,
    pub change: String,
    /// Health or an action changed, or something went wrong for a thesis.
    pub material: bool,
}

impl Stocktake {
    /// What has changed in the theses, and then in the scores.
    pub fn since(&self, earlier: &Self) -> Vec<Shift> {
        self.since_with(earlier, |_| false)
    }

    /// `is_disputed` tells why a thesis has gone: one in conflict is in no stocktake, and is active still.
    fn since_with(&self, earlier: &Self, is_disputed: impl Fn(Digest) -> bool) -> Vec<Shift> {
        let theses_now = self.theses_by_id();
        let theses_then = earlier.theses_by_id();
        let scores_then: HashMap<_, _> =
            earlier.scores.iter().map(|line| (&line.symbol, line)).collect();
        let mut shifts = Vec::new();
        for now in &self.theses {
            shifts.extend(now.shifts_since(theses_then.get(&now.thesis).copied()));
        }
        for then in &earlier.theses {
            if !theses_now.contains_key(&then.thesis) {
                let material = is_disputed(then.thesis);
                let change = if material { IN_CONFLICT } else { "No longer active" };
                shifts.push(Shift { subject: then.title.clone(), change: change.into(), material });
            }
        }
        for now in &self.scores {
            shifts.extend(now.shift_since(scores_then.get(&now.symbol).copied()));
        }
        shifts
    }

    fn theses_by_id(&self) -> HashMap<Digest, &ThesisLine> {
        self.theses.iter().map(|line| (line.thesis, line)).collect()
    }
}

impl View<'_> {
    /// As [`Stocktake::since`], for today's.
    pub(crate) fn shifts_since(&self, earlier: &Stocktake, today: &Stocktake) -> Vec<Shift> {
        today.since_with(earlier, |thesis| self.history(thesis).is_some_and(|it| it.is_disputed()))
    }
}

impl ThesisLine {
    fn shifts_since(&self, then: Option<&Self>) -> Vec<Shift> {
        let Some(then) = then else {
            let material = matches!(self.health, Level::Failing | Level::Weakening);
            let change = if material {
                format!("Newly active, and {}", self.health.label().to_lowercase())
            } else {
                "Newly active".into()
            };
            return vec![Shift { subject: self.title.clone(), change, material }];
        };
        let mut shifts = Vec::new();
        if then.health != self.health {
            let change =
                format!("Health went from {} to {}", then.health.label(), self.health.label());
            shifts.push(Shift { subject: self.title.clone(), change, material: true });
        }
        // A review of the first release does not say whose an assessment was.
        let is_only_named = self.wording().strip_suffix(BY_AN_ASSISTANT) == Some(then.wording());
        if then.assessment != self.assessment && !is_only_named {
            let change = format!("Assessment went from {} to {}", then.wording(), self.wording());
            shifts.push(Shift { subject: self.title.clone(), change, material: false });
        }
        shifts
    }

    fn wording(&self) -> &str {
        self.assessment.as_deref().unwrap_or("Not assessed")
    }
}

impl ScoreLine {
    fn shift_since(&self, then: Option<&Self>) -> Option<Shift> {
        let subject = self.symbol.as_str().into();
        let score = out_of_ten(self.composite);
        let Some(then) = then else {
            let change =
                format!("First scored {score} of 10, which suggests {}", verb(self.action));
            return Some(Shift { subject, change, material: false });
        };
        if then.composite == self.composite && then.action == self.action {
            return None;
        }
        let mut change = format!("Score went from {} to {score} of 10", out_of_ten(then.composite));
        if then.action != self.action {
            change += &format!(
                ", which suggests {} in place of {}",
                verb(self.action),
                verb(then.action)
            );
        }
        if then.rubric_version != self.rubric_version {
            change += ", under a different version of the rubric";
        }
        Some(Shift { subject, change, material: then.action != self.action })
    }
}

/// A composite on the scale of the scores themselves, with every digit that it has.
pub fn out_of_ten(composite: Decimal) -> Decimal {
    composite.saturating_mul(Decimal::TEN).round_dp(composite.scale().saturating_sub(1))
}

/// A score's action, in the words of a decision.
pub fn verb(action: Action) -> &'static str {
    Verb::of(action.into()).map_or(action.label(), Verb::label)
}

impl Review {
    pub(crate) const TYPE: Kind =
        Kind { is_commentary: true, is_self_contained: true, ..Kind::of::<Self>("Review") };

    pub fn date(&self) -> NaiveDate {
        self.cutoff.date_naive()
    }

    /// Another program can sign any cutoff, such as one in the year 262144 BC.
    fn is_dated(&self) -> bool {
        (1900..=9999).contains(&self.cutoff.year())
    }
}

impl Content for Review {
    fn headline(&self) -> String {
        let importance = self.importance.wording().to_lowercase();
        if self.is_dated() {
            format!("Review of {}: {importance}", self.date())
        } else {
            format!("Review with an impossible date: {importance}")
        }
    }

    fn natural_key(&self) -> Option<String> {
        Some(self.file.to_string())
    }
}

impl Body for Review {
    const KIND: &'static str = "review";

    fn may_follow(&self, earlier: &Self) -> Result<(), Refusal> {
        ensure(self == earlier, FROZEN)
    }
}

impl View<'_> {
    /// The latest first, each read only as it is reached. One with an impossible date has no place
    /// among them.
    pub fn reviews_where(
        &self,
        wanted: impl Fn(&Entry) -> bool,
    ) -> impl Iterator<Item = Thing<Review>> {
        let mut all = self.listed(Review::KIND);
        all.retain(|history| !history.is_disputed() && wanted(history.first()));
        all.sort_by_key(|history| history.first().record.recorded_at());
        let reviews = all.into_iter().rev().filter_map(Thing::<Review>::of);
        reviews.filter(|review| review.is_dated() && self.report_stands(review))
    }

    /// Withdrawing a review's report takes the review with it.
    fn report_stands(&self, review: &Thing<Review>) -> bool {
        let Some(report) = self.report_record(review) else { return true };
        self.journal.successors(report).is_empty()
            || self.history(report).is_some_and(|history| !history.is_withdrawn())
    }

    pub fn report_record(&self, review: &Thing<Review>) -> Option<Digest> {
        review.entry().record.linked(Rel::DerivedFrom).next()
    }

    pub fn review_of(&self, report: &Thing<Report>) -> Option<Thing<Review>> {
        self.linking(Rel::DerivedFrom, &report.history).held.pop()
    }

    /// The user's own. An agent's review does not stand in for theirs.
    pub fn last_review(&self) -> Option<Thing<Review>> {
        self.last_review_where(|first| first.voice == Voice::User)
    }

    /// One that is dated ahead is passed over, or it would stand in for every review until then.
    fn last_review_where(&self, wanted: impl Fn(&Entry) -> bool) -> Option<Thing<Review>> {
        self.reviews_where(|first| wanted(first) && !self.is_future_dated(&first.record))
            .find(|review| review.cutoff - self.moment.instant() <= CLOCK_SLACK)
    }

    /// Reports that are not quiet, from the user's last review on. One read from an old file is no news.
    pub(crate) fn notices(&self) -> Vec<Thing<Report>> {
        let since = self.last_review().map(|review| review.cutoff);
        let is_new = |history: &History| {
            history.first().record.attributed_to().is_none()
                && since.is_none_or(|since| history.first().seen >= since)
                && !history.is_disputed()
        };
        let mut reports = self.latest::<Report>(usize::MAX, is_new).items;
        reports.retain(|report| report.signal() != Importance::Quiet);
        reports
    }

    pub fn last_review_by(&self, key: Did) -> Option<Thing<Review>> {
        self.last_review_where(|first| first.record.author() == key)
    }
}
