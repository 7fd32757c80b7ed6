//! The arithmetic of returns: Modified Dietz for one period, chaining, and XIRR.
//!
//! In Modified Dietz the gain is divided by the average capital at work: the starting value, plus
//! each flow for the share of the period that it was in the account. Flows happen at the end of
//! their day.

use std::mem;

use chrono::NaiveDate;
use rust_decimal::{
    Decimal, dec,
    prelude::{FromPrimitive, ToPrimitive},
};

use crate::value::figure::{Caveat, Figure};

/// Below this share of the money paid in, the average capital magnifies any gain beyond meaning.
const THIN_CAPITAL: Decimal = dec!(0.1);

/// A return with its arithmetic.
#[derive(Clone, Debug, PartialEq)]
pub struct Dietz {
    pub gain: Decimal,
    pub average_capital: Decimal,
    /// A fraction, and not annualised.
    pub rate: Decimal,
}

/// An amount on a day.
pub type Dated = (NaiveDate, Decimal);

/// What `amount` becomes with a return of `rate`.
pub(crate) fn grown(amount: Decimal, rate: Decimal) -> Option<Decimal> {
    amount.checked_mul(rate.checked_add(Decimal::ONE)?)
}

/// The flows must lie within the period. Positive amounts go into the account.
pub fn modified_dietz(start: Dated, end: Dated, flows: &[Dated]) -> Figure<Dietz> {
    let (start_date, start_value) = start;
    let (end_date, end_value) = end;
    let days_left = |date: NaiveDate| Decimal::from((end_date - date).num_days());
    let share = |date| days_left(date).checked_div(days_left(start_date)).unwrap_or_default();
    let start_plus = |part: &dyn Fn(&Dated) -> Option<Decimal>| {
        flows.iter().try_fold(start_value, |sum, flow| sum.checked_add(part(flow)?))
    };
    let gain = start_plus(&|flow| Some(flow.1)).and_then(|net| end_value.checked_sub(net));
    let average_capital = start_plus(&|(date, amount)| share(*date).checked_mul(*amount));
    let (Some(gain), Some(average_capital)) = (gain, average_capital) else {
        return Figure::missing(Caveat::Overflow);
    };
    // Thirds and sevenths leave dust where the true average is exactly zero.
    if average_capital.round_dp(8) <= Decimal::ZERO {
        return Figure::missing(Caveat::NoCapital);
    }
    let is_thin = average_capital < most_at_work(start_value, flows) * THIN_CAPITAL;
    let dietz = gain.checked_div(average_capital).map(|rate| Dietz { gain, average_capital, rate });
    Figure::or_missing(dietz, Caveat::Overflow)
        .qualified(is_thin.then_some(Caveat::ThinCapital))
        .qualified((!flows.is_empty()).then_some(Caveat::Approximation))
}

/// The most that had been paid in, net, at the end of any day.
fn most_at_work(start_value: Decimal, flows: &[Dated]) -> Decimal {
    // Sorted, a day's withdrawals come before its deposits.
    let mut flows = flows.to_vec();
    flows.sort();
    let balances = flows.iter().scan(start_value, |balance, (_, amount)| {
        *balance = balance.saturating_add(*amount);
        Some(*balance)
    });
    balances.fold(start_value, Decimal::max)
}

/// Time-weighted return: the returns of consecutive periods, compounded.
pub fn chain(rates: impl IntoIterator<Item = Decimal>) -> Option<Decimal> {
    let mut growth = Decimal::ONE;
    for rate in rates {
        let factor = rate.checked_add(Decimal::ONE)?;
        let grown = growth.checked_mul(factor)?;
        // Too small to hold is not a total loss.
        if grown.is_zero() && !growth.is_zero() && !factor.is_zero() {
            return None;
        }
        growth = grown;
    }
    growth.checked_sub(Decimal::ONE)
}

/// Money-weighted return: the yearly rate (actual/365) at which the flows are worth nothing
/// together. What the investor paid in is negative.
///
/// The root is bracketed and bisected in the logarithm of growth, where a near-total loss is as
/// easy to find as a large gain. Only this search uses floats.
pub fn xirr(flows: &[Dated]) -> Figure<Decimal> {
    const STEP: f64 = 0.02;
    const STEPS: i32 = 1000;
    let flows: Vec<_> = flows.iter().filter(|(_, amount)| !amount.is_zero()).collect();
    let Some(start) = flows.iter().map(|(date, _)| *date).min() else {
        return Figure::missing(Caveat::NoRoot);
    };
    let years = |date: NaiveDate| (date - start).num_days() as f64 / 365.0;
    let terms: Vec<_> = flows
        .iter()
        .map(|(date, amount)| (years(*date), amount.to_f64().unwrap_or_default()))
        .collect();
    let span = terms.iter().map(|(years, _)| *years).fold(0.0, f64::max);
    // Valued at whichever end keeps every exponent at or below zero, so nothing overflows.
    let is_positive = |growth: f64| {
        let origin = if growth < 0.0 { span } else { 0.0 };
        let values =
            terms.iter().map(|(years, amount)| amount * (-growth * (years - origin)).exp());
        values.sum::<f64>() > 0.0
    };
    let edges = |step: i32| (f64::from(step) * STEP, f64::from(step + 1) * STEP);
    // From one step to the next each term shrinks by a factor of its own, so the scan only multiplies.
    let scan = |distance: &dyn Fn(f64) -> f64| {
        let shrinking = |&(years, amount): &(f64, f64)| (amount, (-STEP * distance(years)).exp());
        let mut values: Vec<_> = terms.iter().map(shrinking).collect();
        let sign = |_| {
            let take = |(value, factor): &mut (f64, f64)| mem::replace(value, *value * *factor);
            values.iter_mut().map(take).sum::<f64>() > 0.0
        };
        (0..=STEPS).map(sign).collect::<Vec<_>>()
    };
    let losses = scan(&|years| span - years).into_iter().skip(1).rev();
    let signs: Vec<_> = losses.chain(scan(&|years| years)).collect();
    let changes = (-STEPS..).zip(signs.windows(2)).filter(|(_, pair)| pair[0] != pair[1]);
    let mut brackets: Vec<_> = changes.map(|(step, pair)| (edges(step), pair[0])).collect();
    brackets.sort_by(|(one, _), (other, _)| one.0.abs().total_cmp(&other.0.abs()));
    let Some(&((mut low, mut high), at_low)) = brackets.first() else {
        return Figure::missing(Caveat::NoRoot);
    };
    for _ in 0..60 {
        let middle = f64::midpoint(low, high);
        if is_positive(middle) == at_low {
            low = middle;
        } else {
            high = middle;
        }
    }
    let rate = Decimal::from_f64(low.exp_m1()).map(|rate| rate.round_dp(12));
    Figure::or_missing(rate, Caveat::Overflow)
        .qualified((brackets.len() > 1).then_some(Caveat::SeveralRoots))
}
