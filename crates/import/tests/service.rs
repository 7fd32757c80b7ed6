//! What the price services are asked, and how their replies are told apart.

use chrono::NaiveDate;
use priors_core::Currency;
use priors_import::service;

#[test]
fn a_long_request_for_rates_is_split_into_unbroken_periods_of_under_five_years() {
    let day = |text: &str| text.parse::<NaiveDate>().unwrap();
    let quotes = ["USD", "GBP", "CHF", "JPY", "SEK", "NOK"].map(|code| code.parse().unwrap());
    let euro = "EUR".parse().unwrap();
    let mut next = day("1999-01-04");
    for query in service::rates_queries(euro, &quotes, day("0026-01-01"), day("2026-03-06")) {
        let get = |name| query.iter().find(|(key, _)| *key == name).unwrap().1.as_str();
        assert_eq!((day(get("from")), get("quotes")), (next, "USD,GBP,CHF,JPY,SEK,NOK"));
        assert!((day(get("to")) - next).num_days() < 5 * 365);
        next = day(get("to")).succ_opt().unwrap();
    }
    assert_eq!(next, day("2026-03-07"));
}

#[test]
fn a_coins_closes_are_in_the_currency_of_its_pair() {
    let reply = r#"{"meta":{"symbol":"BTC/USD","currency_quote":"US Dollar"},"values":[{"datetime":"2026-03-02","close":"60000"}],"status":"ok"}"#;
    let symbol = "BTC-USD".parse().unwrap();
    let (listing, _) = service::closes(&symbol, 200, reply, "2026-03-03".parse().unwrap()).unwrap();
    assert_eq!((listing.symbol, listing.currency), (symbol, Currency::USD));
}

#[test]
fn an_outage_is_told_from_a_refusal_whichever_status_it_comes_under() {
    let error = |code| format!(r#"{{"code":{code},"message":"No","status":"error"}}"#);
    assert_eq!(service::outage(503, "<html>"), Some(503));
    assert_eq!(service::outage(200, &error(500)), Some(500));
    assert_eq!(service::outage(404, &error(404)), None);
}
