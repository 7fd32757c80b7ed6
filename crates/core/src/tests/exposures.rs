use rust_decimal::{Decimal, dec};

use super::desk::*;
use crate::{
    exposure::{self, Exposure},
    figure::{Caveat, Figure},
    instrument::Instrument,
    snapshot::Snapshot,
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

/// Each row is a ticker, a name and a percentage.
fn holding(rows: &[(&str, &str, i64)]) -> Desk {
    let mut me = Desk::new(1);
    me.add(&named_snapshot("2026-03-01", rows));
    me
}

fn named_snapshot(day: &str, rows: &[(&str, &str, i64)]) -> Snapshot {
    let figures: Vec<_> = rows.iter().map(|(ticker, _, percent)| (*ticker, 1, *percent)).collect();
    let mut held = snapshot(day, &figures);
    for (position, (_, name, _)) in held.positions.iter_mut().zip(rows) {
        position.name = Some((*name).into());
    }
    held
}

#[test]
fn a_name_that_does_not_show_a_company_is_unknown() {
    for name in [
        "VanEck Semiconductor",
        "Clean Water Leaders",
        "AB Disruptors",
        "Invesco Physical Gold PLC",
        "Northern Growth Investment Trust plc",
    ] {
        let exposure = now(&holding(&[("ONE", name, 60), ("IVZ", "Invesco Ltd.", 40)]));
        assert_eq!(exposure.unknown, [(symbol("ONE"), dec!(0.6))], "{name}");
    }
}

#[test]
fn a_plain_name_is_a_company_once_a_fund_lists_it_in_a_sector() {
    let mut me = holding(&[("NFLX", "Netflix", 100)]);
    assert_eq!(now(&me).coverage(), dec!(0));
    let mut fund = holdings(&[("NFLX", 100)]);
    fund.securities[0].sector = Some("Communication".into());
    me.publish("NOT HELD", "2026-03-01", &fund);
    assert_eq!(now(&me).coverage(), dec!(1));
}

#[test]
fn share_classes_are_one_company_and_namesakes_are_two() {
    for (one, other, count) in [
        (("GOOG", "ALPHABET INC CLASS C"), ("GOOGL", "Alphabet Inc"), 1),
        (("BRK.A", "Berkshire Hathaway Inc"), ("BRK/B", "BERKSHIRE HATHAWAY INC CL B"), 1),
        (("VOW.DE", "Volkswagen AG St"), ("VOW3.DE", "VOLKSWAGEN AG VZ"), 1),
        (("US02079K1079", "ALPHABET INC C"), ("US02079K3059", "ALPHABET INC A"), 1),
        (("FBNC", "First Bancorp"), ("FBP", "First BanCorp"), 2),
        (("MRK", "Merck & Co Inc"), ("MRK.DE", "Merck KGaA"), 2),
        (("CCL", "CARNIVAL CORP"), ("CCL.B", "CCL INDUSTRIES INC CLASS B"), 2),
        (("GOOGL", "ALPHABET INC CL A"), ("GOOG", "Alphabet"), 1),
        (("FOX", "Fox Corp"), ("FOXF", "Fox Factory Holding Corp"), 2),
    ] {
        let exposure = now(&holding(&[(one.0, one.1, 60), (other.0, other.1, 40)]));
        let largest = if count == 1 { dec!(1) } else { dec!(0.6) };
        assert_eq!(
            (exposure.companies.len(), companies(&exposure)[0].1),
            (count, largest),
            "{one:?}"
        );
    }
}

#[test]
fn a_german_share_is_not_the_american_company_with_its_ticker_and_an_irish_one_can_be() {
    let cases = [
        ("DTE", "DE0005557508", "Deutsche Telekom AG", "DTE ENERGY", dec!(0.5)),
        ("MRK", "DE0006599905", "Merck KGaA", "MERCK & CO INC", dec!(0.5)),
        ("ETN", "IE00B8KQN827", "Eaton Corp plc", "EATON PLC", dec!(0.55)),
    ];
    for (ticker, isin, name, in_fund, exposure) in cases {
        let mut me = Desk::new(1);
        let mut held = named_snapshot("2026-03-01", &[(ticker, name, 50), ("IVV", "Fund", 50)]);
        held.positions[0].isin = Some(isin.into());
        me.add(&held);
        let mut fund = holdings(&[(ticker, 10)]);
        fund.securities[0].name = Some(in_fund.into());
        fund.securities[0].market = Some("US".into());
        me.publish("IVV", "2026-03-01", &fund);
        assert_eq!(now(&me).of_company(&symbol(ticker)), exposure, "{name}");
    }
}

#[test]
fn a_company_is_found_under_any_class_and_changing_class_is_no_move() {
    let mut me = holding(&[("GOOGL", "Alphabet Inc", 20), ("FUND", "A fund", 80)]);
    me.publish("FUND", "2026-03-01", &holdings(&[("GOOG", 25), ("KO", 75)]));
    let exposure = now(&me);
    assert_eq!(companies(&exposure)[1], ("GOOGL".into(), dec!(0.4)));
    assert_eq!(exposure.of_company(&symbol("GOOG")), dec!(0.4));

    me.add(&named_snapshot("2026-03-02", &[("GOOG", "Alphabet Inc", 20), ("FUND", "A fund", 80)]));
    let shift = exposure::shift(&Figure::Comparable(exposure), &Figure::Comparable(now(&me)));
    assert!(shift.value().unwrap().companies.iter().all(|(_, by)| by.is_zero()));
}

#[test]
fn a_company_is_found_by_its_name_and_a_typo_is_unknown() {
    let mut me = holding(&[("SOLD", "Sold Industries Inc", 100)]);
    me.add(&named_snapshot(
        "2026-03-02",
        &[
            ("NVDA", "NVIDIA CORP", 40),
            ("VOW", "Volkswagen AG", 20),
            ("VOW3", "Volkswagen AG Vz", 10),
            ("GD", "General Dynamics Corp", 10),
            ("GM", "General Motors Co", 10),
            ("FUND", "A fund", 10),
        ],
    ));
    me.publish("FUND", "2026-03-01", &holdings(&[("KO", 100)]));
    let exposure = now(&me);
    let meant = |typed| me.view().company_in(&exposure, &symbol(typed));
    for (typed, listed) in [
        ("NVIDIA", "NVDA"),
        ("Nvidia Corporation", "NVDA"),
        ("VOW3", "VOW"),
        ("General Motors", "GM"),
        ("SOLD", "SOLD"),
        ("Sold Industries", "SOLD"),
    ] {
        assert_eq!(meant(typed), Figure::Comparable(symbol(listed)), "{typed}");
    }
    for typed in ["NVDIA", "FUND"] {
        assert_eq!(meant(typed), Figure::missing(Caveat::NoSuchCompany(symbol(typed))));
    }
    assert!(matches!(meant("General").caveats(), [Caveat::SeveralCompanies(..)]));
    assert_eq!(exposure.sector_named("energie"), Figure::Comparable("Energy".into()));
    assert_eq!(exposure.sector_named("Enrgy").value(), None);
}

#[test]
fn a_hong_kong_ticker_is_the_same_with_any_zeros() {
    let padded = holdings(&[("09992.HK", 60), ("00700.HK", 40)]);
    let short = holdings(&[("9992.HK", 50), ("0700.HK", 50)]);
    let mut bare = holdings(&[("9992", 50), ("700", 50)]);
    let me = Desk::new(1);
    let overlap = |other| me.view().overlap(&padded, other).map(|overlap| overlap.total);
    assert_eq!(overlap(&short), Figure::Comparable(dec!(0.9)));
    bare.securities[0].market = Some("JP".into());
    bare.securities[1].market = Some("CN".into());
    assert_eq!(overlap(&bare), Figure::Comparable(dec!(0.4)));
}

#[test]
fn thousands_of_bonds_under_one_ticker_stay_apart_and_match_by_code() {
    let mut bonds = holdings(&[("T", 0); 5000]);
    for (number, bond) in bonds.securities.iter_mut().enumerate() {
        bond.cusip = Some(format!("{number:09}"));
        bond.weight = dec!(0.0002);
    }
    let overlap = Desk::new(1).view().overlap(&bonds, &bonds);
    assert_eq!(overlap.value().map(|it| (it.shared.len(), it.total)), Some((5000, dec!(1))));
}

#[test]
fn funds_that_all_hold_one_another_still_add_up_to_the_whole() {
    let tickers: Vec<_> = (0..40).map(|number| format!("F{number}")).collect();
    let mut rows: Vec<_> = tickers.iter().map(|ticker| (ticker.as_str(), 1)).collect();
    rows.push(("KO", 60));
    let mut me = holding(&[("F0", "A fund", 100)]);
    for ticker in &tickers {
        me.publish(ticker, "2026-03-01", &holdings(&rows));
    }
    let exposure = now(&me);
    assert_eq!(exposure.of_company(&symbol("KO")), dec!(1) - dec!(0.0256));
    assert_eq!(exposure.unknown_share(), dec!(0.0256));
}
