//! Estimates from a sample, each with its size and a 95% interval. Only square roots use floats.

use rust_decimal::{
    Decimal,
    prelude::{FromPrimitive, ToPrimitive},
};

/// With fewer observations than this, luck explains nearly any result.
pub const MEANINGFUL_FROM: usize = 20;
/// The normal distribution at 97.5%.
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

/// Student's t at 97.5%. There is none without a degree of freedom.
fn students_t(freedom: usize) -> Option<f64> {
    if let Some(t) = T.get(freedom.checked_sub(1)?) {
        return Some(*t);
    }
    // Past the table, the first terms of t's expansion about the normal are within 0.002.
    let freedom = freedom as f64;
    Some(Z + 2.372 / freedom + 2.823 / freedom.powi(2))
}

/// Student's interval about the mean of `values`, which must not be empty.
fn interval_of_mean(values: &[Decimal], mean: Decimal) -> Option<(Decimal, Decimal)> {
    let deviations = values.iter().filter_map(|value| (value - mean).to_f64());
    let squares: f64 = deviations.map(|deviation| deviation * deviation).sum();
    let freedom = values.len() - 1;
    let t = students_t(freedom)?;
    let standard_error = (squares / freedom as f64 / values.len() as f64).sqrt();
    interval(mean.to_f64()?, t * standard_error)
}

impl Estimate {
    /// A share of successes, with Wilson's interval.
    pub fn share(outcomes: impl IntoIterator<Item = bool>) -> Option<Self> {
        let mut hits: usize = 0;
        let mut n: usize = 0;
        for is_hit in outcomes {
            hits += usize::from(is_hit);
            n += 1;
        }
        let value = Decimal::from(hits).checked_div(n.into())?;
        let p = value.to_f64()?;
        let size = n as f64;
        let shrink = 1.0 + Z * Z / size;
        let half = Z * (p * (1.0 - p) / size + (Z / size / 2.0).powi(2)).sqrt() / shrink;
        let middle = (p + Z * Z / size / 2.0) / shrink;
        Some(Self { n, value, interval: interval(middle, half) })
    }

    /// A mean, with Student's interval.
    pub fn mean(values: impl IntoIterator<Item = Decimal>) -> Option<Self> {
        let values: Vec<_> = values.into_iter().collect();
        let n = values.len();
        let sum = values.iter().try_fold(Decimal::ZERO, |sum, value| sum.checked_add(*value))?;
        let mean = sum.checked_div(n.into())?;
        Some(Self { n, value: mean, interval: interval_of_mean(&values, mean) })
    }

    pub fn is_too_small(&self) -> bool {
        self.n < MEANINGFUL_FROM
    }
}

/// The mean of (probability − outcome)², from 0 to 1. Always saying 50% scores 0.25.
pub fn brier(forecasts: &[(Decimal, bool)]) -> Option<Estimate> {
    let misses = forecasts.iter().map(|(p, came_true)| p - Decimal::from(u8::from(*came_true)));
    Estimate::mean(misses.map(|miss| miss * miss))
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
