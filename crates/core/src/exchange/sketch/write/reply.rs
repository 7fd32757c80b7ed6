//! Writing an assistant's reply, which may be partly wrong and may have been pasted before.
//!
//! A repeat is told by what it would write, never by the text that it came in. So it does not
//! matter how a reply was wrapped, cut into parts or ordered.

use std::sync::Arc;

use chrono::NaiveDate;
use serde_json::json;

use super::{Ids, Writer};
use crate::{
    exchange::sketch::Sketch,
    format::{Record, diff},
    kernel::{Act, View},
    market::metric::Metric,
    value::{Digest, Refusal, refusal::ensure},
};

/// After this long, a reading with no date is another one, even if its value is the same.
const SAME_READING_DAYS: i64 = 7;

/// What came of one record of a reply.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Fate {
    Written,
    /// The journal had it already.
    Known,
    /// This act had written it already.
    Repeated,
    Refused(Refusal),
}

impl Act<'_> {
    /// Writes, as the words of `author`, each sketch that is new and can be written. The caller
    /// then gives the reply its receipt, which lists the repeats too.
    pub fn quote_reply(&mut self, author: &str, sketches: &[Sketch]) -> Result<Vec<Fate>, Refusal> {
        let mut ids = Ids::new();
        self.quoting(Some(author));
        let fates = self.steps(sketches, |act, sketch| {
            Ok(match quote(act, sketch, &mut ids) {
                Ok(fate) => fate,
                // A correction that waits in the inbox, or has been accepted.
                Err(Refusal::Unchanged) => Fate::Known,
                Err(why) => Fate::Refused(why),
            })
        });
        self.quoting(None);
        fates
    }
}

/// Leaves `act` as it was, unless the sketch is written or repeated.
fn quote<'s>(act: &mut Act, sketch: &'s Sketch, ids: &mut Ids<'s>) -> Result<Fate, Refusal> {
    let id = sketch.id.as_deref().map(|id| id.trim_start_matches('@'));
    let mut trial = act.fork();
    let digest = Writer { act: &mut trial, ids }.write(&sketch.what)?;
    trial.would_count()?;
    let written = &trial.new_records()[act.new_records().len()..];
    let earlier = match written.iter().find(|record| record.digest() == digest) {
        Some(record) => act.view().quoted_before(record, sketch),
        None => Some(digest),
    };
    if let Some(id) = id {
        let digest = earlier.unwrap_or(digest);
        ensure(*ids.entry(id).or_insert(digest) == digest, "Two records have the same id.")?;
    }
    let Some(earlier) = earlier else {
        *act = trial;
        return Ok(Fate::Written);
    };
    act.repeat_records([earlier]);
    Ok(if act.written().contains(&earlier) { Fate::Repeated } else { Fate::Known })
}

impl View<'_> {
    /// A record in someone else's words that stands, and says what `new` says about the same thing.
    /// An opinion that a later one has overtaken no longer stands.
    fn quoted_before(&self, new: &Record, sketch: &Sketch) -> Option<Digest> {
        let subject = self.subject_of(new);
        // A second reading of one day is written as a revision of the first.
        let is_reread = |old: &Record| {
            new.is::<Metric>()
                && !new.withdrawn()
                && new.predecessors().any(|it| it == old.digest())
        };
        let is_beside = |old: &&Arc<Record>| {
            old.is_second_hand()
                && old.summary().symbols == new.summary().symbols
                && (self.subject_of(old) == subject || is_reread(old))
                && self.counted(old).is_some()
                && self.history(old.digest()).is_some_and(|history| !history.is_withdrawn())
        };
        let mut earlier: Vec<_> =
            self.journal.of_kind(new.kind()).iter().filter(is_beside).collect();
        if new.is_of_kind(|kind| kind.is_opinion) {
            let latest = earlier.iter().map(|old| old.recorded_at()).max();
            earlier.retain(|old| Some(old.recorded_at()) == latest);
        }
        let given = json!(sketch).to_string();
        if let Some(day) = undated_reading(new, &given) {
            earlier.retain(|old| {
                (day - old.recorded_at().date_naive()).num_days() < SAME_READING_DAYS
            });
        }
        let said = words_of(new, &given);
        earlier.into_iter().find(|old| words_of(old, &given) == said).map(|old| old.digest())
    }

    /// The thing that a record is part of, or revises.
    fn subject_of(&self, record: &Record) -> Option<Digest> {
        let named = record.parent().or_else(|| record.predecessors().next())?;
        Some(self.history(named)?.id())
    }
}

/// The day that a reading took from its pasting, where the assistant had `given` none.
fn undated_reading(record: &Record, given: &str) -> Option<NaiveDate> {
    let day = record.body::<Metric>()?.date;
    (!given.contains(&day.to_string())).then_some(day)
}

/// A date that the assistant had not `given` was worked out from the day of pasting, and is left out.
fn words_of(record: &Record, given: &str) -> Vec<diff::Field> {
    let mut fields = diff::fields(record);
    fields.retain(|field| field.text.parse::<NaiveDate>().is_err() || given.contains(&field.text));
    fields
}
