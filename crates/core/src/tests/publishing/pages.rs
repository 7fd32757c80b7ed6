//! What a page and a shared thesis carry, and what they never do.

use super::*;
use crate::{
    decision::{Details, Size},
    hypothesis::Side,
    lesson::Lesson,
    publishing::{Page, page_of},
    share::Extras,
    trust::Role,
};

const SIZE: i64 = 987_654;

/// A thesis with a public call that has a size and has taught a lesson, beside a private call.
fn writer() -> (Desk, Digest, Digest) {
    let mut me = Desk::new(1);
    let thesis = me.believe("Demand <script>alert(1)</script> grows");
    me.suppose(thesis, Side::Bull);
    let decision = Decision::new(symbol("ETN"), Rating::Buy, "Orders grow".into(), me.today());
    let details = Details {
        size: Some(Size::Shares(SIZE.into())),
        confidence: Some("0.7".parse().unwrap()),
        ..Details::default()
    };
    let call = me.write(|act| {
        let decided = act.decide_with(&decision, &details, Some(thesis), &[])?;
        act.make_public(decided).map(|_| decided)
    });
    me.decide("SECRET", Rating::Buy);
    me.prove(&Timekeepers::default());
    me.wait(10).market("SPY", [100; 8]);
    me.market("ETN", [100, 100, 100, 100, 100, 100, 100, 120]);
    me.write(|act| act.learn(call, &Lesson { text: "Trust the backlog".into() }));
    (me, thesis, call)
}

fn shared(me: &Desk, thesis: Digest, decisions: bool) -> String {
    let view = me.view();
    let selection =
        view.share_with(&[me.thesis(thesis)], Extras { decisions, ..Extras::default() });
    me.sign(&view.under_name(selection, "A saver", &me.signer, [7; 32]).unwrap())
}

#[test]
fn nothing_private_is_in_what_is_signed() {
    let (me, thesis, _) = writer();
    let public = me.sign(&me.public_record());
    for signed in [&public, &shared(&me, thesis, true), &shared(&me, thesis, false)] {
        assert!(!signed.contains(&SIZE.to_string()) && !signed.contains("SECRET"));
        assert!(!page_of(signed).unwrap().contains("<script"));
    }
    assert!(!public.contains("backlog") && !public.contains("Demand"));
    assert!(!shared(&me, thesis, false).contains("Orders grow"));
}

#[test]
fn a_page_of_theses_has_the_name_the_decisions_and_the_lessons() {
    let (me, thesis, _) = writer();
    let page = page_of(&shared(&me, thesis, true)).unwrap();
    let said = [
        "Shared by A saver",
        "Buy ETN",
        "70% confident",
        "+20.0",
        "Trust the backlog",
        "Lead times",
    ];
    for words in said {
        assert!(page.contains(words), "{words}");
    }
}

#[test]
fn words_that_were_edited_with_hindsight_say_so_wherever_they_leave_the_app() {
    let (mut me, thesis, call) = writer();
    let case = me.view().all::<hypothesis::Hypothesis>().held.remove(0);
    let decision = me.view().thing::<Decision>(call).unwrap();
    me.wait(400).write(|act| {
        let reasoning = "I saw it coming".into();
        act.correct(call, &Decision { reasoning, ..Decision::clone(&decision) }, None)?;
        let claim = "It falls".into();
        act.correct(case.digest(), &hypothesis::Hypothesis { claim, ..(*case).clone() }, None)
    });
    let today = me.today();
    let reason = ["Orders grow".to_owned(), format!("Edited on {today} to: I saw it coming")];
    let claim = format!("It falls (Its claim changed on {today}.)");

    let page = page_of(&shared(&me, thesis, true)).unwrap();
    assert!(reason.iter().chain([&claim]).all(|words| page.contains(words)));
    assert!(me.view().review_pack(pack::Disclosure::Weights).parts[0].contains(&claim));
    let export = me.view().as_markdown();
    let (_, sheet) = export.files.iter().find(|(path, _)| path == "decisions.csv").unwrap();
    assert!(reason.iter().all(|words| String::from_utf8_lossy(sheet.bytes()).contains(words)));
}

#[test]
fn a_friend_reads_the_call_under_the_chosen_name_and_it_is_not_theirs() {
    let (me, thesis, call) = writer();
    let bundle = bundle::verify(shared(&me, thesis, true).as_bytes()).unwrap();
    assert_eq!((bundle.chosen_name(me.did()).unwrap(), bundle.owner()), ("A saver".into(), None));
    let mut friend = Desk { now: me.now, ..Desk::new(2) };
    let grants = [me.grant(Role::Peer)];
    let preview = friend.clone().write(|act| act.preview_bundle(&bundle, &grants));
    assert_eq!((preview.quarantined, preview.unsettled), (0, 0));
    friend.write(|act| act.import_bundle(&bundle, "grid.json", &grants));
    let theirs = friend.call(call);
    assert_eq!((theirs.lessons.len(), theirs.judgement()), (1, me.call(call).judgement()));
    let view = friend.view();
    assert_eq!(view.calls_under(&friend.thesis(thesis)).len(), 1);
    assert!(view.calls().is_empty() && view.all_lessons().is_empty() && !view.has_public_calls());
}

/// People have published these, and checking draws them again.
#[test]
fn a_page_of_each_layout_still_checks_as_unedited() {
    for name in ["calls-1.html", "theses-1.html"] {
        let folder = concat!(env!("CARGO_MANIFEST_DIR"), "/src/tests/publishing");
        let page = std::fs::read(format!("{folder}/{name}")).unwrap();
        assert_eq!(Page::read(&page).unwrap().edit, None);
    }
}
