//! The set of records, indexed only by what can never change. Merging two journals is set union.

use std::{borrow::Borrow, collections::BTreeMap, hash::Hash, sync::Arc};

use foldhash::{HashMap, HashSet};
use smallvec::SmallVec;
use smol_str::SmolStr;

use crate::{
    format::{Batch, Record, bundle::Verified, seal::Seal, summary::Tag},
    kernel::{attachment::Loaded, recall::Edition},
    value::{Did, Digest, Instant, Refusal, refusal::ensure},
};

/// Most keys have one or two records, which then need no allocation.
type Index<K> = HashMap<K, SmallVec<[Arc<Record>; 2]>>;

/// A set of records, with their seals and the digests of their files.
#[derive(Clone, Default)]
pub struct Journal {
    /// In the order in which they came in.
    records: Vec<Arc<Record>>,
    places: HashMap<Digest, usize>,
    seals: BTreeMap<Digest, Arc<Seal>>,
    files: HashSet<Digest>,
    pub(crate) loaded: HashMap<Digest, Arc<Loaded>>,
    /// The files among those that the store failed to read, which says nothing of them.
    pub(super) failed_loads: Vec<Digest>,
    /// The erasures that have been carried out.
    pub(crate) erasures: HashSet<Digest>,
    /// The receipts whose original files were erased.
    pub(crate) sources_erased: HashSet<Digest>,
    /// Whether storage may still hold something that was erased.
    pub(crate) needs_purge: bool,
    pub(super) edition: Edition,
    by_kind: Index<SmolStr>,
    by_author: Index<Did>,
    by_key: Index<[u64; 2]>,
    by_file: Index<Digest>,
    by_symbol: Index<Tag>,
    successors: Index<Digest>,
    linking: Index<Digest>,
    receipts: Index<Digest>,
}

fn lookup<'a, K, Q>(index: &'a Index<K>, key: &Q) -> &'a [Arc<Record>]
where
    K: Borrow<Q> + Hash + Eq,
    Q: Hash + Eq + ?Sized,
{
    index.get(key).map_or(&[], SmallVec::as_slice)
}

fn add_to<K: Hash + Eq>(index: &mut Index<K>, key: K, record: &Arc<Record>) {
    index.entry(key).or_default().push(record.clone());
}

impl Journal {
    /// Adds a batch that has been stored. What is already here, or was erased, is passed over.
    pub fn append(&mut self, batch: &Batch) {
        // What was worked out while a file was missing no longer holds.
        if batch.file_digests().any(|file| !self.files.contains(&file) && self.names_file(file)) {
            self.edition = Edition::default();
        }
        self.places.reserve(batch.records.len());
        for record in &batch.records {
            self.insert(record);
        }
        self.seals.extend(batch.seals.iter().map(|seal| (seal.digest, seal.clone())));
        self.files.extend(batch.file_digests());
    }

    fn insert(&mut self, record: &Arc<Record>) {
        let place = *self.places.entry(record.digest()).or_insert(self.records.len());
        if let Some(known) = self.records.get(place) {
            self.needs_purge |= known.is_erased() && !record.is_erased();
            return;
        }
        self.records.push(record.clone());
        self.index(record);
    }

    fn index(&mut self, record: &Arc<Record>) {
        // An edition that no answer is of need not be replaced.
        if self.edition.is_in_use() && !record.is_of_kind(|kind| kind.is_commentary) {
            self.edition = Edition::default();
        }
        let summary = record.summary();
        for earlier in record.predecessors() {
            add_to(&mut self.successors, earlier, record);
        }
        for (_, to) in record.links() {
            add_to(&mut self.linking, to, record);
        }
        for received in &summary.receives {
            add_to(&mut self.receipts, *received, record);
        }
        for file in &summary.files {
            add_to(&mut self.by_file, *file, record);
        }
        for tag in &summary.symbols {
            add_to(&mut self.by_symbol, *tag, record);
        }
        if let Some(key) = summary.key {
            add_to(&mut self.by_key, key, record);
        }
        add_to(&mut self.by_kind, record.kind().into(), record);
        add_to(&mut self.by_author, record.author(), record);
    }

    /// Puts stand-ins in the places of erased records, or of earlier stand-ins.
    pub(crate) fn replace(&mut self, stand_ins: Vec<Arc<Record>>) {
        let mut changed = false;
        for stand_in in stand_ins {
            match self.places.get(&stand_in.digest()).map(|place| &mut self.records[*place]) {
                Some(known) if known.json() != stand_in.json() => {
                    self.needs_purge |= !known.is_erased();
                    *known = stand_in;
                    changed = true;
                }
                Some(_) => {}
                None => self.insert(&stand_in),
            }
        }
        if changed {
            // The indexes still hold the erased records, so they are built again.
            let old = std::mem::take(self);
            *self = Self {
                seals: old.seals,
                files: old.files,
                loaded: old.loaded,
                failed_loads: old.failed_loads,
                erasures: old.erasures,
                sources_erased: old.sources_erased,
                needs_purge: old.needs_purge,
                ..Self::default()
            };
            for record in &old.records {
                self.insert(record);
            }
        }
    }

    pub fn len(&self) -> usize {
        self.records.len()
    }

    pub fn is_empty(&self) -> bool {
        self.records.is_empty()
    }

    /// That exact revision, whoever wrote it and whenever.
    pub fn get(&self, digest: Digest) -> Option<&Arc<Record>> {
        self.places.get(&digest).map(|place| &self.records[*place])
    }

    pub(crate) fn is_erased(&self, digest: Digest) -> bool {
        self.get(digest).is_some_and(|record| record.is_erased())
    }

    pub fn has_file(&self, digest: Digest) -> bool {
        self.files.contains(&digest) && self.names_file(digest)
    }

    /// A file goes when no remaining record names it.
    pub(crate) fn names_file(&self, digest: Digest) -> bool {
        // Undoing an import writes a revision of its receipt, which names the file again.
        let is_let_go = |record: &Record| {
            [record.digest(), record.identity()].iter().any(|it| self.sources_erased.contains(it))
        };
        lookup(&self.by_file, &digest).iter().any(|record| !is_let_go(record))
    }

    pub(crate) fn unnamed_files(&self) -> impl Iterator<Item = Digest> {
        self.files.iter().copied().filter(|file| !self.names_file(*file))
    }

    pub(crate) fn records(&self) -> std::slice::Iter<'_, Arc<Record>> {
        self.records.iter()
    }

    pub(crate) fn of_kind(&self, kind: &str) -> &[Arc<Record>] {
        lookup(&self.by_kind, kind)
    }

    /// The records that name a symbol by any of these tags, each once.
    pub(crate) fn mentioning(&self, tags: &[Tag]) -> impl DoubleEndedIterator<Item = &Arc<Record>> {
        tags.iter().enumerate().flat_map(move |(at, tag)| {
            let is_new = move |record: &&Arc<Record>| !record.summary().mentions(&tags[..at]);
            lookup(&self.by_symbol, tag).iter().filter(is_new)
        })
    }

    pub(crate) fn keyed(&self, key: [u64; 2]) -> &[Arc<Record>] {
        lookup(&self.by_key, &key)
    }

    /// The records that share their natural key with another.
    pub(crate) fn copies(&self) -> impl Iterator<Item = &[Arc<Record>]> {
        self.by_key.values().filter(|copies| copies.len() > 1).map(SmallVec::as_slice)
    }

    /// Each revised record's digest, with its later revisions.
    pub(crate) fn revised(&self) -> impl Iterator<Item = (Digest, &[Arc<Record>])> {
        self.successors.iter().map(|(digest, later)| (*digest, later.as_slice()))
    }

    /// Whether it has no other revision and no copy, as most records do not.
    pub(crate) fn stands_alone(&self, record: &Record) -> bool {
        !record.is_revision()
            && self.successors(record.digest()).is_empty()
            && record.summary().key.is_none_or(|key| self.keyed(key).len() == 1)
    }

    pub(crate) fn authors(&self) -> impl Iterator<Item = Did> {
        self.by_author.keys().copied()
    }

    pub(crate) fn written_by(&self, author: Did) -> &[Arc<Record>] {
        lookup(&self.by_author, &author)
    }

    pub(crate) fn last_written(&self, author: Did) -> Option<Instant> {
        // Among the last few, so that one record with a wild date is not held against the clock for ever.
        self.written_by(author).iter().rev().take(50).map(|record| record.recorded_at()).max()
    }

    /// The records that name this one as their original or among those that they supersede.
    pub(crate) fn successors(&self, of: Digest) -> &[Arc<Record>] {
        lookup(&self.successors, &of)
    }

    pub(crate) fn linking(&self, to: Digest) -> &[Arc<Record>] {
        lookup(&self.linking, &to)
    }

    pub(crate) fn receipts(&self, of: Digest) -> &[Arc<Record>] {
        lookup(&self.receipts, &of)
    }

    pub(crate) fn seal(&self, digest: Digest) -> Option<&Arc<Seal>> {
        self.seals.get(&digest)
    }

    pub(crate) fn seals(&self) -> impl Iterator<Item = &Arc<Seal>> {
        self.seals.values()
    }

    pub(crate) fn seals_by(&self, signer: Did) -> impl Iterator<Item = &Arc<Seal>> {
        self.seals().filter(move |seal| seal.signer == signer)
    }

    /// All of it, to be stored in place of what was stored before.
    pub(crate) fn afresh(&self) -> Batch {
        Batch {
            records: self.records().filter(|record| !record.is_erased()).cloned().collect(),
            seals: self.seals().cloned().collect(),
            stored_files: self
                .files
                .iter()
                .copied()
                .filter(|file| self.names_file(*file))
                .collect(),
            copies: self.loaded.keys().filter_map(|file| self.loaded_file(*file)).collect(),
            starts_afresh: true,
            ..Batch::default()
        }
    }

    /// Whether it claims a record here that another key wrote.
    fn is_forged(&self, seal: &Seal) -> bool {
        let mut held = seal.records.iter().filter_map(|digest| self.get(*digest));
        held.any(|record| record.author() != seal.signer)
    }

    /// What a bundle would add. What was erased is not brought back.
    pub fn new_in(&self, bundle: &Verified) -> Result<Batch, Refusal> {
        let mut new = bundle.batch().clone();
        ensure(
            !new.seals.iter().any(|seal| self.is_forged(seal)),
            "A seal in this bundle is forged: it claims a record that another key wrote.",
        )?;
        new.records.retain(|record| self.get(record.digest()).is_none());
        new.seals.retain(|seal| {
            self.seal(seal.digest).is_none()
                && !seal.records.iter().all(|digest| self.is_erased(*digest))
        });
        let named: HashSet<_> = new
            .records
            .iter()
            .filter(|record| !self.sources_erased.contains(&record.digest()))
            .flat_map(|record| record.files())
            .collect();
        new.files.retain(|file| {
            !self.has_file(file.digest())
                && (named.contains(&file.digest()) || self.names_file(file.digest()))
        });
        Ok(new)
    }
}
