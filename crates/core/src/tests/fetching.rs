//! Fetching asks for the right listing, and keeps no other.

use rust_decimal::Decimal;

use super::desk::*;
use crate::{prices::Listing, split::Split, *};

const SERVICE: &str = "A service";

/// Someone who held a symbol on 27 February, at a price such as `350 GBp`.
fn holder(ticker: &str, price: &str, isin: Option<&str>) -> Desk {
    let (amount, currency) = price.split_once(' ').unwrap();
    let mut held = snapshot("2026-02-27", &[(ticker, 10, 1)]);
    held.positions[0].price = Some(amount.parse().unwrap());
    held.positions[0].currency = Some(currency.parse().unwrap());
    held.positions[0].isin = isin.map(Into::into);
    let mut me = Desk::new(1);
    me.add(&held);
    me
}

/// The ticker and its market.
fn asked(me: &Desk, ticker: &str) -> String {
    let Some(ticker) = me.view().ticker(&symbol(ticker), SERVICE) else { return "nothing".into() };
    format!("{} {}", ticker.name, ticker.mic.or(ticker.country).unwrap_or("anywhere"))
}

fn quoted(ticker: &str, currency: &str) -> Listing {
    Listing { currency: currency.parse().unwrap(), source: SERVICE.into(), ..listing(ticker) }
}

/// Checks a reply whose close of 27 February is such as `3.5 GBP`.
fn check(me: &Desk, ticker: &str, close: &str) -> Result<(), String> {
    let (amount, currency) = close.split_once(' ').unwrap();
    let closes = closes(&[("2026-02-27", amount)]);
    me.view().check_listing(&quoted(ticker, currency), &closes).map_err(|why| why.to_string())
}

#[test]
fn a_symbol_is_spelled_as_the_service_spells_it_with_the_market_that_it_names() {
    let me = Desk::new(1);
    for (written, expected) in [
        ("SPY", "SPY anywhere"),
        ("BRK-B", "BRK.B anywhere"),
        ("BRK/B", "BRK.B anywhere"),
        ("BRK B", "BRK.B anywhere"),
        ("BRKB", "BRK.B anywhere"),
        ("BTC-USD", "BTC/USD anywhere"),
        ("TSCO.L", "TSCO XLON"),
        ("TSCO:LSE", "TSCO XLON"),
        ("LON:TSCO", "TSCO XLON"),
        ("BP..L", "BP XLON"),
        ("NYSE:F", "F United States"),
        ("VOLV-B.ST", "VOLV.B XSTO"),
        ("700.HK", "0700 XHKG"),
        ("HINDUNILVR.NS", "HINDUNILVR XNSE"),
        ("TSCO (GB00BLGZ9862)", "TSCO anywhere"),
        ("MY HOUSE", "nothing"),
        ("MY OLD FLAT A", "nothing"),
        ("US0378331005", "nothing"),
    ] {
        assert_eq!(asked(&me, written), expected);
    }
}

#[test]
fn a_bare_ticker_is_asked_for_where_the_users_own_statement_puts_it() {
    for (ticker, price, isin, expected) in [
        ("TSCO", "350 GBp", None, "TSCO United Kingdom"),
        ("TSCO", "55 USD", None, "TSCO United States"),
        ("ETN", "300 USD", Some("IE00B8KQN827"), "ETN United States"),
        ("SAN", "90 EUR", Some("FR0000120578"), "SAN France"),
        ("SAN", "6 EUR", Some("ES0113900J37"), "SAN Spain"),
        ("VWCE", "130 EUR", Some("IE00BK5BQT80"), "VWCE Germany"),
        ("AAPL", "200 EUR", Some("US0378331005"), "AAPL United States"),
        ("INFY", "1500 INR", None, "INFY India"),
        ("BTC-EUR", "60000 EUR", None, "BTC/EUR anywhere"),
    ] {
        assert_eq!(asked(&holder(ticker, price, isin), ticker), expected);
    }
}

#[test]
fn a_symbol_that_is_not_held_goes_by_the_users_price_file_and_not_by_an_earlier_reply() {
    let mut me = Desk::new(1);
    me.write(|act| act.add_prices(&quoted("TSCO", "USD"), &closes(&[("2026-02-27", "55")])));
    assert_eq!(asked(&me, "TSCO"), "TSCO anywhere");
    let own = Listing { source: "A file".into(), ..quoted("TSCO", "GBp") };
    me.write(|act| act.add_prices(&own, &closes(&[("2026-02-26", "350")])));
    assert_eq!(asked(&me, "TSCO"), "TSCO United Kingdom");
}

#[test]
fn a_reply_in_another_currency_is_refused_unless_the_symbol_names_that_market() {
    let refusal = check(&holder("TSCO", "350 GBp", None), "TSCO", "55 USD").unwrap_err();
    assert!(refusal.contains("in USD") && refusal.contains("TSCO.L"), "{refusal}");
    assert!(check(&holder("TSCO.L", "350 GBp", None), "TSCO.L", "4.5 USD").is_err());

    let mut me = holder("AAPL", "200 EUR", Some("US0378331005"));
    assert!(check(&me, "AAPL", "250 USD").unwrap_err().contains("AAPL.US"));
    let renamed = instrument::Instrument {
        same_as: Some(symbol("AAPL.US")),
        ..me.view().instrument(&symbol("AAPL"))
    };
    me.write(|act| act.describe(&renamed));
    me.exchange("USD", &[("2026-02-27", "1.25")]);
    assert_eq!(check(&me, "AAPL.US", "250 USD"), Ok(()));
    assert!(check(&me, "AAPL.US", "25 USD").is_err());
}

#[test]
fn a_reply_is_kept_only_within_a_quarter_of_the_users_price_in_pounds_or_pence() {
    let me = holder("TSCO", "4 GBP", None);
    let mut random = fastrand::Rng::with_seed(1);
    for _ in 0..100 {
        let pence = random.i64(1..900);
        let is_near = (300..=500).contains(&pence);
        assert_eq!(check(&me, "TSCO", &format!("{pence} GBp")).is_ok(), is_near, "{pence}");
        let pounds = Decimal::new(pence, 2);
        assert_eq!(check(&me, "TSCO", &format!("{pounds} GBP")).is_ok(), is_near, "{pounds}");
    }
}

#[test]
fn a_recorded_split_and_years_of_dividends_explain_a_lower_close() {
    let mut me = holder("KO", "100 USD", None);
    assert!(check(&me, "KO", "60 USD").is_err());
    assert_eq!(check(me.clone().wait(1100), "KO", "60 USD"), Ok(()));
    assert!(check(&me, "KO", "25 USD").unwrap_err().contains("record the split"));
    let (new, old) = (Decimal::from(4), Decimal::ONE);
    me.write(|act| {
        act.record_split(&Split { symbol: symbol("KO"), date: date("2026-03-02"), new, old })
    });
    assert_eq!(check(&me, "KO", "25 USD"), Ok(()));
}

#[test]
fn an_update_does_not_continue_a_series_of_the_wrong_listing() {
    let mut me = holder("GOLD", "20 USD", None);
    let listing = quoted("GOLD", "USD");
    me.wait(40).write(|act| act.add_prices(&listing, &daily("2026-02-25", [70; 40])));
    assert!(me.view().check_listing(&listing, &daily("2026-04-01", [70; 8])).is_err());
}

#[test]
fn a_currency_that_the_rates_leave_out_is_named() {
    let mut me = holder("2330", "900 TWD", None);
    me.exchange("USD", &[("2026-02-27", "1.25")]);
    let lacking = me.view().without_rates(&me.view().wanted_prices());
    assert_eq!(Vec::from_iter(lacking), ["TWD".parse::<Currency>().unwrap()]);
}

#[test]
fn a_price_in_pence_beside_a_value_in_pounds_is_the_same_listing() {
    let mut held = snapshot("2026-02-27", &[("LLOY", 2000, 70)]);
    held.currency = "GBP".parse().unwrap();
    held.positions[0].value = Some(1400.into());
    let mut me = Desk::new(1);
    me.add(&held);
    assert_eq!(check(&me, "LLOY", "70 GBp"), Ok(()));
    assert!(check(&me, "LLOY", "70 GBP").is_err());
}
