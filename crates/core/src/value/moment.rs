//! The point in time from which a journal is read.

use chrono::{DateTime, FixedOffset, NaiveDate};

/// An instant with the offset of the place where it was taken. Its calendar date is therefore the
/// writer's own, and the same for readers in every time zone.
pub type Instant = DateTime<FixedOffset>;

/// When a journal is read: now, or as it stood at an earlier instant.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Moment {
    /// The present includes every accepted record, whatever its clock said.
    Present(Instant),
    /// What the journal knew then. Nothing can be written.
    AsOf(Instant),
}

impl Moment {
    pub fn instant(self) -> Instant {
        let (Self::Present(instant) | Self::AsOf(instant)) = self;
        instant
    }

    pub fn today(self) -> NaiveDate {
        self.instant().date_naive()
    }

    pub fn is_past(self) -> bool {
        matches!(self, Self::AsOf(_))
    }

    pub(crate) fn includes(self, instant: Instant) -> bool {
        !self.is_past() || instant <= self.instant()
    }

    /// Negative for a date still to come.
    pub fn days_since(self, date: NaiveDate) -> i64 {
        (self.today() - date).num_days()
    }
}
