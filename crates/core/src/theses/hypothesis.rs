//! Hypotheses: the bull and bear cases that test a thesis, and how each one ended.

use chrono::NaiveDate;
use rust_decimal::Decimal;
use serde::{Deserialize, Serialize};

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
        sharing: Sharing::Argument,
        search: Some(SearchRank::Claim),
        named_by_headline: true,
        is_news: true,
        layer: Layer::Working,
        ..Kind::of::<Self>("Hypothesis")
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
        let likely = |p: Decimal| (Decimal::ZERO..=Decimal::ONE).contains(&p);
        ensure(self.probability.is_none_or(likely), "A probability is between 0% and 100%.")
    }

    fn complete(&self, _: NaiveDate) -> Result<(), Refusal> {
        filled(&self.claim, "a claim")?;
        filled(&self.invalidated_by, "to say what would prove the claim wrong")
    }
}

impl Resolution {
    pub(crate) const TYPE: Kind = Kind {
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
        ensure(self.resolved_on <= today, "A hypothesis cannot be resolved on a day still to come.")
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

/// A change to a hypothesis, made when the answer may already have been in sight.
#[derive(Clone, Debug, PartialEq)]
pub struct Goalpost {
    pub changed: Vec<&'static str>,
    pub on: NaiveDate,
    pub after_evidence: bool,
    pub after_deadline: bool,
}

impl Case {
    /// Nothing while it is open, or if it was revised or dropped.
    pub fn supports_its_thesis(&self) -> Option<bool> {
        match self.resolution.as_ref()?.outcome {
            Outcome::Revised | Outcome::Dropped => None,
            outcome => {
                Some((self.hypothesis.side == Side::Bull) == (outcome == Outcome::Confirmed))
            }
        }
    }

    /// Whether no resolution is on record, apart from proposals.
    pub fn is_open(&self) -> bool {
        self.resolution.is_none() && !self.has_doubtful_resolution()
    }

    pub(crate) fn has_doubtful_resolution(&self) -> bool {
        self.unsettled.iter().any(|history| history.is_disputed() || is_unreadable(history))
    }
}

fn is_unreadable(history: &History) -> bool {
    history.current().is_some_and(|entry| entry.record.content().is_err())
}

/// The sides on which an active thesis has no open case.
pub fn missing_sides(thesis: &Thing<Thesis>, cases: &[Case]) -> Vec<Side> {
    let open = |side| cases.iter().any(|case| case.is_open() && case.hypothesis.side == side);
    [Side::Bull, Side::Bear]
        .into_iter()
        .filter(|side| thesis.is_active() && !thesis.history.is_shared() && !open(*side))
        .collect()
}

impl View<'_> {
    /// Open cases first, by deadline; then the resolved, newest first.
    pub fn cases(&self, thesis: &Thing<Thesis>) -> Vec<Case> {
        let hypotheses = self.parts::<Hypothesis>(&thesis.history).listed();
        let mut cases: Vec<_> = hypotheses.into_iter().map(|h| self.case(h)).collect();
        cases.sort_by_key(|case| {
            let resolved = case.resolution.as_ref().map(|r| std::cmp::Reverse(r.resolved_on));
            (resolved, case.hypothesis.due_on, case.hypothesis.side)
        });
        cases
    }

    pub fn case(&self, hypothesis: Thing<Hypothesis>) -> Case {
        let histories =
            self.histories_linking(Rel::PartOf, &hypothesis.history, Record::is::<Resolution>);
        let holding = histories.iter().find(|history| history.current().is_some());
        let resolution = holding.cloned().and_then(Thing::<Resolution>::of);
        // A past view knows nothing of a day that had not come.
        let resolution =
            resolution.filter(|r| !self.moment.is_past() || r.resolved_on <= self.today());
        let waits = |h: &History| h.is_disputed() || is_unreadable(h) || !h.proposals().is_empty();
        Case { hypothesis, resolution, unsettled: histories.into_iter().filter(waits).collect() }
    }

    pub fn moved_goalposts(&self, hypothesis: &Thing<Hypothesis>) -> Vec<Goalpost> {
        let line = hypothesis.history.line();
        if line.len() < 2 {
            return Vec::new();
        }
        // Evidence that was withdrawn later had still been seen.
        let evidence =
            self.histories_linking(Rel::PartOf, &hypothesis.history, Record::is::<Evidence>);
        let first_evidence = evidence.iter().map(|history| history.first().seen).min();
        let moved = |before: &Entry, after: &Entry| {
            let (old, new) =
                (before.record.body::<Hypothesis>()?, after.record.body::<Hypothesis>()?);
            let fields = [
                ("claim", old.claim != new.claim),
                ("side", old.side != new.side),
                ("test", old.invalidated_by != new.invalidated_by),
                ("deadline", old.due_on != new.due_on),
                ("probability", old.probability != new.probability),
            ];
            let changed: Vec<_> = fields.into_iter().filter(|f| f.1).map(|f| f.0).collect();
            let on = after.seen.date_naive();
            let after_evidence = first_evidence.is_some_and(|seen| seen < after.seen);
            let after_deadline = on > old.due_on;
            let tells = !changed.is_empty() && (after_evidence || after_deadline);
            tells.then_some(Goalpost { changed, on, after_evidence, after_deadline })
        };
        line.windows(2).filter_map(|pair| moved(pair[0], pair[1])).collect()
    }
}

impl Act<'_> {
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
        ensure(case.is_open(), "This hypothesis has already been resolved.")?;
        let replacement = match resolution.outcome {
            Outcome::Revised => {
                let replacement =
                    replacement.ok_or(Refusal::Missing("the claim that replaces it"))?;
                let thesis =
                    case.hypothesis.entry().record.parent().ok_or(Refusal::Unknown(seen))?;
                Some(self.add_hypothesis(thesis, replacement)?)
            }
            _ => None,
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
