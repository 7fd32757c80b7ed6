//! A note: any thought or link, to be filed later or never.

use chrono::NaiveDate;
use serde::{Deserialize, Serialize};

use crate::{
    format::{Body, Content, Record, Rel},
    kernel::{
        History, Kind, Page, Thing, View,
        kind::{Placement, SearchRank},
        provenance::Layer,
    },
    value::{Refusal, Symbol, markup, refusal::filled},
};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub struct Note {
    pub text: String,
}

impl Note {
    pub(crate) const TYPE: Kind = Kind {
        placement: Placement::Anywhere,
        search: Some(SearchRank::Note),
        is_news: true,
        layer: Layer::Working,
        is_observation: true,
        lends_its_date: true,
        ..Kind::of::<Self>("Note")
    };
}

impl Content for Note {
    fn headline(&self) -> String {
        self.text.clone()
    }

    fn symbols(&self) -> Vec<Symbol> {
        markup::possible_tickers(&self.text)
    }
}

impl Body for Note {
    const KIND: &'static str = "note";

    fn complete(&self, _: NaiveDate) -> Result<(), Refusal> {
        filled(&self.text, "a thought or a link")
    }
}

impl Thing<Note> {
    pub fn date(&self) -> NaiveDate {
        self.history.first().record.recorded_at().date_naive()
    }
}

impl View<'_> {
    /// What a note has been filed as.
    pub fn filed_as(&self, note: &Thing<Note>) -> Vec<History> {
        let mut filed = self.histories_linking(Rel::DerivedFrom, &note.history, |_: &Record| true);
        filed.retain(|history| !history.is_withdrawn());
        filed
    }

    /// The latest few notes that have not been filed.
    pub fn loose_notes(&self, limit: usize) -> Page<Thing<Note>> {
        self.latest(limit, |note| self.is_loose_note(note))
    }

    fn is_loose_note(&self, note: &History) -> bool {
        // A note that was never revised or linked to is loose, and its body need not be read.
        if note.entries().len() == 1 && self.journal.linking(note.id()).is_empty() {
            return true;
        }
        !note.is_disputed()
            && Thing::of(note.clone()).is_some_and(|note| self.filed_as(&note).is_empty())
    }
}
