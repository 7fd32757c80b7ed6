//! Everything in the order in which the journal learned it.

use std::{collections::HashSet, sync::Arc};

use crate::{
    format::{Record, Rel},
    kernel::{Entry, History, Page, Revision, Thing, View, Voice},
    theses::thesis::Thesis,
    value::{Did, Digest, Symbol},
};

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Filter {
    pub thesis: Option<Digest>,
    pub symbol: Option<Symbol>,
    pub author: Option<Author>,
    pub kind: Option<String>,
    pub revision: Option<Revision>,
    pub state: Option<crate::inquiry::state::State>,
    /// Fetched closes come daily, and would crowd everything else out.
    pub without_prices: bool,
}

impl Filter {
    /// What was written about a symbol.
    pub fn mentioning(symbol: &Symbol) -> Self {
        Self { symbol: Some(symbol.clone()), without_prices: true, ..Self::default() }
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Author {
    /// On any of their devices.
    User,
    Key(Did),
}

#[derive(Clone, Debug, PartialEq)]
pub struct Event {
    pub entry: Entry,
    /// Absent for a revision that has no effect, such as a peer's of the user's record.
    pub state: Option<Revision>,
    pub history: Option<History>,
    pub thesis: Option<Thing<Thesis>>,
}

impl Event {
    /// Whether it is a thought about the symbol or its thesis, as against data or another symbol's score.
    pub fn is_about_reasons(&self, view: &View, symbol: &Symbol) -> bool {
        let record = &self.entry.record;
        let about = record.body::<crate::calls::score::Score>().map(|score| score.symbol.clone());
        let about = about.or(record
            .body::<crate::calls::decision::Decision>()
            .map(|decision| decision.symbol.clone()));
        let of_another = about.is_some_and(|own| !view.names().same(&own, symbol));
        self.state.is_some() && !of_another && record.is_of_kind(|kind| kind.search.is_some())
    }
}

impl View<'_> {
    /// Newest first.
    pub fn timeline(&self, filter: &Filter, limit: usize) -> Page<Event> {
        let tags = filter.symbol.as_ref().map(|symbol| self.names().tags(symbol));
        let records: Vec<&Arc<Record>> = match (filter.thesis, &tags, &filter.kind) {
            (Some(thesis), ..) => self.records_under(thesis),
            (None, Some(tags), _) => self.journal.mentioning(tags).collect(),
            (None, None, Some(kind)) => self.journal.of_kind(kind).iter().collect(),
            (None, None, None) => self.journal.records().collect(),
        };
        let names_it = |record: &&Arc<Record>| {
            tags.as_ref().is_none_or(|tags| record.summary().mentions(tags))
        };
        let entries =
            records.into_iter().filter(names_it).filter_map(|record| self.counted(record));
        let mut items: Vec<_> = entries.filter(|entry| self.passes(entry, filter)).collect();
        let total = items.len();
        // Within one act, the whole comes before its parts.
        let order = |entry: &Entry| {
            (
                entry.record.recorded_at(),
                crate::kernel::kind_names().position(|kind| kind == entry.record.kind()),
                entry.digest(),
            )
        };
        let latest_first = |one: &Entry, other: &Entry| {
            other.seen.cmp(&one.seen).then_with(|| order(other).cmp(&order(one)))
        };
        if total > limit {
            items.select_nth_unstable_by(limit, latest_first);
            items.truncate(limit);
        }
        items.sort_by(latest_first);
        Page { items: items.into_iter().map(|entry| self.event(entry)).collect(), total }
    }

    fn passes(&self, entry: &Entry, filter: &Filter) -> bool {
        let record = &entry.record;
        let by = |author| match author {
            Author::User => entry.voice == Voice::User,
            Author::Key(key) => record.author() == key,
        };
        filter.kind.as_ref().is_none_or(|kind| record.kind() == kind)
            && !(filter.without_prices && record.is::<crate::market::prices::Prices>())
            && filter.author.is_none_or(by)
            && filter
                .revision
                .is_none_or(|revision| self.event(entry.clone()).state == Some(revision))
            && filter.state.is_none_or(|state| self.condition(entry).state == state)
    }

    pub fn event(&self, entry: Entry) -> Event {
        let history =
            self.history(entry.digest()).filter(|history| history.contains(entry.digest()));
        // A peer's word on keys, or on the user's own things, changes nothing here.
        let on_ours = entry
            .record
            .parent()
            .and_then(|parent| self.history(parent))
            .is_some_and(|parent| !parent.is_shared());
        let idle = entry.voice == Voice::Peer
            && (on_ours
                || crate::kernel::kind::named(entry.record.kind())
                    .is_some_and(|kind| kind.owner_only));
        let state = history.as_ref().filter(|_| !idle).map(|history| history.state_of(&entry));
        Event { thesis: self.thesis_of(&entry.record), entry, state, history }
    }

    /// Every revision of a thesis and of its parts, and whatever is derived from any of them.
    fn records_under(&self, thesis: Digest) -> Vec<&Arc<Record>> {
        let mut next: Vec<_> = self.history(thesis).into_iter().flat_map(|h| h.digests()).collect();
        let mut found = HashSet::new();
        while let Some(digest) = next.pop() {
            if found.insert(digest) {
                let hangs = |r: &&Arc<Record>| {
                    r.linked(Rel::PartOf).chain(r.linked(Rel::DerivedFrom)).any(|to| to == digest)
                };
                next.extend(
                    self.journal.linking(digest).iter().filter(hangs).map(|record| record.digest()),
                );
            }
        }
        found.into_iter().filter_map(|digest| self.journal.get(digest)).collect()
    }
}
