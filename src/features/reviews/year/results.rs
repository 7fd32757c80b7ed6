//! How each account's year went, beside the index and beside doing nothing.

use leptos::prelude::*;
use priors_core::{
    Currency, View,
    about::AgainstIndex,
    figure::Figure,
    year::{AccountYear, Span},
};
use rust_decimal::Decimal;

use super::Version;
use crate::{
    app::route::Route,
    features::market::prices,
    ui::{
        figure::{headline, worded},
        format,
        layout::{aside, empty, link, link_button, listing, row, section},
        text, writing,
    },
};

/// Whether the returns are in several currencies, so that they differ by the exchange rates too.
fn is_mixed(view: &View, accounts: &[AccountYear]) -> bool {
    let mut gains = accounts.iter().flat_map(|year| &year.spans).filter_map(|it| it.gain.value());
    gains.any(|gain| gain.currency != view.home_currency())
}

/// The opening of the version to share, which has no amount and names no account.
pub fn in_percent(view: &View, index: &AgainstIndex, accounts: &[AccountYear]) -> Option<AnyView> {
    let own = format::short_percent(*index.rate.value().filter(|_| index.from < index.to)?);
    let beside = index.index_rate.value().map(|rate| format::short_percent(*rate));
    let currency =
        if is_mixed(view, accounts) { format!(" in {}", index.currency) } else { String::new() };
    let sentence = format!(
        "From {} to {} {} returned {own}{currency}{}.",
        format::date(index.from),
        format::date(index.to),
        if index.left_out.is_empty() { "my portfolio" } else { "part of my portfolio" },
        beside.map(|rate| format!(", and the index {rate}")).unwrap_or_default(),
    );
    Some(view! { <p class="lead">{sentence}</p> }.into_any())
}

pub fn section_of(view: &View, accounts: &[AccountYear], version: Version) -> AnyView {
    let is_mixed = is_mixed(view, accounts);
    let results = accounts.iter().enumerate().map(|(at, year)| {
        let name = match version {
            Version::Private => year.account.clone(),
            Version::Shared => format!("Account {}", at + 1),
        };
        let spans = year.spans.iter().map(|span| {
            let currency = span.gain.value().filter(|_| is_mixed).map(|gain| gain.currency);
            span_result(view, &name, span, currency, version)
        });
        (spans.collect_view(), missing_return(year, version)).into_any()
    });
    listing("How it went", results).unwrap_or_else(|| {
        let import = writing(link_button(Route::Import.href(), "Import a file"));
        let sentence = "A result takes transactions, or two statements of one account.";
        section("How it went", empty(sentence, import))
    })
}

fn missing_return(year: &AccountYear, version: Version) -> Option<AnyView> {
    if year.reasons.is_empty() {
        return None;
    }
    let reasons: Vec<_> = match version {
        Version::Private => year.reasons.iter().map(format::message).collect(),
        Version::Shared => Vec::new(),
    };
    Some(aside(format!("The rest of its year has no return. {}", reasons.join(" "))))
}

/// What is known comes first, and what is not is one line under it.
fn span_result(
    view: &View,
    account: &str,
    span: &Span,
    currency: Option<Currency>,
    version: Version,
) -> AnyView {
    let is_private = version == Version::Private;
    let dates = format!("{} to {}", format::full_date(span.from), format::full_date(span.to));
    let currency = currency.map(|currency| format!(", in {currency}"));
    let heading = (text::plain(account), " ", view! { <small>{dates}{currency}</small> });
    let index = format!("The index, {}", view.settings().benchmark);
    let rates = [
        ("My return", &span.own),
        (index.as_str(), &span.index),
        ("Doing nothing", &span.doing_nothing),
    ];
    let known = rates.map(|(label, figure)| rate(label, figure, version));
    let gain = (is_private && span.gain.value().is_some())
        .then(|| headline("Gain", span.gain.clone(), format::signed_whole_money, ()));
    view! {
        {row(heading, (), is_private.then(|| performance_link(account, span)))}
        <div>
            <div class="figures">{gain}{known}</div>
            {unknown(&rates, version)}
        </div>
    }
    .into_any()
}

fn performance_link(account: &str, span: &Span) -> AnyView {
    let href = Route::Performance.here().with("account", account).href();
    let has_return = span.own.value().is_some();
    let label = if has_return { "Show the arithmetic" } else { "Supply what is missing" };
    view! { <div class="links">{link(href, label)}</div> }.into_any()
}

/// Caveats name holdings, so the version to share says only that there are some.
fn rate(label: &str, figure: &Figure<Decimal>, version: Version) -> Option<AnyView> {
    let rate = *figure.value()?;
    Some(match version {
        Version::Private => headline(label, figure.clone(), format::short_percent, ()),
        Version::Shared => {
            let caution = if figure.caveats().is_empty() { "" } else { "Approximate." };
            worded(label, Some(format::short_percent(rate)), caution.into(), ().into_any())
        }
    })
}

fn unknown(rates: &[(&str, &Figure<Decimal>)], version: Version) -> Option<AnyView> {
    // One with no reason does not apply, as doing nothing does not to an account that starts with cash.
    let is_unknown =
        |figure: &Figure<Decimal>| figure.value().is_none() && !figure.caveats().is_empty();
    let unknown: Vec<_> = rates.iter().filter(|(_, figure)| is_unknown(figure)).collect();
    let (_, first) = unknown.first()?;
    let labels: Vec<_> = unknown.iter().map(|(label, _)| *label).collect();
    let which = format!("Not known: {}.", labels.join("; "));
    if version == Version::Shared {
        return Some(aside(which));
    }
    let why = aside(format!("{which} {}", format::message(first.reasons().join(" "))));
    Some(view! { {why}<div class="links">{prices::supply(first.caveats())}</div> }.into_any())
}
