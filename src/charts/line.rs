//! Values over time. Only the line is SVG, stretched to fit; labels and points are HTML, so that
//! they keep their size and can take the focus.

use chrono::NaiveDate;
use leptos::prelude::*;

use crate::{
    components::layout::{details, table},
    format,
};

pub struct Point {
    pub date: NaiveDate,
    /// From 0 at the bottom to 1 at the top.
    pub height: f64,
    pub value: String,
}

pub struct Line {
    pub name: &'static str,
    /// Oldest first.
    pub points: Vec<Point>,
    pub ticks: Vec<(f64, String)>,
    /// Draws steps, for a value that holds until the next one or this date.
    pub steps_until: Option<NaiveDate>,
}

impl Line {
    /// Nothing, when there are no points.
    pub fn draw(self) -> Option<AnyView> {
        let first = self.points.first()?.date;
        let last = self.steps_until.unwrap_or(self.points.last()?.date);
        let span = (last - first).num_days() as f64;
        let x = |date: NaiveDate| {
            if span > 0.0 { (date - first).num_days() as f64 / span * 100.0 } else { 50.0 }
        };
        let y = |height: f64| (1.0 - height) * 100.0;

        let mut path = String::new();
        for point in &self.points {
            let (x, y) = (x(point.date), y(point.height));
            path += &match (path.is_empty(), self.steps_until) {
                (true, _) => format!("M{x:.2} {y:.2}"),
                (false, Some(_)) => format!("H{x:.2}V{y:.2}"),
                (false, None) => format!("L{x:.2} {y:.2}"),
            };
        }
        path += &format!("H{:.2}", x(last));

        let tick = |(height, label): (f64, String)| view! { <div class="tick" style=format!("top:{:.2}%", y(height))><span>{label}</span></div> };
        let dot = |point: &Point| {
            let label = format!("{}: {}", format::date(point.date), point.value);
            let (left, top) = (x(point.date), y(point.height));
            let style = format!("left:{left:.2}%;top:{top:.2}%;--along:{left:.0}%");
            view! { <span class="dot" role="img" tabindex="0" aria-label=label style=style></span> }
        };
        let rows = self.points.iter().map(|point| {
            vec![format::full_date(point.date).into_any(), point.value.clone().into_any()]
        });
        let chart = view! {
            <figure class="chart" aria-label=format!("{} over time", self.name)>
                <div class="plot">
                    {self.ticks.into_iter().map(tick).collect_view()}
                    <svg viewBox="0 0 100 100" preserveAspectRatio="none" aria-hidden="true"><path d=path /></svg>
                    {self.points.iter().map(dot).collect_view()}
                </div>
                <div class="dates"><span>{format::date(first)}</span>{(span > 0.0).then(|| view! { <span>{format::date(last)}</span> })}</div>
                {details("As a table", table(self.name, &["Date", self.name], rows))}
            </figure>
        };
        Some(chart.into_any())
    }
}
