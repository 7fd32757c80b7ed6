//! The times that a tripwire tripped, which its status no longer shows once it has cleared.

use chrono::{Days, NaiveDate};

use super::{Checked, Reading, Status, Tripwire};
use crate::{
    kernel::{Thing, View},
    market::prices::Series,
    theses::thesis::Thesis,
    value::{Digest, Instant},
};

/// One spell in which a tripwire stood tripped.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Trip {
    pub tripwire: Thing<Tripwire>,
    /// Its first reading in the time that was asked about.
    pub reading: Reading,
    /// Nothing, if no reading has cleared it.
    pub cleared_on: Option<NaiveDate>,
}

/// The time over which one tripwire is asked about.
struct Watch {
    set_at: Instant,
    after: Option<Instant>,
    /// When its case was resolved or its thesis stopped.
    until: Option<Instant>,
    /// The date of the latest reading that the journal had at `after`.
    read_until: Option<NaiveDate>,
    fresh_days: u16,
}

/// A reading, and the time for which it was the journal's latest.
struct Shown {
    reading: Reading,
    from: Instant,
    displaced_at: Option<Instant>,
}

impl Watch {
    /// No earlier reading can be news.
    fn first_day(&self) -> NaiveDate {
        let fresh = Days::new(self.fresh_days.into());
        let fresh_when_set =
            self.set_at.date_naive().checked_sub_days(fresh).unwrap_or(NaiveDate::MIN);
        self.read_until.map_or(fresh_when_set, |day| day.max(fresh_when_set))
    }

    fn stood_at(&self, shown: &Shown, at: Instant) -> bool {
        shown.from <= at
            && shown.displaced_at.is_none_or(|displaced_at| displaced_at > at)
            && (at.date_naive() - shown.reading.date).num_days() <= self.fresh_days.into()
    }

    /// Older history that came in a file trips nothing, since the tripwire was not yet set.
    fn covers(&self, shown: &Shown) -> bool {
        let date = shown.reading.date;
        let was_watched = (date >= self.set_at.date_naive() || self.stood_at(shown, shown.from))
            && self.until.is_none_or(|until| shown.from <= until);
        let is_new = |after| shown.from > after && Some(date) >= self.read_until;
        was_watched && self.after.is_none_or(|after| is_new(after) || self.stood_at(shown, after))
    }
}

impl View<'_> {
    /// The trips of a thesis and its cases since `after`, without those that [`View::tripped`] gives.
    pub(crate) fn past_trips(&self, thesis: &Thing<Thesis>, after: Option<Instant>) -> Vec<Trip> {
        let stopped_at = thesis.stopped_at();
        let cases = self.cases(thesis);
        let mut watched = vec![(&thesis.history, stopped_at)];
        for case in &cases {
            let resolved_at = case.resolution.as_ref().map(|ended| ended.history.first().seen);
            watched.push((&case.hypothesis.history, resolved_at.or(stopped_at)));
        }
        watched.retain(|(_, until)| until.is_none() || *until > after);

        let mut all = Vec::new();
        for (on, until) in watched {
            for tripwire in self.parts::<Tripwire>(on).held {
                let earlier = self.trips_on_earlier_terms(&tripwire, after, until);
                let mut trips = self.trips(&tripwire, after, until);
                let is_unended = trips.last().is_some_and(|trip| trip.cleared_on.is_none());
                if is_unended && until.is_none() && self.check(tripwire).status == Status::Tripped {
                    trips.pop();
                }
                all.extend(earlier);
                all.extend(trips);
            }
        }
        all.sort_by_key(|trip| trip.reading.date);
        // Terms that were changed and then changed back see one trip twice.
        all.dedup_by(|a, b| a.reading == b.reading && a.tripwire.body == b.tripwire.body);
        all
    }

    /// Moving the line does not undo having crossed it. Terms that were corrected on the day that
    /// they were set are taken for a slip.
    pub(crate) fn trips_on_earlier_terms(
        &self,
        tripwire: &Thing<Tripwire>,
        after: Option<Instant>,
        until: Option<Instant>,
    ) -> Vec<Trip> {
        let history = &tripwire.history;
        let mut set_on = history.first().seen.date_naive();
        let mut trips = Vec::new();
        for (correction, _) in history.corrections().into_iter().rev() {
            let is_slip = correction.seen.date_naive() <= set_on;
            set_on = correction.seen.date_naive();
            if is_slip || Some(correction.seen) <= after || correction.record.withdrawn() {
                continue;
            }
            let before =
                history.until(&[correction.digest()], self).and_then(Thing::<Tripwire>::of);
            if let Some(before) = before.filter(|before| !before.entry().record.withdrawn()) {
                let until = until.map_or(correction.seen, |until| until.min(correction.seen));
                if before.history.worded().seen <= until {
                    trips.extend(self.trips(&before, after, Some(until)));
                }
            }
        }
        trips
    }

    /// Whether it has tripped, and no reading has cleared it. Data that goes stale clears nothing.
    pub(crate) fn is_uncleared(&self, checked: &Checked) -> bool {
        match checked.status {
            Status::Tripped => true,
            Status::Unknown if !checked.readings.is_empty() => {
                let trips = self.trips(&checked.tripwire, None, None);
                trips.last().is_some_and(|trip| trip.cleared_on.is_none())
            }
            Status::Unknown | Status::Clear => false,
        }
    }

    /// Oldest first.
    pub(crate) fn trips(
        &self,
        tripwire: &Thing<Tripwire>,
        after: Option<Instant>,
        until: Option<Instant>,
    ) -> Vec<Trip> {
        let latest_reading =
            |then: &View| Some(then.check(tripwire.clone()).readings.first()?.date);
        let watch = Watch {
            set_at: tripwire.history.worded().seen,
            after,
            until,
            read_until: after.and_then(|after| self.as_known_at(after, latest_reading)),
            fresh_days: tripwire.measure.fresh_days(self),
        };
        let mut trips = Vec::new();
        let mut unended: Option<Trip> = None;
        let mut in_a_row = 0;
        for shown in self.shown_readings(tripwire, &watch) {
            let verdict = tripwire.judge(&shown.reading);
            in_a_row = if verdict == Some(true) { in_a_row + 1 } else { 0 };
            if verdict == Some(false) {
                let cleared_on = Some(shown.reading.date);
                trips.extend(unended.take().map(|trip| Trip { cleared_on, ..trip }));
            }
            if in_a_row >= usize::from(tripwire.readings) && watch.covers(&shown) {
                let trip =
                    Trip { tripwire: tripwire.clone(), reading: shown.reading, cleared_on: None };
                unended = unended.or(Some(trip));
            }
        }
        trips.extend(unended);
        trips
    }

    /// Oldest first.
    fn shown_readings(&self, tripwire: &Thing<Tripwire>, watch: &Watch) -> Vec<Shown> {
        let mut all = Vec::new();
        let mut displaced_at: Option<Instant> = None;
        let series = self.series_behind(&tripwire.measure);
        for reading in self.readings_from(tripwire, watch.first_day()) {
            let learned = self.last_seen(&reading.sources).unwrap_or(watch.set_at);
            let learned =
                self.priced_at(&series, reading.date).map_or(learned, |at| at.max(learned));
            all.push(Shown { reading, from: learned.max(watch.set_at), displaced_at });
            displaced_at = Some(displaced_at.map_or(learned, |at| at.min(learned)));
        }
        all.reverse();
        all
    }

    /// When the first close behind a share of the portfolio came. It is not among the reading's
    /// sources, or each day's closes would bring back a warning that has been answered.
    fn priced_at(&self, series: &[Series], day: NaiveDate) -> Option<Instant> {
        let ranges = series.iter().filter_map(|series| series.ranges_within(day, day).next());
        ranges.filter_map(|range| self.last_seen(&[range])).min()
    }

    /// The readings from `day` on that nothing has cleared since, the latest first.
    pub(crate) fn uncleared_readings(
        &self,
        tripwire: &Thing<Tripwire>,
        day: NaiveDate,
    ) -> Vec<Reading> {
        let mut uncleared = Vec::new();
        let mut readings = self.readings_from(tripwire, day).into_iter().peekable();
        while let Some(reading) = readings.next_if(|next| tripwire.judge(next) != Some(false)) {
            // What a corrected reading first said may have cleared it.
            let is_correction = |source: &Digest| {
                self.journal.get(*source).is_some_and(|record| record.is_revision())
                    && readings.peek().is_some_and(|before| !before.sources.contains(source))
            };
            let was_corrected = reading.sources.iter().any(is_correction);
            uncleared.push(reading);
            if was_corrected {
                break;
            }
        }
        uncleared
    }

    /// When the last of some records reached the journal.
    pub(crate) fn last_seen(&self, records: &[Digest]) -> Option<Instant> {
        records.iter().filter_map(|digest| self.entry(*digest)).map(|entry| entry.seen).max()
    }
}
