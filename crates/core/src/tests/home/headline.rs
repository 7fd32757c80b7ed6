//! However little is known, the page opens with something true.

use super::*;
use crate::{
    home::{Headline, Since, Trend},
    snapshot::Snapshot,
    tests::books::{close, desk_with},
};

const BOUGHT_LAST_YEAR: &str = "
    2025-12-01 deposit amount=1000
    2025-12-01 buy KO 10 price=100";

fn dollars(amount: i64) -> Money {
    Money { amount: amount.into(), currency: Currency::USD }
}

fn headline(me: &Desk) -> Headline {
    me.view().headline().unwrap()
}

/// A close on every day from 1 December 2025 to 2 March 2026, which steps up on 1 February.
fn step(me: &mut Desk, ticker: &str, before: &str, after: &str) {
    let days = date("2025-12-01").iter_days().take_while(|day| *day <= date("2026-03-02"));
    let days: Vec<_> = days.map(|day| day.to_string()).collect();
    let price = |day: &str| if day < "2026-02-01" { before } else { after };
    close(me, ticker, &days.iter().map(|day| (day.as_str(), price(day))).collect::<Vec<_>>());
}

#[test]
fn with_no_account_there_is_no_headline() {
    let mut me = Desk::new(1);
    me.believe("why");
    assert_eq!(me.view().headline(), None);
}

#[test]
fn with_closes_it_is_the_years_return_beside_the_same_money_in_the_index() {
    let mut me = desk_with(BOUGHT_LAST_YEAR);
    step(&mut me, "KO", "100", "110");
    let alone = |lead| Trend::Return { only: vec![], since: Since::NewYear, rate: dec!(0.1), lead };
    assert_eq!(headline(&me).trend, Some(alone(None)));

    step(&mut me, "SPY", "50", "60");
    let Headline { amounts, trend, line, .. } = headline(&me);
    assert_eq!((amounts, trend), (vec![dollars(1100)], Some(alone(Some(dollars(-100))))));
    assert_eq!(line.last().unwrap().in_index, Some(dollars(1200)));
}

#[test]
fn in_january_it_looks_back_a_year() {
    let mut me = desk_with(BOUGHT_LAST_YEAR);
    me.now = "2027-01-04T12:00:00Z".parse().unwrap();
    close(&mut me, "KO", &[("2025-12-01", "100"), ("2026-01-04", "100"), ("2027-01-04", "120")]);
    let Some(Trend::Return { since, rate, .. }) = headline(&me).trend else { panic!() };
    assert_eq!((since, rate), (Since::Day(date("2026-01-04")), dec!(0.2)));
}

#[test]
fn with_most_of_it_at_old_prices_it_is_the_gain_on_cost_and_no_return() {
    let trades = "
        2025-12-01 deposit amount=3000
        2025-12-01 buy KO 10 price=100
        2026-01-05 buy KO 10 price=120
        2025-12-01 buy SPY 1 price=50";
    let mut me = desk_with(trades);
    assert_eq!(headline(&me).trend, Some(Trend::OnCost(vec![dollars(200)])));
    step(&mut me, "SPY", "50", "60");
    let Headline { trend, lacks_prices, .. } = headline(&me);
    assert_eq!((trend, lacks_prices), (Some(Trend::OnCost(vec![dollars(210)])), true));
}

#[test]
fn between_statements_a_change_is_a_return_only_once_the_deposits_are_known() {
    let mut me = Desk::new(1);
    let old = snapshot("2025-12-31", &[("KO", 10, 100)]);
    let new = snapshot("2026-02-28", &[("KO", 10, 110)]);
    me.add(&old);
    let first = headline(&me);
    assert_eq!((first.trend, first.stated_on), (None, Some(old.date)));

    me.add(&new);
    let change = Trend::Change { only: None, since: old.date, change: dollars(100) };
    assert_eq!(headline(&me).trend, Some(change));

    me.write(|act| act.confirm_no_flows(&old, &new));
    let rate = Trend::Return { only: vec![], since: Since::NewYear, rate: dec!(0.1), lead: None };
    assert_eq!(headline(&me).trend, Some(rate));
}

#[test]
fn a_return_that_leaves_an_account_out_names_those_that_it_is_of() {
    let mut me = desk_with(BOUGHT_LAST_YEAR);
    step(&mut me, "KO", "100", "110");
    me.add(&Snapshot { account: "Pension".into(), ..snapshot("2026-03-01", &[("VT", 5, 100)]) });
    let Headline { amounts, trend: Some(Trend::Return { only, .. }), .. } = headline(&me) else {
        panic!()
    };
    assert_eq!((amounts, only), (vec![dollars(1600)], vec!["Main".to_owned()]));
}

#[test]
fn with_no_rate_there_is_a_total_in_each_currency() {
    let mut me = Desk::new(1);
    let currency = "EUR".parse().unwrap();
    me.add(&snapshot("2026-03-01", &[("KO", 10, 100)]));
    let abroad = snapshot("2026-03-01", &[("SAP", 2, 100)]);
    me.add(&Snapshot { account: "Other".into(), currency, ..abroad });
    let Headline { amounts, lacks_rates, .. } = headline(&me);
    assert_eq!(amounts, [Money { amount: dec!(200), currency }, dollars(1000)]);
    assert!(lacks_rates);
}

#[test]
fn a_past_day_has_the_headline_that_it_had_then() {
    let mut me = desk_with(BOUGHT_LAST_YEAR);
    step(&mut me, "KO", "100", "110");
    let then = headline(&me);
    close(me.wait(3), "KO", &[("2026-03-02", "110"), ("2026-03-05", "150")]);
    assert_eq!(headline(&me).amounts, [dollars(1500)]);
    assert_eq!(me.days_ago(3).headline().unwrap().amounts, then.amounts);
}

#[test]
fn a_gain_on_cost_counts_only_the_holdings_that_it_is_of() {
    let mut me = Desk::new(1);
    let mut held = snapshot("2026-03-01", &[("KO", 100, 60), ("XYL", 10, 100)]);
    held.positions[0].cost = Some(dec!(5000));
    me.add(&held);
    let Headline { holdings, with_gains, trend, .. } = headline(&me);
    assert_eq!((holdings, with_gains, trend), (2, 1, Some(Trend::OnCost(vec![dollars(1000)]))));
}

fn without_cash(day: &str, shares: i64, price: i64) -> Snapshot {
    Snapshot { cash: Vec::new(), ..snapshot(day, &[("KO", shares, price)]) }
}

#[test]
fn a_typed_trade_is_no_debt_where_the_statements_list_no_cash() {
    let mut me = Desk::new(1);
    me.add(&without_cash("2026-01-30", 30, 100));
    let purchase = crate::tests::books::rows("2026-02-10 buy KO 20 price=100").remove(0);
    me.write(|act| act.type_transaction(&purchase, None, None));
    me.add(&without_cash("2026-02-27", 50, 110));
    assert_eq!(headline(&me).amounts, [dollars(5500)]);
    let deposit = crate::tests::books::rows("2026-03-01 deposit amount=100").remove(0);
    me.write(|act| act.type_transaction(&deposit, None, None));
    assert_eq!(headline(&me).amounts, [dollars(5500)]);
}

#[test]
fn the_first_typed_trade_does_not_cut_off_the_statements_before_it() {
    let mut me = Desk::new(1);
    me.add(&without_cash("2025-12-31", 10, 100));
    me.add(&without_cash("2026-01-30", 10, 120));
    me.add(&flow::Coverage {
        account: "Main".into(),
        from: date("2026-01-01"),
        until: date("2026-01-30"),
    });
    let purchase = crate::tests::books::rows("2026-01-31 buy KO 1 price=120").remove(0);
    me.write(|act| act.type_transaction(&purchase, None, None));
    let days = date("2026-01-30").iter_days().take_while(|day| *day <= date("2026-03-02"));
    let days: Vec<_> = days.map(|day| day.to_string()).collect();
    let price = |day: &str| if day < "2026-02-01" { "120" } else { "132" };
    close(&mut me, "KO", &days.iter().map(|day| (day.as_str(), price(day))).collect::<Vec<_>>());
    step(&mut me, "SPY", "50", "60");

    // 11 × 132, against (1,000 + 120) × 1.2 in the index.
    let Headline { trend, line, .. } = headline(&me);
    let lead = Some(dollars(1452 - 1344));
    let rate = dec!(0.32);
    assert_eq!(trend, Some(Trend::Return { only: vec![], since: Since::NewYear, rate, lead }));
    assert_eq!(line.last().unwrap().in_index, Some(dollars(1344)));
    let against = me.view().against_index((date("2025-12-31"), me.today())).unwrap();
    assert_eq!(against.gain.value(), Some(&dollars(332)));
    let about = me.view().about_you((date("2025-12-31"), me.today()));
    let nothing = about.doing_nothing.unwrap();
    assert_eq!((nothing.from, nothing.kept_rate.value()), (date("2025-12-31"), Some(&rate)));
    let spans = me.view().year(2026).unwrap().results.remove(0).spans;
    let gains: Vec<_> = spans.iter().map(|span| span.gain.value().copied()).collect();
    assert_eq!(gains, [Some(dollars(200)), Some(dollars(132))]);
}

#[test]
fn an_index_that_lacks_only_a_rate_asks_for_rates() {
    let mut me = desk_with(
        "2025-12-01 deposit amount=1000 in=EUR
         2025-12-01 buy SAP 10 price=100 in=EUR",
    );
    let in_euros = prices::Listing { currency: "EUR".parse().unwrap(), ..listing("SAP") };
    let in_euros = prices::Listing { adjustment: prices::Adjustment::Splits, ..in_euros };
    me.write(|act| act.add_prices(&in_euros, &daily("2025-12-01", [100; 92])));
    assert!(!headline(&me).lacks_rates);
    step(&mut me, "SPY", "50", "60");
    assert!(headline(&me).lacks_rates);
}
