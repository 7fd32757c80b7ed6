//! The user's word on what the columns of an unfamiliar table mean.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::{
    format::{Body, Content, Draft},
    kernel::{Act, Change, Entry, History, Kind, View, provenance::Layer},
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
        let held = self.all::<Mapping>().held;
        held.iter().filter_map(|mapping| self.standing_mapping(&mapping.history)).collect()
    }

    /// The first release left a mapping off the receipt of its import.
    fn standing_mapping(&self, history: &History) -> Option<Mapping> {
        let stands = |entry: &&Entry| {
            self.counted(&entry.record).is_some() && !self.came_beside_undone_import(&entry.record)
        };
        let record = &history.line().into_iter().rfind(stands)?.record;
        let mapping = record.body::<Mapping>().filter(|_| !record.withdrawn())?;
        Some((*mapping).clone())
    }
}

impl Act<'_> {
    /// Records a mapping, as part of the import whose receipt follows. One that is already on
    /// record is not refused.
    pub fn remember(&mut self, mapping: &Mapping) -> Result<(), Refusal> {
        let view = self.view();
        match view.change(mapping) {
            Change::New => self.add(Draft::new(mapping)?).map(drop),
            Change::Same(known)
                if view.standing_mapping(&known.history).as_ref() == Some(mapping) =>
            {
                self.repeat(&known.history);
                Ok(())
            }
            Change::Same(known) | Change::Revises(known) => {
                self.supersede(&known.history, Draft::new(mapping)?, &[], None).map(drop)
            }
        }
    }
}
