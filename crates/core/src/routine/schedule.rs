//! The recurring review. There is none until the user confirms one.

use chrono::{Days, NaiveDate, NaiveTime, TimeDelta, Utc};
use serde::{Deserialize, Serialize};

use crate::{
    format::{Body, Content},
    kernel::{Act, Kind, Thing, View, provenance::Layer},
    value::{Digest, Refusal, refusal::ensure},
};

/// A review this many days early is that occurrence's.
const EARLY_DAYS: i64 = 2;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub struct Schedule {
    pub first_on: NaiveDate,
    pub every_weeks: u8,
    /// In whatever time zone the user is in.
    pub at: NaiveTime,
}

impl Schedule {
    pub(crate) const TYPE: Kind =
        Kind { owner_only: true, layer: Layer::Procedural, ..Kind::of::<Self>("Schedule") };
}

impl Content for Schedule {
    fn headline(&self) -> String {
        let every = if self.every_weeks == 1 {
            "week".into()
        } else {
            format!("{} weeks", self.every_weeks)
        };
        format!(
            "Review every {every}, on {} at {}",
            self.first_on.format("%A"),
            self.at.format("%H:%M")
        )
    }

    fn natural_key(&self) -> Option<String> {
        Some(String::new())
    }
}

impl Body for Schedule {
    const KIND: &'static str = "schedule";

    fn sound(&self) -> Result<(), Refusal> {
        ensure((1..=52).contains(&self.every_weeks), "A review comes every 1 to 52 weeks.")
    }
}

/// Where the schedule stands. However many occurrences were missed, they are one gap.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Due {
    /// The first occurrence that has had no review.
    pub on: NaiveDate,
    /// The occurrences from then up to today, which is none while it is still to come.
    pub occurrences: i64,
}

impl Thing<Schedule> {
    /// An iCalendar file. Its identifier lasts, so importing a changed schedule replaces the event.
    pub fn calendar(&self) -> String {
        let stamp = self.entry().record.recorded_at().with_timezone(&Utc);
        let lines = [
            "BEGIN:VCALENDAR",
            "VERSION:2.0",
            "PRODID:-//Priors//Review//EN",
            "BEGIN:VEVENT",
            &format!("UID:priors-review-{}", self.id().short()),
            &format!("SEQUENCE:{}", self.history.entries().len() - 1),
            &format!("DTSTAMP:{}", stamp.format("%Y%m%dT%H%M%SZ")),
            &format!("DTSTART:{}", self.first_on.and_time(self.at).format("%Y%m%dT%H%M%S")),
            "DURATION:PT30M",
            &format!("RRULE:FREQ=WEEKLY;INTERVAL={}", self.every_weeks),
            "SUMMARY:Review your theses in Priors",
            "BEGIN:VALARM",
            "ACTION:DISPLAY",
            "DESCRIPTION:Review your theses in Priors",
            "TRIGGER:PT0S",
            "END:VALARM",
            "END:VEVENT",
            "END:VCALENDAR",
            "",
        ];
        lines.join("\r\n")
    }
}

impl View<'_> {
    /// The schedule that the user has confirmed, if any.
    pub fn schedule(&self) -> Option<Thing<Schedule>> {
        self.all().held.pop()
    }

    /// When the next review is due. Nothing, without a schedule.
    pub fn review_due(&self) -> Option<Due> {
        let schedule = self.schedule()?;
        let period = i64::from(schedule.every_weeks) * 7;
        let occurrences_until =
            |day: NaiveDate| ((day - schedule.first_on).num_days().div_euclid(period) + 1).max(0);
        // Nothing was missed before the schedule was confirmed.
        let confirmed = schedule.entry();
        let unconfirmed_until = confirmed
            .seen
            .date_naive()
            .pred_opt()
            .filter(|_| !self.is_future_dated(&confirmed.record));
        let reviewed_until = self
            .last_review()
            .and_then(|review| review.date().checked_add_signed(TimeDelta::days(EARLY_DAYS)));
        let done = unconfirmed_until.max(reviewed_until).map_or(0, occurrences_until);
        let on = schedule.first_on.checked_add_days(Days::new((done * period).unsigned_abs()))?;
        Some(Due { on, occurrences: (occurrences_until(self.today()) - done).max(0) })
    }
}

impl Act<'_> {
    pub fn confirm_schedule(&mut self, schedule: &Schedule) -> Result<Digest, Refusal> {
        if self.view().twin(schedule).is_some_and(|known| known.is_disputed()) {
            return Err(Refusal::Disputed);
        }
        self.record_fact(schedule)
    }
}
