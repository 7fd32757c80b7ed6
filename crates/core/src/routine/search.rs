//! Finding words in what the journal holds. What is in quarantine or undone is never found.

use foldhash::HashSet;
use serde_json::Value;

use crate::{
    calls::{decision::Decision, lesson::Lesson, score::Score},
    format::{Body, diff},
    inquiry::{
        report::Report,
        research::{self, Finding, Question},
    },
    kernel::{Entry, Page, Revision, View},
    routine::timeline::Event,
    theses::{
        assessment::Assessment,
        evidence::Evidence,
        hypothesis::{Hypothesis, Resolution},
        note::Note,
        thesis::{Closing, Thesis},
    },
    value::Symbol,
};

/// The types that hold prose, in the order in which their results are listed.
pub(crate) const SEARCHED: [&str; 19] = [
    Thesis::KIND,
    Hypothesis::KIND,
    Note::KIND,
    Evidence::KIND,
    Report::KIND,
    Assessment::KIND,
    Resolution::KIND,
    Closing::KIND,
    Score::KIND,
    Decision::KIND,
    Lesson::KIND,
    Question::KIND,
    Finding::KIND,
    research::Goal::KIND,
    research::Constraint::KIND,
    research::Assumption::KIND,
    research::Observation::KIND,
    research::Test::KIND,
    research::Method::KIND,
];

impl View<'_> {
    /// Things that contain every word of `query`, in any letter case. Earlier wording is found
    /// too, where what holds now does not match.
    pub fn search(&self, query: &str, limit: usize) -> Page<Event> {
        let Page { items, total } = Page::cut(self.matches(query), limit);
        let mut items: Vec<_> = items.into_iter().map(|entry| self.event(entry)).collect();
        items.sort_by_key(|event| event.state != Some(Revision::Current));
        Page { items, total }
    }

    /// The latest matching revision of each thing, by type and then newest first.
    pub fn matches(&self, query: &str) -> Vec<Entry> {
        let query = query.to_lowercase();
        let words: Vec<_> = query.split_whitespace().collect();
        let mut hits: Vec<Entry> = Vec::new();
        for kind in SEARCHED.into_iter().filter(|_| !words.is_empty()) {
            let matching =
                self.journal.of_kind(kind).iter().rev().filter(|record| {
                    words.iter().all(|word| record.summary().words.contains(word))
                });
            let mut entries: Vec<_> = matching.filter_map(|record| self.counted(record)).collect();
            // The user's own words come before an agent's proposal for them.
            let is_offered = |entry: &Entry| {
                entry.voice != crate::kernel::Voice::User && entry.record.is_revision()
            };
            entries.sort_by(|one, other| {
                is_offered(one).cmp(&is_offered(other)).then_with(|| other.compare(one))
            });
            let mut things = HashSet::default();
            hits.extend(entries.into_iter().filter(|entry| {
                self.journal.stands_alone(&entry.record) || things.insert(entry.record.identity())
            }));
        }
        hits
    }

    pub fn search_symbols(&self, query: &str) -> Vec<Symbol> {
        let Ok(start) = query.parse::<Symbol>() else { return Vec::new() };
        self.known_symbols()
            .into_iter()
            .filter(|symbol| symbol.as_str().starts_with(start.as_str()))
            .collect()
    }
}

/// What a record can be found by.
pub(crate) fn words(kind: &str, record: &Value) -> String {
    let said = record["body"].as_object().filter(|_| SEARCHED.contains(&kind)).map(|body| {
        let source = Some(&record["source"]).filter(|source| source["type"] != "file");
        body.iter()
            .filter(|(key, _)| *key != "file")
            .map(|(_, value)| value)
            .chain(source)
            .map(diff::text)
            .collect::<Vec<_>>()
            .join("\n")
    });
    said.unwrap_or_default().to_lowercase()
}
