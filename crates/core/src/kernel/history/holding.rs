//! Working out which of a thing's revisions hold, and which are only proposed.

use foldhash::{HashMap, HashSet};

use super::{Entry, History, Surroundings, Voice};
use crate::{
    format::{Record, diff},
    kernel::kind,
    value::Digest,
};

impl History {
    pub(crate) fn new(entries: Vec<Entry>, around: &impl Surroundings) -> Option<Self> {
        let mut entries = predecessors_first(entries);
        // A peer's revisions never touch the user's things, nor anyone else's a peer's.
        let shared = !has_users(&entries) && entries.first()?.voice == Voice::Peer;
        entries.retain(|entry| (entry.voice == Voice::Peer) == shared);

        let mut annulled = annulled_among(&entries);
        if entries.iter().all(|entry| annulled.contains(&entry.digest())) {
            // What was accepted from quarantine, and taken back, is left as withdrawn.
            for entry in entries.iter().filter(|entry| entry.record.withdrawn()) {
                annulled.remove(&entry.digest());
            }
        }
        let live: Vec<_> = entries.iter().filter(|e| !annulled.contains(&e.digest())).collect();
        if live.is_empty() {
            return None;
        }

        let is_users = has_users(live.iter().copied());
        let (offered, holding): (Vec<&Entry>, Vec<&Entry>) = live.iter().partition(|entry| {
            entry.voice == Voice::Agent && (is_users || around.needs_consent(entry))
        });
        let heads = heads_of(&holding, around);
        let disputed = heads.iter().skip(1).any(|head| !agree(&heads[0].record, &head.record));
        let proposals = if offered.is_empty() {
            Vec::new()
        } else {
            let answered = ancestors(live, &annulled, around);
            let open = offered.into_iter().filter(|entry| !answered.contains(&entry.digest()));
            open.filter(|entry| would_change(&entry.record, heads.first())).cloned().collect()
        };
        Some(Self { disputed, ..Self::of_parts(entries, heads, proposals, &annulled) })
    }
}

fn has_users<'e>(entries: impl IntoIterator<Item = &'e Entry>) -> bool {
    entries.into_iter().any(|entry| entry.voice == Voice::User)
}

/// The revisions that read as if they had not been written: each undo that annuls, and what it
/// names. An undo that was itself annulled annuls nothing, so the latest is read first.
pub(in crate::kernel) fn annulled_among(predecessors_first: &[Entry]) -> HashSet<Digest> {
    let mut annulled = HashSet::default();
    for entry in predecessors_first.iter().rev() {
        let named = entry.annuls();
        if !named.is_empty() && annulled.insert(entry.digest()) {
            annulled.extend(named);
        }
    }
    annulled
}

/// Earliest first.
fn heads_of(holding: &[&Entry], around: &impl Surroundings) -> Vec<Entry> {
    let superseded = ancestors(holding.iter().copied(), &HashSet::default(), around);
    let left = holding.iter().filter(|entry| !superseded.contains(&entry.digest()));
    let mut heads: Vec<_> = left.map(|entry| (*entry).clone()).collect();
    if heads.len() > 1 {
        let restated = restated_across_gaps(holding, around);
        heads.retain(|head| !restated.contains(&head.digest()));
    }
    heads.sort_by_key(Entry::order);
    if heads.iter().any(|head| !head.record.is_erased()) {
        heads.retain(|head| !head.record.is_erased());
    }
    heads
}

/// A share leaves out what was undone. The undo still follows the revision that it says again.
fn restated_across_gaps(holding: &[&Entry], around: &impl Surroundings) -> HashSet<Digest> {
    let wording = |entry: &Entry| -> Vec<_> {
        diff::fields(&entry.record).into_iter().map(|field| (field.key, field.text)).collect()
    };
    let mut said_later = HashSet::default();
    let mut restated = HashSet::default();
    for entry in holding.iter().rev() {
        if !said_later.is_empty() && said_later.contains(&wording(entry)) {
            restated.insert(entry.digest());
        }
        let follows_a_gap = entry.record.supersedes().iter().any(|d| around.known(*d).is_none());
        if follows_a_gap && entry.is_an_undo() {
            said_later.insert(wording(entry));
        }
    }
    restated
}

/// What `entries` supersede, directly or through revisions in between that are not `annulled`.
pub(super) fn ancestors<'e>(
    entries: impl IntoIterator<Item = &'e Entry>,
    annulled: &HashSet<Digest>,
    around: &impl Surroundings,
) -> HashSet<Digest> {
    let mut found = HashSet::default();
    let mut next: Vec<_> = entries.into_iter().flat_map(|e| e.record.predecessors()).collect();
    while let Some(digest) = next.pop() {
        if !annulled.contains(&digest)
            && found.insert(digest)
            && let Some(record) = around.known(digest)
        {
            next.extend(record.predecessors());
        }
    }
    found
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

/// Two successors of one revision agree only word for word; separate copies of a fact, by its
/// type's own measure.
fn agree(one: &Record, other: &Record) -> bool {
    if one.withdrawn() || other.withdrawn() {
        return one.withdrawn() == other.withdrawn();
    }
    match kind::named(one.kind()) {
        Some(kind) if one.identity() != other.identity() => (kind.body.agree)(one, other),
        _ => diff::says_the_same(one, other),
    }
}

/// The walk keeps its own stack, because a chain can be any length. It goes into each entry once,
/// because tombstones, unlike digests, can form a cycle.
pub(in crate::kernel) fn predecessors_first(mut entries: Vec<Entry>) -> Vec<Entry> {
    enum Step {
        Enter(Digest),
        Place(Entry),
    }
    entries.sort_by_key(Entry::order);
    let mut steps: Vec<_> = entries.iter().rev().map(|entry| Step::Enter(entry.digest())).collect();
    let mut waiting: HashMap<_, _> = entries.into_iter().map(|e| (e.digest(), e)).collect();
    let mut ordered = Vec::with_capacity(waiting.len());
    while let Some(step) = steps.pop() {
        match step {
            Step::Enter(digest) => {
                let Some(entry) = waiting.remove(&digest) else { continue };
                let record = entry.record.clone();
                steps.push(Step::Place(entry));
                steps.extend(record.predecessors().map(Step::Enter));
            }
            Step::Place(entry) => ordered.push(entry),
        }
    }
    ordered
}
