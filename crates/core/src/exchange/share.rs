//! Choosing what goes into a bundle for someone else.

use std::collections::HashSet;

use crate::{
    format::{Record, Rel, bundle::Selection},
    inquiry::report::Report,
    kernel::{History, Thing, View, kind::Sharing},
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
        let mut chosen: HashSet<Digest> = HashSet::new();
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
        if with_holdings {
            for thesis in theses {
                let reports =
                    self.histories_linking(Rel::DerivedFrom, &thesis.history, Record::is::<Report>);
                // A review's report is about every thesis, and not only the chosen ones.
                let is_review = |report: &History| {
                    !self
                        .linking::<crate::routine::review::Review>(Rel::DerivedFrom, report)
                        .held
                        .is_empty()
                };
                chosen.extend(
                    reports
                        .iter()
                        .filter(|report| !is_review(report))
                        .flat_map(History::entries)
                        .map(|entry| entry.digest()),
                );
            }
            let portfolio = self.portfolio();
            let latest = portfolio.accounts.iter().map(|account| account.latest());
            let relevant = latest.filter(|s| {
                s.positions
                    .iter()
                    .any(|p| theses.iter().any(|t| self.names_in(t, &self.names().of_position(p))))
            });
            chosen.extend(relevant.map(Thing::digest));
        }
        self.journal.select(|record| chosen.contains(&record.digest()))
    }

    /// Anyone can write a link, so one is followed only to the type that it should name.
    fn is_rubric(&self, digest: Digest) -> bool {
        self.journal.get(digest).is_some_and(|record| record.is::<crate::calls::rubric::Rubric>())
    }
}
