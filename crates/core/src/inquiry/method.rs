//! A method document: the structured output of a named, versioned analysis method, kept verbatim.
//!
//! Anyone can write JSON of the right shape, so its shape is never looked at. It is qualified by
//! who signed it, and by having been signed together with its report.

use chrono::NaiveDate;
use serde::{Deserialize, Serialize};

use crate::{
    format::{Body, Content, Draft, File, Rel},
    holdings::snapshot::Snapshot,
    inquiry::report::Report,
    kernel::{Act, Kind, Thing, View, kind::Placement},
    value::{Digest, Refusal, refusal::ensure},
};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub struct MethodDocument {
    /// As `name@version`.
    pub method: String,
    pub file: Digest,
}

impl MethodDocument {
    pub(crate) const TYPE: Kind =
        Kind { placement: Placement::Anywhere, ..Kind::of::<Self>("Method document") };
}

impl Content for MethodDocument {
    fn headline(&self) -> String {
        format!("Output of {}", self.method)
    }
}

impl Body for MethodDocument {
    const KIND: &'static str = "method_document";

    fn complete(&self, _: NaiveDate) -> Result<(), Refusal> {
        let named = self
            .method
            .split_once('@')
            .is_some_and(|(name, version)| !name.is_empty() && !version.is_empty());
        ensure(named, "A method is named with its version, as in allocation-rationale-review@1.")
    }

    fn may_follow(&self, earlier: &Self) -> Result<(), Refusal> {
        ensure(self == earlier, "A method document is kept verbatim. Write a new report instead.")
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Qualification {
    /// Why it is not qualified. Empty if it is.
    pub faults: Vec<&'static str>,
    /// No snapshot is behind its numbers.
    pub is_partial: bool,
}

impl Qualification {
    pub fn is_qualified(&self) -> bool {
        self.faults.is_empty()
    }
}

impl View<'_> {
    pub fn method_documents(&self, report: &crate::kernel::History) -> Vec<Thing<MethodDocument>> {
        let mut documents = self.parts::<MethodDocument>(report).held;
        let derived = self.linking::<MethodDocument>(Rel::DerivedFrom, report).held;
        documents.extend(derived.into_iter().filter(|document| {
            document.entry().record.parent().is_none_or(|parent| !report.contains(parent))
        }));
        documents
    }

    pub fn qualification(&self, document: &Thing<MethodDocument>) -> Qualification {
        // Confirming it later lends it nothing, so it is judged by whoever first signed these bytes.
        let mut revisions = document.history.entries().iter().map(|entry| &entry.record);
        let record = revisions
            .find(|record| record.body::<MethodDocument>().as_ref() == Some(&document.body))
            .unwrap_or(&document.entry().record);
        let linked = record.linked(Rel::PartOf).chain(record.linked(Rel::DerivedFrom));
        let reports: Vec<_> = linked
            .filter_map(|to| self.entry(to))
            .filter(|entry| entry.record.is::<Report>())
            .collect();
        let allowed = record.attributed_to().is_none()
            && self
                .trust
                .scope(record.author())
                .is_some_and(|scope| scope.methods.contains(&document.method));
        let sealed_together = self.journal.seals_by(record.author()).any(|seal| {
            seal.records.contains(&record.digest())
                && reports.iter().any(|report| {
                    report.record.author() == seal.signer && seal.records.contains(&report.digest())
                })
        });
        let faults = [
            (!allowed, "Its key is not allowed this method."),
            (!sealed_together, "No seal covers both it and its report."),
            (!self.journal.has_file(document.file), "The document itself is missing."),
        ];
        let mut sources = reports
            .iter()
            .map(|report| &report.record)
            .chain([record])
            .flat_map(|one| one.linked(Rel::DerivedFrom));
        Qualification {
            faults: faults
                .into_iter()
                .filter_map(|(found, fault)| found.then_some(fault))
                .collect(),
            is_partial: !sources.any(|source| {
                self.thing::<Snapshot>(source)
                    .is_some_and(|snapshot| snapshot.history.current().is_some())
            }),
        }
    }
}

impl Act<'_> {
    /// Adds a report, and under the same seal the method document that it came with. A report that
    /// the journal already holds is not added again.
    pub fn deliver(
        &mut self,
        report: &Report,
        content: &File,
        sources: &[Digest],
        document: Option<(&str, &File)>,
    ) -> Result<Digest, Refusal> {
        ensure(!content.bytes().is_empty(), "The report is empty.")?;
        if let Some(known) = self.view().twin(report).filter(|_| document.is_none()) {
            return Ok(known.shown().digest());
        }
        self.attach(content);
        let report =
            self.add(Draft::new(report)?.link(Rel::DerivedFrom, sources.iter().copied()))?;
        if let Some((method, file)) = document {
            let document = MethodDocument { method: method.trim().into(), file: self.attach(file) };
            self.add(Draft::new(&document)?.part_of(report))?;
        }
        Ok(report)
    }
}
