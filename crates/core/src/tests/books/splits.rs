use rust_decimal::dec;

use super::*;
use crate::{figure::Caveat, split::Split};

const BOUGHT: &str = "2026-01-05 buy KO 100 price=60";

fn record_split(desk: &mut Desk, day: &str) {
    let split = Split { symbol: symbol("KO"), date: date(day), new: dec!(2), old: dec!(1) };
    desk.write(|act| act.record_split(&split));
}

#[test]
fn a_split_is_applied_once_however_it_is_known() {
    let booked = [
        "2026-02-02 split KO ratio=2",
        "2026-02-02 split KO 100",
        "2026-02-02 split KO -100\n2026-02-02 split KO 200",
        "2026-02-02 out KO -100\n2026-02-02 in KO 200",
    ];
    let mut cases = vec![("", Some("2026-02-02")), ("2026-02-03 in KO 100", Some("2026-02-02"))];
    for lines in booked {
        cases.extend([None, Some("2026-02-02"), Some("2026-01-30")].map(|day| (lines, day)));
    }
    for (lines, recorded) in cases {
        let mut desk = desk_with(&format!("{BOUGHT}\n{lines}"));
        recorded.into_iter().for_each(|day| record_split(&mut desk, day));
        let held = holding(&desk, "KO");
        assert_eq!(
            (held.quantity, amount(&held.cost), amount(&held.value)),
            (Some(dec!(200)), dec!(6000), dec!(6000)),
            "{lines} {recorded:?}"
        );
    }
}

#[test]
fn a_split_in_one_accounts_file_happened_in_the_others_too() {
    let mut desk = desk_with(&format!("{BOUGHT}\n2026-02-02 split KO 100"));
    import(&mut desk, "Pension", rows("2026-01-06 buy KO 10 price=60"));
    let held = holding(&desk, "KO");
    assert_eq!((held.quantity, amount(&held.value)), (Some(dec!(220)), dec!(6600)));
}

#[test]
fn closes_give_one_return_whether_or_not_they_are_adjusted_for_the_split() {
    let series = [(Adjustment::Splits, [30, 31, 32, 33]), (Adjustment::Unknown, [60, 62, 32, 33])];
    for (adjustment, values) in series {
        let mut desk = desk_with("2026-02-24 buy KO 100 price=60\n2026-02-26 split KO ratio=2");
        add_closes(&mut desk, "KO", adjustment, &daily("2026-02-24", values));
        let values: Vec<_> = returns(&desk).points.iter().map(|it| it.value.amount).collect();
        assert_eq!(values, [6000, 6200, 6400, 6600, 6600].map(Decimal::from));
    }
}

#[test]
fn a_reverse_split_whose_fraction_was_paid_in_cash_keeps_its_round_ratio() {
    let desk = desk_with("2026-01-05 buy KO 105 price=1\n2026-02-02 split KO -95");
    let held = holding(&desk, "KO");
    assert_eq!((held.quantity, held.price.unwrap().price.amount), (Some(dec!(10)), dec!(10)));
}

#[test]
fn a_booked_split_counts_in_conditions_and_outcomes_as_a_recorded_one_does() {
    use tripwire::{Measure, Operator, Status, Tripwire};
    let adjusted = (Adjustment::Splits, [100, 100, 100, 101, 102, 103, 104, 110]);
    let raw = (Adjustment::Unknown, [400, 400, 400, 101, 102, 103, 104, 110]);
    for (adjustment, values) in [adjusted, raw] {
        for is_recorded_too in [false, true] {
            let mut me = desk_with("2026-03-02 buy KO 10 price=400");
            let thesis = me.believe("why");
            let since = me.today();
            let mut set = |measure, threshold| {
                let operator = Operator::Below;
                let wire = Tripwire { measure, operator, threshold, readings: 1, proposes: None };
                me.write(|act| act.set_tripwire(thesis, &wire))
            };
            let on_price = set(Measure::Price { symbol: symbol("KO") }, dec!(300));
            let on_lead =
                set(Measure::AgainstBenchmark { symbol: symbol("KO"), since }, dec!(-0.2));
            let decision = me.decide("KO", decision::Rating::Buy);
            import(me.wait(7), "Main", rows("2026-03-05 split KO 30"));
            if is_recorded_too {
                let (date, new, old) = (date("2026-03-05"), dec!(4), dec!(1));
                me.write(|act| act.record_split(&Split { symbol: symbol("KO"), date, new, old }));
            }
            add_closes(&mut me, "KO", adjustment, &daily("2026-03-02", values));
            add_closes(&mut me, "SPY", adjustment, &daily("2026-03-02", [50; 8]));

            let read = |wire| {
                let checked = me.view().check(me.view().thing(wire).unwrap());
                (checked.status, checked.readings[0].value)
            };
            assert_eq!(read(on_price), (Status::Clear, dec!(440)));
            assert_eq!(read(on_lead), (Status::Clear, dec!(0.1)));
            assert_eq!(me.view().threshold_today(&me.view().thing(on_price).unwrap()), dec!(75));
            // From the first close after the decision, 400 or 100, to 104.
            assert_eq!(settle(&mut me, decision), Some(dec!(0.04)));
        }
    }
}

#[test]
fn a_split_changes_no_return_or_warning_however_and_whenever_it_is_booked() {
    use tripwire::{Measure, Operator, Status, Tripwire};
    let mut rng = fastrand::Rng::with_seed(11);
    for _ in 0..60 {
        let ratios = [(2, 1), (3, 2), (4, 1), (10, 7), (1, 5), (1, 10), (1, 100)];
        let (new, old) = rng.choice(ratios).unwrap();
        // Whole shares only, the fraction being paid in cash.
        let before = if new == 10 { 7000 } else { rng.i64(20_001..20_100) };
        let after = before * new / old;
        let first = date("2026-03-02");
        let shown_after = rng.i64(1..8);
        let shown_on = first + chrono::TimeDelta::days(shown_after);
        let booked_on = shown_on + chrono::TimeDelta::days(rng.i64(0..4));
        let is_adjusted = rng.bool();
        let story = format!("{new} for {old} of {before}, {shown_on}, {booked_on}, {is_adjusted}");

        let mut me = desk_with(&format!("{first} buy KO {before} price=6000"));
        let thesis = me.believe("why");
        let (since, ko) = (me.today(), symbol("KO"));
        let mut set = |measure, threshold| {
            let operator = Operator::Below;
            let wire = Tripwire { measure, operator, threshold, readings: 1, proposes: None };
            me.write(|act| act.set_tripwire(thesis, &wire))
        };
        let on_price = set(Measure::Price { symbol: ko.clone() }, dec!(5900));
        let on_lead = set(Measure::AgainstBenchmark { symbol: ko.clone(), since }, dec!(-0.05));
        let decision = me.decide("KO", decision::Rating::Buy);
        import(me.wait(10), "Main", rows(&format!("{booked_on} split KO {}", after - before)));
        if rng.bool() {
            let split = Split { symbol: ko, date: shown_on, new: new.into(), old: old.into() };
            me.write(|act| act.record_split(&split));
        }
        let unsplit = [6000, 6000, 6000, 6060, 6120, 6180, 6240, 6600];
        let quoted = (0..).zip(unsplit).map(|(day, close)| {
            if is_adjusted || day >= shown_after { close * old / new } else { close }
        });
        let adjustment = if is_adjusted { Adjustment::Splits } else { Adjustment::Unknown };
        add_closes(&mut me, "KO", adjustment, &daily("2026-03-02", quoted));
        add_closes(&mut me, "SPY", adjustment, &daily("2026-03-02", [50; 8]));

        let read = |wire| {
            let checked = me.view().check(me.view().thing(wire).unwrap());
            (checked.status, checked.readings[0].value.round_dp(6))
        };
        assert_eq!(read(on_price), (Status::Clear, dec!(6600)), "{story}");
        assert_eq!(read(on_lead), (Status::Clear, dec!(0.1)), "{story}");
        assert_eq!(settle(&mut me, decision).map(|it| it.round_dp(6)), Some(dec!(0.04)), "{story}");
    }
}

/// What the journal takes one of January's shares to have become.
fn multiple(desk: &Desk) -> Decimal {
    let multiples = desk.view().share_multiples(&symbol("KO"));
    multiples.multiply(Decimal::ONE, desk.today()).unwrap().round_dp(6)
}

#[test]
fn one_split_has_one_ratio_whatever_each_account_held_and_whenever_it_booked_it() {
    let mut rng = fastrand::Rng::with_seed(12);
    for _ in 0..150 {
        let (new, old) = rng.choice([(2, 1), (3, 2), (4, 1), (1, 10), (1, 20), (1, 5)]).unwrap();
        let mut desk = Desk::new(1);
        let mut expected = 0;
        let mut story = String::new();
        let mut accounts = [("Large", rng.i64(2000..3000)), ("Small", rng.i64(21..99))];
        rng.shuffle(&mut accounts);
        for (account, before) in accounts {
            let (after, day) = (before * new / old, rng.u8(2..28));
            let lines = format!(
                "2026-01-05 buy KO {before} price=60\n2026-02-{day:02} split KO {}",
                after - before
            );
            import(&mut desk, account, rows(&lines));
            expected += after;
            story += &lines;
        }
        import(&mut desk, "Silent", rows("2026-01-06 buy KO 100 price=60"));
        expected += 100 * new / old;
        let (new, old) = (Decimal::from(new), Decimal::from(old));
        if rng.bool() {
            let split = Split { symbol: symbol("KO"), date: date("2026-02-02"), new, old };
            desk.write(|act| act.record_split(&split));
        }
        assert_eq!(multiple(&desk), new / old, "{story}");
        assert_eq!(holding(&desk, "KO").quantity, Some(expected.into()), "{story}");
    }
}

#[test]
fn a_few_shares_give_the_likeliest_ratio_and_a_stated_or_recorded_one_holds() {
    let cases = [
        (25, "-23", dec!(0.1)),
        (55, "-50", dec!(0.1)),
        (5, "2", dec!(1.5)),
        (100, "-86", dec!(0.142857)),
        (80, "-70", dec!(0.125)),
        (25, "-24 ratio=0.05", dec!(0.05)),
        (25, "-23 ratio=10", dec!(0.1)),
        (100, "200 ratio=2", dec!(3)),
        (100, "100 ratio=1", dec!(2)),
    ];
    for (held, booked, ratio) in cases {
        let lines = format!("2026-01-05 buy KO {held} price=1\n2026-02-02 split KO {booked}");
        assert_eq!(multiple(&desk_with(&lines)), ratio, "{lines}");
    }

    let mut desk = desk_with("2026-01-05 buy KO 25 price=1\n2026-02-02 split KO -23");
    let is_guessed = |desk: &Desk| {
        let gain = returns(desk).gain;
        gain.caveats().iter().any(|it| it.to_string().contains("is taken as 1 for 10"))
    };
    assert!(is_guessed(&desk));
    let (date, new, old) = (date("2026-02-02"), dec!(1), dec!(12));
    desk.write(|act| act.record_split(&Split { symbol: symbol("KO"), date, new, old }));
    assert_eq!((multiple(&desk), is_guessed(&desk)), (dec!(0.083333), false));
    assert_eq!(holding(&desk, "KO").quantity, Some(dec!(2)));
}

#[test]
fn shares_bought_between_a_split_and_its_booking_are_not_split_again() {
    let (late, since) = ("2026-02-04 split KO 100", "2026-02-03 buy KO 50 price=30");
    let in_one_account = desk_with(&format!("{BOUGHT}\n{since}\n{late}"));
    let mut in_two = desk_with(&format!("{BOUGHT}\n{late}"));
    import(&mut in_two, "Pension", rows(&format!("2026-01-06 deposit amount=1500\n{since}")));
    for desk in [in_one_account, in_two] {
        let held = holding(&desk, "KO");
        assert_eq!((held.quantity, amount(&held.value)), (Some(dec!(250)), dec!(7500)));
    }
}

#[test]
fn a_split_of_shares_from_before_the_history_is_doubted_until_its_ratio_is_recorded() {
    use tripwire::{Measure, Operator, Status, Tripwire};
    let mut me = desk_with("2026-03-02 buy KO 10 price=200");
    let thesis = me.believe("why");
    let (measure, operator) = (Measure::Price { symbol: symbol("KO") }, Operator::Below);
    let wire = Tripwire { measure, operator, threshold: dec!(180), readings: 1, proposes: None };
    let wire = me.write(|act| act.set_tripwire(thesis, &wire));
    import(me.wait(3), "Main", rows("2026-03-04 split KO 110"));
    add_closes(&mut me, "KO", Adjustment::Unknown, &daily("2026-03-02", [200, 200, 100, 110]));
    let checked = |me: &Desk| me.view().check(me.view().thing(wire).unwrap());
    let doubt = Caveat::SplitUnlikely(symbol("KO"), date("2026-03-04"), dec!(12));
    assert!(returns(&me).gain.caveats().contains(&doubt));
    assert_eq!((checked(&me).status, checked(&me).caveats), (Status::Unknown, vec![doubt]));

    record_split(&mut me, "2026-03-04");
    assert_eq!((checked(&me).status, checked(&me).readings[0].value), (Status::Clear, dec!(220)));
    let held = holding(&me, "KO");
    assert_eq!((held.quantity, held.cost.value()), (Some(dec!(120)), None));
}

#[test]
fn a_statement_from_before_a_split_is_added_in_the_new_shares() {
    let mut desk = desk_with(&format!("{BOUGHT}\n2026-02-02 split KO 100"));
    let held_elsewhere = snapshot("2026-01-30", &[("KO", 10, 60)]);
    desk.add(&snapshot::Snapshot { account: "Pension".into(), ..held_elsewhere });
    let held = holding(&desk, "KO");
    let price = held.price.unwrap().price.amount;
    assert_eq!(
        (held.quantity, price, amount(&held.value)),
        (Some(dec!(220)), dec!(30), dec!(6600))
    );
}

#[test]
fn a_thesis_says_when_its_return_rests_on_what_may_be_a_split() {
    let mut me = Desk::new(1);
    let thesis = me.add(&thesis::Thesis {
        symbols: thesis::Member::parse_list("KO").unwrap(),
        ..thesis("KO", "why")
    });
    add_closes(me.wait(3), "KO", Adjustment::Unknown, &daily("2026-03-02", [200, 202, 103, 110]));
    add_closes(&mut me, "SPY", Adjustment::Splits, &daily("2026-03-02", [50; 4]));
    let jump = Caveat::UnexplainedJump(symbol("KO"), date("2026-03-04"));
    let lead = |me: &Desk| {
        let alpha = me.view().races(&me.thesis(thesis)).remove(0).alpha;
        (rate(&alpha), alpha.caveats().contains(&jump))
    };
    assert_eq!(lead(&me), (dec!(-0.45), true));
    record_split(&mut me, "2026-03-04");
    assert_eq!(lead(&me), (dec!(0.1), false));
}

#[test]
fn trades_and_statements_between_a_split_and_its_booking_change_nothing_but_what_they_say() {
    let mut rng = fastrand::Rng::with_seed(13);
    for _ in 0..120 {
        let traded = rng.choice([0, 50, -50, -100, -120, -200]).unwrap();
        let stated = if rng.bool() { "ratio=2" } else { "" };
        let side = if traded < 0 { "sell" } else { "buy" };
        let trade = format!("2026-02-03 {side} KO {traded} price=30");
        let trade = if traded == 0 { "" } else { &trade };
        let lines = format!("{BOUGHT}\n{trade}\n2026-02-05 split KO 100 {stated}");
        let mut desk = desk_with(&format!("2026-01-02 deposit amount=9000\n{lines}"));
        let left = 200 + traded;
        let [has_statement, is_recorded] = [left > 0 && rng.bool(), rng.bool()];
        if has_statement {
            let held = snapshot("2026-02-04", &[("KO", left, 30)]);
            desk.add(&snapshot::Snapshot { account: "Main".into(), ..held });
        }
        if is_recorded {
            record_split(&mut desk, "2026-02-02");
        }
        let story = format!("{lines} {has_statement} {is_recorded}");
        let quantities: Vec<_> = owned(&desk).held.iter().filter_map(|it| it.quantity).collect();
        assert_eq!(quantities.iter().sum::<Decimal>(), left.into(), "{story}");
        assert_eq!((multiple(&desk), amount(&returns(&desk).gain)), (dec!(2), dec!(0)), "{story}");
    }
}

#[test]
fn rounded_fractions_odd_ratios_and_rows_on_two_days_keep_their_ratio_and_cost() {
    let cases = [
        ("3.702", "2026-02-02 split KO 33.329", dec!(10)),
        ("0.6912", "2026-02-02 split KO 13.1343", dec!(20)),
        ("100", "2026-02-02 split KO -100\n2026-02-02 split KO 1200", dec!(12)),
        ("100", "2026-02-02 split KO 120", dec!(2.2)),
        ("10.5", "2026-02-02 split KO 90\n2026-02-03 split KO 4.5", dec!(10)),
        ("700", "2026-02-02 split KO -600\n2026-02-02 buy KO 20 price=420", dec!(0.142857)),
        ("720", "2026-01-27 sell KO -20 price=60\n2026-02-02 split KO -600", dec!(0.142857)),
        ("80", "2026-01-27 buy KO 20 price=60\n2026-02-02 split KO 20", dec!(1.2)),
        ("100", "2026-01-30 split KO -100\n2026-02-02 split KO 200", dec!(2)),
        ("100", "2026-02-02 buy KO 50 price=60\n2026-02-02 split KO 150 ratio=2", dec!(2)),
    ];
    for (held, booked, ratio) in cases {
        let desk = desk_with(&format!("2026-01-05 buy KO {held} price=60\n{booked}"));
        let held = holding(&desk, "KO");
        assert_eq!(multiple(&desk), ratio, "{booked}");
        assert!((amount(&held.value) - amount(&held.cost)).abs() < dec!(0.1), "{booked}");
    }
}

#[test]
fn a_holding_that_a_reverse_split_pays_out_in_cash_gains_nothing_by_it() {
    for (held, stated) in [(5, ""), (5, "ratio=0.1"), (25, "")] {
        let mut desk = desk_with(&format!(
            "2026-02-23 deposit amount=9000\n2026-02-24 buy KO {held} price=100
             2026-02-26 split KO -{held} {stated}\n2026-02-26 dividend KO amount={held}00"
        ));
        add_closes(&mut desk, "KO", Adjustment::Unknown, &daily("2026-02-24", [100, 100, 1000]));
        assert_eq!(amount(&returns(&desk).gain), dec!(0), "{stated}");
    }
}

#[test]
fn new_shares_that_were_all_sold_before_a_reverse_split_was_booked_realise_nothing() {
    let desk = desk_with(
        "2026-01-02 deposit amount=3000\n2026-01-05 buy KO 300 price=10
         2026-02-02 sell KO -30 price=100\n2026-02-03 split KO -270",
    );
    assert_eq!((multiple(&desk), amount(&returns(&desk).gain)), (dec!(0.1), dec!(0)));
}

#[test]
fn a_holding_is_not_named_after_its_split() {
    let mut rows = rows(&format!("{BOUGHT}\n2026-02-02 split KO 100"));
    rows[1].security.as_mut().unwrap().name = Some("2 FOR 1 STOCK SPLIT".into());
    let mut desk = Desk::new(1);
    import(&mut desk, "Main", rows);
    assert_eq!(holding(&desk, "KO").name, None);
}
