//! Reading the numbers, dates and symbols of a sketch, with refusals that name the field.

use chrono::{Datelike, NaiveDate};
use rust_decimal::Decimal;
use serde_json::Value;

use crate::{
    kernel::provenance::When,
    theses::thesis::Member,
    value::{Instant, Refusal},
};

/// An earlier year is a slip, such as 0026.
const FIRST_YEAR: i32 = 1900;

pub(super) fn decimal(value: &Value, field: &str) -> Result<Decimal, Refusal> {
    let text = value.as_str().map_or_else(|| value.to_string(), |text| text.trim().into());
    Decimal::from_str_exact(&text).map_err(|_| {
        Refusal::invalid(format!(
            "\"{field}\" is {value}, which is not a plain number such as 0.65."
        ))
    })
}

/// As [`decimal`], and "65%" means 0.65.
pub(super) fn fraction(value: &Value, field: &str) -> Result<Decimal, Refusal> {
    let percent = value.as_str().and_then(|text| text.trim().strip_suffix('%'));
    match percent.and_then(|percent| Decimal::from_str_exact(percent.trim()).ok()) {
        Some(percent) => Ok((percent / Decimal::ONE_HUNDRED).normalize()),
        None => decimal(value, field),
    }
}

pub(super) fn instant(text: &str, field: &str) -> Result<Instant, Refusal> {
    text.parse().map_err(|_| {
        Refusal::invalid(format!(
            "\"{field}\" is \"{text}\", which is not an instant such as 2026-03-31T14:00:00Z."
        ))
    })
}

pub(super) fn date(text: &str, field: &str) -> Result<NaiveDate, Refusal> {
    let date = When::read(text).map(When::date).ok_or_else(|| {
        Refusal::invalid(format!(
            "\"{field}\" is \"{text}\", which is not a date such as 2026-03-31."
        ))
    })?;
    if date.year() < FIRST_YEAR {
        return Err(Refusal::invalid(format!(
            "\"{field}\" is \"{text}\", which is too long ago. Write the year in full."
        )));
    }
    Ok(date)
}

/// Kept as it was written, once it is known to be readable.
pub(super) fn time(text: Option<&String>, field: &str) -> Result<Option<String>, Refusal> {
    let Some(text) = text else { return Ok(None) };
    date(text, field)?;
    Ok(Some(text.trim().into()))
}

pub(super) fn members(symbols: &[String]) -> Result<Vec<Member>, Refusal> {
    Member::parse_list(&symbols.join(", "))
}
