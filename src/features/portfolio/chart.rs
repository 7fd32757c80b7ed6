//! Value and return over time, beside the benchmark.

use leptos::prelude::*;
use priors_core::{
    Money,
    performance::{self, Performance, Stretch},
};
use rust_decimal::Decimal;

use crate::ui::{
    charts::{Chart, Point, Series, float, series, tick},
    format,
};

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
