//! Waiting after a warning, and adding to a failing thesis.

use chrono::NaiveDate;
use leptos::prelude::*;
use priors_core::{
    Money,
    habits::{JudgedTrade, Trades, Wait, WaitEnd, Waiting},
};

use super::{
    card::{Card, case, cases},
    trades::{self, METHOD, too_young},
    words::{self, made_or_cost, times},
};
use crate::{
    app::route::Route,
    ui::{charts::bars, format, layout::link},
};

/// As many as a card has room for.
const BARS: usize = 4;

pub(super) fn waiting(waiting: &Waiting) -> Option<Card> {
    let sentence = ("Waiting after your own warnings ", made_or_cost(*waiting.total.value()?), ".");
    let average = if waiting.all.len() > 1 { " on average" } else { "" };
    let note = format!(
        "You kept a holding {} after a sell condition was met or a thesis began to fail, for {}{average}. \
         Measured against the index.",
        times(waiting.all.len()),
        format::days(waiting.average_days()?),
    );
    let bar = |wait: &Wait| {
        Some((words::name(&wait.symbol, wait.name.as_ref()), wait.from, *wait.gain.value()?))
    };
    let largest: Vec<_> = waiting.all.iter().filter_map(bar).take(BARS).collect();
    let method = (
        "The waits",
        "Each is what you held on the day of the warning, times how far it then beat the index, \
         until you sold it or answered the warning.",
    );
    let card = Card::new(sentence, note)
        .against_the_index()
        .qualified(waiting.total.caveats())
        .picture(|| largest_bars("The waits that mattered most", largest))
        .behind(cases("See each wait", method, waiting.all.clone(), wait_row));
    Some(card)
}

fn largest_bars(label: &str, amounts: Vec<(String, NaiveDate, Money)>) -> Option<AnyView> {
    let (.., Money { currency, .. }) = *amounts.first()?;
    let bar = |(name, day, money): (String, NaiveDate, Money)| {
        ((name, " ", view! { <small>{format::date(day)}</small> }).into_any(), money.amount)
    };
    let show = |amount| format::signed_whole_money(Money { amount, currency });
    Some(bars(label, amounts.into_iter().map(bar).collect(), show))
}

fn wait_row(wait: &Wait) -> AnyView {
    let warning = match &wait.tripwire {
        Some(tripwire) => {
            format!("“{}” was met", format::message(tripwire.entry().record.headline()))
        }
        None => format!("“{}” began to fail", wait.thesis.title),
    };
    let held = wait.value.value().map_or("it".into(), |value| format::whole_money(*value));
    let end = match wait.end {
        WaitEnd::Sold => format!("until you sold on {}", format::full_date(wait.until)),
        WaitEnd::Answered => format!("until you answered on {}", format::full_date(wait.until)),
        WaitEnd::StillWaiting => "and have not answered".into(),
    };
    let unknown =
        wait.gain.value().is_none().then(|| format::message(wait.gain.reasons().join(" ")));
    let story = format!(
        "{warning} on {}. You kept {held} {end}. {}",
        format::full_date(wait.from),
        unknown.unwrap_or_default()
    );
    let name = words::name(&wait.symbol, wait.name.as_ref());
    case(link(Route::thesis(wait.thesis.id()).href(), name), story, wait.gain.value().copied())
}

pub(super) fn adding(trades: &Trades) -> Card {
    let count = format!("You have added to a failing thesis {}", times(trades.all.len()));
    let result = match (trades.total.value(), trades.so_far) {
        (Some(total), _) if trades.measured == trades.all.len() => Some(("; it ", *total)),
        (Some(total), _) => Some(("; those with a year behind them ", *total)),
        (None, so_far) => so_far.map(|so_far| ("; so far it has ", so_far)),
    };
    let measure = match (trades.total.value(), trades.so_far) {
        (Some(_), _) => {
            format!(", against the index over the next year.{}", too_young(trades.too_young))
        }
        (None, Some(_)) => ", against the index since. None has had its full year.".into(),
        (None, None) => ". Prices would show what they came to.".into(),
    };
    let note = format!("Purchases made while a warning stood{measure}");
    let result = result.map(|(subject, money)| (subject, made_or_cost(money)));
    let bar = |trade: &JudgedTrade| {
        let name = words::name(&trade.symbol, trade.name.as_ref());
        let gain = if trades.measured > 0 { trade.measured() } else { trade.so_far.as_ref() }?;
        Some((name, trade.date, gain.money))
    };
    let largest: Vec<_> = trades.all.iter().filter_map(|trade| bar(trade)).take(BARS).collect();
    let method = ("The purchases", METHOD);
    Card::new((count, result, "."), note)
        .against_the_index()
        .qualified(trades.total.caveats())
        .picture(|| largest_bars("The purchases that mattered most", largest))
        .behind(cases("See the purchases", method, trades.all.clone(), trades::trade_row))
}
