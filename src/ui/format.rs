//! Numbers and dates in the user's locale. Decimals go to `Intl` as text, so they stay exact.

use std::{cell::RefCell, collections::HashMap};

use chrono::{Datelike, NaiveDate, NaiveTime};
use js_sys::{Array, Function, Intl, JSON, Object};
use priors_core::{Instant, Money};
use rust_decimal::Decimal;
use wasm_bindgen::{JsCast, JsValue};

use crate::browser::clock;

thread_local! {
    /// Making a formatter is slow, so each is kept under its options.
    static FORMATTERS: RefCell<HashMap<String, Function>> = RefCell::default();
}

fn intl(options: &str, value: &JsValue, make: fn(&Array, &Object) -> Function) -> Option<String> {
    FORMATTERS.with_borrow_mut(|formatters| {
        if !formatters.contains_key(options) {
            let parsed = JSON::parse(&format!("{{{options}}}")).ok()?;
            formatters.insert(options.into(), make(&Array::new(), parsed.unchecked_ref()));
        }
        formatters.get(options)?.call1(&JsValue::NULL, value).ok()?.as_string()
    })
}

fn decimal(value: Decimal, options: &str) -> String {
    let text = value.to_string();
    let formatted = intl(options, &text.as_str().into(), |locales, options| {
        Intl::NumberFormat::new(locales, options).format()
    });
    formatted.unwrap_or(text).replace('-', "−")
}

const SIGNED: &str = r#""signDisplay":"exceptZero""#;

/// With the places that it has, up to six.
pub fn number(value: Decimal) -> String {
    decimal(value, r#""maximumFractionDigits":6"#)
}

pub fn signed_number(value: Decimal) -> String {
    decimal(value, &format!(r#""maximumFractionDigits":6,{SIGNED}"#))
}

pub fn signed_score(value: Decimal) -> String {
    decimal(value, &format!(r#""minimumFractionDigits":2,"maximumFractionDigits":4,{SIGNED}"#))
}

pub fn fixed(value: Decimal, places: u32) -> String {
    let places = places.min(20);
    decimal(value, &format!(r#""minimumFractionDigits":{places},"maximumFractionDigits":{places}"#))
}

/// Exactly as the core rounded it.
pub fn as_rounded(value: Decimal) -> String {
    fixed(value, value.scale())
}

pub fn price(value: Decimal) -> String {
    fixed(value, value.normalize().scale().clamp(2, 8))
}

pub fn money(money: Money) -> String {
    decimal(money.amount, &format!(r#""style":"currency","currency":"{}""#, money.currency))
}

pub fn signed_money(money: Money) -> String {
    decimal(
        money.amount,
        &format!(r#""style":"currency","currency":"{}",{SIGNED}"#, money.currency),
    )
}

pub fn percent(fraction: Decimal) -> String {
    if fraction > Decimal::ZERO && fraction < rust_decimal::dec!(0.0005) {
        return format!("<{}", percent(rust_decimal::dec!(0.001)));
    }
    decimal(fraction, r#""style":"percent","maximumFractionDigits":1"#)
}

pub fn signed_percent(fraction: Decimal) -> String {
    decimal(
        fraction,
        &format!(
            r#""style":"percent","minimumFractionDigits":2,"maximumFractionDigits":2,{SIGNED}"#
        ),
    )
}

/// The difference between two percentages.
pub fn points(fraction: Decimal) -> String {
    format!("{} pt", signed_percent(fraction).replace('%', "").trim())
}

fn time(milliseconds: i64, options: &str) -> Option<String> {
    intl(options, &(milliseconds as f64).into(), |locales, options| {
        Intl::DateTimeFormat::new(locales, options).format()
    })
}

/// A calendar date is the same day in every time zone.
fn calendar(day: NaiveDate, options: &str) -> String {
    let midnight = day.and_time(NaiveTime::MIN).and_utc().timestamp_millis();
    time(midnight, &format!(r#""timeZone":"UTC",{options}"#)).unwrap_or_else(|| day.to_string())
}

/// Without the year when it is this one.
pub fn date(day: NaiveDate) -> String {
    if day.year() == clock::today().year() {
        calendar(day, r#""day":"numeric","month":"short""#)
    } else {
        full_date(day)
    }
}

pub fn full_date(day: NaiveDate) -> String {
    calendar(day, r#""day":"numeric","month":"short","year":"numeric""#)
}

pub fn weekday(day: NaiveDate) -> String {
    calendar(day, r#""weekday":"long","day":"numeric","month":"long""#)
}

pub fn day_of(instant: Instant) -> String {
    date(clock::date_of(instant))
}

pub fn instant(instant: Instant) -> String {
    time(instant.timestamp_millis(), r#""dateStyle":"medium","timeStyle":"short""#)
        .unwrap_or_else(|| instant.to_string())
}

/// A count of days, which is negative for the future.
pub fn ago(count: i64) -> String {
    match count {
        0 => "today".into(),
        1 => "yesterday".into(),
        -1 => "tomorrow".into(),
        2.. => format!("{} ago", days(count)),
        _ => format!("in {}", days(-count)),
    }
}

pub fn days(days: i64) -> String {
    format!("{} {}", number(days.into()), if days == 1 { "day" } else { "days" })
}

pub fn count(n: usize, one: &str, many: &str) -> String {
    format!("{} {}", number(n.into()), if n == 1 { one } else { many })
}

pub fn trading_days(days: u16) -> String {
    count(days.into(), "trading day", "trading days")
}

/// A close, whose vendor may have written fifteen digits of it.
pub fn quote(value: Decimal) -> String {
    fixed(value, if value < Decimal::ONE { 4 } else { 2 })
}

/// For the scale of a chart.
pub fn compact(value: Decimal) -> String {
    decimal(value, r#""notation":"compact","maximumSignificantDigits":5"#)
}

/// With every place that the core left it.
pub fn exact_percent(fraction: Decimal) -> String {
    decimal(fraction, r#""style":"percent","maximumFractionDigits":12"#)
}

/// One of the core's messages, with its dates in the user's locale.
pub fn message(text: impl ToString) -> String {
    let local = |word: &str| {
        Some(
            date(word.get(..10).filter(|day| day.matches('-').count() == 2)?.parse().ok()?)
                + &word[10..],
        )
    };
    text.to_string()
        .split(' ')
        .map(|word| local(word).unwrap_or_else(|| word.into()))
        .collect::<Vec<_>>()
        .join(" ")
}
