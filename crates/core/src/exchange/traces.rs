//! Everywhere that a thing's content is, for the user to see before erasing it.

use std::{collections::HashSet, sync::Arc};

use crate::{
    format::{Body, Record, Rel, diff},
    inquiry::report::Report,
    kernel::{View, erasure::can_erase, receipt::Receipt},
    routine::review::{Review, is_stock_answer},
    theses::{clipping::Attachment, note::Note},
    value::{Digest, Instant},
};

/// A phrase shorter than this could be in another record by chance.
const SHORTEST_QUOTATION: usize = 16;
const MOST_SEARCHED_FOR: usize = 50;
/// These hold words even with no space, as a link or a line of Chinese does.
const PROSE: [&str; 5] = ["title", "text", "claim", "narrative", "reasoning"];

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Traces {
    /// With the records that hold further fields of it, such as a decision's size.
    pub revisions: Vec<Arc<Record>>,
    /// What belongs to it, at any remove, with what a note was filed as and the notes that any of
    /// it was filed from.
    pub parts: Vec<Arc<Record>>,
    /// The reports that name it or a part of it among their sources, with their own parts.
    pub reports: Vec<Arc<Record>>,
    /// What else is derived from it, or has some of the same words, perhaps by chance, with its
    /// parts.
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
        .filter(|field| field.text.contains(' ') || PROSE.contains(&field.key.as_str()))
        .filter(|field| field.key != "source" && !is_stock_answer(&field.text));
    let longest_plain_run = |field: diff::Field| {
        field
            .text
            .split(|c: char| c.is_control() || "\"'\\<>&*_`".contains(c))
            .max_by_key(|run| run.len())
            .map(on_one_line)
    };
    fields
        .filter_map(longest_plain_run)
        .filter(|phrase| phrase.len() >= SHORTEST_QUOTATION)
        .collect()
}

fn on_one_line(text: &str) -> String {
    text.split_whitespace().collect::<Vec<_>>().join(" ")
}

/// A thesis or a decision that a note only gave rise to, in other words, is no copy of it.
fn repeats_any(filed: &Record, notes: &[Arc<Record>]) -> bool {
    let fields = diff::fields(filed);
    let is_repeated = |note: Arc<Note>| {
        // A thesis keeps the note's title in a field of its own.
        let words = note.title().filter(|_| note.body().is_empty()).unwrap_or(note.body());
        fields.iter().any(|it| it.text.contains(words))
    };
    filed.is_of_kind(|kind| kind.is_observation)
        || (!filed.is::<Report>() && notes.iter().filter_map(|note| note.body()).any(is_repeated))
}

/// What shows that another record or a file draws on the things that are being traced.
struct Clues {
    digests: HashSet<Digest>,
    phrases: HashSet<String>,
    /// When the first of the things was written. No file from before then can hold them.
    since: Option<Instant>,
}

impl Clues {
    fn are_named_in(&self, text: &str) -> bool {
        text.split(|c: char| !c.is_ascii_hexdigit())
            .any(|word| word.parse().is_ok_and(|digest| self.digests.contains(&digest)))
    }

    fn are_quoted_in(&self, text: &str) -> bool {
        if self.phrases.is_empty() {
            return false;
        }
        let text = on_one_line(text);
        self.phrases.iter().any(|phrase| text.contains(phrase))
    }

    fn are_named_in_files(&self, view: &View, record: &Record) -> bool {
        self.any_file(view, record, |text| self.are_named_in(text))
    }

    fn are_quoted_in_files(&self, view: &View, record: &Record) -> bool {
        self.any_file(view, record, |text| self.are_quoted_in(text))
    }

    fn any_file(&self, view: &View, record: &Record, matches: impl Fn(&str) -> bool) -> bool {
        if self.since.is_some_and(|since| record.recorded_at() < since) {
            return false;
        }
        record
            .files()
            .filter_map(|file| view.file(file).value().cloned())
            .any(|file| matches(&String::from_utf8_lossy(file.bytes())))
    }
}

impl View<'_> {
    /// It wants the files of later reports and imports, to look through them.
    pub fn traces(&self, things: &[Digest]) -> Traces {
        // Each record is listed once, under the first heading that reaches it.
        let mut listed = HashSet::new();
        let held = things.iter().filter_map(|digest| self.journal.get(*digest));
        let revisions = self.revisions_and_copies(held, &mut listed);
        let parts = self.parts_and_filings(&revisions, &mut listed);

        // Where there is too much to search for, the words of the parts are given up first.
        let with_parts = [&revisions[..], &parts].concat();
        let searched = [&with_parts, &revisions]
            .into_iter()
            .find(|records| records.len() <= MOST_SEARCHED_FOR);
        let clues = Clues {
            digests: listed.clone(),
            phrases: searched.map(|records| phrases(records)).unwrap_or_default(),
            since: revisions.iter().map(|record| record.recorded_at()).min(),
        };

        let naming = self
            .journal
            .of_kind(Report::KIND)
            .iter()
            .filter(|report| clues.are_named_in_files(self, report));
        let (derived_reports, derived): (Vec<_>, Vec<_>) =
            self.derived_from(&with_parts).partition(|record| record.is::<Report>());
        let reports = self.with_all_parts(naming.chain(derived_reports), &mut listed);

        let traced_kind = revisions.first().map(|record| record.kind());
        let quoting = self.journal.records().filter(|record| {
            // Next week's snapshot repeats this one's names without quoting it.
            let may_quote = Some(record.kind()) != traced_kind
                || record.is_of_kind(|kind| kind.search.is_some());
            (may_quote && clues.are_quoted_in(record.json()))
                || (record.is::<Report>() && clues.are_quoted_in_files(self, record))
        });
        let same_files = self.attachments_like(&with_parts);
        let alike = self.with_all_parts(quoting.chain(derived).chain(same_files), &mut listed);

        let sources = self.imports_holding(&clues);
        Traces { is_searched: searched.is_some(), revisions, parts, reports, alike, sources }
    }

    /// Filing copies a note's words, however few they are, so the link is followed both ways. What
    /// else such a note was filed as is left for the user to choose.
    fn parts_and_filings(
        &self,
        revisions: &[Arc<Record>],
        listed: &mut HashSet<Digest>,
    ) -> Vec<Arc<Record>> {
        let mut found = self.all_parts(revisions, listed);
        if revisions.iter().all(|record| record.is::<Attachment>()) {
            found.extend(self.with_all_parts(self.attachments_like(revisions), listed));
        }
        let notes: Vec<_> =
            revisions.iter().filter(|record| record.is::<Note>()).cloned().collect();
        let filed = self.derived_from(&notes).filter(|record| repeats_any(record, &notes));
        found.extend(self.with_all_parts(filed, listed));

        let sources: Vec<_> = revisions
            .iter()
            .chain(&found)
            .filter(|record| !record.is::<Report>())
            .flat_map(|record| record.linked(Rel::DerivedFrom))
            .filter_map(|source| self.journal.get(source))
            .filter(|source| source.is::<Note>())
            .collect();
        found.extend(self.with_all_parts(sources, listed));
        found
    }

    /// A file stays in storage while any record names it.
    fn attachments_like(&self, records: &[Arc<Record>]) -> Vec<&Arc<Record>> {
        let files: HashSet<_> = records.iter().flat_map(|record| record.files()).collect();
        let all = self.journal.of_kind(Attachment::KIND).iter();
        all.filter(|other| other.files().any(|file| files.contains(&file))).collect()
    }

    fn derived_from(&self, sources: &[Arc<Record>]) -> impl Iterator<Item = &Arc<Record>> {
        let digests: HashSet<_> = sources.iter().map(|source| source.digest()).collect();
        self.journal.records().filter(move |record| {
            record.linked(Rel::DerivedFrom).any(|source| digests.contains(&source))
        })
    }

    fn imports_holding(&self, clues: &Clues) -> Vec<Arc<Record>> {
        let is_source = |receipt: &&Arc<Record>| {
            receipt.files().any(|file| self.journal.has_file(file))
                && (receipt.summary().receives.iter().any(|digest| clues.digests.contains(digest))
                    || clues.are_quoted_in_files(self, receipt))
        };
        self.journal.of_kind(Receipt::KIND).iter().filter(is_source).cloned().collect()
    }

    /// Every revision and copy of these, and then their parts.
    fn with_all_parts<'r>(
        &self,
        records: impl IntoIterator<Item = &'r Arc<Record>>,
        listed: &mut HashSet<Digest>,
    ) -> Vec<Arc<Record>> {
        let mut found = self.revisions_and_copies(records, listed);
        let parts = self.all_parts(&found, listed);
        found.extend(parts);
        found
    }

    fn all_parts(&self, wholes: &[Arc<Record>], listed: &mut HashSet<Digest>) -> Vec<Arc<Record>> {
        let is_part = |of: &Record, part: &Record| {
            part.parent() == Some(of.digest()) || (of.is::<Report>() && part.is::<Review>())
        };
        let mut parts = Vec::new();
        let mut level = wholes.to_vec();
        while !level.is_empty() {
            let below = level.iter().flat_map(|of| {
                self.journal.linking(of.digest()).iter().filter(|part| is_part(of, part))
            });
            let below: Vec<_> = below.filter(|part| !self.has_moved_out(part, listed)).collect();
            level = self.revisions_and_copies(below, listed);
            parts.extend(level.iter().cloned());
        }
        parts
    }

    /// Whether a correction has made it part of something that is not among `wholes`.
    fn has_moved_out(&self, part: &Record, wholes: &HashSet<Digest>) -> bool {
        let parent = self.history(part.digest()).and_then(|it| it.current()?.record.parent());
        parent.is_some_and(|parent| Some(parent) != part.parent() && !wholes.contains(&parent))
    }

    /// Every revision, copy and companion of these that is held, whether it counts or not.
    fn revisions_and_copies<'r>(
        &self,
        records: impl IntoIterator<Item = &'r Arc<Record>>,
        listed: &mut HashSet<Digest>,
    ) -> Vec<Arc<Record>> {
        let mut next: Vec<_> = records.into_iter().cloned().collect();
        let mut found = Vec::new();
        while let Some(record) = next.pop() {
            if !listed.insert(record.digest()) {
                continue;
            }
            let earlier =
                self.joined_predecessors(&record).filter_map(|digest| self.journal.get(digest));
            let later = self.journal.successors(record.digest()).iter();
            next.extend(
                earlier.chain(later).filter(|other| other.kind() == record.kind()).cloned(),
            );
            next.extend_from_slice(self.copies_of_transaction(&record));
            let linking = self.journal.linking(record.digest()).iter();
            next.extend(linking.filter(|other| other.is_companion_of(&record)).cloned());
            if let Some(history) = self.history(record.digest()) {
                next.extend(history.entries().iter().map(|entry| entry.record.clone()));
            }
            if !record.is_erased() && can_erase(record.kind()) {
                found.push(record);
            }
        }
        found.sort_by_key(|record| (record.recorded_at(), record.is_companion(), record.digest()));
        found
    }
}
