use rust_decimal::dec;

use super::*;

const LEFT: &str = "2026-01-05 buy KO 100 price=50\n2026-01-20 out KO -40";

fn cost_in(desk: &Desk, account: &str) -> Option<Decimal> {
    let owned = desk.view().owned(Some(account), desk.today()).unwrap();
    owned.held.first()?.cost.value().map(|cost| cost.amount.round_dp(6))
}

fn with_second(first: &str, second: &str) -> Desk {
    let mut desk = desk_with(first);
    import(&mut desk, "New", rows(second));
    desk
}

#[test]
fn shares_keep_their_cost_from_one_account_to_another() {
    for arrival in [
        "2026-01-23 in KO 40",
        "2026-01-19 in KO 40",
        "2026-01-23 in KO 40 price=70",
        "2026-01-23 in KO 15\n2026-01-23 in KO 25",
        "2026-01-23 in KO 15\n2026-01-27 in KO 25",
    ] {
        let desk = with_second(LEFT, arrival);
        let costs = [cost_in(&desk, "Main"), cost_in(&desk, "New")];
        assert_eq!(costs, [Some(dec!(3000)), Some(dec!(2000))], "{arrival}");
    }
}

#[test]
fn a_fraction_that_is_sold_on_the_way_takes_its_part_of_the_cost() {
    let left = "2026-01-05 buy KO 10.5 price=50\n2026-01-20 out KO -10.5";
    assert_eq!(cost_in(&with_second(left, "2026-01-23 in KO 10"), "New"), Some(dec!(500)));
}

#[test]
fn other_shares_take_no_cost_over() {
    let cases = [
        ("2026-01-23 in KO 41", None),
        ("2026-02-25 in KO 40", None),
        ("2026-01-08 in KO 40", None),
        ("2026-01-23 in PEP 40", None),
        ("2026-01-23 in KO 40 price=0", Some(dec!(0))),
        ("2026-01-23 in KO 30 price=70", Some(dec!(2100))),
        ("2026-01-23 in KO 40\n2026-01-26 in KO 40 price=70", Some(dec!(4800))),
    ];
    for (arrival, cost) in cases {
        assert_eq!(cost_in(&with_second(LEFT, arrival), "New"), cost, "{arrival}");
    }
}

fn state(desk: &mut Desk, account: &str, day: &str, shares: i64, cost: Option<i64>) {
    let mut held = snapshot(day, &[("KO", shares, 70)]);
    held.positions[0].cost = cost.map(Decimal::from);
    held.positions.retain(|_| shares > 0);
    held.cash = vec![snapshot::Cash { amount: Decimal::ZERO, currency: None, label: None }];
    desk.add(&snapshot::Snapshot { account: account.into(), ..held });
}

#[test]
fn a_cost_that_is_unknown_or_only_the_price_of_a_move_is_the_next_statements() {
    let cases = [
        ("2026-01-05 in KO 40\n2026-01-20 out KO -40", None, dec!(1200)),
        ("2026-01-05 buy KO 15 price=50\n2026-01-20 out KO -40", None, dec!(1200)),
        ("2026-01-05 buy PEP 1 price=9", Some(dec!(2800)), dec!(1200)),
        (LEFT, Some(dec!(2000)), dec!(2000)),
    ];
    for (first, before, after) in cases {
        let mut desk = with_second(first, "2026-01-23 in KO 40 price=70");
        assert_eq!(cost_in(&desk, "New"), before, "{first}");
        state(&mut desk, "New", "2026-01-30", 40, Some(1200));
        assert_eq!(cost_in(&desk, "New"), Some(after), "{first}");
        assert_eq!(owned(&desk).unbought, [], "{first}");
    }
}

#[test]
fn a_transfer_changes_no_figure_of_the_whole_whenever_each_broker_books_it() {
    const HELD: &str = "2026-01-05 deposit amount=5950\n2026-01-05 buy KO 100 price=50";
    let mut rng = fastrand::Rng::with_seed(15);
    for _ in 0..90 {
        let day = |n| date("2026-01-05") + chrono::Days::new(n);
        let left = rng.u64(10..20);
        let came = rng.u64(left - 5..left + 12);
        let closes = daily("2026-01-05", (0..50).map(|at| 50 + rng.i64(0..=at)));
        let other = ["fee amount=-50", "dividend KO amount=40"][rng.usize(..2)];
        let staying = format!("{HELD}\n{} {other}", day(rng.u64(5..35)));
        let moved = [100, 60][rng.usize(..2)];
        let out = format!("{} out KO -{moved}", day(left));
        let into = format!("{} in KO {moved}", day(came));
        let (out, into) = match rng.u8(..3) {
            0 => {
                (format!("{} out KO -{}\n{} out KO -7", day(left - 2), moved - 7, day(left)), into)
            }
            1 => (out, format!("{} in KO {}\n{} in KO 7", day(came), moved - 7, day(came + 3))),
            _ => (out, into),
        };
        let leaving = format!("{staying}\n{out}\n{} withdrawal amount=-900", day(left));
        let arriving = format!("{into}\n{} deposit amount=900", day(came + rng.u64(..3)));
        let mut desks = [desk_with(&staying), with_second(&leaving, &arriving)];
        let figures = desks.each_mut().map(|desk| {
            add_closes(desk, "KO", Adjustment::Splits, &closes);
            let all = returns(desk);
            let values: Vec<_> = all.points.iter().map(|point| point.value).collect();
            let cost = amount(&holding(desk, "KO").cost);
            (rate(&all.time_weighted), amount(&all.gain), amount(&all.paid_in), cost, values)
        });
        assert_eq!(figures[0], figures[1], "{leaving}\n{arriving}");
    }
}

#[test]
fn a_statement_from_while_they_are_on_their_way_shows_no_difference() {
    let mut desk = with_second(LEFT, "2026-01-26 in KO 40");
    state(&mut desk, "Main", "2026-01-22", 60, None);
    let view = desk.view();
    assert_eq!([view.differences("Main"), view.differences("New")], [[], []]);
    let held = view.owned(None, date("2026-01-22")).unwrap().held;
    assert_eq!((held[0].quantity, amount(&held[0].cost)), (Some(dec!(100)), dec!(5000)));
}

#[test]
fn what_follows_the_emptying_of_an_account_is_measured_against_what_it_held() {
    let emptied = "2025-12-01 deposit amount=5000\n2025-12-01 buy KO 99 price=50
        2025-12-29 out KO -99";
    for (later, right) in [("fee amount=-50", dec!(-0.01)), ("dividend KO amount=100", dec!(0.02))]
    {
        let mut desk = desk_with(&format!("{emptied}\n2026-01-06 {later}"));
        add_closes(&mut desk, "KO", Adjustment::Splits, &daily("2025-12-01", [50; 60]));
        for from in [NaiveDate::MIN, date("2025-12-31")] {
            let found = desk.view().returns(None, (from, NaiveDate::MAX)).unwrap();
            assert_eq!(rate(&found.time_weighted), right, "{later} {from}");
        }
    }
}

#[test]
fn moving_shares_about_changes_neither_their_cost_nor_what_a_sale_realises() {
    let mut rng = fastrand::Rng::with_seed(14);
    for _ in 0..40 {
        let mut lines = [const { String::new() }; 3];
        let (mut holder, mut held, mut cost) = (0, 0, 0);
        let mut day = date("2025-01-06");
        for _ in 0..rng.usize(1..8) {
            let (more, price) = (rng.i64(1..50), rng.i64(10..90));
            lines[holder] += &format!("{day} buy KO {more} price={price}\n");
            (held, cost) = (held + more, cost + more * price);
            day = day + chrono::Days::new(1);
            lines[holder] += &format!("{day} out KO -{held}\n");
            holder = (holder + rng.usize(1..3)) % 3;
            day = day + chrono::Days::new(rng.u64(0..20));
            let price = if rng.bool() { "price=55" } else { "" };
            lines[holder] += &format!("{day} in KO {held} {price}\n");
            day = day + chrono::Days::new(rng.u64(1..20));
        }
        lines[holder] += &format!("{day} sell KO -{held} price=100");

        let mut files: Vec<_> = ["A", "B", "C"].into_iter().zip(&lines).collect();
        rng.shuffle(&mut files);
        let mut desk = Desk::new(1);
        for (account, lines) in files.into_iter().filter(|(_, lines)| !lines.is_empty()) {
            import(&mut desk, account, rows(lines));
        }
        let realised = amount(&holding(&desk, "KO").realised);
        assert_eq!(realised, Decimal::from(held * 100 - cost), "{lines:?}");
    }
}

#[test]
fn the_year_of_an_account_ends_when_it_is_emptied() {
    let mut desk = with_second(
        "2025-12-01 buy KO 100 price=50\n2026-01-20 out KO -100",
        "2026-01-23 in KO 100",
    );
    let closes = daily(
        "2025-12-01",
        (0..90).map(|at| {
            if at < 45 {
                50
            } else if at < 60 {
                55
            } else {
                70
            }
        }),
    );
    add_closes(&mut desk, "KO", Adjustment::Splits, &closes);
    let span = desk.view().year(2026).unwrap().results.remove(0).spans.remove(0);
    assert_eq!(span.to, date("2026-01-23"));
    assert_eq!([rate(&span.own), rate(&span.doing_nothing)], [dec!(0.1); 2]);
}

#[test]
fn an_account_that_was_left_is_compared_up_to_that_day_and_keeps_its_last_fee() {
    let mut desk = desk_with(
        "2025-11-03 deposit amount=5050\n2025-11-03 buy KO 100 price=50
         2026-01-20 out KO -100\n2026-01-27 fee amount=-50",
    );
    let level = |at| {
        if at < 70 {
            50
        } else if at < 90 {
            55
        } else {
            70
        }
    };
    for ticker in ["KO", "SPY"] {
        add_closes(
            &mut desk,
            ticker,
            Adjustment::Splits,
            &daily("2025-11-03", (0..120).map(level)),
        );
    }
    let view = desk.view();
    let span = view.year(2026).unwrap().results.remove(0).spans.remove(0);
    assert_eq!((amount(&span.gain), rate(&span.index)), (dec!(450), dec!(0.1)));
    let lead = view.against_doing_nothing(ALWAYS).unwrap().lead;
    assert_eq!(amount(&lead).round(), dec!(-50));
    assert_eq!(desk.wait(400).view().year(2027).unwrap().results, []);
}

#[test]
fn equal_sums_with_no_shares_beside_them_stay_on_their_own_days() {
    let desk = with_second(
        "2026-01-05 deposit amount=900\n2026-01-05 buy KO 1 price=50\n2026-01-20 withdrawal amount=-500",
        "2026-01-23 deposit amount=500\n2026-01-23 buy KO 1 price=50",
    );
    let total = desk.view().owned(None, date("2026-01-21")).unwrap().total;
    assert_eq!(amount(&total.value), dec!(400));
}

#[test]
fn shares_that_vest_on_the_day_on_which_they_leave_are_counted_once() {
    for arrival in ["2026-01-20", "2026-01-23"] {
        let mut desk = with_second(
            "2026-01-20 in KO 40 price=50\n2026-01-20 sell KO -15 price=50\n2026-01-20 out KO -25",
            &format!("{arrival} in KO 25"),
        );
        add_closes(&mut desk, "KO", Adjustment::Splits, &daily("2026-01-20", 50..=60));
        let held = holding(&desk, "KO");
        assert_eq!((held.quantity, amount(&held.cost)), (Some(dec!(25)), dec!(1250)), "{arrival}");
        assert_eq!(amount(&returns(&desk).gain), dec!(250), "{arrival}");
    }
}

#[test]
fn a_split_before_during_or_after_a_transfer_leaves_the_right_shares_and_cost() {
    for (split, left, came) in
        [("2026-01-12", 80, 80), ("2026-01-21", 40, 80), ("2026-01-28", 40, 40)]
    {
        let mut desk = with_second(
            &format!("2026-01-05 buy KO 40 price=50\n2026-01-20 out KO -{left}"),
            &format!("2026-01-23 in KO {came}"),
        );
        let split =
            split::Split { symbol: symbol("KO"), date: date(split), new: dec!(2), old: dec!(1) };
        desk.write(|act| act.record_split(&split));
        // The two sides of one in transit do not match, and no cost is made up.
        let cost = (left == came).then_some(dec!(2000));
        let found = (holding(&desk, "KO").quantity, cost_in(&desk, "New"));
        assert_eq!(found, (Some(dec!(80)), cost), "{split:?}");
    }
}

#[test]
fn a_gain_between_two_currencies_stays_what_it_was_on_the_day_of_the_sale() {
    let mut desk = with_second(
        "2026-01-05 buy KO 10 price=100 in=EUR\n2026-01-20 out KO -10 in=EUR",
        "2026-01-23 in KO 10 in=EUR\n2026-01-27 sell KO -10 price=132",
    );
    desk.exchange("USD", &[("2026-01-05", "1"), ("2026-01-27", "1.2"), ("2026-02-27", "1.5")]);
    let owned = desk.view().owned(None, desk.today()).unwrap();
    let in_euros = desk.view().convert(
        *owned.total.realised.value().unwrap(),
        "EUR".parse().unwrap(),
        date("2026-01-27"),
    );
    assert_eq!(amount(&in_euros).round_dp(6), dec!(100));
}

/// 5,000 rises by a tenth and changes broker in January, and has risen by another by March.
fn changed_broker() -> Desk {
    let mut desk = with_second(
        "2025-12-01 buy KO 100 price=50\n2026-01-06 out KO -100",
        "2026-01-06 in KO 100\n2026-01-07 deposit amount=100",
    );
    let mut levels = [55; 92];
    levels[..33].fill(50);
    levels[60..].fill(66);
    add_closes(&mut desk, "KO", Adjustment::Splits, &daily("2025-12-01", levels));
    desk
}

#[test]
fn looking_back_over_a_change_of_broker_gives_each_account_its_own_return() {
    let desk = changed_broker();
    let view = desk.view();
    let returns = |since| {
        let looked = view.retrospect(date(since));
        assert!(!looked.gaps.iter().any(|gap| gap.contains("return")), "{:?}", looked.gaps);
        let of = |(name, moved): &(String, Option<retrospect::Moved>)| {
            rate(&view.best_return(name, &moved.as_ref().unwrap().comparison)).round_dp(3)
        };
        looked.accounts.iter().map(of).collect::<Vec<_>>()
    };
    assert_eq!(returns("2025-12-31"), [dec!(0.1), dec!(0.196)]);
    assert_eq!(returns("2026-01-15"), [dec!(0.196)]);
}

#[test]
fn the_first_day_of_a_new_account_is_nothing_to_leave_alone() {
    let years = changed_broker().view().year(2026).unwrap().results;
    let kept = years.iter().map(|year| year.spans[0].doing_nothing.value().copied());
    assert_eq!(kept.collect::<Vec<_>>(), [Some(dec!(0.1)), None]);
}

#[test]
fn doing_nothing_keeps_shares_that_were_moved_in_and_not_what_is_left_after_the_first_sale() {
    let mut desk = desk_with("2025-12-01 in KO 100\n2026-01-06 sell KO -50 price=50");
    let levels = (0..92).map(|at| if at < 40 { 50 } else { 60 });
    add_closes(&mut desk, "KO", Adjustment::Splits, &daily("2025-12-01", levels));
    let against = desk.view().against_doing_nothing(ALWAYS).unwrap();
    assert_eq!((against.from, rate(&against.kept_rate)), (date("2025-12-31"), dec!(0.2)));
}

#[test]
fn a_statement_between_the_parts_of_a_transfer_loses_no_cost() {
    let mut arriving = with_second(LEFT, "2026-01-23 in KO 15\n2026-01-27 in KO 25");
    state(&mut arriving, "New", "2026-01-25", 15, None);
    let in_parts = "2026-01-05 buy KO 100 price=50\n2026-01-20 out KO -15\n2026-01-26 out KO -25";
    let mut leaving = with_second(in_parts, "2026-01-27 in KO 40");
    state(&mut leaving, "Main", "2026-01-25", 85, None);
    for desk in [arriving, leaving] {
        assert_eq!(cost_in(&desk, "New"), Some(dec!(2000)));
        assert_eq!([desk.view().differences("Main"), desk.view().differences("New")], [[], []]);
    }
}

#[test]
fn a_fraction_that_follows_the_whole_shares_keeps_its_cost() {
    let left = "2026-01-05 buy KO 10.5 price=50\n2026-01-20 out KO -10.5";
    let desk = with_second(left, "2026-01-23 in KO 10\n2026-02-02 in KO 0.5");
    assert_eq!(cost_in(&desk, "New"), Some(dec!(525)));
}
