//! The set of records, indexed only by what can never change. Merging two journals is set union.

use std::{
    collections::{BTreeMap, BTreeSet, HashMap, HashSet},
    sync::Arc,
};

use crate::{Batch, Did, Digest, Instant, Record, bundle::Selection, receipt::Receipt, seal::Seal};

type Index<K> = HashMap<K, Vec<Arc<Record>>>;

#[derive(Clone, Default)]
pub struct Journal {
    records: HashMap<Digest, Arc<Record>>,
    seals: BTreeMap<Digest, Arc<Seal>>,
    files: HashSet<Digest>,
    pub(crate) loaded: HashMap<Digest, Arc<crate::attachment::Loaded>>,
    by_kind: Index<String>,
    /// In the order of arrival, which for this device's own key is the order of writing.
    by_author: Index<Did>,
    successors: Index<Digest>,
    linking: Index<Digest>,
    receipts: Index<Digest>,
}

fn lookup<'a, K, Q>(index: &'a Index<K>, key: &Q) -> &'a [Arc<Record>]
where
    K: std::borrow::Borrow<Q> + std::hash::Hash + Eq,
    Q: std::hash::Hash + Eq + ?Sized,
{
    index.get(key).map_or(&[], Vec::as_slice)
}

impl Journal {
    /// Adds whatever the journal lacks. Call it only once the batch is safely stored.
    pub fn append(&mut self, batch: &Batch) {
        for record in &batch.records {
            if self.records.insert(record.digest(), record.clone()).is_none() {
                self.index(record);
            }
        }
        self.seals.extend(batch.seals.iter().map(|seal| (seal.digest, seal.clone())));
        self.files.extend(batch.file_digests());
    }

    fn index(&mut self, record: &Arc<Record>) {
        let file_under = |index: &mut Index<Digest>, key| {
            index.entry(key).or_default().push(record.clone());
        };
        record.predecessors().for_each(|earlier| file_under(&mut self.successors, earlier));
        record.links().for_each(|(_, to)| file_under(&mut self.linking, to));
        if record.is::<Receipt>()
            && let Some(receipt) = record.body::<Receipt>()
        {
            receipt.records.iter().for_each(|digest| file_under(&mut self.receipts, *digest));
        }
        self.by_kind.entry(record.kind().into()).or_default().push(record.clone());
        self.by_author.entry(record.author()).or_default().push(record.clone());
    }

    pub fn len(&self) -> usize {
        self.records.len()
    }

    pub fn is_empty(&self) -> bool {
        self.records.is_empty()
    }

    pub fn get(&self, digest: Digest) -> Option<&Arc<Record>> {
        self.records.get(&digest)
    }

    pub fn has_file(&self, digest: Digest) -> bool {
        self.files.contains(&digest)
    }

    /// In no particular order.
    pub(crate) fn records(&self) -> impl Iterator<Item = &Arc<Record>> {
        self.records.values()
    }

    pub(crate) fn of_kind(&self, kind: &str) -> &[Arc<Record>] {
        lookup(&self.by_kind, kind)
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

    pub(crate) fn seals_by(&self, signer: Did) -> impl Iterator<Item = &Arc<Seal>> {
        self.seals.values().filter(move |seal| seal.signer == signer)
    }

    /// The part of `batch` that is new here.
    fn lacking(&self, batch: &Batch) -> Batch {
        let mut new = batch.clone();
        new.records.retain(|record| self.get(record.digest()).is_none());
        new.seals.retain(|seal| self.seal(seal.digest).is_none());
        new.files.retain(|file| !self.has_file(file.digest()));
        new
    }

    /// Whether the seal claims a record here that another key wrote.
    fn exposes(&self, seal: &Seal) -> bool {
        seal.records.iter().filter_map(|d| self.get(*d)).any(|r| r.author() != seal.signer)
    }

    /// Everything, including records that are unreadable, undone or in quarantine.
    pub fn everything(&self) -> Selection {
        self.select(|_| true)
    }

    pub fn all_by(&self, author: Did) -> Selection {
        self.select(|digest| self.get(digest).is_some_and(|record| record.author() == author))
    }

    /// What a bundle would add.
    pub fn new_in(&self, bundle: &crate::bundle::Verified) -> Result<Batch, crate::Refusal> {
        let forged = bundle.batch().seals.iter().any(|seal| self.exposes(seal));
        crate::refusal::ensure(
            !forged,
            "A seal in this bundle is forged: it claims a record that another key wrote.",
        )?;
        Ok(self.lacking(bundle.batch()))
    }

    pub(crate) fn select(&self, wanted: impl Fn(Digest) -> bool) -> Selection {
        let mut records = BTreeMap::new();
        let mut seals = Vec::new();
        // A seal is shown up as forged only when the record that it lied about arrives. It stays
        // behind, or it would make every later export invalid.
        for seal in self.seals.values().filter(|seal| !self.exposes(seal)) {
            let covered = seal.records.iter().filter(|d| wanted(**d)).filter_map(|d| self.get(*d));
            let covered: Vec<_> = covered.collect();
            if !covered.is_empty() {
                records.extend(covered.into_iter().map(|r| ((r.recorded_at(), r.digest()), r)));
                seals.push(seal.clone());
            }
        }
        let records: Vec<_> = records.into_values().cloned().collect();
        let files: BTreeSet<_> = records.iter().flat_map(|record| record.files()).collect();
        let files = files.into_iter().filter(|file| self.has_file(*file)).collect();
        Selection { records, seals, files }
    }
}
