//! Summaries are a cache: one that is out of date is rebuilt, and is never taken for damage.

use std::rc::Rc;

use super::machine::*;
use crate::{
    format::summary::{self, Summary},
    keeping::*,
    note::Note,
    *,
};

/// Stores each row again with every summary changed, under `version` or, as the first release did, none.
fn restore_with(tab: &Tab, version: Option<u64>, change: impl Fn(&mut Summary)) {
    for row in tab.disk.borrow_mut().rows.values_mut() {
        let batch = Batch::from_row(row).unwrap();
        let mut records = Vec::new();
        for record in batch.records() {
            let (digest, envelope, summary, json) = record.to_store();
            let mut summary = summary.clone();
            change(&mut summary);
            records.push((digest, envelope, summary, json));
        }
        let content = (batch.starts_afresh, records, &batch.seals, &batch.stored_files);
        *row = postcard::to_extend(&content, b"priors-row/1\n".to_vec()).unwrap();
        if let Some(version) = version {
            row.extend(postcard::to_allocvec(&version).unwrap());
        }
    }
}

fn found(tab: &Tab, words: &str) -> usize {
    run(read(tab, |view| view.matches(words).len()))
}

fn all_sound(records: usize, seals: usize) -> Checked {
    Checked { records, seals, files: 0, damage: Vec::new() }
}

#[test]
fn a_record_stored_before_its_type_was_known_is_read_and_is_not_damaged() {
    for version in [None, Some(summary::version() ^ 1)] {
        let tab = Tab::new(1, &Rc::default());
        tab.note("Copper is scarce");
        restore_with(&tab, version, |summary| *summary = Summary::default());
        let tab = tab.reopened();
        assert_eq!(found(&tab, "copper"), 1);
        assert_eq!(run(read(&tab, |view| view.loose_notes(9).total)), 1);
        assert_eq!(run(check(&tab)), Ok(all_sound(1, 1)));
    }
}

#[test]
fn a_check_rebuilds_a_wrong_summary_and_sets_nothing_aside() {
    let tab = Tab::new(1, &Rc::default());
    tab.note("Copper is scarce");
    restore_with(&tab, Some(summary::version()), |summary| summary.words = "water".into());
    let tab = tab.reopened();
    assert_eq!((found(&tab, "copper"), found(&tab, "water")), (0, 1));
    assert_eq!(run(check(&tab)), Ok(all_sound(1, 1)));
    assert_eq!((found(&tab, "copper"), found(&tab.reopened(), "copper")), (1, 1));
}

#[test]
fn many_rebuilt_summaries_are_stored_once_and_a_few_are_left_as_they_are() {
    for (notes, rebuilt_next_time) in [(3, 3), (300, 0)] {
        let tab = Tab::new(1, &Rc::default());
        let note = Note { text: "Copper".into() };
        run(write(&tab, |act| (0..notes).try_for_each(|_| act.add(Draft::new(&note)?).map(drop))))
            .unwrap();
        restore_with(&tab, None, |summary| summary.words = "".into());
        run(tidy(&tab.reopened())).unwrap();
        let rows = run(tab.rows(0)).unwrap();
        let rebuilt: usize =
            rows.iter().map(|(_, row)| row.as_ref().unwrap().summaries_rebuilt).sum();
        assert_eq!((rebuilt, found(&tab.reopened(), "copper")), (rebuilt_next_time, notes));
    }
}
