//! Hypotheses: the bull and bear cases that test a thesis, and how each one ended.

mod goalposts;

use std::cmp::Reverse;

use chrono::NaiveDate;
use rust_decimal::Decimal;
use serde::{Deserialize, Serialize};

pub use self::goalposts::Goalpost;
use super::reasons_to_sell::gist;
use crate::{
    format::{Body, Content, Draft, Record, Rel},
    kernel::{
        Act, Entry, History, Kind, Thing, View,
        kind::{SearchRank, Sharing},
        provenance::Layer,
    },
    theses::{evidence::Evidence, thesis::Thesis},
    value::{
        Digest, Refusal,
        refusal::{ensure, filled},
    },
};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub struct Hypothesis {
    pub claim: String,
    pub invalidated_by: String,
    pub side: Side,
    pub due_on: NaiveDate,
    /// From 0 to 1.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub probability: Option<Decimal>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "snake_case")]
pub enum Side {
    Bull,
    Bear,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub struct Resolution {
    pub outcome: Outcome,
    pub resolved_on: NaiveDate,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub note: Option<String>,
    /// Whether it helped with a decision.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub useful: Option<bool>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "snake_case")]
pub enum Outcome {
    Confirmed,
    Invalidated,
    Revised,
    Dropped,
}

impl Hypothesis {
    /// A claim typed with the prefix `BEAR:` is a bear case, whichever side was picked.
    pub fn as_typed(self) -> Self {
        match self.claim.trim_start().split_once(':') {
            Some((prefix, claim)) if prefix.trim_end().eq_ignore_ascii_case("bear") => {
                Self { claim: claim.trim().into(), side: Side::Bear, ..self }
            }
            _ => self,
        }
    }
}

impl Outcome {
    /// Whether it says if the claim was true, and so counts for the thesis or against.
    pub(crate) fn is_a_test(self) -> bool {
        matches!(self, Self::Confirmed | Self::Invalidated)
    }

    pub fn favours(self, side: Side) -> Option<bool> {
        self.is_a_test().then_some((side == Side::Bull) == (self == Self::Confirmed))
    }

    pub fn label(self) -> &'static str {
        match self {
            Self::Confirmed => "Confirmed",
            Self::Invalidated => "Invalidated",
            Self::Revised => "Revised",
            Self::Dropped => "Dropped",
        }
    }
}

impl Resolution {
    pub fn new(outcome: Outcome, resolved_on: NaiveDate) -> Self {
        Self { outcome, resolved_on, note: None, useful: None }
    }
}

impl Hypothesis {
    pub(crate) const TYPE: Kind = Kind {
        is_commentary: true,
        sharing: Sharing::Argument,
        search: Some(SearchRank::Claim),
        named_by_headline: true,
        is_news: true,
        layer: Layer::Working,
        ..Kind::of::<Self>("Case")
    };
}

impl Content for Hypothesis {
    fn headline(&self) -> String {
        self.claim.clone()
    }
}

impl Body for Hypothesis {
    const KIND: &'static str = "hypothesis";

    fn sound(&self) -> Result<(), Refusal> {
        let is_fraction = |p: Decimal| (Decimal::ZERO..=Decimal::ONE).contains(&p);
        ensure(self.probability.is_none_or(is_fraction), "A probability is between 0% and 100%.")
    }

    fn complete(&self, _: NaiveDate) -> Result<(), Refusal> {
        filled(&self.claim, "a claim")?;
        filled(&self.invalidated_by, "to say what would prove the claim wrong")
    }
}

impl Resolution {
    pub(crate) const TYPE: Kind = Kind {
        is_commentary: true,
        needs_consent: Some(resolves_users_hypothesis),
        one_per_parent: true,
        sharing: Sharing::Argument,
        search: Some(SearchRank::Other),
        is_news: true,
        ..Kind::of::<Self>("Resolution")
    };
}

/// An agent may not resolve a hypothesis that was the user's by then, unless it was allowed to.
fn resolves_users_hypothesis(view: &View, entry: &Entry) -> bool {
    let record = &entry.record;
    if record.attributed_to().is_none() && view.trust.may_resolve(record.author()) {
        return false;
    }
    let hypothesis = record.parent().and_then(|parent| view.parent_history(parent));
    hypothesis.is_some_and(|hypothesis| hypothesis.was_users_by(entry.seen))
}

impl Content for Resolution {
    fn headline(&self) -> String {
        let note = self.note.as_ref().map(|note| format!(": {note}")).unwrap_or_default();
        format!("{}{note}", self.outcome.label())
    }

    fn claimed_date(&self) -> Option<NaiveDate> {
        Some(self.resolved_on)
    }
}

impl Body for Resolution {
    const KIND: &'static str = "resolution";

    fn complete(&self, today: NaiveDate) -> Result<(), Refusal> {
        ensure(self.resolved_on <= today, "A case cannot be resolved on a day still to come.")
    }

    fn agrees(&self, other: &Self) -> bool {
        self.outcome == other.outcome
    }
}

/// A hypothesis with what became of it.
#[derive(Clone, Debug, PartialEq)]
pub struct Case {
    pub hypothesis: Thing<Hypothesis>,
    /// The resolution that holds.
    pub resolution: Option<Thing<Resolution>>,
    /// Resolutions that wait for the user: proposed, in conflict or unreadable.
    pub unsettled: Vec<History>,
}

/// The case that a resolution or a piece of evidence is about, and which way it cuts.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Bearing {
    pub hypothesis: Thing<Hypothesis>,
    /// Whether it counts for the thesis. Nothing, if it counts neither way.
    pub favours: Option<bool>,
}

impl Case {
    /// Nothing while it is open, or if it was revised or dropped.
    pub fn supports_its_thesis(&self) -> Option<bool> {
        self.resolution.as_ref()?.outcome.favours(self.hypothesis.side)
    }

    /// Whether no resolution is on record, apart from proposals.
    pub fn is_open(&self) -> bool {
        self.resolution.is_none() && !self.has_doubtful_resolution()
    }

    pub(crate) fn has_doubtful_resolution(&self) -> bool {
        self.unsettled.iter().any(is_doubtful)
    }
}

/// In conflict, or unreadable.
fn is_doubtful(resolution: &History) -> bool {
    resolution.is_disputed()
        || resolution.current().is_some_and(|entry| entry.record.content().is_err())
}

/// A share holds nothing that was withdrawn, so a friend who reopened a case and resolved it again
/// seems to have said both. Nobody here could settle that.
fn latest_if_shared(resolution: History) -> History {
    let latest = resolution.heads().iter().max_by_key(|head| head.record.recorded_at());
    match latest.filter(|_| resolution.is_shared() && resolution.is_disputed()) {
        Some(latest) => History::single(latest.clone()),
        None => resolution,
    }
}

fn is_unsettled(resolution: &History) -> bool {
    is_doubtful(resolution) || !resolution.proposals().is_empty()
}

/// The sides on which an active thesis has no open case.
pub fn missing_sides(thesis: &Thing<Thesis>, cases: &[Case]) -> Vec<Side> {
    if !thesis.is_active() || thesis.history.is_shared() {
        return Vec::new();
    }
    let has_open_case =
        |side| cases.iter().any(|case| case.is_open() && case.hypothesis.side == side);
    [Side::Bull, Side::Bear].into_iter().filter(|side| !has_open_case(*side)).collect()
}

impl View<'_> {
    /// Open cases first, by deadline; then the resolved, newest first.
    pub fn cases(&self, thesis: &Thing<Thesis>) -> Vec<Case> {
        let hypotheses = self.parts::<Hypothesis>(&thesis.history).listed();
        let mut cases: Vec<_> = hypotheses.into_iter().map(|h| self.case(h)).collect();
        // Those that were written together keep the order of the reasons to sell.
        let reasons: Vec<_> = thesis.wrong_if.iter().map(|reason| gist(reason)).collect();
        cases.sort_by_cached_key(|case| {
            let claim = gist(&case.hypothesis.claim);
            let typed = reasons.iter().position(|reason| *reason == claim);
            let resolved =
                case.resolution.as_ref().map(|resolution| Reverse(resolution.resolved_on));
            (resolved, case.hypothesis.due_on, case.hypothesis.side, typed)
        });
        cases
    }

    /// A hypothesis with its resolution, if it has one.
    pub fn case(&self, hypothesis: Thing<Hypothesis>) -> Case {
        let histories =
            self.histories_linking(Rel::PartOf, &hypothesis.history, Record::is::<Resolution>);
        let histories: Vec<_> = histories.into_iter().map(latest_if_shared).collect();
        let holding = histories.iter().find(|history| history.current().is_some());
        let resolution = holding.cloned().and_then(Thing::<Resolution>::of);
        // A past view knows nothing of a day that had not come.
        let resolution =
            resolution.filter(|r| !self.moment.is_past() || r.resolved_on <= self.today());
        let unsettled = histories.into_iter().filter(is_unsettled).collect();
        Case { hypothesis, resolution, unsettled }
    }

    /// Nothing, unless the record resolves a case or is evidence on one.
    pub fn bearing(&self, record: &Record) -> Option<Bearing> {
        if !record.is::<Resolution>() && !record.is::<Evidence>() {
            return None;
        }
        let hypothesis = self.thing::<Hypothesis>(record.parent()?)?;
        let favours = match record.body::<Resolution>() {
            Some(resolution) => resolution.outcome.favours(hypothesis.side),
            None => record.body::<Evidence>()?.direction.favours(hypothesis.side),
        };
        Some(Bearing { hypothesis, favours })
    }
}

impl Act<'_> {
    /// Adds a bull or bear case to a thesis.
    pub fn add_hypothesis(
        &mut self,
        thesis: Digest,
        hypothesis: Hypothesis,
    ) -> Result<Digest, Refusal> {
        self.open_to_parts(thesis)?;
        self.add(Draft::new(&hypothesis.as_typed())?.part_of(thesis))
    }

    /// Resolves the revision `seen`. A revised hypothesis needs its replacement.
    pub fn resolve(
        &mut self,
        seen: Digest,
        resolution: &Resolution,
        replacement: Option<Hypothesis>,
    ) -> Result<Digest, Refusal> {
        self.resolve_citing(seen, resolution, replacement, &[])
    }

    /// As [`Act::resolve`], with links to what the answer rests on.
    pub fn resolve_citing(
        &mut self,
        seen: Digest,
        resolution: &Resolution,
        replacement: Option<Hypothesis>,
        cites: &[Digest],
    ) -> Result<Digest, Refusal> {
        let case = self.view().case(self.editable(seen)?);
        ensure(case.is_open(), "This case has already been resolved.")?;
        let replacement = if resolution.outcome == Outcome::Revised {
            let replacement = replacement.ok_or(Refusal::Missing("the claim that replaces it"))?;
            let thesis = case.hypothesis.entry().record.parent().ok_or(Refusal::Unknown(seen))?;
            Some(self.add_hypothesis(thesis, replacement)?)
        } else {
            None
        };
        let draft = Draft::new(resolution)?
            .part_of(seen)
            .link(Rel::ReplacedBy, replacement)
            .link(Rel::DerivedFrom, cites.iter().copied());
        // The user's own answer also answers whatever an agent had proposed.
        match case.unsettled.first() {
            Some(proposed) => {
                let proposals: Vec<_> = proposed.proposals().iter().map(Entry::digest).collect();
                self.supersede(proposed, draft, &proposals, None)
            }
            None => self.add(draft),
        }
    }
}
