//! Closing a thesis, with a record of how it ended.

use chrono::NaiveDate;
use serde::{Deserialize, Serialize};

use crate::{
    format::{Body, Content, Draft},
    kernel::{
        Act, Entry, Kind, Thing, View,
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

pub(super) fn is_closed(entry: &Entry) -> bool {
    entry.record.body::<Thesis>().is_some_and(|thesis| thesis.status == Status::Closed)
}

/// Whether the thesis was reopened after this closing, and then closed anew.
pub(super) fn is_earlier(closing: &Thing<Closing>, thesis: &Thing<Thesis>) -> bool {
    let history = &thesis.history;
    let closed = closing.history.first().record.parent();
    let closes_anew = |entry: &Entry| {
        let mut before = entry.record.supersedes().iter().filter_map(|it| history.entry(*it));
        is_closed(entry) && !history.is_undo(entry) && !before.any(is_closed)
    };
    let since = history.line().into_iter().skip_while(|entry| Some(entry.digest()) != closed);
    since.skip(1).any(closes_anew)
}

impl View<'_> {
    /// The latest closing of a thesis, while it is closed.
    pub fn closing(&self, thesis: &Thing<Thesis>) -> Option<Thing<Closing>> {
        let mut closings = self.closings(thesis);
        closings.retain(|closing| !is_earlier(closing, thesis));
        closings.pop().filter(|_| thesis.status == Status::Closed)
    }

    /// With those after which it was reopened, whose lessons stay. Oldest first.
    pub fn closings(&self, thesis: &Thing<Thesis>) -> Vec<Thing<Closing>> {
        self.parts(&thesis.history).held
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
