//! The preview of a history of prices.

use leptos::prelude::*;
use priors_core::{
    Refusal, View,
    prices::{Adjustment, Fit, Listing},
};
use priors_import::prices::History;

use crate::{
    app::app,
    features::{
        import::{
            preview::lead,
            statement::{NOT_IN_FILE, StatementFields, span},
        },
        portfolio::snapshot_form::CURRENCIES,
    },
    ui::{
        form::{Form, Text, field, fields, pair},
        format,
        layout::{Tone, notice},
        live, nothing,
    },
};

const ADJUSTMENTS: [(Adjustment, &str); 3] = [
    (Adjustment::Unknown, "I do not know"),
    (Adjustment::Splits, "Splits"),
    (Adjustment::SplitsAndDividends, "Splits and dividends"),
];

fields! {
    pub struct PriceFields {
        pub symbol: Text,
        currency: Text,
        adjustment: Option<Adjustment>,
    }
}

impl PriceFields {
    pub fn of(history: &History) -> Self {
        let symbol = history.suggested_symbol.as_ref();
        let known_currency = symbol.and_then(|symbol| {
            app().read(|view| Some(view.series(symbol).first()?.listing.currency))
        });
        // A file that is in pounds stays so, though the series on record is in pence.
        let known_currency =
            known_currency.filter(|known| history.suggested_currency != Some(known.major().0));
        Self {
            symbol: Text::maybe(symbol),
            currency: Text::maybe(
                history.currency.or(known_currency).or(history.suggested_currency),
            ),
            adjustment: Some(history.adjustment),
        }
    }

    pub fn read(&self, history: &History) -> Result<Listing, Refusal> {
        Ok(Listing {
            symbol: self.symbol.parse()?,
            currency: self
                .currency
                .parse_optional()?
                .ok_or(Refusal::Missing("the currency of the prices"))?,
            source: history.source_name(),
            adjustment: self.adjustment.ok_or(Refusal::Missing("the kind of adjustment"))?,
        })
    }
}

pub fn controls(form: Form<StatementFields>, at: usize, history: &History) -> AnyView {
    let closes = format::count(history.closes.0.len(), "daily close", "daily closes");
    let of = history.symbol.as_ref().map(|symbol| format!(" of {symbol}"));
    let from = history.source.as_ref().map(|name| format!(" from {name}"));
    let days = history.closes.span().map(span);
    let last = history.closes.0.values().next_back();
    let last = last.map(|close| format!(" The last is {}.", format::price(*close)));
    let summary = lead((closes, of, from, days, ".", last));

    let row = field!(form.prices).row(at);
    let symbol = history.symbol.is_none().then(|| {
        let known = app().read(|view| view.known_symbols());
        field!(row.symbol).line("Symbol").suggest(known).hint(NOT_IN_FILE).view()
    });
    let currency = history.currency.is_none().then(|| {
        field!(row.currency).line("Currency").suggest(CURRENCIES).hint("GBp for pence.").view()
    });
    let adjustment = (history.adjustment == Adjustment::Unknown)
        .then(|| field!(row.adjustment).select("Adjusted for", ADJUSTMENTS).view());
    (summary, pair((symbol, currency, adjustment)), fit(form, at, history.clone())).into_any()
}

/// Whether they join two series, which changes figures even if they add no day.
pub fn joins(view: &View, typed: &StatementFields, at: usize, history: &History) -> bool {
    let listing = typed.prices.get(at).and_then(|fields| fields.read(history).ok());
    listing.is_some_and(|listing| view.fitting(&listing, &history.closes).joins)
}

/// How these prices sit with those that the journal holds.
fn fit(form: Form<StatementFields>, at: usize, history: History) -> AnyView {
    live(move |view| {
        let Some(listing) = form.with(|typed| typed.prices.get(at)?.read(&history).ok()) else {
            return nothing();
        };
        let fitting = view.fitting(&listing, &history.closes);
        let message = match fitting.fit {
            Fit::Apart if fitting.shares_no_day => format!(
                "They share no day with the prices of {} that you have, so no return is measured \
                 from the one to the other. A file that overlaps both joins them.",
                listing.symbol
            ),
            Fit::Apart => format!(
                "They do not line up with the prices of {} that you have, so they are kept beside those.",
                listing.symbol
            ),
            Fit::Extends(..) if fitting.restores => {
                "A later file gave other closes for these days. These will be used again in their \
                 place."
                    .into()
            }
            Fit::Extends(..) if fitting.joins => {
                format!("They join up the prices of {} that you have.", listing.symbol)
            }
            Fit::Extends(_, new) if !new.0.is_empty() => format!(
                "They agree with the prices that you have, and add {}.",
                format::days(new.0.len() as i64)
            ),
            _ => return nothing(),
        };
        notice(Tone::Plain, message, ())
    })
}
