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

#[test]
fn an_unknown_cost_leaves_the_price_on_the_row() {
    let left = "2026-01-05 in KO 40\n2026-01-20 out KO -40";
    let desk = with_second(left, "2026-01-23 in KO 40 price=70");
    assert_eq!(cost_in(&desk, "New"), Some(dec!(2800)));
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
