//! What the user thinks that a share is worth, and the price against that.

use rust_decimal::{Decimal, dec};

use super::desk::*;
use crate::{
    appraisal::{Appraisal, Gap, Outside, Scenario},
    decision::Rating,
    prices::TypedPrice,
    split::Split,
    transaction::{Security, Transaction, TransactionKind},
    trust::Role,
    *,
};

fn money(amount: impl Into<Decimal>, currency: &str) -> Money {
    Money { amount: amount.into(), currency: currency.parse().unwrap() }
}

fn one_value(desk: &Desk, value: Money) -> Appraisal {
    Appraisal::new(symbol("ETN"), desk.today(), value, "Backlog converts".into())
}

fn range(desk: &Desk, [bear, base, bull]: [i64; 3]) -> Appraisal {
    let case = |value: i64| Scenario::new(value.into(), dec!(0.25));
    one_value(desk, money(base, "USD")).between(case(bear), case(bull))
}

fn appraise(desk: &mut Desk, values: [i64; 3]) -> Digest {
    let appraisal = range(desk, values);
    desk.write(|act| act.appraise(&appraisal))
}

fn type_price(desk: &mut Desk, price: Money) {
    let price = TypedPrice::new(symbol("ETN"), desk.today(), price);
    desk.write(|act| act.type_price(&price));
}

fn next_day_at(desk: &mut Desk, price: i64) {
    type_price(desk.wait(1), money(price, "USD"));
}

fn gap(desk: &Desk) -> Gap {
    desk.view().value_gap(&symbol("ETN")).unwrap()
}

fn upside(desk: &Desk) -> Option<Decimal> {
    gap(desk).upside.value().map(|upside| upside.round_dp(3))
}

fn purchase(desk: &Desk, quantity: i64, price: i64) -> Transaction {
    let kind = TransactionKind::Purchase;
    let mut row = Transaction::new("Main".into(), desk.today(), kind, Currency::USD);
    row.security = Some(Security::new(symbol("ETN")));
    row.quantity = Some(quantity.into());
    row.price = Some(price.into());
    row
}

#[test]
fn three_scenarios_expect_their_weighted_mean() {
    let mut desk = Desk::new(1);
    appraise(&mut desk, [290, 430, 555]);
    assert_eq!(gap(&desk).worth.expected, money(dec!(426.25), "USD"));
    assert_eq!(upside(&desk), None, "there is no price yet");

    desk.quote("ETN", &[("2026-02-27", "370"), ("2026-03-02", "372")]);
    assert_eq!(upside(&desk), Some(dec!(0.146)));
    assert_eq!(gap(&desk).breach, None);
}

#[test]
fn an_appraisal_that_makes_no_sense_is_refused() {
    let mut desk = Desk::new(1);
    let sound = range(&desk, [290, 430, 555]);
    let bear = |value, probability| Some(Scenario::new(value, probability));
    for unsound in [
        Appraisal { bear: bear(dec!(431), dec!(0.25)), ..sound.clone() },
        Appraisal { bear: bear(dec!(290), dec!(0.8)), ..sound.clone() },
        Appraisal { bear: bear(dec!(290), Decimal::MIN), ..sound.clone() },
        Appraisal { bear: bear(dec!(-1), dec!(0.25)), ..sound.clone() },
        Appraisal { bear: None, ..sound.clone() },
        Appraisal { why: " ".into(), ..sound.clone() },
        Appraisal { date: date("2026-03-09"), ..sound.clone() },
        one_value(&desk, money(Decimal::MAX, "USD")),
    ] {
        assert!(desk.attempt(|act| act.appraise(&unsound)).is_err(), "{unsound:?}");
    }
}

#[test]
fn each_is_kept_beside_the_last_and_undo_brings_that_back() {
    let mut desk = Desk::new(1);
    appraise(&mut desk, [100, 200, 300]);
    let second = appraise(desk.wait(3), [200, 300, 400]);
    assert_eq!(desk.view().worths(&symbol("ETN")).len(), 2);
    assert_eq!(gap(&desk).worth.expected.amount, dec!(300));
    assert_eq!(desk.days_ago(1).worths(&symbol("ETN")).len(), 1);

    desk.write(|act| act.undo(&[second]));
    assert_eq!(gap(&desk).worth.expected.amount, dec!(200));
}

#[test]
fn an_edit_is_no_change_of_mind_and_an_erased_one_is_gone() {
    let mut desk = Desk::new(1);
    let first = appraise(&mut desk, [100, 200, 300]);
    let mended = range(&desk, [100, 220, 300]);
    let second = desk.write(|act| act.correct(first, &mended, None));
    assert_eq!(gap(&desk).worth.expected.amount, dec!(210));
    assert!(desk.view().reappraisals().is_empty());
    assert!(desk.view().search("backlog", 5).total > 0);

    desk.write(|act| act.erase(&[first, second], &[], "Private"));
    assert_eq!(desk.view().value_gap(&symbol("ETN")), None);
}

#[test]
fn an_agents_appraisal_is_never_the_users_value() {
    let (mut me, mut agent) = (Desk::new(1), Desk::new(2));
    appraise(&mut me, [290, 430, 555]);
    appraise(agent.wait(1), [10, 20, 30]);
    me.wait(2).meet(&agent, Role::Agent);
    next_day_at(&mut me, 372);
    assert_eq!(me.view().all::<Appraisal>().held.len(), 2);
    assert_eq!(upside(&me), Some(dec!(0.146)));
    assert!(me.view().breaches().is_empty() && me.view().reappraisals().is_empty());
}

#[test]
fn a_split_restates_an_earlier_appraisal_and_raises_no_warning() {
    let mut desk = Desk::new(1);
    appraise(&mut desk, [290, 430, 555]);
    next_day_at(&mut desk, 372);
    let date = desk.wait(1).today();
    let split = Split { symbol: symbol("ETN"), date, new: dec!(2), old: dec!(1) };
    desk.write(|act| act.record_split(&split));
    next_day_at(&mut desk, 186);

    let Gap { worth, breach, .. } = gap(&desk);
    assert_eq!((worth.expected.amount, worth.has_split, breach), (dec!(213.125), true, None));
    assert_eq!(upside(&desk), Some(dec!(0.146)));
    let pack = desk.pack(pack::Subject::Holding(symbol("ETN")));
    assert!(pack.contains("after_splits_since: 213.12 USD, bear 145"), "{pack}");
    let history = desk.view().price_history(&symbol("ETN"));
    assert!(history.value().unwrap().prices.values().all(|price| *price == dec!(186)));
}

#[test]
fn pence_compare_with_pounds_and_another_currency_needs_a_rate() {
    let mut desk = Desk::new(1);
    let in_pence = one_value(&desk, money(1200, "GBp"));
    desk.write(|act| act.appraise(&in_pence));
    type_price(&mut desk, money(10, "GBP"));
    assert_eq!(upside(&desk), Some(dec!(0.2)));

    type_price(desk.wait(1), money(10, "EUR"));
    assert_eq!(upside(&desk), None);
    desk.exchange("GBP", &[("2026-03-03", "0.8")]);
    assert_eq!(upside(&desk), Some(dec!(0.5)));
}

#[test]
fn the_users_own_trades_and_statements_give_prices() {
    let mut desk = Desk::new(1);
    let row = purchase(&desk, 5, 300);
    desk.write(|act| act.type_transaction(&row, None, None));
    let statement = snapshot("2026-02-02", &[("ETN", 10, 280)]);
    desk.add(&snapshot::Snapshot { account: "Pension".into(), ..statement });

    let history = desk.view().price_history(&symbol("ETN")).value().cloned().unwrap();
    assert_eq!(history.prices.into_values().collect::<Vec<_>>(), [dec!(280), dec!(300)]);
    assert_eq!((history.has_closes, history.fills.len()), (false, 1));
}

#[test]
fn a_price_from_long_before_the_appraisal_raises_no_warning() {
    let mut desk = Desk::new(1);
    next_day_at(&mut desk, 100);
    appraise(desk.wait(400), [290, 430, 555]);
    assert_eq!(gap(&desk).breach, None);
    assert_eq!(gap(&desk).upside.status(), "qualified");
    next_day_at(&mut desk, 100);
    assert_eq!(gap(&desk).breach.unwrap().outside, Outside::BelowBear);
}

#[test]
fn a_change_of_mind_says_whether_it_followed_the_price() {
    let mut desk = Desk::new(1);
    for (price, value) in [(100, 120), (110, 130), (120, 130), (130, 125), (130, 140)] {
        next_day_at(&mut desk, price);
        appraise(&mut desk, [value, value, value]);
    }
    let changes = desk.view().reappraisals();
    let followed: Vec<_> = changes.iter().map(|change| change.followed_price()).collect();
    assert_eq!(followed, [Some(true), Some(false), None]);
}

#[test]
fn a_warning_waits_until_it_is_answered_and_an_answer_covers_one_spell() {
    for seed in 0..12 {
        let mut random = fastrand::Rng::with_seed(seed);
        let mut desk = Desk::new(1);
        let (mut price, mut bounds) = (100, (80, 120));
        next_day_at(&mut desk, price);
        appraise(&mut desk, [80, 100, 120]);
        let side = |price: i64, (bear, bull): (i64, i64)| (price < bear, price > bull);
        let mut is_answered = false;
        let mut key = None;
        for _ in 0..25 {
            let mut is_new_spell = false;
            match random.u8(..5) {
                0 => {
                    desk.decide("ETN", Rating::Hold);
                    is_answered = true;
                }
                1 => {
                    bounds = (random.i64(60..100), random.i64(100..140));
                    appraise(&mut desk, [bounds.0, 100, bounds.1]);
                    is_new_spell = true;
                }
                _ => {
                    let next = random.i64(50..150);
                    is_new_spell = side(next, bounds) != side(price, bounds);
                    price = next;
                    next_day_at(&mut desk, price);
                }
            }
            is_answered &= !is_new_spell;
            let is_outside = side(price, bounds) != (false, false);
            let waits = usize::from(is_outside && !is_answered);
            assert_eq!(desk.view().breaches().len(), waits, "seed {seed}");
            let now = gap(&desk).breach.map(|breach| breach.key());
            assert_eq!(now.is_some(), is_outside, "seed {seed}");
            assert!(now.is_none() || (now != key) == is_new_spell, "seed {seed}");
            key = now;
        }
    }
}
