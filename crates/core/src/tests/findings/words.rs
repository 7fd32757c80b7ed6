//! Forecasts, valuations and lessons.

use super::*;
use crate::{
    appraisal::Appraisal,
    decision::Details,
    hypothesis::{Hypothesis, Outcome, Side},
    lesson::Lesson,
    thesis::Ending,
};

pub(super) fn forecast(me: &mut Desk, thesis: Digest, percent: i64) -> Digest {
    let probability = Some(Decimal::new(percent, 2));
    let due_on = day(1000);
    let case = Hypothesis { probability, due_on, ..hypothesis(Side::Bull) };
    me.write(|act| act.add_hypothesis(thesis, case))
}

pub(super) fn appraise(me: &mut Desk, ticker: &str, value: i64) -> Digest {
    let value = Money { amount: value.into(), currency: Currency::USD };
    let appraisal = Appraisal::new(symbol(ticker), me.today(), value, "Why".into());
    me.write(|act| act.appraise(&appraisal))
}

#[test]
fn when_you_say_eighty_percent_is_a_hint_until_you_have_said_it_twenty_times() {
    let mut me = Desk::new(1);
    let thesis = me.believe("Why");
    for count in 1..=20 {
        assert!(about(&me).forecasts.is_hint());
        let case = forecast(&mut me, thesis, 80);
        me.resolve(case, if count % 2 == 0 { Outcome::Confirmed } else { Outcome::Invalidated });
    }
    forecast(&mut me, thesis, 10);
    let dropped = forecast(&mut me, thesis, 10);
    me.resolve(dropped, Outcome::Dropped);
    let forecasts = about(&me).forecasts;
    let band = forecasts.usual_band().unwrap();
    assert_eq!((band.said, band.came_true.value, forecasts.open), (dec!(0.8), dec!(0.5), 1));
    assert!(!forecasts.is_hint() && !forecasts.beats_even_odds());
}

#[test]
fn a_forecast_whose_claim_was_changed_after_its_deadline_says_so() {
    let mut me = Desk::new(1);
    let thesis = me.believe("Why");
    let case = forecast(&mut me, thesis, 80);
    let first = me.view().thing::<Hypothesis>(case).unwrap();
    let turned = Hypothesis { claim: "It falls".into(), ..Hypothesis::clone(&first) };
    let case = me.wait(1100).write(|act| act.correct(case, &turned, None));
    me.resolve(case, Outcome::Confirmed);
    let claim = format!("It falls (Its claim changed on {}.)", me.today());
    assert_eq!(about(&me).forecasts.settled[0].claim, claim);
}

#[test]
fn confidence_in_a_decision_is_a_forecast_unless_it_was_too_close_to_call() {
    let mut me = Desk::new(1);
    let details = Details { confidence: Some(dec!(0.7)), ..Details::default() };
    for ticker in ["RIGHT", "CLOSE", "PENDING"] {
        let decision = Decision::new(symbol(ticker), Rating::Buy, "Why".into(), me.today());
        me.write(|act| act.decide_with(&decision, &details, None, &[]));
    }
    me.wait(20).market("SPY", [100; 8]);
    me.market("RIGHT", [100, 100, 100, 100, 100, 100, 100, 110]);
    me.market("CLOSE", [1000, 1000, 1000, 1000, 1000, 1000, 1000, 1001]);
    let forecasts = about(&me).forecasts;
    let settled: Vec<_> = forecasts.settled.iter().map(|it| (it.said, it.came_true)).collect();
    assert_eq!((settled, forecasts.open), (vec![(dec!(0.7), true)], 1));
    assert!(forecasts.beats_even_odds());
}

#[test]
fn chasing_is_the_share_of_changes_that_went_the_way_of_the_price() {
    let mut me = Desk::new(1);
    for (on, value) in [(0, 100), (10, 120), (20, 90), (30, 130), (35, 140)] {
        appraise(go_to(&mut me, on), "ETN", value);
    }
    assert_eq!(about(&me).chasing, None);
    price(&mut me, "ETN", &[(0, 100), (5, 110), (15, 100), (25, 95)]);
    let chasing = about(&me).chasing.unwrap();
    assert_eq!((chasing.followed, chasing.changes.len(), chasing.is_hint()), (2, 3, true));
}

#[test]
fn lessons_are_the_user_s_own_from_decisions_and_closings() {
    let mut me = Desk::new(1);
    let [kept, undone] = [(); 2].map(|()| me.decide("A", Rating::Buy));
    me.wait(20).market("SPY", [100; 8]);
    me.market("A", [100, 100, 100, 100, 100, 100, 100, 110]);
    let lesson = |text: &str| Lesson { text: text.into() };
    me.write(|act| act.learn(kept, &lesson("Be patient")));
    me.write(|act| act.learn(undone, &lesson("Never was")));
    me.write(|act| act.withdraw(undone, None));
    let mut agent = me.other_device(2);
    agent.write(|act| act.learn(kept, &lesson("An agent's")));
    me.meet(&agent, Role::Agent);
    let thesis = me.wait(1).believe("Why");
    me.write(|act| act.close_thesis(thesis, Ending::Wrong, Some("Cheap is only cheap".into())));

    let texts: Vec<_> = me.view().all_lessons().into_iter().map(|lesson| lesson.text).collect();
    assert_eq!(texts, ["Cheap is only cheap", "Be patient"]);
}
