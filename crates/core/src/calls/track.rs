//! The track record: how each author's calls, forecasts and scores turned out.
//!
//! What was written down at the time is kept apart from what was back-dated, because only the
//! first cannot have been chosen with hindsight. A thing belongs to whoever first wrote it.

use std::collections::BTreeMap;

use rust_decimal::{Decimal, prelude::ToPrimitive};

pub use crate::value::statistics::{Estimate, MEANINGFUL_FROM, brier};
use crate::{
    calls::{call::Call, decision::Decision, rubric::Action, score::Score},
    format::Body,
    kernel::{History, Thing, View, Voice},
    theses::{
        assessment,
        hypothesis::{Hypothesis, Outcome},
    },
    value::Did,
};

const CALIBRATION_BANDS: usize = 5;

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Caller {
    User,
    Agent(Did),
    /// An agent whose unsigned files the user imported.
    Named(String),
}

/// One author's live entries, or their back-dated ones.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Track {
    pub calls: Vec<Call>,
    /// Decisions taken out of the record after they had been measured.
    pub withdrawn: usize,
    /// The first probability given to each hypothesis, and whether it came true.
    pub forecasts: Vec<(Decimal, bool)>,
    /// Hypotheses that were dropped or revised, and so never scored.
    pub unscored: usize,
    /// Oldest first.
    marks: Vec<Mark>,
}

#[derive(Clone, Debug, PartialEq)]
struct Mark {
    rubric_version: Option<usize>,
    composite: Decimal,
    action: Action,
    alpha: Option<Decimal>,
}

/// Forecasts of about the same probability.
#[derive(Clone, Debug, PartialEq)]
pub struct Band {
    pub said: Decimal,
    pub came_true: Estimate,
}

/// Whether the composites of one rubric version have crept up or down.
#[derive(Clone, Debug, PartialEq)]
pub struct Drift {
    pub rubric_version: Option<usize>,
    pub mean: Estimate,
    /// The mean of the later half of the scores, less that of the earlier half.
    pub drift: Option<Decimal>,
}

impl Track {
    fn signed_alphas(&self, days: u16) -> impl Iterator<Item = Decimal> {
        let signed =
            move |call: &Call| call.terms.rating.signed(call.outcomes.get(&days)?.window.alpha());
        self.calls.iter().filter_map(signed).filter(|alpha| !alpha.is_zero())
    }

    pub fn hit_rate(&self, days: u16) -> Option<Estimate> {
        Estimate::share(self.signed_alphas(days).map(|alpha| alpha > Decimal::ZERO))
    }

    pub fn signed_alpha(&self, days: u16) -> Option<Estimate> {
        Estimate::mean(self.signed_alphas(days))
    }

    /// On the agent's own figures, which are in no other number here.
    pub fn reported_hit_rate(&self) -> Option<Estimate> {
        Estimate::share(
            self.calls
                .iter()
                .filter_map(|call| call.terms.rating.was_right(call.reported.as_ref()?.alpha?)),
        )
    }

    pub fn brier(&self) -> Option<Estimate> {
        brier(&self.forecasts)
    }

    pub fn calibration(&self) -> Vec<Band> {
        let band_of = |p: &Decimal| {
            (p * Decimal::from(CALIBRATION_BANDS))
                .to_usize()
                .unwrap_or_default()
                .min(CALIBRATION_BANDS - 1)
        };
        let band = |at: usize| {
            let within = || self.forecasts.iter().filter(move |(p, _)| band_of(p) == at);
            Some(Band {
                said: Estimate::mean(within().map(|(p, _)| *p))?.value,
                came_true: Estimate::share(within().map(|(_, came_true)| *came_true))?,
            })
        };
        (0..CALIBRATION_BANDS).filter_map(band).collect()
    }

    pub fn drift(&self) -> Vec<Drift> {
        let mut versions: BTreeMap<_, Vec<_>> = BTreeMap::new();
        self.marks
            .iter()
            .for_each(|mark| versions.entry(mark.rubric_version).or_default().push(mark.composite));
        let drift = |(rubric_version, composites): (_, Vec<Decimal>)| {
            let mean = |part: &[Decimal]| Estimate::mean(part.iter().copied());
            let half = composites.len() / 2;
            let halves =
                mean(&composites[..half]).zip(mean(&composites[composites.len() - half..]));
            Some(Drift {
                rubric_version,
                mean: mean(&composites)?,
                drift: halves.map(|(earlier, later)| later.value - earlier.value),
            })
        };
        versions.into_iter().filter_map(drift).collect()
    }

    /// The mean alpha after the scores whose composite gave `action`.
    pub fn alpha_after(&self, action: Action) -> Option<Estimate> {
        Estimate::mean(
            self.marks.iter().filter(|mark| mark.action == action).filter_map(|mark| mark.alpha),
        )
    }
}

impl View<'_> {
    /// By author, and whether back-dated. Scores are followed for `days` trading days.
    pub fn tracks(&self, days: u16, since: chrono::NaiveDate) -> BTreeMap<(Caller, bool), Track> {
        let mut tracks: BTreeMap<_, Track> = BTreeMap::new();
        let key = |history: &History| (caller(history), self.back_dated(history).is_some());
        let is_recent = |record: &std::sync::Arc<crate::format::Record>| {
            record.summary().date().unwrap_or(record.recorded_at().date_naive()) >= since
        };
        let recent = |kind| {
            self.histories_of(self.journal.of_kind(kind).iter().filter(|record| is_recent(record)))
                .filter(|history| !history.is_shared())
        };
        for call in self.calls_where(is_recent).into_iter().filter(|call| !call.terms.routine) {
            tracks.entry(key(&call.decision.history)).or_default().calls.push(call);
        }
        let withdrawn = recent(Decision::KIND).filter(History::is_withdrawn);
        for call in withdrawn
            .filter_map(Thing::of)
            .map(|decision| self.call(decision))
            .filter(|call| !call.outcomes.is_empty())
        {
            tracks.entry(key(&call.decision.history)).or_default().withdrawn += 1;
        }
        for case in recent(Hypothesis::KIND)
            .filter(|history| history.current().is_some())
            .filter_map(Thing::of)
            .map(|hypothesis| self.case(hypothesis))
        {
            let (history, Some(resolution)) = (&case.hypothesis.history, &case.resolution) else {
                continue;
            };
            let odds = history
                .line()
                .into_iter()
                .find_map(|entry| Some((entry, entry.record.body::<Hypothesis>()?.probability?)));
            // Odds that reached the journal after the answer was known are no live forecast.
            let late = odds.is_some_and(|(entry, _)| {
                entry.seen > resolution.history.first().seen
                    || entry.seen.date_naive() > resolution.resolved_on
            });
            let (by, back_dated) = key(history);
            let key = (odds.map_or(by, |(entry, _)| caller_of(entry)), back_dated || late);
            match (resolution.outcome, odds) {
                (Outcome::Dropped | Outcome::Revised, _) => {
                    tracks.entry(key).or_default().unscored += 1
                }
                (outcome, Some((_, p))) => tracks
                    .entry(key)
                    .or_default()
                    .forecasts
                    .push((p, outcome == Outcome::Confirmed)),
                (_, None) => {}
            }
        }
        let mut scores: Vec<Thing<Score>> = recent(Score::KIND)
            .filter(|history| history.current().is_some())
            .filter_map(Thing::of)
            .collect();
        scores.sort_by_key(|score| score.scored_on);
        for scored in scores.into_iter().map(|score| self.scored(score)) {
            let (score, Some(composite)) = (&scored.score, &scored.composite) else { continue };
            let measured = self.measure(
                &score.symbol,
                &self.benchmark(&score.symbol, scored.thesis.as_ref()),
                score.scored_on,
                days,
            );
            let mark = Mark {
                rubric_version: scored.rubric_version,
                composite: composite.exact,
                action: composite.action,
                alpha: measured.ok().map(|measured| measured.window.alpha()),
            };
            tracks.entry(key(&score.history)).or_default().marks.push(mark);
        }
        tracks
    }

    /// Whether the reasons behind a call held, by the assessment of its thesis since it was made.
    /// A sale's reasons hold when the thesis does not.
    pub fn reasons_held(&self, call: &Call) -> Option<bool> {
        let assessment = self
            .assessment(call.thesis.as_ref()?)
            .filter(|made| made.entry().seen > call.decision.history.first().seen)?;
        let supported = match assessment.verdict()? {
            assessment::Verdict::Supported => true,
            assessment::Verdict::Challenged | assessment::Verdict::Invalidated => false,
            assessment::Verdict::Inconclusive => return None,
        };
        Some(call.terms.rating.is_bullish()? == supported)
    }

    /// Calls with a verdict, counted by whether they were right and whether their reasons held.
    pub fn reasons_against_outcomes(&self, track: &Track) -> BTreeMap<(bool, Option<bool>), usize> {
        let mut counts = BTreeMap::new();
        for call in &track.calls {
            if let Some(right) = call
                .settled()
                .and_then(|outcome| call.terms.rating.was_right(outcome.window.alpha()))
            {
                *counts.entry((right, self.reasons_held(call))).or_default() += 1;
            }
        }
        counts
    }
}

fn caller(history: &History) -> Caller {
    caller_of(history.first())
}

fn caller_of(entry: &crate::kernel::Entry) -> Caller {
    match (entry.voice, entry.record.attributed_to()) {
        (Voice::User, _) => Caller::User,
        (_, Some(name)) => Caller::Named(name.into()),
        (_, None) => Caller::Agent(entry.record.author()),
    }
}
