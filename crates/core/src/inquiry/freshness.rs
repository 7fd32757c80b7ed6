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
        let (record, settings) = (&history.shown().record, self.settings());
        let observed = record
            .observed_at()
            .into_iter()
            .fold(history.first().record.recorded_at(), std::cmp::min)
            .date_naive();
        let kind = record.declared();
        let from = match kind.and_then(|kind| kind.reading_day) {
            Some(reading_day) => reading_day(record)?,
            None => observed,
        };
        let usual = kind.and_then(|kind| kind.fresh_days).map(|days| days(&settings));
        let days = record.optional::<u32>("fresh_for_days").or(usual.map(Into::into));
        let after = |day: NaiveDate, days: u32| day.checked_add_days(Days::new(days.into()));
        let stated =
            record.effective().and_then(|effective| When::read(&effective.until?)).map(When::date);
        let until = days.and_then(|days| after(from, days)).into_iter().chain(stated).min()?;
        let renewed = self.revalidation(history).and_then(|mark| {
            let on = mark.history.first().record.recorded_at().date_naive();
            // An end that was stated holds until someone vouches for the record after it.
            let end = stated.filter(|stated| *stated >= on);
            after(on, days.unwrap_or(settings.evidence_days.into())).into_iter().chain(end).min()
        });
        renewed.max(Some(until))
    }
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
        match &self.annotations.despite_expiry {
            _ if expired.is_empty() => Ok(draft),
            Some(reason) => Ok(draft.with("despite_expiry", Some(reason.as_str().into()))),
            None => Err(Refusal::Expired(expired)),
        }
    }
}
