use serde_json::json;

use super::desk::*;
use crate::*;

#[test]
fn a_sketch_that_could_be_misread_is_refused_by_name_and_nothing_is_written() {
    let mut me = Desk::new(1);
    let first = me.believe("mine");
    me.rewrite(first, "second");
    let case = |more: serde_json::Value| {
        let mut case = json!({ "type": "hypothesis", "thesis": "grid", "side": "bull", "claim": "c", "invalidated_by": "i", "due_on": "2026-09-01" });
        more.as_object().unwrap().iter().for_each(|(key, value)| case[key] = value.clone());
        case
    };
    let cases = [
        (case(json!({ "probabilty": 0.5 })), "no field \"probabilty\""),
        (case(json!({ "authority": "user_confirmed" })), "no field \"authority\""),
        (case(json!({ "probability": 70 })), "between 0% and 100%"),
        (case(json!({ "side": null })), "needs its \"side\""),
        (case(json!({ "due_on": "03/04/2026" })), "not a date"),
        (case(json!({ "thesis": "gird" })), "no record called \"gird\""),
        (case(json!({ "thesis": "@later" })), "id \"later\""),
        (json!({ "type": "trust", "role": "me" }), "unknown variant `trust`"),
        (json!({ "type": "thesis", "title": "Grid", "narrative": "Again" }), "exists"),
        (
            json!({ "type": "score", "symbol": "ETN", "scores": { "value": 5 }, "rationale": "r" }),
            "It has thesis_alignment",
        ),
        (
            json!({ "type": "observation", "text": "t", "published_at": "last week" }),
            "published_at",
        ),
        (
            json!({ "type": "correction", "record": "grid", "changes": { "narative": "x" } }),
            "no field \"narative\"",
        ),
        (
            json!({ "type": "correction", "record": first.short(), "changes": { "narrative": "x" } }),
            "changed after",
        ),
    ];
    let size = me.journal.len();
    for (bad, why) in cases {
        let refusal = me
            .try_sketch("", json!([{ "type": "note", "text": "Fine" }, bad]))
            .unwrap_err()
            .to_string();
        assert!(refusal.starts_with("Record 2: ") && refusal.contains(why), "{refusal}");
    }
    assert_eq!(me.journal.len(), size);
}

#[test]
fn numbers_and_words_are_read_as_models_write_them() {
    let mut me = Desk::new(1);
    let [thesis, case, score, corrected] = me.sketch(json!({ "records": [
        { "type": "thesis", "title": "Grid", "narrative": "Why", "symbols": ["etn (bellwether)", "PWR"], "horizon": null },
        { "type": "hypothesis", "thesis": "GRID", "claim": "BEAR: Supply", "invalidated_by": "i", "due_on": "+2 weeks", "probability": 0.35 },
        { "type": "score", "symbol": "ETN", "scores": { "thesis_alignment": 8, "news_sentiment": "7", "valuation_signal": 5.0, "social": null }, "rationale": "r" },
        { "type": "correction", "record": "supply", "changes": { "probability": 0.4 } },
    ] }));
    let view = me.view();
    assert_eq!(thesis::Member::format_list(&me.thesis(thesis).symbols), "ETN (bellwether), PWR");
    let case = view.thing::<hypothesis::Hypothesis>(case).unwrap();
    assert_eq!(
        (case.side, case.due_on, case.probability.unwrap().to_string(), case.digest()),
        (hypothesis::Side::Bear, date("2026-03-16"), "0.4".into(), corrected)
    );
    assert_eq!(
        view.scored(view.thing(score).unwrap()).composite.unwrap().shown.to_string(),
        "0.67"
    );
}

#[test]
fn an_idempotency_key_gives_back_its_first_write_and_refuses_another() {
    let mut me = Desk::new(1);
    let mut write = |text: &str| {
        me.attempt(|act| match act.once("key", text.as_bytes())? {
            Some(earlier) => Ok(earlier[0].digest()),
            None => act.add(Draft::new(&note::Note { text: text.into() })?),
        })
    };
    assert_eq!(write("one"), write("one"));
    assert!(write("two").unwrap_err().to_string().contains("already used"));
    assert_eq!(me.journal.len(), 1);
}
