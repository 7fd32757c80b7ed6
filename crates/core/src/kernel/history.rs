//! The revisions of one thing, and which of them holds.
//!
//! Order comes from `supersedes`, never from clocks. Once the user has written a revision, only
//! the user's revisions hold and an agent's newer ones are proposals. Several unsuperseded
//! revisions are one fact if they agree, and a conflict if they do not.

use std::{cmp::Ordering, sync::Arc};

use foldhash::{HashMap, HashSet};

use crate::{
    format::{
        Record,
        diff::{self, FieldChange},
    },
    kernel::kind,
    value::{Digest, Instant},
};

/// Whose word a record is. It comes from the key's role, and attribution can only lower it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Voice {
    /// User-confirmed.
    User,
    /// Model-inferred.
    Agent,
    /// Someone else's shared history.
    Peer,
}

/// A record that counts.
#[derive(Clone, Debug, PartialEq)]
pub struct Entry {
    pub record: Arc<Record>,
    pub voice: Voice,
    /// When it entered the journal: written, if the user's, else accepted.
    pub seen: Instant,
}

impl Entry {
    pub fn digest(&self) -> Digest {
        self.record.digest()
    }

    /// A total order that is the same on every device.
    pub(crate) fn order(&self) -> (Instant, Instant, Digest) {
        (self.seen, self.record.recorded_at(), self.digest())
    }

    /// By that order, without building it.
    pub(crate) fn compare(&self, other: &Self) -> Ordering {
        self.seen.cmp(&other.seen).then_with(|| self.order().cmp(&other.order()))
    }
}

/// What has become of one revision.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Revision {
    Current,
    Replaced,
    Withdrawn,
    Proposed,
    Disputed,
}

/// Every revision of one thing that counts, and which of them holds.
#[derive(Clone, Debug, PartialEq)]
pub struct History {
    /// Never empty. Predecessors come before their successors.
    entries: Vec<Entry>,
    /// Earliest first. Empty when all there is so far is a proposal.
    heads: Vec<Entry>,
    proposals: Vec<Entry>,
    disputed: bool,
}

/// What a history needs to know of the journal around it.
pub(crate) trait Surroundings {
    /// A record that the journal had seen, whether or not it counts.
    fn known(&self, digest: Digest) -> Option<&Arc<Record>>;
    /// Whether an agent's entry waits for the user even with nothing of the user's to displace.
    fn needs_consent(&self, entry: &Entry) -> bool;
}

impl History {
    pub(crate) fn new(entries: Vec<Entry>, around: &impl Surroundings) -> Option<Self> {
        let mut entries = predecessors_first(entries);
        let has_users = entries.iter().any(|entry| entry.voice == Voice::User);
        // A peer's revisions never touch the user's things, nor anyone else's a peer's.
        let shared = !has_users && entries.first()?.voice == Voice::Peer;
        entries.retain(|entry| (entry.voice == Voice::Peer) == shared);

        let (offered, holding): (Vec<_>, Vec<_>) = entries.iter().partition(|entry| {
            entry.voice == Voice::Agent && (has_users || around.needs_consent(entry))
        });
        let mut heads = unsuperseded(&holding, &holding, around);
        heads.sort_by_key(Entry::order);
        if heads.iter().any(|head| !head.record.is_erased()) {
            heads.retain(|head| !head.record.is_erased());
        }
        let disputed = heads.iter().skip(1).any(|head| !agree(&heads[0].record, &head.record));
        let mut proposals = unsuperseded(&offered, &entries.iter().collect::<Vec<_>>(), around);
        proposals.retain(|proposal| would_change(&proposal.record, heads.first()));
        Some(Self { entries, heads, proposals, disputed })
    }

    /// Of one record, which holds.
    pub(crate) fn single(entry: Entry) -> Self {
        Self {
            entries: vec![entry.clone()],
            heads: vec![entry],
            proposals: Vec::new(),
            disputed: false,
        }
    }

    /// The history as it would be if `offer` held. A revision of this replaces the real heads too.
    pub(crate) fn led_by(history: Option<Self>, offer: Entry) -> Self {
        let (mut entries, mut heads) =
            history.map(|history| (history.entries, history.heads)).unwrap_or_default();
        if !entries.contains(&offer) {
            entries.push(offer.clone());
        }
        heads.insert(0, offer);
        Self { entries, heads, proposals: Vec::new(), disputed: false }
    }

    /// The thing's lasting identity.
    pub fn id(&self) -> Digest {
        self.first().record.identity()
    }

    pub fn entries(&self) -> &[Entry] {
        &self.entries
    }

    /// The thing as first concluded, or the earliest revision that is here.
    pub fn first(&self) -> &Entry {
        &self.entries[0]
    }

    /// What holds now: nothing, if the thing is withdrawn, disputed or only proposed.
    pub fn current(&self) -> Option<&Entry> {
        self.heads.first().filter(|head| !self.disputed && !head.record.withdrawn())
    }

    /// The revision that stands for the thing on a page, whether or not it holds.
    pub fn shown(&self) -> &Entry {
        let live = self.heads.iter().find(|head| !head.record.withdrawn());
        live.or(self.heads.first()).unwrap_or(&self.entries[self.entries.len() - 1])
    }

    pub fn heads(&self) -> &[Entry] {
        &self.heads
    }

    pub fn proposals(&self) -> &[Entry] {
        &self.proposals
    }

    pub fn is_disputed(&self) -> bool {
        self.disputed
    }

    pub fn is_withdrawn(&self) -> bool {
        self.shown().record.withdrawn()
    }

    pub fn is_shared(&self) -> bool {
        self.first().voice == Voice::Peer
    }

    pub(crate) fn is_listed(&self) -> bool {
        !self.is_shared() && !self.is_withdrawn() && !self.heads.is_empty()
    }

    /// Every digest by which another record may refer to this thing.
    pub(crate) fn digests(&self) -> HashSet<Digest> {
        self.entries
            .iter()
            .flat_map(|entry| entry.record.predecessors().chain([entry.digest()]))
            .collect()
    }

    /// Whether the user had written any of it by then.
    pub(crate) fn was_users_by(&self, at: Instant) -> bool {
        self.entries.iter().any(|entry| entry.voice == Voice::User && entry.seen <= at)
    }

    pub fn contains(&self, digest: Digest) -> bool {
        self.entries.iter().any(|entry| entry.digest() == digest)
    }

    /// The revisions that held at some time, leaving out proposals.
    pub fn line(&self) -> Vec<&Entry> {
        let taken_over = self.entries.iter().position(|entry| entry.voice == Voice::User);
        let held = |(at, entry): &(usize, &Entry)| {
            entry.voice == Voice::User || taken_over.is_none_or(|from| *at < from)
        };
        self.entries.iter().enumerate().filter(held).map(|(_, entry)| entry).collect()
    }

    /// Each revision that changed the wording of what held, the latest first. A rejected proposal
    /// never held, and the sides of a conflict do not yet.
    pub fn corrections(&self) -> Vec<(&Entry, Vec<FieldChange>)> {
        let mut line = self.line();
        line.retain(|entry| !(self.disputed && self.heads.contains(entry)));
        let changes = line
            .windows(2)
            .rev()
            .map(|pair| (pair[1], diff::between(&pair[0].record, &pair[1].record)));
        changes.filter(|(_, changes)| !changes.is_empty()).collect()
    }

    /// Whether a proposal was written against wording that has since been corrected, so that
    /// accepting it would undo that correction.
    pub fn is_stale(&self, proposal: &Entry) -> bool {
        if !proposal.record.is_revision() {
            return false;
        }
        let (Some(base), Some(head)) = (self.before(proposal), self.heads.first()) else {
            return false;
        };
        !diff::between(&base.record, &head.record).is_empty()
    }

    /// The user's revision that first took these words as their own.
    pub fn approval(&self, entry: &Entry) -> Option<&Entry> {
        let mut since = self.entries.iter().skip_while(|earlier| *earlier != entry);
        since.find(|later| {
            later.voice == Voice::User && diff::between(&entry.record, &later.record).is_empty()
        })
    }

    /// The revision that `entry` corrected.
    pub fn before(&self, entry: &Entry) -> Option<&Entry> {
        let find = |digest| self.entries.iter().find(|earlier| earlier.digest() == digest);
        nearest_predecessors(&entry.record).find_map(find)
    }

    /// What held until the shown revision did. A proposal that it accepted never held.
    pub(crate) fn displaced(&self, around: &impl Surroundings) -> Option<Digest> {
        let shown = self.shown();
        let earlier = self.entries.iter().take_while(|entry| *entry != shown).cloned().collect();
        let until_then = Self::new(earlier, around)?;
        let held = |digest: &Digest| until_then.heads.iter().any(|head| head.digest() == *digest);
        nearest_predecessors(&shown.record).find(held)
    }

    pub fn state_of(&self, entry: &Entry) -> Revision {
        if self.heads.contains(entry) {
            if self.disputed {
                Revision::Disputed
            } else if entry.record.withdrawn() {
                Revision::Withdrawn
            } else {
                Revision::Current
            }
        } else if self.proposals.contains(entry) {
            Revision::Proposed
        } else {
            Revision::Replaced
        }
    }
}

/// Whether accepting a proposal would make any difference to what holds.
fn would_change(proposal: &Record, head: Option<&Entry>) -> bool {
    if proposal.is_erased() {
        return false;
    }
    match head {
        Some(head) => !agree(&head.record, proposal),
        None => !proposal.withdrawn(),
    }
}

/// The revisions that a record may have corrected: those that it supersedes before its original.
fn nearest_predecessors(record: &Record) -> impl Iterator<Item = Digest> {
    record.supersedes().iter().copied().chain(record.predecessors())
}

/// Two successors of one revision agree only word for word; separate copies of a fact, by its
/// type's own measure.
fn agree(one: &Record, other: &Record) -> bool {
    if one.withdrawn() || other.withdrawn() {
        return one.withdrawn() == other.withdrawn();
    }
    match kind::named(one.kind()) {
        Some(kind) if one.identity() != other.identity() => (kind.body.agree)(one, other),
        _ => diff::between(one, other).is_empty(),
    }
}

/// Those of `entries` that none of `by` supersedes, directly or through revisions in between.
fn unsuperseded(entries: &[&Entry], by: &[&Entry], around: &impl Surroundings) -> Vec<Entry> {
    let mut superseded = HashSet::default();
    let mut next: Vec<_> = by.iter().flat_map(|entry| entry.record.predecessors()).collect();
    while let Some(digest) = next.pop() {
        if superseded.insert(digest)
            && let Some(record) = around.known(digest)
        {
            next.extend(record.predecessors());
        }
    }
    let left = entries.iter().filter(|entry| !superseded.contains(&entry.digest()));
    left.map(|entry| (*entry).clone()).collect()
}

/// Digests rule out cycles. The walk keeps its own stack, because a chain can be any length.
fn predecessors_first(mut entries: Vec<Entry>) -> Vec<Entry> {
    entries.sort_by_key(Entry::order);
    let mut stack: Vec<_> = entries.iter().rev().map(Entry::digest).collect();
    let mut waiting: HashMap<_, _> = entries.into_iter().map(|e| (e.digest(), e)).collect();
    let mut ordered = Vec::with_capacity(waiting.len());
    while let Some(digest) = stack.pop() {
        let Some(entry) = waiting.get(&digest) else { continue };
        let earlier: Vec<_> =
            entry.record.predecessors().filter(|d| waiting.contains_key(d)).collect();
        if !earlier.is_empty() {
            // It is taken up again once these have been placed.
            stack.push(digest);
            stack.extend(earlier);
        } else if let Some(entry) = waiting.remove(&digest) {
            ordered.push(entry);
        }
    }
    ordered
}
