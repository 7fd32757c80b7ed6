//! A thesis has one standing: the first that applies.

mod selling;
mod sequences;

use rust_decimal::dec;

use super::desk::*;
use crate::{
    assessment::{Assessment, Verdict},
    evidence::{Direction, Evidence, Stance},
    hypothesis::{Outcome, Side},
    metric::Metric,
    standing::Rank,
    thesis::{Ending, Member, Status, Thesis},
    tripwire::{Measure, Operator, Tripwire},
    trust::Role,
    *,
};

fn for_a_year() -> Thesis {
    Thesis { horizon: Some("12 months".into()), ..thesis("Grid", "why") }
}

fn standing(view: &View, thesis: Digest) -> (Rank, String) {
    let standing = view.thesis_standing(&view.thing(thesis).unwrap());
    (standing.rank, standing.why)
}

#[track_caller]
fn stands(me: &Desk, thesis: Digest, rank: Rank, why: &str) {
    assert_eq!(standing(&me.view(), thesis), (rank, why.to_owned()));
}

fn assess(me: &mut Desk, thesis: Digest, verdict: Verdict) -> Digest {
    me.write(|act| act.assess(thesis, &Assessment::new(verdict, "Because".into())))
}

/// Adds a bull case and resolves it. Gives the resolution.
fn test(me: &mut Desk, thesis: Digest, outcome: Outcome) -> Digest {
    let case = me.suppose(thesis, Side::Bull);
    me.resolve(case, outcome)
}

fn watch_orders_below_100(me: &mut Desk, on: Digest, proposes: Option<Outcome>) {
    let measure = Measure::Metric { name: "Orders".into() };
    let operator = Operator::Below;
    let wire = Tripwire { measure, operator, threshold: dec!(100), readings: 1, proposes };
    me.write(|act| act.set_tripwire(on, &wire));
}

fn record_orders(me: &mut Desk, value: i64) -> Digest {
    let metric = Metric { name: "Orders".into(), value: value.into(), date: me.today() };
    me.write(|act| act.record_metric(&metric))
}

fn set_status(me: &mut Desk, id: Digest, status: Status) -> Digest {
    let before = me.thesis(id);
    let after = Thesis { status, ..(*before.body).clone() };
    me.write(|act| act.correct_thesis(before.digest(), &after, None))
}

#[test]
fn each_standing_gives_way_to_the_one_before_it() {
    let mut me = Desk::new(1);
    let id = me.write(|act| act.write_thesis(&for_a_year(), None));
    stands(&me, id, Rank::Untested, "Month 1 of 12");
    test(me.wait(305), id, Outcome::Confirmed);
    stands(&me, id, Rank::HoldingUp, "Month 11 of 12");
    test(&mut me, id, Outcome::Invalidated);
    stands(&me, id, Rank::Mixed, "1 of 2 tests failed");
    test(&mut me, id, Outcome::Invalidated);
    stands(&me, id, Rank::Weakening, "2 of 3 tests failed");
    stands(me.wait(61), id, Rank::Overdue, "Month 13 of 12");
    assess(&mut me, id, Verdict::Challenged);
    stands(&me, id, Rank::Challenged, "You said so on 2027-03-03");
    watch_orders_below_100(&mut me, id, None);
    record_orders(&mut me, 90);
    stands(&me, id, Rank::SellConditionMet, "Orders came in at 90");
    for _ in 0..3 {
        test(&mut me, id, Outcome::Invalidated);
    }
    stands(&me, id, Rank::Failing, "3 tests failed in two weeks");
    assess(&mut me, id, Verdict::Invalidated);
    stands(&me, id, Rank::Invalidated, "You said so on 2027-03-03");
    let paused = set_status(me.wait(1), id, Status::Paused);
    stands(&me, id, Rank::Paused, "Since 2027-03-04");
    me.write(|act| act.close_thesis(paused, Ending::PlayedOut, None));
    stands(&me, id, Rank::Closed, "It played out");
}

#[test]
fn an_agents_assessment_never_sets_the_standing() {
    let mut me = Desk::new(1);
    let id = me.believe("why");
    let mut agent = me.other_device(2);
    for verdict in [Verdict::Invalidated, Verdict::Challenged] {
        assess(&mut agent, id, verdict);
        me.meet(&agent, Role::Agent);
        assert_eq!(me.view().assessment(&me.thesis(id)).unwrap().verdict(), Some(verdict));
        stands(&me, id, Rank::Untested, "No case has been settled yet");
    }
}

#[test]
fn a_condition_that_an_agent_set_says_so() {
    let mut me = Desk::new(1);
    let id = me.believe("why");
    let mut agent = me.other_device(2);
    watch_orders_below_100(&mut agent, id, None);
    me.meet(&agent, Role::Agent);
    record_orders(&mut me, 90);
    stands(&me, id, Rank::SellConditionMet, "Orders came in at 90; an agent set this condition");
}

#[test]
fn a_tripwire_that_is_good_news_is_no_sell_condition() {
    for (side, proposes, rank) in [
        (Side::Bull, Outcome::Confirmed, Rank::Untested),
        (Side::Bull, Outcome::Invalidated, Rank::SellConditionMet),
        (Side::Bear, Outcome::Confirmed, Rank::SellConditionMet),
        (Side::Bear, Outcome::Invalidated, Rank::Untested),
    ] {
        let mut me = Desk::new(1);
        let id = me.believe("why");
        let case = me.suppose(id, side);
        watch_orders_below_100(&mut me, case, Some(proposes));
        record_orders(&mut me, 90);
        assert_eq!(standing(&me.view(), id).0, rank, "{side:?} {proposes:?}");
    }
}

#[test]
fn what_has_gone_stale_says_so_and_is_not_taken_for_clear() {
    let mut me = Desk::new(1);
    let id = me.believe("why");
    test(&mut me, id, Outcome::Confirmed);
    watch_orders_below_100(&mut me, id, None);
    record_orders(&mut me, 90);
    let stale = "Orders came in at 90 when last read, on 2026-03-02";
    stands(me.wait(400), id, Rank::SellConditionMet, stale);
    record_orders(&mut me, 110);
    stands(&me, id, Rank::HoldingUp, "Its one test passed; not tested lately");
}

#[test]
fn evidence_against_the_thesis_confirms_a_bear_case_and_disconfirms_anything_else() {
    let mut me = Desk::new(1);
    let id = me.believe("why");
    let bull = me.suppose(id, Side::Bull);
    let bear = me.suppose(id, Side::Bear);
    let stored = [Direction::Disconfirming, Direction::Disconfirming, Direction::Confirming];
    for (about, stored) in [id, bull, bear].into_iter().zip(stored) {
        for stance in Stance::ALL {
            let direction = stance.direction(me.view().side_of(about));
            assert_eq!(direction == stored, stance == Stance::Against);
            let evidence = Evidence { claim: "Orders fell".into(), direction, symbol: None };
            let added =
                me.write(|act| act.add_evidence(about, &evidence, &Source::default(), None));
            assert_eq!(me.view().stance(me.journal.get(added).unwrap()), Some(stance));
        }
    }
    assert_eq!(me.view().contrary_evidence(&me.thesis(id)).len(), 3);
}

#[test]
fn a_basket_is_equal_amounts_of_the_symbols_that_have_prices_and_agrees_with_today() {
    let mut me = Desk::new(1);
    let symbols = Member::parse_list("ETN, PWR, HUBB").unwrap();
    let id = me.write(|act| act.write_thesis(&Thesis { symbols, ..for_a_year() }, None));
    me.wait(2).quote("ETN", &[("2026-02-27", "100"), ("2026-03-03", "90"), ("2026-03-04", "130")]);
    me.quote("PWR", &[("2026-03-02", "10"), ("2026-03-04", "11")]);
    assert_eq!(me.view().basket(&me.thesis(id)), None);

    me.quote("SPY", &[("2026-03-02", "100"), ("2026-03-03", "101"), ("2026-03-04", "105")]);
    let basket = me.view().basket(&me.thesis(id)).unwrap();
    assert_eq!(basket.symbols, ["ETN", "PWR"].map(symbol));
    let days: Vec<_> = basket.days.iter().map(|day| (day.own, day.index)).collect();
    assert_eq!(days, [(dec!(0), dec!(0)), (dec!(-0.05), dec!(0.01)), (dec!(0.2), dec!(0.05))]);
    assert_eq!(basket.lead, dec!(0.15));
    assert_eq!(me.view().reasons().theses[0].against_index.value(), Some(&basket.lead));
}

#[test]
fn a_thesis_whose_closes_stop_is_measured_up_to_the_last_and_says_so() {
    let mut me = Desk::new(1);
    let symbols = Member::parse_list("ETN").unwrap();
    let id = me.write(|act| act.write_thesis(&Thesis { symbols, ..for_a_year() }, None));
    me.wait(30).quote("ETN", &[("2026-03-02", "100"), ("2026-03-10", "120")]);
    me.quote("SPY", &[("2026-03-02", "100"), ("2026-03-10", "105"), ("2026-04-01", "150")]);
    let basket = me.view().basket(&me.thesis(id)).unwrap();
    assert_eq!((basket.lead, basket.cut_short_on), (dec!(0.15), Some(date("2026-03-10"))));
    let today = me.view().reasons().theses.remove(0).against_index;
    let lacking = figure::Caveat::NoPrices(symbol("ETN"), date("2026-03-11"), me.today());
    assert!(today.value() == Some(&basket.lead) && today.caveats().contains(&lacking), "{today:?}");
}
