mod cycles;
mod following;

use serde_json::json;

use super::desk::*;
use crate::{pack::Subject, trust::Role, *};

fn erase(desk: &mut Desk, digest: Digest) {
    desk.write(|act| act.erase(&[digest], &[], "Private"));
}

#[test]
fn what_is_erased_leaves_every_view_and_export_and_an_old_backup_does_not_bring_it_back() {
    let mut me = Desk::new(1);
    let thesis = me.believe("mine");
    let [secret, resting] = me.sketch(json!([
        { "type": "evidence", "id": "e", "about": thesis, "claim": "SECRET", "direction": "neutral" },
        { "type": "finding", "text": "So", "derived_from": ["@e"] },
    ]));
    let (old, mut phone) = (me.clone(), me.other_device(2));
    erase(me.wait(9), secret);
    me.pull(&old);
    phone.pull(&me);
    for desk in [&me, &phone, &me.other_device(3)] {
        assert!(
            !(desk.sign(&desk.journal.everything()) + &desk.pack(Subject::Journal))
                .contains("SECRET")
        );
        assert_eq!(
            (desk.view().search("SECRET", 9).total, desk.days_ago(5).search("SECRET", 9).total),
            (0, 0)
        );
        assert_eq!(desk.view().erasure_of(secret).unwrap().1.reason, "Private");
        assert_eq!(
            desk.view().flags(&desk.view().entry(resting).unwrap())[0].path[0].digest(),
            secret
        );
    }
    assert!(me.attempt(|act| act.bring_back(secret)).is_err());
}

#[test]
fn the_chain_holds_and_an_erased_newest_revision_does_not_uncover_its_predecessor() {
    let mut me = Desk::new(1);
    let first = me.believe("one");
    let second = me.rewrite(first, "two");
    let third = me.rewrite(second, "three");
    let mut middle = me.clone();
    erase(&mut middle, second);
    erase(&mut me, third);
    assert_eq!(
        (narratives(&middle.other_device(2).view()), narratives(&me.other_device(2).view())),
        (vec!["three".into()], vec![])
    );
}

#[test]
fn only_the_owner_erases_and_never_a_word_on_keys() {
    let mut me = Desk::new(1);
    let thesis = me.believe("mine");
    let mut agent = me.other_device(2);
    erase(&mut agent, thesis);
    me.meet(&agent, Role::Agent);
    assert_eq!(narratives(&me.view()), ["mine"]);
    let grant = me.journal.of_kind("trust")[0].digest();
    assert!(me.attempt(|act| act.erase(&[grant], &[], "Why")).is_err());
}

#[test]
fn the_preview_finds_revisions_parts_reports_and_the_source_file() {
    let mut me = Desk::new(1);
    let file = File::new(&b"the yaml"[..]);
    let (first, receipt) = me.write(|act| {
        Ok((
            act.write_thesis(&thesis("A rather private thesis", "one"), None)?,
            act.came_from("a.yaml", &file)?.unwrap(),
        ))
    });
    let second = me.rewrite(first, "two");
    let case = me.suppose(first, hypothesis::Side::Bull);
    me.believe("unrelated");
    me.review();
    let traces = me.view().traces(&[second]);
    let digests = |records: &[std::sync::Arc<Record>]| {
        records.iter().map(|record| record.digest()).collect::<Vec<_>>()
    };
    assert_eq!(
        [&traces.revisions, &traces.parts, &traces.sources].map(|some| digests(some)),
        [vec![first, second], vec![case], vec![receipt]]
    );
    assert_eq!(
        traces
            .reports
            .iter()
            .map(|record| record.kind())
            .collect::<std::collections::BTreeSet<_>>(),
        ["report", "review"].into()
    );
    me.write(|act| {
        act.erase(
            &[digests(&traces.revisions), digests(&traces.reports)].concat(),
            &[receipt],
            "Private",
        )
    });
    assert!(
        me.export().batch().files().is_empty()
            && !me.sign(&me.journal.everything()).contains("rather private")
    );
}

#[test]
fn a_retention_rule_offers_only_what_has_not_been_touched_for_that_long() {
    let mut me = Desk::new(1);
    let [old, revised] = ["old", "revised"].map(|text| me.add(&note::Note { text: text.into() }));
    me.write(|act| {
        act.change_settings(&settings::Settings {
            retention_days: [("note".into(), 30)].into(),
            ..Default::default()
        })
    });
    me.wait(30).write(|act| act.correct(revised, &note::Note { text: "again".into() }, None));
    assert_eq!(me.view().past_retention("note"), []);
    assert_eq!(me.wait(1).view().past_retention("note"), [old]);
}

#[test]
fn from_a_damaged_bundle_every_record_whose_seal_verifies_is_salvaged() {
    let mut me = Desk::new(1);
    ["first", "second", "third", "fourth"]
        .iter()
        .for_each(|text| _ = me.add(&note::Note { text: (*text).into() }));
    me.review();
    let text = me.sign(&me.journal.everything());
    let damaged = text.replacen("second\"", "second", 1).replacen("third", "thirst", 1);
    let salvaged = bundle::salvage(&damaged.as_bytes()[..damaged.len() - 100]).unwrap();
    assert_eq!(
        (salvaged.batch().records().len(), salvaged.batch().files().len(), salvaged.exporter()),
        (4, 1, me.did())
    );
    assert_eq!(salvaged.lost(), Some(2));
    assert!(bundle::salvage(text.replace("proofValue", "proofvalue").as_bytes()).is_none());
}

#[test]
fn a_text_past_the_limit_is_refused() {
    let note = note::Note { text: "x".repeat(200_001) };
    assert!(
        Desk::new(1)
            .attempt(|act| act.add(Draft::new(&note)?))
            .unwrap_err()
            .to_string()
            .contains("at most 200,000")
    );
}

#[test]
fn shared_wording_is_kept_apart_from_real_use_and_a_reports_review_goes_with_it() {
    let answered_twice = |note: Option<&str>| {
        let mut me = Desk::new(1);
        let thesis = me.believe("mine");
        let answer = |me: &mut Desk| {
            let note = note.map(String::from);
            me.write(|act| act.answer_quickly(thesis, assessment::Verdict::Supported, note))
        };
        let old = answer(&mut me);
        me.review();
        answer(me.wait(300));
        me.review();
        let words = me.view().thing::<assessment::Assessment>(old).unwrap().reasons.clone();
        let is_quoted = String::from_utf8_lossy(me.files.last().unwrap().bytes()).contains(&words);
        (me.view().traces(&[old]), is_quoted)
    };
    let kinds = |records: &[std::sync::Arc<Record>]| {
        records.iter().map(|record| record.kind().to_owned()).collect::<Vec<_>>()
    };
    let (traces, is_quoted) = answered_twice(Some("Nothing has changed this week"));
    assert!(is_quoted);
    assert_eq!(kinds(&traces.reports), ["report", "review"]);
    assert_eq!(kinds(&traces.alike), ["assessment", "report", "review"]);

    let (traces, is_quoted) = answered_twice(None);
    assert!(!is_quoted, "a report leaves out the stock words of an answer with no reason");
    assert_eq!(kinds(&traces.reports), ["report", "review"]);
    assert_eq!(traces.alike, [], "stock words are nobody's, so they make no two answers alike");
}

#[test]
fn a_later_copy_of_a_log_is_found_and_does_not_bring_an_erased_call_back() {
    let mut me = Desk::new(1);
    let call = |text: &str| reported::Logged {
        date: Some(date("2026-01-05")),
        symbol: symbol("ETN"),
        rating: decision::Rating::Buy,
        rating_in_text: None,
        text: text.into(),
        reported: None,
    };
    let calls = ["Orders are outpacing shipments", "The second", "The third"].map(call);
    let import = |me: &mut Desk, count: usize| {
        me.wait(1).write(|act| {
            let log: String = calls[..count]
                .iter()
                .map(|call| call.text.replace(" ship", "\n  ship") + "\n")
                .collect();
            let written = act.import_calls("An agent", &calls[..count], &Source::file("log"))?;
            act.came_from("log", &File::new(log.into_bytes())).map(|_| written)
        })
    };
    let first = import(&mut me, 1)[0];
    import(&mut me, 2);
    assert_eq!(me.view().traces(&[first]).sources.len(), 2);
    erase(&mut me, first);
    assert_eq!((import(&mut me, 3).len(), me.view().calls().len()), (2, 2));
    assert!(me.view().has_erased_any(&calls) && !me.view().has_erased_any(&calls[1..]));
}

#[test]
fn a_form_that_was_open_makes_no_thesis_of_a_note_that_has_been_erased() {
    let mut me = Desk::new(1);
    let [jotted] = me.sketch(json!([{ "type": "note", "text": "SECRET" }]));
    let opened = me.view().thing::<note::Note>(jotted).unwrap();
    let thesis = thesis::Thesis {
        title: "Private".into(),
        narrative: opened.text.clone(),
        ..Default::default()
    };
    assert!(me.clone().attempt(|act| act.write_thesis(&thesis, Some(&opened))).is_ok());
    erase(&mut me, jotted);
    assert!(me.attempt(|act| act.write_thesis(&thesis, Some(&opened))).is_err());
}
