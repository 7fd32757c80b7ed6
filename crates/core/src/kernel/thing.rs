//! Finding things: gathering records into histories, so that each fact counts once.
//!
//! Revisions join by `original` and `supersedes`. Separate copies of one fact, from two devices or
//! two imports, join by their natural key.

use std::{collections::BTreeMap, ops::Deref, sync::Arc};

use foldhash::HashSet;

use crate::{
    format::{Body, Record, Rel, summary},
    kernel::{Entry, History, Standing, View, Voice, history::Surroundings, recall::Keyed},
    value::Digest,
};

/// A thing's history with the body of the revision that stands for it.
#[derive(Debug, PartialEq)]
pub struct Thing<B> {
    pub history: Arc<History>,
    pub body: Arc<B>,
}

impl<B: Body> Thing<B> {
    pub fn of(history: History) -> Option<Self> {
        Some(Self { body: history.shown().record.body()?, history: Arc::new(history) })
    }

    pub fn id(&self) -> Digest {
        self.history.id()
    }

    pub fn entry(&self) -> &Entry {
        self.history.shown()
    }

    /// The revision in hand, which is what links and corrections name.
    pub fn digest(&self) -> Digest {
        self.entry().digest()
    }
}

impl<B> Clone for Thing<B> {
    fn clone(&self) -> Self {
        Self { history: self.history.clone(), body: self.body.clone() }
    }
}

impl<B> Deref for Thing<B> {
    type Target = B;

    fn deref(&self) -> &B {
        &self.body
    }
}

/// The things of one type that are not withdrawn, oldest first. Figures use only `held`, and say
/// so when the rest is not empty.
pub struct Found<B> {
    pub held: Vec<Thing<B>>,
    pub disputed: Vec<Thing<B>>,
    pub unreadable: Vec<History>,
}

impl<B: Body> Found<B> {
    fn sort(histories: impl IntoIterator<Item = History>) -> Self {
        let mut found = Self { held: Vec::new(), disputed: Vec::new(), unreadable: Vec::new() };
        for history in histories {
            if history.is_withdrawn() || history.heads().is_empty() {
                continue;
            }
            match (history.shown().record.content().is_ok(), history.is_disputed()) {
                (false, _) => found.unreadable.push(history),
                (true, true) => found.disputed.extend(Thing::of(history)),
                (true, false) => found.held.extend(Thing::of(history)),
            }
        }
        found
    }

    /// What a page lists: the disputed too, so that they can be seen and settled.
    pub fn listed(self) -> Vec<Thing<B>> {
        self.held.into_iter().chain(self.disputed).collect()
    }

    pub fn left_out(&self) -> usize {
        self.disputed.len() + self.unreadable.len()
    }
}

/// What importing a fact from a file would do.
#[derive(Clone, Debug, PartialEq)]
pub enum Change<B> {
    New,
    /// The journal holds the same fact with other content, which this would correct.
    Revises(Thing<B>),
    Same(Thing<B>),
}

/// The start of a long list.
#[derive(Clone, Debug, PartialEq)]
pub struct Page<T> {
    pub items: Vec<T>,
    pub total: usize,
}

impl<T> Page<T> {
    pub fn cut(mut items: Vec<T>, limit: usize) -> Self {
        let total = items.len();
        items.truncate(limit);
        Self { items, total }
    }
}

#[derive(Default)]
struct Cache {
    histories: Keyed<Digest, Option<History>>,
}

impl View<'_> {
    /// The things of one type in the user's own journal, agents' included.
    pub fn all<B: Body>(&self) -> Found<B> {
        Found::sort(self.histories_of(self.journal.of_kind(B::KIND)).filter(|h| !h.is_shared()))
    }

    /// Everything of the user's of one type that is not withdrawn, oldest first.
    pub fn listed(&self, kind: &str) -> Vec<History> {
        self.histories_of(self.journal.of_kind(kind)).filter(History::is_listed).collect()
    }

    /// The things of one type that peers have shared.
    pub fn shared<B: Body>(&self) -> Found<B> {
        Found::sort(self.histories_of(self.journal.of_kind(B::KIND)).filter(History::is_shared))
    }

    pub fn parts<B: Body>(&self, of: &History) -> Found<B> {
        self.linking(Rel::PartOf, of)
    }

    /// The things whose shown revision links to any revision of `to`.
    pub fn linking<B: Body>(&self, rel: Rel, to: &History) -> Found<B> {
        Found::sort(self.histories_linking(rel, to, |record| record.is::<B>()))
    }

    pub(crate) fn histories_linking(
        &self,
        rel: Rel,
        to: &History,
        wanted: impl Fn(&Record) -> bool,
    ) -> Vec<History> {
        let names = to.digests();
        let candidates = names.iter().flat_map(|name| self.journal.linking(*name));
        let links = |history: &History| {
            history.is_shared() == to.is_shared()
                && history.shown().record.linked(rel).any(|target| names.contains(&target))
        };
        self.histories_of(candidates.filter(|record| wanted(record))).filter(links).collect()
    }

    /// The thing that has `digest` among its revisions, or as its identity.
    pub fn thing<B: Body>(&self, digest: Digest) -> Option<Thing<B>> {
        Thing::of(self.history(digest)?)
    }

    pub fn history(&self, digest: Digest) -> Option<History> {
        let alone = self.journal.get(digest).and_then(|record| self.alone(record));
        alone.or_else(|| {
            self.cache::<Cache>().histories.get_or_init(digest, || self.with_its_copies(digest))
        })
    }

    fn with_its_copies(&self, digest: Digest) -> Option<History> {
        let family = self.family_of(digest)?;
        let Some(key) = self.natural_key(&family) else { return Some(family) };
        let (record, member) = (family.shown().record.clone(), family.first().digest());
        let copies: Vec<_> = match record.sole_part_of() {
            Some(parent) => {
                let names =
                    self.family_of(parent).map_or(HashSet::from_iter([parent]), |h| h.digests());
                let linking = names.into_iter().flat_map(|name| self.journal.linking(name));
                linking.filter(|other| other.kind() == record.kind()).collect()
            }
            None => self.journal.keyed(key.1).iter().collect(),
        };
        self.histories_of(copies).find(|history| history.contains(member))
    }

    /// The thing in the user's own journal that states the same fact as `body`.
    pub fn twin<B: Body>(&self, body: &B) -> Option<History> {
        self.holder_of(summary::key(B::KIND, &body.natural_key()?))
    }

    pub(crate) fn same_fact_as(&self, record: &Record) -> Option<History> {
        match record.sole_part_of().and_then(|parent| self.parent_history(parent)) {
            Some(whole) => self
                .histories_linking(Rel::PartOf, &whole, |part| part.kind() == record.kind())
                .pop(),
            None => self.holder_of(record.summary().key?),
        }
    }

    fn holder_of(&self, key: [u64; 2]) -> Option<History> {
        self.histories_of(self.journal.keyed(key))
            .find(|history| self.natural_key(history) == Some((None, key)))
    }

    /// What recording a fact with a natural key would do.
    pub fn change<B: Body>(&self, body: &B) -> Change<B> {
        match self.twin(body).and_then(Thing::<B>::of) {
            None => Change::New,
            Some(known) if known.agrees(body) => Change::Same(known),
            Some(known) => Change::Revises(known),
        }
    }

    /// The histories that the candidates belong to, oldest first.
    pub(crate) fn histories_of<'r>(
        &self,
        candidates: impl IntoIterator<Item = &'r Arc<Record>>,
    ) -> std::vec::IntoIter<History> {
        let mut visited = HashSet::default();
        let mut histories = Vec::new();
        let mut facts: BTreeMap<_, Vec<History>> = BTreeMap::new();
        for record in candidates {
            if let Some(alone) = self.alone(record) {
                histories.push(alone);
                continue;
            }
            let Some(family) = self.family(record, &mut visited) else { continue };
            match self.natural_key(&family) {
                Some(key) => facts.entry(key).or_default().push(family),
                None => histories.push(family),
            }
        }
        histories.extend(facts.into_values().filter_map(|mut copies| match copies.len() {
            1 => copies.pop(),
            _ => History::new(copies.iter().flat_map(|h| h.entries().to_vec()).collect(), self),
        }));
        histories.sort_by(|one, other| one.first().compare(other.first()));
        histories.dedup_by(|one, other| one.first().record == other.first().record);
        histories.into_iter()
    }

    /// The short way to the history of a record that has no relations and simply counts.
    fn alone(&self, record: &Arc<Record>) -> Option<History> {
        if !self.journal.stands_alone(record) || record.is_of_kind(|kind| kind.one_per_parent) {
            return None;
        }
        self.counted(record)
            .filter(|entry| entry.voice != Voice::Agent || !self.needs_consent(entry))
            .map(History::single)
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

    /// Each peer's facts are apart from the user's and from other peers'. A withdrawn copy states
    /// nothing, so it contradicts nothing.
    fn natural_key(&self, family: &History) -> Option<(Option<crate::value::Did>, [u64; 2])> {
        let record = &family.shown().record;
        let key = match record.sole_part_of() {
            _ if family.is_withdrawn() => return None,
            Some(parent) => summary::key(
                record.kind(),
                &self.parent_history(parent).map_or(parent, |h| h.id()).to_string(),
            ),
            None => record.summary().key?,
        };
        Some((family.is_shared().then(|| family.first().record.author()), key))
    }

    /// The thing that a part names. A part of some types asks about its whole, so a whole that is of
    /// such a type itself is not followed.
    pub(crate) fn parent_history(&self, digest: Digest) -> Option<History> {
        let record = self.member(digest)?;
        if record.is_of_kind(|kind| kind.one_per_parent || kind.needs_consent.is_some()) {
            return None;
        }
        self.family(record, &mut HashSet::default())
    }

    fn family_of(&self, digest: Digest) -> Option<History> {
        self.family(self.member(digest)?, &mut HashSet::default())
    }

    /// The record `digest`, or a revision of it where it was left out of a share.
    fn member(&self, digest: Digest) -> Option<&Arc<Record>> {
        let later = self.journal.successors(digest).iter().filter(|r| self.counted(r).is_some());
        self.known(digest).or_else(|| later.min_by_key(|record| record.digest()))
    }

    /// The revisions connected to `start`. Only the user can join two things by superseding both.
    fn family(&self, start: &Arc<Record>, visited: &mut HashSet<Digest>) -> Option<History> {
        let joins = |record: &Record| -> Vec<Digest> {
            let reach = if self.trust.is_owners(record) { usize::MAX } else { 1 };
            record.predecessors().take(reach).collect()
        };
        let related = |digest| self.known(digest).filter(|record| record.kind() == start.kind());
        related(start.digest())?;
        let (mut entries, mut undone) = (Vec::new(), Vec::<Entry>::new());
        let mut next = vec![start.digest()];
        let mut gaps = HashSet::default();
        while let Some(digest) = next.pop() {
            let record = related(digest);
            if !(if record.is_some() { &mut *visited } else { &mut gaps }).insert(digest) {
                continue;
            }
            if let Some(record) = record {
                match self.standing(record) {
                    Standing::Counts(entry) => entries.push(entry),
                    Standing::Undone(entry) => undone.push(entry),
                    Standing::Quarantined(_) | Standing::NotYet => {}
                }
                next.extend(joins(record));
            }
            let later = self.journal.successors(digest).iter();
            let later =
                later.filter(|r| related(r.digest()).is_some() && joins(r).contains(&digest));
            next.extend(later.map(|record| record.digest()));
        }
        // What a standing revision corrected stays in its history, or its words would seem the corrector's.
        let corrected: HashSet<_> =
            entries.iter().flat_map(|entry| entry.record.predecessors()).collect();
        entries.extend(undone.into_iter().filter(|entry| corrected.contains(&entry.digest())));
        History::new(entries, self)
    }
}

impl Surroundings for View<'_> {
    fn known(&self, digest: Digest) -> Option<&Arc<Record>> {
        self.journal.get(digest).filter(|record| self.standing(record) != Standing::NotYet)
    }

    fn needs_consent(&self, entry: &Entry) -> bool {
        let record = &entry.record;
        let Some(kind) = record.declared() else { return false };
        // What may never change, such as a report, does not change for having come in a bundle.
        let mut earlier = record.predecessors().filter_map(|digest| self.journal.get(digest));
        earlier.any(|earlier| (kind.body.may_follow)(record, earlier).is_err())
            || kind.needs_consent.is_some_and(|needs_consent| needs_consent(self, entry))
    }
}

impl Record {
    /// The thing that it is part of, if that can have only one part of this type.
    fn sole_part_of(&self) -> Option<Digest> {
        self.parent().filter(|_| self.is_of_kind(|kind| kind.one_per_parent))
    }
}
