//! A named figure that the user or an agent records by hand, such as "data center revenue".

use std::{
    cell::OnceCell,
    collections::{BTreeMap, BTreeSet},
};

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
pub(crate) fn key(name: &str) -> String {
    name.to_lowercase().split_whitespace().collect::<Vec<_>>().join(" ")
}

impl Metric {
    pub(crate) const TYPE: Kind = Kind {
        placement: Placement::Anywhere,
        is_observation: true,
        fresh_days: Some(|settings| settings.metric_days),
        reading_day: Some(|record| Some(record.body::<Self>()?.date)),
        ..Kind::of::<Self>("Reading")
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

#[derive(Default)]
struct Cache {
    by_name: OnceCell<BTreeMap<String, Vec<Thing<Metric>>>>,
    disputed: OnceCell<Vec<Thing<Metric>>>,
}

impl View<'_> {
    /// Oldest first.
    pub(crate) fn metric(&self, name: &str) -> &[Thing<Metric>] {
        let by_name = self.cache::<Cache>().by_name.get_or_init(|| {
            let mut readings = self.all::<Metric>().held;
            readings.sort_by_key(|reading| reading.date);
            let mut by_name: BTreeMap<_, Vec<_>> = BTreeMap::new();
            for reading in readings {
                by_name.entry(key(&reading.name)).or_default().push(reading);
            }
            by_name
        });
        by_name.get(&key(name)).map(Vec::as_slice).unwrap_or_default()
    }

    /// The days whose reading is in conflict, which [`Self::metric`] leaves out.
    pub(crate) fn days_in_dispute(&self, name: &str) -> Vec<NaiveDate> {
        let all = self.cache::<Cache>().disputed.get_or_init(|| self.all::<Metric>().disputed);
        all.iter().filter(|it| key(&it.name) == key(name)).map(|it| it.date).collect()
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
