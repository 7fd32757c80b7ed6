//! When a record goes out of date, and what that stops.
//!
//! Expiry asks for nothing until a score or a decision cites the record.

use chrono::{Days, NaiveDate};

use crate::{
    format::{Draft, Rel},
    inquiry::state::State,
    kernel::{Act, History, View, provenance::When},
    value::{Digest, Refusal},
};

impl View<'_> {
    /// The last day on which it is fresh, if any rule applies. Rewording it renews nothing.
    pub(crate) fn fresh_until(&self, history: &History) -> Option<NaiveDate> {
        let record = &history.shown().record;
        let settings = self.settings();
        let from = fresh_from(history)?;
        let usual_days =
            record.declared().and_then(|kind| kind.fresh_days).map(|days| days(&settings));
        let days = record.optional::<u32>("fresh_for_days").or(usual_days.map(Into::into));
        let stated_end =
            record.effective().and_then(|effective| When::read(&effective.until?)).map(When::date);
        let until = earlier(days.and_then(|days| days_after(from, days)), stated_end)?;

        let Some(revalidation) = self.revalidation(history) else { return Some(until) };
        let revalidated_on = revalidation.history.first().record.recorded_at().date_naive();
        let renewed_until = earlier(
            days_after(revalidated_on, days.unwrap_or(settings.evidence_days.into())),
            // An end that was stated holds until someone vouches for the record after it.
            stated_end.filter(|end| *end >= revalidated_on),
        );
        renewed_until.max(Some(until))
    }
}

/// The day from which a record ages: that of its reading, or else when it was observed or first
/// recorded, whichever came first.
fn fresh_from(history: &History) -> Option<NaiveDate> {
    let record = &history.shown().record;
    if let Some(reading_day) = record.declared().and_then(|kind| kind.reading_day) {
        return reading_day(record);
    }
    let recorded = history.first().record.recorded_at();
    let observed = record.observed_at().unwrap_or(recorded);
    Some(recorded.min(observed).date_naive())
}

fn days_after(day: NaiveDate, days: u32) -> Option<NaiveDate> {
    day.checked_add_days(Days::new(days.into()))
}

/// The earlier of two ends, either of which may be absent.
fn earlier(one: Option<NaiveDate>, other: Option<NaiveDate>) -> Option<NaiveDate> {
    one.into_iter().chain(other).min()
}

impl Act<'_> {
    /// Links a score or decision to what it cites, unless some of that has expired and nobody has
    /// said to go ahead.
    pub(crate) fn citing<'b>(
        &self,
        draft: Draft<'b>,
        cites: &[Digest],
    ) -> Result<Draft<'b>, Refusal> {
        let view = self.view();
        let is_expired = |cited: &Digest| {
            view.history(*cited)
                .is_some_and(|history| view.condition(history.shown()).state == State::Expired)
        };
        let expired: Vec<_> = cites.iter().copied().filter(is_expired).collect();
        let draft = draft.link(Rel::DerivedFrom, cites.iter().copied());
        if expired.is_empty() {
            return Ok(draft);
        }
        match &self.annotations.despite_expiry {
            Some(reason) => Ok(draft.with("despite_expiry", Some(reason.as_str().into()))),
            None => Err(Refusal::Expired(expired)),
        }
    }
}
