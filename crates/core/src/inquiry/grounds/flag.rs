//! Flags on what rests on a ground that gave way.
//!
//! A link names one revision, but what befalls the thing befalls every revision of it. Revalidating
//! a record answers only what had happened to its grounds by then.

use std::rc::Rc;

use chrono::{Days, NaiveDate, NaiveDateTime, NaiveTime};

use super::Warnings;
use crate::{
    inquiry::{
        graph::{Greatest, Reach, walk},
        state::State,
    },
    kernel::{Entry, History, View, recall::Keyed},
    value::{Digest, Instant},
};

/// A ground that has failed, expired or been superseded.
#[derive(Clone, Debug, PartialEq)]
pub struct Flag {
    pub state: State,
    /// From the nearest ground to the one that gave way.
    pub path: Vec<Entry>,
}

/// One way in which a ground has given way.
struct Fall {
    state: State,
    /// When the journal learned of it.
    seen: Instant,
    /// Its last fresh day, if it has aged.
    fresh_until: Option<NaiveDate>,
    successor: Option<Digest>,
    /// The history in which it was corrected, if that is what happened.
    corrected: Option<History>,
}

impl Fall {
    fn new(state: State, seen: Instant) -> Self {
        Self { state, seen, fresh_until: None, successor: None, corrected: None }
    }

    /// In UTC, a time by which it was known in every time zone.
    fn known_by(&self) -> NaiveDateTime {
        let aged = self.fresh_until.map(|last| {
            last.checked_add_days(Days::new(2)).unwrap_or(last).and_time(NaiveTime::MIN)
        });
        aged.into_iter().fold(self.seen.naive_utc(), NaiveDateTime::max)
    }
}

/// The record whose flags are wanted.
struct Dependant {
    history: Option<History>,
    revalidated: Option<Instant>,
}

impl Dependant {
    fn contains(&self, revision: Digest) -> bool {
        self.history.as_ref().is_some_and(|history| history.contains(revision))
    }
}

#[derive(Default)]
struct Cache {
    falls: Keyed<Digest, Rc<[Fall]>>,
    present_grounds: Keyed<Digest, Rc<[Entry]>>,
    latest_fall: Greatest<(NaiveDateTime, Digest)>,
}

impl View<'_> {
    /// Each ground, near or far, that gave way since the record was last revalidated.
    pub fn flags(&self, entry: &Entry) -> Vec<Flag> {
        self.flags_within(entry, Reach::Whole).found
    }

    /// The nearest of [`View::flags`], at a cost that suits a list of any length. The path to a
    /// distant ground is only its end.
    pub fn nearest_flags(&self, entry: &Entry) -> Warnings<Flag> {
        self.flags_within(entry, Reach::Near)
    }

    fn flags_within(&self, entry: &Entry, reach: Reach) -> Warnings<Flag> {
        let history = self.history(entry.digest());
        let revalidation = history.as_ref().and_then(|history| self.revalidation(history));
        let revalidated = revalidation.map(|change| change.history.first().seen);
        let dependant = Dependant { history, revalidated };
        let grounds = self.direct_grounds(entry);
        let mut found = Vec::new();
        let next = |from: &Entry| self.present_grounds(from);
        let is_all = walk(entry.digest(), grounds.clone(), reach, next, |ground, path| {
            let Some((latest, _)) = self.latest_fall(ground) else { return false };
            if revalidated.is_some_and(|at| latest <= at.naive_utc()) {
                return false;
            }
            let Some(state) = self.unanswered_fall(ground, &dependant) else { return true };
            found.push(Flag { state, path: path() });
            false
        });
        if !is_all && found.is_empty() {
            match self.distant_flag(&grounds, &dependant) {
                Some(flag) => found.push(flag),
                None => return self.flags_within(entry, Reach::Whole),
            }
        }
        Warnings { found, is_all }
    }

    fn distant_flag(&self, grounds: &[Entry], dependant: &Dependant) -> Option<Flag> {
        let (_, digest) = grounds.iter().filter_map(|ground| self.latest_fall(ground)).max()?;
        let ground = self.entry(digest)?;
        Some(Flag { state: self.unanswered_fall(&ground, dependant)?, path: vec![ground] })
    }

    /// The last to give way of this ground and all that it rests on, and when.
    fn latest_fall(&self, ground: &Entry) -> Option<(NaiveDateTime, Digest)> {
        let mark = |entry: &Entry| {
            let latest = self.falls(entry).iter().map(Fall::known_by).max()?;
            Some((latest, entry.digest()))
        };
        let next = |from: &Entry| self.present_grounds(from);
        self.cache::<Cache>().latest_fall.reached_from(ground, next, mark)
    }

    /// What the thing rests on as it now stands, whichever revision was linked to.
    fn present_grounds(&self, entry: &Entry) -> Rc<[Entry]> {
        self.cache::<Cache>().present_grounds.get_or_init(entry.digest(), || {
            let history = self.history(entry.digest());
            self.direct_grounds(history.as_ref().map_or(entry, History::shown))
        })
    }

    fn unanswered_fall(&self, ground: &Entry, dependant: &Dependant) -> Option<State> {
        // Neither an answer nor a correction is undermined by what it replaced.
        let is_unanswered = |fall: &&Fall| {
            !dependant.contains(ground.digest())
                && !fall.successor.is_some_and(|successor| dependant.contains(successor))
                && !dependant.revalidated.is_some_and(|at| self.was_known_at(fall, at))
        };
        self.falls(ground).iter().find(is_unanswered).map(|fall| fall.state)
    }

    fn was_known_at(&self, fall: &Fall, at: Instant) -> bool {
        if fall.seen <= at {
            return fall.fresh_until.is_none_or(|last| last < at.date_naive());
        }
        fall.corrected.as_ref().is_some_and(|history| {
            let then = history.line().into_iter().rfind(|revision| revision.seen <= at);
            then.is_some_and(|then| self.still_says(history, &then.record))
        })
    }

    /// The worst first.
    fn falls(&self, ground: &Entry) -> Rc<[Fall]> {
        self.cache::<Cache>().falls.get_or_init(ground.digest(), || self.find_falls(ground).into())
    }

    fn find_falls(&self, ground: &Entry) -> Vec<Fall> {
        let Some(history) = self.history(ground.digest()) else {
            return vec![Fall::new(State::Superseded, ground.seen)];
        };
        if history.proposals().contains(ground) {
            return Vec::new();
        }
        let shown = history.shown();
        let erased = [ground, shown].into_iter().find(|revision| revision.record.is_erased());
        let erasure = erased.and_then(|revision| self.erasure_of(revision.digest()));
        let seen = erasure.map_or(shown.seen, |(erasure, _)| erasure.recorded_at().max(shown.seen));
        let replaced =
            Fall { successor: Some(shown.digest()), ..Fall::new(State::Superseded, seen) };
        if history.is_withdrawn() {
            return vec![replaced];
        }
        let mut falls = Vec::from_iter(self.fall_of_the_thing(&history));
        if !history.heads().contains(ground) && !self.still_says(&history, &ground.record) {
            falls.push(Fall { corrected: Some(history), ..replaced });
        }
        falls
    }

    /// What has befallen the wording that holds.
    fn fall_of_the_thing(&self, history: &History) -> Option<Fall> {
        let shown = history.shown();
        let condition = self.uncontradicted_condition(shown, history);
        let marked = || self.last_marked(history).unwrap_or(history.first().seen);
        let mut fall = match condition.state {
            State::Failed => {
                let seen = self.failure(history).map_or_else(marked, |failure| failure.seen);
                Fall::new(State::Failed, seen)
            }
            State::Expired if !shown.record.is_of_kind(|kind| kind.reading_day.is_some()) => Fall {
                fresh_until: condition.fresh_until.filter(|_| condition.by.is_none()),
                ..Fall::new(State::Expired, marked())
            },
            State::Superseded => {
                let answer = condition.by?;
                Fall {
                    successor: Some(answer.digest()),
                    ..Fall::new(State::Superseded, answer.seen)
                }
            }
            _ => return None,
        };
        // A correction of its links or of its days may be what brought it down.
        let first = &history.first().record;
        if !shown.record.links().eq(first.links()) || shown.record.effective() != first.effective()
        {
            fall.seen = fall.seen.max(shown.seen);
        }
        Some(fall)
    }
}
