//! Waiting after a warning, and adding while one stands. The thesis is on ETN.

use super::*;
use crate::{
    assessment::{Assessment, Verdict},
    habits::WaitEnd,
    hypothesis::{Outcome, Side},
    thesis::Ending,
    tripwire::{Measure, Operator, Tripwire},
};

pub(super) fn fail(me: &mut Desk, thesis: Digest) {
    for _ in 0..3 {
        let case = me.suppose(thesis, Side::Bull);
        me.resolve(case, Outcome::Invalidated);
    }
}

pub(super) fn answer(me: &mut Desk, thesis: Digest) -> Digest {
    me.write(|act| act.assess(thesis, &Assessment::new(Verdict::Supported, "Still".into())))
}

pub(super) fn sell_below(me: &mut Desk, on: Digest, ticker: &str, threshold: i64) -> Digest {
    let tripwire = Tripwire {
        measure: Measure::Price { symbol: symbol(ticker) },
        operator: Operator::Below,
        threshold: threshold.into(),
        readings: 1,
        proposes: None,
    };
    me.write(|act| act.set_tripwire(on, &tripwire))
}

/// ETN falls from 100 to 80, 60 and 40 on days 10, 20 and 30, and the index stands still.
fn fall(me: &mut Desk, trades: &[(u64, &str)]) {
    trade(go_to(me, 300), trades);
    price(me, "ETN", &[(0, 100), (10, 80), (20, 60), (30, 40)]);
    price(me, "SPY", &[(0, 100)]);
}

const BOUGHT: (u64, &str) = (0, "buy ETN 10 price=100");

fn waits(me: &Desk) -> Vec<(NaiveDate, NaiveDate, WaitEnd, Decimal)> {
    let all = about(me).waiting.all;
    all.iter().map(|wait| (wait.from, wait.until, wait.end, amount(&wait.gain))).collect()
}

#[test]
fn each_share_waits_until_it_is_sold() {
    let mut me = Desk::new(1);
    let thesis = me.believe("Why");
    sell_below(&mut me, thesis, "ETN", 90);
    fall(&mut me, &[BOUGHT, (25, "sell ETN -4 price=60"), (35, "sell ETN -6 price=40")]);
    assert_eq!(waits(&me), [(day(10), day(35), WaitEnd::Sold, dec!(-320))]);
}

#[test]
fn cases_that_only_an_assistant_has_settled_are_no_warning_of_the_users() {
    let mut me = Desk::new(1);
    let thesis = me.believe("Why");
    for claim in ["One", "Two", "Three"] {
        let said = serde_json::json!([
            {
                "id": "a", "type": "hypothesis", "thesis": thesis, "side": "bear",
                "claim": claim, "invalidated_by": "Not so", "due_on": "3 months",
            },
            { "type": "resolution", "hypothesis": "@a", "outcome": "confirmed" },
        ]);
        me.write(|act| act.quote_reply("Chat", &crate::sketch::Sketch::read_all(&said)?));
    }
    assert_eq!(me.level(thesis), crate::health::Level::Failing);
    fall(&mut me, &[BOUGHT]);
    assert_eq!(waits(&me), []);
}

#[test]
fn shares_that_move_to_another_account_go_on_waiting() {
    let mut me = Desk::new(1);
    let thesis = me.believe("Why");
    sell_below(&mut me, thesis, "ETN", 90);
    fall(&mut me, &[BOUGHT, (15, "out ETN -10")]);
    let lines = format!("{} in ETN 10\n{} sell ETN -4 price=60", day(18), day(25));
    import(&mut me, "New", rows(&lines));
    assert_eq!(waits(&me), [(day(10), day(300), WaitEnd::StillWaiting, dec!(-320))]);
}

#[test]
fn a_split_is_no_purchase_and_hides_no_sale() {
    let mut me = Desk::new(1);
    let thesis = me.believe("Why");
    fail(go_to(&mut me, 5), thesis);
    let lines = [BOUGHT, (10, "split ETN ratio=2"), (15, "sell ETN -10 price=50")];
    trade(go_to(&mut me, 40), &lines);
    price(&mut me, "ETN", &[(0, 50), (20, 40)]);
    price(&mut me, "SPY", &[(0, 100)]);
    assert_eq!(waits(&me), [(day(5), day(40), WaitEnd::StillWaiting, dec!(-100))]);
}

#[test]
fn an_answer_ends_the_wait_unless_it_came_first_or_is_undone() {
    let mut me = Desk::new(1);
    let thesis = me.believe("Why");
    answer(go_to(&mut me, 5), thesis);
    fail(&mut me, thesis);
    let second = answer(go_to(&mut me, 25), thesis);
    fall(&mut me, &[BOUGHT]);
    assert_eq!(waits(&me), [(day(5), day(25), WaitEnd::Answered, dec!(-400))]);

    me.write(|act| act.withdraw(second, None));
    assert_eq!(waits(&me), [(day(5), day(300), WaitEnd::StillWaiting, dec!(-600))]);
}

#[test]
fn closes_that_arrive_after_a_thesis_was_closed_show_only_the_warnings_of_its_time() {
    let mut me = Desk::new(1);
    let thesis = me.believe("Why");
    sell_below(&mut me, thesis, "ETN", 90);
    sell_below(&mut me, thesis, "ETN", 50);
    go_to(&mut me, 25).write(|act| act.close_thesis(thesis, Ending::Wrong, None));
    fall(&mut me, &[BOUGHT, (12, "buy ETN 5 price=80"), (35, "buy ETN 5 price=40")]);
    assert_eq!(waits(&me), [(day(10), day(25), WaitEnd::Answered, dec!(-200))]);
    assert_eq!(about(&me).adding.all.len(), 1);
}

#[test]
fn two_warnings_at_once_count_a_share_once() {
    let mut me = Desk::new(1);
    let thesis = me.believe("Why");
    sell_below(&mut me, thesis, "ETN", 90);
    fail(go_to(&mut me, 15), thesis);
    fall(&mut me, &[BOUGHT]);
    assert_eq!(waits(&me), [(day(10), day(300), WaitEnd::StillWaiting, dec!(-400))]);
}

#[test]
fn a_tripwire_that_is_undone_or_watches_for_good_news_is_no_warning() {
    let mut me = Desk::new(1);
    let thesis = me.believe("Why");
    let bear = me.suppose(thesis, Side::Bear);
    sell_below(&mut me, bear, "ETN", 90);
    let undone = sell_below(&mut me, thesis, "ETN", 90);
    fall(&mut me, &[BOUGHT]);
    me.write(|act| act.withdraw(undone, None));
    assert_eq!(waits(&me), []);
}

#[test]
fn a_holding_known_only_from_statements_waits_until_one_lacks_it() {
    let mut me = Desk::new(1);
    let thesis = me.believe("Why");
    me.add(&snapshot(START, &[("ETN", 10, 100)]));
    fail(go_to(&mut me, 5), thesis);
    go_to(&mut me, 40).add(&snapshot(&day(25).to_string(), &[("Cash", 1, 600)]));
    price(&mut me, "ETN", &[(0, 100), (20, 60), (30, 40)]);
    price(&mut me, "SPY", &[(0, 100)]);
    assert_eq!(waits(&me), [(day(5), day(25), WaitEnd::Sold, dec!(-400))]);
}

#[test]
fn purchases_count_from_the_day_after_a_thesis_fails_until_it_is_closed() {
    let mut me = Desk::new(1);
    let thesis = me.believe("Why");
    fail(go_to(&mut me, 5), thesis);
    answer(go_to(&mut me, 8), thesis);
    go_to(&mut me, 22).write(|act| act.close_thesis(thesis, Ending::Wrong, None));
    let lines = [
        BOUGHT,
        (5, "buy ETN 1 price=100"),
        (12, "buy ETN 5 price=80"),
        (21, "buy ETN 3 price=60"),
        (25, "buy ETN 1 price=60"),
    ];
    fall(&mut me, &lines);
    let adding = about(&me).adding;
    assert_eq!((adding.all.len(), amount(&adding.total)), (2, dec!(-260)));
    assert_eq!(me.view().reminder(&symbol("ETN"), Rating::Buy), None);
}

#[test]
fn a_recent_addition_has_a_gain_so_far_and_none_in_the_total() {
    let mut me = Desk::new(1);
    let thesis = me.believe("Why");
    fail(go_to(&mut me, 5), thesis);
    trade(go_to(&mut me, 40), &[(12, "buy ETN 5 price=80")]);
    price(&mut me, "ETN", &[(0, 80), (20, 60)]);
    price(&mut me, "SPY", &[(0, 100)]);
    let adding = about(&me).adding;
    assert_eq!((adding.total.value(), adding.so_far.unwrap().amount), (None, dec!(-100)));
}

#[test]
fn adding_again_under_a_warning_recalls_the_last_time() {
    let mut me = Desk::new(1);
    let thesis = me.believe("Why");
    fail(go_to(&mut me, 5), thesis);
    fall(&mut me, &[BOUGHT, (12, "buy ETN 5 price=80")]);
    let reminder = |ticker, rating| me.view().reminder(&symbol(ticker), rating);
    let Some(Reminder::Adding(trades)) = reminder("ETN", Rating::Overweight) else { panic!() };
    assert_eq!(amount(&trades.total), dec!(-200));
    assert!(matches!(reminder("ETN", Rating::Hold), Some(Reminder::Waiting(_))));
    assert_eq!(reminder("KO", Rating::Buy), None);
}

#[test]
fn a_reinvested_dividend_is_not_adding() {
    let mut me = Desk::new(1);
    let thesis = me.believe("Why");
    fail(go_to(&mut me, 5), thesis);
    let reinvested = [(12, "dividend ETN amount=80"), (12, "buy ETN 1 price=80")];
    fall(&mut me, &[BOUGHT, reinvested[0], reinvested[1], (25, "buy ETN 5 price=60")]);
    let adding = about(&me).adding;
    assert_eq!((adding.all.len(), amount(&adding.total)), (1, dec!(-100)));
}
