use rust_decimal::{Decimal, dec};

use super::desk::*;
use crate::{
    figure::{Caveat, Figure},
    flow::{self, Coverage},
    prices::Fit,
    snapshot::Snapshot,
    *,
};

fn rounded(figure: &Figure<Decimal>) -> Option<Decimal> {
    figure.value().map(|value| value.round_dp(4))
}

#[test]
fn an_update_extends_a_series_only_if_the_shared_closes_agree() {
    let mut me = Desk::new(1);
    me.quote("A", &[("2026-01-05", "400.00"), ("2026-01-06", "10.1")]);
    let extends = |rows| matches!(me.view().fit(&listing("A"), &closes(rows)), Fit::Extends(..));
    assert!(extends(&[("2026-01-05", "400.04"), ("2026-01-06", "10.149")]));
    assert!(
        !extends(&[("2026-01-05", "400.05")])
            && !extends(&[("2026-01-06", "10.16")])
            && !extends(&[("2026-01-07", "10.1")])
    );

    me.quote("A", &[("2026-01-06", "10.1"), ("2026-01-07", "11")]);
    let before = me.journal.len();
    me.quote("A", &[("2026-01-05", "400"), ("2026-01-07", "11")]);
    assert_eq!(me.journal.len(), before);
    me.quote("A", &[("2026-01-07", "1.1"), ("2026-01-08", "1.2")]);
    let view = me.view();
    let lengths: Vec<_> = view
        .series(&symbol("A"))
        .iter()
        .map(|series| view.closes(series).value().unwrap().0.len())
        .collect();
    assert_eq!(lengths, [2, 3]);
    assert_eq!(
        view.closes_between(&symbol("A"), date("2026-01-05"), date("2026-01-20")).value(),
        None
    );
    assert_eq!(view.update_from(&symbol("A"), "A vendor"), Some(date("2026-01-07")));
}

#[test]
fn closes_are_asked_for_only_when_they_are_needed() {
    let mut me = Desk::new(1);
    me.quote("A", &[("2026-01-05", "1")]);
    let mut other = me.other_device(2);
    other.journal.loaded.clear();
    let view = other.view();
    let series = view.series(&symbol("A")).remove(0);
    assert!(view.wanted().is_empty());
    assert_eq!(view.closes(&series).caveats(), [Caveat::Loading]);
    let wanted = view.wanted()[0];
    other.journal.load(wanted, None);
    assert_eq!(other.view().closes(&series).caveats(), [Caveat::FileUnreadable]);
}

#[test]
fn rates_cross_through_their_base_and_a_repeat_adds_nothing() {
    let mut me = Desk::new(1);
    let quotes = rates::Quotes(
        [("USD", "1.2"), ("GBP", "0.8")]
            .map(|(code, rate)| (code.parse().unwrap(), closes(&[("2026-03-01", rate)])))
            .into(),
    );
    for _ in 0..2 {
        me.write(|act| act.add_rates("EUR".parse()?, "A bank", &quotes));
    }
    assert_eq!(me.journal.len(), 1);
    assert_eq!(
        rounded(&me.view().rate("GBp".parse().unwrap(), Currency::USD, date("2026-03-02"))),
        Some(dec!(0.015))
    );

    me.add(&snapshot("2026-03-01", &[("A", 1, 100)]));
    me.add(&Snapshot {
        account: "Pension".into(),
        currency: "GBP".parse().unwrap(),
        ..snapshot("2026-03-02", &[("A", 1, 200)])
    });
    let total = me.view().whole().unwrap().total;
    assert!(
        total.value().unwrap().amount == dec!(400)
            && total.caveats().contains(&Caveat::DatesDiffer)
    );
}

#[test]
fn overlapping_files_do_not_double_a_flow_and_two_alike_in_one_file_both_count() {
    let mut me = Desk::new(1);
    let hundred = |day| (date(day), Money { amount: dec!(100), currency: Currency::USD });
    let files = [
        ("2026-01-01", vec!["2026-01-05", "2026-01-20", "2026-01-20"]),
        ("2026-01-15", vec!["2026-01-20", "2026-01-20", "2026-02-03"]),
    ];
    for (from, days) in files {
        let coverage = Coverage {
            account: "Main".into(),
            from: date(from),
            until: date(from) + chrono::Days::new(30),
        };
        me.write(|act| {
            act.import_flows(
                &flow::numbered("Main", days.into_iter().map(hundred)),
                &coverage,
                &Source::file("a.csv"),
            )
        });
    }
    let compared = me
        .view()
        .compare(&snapshot("2025-12-31", &[("A", 1, 9)]), &snapshot("2026-02-14", &[("A", 1, 9)]));
    assert_eq!(compared.net_flows.value().unwrap().amount, dec!(400));
}

/// The value doubles, is doubled again by a deposit, and then falls by a quarter.
fn three_years() -> Desk {
    let mut me = Desk::new(1);
    let all = [
        ("2023-01-01", 500),
        ("2024-01-01", 2000),
        ("2024-12-31", 1500),
        ("2025-06-01", 9000),
        ("2025-07-01", 9900),
    ];
    let all = all.map(|(day, value)| snapshot(day, &[("Cash", 1, value)]));
    all.iter().for_each(|one| _ = me.add(one));
    me.write(|act| act.state_flows(&all[0], &all[2], &[(date("2024-01-01"), dec!(1000))]));
    me.write(|act| act.state_flows(&all[3], &all[4], &[]));
    me
}

#[test]
fn the_chain_of_returns_breaks_where_flows_are_unknown() {
    let me = three_years();
    let view = me.view();
    let performance = view
        .performance(&view.portfolio().accounts, (chrono::NaiveDate::MIN, chrono::NaiveDate::MAX));
    let [long, short] = &performance.stretches[..] else { panic!() };
    assert_eq!(
        (rounded(&long.time_weighted), rounded(&long.money_weighted)),
        (Some(dec!(0.5)), Some(dec!(0)))
    );
    assert_eq!(long.gain, Figure::Comparable(Money { amount: dec!(0), currency: Currency::USD }));
    assert_eq!(
        (performance.breaks[0].from, &performance.breaks[0].reasons[..]),
        (date("2024-12-31"), &[Caveat::FlowsUnknown][..])
    );
    assert_eq!(
        (&short.time_weighted, short.money_weighted.caveats()),
        (&Figure::Comparable(dec!(0.1)), &[Caveat::Annualised(30)][..])
    );
    assert!(matches!(long.benchmark.caveats(), [Caveat::NoPrices(..)]));
}

#[test]
fn had_i_bought_puts_the_same_money_into_the_benchmark_on_the_same_days() {
    let mut me = three_years();
    me.quote("SPY", &[("2022-12-30", "100"), ("2023-12-29", "125"), ("2024-12-31", "150")]);
    let view = me.view();
    let stretch = view
        .performance(&view.portfolio().accounts, (chrono::NaiveDate::MIN, chrono::NaiveDate::MAX))
        .stretches
        .remove(0);
    assert_eq!(stretch.benchmark, Figure::Comparable(dec!(0.5)));
    assert_eq!(stretch.had_i_bought.value().unwrap().amount, dec!(1950));
}

#[test]
fn accounts_combine_only_on_days_when_all_were_observed() {
    let mut me = three_years();
    let other = ["2025-06-01", "2025-06-15", "2025-07-01"]
        .map(|day| Snapshot { account: "Other".into(), ..snapshot(day, &[("Cash", 1, 9000)]) });
    other.iter().for_each(|one| _ = me.add(one));
    me.write(|act| act.state_flows(&other[0], &other[2], &[]));
    let view = me.view();
    let performance = view
        .performance(&view.portfolio().accounts, (chrono::NaiveDate::MIN, chrono::NaiveDate::MAX));
    assert_eq!(
        (performance.values.len(), &performance.stretches[0].time_weighted),
        (2, &Figure::Comparable(dec!(0.05)))
    );
}

#[test]
fn xirr_finds_a_known_rate_and_refuses_flows_of_one_sign() {
    let flows = [(date("2021-01-01"), dec!(-100)), (date("2023-01-01"), dec!(121))];
    assert_eq!(rounded(&returns::xirr(&flows)), Some(dec!(0.1)));
    assert_eq!(returns::xirr(&flows[..1]), Figure::Unavailable(vec![Caveat::NoRoot]));
}

#[test]
fn only_real_tickers_are_sent_to_a_price_service() {
    let mut me = Desk::new(1);
    me.add(&snapshot(
        "2026-03-01",
        &[
            ("KO", 1, 9),
            ("912797JG3", 1, 8),
            ("US0378331005", 1, 7),
            ("MY HOUSE", 1, 6),
            ("0700.HK", 1, 5),
        ],
    ));
    assert_eq!(me.view().wanted_prices().symbols, ["SPY", "KO", "0700.HK"].map(symbol));
}

#[test]
fn a_recent_day_needs_only_the_recent_ranges_and_the_one_before_them() {
    let mut me = Desk::new(1);
    let days = ["2016-01-04", "2018-01-03", "2020-01-03", "2026-01-05"];
    me.quote("A", &[(days[0], "1")]);
    for pair in days.windows(2) {
        me.quote("A", &[(pair[0], "1"), (pair[1], "1")]);
    }
    let view = me.view();
    let series = view.series(&symbol("A")).remove(0);
    let from = |day| view.closes_from(&series, date(day)).value().unwrap().span().unwrap().0;
    assert_eq!([from("2025-06-02"), from("2019-06-03")], [days[2], days[0]].map(date));
}

#[test]
fn closes_are_left_out_of_what_was_written_about_a_symbol() {
    use crate::timeline::Filter;
    let mut me = Desk::new(1);
    let decision = me.decide("ETN", decision::Rating::Buy);
    me.quote("ETN", &[("2026-01-02", "100")]);
    let listed = |filter| me.view().timeline(&filter, 9).items;
    let written = listed(Filter::mentioning(&symbol("ETN")));
    assert_eq!(Vec::from_iter(written.iter().map(|event| event.entry.digest())), [decision]);
    assert_eq!(listed(Filter { symbol: Some(symbol("ETN")), ..Filter::default() }).len(), 2);
}

#[test]
fn closes_that_go_on_in_another_series_are_not_said_to_be_lacking() {
    let mut me = Desk::new(1);
    me.quote("PWR", &[("2026-01-14", "100"), ("2026-02-13", "110")]);
    let march = [("2026-02-16", "111"), ("2026-03-02", "90")];
    assert!(me.view().fitting(&listing("PWR"), &closes(&march)).shares_no_day);
    me.quote("PWR", &march);
    let across = |me: &Desk| {
        me.view().closes_between(&symbol("PWR"), date("2026-01-14"), me.today()).map(drop)
    };
    let unjoined = crate::figure::Caveat::Unjoined(symbol("PWR"), date("2026-02-13"));
    assert_eq!(across(&me).caveats(), [unjoined]);

    let bridge = [("2026-02-13", "110"), ("2026-02-16", "111")];
    assert!(me.view().fitting(&listing("PWR"), &closes(&bridge)).joins);
    me.write(|act| {
        act.add_prices(&listing("PWR"), &closes(&bridge))?;
        act.came_from_unkept("bridge.csv")
    });
    assert!(across(&me).value().is_some());
}
