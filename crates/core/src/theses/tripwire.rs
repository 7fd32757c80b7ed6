//! A tripwire: a falsification condition that a machine can check.
//!
//! It is checked on reading, so it follows the data with nothing to run. Without fresh data it is
//! unknown, and never clear. A tripped one proposes a resolution and never makes it.

use chrono::NaiveDate;
use rust_decimal::Decimal;
use serde::{Deserialize, Serialize};

pub use crate::theses::measure::{Measure, Reading};
use crate::{
    format::{Body, Content, Draft, Rel},
    kernel::{Act, History, Kind, Thing, View, kind::Sharing, provenance::Layer},
    theses::{
        hypothesis::{Case, Outcome, Resolution},
        thesis::Thesis,
    },
    value::{
        Digest, Refusal, Symbol,
        figure::{Caveat, round_keeping},
        money::in_range,
        refusal::ensure,
    },
};

const MOST_IN_A_ROW: u8 = 60;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub struct Tripwire {
    pub measure: Measure,
    pub operator: Operator,
    /// A fraction, for a measure that is one.
    pub threshold: Decimal,
    /// How many readings in a row must meet it.
    #[serde(default = "one")]
    pub readings: u8,
    /// On a hypothesis, the outcome that tripping suggests.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub proposes: Option<Outcome>,
}

fn one() -> u8 {
    1
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "snake_case")]
pub enum Operator {
    Above,
    AtLeast,
    Below,
    AtMost,
}

impl Operator {
    pub const ALL: [Self; 4] = [Self::Above, Self::Below, Self::AtLeast, Self::AtMost];

    pub fn label(self) -> &'static str {
        match self {
            Self::Above => "above",
            Self::AtLeast => "at or above",
            Self::Below => "below",
            Self::AtMost => "at or below",
        }
    }
}

impl Tripwire {
    fn is_met_by(&self, value: Decimal) -> bool {
        match self.operator {
            Operator::Above => value > self.threshold,
            Operator::AtLeast => value >= self.threshold,
            Operator::Below => value < self.threshold,
            Operator::AtMost => value <= self.threshold,
        }
    }

    /// Nothing, when what is unknown could put the reading on either side.
    fn judge(&self, reading: &Reading) -> Option<bool> {
        let met = self.is_met_by(reading.value);
        (met == self.is_met_by(reading.at_most)).then_some(met)
    }

    /// A reading rounded, but never across the threshold.
    pub fn shown(&self, reading: &Reading) -> Decimal {
        let places = if self.measure.is_fraction() { 3 } else { 2 };
        round_keeping(reading.value, places, |value| self.is_met_by(value)).normalize()
    }

    pub fn outcome(&self) -> Outcome {
        self.proposes.unwrap_or(Outcome::Invalidated)
    }
}

impl Tripwire {
    pub(crate) const TYPE: Kind =
        Kind { sharing: Sharing::Detail, layer: Layer::Working, ..Kind::of::<Self>("Tripwire") };
}

impl Content for Tripwire {
    fn headline(&self) -> String {
        let threshold = match self.measure.is_fraction() {
            true => format!("{}%", (self.threshold * Decimal::ONE_HUNDRED).normalize()),
            false => self.threshold.to_string(),
        };
        let run = if self.readings > 1 {
            format!(" for {} readings in a row", self.readings)
        } else {
            String::new()
        };
        format!("{} is {} {threshold}{run}", self.measure, self.operator.label())
    }

    fn symbols(&self) -> Vec<Symbol> {
        self.measure.symbols()
    }
}

impl Body for Tripwire {
    const KIND: &'static str = "tripwire";

    fn sound(&self) -> Result<(), Refusal> {
        in_range([self.threshold])?;
        ensure(
            (1..=MOST_IN_A_ROW).contains(&self.readings),
            "A tripwire waits for 1 to 60 readings in a row.",
        )
    }

    fn complete(&self, today: NaiveDate) -> Result<(), Refusal> {
        self.measure.complete(today)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Status {
    Tripped,
    Clear,
    Unknown,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Checked {
    pub tripwire: Thing<Tripwire>,
    pub status: Status,
    /// The readings that were looked at, the latest first.
    pub readings: Vec<Reading>,
    /// Why it is unknown, or what qualifies its reading.
    pub caveats: Vec<Caveat>,
}

/// A tripped tripwire of an active thesis.
#[derive(Clone, Debug, PartialEq)]
pub struct Tripped {
    pub checked: Checked,
    /// The open case that it is set on; otherwise it is on the thesis.
    pub case: Option<Case>,
}

impl View<'_> {
    pub fn check(&self, tripwire: Thing<Tripwire>) -> Checked {
        let wanted = usize::from(tripwire.readings);
        let thesis = self.thesis_of(&tripwire.entry().record);
        let found = self.readings(&tripwire.measure, wanted, thesis.as_ref());
        let (readings, mut caveats) =
            (found.value().cloned().unwrap_or_default(), found.caveats().to_vec());
        let verdicts: Vec<_> = readings.iter().map(|reading| tripwire.judge(reading)).collect();
        let (status, why) = match readings.first() {
            None => (Status::Unknown, caveats.is_empty().then_some(Caveat::NoReading)),
            Some(Reading { stale_since: Some(day), .. }) => {
                (Status::Unknown, Some(Caveat::Stale(*day)))
            }
            _ if verdicts.contains(&Some(false)) => (Status::Clear, None),
            _ if verdicts.contains(&None) => (Status::Unknown, Some(Caveat::PartlyUnknown)),
            _ if readings.len() < wanted => {
                (Status::Unknown, Some(Caveat::TooFewReadings(readings.len(), wanted)))
            }
            _ => (Status::Tripped, None),
        };
        caveats.extend(why.filter(|why| !caveats.contains(why)));
        Checked { tripwire, status, readings, caveats }
    }

    /// Those set on a thesis or a hypothesis. A peer's are about their data and not the user's.
    pub fn tripwires(&self, on: &History) -> Vec<Checked> {
        let check = |tripwire| match on.is_shared() {
            true => Checked {
                tripwire,
                status: Status::Unknown,
                readings: Vec::new(),
                caveats: vec![Caveat::NoReading],
            },
            false => self.check(tripwire),
        };
        self.parts(on).held.into_iter().map(check).collect()
    }

    pub fn tripped(&self, thesis: &Thing<Thesis>) -> Vec<Tripped> {
        let open = self.cases(thesis).into_iter().filter(Case::is_open).map(Some);
        let of = |case: Option<Case>| {
            let checked = self
                .tripwires(case.as_ref().map_or(&thesis.history, |case| &case.hypothesis.history));
            checked
                .into_iter()
                .filter(|checked| checked.status == Status::Tripped)
                .map(move |checked| Tripped { checked, case: case.clone() })
        };
        [None].into_iter().chain(open).flat_map(of).collect()
    }
}

impl Checked {
    /// The tripwire and the records that its readings came from.
    pub fn cited(&self) -> Vec<Digest> {
        let sources: std::collections::BTreeSet<_> =
            self.readings.iter().flat_map(|reading| reading.sources.iter().copied()).collect();
        [self.tripwire.digest()].into_iter().chain(sources).collect()
    }

    /// The resolution that it proposes, citing the reading.
    pub fn proposal(&self, today: NaiveDate) -> Option<Resolution> {
        let reading = self.readings.first().filter(|_| self.status == Status::Tripped)?;
        let value = match self.tripwire.measure.is_fraction() {
            true => format!(
                "{}%",
                (self.tripwire.shown(reading).saturating_mul(Decimal::ONE_HUNDRED)).normalize()
            ),
            false => self.tripwire.shown(reading).to_string(),
        };
        let note = format!("{} was {value} on {}.", self.tripwire.measure, reading.date);
        Some(Resolution { note: Some(note), ..Resolution::new(self.tripwire.outcome(), today) })
    }
}

impl Act<'_> {
    pub fn set_tripwire(&mut self, on: Digest, tripwire: &Tripwire) -> Result<Digest, Refusal> {
        self.open_to_parts(on)?;
        self.add(Draft::new(tripwire)?.link(Rel::PartOf, [on]))
    }
}
