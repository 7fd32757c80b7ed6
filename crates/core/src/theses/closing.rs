//! Closing a thesis, with a record of how it ended.

use chrono::NaiveDate;
use serde::{Deserialize, Serialize};

use crate::{
    format::{Body, Content, Draft},
    kernel::{
        Act, Kind, Thing, View,
        kind::{SearchRank, Sharing},
    },
    theses::thesis::{Status, Thesis},
    value::{Digest, Refusal},
};

/// How a thesis ended.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub struct Closing {
    pub ending: Ending,
    pub closed_on: NaiveDate,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub lesson: Option<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "snake_case")]
pub enum Ending {
    PlayedOut,
    Wrong,
    ChangedMind,
}

impl Ending {
    pub fn label(self) -> &'static str {
        match self {
            Self::PlayedOut => "It played out",
            Self::Wrong => "It was wrong",
            Self::ChangedMind => "I changed my mind",
        }
    }
}

impl Closing {
    pub(crate) const TYPE: Kind = Kind {
        sharing: Sharing::Argument,
        search: Some(SearchRank::Other),
        is_news: true,
        ..Kind::of::<Self>("Closing")
    };
}

impl Content for Closing {
    fn headline(&self) -> String {
        self.ending.label().into()
    }

    fn claimed_date(&self) -> Option<NaiveDate> {
        Some(self.closed_on)
    }
}

impl Body for Closing {
    const KIND: &'static str = "closing";
}

impl View<'_> {
    /// The latest closing of a thesis, while it is closed.
    pub fn closing(&self, thesis: &Thing<Thesis>) -> Option<Thing<Closing>> {
        self.parts(&thesis.history).held.pop().filter(|_| thesis.status == Status::Closed)
    }
}

impl Act<'_> {
    /// Closes the revision `seen`, and drops its open hypotheses.
    pub fn close_thesis(
        &mut self,
        seen: Digest,
        ending: Ending,
        lesson: Option<String>,
    ) -> Result<Digest, Refusal> {
        let before = self.editable::<Thesis>(seen)?;
        if before.status == Status::Closed {
            return Err(Refusal::invalid("This thesis is closed already."));
        }
        let closed = Thesis { status: Status::Closed, ..(*before.body).clone() };
        let revision = self.correct_thesis(seen, &closed, Some(ending.label()))?;
        let closing = Closing { ending, closed_on: self.view().today(), lesson };
        self.add(Draft::new(&closing)?.part_of(revision))?;
        Ok(revision)
    }
}
