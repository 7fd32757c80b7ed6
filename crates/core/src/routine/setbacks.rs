//! The bad news of a stretch of time that a look at its two ends would miss.

use chrono::NaiveDate;

use crate::{
    kernel::{Thing, View},
    theses::{
        thesis::{Closing, Ending, Thesis},
        tripwire::Trip,
    },
    value::Instant,
};

/// What went wrong for one thesis over some time, whether or not it has come right since.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Setbacks {
    /// Oldest first, without those that still stand.
    pub trips: Vec<Trip>,
    /// The first day on which its tests left it failing.
    pub failed_on: Option<NaiveDate>,
    /// Its closing, unless it played out.
    pub closing: Option<Thing<Closing>>,
}

impl Setbacks {
    pub fn is_empty(&self) -> bool {
        *self == Self::default()
    }
}

impl View<'_> {
    /// Since the end of `day`.
    pub fn setbacks(&self, thesis: &Thing<Thesis>, day: NaiveDate) -> Setbacks {
        self.setbacks_since(thesis, Some(self.back_on(day, |then| then.moment.instant())))
    }

    /// Since an instant, or else ever.
    pub(super) fn setbacks_since(
        &self,
        thesis: &Thing<Thesis>,
        after: Option<Instant>,
    ) -> Setbacks {
        let is_bad_news = |closing: &Thing<Closing>| {
            closing.ending != Ending::PlayedOut && Some(closing.history.first().seen) > after
        };
        let failed_at = self.failed_since(thesis, &self.health(thesis), after);
        Setbacks {
            trips: self.past_trips(thesis, after),
            failed_on: failed_at.map(|at| at.date_naive()),
            closing: self.closing(thesis).filter(is_bad_news),
        }
    }
}
