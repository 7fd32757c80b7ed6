//! Whether a recorded outcome is still what would be measured.
//!
//! The law: an outcome is what the prices, splits and explanations that stand give, in whatever
//! order they came. One that they no longer give stops counting, and is measured again.

use rust_decimal::{Decimal, dec};

use super::{Leg, Outcome, Wait, Window};
use crate::{
    calls::decision::Decision,
    format::{Body, Record, Rel},
    kernel::{View, recall::Keyed},
    market::{
        prices::{Adjustment, Prices, Series},
        split::distance,
    },
    value::{Digest, figure::Caveat},
};

/// A leg that moved by less than this factor is not searched for a split that nobody recorded.
const MAY_HIDE_A_SPLIT: Decimal = dec!(1.3);
const MAY_HIDE_A_CHANGE_OF_UNIT: Decimal = dec!(10);
/// Two series whose returns are within this factor need no measuring to tell that they agree.
const SAME_GROWTH: Decimal = dec!(1.0002);

/// Whether an outcome was measured from a series.
fn was_used(series: &Series, outcome: &Record, leg: &Leg) -> bool {
    series.listing == leg.listing
        && outcome.linked(Rel::DerivedFrom).any(|source| series.has_range(source))
}

#[derive(Default)]
struct Cache {
    doubts: Keyed<Digest, bool>,
}

impl View<'_> {
    pub(in crate::calls) fn is_outdated(&self, outcome: &Record) -> bool {
        self.is_misread(outcome) || self.is_overtaken(outcome)
    }

    /// A quick test that every outdated outcome passes.
    pub(crate) fn may_be_outdated(&self, outcome: &Record) -> bool {
        self.lasting(
            |cache: &Cache| &cache.doubts,
            outcome.digest(),
            || self.may_span_a_jump(outcome) || self.may_be_overtaken(outcome),
        )
    }

    fn may_be_overtaken(&self, outcome: &Record) -> bool {
        outcome.body::<Outcome>().is_some_and(|body| {
            let window = &body.window;
            [&window.held, &window.benchmark].iter().any(|leg| self.has_rival(outcome, window, leg))
        })
    }

    /// Whether the series of a leg has been cut short, or one that now comes before it may differ.
    fn has_rival(&self, outcome: &Record, window: &Window, leg: &Leg) -> bool {
        let Window { entry_date, exit_date, .. } = *window;
        let mut all = self.series_to_measure(&leg.listing.symbol);
        all.retain(|series| series.from <= exit_date);
        // The usual case, which spares going through years of ranges.
        if all.iter().skip(1).all(|series| series.listing != leg.listing)
            && all.first().is_none_or(|it| it.listing == leg.listing && it.until >= exit_date)
        {
            return false;
        }
        let place = all.iter().position(|series| was_used(series, outcome, leg));
        let Some((used, preferred)) = place.and_then(|at| all[..=at].split_last()) else {
            return false;
        };
        let may_differ = |series: &Series| {
            self.closes_from(series, entry_date).value().is_some_and(|closes| {
                let ends = closes.0.get(&exit_date).zip(closes.0.get(&entry_date));
                let growths =
                    ends.and_then(|(exit, entry)| exit.checked_div(*entry)).zip(leg.growth());
                growths.is_none_or(|(theirs, ours)| distance(theirs, ours) > SAME_GROWTH)
            })
        };
        used.until < exit_date
            || preferred.iter().filter(|it| it.overlaps(entry_date, exit_date)).any(may_differ)
    }

    /// Whether other closes have come to hold, which give another answer or none.
    fn is_overtaken(&self, outcome: &Record) -> bool {
        let Some(body) = outcome.body::<Outcome>().filter(|_| self.may_be_overtaken(outcome))
        else {
            return false;
        };
        let decision = outcome.parent().and_then(|parent| self.thing::<Decision>(parent));
        let Some(decided_on) = decision.map(|it| it.terms().decided_on) else { return false };
        let Window { held, benchmark, .. } = &body.window;
        match self.measure(&held.listing.symbol, &benchmark.listing.symbol, decided_on, body.days) {
            Ok(measured) => !body.agrees(&Outcome { window: measured.window, ..*body }),
            Err(Wait::File(_)) => false,
            Err(_) => true,
        }
    }

    /// A test that loads no prices, and that every misread outcome passes.
    fn may_span_a_jump(&self, outcome: &Record) -> bool {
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
    fn is_misread(&self, outcome: &Record) -> bool {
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
        used.retain(|series| was_used(series, outcome, leg));
        !used.is_empty() && used.iter().all(disagrees)
    }
}
