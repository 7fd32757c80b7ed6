//! Charts. Each follows the theme, fits its container, gives its values on hover or focus, and has
//! a table behind it. Floats are used here only to place things.

mod bars;
mod line;
mod scale;

use rust_decimal::{
    Decimal,
    prelude::{FromPrimitive, ToPrimitive},
};

pub use self::{
    bars::{bars, largest_moves, matrix},
    line::{Chart, Point, Series},
};

pub fn float(value: Decimal) -> f64 {
    value.to_f64().unwrap_or_default()
}

pub fn tick(show: fn(Decimal) -> String) -> impl Fn(f64) -> String {
    move |y| show(Decimal::from_f64(y).unwrap_or_default().round_dp(8))
}

pub fn series(name: &str, points: impl IntoIterator<Item = Point>) -> Series {
    Series { name: name.into(), runs: vec![points.into_iter().collect()], steps: false }
}
