//! A thesis: why something is held, and what would change that.

use std::{cell::OnceCell, collections::HashSet, iter, sync::Arc};

use chrono::NaiveDate;
use serde::{Deserialize, Serialize};

use crate::{
    format::{Body, Content, Draft, Record, Rel, Source},
    kernel::{
        Act, Change, Kind, Thing, View,
        kind::{Placement, SearchRank, Sharing},
        provenance::Layer,
    },
    theses::{
        hypothesis::{Outcome, Resolution},
        note::Note,
    },
    value::{
        Digest, Refusal, Symbol,
        identity::Identity,
        refusal::{ensure, filled},
    },
};
pub use crate::{
    theses::closing::{Closing, Ending},
    value::member::Member,
};

/// A resolution is two steps from its thesis. Anything much further is not part of one.
const DEEPEST_PART: usize = 4;
const LONGEST_SLUG: usize = 60;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub struct Thesis {
    pub title: String,
    /// Markdown.
    pub narrative: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub slug: Option<String>,
    #[serde(default)]
    pub status: Status,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub symbols: Vec<Member>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub started_on: Option<NaiveDate>,
    /// In words, such as "12-18 months".
    #[serde(skip_serializing_if = "Option::is_none")]
    pub horizon: Option<String>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub assumptions: Vec<String>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub review_when: Vec<String>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub wrong_if: Vec<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub notes: Option<String>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "snake_case")]
pub enum Status {
    #[default]
    Active,
    Paused,
    Closed,
}

/// A short name from a title: its words in lower case, joined by hyphens.
pub fn slug_of(title: &str) -> String {
    let title: String = title.to_lowercase().chars().take(LONGEST_SLUG).collect();
    let words: Vec<_> =
        title.split(|c: char| !c.is_alphanumeric()).filter(|w| !w.is_empty()).collect();
    if words.is_empty() { "thesis".into() } else { words.join("-") }
}

impl Thesis {
    pub(crate) const TYPE: Kind = Kind {
        placement: Placement::Subject,
        sharing: Sharing::Argument,
        search: Some(SearchRank::Claim),
        named_by_headline: true,
        is_news: true,
        instruments: Some(instruments),
        layer: Layer::Semantic,
        text_digest: |record| record.fingerprint_of_body(),
        ..Kind::of::<Self>("Thesis")
    };
}

fn instruments(view: &View, visit: &mut dyn FnMut(&Symbol, Identity)) {
    for member in view.every_thesis().iter().flat_map(|thesis| &thesis.symbols) {
        visit(&member.symbol, Identity::default());
    }
}

impl Content for Thesis {
    fn headline(&self) -> String {
        self.title.clone()
    }

    fn symbols(&self) -> Vec<Symbol> {
        self.symbols.iter().map(|member| member.symbol.clone()).collect()
    }

    fn claimed_date(&self) -> Option<NaiveDate> {
        self.started_on
    }

    fn natural_key(&self) -> Option<String> {
        self.slug.clone()
    }
}

impl Body for Thesis {
    const KIND: &'static str = "thesis";

    fn complete(&self, _: NaiveDate) -> Result<(), Refusal> {
        filled(&self.title, "a title")?;
        filled(&self.narrative, "a sentence or two on why")?;
        let mut seen = HashSet::new();
        match self.symbols.iter().find(|member| !seen.insert(&member.symbol)) {
            Some(twice) => Err(Refusal::invalid(format!("{} is listed twice.", twice.symbol))),
            None => Ok(()),
        }
    }
}

impl Thing<Thesis> {
    /// The stated start, or the day on which it was first written.
    pub fn start(&self) -> NaiveDate {
        self.started_on.unwrap_or_else(|| self.history.first().record.recorded_at().date_naive())
    }

    pub fn is_active(&self) -> bool {
        self.status == Status::Active
    }
}

#[derive(Default)]
struct Cache {
    theses: OnceCell<Vec<Thing<Thesis>>>,
}

impl View<'_> {
    /// Active first, then paused, then closed; the newest first within each.
    pub fn theses(&self) -> Vec<Thing<Thesis>> {
        let mut theses: Vec<_> = self.every_thesis().iter().rev().cloned().collect();
        theses.sort_by_key(|thesis| thesis.status);
        theses
    }

    /// Oldest first, and those in conflict last.
    pub(crate) fn every_thesis(&self) -> &[Thing<Thesis>] {
        self.cache::<Cache>().theses.get_or_init(|| self.all::<Thesis>().listed())
    }

    pub(crate) fn active_theses(&self) -> impl Iterator<Item = Thing<Thesis>> {
        self.theses_in_use().filter(|thesis| !thesis.history.is_disputed())
    }

    /// With those in conflict, which are judged by nothing and are still why their symbols are held.
    pub(crate) fn theses_in_use(&self) -> impl Iterator<Item = Thing<Thesis>> {
        self.every_thesis().iter().filter(|thesis| thesis.is_active()).cloned()
    }

    /// Asks about each thesis that was active at the end of an earlier day, as things stood then.
    pub(crate) fn of_theses_on<T>(
        &self,
        day: NaiveDate,
        ask: impl Fn(&View, Thing<Thesis>) -> T,
    ) -> Vec<T> {
        // One that was closed before that day and not touched since need not be read again.
        let candidates = self
            .every_thesis()
            .iter()
            .filter(|thesis| thesis.is_active() || thesis.entry().seen.date_naive() >= day);
        self.back_on(day, |then| {
            let known = candidates
                .filter_map(|thesis| then.thing::<Thesis>(thesis.history.first().digest()));
            known
                .filter(|thesis| thesis.is_active() && thesis.history.current().is_some())
                .map(|thesis| ask(then, thesis))
                .collect()
        })
    }

    /// The thesis that a record is, or is part of.
    pub fn thesis_of(&self, record: &Arc<Record>) -> Option<Thing<Thesis>> {
        let parent = |digest: &Digest| self.journal.get(*digest)?.parent();
        let mut lineage = iter::successors(Some(record.digest()), parent).take(DEEPEST_PART);
        let is_thesis =
            |digest: &Digest| self.journal.get(*digest).is_none_or(|r| r.is::<Thesis>());
        lineage.find(is_thesis).and_then(|digest| self.thing(digest))
    }

    /// What [`Act::import_thesis`] would do.
    pub fn thesis_change(&self, imported: &Thesis) -> Change<Thesis> {
        match self.twin(imported).and_then(Thing::<Thesis>::of) {
            None => Change::New,
            Some(known) if imported.as_written() == known.as_written() => Change::Same(known),
            Some(known) => Change::Revises(known),
        }
    }
}

impl Thesis {
    /// A file cannot keep white space around text, so that alone is not a change.
    fn as_written(&self) -> Self {
        let trim = |text: &String| text.trim().to_owned();
        Self {
            title: trim(&self.title),
            narrative: trim(&self.narrative),
            notes: self.notes.as_ref().map(trim).filter(|notes| !notes.is_empty()),
            ..self.clone()
        }
    }
}

impl Act<'_> {
    /// Writes a new thesis under a slug that no other has, perhaps from a note whose date it keeps.
    pub fn write_thesis(
        &mut self,
        thesis: &Thesis,
        note: Option<&Thing<Note>>,
    ) -> Result<Digest, Refusal> {
        if note.is_some_and(|note| self.view().journal.is_erased(note.digest())) {
            return Err(Refusal::invalid(
                "The note that this is made from has been erased. To keep your text, copy it and \
                 write a thesis afresh.",
            ));
        }
        let base = thesis.slug.clone().unwrap_or_else(|| slug_of(&thesis.title));
        let mut thesis = Thesis { slug: Some(base.clone()), ..thesis.clone() };
        let mut number = 1;
        while self.view().twin(&thesis).is_some() {
            number += 1;
            thesis.slug = Some(format!("{base}-{number}"));
        }
        if thesis.started_on.is_none() {
            thesis.started_on = Some(note.map_or(self.view().today(), Thing::date));
        }
        self.add(Draft::new(&thesis)?.link(Rel::DerivedFrom, note.map(Thing::digest)))
    }

    /// Corrects a thesis. If that closes it, its open hypotheses are dropped.
    pub fn correct_thesis(
        &mut self,
        seen: Digest,
        thesis: &Thesis,
        reason: Option<&str>,
    ) -> Result<Digest, Refusal> {
        self.revise_thesis(seen, thesis, reason, None)
    }

    pub(crate) fn revise_thesis(
        &mut self,
        seen: Digest,
        thesis: &Thesis,
        reason: Option<&str>,
        source: Option<&Source>,
    ) -> Result<Digest, Refusal> {
        let before = self.editable::<Thesis>(seen)?;
        let taken = self
            .view()
            .twin(thesis)
            .is_some_and(|other| !before.history.contains(other.first().digest()));
        ensure(!taken, "Another thesis already has that short name.")?;
        let revision = self.correct_with(seen, thesis, reason, source)?;
        if thesis.status == Status::Closed && before.status != Status::Closed {
            self.drop_open_cases(&before)?;
        }
        Ok(revision)
    }

    fn drop_open_cases(&mut self, thesis: &Thing<Thesis>) -> Result<(), Refusal> {
        let note = Some("The thesis was closed.".into());
        let dropped = Resolution { note, ..Resolution::new(Outcome::Dropped, self.view().today()) };
        for case in self.view().cases(thesis).iter().filter(|case| case.is_open()) {
            self.add(Draft::new(&dropped)?.part_of(case.hypothesis.digest()))?;
        }
        Ok(())
    }

    /// Adds a thesis from a file: a new one, a revision of a known slug, or nothing.
    pub fn import_thesis(&mut self, thesis: &Thesis, source: &Source) -> Result<Digest, Refusal> {
        match self.view().thesis_change(thesis) {
            Change::New => match self.leaves_erased(std::slice::from_ref(thesis)) {
                Some(erased) => Ok(erased),
                None => self.add(Draft::new(thesis)?.source(Some(source))),
            },
            Change::Revises(known) => {
                let reason = source.title.as_ref().map(|name| format!("Imported from {name}"));
                self.revise_thesis(known.digest(), thesis, reason.as_deref(), Some(source))
            }
            Change::Same(known) => {
                self.repeat(&known.history);
                Ok(known.id())
            }
        }
    }
}
