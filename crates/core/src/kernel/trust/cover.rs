//! What the sender says of a bundle that goes to strangers: a name, which keys are theirs, and proofs
//! of time. It is signed as the bundle is made, and is not kept in the sender's own journal.

use std::collections::BTreeMap;

use chrono::Datelike;
use serde::{Deserialize, Serialize};

use crate::{
    format::{Body, Content, bundle::Verified},
    kernel::{Kind, View, kind::Placement},
    value::{Did, Digest, Instant, Refusal, markup::without_direction_controls, refusal::ensure},
};

const LONGEST_NAME: usize = 80;

/// What an explorer said of one block of Bitcoin.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Block {
    pub height: u32,
    pub merkle_root: Digest,
    /// By its miner's clock, which may be two hours out.
    pub time: Instant,
}

impl Block {
    pub(crate) const TYPE: Kind = Kind {
        placement: Placement::Anywhere,
        is_background: true,
        ..Kind::of::<Self>("Bitcoin block")
    };
}

impl Content for Block {
    fn headline(&self) -> String {
        format!("Bitcoin block {} is of {}", self.height, self.time.date_naive())
    }
}

impl Body for Block {
    const KIND: &'static str = "bitcoin_block";

    fn sound(&self) -> Result<(), Refusal> {
        ensure((2009..=9999).contains(&self.time.year()), "No block is of that time.")
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub(crate) struct Cover {
    /// Whatever the sender chose. It may be empty.
    pub name: String,
    /// The sender's keys that wrote anything in the bundle.
    pub devices: Vec<Did>,
    /// The layout of the page that shows the bundle, such as `calls/1`.
    pub page: String,
    /// By a record, an `.ots` file of its seal in base64.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub proofs: BTreeMap<Digest, String>,
    /// Those that the proofs lead to, as the sender found them.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub blocks: Vec<Block>,
}

impl Cover {
    pub const TYPE: Kind =
        Kind { owner_only: true, is_background: true, ..Kind::of::<Self>("Sender's name") };

    pub fn shown_name(&self) -> Option<String> {
        let name = without_direction_controls(&self.name).replace(char::is_control, " ");
        Some(name.trim().to_owned()).filter(|name| !name.is_empty())
    }
}

impl Content for Cover {
    fn headline(&self) -> String {
        self.shown_name().map_or("Sent with no name".into(), |name| format!("Sent by {name}"))
    }
}

impl Body for Cover {
    const KIND: &'static str = "cover";

    fn sound(&self) -> Result<(), Refusal> {
        ensure(self.name.chars().count() <= LONGEST_NAME, "A name has at most 80 characters.")?;
        self.blocks.iter().try_for_each(Block::sound)
    }
}

impl Verified {
    /// The latest that its exporter wrote, with when.
    pub(crate) fn cover(&self) -> Option<(std::sync::Arc<Cover>, Instant)> {
        let own = self.batch().records().iter().filter(|it| it.author() == self.exporter());
        let covers =
            own.filter(|it| it.is::<Cover>()).filter_map(|it| Some((it.body()?, it.recorded_at())));
        covers.max_by_key(|(_, at)| *at)
    }

    /// Whether it went out under a cover, which no backup does.
    pub fn is_for_strangers(&self) -> bool {
        self.cover().is_some() && !self.is_whole()
    }

    /// The name that the sender chose, if they call this key their own.
    pub fn chosen_name(&self, key: Did) -> Option<String> {
        let (cover, _) = self.cover().filter(|(cover, _)| cover.devices.contains(&key))?;
        cover.shown_name()
    }
}

impl View<'_> {
    /// What a key last called itself. A reader who takes everyone at their word takes a sender's for
    /// their other devices too.
    pub fn chosen_name(&self, key: Did) -> Option<String> {
        self.journal.of_kind(Cover::KIND).iter().rev().find_map(|record| {
            let cover = record.body::<Cover>()?;
            let is_vouched = self.trust.root().is_none() && cover.devices.contains(&key);
            (record.author() == key || is_vouched).then(|| cover.shown_name())?
        })
    }
}
