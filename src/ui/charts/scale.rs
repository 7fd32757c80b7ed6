//! Where things go on a chart. Positions are percentages of its width and height.

use chrono::NaiveDate;
use rust_decimal::Decimal;

use crate::ui::charts::float;

const USUAL_STEPS: f64 = 4.0;
const MOST_STEPS: f64 = 8.0;

/// Round values at even steps, from `low` or under to `high` or over.
pub fn round_ticks(low: f64, high: f64) -> Vec<f64> {
    // The lower bounds give a flat line a scale too.
    let least_step = ((high - low) / USUAL_STEPS).max(high.abs() / 1000.0).max(1e-6);
    let step = round_up(least_step);
    let first = (low / step).floor();
    let last = (high / step).ceil();
    let steps = (last - first).clamp(1.0, MOST_STEPS) as u8;
    (0..=steps).map(|n| (first + f64::from(n)) * step).collect()
}

/// Up to 1, 2 or 5 times a power of ten.
fn round_up(value: f64) -> f64 {
    let power = 10_f64.powf(value.log10().floor());
    let multiple = [1.0, 2.0, 5.0].into_iter().find(|multiple| multiple * power >= value);
    multiple.unwrap_or(10.0) * power
}

/// The dates and values at the edges of a line chart.
pub struct Axes {
    pub first: NaiveDate,
    pub last: NaiveDate,
    pub bottom: f64,
    pub top: f64,
}

impl Axes {
    pub fn spans_days(&self) -> bool {
        self.last > self.first
    }

    /// From the left. A lone day is in the middle.
    pub fn x(&self, date: NaiveDate) -> f64 {
        if !self.spans_days() {
            return 50.0;
        }
        let days_to = |date: NaiveDate| (date - self.first).num_days() as f64;
        (days_to(date) / days_to(self.last) * 100.0).min(100.0)
    }

    /// From the top.
    pub fn y(&self, value: f64) -> f64 {
        (self.top - value) / (self.top - self.bottom) * 100.0
    }
}

/// Bars start at zero, which is in the middle when any is negative.
pub struct BarScale {
    largest: f64,
    zero: f64,
}

impl BarScale {
    pub fn of(values: &[Decimal]) -> Self {
        let largest = values.iter().map(|value| float(value.abs())).fold(f64::EPSILON, f64::max);
        let has_negative = values.iter().any(Decimal::is_sign_negative);
        Self { largest, zero: if has_negative { 50.0 } else { 0.0 } }
    }

    pub fn width(&self, value: Decimal) -> f64 {
        float(value.abs()) / self.largest * (100.0 - self.zero)
    }

    pub fn left(&self, value: Decimal) -> f64 {
        if value.is_sign_negative() { self.zero - self.width(value) } else { self.zero }
    }
}

#[cfg(test)]
mod tests {
    use rust_decimal::dec;

    use super::*;

    fn day(of_march: u32) -> NaiveDate {
        NaiveDate::from_ymd_opt(2026, 3, of_march).unwrap()
    }

    #[test]
    fn ticks_are_round_and_take_in_every_value() {
        assert_eq!(round_ticks(3.0, 97.0), [0.0, 50.0, 100.0]);
        assert_eq!(round_ticks(101.0, 108.0), [100.0, 102.0, 104.0, 106.0, 108.0]);
        assert_eq!(round_ticks(-12.0, 18.0), [-20.0, -10.0, 0.0, 10.0, 20.0]);
    }

    #[test]
    fn a_flat_line_has_a_scale() {
        assert_eq!(round_ticks(2000.0, 2000.0), [2000.0, 2002.0]);
        let ticks = round_ticks(0.0, 0.0);
        assert!(matches!(ticks[..], [bottom, top] if bottom == 0.0 && top > 0.0), "{ticks:?}");
    }

    #[test]
    fn a_point_is_placed_from_the_top_left_and_never_past_the_right_edge() {
        let axes = Axes { first: day(1), last: day(5), bottom: 10.0, top: 30.0 };
        assert_eq!([1, 2, 5, 9].map(|date| axes.x(day(date))), [0.0, 25.0, 100.0, 100.0]);
        assert_eq!([30.0, 25.0, 10.0].map(|value| axes.y(value)), [0.0, 25.0, 100.0]);
    }

    #[test]
    fn a_lone_day_is_in_the_middle() {
        assert_eq!(Axes { first: day(1), last: day(1), bottom: 0.0, top: 1.0 }.x(day(1)), 50.0);
    }

    #[test]
    fn bars_start_in_the_middle_only_when_one_is_negative() {
        let rising = BarScale::of(&[dec!(1), dec!(4)]);
        assert_eq!((rising.left(dec!(1)), rising.width(dec!(1))), (0.0, 25.0));
        let mixed = BarScale::of(&[dec!(-2), dec!(4)]);
        assert_eq!((mixed.left(dec!(4)), mixed.width(dec!(4))), (50.0, 50.0));
        assert_eq!((mixed.left(dec!(-2)), mixed.width(dec!(-2))), (25.0, 25.0));
        assert_eq!(BarScale::of(&[dec!(0)]).width(dec!(0)), 0.0);
    }
}
