//! The look-ahead check: whether a test or a decision relies on something that came out later.

use std::{fmt, rc::Rc, sync::Arc};

use chrono::{NaiveDateTime, NaiveTime};

use super::Warnings;
use crate::{
    format::{Record, Rel},
    inquiry::{
        graph::{Greatest, Reach, walk},
        research::Test,
    },
    kernel::{Entry, History, View, provenance::When, recall::Keyed},
    value::Digest,
};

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

/// The links by which a record relies on another.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Reliance {
    AnyGround,
    /// What supports a decision came after it, as a rule, and was not relied on.
    Derivation,
}

/// Times that are known in different ways have no one order, so each way has a latest of its own.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Scale {
    Instants,
    Clocks,
    Dates,
    DayOfAny,
}

impl Scale {
    /// If anything is later than `decided`, the latest on one of these is.
    fn against(decided: When) -> &'static [Self] {
        match decided {
            When::On(_) => &[Self::DayOfAny],
            When::At(_) | When::Local(_) => &[Self::Instants, Self::Clocks, Self::Dates],
        }
    }

    fn place(self, when: When) -> Option<NaiveDateTime> {
        match (self, when) {
            (Self::Instants, When::At(instant)) => Some(instant.naive_utc()),
            (Self::Clocks, When::Local(time)) => Some(time),
            (Self::Dates, When::On(_)) | (Self::DayOfAny, _) => {
                Some(when.date().and_time(NaiveTime::MIN))
            }
            _ => None,
        }
    }
}

type LatestSource = Greatest<(NaiveDateTime, Digest)>;

#[derive(Default)]
struct Cache {
    published: Keyed<Digest, Option<When>>,
    sources: Keyed<(Digest, Reliance), Rc<[Entry]>>,
    latest: Keyed<(Reliance, Scale), Rc<LatestSource>>,
}

/// The check of one test or decision.
struct Check<'a> {
    view: &'a View<'a>,
    reliance: Reliance,
    decided: When,
}

impl Check<'_> {
    fn run(&self, record: &Record, reach: Reach) -> Warnings<LookAhead> {
        let sources = self.sources_of(record);
        let mut found = Vec::new();
        let next = |source: &Entry| self.sources_behind(source);
        let is_all = walk(record.digest(), sources.clone(), reach, next, |source, _| {
            found.extend(self.look_ahead_at(source.digest()));
            self.latest_from(source).next().is_some()
        });
        if !is_all {
            // The walk stopped short, and the worst may be further on.
            let distant: Vec<_> =
                sources.iter().flat_map(|source| self.latest_from(source)).collect();
            if distant.iter().any(|latest| latest.source == record.digest()) {
                return self.run(record, Reach::Whole);
            }
            let worst = distant.into_iter().max_by_key(|latest| latest.is_certain);
            if let Some(worst) = worst.filter(|worst| !found.contains(worst)) {
                found.push(worst);
            }
        }
        Warnings { found, is_all }
    }

    /// Of a source and all that is behind it, the latest on each scale that may be too late.
    fn latest_from(&self, source: &Entry) -> impl Iterator<Item = LookAhead> {
        Scale::against(self.decided).iter().filter_map(move |&scale| {
            let mark = |entry: &Entry| {
                let published = self.view.time_of_publication(entry.digest())?;
                Some((scale.place(published)?, entry.digest()))
            };
            let cache = self.view.cache::<Cache>();
            let latest = cache.latest.get_or_init((self.reliance, scale), Rc::default);
            let (_, digest) = latest.reached_from(source, |of| self.sources_behind(of), mark)?;
            self.look_ahead_at(digest)
        })
    }

    fn look_ahead_at(&self, source: Digest) -> Option<LookAhead> {
        let published = self.view.time_of_publication(source)?;
        let is_after = published.is_after(self.decided);
        let is_certain = is_after.is_some();
        (is_after != Some(false)).then_some(LookAhead {
            source,
            is_certain,
            published,
            decided: self.decided,
        })
    }

    fn sources_behind(&self, source: &Entry) -> Rc<[Entry]> {
        let find = || {
            // Learning from an earlier test, or from its leak, is not trading on its data.
            if source.record.is::<Test>() || self.view.exposes_test(&source.record) {
                return Vec::new().into();
            }
            self.sources_of(&source.record)
        };
        self.view.cache::<Cache>().sources.get_or_init((source.digest(), self.reliance), find)
    }

    /// A record that is being written has only what it is derived from.
    fn sources_of(&self, record: &Record) -> Rc<[Entry]> {
        match self.view.entry(record.digest()) {
            Some(entry) if self.reliance == Reliance::AnyGround => self.view.direct_grounds(&entry),
            _ => record.linked(Rel::DerivedFrom).filter_map(|to| self.view.entry(to)).collect(),
        }
    }
}

impl View<'_> {
    /// For a test with a decision time, or a decision: whatever it relies on that came out later.
    pub fn look_ahead(&self, record: &Arc<Record>) -> Vec<LookAhead> {
        self.look_ahead_within(record, Reach::Whole).found
    }

    /// The nearest of [`View::look_ahead`], at a cost that suits a list of any length. If any is
    /// certain, one of these is.
    pub fn nearest_look_ahead(&self, record: &Arc<Record>) -> Warnings<LookAhead> {
        self.look_ahead_within(record, Reach::Near)
    }

    fn look_ahead_within(&self, record: &Record, reach: Reach) -> Warnings<LookAhead> {
        let Some(decided) = record.declared().and_then(|kind| (kind.decided_at)(record)) else {
            return Warnings { found: Vec::new(), is_all: true };
        };
        let reliance = if record.is::<Test>() { Reliance::AnyGround } else { Reliance::Derivation };
        Check { view: self, reliance, decided }.run(record, reach)
    }

    /// A source that certainly came out too late.
    pub(in crate::inquiry) fn certain_look_ahead(&self, record: &Arc<Record>) -> Option<LookAhead> {
        self.nearest_look_ahead(record).found.into_iter().find(|found| found.is_certain)
    }

    /// By its latest revision, since a correction of when it came out is a correction of the facts.
    fn time_of_publication(&self, source: Digest) -> Option<When> {
        self.cache::<Cache>().published.get_or_init(source, || {
            let history = self.history(source);
            let latest = history.as_ref().map(History::shown).map(|entry| &entry.record);
            When::read(&latest.or(self.journal.get(source))?.source()?.published_at?)
        })
    }

    /// Whether it contradicts a test, as the finding of a leak does.
    pub(in crate::inquiry) fn exposes_test(&self, record: &Record) -> bool {
        record
            .linked(Rel::Contradicts)
            .any(|to| self.journal.get(to).is_some_and(|other| other.is::<Test>()))
    }
}
