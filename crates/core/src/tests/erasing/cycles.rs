//! Tombstones that name themselves, or what names them.

use std::{collections::BTreeSet, rc::Rc};

use fastrand::Rng;
use serde_json::{Value, json};

use crate::{
    erasure::Erasure,
    keeping::*,
    note::Note,
    pack::Subject,
    tests::{desk::*, machine::*},
    *,
};

/// `ties` are each tombstone's digest, original, predecessor and whole.
fn erasure(kind: &str, author: Did, at: Instant, ties: &[[Digest; 4]]) -> Erasure {
    let tombstone = |[digest, original, earlier, whole]: &[Digest; 4]| {
        json!({
            "digest": digest, "type": kind, "author": author, "recorded_at": at,
            "original": original, "supersedes": [earlier], "part_of": whole,
        })
    };
    let tombstones: Value = ties.iter().map(tombstone).collect();
    serde_json::from_value(json!({ "reason": "Why", "tombstones": tombstones })).unwrap()
}

fn assert_no_cycle(journal: &Journal) {
    for start in journal.records() {
        let mut seen = BTreeSet::new();
        let mut next = vec![start];
        while let Some(record) = next.pop() {
            for digest in record.predecessors().chain(record.links().map(|(_, to)| to)) {
                assert_ne!(digest, start.digest());
                if seen.insert(digest) {
                    next.extend(journal.get(digest));
                }
            }
        }
    }
}

#[test]
fn a_journal_that_stored_a_tombstone_of_itself_opens_and_is_not_stored_afresh_for_it() {
    let tab = Tab::new(1, &Rc::default());
    let looped = Digest::of("looped");
    let erasure = erasure("thesis", tab.signer.did(), tab.now.get(), &[[looped; 4]]);
    run(write(&tab, |act| {
        act.write_thesis(&thesis("Water", "mine"), None)?;
        act.add(Draft::new(&erasure)?)?;
        act.add(Draft::new(&Note { text: "Under it".into() })?.part_of(looped))
    }))
    .unwrap();
    let tab = tab.reopened();
    tab.replica(|replica| assert_no_cycle(&replica.journal));
    assert_eq!(run(read(&tab, narratives)), ["mine"]);
    assert!(!tab.replica(|replica| replica.journal.needs_purge));
}

#[test]
fn whatever_tombstones_name_and_whenever_that_arrives_nothing_leads_back_to_itself() {
    for seed in 0..30 {
        let mut random = Rng::with_seed(seed);
        let mut me = Desk::new(1);
        let mut known = vec![Digest::of("one"), Digest::of("other"), me.believe("mine")];
        let early = me.clone();
        known.push(me.rewrite(known[2], "again"));
        known.push(me.suppose(known[3], hypothesis::Side::Bull));
        known.push(
            me.write(|act| act.add(Draft::new(&Note { text: "A part".into() })?.part_of(known[0]))),
        );

        // The erasure is written where the later records have not yet arrived.
        let mut eraser = early;
        let kind = ["thesis", "hypothesis", "resolution", "note"][random.usize(0..4)];
        let ties = [(); 3].map(|()| [(); 4].map(|()| known[random.usize(0..known.len())]));
        eraser.add(&erasure(kind, me.did(), me.now, &ties));
        assert_no_cycle(&eraser.journal);
        eraser.pull(&me);
        me.pull(&eraser);
        for desk in [&me, &eraser] {
            assert_no_cycle(&desk.journal);
            desk.pack(Subject::Journal);
            desk.view().inbox();
            for digest in &known {
                desk.view().history(*digest);
                desk.view().traces(&[*digest]);
            }
        }
    }
}
