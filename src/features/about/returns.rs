//! Against the index, and against doing nothing.

use leptos::prelude::*;
use priors_core::{
    Money, View,
    about::{AgainstDoingNothing, AgainstIndex},
    habits::Period,
    performance,
    snapshot::Position,
};
use rust_decimal::Decimal;

use super::{
    card::{Card, cases},
    words::{self, amount, is_nothing},
};
use crate::{
    app::route::Route,
    ui::{
        charts::{self, Chart, Point, Stroke, bars, series},
        figure, format,
        layout::{link, row, toned},
    },
};

/// As many as a card has room for.
const MOST_POINTS: usize = 150;

/// "$6,201 behind the index"
fn beside_the_index(lead: Money) -> AnyView {
    if is_nothing(lead) {
        return "level with the index".into_any();
    }
    let side = if lead.amount < Decimal::ZERO { " behind" } else { " ahead of" };
    (amount(lead), side, " the index").into_any()
}

fn leaves_out(accounts: &[String]) -> Option<String> {
    (!accounts.is_empty()).then(|| format!("This leaves out {}.", accounts.join(", ")))
}

fn left_out(index: &AgainstIndex) -> impl Iterator<Item = String> {
    let joined = index.joined.iter();
    let joined = joined.map(|(name, day)| format!("{name} counts from {}.", format::date(*day)));
    leaves_out(&index.left_out).into_iter().chain(joined)
}

/// How a stretch of time went, with as much as is known. It gives its dates if they are not
/// those that were asked about.
pub(super) fn in_a_sentence(index: &AgainstIndex, asked: Period) -> Option<AnyView> {
    let gain = *index.gain.value().filter(|_| index.from < index.to)?;
    let verb = if gain.amount < Decimal::ZERO { "lost " } else { "made " };
    let dates = if (index.from, index.to) == asked {
        "You ".into()
    } else {
        format!("From {} to {} you ", format::date(index.from), format::date(index.to))
    };
    let rate =
        index.rate.value().map(|rate| (" (", toned(*rate, format::short_percent(*rate)), ")"));
    let lead = index.lead.value().map(|lead| (", which left you ", beside_the_index(*lead)));
    let mut reasons = if lead.is_some() { index.lead.reasons() } else { index.gain.reasons() };
    reasons.extend(left_out(index));
    let sentence = (dates, verb, amount(gain), rate, lead, ".", figure::caveats(reasons));
    Some(view! { <p class="lead">{sentence}</p> }.into_any())
}

pub(super) fn against_index(view: &View, index: &AgainstIndex) -> Option<Card> {
    let lead = *index.lead.value()?;
    let verb = if index.to < view.today() { "You ended " } else { "You are " };
    let mut note = format!(
        "Against the same money, paid into {} on the same days, from {} to {}.",
        view.settings().benchmark,
        format::full_date(index.from),
        format::full_date(index.to),
    );
    for left_out in left_out(index) {
        note = format!("{note} {left_out}");
    }
    let points = thinned(&index.points);
    let card = Card::new((verb, beside_the_index(lead), "."), note)
        .qualified(index.lead.caveats())
        .picture(move || chart(&points))
        .behind(link(Route::Performance.href(), "See the returns"));
    Some(card)
}

/// Evenly spaced, and always with the last.
fn thinned(points: &[performance::Point]) -> Vec<performance::Point> {
    let step = points.len().div_ceil(MOST_POINTS).max(1);
    points.iter().rev().step_by(step).rev().cloned().collect()
}

fn chart(points: &[performance::Point]) -> Option<AnyView> {
    let line = |name, value: fn(&performance::Point) -> Option<Money>| {
        let point =
            |at: &performance::Point| Some(Point::money(at.date, value(at)?, format::whole_money));
        series(name, points.iter().filter_map(point))
    };
    let own = line("You", |point| Some(point.value));
    let index = line("The index", |point| point.had_i_bought).drawn_as(Stroke::Benchmark);
    let tick = charts::money_tick(points.first()?.value.currency);
    Chart { tall: false, ..Chart::scaled(vec![own, index], tick) }.draw()
}

pub(super) fn against_doing_nothing(against: &AgainstDoingNothing) -> Option<Card> {
    let lead = *against.lead.value()?;
    let sentence = if is_nothing(lead) {
        "Doing nothing would have come to the same.".into_any()
    } else if lead.amount < Decimal::ZERO {
        ("Doing nothing would have made ", amount(lead), " more.").into_any()
    } else {
        ("You made ", amount(lead), " more than by doing nothing.").into_any()
    };
    let note = format!(
        "Against leaving alone the {} that you had on {}. Later deposits do not count. {}",
        format::whole_money(*against.start.value()?),
        format::date(against.from),
        leaves_out(&against.left_out).unwrap_or_default(),
    );
    let rates = vec![
        ("You".into_any(), *against.rate.value()?),
        ("Doing nothing".into_any(), *against.kept_rate.value()?),
    ];
    let kept = against.kept.iter().flat_map(|statement| {
        let value = |held: &Position| {
            held.value.map(|amount| Money { amount, currency: statement.currency })
        };
        statement.positions.iter().map(move |held| (held.clone(), value(held)))
    });
    let method = (
        "What you held then",
        "Each is kept to the end, and cash earns nothing. The difference between that return and \
         yours is counted on the starting value alone, so later deposits play no part.",
    );
    let card = Card::new(sentence, note)
        .qualified(against.lead.caveats())
        .picture(|| bars("Returns", rates, format::short_percent))
        .behind(cases("See what you held then", method, kept.collect(), kept_row));
    Some(card)
}

fn kept_row((held, value): &(Position, Option<Money>)) -> AnyView {
    let shares = held.quantity.map(|quantity| format::shares_at(quantity, None));
    row(words::name(&held.symbol, held.name.as_ref()), shares, value.map(format::whole_money))
}
