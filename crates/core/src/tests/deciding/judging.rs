use rust_decimal::dec;

use super::*;
use crate::{
    call::{Judgement, Verdict},
    decision::{MONTH, YEAR, usual_horizon},
    lesson::Lesson,
    thesis::{Ending, Thesis},
    trust::Role,
};

/// A decision on A that enters at 10,000 and is at `last` after `days`, while the index stands still.
fn after(verb: Verb, horizon: u16, days: usize, last: i64) -> (Desk, Digest) {
    let mut me = Desk::new(1);
    let decision = Decision::new(symbol("A"), verb.rating(), "Why not".into(), me.today());
    let details = Details { is_pass: verb == Verb::Pass, ..Details::default() };
    let decision = Decision { horizon, ..decision };
    let decision = me.write(|act| act.decide_with(&decision, &details, None, &[]));
    me.wait(days as i64 + 1).market("SPY", vec![100; days + 3]);
    me.market("A", vec![10_000; days + 2].into_iter().chain([last]));
    (me, decision)
}

fn said(verb: Verb, horizon: u16, days: usize, last: i64) -> String {
    let (me, decision) = after(verb, horizon, days, last);
    me.view().judgement(&me.call(decision)).to_string()
}

#[test]
fn the_margin_is_half_a_percent_at_a_week_and_three_and_a_half_at_a_year() {
    assert_eq!(
        [5, 252].map(|days| Judgement::margin(days).round_dp(4)),
        [dec!(0.0049), dec!(0.0346)]
    );
    let close = "Too close to call";
    let at_a_week = [10_048, 10_049, 9_952, 9_951, 10_000].map(|last| said(Verb::Buy, 5, 5, last));
    assert_eq!(at_a_week, [close, "Right", close, "Wrong", close]);
    assert_eq!([10_346, 10_347].map(|last| said(Verb::Buy, YEAR, 252, last)), [close, "Right"]);
    assert_eq!([10_099, 10_100].map(|last| said(Verb::Buy, MONTH, 21, last)), [close, "Right"]);
}

#[test]
fn a_call_that_is_too_close_keeps_its_sign() {
    let (me, decision) = after(Verb::Buy, 5, 5, 9_997);
    let call = me.call(decision);
    assert_eq!((call.judgement(), call.verdict()), (Judgement::TooClose, Verdict::Wrong));
}

#[test]
fn before_its_horizon_a_call_is_ahead_or_behind_by_the_latest_close() {
    assert_eq!(said(Verb::Buy, YEAR, 40, 10_210), "2% ahead so far");
    assert_eq!(said(Verb::Pass, YEAR, 2, 10_210), "2% behind so far");
    assert_eq!(said(Verb::Buy, YEAR, 40, 9_997), "Level so far");
    assert_eq!(said(Verb::Hold, YEAR, 40, 12_000), "Not judged");
}

#[test]
fn a_pass_is_judged_like_a_sale() {
    assert_eq!([9_000, 11_000].map(|last| said(Verb::Pass, 5, 5, last)), ["Right", "Wrong"]);
    let board = after(Verb::Pass, 5, 5, 9_000).0.view().scoreboard();
    assert_eq!((board.passes.right, board.trades.judged()), (1, 0));
}

#[test]
fn an_outcome_is_measured_at_ten_years() {
    let (me, decision) = after(Verb::Buy, 10 * YEAR, 2520, 12_000);
    let call = me.call(decision);
    assert_eq!(call.outcomes.keys().copied().collect::<Vec<_>>(), [5, 21, 63, 252, 2520]);
    assert_eq!(call.judgement(), Judgement::Right);
}

#[test]
fn a_horizon_starts_as_the_thesiss_or_else_a_year() {
    let months = |horizon: &str| {
        let thesis = Thesis { horizon: Some(horizon.into()), ..thesis("Grid", "Why") };
        usual_horizon(Some(&thesis)) / MONTH
    };
    let horizons = ["12-18 months", "3 years", "30 years", "2 days", "long term"];
    assert_eq!((horizons.map(months), usual_horizon(None)), ([15, 36, 120, 1, 12], YEAR));
}

#[test]
fn no_number_of_agents_calls_pushes_out_a_lesson_of_the_users() {
    let (mut me, decision) = after(Verb::Buy, YEAR, 30, 11_000);
    me.write(|act| act.learn(decision, &Lesson { text: "Orders lead".into() }));
    let mut agent = me.other_device(2);
    for _ in 0..6 {
        agent.add(&Decision::new(symbol("A"), Rating::Buy, "Up".into(), date("2026-03-10")));
    }
    me.meet(&agent, Role::Agent);
    me.write(|act| act.settle());
    let members = thesis::Member::parse_list("A").unwrap();
    let on_a = Thesis { symbols: members, ..thesis("On A", "Why") };
    for (thesis, lesson) in [(on_a, "Cheap is not enough"), (thesis("Other", "Why"), "Elsewhere")] {
        let thesis = me.write(|act| act.write_thesis(&thesis, None));
        me.write(|act| act.close_thesis(thesis, Ending::Wrong, Some(lesson.into())));
    }

    let view = me.view();
    let lessons = view.lessons_on(&symbol("A"), me.today());
    let texts: Vec<_> = lessons.iter().map(|lesson| lesson.text.as_str()).collect();
    assert_eq!(texts, ["Cheap is not enough", "Orders lead"]);
    assert_eq!(view.lessons_on(&symbol("A"), date("2026-03-20")), []);
    let own = view.precedents(&symbol("A"), me.today()).own;
    assert_eq!((own.len(), own[5].decision.id()), (6, decision));
    assert!(me.pack(pack::Subject::Holding(symbol("A"))).contains("Orders lead"));
}

#[test]
fn a_pack_gives_the_result_so_far_by_the_latest_close_and_not_the_last_checkpoint() {
    let (me, _) = after(Verb::Buy, YEAR, 40, 11_000);
    let pack = me.pack(pack::Subject::Holding(symbol("A")));
    assert!(pack.contains("10% ahead so far") && !pack.contains("level so far"), "{pack}");
}
