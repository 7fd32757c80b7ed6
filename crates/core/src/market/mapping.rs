//! The user's word on what the columns of an unfamiliar table mean.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::{
    format::{Body, Content},
    kernel::{Act, Kind, View, provenance::Layer},
    value::Refusal,
};

/// It applies to any table whose header has exactly these names.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub struct Mapping {
    /// The meaning of each column by its name; empty for one that is not read.
    pub columns: BTreeMap<String, String>,
}

impl Mapping {
    pub(crate) const TYPE: Kind =
        Kind { owner_only: true, layer: Layer::Procedural, ..Kind::of::<Self>("Column mapping") };
}

impl Content for Mapping {
    fn headline(&self) -> String {
        format!("Columns: {}", self.columns.keys().cloned().collect::<Vec<_>>().join(", "))
    }

    fn natural_key(&self) -> Option<String> {
        // Stored summaries hold a hash of this text, so it must stay the same to the letter.
        Some(format!("{:?}", self.columns.keys()).to_lowercase())
    }
}

impl Body for Mapping {
    const KIND: &'static str = "mapping";
}

impl View<'_> {
    pub fn mappings(&self) -> Vec<Mapping> {
        self.all::<Mapping>().held.iter().map(|mapping| (*mapping.body).clone()).collect()
    }
}

impl Act<'_> {
    /// Records a mapping. One that is already on record is not refused.
    pub fn remember(&mut self, mapping: &Mapping) -> Result<(), Refusal> {
        match self.record_fact(mapping) {
            Ok(_) | Err(Refusal::Unchanged) => Ok(()),
            Err(refusal) => Err(refusal),
        }
    }
}
