//! The journal as one reader knew it at one moment.
//!
//! Nothing derived is stored, so there is nothing to invalidate: make a view, ask, and drop it.
//! This file decides whether a single record counts. Each domain module adds its own questions.

use std::{cell::RefCell, collections::BTreeSet, sync::Arc};

use chrono::{NaiveDate, NaiveTime, TimeDelta};

use crate::{
    format::{Record, Rel},
    kernel::{
        Entry, History, Journal, Recall, Voice,
        quarantine::Reason,
        trust::{Role, Trust},
    },
    value::{Did, Digest, Instant, Moment},
};

const BACK_DATED_AFTER_DAYS: i64 = 7;
/// Honest clocks differ by this much without anyone being told.
pub(crate) const CLOCK_SLACK: TimeDelta = TimeDelta::minutes(5);
/// A clock that is wrong by more than this does not move a reader's day.
const CLOCKS_APART: TimeDelta = TimeDelta::days(1);

/// A journal as one reader knew it at one moment. Every question is asked of one of these.
pub struct View<'j> {
    pub(crate) journal: &'j Journal,
    pub(crate) moment: Moment,
    pub(crate) trust: Trust,
    pub(crate) wanted: RefCell<BTreeSet<Digest>>,
    pub(super) caches: Recall,
}

/// Whether a record counts in a view, and if not, why.
#[derive(Clone, Debug, PartialEq)]
pub enum Standing {
    Counts(Entry),
    /// It came with an import that the user has undone.
    Undone(Entry),
    Quarantined(Reason),
    /// The journal had not seen it by then.
    NotYet,
}

/// A date that was claimed well before the journal saw the claim.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct BackDated {
    pub claimed: NaiveDate,
    pub first_seen: NaiveDate,
}

impl Journal {
    /// The same moment, for a reader who may not write. Their present takes in what was written by
    /// a clock that is ahead of theirs, or in a place where it is already tomorrow.
    pub fn read_only(&self, moment: Moment) -> Moment {
        let Moment::Present(now) = moment else { return moment };
        let mut latest = now;
        let mut furthest_day = now;
        let limit = now + CLOCKS_APART;
        for at in self.records().map(|record| record.recorded_at()) {
            if at <= limit && at >= now - CLOCKS_APART {
                latest = latest.max(at);
                if at.date_naive() > furthest_day.date_naive() {
                    furthest_day = at;
                }
            }
        }
        Moment::AsOf(latest.with_timezone(furthest_day.offset()))
    }
}

impl<'j> View<'j> {
    /// The view of the owner of the key `root`.
    pub fn new(journal: &'j Journal, root: Did, moment: Moment) -> Self {
        Self { trust: Trust::at(journal, root, moment), ..Self::credulous(journal, moment) }
    }

    /// As an agent reads it: by the owner's trust records, or with no owner by nobody's. Whatever is
    /// written through this view is marked as an agent's, whichever role its key has been given.
    pub fn for_agent(journal: &'j Journal, owner: Option<Did>, agent: Did, moment: Moment) -> Self {
        Self {
            trust: Trust::at(journal, owner.unwrap_or(agent), moment).read_by(agent),
            ..Self::credulous(journal, moment)
        }
    }

    /// The view of a reader who takes every signer at their word.
    pub fn credulous(journal: &'j Journal, moment: Moment) -> Self {
        Self {
            journal,
            moment,
            trust: Trust::default(),
            wanted: RefCell::default(),
            caches: Recall::default(),
        }
    }

    /// The same view, sharing its answers with others. See [`Recall`] for which may.
    pub fn recalling(self, recall: &Recall) -> Self {
        Self { caches: recall.clone(), ..self }
    }

    /// The same reader's present view of another journal.
    pub(crate) fn over<'o>(&self, journal: &'o Journal) -> View<'o> {
        let present = Moment::Present(self.moment.instant());
        match (self.trust.root(), self.trust.agent()) {
            (Some(root), Some(agent)) => View::for_agent(journal, Some(root), agent, present),
            (Some(root), None) => View::new(journal, root, present),
            (None, _) => View::credulous(journal, present),
        }
    }

    /// Asks a question of the journal as it was at the end of an earlier day.
    pub(crate) fn back_on<T>(&self, day: NaiveDate, ask: impl FnOnce(&View) -> T) -> T {
        let now = self.moment.instant();
        // Times of day wrap round, so this is 23:59:59.999.
        let last_millisecond = NaiveTime::MIN - TimeDelta::milliseconds(1);
        let moment = match day.and_time(last_millisecond).and_local_timezone(*now.offset()).latest()
        {
            Some(end) if end < now => Moment::AsOf(end),
            _ => self.moment,
        };
        let earlier = match self.trust.root() {
            Some(root) => View::new(self.journal, root, moment),
            None => View::credulous(self.journal, moment),
        };
        let answer = ask(&earlier);
        self.wanted.borrow_mut().extend(earlier.wanted());
        answer
    }

    pub fn journal(&self) -> &'j Journal {
        self.journal
    }

    pub fn moment(&self) -> Moment {
        self.moment
    }

    pub fn today(&self) -> NaiveDate {
        self.moment.today()
    }

    pub fn standing(&self, record: &Arc<Record>) -> Standing {
        let role = self.trust.role(record.author());
        let arrival = self.arrival(record);
        let seen = match (role, &arrival) {
            (Some(Role::Me), _) => record.recorded_at(),
            (_, Some(arrival)) => arrival.at,
            (_, None) if self.moment.is_past() => return Standing::NotYet,
            (_, None) if self.trust.agent() == Some(record.author()) => record.recorded_at(),
            (_, None) => self.moment.instant(),
        };
        if !self.moment.includes(seen) {
            return Standing::NotYet;
        }
        let voice = match role {
            None => return Standing::Quarantined(Reason::UnknownKey),
            _ if !self.trust.stands(record) => return Standing::Quarantined(Reason::Revoked),
            Some(Role::Me) if !record.is_second_hand() => Voice::User,
            Some(Role::Me | Role::Agent) => Voice::Agent,
            Some(Role::Peer) => Voice::Peer,
        };
        let entry = Entry { record: record.clone(), voice, seen };
        if arrival.is_some_and(|arrival| arrival.undone) {
            return Standing::Undone(entry);
        }
        if voice == Voice::Agent && record.is_of_kind(|kind| kind.owner_only) {
            return Standing::Quarantined(Reason::OwnerOnly);
        }
        if role == Some(Role::Agent) && self.is_out_of_scope(record) {
            return Standing::Quarantined(Reason::OutOfScope);
        }
        Standing::Counts(entry)
    }

    /// The record, if it counts.
    pub fn entry(&self, digest: Digest) -> Option<Entry> {
        self.counted(self.journal.get(digest)?)
    }

    pub(crate) fn counted(&self, record: &Arc<Record>) -> Option<Entry> {
        match self.standing(record) {
            Standing::Counts(entry) => Some(entry),
            _ => None,
        }
    }

    /// Whether the journal held nothing at this moment.
    pub fn is_blank(&self) -> bool {
        self.journal.records().all(|record| self.standing(record) == Standing::NotYet)
    }

    /// When the journal first saw what an entry says. A filed note keeps the note's date.
    pub(crate) fn first_seen(&self, entry: &Entry) -> Instant {
        let sources = entry.record.linked(Rel::DerivedFrom).filter_map(|to| self.entry(to));
        let lenders = sources.filter(|source| source.record.is_of_kind(|kind| kind.lends_its_date));
        lenders.map(|source| source.seen).fold(entry.seen, Instant::min)
    }

    /// Says so when a thing claims a date more than a week before the journal saw that claim.
    pub fn back_dated(&self, history: &History) -> Option<BackDated> {
        let written = history.first().record.recorded_at().date_naive();
        let claim = |entry: &Entry| {
            let stated = entry.record.content().ok().and_then(|content| content.claimed_date());
            let observed = entry.record.observed_at().map(|at| at.date_naive());
            stated.into_iter().chain(observed).fold(written, NaiveDate::min)
        };
        let claimed = claim(history.shown());
        let claiming = history.entries().iter().filter(|entry| claim(entry) <= claimed);
        let first_seen = claiming.map(|entry| self.first_seen(entry)).min()?.date_naive();
        let late = (first_seen - claimed).num_days() > BACK_DATED_AFTER_DAYS;
        late.then_some(BackDated { claimed, first_seen })
    }

    pub fn is_future_dated(&self, record: &Record) -> bool {
        record.recorded_at() > self.moment.instant() + CLOCK_SLACK
    }

    /// The time of this device's last record, when the clock is now behind it.
    pub fn clock_is_behind(&self) -> Option<Instant> {
        let last = self.journal.last_written(self.trust.root()?)?;
        (!self.moment.is_past() && last > self.moment.instant() + CLOCK_SLACK).then_some(last)
    }
}
