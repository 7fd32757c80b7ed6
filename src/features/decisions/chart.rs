//! The price around a decision, and scores over time.

use chrono::NaiveDate;
use leptos::prelude::*;
use priors_core::{
    Money, View, call::Call, decision::Verb, review::verb, rubric::Action, score::Scored,
};
use rust_decimal::Decimal;

use crate::{
    features::decisions::composite,
    ui::{
        charts::{Chart, Event, Mark, Point, Stroke, float, money_tick, series},
        format,
    },
};

/// The price and the index, with the decision marked and its target as a line.
pub(super) fn course(view: &View, call: &Call) -> Option<AnyView> {
    let course = view.course_of(call)?;
    let point = |&(date, amount): &(NaiveDate, Decimal)| {
        Point::money(date, Money { amount, currency: course.currency }, format::unit_price)
    };
    let decided_on = call.terms.decided_on;
    let mut lines = vec![
        series("Price", course.prices.iter().map(point)),
        series("The index", course.index.iter().map(point)).drawn_as(Stroke::Benchmark),
    ];
    if let Some(target) = course.target {
        lines.push(series("Target", [point(&(decided_on, target))]).drawn_as(Stroke::Opinion));
    }
    let mark = match view.verb(&call.decision) {
        Some(Verb::Buy | Verb::Add) => Mark::Purchase,
        Some(Verb::Trim | Verb::Sell) => Mark::Sale,
        _ => Mark::Writing,
    };
    let at = course.prices.iter().rfind(|(day, _)| *day <= decided_on).or(course.prices.first())?;
    let decided =
        Point { date: decided_on, value: view.decision_title(&call.decision).into(), ..point(at) };
    Chart {
        events: vec![Event { mark, point: decided }],
        ..Chart::scaled(lines, money_tick(course.currency))
    }
    .draw()
}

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
        .filter_map(|(action, threshold)| Some((float(threshold?), verb(action).into())))
        .collect();
    let points = scores.iter().filter_map(|scored| point(scored, scores));
    Chart { series: vec![series("Score", points)], ticks, range: (0.0, 1.0), ..Chart::default() }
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
    Some(Point { date: scored.score.scored_on, y: float(composite.exact), value: value.into() })
}
