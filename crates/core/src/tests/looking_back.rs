use rust_decimal::dec;

use super::desk::*;
use crate::{
    assessment::Verdict,
    health::Level,
    hypothesis::{Outcome, Side},
};

#[test]
fn a_retrospect_has_only_what_came_after_the_day_with_bad_news_first() {
    let mut me = Desk::new(1);
    let first = me.believe("one");
    let (second, bear) = (me.rewrite(first, "two"), me.suppose(first, Side::Bear));
    me.add(&snapshot("2026-03-02", &[("ETN", 1, 100)]));
    let found = |claim: &str, direction: &str| serde_json::json!({ "type": "evidence", "about": bear, "claim": claim, "direction": direction });
    me.sketch::<1>(found("Earlier", "confirming"));
    me.wait(90).rewrite(second, "three");
    me.sketch::<2>(serde_json::json!([found("Good", "disconfirming"), found("Bad", "confirming")]));
    me.resolve(bear, Outcome::Confirmed);
    me.add(&snapshot("2026-05-30", &[("ETN", 1, 120)]));
    let looked = me.view().retrospect(date("2026-03-05"));
    let [thesis] = &looked.theses[..] else { panic!() };
    assert_eq!(
        (thesis.health_then, thesis.now.health.level, thesis.resolved.len()),
        (Some(Level::Untested), Level::Weakening, 1)
    );
    assert_eq!(
        thesis.corrections.iter().map(|(_, changes)| changes[0].after.as_str()).collect::<Vec<_>>(),
        ["three"]
    );
    assert_eq!(
        thesis
            .evidence
            .iter()
            .map(|(favours, found)| (*favours, found.evidence.claim.as_str()))
            .collect::<Vec<_>>(),
        [(Some(false), "Bad"), (Some(true), "Good")]
    );
    let compared = &looked.accounts[0].1.as_ref().unwrap().comparison;
    assert_eq!(
        (compared.value_change.value().unwrap().amount, compared.rate_of_return.value()),
        (dec!(20), None)
    );
}

#[test]
fn a_year_has_januarys_words_each_change_of_mind_and_only_warnings_left_for_a_month() {
    let mut me = Desk::new(1);
    let thesis = me.wait(-50).believe("January's");
    let [answered, left] = [Side::Bull, Side::Bear].map(|side| me.suppose(thesis, side));
    me.write(|act| {
        act.correct(
            left,
            &crate::hypothesis::Hypothesis { claim: "Left".into(), ..hypothesis(Side::Bear) },
            None,
        )
    });
    let march = me.wait(60).rewrite(thesis, "March's");
    let typo = me.rewrite(march, "Mrach's");
    me.write(|act| act.undo_revision(typo));
    for verdict in [Verdict::Supported, Verdict::Challenged, Verdict::Challenged] {
        me.wait(7).write(|act| act.answer_quickly(thesis, verdict, None));
    }
    me.wait(100).resolve(answered, Outcome::Confirmed);
    let now = me.wait(30).thesis(thesis);
    me.write(|act| {
        act.correct_thesis(
            now.digest(),
            &crate::thesis::Thesis { title: "Renamed".into(), ..(*now.body).clone() },
            None,
        )
    });
    let year = me.wait(40).view().year(2026).unwrap();
    assert_eq!(year.january[0].narrative, "January's");
    assert_eq!(
        year.changes_of_mind.iter().map(|(_, entry)| entry.record.kind()).collect::<Vec<_>>(),
        ["thesis", "assessment"]
    );
    let [ignored] = &year.ignored[..] else { panic!("{:?}", year.ignored) };
    assert_eq!(
        (ignored.subject == Some("Left".into()), ignored.from, ignored.until),
        (true, date("2026-06-30"), date("2026-08-31"))
    );
    assert_eq!(me.view().year(2027), None);
}

#[test]
fn doing_nothing_keeps_the_first_holdings_and_needs_a_price_for_what_was_sold() {
    let mut me = Desk::new(1);
    let old = snapshot("2026-01-02", &[("ETN", 5, 100), ("PWR", 3, 100), ("Cash", 1, 200)]);
    let new = snapshot("2026-03-02", &[("ETN", 6, 110), ("Cash", 1, 400)]);
    assert_eq!(me.view().doing_nothing(&old, &new).value(), None);
    me.quote("PWR", &[("2026-01-02", "100"), ("2026-03-02", "150")]);
    assert_eq!(me.view().doing_nothing(&old, &new).value(), Some(&dec!(0.2)));
}

#[test]
fn with_unknown_flows_a_year_still_has_the_index_and_doing_nothing() {
    let mut me = Desk::new(1);
    me.add(&snapshot("2026-01-02", &[("ETN", 5, 100)]));
    me.add(&snapshot("2026-03-02", &[("ETN", 6, 110)]));
    me.quote("SPY", &[("2026-01-02", "100"), ("2026-03-02", "104")]);
    let span = me.view().year(2026).unwrap().results.remove(0).spans.remove(0);
    assert_eq!(
        [span.own, span.index, span.doing_nothing].map(|figure| figure.value().copied()),
        [None, Some(dec!(0.04)), Some(dec!(0.1))]
    );
}

#[test]
fn an_ignored_case_of_an_assistant_does_not_pass_for_the_users() {
    let mut me = Desk::new(1);
    let thesis = me.believe("mine");
    let mut agent = me.other_device(2);
    agent.suppose(thesis, Side::Bear);
    me.meet(&agent, crate::trust::Role::Agent);
    let year = me.wait(240).view().year(2026).unwrap();
    let [ignored] = &year.ignored[..] else { panic!("{:?}", year.ignored) };
    assert!(ignored.subject.as_ref().unwrap().ends_with(" — suggested by Agent"), "{ignored:?}");
}
