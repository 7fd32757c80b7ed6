//! Choosing what goes into a bundle for someone else.

use std::collections::HashSet;

use crate::{
    calls::rubric::Rubric,
    format::{Record, Rel, bundle::Selection},
    holdings::snapshot::Position,
    inquiry::report::Report,
    kernel::{Entry, History, Thing, View, kind::Sharing},
    routine::review::Review,
    theses::thesis::Thesis,
    value::Digest,
};

/// A thesis goes only when it is chosen itself, whatever it says that it is part of.
fn is_reasoning(record: &Record) -> bool {
    record.is_of_kind(|kind| kind.sharing != Sharing::Private) && !record.is::<Thesis>()
}

impl View<'_> {
    /// Theses with every revision of their reasoning. Only `with_holdings` adds their reports,
    /// which may quote amounts, and the latest snapshot of each account that holds their symbols.
    pub fn share(&self, theses: &[Thing<Thesis>], with_holdings: bool) -> Selection {
        let mut chosen = self.reasoning_to_share(theses);
        if with_holdings {
            for thesis in theses {
                chosen.extend(self.reports_to_share(thesis));
            }
            chosen.extend(self.snapshots_to_share(theses));
        }
        self.journal.select(|record| chosen.contains(&record.digest()))
    }

    /// Every revision of the theses and of their parts, with the rubrics that their scores name.
    fn reasoning_to_share(&self, theses: &[Thing<Thesis>]) -> HashSet<Digest> {
        let mut chosen = HashSet::new();
        let mut next: Vec<History> =
            theses.iter().map(|thesis| (*thesis.history).clone()).collect();
        while let Some(history) = next.pop() {
            if chosen.contains(&history.first().digest()) {
                continue;
            }
            for entry in history.entries() {
                chosen.insert(entry.digest());
                chosen.extend(entry.record.linked(Rel::ScoredBy).filter(|to| self.is_rubric(*to)));
            }
            next.extend(self.histories_linking(Rel::PartOf, &history, is_reasoning));
        }
        chosen
    }

    fn reports_to_share(&self, thesis: &Thing<Thesis>) -> Vec<Digest> {
        let mut reports =
            self.histories_linking(Rel::DerivedFrom, &thesis.history, Record::is::<Report>);
        // A review's report is about every thesis, and not only the chosen ones.
        reports.retain(|report| self.linking::<Review>(Rel::DerivedFrom, report).held.is_empty());
        reports.iter().flat_map(History::entries).map(Entry::digest).collect()
    }

    fn snapshots_to_share(&self, theses: &[Thing<Thesis>]) -> Vec<Digest> {
        let is_in_a_thesis = |position: &Position| {
            theses.iter().any(|thesis| self.names_in(thesis, &self.names().of_position(position)))
        };
        let latest = self.portfolio().accounts.iter().map(|account| account.latest());
        latest
            .filter(|snapshot| snapshot.positions.iter().any(is_in_a_thesis))
            .map(Thing::digest)
            .collect()
    }

    /// Anyone can write a link, so one is followed only to the type that it should name.
    fn is_rubric(&self, digest: Digest) -> bool {
        self.journal.get(digest).is_some_and(|record| record.is::<Rubric>())
    }
}
