//! Adding closes: to the series that they agree with, or as one of their own.

use std::sync::Arc;

use chrono::NaiveDate;

use super::{Closes, Listing, Prices, Series, series::Offered};
use crate::{
    format::Draft,
    kernel::{Act, View, attachment::Attached},
    value::{Digest, Refusal, refusal::ensure},
};

/// What adding some closes would do.
#[derive(Clone, Debug, PartialEq)]
pub enum Fit {
    /// It is the symbol's first series.
    First,
    /// It adds these days, which may be none, to a series.
    Extends(Digest, Closes),
    /// It differs from every series of the symbol in source, adjustment or closes, or shares no day.
    Apart,
}

/// A [`Fit`], with what it has no word for.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Fitting {
    pub fit: Fit,
    /// They would bring back a series that a later file has displaced.
    pub restores: bool,
    /// They would make one series of several.
    pub joins: bool,
    /// They have no day within any series of the symbol.
    pub shares_no_day: bool,
}

/// How some closes meet those that the journal has.
struct Meeting {
    /// The series that they continue and join.
    agreeing: Vec<Series>,
    restores: bool,
    new: Closes,
    repeated: Closes,
}

impl View<'_> {
    /// What [`Act::add_prices`] would do with these closes.
    pub fn fit(&self, listing: &Listing, closes: &Closes) -> Fit {
        self.fitting(listing, closes).fit
    }

    pub fn fitting(&self, listing: &Listing, closes: &Closes) -> Fitting {
        let Meeting { agreeing, restores, new, .. } = self.meeting(listing, closes);
        let fit = match agreeing.first() {
            Some(series) => Fit::Extends(series.digest(), new),
            None if self.stated_series(&listing.symbol).is_empty() => Fit::First,
            None => Fit::Apart,
        };
        let overlaps = |it: &Series| closes.span().is_some_and(|(from, to)| it.overlaps(from, to));
        let shares_no_day = !self.stated_series(&listing.symbol).iter().any(overlaps);
        Fitting { fit, restores, joins: agreeing.len() > 1, shares_no_day }
    }

    /// Closes that others have since displaced all count as new, so that they hold again.
    fn meeting(&self, listing: &Listing, closes: &Closes) -> Meeting {
        let (agreeing, known): (Vec<_>, Vec<_>) =
            self.series_agreeing(listing, closes).into_iter().unzip();
        let restores = agreeing.iter().any(|series| self.is_displaced(series, closes));
        let is_new =
            |day: &NaiveDate| restores || known.iter().all(|known| !known.0.contains_key(day));
        let (new, repeated) = closes.0.clone().into_iter().partition(|(day, _)| is_new(day));
        Meeting { agreeing, restores, new: Closes(new), repeated: Closes(repeated) }
    }

    /// The series that agree with the closes and with each other, and what each holds of those days.
    fn series_agreeing(&self, listing: &Listing, closes: &Closes) -> Vec<(Series, Arc<Closes>)> {
        let mut agreeing: Vec<(Series, Arc<Closes>)> = Vec::new();
        let Some((from, until)) = closes.span() else { return agreeing };
        for series in self.stated_series(&listing.symbol) {
            let is_alike = match agreeing.first() {
                Some((first, _)) => series.listing == first.listing,
                None => {
                    Listing { symbol: listing.symbol.clone(), ..series.listing.clone() } == *listing
                }
            };
            if !is_alike || !series.overlaps(from, until) {
                continue;
            }
            if let Some(known) = self.closes_from(&series, from).value()
                && known.agrees_with(closes) == Some(true)
                && agreeing.iter().all(|(_, other)| other.agrees_with(known) != Some(false))
            {
                agreeing.push((series, known.clone()));
            }
        }
        agreeing
    }

    /// Whether a series that was stated after `own` says something else of these days, or has cut
    /// `own` short of them.
    fn is_displaced(&self, own: &Series, closes: &Closes) -> bool {
        let Some((from, until)) = closes.span() else { return false };
        let stated = own.last_stated();
        let is_rival = |other: &Series| {
            other.listing.adjustment == own.listing.adjustment
                && other.overlaps(from, until)
                && other.last_stated() > stated
        };
        let differs = |other: Series| {
            let theirs = self.closes_from(&other, from);
            other.listing.currency != own.listing.currency
                || theirs.value().is_some_and(|theirs| theirs.agrees_with(closes) == Some(false))
        };
        let all = self.series(&own.listing.symbol);
        let is_cut_short =
            |used: &Series| used.digest() == own.digest() && used.until < until.min(own.until);
        all.iter().any(is_cut_short) || all.into_iter().filter(is_rival).any(differs)
    }
}

impl Act<'_> {
    /// Extends the series that the closes agree with, joining them if there are several, or else
    /// starts a new one. Closes that others have since displaced are written again, and so hold.
    pub fn add_prices(&mut self, listing: &Listing, closes: &Closes) -> Result<(), Refusal> {
        ensure(
            closes.is_sound(),
            "A close is above zero, and has at most 12 digits on either side of the decimal mark.",
        )?;
        let Some((from, until)) = closes.span() else { return Ok(()) };
        let Meeting { agreeing, new, repeated, .. } = self.view().meeting(listing, closes);
        let joins = agreeing.iter().skip(1).map(Series::id).collect();
        let offered = Offered { from, until, joins };
        let range = |closes: &Closes| -> Result<_, Refusal> {
            let Some((from, until)) = closes.span() else { return Ok(None) };
            let file = closes.to_file()?;
            let (listing, series) = match agreeing.first() {
                Some(series) => (series.listing.clone(), series.id()),
                None => (listing.clone(), file.digest()),
            };
            Ok(Some((Prices { listing, series, from, until, file: file.digest() }, file)))
        };
        if let Some((prices, file)) = range(&new)? {
            self.attach(&file);
            self.add(offered.mark(Draft::new(&prices)?))?;
        }
        if let Some((prices, file)) = range(&repeated)? {
            self.restate(offered.mark(Draft::new(&prices)?), Some(file))?;
        }
        Ok(())
    }
}
