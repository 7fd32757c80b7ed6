//! The choices that figures depend on. They are records, so past views keep the ones of their day.

use std::{cell::OnceCell, collections::BTreeMap};

use chrono::NaiveDate;
use serde::{Deserialize, Serialize};

use crate::{
    format::{Body, Content},
    kernel::{Act, Kind, View, provenance::Layer},
    value::{Currency, Digest, Refusal, Symbol, refusal::ensure},
};

/// Ten years, in trading days.
pub(crate) const LONGEST_HORIZON: u16 = 2520;

/// In trading days.
pub(crate) fn a_week() -> u16 {
    5
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(default)]
pub struct Settings {
    pub benchmark: Symbol,
    /// By the ending that names an exchange, such as `HK` in `2800.HK`.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub exchange_benchmarks: BTreeMap<String, Symbol>,
    /// By a thesis's lasting identity.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub thesis_benchmarks: BTreeMap<Digest, Symbol>,
    /// The trading days after which a decision is first measured.
    pub outcome_days: u16,
    /// The currency of the whole portfolio. Without one, it is the first account's.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub currency: Option<Currency>,
    /// How many days each kind of data stays fresh.
    pub price_days: u16,
    pub snapshot_days: u16,
    pub fund_days: u16,
    pub metric_days: u16,
    pub evidence_days: u16,
    pub method_days: u16,
    /// What kind each account is, such as "taxable", by its name.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub account_types: BTreeMap<String, String>,
    /// By type of record, the age in days at which erasing is offered.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub retention_days: BTreeMap<String, u16>,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            benchmark: Symbol::known("SPY"),
            currency: None,
            exchange_benchmarks: BTreeMap::new(),
            thesis_benchmarks: BTreeMap::new(),
            outcome_days: a_week(),
            price_days: 5,
            snapshot_days: 35,
            fund_days: 90,
            metric_days: 180,
            evidence_days: 180,
            method_days: 365,
            account_types: BTreeMap::new(),
            retention_days: BTreeMap::new(),
        }
    }
}

impl Settings {
    pub(crate) const TYPE: Kind =
        Kind { owner_only: true, layer: Layer::Procedural, ..Kind::of::<Self>("Settings") };
}

impl Content for Settings {
    fn headline(&self) -> String {
        format!("Settings, with {} as the benchmark", self.benchmark)
    }

    fn natural_key(&self) -> Option<String> {
        Some(String::new())
    }
}

impl Body for Settings {
    const KIND: &'static str = "settings";

    fn sound(&self) -> Result<(), Refusal> {
        ensure(
            (1..=LONGEST_HORIZON).contains(&self.outcome_days),
            "A decision is measured after 1 to 2,520 trading days.",
        )
    }

    fn complete(&self, _: NaiveDate) -> Result<(), Refusal> {
        ensure(
            self.currency.is_none_or(|c| c.major().0 == c),
            "A portfolio reports in whole units, such as GBP.",
        )
    }
}

#[derive(Default)]
struct Cache {
    settings: OnceCell<Settings>,
}

impl View<'_> {
    pub fn settings(&self) -> Settings {
        let recorded =
            || self.all::<Settings>().listed().first().map(|settings| (*settings.body).clone());
        self.cache::<Cache>().settings.get_or_init(|| recorded().unwrap_or_default()).clone()
    }
}

impl Act<'_> {
    /// Refused while two versions disagree, since it would settle that for the user.
    pub fn change_settings(&mut self, settings: &Settings) -> Result<Digest, Refusal> {
        ensure(
            !self.view().twin(settings).is_some_and(|known| known.is_disputed()),
            "Two versions of your settings disagree. Choose one in the inbox first.",
        )?;
        self.record_fact(settings)
    }
}
