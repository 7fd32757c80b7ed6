//! Whether a recorded outcome still reads its own closes rightly.
//!
//! Later prices cannot change an outcome, but a split or an explanation that is recorded, corrected
//! or undone later can. So can a jump that nobody was asked about when it was measured.

use rust_decimal::{Decimal, dec};

use super::{Leg, Outcome, Wait, Window};
use crate::{
    format::{Record, Rel},
    kernel::View,
    market::{
        prices::{Adjustment, Prices, Series},
        split::distance,
    },
    value::figure::Caveat,
};

/// A leg that moved by less than this factor is not searched for a split that nobody recorded.
const MAY_HIDE_A_SPLIT: Decimal = dec!(1.3);
const MAY_HIDE_A_CHANGE_OF_UNIT: Decimal = dec!(10);

impl View<'_> {
    /// A test that loads no prices, and that every misread outcome passes.
    pub(in crate::calls) fn may_span_a_jump(&self, outcome: &Record) -> bool {
        let Some(body) = outcome.body::<Outcome>() else { return false };
        let window = &body.window;
        let may_have_jumped = |leg: &Leg| {
            let least = match leg.listing.adjustment {
                Adjustment::Unknown => MAY_HIDE_A_SPLIT,
                _ => MAY_HIDE_A_CHANGE_OF_UNIT,
            };
            let breaks = self.breaks(&leg.listing.symbol);
            distance(leg.entry, leg.exit) >= least
                || breaks.has_split_within(window.entry_date, window.exit_date)
        };
        let mut sources = outcome.linked(Rel::DerivedFrom).filter_map(|to| self.journal.get(to));
        sources.any(|source| !source.is::<Prices>())
            || may_have_jumped(&window.held)
            || may_have_jumped(&window.benchmark)
    }

    /// Whether the closes that it was measured from now give another answer, or a question.
    pub(in crate::calls) fn is_misread(&self, outcome: &Record) -> bool {
        if !self.may_span_a_jump(outcome) {
            return false;
        }
        outcome.body::<Outcome>().is_some_and(|body| {
            let window = &body.window;
            self.is_leg_misread(outcome, window, &window.held)
                || self.is_leg_misread(outcome, window, &window.benchmark)
        })
    }

    fn is_leg_misread(&self, outcome: &Record, window: &Window, leg: &Leg) -> bool {
        let Window { entry_date, exit_date, .. } = *window;
        let was_used = |series: &Series| {
            series.listing == leg.listing
                && series
                    .ranges_within(entry_date, exit_date)
                    .any(|range| outcome.linked(Rel::DerivedFrom).any(|source| source == range))
        };
        let disagrees = |series: &Series| {
            match self
                .read_series(series, entry_date, |quotes| quotes.between(entry_date, exit_date))
            {
                Ok(span) => span.leg != *leg,
                Err(Wait::Jump(_) | Wait::File(Caveat::Overflow)) => true,
                // It stands on its own four closes while the rest cannot be read.
                Err(_) => false,
            }
        };
        let mut used = self.series(&leg.listing.symbol);
        used.retain(was_used);
        !used.is_empty() && used.iter().all(disagrees)
    }
}
