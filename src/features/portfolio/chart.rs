//! Value and return over time, beside the benchmark.

use chrono::NaiveDate;
use leptos::prelude::*;
use priors_core::{
    Money,
    performance::{self, Performance, Stretch},
};
use rust_decimal::Decimal;

use crate::ui::{
    charts::{Chart, Point, Series, Stroke, money_tick, series, tick},
    format,
};

pub fn value(performance: &Performance) -> Option<AnyView> {
    let currency = performance.values.iter().find_map(|(_, value)| value.value())?.currency;
    let values = performance
        .values
        .iter()
        .filter_map(|(date, value)| Some(money_point(*date, *value.value()?)))
        .collect();
    let lines = vec![
        line("Value", vec![values]),
        money_line("Put in", performance, |point| Some(point.paid_in)).drawn_as(Stroke::Guide),
        money_line("In the index", performance, |point| point.had_i_bought)
            .drawn_as(Stroke::Benchmark),
    ];
    Chart::scaled(lines, money_tick(currency)).draw()
}

/// For an account whose value is known on every day.
pub fn daily_value(points: &[performance::Point]) -> Option<AnyView> {
    let line_of = |name: &str, amount_at: fn(&performance::Point) -> Option<Money>| {
        line(name, vec![money_run(points, amount_at)])
    };
    let lines = vec![
        line_of("Value", |point| Some(point.value)),
        line_of("Put in", |point| Some(point.paid_in)).drawn_as(Stroke::Guide),
        line_of("In the index", |point| point.had_i_bought).drawn_as(Stroke::Benchmark),
    ];
    Chart::scaled(lines, money_tick(points.first()?.value.currency)).draw()
}

pub fn returns(points: &[performance::Point]) -> Option<AnyView> {
    let lines = vec![
        return_line("You", points, |point| point.so_far),
        return_line("The index", points, |point| point.benchmark).drawn_as(Stroke::Benchmark),
    ];
    Chart::scaled(lines, tick(format::percent)).draw()
}

/// What was paid in, and what it would have become in the benchmark, restart at each break.
fn money_line(
    name: &str,
    performance: &Performance,
    amount_at: fn(&performance::Point) -> Option<Money>,
) -> Series {
    let run = |stretch: &Stretch| money_run(&stretch.points, amount_at);
    line(name, performance.stretches.iter().map(run).collect())
}

fn money_run(
    points: &[performance::Point],
    amount_at: fn(&performance::Point) -> Option<Money>,
) -> Vec<Point> {
    points.iter().filter_map(|point| Some(money_point(point.date, amount_at(point)?))).collect()
}

fn return_line(
    name: &str,
    points: &[performance::Point],
    rate_at: fn(&performance::Point) -> Option<Decimal>,
) -> Series {
    let plot = |point: &performance::Point| Some(Point::rate(point.date, rate_at(point)?));
    line(name, vec![points.iter().filter_map(plot).collect()])
}

fn line(name: &str, runs: Vec<Vec<Point>>) -> Series {
    Series { runs, ..series(name, []) }
}

fn money_point(date: NaiveDate, money: Money) -> Point {
    Point::money(date, money, format::money)
}
