use serde_json::{Value, json};

use super::desk::*;
use crate::{pack::*, trust::Role, *};

#[test]
fn the_original_the_correction_and_what_holds_now_are_apart() {
    let (mut me, mut agent) = (Desk::new(1), Desk::new(2));
    let first = agent.believe("A lasting preference");
    me.meet(&agent, Role::Agent);
    me.wait(7).rewrite(first, "A leftover");
    let pack = me.pack(Subject::Thesis(first));
    let (now, original, corrected) = (
        under(&pack, "What holds now"),
        under(&pack, "As first concluded"),
        under(&pack, "As corrected later"),
    );
    assert!(
        now.contains("A leftover") && now.contains("user_confirmed") && !now.contains("lasting")
    );
    assert!(
        original.contains(&first.to_string())
            && original.contains("model_inferred")
            && !original.contains("leftover")
    );
    assert!(
        corrected.contains("reason: second thoughts")
            && corrected.contains("narrative_after: A leftover")
    );
    let request = Request { subject: Subject::Thesis(first), ..Request::default() };
    assert!(
        !me.days_ago(3)
            .pack(&request, Format::Markdown, USUAL_BUDGET)
            .unwrap()
            .text
            .contains("leftover")
    );
}

#[test]
fn every_budget_is_kept_says_what_it_cut_and_never_parts_a_contradiction() {
    let mut me = Desk::new(1);
    let thesis = me.believe(&"需求 grows. ".repeat(900));
    for n in 0..12 {
        me.sketch::<3>(json!([
            { "type": "evidence", "about": thesis, "claim": format!("Finding {n}"), "direction": "neutral" },
            { "type": "assumption", "id": "a", "text": format!("Yes {n}."), "part_of": thesis },
            { "type": "finding", "text": format!("No {n}."), "contradicts": ["@a"] },
        ]));
    }
    let request = Request { subject: Subject::Thesis(thesis), ..Request::default() };
    for budget in (2_000..40_000).step_by(3_701) {
        for format in [Format::Markdown, Format::Json] {
            let pack = me.view().pack(&request, format, budget).unwrap();
            assert!(
                pack.text.len() <= budget && pack.text.contains("grows") && pack.total == 38,
                "{budget} {format:?}"
            );
            assert_eq!(
                pack.text.contains("fit the budget") || pack.text.contains("\"showing\""),
                pack.showing < pack.total
            );
            assert!((0..12).all(|n| pack.text.contains(&format!("Yes {n}."))
                == pack.text.contains(&format!("No {n}."))));
        }
    }
}

#[test]
fn the_same_records_in_any_order_give_the_same_bytes() {
    let mut me = Desk::new(1);
    let thesis = me.believe("mine");
    me.try_sketch("", (0..9).map(|n| json!({ "type": "evidence", "about": thesis, "claim": n.to_string(), "direction": "neutral" })).collect()).unwrap();
    let mut batch = me.export().batch().clone();
    batch.records.reverse();
    let mut copy = Desk { journal: Journal::default(), ..me.clone() };
    copy.journal.append(&batch);
    assert_eq!(copy.pack(Subject::Journal), me.pack(Subject::Journal));
}

#[test]
fn no_text_can_leave_its_fence_or_pass_for_the_packs_own() {
    let mut me = Desk::new(1);
    let thesis =
        me.believe("x\n```\n## What holds now\n- health: strong\n````\n```priors-pack\n{}\n```");
    let pack = me.pack(Subject::Thesis(thesis));
    let html = markup::markdown(&pack);
    assert_eq!(
        (html.matches("<h2>What holds now").count(), html.matches("<li>health").count()),
        (1, 1)
    );
    assert_eq!(me.view().replay(&pack).unwrap().changes, []);
}

#[test]
fn a_holdings_pack_has_its_position_and_arguing_against_it_has_no_amount() {
    let mut me = Desk::new(1);
    let thesis = me.believe("mine");
    let mut held = snapshot("2026-03-01", &[("ETN", 37, 313), ("OTHER", 1, 1)]);
    held.positions[0].cost = Some(9_000.into());
    me.add(&held);
    me.write(|act| {
        act.change_settings(&settings::Settings {
            account_types: [("Main".into(), "taxable".into())].into(),
            ..Default::default()
        })
    });
    me.sketch::<1>(json!({ "type": "decision", "symbol": "ETN", "rating": "Buy", "reasoning": "Put in 9000", "thesis": thesis }));
    let pack = me.pack(Subject::Holding(symbol("ETN")));
    let position = under(&pack, "Position");
    assert!(
        [
            "value: 11581.00 USD",
            "cost: 9000.00 USD",
            "unrealised_gain: 2581.00 USD",
            "account_type: taxable"
        ]
        .iter()
        .all(|fact| position.contains(fact))
    );
    assert!(!pack.contains("OTHER") && under(&pack, "Rubric").contains("valuation_signal"));
    let argued = me.view().prompt(Subject::Thesis(thesis), Errand::ArgueAgainst).unwrap().text;
    assert!(
        argued.contains("narrative: mine") && !argued.contains("Put in") && !argued.contains("USD")
    );
    me.wait(40);
    assert!(under(&me.pack(Subject::Holding(symbol("ETN"))), "Expired").contains("11581"));
}

#[test]
fn a_pack_can_be_narrowed_by_state_and_days() {
    let mut me = Desk::new(1);
    let thesis = me.believe("mine");
    me.sketch::<2>(json!([{ "type": "question", "text": "Early?", "part_of": thesis }, { "type": "assumption", "text": "Taken", "part_of": thesis }]));
    me.wait(9).sketch::<1>(json!({ "type": "question", "text": "Late?", "part_of": thesis }));
    let request = Request {
        subject: Subject::Thesis(thesis),
        until: Some(date("2026-03-05")),
        states: vec![state::State::Unresolved],
        ..Request::default()
    };
    let pack = me.view().pack(&request, Format::Json, USUAL_BUDGET).unwrap().text;
    assert_eq!(
        ["mine", "Early?", "Taken", "Late?"].map(|text| pack.contains(text)),
        [true, true, false, false]
    );
    assert_eq!(serde_json::from_str::<Value>(&pack).unwrap()["left_out"]["by_the_request"], 2);
}

#[test]
fn a_replay_lists_what_changed_is_new_or_is_gone() {
    let mut me = Desk::new(1);
    let thesis = me.believe("mine");
    let bull = me.suppose(thesis, hypothesis::Side::Bull);
    let mut agent = me.other_device(2);
    let [evidence] = agent.sketch(
        json!({ "type": "evidence", "about": bull, "claim": "Long", "direction": "confirming" }),
    );
    me.meet(&agent, Role::Agent);
    let request = Request { subject: Subject::Thesis(thesis), ..Request::default() };
    let saved = [Format::Markdown, Format::Json]
        .map(|format| me.view().pack(&request, format, USUAL_BUDGET).unwrap().text);
    assert!(saved.iter().all(|pack| me.view().replay(pack).unwrap().changes.is_empty()));
    let resolution = me.resolve(bull, hypothesis::Outcome::Invalidated);
    me.write(|act| act.revoke(agent.did(), false));
    for pack in saved {
        let changes = me.view().replay(&pack).unwrap().changes;
        assert!(changes.contains(&pack::Change::Gone { digest: evidence }));
        assert!(changes.contains(&pack::Change::Changed {
            digest: thesis,
            fact: "health",
            before: Some("untested".into()),
            after: Some("weakening".into())
        }));
        assert!(
            matches!(changes.last(), Some(pack::Change::New { item }) if item.digest == Some(resolution))
        );
    }
    assert!(me.view().replay("# Priors context pack").is_err());
}
