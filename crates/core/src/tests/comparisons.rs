use rust_decimal::{Decimal, dec};

use super::desk::*;
use crate::{
    comparison::{Comparison, Presence, compare},
    figure::{Caveat, Figure},
    returns::modified_dietz,
    snapshot::Snapshot,
};

fn without_flows(old: &Snapshot, new: &Snapshot) -> Comparison {
    compare(old, new, Figure::Comparable(Vec::new()))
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
    assert!(matches!(comparison.value_change.caveats(), [Caveat::CurrenciesDiffer(..)]));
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
    assert_eq!(held.total().value().unwrap().amount, dec!(700));
    held.positions[0].currency = "USD".parse().ok();
    assert!(matches!(held.total().caveats(), [Caveat::Unvalued(_)]));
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
