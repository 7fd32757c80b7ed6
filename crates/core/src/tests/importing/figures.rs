//! Figures that must not mislead, and values that must not be accepted.

use super::*;
use crate::{
    figure::{Caveat, Figure},
    reported::Discrepancy,
    returns::{chain, modified_dietz},
};

#[test]
fn a_deposit_on_a_day_with_two_snapshots_counts_once_where_the_total_shows_it() {
    for (at_midday, expected) in [(1500, [500, 0, 0]), (1000, [0, 500, 0])] {
        let mut me = Desk::new(1);
        let midday = Snapshot { cutoff: Some("11:00 ET".into()), ..cash("2025-02-01", at_midday) };
        let all =
            [cash("2024-12-31", 1000), midday, cash("2025-02-01", 1500), cash("2025-03-01", 1500)];
        all.iter().for_each(|one| _ = me.add(one));
        import(&mut me, "quarter", quarter);
        let compare = |from: usize, to: usize| me.view().compare(&all[from], &all[to]);
        let net = [0, 1, 2].map(|at| compare(at, at + 1).net_flows.value().unwrap().amount);
        assert_eq!(net, expected.map(Decimal::from));
        for (from, to) in [(0, 2), (0, 3), (1, 3)] {
            assert_eq!(compare(from, to).gain.value().unwrap().amount, dec!(0));
        }
    }
}

#[test]
fn a_return_on_almost_no_average_capital_is_qualified() {
    let (start, end) = (date("2026-01-01"), date("2026-01-31"));
    let thin = modified_dietz((start, dec!(1)), (end, dec!(10_037)), &[(end, dec!(10_000))]);
    assert_eq!((thin.value().unwrap().rate, &thin.caveats()[0]), (dec!(36), &Caveat::ThinCapital));
    let usual = modified_dietz((start, dec!(1000)), (end, dec!(3037)), &[(end, dec!(2000))]);
    assert_eq!(usual.caveats(), [Caveat::Approximation]);
}

#[test]
fn what_is_too_large_or_small_to_work_out_is_no_total_loss() {
    let (start, end) = (date("2026-01-01"), date("2026-01-31"));
    let flows = [(end, Decimal::MAX); 2];
    let vast = modified_dietz((start, dec!(1)), (end, dec!(1)), &flows);
    assert_eq!(vast, Figure::Unavailable(vec![Caveat::Overflow]));
    assert_eq!(chain([dec!(-0.99999999999999999999); 2]), None);
    assert_eq!(chain([dec!(-1), dec!(0.5)]), Some(dec!(-1)));
}

#[test]
fn an_agents_alpha_is_at_odds_only_over_the_same_days_and_benchmark() {
    // Priors measures +5% against a flat benchmark, from 3 to 8 March.
    let discrepancies = |raw, days, resolved_on: Option<&str>| {
        let mut me = Desk::new(1);
        let reported = Reported {
            raw: Some(raw),
            alpha: Some(dec!(-0.02)),
            days: Some(days),
            resolved_on: resolved_on.map(date),
            reflection: Some("The call was wrong.".into()),
        };
        let call =
            Logged { date: Some(me.today()), reported: Some(reported), ..logged("Buy", None) };
        me.write(|act| log(act, &[call]));
        me.wait(9).market("SPY", [100; 8]);
        me.market("A", [100, 100, 100, 100, 100, 100, 100, 105]);
        let view = me.view();
        assert_eq!(view.calls()[0].settled().unwrap().window.alpha(), dec!(0.05));
        view.calls()[0].discrepancies()
    };
    let same = discrepancies(dec!(-0.02), 5, Some("2026-03-08"));
    assert!(matches!(same[..], [Discrepancy::Reflection { .. }, Discrepancy::Alpha(..)]));
    assert_eq!(discrepancies(dec!(0.05), 5, Some("2026-03-08")), []);
    assert_eq!(discrepancies(dec!(-0.02), 3, Some("2026-03-08")), []);
    assert_eq!(discrepancies(dec!(-0.02), 5, Some("2026-03-07")), []);
    assert_eq!(discrepancies(dec!(-0.02), 5, None), []);
}

#[test]
fn a_typed_snapshot_refuses_what_cannot_be_and_takes_a_short() {
    let mut me = Desk::new(1);
    let mut refusal = |typed: &Snapshot| {
        me.attempt(|act| act.type_snapshot(typed, None, None)).err().map(|why| why.to_string())
    };
    assert!(
        refusal(&snapshot("2026-01-05", &[("A", 1, -5)])).unwrap().contains("price below zero")
    );
    assert!(refusal(&snapshot("0026-01-05", &[("A", 1, 5)])).unwrap().contains("Check the year"));
    let mut long = snapshot("2026-01-05", &[("A", 1, 5)]);
    long.positions[0].value = Some(dec!(-5));
    assert!(refusal(&long).unwrap().contains("value below zero"));
    assert_eq!(
        refusal(&snapshot("2026-01-05", &[("A", -1, 5), ("B", 1, 0), ("Cash", 1, -9)])),
        None
    );
}

#[test]
fn each_of_many_trades_is_explained_by_a_decision_on_its_own_symbol() {
    let mut me = Desk::new(1);
    let tickers: Vec<_> = (0..1000).map(|number| format!("T{number}")).collect();
    for (day, quantity, skipped) in [("2026-02-01", 10, 1), ("2026-03-02", 20, 0)] {
        let rows: Vec<_> = tickers[skipped..].iter().map(|it| (&it[..], quantity, 5)).collect();
        me.add(&snapshot(day, &rows));
    }
    me.decide("T7", Rating::Buy);
    me.decide("T8", Rating::Sell);
    let view = me.view();
    let trades = view.unexplained_trades();
    assert!(trades.len() == 999 && trades.iter().all(|trade| trade.symbol != symbol("T7")));
    assert_eq!(
        tickers.iter().filter(|it| view.newly_held(&symbol(it))).collect::<Vec<_>>(),
        ["T0"]
    );
}
