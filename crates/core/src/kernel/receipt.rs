//! A receipt: the user's record that some records came into the journal together.
//!
//! The earliest receipt is when the journal first saw another key's record, on every device and
//! after every restore. A file's receipt lists all that the file states, new or not, and a record
//! stands while any of its receipts does. So the journal reads as the union of the imports that
//! stand, and withdrawing a receipt leaves exactly what the others say.

mod answers;
mod rivals;
mod stating;

use std::{collections::HashSet, sync::Arc};

use serde::{Deserialize, Serialize};

pub(crate) use self::stating::Stated;
use crate::{
    format::{Body, Content, Draft, File, Record},
    kernel::{Act, History, Kind, Page, View, Voice, recall::Keyed},
    value::{Digest, Instant, Refusal},
};

/// The key that marks a receipt which lists what its file repeated too. The first release listed
/// only what was new.
const LISTS_ALL: &str = "lists_all";

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub struct Receipt {
    pub records: Vec<Digest>,
    /// The name of the file that they came from.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub name: Option<String>,
    /// The file itself, when it was not a bundle.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub file: Option<Digest>,
}

impl Receipt {
    pub(crate) const TYPE: Kind = Kind {
        owner_only: true,
        receives: |record| {
            record.body::<Self>().map(|body| body.records.clone()).unwrap_or_default()
        },
        ..Kind::of::<Self>("Import")
    };
}

impl Content for Receipt {
    fn headline(&self) -> String {
        match (&self.name, self.records.len()) {
            (Some(name), 0) => format!("{name}, kept as it came"),
            (Some(name), _) => name.clone(),
            (None, 1) => "1 entry accepted".into(),
            (None, count) => format!("{count} entries accepted"),
        }
    }
}

impl Body for Receipt {
    const KIND: &'static str = "receipt";
}

/// When a record first came in under a receipt.
pub(crate) struct Arrival {
    pub at: Instant,
    /// Every import that brought the record has been undone.
    pub undone: bool,
}

#[derive(Default)]
struct Cache {
    lists_all: Keyed<Digest, bool>,
}

impl View<'_> {
    /// The latest first, with those that were undone.
    pub fn imports(&self, limit: usize) -> Page<History> {
        let all = self.histories_of(self.journal.of_kind(Receipt::KIND)).rev();
        Page::cut(all.filter(|history| !history.is_shared()).collect(), limit)
    }

    /// Whether these very bytes have been imported, and that has not been undone.
    pub fn has_imported(&self, file: &File) -> bool {
        !self.imports_of(file.digest()).is_empty()
    }

    /// How many things the user has since attached to what only this import holds. Undoing it
    /// takes those out of sight too.
    pub fn own_additions_to(&self, import: &History) -> usize {
        let listed: HashSet<_> = import.shown().record.summary().receives.iter().collect();
        let held_alone = listed.iter().filter(|it| self.files_stating(***it).count() <= 1);
        let parts = held_alone.flat_map(|&&parent| {
            self.journal.linking(parent).iter().filter(move |part| part.parent() == Some(parent))
        });
        let written = parts.filter(|part| {
            !listed.contains(&part.digest()) && !part.is_companion() && !part.is_from_file()
        });
        let is_own =
            |history: &History| history.is_listed() && history.first().voice == Voice::User;
        self.histories_of(written).filter(is_own).count()
    }

    /// The imports of a file that stand, oldest first.
    fn imports_of(&self, file: Digest) -> Vec<History> {
        let receipts = self.journal.of_kind(Receipt::KIND).iter();
        let receipts = receipts.filter(|receipt| receipt.files().any(|digest| digest == file));
        self.histories_of(receipts).filter(History::is_listed).collect()
    }

    /// The import that first brought a record.
    pub fn receipt_of(&self, record: Digest) -> Option<Arc<Record>> {
        self.journal
            .receipts(record)
            .iter()
            .filter(|receipt| self.counted(receipt).is_some())
            .min_by_key(|receipt| receipt.recorded_at())
            .cloned()
    }

    pub(crate) fn arrival(&self, record: &Record) -> Option<Arrival> {
        let receipts = self.receipts_of(record.digest());
        let at = receipts.map(|receipt| receipt.recorded_at()).min()?;
        let is_listed = self.standing_receipts(record.digest()).next().is_some();
        Some(Arrival { at, undone: !is_listed && !self.is_implied(record) })
    }

    fn is_owners_by_now(&self, record: &Record) -> bool {
        self.trust.is_owners(record) && self.moment.includes(record.recorded_at())
    }

    fn receipts_of(&self, record: Digest) -> impl Iterator<Item = &Arc<Record>> {
        self.journal.receipts(record).iter().filter(|receipt| self.is_owners_by_now(receipt))
    }

    /// When a receipt ceased to stand.
    fn end_of(&self, receipt: &Record) -> Option<Instant> {
        self.replaced_at(receipt).or_else(|| self.overruled_at(receipt))
    }

    /// When it was first withdrawn or replaced.
    fn replaced_at(&self, receipt: &Record) -> Option<Instant> {
        if receipt.withdrawn() {
            return Some(receipt.recorded_at());
        }
        let later = self.journal.successors(receipt.digest()).iter();
        let later = later.filter(|later| later.is::<Receipt>() && self.is_owners_by_now(later));
        later.map(|later| later.recorded_at()).min()
    }

    fn standing_receipts(&self, record: Digest) -> impl Iterator<Item = &Arc<Record>> {
        self.receipts_of(record).filter(|receipt| self.end_of(receipt).is_none())
    }

    /// The standing imports of files, as against bundles, that list a record.
    pub(crate) fn files_stating(&self, record: Digest) -> impl Iterator<Item = &Arc<Record>> {
        self.standing_receipts(record).filter(|receipt| receipt.files().next().is_some())
    }

    fn lists_all(&self, receipt: &Record) -> bool {
        let is_marked = || receipt.optional(LISTS_ALL) == Some(true);
        self.cache::<Cache>().lists_all.get_or_init(receipt.digest(), is_marked)
    }

    /// Whether a file that stands must have stated the record, though its receipt does not say so.
    fn is_implied(&self, record: &Record) -> bool {
        let Some(kind) = record.declared() else { return false };
        let stood_at = |at: Instant| {
            self.receipts_of(record.digest()).any(|receipt| {
                receipt.recorded_at() < at && self.end_of(receipt).is_none_or(|end| end > at)
            })
        };
        (kind.implied_by)(self.journal, record).iter().any(|later| {
            self.files_stating(later.digest()).any(|receipt| !self.lists_all(receipt))
                && stood_at(later.recorded_at())
        })
    }

    /// Whether it was written along with an import that is undone, and left off its receipt.
    pub(crate) fn came_beside_undone_import(&self, record: &Record) -> bool {
        let beside = self.journal.of_kind(Receipt::KIND).iter().filter(|receipt| {
            (receipt.author(), receipt.recorded_at()) == (record.author(), record.recorded_at())
                && !receipt.summary().receives.contains(&record.digest())
        });
        self.files_stating(record.digest()).next().is_none()
            && self.histories_of(beside).any(|import| import.is_withdrawn())
    }
}

impl Act<'_> {
    pub(crate) fn receive(
        &mut self,
        records: Vec<Digest>,
        name: Option<&str>,
    ) -> Result<Option<Digest>, Refusal> {
        if records.is_empty() {
            return Ok(None);
        }
        let receipt = Receipt { records, name: name.map(Into::into), file: None };
        self.add(Draft::new(&receipt)?).map(Some)
    }

    /// Records that what this act wrote or repeated since its last receipt came from one unsigned
    /// file, which it keeps unless it holds something erased. Returns the receipt, or nothing when
    /// the file states nothing, or an import of it that stands has said all of this.
    pub fn came_from(&mut self, name: &str, file: &File) -> Result<Option<Digest>, Refusal> {
        let holds_erased = self.stated.holds_erased;
        if holds_erased && !self.view().has_imported(file) {
            return self.came_from_unkept(name);
        }
        let receipt = self.receipt_for(name, Some(file.digest()))?;
        if receipt.is_some() && !holds_erased {
            self.attach(file);
        }
        Ok(receipt)
    }

    /// Keeps a file that added no record, because it says more than the records can.
    pub fn keep_original(&mut self, name: &str, file: &File) -> Result<(), Refusal> {
        if !self.view().has_imported(file) {
            let receipt = Receipt {
                records: Vec::new(),
                name: Some(name.into()),
                file: Some(self.attach(file)),
            };
            self.add(Draft::new(&receipt)?)?;
        }
        Ok(())
    }

    /// As [`Act::came_from`], for a file that is not to be kept.
    pub fn came_from_unkept(&mut self, name: &str) -> Result<Option<Digest>, Refusal> {
        self.receipt_for(name, None)
    }
}
