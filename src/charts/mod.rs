//! Charts. Each follows the theme, fits its container, gives its values on hover or focus, and has
//! a table behind it. Floats are used here only to place things.

mod bars;
mod calibration;
mod grounds;
mod line;

use std::collections::BTreeMap;

use chrono::NaiveDate;
use leptos::prelude::*;
use priors_core::{
    Money,
    health::{Health, Level},
    performance::{self, Performance, Stretch},
    prices::Closes,
    rubric::Action,
    score::Scored,
};
use rust_decimal::{
    Decimal,
    prelude::{FromPrimitive, ToPrimitive},
};

use self::line::{Chart, Point, Series};
pub use self::{
    bars::{bars, largest_moves, matrix},
    calibration::calibration,
    grounds::grounds,
};
use crate::{components::composite, format};

const LONGEST_EVENT: usize = 90;

fn float(value: Decimal) -> f64 {
    value.to_f64().unwrap_or_default()
}

fn tick(show: fn(Decimal) -> String) -> impl Fn(f64) -> String {
    move |y| show(Decimal::from_f64(y).unwrap_or_default().round_dp(8))
}

fn series(name: &str, steps: bool, points: impl IntoIterator<Item = Point>) -> Series {
    Series { name: name.into(), runs: vec![points.into_iter().collect()], steps }
}

pub fn health(health: &Health, today: NaiveDate) -> Option<AnyView> {
    let levels = [Level::Failing, Level::Weakening, Level::Mixed, Level::Strong];
    let y = |level| levels.iter().position(|l| *l == level).unwrap_or_default() as f64;
    let points = health.course(today).into_iter().map(|(date, level)| Point {
        date,
        y: y(level),
        value: level.label().into(),
    });
    let ticks = levels.map(|level| (y(level), level.label().into())).into();
    Chart {
        series: vec![series("Health", true, points)],
        ticks,
        range: (0.0, 3.0),
        until: Some(today),
        ..Chart::default()
    }
    .draw()
}

/// Against the thresholds of the latest score's rubric.
pub fn scores(scores: &[Scored]) -> Option<AnyView> {
    let point = |scored: &Scored| {
        let composite = scored.composite.as_ref()?;
        let version = scored
            .rubric_version
            .filter(|_| scores.iter().any(|other| other.rubric != scored.rubric));
        let value = composite::verdict(composite)
            + &version.map(|n| format!(", rubric {n}")).unwrap_or_default();
        Some(Point { date: scored.score.scored_on, y: float(composite.exact), value })
    };
    let bars = scores.iter().rev().find_map(|scored| scored.rubric.as_ref())?.thresholds;
    let ticks = [
        (Action::BuyMore, bars.buy_more),
        (Action::Hold, Some(bars.hold)),
        (Action::Trim, Some(bars.trim)),
    ];
    let ticks = ticks
        .into_iter()
        .filter_map(|(action, bar)| Some((float(bar?), action.label().into())))
        .collect();
    Chart {
        series: vec![series("Composite", false, scores.iter().filter_map(point))],
        ticks,
        range: (0.0, 1.0),
        ..Chart::default()
    }
    .draw()
}

/// Events of one day share a mark, on the last close up to that day.
pub fn price(closes: &Closes, events: Vec<(NaiveDate, String)>) -> Option<AnyView> {
    let points = closes.0.iter().map(|(date, close)| Point {
        date: *date,
        y: float(*close),
        value: format::quote(*close),
    });
    let mut days: BTreeMap<NaiveDate, Vec<String>> = BTreeMap::new();
    events.into_iter().for_each(|(date, text)| {
        days.entry(date).or_default().push(text.chars().take(LONGEST_EVENT).collect())
    });
    let mark = |(date, texts): (NaiveDate, Vec<String>)| {
        Some(Point { date, y: float(closes.on(date, 7)?.1), value: texts.join(" · ") })
    };
    Chart {
        events: days.into_iter().filter_map(mark).collect(),
        ..Chart::scaled(vec![series("Close", false, points)], tick(format::compact))
    }
    .draw()
}

/// What was paid in, and what it would have become in the benchmark, restart at each break.
pub fn value(performance: &Performance) -> Option<AnyView> {
    let point =
        |date, money: Money| Point { date, y: float(money.amount), value: format::money(money) };
    let values =
        performance.values.iter().filter_map(|(date, value)| Some(point(*date, *value.value()?)));
    let of = |name: String, pick: fn(&performance::Point) -> Option<Money>| {
        let run = |stretch: &Stretch| {
            stretch.points.iter().filter_map(|at| Some(point(at.date, pick(at)?))).collect()
        };
        Series { name, runs: performance.stretches.iter().map(run).collect(), steps: false }
    };
    let all = vec![
        series("Value", false, values),
        of("Start plus net deposits".into(), |at| Some(at.paid_in)),
        of(format!("Had I bought {}", performance.benchmark), |at| at.had_i_bought),
    ];
    Chart::scaled(all, tick(format::compact)).draw()
}

pub fn returns(stretch: &Stretch, benchmark: &str) -> Option<AnyView> {
    let of = |name, pick: fn(&performance::Point) -> Option<Decimal>| {
        series(
            name,
            false,
            stretch.points.iter().filter_map(|at| {
                pick(at).map(|rate| Point {
                    date: at.date,
                    y: float(rate),
                    value: format::signed_percent(rate),
                })
            }),
        )
    };
    Chart::scaled(
        vec![of("You", |at| at.so_far), of(benchmark, |at| at.benchmark)],
        tick(format::percent),
    )
    .draw()
}
