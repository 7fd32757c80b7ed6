//! Two periods as one, where the second starts on the day on which the first ends.

use rust_decimal::Decimal;

use super::AgainstIndex;
use crate::{
    holdings::performance::Point,
    value::{
        Money,
        figure::{Caveat, Figure},
        returns::grown,
    },
};

fn compounded(first: Decimal, then: Decimal) -> Option<Decimal> {
    grown(first.checked_add(Decimal::ONE)?, then)?.checked_sub(Decimal::ONE)
}

fn plus(money: Money, amount: Decimal) -> Option<Money> {
    Some(Money { amount: money.amount.checked_add(amount)?, ..money })
}

fn both<A, B, T>(one: Figure<A>, other: Figure<B>, join: fn(A, B) -> Option<T>) -> Figure<T> {
    one.zip(other).and_then(|(one, other)| Figure::or_missing(join(one, other), Caveat::Overflow))
}

impl AgainstIndex {
    /// A lead at the end of the first period is money that the index lacks, so it grows as the index does.
    pub(super) fn followed_by(self, later: Self) -> Self {
        let continued = later.points.iter().skip(1).filter_map(|point| self.continued(point));
        let points = self.points.iter().cloned().chain(continued).collect();
        let carried = both(self.lead, later.index_rate.clone(), |lead, it| grown(lead.amount, it));
        Self {
            from: self.from,
            rate: both(self.rate, later.rate, compounded),
            gain: both(self.gain, later.gain, |first, then| plus(first, then.amount)),
            index_rate: both(self.index_rate, later.index_rate, compounded),
            lead: both(later.lead, carried, plus),
            points,
            ..later
        }
    }

    fn continued(&self, point: &Point) -> Option<Point> {
        let since_start =
            |first: &Figure<Decimal>, then: Option<Decimal>| compounded(*first.value()?, then?);
        let had_i_bought =
            || plus(point.had_i_bought?, -grown(self.lead.value()?.amount, point.benchmark?)?);
        Some(Point {
            paid_in: plus(point.paid_in, -self.gain.value()?.amount)?,
            so_far: since_start(&self.rate, point.so_far),
            benchmark: since_start(&self.index_rate, point.benchmark),
            had_i_bought: had_i_bought(),
            ..point.clone()
        })
    }
}
