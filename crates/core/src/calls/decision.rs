//! A decision: a dated call on a symbol, with the reasoning of the time.
//!
//! It is judged later, so its terms are fixed once it is recorded. Only its wording can be
//! corrected, and a lesson is added beside it.

mod companions;
mod details;
mod horizon;
mod verb;

use chrono::NaiveDate;
use serde::{Deserialize, Serialize};

pub(crate) use self::companions::{Deal, Outlook};
pub use self::{
    companions::{Size, Target},
    details::Details,
    horizon::{MONTH, YEAR, horizon_date, usual_horizon},
    verb::Verb,
};
pub use crate::calls::rating::Rating;
use crate::{
    calls::rubric::Action,
    format::{Body, Content, Draft, Rel},
    kernel::{
        Act, Kind, Thing,
        kind::SearchRank,
        provenance::When,
        settings::{LONGEST_HORIZON, a_week},
    },
    value::{
        Digest, Refusal, Symbol,
        refusal::{ensure, filled},
    },
};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub struct Decision {
    pub symbol: Symbol,
    pub rating: Rating,
    /// Markdown.
    pub reasoning: String,
    pub decided_on: NaiveDate,
    /// The number of trading days after which it is right or wrong.
    #[serde(default = "a_week")]
    pub horizon: u16,
    /// The trade was seen in a snapshot, and the reasoning came after it.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub afterwards: bool,
    /// The trade was no call at all, so it is never judged.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub routine: bool,
    /// The action that the rubric had suggested instead.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub overrules: Option<Action>,
    /// For one read from an agent's file, the digest of its text, by which it is known again.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub text_digest: Option<Digest>,
    /// The rating in the reasoning's own words, where the agent filed it under another.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub rating_in_text: Option<Rating>,
}

impl Decision {
    pub(crate) const TYPE: Kind = Kind {
        is_commentary: true,
        is_opinion: true,
        search: Some(SearchRank::Other),
        decided_at: |record| Some(When::On(record.body::<Self>()?.decided_on)),
        text_digest: |record| record.body::<Self>()?.text_digest,
        // An agent's file that reports on one of its calls holds that call too.
        implied_by: |journal, call| {
            let linking = journal.linking(call.digest()).iter();
            let is_logged = call.summary().key.is_some();
            linking
                .filter(|later| is_logged && later.attributed_to() == call.attributed_to())
                .cloned()
                .collect()
        },
        ..Kind::of::<Self>("Decision")
    };

    pub fn new(symbol: Symbol, rating: Rating, reasoning: String, decided_on: NaiveDate) -> Self {
        Self {
            symbol,
            rating,
            reasoning,
            decided_on,
            horizon: a_week(),
            afterwards: false,
            routine: false,
            overrules: None,
            text_digest: None,
            rating_in_text: None,
        }
    }
}

impl Thing<Decision> {
    /// The decision as first recorded, with the first rating that any revision made known.
    pub(crate) fn terms(&self) -> Decision {
        let line = self.history.line();
        let revisions: Vec<_> =
            line.iter().filter_map(|entry| entry.record.body::<Decision>()).collect();
        let rating = revisions
            .iter()
            .map(|revision| revision.rating)
            .find(|rating| *rating != Rating::Unknown)
            .unwrap_or(Rating::Unknown);
        let first = revisions.first().unwrap_or(&self.body);
        Decision { rating, ..Decision::clone(first) }
    }

    /// The day of its present wording, if that is not its first.
    pub fn reworded_on(&self) -> Option<NaiveDate> {
        let is_reworded =
            self.entry().record.is_revision() && self.terms().reasoning != self.reasoning;
        is_reworded.then(|| self.entry().record.recorded_at().date_naive())
    }

    /// Its first reason and then any later one, so that hindsight never passes for foresight.
    pub fn reason_and_edit(&self) -> String {
        let Some(day) = self.reworded_on() else { return self.reasoning.clone() };
        let both = format!("{}\n\nEdited on {day} to: {}", self.terms().reasoning, self.reasoning);
        both.trim_start().into()
    }
}

impl Content for Decision {
    fn headline(&self) -> String {
        let routine = if self.routine { ", routine" } else { "" };
        format!("{} {}{routine}", self.rating.label(), self.symbol)
    }

    fn symbols(&self) -> Vec<Symbol> {
        vec![self.symbol.clone()]
    }

    fn claimed_date(&self) -> Option<NaiveDate> {
        Some(self.decided_on)
    }

    fn natural_key(&self) -> Option<String> {
        self.text_digest.map(|text| format!("{} {} {text}", self.decided_on, self.symbol))
    }
}

impl Body for Decision {
    const KIND: &'static str = "decision";

    fn sound(&self) -> Result<(), Refusal> {
        ensure(
            (1..=LONGEST_HORIZON).contains(&self.horizon),
            "A horizon is between 1 and 2,520 trading days.",
        )
    }

    fn complete(&self, today: NaiveDate) -> Result<(), Refusal> {
        // An agent or a broker in another time zone can be a day ahead.
        ensure(
            (self.decided_on - today).num_days() <= 1,
            "A decision cannot be of a day still to come.",
        )?;
        if self.routine { Ok(()) } else { filled(&self.reasoning, "a line on why") }
    }

    /// Copies share their date, symbol and text, and that is all that makes the fact.
    fn agrees(&self, _: &Self) -> bool {
        true
    }

    fn may_follow(&self, earlier: &Self) -> Result<(), Refusal> {
        // A rating that could not be read may be supplied later.
        let rating = if earlier.rating == Rating::Unknown { self.rating } else { earlier.rating };
        ensure(
            *self == Self { reasoning: self.reasoning.clone(), rating, ..earlier.clone() },
            "Only the wording of a decision can be corrected. Withdraw it and record another to \
             change its terms.",
        )
    }
}

impl Act<'_> {
    /// Records a decision, perhaps under a thesis, and citing the notes, scores or evidence behind it.
    pub fn decide(
        &mut self,
        decision: &Decision,
        thesis: Option<Digest>,
        cites: &[Digest],
    ) -> Result<Digest, Refusal> {
        if let Some(thesis) = thesis {
            self.open_to_parts(thesis)?;
        }
        let draft = Draft::new(decision)?.link(Rel::PartOf, thesis);
        // A trade that is explained afterwards cites the snapshots that showed it, however old.
        let draft = if decision.afterwards {
            draft.link(Rel::DerivedFrom, cites.iter().copied())
        } else {
            self.citing(draft, cites)?
        };
        self.add(draft)
    }
}
