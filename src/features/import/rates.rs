//! The preview of a table of exchange rates.

use leptos::prelude::*;
use priors_core::{Currency, Refusal};
use priors_import::rates::Table;

use crate::{
    features::{
        import::{
            preview::lead,
            statement::{NOT_IN_FILE, span},
        },
        portfolio::snapshot_form::CURRENCIES,
    },
    ui::{
        form::{Field, Text, field, fields, pair},
        format,
    },
};

fields! {
    pub struct RateFields { base: Text }
}

impl RateFields {
    pub fn of(table: &Table) -> Self {
        Self { base: Text::maybe(table.base) }
    }

    pub fn read(&self) -> Result<Currency, Refusal> {
        let base = self.base.parse_optional()?;
        base.ok_or(Refusal::Missing("the currency that the rates are against"))
    }
}

/// One rate in full, by which a wrong or upside-down pair shows.
fn example(table: &Table) -> Option<String> {
    let (currency, rates) = table.quotes.0.first_key_value()?;
    let (_, rate) = rates.0.last_key_value()?;
    Some(format!(" At the last, 1 {} is {} {currency}.", table.base?, format::quote(*rate)))
}

pub fn controls(row: &Field<RateFields>, table: &Table) -> AnyView {
    let days = table.quotes.days();
    let currencies = format::count(table.quotes.0.len(), "currency", "currencies");
    let against = table.base.map(|base| format!(" against {base}"));
    let count = (days.len() > 1).then(|| format!(" on {}", format::days(days.len() as i64)));
    let period = days.first().copied().zip(days.last().copied()).map(span);
    let summary = lead(("Rates of ", currencies, against, count, period, ".", example(table)));
    let base = table.base.is_none().then(|| {
        pair(
            field!(row.base)
                .line("Against which currency?")
                .suggest(CURRENCIES)
                .hint(NOT_IN_FILE)
                .view(),
        )
    });
    (summary, base).into_any()
}
