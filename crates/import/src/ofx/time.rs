//! The time of an OFX statement, as in `20260331143000.000[-5:EST]`.

use chrono::{Datelike, NaiveDate, NaiveDateTime, TimeDelta, Weekday};

use crate::{date::NEW_YORK_TIME, positions::cutoff_in_new_york};

/// Nothing without a zone, since brokers then mean their own as often as the standard's GMT. Nor
/// for noon to the second, which is how they write a date that has no time.
pub(super) fn cutoff(stamp: &str) -> Option<String> {
    if stamp.get(8..14) == Some("120000") {
        return None;
    }
    let written = NaiveDateTime::parse_from_str(stamp.get(..12)?, "%Y%m%d%H%M").ok()?;
    let zone = stamp.split_once('[')?.1.trim_end_matches(']');
    let (offset, name) = zone.split_once(':').unwrap_or((zone, ""));
    // Brokers write EST all year, beside the time that their clocks show.
    if NEW_YORK_TIME.contains(&name.to_uppercase().as_str()) {
        return cutoff_in_new_york(written);
    }
    let hours_ahead: i8 =
        offset.trim_end_matches('0').strip_suffix('.').unwrap_or(offset).parse().ok()?;
    let shift = new_york_offset(written.date())? - i64::from(hours_ahead);
    let in_new_york = written + TimeDelta::hours(shift);
    cutoff_in_new_york(in_new_york).filter(|_| in_new_york.date() == written.date())
}

/// Its summer time runs from the second Sunday of March to the first of November.
fn new_york_offset(day: NaiveDate) -> Option<i64> {
    let sunday =
        |month, nth| NaiveDate::from_weekday_of_month_opt(day.year(), month, Weekday::Sun, nth);
    Some(if (sunday(3, 2)?..sunday(11, 1)?).contains(&day) { -4 } else { -5 })
}
