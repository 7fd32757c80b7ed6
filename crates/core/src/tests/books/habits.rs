use rust_decimal::dec;

use super::*;
use crate::{figure::Caveat, split::Cause};

/// Level at `start`, and `end` from the 252nd close after the first.
fn year_of(start: i64, end: i64) -> Closes {
    daily("2025-01-06", (0..300).map(|day| if day < 252 { start } else { end }))
}

#[test]
fn a_sale_of_what_then_beat_the_benchmark_is_a_cost() {
    let mut desk = desk_with(
        "2025-01-06 buy KO 100 price=60
         2025-01-06 sell KO -60 price=60
         2025-09-01 buy KO 1 price=60",
    );
    add_closes(&mut desk, "KO", Adjustment::SplitsAndDividends, &year_of(60, 72));
    add_closes(&mut desk, "SPY", Adjustment::SplitsAndDividends, &year_of(100, 108));
    let habits = desk.view().habits(None, desk.today());
    assert_eq!((amount(&habits.selling), habits.selling.status()), (dec!(-432), "comparable"));
    assert_eq!((amount(&habits.buying), habits.too_young), (dec!(720), 1));
}

#[test]
fn a_split_that_the_closes_still_show_is_no_fall() {
    let mut desk = desk_with("2025-01-06 buy KO 100 price=60\n2025-09-15 split KO ratio=2");
    add_closes(&mut desk, "KO", Adjustment::Unknown, &year_of(60, 33));
    add_closes(&mut desk, "SPY", Adjustment::SplitsAndDividends, &year_of(100, 100));
    let buying = desk.view().habits(None, desk.today()).buying;
    assert_eq!(amount(&buying), dec!(600));
    assert_eq!(buying.caveats(), [Caveat::AdjustmentsDiffer(symbol("KO"))]);
}

#[test]
fn winners_and_losers_are_counted_on_each_day_with_a_sale() {
    let mut desk = desk_with(
        "2026-01-05 buy A 1 price=10
         2026-01-05 buy B 1 price=10
         2026-01-05 buy C 1 price=10
         2026-01-05 buy D 1 price=10
         2026-01-05 buy E 1 price=10
         2026-01-06 sell A -1 price=11
         2026-01-06 sell C -1 price=9
         2026-01-07 sell B -1 price=11",
    );
    let habits = |desk: &Desk| desk.view().habits(None, desk.today());
    assert_eq!(habits(&desk).gains_realised.status(), "unavailable");

    for (ticker, values) in [("B", [11, 11]), ("D", [9, 11]), ("E", [9, 9])] {
        add_closes(&mut desk, ticker, Adjustment::Splits, &daily("2026-01-06", values));
    }
    assert_eq!(habits(&desk).gains_realised, Figure::Comparable(dec!(0.5)));
    assert_eq!(habits(&desk).losses_realised, Figure::Comparable(dec!(0.25)));
}

#[test]
fn winners_and_losers_are_counted_across_accounts_and_each_instrument_once() {
    let mut desk = desk_with(
        "2026-01-05 buy A 2 price=10
         2026-01-05 buy B 1 price=12
         2026-01-06 sell A -1 price=9",
    );
    let other =
        "2026-01-05 buy A 1 price=5\n2026-01-05 buy B 9 price=10\n2026-01-05 buy C 1 price=10";
    import(&mut desk, "Other", rows(other));
    for (ticker, close) in [("A", 9), ("B", 11), ("C", 9)] {
        add_closes(&mut desk, ticker, Adjustment::Splits, &daily("2026-01-06", [close]));
    }
    let counted = desk.view().winners_and_losers(ALWAYS);
    let counts = [counted.gains, counted.losses].map(|it| (it.realised, it.on_paper));
    assert_eq!(counts, [(0, 1), (1, 1)]);
}

/// A purchase of 6,000 on 6 January 2025, with these closes and a level index.
fn bought_with(adjustment: Adjustment, closes: &Closes) -> Desk {
    let mut desk = desk_with("2025-01-06 buy KO 100 price=60");
    add_closes(&mut desk, "KO", adjustment, closes);
    add_closes(&mut desk, "SPY", adjustment, &year_of(100, 100));
    desk
}

fn buying(desk: &Desk) -> Figure<Money> {
    desk.view().habits(None, desk.today()).buying
}

#[test]
fn a_jump_that_nothing_accounts_for_is_no_gain_or_loss_until_it_is_answered() {
    let day = date("2025-09-15");
    for (adjustment, end, cause, made) in [
        (Adjustment::Unknown, 15, Cause::RealMove, -4500),
        (Adjustment::Splits, 6600, Cause::ChangeOfUnit, 600),
    ] {
        let mut desk = bought_with(adjustment, &year_of(60, end));
        assert_eq!(buying(&desk), Figure::missing(Caveat::UnexplainedJump(symbol("KO"), day)));
        desk.write(|act| act.explain_jump_on(&symbol("KO"), day, cause));
        assert_eq!(amount(&buying(&desk)), made.into());
    }
}

#[test]
fn weekly_closes_are_not_counted_as_trading_days() {
    let mut desk = desk_with("2020-01-06 buy KO 100 price=60");
    let weeks = date("2020-01-06").iter_weeks().zip(60..360);
    let weekly = Closes(weeks.map(|(day, close)| (day, close.into())).collect());
    add_closes(&mut desk, "KO", Adjustment::Splits, &weekly);
    add_closes(&mut desk, "SPY", Adjustment::Splits, &daily("2020-01-06", [100; 2000]));
    assert_eq!(buying(&desk), Figure::missing(Caveat::NotDaily(symbol("KO"))));
}

#[test]
fn an_old_trade_whose_closes_stop_lacks_prices_and_is_not_too_recent() {
    let desk = bought_with(Adjustment::Splits, &daily("2025-01-06", [60; 100]));
    let lacking = Caveat::NoPrices(symbol("KO"), date("2025-01-06"), date("2026-01-06"));
    assert_eq!(buying(&desk), Figure::missing(lacking));
    assert_eq!(desk.view().habits(None, desk.today()).too_young, 0);
    assert_eq!(desk.view().habits(None, date("2025-12-01")).too_young, 1);
}

#[test]
fn to_keep_a_dividend_is_to_do_nothing() {
    let held = "2025-01-06 deposit amount=6000\n2025-01-06 buy KO 100 price=60
        2025-04-01 dividend KO amount=50";
    for (later, kept) in [
        ("2025-07-01 dividend KO amount=50", dec!(100)),
        ("2025-06-20 sell KO -90 price=60\n2025-07-01 dividend KO amount=50", dec!(100)),
        ("2025-05-01 sell KO -50 price=60\n2025-07-01 dividend KO amount=25", dec!(100)),
        ("2025-05-01 sell KO -100 price=60", dec!(50)),
    ] {
        let mut desk = desk_with(&format!("{held}\n{later}"));
        import(
            &mut desk,
            "Other",
            rows("2025-03-03 buy KO 10 price=60\n2025-04-02 dividend KO amount=5"),
        );
        add_closes(&mut desk, "KO", Adjustment::Splits, &daily("2025-01-06", [60; 420]));
        let against = desk.view().against_doing_nothing(ALWAYS).unwrap();
        let made = against.kept_rate.value().unwrap() * dec!(6000);
        assert_eq!(made.round_dp(6), kept, "{later}");
    }
}
