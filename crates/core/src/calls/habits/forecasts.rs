//! Forecasts: how often things came true, against how likely the user said they were.
//!
//! A forecast is the first probability given to a case, or the confidence in a decision. One that
//! was written after its answer could have been known is none.

use std::{cmp::Reverse, sync::Arc};

use chrono::NaiveDate;
use rust_decimal::{Decimal, dec};

use super::{Period, is_in};
use crate::{
    calls::{
        call::{Call, Judgement},
        track::{Band, MEANINGFUL_FROM, brier, calibration, first_odds},
    },
    format::Record,
    kernel::{View, Voice},
    theses::hypothesis::{Hypothesis, Outcome},
    value::Digest,
};

/// The Brier score of always saying 50%.
const EVEN_ODDS: Decimal = dec!(0.25);

#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Forecast {
    /// The case or the decision.
    pub record: Digest,
    pub claim: String,
    pub said: Decimal,
    pub came_true: bool,
    pub settled_on: NaiveDate,
}

/// One finding of [`View::about_you`].
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Forecasts {
    /// The latest first.
    pub settled: Vec<Forecast>,
    /// How many wait for their answers.
    pub open: usize,
}

impl Forecasts {
    fn pairs(&self) -> Vec<(Decimal, bool)> {
        self.settled.iter().map(|forecast| (forecast.said, forecast.came_true)).collect()
    }

    /// From the least likely to the most.
    pub fn bands(&self) -> Vec<Band> {
        calibration(&self.pairs())
    }

    /// The odds that were given most often, and of two such, those that were further out.
    pub fn usual_band(&self) -> Option<Band> {
        let miss = |band: &Band| (band.said - band.came_true.value).abs();
        self.bands().into_iter().max_by_key(|band| (band.came_true.n, miss(band)))
    }

    /// By the Brier score.
    pub fn beats_even_odds(&self) -> bool {
        brier(&self.pairs()).is_some_and(|score| score.value < EVEN_ODDS)
    }

    /// What is said of the usual band rests on its forecasts alone.
    pub fn is_hint(&self) -> bool {
        self.usual_band().is_none_or(|band| band.came_true.n < MEANINGFUL_FROM)
    }
}

impl View<'_> {
    /// The user's own that were settled in a period.
    pub(crate) fn forecasts(&self, period: Period) -> Forecasts {
        let mut forecasts = Forecasts::default();
        self.add_cases(&mut forecasts);
        let has_details = |decision: &Arc<Record>| {
            self.journal.linking(decision.digest()).iter().any(|part| part.is_companion())
        };
        for call in self.calls_where(has_details) {
            self.add_confidence(&call, &mut forecasts);
        }
        forecasts.settled.retain(|forecast| is_in(period, forecast.settled_on));
        forecasts.settled.sort_by_key(|forecast| Reverse(forecast.settled_on));
        forecasts
    }

    fn add_cases(&self, forecasts: &mut Forecasts) {
        for hypothesis in self.all::<Hypothesis>().held {
            let thesis = self.thesis_of(&hypothesis.entry().record);
            if thesis.is_some_and(|thesis| thesis.history.is_withdrawn()) {
                continue;
            }
            let case = self.case(hypothesis);
            let Some(odds) = first_odds(self, &case) else { continue };
            if odds.entry.voice != Voice::User || odds.is_back_dated {
                continue;
            }
            match &case.resolution {
                None => forecasts.open += 1,
                Some(resolution) if resolution.outcome.is_a_test() => {
                    forecasts.settled.push(Forecast {
                        record: case.hypothesis.digest(),
                        claim: self.claim_and_changes(&case.hypothesis),
                        said: odds.probability,
                        came_true: resolution.outcome == Outcome::Confirmed,
                        settled_on: resolution.resolved_on,
                    });
                }
                Some(_) => {}
            }
        }
    }

    /// A call that was too close is neither true nor false.
    fn add_confidence(&self, call: &Call, forecasts: &mut Forecasts) {
        let decision = &call.decision;
        let Some(said) = self.details(decision).confidence else { return };
        let is_hindsight = call.terms.afterwards || self.back_dated(&decision.history).is_some();
        if decision.history.first().voice != Voice::User || is_hindsight {
            return;
        }
        match (call.judgement(), call.settled()) {
            (Judgement::Pending | Judgement::SoFar(_), _) => forecasts.open += 1,
            (judgement @ (Judgement::Right | Judgement::Wrong), Some(outcome)) => {
                forecasts.settled.push(Forecast {
                    record: decision.digest(),
                    claim: self.decision_title(decision),
                    said,
                    came_true: judgement == Judgement::Right,
                    settled_on: outcome.window.exit_date,
                });
            }
            _ => {}
        }
    }
}
