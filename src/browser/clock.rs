//! The user's clock and time zone.

use chrono::{DateTime, FixedOffset, Local, NaiveDate, NaiveTime, TimeDelta};

type Instant = DateTime<FixedOffset>;

pub fn now() -> Instant {
    Local::now().fixed_offset()
}

pub fn today() -> NaiveDate {
    now().date_naive()
}

/// The user's own date at an instant.
pub fn date_of(instant: Instant) -> NaiveDate {
    instant.with_timezone(&Local).date_naive()
}

pub fn end_of(day: NaiveDate) -> Instant {
    let last = day.and_time(NaiveTime::MIN - TimeDelta::milliseconds(1));
    let local = last.and_local_timezone(Local).latest();
    local.map_or_else(|| last.and_utc().fixed_offset(), |instant| instant.fixed_offset())
}
