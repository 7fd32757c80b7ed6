//! Notes from files. The same file again adds nothing, and a changed file is a revision.
//!
//! A file is the same if it says what a file said before, whatever its name and whatever has been
//! done to the note since. It has changed if it has that file's name, and states the same date or
//! keeps most of its words. Anything less is a new note: a copy is a smaller harm than a note written over.

use std::{cmp::Reverse, collections::BTreeSet};

use chrono::NaiveDate;
use foldhash::{HashMap, HashSet};
use serde::{Deserialize, Serialize};
use serde_json::json;

use super::{Note, dated};
use crate::{
    format::{Body, Draft, Source, summary::FILE_TEXT},
    kernel::{Act, Entry, Thing, View, trust::Role},
    value::{Digest, Refusal},
};

/// Fewer than this may be in another note by chance.
const FEW_WORDS: usize = 15;
/// How many in ten of a note's words a later wording keeps.
const MOST_WORDS: usize = 6;
const NEARLY_ALL_WORDS: usize = 9;

/// A note as a file states it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Imported {
    pub origin: Origin,
    pub date: Option<NaiveDate>,
    pub note: Note,
}

/// Where a note was. A path has `/` between its folders.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Origin {
    File(String),
    /// One row of the table at this path.
    Row(String),
    Pasted,
}

/// What importing does with one note.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Effect {
    New,
    /// It is new, and has no date, or one that is still to come.
    NeedsDate,
    Revises(Thing<Note>),
    /// The journal has it, in this record.
    Known(Digest),
    /// An earlier note of the same import says the same.
    Repeated,
    /// The user erased it, so it stays out.
    Erased,
}

impl Origin {
    pub fn path(&self) -> Option<&str> {
        match self {
            Self::File(path) | Self::Row(path) => Some(path),
            Self::Pasted => None,
        }
    }
}

impl Effect {
    pub fn writes(&self) -> bool {
        matches!(self, Self::New | Self::NeedsDate | Self::Revises(_))
    }
}

impl Imported {
    pub fn new(origin: Origin, date: Option<NaiveDate>, text: &str) -> Self {
        Self { origin, date, note: Note { text: text.trim().into() } }
    }

    /// Stored notes hold this, so it must stay the same to the letter.
    fn digest(&self) -> Digest {
        digest_of(self.date, &self.note)
    }

    fn date_by(&self, today: NaiveDate) -> Option<NaiveDate> {
        self.date.filter(|date| *date <= today)
    }

    /// Whether it is a later wording of `known`, which came from a file of the same name.
    fn follows(&self, known: &FromFile) -> bool {
        match &self.origin {
            Origin::File(path) => {
                let is_alike = match self.date {
                    // A file that is chosen alone could be from any folder.
                    Some(date) if date == known.date => {
                        (path.contains('/') && known.path.contains('/'))
                            || keeps_words(&self.note, &known.stated, MOST_WORDS)
                    }
                    // A log's entries share most of their words, and differ by their dates.
                    Some(_) => keeps_words(&self.note, &known.stated, NEARLY_ALL_WORDS),
                    None => keeps_words(&self.note, &known.stated, MOST_WORDS),
                };
                is_same_place(path, &known.path) && is_alike
            }
            Origin::Row(path) => {
                let tickers = |note: &Note| note.tickers(&BTreeSet::new()).pop();
                let is_alike = match self.date {
                    Some(date) => date == known.date,
                    None => keeps_words(&self.note, &known.stated, MOST_WORDS),
                };
                is_same_place(path, &known.path)
                    && is_alike
                    && tickers(&self.note) == tickers(&known.stated)
            }
            Origin::Pasted => false,
        }
    }
}

/// Headings are left out, since they come from a file's name or a template.
fn words(note: &Note) -> HashSet<String> {
    let prose = note.text.lines().filter(|line| !line.starts_with('#'));
    let words = prose.flat_map(|line| line.split(|c: char| !c.is_alphanumeric()));
    words.filter(|word| !word.is_empty()).map(str::to_lowercase).collect()
}

/// So many `in_ten`, unless they are few and lost among many more.
fn keeps_words(later: &Note, earlier: &Note, in_ten: usize) -> bool {
    let (later, earlier) = (words(later), words(earlier));
    let kept = earlier.intersection(&later).count();
    kept > 0
        && kept * 10 >= earlier.len() * in_ten
        && (kept >= FEW_WORDS || kept * 4 >= later.len())
}

fn digest_of(date: Option<NaiveDate>, note: &Note) -> Digest {
    Digest::of(json!([date, note.text]).to_string())
}

fn file_name(path: &str) -> &str {
    path.rsplit('/').next().unwrap_or(path)
}

/// A file may be chosen alone one day, and with the folders above it the next.
fn is_same_place(one: &str, other: &str) -> bool {
    one.rsplit('/').zip(other.rsplit('/')).all(|(one, other)| one == other)
}

/// A note in the journal, as a file last stated it.
struct FromFile {
    note: Thing<Note>,
    path: String,
    date: NaiveDate,
    stated: Note,
}

impl FromFile {
    fn of(note: &Thing<Note>) -> Option<Self> {
        note.history.entries().iter().rev().find_map(|entry| {
            let record = &entry.record;
            Some(Self {
                path: record.source().filter(|source| source.kind == "file")?.title?,
                date: record.observed_at()?.date_naive(),
                stated: Note::clone(&*record.body::<Note>()?),
                note: note.clone(),
            })
        })
    }
}

impl Thing<Note> {
    /// Whether it came from a file, and no longer says what that did.
    pub fn is_edited_since_import(&self) -> bool {
        FromFile::of(self).is_some_and(|from_file| from_file.stated != *self.body)
    }
}

/// The journal's notes, by what can tell that a file is one of them.
#[derive(Default)]
struct Index {
    /// By the digest of a wording: its thing and its record.
    wordings: HashMap<Digest, (Digest, Digest)>,
    by_file_name: HashMap<String, Vec<FromFile>>,
    erased: HashSet<Digest>,
}

impl Index {
    fn of(view: &View) -> Self {
        let erased = view.tombstones().into_iter().filter_map(|tombstone| tombstone.text_digest);
        let mut index = Self { erased: erased.collect(), ..Self::default() };
        let histories = view.histories_of(view.journal.of_kind(Note::KIND));
        for note in histories.filter(|it| !it.is_shared()).filter_map(Thing::<Note>::of) {
            index.add(&note);
        }
        index
    }

    fn add(&mut self, note: &Thing<Note>) {
        // An edit inherits the digest, and the first record to have it is the file's own.
        for entry in note.history.entries() {
            if let Some(wording) = entry.record.file_text() {
                self.wordings.entry(wording).or_insert((note.id(), entry.digest()));
            }
        }
        if note.history.is_withdrawn() {
            return;
        }
        // A typed note comes back as a file in an export.
        let current = digest_of(Some(note.date()), note);
        self.wordings.entry(current).or_insert((note.id(), note.digest()));
        if let Some(from_file) = FromFile::of(note) {
            let name = file_name(&from_file.path).to_owned();
            self.by_file_name.entry(name).or_default().push(from_file);
        }
    }

    /// The note that `imported` revises, among those that no other file has `claimed`. Of several,
    /// it is the one with most of its words.
    fn revised_by(&self, imported: &Imported, claimed: &HashSet<Digest>) -> Option<&FromFile> {
        let namesakes = self.by_file_name.get(file_name(imported.origin.path()?))?;
        let is_revised =
            |known: &&FromFile| imported.follows(known) && !claimed.contains(&known.note.id());
        let own = words(&imported.note);
        let shared = |known: &&FromFile| Reverse(words(&known.stated).intersection(&own).count());
        namesakes.iter().filter(is_revised).min_by_key(shared)
    }

    /// The note that each changed file revises, by its digest. Those that keep a note's words
    /// choose first, so that a new row does not take the place of an edited one.
    fn revisions(&self, notes: &[Imported], digests: &[Digest]) -> HashMap<Digest, &Thing<Note>> {
        // What one file still says cannot be what another has changed.
        let known = digests.iter().filter_map(|digest| self.wordings.get(digest));
        let mut claimed: HashSet<_> = known.map(|(thing, _)| *thing).collect();
        let mut revisions = HashMap::default();
        for must_keep_words in [true, false] {
            for (imported, digest) in notes.iter().zip(digests) {
                let is_placed = self.wordings.contains_key(digest)
                    || self.erased.contains(digest)
                    || revisions.contains_key(digest);
                if !is_placed
                    && let Some(known) = self.revised_by(imported, &claimed)
                    && (!must_keep_words || keeps_words(&imported.note, &known.stated, MOST_WORDS))
                {
                    claimed.insert(known.note.id());
                    revisions.insert(*digest, &known.note);
                }
            }
        }
        revisions
    }
}

impl View<'_> {
    /// What [`Act::import_notes`] would do with each.
    pub fn effects_of_notes(&self, notes: &[Imported]) -> Vec<Effect> {
        let index = Index::of(self);
        let digests: Vec<_> = notes.iter().map(Imported::digest).collect();
        let revisions = index.revisions(notes, &digests);
        let mut seen = HashSet::default();
        let effect = |(imported, digest): (&Imported, Digest)| {
            if !seen.insert(digest) {
                Effect::Repeated
            } else if let Some((_, record)) = index.wordings.get(&digest) {
                self.only_agents(*record).map_or(Effect::Known(*record), Effect::Revises)
            } else if index.erased.contains(&digest) {
                Effect::Erased
            } else if let Some(&note) = revisions.get(&digest) {
                Effect::Revises(note.clone())
            } else if imported.date_by(self.today()).is_some() {
                Effect::New
            } else {
                Effect::NeedsDate
            }
        };
        notes.iter().zip(digests).map(effect).collect()
    }

    /// The note, if the user reads a journal in which only an agent's key has written it. Their
    /// own import then makes it their own.
    fn only_agents(&self, record: Digest) -> Option<Thing<Note>> {
        let is_agents = |entry: &Entry| self.trust.role(entry.record.author()) == Some(Role::Agent);
        let note = self.thing::<Note>(record).filter(|_| self.trust.agent().is_none())?;
        note.history.entries().iter().all(is_agents).then_some(note)
    }
}

impl Act<'_> {
    /// Writes those that are new or changed, and returns their records. `date_for` gives the user's
    /// date for a note that [needs one](Effect::NeedsDate).
    pub fn import_notes(
        &mut self,
        notes: &[Imported],
        date_for: impl Fn(&Imported) -> Result<NaiveDate, Refusal>,
    ) -> Result<Vec<Digest>, Refusal> {
        let view = self.view();
        let mut written = Vec::new();
        for (imported, effect) in notes.iter().zip(view.effects_of_notes(notes)) {
            let stated = imported.date_by(view.today());
            match effect {
                Effect::New | Effect::NeedsDate => {
                    let date = stated.map_or_else(|| date_for(imported), Ok)?;
                    self.ensure_has_come(date)?;
                    written.push(self.add(draft(imported, date)?)?);
                }
                Effect::Revises(known) => {
                    let draft = draft(imported, stated.unwrap_or(known.date()))?;
                    let reason = imported.origin.path().map(|path| format!("Imported from {path}"));
                    written.push(self.supersede(&known.history, draft, &[], reason.as_deref())?);
                }
                Effect::Known(record) => self.repeat_records([record]),
                Effect::Repeated | Effect::Erased => {}
            }
        }
        Ok(written)
    }
}

fn draft(imported: &Imported, date: NaiveDate) -> Result<Draft<'_>, Refusal> {
    let source = imported.origin.path().map(Source::file);
    let draft = Draft::new(&imported.note)?.source(source.as_ref());
    Ok(dated(draft, date).with(FILE_TEXT, Some(json!(imported.digest()))))
}
