//! Everywhere that a thing's content is, for the user to see before erasing it.

use std::{collections::HashSet, sync::Arc};

use crate::{
    format::{Body, Record, diff},
    inquiry::report::Report,
    kernel::{History, View, erasure::can_erase, receipt::Receipt},
    routine::review::Review,
    value::Digest,
};

/// A phrase shorter than this could be in another record by chance.
const SHORTEST_QUOTATION: usize = 16;
const MOST_SEARCHED_FOR: usize = 50;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Traces {
    pub revisions: Vec<Arc<Record>>,
    /// What belongs to it, at any remove.
    pub parts: Vec<Arc<Record>>,
    /// The reports that name it or a part of it among their sources, with their own parts.
    pub reports: Vec<Arc<Record>>,
    /// What else has some of the same words, which may be by chance, with its parts.
    pub alike: Vec<Arc<Record>>,
    /// False where there were too many words to look for.
    pub is_searched: bool,
    /// The imports whose original files hold it.
    pub sources: Vec<Arc<Record>>,
}

/// From each field, the longest stretch that neither JSON nor HTML would write differently.
fn phrases(records: &[Arc<Record>]) -> HashSet<String> {
    let fields = records
        .iter()
        .flat_map(|record| diff::fields(record))
        .filter(|field| field.text.contains(' ') && field.key != "source");
    let plain = |field: diff::Field| {
        field
            .text
            .split(|c: char| c.is_control() || "\"'\\<>&*_`".contains(c))
            .max_by_key(|run| run.len())
            .map(on_one_line)
    };
    fields.filter_map(plain).filter(|phrase| phrase.len() >= SHORTEST_QUOTATION).collect()
}

fn on_one_line(text: &str) -> String {
    text.split_whitespace().collect::<Vec<_>>().join(" ")
}

impl View<'_> {
    /// It wants the files of later reports and imports, to look through them.
    pub fn traces(&self, things: &[Digest]) -> Traces {
        let mut met = HashSet::new();
        let revisions = self
            .whole_families(things.iter().filter_map(|digest| self.journal.get(*digest)), &mut met);
        let parts = self.all_parts(&revisions, &mut met);
        let (own, both) = (met.clone(), [&revisions[..], &parts].concat());
        let searched =
            [&both, &revisions].into_iter().find(|records| records.len() <= MOST_SEARCHED_FOR);
        let phrases = searched.map(|records| phrases(records)).unwrap_or_default();
        let has_phrase = |text: &str| {
            !phrases.is_empty() && {
                let text = on_one_line(text);
                phrases.iter().any(|phrase| text.contains(phrase))
            }
        };
        let names_it = |text: &str| {
            text.split(|c: char| !c.is_ascii_hexdigit())
                .any(|word| word.parse().is_ok_and(|digest| own.contains(&digest)))
        };
        let since = revisions.iter().map(|record| record.recorded_at()).min();
        let in_file = |record: &Record, is_in: &dyn Fn(&str) -> bool| {
            let files = record.files().filter(|_| Some(record.recorded_at()) >= since);
            files
                .filter_map(|file| self.file(file).value().cloned())
                .any(|file| is_in(&String::from_utf8_lossy(file.bytes())))
        };

        let kind = revisions.first().map(|record| record.kind());
        let is_alike = |record: &&Arc<Record>| {
            // Next week's snapshot repeats this one's names without quoting it.
            let may_quote =
                Some(record.kind()) != kind || record.is_of_kind(|kind| kind.search.is_some());
            (may_quote && has_phrase(record.json()))
                || (record.is::<Report>() && in_file(record, &has_phrase))
        };
        let reports =
            self.journal.of_kind(Report::KIND).iter().filter(|report| in_file(report, &names_it));
        let [reports, alike] =
            [reports.collect::<Vec<_>>(), self.journal.records().filter(is_alike).collect()].map(
                |found| {
                    let found = self.whole_families(found, &mut met);
                    [self.all_parts(&found, &mut met), found].into_iter().rev().flatten().collect()
                },
            );
        let is_source = |receipt: &&Arc<Record>| {
            receipt.files().any(|file| self.journal.has_file(file))
                && (receipt.summary().receives.iter().any(|digest| own.contains(digest))
                    || in_file(receipt, &has_phrase))
        };
        let sources =
            self.journal.of_kind(Receipt::KIND).iter().filter(is_source).cloned().collect();
        Traces { is_searched: searched.is_some(), revisions, parts, reports, alike, sources }
    }

    fn all_parts(&self, wholes: &[Arc<Record>], met: &mut HashSet<Digest>) -> Vec<Arc<Record>> {
        let is_part = |of: &Record, part: &Record| {
            part.parent() == Some(of.digest()) || (of.is::<Report>() && part.is::<Review>())
        };
        let (mut parts, mut level) = (Vec::new(), wholes.to_vec());
        while !level.is_empty() {
            let below = level.iter().flat_map(|of| {
                self.journal.linking(of.digest()).iter().filter(|part| is_part(of, part))
            });
            level = self.whole_families(below, met);
            parts.extend(level.iter().cloned());
        }
        parts
    }

    /// Every revision and copy of these that is held, whether it counts or not.
    fn whole_families<'r>(
        &self,
        records: impl IntoIterator<Item = &'r Arc<Record>>,
        met: &mut HashSet<Digest>,
    ) -> Vec<Arc<Record>> {
        let (mut next, mut found): (Vec<_>, _) =
            (records.into_iter().cloned().collect(), Vec::new());
        while let Some(record) = next.pop() {
            if !met.insert(record.digest()) {
                continue;
            }
            let earlier = record
                .predecessors()
                .take(if self.trust.is_owners(&record) { usize::MAX } else { 1 })
                .filter_map(|digest| self.journal.get(digest));
            let later = self.journal.successors(record.digest()).iter();
            next.extend(
                earlier.chain(later).filter(|other| other.kind() == record.kind()).cloned(),
            );
            next.extend(
                self.history(record.digest())
                    .iter()
                    .flat_map(History::entries)
                    .map(|entry| entry.record.clone()),
            );
            found.extend((!record.is_erased() && can_erase(record.kind())).then_some(record));
        }
        found.sort_by_key(|record| (record.recorded_at(), record.digest()));
        found
    }
}
