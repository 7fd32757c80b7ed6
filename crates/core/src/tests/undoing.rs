//! What tells an undo from a correction.

use serde_json::json;

use super::desk::*;
use crate::*;

/// What the record says of itself, and what its history says of it.
fn is_undo(me: &Desk, digest: Digest) -> (bool, bool) {
    let entry = me.view().entry(digest).unwrap();
    (entry.is_an_undo(), me.view().history(digest).unwrap().is_undo(&entry))
}

/// A revision as the first release writes it, which hands on the keys that it does not know.
fn revise_as_first_release(me: &mut Desk, seen: Digest, narrative: &str, reason: &str) -> Digest {
    let before = me.journal.get(seen).unwrap().clone();
    let mut draft = Draft::copy(&before)
        .with("original", Some(json!(before.identity())))
        .with("supersedes", Some(json!([seen])))
        .with("reason", Some(reason.into()))
        .with("undoes", before.optional("undoes"))
        .with("corrects", before.optional("corrects"));
    draft.record["body"]["narrative"] = narrative.into();
    me.write(|act| act.add(draft))
}

fn undo(me: &mut Desk, digest: Digest) -> Digest {
    me.write(|act| act.undo(&[digest]).map(|()| act.written()[0]))
}

fn correct_for_the_reason_undone(me: &mut Desk, seen: Digest, narrative: &str) -> Digest {
    let before = me.view().thing::<thesis::Thesis>(seen).unwrap();
    let after = thesis::Thesis { narrative: narrative.into(), ..(*before.body).clone() };
    me.write(|act| act.correct(seen, &after, Some(" Undone ")))
}

#[test]
fn a_correction_whose_reason_is_undone_is_not_an_undo() {
    let mut me = Desk::new(1);
    let first = me.believe("a");
    let second = me.rewrite(first, "b");
    let typed = correct_for_the_reason_undone(&mut me, second, "a");
    let undone = undo(&mut me, typed);
    let withdrawn = me.write(|act| act.withdraw(undone, Some("Undone")));
    assert_eq!(
        [typed, undone, withdrawn].map(|digest| is_undo(&me, digest)),
        [(false, false), (true, true), (false, false)]
    );
    assert_eq!(me.journal.get(typed).unwrap().reason().unwrap(), "Undone");
}

#[test]
fn an_undo_of_the_first_release_is_still_one_and_its_new_wording_is_not() {
    let mut me = Desk::new(1);
    let first = me.believe("a");
    let second = me.rewrite(first, "b");
    let undone = revise_as_first_release(&mut me, second, "a", "Undone");
    let typed = revise_as_first_release(&mut me, undone, "c", "Undone");
    assert_eq!([undone, typed].map(|digest| is_undo(&me, digest).1), [true, false]);
}

#[test]
fn a_mark_that_the_first_release_hands_on_counts_for_nothing() {
    let mut me = Desk::new(1);
    let first = me.believe("a");
    let second = me.rewrite(first, "b");
    let undone = undo(&mut me, second);
    let corrected = revise_as_first_release(&mut me, undone, "c", "New facts");
    let typed = correct_for_the_reason_undone(&mut me, corrected, "d");
    let undone_again = revise_as_first_release(&mut me, typed, "c", "Undone");
    assert_eq!(
        [corrected, undone_again].map(|digest| is_undo(&me, digest)),
        [(false, false), (true, true)]
    );
}
