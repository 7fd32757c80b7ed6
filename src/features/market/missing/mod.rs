//! What lacks prices or rates, and the three ways to supply them: paste, fetch or type.

mod pasting;
pub mod tickers;
pub mod typing;

use leptos::prelude::*;
use priors_core::{
    Act,
    figure::Caveat,
    prices::{Origin, Quote},
    refresh::{Missing, Unpriced, Unrated},
    split::Cause,
};

use crate::{
    app::app,
    browser::{self, clock},
    features::market::{fetch, fetching_form, instrument_form, prices},
    ui::{
        act, button, dialog, format, fresh,
        layout::{Tone, aside, card, notice, row, windowed},
        nothing, quiet_button,
        toast::Saved,
        write_button, writing,
    },
};

const FIRST_SHOWN: usize = 6;

pub fn open() {
    dialog::open("Missing prices", || {
        let content = fresh(|| content(app().read(|view| view.missing_prices())));
        view! { <div class="form">{content}</div> }.into_any()
    });
}

/// A form closes its dialog once it has saved, so this one opens after that.
fn come_back() {
    request_animation_frame(open);
}

fn content(missing: Missing) -> AnyView {
    if missing.is_empty() && missing.others.is_empty() {
        return view! { <p class="sentence">"Everything has its prices and rates."</p> }.into_any();
    }
    let prices = (!missing.prices.is_empty()).then(|| {
        windowed(missing.prices.clone(), FIRST_SHOWN, |shown| {
            card(shown.iter().map(unpriced).collect::<Vec<_>>())
        })
    });
    view! {
        <p class="sentence">{summary(&missing)}</p>
        {writing(ways(&missing))}
        {prices::progress()}
        {without_tickers(&missing)}
        {unrated(&missing.rates)}
        {prices}
        {others(&missing.others)}
    }
    .into_any()
}

fn summary(missing: &Missing) -> String {
    let prices = format::count(missing.prices.len(), "holding lacks", "holdings lack");
    let rates = format::count(missing.rates.len(), "currency lacks", "currencies lack");
    match (missing.prices.is_empty(), missing.rates.is_empty()) {
        (false, true) => format!("{prices} daily prices."),
        (true, false) => format!("{rates} exchange rates."),
        (false, false) => format!("{prices} daily prices, and {rates} exchange rates."),
        (true, true) => "No holding lacks a price.".into(),
    }
}

fn without_tickers(missing: &Missing) -> Option<AnyView> {
    let count = missing.prices.iter().filter(|lacking| lacking.ticker.is_none()).count();
    let text =
        format!("{} no ticker to look up.", format::count(count, "holding has", "holdings have"));
    (count > 0).then(|| notice(Tone::Plain, text, write_button("Add tickers", tickers::open)))
}

fn ways(missing: &Missing) -> AnyView {
    let has_tickers = missing.with_tickers().next().is_some();
    let has_rates = !missing.rates.is_empty();
    let can_fetch = !browser::is_demo();
    let has_key = untrack(fetch::key).is_some();
    let paste =
        (has_tickers || has_rates).then(|| button("Paste from a spreadsheet", pasting::open));
    let fetch_prices = (can_fetch && has_tickers).then(|| {
        button("Fetch prices", if has_key { fetch::fetch_now } else { fetching_form::open })
    });
    let can_type = has_rates || missing.prices.iter().any(|lacking| lacking.is_held);
    let typed = can_type.then(|| button("Type them", typing::open));
    let hint = (can_fetch && has_tickers && !has_key)
        .then(|| aside("A spreadsheet needs no key. Fetching prices needs a free one."));
    view! { <div class="actions">{paste} {fetch_prices} {typed}</div> {hint} }.into_any()
}

/// The name that the user knows it by.
fn name(lacking: &Unpriced) -> String {
    lacking.name.clone().unwrap_or_else(|| lacking.symbol.to_string())
}

fn last_price(quote: Quote) -> String {
    let origin = match quote.origin {
        Origin::Close => "the close of",
        Origin::Typed => "as you typed for",
        _ => "your own price of",
    };
    let Quote { price, date, .. } = quote;
    format!("{} {}, {origin} {}", format::quote(price.amount), price.currency, format::date(date))
}

fn unpriced(lacking: &Unpriced) -> AnyView {
    let state = match lacking.last {
        _ if !lacking.is_held => "Sold. Its past prices make your return exact.".into(),
        Some(quote) => format!("Valued at {}.", last_price(quote)),
        None => "It has no price, and so no value.".into(),
    };
    let why = lacking.set_aside.first().map(|why| format!(" {}", format::message(why)));
    let answers = lacking.set_aside.first().map(|why| writing(answers(why)));
    row(view! { <span dir="auto">{name(lacking)}</span> }, (state, why), answers)
}

/// What would make closes that were set aside fit to use.
fn answers(why: &Caveat) -> AnyView {
    match why.clone() {
        Caveat::FarFromOwnPrice { symbol, .. } => quiet_button("Record a split", move || {
            instrument_form::split(symbol.clone(), clock::today(), None);
        }),
        Caveat::UnitUnsure(symbol, day) => {
            let answer = |label, cause| {
                let symbol = symbol.clone();
                let explain = move |act: &mut Act| act.explain_jump_on(&symbol, day, cause);
                quiet_button(label, act(Saved::new("Saved."), explain))
            };
            let real = answer("The price really moved", Cause::RealMove);
            (answer("The unit changed", Cause::ChangeOfUnit), real).into_any()
        }
        _ => nothing(),
    }
}

fn others(others: &[Unpriced]) -> Option<AnyView> {
    let symbols: Vec<_> = others.iter().map(name).collect();
    let text =
        format!("To judge your results and ideas, Priors also wants {}.", symbols.join(", "));
    (!symbols.is_empty()).then(|| aside(text))
}

fn unrated(lacking: &[Unrated]) -> Option<AnyView> {
    let first = lacking.iter().min_by_key(|lacking| lacking.since)?;
    let currencies: Vec<_> = lacking.iter().map(|lacking| lacking.from.to_string()).collect();
    let since = format::date(first.since);
    let text =
        format!("Rates of {} to {} are needed from {since}.", currencies.join(", "), first.to);
    let fetch =
        (!browser::is_demo()).then(|| write_button("Fetch rates", fetching_form::rates_alone));
    Some(notice(Tone::Plain, text, fetch))
}
