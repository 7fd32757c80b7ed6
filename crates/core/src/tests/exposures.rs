use rust_decimal::{Decimal, dec};

use super::desk::*;
use crate::{
    exposure::{self, Exposure},
    figure::{Caveat, Figure},
    instrument::Instrument,
};

fn now(me: &Desk) -> Exposure {
    me.view().exposure_on(date("2026-03-02")).unwrap().value().unwrap().clone()
}

fn companies(exposure: &Exposure) -> Vec<(String, Decimal)> {
    exposure.companies.iter().map(|company| (company.symbol.to_string(), company.weight)).collect()
}

#[test]
fn look_through_opens_nested_funds_and_leaves_the_rest_unknown() {
    let mut me = Desk::new(1);
    me.add(&snapshot(
        "2026-03-01",
        &[("ALL", 1, 50), ("A", 1, 10), ("WHO", 1, 30), ("Cash", 1, 10)],
    ));
    let mut inner = holdings(&[("A", 50), ("B", 50)]);
    inner.securities[0].sector = Some("IT".into());
    me.publish("ALL", "2026-03-01", &holdings(&[("TECH", 80), ("C", 20)]));
    me.publish("TECH", "2026-03-01", &inner);

    let exposure = now(&me);
    assert_eq!(
        companies(&exposure),
        [("A".into(), dec!(0.3)), ("B".into(), dec!(0.2)), ("C".into(), dec!(0.1))]
    );
    assert_eq!(
        exposure.companies[0].through,
        [(symbol("A"), dec!(0.1)), (symbol("ALL"), dec!(0.2))].into()
    );
    assert_eq!(
        (exposure.coverage(), exposure.cash, exposure.of_sector("technology")),
        (dec!(0.7), dec!(0.1), dec!(0.3))
    );
    assert_eq!(exposure.hhi(), Figure::Qualified(dec!(1400), vec![Caveat::PartlyUnknown]));

    let company = Instrument { is_company: Some(true), ..me.view().instrument(&symbol("WHO")) };
    me.write(|act| act.describe(&company));
    assert_eq!(now(&me).top_ten(), Figure::Comparable(dec!(0.9)));
}

#[test]
fn a_fund_with_no_file_is_unknown_and_a_fund_that_holds_itself_ends() {
    let mut me = Desk::new(1);
    let mut held = snapshot("2026-03-01", &[("VOO", 1, 50), ("KO", 1, 25), ("LOOP", 1, 25)]);
    held.positions[0].name = Some("VANGUARD S&P 500 ETF".into());
    held.positions[1].name = Some("COCA-COLA CO".into());
    me.add(&held);
    me.publish("LOOP", "2026-03-01", &holdings(&[("LOOP", 100)]));
    assert_eq!(now(&me).unknown[0], (symbol("VOO"), dec!(0.5)));
    assert_eq!(now(&me).of_company(&symbol("KO")), dec!(0.25));
}

#[test]
fn overlap_matches_spellings_and_codes_and_keeps_two_companies_under_one_ticker_apart() {
    let (mut one, mut other) = (
        holdings(&[("BRKB", 30), ("MRK", 30), ("FB", 40)]),
        holdings(&[("BRK-B", 20), ("MRK", 50), ("META", 30)]),
    );
    (one.securities[1].market, other.securities[1].market) = (Some("US".into()), Some("DE".into()));
    (one.securities[2].cusip, other.securities[2].isin) =
        (Some("30303M102".into()), Some("US30303M1027".into()));
    let me = Desk::new(1);
    assert_eq!(
        me.view().overlap(&one, &other).map(|overlap| overlap.total),
        Figure::Comparable(dec!(0.5))
    );
    assert_eq!(
        me.view().overlap(&one, &holdings(&[("FB", 10)])).caveats(),
        [Caveat::PartialHoldings]
    );
}

#[test]
fn each_date_uses_the_holdings_of_its_own_time() {
    let mut me = Desk::new(1);
    me.add(&snapshot("2026-01-01", &[("F", 1, 100)]));
    me.publish("F", "2026-01-02", &holdings(&[("A", 60), ("B", 40)]));
    me.publish("F", "2026-03-01", &holdings(&[("A", 75), ("B", 25)]));
    let view = me.view();
    let [from, to] = view.exposure_dates()[..] else { panic!() };
    let shift = exposure::shift(&view.exposure_on(from).unwrap(), &view.exposure_on(to).unwrap())
        .value()
        .unwrap()
        .clone();
    assert_eq!(
        (&shift.companies[0], shift.hhi),
        (&(symbol("A"), dec!(0.15)), Figure::Comparable(dec!(1050)))
    );
}

#[test]
fn the_portfolio_is_split_among_theses_none_and_cash() {
    let mut me = Desk::new(1);
    me.believe("why");
    me.add(&snapshot("2026-03-01", &[("ETN", 1, 20), ("KO", 1, 70), ("Cash", 1, 10)]));
    let riding = me.view().riding().unwrap().value().unwrap().clone();
    assert_eq!(
        (riding.theses[0].1, riding.on_none, riding.cash),
        (dec!(0.2), dec!(0.7), dec!(0.1))
    );
}

#[test]
fn an_overlap_with_a_fund_of_funds_is_only_a_floor() {
    let mut me = Desk::new(1);
    let (inner, outer) = (holdings(&[("KO", 100)]), holdings(&[("VTI", 60), ("PEP", 40)]));
    me.publish("VTI", "2026-03-01", &inner);
    let overlap = me.view().overlap(&outer, &inner);
    assert_eq!(overlap.caveats(), [Caveat::HoldsAFund(symbol("VTI"))]);
    assert_eq!(overlap.value().map(|it| (it.total, it.at_most)), Some((dec!(0), dec!(0.6))));
}
