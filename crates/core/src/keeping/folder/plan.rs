//! Deciding what a round writes to the folder, and which files that replaces.

use std::sync::Arc;

use foldhash::HashSet;

use super::{
    Memory, Sizes,
    manifest::{Contents, Manifest},
};
use crate::{
    format::{Body, Record, bundle::Selection},
    kernel::{Journal, View, erasure::Erasure, trust::Key},
    value::Digest,
};

pub(super) struct Plan {
    /// What the folder would lack without the files in `to_remove`.
    pub to_write: Selection,
    /// The files that may go once `to_write` has been read back.
    pub to_remove: Vec<String>,
    /// How many records the folder will then hold.
    pub safe: usize,
    /// How many it will not, because a key without a role says that they were erased.
    pub held_back: usize,
    pub journal_len: usize,
}

impl Plan {
    pub fn new(view: &View, memory: &Memory, sizes: Sizes) -> Self {
        let (rewritten, others): (Vec<_>, Vec<_>) =
            memory.manifests().partition(|it| memory.is_rewritten(&it.file.name));
        let (replaced, staying) = replaced_and_staying(view.journal, others, sizes);
        let to_remove = replaced.iter().chain(&rewritten).map(|it| it.file.name.clone()).collect();
        let [replaced, staying] = [replaced, staying]
            .map(|manifests| manifests.into_iter().map(|it| &it.contents).collect::<Vec<_>>());
        Self { to_remove, ..Self::writing(view, &staying, &replaced) }
    }

    /// What remains of the `replaced` is written again even if a staying file has it too, since
    /// another device may be removing that one.
    pub fn writing(view: &View, staying: &[&Contents], replaced: &[&Contents]) -> Self {
        let journal = view.journal;
        let in_staying: HashSet<_> =
            staying.iter().flat_map(|it| it.records.iter().chain(&it.files)).collect();
        let in_replaced: HashSet<_> = replaced.iter().flat_map(|it| &it.records).collect();
        let is_backed_up = |record: &Record| {
            in_staying.contains(&record.digest())
                && !in_replaced.contains(&record.digest())
                && record.files().all(|file| in_staying.contains(&file) || !journal.has_file(file))
        };
        let doubted = in_doubt(view);
        let is_held_back = |record: &Record| {
            doubted.contains(&record.digest())
                && !record.is_erased()
                && !is_backed_up(record)
                && !in_replaced.contains(&record.digest())
        };
        let held_back = doubted
            .iter()
            .filter_map(|digest| journal.get(*digest))
            .filter(|record| is_held_back(record))
            .count();
        let lacking = journal.select(|record| !is_backed_up(record) && !is_held_back(record));
        Self {
            to_write: in_whole_acts(journal, lacking, is_held_back),
            to_remove: Vec::new(),
            safe: journal.kept() - held_back,
            journal_len: journal.len(),
            held_back,
        }
    }
}

/// With the rest of each act, since a reader may get this file and not the one that has the rest.
fn in_whole_acts(
    journal: &Journal,
    chosen: Selection,
    is_held_back: impl Fn(&Record) -> bool,
) -> Selection {
    let sealed: HashSet<_> = chosen.seals.iter().flat_map(|seal| &seal.records).copied().collect();
    if sealed.len() == chosen.records.len() {
        return chosen;
    }
    journal.select(|record| sealed.contains(&record.digest()) && !is_held_back(record))
}

/// A file is replaced if it holds something erased or is one of too many small ones, but never
/// before the journal has taken it in.
fn replaced_and_staying<'m>(
    journal: &Journal,
    manifests: Vec<&'m Manifest>,
    sizes: Sizes,
) -> (Vec<&'m Manifest>, Vec<&'m Manifest>) {
    let small_files = manifests.iter().filter(|manifest| manifest.can_be_joined(sizes)).count();
    let is_crowded = small_files > sizes.most_small;
    manifests.into_iter().partition(|manifest| {
        let should_go = (is_crowded && manifest.can_be_joined(sizes))
            || manifest.contents.holds_erased(journal);
        should_go && manifest.contents.is_merged(journal)
    })
}

/// The records that a key without a role says were erased. Writing these back would only have them
/// erased again.
fn in_doubt(view: &View) -> HashSet<Digest> {
    let mut doubted = HashSet::default();
    for record in view.erasures_of_no_role() {
        if let Some(erasure) = record.body::<Erasure>() {
            doubted.extend(erasure.tombstones.iter().map(|tombstone| tombstone.digest));
            doubted.extend(erasure.sources.iter().copied());
        }
    }
    doubted
}

impl View<'_> {
    /// A key for whose sake records are held back from the folder, until it is given a role.
    pub fn unknown_eraser(&self) -> Option<Key> {
        Some(self.key(self.erasures_of_no_role().next()?.author()))
    }

    fn erasures_of_no_role(&self) -> impl Iterator<Item = &Arc<Record>> {
        let erasures = self.journal.of_kind(Erasure::KIND).iter();
        erasures.filter(|record| self.trust.role(record.author()).is_none())
    }
}
