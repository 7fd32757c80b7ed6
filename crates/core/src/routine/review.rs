//! A finalized review: how things stood, frozen, so that the next one can say what changed.
//!
//! There is no record of a review in progress. What is resolved, scored or asked during one is in
//! the journal at once, so it can be left at any point, and finalizing takes in everything since
//! the last.

use chrono::NaiveDate;
use rust_decimal::Decimal;
use serde::{Deserialize, Serialize};

use crate::{
    calls::{
        decision::{Decision, Rating},
        rubric::Action,
        score::Scored,
    },
    format::{Body, Content, Draft, File, Rel},
    inquiry::report::{Importance, Report},
    kernel::{Act, History, Kind, Thing, View, Voice},
    theses::{
        assessment::{Assessment, Verdict},
        health::Level,
    },
    value::{Currency, Digest, Instant, Refusal, Symbol, figure::Caveat, refusal::ensure},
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

/// One difference between two reviews.
#[derive(Clone, Debug, PartialEq)]
pub struct Shift {
    pub subject: String,
    pub change: String,
    /// Health or an action changed.
    pub material: bool,
}

impl Review {
    pub fn date(&self) -> NaiveDate {
        self.cutoff.date_naive()
    }
}

impl Stocktake {
    pub fn since(&self, earlier: &Self) -> Vec<Shift> {
        let mut shifts = Vec::new();
        let mut shift = |subject: &str, change: String, material| {
            shifts.push(Shift { subject: subject.into(), change, material })
        };
        for now in &self.theses {
            let Some(then) = earlier.theses.iter().find(|then| then.thesis == now.thesis) else {
                shift(&now.title, "Newly active".into(), false);
                continue;
            };
            if then.health != now.health {
                shift(
                    &now.title,
                    format!("Health went from {} to {}", then.health.label(), now.health.label()),
                    true,
                );
            }
            if then.assessment != now.assessment {
                let [from, to] =
                    [then, now].map(|line| line.assessment.as_deref().unwrap_or("Not assessed"));
                shift(&now.title, format!("Assessment went from {from} to {to}"), false);
            }
        }
        for then in earlier
            .theses
            .iter()
            .filter(|then| !self.theses.iter().any(|now| now.thesis == then.thesis))
        {
            shift(&then.title, "No longer active".into(), false);
        }
        for now in &self.scores {
            let said = |line: &ScoreLine| format!("{} {}", line.composite, line.action.label());
            match earlier.scores.iter().find(|then| then.symbol == now.symbol) {
                None => {
                    shift(now.symbol.as_str(), format!("First scored, at {}", said(now)), false)
                }
                Some(then) if (then.composite, then.action) != (now.composite, now.action) => {
                    let caveat = if then.rubric_version == now.rubric_version {
                        ""
                    } else {
                        ", under a different version of the rubric"
                    };
                    shift(
                        now.symbol.as_str(),
                        format!("Score went from {} to {}{caveat}", said(then), said(now)),
                        then.action != now.action,
                    );
                }
                Some(_) => {}
            }
        }
        shifts
    }
}

impl Review {
    pub(crate) const TYPE: Kind = Kind { is_self_contained: true, ..Kind::of::<Self>("Review") };
}

impl Content for Review {
    fn headline(&self) -> String {
        format!("Review of {}: {}", self.date(), self.importance.label().to_lowercase())
    }

    fn natural_key(&self) -> Option<String> {
        Some(self.file.to_string())
    }
}

impl Body for Review {
    const KIND: &'static str = "review";

    fn may_follow(&self, earlier: &Self) -> Result<(), Refusal> {
        ensure(self == earlier, crate::inquiry::report::FROZEN)
    }
}

impl View<'_> {
    /// The latest first, each read only as it is reached.
    pub fn reviews_where(
        &self,
        wanted: impl Fn(&crate::kernel::Entry) -> bool,
    ) -> impl Iterator<Item = Thing<Review>> {
        let mut all = self.listed(Review::KIND);
        all.retain(|history| !history.is_disputed() && wanted(history.first()));
        all.sort_by_key(|history| history.first().record.recorded_at());
        all.into_iter().rev().filter_map(Thing::of).filter(|review| {
            self.report_record(review).is_none_or(|report| {
                self.journal.successors(report).is_empty()
                    || self.history(report).is_some_and(|history| !history.is_withdrawn())
            })
        })
    }

    pub fn report_record(&self, review: &Thing<Review>) -> Option<Digest> {
        review.entry().record.linked(Rel::DerivedFrom).next()
    }

    pub fn review_of(&self, report: &Thing<Report>) -> Option<Thing<Review>> {
        self.linking(Rel::DerivedFrom, &report.history).held.pop()
    }

    /// The user's own. An agent's review does not stand in for theirs.
    pub fn last_review(&self) -> Option<Thing<Review>> {
        self.reviews_where(|first| first.voice == Voice::User).next()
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

    pub fn last_review_by(&self, key: crate::value::Did) -> Option<Thing<Review>> {
        self.reviews_where(|first| first.record.author() == key).next()
    }
}

/// The three answers of a quick review.
pub const QUICK_ANSWERS: [(Verdict, &str); 3] = [
    (Verdict::Supported, "Still holds"),
    (Verdict::Challenged, "Less sure"),
    (Verdict::Invalidated, "Changed my mind"),
];

impl Act<'_> {
    /// One answer of a quick review. Without a note, the answer itself is the reason.
    pub fn answer_quickly(
        &mut self,
        thesis: Digest,
        verdict: Verdict,
        note: Option<String>,
    ) -> Result<Digest, Refusal> {
        let answer = QUICK_ANSWERS
            .iter()
            .find(|(own, _)| *own == verdict)
            .map_or(verdict.label(), |(_, words)| words);
        self.assess(
            thesis,
            &Assessment::new(
                verdict,
                note.unwrap_or_else(|| format!("{answer}, at a quick review.")),
            ),
        )
    }

    /// Records a score's action as a decision, or overrules it with another rating and a reason.
    pub fn act_on(
        &mut self,
        scored: &Scored,
        overruling: Option<(Rating, String)>,
    ) -> Result<Digest, Refusal> {
        let action =
            scored.composite.as_ref().ok_or(Refusal::Missing("a composite"))?.final_action();
        let overrules = overruling.as_ref().map(|_| action);
        let (rating, reasoning) =
            overruling.unwrap_or_else(|| (action.into(), scored.score.rationale.clone()));
        if overrules.is_some() {
            ensure(
                rating != Rating::Unknown && rating.label() != action.label(),
                "To overrule a score, choose another action than its own.",
            )?;
            crate::value::refusal::filled(&reasoning, "a reason for each score that you overrule")?;
        }
        let view = self.view();
        let decision = Decision {
            overrules,
            horizon: view.settings().outcome_days,
            ..Decision::new(scored.score.symbol.clone(), rating, reasoning, view.today())
        };
        self.decide(&decision, scored.thesis.as_ref().map(Thing::digest), &[scored.score.digest()])
    }

    /// Freezes the report of everything since `previous`, this act included. `previous` is the
    /// review that the writer took for their last. Returns the report.
    pub fn finalize(
        &mut self,
        previous: Option<Digest>,
        summary: Option<&str>,
    ) -> Result<Digest, Refusal> {
        ensure(
            self.previous_review().map(|review| review.id()) == previous,
            "This review has already been finalized, and its report never changes. Attach a \
             correction beside it.",
        )?;
        let (journal, previous) = (self.journal_if_stored(), self.previous_review());
        let view = self.view().over(&journal);
        let briefing = view.briefing(previous);
        let file = File::new(
            crate::routine::review_page::render(&view, &briefing, self.at(), summary).into_bytes(),
        );
        self.view().wanted.borrow_mut().extend(view.wanted());
        ensure(view.wanted().is_empty(), &Caveat::Loading.to_string())?;
        let (importance, reasons) = briefing.importance();
        let report = Report {
            cutoff: Some(self.at().to_rfc3339()),
            importance: Some(importance.label().to_lowercase()),
            ..Report::new(
                &format!("Review of {}", view.today().format("%-d %B %Y")),
                self.attach(&file),
                "text/html",
            )
        };
        let report = self.add(
            Draft::new(&report)?
                .link(Rel::DerivedFrom, briefing.theses.iter().map(|one| one.thesis.digest())),
        )?;
        let review = Review {
            cutoff: self.at(),
            file: file.digest(),
            importance,
            reasons,
            stock: briefing.stock,
        };
        self.add(Draft::new(&review)?.link(Rel::DerivedFrom, [report]))?;
        Ok(report)
    }

    /// The user's last review, or for an agent its own.
    pub fn previous_review(&self) -> Option<Thing<Review>> {
        match self.is_users() {
            true => self.view().last_review(),
            false => self.view().last_review_by(self.author()),
        }
    }
}
