//! The value, beside the same money in the index.

use leptos::prelude::*;
use priors_core::{Money, home::DayValue};

use crate::ui::{
    charts::{Chart, Point, Stroke, money_tick, series},
    format, nothing,
};

pub fn draw(line: &[DayValue]) -> AnyView {
    let Some(first) = line.first() else { return nothing() };
    let point = |day: &DayValue, money: Money| Point::money(day.date, money, format::whole_money);
    let own = series("You", line.iter().map(|day| point(day, day.value)));
    let index = series("The index", line.iter().filter_map(|day| Some(point(day, day.in_index?))));
    let lines = vec![own, index.drawn_as(Stroke::Benchmark)];
    Chart { is_filled: true, ..Chart::scaled(lines, money_tick(first.value.currency)) }
        .draw()
        .into_any()
}
