//! What an action says was done, was done, and can be undone.

mod long_histories;
mod offers;
mod sequences;

use chrono::TimeDelta;
use serde_json::{Value, json};

use super::desk::*;
use crate::{
    evidence::{Direction, Evidence},
    hypothesis::{Outcome, Side},
    sketch::Sketch,
    thesis::{Closing, Ending, Status, Thesis},
    trust::Role,
    *,
};

const AGENT: u8 = 2;
const STRANGER: u8 = 3;

fn signer(seed: u8) -> Signer {
    Signer::from_seed(&[seed; 32])
}

/// A user who has an agent.
fn with_agent() -> Desk {
    let mut me = Desk::new(1);
    me.write(|act| act.trust(&Desk::new(AGENT).grant(Role::Agent)));
    me
}

/// Another key's tools write on the user's journal, which receives it if the key is the agent's.
fn try_send(me: &mut Desk, seed: u8, sketches: &Value) -> Result<Vec<Digest>, Refusal> {
    me.now += TimeDelta::seconds(1);
    let signer = signer(seed);
    let view = View::for_agent(&me.journal, Some(me.did()), signer.did(), Moment::Present(me.now));
    let mut act = Act::begin(&view, &signer, Digest::of(me.now.to_string()).bytes())?;
    let digests = act.write_sketches(&Sketch::read_all(sketches)?)?;
    let written = act.written();
    let batch = act.seal();
    me.journal.append(&batch);
    if seed == AGENT {
        me.write(|act| act.receive(written, None));
    }
    Ok(digests)
}

fn send(me: &mut Desk, seed: u8, sketch: Value) -> Digest {
    try_send(me, seed, &sketch).unwrap()[0]
}

fn correction(record: Digest, changes: Value) -> Value {
    json!({ "type": "correction", "record": record, "changes": changes })
}

/// Gives all that the act wrote, as the message that offers Undo has it.
fn done<T>(me: &mut Desk, write: impl FnOnce(&mut Act) -> Result<T, Refusal>) -> Vec<Digest> {
    me.write(|act| write(act).map(|_| act.written()))
}

fn shown(me: &Desk, thing: Digest) -> Entry {
    me.view().history(thing).unwrap().shown().clone()
}

fn open_cases(me: &Desk, thesis: Digest) -> Vec<String> {
    let cases = me.view().cases(&me.thesis(thesis));
    cases.iter().filter(|case| case.is_open()).map(|case| case.hypothesis.claim.clone()).collect()
}

fn evidence(claim: &str) -> Evidence {
    Evidence { claim: claim.into(), direction: Direction::Confirming, symbol: None }
}

#[test]
fn a_source_that_came_from_the_claims_link_follows_that_link() {
    let mut me = Desk::new(1);
    let thesis = me.believe("mine");
    let url = |me: &Desk, found| shown(me, found).record.source().unwrap().url.unwrap();
    let old = evidence("See https://example.com/a");
    let found = me.write(|act| act.add_evidence(thesis, &old, &Source::default(), None));
    let source = shown(&me, found).record.source().unwrap();
    let new = evidence("See https://example.com/ab");
    let second = me.write(|act| act.correct_evidence(found, &new, &source, None));
    assert_eq!(url(&me, found), "https://example.com/ab");
    me.sketch::<1>(correction(second, json!({ "claim": "See https://example.com/c" })));
    assert_eq!(url(&me, found), "https://example.com/c");

    let typed = Source { url: Some("https://example.com/filing".into()), ..Source::default() };
    let found = me.write(|act| act.add_evidence(thesis, &old, &typed, None));
    me.write(|act| act.correct_evidence(found, &new, &typed, None));
    assert_eq!(url(&me, found), "https://example.com/filing");
}

#[test]
fn evidence_can_be_moved_to_another_case_and_moved_back_by_undo() {
    let mut me = Desk::new(1);
    let thesis = me.believe("mine");
    let cases = [Side::Bull, Side::Bear].map(|side| me.suppose(thesis, side));
    let counts = |me: &Desk| {
        let view = me.view();
        cases.map(|case| view.findings(&me.thesis(thesis), &view.history(case).unwrap()).len())
    };
    let (claim, source) = (evidence("Orders grew"), Source::default());
    let found = me.write(|act| act.add_evidence(cases[0], &claim, &source, None));
    let move_to = |me: &mut Desk, case| {
        me.attempt(|act| act.correct_evidence_under(found, Some(case), &claim, &source, None))
    };
    assert_eq!(move_to(&mut me, cases[0]), Err(Refusal::Unchanged));
    assert!(matches!(move_to(&mut me, found), Err(Refusal::Invalid(_))));
    let moved = move_to(&mut me, cases[1]).unwrap();
    assert_eq!(counts(&me), [0, 1]);
    me.write(|act| act.undo(&[moved]));
    assert_eq!(counts(&me), [1, 0]);
}

#[test]
fn the_links_and_times_of_research_can_be_corrected_and_show_as_changes() {
    let mut me = Desk::new(1);
    let [_, right, finding] = me.sketch(json!([
        { "type": "observation", "id": "wrong", "text": "Last year" },
        { "type": "observation", "text": "This year" },
        { "type": "finding", "text": "Margins grow", "derived_from": ["@wrong"] },
    ]));
    let changes = json!({ "derived_from": [right], "effective_until": "2026-06-30" });
    let [corrected] = me.sketch(correction(finding, changes.clone()));
    let [before, after] = [finding, corrected].map(|digest| me.journal.get(digest).unwrap());
    let changes_shown = me.view().changes_between(before, after);
    assert_eq!(
        changes_shown.iter().map(|it| (&*it.label, &*it.before, &*it.after)).collect::<Vec<_>>(),
        [("Holds", "", "until: 2026-06-30"), ("Derived from", "Last year", "This year")]
    );
    assert_eq!(me.try_sketch("", correction(corrected, changes)), Err(Refusal::Unchanged));
    for wrong in [json!({ "supports": [finding] }), json!({ "effective_from": "2026-07-01" })] {
        let refusal = me.try_sketch("", correction(corrected, wrong));
        assert!(matches!(refusal, Err(Refusal::Invalid(_))), "{refusal:?}");
    }
}

#[test]
fn research_that_is_moved_to_another_thesis_leaves_the_first() {
    let mut me = Desk::new(1);
    let theses = ["one", "other"].map(|narrative| me.believe(narrative));
    let [finding] =
        me.sketch(json!({ "type": "finding", "text": "Margins", "part_of": theses[0] }));
    me.sketch::<1>(correction(finding, json!({ "part_of": theses[1] })));
    assert_eq!(theses.map(|it| me.view().research_on(&me.thesis(it).history).len()), [0, 1]);
}

#[test]
fn a_test_whose_corrected_time_looks_ahead_has_failed() {
    let mut me = Desk::new(1);
    let [_, test] = me.sketch(json!([
        { "type": "observation", "id": "data", "text": "CPI", "published_at": "2026-02-12 14:10" },
        { "type": "test", "text": "Trade", "decided_at": "2026-02-12 15:00", "derived_from": ["@data"] },
    ]));
    let [corrected] = me.sketch(correction(test, json!({ "decided_at": "2026-02-12 14:00" })));
    assert_eq!(me.state(corrected), state::State::Failed);
    assert_eq!(me.view().listed("finding").len(), 1);
}

#[test]
fn a_thesis_that_was_corrected_while_closed_reopens_in_its_new_words_with_its_cases() {
    let mut me = Desk::new(1);
    let thesis = me.believe("mine");
    let dropped_by_hand = me.suppose(thesis, Side::Bear);
    me.resolve(dropped_by_hand, Outcome::Dropped);
    me.suppose(thesis, Side::Bull);
    let closed = me.write(|act| act.close_thesis(thesis, Ending::Wrong, Some("Typo".into())));
    let corrected = me.rewrite(closed, "better");
    let closing = me.view().closing(&me.thesis(thesis)).unwrap();
    let lesson = Closing { lesson: Some("Sell sooner".into()), ..(*closing.body).clone() };
    me.write(|act| act.correct(closing.digest(), &lesson, None));

    let reading = |me: &Desk| {
        let now = me.thesis(thesis);
        let lessons: Vec<_> =
            me.view().all::<Closing>().held.iter().filter_map(|it| it.lesson.clone()).collect();
        (now.status, now.narrative.clone(), open_cases(me, thesis).len(), lessons)
    };
    let reopened = done(&mut me, |act| act.reopen_thesis(corrected));
    assert_eq!(reading(&me), (Status::Active, "better".into(), 1, vec![]));
    me.write(|act| act.undo(&reopened));
    assert_eq!(reading(&me), (Status::Closed, "better".into(), 0, vec!["Sell sooner".into()]));
    let seen = shown(&me, thesis).digest();
    me.write(|act| act.reopen_thesis(seen));
    assert_eq!(reading(&me), (Status::Active, "better".into(), 1, vec![]));
}

#[test]
fn redoing_a_closing_drops_its_cases_again() {
    let mut me = Desk::new(1);
    let thesis = me.believe("mine");
    me.suppose(thesis, Side::Bull);
    let closed = me.write(|act| act.close_thesis(thesis, Ending::Wrong, None));
    me.write(|act| act.undo_revision(closed));
    let undo = shown(&me, thesis).digest();
    me.write(|act| act.undo_revision(undo));
    let ending = me.view().closing(&me.thesis(thesis)).map(|closing| closing.ending);
    assert_eq!((ending, open_cases(&me, thesis).len()), (Some(Ending::Wrong), 0));
}

#[test]
fn undoing_an_act_that_corrected_one_thing_twice_takes_back_both() {
    let mut me = Desk::new(1);
    let thesis = me.believe("first");
    let twice = ["second", "third"].map(|narrative| {
        json!({ "type": "correction", "record": "grid", "changes": { "narrative": narrative } })
    });
    let written = me.sketch::<2>(json!(twice));
    me.write(|act| act.undo(&written));
    assert_eq!(me.thesis(thesis).narrative, "first");
}

#[test]
fn a_restored_key_counts_again_with_what_it_wrote_meanwhile() {
    let (mut me, mut agent) = (Desk::new(1), Desk::new(2));
    agent.believe("before");
    me.meet(&agent, Role::Agent);
    me.write(|act| act.revoke(agent.did(), true));
    me.write(|act| act.revoke(agent.did(), false));
    agent.believe("meanwhile");
    me.pull(&agent);
    assert!(narratives(&me.view()).is_empty());

    let restored = done(&mut me, |act| act.restore_key(agent.did()));
    assert_eq!(narratives(&me.wait(2).days_ago(1)), ["before", "meanwhile"]);
    assert_eq!(me.attempt(|act| act.restore_key(agent.did())), Err(Refusal::Unchanged));
    me.write(|act| act.undo(&restored));
    assert!(narratives(&me.view()).is_empty());
    me.write(|act| act.restore_key(agent.did()));
    assert_eq!(narratives(&me.view()), ["before", "meanwhile"]);
}

#[test]
fn a_guest_whose_clock_is_behind_reads_all_that_was_written_and_cannot_write() {
    let mut me = Desk::new(1);
    me.now = "2026-03-03T08:00:00+11:00".parse().unwrap();
    let thesis = me.believe("mine");
    let case = me.suppose(thesis, Side::Bull);
    me.resolve(case, Outcome::Confirmed);
    let behind = (me.now - TimeDelta::minutes(15)).to_utc().fixed_offset();
    let guest = View::new(&me.journal, me.did(), me.journal.read_only(Moment::Present(behind)));
    assert_eq!(narratives(&guest), ["mine"]);
    assert!(!guest.cases(&guest.thing(thesis).unwrap())[0].is_open());
    assert!(Act::begin(&guest, &me.signer, [0; 32]).is_err());
    assert_eq!(me.journal.read_only(Moment::AsOf(behind)), Moment::AsOf(behind));
}

#[test]
fn a_case_from_a_device_whose_clock_is_ahead_is_not_an_agents_to_resolve() {
    let mut me = with_agent();
    me.now += TimeDelta::minutes(15);
    let thesis = me.believe("mine");
    let case = me.suppose(thesis, Side::Bull);
    me.now -= TimeDelta::minutes(15);
    send(
        &mut me,
        AGENT,
        json!({ "type": "resolution", "hypothesis": case, "outcome": "confirmed" }),
    );
    assert_eq!((open_cases(&me, thesis).len(), me.view().inbox().unsettled.len()), (1, 1));
}

#[test]
fn an_agents_past_view_is_its_owners_so_that_accepting_its_work_changes_no_past() {
    let (mut me, mut agent) = (Desk::new(1), Desk::new(2));
    agent.believe("agent's");
    let then = Moment::AsOf(agent.now + TimeDelta::days(1));
    let read = |journal: &Journal, moment| {
        narratives(&View::for_agent(journal, Some(signer(1).did()), agent.did(), moment)).len()
    };
    assert_eq!(read(&agent.journal, Moment::Present(agent.now)), 1);
    me.wait(5).meet(&agent, Role::Agent);
    assert_eq!([read(&agent.journal, then), read(&me.journal, then)], [0, 0]);
}

#[test]
fn a_percentage_is_read_only_where_a_fraction_is_meant_and_a_year_is_written_in_full() {
    let mut me = Desk::new(1);
    let thesis = me.believe("mine");
    let [case] = me.sketch(json!({ "type": "hypothesis", "thesis": thesis, "side": "bull", "claim": "x", "invalidated_by": "y", "due_on": "1 month", "probability": "65%" }));
    let case = me.view().thing::<hypothesis::Hypothesis>(case).unwrap();
    assert_eq!(case.probability, "0.65".parse().ok());
    let mut refusal = |sketch| me.try_sketch("", sketch).unwrap_err().to_string();
    let score = json!({ "type": "score", "symbol": "ETN", "rationale": "x", "scores": { "probability": "65%" } });
    assert!(refusal(score).contains("not a plain number"));
    let metric = json!({ "type": "metric", "name": "Backlog", "value": 1, "date": "0026-03-01" });
    assert!(refusal(metric).contains("Write the year in full"));
}

#[test]
fn a_thesis_that_is_reopened_later_keeps_its_lesson_through_the_next_closing_and_its_undo() {
    let mut me = Desk::new(1);
    let thesis = me.believe("mine");
    me.suppose(thesis, Side::Bull);
    let closed = me.write(|act| act.close_thesis(thesis, Ending::Wrong, Some("Wait".into())));
    let reading = |me: &Desk| {
        let (view, now) = (me.view(), me.thesis(thesis));
        let lessons: Vec<_> = view.closings(&now).iter().map(|it| it.lesson.clone()).collect();
        (view.closing(&now).map(|it| it.ending), open_cases(me, thesis).len(), lessons)
    };
    let reopened = done(me.wait(90), |act| act.reopen_thesis(closed));
    let kept = vec![Some("Wait".to_owned())];
    assert_eq!(reading(&me), (None, 1, kept.clone()));
    me.write(|act| act.undo(&reopened));
    assert_eq!(reading(&me), (Some(Ending::Wrong), 0, kept.clone()));

    for expected in [(None, 1, kept.clone()), (Some(Ending::Wrong), 0, kept.clone())] {
        let last = shown(&me, thesis).digest();
        me.write(|act| act.undo_revision(last));
        assert_eq!(reading(&me), expected);
    }

    let closed = me.thesis(thesis);
    let open = Thesis { status: Status::Active, ..(*closed.body).clone() };
    let edited = me.write(|act| act.correct_thesis_with_cases(closed.digest(), &open, None));
    assert_eq!(reading(&me), (None, 1, kept.clone()));
    let again = me.write(|act| act.close_thesis(edited, Ending::PlayedOut, None));
    assert_eq!(reading(&me).0, Some(Ending::PlayedOut));
    me.write(|act| act.undo_revision(again));
    assert_eq!(reading(&me), (None, 1, kept));
}

#[test]
fn what_an_acceptance_changed_is_told_from_what_held_and_not_from_the_proposal() {
    let (mut me, mut agent) = (Desk::new(1), Desk::new(2));
    let thesis = me.believe("mine");
    agent.meet(&me, trust::Role::Me);
    let proposal = agent.rewrite(thesis, "theirs");
    me.meet(&agent, trust::Role::Agent);
    me.write(|act| act.accept(&[proposal]));
    let history = me.thesis(thesis).history;
    assert_eq!(history.before(history.shown()).unwrap().digest(), proposal);
    assert_eq!(history.held_before(history.shown()).unwrap().digest(), thesis);
}
