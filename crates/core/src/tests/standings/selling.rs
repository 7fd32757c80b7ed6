//! Each reason to sell is one bear case, however the thesis is edited.

use super::*;
use crate::hypothesis::Case;

fn selling_if(reasons: &[&str]) -> Thesis {
    Thesis { wrong_if: reasons.iter().map(|&line| line.into()).collect(), ..thesis("Grid", "why") }
}

fn write(me: &mut Desk, thesis: &Thesis) -> Digest {
    me.write(|act| act.write_thesis_with_cases(thesis, None))
}

/// Gives all that the edit wrote.
fn edit(me: &mut Desk, id: Digest, reasons: &[&str]) -> Vec<Digest> {
    let before = me.thesis(id);
    let narrative = format!("As of {}", me.now);
    let after = Thesis { slug: before.slug.clone(), narrative, ..selling_if(reasons) };
    me.write(|act| {
        act.correct_thesis_with_cases(before.digest(), &after, None)?;
        Ok(act.written())
    })
}

fn cases(me: &Desk, id: Digest) -> Vec<Case> {
    me.view().cases(&me.thesis(id))
}

fn claims(me: &Desk, id: Digest) -> Vec<String> {
    let mut claims: Vec<_> = cases(me, id).iter().map(|it| it.hypothesis.claim.clone()).collect();
    claims.sort();
    claims
}

#[test]
fn a_reason_to_sell_that_comes_true_counts_against_the_thesis() {
    let mut me = Desk::new(1);
    let id = write(&mut me, &selling_if(&["Orders fall", "orders  fall.", "BEAR: Rates rise"]));
    assert_eq!(claims(&me, id), ["Orders fall", "Rates rise"]);
    let first = cases(&me, id)[0].hypothesis.digest();
    me.resolve(first, Outcome::Confirmed);
    stands(&me, id, Rank::Weakening, "Its one test failed");
}

#[test]
fn its_case_is_due_at_the_horizon_or_else_in_a_year() {
    for (horizon, started_on, due_on) in [
        (Some("12-18 months"), None, "2027-06-02"),
        (Some("2 years"), Some("2025-01-10"), "2027-01-10"),
        (Some("6 weeks"), Some("2025-01-10"), "2027-03-02"),
        (Some("long term"), None, "2027-03-02"),
        (None, None, "2027-03-02"),
    ] {
        let mut me = Desk::new(1);
        let thesis = Thesis {
            horizon: horizon.map(Into::into),
            started_on: started_on.map(date),
            ..selling_if(&["Orders fall"])
        };
        let id = write(&mut me, &thesis);
        assert_eq!(cases(&me, id)[0].hypothesis.due_on, date(due_on), "{horizon:?}");
    }
}

#[test]
fn one_undo_takes_back_the_thesis_and_its_cases() {
    let mut me = Desk::new(1);
    let written = me.write(|act| {
        act.write_thesis_with_cases(&selling_if(&["Orders fall", "Rates rise"]), None)?;
        Ok(act.written())
    });
    assert_eq!(written.len(), 3);
    me.write(|act| act.undo(&written));
    assert_eq!(me.view().theses(), []);
    assert_eq!(me.view().all::<hypothesis::Hypothesis>().held, []);
}

#[test]
fn a_reworded_reason_rewords_its_case_unless_that_is_resolved() {
    let mut me = Desk::new(1);
    let id = write(&mut me, &selling_if(&["Ordres fall"]));
    edit(&mut me, id, &["Orders fall"]);
    edit(&mut me, id, &["The founder leaves", "Orders fall for two quarters"]);
    assert_eq!(claims(&me, id), ["Orders fall for two quarters", "The founder leaves"]);
    for case in cases(&me, id) {
        me.resolve(case.hypothesis.digest(), Outcome::Invalidated);
    }
    edit(&mut me, id, &["The founder leaves soon"]);
    assert_eq!(claims(&me, id), ["Orders fall for two quarters", "The founder leaves"]);
}

#[test]
fn reasons_from_a_file_become_cases_only_when_asked_and_only_once() {
    let mut me = Desk::new(1);
    let id = me.write(|act| act.write_thesis(&selling_if(&["Orders fall"]), None));
    let seen = edit(&mut me, id, &["Orders fall"])[0];
    assert_eq!(me.view().untested_reasons(&me.thesis(id)), ["Orders fall"]);
    me.write(|act| act.test_reasons_to_sell(seen));
    assert!(me.attempt(|act| act.test_reasons_to_sell(seen)).is_err());
    assert_eq!(claims(&me, id), ["Orders fall"]);
}

#[test]
fn a_pasted_page_of_reasons_is_refused() {
    let wrong_if = (0..51).map(|n| format!("Reason {n}")).collect();
    let thesis = Thesis { wrong_if, ..thesis("Grid", "why") };
    assert!(Desk::new(1).attempt(|act| act.write_thesis_with_cases(&thesis, None)).is_err());
}

#[test]
fn after_any_edits_and_undos_each_reason_has_a_case_and_no_case_has_a_twin() {
    const WORDINGS: [[&str; 2]; 3] = [
        ["Orders fall", "Orders fall twice"],
        ["The CEO laeves", "The CEO leaves"],
        ["Debt doubles", "debt doubles."],
    ];
    for seed in 0..16 {
        let mut random = fastrand::Rng::with_seed(seed);
        let mut me = Desk::new(1);
        let id = write(&mut me, &selling_if(&[]));
        for _ in 0..12 {
            let mut reasons = WORDINGS.map(|either| either[random.usize(..2)]).to_vec();
            random.shuffle(&mut reasons);
            let before = claims(&me, id);
            let written = edit(&mut me, id, &reasons);
            assert_eq!(claims(&me, id).len(), WORDINGS.len(), "seed {seed}");
            assert_eq!(me.view().untested_reasons(&me.thesis(id)), [""; 0], "seed {seed}");
            if random.bool() {
                me.write(|act| act.undo(&written));
                assert_eq!(claims(&me, id), before, "seed {seed}");
            }
        }
    }
}

#[test]
fn a_reason_about_something_else_never_takes_over_a_case() {
    let mut me = Desk::new(1);
    let id = write(&mut me, &selling_if(&["ETN orders fall for two quarters"]));
    let first = cases(&me, id)[0].hypothesis.id();
    let (other, reworded) =
        ("PWR orders fall for two quarters", "ETN orders fall for six quarters");
    edit(&mut me, id, &[other, "ETN orders fall for two years in a row", reworded]);
    assert_eq!(me.view().thing::<hypothesis::Hypothesis>(first).unwrap().claim, reworded);
    edit(&mut me, id, &["HUBB orders fall for two quarters"]);
    assert!(claims(&me, id).contains(&other.into()));
    assert_eq!(claims(&me, id).len(), 4);
}

#[test]
fn one_edit_reopens_a_thesis_and_rewords_its_case() {
    let mut me = Desk::new(1);
    let id = write(&mut me, &selling_if(&["Orders fall"]));
    me.write(|act| act.close_thesis(id, thesis::Ending::Wrong, None));
    edit(&mut me, id, &["Orders fall twice"]);
    assert_eq!(claims(&me, id), ["Orders fall twice"]);
    assert!(cases(&me, id)[0].is_open());
}
