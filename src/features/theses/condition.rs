//! A sell condition as an investor would say it, with names and units.

use chrono::NaiveDate;
use priors_core::{
    Currency, Money, Symbol, Thing, View,
    tripwire::{Measure, Operator, Tripwire},
};
use rust_decimal::Decimal;

use crate::{features::company::words, ui::format};

/// "Old Dominion is below $170.00, 3 days running". It has no full stop.
pub fn in_words(view: &View, tripwire: &Thing<Tripwire>) -> String {
    let words = in_unit(view, tripwire, view.unit_of(tripwire));
    match (&tripwire.measure, view.threshold_today(tripwire)) {
        (Measure::Price { symbol }, today) if today != tripwire.threshold => {
            format!("{words} ({} as it is quoted now)", price(view.unit_of_price(symbol), today))
        }
        _ => words,
    }
}

/// The same for any revision, with the `unit` of a price.
pub fn in_unit(view: &View, tripwire: &Tripwire, unit: Option<Currency>) -> String {
    let name = |symbol: &Symbol| view.called(symbol);
    let side = tripwire.operator.label();
    let threshold = tripwire.threshold;
    let share = format!("{side} {}", format::exact_percent(threshold));
    if let Some(feed) = tripwire.measure.feed() {
        let threshold = words::exactly(view, &feed, threshold);
        let condition = format!("{} is {side} {threshold}", words::subject(view, &feed));
        return running(condition, tripwire, &format!("{}s", words::period(view, &feed)));
    }
    let condition = match &tripwire.measure {
        Measure::Price { symbol } => {
            format!("{} is {side} {}", name(symbol), price(unit, threshold))
        }
        Measure::AgainstBenchmark { symbol, since } => {
            format!("{} {}", name(symbol), against_the_index(tripwire, *since))
        }
        Measure::Weight { symbol } => format!("{} is {share} of the portfolio", name(symbol)),
        Measure::Exposure { symbol } => {
            format!("{} is {share} of the portfolio, counting funds", name(symbol))
        }
        Measure::Sector { name } => format!("{name} is {share} of the portfolio, counting funds"),
        Measure::Overlap { symbol, other } => {
            format!("The overlap of {} and {} is {share}", name(symbol), name(other))
        }
        Measure::Metric { name } => format!("“{name}” is {side} {}", format::number(threshold)),
    };
    running(condition, tripwire, if tripwire.measure.needs_prices() { "days" } else { "readings" })
}

fn running(condition: String, tripwire: &Tripwire, unit: &str) -> String {
    match tripwire.readings {
        0 | 1 => condition,
        readings => format!("{condition}, {readings} {unit} running"),
    }
}

/// A threshold or a reading. Its currency is not known until there are some prices.
pub(super) fn price(unit: Option<Currency>, amount: Decimal) -> String {
    match unit {
        // Money is shown to the cent, which must not move the line.
        Some(currency) if amount.normalize().scale() <= 2 => {
            format::unit_price(Money { amount, currency })
        }
        _ => format::number(amount),
    }
}

fn against_the_index(tripwire: &Tripwire, since: NaiveDate) -> String {
    let threshold = tripwire.threshold;
    let is_below = matches!(tripwire.operator, Operator::Below | Operator::AtMost);
    let is_strict = matches!(tripwire.operator, Operator::Below | Operator::Above);
    let trails = threshold < Decimal::ZERO || (threshold.is_zero() && is_below);
    let margin = match (trails == is_below, is_strict) {
        (true, true) => "more than",
        (true, false) => "at least",
        (false, true) => "less than",
        (false, false) => "at most",
    };
    let verb = if trails { "trails" } else { "leads" };
    let points = format::number(threshold.abs().saturating_mul(Decimal::ONE_HUNDRED));
    format!("{verb} the index by {margin} {points} points since {}", format::date(since))
}
