//! A note: any thought or link, to be filed later or never.
//!
//! A note from before the day on which it was stored gives its own date in `observed_at`. It is
//! listed under that date and marked as back-dated; what the journal knew on a past day is the same.

mod importing;

use std::{cell::OnceCell, cmp::Reverse, collections::BTreeSet};

use chrono::{NaiveDate, NaiveTime, TimeDelta};
use serde::{Deserialize, Serialize};
use serde_json::json;

pub use self::importing::{Effect, Imported, Origin};
use crate::{
    format::{Body, Content, Draft, Record, Rel},
    kernel::{
        Act, History, Kind, Page, Thing, View,
        kind::{Placement, SearchRank},
        provenance::Layer,
    },
    value::{
        Digest, Instant, Refusal, Symbol, markup,
        refusal::{ensure, filled},
    },
};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub struct Note {
    pub text: String,
}

impl Note {
    pub(crate) const TYPE: Kind = Kind {
        is_commentary: true,
        placement: Placement::Anywhere,
        search: Some(SearchRank::Note),
        is_news: true,
        layer: Layer::Working,
        is_observation: true,
        lends_its_date: true,
        text_digest: |record| record.file_text(),
        ..Kind::of::<Self>("Note")
    };

    /// The Markdown heading with which it starts.
    pub fn title(&self) -> Option<&str> {
        let title = self.text.lines().next()?.strip_prefix("# ")?.trim();
        (!title.is_empty()).then_some(title)
    }

    /// What follows its title.
    pub fn body(&self) -> &str {
        match self.title() {
            Some(_) => self.text.split_once('\n').map_or("", |(_title, body)| body.trim()),
            None => self.text.trim(),
        }
    }

    /// Each once, in order: any `$WORD`, and the words in capitals that are `known`.
    pub fn tickers(&self, known: &BTreeSet<Symbol>) -> Vec<Symbol> {
        markup::tickers(&self.text, &|symbol| known.contains(symbol))
    }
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

/// When a note was written: at the time that it gives, or else when it was first stored.
fn written_at(note: &History) -> Instant {
    let stored = note.first().record.recorded_at();
    note.shown().record.observed_at().unwrap_or(stored)
}

/// Gives a note a date of its own. Noon in UTC is that day nearly everywhere, and is the same on
/// every device.
fn dated(draft: Draft, date: NaiveDate) -> Draft {
    let noon = date.and_time(NaiveTime::MIN + TimeDelta::hours(12)).and_utc();
    draft.with("observed_at", Some(json!(noon)))
}

impl Thing<Note> {
    pub fn date(&self) -> NaiveDate {
        self.written_at().date_naive()
    }

    pub(crate) fn written_at(&self) -> Instant {
        written_at(&self.history)
    }
}

#[derive(Default)]
struct Cache {
    loose: OnceCell<Vec<History>>,
}

impl View<'_> {
    /// What a note has been filed as.
    pub fn filed_as(&self, note: &Thing<Note>) -> Vec<History> {
        let mut filed = self.histories_linking(Rel::DerivedFrom, &note.history, |_: &Record| true);
        filed.retain(|history| !history.is_withdrawn());
        filed
    }

    /// The latest few notes that have not been filed, by their own dates.
    pub fn loose_notes(&self, limit: usize) -> Page<Thing<Note>> {
        let notes = self.cache::<Cache>().loose.get_or_init(|| {
            let mut notes = self.listed(Note::KIND);
            notes.retain(|it| it.shown().record.summary().is_readable && self.is_loose_note(it));
            notes.reverse();
            notes.sort_by_cached_key(|note| Reverse(written_at(note)));
            notes
        });
        let items = notes.iter().take(limit).cloned().filter_map(Thing::of).collect();
        Page { items, total: notes.len() }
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

impl Act<'_> {
    /// Writes a note. `date` is for one that was not written today.
    pub fn write_note(&mut self, note: &Note, date: Option<NaiveDate>) -> Result<Digest, Refusal> {
        let draft = Draft::new(note)?;
        match date.filter(|date| *date != self.view().today()) {
            Some(date) => {
                self.ensure_has_come(date)?;
                self.add(dated(draft, date))
            }
            None => self.add(draft),
        }
    }

    /// Corrects a note's words or its date.
    pub fn correct_note(
        &mut self,
        seen: Digest,
        note: &Note,
        date: NaiveDate,
        reason: Option<&str>,
    ) -> Result<Digest, Refusal> {
        if self.editable::<Note>(seen)?.date() == date {
            return self.correct(seen, note, reason);
        }
        self.ensure_has_come(date)?;
        self.correct_and(seen, note, reason, |draft| dated(draft, date))
    }

    fn ensure_has_come(&self, date: NaiveDate) -> Result<(), Refusal> {
        ensure(date <= self.view().today(), "A note cannot be dated in the future.")
    }
}
