//! Values over time. Only the lines are SVG, stretched to fit; labels and points are HTML, so that
//! they keep their size and can take the focus.

use std::collections::BTreeMap;

use chrono::NaiveDate;
use leptos::prelude::*;

use crate::ui::{
    format,
    layout::{WINDOW, long_details, table, windowed},
};

/// More dots than this would hide the line. The others show when they are pointed at.
const MOST_DOTS: usize = 40;
const MOST_STOPS: usize = 120;

#[derive(Clone)]
pub struct Point {
    pub date: NaiveDate,
    pub y: f64,
    pub value: String,
}

pub struct Series {
    pub name: String,
    /// Runs of points, oldest first. The line breaks between runs.
    pub runs: Vec<Vec<Point>>,
    /// Drawn as steps, for a value that holds until the next one.
    pub steps: bool,
}

#[derive(Default)]
pub struct Chart {
    /// Told apart by their dashes as well as their colours.
    pub series: Vec<Series>,
    pub ticks: Vec<(f64, String)>,
    /// The values at the bottom and the top.
    pub range: (f64, f64),
    /// Where the last step ends.
    pub until: Option<NaiveDate>,
    /// Things that happened, marked on the first series.
    pub events: Vec<Point>,
    pub tall: bool,
}

impl Chart {
    /// Round ticks that take in every point.
    pub fn scaled(series: Vec<Series>, label: impl Fn(f64) -> String) -> Self {
        let values =
            || series.iter().flat_map(|series| series.runs.iter().flatten()).map(|point| point.y);
        let (low, high) = (values().fold(f64::MAX, f64::min), values().fold(f64::MIN, f64::max));
        let rough = ((high - low) / 4.0).max(high.abs() / 1000.0).max(1e-6);
        let power = 10_f64.powf(rough.log10().floor());
        let step =
            [1.0, 2.0, 5.0].into_iter().find(|size| size * power >= rough).unwrap_or(10.0) * power;
        let (first, last) = ((low / step).floor(), (high / step).ceil());
        let ticks: Vec<_> = (0..=(last - first).clamp(1.0, 8.0) as u8)
            .map(|n| (first + f64::from(n)) * step)
            .map(|y| (y, label(y)))
            .collect();
        Self {
            range: (first * step, ticks.last().map_or(high, |tick| tick.0)),
            series,
            ticks,
            tall: true,
            ..Self::default()
        }
    }

    /// Nothing, when there are no points.
    pub fn draw(mut self) -> Option<AnyView> {
        self.series.retain(|series| series.runs.iter().any(|run| !run.is_empty()));
        let mut days: BTreeMap<NaiveDate, Vec<Option<Point>>> = BTreeMap::new();
        for (at, series) in self.series.iter().enumerate() {
            for point in series.runs.iter().flatten() {
                days.entry(point.date).or_insert_with(|| vec![None; self.series.len()])[at] =
                    Some(point.clone());
            }
        }
        let (first, last) = (*days.keys().next()?, self.until.unwrap_or(*days.keys().next_back()?));
        let span = (last - first).num_days() as f64;
        let x = |date: NaiveDate| {
            if span > 0.0 {
                ((date - first).num_days() as f64 / span * 100.0).min(100.0)
            } else {
                50.0
            }
        };
        let y = |value: f64| (self.range.1 - value) / (self.range.1 - self.range.0) * 100.0;

        let line = |(at, series): (usize, &Series)| {
            let segment =
                |(n, point): (usize, &Point)| match (n, series.steps, x(point.date), y(point.y)) {
                    (0, _, x, y) => format!("M{x:.2} {y:.2}"),
                    (_, true, x, y) => format!("H{x:.2}V{y:.2}"),
                    (_, false, x, y) => format!("L{x:.2} {y:.2}"),
                };
            let path: String =
                series.runs.iter().flat_map(|run| run.iter().enumerate().map(segment)).collect();
            view! {
                <path
                    class=format!("series-{at}")
                    d=path + &self.until.map(|day| format!("H{:.2}", x(day))).unwrap_or_default()
                />
            }
        };
        let mark = |class: &'static str, point: &Point, text: String| {
            let (left, label) = (x(point.date), format!("{}: {text}", format::date(point.date)));
            let style = format!("left:{left:.2}%;top:{:.2}%;--along:{left:.0}%", y(point.y));
            // A long series is read by keyboard in its table.
            view! {
                <span
                    class=class
                    role="img"
                    tabindex=(class != "dot faint").then_some("0")
                    aria-label=label
                    style=style
                ></span>
            }
        };
        let names: Vec<_> = self.series.iter().map(|series| series.name.clone()).collect();
        let dot = |points: &Vec<Option<Point>>| {
            let named = points
                .iter()
                .zip(&names)
                .filter_map(|(point, name)| Some((&point.as_ref()?.value, name)));
            let values: Vec<_> = named
                .map(
                    |(value, name)| {
                        if names.len() > 1 { format!("{name} {value}") } else { value.clone() }
                    },
                )
                .collect();
            Some(mark(
                if days.len() > MOST_DOTS { "dot faint" } else { "dot" },
                points.iter().flatten().next()?,
                values.join(", "),
            ))
        };
        let dots = days
            .values()
            .rev()
            .step_by(days.len().div_ceil(MOST_STOPS))
            .rev()
            .map(dot)
            .collect_view();
        let events = self
            .events
            .iter()
            .map(|event| mark("dot event", event, event.value.clone()))
            .collect_view();
        let tick = |(value, label): &(f64, String)| {
            view! {
                <div class="tick" style=format!("top:{:.2}%", y(*value))>
                    <span>{label.clone()}</span>
                </div>
            }
        };
        let key = |(at, name): (usize, &String)| {
            view! {
                <span>
                    <svg viewBox="0 0 22 2" aria-hidden="true">
                        <path class=format!("series-{at}") d="M0 1H22" />
                    </svg>
                    {name.clone()}
                </span>
            }
        };
        let keys = names.iter().enumerate().map(key).collect_view();
        let legend = (names.len() > 1).then(|| view! { <div class="legend">{keys}</div> });
        let plot = view! {
            <div class="plot" class:tall=self.tall>
                {self.ticks.iter().map(tick).collect_view()}
                <svg viewBox="0 0 100 100" preserveAspectRatio="none" aria-hidden="true">
                    {self.series.iter().enumerate().map(line).collect_view()}
                </svg>
                {dots}
                {events}
            </div>
        };
        let label = format!("{} over time", names.join(" and "));
        let latest_first: Vec<_> = days.into_iter().rev().collect();
        let draw = move |days: &[(NaiveDate, Vec<Option<Point>>)]| {
            let cells = |(date, points): &(NaiveDate, Vec<Option<Point>>)| {
                let values = points
                    .iter()
                    .map(|point| point.as_ref().map(|point| point.value.clone()).into_any());
                [format::full_date(*date).into_any()].into_iter().chain(values).collect()
            };
            table(
                &names.join(", "),
                &["Date"].into_iter().chain(names.iter().map(String::as_str)).collect::<Vec<_>>(),
                days.iter().map(cells),
            )
        };
        let rows = move || windowed(latest_first.clone(), WINDOW, draw.clone());
        let dates = view! {
            <div class="dates">
                <span>{format::date(first)}</span>
                {(span > 0.0).then(|| view! { <span>{format::date(last)}</span> })}
            </div>
        };
        Some(
            view! {
                <figure class="chart" aria-label=label>
                    {legend}
                    {plot}
                    {dates}
                    {long_details("As a table", rows)}
                </figure>
            }
            .into_any(),
        )
    }
}
