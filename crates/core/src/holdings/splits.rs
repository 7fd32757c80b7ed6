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
    let symbol = view.names().of(symbol);
    let mut all = Vec::new();
    for book in view.books() {
        for &(day, ratio) in book.tracks.get(&symbol).into_iter().flat_map(|it| &it.splits) {
            all.extend(book.source_on(day).map(|source| (day, ratio, source)));
        }
    }
    all
}

impl View<'_> {
    pub(crate) fn known_splits(&self, symbol: &Symbol) -> Vec<Split> {
        let symbol = self.names().of(symbol);
        let tracks = self.books().iter().filter_map(|book| book.tracks.get(&symbol));
        let booked: Vec<_> = tracks.flat_map(|track| track.splits.iter().copied()).collect();
        self.splits_with(&symbol, &booked)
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
