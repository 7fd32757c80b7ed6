//! Scores over time.

use leptos::prelude::*;
use priors_core::{rubric::Action, score::Scored};

use crate::{
    features::decisions::composite,
    ui::charts::{Chart, Point, float, series},
};

/// Against the thresholds of the latest score's rubric.
pub fn scores(scores: &[Scored]) -> Option<AnyView> {
    let thresholds = scores.iter().rev().find_map(|scored| scored.rubric.as_ref())?.thresholds;
    let ticks = [
        (Action::BuyMore, thresholds.buy_more),
        (Action::Hold, Some(thresholds.hold)),
        (Action::Trim, Some(thresholds.trim)),
    ];
    let ticks = ticks
        .into_iter()
        .filter_map(|(action, threshold)| Some((float(threshold?), action.label().into())))
        .collect();
    let points = scores.iter().filter_map(|scored| point(scored, scores));
    Chart {
        series: vec![series("Composite", points)],
        ticks,
        range: (0.0, 1.0),
        ..Chart::default()
    }
    .draw()
}

/// It names its rubric only where the scores do not all share one.
fn point(scored: &Scored, all: &[Scored]) -> Option<Point> {
    let composite = scored.composite.as_ref()?;
    let mut value = composite::verdict(composite);
    if let Some(version) = scored.rubric_version
        && all.iter().any(|other| other.rubric != scored.rubric)
    {
        value += &format!(", rubric {version}");
    }
    Some(Point { date: scored.score.scored_on, y: float(composite.exact), value })
}
