//! A case that is rewritten says so, and its resolution says which way it cuts.

use super::*;
use crate::hypothesis::{Hypothesis, Resolution};

/// What changed, and whether the case had been resolved.
fn marks(me: &Desk, case: Digest) -> Vec<(String, bool)> {
    let view = me.view();
    let marks = view.goalposts(&view.thing(case).unwrap());
    marks.into_iter().map(|(moved, was_resolved)| (moved.changed.join(" "), was_resolved)).collect()
}

#[test]
fn a_resolved_case_that_changes_sides_is_marked_until_that_is_undone() {
    let mut me = Desk::new(1);
    let thesis = me.believe("why");
    let case = me.suppose(thesis, Side::Bear);
    let claim = "Reworded in good time".into();
    let reworded = Hypothesis { claim, ..hypothesis(Side::Bear) };
    let case = me.write(|act| act.correct(case, &reworded, None));
    me.resolve(case, Outcome::Confirmed);
    assert_eq!(marks(&me, case), []);

    let turned = Hypothesis { side: Side::Bull, ..reworded };
    let turned = me.write(|act| act.correct(case, &turned, None));
    assert_eq!(marks(&me, case), [("side".into(), true)]);
    let undo = me.write(|act| act.undo(&[turned]).map(|()| act.written()));
    assert_eq!(marks(&me, case), []);
    me.write(|act| act.undo(&undo));
    assert_eq!(marks(&me, case), [("side".into(), true)]);
}

#[test]
fn an_outcome_that_is_corrected_or_reopened_and_reversed_is_marked() {
    let mut me = Desk::new(1);
    let thesis = me.believe("why");
    let [corrected, reopened, annotated] = [Side::Bull; 3].map(|side| me.suppose(thesis, side));
    let [one, two, three] =
        [corrected, reopened, annotated].map(|case| me.resolve(case, Outcome::Invalidated));
    let today = me.today();
    me.write(|act| act.correct(one, &Resolution::new(Outcome::Confirmed, today), None));
    me.write(|act| act.reopen(two));
    me.resolve(reopened, Outcome::Confirmed);
    let note = Some("In May".into());
    let noted = Resolution { note, ..Resolution::new(Outcome::Invalidated, today) };
    me.write(|act| act.correct(three, &noted, None));
    for case in [corrected, reopened] {
        assert_eq!(marks(&me, case), [("outcome".into(), true)]);
    }
    assert_eq!(marks(&me, annotated), []);
}

#[test]
fn a_resolution_names_its_case_and_a_confirmed_bear_case_is_against_the_thesis() {
    let mut me = Desk::new(1);
    let thesis = me.believe("why");
    for (side, outcome, favours) in [
        (Side::Bear, Outcome::Confirmed, Some(false)),
        (Side::Bear, Outcome::Invalidated, Some(true)),
        (Side::Bull, Outcome::Confirmed, Some(true)),
        (Side::Bull, Outcome::Dropped, None),
    ] {
        let case = me.suppose(thesis, side);
        let resolution = me.resolve(case, outcome);
        let bearing = me.view().bearing(me.journal.get(resolution).unwrap()).unwrap();
        assert_eq!((bearing.hypothesis.digest(), bearing.favours), (case, favours));
    }
}
