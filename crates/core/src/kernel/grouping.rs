//! Grouping records into histories, so that each fact counts once.
//!
//! Revisions join by `original` and `supersedes` into a *family*. Families that are separate copies
//! of one fact, from two devices or two imports, join by their natural key.

use std::{collections::BTreeMap, sync::Arc};

use foldhash::HashSet;

use crate::{
    format::{Record, summary},
    kernel::{
        Entry, History, Standing, View, Voice,
        history::{Surroundings, annulled_among, predecessors_first},
        recall::Keyed,
    },
    value::{Did, Digest},
};

/// What the copies of one fact have in common.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Fact {
    /// Each peer's facts are apart from the user's and from other peers'.
    peer: Option<Did>,
    key: [u64; 2],
}

/// Each answer is kept under every revision that has it, so a long history is worked out once.
#[derive(Default)]
struct Cache {
    families: Keyed<Digest, Option<History>>,
    histories: Keyed<Digest, Option<History>>,
}

impl View<'_> {
    /// The history that has `digest` among its revisions, or as its identity.
    pub fn history(&self, digest: Digest) -> Option<History> {
        if let Some(record) = self.journal.get(digest)
            && let Some(history) = self.lone_history(record)
        {
            return Some(history);
        }
        let family = self.family_of(digest)?;
        let histories = &self.cache::<Cache>().histories;
        histories.get_or_init(family.first().digest(), || {
            let history = self.with_copies(family.clone())?;
            histories
                .insert_all(history.entries().iter().map(Entry::digest), &Some(history.clone()));
            Some(history)
        })
    }

    fn with_copies(&self, family: History) -> Option<History> {
        let Some(fact) = self.fact_of(&family) else { return Some(family) };
        let record = &family.shown().record;
        let copies: Vec<_> = match record.sole_part_of() {
            Some(parent) => {
                let parents = match self.family_of(parent) {
                    Some(history) => history.digests(),
                    None => HashSet::from_iter([parent]),
                };
                let linking = parents.into_iter().flat_map(|parent| self.journal.linking(parent));
                linking.filter(|other| other.kind() == record.kind()).collect()
            }
            None => self.journal.keyed(fact.key).iter().collect(),
        };
        self.histories_of(copies).find(|history| history.contains(family.first().digest()))
    }

    /// The thing in the user's own journal that has this natural key.
    pub(super) fn holder_of(&self, key: [u64; 2]) -> Option<History> {
        self.histories_of(self.journal.keyed(key))
            .find(|history| self.fact_of(history) == Some(Fact { peer: None, key }))
    }

    /// The histories that the candidates belong to, oldest first.
    pub(crate) fn histories_of<'r>(
        &self,
        candidates: impl IntoIterator<Item = &'r Arc<Record>>,
    ) -> std::vec::IntoIter<History> {
        let mut visited = HashSet::default();
        let mut histories = Vec::new();
        let mut facts: BTreeMap<Fact, Vec<History>> = BTreeMap::new();
        for record in candidates {
            if let Some(history) = self.lone_history(record) {
                histories.push(history);
                continue;
            }
            let Some(family) = self.family(record) else { continue };
            if !visited.insert(family.first().digest()) {
                continue;
            }
            match self.fact_of(&family) {
                Some(fact) => facts.entry(fact).or_default().push(family),
                None => histories.push(family),
            }
        }
        histories.extend(facts.into_values().filter_map(|copies| self.join_copies(copies)));
        histories.sort_by(|one, other| one.first().compare(other.first()));
        histories.dedup_by(|one, other| one.first().record == other.first().record);
        histories.into_iter()
    }

    fn join_copies(&self, mut copies: Vec<History>) -> Option<History> {
        if copies.len() == 1 {
            return copies.pop();
        }
        History::new(copies.iter().flat_map(History::entries).cloned().collect(), self)
    }

    /// The short way to the history of a record that has no relations and simply counts.
    fn lone_history(&self, record: &Arc<Record>) -> Option<History> {
        if !self.journal.stands_alone(record) || record.is_of_kind(|kind| kind.one_per_parent) {
            return None;
        }
        self.counted(record)
            .filter(|entry| entry.voice != Voice::Agent || !self.needs_consent(entry))
            .map(History::single)
    }

    /// The fact that a family states, if its type has a natural key. A withdrawn copy states
    /// nothing, so it contradicts nothing.
    fn fact_of(&self, family: &History) -> Option<Fact> {
        if family.is_withdrawn() {
            return None;
        }
        let record = &family.shown().record;
        let key = match record.sole_part_of() {
            Some(parent) => {
                let parent_id = self.parent_history(parent).map_or(parent, |history| history.id());
                summary::key(record.kind(), &parent_id.to_string())
            }
            None => record.summary().key?,
        };
        let peer = family.is_shared().then(|| family.first().record.author());
        Some(Fact { peer, key })
    }

    /// The thing that a part names. Working out the history of some types of part means asking about
    /// the parent, so a parent of such a type is not followed, which keeps this from recursing.
    pub(crate) fn parent_history(&self, digest: Digest) -> Option<History> {
        let record = self.family_member(digest)?;
        if record.is_of_kind(|kind| kind.one_per_parent || kind.needs_consent.is_some()) {
            return None;
        }
        self.family(record)
    }

    pub(super) fn family_of(&self, digest: Digest) -> Option<History> {
        self.family(self.family_member(digest)?)
    }

    /// The record `digest`, or a revision of it where it was left out of a share.
    fn family_member(&self, digest: Digest) -> Option<&Arc<Record>> {
        let later = self.journal.successors(digest).iter().filter(|r| self.counted(r).is_some());
        self.known(digest).or_else(|| later.min_by_key(|record| record.digest()))
    }

    /// The predecessors whose family a record joins. Only the user can join two things by
    /// superseding both.
    pub(crate) fn joined_predecessors(&self, record: &Record) -> impl Iterator<Item = Digest> {
        let most = if self.trust.is_owners(record) { usize::MAX } else { 1 };
        record.predecessors().take(most)
    }

    /// The history of the revisions that are connected to `start`.
    fn family(&self, start: &Arc<Record>) -> Option<History> {
        let families = &self.cache::<Cache>().families;
        if let Some(family) = families.get(&start.digest()) {
            return family;
        }
        let members = self.connected(start);
        let family = History::new(self.entries_among(&members), self);
        families.insert_all(members.iter().map(|record| record.digest()), &family);
        family
    }

    /// Nothing, if the journal had not seen `start`. A revision that is named but not here still
    /// connects its successors.
    fn connected(&self, start: &Record) -> Vec<&Arc<Record>> {
        let of_same_type =
            |digest| self.known(digest).filter(|record| record.kind() == start.kind());
        let mut members = Vec::new();
        let mut visited = HashSet::default();
        let mut next = Vec::from_iter(of_same_type(start.digest()).map(|record| record.digest()));
        while let Some(digest) = next.pop() {
            if !visited.insert(digest) {
                continue;
            }
            if let Some(record) = of_same_type(digest) {
                members.push(record);
                next.extend(self.joined_predecessors(record));
            }
            for later in self.journal.successors(digest) {
                let joins =
                    later.predecessors().next() == Some(digest) || self.trust.is_owners(later);
                if joins && of_same_type(later.digest()).is_some() {
                    next.push(later.digest());
                }
            }
        }
        members
    }

    /// Those that count. An undone revision stays too if one that counts corrected it, since its
    /// words would otherwise seem to be the corrector's.
    fn entries_among(&self, members: &[&Arc<Record>]) -> Vec<Entry> {
        let mut entries = Vec::new();
        let mut undone = Vec::new();
        for record in members {
            match self.standing(record) {
                Standing::Counts(entry) => entries.push(entry),
                Standing::Undone(entry) => undone.push(entry),
                Standing::Quarantined(_) | Standing::NotYet => {}
            }
        }
        if undone.is_empty() {
            return entries;
        }
        let mut entries = predecessors_first(entries);
        let annulled = annulled_among(&entries);
        let live = entries.iter().filter(|entry| !annulled.contains(&entry.digest()));
        let corrected: HashSet<_> = live.flat_map(|entry| entry.record.predecessors()).collect();
        entries.extend(undone.into_iter().filter(|entry| corrected.contains(&entry.digest())));
        entries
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
    pub(super) fn sole_part_of(&self) -> Option<Digest> {
        self.parent().filter(|_| self.is_of_kind(|kind| kind.one_per_parent))
    }
}
