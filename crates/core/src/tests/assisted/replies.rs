use serde_json::{Value, json};

use super::*;
use crate::sketch::{Fate, Sketch};

fn part(n: usize) -> Value {
    let thesis = format!("thesis-{n}");
    json!([
        { "type": "assessment", "thesis": thesis, "label": "challenged", "reasons": "Orders slow" },
        {
            "id": "a", "type": "hypothesis", "thesis": thesis, "side": "bear",
            "claim": "Plants open early", "invalidated_by": "They do not", "due_on": "3 months",
        },
        { "type": "evidence", "about": "@a", "claim": "One has", "direction": "confirming" },
        { "type": "note", "text": "In both parts" },
    ])
}

/// `wrapping` is whatever else was pasted with it.
fn paste(act: &mut Act, records: &Value, wrapping: usize) -> Result<Vec<Fate>, Refusal> {
    let fates = act.quote_reply("Chat", &Sketch::read_all(records)?)?;
    act.came_from("pasted text", &File::new(format!("{wrapping} {records}").into_bytes()))?;
    Ok(fates)
}

fn suggested(me: &Desk) -> Vec<String> {
    let view = me.view();
    let all = ["assessment", "hypothesis", "evidence", "note"].map(|kind| view.listed(kind));
    let said = |history: &History| {
        let entry = history.shown();
        assert_eq!(entry.voice, Voice::Agent);
        let thesis = view.thesis_of(&entry.record).map(|thesis| thesis.title.clone());
        format!("{thesis:?} {}", entry.record.headline())
    };
    let mut said: Vec<_> = all.iter().flatten().map(said).collect();
    said.sort();
    said
}

#[test]
fn the_journal_has_the_union_of_the_replies_that_stand() {
    let mut start = Desk::new(1);
    for n in 0..2 {
        believe(&mut start, n);
    }
    for seed in 0..12 {
        let mut me = start.clone();
        let mut standing: Vec<(usize, Vec<Digest>)> = Vec::new();
        for step in 0..5 {
            me.wait(1);
            if pick(seed, step, 3) == 0 && !standing.is_empty() {
                let (_, written) = standing.remove(pick(seed, step, standing.len()));
                me.write(|act| act.undo(&written));
            } else {
                let n = pick(seed, step, 2);
                standing
                    .push((n, me.write(|act| paste(act, &part(n), step).map(|_| act.written()))));
            }
            let mut afresh = start.clone();
            for n in (0..2).filter(|n| standing.iter().any(|(part, _)| part == n)) {
                afresh.write(|act| paste(act, &part(n), 0));
            }
            assert_eq!(suggested(&me), suggested(&afresh), "seed {seed}, step {step}");
        }
    }
}

#[test]
fn an_import_counts_what_the_user_has_since_attached_to_it() {
    let mut me = Desk::new(1);
    believe(&mut me, 0);
    me.write(|act| paste(act, &part(0), 0));
    let additions = |me: &Desk| me.view().own_additions_to(&me.view().imports(1).items[0]);
    assert_eq!(additions(&me), 0);
    let case = me.view().listed("hypothesis")[0].id();
    me.wait(2).resolve(case, hypothesis::Outcome::Confirmed);
    assert_eq!(additions(&me), 1);
}

#[test]
fn going_back_to_an_earlier_opinion_is_news_and_repeating_the_latest_is_not() {
    let mut me = Desk::new(1);
    believe(&mut me, 0);
    let weeks = ["supported", "supported", "challenged", "supported", "supported"];
    let fates = weeks.into_iter().enumerate().map(|(week, label)| {
        let said = json!([{ "type": "assessment", "thesis": "thesis-0", "label": label, "reasons": "So" }]);
        me.wait(7).write(|act| paste(act, &said, week)).remove(0)
    });
    let expected = [Fate::Written, Fate::Known, Fate::Written, Fate::Written, Fate::Known];
    assert_eq!(fates.collect::<Vec<_>>(), expected);
}

#[test]
fn the_same_value_in_a_later_week_is_another_reading_unless_it_has_a_date() {
    let undated = json!([{ "type": "metric", "name": "orders", "value": 3 }]);
    let dated = json!([{ "type": "metric", "name": "orders", "value": 3, "date": "2026-02-02" }]);
    for (said, later) in [(undated, Fate::Written), (dated, Fate::Known)] {
        let mut me = Desk::new(1);
        let fates = [0, 1, 90]
            .map(|days| me.wait(days).write(|act| paste(act, &said, days as usize)).remove(0));
        assert_eq!(fates, [Fate::Written, Fate::Known, later]);
    }
}

#[test]
fn each_record_has_its_own_fate() {
    let mut me = Desk::new(1);
    believe(&mut me, 0);
    let [first, second] = me.write(|act| Ok([paste(act, &part(0), 0)?, paste(act, &part(1), 0)?]));
    assert_eq!(first, vec![Fate::Written; 4]);
    assert!(matches!(
        second[..],
        [Fate::Refused(_), Fate::Refused(_), Fate::Refused(_), Fate::Repeated]
    ));
    assert_eq!(me.write(|act| paste(act, &part(0), 1)), vec![Fate::Known; 4]);
    assert_eq!(suggested(&me).len(), 4);
}

#[test]
fn an_assisted_review_quotes_the_assistant_and_is_undone_whole() {
    let mut me = Desk::new(1);
    let thesis = believe(&mut me, 0);
    let written = me.write(|act| {
        paste(act, &part(0), 0)?;
        act.finalize(None, None).map(|_| act.written())
    });
    let page = String::from_utf8(me.files.last().unwrap().bytes().into()).unwrap();
    for words in ["suggested by Chat", "Orders slow", "Suggested by assistants", "One has"] {
        assert!(page.contains(words), "{words}");
    }
    assert!(!page.contains("Not answered"));
    assert_eq!(me.view().thesis_standing(&me.thesis(thesis)).rank, standing::Rank::Untested);

    me.write(|act| act.undo_review(&written));
    assert!(suggested(&me).is_empty() && last(&me).is_none());
}

#[test]
fn a_report_calls_unanswered_only_what_nobody_spoke_of() {
    let mut me = Desk::new(1);
    let [answered, _] = [0, 1].map(|n| believe(&mut me, n));
    finish(&mut me, &all_still_hold(&[answered])).unwrap();
    let previous = last(me.wait(7));
    me.write(|act| {
        paste(act, &part(0), 0)?;
        act.finalize(previous, None)
    });
    let page = String::from_utf8(me.files.last().unwrap().bytes().into()).unwrap();
    assert!(page.contains("Your answer of 2 March 2026: Still holds"), "{page}");
    assert_eq!(page.matches("Not answered").count(), 1);
}

#[test]
fn a_correction_that_is_pasted_again_is_known() {
    let mut me = Desk::new(1);
    let [note] = me.sketch(json!([{ "type": "note", "text": "Mine" }]));
    let reply = json!([{ "type": "correction", "record": note, "changes": { "text": "Better" } }]);
    assert_eq!(me.write(|act| paste(act, &reply, 0)), [Fate::Written]);
    assert_eq!(me.write(|act| paste(act, &reply, 1)), [Fate::Known]);
}
