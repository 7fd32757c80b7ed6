//! Health over time.

use chrono::NaiveDate;
use leptos::prelude::*;
use priors_core::health::{Health, Level};

use crate::ui::charts::{Chart, Point, series};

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
