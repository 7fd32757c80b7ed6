use rust_decimal::{Decimal, dec};

use super::desk::*;
use crate::{
    comparison::{Comparison, Presence},
    figure::{Caveat, Figure},
    returns::modified_dietz,
    snapshot::Snapshot,
};

fn without_flows(old: &Snapshot, new: &Snapshot) -> Comparison {
    Desk::new(1).view().compare_given(old, new, Figure::Comparable(Vec::new()))
}

fn rate(comparison: &Comparison) -> Figure<Decimal> {
    comparison.rate_of_return.clone().map(|dietz| dietz.rate.round_dp(6))
}

#[test]
fn a_million_to_one_point_one_is_ten_percent_only_once_flows_are_confirmed_absent() {
    let mut me = Desk::new(1);
    let (old, new) = (
        snapshot("2026-01-01", &[("Cash", 1, 1_000_000)]),
        snapshot("2026-01-22", &[("Cash", 1, 1_100_000)]),
    );
    let unknown = me.view().compare(&old, &new);
    assert_eq!((unknown.days, unknown.value_change.value().unwrap().amount), (21, dec!(100_000)));
    assert_eq!(rate(&unknown), Figure::Unavailable(vec![Caveat::FlowsUnknown]));
    assert_eq!(unknown.gain.value(), None);

    me.write(|act| act.state_flows(&old, &new, &[]));
    assert_eq!(rate(&me.view().compare(&old, &new)), Figure::Comparable(dec!(0.1)));
}

#[test]
fn typed_flows_give_an_approximate_return_and_can_be_restated() {
    let mut me = Desk::new(1);
    let (old, new) = (
        snapshot("2020-05-31", &[("Cash", 1, 100_000)]),
        snapshot("2020-06-30", &[("Cash", 1, 135_000)]),
    );
    let twice = (date("2020-06-11"), dec!(10_000));
    me.write(|act| act.state_flows(&old, &new, &[(date("2020-06-06"), dec!(-2000)), twice, twice]));
    let comparison = me.view().compare(&old, &new);
    assert_eq!(rate(&comparison), Figure::Qualified(dec!(0.153061), vec![Caveat::Approximation]));
    assert_eq!(comparison.gain.value().unwrap().amount, dec!(17_000));

    me.write(|act| act.state_flows(&old, &new, &[twice]));
    assert_eq!(me.view().compare(&old, &new).net_flows.value().unwrap().amount, dec!(10_000));
    assert!(me.attempt(|act| act.state_flows(&old, &new, &[(old.date, dec!(1))])).is_err());
}

#[test]
fn coverage_must_reach_across_the_whole_period_without_a_gap() {
    let mut me = Desk::new(1);
    let [a, b, c, d] = ["2026-01-01", "2026-01-10", "2026-01-11", "2026-02-01"]
        .map(|day| snapshot(day, &[("A", 1, 9)]));
    me.write(|act| act.state_flows(&a, &b, &[]));
    me.write(|act| act.state_flows(&c, &d, &[]));
    assert_eq!(rate(&me.view().compare(&a, &d)).value(), None);
    me.write(|act| act.state_flows(&b, &c, &[]));
    assert_eq!(rate(&me.view().compare(&a, &d)), Figure::Comparable(dec!(0)));
}

#[test]
fn with_no_average_capital_there_is_no_return() {
    let dietz = modified_dietz(
        (date("2015-12-31"), dec!(1000)),
        (date("2016-02-09"), dec!(250)),
        &[(date("2016-01-05"), dec!(-1200))],
    );
    assert_eq!(dietz, Figure::Unavailable(vec![Caveat::NoCapital]));
}

#[test]
fn across_currencies_values_are_unavailable_but_weights_compare() {
    let old = snapshot("2026-01-01", &[("A", 1, 50), ("Cash", 1, 50)]);
    let new = Snapshot {
        currency: "EUR".parse().unwrap(),
        ..snapshot("2026-02-01", &[("A", 1, 75), ("Cash", 1, 25)])
    };
    let comparison = without_flows(&old, &new);
    assert!(matches!(comparison.value_change.caveats(), [Caveat::NoRate(..), Caveat::NoRate(..)]));
    let position = &comparison.positions[0];
    assert_eq!((position.value.value(), position.price.value()), (None, None));
    assert_eq!(position.weight, Figure::Comparable(dec!(0.25)));
}

#[test]
fn absence_from_an_incomplete_snapshot_is_not_a_sale() {
    let old = snapshot("2026-01-01", &[("A", 1, 50), ("B", 1, 50)]);
    let new = snapshot("2026-02-01", &[("A", 1, 60)]);
    assert_eq!(without_flows(&old, &new).positions[0].presence, Presence::Closed);

    let comparison = without_flows(&old, &Snapshot { complete: false, ..new });
    assert_eq!(comparison.value_change, Figure::Unavailable(vec![Caveat::Incomplete]));
    let [a, b] = &comparison.positions[..] else { panic!() };
    assert_eq!((a.value.value().unwrap().amount, a.weight.value()), (dec!(10), None));
    assert_eq!(
        (b.presence, b.quantity.value(), b.value.value()),
        (Presence::NotObserved, None, None)
    );
}

#[test]
fn another_method_or_cutoff_qualifies_and_another_account_does_not_compare() {
    let (old, new) =
        (snapshot("2026-01-01", &[("A", 1, 50)]), snapshot("2026-02-01", &[("A", 1, 60)]));
    let midday =
        Snapshot { cutoff: Some("12:00 ET".into()), valuation: Some("bid".into()), ..new.clone() };
    let comparison = without_flows(&old, &midday);
    assert_eq!(
        rate(&comparison),
        Figure::Qualified(dec!(0.2), vec![Caveat::MethodsDiffer, Caveat::CutoffsDiffer])
    );
    assert_eq!(comparison.positions[0].quantity, Figure::Comparable(dec!(0)));
    let other = without_flows(&old, &Snapshot { account: "Other".into(), ..new });
    assert_eq!(other.value_change, Figure::Unavailable(vec![Caveat::AccountsDiffer]));
}

#[test]
fn two_share_classes_are_two_instruments() {
    let (old, mut new) =
        (snapshot("2026-01-01", &[("A", 1, 50)]), snapshot("2026-02-01", &[("A", 1, 60)]));
    new.positions[0].share_class = Some("B".into());
    let changes: Vec<_> = without_flows(&old, &new)
        .positions
        .iter()
        .map(|p| (p.presence, p.price.value().copied()))
        .collect();
    assert_eq!(changes, [(Presence::Opened, None), (Presence::Closed, None)]);
}

#[test]
fn inverse_moves_of_quantity_and_price_are_a_possible_split() {
    let is_split = |old: (i64, i64), new: (i64, i64)| {
        let comparison = without_flows(
            &snapshot("2026-01-01", &[("A", old.0, old.1)]),
            &snapshot("2026-02-01", &[("A", new.0, new.1)]),
        );
        comparison.positions[0].price.caveats() == [Caveat::PossibleSplit]
    };
    assert!(
        is_split((10, 1000), (100, 130))
            && is_split((100, 5), (10, 48))
            && is_split((10, 300), (15, 205))
    );
    assert!(
        !is_split((10, 100), (20, 97))
            && !is_split((10, 100), (10, 50))
            && !is_split((8, 100), (10, 100))
    );
}

#[test]
fn pence_are_hundredths_and_a_foreign_position_leaves_no_total() {
    let mut held =
        Snapshot { currency: "GBP".parse().unwrap(), ..snapshot("2026-01-01", &[("A", 200, 350)]) };
    held.positions[0].currency = "GBp".parse().ok();
    let total = |held: &Snapshot| Desk::new(1).view().valuation(held).total;
    assert_eq!(total(&held).value().unwrap().amount, dec!(700));
    held.positions[0].currency = "USD".parse().ok();
    assert!(matches!(total(&held).caveats(), [Caveat::NoRate(..)]));
}

#[test]
fn the_largest_and_smallest_numbers_do_not_overflow() {
    let mut old = snapshot(
        "2026-01-01",
        &[("A", 1, 1), ("B", 999_999_999_999_999_999, 999_999_999_999_999_999)],
    );
    let new = snapshot("2026-02-01", &[("A", 999_999_999_999_999_999, 1)]);
    assert_eq!(without_flows(&old, &new).value_change.value(), None);
    old.positions.pop();
    old.positions[0].quantity = Some(dec!(0.000000000000000000000000001));
    assert_eq!(without_flows(&old, &new).rate_of_return.value(), None);
}

#[test]
fn a_recorded_split_makes_quantity_and_price_comparable() {
    let mut me = Desk::new(1);
    let (old, new) =
        (snapshot("2026-01-01", &[("A", 10, 300)]), snapshot("2026-02-01", &[("A", 15, 220)]));
    let (shares, per) = me.view().compare(&old, &new).positions[0]
        .possible_split
        .and_then(crate::split::Split::likely_ratio)
        .unwrap();
    assert_eq!((shares, per), (dec!(3), dec!(2)));
    me.write(|act| {
        act.record_split(&crate::split::Split {
            symbol: symbol("A"),
            date: date("2026-01-15"),
            new: shares,
            old: per,
        })
    });
    let change = me.view().compare(&old, &new).positions.remove(0);
    assert_eq!(
        (change.quantity, change.price.map(|p| p.round_dp(6))),
        (Figure::Comparable(dec!(0)), Figure::Comparable(dec!(0.1)))
    );
}

#[test]
fn across_currencies_values_need_a_rate_at_most_five_days_old_for_each_date_and_name_it() {
    let mut me = Desk::new(1);
    let old = snapshot("2026-01-06", &[("A", 1, 125)]);
    let new =
        Snapshot { currency: "EUR".parse().unwrap(), ..snapshot("2026-02-07", &[("A", 1, 110)]) };
    me.exchange("USD", &[("2026-01-01", "1.25"), ("2026-02-01", "1.1")]);
    assert_eq!(me.view().compare(&old, &new).value_change.value(), None);
    me.exchange("USD", &[("2026-02-02", "1.1")]);
    let change = me.view().compare(&old, &new).value_change;
    assert_eq!(change.value().unwrap().amount, dec!(10));
    let mut reasons = change.reasons();
    reasons.sort();
    assert_eq!(
        reasons,
        [
            "1 USD was taken as 0.8 EUR, the rate of 2026-01-01.",
            "1 USD was taken as 0.909091 EUR, the rate of 2026-02-02."
        ]
    );
}

#[test]
fn positions_join_by_code_by_spelling_and_by_the_users_word() {
    let mut me = Desk::new(1);
    let mut old = snapshot("2026-01-01", &[("BRK/B", 1, 9), ("US30303M1027", 1, 9), ("OLD", 1, 9)]);
    let mut new = snapshot("2026-02-01", &[("BRK.B", 1, 9), ("META", 1, 9), ("NEW", 1, 9)]);
    old.positions[1].isin = Some("US30303M1027".into());
    new.positions[1].cusip = Some("30303M102".into());
    let held = |me: &Desk| {
        let changes = me.view().compare(&old, &new).positions;
        changes
            .iter()
            .filter(|p| p.presence == Presence::Held)
            .map(|p| p.symbol.to_string())
            .collect::<Vec<_>>()
    };
    assert_eq!(held(&me), ["BRK.B", "META"]);
    let link = |me: &Desk, from, to| crate::instrument::Instrument {
        same_as: Some(symbol(to)),
        ..me.view().instrument(&symbol(from))
    };
    let (forwards, backwards) = (link(&me, "OLD", "NEW"), link(&me, "NEW", "OLD"));
    me.write(|act| act.describe(&forwards));
    assert_eq!(held(&me), ["BRK.B", "META", "NEW"]);
    assert!(me.attempt(|act| act.describe(&backwards)).is_err());
}
