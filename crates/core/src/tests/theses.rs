use rust_decimal::dec;

use super::desk::*;
use crate::{
    assessment::{Assessment, Verdict},
    evidence::{Direction, Evidence},
    figure::Caveat,
    health::Level,
    hypothesis::*,
    note::Note,
    rubric::{Action, Rubric},
    score::Score,
    thesis::*,
    trust::Role,
    watchlist::Exemption,
    *,
};

fn find(desk: &mut Desk, about: Digest, direction: Direction) -> Digest {
    let evidence = Evidence { claim: "See https://example.org/a.".into(), direction, symbol: None };
    desk.write(|act| act.add_evidence(about, &evidence, &Source::default(), None))
}

fn score(desk: &mut Desk, thesis: Option<Digest>, alignment: i64) -> Digest {
    let scores = [("thesis_alignment".into(), alignment.into())].into();
    let score = Score {
        symbol: "ETN".parse().unwrap(),
        scores,
        rationale: "why".into(),
        scored_on: desk.now.date_naive(),
    };
    desk.write(|act| act.score(&score, thesis, &[]))
}

#[test]
fn each_outcome_counts_for_or_against_by_its_side() {
    let cases = [
        (Side::Bull, Outcome::Confirmed, Level::Strong),
        (Side::Bear, Outcome::Invalidated, Level::Strong),
        (Side::Bull, Outcome::Invalidated, Level::Weakening),
        (Side::Bear, Outcome::Confirmed, Level::Weakening),
        (Side::Bull, Outcome::Dropped, Level::Untested),
    ];
    for (side, outcome, level) in cases {
        let mut me = Desk::new(1);
        let thesis = me.believe("why");
        for _ in 0..if level == Level::Strong { 3 } else { 1 } {
            let hypothesis = me.suppose(thesis, side);
            me.resolve(hypothesis, outcome);
        }
        assert_eq!(me.level(thesis), level, "{side:?} {outcome:?}");
    }
}

#[test]
fn a_hypothesis_stays_with_its_thesis_and_its_resolution_through_corrections() {
    let mut me = Desk::new(1);
    let thesis = me.believe("one");
    let bull = me.suppose(thesis, Side::Bull);
    let resolution = me.resolve(bull, Outcome::Confirmed);
    me.rewrite(thesis, "two");
    let reworded = me.write(|act| {
        act.correct(bull, &Hypothesis { claim: "Reworded".into(), ..hypothesis(Side::Bull) }, None)
    });
    assert_eq!(me.level(thesis), Level::Strong);

    let again = Resolution::new(Outcome::Invalidated, me.now.date_naive());
    assert!(me.attempt(|act| act.resolve(reworded, &again, None)).is_err());
    me.write(|act| act.withdraw(resolution, None));
    me.resolve(reworded, Outcome::Invalidated);
    assert_eq!(me.level(thesis), Level::Weakening);
}

#[test]
fn resolutions_that_disagree_are_outside_health_and_it_says_so() {
    let mut laptop = Desk::new(1);
    let thesis = laptop.believe("why");
    let bull = laptop.suppose(thesis, Side::Bull);
    let (mut phone, mut tablet) = (laptop.other_device(2), laptop.other_device(3));
    laptop.resolve(bull, Outcome::Confirmed);
    phone.wait(3).resolve(bull, Outcome::Confirmed);
    tablet.resolve(bull, Outcome::Invalidated);

    laptop.meet(&phone, Role::Me);
    let health = laptop.view().health(&laptop.thesis(thesis));
    assert_eq!((health.tests.len(), health.last_tested()), (1, Some(date("2026-03-02"))));
    laptop.meet(&tablet, Role::Me);
    let health = laptop.view().health(&laptop.thesis(thesis));
    assert_eq!((health.level, health.left_out), (Level::Untested, 1));
}

#[test]
fn a_revised_hypothesis_needs_and_links_its_replacement() {
    let mut me = Desk::new(1);
    let thesis = me.believe("why");
    let bull = me.suppose(thesis, Side::Bull);
    let revised = Resolution::new(Outcome::Revised, me.now.date_naive());
    assert!(matches!(
        me.attempt(|act| act.resolve(bull, &revised, None)),
        Err(Refusal::Missing(_))
    ));
    let resolution = me.write(|act| act.resolve(bull, &revised, Some(hypothesis(Side::Bull))));

    let cases = me.view().cases(&me.thesis(thesis));
    let replacement = me.journal.get(resolution).unwrap().linked(Rel::ReplacedBy).next();
    assert_eq!(replacement, Some(cases[0].hypothesis.digest()));
    assert_eq!(missing_sides(&me.thesis(thesis), &cases), [Side::Bear]);
    assert_eq!(me.level(thesis), Level::Untested);
}

#[test]
fn a_claim_typed_with_the_prefix_is_a_bear_case() {
    let typed =
        Hypothesis { claim: "BEAR: Demand fades".into(), ..hypothesis(Side::Bull) }.as_typed();
    assert_eq!((typed.side, typed.claim.as_str()), (Side::Bear, "Demand fades"));
}

#[test]
fn a_change_after_evidence_or_after_the_deadline_is_a_moved_goalpost() {
    let mut me = Desk::new(1);
    let thesis = me.believe("why");
    let mut seen = me.suppose(thesis, Side::Bull);
    let mut postpone = |me: &mut Desk, due| {
        seen = me.write(|act| {
            act.correct(seen, &Hypothesis { due_on: date(due), ..hypothesis(Side::Bull) }, None)
        });
        let moved = me.view().moved_goalposts(&me.view().thing(seen).unwrap());
        (
            seen,
            moved
                .iter()
                .map(|g| (g.changed.clone(), g.after_evidence, g.after_deadline))
                .collect::<Vec<_>>(),
        )
    };
    assert_eq!(postpone(&mut me, "2026-03-10").1, []);
    let (revision, moved) = postpone(me.wait(9), "2026-07-01");
    assert_eq!(moved, [(vec!["deadline"], false, true)]);
    find(&mut me, revision, Direction::Disconfirming);
    assert_eq!(postpone(&mut me, "2026-08-01").1[1], (vec!["deadline"], true, false));
}

#[test]
fn contrary_evidence_follows_the_side_and_starts_after_the_last_test() {
    let mut me = Desk::new(1);
    let thesis = me.believe("why");
    let [bull, bear, tested] =
        [Side::Bull, Side::Bear, Side::Bull].map(|side| me.suppose(thesis, side));
    let ground = find(&mut me, bull, Direction::Disconfirming);
    me.wait(3).resolve(tested, Outcome::Confirmed);
    find(&mut me, bear, Direction::Disconfirming);
    let contrary = find(&mut me, bear, Direction::Confirming);

    let (view, thesis) = (me.view(), me.thesis(thesis));
    let found = view.contrary_evidence(&thesis);
    assert_eq!(
        found.iter().map(|f| (f.evidence.id(), f.at_start)).collect::<Vec<_>>(),
        [(contrary, false)]
    );
    assert!(view.findings(&thesis, &view.history(bull).unwrap())[0].at_start);
    assert_eq!(
        me.journal.get(ground).unwrap().source().unwrap().url.as_deref(),
        Some("https://example.org/a")
    );
}

#[test]
fn a_filed_note_keeps_its_date_and_is_not_back_dated() {
    let mut me = Desk::new(1);
    let note = me.add(&Note { text: "ETN backlog grew".into() });
    let note = me.wait(20).view().thing::<Note>(note).unwrap();
    let filed = me.write(|act| act.write_thesis(&thesis("Grid", &note.text), Some(&note)));
    assert_eq!(me.thesis(filed).start(), date("2026-03-02"));
    assert_eq!(me.view().back_dated(&me.thesis(filed).history), None);
    assert_eq!(me.view().filed_as(&note).len(), 1);
}

#[test]
fn closing_a_thesis_drops_its_open_hypotheses_and_leaves_health_alone() {
    let mut me = Desk::new(1);
    let thesis = me.believe("why");
    let bull = me.suppose(thesis, Side::Bull);
    me.suppose(thesis, Side::Bear);
    me.resolve(bull, Outcome::Confirmed);
    me.write(|act| act.close_thesis(thesis, Ending::PlayedOut, Some("Sell sooner".into())));

    let (view, closed) = (me.view(), me.thesis(thesis));
    let outcomes: Vec<_> =
        view.cases(&closed).iter().map(|c| c.resolution.as_ref().unwrap().outcome).collect();
    assert_eq!(outcomes, [Outcome::Confirmed, Outcome::Dropped]);
    assert_eq!(view.closing(&closed).unwrap().lesson.as_deref(), Some("Sell sooner"));
    assert!(view.watchlist().is_empty());
    assert_eq!(me.level(thesis), Level::Strong);
}

#[test]
fn the_users_assessment_comes_before_an_agents_and_foreign_labels_are_not_translated() {
    let mut me = Desk::new(1);
    let thesis = me.believe("why");
    assert_eq!(me.view().assessment(&me.thesis(thesis)), None);
    me.write(|act| act.assess(thesis, &Assessment::new(Verdict::Challenged, "doubts".into())));
    let mut agent = me.other_device(2);
    let foreign = Assessment {
        label: "supported".into(),
        reasons: "fine".into(),
        method: Some("review@1".into()),
    };
    agent.write(|act| act.assess(thesis, &foreign));
    me.meet(&agent, Role::Agent);
    assert_eq!(
        me.view().assessment(&me.thesis(thesis)).unwrap().verdict(),
        Some(Verdict::Challenged)
    );
    assert_eq!((foreign.verdict(), foreign.wording().as_str()), (None, "“supported” by review@1"));
}

#[test]
fn old_scores_keep_their_rubric_and_compare_with_new_ones_only_as_qualified() {
    let mut me = Desk::new(1);
    score(&mut me, None, 7);
    let mut stricter = Rubric::default();
    stricter.thresholds.buy_more = Some(dec!(0.9));
    me.write(|act| act.edit_rubric(&stricter));
    score(&mut me, None, 8);

    let mut scores = me.view().latest_scores_of(&"etn".parse().unwrap(), 10).items;
    scores.reverse();
    let judged: Vec<_> =
        scores.iter().map(|s| (s.rubric_version, s.composite.as_ref().unwrap().action)).collect();
    assert_eq!(judged, [(Some(1), Action::BuyMore), (Some(2), Action::Hold)]);
    assert_eq!(
        scores[1].change_since(&scores[0]),
        figure::Figure::Qualified(dec!(0.1), vec![Caveat::RubricsDiffer])
    );
}

#[test]
fn buy_more_is_withheld_only_once_a_failing_thesis_is_also_late() {
    let mut me = Desk::new(1);
    let thesis = me.write(|act| {
        act.write_thesis(&Thesis { horizon: Some("10 days".into()), ..thesis("Grid", "why") }, None)
    });
    for _ in 0..3 {
        let bear = me.suppose(thesis, Side::Bear);
        me.resolve(bear, Outcome::Confirmed);
    }
    score(&mut me, Some(thesis), 9);
    let action = |me: &Desk| {
        me.view()
            .latest_scores(&me.thesis(thesis))
            .pop_first()
            .unwrap()
            .1
            .composite
            .unwrap()
            .final_action()
    };
    assert_eq!(action(&me), Action::BuyMore);
    assert_eq!(action(me.wait(6)), Action::Hold);
}

#[test]
fn a_score_without_a_rationale_is_refused_and_writes_nothing() {
    let mut me = Desk::new(1);
    let scores = [("social".into(), dec!(5))].into();
    let score = Score {
        symbol: "ETN".parse().unwrap(),
        scores,
        rationale: " ".into(),
        scored_on: date("2026-03-02"),
    };
    assert!(matches!(me.attempt(|act| act.score(&score, None, &[])), Err(Refusal::Missing(_))));
    assert!(me.journal.is_empty());
}

#[test]
fn holdings_with_no_thesis_are_flagged_largest_first_until_exempted() {
    let mut me = Desk::new(1);
    me.believe("why");
    me.add(&snapshot("2026-03-01", &[("KO", 1, 10), ("ETN", 1, 50), ("VOO", 1, 40)]));
    let flagged = |me: &Desk| {
        let watchlist = me.view().watchlist();
        watchlist
            .iter()
            .filter(|w| w.lacks_thesis())
            .map(|w| (w.symbol.to_string(), w.share().unwrap()))
            .collect::<Vec<_>>()
    };
    assert_eq!(flagged(&me), [("VOO".into(), dec!(0.4)), ("KO".into(), dec!(0.1))]);
    me.add(&Exemption { symbol: "VOO".parse().unwrap() });
    assert_eq!(flagged(&me).len(), 1);
}

#[test]
fn a_typed_list_of_symbols_keeps_roles_and_reads_back() {
    let members = Member::parse_list("etn (maker (US), large), $pwr HUBB; \"SPY 500 C\"").unwrap();
    let text = Member::format_list(&members);
    assert_eq!(text, "ETN (maker (US), large), PWR, HUBB, \"SPY 500 C\"");
    assert_eq!(Member::parse_list(&text).unwrap(), members);
    assert!(Member::parse_list("ETN (open").is_err());
}

#[test]
fn evidence_is_a_ground_only_if_it_was_written_at_the_start_whenever_it_arrived() {
    let (mut me, mut agent) = (Desk::new(1), Desk::new(2));
    let thesis = agent.believe("why");
    find(&mut agent, thesis, Direction::Confirming);
    find(agent.wait(60), thesis, Direction::Confirming);
    me.wait(90).meet(&agent, Role::Agent);
    find(&mut me, thesis, Direction::Neutral);
    let mut found: Vec<_> = me
        .view()
        .findings(&me.thesis(thesis), &me.thesis(thesis).history)
        .iter()
        .map(|f| (f.on, f.at_start))
        .collect();
    found.sort();
    assert_eq!(
        found,
        [(date("2026-03-02"), true), (date("2026-05-01"), false), (date("2026-05-31"), false)]
    );
}

#[test]
fn the_course_of_health_moves_when_a_test_is_learned_of_and_not_before() {
    let mut me = Desk::new(1);
    let thesis = me.believe("why");
    let (bull, bear) = (me.suppose(thesis, Side::Bull), me.suppose(thesis, Side::Bear));
    me.resolve(bull, Outcome::Confirmed);
    me.wait(8).write(|act| {
        act.resolve(bear, &Resolution::new(Outcome::Confirmed, date("2026-03-02")), None)
    });
    let course = me.view().health(&me.thesis(thesis)).course(me.now.date_naive());
    assert_eq!(course, [(date("2026-03-02"), Level::Strong), (date("2026-03-10"), Level::Mixed)]);
}

#[test]
fn a_resolution_that_is_undone_at_once_leaves_no_mark() {
    for (days_standing, marks) in [(0, 0), (1, 1)] {
        let mut me = Desk::new(1);
        let thesis = me.believe("why");
        let case = me.suppose(thesis, Side::Bull);
        let resolved = me.resolve(case, Outcome::Confirmed);
        me.wait(days_standing).write(|act| act.undo(&[resolved]));
        me.resolve(case, Outcome::Invalidated);
        assert_eq!(me.view().goalposts(&me.view().thing(case).unwrap()).len(), marks);
    }
}
