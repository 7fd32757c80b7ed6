//! A named figure that the user or an agent records by hand, such as "data center revenue".

use std::collections::BTreeSet;

use chrono::NaiveDate;
use rust_decimal::Decimal;
use serde::{Deserialize, Serialize};

use crate::{
    format::{Body, Content},
    kernel::{Act, Kind, Thing, View, kind::Placement},
    value::{
        Digest, Refusal,
        money::in_range,
        refusal::{ensure, filled},
    },
};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub struct Metric {
    pub name: String,
    pub value: Decimal,
    pub date: NaiveDate,
}

/// Names match whatever their letter case and spacing.
fn key(name: &str) -> String {
    name.to_lowercase().split_whitespace().collect::<Vec<_>>().join(" ")
}

impl Metric {
    pub(crate) const TYPE: Kind = Kind {
        placement: Placement::Anywhere,
        is_observation: true,
        fresh_days: Some(|settings| settings.metric_days),
        reading_day: Some(|record| Some(record.body::<Self>()?.date)),
        ..Kind::of::<Self>("Metric")
    };
}

impl Content for Metric {
    fn headline(&self) -> String {
        format!("{}: {} on {}", self.name, self.value, self.date)
    }

    fn claimed_date(&self) -> Option<NaiveDate> {
        Some(self.date)
    }

    fn natural_key(&self) -> Option<String> {
        Some(format!("{} {}", self.date, key(&self.name)))
    }
}

impl Body for Metric {
    const KIND: &'static str = "metric";

    fn sound(&self) -> Result<(), Refusal> {
        in_range([self.value])
    }

    fn complete(&self, today: NaiveDate) -> Result<(), Refusal> {
        filled(&self.name, "the name of the metric")?;
        ensure(self.date <= today, "A reading cannot be of a day still to come.")
    }

    fn agrees(&self, other: &Self) -> bool {
        self.value == other.value
    }
}

impl View<'_> {
    /// Oldest first.
    pub(crate) fn metric(&self, name: &str) -> Vec<Thing<Metric>> {
        let mut readings = self.all::<Metric>().held;
        readings.retain(|reading| key(&reading.name) == key(name));
        readings.sort_by_key(|reading| reading.date);
        readings
    }

    pub fn metric_names(&self) -> BTreeSet<String> {
        self.all::<Metric>().held.iter().map(|reading| reading.name.clone()).collect()
    }
}

impl Act<'_> {
    /// A second reading of one metric and day corrects the first.
    pub fn record_metric(&mut self, metric: &Metric) -> Result<Digest, Refusal> {
        self.record_fact(metric)
    }
}
