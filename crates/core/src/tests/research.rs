use serde_json::json;

use super::desk::*;
use crate::{pack::Subject, state::State::*, trust::Role, *};

fn flags(desk: &Desk, digest: Digest) -> Vec<(state::State, Vec<Digest>)> {
    let view = desk.view();
    view.flags(&view.entry(digest).unwrap())
        .into_iter()
        .map(|flag| (flag.state, flag.path.iter().map(Entry::digest).collect()))
        .collect()
}

#[test]
fn of_three_runs_the_leak_fails_its_test_and_the_first_run_is_untouched() {
    let mut me = Desk::new(1);
    let first = me.try_sketch("one", json!([
        { "type": "goal", "id": "g", "text": "Trade the inventory figure" },
        { "type": "assumption", "text": "The figure is out by 14:00", "part_of": "@g" },
        { "type": "observation", "text": "Stocks fell 3%", "part_of": "@g", "published_at": "2026-02-25T14:10:00-05:00" },
        { "type": "question", "text": "Is it priced in?", "part_of": "@g" },
    ])).unwrap();
    let [goal, assumption, data, question] = first.clone().try_into().unwrap();
    assert_eq!(
        [goal, assumption, data, question].map(|one| me.state(one)),
        [Active, Active, Observed, Unresolved]
    );

    let second = me.wait(1).try_sketch("two", json!([
        { "type": "test", "id": "t", "text": "Buy at 14:00", "decided_at": "2026-02-25 19:00Z", "part_of": goal, "derived_from": [assumption, data] },
        { "type": "finding", "text": "It earns 9%", "derived_from": ["@t"], "part_of": question },
        { "type": "method", "text": "Trade before the release", "part_of": "@t" },
    ])).unwrap();
    assert_eq!(second.iter().map(|one| me.state(*one)).collect::<Vec<_>>(), [Failed; 3]);
    assert_eq!(me.state(question), Unresolved);
    let leak = me
        .view()
        .all::<research::Finding>()
        .held
        .into_iter()
        .find(|finding| finding.text.contains("Look-ahead"))
        .unwrap()
        .digest();
    assert_eq!(me.state(leak), Active);
    let revived = me.try_sketch(
        "two",
        json!({ "type": "state", "record": second[1], "state": "active", "reason": "I like it" }),
    );
    assert!(revived.unwrap_err().to_string().contains("Test afresh"));

    let third = me.wait(1).try_sketch("three", json!([
        { "type": "correction", "id": "a", "record": assumption, "changes": { "text": "The figure is out at 14:10" } },
        { "type": "test", "text": "Buy at 14:15", "decided_at": "2026-02-25T14:15:00-05:00", "part_of": goal, "derived_from": ["@a", data, leak] },
    ])).unwrap();
    assert_eq!(
        [assumption, third[0], third[1], second[0]].map(|one| me.state(one)),
        [Superseded, Active, Active, Failed]
    );
    assert_eq!(me.condition(assumption).by.unwrap().digest(), third[0]);
    let runs = me.view().runs(&me.view().research());
    assert_eq!(
        runs.iter().map(|run| run.name.as_deref().unwrap()).collect::<Vec<_>>(),
        ["three", "two", "one"]
    );
    assert_eq!(runs[2].entries.iter().map(Entry::digest).collect::<Vec<_>>(), first);

    let pack = me.pack(Subject::Goal(goal));
    for failed in ["text: Buy at 14:00", "It earns 9%", "Trade before the release"] {
        assert!(
            under(&pack, "Failed").contains(failed) && pack.matches(failed).count() == 1,
            "{failed}"
        );
    }
    assert!(
        under(&pack, "Research").contains("Buy at 14:15")
            && under(&pack, "Research").contains("is void")
    );
    assert!(
        under(&pack, "As first concluded").contains("out by 14:00")
            && !under(&pack, "Research").contains("out by 14:00")
    );
}

#[test]
fn equal_dates_cannot_tell_and_a_later_one_is_a_look_ahead() {
    let mut me = Desk::new(1);
    for (published, certain) in
        [("2026-02-24", None), ("2026-02-25", Some(false)), ("2026-02-26T01:00:00Z", Some(true))]
    {
        let [_, _, test, decision] = me.sketch(json!([
            { "type": "observation", "id": "o", "text": "A figure", "published_at": published },
            { "type": "finding", "id": "f", "text": "What it means", "derived_from": ["@o"] },
            { "type": "test", "text": "A trade", "decided_at": "2026-02-25", "derived_from": ["@f"] },
            { "type": "decision", "symbol": "ETN", "rating": "buy", "reasoning": "Why", "decided_on": "2026-02-25", "cites": ["@o"] },
        ]));
        for record in [test, decision] {
            assert_eq!(
                me.view()
                    .look_ahead(me.journal.get(record).unwrap())
                    .first()
                    .map(|found| found.is_certain),
                certain
            );
        }
        assert_eq!(me.state(test), if certain == Some(true) { Failed } else { Active });
    }
}

#[test]
fn a_contradiction_disputes_both_sides_until_one_is_dealt_with() {
    let mut me = Desk::new(1);
    let [one, other] = me.sketch(json!([
        { "type": "assumption", "id": "a", "text": "Demand is up" },
        { "type": "finding", "text": "Demand is down", "contradicts": ["@a"] },
    ]));
    assert_eq!([one, other].map(|side| me.state(side)), [Disputed; 2]);
    assert_eq!(me.condition(one).other_side[0].digest(), other);
    assert!(me.condition(other).settled_by.is_some());
    let ways = [
        (
            json!({ "type": "state", "record": other, "state": "failed", "reason": "Bad data" }),
            [Active, Failed],
        ),
        (
            json!({ "type": "correction", "record": one, "changes": { "text": "Demand is flat" } }),
            [Superseded, Active],
        ),
        (
            json!({ "type": "state", "record": one, "state": "active", "reason": "Different markets" }),
            [Active, Active],
        ),
    ];
    for (way, expected) in ways {
        let mut me = me.clone();
        me.sketch::<1>(way);
        assert_eq!([one, other].map(|side| me.state(side)), expected);
    }
}

#[test]
fn disconfirming_evidence_is_no_dispute() {
    let mut me = Desk::new(1);
    let thesis = me.believe("mine");
    let bull = me.suppose(thesis, hypothesis::Side::Bull);
    let [evidence] = me.sketch(json!({ "type": "evidence", "about": bull, "claim": "Shorter", "direction": "disconfirming" }));
    assert_eq!([bull, evidence].map(|one| me.state(one)), [Unresolved, Observed]);
}

#[test]
fn citing_expired_evidence_needs_a_revalidation_or_a_recorded_override() {
    let mut me = Desk::new(1);
    me.believe("mine");
    let [evidence] = me.sketch(
        json!({ "type": "evidence", "about": "grid", "claim": "Long", "direction": "confirming" }),
    );
    assert_eq!(me.wait(180).state(evidence), Observed);
    assert_eq!(me.wait(1).state(evidence), Expired);
    let score = json!({ "type": "score", "symbol": "ETN", "scores": { "social": 5 }, "rationale": "So", "cites": [evidence] });
    let mut decision = json!({ "type": "decision", "symbol": "ETN", "rating": "Buy", "reasoning": "So", "cites": [evidence] });
    for citing in [&score, &decision] {
        assert_eq!(me.try_sketch("", citing.clone()), Err(Refusal::Expired(vec![evidence])));
    }
    decision["despite_expiry"] = "Nothing newer exists".into();
    let [overridden] = me.sketch(decision);
    assert_eq!(
        me.journal.get(overridden).unwrap().despite_expiry().unwrap(),
        "Nothing newer exists"
    );
    assert_eq!(flags(&me, overridden), [(Expired, vec![evidence])]);

    me.wait(2).write(|act| act.revalidate(evidence, "Checked again".into()));
    me.sketch::<1>(score);
    let before = me.days_ago(1);
    assert_eq!(
        (before.condition(&before.entry(evidence).unwrap()).state, me.state(evidence)),
        (Expired, Observed)
    );
    assert_eq!(me.wait(181).state(evidence), Expired);
}

#[test]
fn a_record_can_state_its_own_freshness_or_last_day() {
    let mut me = Desk::new(1);
    let all: [_; 3] = me.sketch(json!([
        { "type": "observation", "text": "A quote", "fresh_for_days": 2 },
        { "type": "constraint", "text": "No selling", "effective_until": "2026-03-10" },
        { "type": "method", "text": "Read the filings" },
    ]));
    assert_eq!(
        all.map(|one| me.condition(one).fresh_until.unwrap()),
        ["2026-03-04", "2026-03-10", "2027-03-02"].map(date)
    );
}

#[test]
fn what_rests_on_a_replaced_ground_is_flagged_with_the_path_but_not_for_a_confirmation() {
    let (mut me, mut agent) = (Desk::new(1), Desk::new(2));
    let [ground, middle, top] = agent.sketch(json!([
        { "type": "assumption", "id": "a", "text": "Rates fall" },
        { "type": "finding", "id": "f", "text": "Builders gain", "derived_from": ["@a"] },
        { "type": "method", "text": "Buy builders", "derived_from": ["@f"] },
    ]));
    me.meet(&agent, Role::Agent);
    let confirmed = me.write(|act| act.adopt(ground, None));
    assert_eq!((me.state(ground), flags(&me, top)), (Active, vec![]));
    me.sketch::<1>(
        json!({ "type": "correction", "record": confirmed, "changes": { "text": "Rates rise" } }),
    );
    assert_eq!(flags(&me, top), [(Superseded, vec![middle, ground])]);
    assert_eq!(me.view().dependants(&me.view().history(ground).unwrap())[0].digest(), middle);
    me.write(|act| act.revalidate(top, "It holds anyway".into()));
    assert_eq!((flags(&me, top).len(), flags(&me, middle).len()), (0, 1));
}

#[test]
fn an_agents_word_on_the_state_of_the_users_record_is_a_proposal() {
    let mut me = Desk::new(1);
    let [mine] = me.sketch(json!({ "type": "assumption", "text": "Mine" }));
    let mut agent = me.other_device(2);
    let [mark] = agent.sketch(
        json!({ "type": "state", "record": mine, "state": "failed", "reason": "I doubt it" }),
    );
    me.meet(&agent, Role::Agent);
    assert_eq!((me.state(mine), me.view().inbox().waiting()), (Active, 1));
    me.write(|act| act.accept_all(&[mark]));
    assert_eq!((me.state(mine), me.view().inbox().waiting()), (Failed, 0));
}

#[test]
fn nothing_that_a_failed_test_found_comes_back_at_any_remove() {
    let mut me = Desk::new(1);
    let [data, test, near, far, tried] = me.sketch(json!([
        { "type": "observation", "id": "o", "text": "A figure", "published_at": "2026-02-25T13:00:00Z" },
        { "type": "test", "id": "t", "text": "A trade", "decided_at": "2026-02-25T14:00:00Z", "derived_from": "@o" },
        { "type": "Finding", "id": "f", "text": "It pays", "derived_from": "@t" },
        { "type": "method", "text": "Do it again", "derived_from": "@f" },
        { "type": "method", "text": "Do it daily", "tested_by": "@t" },
    ]));
    let mut marked = me.clone();
    marked.sketch::<2>(json!([{ "type": "state", "record": test, "state": "failed", "reason": "A bug" }, { "type": "withdrawal", "record": test }]));
    assert_eq!(me.state(far), Active);
    me.sketch::<1>(json!({ "type": "correction", "record": data, "changes": { "published_at": "2026-02-25T14:10:00Z" } }));
    for desk in [me, marked] {
        assert_eq!([near, far, tried].map(|one| desk.state(one)), [Failed; 3]);
    }
}

#[test]
fn a_clock_in_an_unnamed_zone_cannot_fail_a_test_by_hours() {
    let [source, decision, later] =
        ["2026-02-26T01:00+09:00", "2026-02-25 14:00", "2026-02-27T01:00Z"]
            .map(|text| provenance::When::read(text).unwrap());
    assert_eq!([source, later].map(|published| published.is_after(decision)), [None, Some(true)]);
}

#[test]
fn the_users_question_stays_open_until_they_confirm_an_agents_answer() {
    let mut me = Desk::new(1);
    let [question] = me.sketch(json!({ "type": "question", "text": "Why?" }));
    let mut agent = me.other_device(2);
    let [answer] =
        agent.sketch(json!({ "type": "finding", "text": "Because", "part_of": question }));
    me.meet(&agent, Role::Agent);
    assert_eq!(me.state(question), Unresolved);
    me.write(|act| act.adopt(answer, None));
    assert_eq!(me.state(question), Superseded);
}
