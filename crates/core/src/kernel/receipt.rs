//! A receipt: the user's record that some records came into the journal together.
//!
//! The earliest receipt is when the journal first saw another key's record, on every device and
//! after every restore. Withdrawing a receipt undoes the whole import; importing again brings it
//! back under a new one.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::{
    format::{Body, Content, Draft, File, Record},
    kernel::{Act, History, Kind, Page, View},
    value::{Digest, Instant, Refusal},
};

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
        let count = self.records.len();
        let records = if count == 1 { "1 record".into() } else { format!("{count} records") };
        match &self.name {
            Some(name) if count == 0 => format!("{name}, kept as it came"),
            Some(name) => format!("{records} from {name}"),
            None => format!("{records} accepted"),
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

impl View<'_> {
    /// The latest first, with those that were undone.
    pub fn imports(&self, limit: usize) -> Page<History> {
        let all = self.histories_of(self.journal.of_kind(Receipt::KIND)).rev();
        Page::cut(all.filter(|history| !history.is_shared()).collect(), limit)
    }

    /// Whether these very bytes have been imported, and that has not been undone.
    pub fn has_imported(&self, file: &File) -> bool {
        let receipts = self
            .journal
            .of_kind(Receipt::KIND)
            .iter()
            .filter(|receipt| receipt.files().any(|digest| digest == file.digest()));
        self.histories_of(receipts).any(|history| history.is_listed())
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
        let counts = |r: &Record| self.trust.is_owners(r) && self.moment.includes(r.recorded_at());
        let receipts = self.journal.receipts(record.digest()).iter().filter(|r| counts(r));
        let replaced = |receipt: &Record| {
            let later = self.journal.successors(receipt.digest());
            later.iter().any(|later| later.is::<Receipt>() && counts(later))
        };
        Some(Arrival {
            at: receipts.clone().map(|receipt| receipt.recorded_at()).min()?,
            undone: receipts.clone().all(|receipt| receipt.withdrawn() || replaced(receipt)),
        })
    }
}

impl Act<'_> {
    pub(crate) fn receive(
        &mut self,
        records: Vec<Digest>,
        name: Option<&str>,
    ) -> Result<Option<Digest>, Refusal> {
        self.write_receipt(Receipt { records, name: name.map(Into::into), file: None })
    }

    /// Records that what this act wrote since its last receipt came from one unsigned file, which it keeps.
    /// Returns the receipt, or nothing when the file brought nothing new.
    pub fn came_from(&mut self, name: &str, file: &File) -> Result<Option<Digest>, Refusal> {
        let receipt = self.receipt_for(name, Some(file.digest()))?;
        if receipt.is_some() {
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

    fn receipt_for(&mut self, name: &str, file: Option<Digest>) -> Result<Option<Digest>, Refusal> {
        let since_last =
            self.new_records().rsplit(|record| record.is::<Receipt>()).next().unwrap_or_default();
        let records = since_last.iter().map(|record| record.digest()).collect();
        self.write_receipt(Receipt { records, name: Some(name.into()), file })
    }

    fn write_receipt(&mut self, receipt: Receipt) -> Result<Option<Digest>, Refusal> {
        if receipt.records.is_empty() {
            return Ok(None);
        }
        self.add(Draft::new(&receipt)?).map(Some)
    }
}
