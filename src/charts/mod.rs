//! Charts. Each follows the theme, fits its container, gives its values on hover or focus, and has
//! a table behind it.

mod line;

use chrono::NaiveDate;
use leptos::prelude::*;
use priors_core::{
    health::{Health, Level},
    rubric::Action,
    score::Scored,
};
use rust_decimal::{Decimal, prelude::ToPrimitive};

use self::line::{Line, Point};
use crate::components::composite;

pub fn health(health: &Health, today: NaiveDate) -> Option<AnyView> {
    let levels = [Level::Failing, Level::Weakening, Level::Mixed, Level::Strong];
    let height = |level| levels.iter().position(|l| *l == level).unwrap_or_default() as f64 / 3.0;
    let point = |(date, level): (NaiveDate, Level)| Point {
        date,
        height: height(level),
        value: level.label().into(),
    };
    Line {
        name: "Health",
        points: health.course(today).into_iter().map(point).collect(),
        ticks: levels.map(|level| (height(level), level.label().into())).into(),
        steps_until: Some(today),
    }
    .draw()
}

/// Against the thresholds of the latest score's rubric.
pub fn scores(scores: &[Scored]) -> Option<AnyView> {
    let height = |composite: Decimal| composite.to_f64().unwrap_or_default();
    let point = |scored: &Scored| {
        let composite = scored.composite.as_ref()?;
        let version = scored
            .rubric_version
            .filter(|_| scores.iter().any(|other| other.rubric != scored.rubric));
        let value = composite::verdict(composite)
            + &version.map(|n| format!(", rubric {n}")).unwrap_or_default();
        Some(Point { date: scored.score.scored_on, height: height(composite.exact), value })
    };
    let bars = scores.iter().rev().find_map(|scored| scored.rubric.as_ref())?.thresholds;
    let ticks = [
        (Action::BuyMore, bars.buy_more),
        (Action::Hold, Some(bars.hold)),
        (Action::Trim, Some(bars.trim)),
    ];
    Line {
        name: "Composite",
        points: scores.iter().filter_map(point).collect(),
        ticks: ticks
            .into_iter()
            .filter_map(|(action, bar)| Some((height(bar?), action.label().into())))
            .collect(),
        steps_until: None,
    }
    .draw()
}
