//! A symbol's price, with the user's value over it and their trades and writing marked on it.

use std::collections::BTreeMap;

use chrono::{NaiveDate, TimeDelta};
use leptos::prelude::*;
use priors_core::{
    Currency, Money, Symbol, View, Voice,
    figure::Caveat,
    kind_label,
    price_history::{Fill, PriceHistory},
    score::Score,
    timeline::Filter,
};

use crate::{
    features::market::prices,
    ui::{
        charts::{Chart, Event, Mark, Point, Series, Stroke, float, money_tick, series},
        figure, format,
        layout::{aside, section, section_with},
        period,
    },
};

/// Of trades, and of writing.
const MOST_MARKS: usize = 200;
const MOST_THESES: usize = 3;
/// The last step of the user's value takes at least one part in so many of the width.
const SHORTEST_STEP: i32 = 16;
/// In characters.
const LONGEST_MARK: usize = 90;

pub fn panel(view: &View, symbol: &Symbol) -> AnyView {
    let found = view.price_history(symbol);
    if found.caveats().contains(&Caveat::Loading) {
        return section("Price", aside("Loading…"));
    }
    let mark = figure::caveats(found.reasons());
    let Some(history) = found.value() else {
        let caption = no_closes(view, symbol, "There is no price yet.", mark);
        return section("Price", (values_alone(view, symbol), caption));
    };
    let choose = if history.has_closes { period::choose } else { period::choose_or_all };
    let (since, period) = choose(view, history.prices.keys().next().copied());
    let caption = if history.has_closes {
        view! { <p class="soft small">{latest(history)}{mark}</p> }.into_any()
    } else {
        let sentence =
            format!("{} These are your own prices, with no daily closes.", latest(history));
        no_closes(view, symbol, &sentence, mark)
    };
    section_with("Price", period, (chart(view, symbol, history, since), caption))
}

fn latest(history: &PriceHistory) -> String {
    let Some((day, &amount)) = history.prices.last_key_value() else { return String::new() };
    let price = format::unit_price(Money { amount, currency: history.currency });
    format!("{price} on {}.", format::date(*day))
}

fn no_closes(view: &View, symbol: &Symbol, sentence: &str, mark: Option<AnyView>) -> AnyView {
    let supply = prices::supply(&[Caveat::NoPrices(symbol.clone(), view.today(), view.today())]);
    view! {
        <p class="soft small">{sentence.to_owned()}{mark}</p>
        <div class="links small">{supply}</div>
        {prices::progress()}
    }
    .into_any()
}

fn point(date: NaiveDate, price: Money) -> Point {
    Point::money(date, price, format::unit_price)
}

/// One price alone is no picture.
fn chart(
    view: &View,
    symbol: &Symbol,
    history: &PriceHistory,
    since: NaiveDate,
) -> Option<AnyView> {
    let money = |amount| Money { amount, currency: history.currency };
    let since = history.on(since).map_or(since, |(day, _)| day);
    let prices = history.prices.range(since..).map(|(day, price)| point(*day, money(*price)));
    let price = series("Price", prices);
    let value = value_line(view, symbol, history.currency, since);
    if price.runs.iter().chain(&value.runs).flatten().count() < 2 {
        return None;
    }
    let trades = history.fills.iter().rev().take(MOST_MARKS).rev().map(trade);
    // Between the user's own prices there is no line to put it on.
    let writing = if history.has_closes { writing(view, symbol) } else { Vec::new() };
    let writing = writing.into_iter().map(|(day, text)| (day, Mark::Writing, text));
    let on_the_line = |(date, mark, value): (NaiveDate, Mark, String)| {
        let (_, price) = history.on(date).filter(|_| date >= since)?;
        Some(Event { mark, point: Point { date, y: float(price), value: value.into() } })
    };
    Chart {
        events: writing.chain(trades).filter_map(on_the_line).collect(),
        until: right_edge(&price, &value, view.today()),
        ..Chart::scaled(vec![price, value], money_tick(history.currency))
    }
    .draw()
}

fn values_alone(view: &View, symbol: &Symbol) -> Option<AnyView> {
    let [_, .., last] = &view.worths(symbol)[..] else { return None };
    let line = value_line(view, symbol, last.expected.currency, NaiveDate::MIN);
    let until = right_edge(&line, &line, view.today());
    Chart { until, ..Chart::scaled(vec![line], money_tick(last.expected.currency)) }.draw()
}

/// The latest value holds until today, and a little longer if it would be too short to see.
fn right_edge(first_line: &Series, value: &Series, today: NaiveDate) -> Option<NaiveDate> {
    let start = first_line.runs.first()?.first()?.date;
    let valued_on = value.runs.last()?.last()?.date;
    let shortest = ((today - start) / SHORTEST_STEP).max(TimeDelta::days(1));
    valued_on.checked_add_signed(shortest).max(Some(today))
}

/// The value that held on the first day starts there.
fn value_line(view: &View, symbol: &Symbol, currency: Currency, since: NaiveDate) -> Series {
    let mut steps = BTreeMap::new();
    for worth in view.worths(symbol) {
        if let Some(amount) = view.worth_in(&worth, currency) {
            steps.insert(worth.date().max(since), Money { amount, currency });
        }
    }
    let points = steps.into_iter().map(|(day, value)| point(day, value));
    series("My value", points).drawn_as(Stroke::Opinion)
}

fn trade(fill: &Fill) -> (NaiveDate, Mark, String) {
    let is_sale = fill.quantity.is_sign_negative();
    let (mark, verb) = if is_sale { (Mark::Sale, "Sold") } else { (Mark::Purchase, "Bought") };
    let quantity = format::number(fill.quantity.abs());
    (fill.date, mark, format!("{verb} {quantity} for {}", format::money(fill.gross)))
}

/// What the user wrote about the symbol or its theses. The records of one day share a mark.
fn writing(view: &View, symbol: &Symbol) -> Vec<(NaiveDate, String)> {
    let theses = view.theses().into_iter().filter(|thesis| view.names_in(thesis, symbol));
    let filters = theses
        .take(MOST_THESES)
        .map(|thesis| Filter { thesis: Some(thesis.id()), ..Filter::default() })
        .chain([Filter::mentioning(symbol)]);
    let mut days: BTreeMap<NaiveDate, BTreeMap<_, String>> = BTreeMap::new();
    for event in filters.flat_map(|filter| view.timeline(&filter, MOST_MARKS).items) {
        let record = &event.entry.record;
        let is_standing = event.history.as_ref().is_some_and(|it| !it.is_withdrawn());
        let is_own_words = event.entry.voice == Voice::User && !record.is::<Score>();
        if is_standing && is_own_words && event.is_about_reasons(view, symbol) {
            let text = format!("{}: {}", kind_label(record.kind()), view.headline_of(record));
            let day = event.own_date().unwrap_or(event.entry.seen.date_naive());
            let order = (event.entry.seen, record.digest());
            days.entry(day).or_default().insert(order, text.chars().take(LONGEST_MARK).collect());
        }
    }
    let joined = |texts: BTreeMap<_, String>| texts.into_values().collect::<Vec<_>>().join(" · ");
    days.into_iter().map(|(day, texts)| (day, joined(texts))).collect()
}
