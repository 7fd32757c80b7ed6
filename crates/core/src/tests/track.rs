use rust_decimal::dec;

use super::desk::*;
use crate::{
    decision::{Decision, Rating},
    hypothesis::{Hypothesis, Outcome, Side},
    rubric::Action,
    track::Caller,
    trust::Role,
};

#[test]
fn authors_and_back_dated_calls_are_counted_apart() {
    let (mut me, mut agent) = (Desk::new(1), Desk::new(2));
    me.decide("A", Rating::Buy);
    me.decide("A", Rating::Sell);
    me.decide("A", Rating::Hold);
    agent.decide("A", Rating::Sell);
    me.meet(&agent, Role::Agent);
    me.wait(20).add(&Decision::new(symbol("A"), Rating::Buy, "Knew it".into(), date("2026-03-02")));
    me.market("SPY", [100; 8]);
    me.market("A", [1, 1, 100, 1, 1, 1, 1, 110]);

    let tracks = me.view().tracks(5, chrono::NaiveDate::MIN);
    let figures = |key| {
        let track = &tracks[&key];
        let rate = track.hit_rate(5).unwrap();
        (rate.n, rate.value, track.signed_alpha(5).unwrap().value)
    };
    assert_eq!(figures((Caller::User, false)), (2, dec!(0.5), dec!(0)));
    assert_eq!(figures((Caller::User, true)), (1, dec!(1), dec!(0.1)));
    assert_eq!(figures((Caller::Agent(agent.did()), false)), (1, dec!(0), dec!(-0.1)));
}

#[test]
fn the_brier_score_uses_the_first_probability_and_counts_what_was_dropped() {
    let mut me = Desk::new(1);
    let thesis = me.believe("Why");
    let odds = |p| Hypothesis { probability: Some(p), ..hypothesis(Side::Bull) };
    let [hedged, dropped] =
        [(); 2].map(|()| me.write(|act| act.add_hypothesis(thesis, odds(dec!(0.8)))));
    let hedged = me.write(|act| act.correct(hedged, &odds(dec!(0.1)), None));
    me.resolve(hedged, Outcome::Invalidated);
    me.resolve(dropped, Outcome::Dropped);
    let track = &me.view().tracks(5, chrono::NaiveDate::MIN)[&(Caller::User, false)];
    assert_eq!((track.brier().unwrap().value, track.unscored), (dec!(0.64), 1));
    assert_eq!(track.calibration()[0].said, dec!(0.8));
}

#[test]
fn scores_are_followed_by_drift_and_by_what_the_price_did_next() {
    let mut me = Desk::new(1);
    for all in [1, 8] {
        let score = score("A", me.today(), all);
        me.write(|act| act.score(&score, None, &[]));
        me.wait(1);
    }
    me.wait(10).market("SPY", [100; 9]);
    me.market("A", [1, 1, 100, 100, 1, 1, 1, 90, 120]);
    let track = &me.view().tracks(5, chrono::NaiveDate::MIN)[&(Caller::User, false)];
    let after =
        [Action::Exit, Action::BuyMore].map(|action| track.alpha_after(action).unwrap().value);
    assert_eq!((after, track.drift()[0].drift), ([dec!(-0.1), dec!(0.2)], Some(dec!(0.7))));
}
