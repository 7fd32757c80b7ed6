use rust_decimal::dec;

use super::*;
use crate::figure::Caveat;

const TWO_PURCHASES: &str = "
    2026-02-23 buy KO 10 price=100
    2026-02-25 buy KO 10 price=110
    2026-02-26 dividend KO amount=21
    2026-02-27 sell KO -20 price=120";

fn with_closes(lines: &str) -> Desk {
    let mut desk = desk_with(lines);
    add_closes(
        &mut desk,
        "KO",
        Adjustment::Splits,
        &daily("2026-02-23", [100, 110, 121, 121, 120]),
    );
    desk
}

#[test]
fn the_time_weighted_return_chains_each_day_and_money_in_works_all_day() {
    let desk = with_closes(
        "2026-02-23 deposit amount=1000
         2026-02-23 buy KO 10 price=100
         2026-02-25 deposit amount=1100
         2026-02-26 withdrawal amount=-1100",
    );
    // 1100/1000, 2310/2200, (1210 + 1100)/2310 and 1200/1210.
    let found = returns(&desk);
    assert_eq!(
        (rate(&found.time_weighted), found.time_weighted.status()),
        (dec!(0.145455), "comparable")
    );
    assert_eq!(amount(&found.gain), dec!(200));

    let later = desk.view().returns(None, (date("2026-02-24"), date("2026-02-25"))).unwrap();
    assert_eq!((rate(&later.time_weighted), amount(&later.gain)), (dec!(0.05), dec!(110)));
}

#[test]
fn with_no_cash_rows_the_return_is_of_the_holdings_alone_and_says_so() {
    let desk = with_closes(TWO_PURCHASES);
    // 1100/1000, 2420/2200, 2441/2420 and 2400/2420.
    let found = returns(&desk);
    assert_eq!(rate(&found.time_weighted), dec!(0.210413));
    assert_eq!(found.time_weighted.caveats(), [Caveat::HoldingsAlone]);
    assert_eq!(amount(&found.gain), dec!(321));
    assert_eq!(owned(&desk).total.cash.status(), "unavailable");
}

#[test]
fn days_with_nothing_invested_are_skipped() {
    let desk = with_closes(&format!("{TWO_PURCHASES}\n2026-03-02 dividend KO amount=5"));
    assert_eq!(rate(&returns(&desk).time_weighted), dec!(0.210413));
    assert_eq!(amount(&returns(&desk).gain), dec!(326));
}

#[test]
fn the_money_weighted_return_needs_no_closes() {
    let desk = desk_with(
        "2025-03-02 deposit amount=1000
         2025-03-02 buy KO 10 price=100
         2026-03-02 sell KO -10 price=110",
    );
    assert_eq!(rate(&returns(&desk).money_weighted), dec!(0.1));
    assert_eq!(returns(&desk).time_weighted.status(), "unavailable");
}

#[test]
fn a_fee_on_a_deposit_is_a_loss() {
    let desk = desk_with(
        "2026-01-05 deposit amount=503.50
         2026-01-05 fee amount=-3.50",
    );
    assert_eq!(amount(&returns(&desk).gain), dec!(-3.5));
    assert_eq!(amount(&owned(&desk).total.charges), dec!(3.5));
}

#[test]
fn the_same_payments_are_followed_into_the_benchmark() {
    let mut desk = with_closes(
        "2026-02-23 deposit amount=1000
         2026-02-23 buy KO 10 price=100
         2026-02-25 deposit amount=500",
    );
    desk.quote("SPY", &[("2026-02-23", "100"), ("2026-02-25", "125"), ("2026-03-02", "150")]);
    let found = returns(&desk);
    assert_eq!((rate(&found.benchmark), amount(&found.had_i_bought)), (dec!(0.5), dec!(2100)));
    let last = found.points.last().unwrap();
    assert_eq!(
        (last.had_i_bought, last.value.amount),
        (found.had_i_bought.value().copied(), dec!(1700))
    );
}

#[test]
fn one_file_that_is_silent_on_cash_leaves_it_unknown_until_it_is_undone() {
    let mut desk = desk_with(WORKED_EXAMPLE);
    let before = (owned(&desk), returns(&desk));
    import(&mut desk, "Main", rows("2026-02-02 buy PEP 100 price=100"));
    assert!(returns(&desk).holdings_alone);
    assert_eq!(owned(&desk).without_cash, ["Main"]);

    let receipt = desk.view().imports(1).items[0].shown().digest();
    desk.write(|act| act.withdraw(receipt, None));
    assert_eq!((owned(&desk), returns(&desk)), before);
}

#[test]
fn spending_far_more_than_was_paid_in_qualifies_the_return() {
    let desk = with_closes(
        "2026-02-23 deposit amount=10
         2026-02-23 buy KO 10 price=100
         2026-02-27 sell KO -10 price=120",
    );
    assert_eq!(returns(&desk).time_weighted.caveats(), [Caveat::CashBelowZero("Main".into())]);
}

#[test]
fn a_cancelled_trade_never_happened() {
    let desk = desk_with(
        "2026-01-05 buy KO 10 price=50
         2026-01-06 buy KO 10 price=70
         2026-01-07 buy KO -10 price=70",
    );
    let held = holding(&desk, "KO");
    assert_eq!([&held.cost, &held.realised].map(amount), [dec!(500), dec!(0)]);
}

#[test]
fn an_excerpt_that_withdraws_more_than_it_has_is_of_the_holdings_alone() {
    let desk = desk_with(
        "2026-02-23 buy KO 10 price=100
         2026-02-24 withdrawal amount=-5000",
    );
    let all = owned(&desk);
    assert_eq!((amount(&all.total.value), rate(&all.held[0].weight)), (dec!(1000), dec!(1)));
    assert!(returns(&desk).holdings_alone);
}

#[test]
fn an_excerpt_is_told_in_spite_of_a_short_or_an_unknown_cost() {
    let cases = [("sell PEP -2 price=50 short", dec!(900)), ("in KO 5", dec!(1500))];
    for (other, value) in cases {
        let desk = desk_with(&format!(
            "2026-02-23 buy KO 10 price=100
             2026-02-23 {other}
             2026-02-24 withdrawal amount=-5000"
        ));
        assert_eq!(amount(&owned(&desk).total.value), value, "{other}");
        assert!(returns(&desk).holdings_alone, "{other}");
    }
}

#[test]
fn a_margin_loan_stands_beside_a_short_or_an_unknown_cost() {
    let cases = [
        ("sell PEP -2 price=50 short", dec!(-300)),
        ("in KO 5", dec!(-400)),
        ("in PEP 5", dec!(-400)),
    ];
    for (other, cash) in cases {
        let desk = desk_with(&format!(
            "2026-02-23 deposit amount=600
             2026-02-23 buy KO 10 price=100
             2026-02-23 {other}"
        ));
        assert_eq!(amount(&owned(&desk).total.cash), cash, "{other}");
        assert!(!returns(&desk).holdings_alone, "{other}");
    }
}

#[test]
fn a_return_on_doubted_cash_is_not_annualised_from_under_a_year() {
    let since = |day: &str| {
        returns(&desk_with(&format!(
            "{day} deposit amount=500
             {day} buy KO 10 price=100
             2026-03-02 sell KO -1 price=110"
        )))
    };
    let brief = since("2026-01-05");
    let reasons = vec![Caveat::CashBelowZero("Main".into()), Caveat::DoubtAnnualised];
    assert_eq!(brief.money_weighted, Figure::Unavailable(reasons));
    assert_eq!(amount(&brief.gain), dec!(100));
    assert_eq!(rate(&since("2025-03-02").money_weighted), dec!(0.2));
}

#[test]
fn a_move_since_an_old_price_is_no_gain_of_the_week_in_which_it_comes_to_light() {
    let bought = "2025-01-06 deposit amount=9000\n2025-01-06 buy KO 80 price=100";
    let gain = |desk: &Desk, from| {
        let returns = desk.view().returns(None, (date(from), NaiveDate::MAX)).unwrap();
        returns.gain.value().map(|gain| gain.amount)
    };
    let mut desk = desk_with(&format!("{bought}\n2026-02-25 buy KO 5 price=150"));
    assert_eq!(gain(&desk, "2026-02-20"), None);
    assert_eq!(desk.view().year(2026).unwrap().results[0].spans[0].doing_nothing.value(), None);
    assert_eq!(gain(&desk, "2025-01-31"), Some(dec!(4000)));
    close(&mut desk, "KO", &[("2026-02-20", "148")]);
    assert_eq!(gain(&desk, "2026-02-20"), Some(dec!(160)));

    let unpriced = desk_with(&format!("{bought}\n2026-02-25 dividend KO amount=69"));
    assert_eq!(gain(&unpriced, "2026-02-20"), None);
    let level = desk_with(&format!("{bought}\n2026-02-25 buy KO 5 price=100"));
    assert_eq!(gain(&level, "2026-02-20"), Some(dec!(0)));
}
