//! Prices across splits, by those that brokers booked and those that the user recorded.

use std::sync::Arc;

use chrono::NaiveDate;

use crate::{
    kernel::{View, kind::BookedSplit},
    market::{
        prices::{Closes, Series},
        split::{Multiples, Split},
    },
    value::{
        Symbol,
        figure::{Caveat, Figure},
    },
};

pub(super) fn booked(view: &View, symbol: &Symbol) -> Vec<BookedSplit> {
    let all = view.booked_splits(symbol).iter();
    all.map(|split| (split.day, split.ratio, split.source)).collect()
}

impl View<'_> {
    pub(crate) fn known_splits(&self, symbol: &Symbol) -> Vec<Split> {
        let booked: Vec<_> = booked(self, symbol).iter().map(|it| (it.0, it.1)).collect();
        self.splits_with(&self.names().of(symbol), &booked)
    }

    /// Why no price from before `from` compares with a later one: a split since, of an unlikely ratio.
    pub(crate) fn unlikely_split(
        &self,
        symbol: &Symbol,
        from: NaiveDate,
        to: NaiveDate,
    ) -> Option<Caveat> {
        let mut all = self.booked_splits(symbol).iter();
        let split = all.find(|it| it.is_unlikely() && from < it.day && it.day <= to)?;
        split.doubt(symbol)
    }

    pub(crate) fn share_multiples(&self, symbol: &Symbol) -> Multiples {
        Multiples::of(&self.known_splits(symbol))
    }

    /// As [`View::closes_between`], but all in the same shares, so that the ratio of any two is a
    /// return. They are no prices to show.
    pub(crate) fn closes_to_compare(
        &self,
        symbol: &Symbol,
        from: NaiveDate,
        to: NaiveDate,
    ) -> Figure<(Series, Arc<Closes>)> {
        self.closes_between(symbol, from, to).and_then(|(series, closes)| {
            let shares = Multiples::shown_by(&series.listing, &closes, &self.known_splits(symbol));
            if shares.is_empty() {
                return Figure::Comparable((series, closes));
            }
            let restated =
                closes.0.iter().map(|(&day, &close)| Some((day, shares.multiply(close, day)?)));
            let restated = restated.collect::<Option<_>>().map(Closes);
            Figure::or_missing(restated, Caveat::Overflow).map(|closes| (series, Arc::new(closes)))
        })
    }
}
