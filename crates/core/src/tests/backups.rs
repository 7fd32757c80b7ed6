//! Damaged backups, and what the journal says of how much is kept.

use std::{collections::BTreeSet, rc::Rc};

use fastrand::Rng;

use super::{desk::*, machine::*};
use crate::{
    bundle::{Fault, Verified, resembles, salvage, verify},
    keeping::*,
    note::Note,
    report::Report,
    trust::Role,
    *,
};

fn jot(desk: &mut Desk, count: usize) -> Vec<Digest> {
    (0..count).map(|number| desk.add(&Note { text: format!("Thought {number}") })).collect()
}

fn attach(act: &mut Act, content: &str) -> Result<Digest, Refusal> {
    let file = act.attach(&File::new(content.as_bytes()));
    act.add(Draft::new(&Report::new("Weekly", file, "text/plain"))?)
}

/// A journal as the device that wrote it exports it, and as a new one does that has restored it.
fn journals() -> [Desk; 2] {
    let mut me = Desk::new(1);
    jot(&mut me, 5);
    me.write(|act| attach(act, "The first report"));
    let mut agent = Desk::new(2);
    agent.write(|act| attach(act, "The second report"));
    me.meet(&agent, Role::Agent);
    jot(&mut me, 3);
    [me.other_device(3), me]
}

fn backup(desk: &Desk) -> String {
    desk.sign(&desk.journal.everything())
}

/// Its records and files.
fn contents(bundle: Option<&Verified>) -> BTreeSet<Digest> {
    let Some(batch) = bundle.map(Verified::batch) else { return BTreeSet::new() };
    batch.records().iter().map(|record| record.digest()).chain(batch.file_digests()).collect()
}

/// The records and files whose text is in these bytes.
fn intact(whole: &Verified, bytes: &[u8]) -> BTreeSet<Digest> {
    let text = String::from_utf8_lossy(bytes);
    let records = whole.batch().records().iter().filter(|record| text.contains(record.json()));
    let files = whole.batch().files().iter().filter(|file| text.contains(&file.base64()));
    records.map(|record| record.digest()).chain(files.map(File::digest)).collect()
}

#[test]
fn a_backup_cut_anywhere_gives_back_every_record_and_file_before_the_cut() {
    let mut random = Rng::with_seed(7);
    for desk in journals() {
        let (text, whole) = (backup(&desk), desk.export());
        let last = whole.batch().records().last().unwrap().json();
        let after_last_record = text.find(last).unwrap() + last.len();
        let cuts = (0..25).map(|_| random.usize(1..text.len() - 1));
        for cut in cuts.chain([after_last_record, text.len() - 2]) {
            let start = &text.as_bytes()[..cut];
            assert!(matches!(verify(start), Err(Fault::CutOff { .. })), "cut at {cut}");
            assert_eq!(contents(salvage(start).as_ref()), intact(&whole, start), "cut at {cut}");
        }
    }
}

#[test]
fn the_first_half_of_a_backup_of_short_notes_holds_them_all() {
    let mut me = Desk::new(1);
    jot(&mut me, 40);
    let text = backup(&me);
    let saved = |length: usize| {
        let salvaged = salvage(&text.as_bytes()[..length]).unwrap();
        (salvaged.batch().records().len(), salvaged.lost().unwrap())
    };
    assert_eq!(saved(text.len() / 2), (40, 0));
    let (records, lost) = saved(text.len() / 5);
    assert!(records > 0 && lost > 0 && records + lost == 40);
}

#[test]
fn a_backup_damaged_anywhere_is_known_for_one_says_so_plainly_and_loses_only_that_part() {
    let mut random = Rng::with_seed(7);
    for desk in journals() {
        let (text, whole) = (backup(&desk), desk.export());
        let all = contents(Some(&whole));
        for round in 0..20 {
            let mut bytes = text.clone().into_bytes();
            let at = if round < 3 { round } else { random.usize(0..bytes.len() - 30) };
            let spoilt = [b"\0\0", b"\xff\xfe", b"}\""][round % 3];
            bytes[at..at + 2].copy_from_slice(spoilt);

            assert!(resembles(&bytes));
            let message = verify(&bytes).unwrap_err().to_string();
            let parsers_words =
                ["expected", "invalid", "control character", "trailing", "must be a"];
            assert!(!parsers_words.iter().any(|words| message.contains(words)), "{message}");
            // Two bytes reach at most two records, or a report and its file, or their seals.
            let saved = contents(salvage(&bytes).as_ref());
            assert!(saved.is_subset(&intact(&whole, &bytes)), "damage at {at}");
            assert!(all.len() - saved.len() <= 3, "damage at {at}");
        }
    }
}

#[test]
fn a_damaged_key_of_a_record_is_named() {
    let mut me = Desk::new(1);
    jot(&mut me, 2);
    let text = backup(&me).replacen("\"recorded_at\":\"2026", "\"recorded_at\":\"2O26", 1);
    assert_eq!(
        verify(text.as_bytes()).unwrap_err().to_string(),
        "record 1 is malformed: its \"recorded_at\" is missing or cannot be read"
    );
}

#[test]
fn other_json_is_refused_before_any_of_it_is_read_strictly() {
    // The reader that builds a tree would stop at the repeated key or the large number.
    for text in [
        r#"{"a":1,"a":2,"id":9007199254740992}"#,
        r#"{"records":[{"a":1,"a":2}],"format":"geojson"}"#,
        r#"{"a":1,"a":2,"about":{"format":"priors-bundle/1"}}"#,
        r#"[{"a":1,"a":2},"priors-bundle/1"]"#,
    ] {
        assert!(matches!(verify(text.as_bytes()), Err(Fault::NotABundle)), "{text}");
    }
    let fenced = format!("```json\n{}```", backup(&journals()[1]));
    assert!(!resembles(fenced.as_bytes()) && !resembles(b"Symbol,Note\nKO,\"priors-bundle/1\""));
}

#[test]
fn only_a_file_with_every_record_and_attachment_is_a_whole_backup() {
    let mut me = Desk::new(1);
    let thesis = me.believe("mine");
    let mark = me.journal.mark();
    let erased = me.write(|act| {
        attach(act, "A report")?;
        act.add(Draft::new(&Note { text: "Private".into() })?)
    });
    me.write(|act| act.erase(&[erased], &[], "Private"));
    let is_whole = |text: String| verify(text.as_bytes()).unwrap().is_whole();
    assert!(is_whole(backup(&me)));
    assert!(!is_whole(me.sign(&me.journal.since(mark, me.did()))));
    assert!(!is_whole(me.sign(&me.view().share(&[me.thesis(thesis)], false))));
    assert!(!is_whole(me.journal.everything().sign(&[], &me.signer, me.now)));
    let salvaged = salvage(backup(&me).as_bytes()).unwrap();
    assert_eq!((salvaged.is_whole(), salvaged.lost()), (false, Some(0)));
}

#[test]
fn what_was_erased_is_not_counted_as_kept_or_as_waiting_for_a_backup() {
    let mut me = Desk::new(1);
    let saved = jot(&mut me, 3);
    let at_backup = me.journal.len();
    let unsaved = jot(&mut me, 4);
    me.write(|act| act.erase(&[saved[2], unsaved[0], unsaved[3]], &[], "Private"));
    assert_eq!(me.journal.kept(), me.export().batch().records().len());
    assert_eq!((me.journal.kept_since(0), me.journal.kept_since(at_backup)), (5, 3));
    assert_eq!(me.journal.kept_since(me.journal.len()), 0);

    let (tab, folder) = (Tab::new(1, &Rc::default()), Files::default());
    let notes = ["one", "two"].map(|text| tab.note(text));
    run(write(&tab, |act| act.erase(&notes, &[], "Private"))).unwrap();
    assert_eq!(run(sync(&tab, &Shared(&tab, &folder), &mut Memory::default())).unwrap().safe, 1);
}

#[test]
fn whatever_a_check_set_aside_stays_missing_until_a_backup_brings_it_back() {
    for seed in 0..25 {
        let mut random = Rng::with_seed(seed);
        let tab = Tab::new(1, &Rc::default());
        let notes = ["first", "second"].map(|text| tab.note(text));
        let whole = tab.backup();
        let row = {
            let mut disk = tab.disk.borrow_mut();
            let row = disk.rows.get_mut(&0).unwrap();
            let at = random.usize(20..row.len());
            row[at] ^= 1;
            row.clone()
        };
        let tab = tab.reopened();
        if run(check(&tab)).unwrap().damage.is_empty() {
            continue;
        }
        let set_aside = [row];
        assert!(run(check(&tab)).unwrap().damage.is_empty());
        let is_lost = tab.replica(|replica| replica.journal.get(notes[0]).is_none());
        let lacking = run(missing(&tab, &set_aside));
        assert!(!is_lost || lacking != Missing::default(), "seed {seed}");

        run(write(&tab, |act| act.import_bundle(&whole, "backup.json", &[]))).unwrap();
        assert!(!run(missing(&tab, &set_aside)).is_certain(), "seed {seed}");
    }
}

#[test]
fn a_journal_restored_from_part_of_a_backup_knows_what_it_lacks() {
    let [_, me] = journals();
    let text = backup(&me);
    let last = me.journal.everything().records().last().unwrap().json().to_owned();
    let salvaged = salvage(&text.as_bytes()[..text.find(&last).unwrap()]).unwrap();
    assert_eq!((salvaged.lost(), salvaged.files_missing()), (Some(1), 2));

    let tab = Tab::new(4, &Rc::default());
    tab.now.set(me.now);
    run(write(&tab, |act| act.import_bundle(&salvaged, "cut.json", &[me.grant(Role::Me)])))
        .unwrap();
    assert_eq!(run(missing(&tab, &[])), Missing { records: 1, files: 1, unreadable_rows: 0 });
    run(write(&tab, |act| act.import_bundle(&me.export(), "whole.json", &[]))).unwrap();
    assert_eq!(run(missing(&tab, &[])), Missing::default());
}
