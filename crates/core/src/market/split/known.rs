//! The splits that bear on a symbol's prices, whether the user recorded them or a broker booked them.

use std::ops::Deref;

use rust_decimal::Decimal;

use super::{BOOKED_WITHIN, MISDATED_BY, Split};
use crate::{
    kernel::{View, kind},
    value::{Digest, Symbol},
};

pub(super) struct KnownSplit {
    split: Split,
    /// The record that says so.
    pub source: Digest,
}

impl Deref for KnownSplit {
    type Target = Split;

    fn deref(&self) -> &Split {
        &self.split
    }
}

impl View<'_> {
    /// Each once. One that the user recorded holds, since its day is the market's and not a broker's.
    pub(super) fn splits_on_record(&self, symbol: &Symbol) -> Vec<KnownSplit> {
        let recorded = self.splits(symbol);
        let lists = kind::all().filter_map(|kind| kind.splits);
        let mut booked: Vec<_> = lists.flat_map(|list| list(self, symbol)).collect();
        booked.retain(|(_, ratio, _)| *ratio > Decimal::ZERO);
        booked.sort();
        let of_booking = |(date, new, source)| KnownSplit {
            split: Split { symbol: symbol.clone(), date, new, old: Decimal::ONE },
            source,
        };
        let mut all: Vec<_> = booked.into_iter().map(of_booking).collect();
        all.dedup_by(|later, earlier| later.is_like(earlier, BOOKED_WITHIN));
        all.retain(|split| !recorded.iter().any(|own| own.is_like(split, MISDATED_BY)));
        let own = recorded.iter();
        all.extend(own.map(|own| KnownSplit { split: Split::clone(own), source: own.digest() }));
        all
    }
}
