//! The replies of the two price services: Twelve Data for closes and Frankfurter for rates.

use chrono::NaiveDate;
use priors_core::{
    Currency, Symbol,
    prices::{Adjustment, Closes, Listing},
    rates::Quotes,
};
use rust_decimal::Decimal;
use serde_json::Value;

use crate::error::brief;

pub const TWELVE_DATA: &str = "Twelve Data";
pub const FRANKFURTER: &str = "Frankfurter (ECB)";

#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum Refused {
    #[error("the service did not accept the key")]
    Key,
    #[error("the service's rate limit was reached")]
    Limit,
    /// It concerns only what was asked for, such as a symbol that the plan does not cover.
    #[error("{0}")]
    Request(String),
    #[error("the service's reply could not be read")]
    Unreadable,
}

/// An error may come under HTTP 200, so the reply's own code is looked at first.
fn body(status: u16, reply: &str) -> Result<Value, Refused> {
    let body: Value = serde_json::from_str(reply).unwrap_or_default();
    let code = body["code"].as_u64().filter(|_| body["status"] == "error").unwrap_or(status.into());
    match (code, body["message"].as_str()) {
        (200, _) if body["status"] != "error" => Ok(body),
        (401, _) => Err(Refused::Key),
        (429, _) => Err(Refused::Limit),
        (_, Some(message)) => Err(Refused::Request(brief(&message.replace("**", "")))),
        (code, None) => Err(Refused::Request(format!("the service answered with error {code}"))),
    }
}

fn figure(value: &Value) -> Option<Decimal> {
    let text = value.as_str().map_or_else(|| value.to_string(), String::from);
    text.parse()
        .or_else(|_| Decimal::from_scientific(&text))
        .ok()
        .filter(|figure| *figure > Decimal::ZERO)
}

fn currency(value: &Value) -> Option<Currency> {
    value.as_str()?.parse().ok()
}

fn day(value: &Value) -> Option<NaiveDate> {
    value.as_str()?.get(..10)?.parse().ok()
}

/// Every exchange has closed by midnight UTC, so bars from `utc_today` on may be unfinished and
/// are dropped.
pub fn closes(
    symbol: &Symbol,
    status: u16,
    reply: &str,
    utc_today: NaiveDate,
) -> Result<(Listing, Closes), Refused> {
    let body = body(status, reply)?;
    let currency = currency(&body["meta"]["currency"])
        .ok_or_else(|| Refused::Request("the service gave no currency for it".into()))?;
    let mut closes = Closes::default();
    for bar in body["values"].as_array().ok_or(Refused::Unreadable)? {
        let date = day(&bar["datetime"]).ok_or(Refused::Unreadable)?;
        let close = figure(&bar["close"]).ok_or(Refused::Unreadable)?;
        if date < utc_today {
            closes.0.insert(date, close);
        }
    }
    let listing = Listing {
        symbol: symbol.clone(),
        currency,
        source: TWELVE_DATA.into(),
        adjustment: Adjustment::SplitsAndDividends,
    };
    Ok((listing, closes))
}

pub fn rates(base: Currency, status: u16, reply: &str) -> Result<Quotes, Refused> {
    let mut quotes = Quotes::default();
    for row in body(status, reply)?.as_array().ok_or(Refused::Unreadable)? {
        if row["base"] != base.to_string() {
            return Err(Refused::Unreadable);
        }
        let quote = currency(&row["quote"]).ok_or(Refused::Unreadable)?;
        let date = day(&row["date"]).ok_or(Refused::Unreadable)?;
        let rate = figure(&row["rate"]).ok_or(Refused::Unreadable)?;
        quotes.0.entry(quote).or_default().0.insert(date, rate);
    }
    Ok(quotes)
}
