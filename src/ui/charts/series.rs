//! What a line chart is made of.

use std::fmt::Write;

use chrono::NaiveDate;
use priors_core::Money;
use rust_decimal::Decimal;

use crate::ui::{
    charts::{float, scale::Axes},
    format,
};

#[derive(Clone)]
pub struct Point {
    pub date: NaiveDate,
    pub y: f64,
    pub value: Value,
}

/// What a point says. Few of a long line's are ever read, so they are put into words only then.
#[derive(Clone)]
pub enum Value {
    Text(String),
    Money(Money, fn(Money) -> String),
    Rate(Decimal),
}

impl Value {
    pub(super) fn text(&self) -> String {
        match self {
            Self::Text(text) => text.clone(),
            Self::Money(money, show) => show(*money),
            Self::Rate(rate) => format::signed_percent(*rate),
        }
    }
}

impl From<String> for Value {
    fn from(text: String) -> Self {
        Self::Text(text)
    }
}

impl Point {
    pub fn money(date: NaiveDate, money: Money, show: fn(Money) -> String) -> Self {
        Self { date, y: float(money.amount), value: Value::Money(money, show) }
    }

    pub fn rate(date: NaiveDate, rate: Decimal) -> Self {
        Self { date, y: float(rate), value: Value::Rate(rate) }
    }
}

/// What a line stands for. Each has its own dashes or weight as well as its colour.
#[derive(Clone, Copy, PartialEq)]
pub enum Stroke {
    Main,
    Benchmark,
    /// Something to read the others against, such as the money put in.
    Guide,
    /// What the user thinks.
    Opinion,
}

impl Stroke {
    pub(super) fn class(self) -> &'static str {
        match self {
            Self::Main => "own",
            Self::Benchmark => "benchmark",
            Self::Guide => "guide",
            Self::Opinion => "opinion",
        }
    }
}

pub struct Series {
    pub name: String,
    /// Runs of points, oldest first. The line breaks between runs.
    pub runs: Vec<Vec<Point>>,
    /// Drawn as steps, for a value that holds until the next one.
    pub steps: bool,
    pub stroke: Stroke,
}

pub fn series(name: &str, points: impl IntoIterator<Item = Point>) -> Series {
    let runs = vec![points.into_iter().collect()];
    Series { name: name.into(), runs, steps: false, stroke: Stroke::Main }
}

impl Series {
    pub fn drawn_as(self, stroke: Stroke) -> Self {
        Self { stroke, steps: self.steps || stroke == Stroke::Opinion, ..self }
    }

    pub(super) fn points(&self) -> impl DoubleEndedIterator<Item = &Point> {
        self.runs.iter().flatten()
    }

    /// The `d` of its SVG path. The last step holds to the right edge.
    pub(super) fn path(&self, axes: &Axes) -> String {
        let mut path: String = self.runs.iter().map(|run| self.trace(run, axes)).collect();
        if self.steps {
            path.push_str(&format!("H{:.2}", axes.x(axes.last)));
        }
        path
    }

    /// The `d` of the shape between it and the bottom of the chart.
    pub(super) fn area(&self, axes: &Axes) -> String {
        let shape = |run: &Vec<Point>| {
            let left = axes.x(run.first()?.date);
            Some(format!("{}V100H{left:.2}Z", self.trace(run, axes)))
        };
        self.runs.iter().filter_map(shape).collect()
    }

    fn trace(&self, run: &[Point], axes: &Axes) -> String {
        let mut path = String::new();
        for point in run {
            let (x, y) = (axes.x(point.date), axes.y(point.y));
            // Writing to a string cannot fail.
            let _ = match (path.is_empty(), self.steps) {
                (true, _) => write!(path, "M{x:.2} {y:.2}"),
                (false, true) => write!(path, "H{x:.2}V{y:.2}"),
                (false, false) => write!(path, "L{x:.2} {y:.2}"),
            };
        }
        path
    }
}

#[derive(Clone, Copy, PartialEq)]
pub enum Mark {
    Purchase,
    Sale,
    Writing,
}

impl Mark {
    pub(super) const ALL: [Self; 3] = [Self::Purchase, Self::Sale, Self::Writing];

    pub(super) fn class(self) -> &'static str {
        match self {
            Self::Purchase => "purchase",
            Self::Sale => "sale",
            Self::Writing => "writing",
        }
    }

    pub(super) fn label(self) -> &'static str {
        match self {
            Self::Purchase => "Bought",
            Self::Sale => "Sold",
            Self::Writing => "Wrote",
        }
    }
}

/// Something that happened. The value of its point says what.
#[derive(Clone)]
pub struct Event {
    pub mark: Mark,
    pub point: Point,
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::ui::charts::scale::Span;

    fn point(of_march: u32, y: f64) -> Point {
        Point {
            date: NaiveDate::from_ymd_opt(2026, 3, of_march).unwrap(),
            y,
            value: String::new().into(),
        }
    }

    fn axes() -> Axes {
        let values = Span { low: 0.0, high: 4.0 };
        Axes { first: point(1, 0.0).date, last: point(5, 0.0).date, values }
    }

    #[test]
    fn a_line_and_its_shade_break_between_runs() {
        let runs = vec![vec![point(1, 0.0), point(2, 1.0)], vec![point(5, 4.0)]];
        let line = Series { runs, ..series("Value", []) };
        assert_eq!(line.path(&axes()), "M0.00 100.00L25.00 75.00M100.00 0.00");
        assert_eq!(
            line.area(&axes()),
            "M0.00 100.00L25.00 75.00V100H0.00ZM100.00 0.00V100H100.00Z"
        );
    }

    #[test]
    fn an_opinion_holds_until_the_next_and_the_last_until_the_end() {
        let line = series("My value", [point(1, 0.0), point(3, 2.0)]).drawn_as(Stroke::Opinion);
        assert_eq!(line.path(&axes()), "M0.00 100.00H50.00V50.00H100.00");
    }
}
