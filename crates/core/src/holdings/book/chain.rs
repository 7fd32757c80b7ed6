//! The time-weighted return: each day's (value + what went out) / (the value before + what came in).

use std::collections::VecDeque;

use chrono::NaiveDate;
use rust_decimal::{Decimal, dec};

use crate::{
    holdings::performance::Point,
    value::{
        Currency, Money,
        figure::{Caveat, Figure},
    },
};

/// Less than this is what rounding leaves in an account that has been emptied.
const NOTHING: Decimal = dec!(0.005);

/// What is invested is a remnant if it is under this part of what there was lately.
const REMNANT: Decimal = dec!(0.05);
/// For so long after shares have gone, their dividends and fees may still be booked.
const DAYS_LATELY: i64 = 120;

/// The values of the last few months, oldest first.
#[derive(Default)]
pub(super) struct Lately(VecDeque<(NaiveDate, Decimal)>);

/// A day's income less its charges.
#[derive(Clone, Copy)]
pub(super) struct Earned {
    amount: Decimal,
    /// The most that was invested lately.
    capital: Decimal,
}

impl Lately {
    pub fn includes(day: NaiveDate, until: NaiveDate) -> bool {
        (until - day).num_days() <= DAYS_LATELY
    }

    pub fn note(&mut self, day: NaiveDate, value: Option<Decimal>) {
        self.0.extend(value.map(|value| (day, value)));
        // A value holds until the next.
        while self.0.get(1).is_some_and(|(next, _)| !Self::includes(*next, day)) {
            self.0.pop_front();
        }
    }

    pub fn earned(&self, amount: Decimal) -> Earned {
        Earned { amount, capital: self.0.iter().map(|(_, value)| *value).max().unwrap_or_default() }
    }
}

/// One day, in one currency. The value that a period starts with is paid in on its first day.
pub(super) struct Step {
    pub date: NaiveDate,
    pub value: Figure<Decimal>,
    /// What came in, and what went out.
    pub flows: Figure<(Decimal, Decimal)>,
    pub earned: Option<Earned>,
}

/// A point for each day that has a value, and the time-weighted return over all of them.
pub(super) fn chained(steps: &[Step], currency: Currency) -> (Vec<Point>, Figure<Decimal>) {
    let money = |amount| Money { amount, currency };
    let mut points = Vec::new();
    let mut growth = Figure::Comparable(Decimal::ONE);
    let mut before = Decimal::ZERO;
    let mut paid_in = Some(Decimal::ZERO);
    let mut was_invested = false;
    for step in steps {
        let day = step.value.clone().zip(step.flows.clone());
        let factor = day
            .and_then(|(value, (came, went))| day_factor(before + came, value + went, step.earned));
        was_invested |= factor.value().is_some_and(Option::is_some);
        let rate = factor.value().copied().flatten().map(|it| it.saturating_sub(Decimal::ONE));
        growth = growth.zip(factor).and_then(|(growth, factor)| {
            Figure::or_missing(growth.checked_mul(factor.unwrap_or(Decimal::ONE)), Caveat::Overflow)
        });
        paid_in = paid_in.zip(step.flows.value()).map(|(paid, (came, went))| paid + came - went);
        if let Some((&value, paid_in)) = step.value.value().zip(paid_in) {
            before = value;
            points.push(Point {
                date: step.date,
                value: money(value),
                paid_in: money(paid_in),
                rate: rate.unwrap_or_default(),
                so_far: growth.value().map(|growth| growth.saturating_sub(Decimal::ONE)),
                benchmark: None,
                had_i_bought: None,
            });
        }
    }
    let so_far = growth.and_then(|growth| {
        Figure::or_missing(
            was_invested.then(|| growth.saturating_sub(Decimal::ONE)),
            Caveat::NoCapital,
        )
    });
    (points, so_far)
}

/// Nothing, for a day with nothing invested. So it is for one with less than nothing, but that
/// leaves out a real gain or loss, and says so.
fn day_factor(start: Decimal, end: Decimal, earned: Option<Earned>) -> Figure<Option<Decimal>> {
    if let Some(earned) = earned.filter(|it| NOTHING < start && start < it.capital * REMNANT) {
        // A closing fee of 50 on the last 50 is no loss of everything.
        let rest = day_factor(start, end - earned.amount, None);
        let rate = earned.amount.checked_div(earned.capital).unwrap_or_default();
        rest.map(|factor| factor.map(|factor| factor.saturating_add(rate)))
    } else if start < -NOTHING || (start > NOTHING && end < -NOTHING) {
        Figure::Qualified(None, vec![Caveat::NoCapital])
    } else if start <= NOTHING {
        Figure::Comparable(None)
    } else {
        Figure::or_missing(end.checked_div(start), Caveat::Overflow).map(Some)
    }
}
