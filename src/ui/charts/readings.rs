//! The values behind a line chart: on hover or focus, and as a table.

use std::collections::BTreeMap;

use chrono::NaiveDate;
use leptos::prelude::*;

use crate::ui::{
    charts::{Event, Point, Series, scale::Axes},
    format,
    layout::{WINDOW, long_details, table, windowed},
};

/// More dots than this would hide the line. The others show when they are pointed at.
const MOST_DOTS: usize = 20;
/// A longer series is thinned to this many places to point at.
const MOST_STOPS: usize = 100;

/// A day, and the point of each series that has one then.
type Day = (NaiveDate, Vec<Option<Point>>);

pub struct Readings {
    pub names: Vec<String>,
    latest_first: Vec<Day>,
}

impl Readings {
    pub fn of(lines: &[Series]) -> Self {
        let mut days = BTreeMap::new();
        for (at, line) in lines.iter().enumerate() {
            for point in line.points() {
                let points = days.entry(point.date).or_insert_with(|| vec![None; lines.len()]);
                points[at] = Some(point.clone());
            }
        }
        let names = lines.iter().map(|line| line.name.clone()).collect();
        Self { names, latest_first: days.into_iter().rev().collect() }
    }

    /// A day's dot is on the first series that has a point then, and tells the values of all. Of a
    /// long series only the latest takes the focus: the keyboard reads the others in the table.
    pub fn dots(&self, axes: &Axes) -> Vec<AnyView> {
        let count = self.latest_first.len();
        let thinned = self.latest_first.iter().step_by(count.div_ceil(MOST_STOPS).max(1));
        let mut dots = Vec::new();
        for (_, points) in thinned {
            let Some(first) = points.iter().flatten().next() else { continue };
            let is_faint = count > MOST_DOTS && !dots.is_empty();
            let class = if is_faint { FAINT } else { "dot" };
            dots.push(dot(class, first, &describe(points, &self.names), axes));
        }
        dots.reverse();
        dots
    }

    pub fn table(self, events: Vec<Event>) -> AnyView {
        let Self { names, latest_first } = self;
        let values = move |days: &[Day]| {
            let mut columns = vec!["Date"];
            columns.extend(names.iter().map(String::as_str));
            table(&names.join(", "), &columns, days.iter().map(cells))
        };
        long_details("As a table", move || {
            let values = windowed(latest_first.clone(), WINDOW, values.clone());
            let marked =
                (!events.is_empty()).then(|| windowed(events.clone(), WINDOW, marks_table));
            (marked, values).into_any()
        })
    }
}

const FAINT: &str = "dot faint";

pub fn mark(event: &Event, axes: &Axes) -> AnyView {
    dot(&format!("dot {}", event.mark.class()), &event.point, &event.point.value.text(), axes)
}

fn dot(class: &str, point: &Point, text: &str, axes: &Axes) -> AnyView {
    let tabindex = (class != FAINT).then_some("0");
    let label = format!("{}: {text}", format::date(point.date));
    let left = axes.x(point.date);
    let style = format!("left:{left:.2}%;--top:{:.2}%;--along:{left:.0}%", axes.y(point.y));
    let class = class.to_owned();
    view! { <span class=class role="img" tabindex=tabindex aria-label=label style=style></span> }
        .into_any()
}

/// One day's values, each with the name of its series if the chart has several.
fn describe(points: &[Option<Point>], names: &[String]) -> String {
    let mut values = Vec::new();
    for (point, name) in points.iter().zip(names) {
        let Some(Point { value, .. }) = point else { continue };
        let value = value.text();
        values.push(if names.len() > 1 { format!("{name} {value}") } else { value });
    }
    values.join(", ")
}

fn cells((date, points): &Day) -> Vec<AnyView> {
    let mut cells = vec![format::full_date(*date).into_any()];
    for point in points {
        cells.push(point.as_ref().map(|point| point.value.text()).into_any());
    }
    cells
}

fn marks_table(events: &[Event]) -> AnyView {
    let cells = |Event { point, .. }: &Event| {
        let what = view! { <span class="wraps">{point.value.text()}</span> };
        vec![format::full_date(point.date).into_any(), what.into_any()]
    };
    table("Marks", &["Date", "What happened"], events.iter().map(cells))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn values_are_named_only_on_a_chart_of_several_series() {
        let point = |value: &str| {
            Some(Point { date: NaiveDate::MIN, y: 0.0, value: value.to_owned().into() })
        };
        let names = ["Account".to_owned(), "SPY".to_owned()];
        assert_eq!(describe(&[point("3"), point("2")], &names), "Account 3, SPY 2");
        assert_eq!(describe(&[None, point("2")], &names), "SPY 2");
        assert_eq!(describe(&[point("3")], &names[..1]), "3");
    }
}
