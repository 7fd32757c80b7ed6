//! What rests on what, and what follows when a ground gives way or was not yet known.

use std::{
    collections::{HashSet, VecDeque},
    fmt,
    sync::Arc,
};

use crate::{
    format::{Body, Record, Rel},
    inquiry::{
        research::Test,
        state::{Condition, State, StateChange},
    },
    kernel::{Entry, History, View, Voice, provenance::When},
    value::{Digest, Instant},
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
        let published = to_the_minute(self.published);
        let decided = to_the_minute(self.decided);
        if self.is_certain {
            write!(
                f,
                "Look-ahead: it relies on something published at {published}, after its decision \
                 time of {decided}."
            )
        } else {
            write!(
                f,
                "Cannot tell whether it looks ahead: it relies on something published at \
                 {published}, and was decided at {decided}."
            )
        }
    }
}

fn to_the_minute(when: When) -> String {
    match when {
        When::At(instant) => instant.format("%Y-%m-%d %H:%M %:z").to_string(),
        When::Local(time) => time.format("%Y-%m-%d %H:%M").to_string(),
        When::On(day) => day.to_string(),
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
        let supporting = match self.history(entry.digest()) {
            Some(history) => self.histories_linking(Rel::Supports, &history, |_| true),
            None => Vec::new(),
        };
        let supporters = supporting
            .iter()
            .filter(|other| !other.heads().is_empty())
            .map(|other| other.shown().clone());
        distinct(named.chain(test).chain(supporters))
    }

    /// What rests on it directly, as each holds now.
    pub fn dependants(&self, history: &History) -> Vec<Entry> {
        let record = &history.shown().record;
        let mut rels = vec![Rel::DerivedFrom, Rel::TestedBy];
        if record.is::<Test>() {
            rels.push(Rel::PartOf);
        }
        let linking = rels.into_iter().flat_map(|rel| {
            self.histories_linking(rel, history, |other| !other.is::<StateChange>())
        });
        let supported = record.linked(Rel::Supports).filter_map(|to| self.history(to));
        distinct(linking.chain(supported).filter_map(|other| other.current().cloned()))
    }

    /// Each ground, near or far, that gave way since the record was last revalidated.
    pub fn flags(&self, entry: &Entry) -> Vec<Flag> {
        let history = self.history(entry.digest());
        let revalidated = history
            .as_ref()
            .and_then(|history| self.revalidation(history))
            .map(|revalidation| revalidation.history.first().seen);
        let mut flags = Vec::new();
        let grounds = |from: &Entry| self.grounds(from);
        self.walk(entry, grounds, |ground, path| {
            let condition = self.condition(ground);
            let gave_way = gave_way(ground, &condition, history.as_ref());
            if gave_way && !revalidated.is_some_and(|at| was_known_by(&condition, at)) {
                flags.push(Flag { state: condition.state, path: path() });
            }
            !gave_way
        });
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
        let start =
            Entry { record: record.clone(), voice: Voice::Agent, seen: record.recorded_at() };
        let mut found = Vec::new();
        self.walk(&start, sources, |source, _| {
            if let Some(published) = self.time_of_publication(source) {
                let is_after = published.is_after(decided);
                if is_after != Some(false) {
                    let is_certain = is_after.is_some();
                    found.push(LookAhead {
                        source: source.digest(),
                        is_certain,
                        published,
                        decided,
                    });
                }
            }
            // Learning from an earlier test, or from its leak, is not trading on its data.
            source.record.kind() != Test::KIND && !self.exposes_test(&source.record)
        });
        found
    }

    /// The nearest source that certainly came out too late.
    pub(super) fn certain_look_ahead(&self, record: &Arc<Record>) -> Option<LookAhead> {
        self.look_ahead(record).into_iter().find(|look_ahead| look_ahead.is_certain)
    }

    /// By its latest revision, since a correction of when it came out is a correction of the facts.
    fn time_of_publication(&self, source: &Entry) -> Option<When> {
        let history = self.history(source.digest());
        let latest = history.as_ref().map_or(source, History::shown);
        When::read(&latest.record.source()?.published_at?)
    }

    /// Whether it contradicts a test, as the finding of a leak does.
    pub(super) fn exposes_test(&self, record: &Record) -> bool {
        record
            .linked(Rel::Contradicts)
            .any(|to| self.journal.get(to).is_some_and(|other| other.is::<Test>()))
    }

    /// Visits each record once, nearest first. `visit` can ask for the path to the record, and
    /// returns whether to go on past it.
    pub(super) fn walk(
        &self,
        start: &Entry,
        next: impl Fn(&Entry) -> Vec<Entry>,
        mut visit: impl FnMut(&Entry, &dyn Fn() -> Vec<Entry>) -> bool,
    ) {
        let mut visited = HashSet::from([start.digest()]);
        let mut steps = Vec::new();
        let mut queue = VecDeque::from([(start.clone(), None)]);
        while let Some((from, previous)) = queue.pop_front() {
            for entry in next(&from) {
                if !visited.insert(entry.digest()) {
                    continue;
                }
                let index = steps.len();
                steps.push(Step { entry: entry.clone(), previous });
                if visit(&entry, &|| path_to(&steps, index)) {
                    queue.push_back((entry, Some(index)));
                }
            }
        }
    }
}

/// A record that a walk has reached.
struct Step {
    entry: Entry,
    /// The index of the step that led here, unless the start did.
    previous: Option<usize>,
}

fn path_to(steps: &[Step], last: usize) -> Vec<Entry> {
    let mut path = Vec::new();
    let mut next = Some(last);
    while let Some(index) = next {
        path.push(steps[index].entry.clone());
        next = steps[index].previous;
    }
    path.reverse();
    path
}

/// Whether a ground in this condition has stopped holding up `dependant`.
fn gave_way(ground: &Entry, condition: &Condition, dependant: Option<&History>) -> bool {
    match condition.state {
        State::Failed => true,
        State::Expired => !ground.record.is_of_kind(|kind| kind.reading_day.is_some()),
        // Neither an answer nor a correction is undermined by what it replaced.
        State::Superseded => match (&condition.by, dependant) {
            (Some(successor), Some(dependant)) => !dependant.contains(successor.digest()),
            _ => true,
        },
        State::Active | State::Observed | State::Unresolved | State::Disputed => false,
    }
}

/// Whether a ground had already given way at that instant.
fn was_known_by(condition: &Condition, at: Instant) -> bool {
    match &condition.by {
        Some(by) => by.seen <= at,
        None => condition.fresh_until < Some(at.date_naive()),
    }
}

fn distinct(entries: impl Iterator<Item = Entry>) -> Vec<Entry> {
    let mut seen = HashSet::new();
    entries.filter(|entry| seen.insert(entry.digest())).collect()
}
