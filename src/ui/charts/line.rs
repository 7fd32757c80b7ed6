//! Values over time. Only the lines are SVG, stretched to fit; labels and points are HTML, so that
//! they keep their size and can take the focus.

use std::collections::BTreeMap;

use chrono::NaiveDate;
use leptos::prelude::*;

use crate::ui::{
    charts::scale::{Axes, round_ticks},
    format,
    layout::{WINDOW, long_details, table, windowed},
};

/// More dots than this would hide the line. The others show when they are pointed at.
const MOST_DOTS: usize = 40;
/// A longer series is thinned to this many dots, faint ones included.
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

/// On each day, the point of each series that has one.
type Days = BTreeMap<NaiveDate, Vec<Option<Point>>>;

#[derive(Clone, Copy, PartialEq)]
enum Dot {
    Plain,
    /// One of a long series, which the keyboard reads in its table.
    Faint,
    Event,
}

impl Series {
    fn points(&self) -> impl Iterator<Item = &Point> {
        self.runs.iter().flatten()
    }

    /// The `d` of its SVG path.
    fn path(&self, axes: &Axes, until: Option<NaiveDate>) -> String {
        let mut path = String::new();
        for run in &self.runs {
            for (at, point) in run.iter().enumerate() {
                let x = axes.x(point.date);
                let y = axes.y(point.y);
                let segment = if at == 0 {
                    format!("M{x:.2} {y:.2}")
                } else if self.steps {
                    format!("H{x:.2}V{y:.2}")
                } else {
                    format!("L{x:.2} {y:.2}")
                };
                path.push_str(&segment);
            }
        }
        if let Some(day) = until {
            path.push_str(&format!("H{:.2}", axes.x(day)));
        }
        path
    }
}

impl Chart {
    /// Round ticks that take in every point.
    pub fn scaled(series: Vec<Series>, label: impl Fn(f64) -> String) -> Self {
        let values = || series.iter().flat_map(Series::points).map(|point| point.y);
        let low = values().fold(f64::MAX, f64::min);
        let high = values().fold(f64::MIN, f64::max);
        let ticks = round_ticks(low, high);
        let range = (*ticks.first().unwrap_or(&low), *ticks.last().unwrap_or(&high));
        let ticks = ticks.into_iter().map(|y| (y, label(y))).collect();
        Self { series, ticks, range, tall: true, ..Self::default() }
    }

    /// Nothing, when there are no points.
    pub fn draw(mut self) -> Option<AnyView> {
        self.series.retain(|series| series.points().next().is_some());
        let days = self.days();
        let axes = self.axes(&days)?;
        let names: Vec<_> = self.series.iter().map(|series| series.name.clone()).collect();
        let label = format!("{} over time", names.join(" and "));
        let legend = legend(&names);
        let plot = self.plot(&axes, dots(&days, &names, &axes));
        let figure = view! {
            <figure class="chart" aria-label=label>
                {legend}
                {plot}
                {date_labels(&axes)}
                {as_table(days, names)}
            </figure>
        };
        Some(figure.into_any())
    }

    fn days(&self) -> Days {
        let mut days = Days::new();
        for (at, series) in self.series.iter().enumerate() {
            for point in series.points() {
                let points =
                    days.entry(point.date).or_insert_with(|| vec![None; self.series.len()]);
                points[at] = Some(point.clone());
            }
        }
        days
    }

    fn axes(&self, days: &Days) -> Option<Axes> {
        let first = *days.keys().next()?;
        let last = self.until.unwrap_or(*days.keys().next_back()?);
        let (bottom, top) = self.range;
        Some(Axes { first, last, bottom, top })
    }

    fn plot(&self, axes: &Axes, dots: Vec<AnyView>) -> AnyView {
        let tick = |(value, label): &(f64, String)| {
            view! {
                <div class="tick" style=format!("top:{:.2}%", axes.y(*value))>
                    <span>{label.clone()}</span>
                </div>
            }
        };
        let line = |(at, series): (usize, &Series)| {
            view! { <path class=format!("series-{at}") d=series.path(axes, self.until) /> }
        };
        let event = |event: &Point| dot(Dot::Event, event, &event.value, axes);
        view! {
            <div class="plot" class:tall=self.tall>
                {self.ticks.iter().map(tick).collect_view()}
                <svg viewBox="0 0 100 100" preserveAspectRatio="none" aria-hidden="true">
                    {self.series.iter().enumerate().map(line).collect_view()}
                </svg>
                {dots}
                {self.events.iter().map(event).collect_view()}
            </div>
        }
        .into_any()
    }
}

/// A day's dot is on the first series that has a point then, and tells the values of all.
fn dots(days: &Days, names: &[String], axes: &Axes) -> Vec<AnyView> {
    let kind = if days.len() > MOST_DOTS { Dot::Faint } else { Dot::Plain };
    // Thinned from the end, so that the latest day always has a dot.
    let thinned = days.values().rev().step_by(days.len().div_ceil(MOST_STOPS)).rev();
    let mut dots = Vec::new();
    for points in thinned {
        if let Some(first) = points.iter().flatten().next() {
            dots.push(dot(kind, first, &describe(points, names), axes));
        }
    }
    dots
}

/// One day's values, each with the name of its series if the chart has several.
fn describe(points: &[Option<Point>], names: &[String]) -> String {
    let mut values = Vec::new();
    for (point, name) in points.iter().zip(names) {
        let Some(Point { value, .. }) = point else { continue };
        values.push(if names.len() > 1 { format!("{name} {value}") } else { value.clone() });
    }
    values.join(", ")
}

fn dot(kind: Dot, point: &Point, text: &str, axes: &Axes) -> AnyView {
    let class = match kind {
        Dot::Plain => "dot",
        Dot::Faint => "dot faint",
        Dot::Event => "dot event",
    };
    let tabindex = (kind != Dot::Faint).then_some("0");
    let label = format!("{}: {text}", format::date(point.date));
    let left = axes.x(point.date);
    let style = format!("left:{left:.2}%;top:{:.2}%;--along:{left:.0}%", axes.y(point.y));
    view! { <span class=class role="img" tabindex=tabindex aria-label=label style=style></span> }
        .into_any()
}

fn legend(names: &[String]) -> Option<AnyView> {
    if names.len() < 2 {
        return None;
    }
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
    Some(view! { <div class="legend">{keys}</div> }.into_any())
}

fn date_labels(axes: &Axes) -> AnyView {
    let last = axes.spans_days().then(|| view! { <span>{format::date(axes.last)}</span> });
    view! {
        <div class="dates">
            <span>{format::date(axes.first)}</span>
            {last}
        </div>
    }
    .into_any()
}

fn as_table(days: Days, names: Vec<String>) -> AnyView {
    let latest_first: Vec<_> = days.into_iter().rev().collect();
    let draw = move |days: &[(NaiveDate, Vec<Option<Point>>)]| {
        let mut columns = vec!["Date"];
        columns.extend(names.iter().map(String::as_str));
        let rows = days.iter().map(|(date, points)| table_row(*date, points));
        table(&names.join(", "), &columns, rows)
    };
    long_details("As a table", move || windowed(latest_first.clone(), WINDOW, draw.clone()))
}

fn table_row(date: NaiveDate, points: &[Option<Point>]) -> Vec<AnyView> {
    let mut cells = vec![format::full_date(date).into_any()];
    for point in points {
        cells.push(point.as_ref().map(|point| point.value.clone()).into_any());
    }
    cells
}

#[cfg(test)]
mod tests {
    use super::*;

    fn day(of_march: u32) -> NaiveDate {
        NaiveDate::from_ymd_opt(2026, 3, of_march).unwrap()
    }

    fn point(of_march: u32, y: f64) -> Point {
        Point { date: day(of_march), y, value: y.to_string() }
    }

    fn axes() -> Axes {
        Axes { first: day(1), last: day(5), bottom: 0.0, top: 4.0 }
    }

    #[test]
    fn a_line_breaks_between_runs() {
        let runs = vec![vec![point(1, 0.0), point(2, 1.0)], vec![point(5, 4.0)]];
        let series = Series { name: "Value".into(), runs, steps: false };
        assert_eq!(series.path(&axes(), None), "M0.00 100.00L25.00 75.00M100.00 0.00");
    }

    #[test]
    fn a_step_holds_until_the_next_and_the_last_until_the_end() {
        let runs = vec![vec![point(1, 0.0), point(3, 2.0)]];
        let series = Series { name: "Score".into(), runs, steps: true };
        assert_eq!(series.path(&axes(), Some(day(5))), "M0.00 100.00H50.00V50.00H100.00");
    }

    #[test]
    fn values_are_named_only_on_a_chart_of_several_series() {
        let names = ["Account".to_owned(), "SPY".to_owned()];
        let points = [Some(point(1, 3.0)), Some(point(1, 2.0))];
        assert_eq!(describe(&points, &names), "Account 3, SPY 2");
        assert_eq!(describe(&[None, Some(point(1, 2.0))], &names), "SPY 2");
        assert_eq!(describe(&points[..1], &names[..1]), "3");
    }
}
