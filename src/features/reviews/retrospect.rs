//! What changed about my risks, and do my reasons still stand? One screen, for any stretch of time.

use std::cmp::Reverse;

use chrono::{Months, NaiveDate};
use leptos::prelude::*;
use priors_core::{
    Symbol, View,
    retrospect::{Moved, Retrospect},
};
use rust_decimal::Decimal;

use crate::{
    app::{app, route::Route},
    features::{
        about::{self, Span},
        portfolio::comparison,
        research::question,
        reviews::revisited,
    },
    ui::{
        figure, format,
        layout::{
            aside, card, columns, empty, head, link, link_button, padded, picker, row, section,
            windowed,
        },
        live,
    },
};

const LARGEST_MOVES: usize = 4;

pub fn page() -> AnyView {
    live(|view| {
        let since = app()
            .location
            .with(|location| location.get::<NaiveDate>("from"))
            .filter(|day| *day < view.today())
            .unwrap_or(months_ago(view, 3));
        let days = format::days(view.moment().days_since(since));
        let period = format!("Since {}, {days}.", format::date(since));
        let top = head("What changed", period, since_picker(view, since));
        let retrospect = view.retrospect(since);
        let main = reasons(view, &retrospect, since);
        let side = (risks(view, &retrospect), unknown(view, &retrospect));
        (top, about::opening(view, Span::Since(since)), columns(main, side)).into_any()
    })
}

fn months_ago(view: &View, months: u32) -> NaiveDate {
    view.today() - Months::new(months)
}

fn since_picker(view: &View, chosen: NaiveDate) -> AnyView {
    let mut days = [1, 3, 6, 12].map(|months| months_ago(view, months)).to_vec();
    days.push(chosen);
    days.sort_by_key(|day| Reverse(*day));
    days.dedup();
    let options = days.into_iter().map(|day| (day.to_string(), format::full_date(day)));
    picker("Since", "from", &chosen.to_string(), options)
}

fn reasons(view: &View, retrospect: &Retrospect, since: NaiveDate) -> AnyView {
    let theses = if retrospect.theses.is_empty() {
        empty(
            "Write a thesis, and this page will show how it holds up.",
            link_button(Route::NewThesis.href(), "Write a thesis"),
        )
    } else {
        let cards = retrospect.theses.iter().map(|thesis| revisited::card(view, thesis, since));
        cards.collect_view().into_any()
    };
    section("Do your reasons still stand?", theses)
}

fn risks(view: &View, retrospect: &Retrospect) -> Option<AnyView> {
    if retrospect.accounts.is_empty() {
        return None;
    }
    let accounts =
        retrospect.accounts.iter().map(|(name, moved)| account_card(view, name, moved.as_ref()));
    Some(section("Your risks", (accounts.collect_view(), exposure_card(view, retrospect))))
}

fn account_card(view: &View, name: &str, moved: Option<&Moved>) -> AnyView {
    let Some(Moved { old, new, comparison }) = moved else {
        let why =
            "It cannot be compared: that takes a statement from before then and one from after.";
        return card(row(name.to_owned(), why, ()));
    };
    let weights = comparison
        .positions
        .iter()
        .filter_map(|change| Some((change.symbol.clone(), *change.weight.value()?)))
        .collect();
    let weights =
        largest_moves(view, weights).map(|list| padded((aside("Largest moves in weight"), list)));
    let portfolio = Route::Statements.here().with("account", name).with("from", old.id());
    let figures = match view.exact_return(name, comparison) {
        Some(rate) => comparison::exact_figures(comparison, rate),
        None => comparison::figures(comparison, old, new),
    };
    card((row(link(portfolio.href(), name), comparison::period(comparison), ()), weights, figures))
}

fn exposure_card(view: &View, retrospect: &Retrospect) -> Option<AnyView> {
    let (from, shift) = retrospect.exposure.as_ref()?;
    let detail = (
        format!("Since {}", format::date(*from)),
        figure::caveats(shift.reasons()),
        largest_moves(view, shift.value()?.companies.clone())?,
    );
    Some(card(row(link(Route::Exposure.href(), "Largest moves through your funds"), detail, ())))
}

fn largest_moves(view: &View, mut moves: Vec<(Symbol, Decimal)>) -> Option<AnyView> {
    moves.retain(|(_, by)| !by.round_dp(4).is_zero());
    if moves.is_empty() {
        return None;
    }
    moves.sort_by_key(|(_, by)| Reverse(by.abs()));
    let largest = moves.iter().take(LARGEST_MOVES).map(|(symbol, by)| {
        let name = view.called(symbol);
        let name = link(Route::Symbol(symbol.clone()).href(), name);
        view! { <li>{name} " " {format::points(*by)}</li> }
    });
    Some(view! { <ul class="findings ink">{largest.collect_view()}</ul> }.into_any())
}

fn unknown(view: &View, retrospect: &Retrospect) -> AnyView {
    let Retrospect { gaps, questions, .. } = retrospect;
    if gaps.is_empty() && questions.is_empty() {
        return section("Still unknown", aside("Nothing is out of date, and no question is open."));
    }
    let gaps = windowed(gaps.clone(), 4, |shown| {
        let lines = shown
            .iter()
            .map(|gap| view! { <p class="small" dir="auto">{format::message(gap)}</p> });
        lines.collect_view().into_any()
    });
    let questions = questions.iter().map(|open| question::question(view, open)).collect_view();
    section("Still unknown", card((gaps, questions)))
}
