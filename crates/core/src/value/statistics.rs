//! Estimates from a sample, each with its size and a 95% interval. Only square roots use floats.

use rust_decimal::{
    Decimal,
    prelude::{FromPrimitive, ToPrimitive},
};

/// With fewer observations than this, luck explains nearly any result.
pub const MEANINGFUL_FROM: usize = 20;
const Z: f64 = 1.96;
/// Student's t at 97.5%, for one to ten degrees of freedom.
const T: [f64; 10] = [12.706, 4.303, 3.182, 2.776, 2.571, 2.447, 2.365, 2.306, 2.262, 2.228];

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Estimate {
    pub n: usize,
    pub value: Decimal,
    /// One observation has no spread.
    pub interval: Option<(Decimal, Decimal)>,
}

fn interval(middle: f64, half: f64) -> Option<(Decimal, Decimal)> {
    let decimal = |value| Decimal::from_f64(value).map(|value| value.round_dp(6));
    decimal(middle - half).zip(decimal(middle + half))
}

impl Estimate {
    /// A share of successes, with Wilson's interval.
    pub fn share(outcomes: impl IntoIterator<Item = bool>) -> Option<Self> {
        let (hits, n) = outcomes
            .into_iter()
            .fold((0_usize, 0_usize), |(hits, n), hit| (hits + usize::from(hit), n + 1));
        let value = Decimal::from(hits).checked_div(n.into())?;
        let (p, size) = (value.to_f64()?, n as f64);
        let shrink = 1.0 + Z * Z / size;
        let half = Z * (p * (1.0 - p) / size + (Z / size / 2.0).powi(2)).sqrt() / shrink;
        Some(Self { n, value, interval: interval((p + Z * Z / size / 2.0) / shrink, half) })
    }

    /// A mean, with Student's interval.
    pub fn mean(values: impl IntoIterator<Item = Decimal>) -> Option<Self> {
        let values: Vec<_> = values.into_iter().collect();
        let n = values.len();
        let value = values
            .iter()
            .try_fold(Decimal::ZERO, |sum, value| sum.checked_add(*value))?
            .checked_div(n.into())?;
        let squares: f64 =
            values.iter().filter_map(|one| (one - value).to_f64()).map(|off| off * off).sum();
        let freedom = (n - 1) as f64;
        // Past the table, the first terms of t's expansion about the normal are within 0.002.
        let t = n
            .checked_sub(2)
            .map(|at| T.get(at).copied().unwrap_or(Z + 2.372 / freedom + 2.823 / freedom.powi(2)));
        Some(Self {
            n,
            value,
            interval: t
                .and_then(|t| interval(value.to_f64()?, t * (squares / freedom / n as f64).sqrt())),
        })
    }

    pub fn is_too_small(&self) -> bool {
        self.n < MEANINGFUL_FROM
    }
}

/// The mean of (probability − outcome)², from 0 to 1. Always saying 50% scores 0.25.
pub fn brier(forecasts: &[(Decimal, bool)]) -> Option<Estimate> {
    Estimate::mean(
        forecasts
            .iter()
            .map(|(p, came_true)| p - Decimal::from(u8::from(*came_true)))
            .map(|off| off * off),
    )
}

#[cfg(test)]
mod tests {
    use rust_decimal::dec;

    use super::*;

    fn rounded(estimate: Estimate) -> (Decimal, Option<(Decimal, Decimal)>) {
        (estimate.value, estimate.interval.map(|(low, high)| (low.round_dp(3), high.round_dp(3))))
    }

    #[test]
    fn seven_of_ten_could_be_anything_from_forty_to_eighty_nine_percent() {
        let share = Estimate::share((0..10).map(|n| n < 7)).unwrap();
        assert_eq!(rounded(share), (dec!(0.7), Some((dec!(0.397), dec!(0.892)))));
        assert!(share.is_too_small());
    }

    #[test]
    fn a_mean_has_students_interval_and_one_value_has_none() {
        let mean =
            |values: &[i64]| Estimate::mean(values.iter().map(|n| Decimal::from(*n))).map(rounded);
        assert_eq!(mean(&[1, 2, 3]), Some((dec!(2), Some((dec!(-0.484), dec!(4.484))))));
        assert_eq!((mean(&[4]), mean(&[])), (Some((dec!(4), None)), None));
    }

    #[test]
    fn the_brier_score_is_the_mean_squared_miss() {
        let forecasts =
            [(dec!(0.1), false), (dec!(0.9), true), (dec!(0.8), true), (dec!(0.4), false)];
        assert_eq!(brier(&forecasts).unwrap().value, dec!(0.055));
    }
}
