use std::collections::BTreeSet;

use super::desk::*;
use crate::{
    health::Level,
    hypothesis::{Outcome, Side},
    note::Note,
    report::Report,
    thesis::Thesis,
    trust::Role,
    *,
};

#[test]
fn a_shared_thesis_carries_its_history_and_no_holdings_unless_asked() {
    let (mut me, mut agent) = (Desk::new(1), Desk::new(2));
    let file = File::new(*b"<p>You hold 4,200 of ETN</p>");
    let thesis = agent.write(|act| {
        let thesis = act.write_thesis(&super::desk::thesis("Grid", "agent's"), None)?;
        let file = act.attach(&file);
        let report = Report {
            title: "Weekly".into(),
            file,
            media_type: "text/html".into(),
            cutoff: None,
            importance: None,
            correction: None,
        };
        act.add(Draft::new(&report)?.link(Rel::DerivedFrom, [thesis]))?;
        Ok(thesis)
    });
    me.meet(&agent, Role::Agent);
    me.rewrite(thesis, "mine");
    let bull = me.suppose(thesis, Side::Bull);
    me.resolve(bull, Outcome::Confirmed);
    me.believe("private");
    me.add(&Note { text: "private".into() });
    me.add(&snapshot("2026-03-01", &[("ETN", 42, 100)]));

    let share = |with_holdings| {
        bundle::verify(me.sign(&me.view().share(&[me.thesis(thesis)], with_holdings)).as_bytes())
            .unwrap()
    };
    let kinds = |bundle: &bundle::Verified| {
        bundle.batch().records().iter().map(|r| r.kind().to_owned()).collect::<BTreeSet<_>>()
    };
    let (plain, full) = (share(false), share(true));
    assert_eq!(Vec::from_iter(kinds(&plain)), ["hypothesis", "resolution", "thesis"]);
    assert_eq!(Vec::from_iter(&kinds(&full) - &kinds(&plain)), ["report", "snapshot"]);
    assert_eq!((plain.batch().files(), full.batch().files()), (&[][..], &[file][..]));

    let mut friend = Desk::new(3);
    friend.write(|act| {
        act.import_bundle(&plain, "shared.json", &[me.grant(Role::Peer), agent.grant(Role::Peer)])
    });
    let shared = friend.view().shared::<Thesis>().held;
    assert_eq!(
        shared
            .iter()
            .map(|t| (t.narrative.as_str(), t.history.entries().len()))
            .collect::<Vec<_>>(),
        [("mine", 2)]
    );
    assert_eq!(friend.level(thesis), Level::Strong);
}

#[test]
fn a_preview_asks_only_about_keys_that_nobody_trusted_has_named() {
    let (mut old, mut agent) = (Desk::new(1), Desk::new(2));
    let thesis = agent.believe("agent's");
    old.meet(&agent, Role::Agent);
    old.rewrite(thesis, "mine");
    let (bundle, mut new) = (old.export(), Desk::new(3));

    let undecided = new.write(|act| act.preview_bundle(&bundle, &[]));
    assert_eq!(
        (undecided.signers.iter().filter(|s| s.needs_role).count(), undecided.quarantined),
        (2, 4)
    );
    let restoring = new.write(|act| act.preview_bundle(&bundle, &[old.grant(Role::Me)]));
    assert_eq!(restoring.signers.iter().map(|s| s.needs_role).collect::<Vec<_>>(), [true, false]);
    assert_eq!(
        (restoring.new["Thesis"], restoring.corrections.len(), restoring.quarantined),
        (1, 1, 0)
    );
    assert!(new.journal.is_empty());

    new.meet(&old, Role::Me);
    assert!(new.write(|act| act.preview_bundle(&bundle, &[])).changes_nothing);
}

#[test]
fn a_revision_whose_original_was_left_out_still_reads() {
    let mut me = Desk::new(1);
    let first = me.believe("one");
    let second = me.rewrite(first, "two");
    let third = me.rewrite(second, "three");
    for kept in [vec![third], vec![first, third]] {
        let bundle = bundle::verify(
            me.sign(&me.journal.select(|record| kept.contains(&record.digest()))).as_bytes(),
        )
        .unwrap();
        let mut other = Desk::new(2);
        other.write(|act| act.import_bundle(&bundle, "part.json", &[me.grant(Role::Me)]));
        assert_eq!(narratives(&other.view()), ["three"]);
        assert_eq!(other.thesis(first).id(), first);
    }
}

#[test]
fn a_file_of_changes_shows_when_the_one_before_it_was_skipped() {
    let (mut phone, mut mark) = (Desk::new(1), None);
    let files = ["one", "two", "three"].map(|narrative| {
        phone.believe(narrative);
        let since = std::mem::replace(&mut mark, phone.journal.mark());
        bundle::verify(phone.sign(&phone.journal.since(since, phone.did())).as_bytes()).unwrap()
    });
    let mut laptop = Desk::new(2);
    laptop.write(|act| act.import_bundle(&files[0], "first", &[phone.grant(Role::Me)]));
    let gaps = files
        .each_ref()
        .map(|file| laptop.write(|act| act.preview_bundle(file, &[])).follows_a_gap);
    assert_eq!(gaps, [false, false, true]);
}

#[test]
fn a_whole_journal_is_its_owners_whoever_exports_it_and_shared_theses_are_nobodys() {
    let (mut me, mut agent) = (Desk::new(1), Desk::new(2));
    me.believe("mine");
    agent.believe("its own");
    assert_eq!(me.export().owner(), None);
    me.meet(&agent, Role::Agent);
    agent.journal.append(me.export().batch());
    assert_eq!([me.export().owner(), agent.export().owner()], [Some(me.did()); 2]);
}

#[test]
fn a_case_that_was_resolved_anew_reads_so_after_a_second_share() {
    let (mut me, mut friend) = (Desk::new(1), Desk::new(2));
    let thesis = me.believe("mine");
    let bull = me.suppose(thesis, Side::Bull);
    let first = me.resolve(bull, Outcome::Confirmed);
    let mut send = |me: &Desk| {
        let text = me.sign(&me.view().share(&[me.thesis(thesis)], false));
        let bundle = bundle::verify(text.as_bytes()).unwrap();
        let is_new = friend.view().key(me.did()).role.is_none();
        let roles = Vec::from_iter(is_new.then(|| me.grant(Role::Peer)));
        friend.wait(20).write(|act| act.import_bundle(&bundle, "shared.json", &roles));
    };
    send(&me);
    me.wait(7).write(|act| act.reopen(first));
    me.resolve(bull, Outcome::Invalidated);
    send(&me);
    let view = friend.view();
    let case = view.case(view.thing(bull).unwrap());
    assert_eq!(case.resolution.unwrap().outcome, Outcome::Invalidated);
    assert_eq!(view.moved_goalposts(&case.hypothesis)[0].on, me.today());
}
