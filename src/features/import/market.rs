//! The previews of prices, exchange rates and a fund's holdings.

use leptos::prelude::*;
use priors_core::{
    Act, Change, Refusal, Source,
    prices::{Adjustment, Fit, Listing},
};
use priors_import::{Statement, fund::Published, prices::History, rates};

use crate::{
    app::app,
    features::portfolio::snapshot_form::CURRENCIES,
    ui::{
        self, format,
        forms::{Form, Values, name_of, pair},
        layout::*,
        live,
    },
};

const SILENT: &str = "The file does not say.";

pub fn start(read: &Statement) -> Values {
    let mut start = Values::default();
    for (at, history) in read.prices.iter().enumerate() {
        let known = history.suggested_symbol.as_ref().and_then(|symbol| {
            app().read(|view| Some(view.series(symbol).first()?.listing.currency))
        });
        start = start
            .maybe(&format!("symbol:{at}"), history.suggested_symbol.as_ref())
            .maybe(
                &format!("quoted:{at}"),
                history.currency.or(known).or(history.suggested_currency),
            )
            .with(&format!("adjustment:{at}"), name_of(history.adjustment));
    }
    start = read
        .rates
        .iter()
        .enumerate()
        .fold(start, |start, (at, table)| start.maybe(&format!("base:{at}"), table.base));
    read.fund.iter().fold(start, |start, fund| {
        start.maybe("fund", fund.suggested_symbol.as_ref()).maybe("held_on", fund.suggested_date)
    })
}

pub fn fields(form: Form, read: &Statement) -> AnyView {
    let prices = read
        .prices
        .iter()
        .enumerate()
        .map(|(at, history)| prices(form, at, history))
        .collect_view();
    let rates =
        read.rates.iter().enumerate().map(|(at, table)| rates(form, at, table)).collect_view();
    (prices, rates, read.fund.as_ref().map(|published| fund(form, published))).into_any()
}

pub fn write(
    act: &mut Act,
    read: &Statement,
    values: &Values,
    source: &Source,
) -> Result<(), Refusal> {
    for (at, history) in read.prices.iter().enumerate() {
        act.add_prices(&listing(values, at, history)?, &history.closes)?;
    }
    for (at, table) in read.rates.iter().enumerate() {
        let base = values
            .checked(&format!("base:{at}"))?
            .ok_or(Refusal::Missing("the currency that the rates are against"))?;
        act.add_rates(base, source.title.as_deref().unwrap_or_default(), &table.quotes)?;
    }
    let Some(fund) = &read.fund else { return Ok(()) };
    let symbol = values.checked("fund")?.ok_or(Refusal::Missing("the fund's symbol"))?;
    act.add_holdings(
        &symbol,
        values.required("held_on", "the date of the holdings")?,
        &fund.holdings,
        source,
    )
}

fn listing(values: &Values, at: usize, history: &History) -> Result<Listing, Refusal> {
    Ok(Listing {
        symbol: values.text(&format!("symbol:{at}")).parse()?,
        currency: values
            .checked(&format!("quoted:{at}"))?
            .ok_or(Refusal::Missing("the currency of the prices"))?,
        source: history.source_name(),
        adjustment: values.choice(&format!("adjustment:{at}"), "the kind of adjustment")?,
    })
}

fn span((from, until): (chrono::NaiveDate, chrono::NaiveDate)) -> String {
    format!(", {} to {}", format::full_date(from), format::full_date(until))
}

fn prices(form: Form, at: usize, history: &History) -> AnyView {
    let of = history.symbol.as_ref().map(|symbol| format!(" of {symbol}"));
    let summary = view! {
        <p>
            {format::count(history.closes.0.len(), "daily close", "daily closes")}{of}
            {history.source.as_ref().map(|name| format!(" from {name}"))}
            {history.closes.span().map(span)}"."
        </p>
    };
    let symbol = history.symbol.is_none().then(|| {
        form.line(&format!("symbol:{at}"), "Symbol")
            .suggest(app().read(|view| view.known_symbols()))
            .hint(SILENT)
            .view()
    });
    let currency = history.currency.is_none().then(|| {
        form.line(&format!("quoted:{at}"), "Currency")
            .suggest(CURRENCIES)
            .hint("GBp for pence.")
            .view()
    });
    let kinds = [Adjustment::Unknown, Adjustment::Splits, Adjustment::SplitsAndDividends]
        .map(|kind| (name_of(kind), kind.label()));
    let adjustment = (history.adjustment == Adjustment::Unknown)
        .then(|| form.select(&format!("adjustment:{at}"), "Closes", kinds).view());
    let history = history.clone();
    let fit = live(move |view| {
        let said = match form
            .with(|values| listing(values, at, &history))
            .map(|listing| view.fit(&listing, &history.closes))
        {
            Ok(Fit::Apart) => "These differ from the prices already held in source, adjustment or \
                               closes, or share no day with them. They will be kept as a series \
                               of their own."
                .into(),
            Ok(Fit::Extends(_, new)) if !new.0.is_empty() => format!(
                "They agree with the series already held, and add {} to it.",
                format::days(new.0.len() as i64)
            ),
            _ => return ui::nothing(),
        };
        notice(Tone::Plain, said, ())
    });
    (summary, pair((symbol, currency, adjustment)), fit).into_any()
}

fn rates(form: Form, at: usize, table: &rates::Table) -> AnyView {
    let days = table.quotes.days();
    let against = table.base.map(|base| format!(" against {base}"));
    let summary = view! {
        <p>
            "Rates of " {format::count(table.quotes.0.len(), "currency", "currencies")}{against}
            " on " {format::days(days.len() as i64)}
            {days.first().copied().zip(days.last().copied()).map(span)}"."
        </p>
    };
    (
        summary,
        table.base.is_none().then(|| {
            pair(
                form.line(&format!("base:{at}"), "Units per one")
                    .suggest(CURRENCIES)
                    .hint(SILENT)
                    .view(),
            )
        }),
    )
        .into_any()
}

fn fund(form: Form, read: &Published) -> AnyView {
    let holdings = read.holdings.clone();
    let largest = holdings
        .securities
        .first()
        .map(|top| format!(" The largest is {} at {}.", top.symbol, format::percent(top.weight)));
    let (of, on) = (
        read.symbol.as_ref().map(|symbol| format!(" of {symbol}")),
        read.as_of.map(|day| format!(", as of {}", format::full_date(day))),
    );
    let listed = format!(
        " With {} in cash and derivatives, they make {} of the fund.",
        format::percent(holdings.cash),
        format::percent(holdings.listed())
    );
    let summary = view! {
        <p>
            {format::count(holdings.securities.len(), "holding", "holdings")}{of}{on}"."{largest}
            {listed}
        </p>
    };
    let symbol = read.symbol.is_none().then(|| {
        form.line("fund", "The fund's symbol")
            .suggest(app().read(|view| view.known_symbols()))
            .hint(SILENT)
            .view()
    });
    let date = read
        .as_of
        .is_none()
        .then(|| form.date("held_on", "Date of these holdings").hint(SILENT).view());
    let effect = live(move |view| {
        let named = form.with(|values| values.parsed("fund").zip(values.parsed("held_on")));
        let revises = named.is_some_and(|(symbol, day)| {
            matches!(view.fund_change(&symbol, day, &holdings), Ok(Change::Revises(_)))
        });
        revises
            .then(|| {
                notice(
                    Tone::Caution,
                    "This fund already has other holdings for that day. Importing corrects them, \
                     and keeps both.",
                    (),
                )
            })
            .into_any()
    });
    (summary, pair((symbol, date)), effect).into_any()
}
