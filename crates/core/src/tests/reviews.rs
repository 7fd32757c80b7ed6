use super::desk::*;
use crate::{
    agenda::Need,
    assessment::Verdict,
    decision::Rating,
    hypothesis::{Outcome, Side},
    report::{Importance, Report},
    schedule::{Due, Schedule},
    *,
};

fn page(me: &Desk, review: &review::Review) -> String {
    let file = me.files.iter().find(|file| file.digest() == review.file).unwrap();
    String::from_utf8(file.bytes().into()).unwrap()
}

fn notices(me: &Desk) -> usize {
    let needs = me.view().agenda(&Default::default()).needs.items;
    needs.iter().filter(|need| matches!(need, Need::Notice(_))).count()
}

#[test]
fn the_first_review_shows_no_change_and_a_later_one_names_its_gap() {
    let mut me = Desk::new(1);
    let thesis = me.believe("Why");
    let first = me.view().briefing(None);
    assert!(first.shifts.is_empty() && first.news.is_empty() && first.period(me.today()).is_none());
    me.review();

    let case = me.wait(21).suppose(thesis, Side::Bull);
    me.resolve(case, Outcome::Confirmed);
    let review = me.review();
    let page = page(&me, &review);
    assert!(page.contains("21 days") && page.contains("Health went from Untested to Strong"));
}

#[test]
fn the_same_journal_gives_the_same_bytes_with_its_text_kept_as_text() {
    let mut me = Desk::new(1);
    me.write(|act| act.write_thesis(&thesis("<script>1</script>", "<img src=x>"), None));
    let (mut copy, review) = (me.clone(), me.review());
    assert_eq!(copy.review().file, review.file);
    let page = page(&me, &review);
    assert!(page.contains("&lt;script&gt;") && !page.contains("<script") && !page.contains("<img"));
}

#[test]
fn quiet_raises_no_notice_and_unknown_is_never_quiet() {
    let mut me = Desk::new(1);
    let thesis = me.believe("Why");
    me.add(&snapshot("2026-03-01", &[("ETN", 1, 9)]));
    assert_eq!((me.review().importance, notices(&me)), (Importance::Quiet, 0));
    assert_eq!((me.wait(40).review().importance, notices(&me)), (Importance::Unknown, 1));
    me.write(|act| act.answer_quickly(thesis, Verdict::Challenged, None));
    assert_eq!((me.review().importance, notices(&me)), (Importance::Material, 1));
}

#[test]
fn one_report_has_one_notice_however_often_it_is_sent() {
    let (mut me, mut agent) = (Desk::new(1), Desk::new(2));
    for _ in 0..2 {
        agent.write(|act| {
            let file = act.attach(&File::new(*b"No signal"));
            act.add(Draft::new(&Report::new("Weekly", file, "text/plain"))?)
        });
    }
    me.meet(&agent, trust::Role::Agent);
    assert_eq!(notices(&me), 1);
}

#[test]
fn a_finalized_report_takes_a_correction_beside_it_and_no_other_change() {
    let mut me = Desk::new(1);
    me.believe("Why");
    let review = me.review();
    assert!(
        me.attempt(|act| act.finalize(None, None))
            .unwrap_err()
            .to_string()
            .contains("already been finalized")
    );
    let digest = me.view().report_record(&review).unwrap();
    let report = (*me.view().thing::<Report>(digest).unwrap().body).clone();
    let swapped = Report { file: Digest::of("other"), ..report.clone() };
    assert!(
        me.attempt(|act| act.correct(digest, &swapped, None))
            .unwrap_err()
            .to_string()
            .contains("never changes")
    );
    me.write(|act| {
        act.correct(digest, &Report { correction: Some("A typo".into()), ..report }, None)
    });
    assert_eq!(me.view().thing::<Report>(digest).unwrap().file, review.file);
}

#[test]
fn a_score_from_before_the_last_review_says_that_it_was_carried_forward() {
    let mut me = Desk::new(1);
    me.believe("Why");
    let score = score("ETN", me.today(), 8);
    me.write(|act| act.score(&score, None, &[]));
    assert!(!me.view().briefing(None).symbols[0].carried);
    let review = me.review();
    assert!(me.wait(7).view().briefing(Some(review)).symbols[0].carried);
}

#[test]
fn overruling_a_score_needs_a_reason() {
    let mut me = Desk::new(1);
    let score = score("ETN", me.today(), 8);
    me.write(|act| act.score(&score, None, &[]));
    let scored = me.view().latest_scores_of(&symbol("ETN"), 1).items.remove(0);
    assert!(me.attempt(|act| act.act_on(&scored, Some((Rating::Keep, " ".into())))).is_err());
    let decision = me.write(|act| act.act_on(&scored, Some((Rating::Keep, "Too large".into()))));
    assert_eq!(me.call(decision).terms.overrules, Some(rubric::Action::BuyMore));
}

#[test]
fn missed_occurrences_are_one_gap_that_one_review_closes() {
    let mut me = Desk::new(1);
    assert_eq!(me.view().review_due(), None);
    let schedule =
        Schedule { first_on: date("2026-03-08"), every_weeks: 1, at: "18:00".parse().unwrap() };
    me.write(|act| act.confirm_schedule(&schedule));
    assert!(me.view().schedule().unwrap().calendar().contains("DTSTART:20260308T180000\r\n"));
    assert_eq!(
        me.wait(21).view().review_due(),
        Some(Due { on: date("2026-03-08"), occurrences: 3 })
    );
    me.review();
    assert_eq!(me.view().review_due(), Some(Due { on: date("2026-03-29"), occurrences: 0 }));
}

#[test]
fn a_question_is_carried_until_it_is_answered() {
    let mut me = Desk::new(1);
    let question = me.write(|act| act.ask("Who else makes them?".into(), None));
    let review = me.review();
    assert_eq!(me.view().briefing(Some(review.clone())).questions.len(), 1);
    me.write(|act| act.answer(question, "Two firms".into()));
    assert!(me.view().briefing(Some(review)).questions.is_empty());
}

#[test]
fn a_decision_that_cannot_be_measured_for_want_of_prices_is_never_quiet() {
    let mut me = Desk::new(1);
    me.decide("ETN", crate::decision::Rating::Buy);
    let importances = [7, 14].map(|days| me.wait(days).review().importance);
    assert_eq!(importances, [crate::report::Importance::Quiet, crate::report::Importance::Unknown]);
}

#[test]
fn an_agent_cannot_swap_its_own_report_through_a_bundle() {
    let (mut me, mut agent) = (Desk::new(1), Desk::new(2));
    let [first, second] = ["one", "two"]
        .map(|text| crate::report::Report::new("Weekly", crate::Digest::of(text), "text/plain"));
    let report = agent.add(&first);
    agent.write(|act| {
        act.add(
            crate::Draft::new(&second)?
                .with("original", Some(serde_json::json!(report)))
                .with("supersedes", Some(serde_json::json!([report]))),
        )
    });
    me.meet(&agent, crate::trust::Role::Agent);
    assert_eq!(*me.view().all::<crate::report::Report>().held[0].body, first);
}

#[test]
fn a_shared_thesis_never_takes_a_review_of_the_others_along() {
    let mut me = Desk::new(1);
    let thesis = me.believe("mine");
    me.review();
    assert_eq!(me.view().share(&[me.thesis(thesis)], true).records().len(), 1);
}

#[test]
fn a_thesis_in_conflict_is_not_reported_as_no_longer_active() {
    let mut me = Desk::new(1);
    let thesis = me.believe("mine");
    let review = me.review();
    let mut phone = me.other_device(2);
    me.wait(7).rewrite(thesis, "at home");
    phone.wait(7).rewrite(thesis, "away");
    me.meet(&phone, trust::Role::Me);
    let [shift] = &me.view().briefing(Some(review)).shifts[..] else { panic!("one shift") };
    assert!(shift.material && shift.change.contains("conflict"), "{shift:?}");
}

#[test]
fn a_change_of_assessment_says_when_it_is_an_assistants() {
    let mut me = Desk::new(1);
    let thesis = me.believe("mine");
    let review = me.review();
    let mut agent = me.other_device(2);
    agent.wait(7).write(|act| act.answer_quickly(thesis, Verdict::Challenged, None));
    me.meet(&agent, trust::Role::Agent);
    let briefing = me.view().briefing(Some(review));
    let [shift] = &briefing.shifts[..] else { panic!("one shift") };
    assert_eq!(shift.change, "Assessment went from Not assessed to Challenged by an assistant");

    let named = me.review().stock.clone();
    let mut unnamed = named.clone();
    unnamed.theses[0].assessment = Some("Challenged".into());
    assert_eq!(named.since(&unnamed), []);
}
