//! What rests on what, and what follows when a ground gives way or was not yet known.

use std::{
    collections::{HashSet, VecDeque},
    fmt,
    sync::Arc,
};

use crate::{
    format::{Body, Record, Rel},
    inquiry::{research::Test, state::State},
    kernel::{Entry, History, View, provenance::When},
    value::Digest,
};

/// A ground that has failed, expired or been superseded.
#[derive(Clone, Debug, PartialEq)]
pub struct Flag {
    pub state: State,
    /// From the nearest ground to the one that gave way.
    pub path: Vec<Entry>,
}

/// Something that a test or decision relies on, and that may not have been public in time.
#[derive(Clone, Debug, PartialEq)]
pub struct LookAhead {
    pub source: Digest,
    /// False where only the dates compare, and they are equal.
    pub is_certain: bool,
    published: When,
    decided: When,
}

impl fmt::Display for LookAhead {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let [published, decided] = [self.published, self.decided].map(|when| match when {
            When::At(instant) => instant.format("%Y-%m-%d %H:%M %:z").to_string(),
            When::Local(time) => time.format("%Y-%m-%d %H:%M").to_string(),
            When::On(day) => day.to_string(),
        });
        match self.is_certain {
            true => write!(
                f,
                "Look-ahead: it relies on something published at {published}, after its decision \
                 time of {decided}."
            ),
            false => write!(
                f,
                "Cannot tell whether it looks ahead: it relies on something published at \
                 {published}, and was decided at {decided}."
            ),
        }
    }
}

impl View<'_> {
    /// The exact revisions that it rests on directly.
    pub fn grounds(&self, entry: &Entry) -> Vec<Entry> {
        let record = &entry.record;
        if record.is_of_kind(|kind| kind.is_self_contained) {
            return Vec::new();
        }
        let named = record
            .linked(Rel::DerivedFrom)
            .chain(record.linked(Rel::TestedBy))
            .filter_map(|to| self.entry(to));
        let test = record
            .linked(Rel::PartOf)
            .filter_map(|to| self.entry(to))
            .filter(|whole| whole.record.is::<Test>());
        let supporters = self
            .history(entry.digest())
            .into_iter()
            .flat_map(|history| self.histories_linking(Rel::Supports, &history, |_| true));
        distinct(named.chain(test).chain(
            supporters.filter(|other| !other.heads().is_empty()).map(|other| other.shown().clone()),
        ))
    }

    /// What rests on it directly, as each holds now.
    pub fn dependants(&self, history: &History) -> Vec<Entry> {
        let record = &history.shown().record;
        let rels = [Rel::DerivedFrom, Rel::TestedBy]
            .into_iter()
            .chain(record.is::<Test>().then_some(Rel::PartOf));
        let linking = rels.flat_map(|rel| {
            self.histories_linking(rel, history, |other| {
                !other.is::<crate::inquiry::state::StateChange>()
            })
        });
        let supported = record.linked(Rel::Supports).filter_map(|to| self.history(to));
        distinct(linking.chain(supported).filter_map(|other| other.current().cloned()))
    }

    /// Each ground, near or far, that gave way since the record was last revalidated.
    pub fn flags(&self, entry: &Entry) -> Vec<Flag> {
        let history = self.history(entry.digest());
        let vouched = history
            .as_ref()
            .and_then(|history| self.revalidation(history))
            .map(|mark| mark.history.first().seen);
        let mut flags = Vec::new();
        self.walk(
            entry,
            |from| self.grounds(from),
            |ground, path| {
                let condition = self.condition(ground);
                let gave_way = match condition.state {
                    State::Expired => !ground.record.is_of_kind(|kind| kind.reading_day.is_some()),
                    // Neither an answer nor a correction is undermined by what it replaced.
                    State::Superseded => !condition
                        .by
                        .as_ref()
                        .zip(history.as_ref())
                        .is_some_and(|(by, own)| own.contains(by.digest())),
                    state => state == State::Failed,
                };
                let is_known = vouched.is_some_and(|at| match &condition.by {
                    Some(by) => by.seen <= at,
                    None => condition.fresh_until < Some(at.date_naive()),
                });
                flags.extend(
                    (gave_way && !is_known).then(|| Flag { state: condition.state, path: path() }),
                );
                !gave_way
            },
        );
        flags
    }

    /// For a test with a decision time, or a decision: whatever it relies on that came out later.
    pub fn look_ahead(&self, record: &Arc<Record>) -> Vec<LookAhead> {
        let Some(decided) = record.declared().and_then(|kind| (kind.decided_at)(record)) else {
            return Vec::new();
        };
        // What supports a decision came after it, as a rule, and was not relied on.
        let sources = |of: &Entry| {
            if record.is::<Test>() && self.entry(of.digest()).is_some() {
                self.grounds(of)
            } else {
                of.record.linked(Rel::DerivedFrom).filter_map(|to| self.entry(to)).collect()
            }
        };
        let start = Entry {
            record: record.clone(),
            voice: crate::kernel::Voice::Agent,
            seen: record.recorded_at(),
        };
        let mut found = Vec::new();
        self.walk(&start, sources, |source, _| {
            // A correction of when it came out is a correction of the facts.
            let latest = self
                .history(source.digest())
                .map_or_else(|| source.record.clone(), |history| history.shown().record.clone());
            let published = latest.source().and_then(|source| When::read(&source.published_at?));
            if let Some(published) =
                published.filter(|published| published.is_after(decided) != Some(false))
            {
                found.push(LookAhead {
                    source: source.digest(),
                    is_certain: published.is_after(decided).is_some(),
                    published,
                    decided,
                });
            }
            // Learning from an earlier test, or from its leak, is not trading on its data.
            source.record.kind() != Test::KIND && !self.exposes_test(&source.record)
        });
        found
    }

    pub(crate) fn exposes_test(&self, record: &Record) -> bool {
        record
            .linked(Rel::Contradicts)
            .any(|to| self.journal.get(to).is_some_and(|other| other.is::<Test>()))
    }

    /// Visits each record once, nearest first. `visit` can ask for the path, and says whether to go on.
    pub(crate) fn walk(
        &self,
        start: &Entry,
        next: impl Fn(&Entry) -> Vec<Entry>,
        mut visit: impl FnMut(&Entry, &dyn Fn() -> Vec<Entry>) -> bool,
    ) {
        let mut met = HashSet::from([start.digest()]);
        let mut reached: Vec<(Entry, Option<usize>)> = Vec::new();
        let mut waiting = VecDeque::from([(start.clone(), None)]);
        while let Some((from, before)) = waiting.pop_front() {
            for entry in next(&from).into_iter().filter(|entry| met.insert(entry.digest())) {
                reached.push((entry.clone(), before));
                let path = || {
                    let back = std::iter::successors(Some(reached.len() - 1), |at| reached[*at].1);
                    back.collect::<Vec<_>>()
                        .into_iter()
                        .rev()
                        .map(|at| reached[at].0.clone())
                        .collect()
                };
                if visit(&entry, &path) {
                    waiting.push_back((entry, Some(reached.len() - 1)));
                }
            }
        }
    }
}

fn distinct(entries: impl Iterator<Item = Entry>) -> Vec<Entry> {
    let mut met = HashSet::new();
    entries.filter(|entry| met.insert(entry.digest())).collect()
}
