//! The choices that figures depend on. They are records, so past views keep the ones of their day.

use chrono::NaiveDate;
use serde::{Deserialize, Serialize};

use crate::{Act, Body, Content, Currency, Digest, Refusal, Symbol, View, refusal::ensure};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(default)]
pub struct Settings {
    pub benchmark: Symbol,
    /// The currency of the whole portfolio. Without one, it is the first account's.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub currency: Option<Currency>,
    /// How many days each kind of data stays fresh.
    pub price_days: u16,
    pub snapshot_days: u16,
    pub fund_days: u16,
    pub metric_days: u16,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            benchmark: Symbol::known("SPY"),
            currency: None,
            price_days: 5,
            snapshot_days: 35,
            fund_days: 90,
            metric_days: 180,
        }
    }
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

    fn complete(&self, _: NaiveDate) -> Result<(), Refusal> {
        ensure(
            self.currency.is_none_or(|c| c.major().0 == c),
            "A portfolio reports in whole units, such as GBP.",
        )
    }
}

impl View<'_> {
    pub fn settings(&self) -> Settings {
        self.all::<Settings>()
            .listed()
            .first()
            .map(|settings| (*settings.body).clone())
            .unwrap_or_default()
    }
}

impl Act<'_> {
    pub fn change_settings(&mut self, settings: &Settings) -> Result<Digest, Refusal> {
        self.state(settings)
    }
}
