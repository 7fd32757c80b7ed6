//! The rest of the journal takes worked-out holdings as it does a snapshot.

use rust_decimal::dec;

use super::*;
use crate::{pack::Subject, tripwire::Measure};

fn desk() -> Desk {
    let mut desk = desk_with(
        "2025-12-30 deposit amount=1000
         2025-12-30 buy ETN 4 price=100
         2025-12-30 buy FUND 2 price=100",
    );
    let path = |end| daily("2025-12-30", (0..63).map(move |day| if day < 40 { 100 } else { end }));
    add_closes(&mut desk, "ETN", Adjustment::Splits, &path(150));
    add_closes(&mut desk, "FUND", Adjustment::Splits, &path(100));
    desk
}

#[test]
fn weights_the_watchlist_and_look_through_follow_the_closes() {
    let mut desk = desk();
    desk.publish("FUND", "2026-02-27", &holdings(&[("ETN", 60), ("KO", 40)]));
    let view = desk.view();
    let first = &view.watchlist()[0];
    assert_eq!((&first.symbol, first.share()), (&symbol("ETN"), Some(dec!(0.5))));
    let read = |measure| view.reading(&measure).map(|reading| reading.value);
    assert_eq!(read(Measure::Weight { symbol: symbol("ETN") }), Figure::Comparable(dec!(0.5)));
    assert_eq!(rate(&read(Measure::Exposure { symbol: symbol("ETN") })), dec!(0.6));
    let earlier = view.whole_on(date("2026-01-15")).unwrap();
    assert_eq!(rate(&earlier.share_of(&symbol("ETN"))), dec!(0.4));
}

#[test]
fn a_pack_gives_the_position_and_says_that_it_is_worked_out() {
    let pack = desk().pack(Subject::Holding(symbol("ETN")));
    for expected in ["600.00 USD", "400.00 USD", "200.00 USD", "worked"] {
        assert!(pack.contains(expected), "{expected}: {pack}");
    }
}

#[test]
fn a_year_and_a_look_back_know_an_account_with_no_snapshot() {
    let desk = desk();
    let view = desk.view();
    let span = &view.year(2026).unwrap().results[0].spans[0];
    assert_eq!((rate(&span.own), amount(&span.gain)), (dec!(0.2), dec!(200)));
    let (_, moved) = view.retrospect(date("2026-01-15")).accounts.remove(0);
    assert_eq!(amount(&moved.unwrap().comparison.gain), dec!(200));
}

#[test]
fn two_reviews_compare_without_taking_a_deposit_for_a_gain() {
    let mut desk = desk();
    let first = desk.review();
    desk.wait(3)
        .write(|act| act.type_transaction(&row("2026-03-04 deposit amount=50"), None, None));
    let second = desk.review();
    assert_eq!(second.stock.accounts[0].total, Some(dec!(1250)));
    let (_, moved) = desk.view().moves(&first.stock, &second.stock).remove(0);
    assert_eq!([&moved.value_change, &moved.gain].map(amount), [dec!(50), dec!(0)]);
}

#[test]
fn a_typed_price_values_a_holding_and_is_a_tripwires_reading() {
    let mut desk = desk_with("2026-01-05 buy KO 10 price=50");
    let price = Money { amount: dec!(41), currency: Currency::USD };
    let typed = prices::TypedPrice::new(symbol("KO"), desk.today(), price);
    desk.write(|act| act.type_price(&typed));
    assert_eq!(amount(&holding(&desk, "KO").unrealised), dec!(-90));
    let reading = desk.view().reading(&Measure::Price { symbol: symbol("KO") });
    assert_eq!(reading.map(|reading| reading.value), Figure::Comparable(dec!(41)));
}

#[test]
fn a_holding_with_no_price_is_not_an_exposure_of_zero() {
    let mut desk = desk_with(
        "2026-02-23 buy KO 10 price=100
         2026-02-23 in ETN 5",
    );
    desk.believe("why");
    let view = desk.view();
    assert!(view.riding().unwrap().value().unwrap().theses.is_empty());
    let exposure = view.exposure_on(desk.today()).unwrap();
    assert_eq!(exposure.value().unwrap().unknown, [(symbol("KO"), dec!(1))]);
    assert!(exposure.reasons().concat().contains("ETN"), "{exposure:?}");
    assert_eq!(view.reading(&Measure::Exposure { symbol: symbol("ETN") }).status(), "unavailable");
}

#[test]
fn a_sale_by_ticker_closes_a_purchase_by_name_and_a_bare_ticker_has_the_name() {
    let called = |line, code| {
        let security = Security { name: Some("Coca-Cola".into()), ..Security::new(symbol(code)) };
        vec![Transaction { security: Some(security), ..row(line) }]
    };
    let mut desk = Desk::new(1);
    import(&mut desk, "Main", called("2026-01-05 buy KO 10 price=50", "Coca-Cola"));
    import(&mut desk, "Main", called("2026-02-05 sell KO -10 price=60", "KO"));
    assert!(owned(&desk).held.is_empty());
    assert_eq!(amount(&holding(&desk, "KO").realised), dec!(100));
    assert_eq!(desk.view().name_of_security(&Security::new(symbol("KO"))), Some("Coca-Cola"));
}

#[test]
fn a_time_with_no_new_price_has_no_return() {
    let mut desk = desk_with("2026-01-05 deposit amount=1000\n2026-01-05 buy KO 10 price=100");
    let since_february = |desk: &Desk| {
        let (_, moved) = desk.view().retrospect(date("2026-02-02")).accounts.remove(0);
        moved.unwrap().comparison.rate_of_return.value().map(|dietz| dietz.rate)
    };
    import(&mut desk, "Main", rows("2026-02-20 interest amount=0.01"));
    assert_eq!(since_february(&desk), None);
    close(&mut desk, "KO", &[("2026-02-02", "100"), ("2026-03-02", "110")]);
    assert_eq!(since_february(&desk), Some(dec!(0.10001)));
}

#[test]
fn looking_back_names_old_prices_even_after_a_new_trade() {
    let desk = desk_with(
        "2025-01-06 buy KO 1 price=60\n2025-06-02 buy PEP 1 price=9\n2026-03-02 buy ETN 1 price=9",
    );
    let gaps = desk.view().retrospect(date("2026-02-02")).gaps;
    assert!(gaps.contains(&"2 holdings are valued at old prices, KO at one of 2025-01-06.".into()));
}
