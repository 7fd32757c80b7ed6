use rust_decimal::dec;

use super::*;
use crate::{
    call::{Aim, Reach},
    decision::Target,
    prices::{Adjustment, Listing},
    split::Split,
};

/// A decision of 2 March with a target for 6 March, seen on 12 March with closes from 1 March.
fn aimed(target: i64, closes: &[i64]) -> (Desk, Digest) {
    let mut me = Desk::new(1);
    let target = Some(Target::new(dollars(target), date("2026-03-06")));
    let decision = decide(&mut me, Verb::Buy, Details { target, ..Details::default() }, None)[0];
    let listing = Listing { adjustment: Adjustment::Unknown, ..listing("A") };
    let closes = daily("2026-03-01", closes.iter().copied());
    me.wait(10).write(|act| act.add_prices(&listing, &closes));
    (me, decision)
}

fn aim(me: &Desk, decision: Digest) -> Aim {
    me.view().aim(&me.call(decision)).unwrap()
}

#[test]
fn a_target_is_reached_only_after_the_decision_and_by_its_date() {
    let closes = [125, 100, 104, 110, 90, 100, 120];
    let reach = |target| {
        let (me, decision) = aimed(target, &closes);
        aim(&me, decision).reach
    };
    assert_eq!(reach(110), Reach::Reached(date("2026-03-04")));
    assert_eq!(reach(95), Reach::Reached(date("2026-03-05")));
    assert_eq!([reach(115), reach(89)], [Reach::Missed; 2]);
}

#[test]
fn a_target_is_not_missed_while_closes_are_missing() {
    let (me, decision) = aimed(125, &[100; 4]);
    let found = aim(&me, decision);
    assert_eq!((found.reach, found.distance()), (Reach::Unknown, Some(dec!(0.25))));
    assert_eq!(me.days_ago(8).aim(&me.call(decision)).unwrap().reach, Reach::Open);
}

#[test]
fn a_split_neither_reaches_nor_misses_a_target() {
    let closes = [100, 100, 104, 53, 56, 54, 54, 54];
    for (target, reach) in [(110, Reach::Reached(date("2026-03-05"))), (80, Reach::Missed)] {
        let (mut me, decision) = aimed(target, &closes);
        assert_eq!(aim(&me, decision).reach, Reach::Unknown);
        me.add(&Split {
            symbol: symbol("A"),
            date: date("2026-03-04"),
            new: dec!(2),
            old: dec!(1),
        });
        let found = aim(&me, decision);
        assert_eq!((found.reach, found.restated), (reach, dollars(target / 2)));
        let pack = me.pack(pack::Subject::Holding(symbol("A")));
        assert!(pack.contains(&format!("target_for_todays_shares: {} USD", target / 2)), "{pack}");
    }
}

#[test]
fn the_index_is_drawn_from_the_price_at_the_entry() {
    let (mut me, decision) = aimed(110, &[98, 99, 100, 104, 108, 112]);
    me.market("SPY", [198, 199, 200, 202, 204, 206]);
    let course = me.view().course_of(&me.call(decision)).unwrap();
    let index: Vec<_> = course.index.into_iter().map(|(_, level)| level).collect();
    assert_eq!((course.prices.len(), index), (6, [100, 101, 102, 103].map(Decimal::from).to_vec()));
}
