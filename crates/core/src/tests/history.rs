use super::desk::*;
use crate::{note::Note, thesis::Thesis, trust::Role, *};

#[test]
fn a_correction_keeps_the_original_readable_by_its_digest() {
    let mut me = Desk::new(1);
    let first = me.believe("one");
    let second = me.wait(7).rewrite(first, "two");

    let thesis = me.thesis(first);
    assert_eq!((thesis.narrative.as_str(), thesis.id(), thesis.digest()), ("two", first, second));
    assert_eq!(me.view().entry(first).unwrap().record.body::<Thesis>().unwrap().narrative, "one");
    assert_eq!(thesis.entry().record.reason().as_deref(), Some("second thoughts"));
    assert_eq!(narratives(&me.days_ago(3)), ["one"]);
    assert!(narratives(&me.days_ago(8)).is_empty());
}

#[test]
fn a_correction_of_a_stale_revision_is_refused_and_names_the_current_one() {
    let mut me = Desk::new(1);
    let first = me.believe("one");
    let second = me.rewrite(first, "two");
    assert_eq!(
        me.try_rewrite(first, "three"),
        Err(Refusal::Stale { seen: first, current: second })
    );
    assert_eq!(me.try_rewrite(second, "two"), Err(Refusal::Unchanged));
    assert_eq!(me.journal.len(), 2);
}

#[test]
fn order_comes_from_supersedes_and_not_from_clocks() {
    let mut me = Desk::new(1);
    let first = me.believe("one");
    me.wait(-30);
    assert!(me.view().clock_is_behind().is_some());
    assert!(me.view().is_future_dated(me.journal.get(first).unwrap()));
    me.rewrite(first, "two");
    assert_eq!(narratives(&me.view()), ["two"]);
    assert_eq!(me.thesis(first).history.first().digest(), first);
}

#[test]
fn undo_takes_a_thing_out_and_a_further_revision_brings_it_back() {
    let mut me = Desk::new(1);
    let first = me.believe("one");
    let undone = me.wait(2).write(|act| act.withdraw(first, None));
    assert!(narratives(&me.view()).is_empty());
    me.wait(2).write(|act| act.bring_back(undone));
    assert_eq!(narratives(&me.view()), ["one"]);
    assert!(narratives(&me.days_ago(1)).is_empty());
    assert_eq!(me.thesis(first).history.entries().len(), 3);
}

#[test]
fn two_successors_are_a_conflict_until_one_revision_supersedes_both() {
    let mut laptop = Desk::new(1);
    let first = laptop.believe("one");
    let mut phone = laptop.other_device(2);
    let on_laptop = laptop.rewrite(first, "laptop");
    let on_phone = phone.rewrite(first, "phone");
    laptop.meet(&phone, Role::Me);

    assert!(narratives(&laptop.view()).is_empty());
    assert_eq!(laptop.view().theses().len(), 1);
    assert_eq!(laptop.view().inbox().waiting(), 1);
    assert_eq!(laptop.try_rewrite(on_laptop, "third"), Err(Refusal::Disputed));

    laptop.write(|act| act.adopt(on_phone, None));
    phone.pull(&laptop);
    for desk in [laptop, phone] {
        assert_eq!(narratives(&desk.view()), ["phone"]);
        assert_eq!(desk.view().inbox().waiting(), 0);
    }
}

#[test]
fn one_slug_written_on_two_devices_is_one_thesis_even_after_it_is_renamed() {
    let (mut laptop, mut phone) = (Desk::new(1), Desk::new(2));
    let first = laptop.believe("same");
    let copy = phone.believe("same");
    phone.suppose(copy, hypothesis::Side::Bull);
    laptop.meet(&phone, Role::Me);
    assert_eq!(narratives(&laptop.view()), ["same"]);

    let shown = laptop.thesis(first);
    let renamed = Thesis { slug: Some("other".into()), ..(*shown.body).clone() };
    laptop.write(|act| act.correct_thesis(shown.digest(), &renamed, None));
    assert_eq!(narratives(&laptop.view()), ["same"]);
    assert_eq!(laptop.view().cases(&laptop.thesis(first)).len(), 1);
}

#[test]
fn a_snapshot_recorded_twice_counts_once_and_two_that_disagree_count_not_at_all() {
    let (mut laptop, mut phone, mut tablet) = (Desk::new(1), Desk::new(2), Desk::new(3));
    laptop.add(&snapshot("2026-03-01", &[("A", 1, 10), ("B", 1, 20)]));
    phone.add(&snapshot("2026-03-01", &[("B", 1, 20), ("A", 1, 10)]));
    tablet.add(&snapshot("2026-03-01", &[("A", 2, 10)]));
    laptop.meet(&phone, Role::Me);
    assert_eq!(laptop.view().portfolio().accounts[0].snapshots().count(), 1);
    laptop.meet(&tablet, Role::Me);
    let portfolio = laptop.view().portfolio().clone();
    assert_eq!((portfolio.accounts.len(), portfolio.left_out), (0, 1));
}

#[test]
fn undoing_an_import_withdraws_all_of_it_and_importing_again_restores_it() {
    let (mut me, mut agent) = (Desk::new(1), Desk::new(2));
    agent.believe("agent's");
    let receipt = me.meet(&agent, Role::Agent).unwrap();
    me.wait(2).write(|act| act.withdraw(receipt, None));
    assert!(narratives(&me.view()).is_empty());
    assert_eq!(me.view().search("agent", 9).total, 0);
    assert_eq!(narratives(&me.days_ago(1)), ["agent's"]);

    assert!(narratives(&me.other_device(3).view()).is_empty(), "a restore must not bring it back");

    me.wait(2).pull(&agent).unwrap();
    assert_eq!(narratives(&me.view()), ["agent's"]);
    assert!(narratives(&me.days_ago(1)).is_empty());
}

#[test]
fn undoing_a_file_that_corrected_a_thesis_brings_back_the_earlier_wording() {
    let mut me = Desk::new(1);
    let first = me.believe("one");
    let from_file = Thesis { narrative: "two".into(), ..(*me.thesis(first).body).clone() };
    let import = |me: &mut Desk| {
        me.write(|act| {
            act.import_thesis(&from_file, &Source::file("a.yaml"))?;
            act.came_from("a.yaml", &File::new(*b"yaml"))
        })
    };
    let receipt = import(&mut me).unwrap();
    assert_eq!(narratives(&me.view()), ["two"]);
    assert_eq!(import(&mut me), None);
    me.write(|act| act.withdraw(receipt, None));
    assert_eq!(narratives(&me.view()), ["one"]);
}

#[test]
fn a_claim_more_than_a_week_older_than_its_arrival_is_back_dated() {
    let mut me = Desk::new(1);
    let back_dated = |me: &Desk, digest| me.view().back_dated(&me.view().history(digest).unwrap());
    let (week, more) = (
        me.add(&snapshot("2026-02-23", &[("A", 1, 1)])),
        me.add(&snapshot("2026-02-22", &[("A", 1, 1)])),
    );
    assert_eq!(back_dated(&me, week), None);
    assert_eq!(
        back_dated(&me, more),
        Some(BackDated { claimed: date("2026-02-22"), first_seen: date("2026-03-02") })
    );

    let live = me.believe("one");
    me.wait(100).rewrite(live, "two");
    assert_eq!(back_dated(&me, live), None);

    let mut agent = Desk::new(2);
    let late = agent.add(&Note { text: "written in March".into() });
    me.meet(&agent, Role::Agent);
    assert_eq!(back_dated(&me, late).map(|dates| dates.claimed), Some(date("2026-03-02")));
}

#[test]
fn the_past_cannot_be_written_to() {
    let me = Desk::new(1);
    assert_eq!(Act::begin(&me.days_ago(1), &me.signer, [0; 32]).err(), Some(Refusal::Past));
}

#[test]
fn search_finds_current_wording_first_and_earlier_wording_too() {
    let mut me = Desk::new(1);
    let first = me.believe("Transformers are \"scarce\"");
    assert_eq!(me.view().search("\"SCARCE\" transformers", 9).total, 1);
    me.rewrite(first, "Switchgear is scarce");
    let states =
        |query| me.view().search(query, 9).items.iter().map(|hit| hit.state).collect::<Vec<_>>();
    assert_eq!(states("scarce"), [Some(Revision::Current)]);
    assert_eq!(states("transformers"), [Some(Revision::Replaced)]);
    assert_eq!(states("narrative"), []);
}

#[test]
fn undoing_an_act_reverses_each_thing_that_it_wrote() {
    let mut me = Desk::new(1);
    let id = me.believe("one");
    me.suppose(id, hypothesis::Side::Bull);
    let closing =
        me.write(|act| act.close_thesis(id, thesis::Ending::Wrong, None).map(|_| act.written()));
    me.write(|act| act.undo(&closing));
    assert!(me.thesis(id).is_active());
    assert!(me.view().cases(&me.thesis(id))[0].is_open());
    assert!(matches!(me.attempt(|act| act.undo(&closing)), Err(Refusal::Stale { .. })));
}

#[test]
fn undoing_an_import_leaves_what_the_user_corrected_under_its_first_author() {
    let (mut me, mut agent) = (Desk::new(1), Desk::new(2));
    let first = agent.believe("agent's");
    let receipt = me.meet(&agent, Role::Agent).unwrap();
    me.rewrite(first, "mine");
    me.write(|act| act.withdraw(receipt, None));
    assert_eq!(
        me.thesis(first).history.entries().iter().map(|entry| entry.voice).collect::<Vec<_>>(),
        [Voice::Agent, Voice::User]
    );
}

#[test]
fn a_typed_correction_is_not_from_the_file_that_it_corrects() {
    let mut me = Desk::new(1);
    let first = me.write(|act| act.import_thesis(&thesis("Grid", "one"), &Source::file("a.yaml")));
    let second = me.rewrite(first, "two");
    let [first, second] = [first, second].map(|digest| me.journal.get(digest).unwrap());
    assert_eq!((second.source(), diff::between(first, second).len()), (None, 1));
}

#[test]
fn undoing_a_closing_reopens_its_cases_and_reopening_a_revised_case_takes_its_replacement_back() {
    use crate::hypothesis::{Outcome, Resolution, Side};
    let mut me = Desk::new(1);
    let thesis = me.believe("mine");
    let case = me.suppose(thesis, Side::Bull);
    let open = |me: &Desk| {
        me.view()
            .cases(&me.thesis(thesis))
            .iter()
            .filter(|case| case.is_open())
            .map(|case| case.hypothesis.id())
            .collect::<Vec<_>>()
    };
    let closed = me.write(|act| act.close_thesis(thesis, thesis::Ending::Wrong, None));
    me.write(|act| act.undo_revision(closed));
    assert_eq!((me.thesis(thesis).is_active(), open(&me)), (true, vec![case]));

    let revised = Resolution::new(Outcome::Revised, me.today());
    let resolution = me.write(|act| act.resolve(case, &revised, Some(hypothesis(Side::Bear))));
    me.write(|act| act.reopen(resolution));
    assert_eq!(open(&me), [case]);
}
