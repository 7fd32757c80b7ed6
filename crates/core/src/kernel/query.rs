//! Asking a view for things: by type, by link, by digest, or by the fact that they state.

use std::{rc::Rc, sync::Arc};

use foldhash::HashSet;

use crate::{
    format::{Body, Record, Rel, summary},
    kernel::{Change, Found, History, Page, Thing, View, recall::Keyed},
    value::Digest,
};

/// The digests by which a thing can be named, and the records that link to one of them.
struct Linkers {
    digests: HashSet<Digest>,
    records: Vec<Arc<Record>>,
}

#[derive(Default)]
struct Cache {
    /// By a history's last revision and its length.
    linkers: Keyed<(Digest, usize), Rc<Linkers>>,
}

impl View<'_> {
    /// The things of one type in the user's own journal, agents' included.
    pub fn all<B: Body>(&self) -> Found<B> {
        Found::of(self.histories_of(self.journal.of_kind(B::KIND)).filter(|h| !h.is_shared()))
    }

    /// Everything of the user's of one type that is not withdrawn, oldest first.
    pub fn listed(&self, kind: &str) -> Vec<History> {
        self.histories_of(self.journal.of_kind(kind)).filter(History::is_listed).collect()
    }

    /// The things of one type that peers have shared.
    pub fn shared<B: Body>(&self) -> Found<B> {
        Found::of(self.histories_of(self.journal.of_kind(B::KIND)).filter(History::is_shared))
    }

    pub fn parts<B: Body>(&self, of: &History) -> Found<B> {
        self.linking(Rel::PartOf, of)
    }

    /// The things whose shown revision links to any revision of `to`.
    pub fn linking<B: Body>(&self, rel: Rel, to: &History) -> Found<B> {
        Found::of(self.histories_linking(rel, to, |record| record.is::<B>()))
    }

    pub(crate) fn histories_linking(
        &self,
        rel: Rel,
        to: &History,
        wanted: impl Fn(&Record) -> bool,
    ) -> Vec<History> {
        let Linkers { digests, records } = &*self.linkers(to);
        let links = |history: &History| {
            history.is_shared() == to.is_shared()
                && history.shown().record.linked(rel).any(|target| digests.contains(&target))
        };
        self.histories_of(records.iter().filter(|record| wanted(record))).filter(links).collect()
    }

    /// Kept for a thing with revisions, so that asking again does not go through them all.
    fn linkers(&self, to: &History) -> Rc<Linkers> {
        let find = || {
            let digests = to.digests();
            let linking = digests.iter().flat_map(|digest| self.journal.linking(*digest));
            let records = linking.cloned().collect();
            Rc::new(Linkers { digests, records })
        };
        match to.entries() {
            all @ [_, .., last] => {
                self.cache::<Cache>().linkers.get_or_init((last.digest(), all.len()), find)
            }
            _ => find(),
        }
    }

    /// The thing that has `digest` among its revisions, or as its identity.
    pub fn thing<B: Body>(&self, digest: Digest) -> Option<Thing<B>> {
        Thing::of(self.history(digest)?)
    }

    /// The latest few of one type that pass a test, and how many do. Only their bodies are read.
    pub fn latest<B: Body>(
        &self,
        limit: usize,
        wanted: impl Fn(&History) -> bool,
    ) -> Page<Thing<B>> {
        let mut all = self.listed(B::KIND);
        all.retain(|history| history.shown().record.summary().is_readable && wanted(history));
        Page {
            total: all.len(),
            items: all.into_iter().rev().take(limit).filter_map(Thing::of).collect(),
        }
    }

    /// The thing in the user's own journal that states the same fact as `body`.
    pub fn twin<B: Body>(&self, body: &B) -> Option<History> {
        self.holder_of(summary::key(B::KIND, &body.natural_key()?))
    }

    pub(crate) fn same_fact_as(&self, record: &Record) -> Option<History> {
        match record.sole_part_of().and_then(|parent| self.parent_history(parent)) {
            Some(whole) => self
                .histories_linking(Rel::PartOf, &whole, |part| part.kind() == record.kind())
                .into_iter()
                .rfind(|history| !history.is_withdrawn()),
            None => self.holder_of(record.summary().key?),
        }
    }

    /// What recording a fact with a natural key would do.
    pub fn change<B: Body>(&self, body: &B) -> Change<B> {
        match self.twin(body).and_then(Thing::<B>::of) {
            None => Change::New,
            Some(known) if known.agrees(body) => Change::Same(known),
            Some(known) => Change::Revises(known),
        }
    }
}
