//! Health over time.

use chrono::NaiveDate;
use leptos::prelude::*;
use priors_core::health::{Health, Level};

use crate::ui::charts::{Chart, Point, Series, series};

/// From the bottom of the chart to its top.
const LEVELS: [Level; 4] = [Level::Failing, Level::Weakening, Level::Mixed, Level::Strong];

fn height(level: Level) -> f64 {
    LEVELS.iter().position(|other| *other == level).unwrap_or_default() as f64
}

pub fn health(health: &Health, today: NaiveDate) -> Option<AnyView> {
    let points = health.course(today).into_iter().map(|(date, level)| Point {
        date,
        y: height(level),
        value: level.label().to_owned().into(),
    });
    let ticks = LEVELS.map(|level| (height(level), level.label().into())).into();
    Chart {
        series: vec![Series { steps: true, ..series("Health", points) }],
        ticks,
        range: (0.0, 3.0),
        until: Some(today),
        ..Chart::default()
    }
    .draw()
}
