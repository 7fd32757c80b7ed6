//! What the user types, corrects or withdraws is their word, which no file overrides.

use super::*;

fn type_in(me: &mut Desk, row: &Transaction, seen: Option<Digest>) -> Result<Digest, Refusal> {
    me.attempt(|act| act.type_transaction(row, seen, None))
}

fn correct(me: &mut Desk, amount: i64, row: &Transaction) -> Digest {
    let seen = seen(me, amount);
    type_in(me, row, Some(seen)).unwrap()
}

#[test]
fn the_kind_gives_the_signs_and_a_missing_amount_is_worked_out() {
    let mut me = Desk::new(1);
    for kind in [Purchase, Sale] {
        let mut row = trade("2026-01-05", "KO", 100, 50);
        (row.kind, row.amount, row.fee) = (kind, None, Some(dec!(10)));
        type_in(&mut me, &row, None).unwrap();
    }
    type_in(&mut me, &cash("2026-01-06", Fee, 3), None).unwrap();
    type_in(&mut me, &cash("2026-01-07", Withdrawal, 20), None).unwrap();
    assert_eq!(amounts(&me), [-5010, 4990, -3, -20]);
    assert_eq!(rows(&me)[1].quantity, Some(dec!(-100)));
}

#[test]
fn what_cannot_have_happened_is_refused_with_the_cause() {
    let bought = || trade("2026-01-05", "KO", 1, 50);
    type Spoil = fn(&mut Transaction);
    let faults: [(Spoil, &str); 10] = [
        (|row| row.amount = Some(dec!(500)), "come to 50 USD"),
        (|row| row.security = None, "a symbol"),
        (|row| row.quantity = Some(Decimal::ZERO), "the quantity"),
        (|row| row.quantity = Some(dec!(-5)), "choose a sale"),
        (|row| (row.price, row.amount) = (None, None), "the price or the amount"),
        (|row| row.price = Some(dec!(-1)), "below zero"),
        (|row| row.date = date("2026-03-09"), "still to come"),
        (|row| row.account = " ".into(), "the account"),
        (|row| (row.amount, row.price_currency) = (None, "EUR".parse().ok()), "another currency"),
        (
            |row| (row.amount, row.quantity) = (None, Some(dec!(999_999_999_999_999_999))),
            "too large",
        ),
    ];
    for (spoil, cause) in faults {
        let mut row = bought();
        spoil(&mut row);
        let refusal = type_in(&mut Desk::new(1), &row, None).unwrap_err().to_string();
        assert!(refusal.contains(cause), "{refusal}");
    }
}

#[test]
fn an_equal_transaction_is_a_second_one_whether_typed_or_corrected() {
    let mut me = Desk::new(1);
    for row in [trade("2026-01-05", "KO", 1, 50), cash("2026-01-05", Deposit, 50)] {
        type_in(&mut me, &row, None).unwrap();
        type_in(&mut me, &row, None).unwrap();
    }
    type_in(&mut me, &trade("2026-01-05", "KO", 1, 51), None).unwrap();
    correct(&mut me, -51, &trade("2026-01-05", "KO", 1, 50));
    assert_eq!(amounts(&me), [50, 50, -50, -50, -50]);
}

#[test]
fn a_corrected_or_withdrawn_row_stays_so_when_a_file_has_it_again() {
    let mut me = Desk::new(1);
    let first = january().import(&mut me);
    correct(&mut me, -600, &trade("2026-01-05", "KO", 10, 61));
    correct(&mut me, 1000, &cash("2026-01-02", Deposit, 1100));
    let dividend = seen(&me, 5);
    me.write(|act| act.withdraw_transaction(dividend, None));

    let year = Export { name: "year.csv".into(), ..january() };
    let effect = year.effect(&me);
    assert_eq!((effect.new, effect.edited.len(), effect.in_other_files.len()), (0, 3, 0));
    let second = year.import(&mut me);
    undo(&mut me, first);
    assert_eq!(amounts(&me), [1100, -610]);
    undo(&mut me, second);
    assert_eq!(rows(&me), []);
}

#[test]
fn a_row_that_was_corrected_to_a_deposit_stays_one_while_a_file_has_the_row() {
    let mut me = Desk::new(1);
    let first = january().import(&mut me);
    correct(&mut me, 5, &cash("2026-01-20", Deposit, 6));
    let second = Export { name: "year.csv".into(), ..january() }.import(&mut me);
    undo(&mut me, first);
    assert_eq!(amounts(&me), [1000, -600, 6]);
    undo(&mut me, second);
    assert_eq!(rows(&me), []);
}

#[test]
fn a_correction_holds_against_the_copy_that_another_device_imported() {
    let mut me = Desk::new(1);
    me.believe("So that there is a journal to share");
    let mut phone = me.other_device(2);
    january().import(&mut me);
    january().import(&mut phone);
    correct(&mut me, -600, &trade("2026-01-05", "KO", 10, 61));
    correct(&mut me, 1000, &cash("2026-01-02", Deposit, 1100));
    me.meet(&phone, trust::Role::Me);
    assert_eq!(amounts(&me), [1100, -610, 5]);
}

#[test]
fn one_undo_takes_back_a_correction_even_of_the_kind() {
    let mut me = Desk::new(1);
    january().import(&mut me);
    let before = rows(&me);
    for (amount, row) in
        [(5, cash("2026-01-20", Deposit, 5)), (-600, trade("2026-01-06", "KO", 9, 60))]
    {
        let seen = seen(&me, amount);
        let written =
            me.write(|act| act.type_transaction(&row, Some(seen), None).map(|_| act.written()));
        assert!(rows(&me).contains(&row) && rows(&me).len() == 3);
        assert!(matches!(type_in(&mut me, &row, Some(seen)), Err(Refusal::Stale { .. })));
        me.write(|act| act.undo(&written));
        assert_eq!(rows(&me), before);
    }
}

#[test]
fn a_typed_trade_gives_way_to_the_same_order_in_fills_or_a_day_or_two_off() {
    let fills = [trade("2026-02-10", "KO", 6, 60), trade("2026-02-10", "KO", 4, 61)];
    for (typed_on, is_replaced) in
        [("2026-02-10", true), ("2026-02-13", true), ("2026-02-17", false)]
    {
        let mut me = Desk::new(1);
        me.write(|act| act.type_transaction(&trade(typed_on, "KO", 10, 60), None, None));
        Export::new("february.csv", &fills).import(&mut me);
        assert_eq!(rows(&me).len(), if is_replaced { 2 } else { 3 }, "{typed_on}");
    }
    let mut me = Desk::new(1);
    for day in ["2026-02-10", "2026-02-11", "2026-02-13"] {
        me.write(|act| act.type_transaction(&trade(day, "KO", 10, 60), None, None));
    }
    Export::new("february.csv", &fills).import(&mut me);
    assert_eq!(amounts(&me), [-244, -360, -600, -600]);

    for (typed, [first, second]) in [([10, 11], [11, 12]), ([12, 15], [14, 17])] {
        let mut me = Desk::new(1);
        let on = |day: u8, price| trade(&format!("2026-02-{day}"), "KO", 10, price);
        for day in typed {
            me.write(|act| act.type_transaction(&on(day, 60), None, None));
        }
        Export::new("february.csv", &[on(first, 61), on(second, 62)]).import(&mut me);
        assert_eq!(amounts(&me), [-610, -620]);
    }

    let mut me = Desk::new(1);
    Export::new("monday.csv", &[trade("2026-02-09", "KO", 10, 60)]).import(&mut me);
    assert_eq!(Export::new("tuesday.csv", &fills).effect(&me).in_other_files, []);
}
