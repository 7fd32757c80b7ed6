//! The revisions of one thing, and which of them holds.
//!
//! Order comes from `supersedes`, never from clocks. Once the user has written a revision, only
//! the user's revisions hold and an agent's newer ones are proposals. Several unsuperseded
//! revisions are one fact if they agree, and a conflict if they do not.

mod answers;
mod holding;

use std::{cmp::Ordering, collections::BTreeMap, sync::Arc};

use foldhash::HashSet;

pub(crate) use self::answers::REJECTED;
pub(super) use self::holding::{annulled_among, predecessors_first};
use crate::{
    format::{
        Record,
        diff::{self, FieldChange},
    },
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

/// Every revision of one thing that counts, and which of them holds. It is cheap to clone.
#[derive(Clone, Debug, PartialEq)]
pub struct History {
    /// Never empty. Predecessors come before their successors.
    entries: Arc<[Entry]>,
    /// Earliest first. Empty when all there is so far is a proposal.
    heads: Arc<[Entry]>,
    proposals: Arc<[Entry]>,
    disputed: bool,
    /// Each entry's position and part. A lone record, as most are, needs none.
    places: Option<Arc<BTreeMap<Digest, (usize, Part)>>>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Part {
    Head,
    Proposal,
    Superseded,
    /// It reads as if it had not been written. See [`crate::kernel::undo`].
    Annulled,
}

/// What a history needs to know of the journal around it.
pub(crate) trait Surroundings {
    /// A record that the journal had seen, whether or not it counts.
    fn known(&self, digest: Digest) -> Option<&Arc<Record>>;
    /// Whether an agent's entry waits for the user even with nothing of the user's to displace.
    fn needs_consent(&self, entry: &Entry) -> bool;
}

impl History {
    fn of_parts(
        entries: Vec<Entry>,
        heads: Vec<Entry>,
        proposals: Vec<Entry>,
        annulled: &HashSet<Digest>,
    ) -> Self {
        if let ([only], [_]) = (&entries[..], &heads[..]) {
            return Self::single(only.clone());
        }
        let mut places = BTreeMap::new();
        for (at, entry) in entries.iter().enumerate() {
            let is_annulled = annulled.contains(&entry.digest());
            let part = if is_annulled { Part::Annulled } else { Part::Superseded };
            places.insert(entry.digest(), (at, part));
        }
        for (open, part) in [(&heads, Part::Head), (&proposals, Part::Proposal)] {
            for entry in open {
                places.entry(entry.digest()).and_modify(|place| place.1 = part);
            }
        }
        Self {
            entries: entries.into(),
            heads: heads.into(),
            proposals: proposals.into(),
            disputed: false,
            places: Some(Arc::new(places)),
        }
    }

    /// Of one record, which holds.
    pub(crate) fn single(entry: Entry) -> Self {
        let entries: Arc<[Entry]> = Arc::new([entry]);
        let heads = entries.clone();
        Self { entries, heads, proposals: Arc::default(), disputed: false, places: None }
    }

    /// The history as it would be if `offer` held. A revision of this replaces the real heads too.
    pub(crate) fn led_by(history: Option<Self>, offer: Entry) -> Self {
        let Some(history) = history else { return Self::single(offer) };
        let mut entries = history.entries.to_vec();
        if !history.contains(offer.digest()) {
            entries.push(offer.clone());
        }
        let mut heads = history.heads.to_vec();
        heads.insert(0, offer);
        Self::of_parts(entries, heads, Vec::new(), &history.annulled())
    }

    fn place(&self, digest: Digest) -> Option<(usize, Part)> {
        match &self.places {
            Some(places) => places.get(&digest).copied(),
            None => (self.first().digest() == digest).then_some((0, Part::Head)),
        }
    }

    pub(crate) fn entry(&self, digest: Digest) -> Option<&Entry> {
        self.place(digest).map(|(at, _)| &self.entries[at])
    }

    /// The entries that come before `entry`.
    pub(super) fn earlier_than(&self, entry: &Entry) -> &[Entry] {
        &self.entries[..self.place(entry.digest()).map_or(self.entries.len(), |(at, _)| at)]
    }

    pub(crate) fn is_annulled(&self, digest: Digest) -> bool {
        self.place(digest).is_some_and(|(_, part)| part == Part::Annulled)
    }

    fn annulled(&self) -> HashSet<Digest> {
        self.entries.iter().map(Entry::digest).filter(|digest| self.is_annulled(*digest)).collect()
    }

    /// The entries that are not annulled.
    fn live(&self) -> impl DoubleEndedIterator<Item = &Entry> {
        self.entries.iter().filter(|entry| !self.is_annulled(entry.digest()))
    }

    /// The annulled revisions that nothing follows. The first release takes them to hold, so the
    /// next revision supersedes them too.
    pub(super) fn loose_ends(&self) -> Vec<Digest> {
        let followed: HashSet<_> =
            self.entries.iter().flat_map(|entry| entry.record.supersedes()).collect();
        let digests = self.entries.iter().map(Entry::digest);
        digests.filter(|digest| self.is_annulled(*digest) && !followed.contains(digest)).collect()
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
        live.or(self.heads.first()).or_else(|| self.live().next_back()).unwrap_or(self.first())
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

    /// Whether the user had written any of it by then. What began as theirs always was, whatever
    /// the clock of the device that wrote it said.
    pub(crate) fn was_users_by(&self, at: Instant) -> bool {
        self.live().any(|entry| {
            entry.voice == Voice::User && (entry.seen <= at || !entry.record.is_revision())
        })
    }

    pub fn contains(&self, digest: Digest) -> bool {
        self.place(digest).is_some()
    }

    /// The revisions that held at some time, leaving out proposals and what was annulled.
    pub fn line(&self) -> Vec<&Entry> {
        let mut is_taken_over = false;
        let held = |entry: &&Entry| {
            is_taken_over |= entry.voice == Voice::User;
            entry.voice == Voice::User || !is_taken_over
        };
        self.live().filter(held).collect()
    }

    /// Each revision that changed the wording of what held, the latest first. A rejected proposal
    /// and the losing side of a conflict never held, and the sides of an open conflict do not yet.
    pub fn corrections(&self) -> Vec<(&Entry, Vec<FieldChange>)> {
        let mut line = self.line();
        let lost = self.lost();
        line.retain(|entry| {
            self.state_of(entry) != Revision::Disputed && !lost.contains(&entry.digest())
        });
        let changes = line
            .windows(2)
            .rev()
            .map(|pair| (pair[1], diff::between(&pair[0].record, &pair[1].record)));
        changes.filter(|(_, changes)| !changes.is_empty()).collect()
    }

    /// Whether a proposal was written against wording that has since been corrected.
    pub fn is_stale(&self, proposal: &Entry) -> bool {
        if !proposal.record.is_revision() {
            return false;
        }
        let (Some(base), Some(head)) = (self.before(proposal), self.heads.first()) else {
            return false;
        };
        !diff::says_the_same(&base.record, &head.record)
    }

    /// The user's revision that first took these words as their own.
    pub fn approval(&self, entry: &Entry) -> Option<&Entry> {
        let mut since = self.live().skip_while(|earlier| earlier.digest() != entry.digest());
        since.find(|later| {
            later.voice == Voice::User
                && diff::says_the_same(&entry.record, &later.record)
                && (later.digest() == entry.digest() || !self.is_rejection(later))
        })
    }

    /// The revision that `entry` corrected.
    pub fn before(&self, entry: &Entry) -> Option<&Entry> {
        nearest_predecessors(&entry.record).find_map(|digest| self.entry(digest))
    }

    /// What held until `entry` did. An acceptance corrects its proposal, which never held.
    pub fn held_before(&self, entry: &Entry) -> Option<&Entry> {
        let before = self.before(entry)?;
        if entry.voice != Voice::User || before.voice == Voice::User {
            return Some(before);
        }
        let earlier = self.line().into_iter().take_while(|held| *held != entry);
        earlier.filter(|held| held.voice == Voice::User).last().or(Some(before))
    }

    /// The history that one act found, given the revisions that it wrote.
    pub(crate) fn until(&self, written: &[Digest], around: &impl Surroundings) -> Option<Self> {
        let entries = written.iter().filter_map(|digest| self.entry(*digest));
        let mut earlier = holding::ancestors(entries, &HashSet::default(), around);
        for digest in written {
            earlier.remove(digest);
        }
        let entries = self.entries.iter().filter(|entry| earlier.contains(&entry.digest()));
        Self::new(entries.cloned().collect(), around)
    }

    /// The head that `later` replaced. A proposal that it accepted never held.
    pub(crate) fn displaced_by(&self, later: &Record) -> Option<&Entry> {
        let is_head = |digest: &Digest| self.place(*digest).is_some_and(|at| at.1 == Part::Head);
        self.entry(nearest_predecessors(later).find(is_head)?)
    }

    /// The latest record that both `held` and `offer` are, or come from.
    pub(super) fn common_base<'a>(
        &self,
        held: &Entry,
        offer: &'a Arc<Record>,
        around: &'a impl Surroundings,
    ) -> Option<&'a Arc<Record>> {
        let mut behind_held = holding::ancestors([held], &self.annulled(), around);
        behind_held.insert(held.digest());
        let mut visited = HashSet::default();
        let mut record = offer;
        while !behind_held.contains(&record.digest()) {
            if !visited.insert(record.digest()) {
                return None;
            }
            record = nearest_predecessors(record).find_map(|digest| around.known(digest))?;
        }
        Some(record)
    }

    pub fn state_of(&self, entry: &Entry) -> Revision {
        match self.place(entry.digest()) {
            Some((_, Part::Head)) if self.disputed => Revision::Disputed,
            Some((_, Part::Head)) if entry.record.withdrawn() => Revision::Withdrawn,
            Some((_, Part::Head)) => Revision::Current,
            Some((_, Part::Proposal)) => Revision::Proposed,
            _ => Revision::Replaced,
        }
    }
}

/// The revisions that a record may have corrected: those that it supersedes before its original.
fn nearest_predecessors(record: &Record) -> impl Iterator<Item = Digest> {
    record.supersedes().iter().copied().chain(record.predecessors())
}
