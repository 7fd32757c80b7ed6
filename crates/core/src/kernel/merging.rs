//! What differs between revisions, and what accepting an offer makes of the one that holds.
//!
//! An offer changes the fields in which it differs from the revision that it started from. Every
//! other field stays as it holds now, so corrections that were written apart do not undo each other.

use std::collections::BTreeSet;

use serde_json::Value;

use crate::{
    format::{
        Draft, Record,
        diff::{self, FieldChange},
    },
    kernel::{History, View},
    value::Digest,
};

/// The keys that are not merged as one field.
const NOT_FIELDS: [&str; 5] = ["author", "recorded_at", "salt", "withdrawn", "body"];

/// What accepting a proposal, or a record in quarantine, would do.
#[derive(Clone, Debug, PartialEq)]
pub struct Acceptance {
    /// What it would change of the revision that holds, if one does.
    pub changes: Option<Vec<FieldChange>>,
    /// The labels of the fields that were corrected after it was written, and that it would replace.
    pub overwrites: Vec<String>,
    /// It was written apart from what holds, as another copy of the same fact, and replaces it whole.
    pub(crate) is_rival: bool,
    record: Value,
}

impl Acceptance {
    pub(crate) fn draft(self) -> Draft<'static> {
        Draft::of_value(self.record)
    }
}

impl View<'_> {
    /// The wording, times and links in which two revisions differ.
    pub fn changes_between(&self, before: &Record, after: &Record) -> Vec<FieldChange> {
        let mut changes = diff::between(before, after);
        changes.extend(diff::times_between(before, after));
        let old: BTreeSet<_> = before.links().collect();
        let new: BTreeSet<_> = after.links().collect();
        let relations: BTreeSet<_> = old.symmetric_difference(&new).map(|(rel, _)| *rel).collect();
        changes.extend(relations.into_iter().map(|rel| FieldChange {
            label: diff::label(rel),
            before: self.headlines_linked(before, rel),
            after: self.headlines_linked(after, rel),
        }));
        changes
    }

    fn headlines_linked(&self, record: &Record, rel: &str) -> String {
        let headline =
            |to: Digest| self.journal.get(to).map_or_else(|| to.short(), |it| it.headline());
        let targets = record.links().filter(|(name, _)| *name == rel);
        targets.map(|(_, to)| headline(to)).collect::<Vec<_>>().join("\n")
    }

    /// Nothing, unless `offer` could be accepted.
    pub fn acceptance(&self, offer: Digest) -> Option<Acceptance> {
        self.offered(offer).map(|offered| self.acceptance_in(&offered))
    }

    /// For a history from [`View::offered`].
    pub(crate) fn acceptance_in(&self, offered: &History) -> Acceptance {
        let offer = &offered.heads()[0].record;
        // What is left of an acceptance that was taken back says nothing of its own.
        let held = offered.heads().get(1).filter(|held| held.annuls().is_empty());
        let whole = Acceptance {
            changes: held.map(|held| self.changes_between(&held.record, offer)),
            overwrites: Vec::new(),
            is_rival: false,
            record: Draft::restating(offer).record,
        };
        let Some(held) = held else { return whole };
        let Some(base) = offered.common_base(held, offer, self) else {
            return Acceptance { is_rival: true, ..whole };
        };
        if diff::says_the_same(base, &held.record) {
            return whole;
        }
        self.merged(base, &held.record, offer).unwrap_or_else(|| {
            let corrected = self.changes_between(base, &held.record);
            Acceptance { overwrites: corrected.into_iter().map(|it| it.label).collect(), ..whole }
        })
    }

    /// Nothing, if the two sets of changes make no record that could be written.
    fn merged(&self, base: &Record, held: &Record, offer: &Record) -> Option<Acceptance> {
        let mut record = Draft::restating(held).record;
        let mut clashes = Vec::new();
        if !diff::says_the_same(base, offer) {
            // Withdrawing a thing and correcting it cannot both hold.
            if base.is_erased() || held.withdrawn() != offer.withdrawn() {
                return None;
            }
            let [base, held, offer] = [base, held, offer].map(comparable);
            clashes =
                merge(&base["body"], &held["body"], &offer["body"], record.get_mut("body")?, &[])?;
            clashes.extend(merge(&base, &held, &offer, &mut record, &NOT_FIELDS)?);
        }
        let result = Record::from_value(&record).ok()?;
        result.content().ok()?;
        (result.declared()?.body.complete)(&result, self.today()).ok()?;
        Some(Acceptance {
            changes: Some(self.changes_between(held, &result)),
            overwrites: clashes.iter().map(|key| diff::label(key)).collect(),
            is_rival: false,
            record,
        })
    }
}

/// What a revision hands on, with its body's defaults spelled out.
fn comparable(record: &Record) -> Value {
    Draft::copy(record).with("body", diff::with_defaults(record).get("body").cloned()).record
}

/// Puts `into` each key that `offer` changed since `base`, and gives those that `held` changed
/// to something else. Nothing, unless they are objects.
fn merge(
    base: &Value,
    held: &Value,
    offer: &Value,
    into: &mut Value,
    apart_from: &[&str],
) -> Option<Vec<String>> {
    let into = into.as_object_mut()?;
    let spelled = offer.as_object()?;
    let keys: BTreeSet<_> = base.as_object()?.keys().chain(spelled.keys()).collect();
    let mut clashes = Vec::new();
    for key in keys.into_iter().filter(|key| !apart_from.contains(&key.as_str())) {
        let [base, held, offer] = [base, held, offer].map(|object| given(&object[key]));
        if offer == base {
            continue;
        }
        if held != base && held != offer {
            clashes.push(key.clone());
        }
        match spelled.get(key) {
            Some(value) => into.insert(key.clone(), value.clone()),
            None => into.remove(key),
        };
    }
    Some(clashes)
}

/// One writer leaves an empty field out, and another spells it.
fn given(value: &Value) -> Option<&Value> {
    let is_empty = value.is_null() || value.as_array().is_some_and(Vec::is_empty);
    (!is_empty).then_some(value)
}
