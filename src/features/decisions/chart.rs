//! Scores over time.

use leptos::prelude::*;
use priors_core::{rubric::Action, score::Scored};

use crate::{
    features::decisions::composite,
    ui::charts::{Chart, Point, float, series},
};

/// Against the thresholds of the latest score's rubric.
pub fn scores(scores: &[Scored]) -> Option<AnyView> {
    let point = |scored: &Scored| {
        let composite = scored.composite.as_ref()?;
        let version = scored
            .rubric_version
            .filter(|_| scores.iter().any(|other| other.rubric != scored.rubric));
        let value = composite::verdict(composite)
            + &version.map(|n| format!(", rubric {n}")).unwrap_or_default();
        Some(Point { date: scored.score.scored_on, y: float(composite.exact), value })
    };
    let bars = scores.iter().rev().find_map(|scored| scored.rubric.as_ref())?.thresholds;
    let ticks = [
        (Action::BuyMore, bars.buy_more),
        (Action::Hold, Some(bars.hold)),
        (Action::Trim, Some(bars.trim)),
    ];
    let ticks = ticks
        .into_iter()
        .filter_map(|(action, bar)| Some((float(bar?), action.label().into())))
        .collect();
    Chart {
        series: vec![series("Composite", false, scores.iter().filter_map(point))],
        ticks,
        range: (0.0, 1.0),
        ..Chart::default()
    }
    .draw()
}
