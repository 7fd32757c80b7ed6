//! Return over one period, by Modified Dietz.
//!
//! The gain is divided by the average capital at work: the starting value, plus each flow for the
//! share of the period that it was in the account. Flows happen at the end of their day.

use chrono::NaiveDate;
use rust_decimal::Decimal;

use crate::figure::{Caveat, Figure};

/// A return with its arithmetic.
#[derive(Clone, Debug, PartialEq)]
pub struct Dietz {
    pub gain: Decimal,
    pub average_capital: Decimal,
    /// A fraction, and not annualised.
    pub rate: Decimal,
}

type Dated = (NaiveDate, Decimal);

/// The flows must lie within the period. Positive amounts go into the account.
pub fn modified_dietz(start: Dated, end: Dated, flows: &[Dated]) -> Figure<Dietz> {
    let days_left = |date: NaiveDate| Decimal::from((end.0 - date).num_days());
    let share = |date| days_left(date).checked_div(days_left(start.0)).unwrap_or_default();
    let gain = end.1 - start.1 - flows.iter().map(|(_, amount)| amount).sum::<Decimal>();
    let average_capital =
        start.1 + flows.iter().map(|(date, amount)| share(*date) * amount).sum::<Decimal>();
    // Thirds and sevenths leave dust where the true average is exactly zero.
    if average_capital.round_dp(8) <= Decimal::ZERO {
        return Figure::missing(Caveat::NoCapital);
    }
    let dietz = gain.checked_div(average_capital).map(|rate| Dietz { gain, average_capital, rate });
    Figure::or_missing(dietz, Caveat::Overflow)
        .qualified((!flows.is_empty()).then_some(Caveat::Approximation))
}
