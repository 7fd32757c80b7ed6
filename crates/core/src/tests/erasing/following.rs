//! An erasure follows a note to its copies, and a thing to what another device wrote of it.

use std::{rc::Rc, sync::Arc};

use fastrand::Rng;
use serde_json::json;

use crate::{
    erasure::{Erasure, Tombstone},
    evidence::{Direction, Evidence},
    keeping::*,
    note::Note,
    tests::{desk::*, machine::*},
    trust::{Grant, Role},
    *,
};

fn note(text: &str) -> Note {
    Note { text: text.into() }
}

fn file_as_evidence(act: &mut Act, note: Digest, about: Digest) -> Result<Digest, Refusal> {
    let note = act.view().thing::<Note>(note).ok_or(Refusal::Unknown(note))?;
    let evidence =
        Evidence { claim: note.text.clone(), direction: Direction::Neutral, symbol: None };
    act.add_evidence(about, &evidence, &Source::default(), Some(&note))
}

fn digests(records: &[Arc<Record>]) -> Vec<Digest> {
    records.iter().map(|record| record.digest()).collect()
}

/// With the groups that the preview ticks at first.
fn erase_traces(act: &mut Act, thing: Digest) -> Result<Digest, Refusal> {
    let traces = act.view().traces(&[thing]);
    let records = [traces.revisions, traces.parts, traces.reports].concat();
    act.erase(&digests(&records), &digests(&traces.sources), "Private")
}

fn exports(desk: &Desk, text: &str) -> bool {
    desk.sign(&desk.journal.everything()).contains(text)
}

fn two_devices() -> (Desk, Desk, Digest, Digest) {
    let mut laptop = Desk::new(1);
    let thesis = laptop.believe("mine");
    let secret = laptop.add(&note("PIN 4711"));
    let phone = laptop.other_device(2);
    laptop.meet(&phone, Role::Me);
    (laptop, phone, thesis, secret)
}

#[test]
fn a_filed_note_and_its_copy_go_together_whichever_is_erased_and_however_short() {
    for text in ["PIN 4711", "https://example.org/a-private-page", "我的密码是四七一一"] {
        let mut me = Desk::new(1);
        let thesis = me.believe("mine");
        let secret = me.add(&note(text));
        let copy = me.write(|act| file_as_evidence(act, secret, thesis));
        for thing in [secret, copy, thesis] {
            let mut me = me.clone();
            me.write(|act| erase_traces(act, thing));
            assert!(!exports(&me, text));
            assert_eq!(narratives(&me.view()).is_empty(), thing == thesis);
        }
    }
}

#[test]
fn what_else_the_note_was_filed_as_and_a_link_typed_again_are_offered_unticked() {
    let mut me = Desk::new(1);
    let thesis = me.believe("mine");
    let short = me.add(&note("PIN 4711"));
    let [one, other] = [(); 2].map(|()| me.write(|act| file_as_evidence(act, short, thesis)));
    let traces = me.view().traces(&[one]);
    assert_eq!((digests(&traces.parts), digests(&traces.alike)), (vec![short], vec![other]));

    let [link, again] = [(); 2].map(|()| me.add(&note("https://example.org/a-private-page")));
    assert_eq!(digests(&me.view().traces(&[link]).alike), [again]);
}

#[test]
fn a_correction_or_copy_made_on_another_device_before_syncing_is_erased_too() {
    let (mut laptop, mut phone, thesis, secret) = two_devices();
    let late = phone.write(|act| act.correct(secret, &note("PIN 4711, or so"), None));
    let copy = phone.write(|act| file_as_evidence(act, late, thesis));
    laptop.write(|act| erase_traces(act, secret));

    let (erased, unsynced) = (laptop.export(), phone.export());
    let preview = laptop.write(|act| act.preview_bundle(&unsynced, &[]));
    assert!(preview.corrections.is_empty() && preview.new.is_empty());
    assert_eq!(phone.write(|act| act.preview_bundle(&erased, &[])).erases, 3);

    laptop.pull(&phone);
    phone.pull(&laptop);
    for desk in [&laptop, &phone] {
        assert!(!exports(desk, "PIN 4711"));
        assert_eq!(desk.view().search("PIN", 9).total, 0);
        for gone in [late, copy] {
            assert_eq!(desk.view().erasure_of(gone).unwrap().1.reason, "Private");
        }
    }
}

#[test]
fn what_an_erasure_knew_of_and_left_stays_and_can_still_be_corrected() {
    let (mut me, _, thesis, secret) = two_devices();
    let copy = me.write(|act| file_as_evidence(act, secret, thesis));
    let second = me.rewrite(thesis, "second");
    me.write(|act| act.erase(&[secret, thesis], &[], "Private"));
    me.rewrite(second, "third");
    for desk in [&me, &me.other_device(3)] {
        assert!(!desk.journal.get(copy).unwrap().is_erased());
        assert_eq!(narratives(&desk.view()), ["third"]);
    }
}

#[test]
fn an_erasure_that_lists_nothing_as_spared_reaches_revisions_and_leaves_copies() {
    let (mut laptop, mut phone, thesis, secret) = two_devices();
    let copy = laptop.write(|act| file_as_evidence(act, secret, thesis));
    let late = phone.write(|act| act.correct(secret, &note("PIN 4712"), None));
    let tombstone: Tombstone = serde_json::from_value(
        json!({ "digest": secret, "type": "note", "author": laptop.did(), "recorded_at": laptop.now }),
    )
    .unwrap();
    laptop.add(&Erasure { reason: "Why".into(), tombstones: vec![tombstone], sources: Vec::new() });
    laptop.pull(&phone);
    assert_eq!([late, copy].map(|digest| laptop.journal.is_erased(digest)), [true, false]);
}

/// Two devices that write notes with markers, file, correct and erase them, and swap files.
struct Story {
    devices: [Tab; 2],
    memories: [Memory; 2],
    folder: Files,
    thesis: Digest,
    backups: Vec<bundle::Verified>,
    /// Each note, whose marker is its place here, and whether it was erased.
    notes: Vec<(Digest, bool)>,
}

fn marker(number: usize) -> String {
    format!("§{number}§")
}

impl Story {
    fn new() -> Self {
        let faults = Rc::default();
        let devices = [1, 2].map(|seed| Tab::new(seed, &faults));
        for (device, other) in devices.iter().zip(devices.iter().rev()) {
            let grant = Grant::new(other.signer.did(), "Mine".into(), Role::Me);
            run(write(device, |act| act.trust(&grant))).unwrap();
        }
        let thesis =
            run(write(&devices[0], |act| act.write_thesis(&thesis("Grid", "mine"), None))).unwrap();
        let mut story = Self {
            devices,
            memories: Default::default(),
            folder: Files::default(),
            thesis,
            backups: Vec::new(),
            notes: Vec::new(),
        };
        story.notes.extend([0, 1].map(|at| (story.devices[at].note(&marker(at)), false)));
        story.settle();
        story
    }

    fn sync(&mut self, at: usize) {
        let device = &self.devices[at];
        run(sync(device, &Shared(device, &self.folder), &mut self.memories[at])).unwrap();
    }

    fn settle(&mut self) {
        for at in [0, 1, 0, 1] {
            self.sync(at);
            run(tidy(&self.devices[at])).unwrap();
        }
    }

    fn step(&mut self, random: &mut Rng) {
        let at = random.usize(0..2);
        let device = &self.devices[at];
        let number = random.usize(0..self.notes.len());
        let id = self.notes[number].0;
        let latest = run(read(device, |view| view.thing::<Note>(id).map(|note| note.digest())));
        match (random.u8(0..9), latest) {
            (0 | 1, Some(seen)) => {
                let text = format!("{} {}", marker(number), random.u64(..));
                let written = run(write(device, |act| act.correct(seen, &note(&text), None)));
                assert!(matches!(written, Ok(_) | Err(Error::Refused(Refusal::Disputed))));
            }
            (2, Some(seen)) => {
                run(write(device, |act| file_as_evidence(act, seen, self.thesis))).unwrap();
            }
            (3 | 4, Some(seen)) => {
                self.backups.push(device.backup());
                run(write(device, |act| erase_traces(act, seen))).unwrap();
                self.notes[number].1 = true;
            }
            (5, _) => self.sync(at),
            (6, _) => {
                let backup = self.devices[1 - at].backup();
                run(write(device, |act| act.import_bundle(&backup, "sent.txt", &[]))).unwrap();
            }
            (7, _) => {
                run(tidy(device)).unwrap();
                self.devices[at] = device.reopened();
            }
            _ => self.notes.push((device.note(&marker(self.notes.len())), false)),
        }
    }
}

#[test]
fn what_is_erased_on_either_device_ends_up_in_no_storage_folder_or_export_and_the_rest_stays() {
    for seed in 0..12 {
        let (mut story, mut random) = (Story::new(), Rng::with_seed(seed));
        (0..10).for_each(|_| story.step(&mut random));
        story.settle();
        for backup in &story.backups {
            run(write(&story.devices[0], |act| act.import_bundle(backup, "old.json", &[])))
                .unwrap();
        }
        let mut places = vec![story.folder.borrow().values().flatten().copied().collect()];
        for device in &story.devices {
            places.push(device.disk.borrow().rows.values().flatten().copied().collect());
            places.push(device.reopened().export().unwrap().pieces.concat().into_bytes());
            assert_eq!(run(missing(&device.reopened(), &[])), Missing::default(), "seed {seed}");
        }
        for (number, (_, is_erased)) in story.notes.iter().enumerate() {
            for place in &places {
                assert_eq!(holds(place, &marker(number)), !is_erased, "seed {seed}, note {number}");
            }
        }
    }
}

#[test]
fn a_note_that_was_erased_while_it_was_being_filed_is_refused() {
    let mut me = Desk::new(1);
    let thesis = me.believe("mine");
    let jotted = me.add(&note("PIN 4711"));
    let opened = me.view().thing::<Note>(jotted).unwrap();
    me.write(|act| erase_traces(act, jotted));
    let typed =
        Evidence { claim: "My own words".into(), direction: Direction::Neutral, symbol: None };
    let filing =
        me.attempt(|act| act.add_evidence(thesis, &typed, &Source::file("a"), Some(&opened)));
    assert!(filing.unwrap_err().to_string().contains("has been erased"));
}

#[test]
fn evidence_that_was_moved_to_another_thesis_stays_with_that_one() {
    let mut me = Desk::new(1);
    let [dropped, kept] =
        ["Drop", "Keep"].map(|title| me.write(|act| act.write_thesis(&thesis(title, "Why"), None)));
    let evidence =
        Evidence { claim: "Orders rose".into(), direction: Direction::Neutral, symbol: None };
    let source = Source::file("a");
    let added = me.write(|act| act.add_evidence(dropped, &evidence, &source, None));
    me.write(|act| act.correct_evidence_under(added, Some(kept), &evidence, &source, None));
    me.write(|act| erase_traces(act, dropped));
    assert_eq!(me.view().findings(&me.thesis(kept), &me.thesis(kept).history).len(), 1);
    me.write(|act| erase_traces(act, kept));
    assert!(!exports(&me, "Orders rose"));
}

#[test]
fn a_thesis_goes_with_its_note_unasked_only_if_it_has_the_notes_words() {
    for (narrative, is_ticked) in [("PIN 4711, and more", true), ("Quite other words", false)] {
        let mut me = Desk::new(1);
        let jotted = me.add(&note("PIN 4711"));
        let grid = thesis("Grid", narrative);
        let made = me.write(|act| act.add(Draft::new(&grid)?.link(Rel::DerivedFrom, [jotted])));
        let traces = me.view().traces(&[jotted]);
        assert_eq!(digests(if is_ticked { &traces.parts } else { &traces.alike }), [made]);
    }
}

#[test]
fn nothing_is_added_to_an_erased_thesis() {
    let mut me = Desk::new(1);
    let thesis = me.believe("mine");
    me.write(|act| erase_traces(act, thesis));
    let added =
        me.attempt(|act| act.add_hypothesis(thesis, hypothesis(crate::hypothesis::Side::Bull)));
    assert!(added.unwrap_err().to_string().contains("has been erased"));
}
