//! The ratio of a split, from the shares before and after it.
//!
//! Most brokers book only the change in shares, and pay any fraction in cash. So 25 shares that
//! become 2 are 1 for 10, and never 1 for 12.5.

use std::cmp::Reverse;

use rust_decimal::{Decimal, dec};

/// New shares and old, the most common first.
#[rustfmt::skip]
const USUAL: [(u8, u8); 34] = [
    (2, 1), (3, 1), (4, 1), (3, 2), (10, 1), (5, 1), (20, 1), (5, 4), (4, 3), (5, 2), (6, 1),
    (7, 1), (8, 1), (15, 1), (25, 1), (30, 1), (40, 1), (50, 1), (100, 1),
    (1, 10), (1, 20), (1, 5), (1, 15), (1, 4), (1, 25), (1, 50), (1, 30), (1, 8), (1, 3), (1, 2),
    (1, 6), (1, 12), (1, 40), (1, 100),
];
/// A ratio such as a third is not exact.
const INEXACT: Decimal = dec!(0.001);
/// Files round fractions of shares, and a split multiplies the error. This is its share of the result.
const ROUNDING: Decimal = dec!(0.002);

/// One account's shares on either side of a split.
#[derive(Clone, Copy, Debug)]
pub(super) struct Counts {
    pub before: Decimal,
    pub after: Decimal,
}

/// How sure a ratio is, the surest first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Fit {
    /// It gives the shares that were booked.
    Sure,
    /// So would another usual ratio.
    Guessed,
    /// It is no usual one, or it does not give those shares.
    Poor,
    /// The rows add more than any usual split would, as when the history starts midway.
    Unlikely,
}

impl Counts {
    /// How many more shares than were booked `ratio` would give.
    fn shortfall(&self, ratio: Decimal) -> Option<Decimal> {
        let is_same_way = (ratio < Decimal::ONE) == (self.after < self.before);
        let is_possible = is_same_way && self.before > Decimal::ZERO && self.after >= Decimal::ZERO;
        self.before.checked_mul(ratio)?.checked_sub(self.after).filter(|_| is_possible)
    }

    fn is_exactly(&self, ratio: Decimal) -> bool {
        let is_whole = self.before.fract().is_zero() && self.after.fract().is_zero();
        let slack = if is_whole { INEXACT } else { INEXACT.max(self.after * ROUNDING) };
        self.shortfall(ratio).is_some_and(|short| short.abs() < slack)
    }

    /// A reverse split is one new share for a whole number of old ones, if that fits.
    fn as_booked(&self) -> Option<Decimal> {
        let old = self.before.checked_div(self.after)?.floor();
        let one_for_many =
            Decimal::ONE.checked_div(old).filter(|it| old > Decimal::ONE && self.fits(*it));
        one_for_many.or(self.after.checked_div(self.before)).filter(|it| *it > Decimal::ZERO)
    }

    /// With any fraction paid in cash.
    fn is_rounded_down(&self, ratio: Decimal) -> bool {
        self.is_exactly(ratio) || (self.fits(ratio) && self.shortfall(ratio) > Some(Decimal::ZERO))
    }

    /// With any fraction paid in cash, or made up to a share.
    pub fn fits(&self, ratio: Decimal) -> bool {
        let is_near = self.shortfall(ratio).is_some_and(|short| short.abs() < Decimal::ONE);
        self.is_exactly(ratio) || (is_near && self.after.fract().is_zero())
    }
}

fn usual_for(all: &[Counts]) -> Option<(Decimal, Fit)> {
    let usual = USUAL.map(|(new, old)| Decimal::from(new) / Decimal::from(old));
    let by = |fits: fn(&Counts, Decimal) -> bool| {
        usual.into_iter().filter(move |ratio| all.iter().all(|counts| fits(counts, *ratio)))
    };
    if let Some(exact) = by(Counts::is_exactly).next() {
        return Some((exact, Fit::Sure));
    }
    let likeliest = by(Counts::is_rounded_down).chain(by(Counts::fits)).next()?;
    Some((likeliest, if by(Counts::fits).count() > 1 { Fit::Guessed } else { Fit::Sure }))
}

/// The `known` ratio, or else the likeliest.
pub(super) fn ratio_of(all: &[Counts], known: Option<Decimal>) -> Option<(Decimal, Fit)> {
    if let Some(ratio) = known {
        let fits = all.iter().all(|counts| counts.fits(ratio));
        return Some((ratio, if fits { Fit::Sure } else { Fit::Poor }));
    }
    if let Some(found) = usual_for(all) {
        return Some(found);
    }
    let mut largest_first = all.to_vec();
    largest_first.sort_by_key(|counts| Reverse(counts.before));
    // An account whose history starts midway fits nothing, and does not spoil it for the others.
    if let Some((ratio, _)) = largest_first.chunks(1).find_map(usual_for) {
        return Some((ratio, Fit::Poor));
    }
    let ratio = largest_first.first().and_then(Counts::as_booked)?;
    Some((ratio, if ratio > Decimal::TWO { Fit::Unlikely } else { Fit::Poor }))
}
