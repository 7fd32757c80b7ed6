//! Value and return over time, beside the benchmark.

use chrono::NaiveDate;
use leptos::prelude::*;
use priors_core::{
    Money,
    performance::{self, Performance, Stretch},
};
use rust_decimal::Decimal;

use crate::ui::{
    charts::{Chart, Point, Series, float, tick},
    format,
};

pub fn value(performance: &Performance) -> Option<AnyView> {
    let values = performance
        .values
        .iter()
        .filter_map(|(date, value)| Some(money_point(*date, *value.value()?)))
        .collect();
    let had_i_bought = format!("Had I bought {}", performance.benchmark);
    let lines = vec![
        line("Value", vec![values]),
        money_line("Start plus net deposits", performance, |point| Some(point.paid_in)),
        money_line(&had_i_bought, performance, |point| point.had_i_bought),
    ];
    Chart::scaled(lines, tick(format::compact)).draw()
}

pub fn returns(stretch: &Stretch, benchmark: &str) -> Option<AnyView> {
    let lines = vec![
        return_line("You", stretch, |point| point.so_far),
        return_line(benchmark, stretch, |point| point.benchmark),
    ];
    Chart::scaled(lines, tick(format::percent)).draw()
}

/// What was paid in, and what it would have become in the benchmark, restart at each break.
fn money_line(
    name: &str,
    performance: &Performance,
    amount_at: fn(&performance::Point) -> Option<Money>,
) -> Series {
    let plot = |point: &performance::Point| Some(money_point(point.date, amount_at(point)?));
    let run = |stretch: &Stretch| stretch.points.iter().filter_map(plot).collect();
    line(name, performance.stretches.iter().map(run).collect())
}

fn return_line(
    name: &str,
    stretch: &Stretch,
    rate_at: fn(&performance::Point) -> Option<Decimal>,
) -> Series {
    let plot = |point: &performance::Point| {
        let rate = rate_at(point)?;
        Some(Point { date: point.date, y: float(rate), value: format::signed_percent(rate) })
    };
    line(name, vec![stretch.points.iter().filter_map(plot).collect()])
}

fn line(name: &str, runs: Vec<Vec<Point>>) -> Series {
    Series { name: name.into(), runs, steps: false }
}

fn money_point(date: NaiveDate, money: Money) -> Point {
    Point { date, y: float(money.amount), value: format::money(money) }
}
