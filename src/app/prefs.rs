//! Preferences. They belong to this browser, and are not part of the journal.

use std::collections::HashMap;

use chrono::NaiveDate;
use serde::{Deserialize, Serialize};

use crate::app::route;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Prefs {
    pub last_backup: Option<LastBackup>,
    /// Snoozed and dismissed items of Today.
    pub put_off: HashMap<String, Option<NaiveDate>>,
    /// `light` or `dark`; otherwise the system's.
    pub theme: String,
    /// The latest record that has been sent to another device.
    pub last_sent: Option<priors_core::Digest>,
    /// A check set something aside, and no backup has been imported since.
    pub is_damaged: bool,
    pub service: Service,
    /// Where a full review was left.
    pub review_step: Option<route::Step>,
    /// The day on which the demo's dates were worked out.
    pub demo_day: Option<NaiveDate>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct LastBackup {
    pub on: NaiveDate,
    pub records: usize,
}

/// The user's use of the price service. It is kept here so that the key is in no record or bundle.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Service {
    /// Fetching is off while there is none.
    pub key: Option<String>,
    /// When each request of the last day was made, in milliseconds.
    pub requests: Vec<i64>,
    /// The day on which each symbol was last dealt with, so that an interrupted run resumes.
    pub done: HashMap<String, NaiveDate>,
}

pub const PREFS: &str = "prefs";
