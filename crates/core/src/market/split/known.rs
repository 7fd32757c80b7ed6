//! The splits that bear on a symbol, whether the user recorded them or a broker booked them.
//!
//! One split can be known both ways, on two days. Quantities change on the day of booking, and
//! prices on the market's day, which is the one that the user records.

use std::ops::Deref;

use chrono::NaiveDate;
use rust_decimal::Decimal;

use super::{BOOKED_WITHIN, MISDATED_BY, Split, multiples::day_of_jump};
use crate::{
    kernel::{View, kind},
    market::prices::Closes,
    value::{Digest, Symbol},
};

#[derive(Clone)]
pub(super) struct KnownSplit {
    split: Split,
    /// The record that says so.
    pub source: Digest,
    /// Its day is a broker's, which may be some days from the market's.
    is_booked: bool,
}

impl Deref for KnownSplit {
    type Target = Split;

    fn deref(&self) -> &Split {
        &self.split
    }
}

impl KnownSplit {
    /// A booked one moves to the day on which the closes show it. A recorded one is the user's word.
    pub(super) fn dated_by(&self, closes: &Closes) -> Self {
        let mut known = self.clone();
        if self.is_booked {
            known.split.date = day_of_jump(closes, self).unwrap_or(self.date);
        }
        known
    }
}

/// Each once, however many accounts have booked it, and oldest first.
fn distinct(symbol: &Symbol, booked: impl Iterator<Item = (NaiveDate, Decimal)>) -> Vec<Split> {
    let mut booked: Vec<_> = booked.filter(|(_, ratio)| *ratio > Decimal::ZERO).collect();
    booked.sort();
    let split = |(date, new)| Split { symbol: symbol.clone(), date, new, old: Decimal::ONE };
    let mut all: Vec<_> = booked.into_iter().map(split).collect();
    all.dedup_by(|later, earlier| later.is_like(earlier, BOOKED_WITHIN));
    all
}

fn is_among<'s>(split: &Split, mut others: impl Iterator<Item = &'s Split>) -> bool {
    others.any(|other| other.is_like(split, MISDATED_BY))
}

impl View<'_> {
    /// For quantities: each once and oldest first, on its day of booking if it has one.
    pub(crate) fn splits_with(
        &self,
        symbol: &Symbol,
        booked: &[(NaiveDate, Decimal)],
    ) -> Vec<Split> {
        let mut all = distinct(symbol, booked.iter().copied());
        let mut recorded = self.splits(symbol);
        recorded.retain(|split| !is_among(split, all.iter()));
        all.extend(recorded.iter().map(|split| Split::clone(split)));
        all.sort_by_key(|split| split.date);
        all
    }

    /// For prices: each once, on its recorded day if it has one.
    pub(super) fn splits_on_record(&self, symbol: &Symbol) -> Vec<KnownSplit> {
        let recorded = self.splits(symbol);
        let lists = kind::all().filter_map(|kind| kind.splits);
        let bookings: Vec<_> = lists.flat_map(|list| list(self, symbol)).collect();
        let mut booked = distinct(symbol, bookings.iter().map(|&(day, ratio, _)| (day, ratio)));
        booked.retain(|split| !is_among(split, recorded.iter().map(Deref::deref)));
        let with_source = |split: Split| {
            let of_its_day = bookings.iter().filter(|(day, ..)| *day == split.date);
            let source = of_its_day.map(|(.., source)| *source).min()?;
            Some(KnownSplit { split, source, is_booked: true })
        };
        let own = recorded.iter().map(|own| KnownSplit {
            split: Split::clone(own),
            source: own.digest(),
            is_booked: false,
        });
        booked.into_iter().filter_map(with_source).chain(own).collect()
    }
}
