//! Preferences and unsaved drafts. They belong to this browser and are not part of the journal,
//! so failing to keep one is never an error.

use std::collections::HashMap;

use chrono::NaiveDate;
use gloo_storage::{LocalStorage, Storage};
use serde::{Deserialize, Serialize, de::DeserializeOwned};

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
    pub review_step: Option<crate::route::Step>,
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

/// The key under which `name` is kept, if this browser allows keeping anything.
fn key(name: &str) -> Option<String> {
    leptos::prelude::window().local_storage().ok()??;
    Some(format!("{}:{name}", super::namespace()))
}

pub fn load<T: DeserializeOwned>(name: &str) -> Option<T> {
    LocalStorage::get(key(name)?).ok()
}

pub fn save(name: &str, value: &impl Serialize) {
    if let Some(key) = key(name) {
        let _ = LocalStorage::set(key, value);
    }
}

pub fn forget(name: &str) {
    if let Some(key) = key(name) {
        LocalStorage::delete(key);
    }
}

/// Everything that was typed into a form and not saved.
pub fn drafts() -> Vec<String> {
    let all = key("draft:").zip(LocalStorage::get_all::<HashMap<String, serde_json::Value>>().ok());
    all.into_iter()
        .flat_map(|(start, all)| all.into_iter().filter(move |(name, _)| name.starts_with(&start)))
        .map(|(_, draft)| priors_core::diff::text(&draft))
        .collect()
}

/// A draft is named after the records that it is about, and may quote them.
pub fn forget_drafts_about(records: impl Iterator<Item = priors_core::Digest>) {
    let Some(start) = key("draft:") else { return };
    let storage = LocalStorage::raw();
    let names = (0..LocalStorage::length()).filter_map(|at| storage.key(at).ok()?);
    let drafts: Vec<_> = names.filter(|name| name.starts_with(&start)).collect();
    for record in records.map(|record| record.short()) {
        drafts.iter().filter(|name| name.contains(&record)).for_each(LocalStorage::delete);
    }
}
