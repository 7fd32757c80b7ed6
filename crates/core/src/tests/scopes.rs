use serde_json::json;

use super::desk::*;
use crate::{
    inbox::Reason,
    method::MethodDocument,
    pack::Subject,
    scope::Scope,
    trust::{Grant, Role},
    *,
};

fn allow(me: &mut Desk, agent: &Desk, scope: Scope) {
    me.write(|act| {
        act.import_bundle(
            &agent.export(),
            "bundle.json",
            &[Grant { scope, ..agent.grant(Role::Agent) }],
        )
    });
}

fn quarantined(me: &Desk) -> Vec<Digest> {
    me.view()
        .inbox()
        .quarantined
        .iter()
        .flat_map(|group| &group.records)
        .map(|record| record.digest())
        .collect()
}

#[test]
fn nothing_untrusted_reaches_a_figure_a_search_or_a_pack() {
    let mut me = Desk::new(1);
    let (first, other) = (me.believe("first"), me.believe("other"));
    let mut late = me.other_device(9);
    let thesis = me.rewrite(first, "second");
    let intrude = |seed| {
        let mut key = me.other_device(seed);
        let [bull, _, _] = key.sketch(json!([
            { "type": "hypothesis", "id": "h", "thesis": thesis, "side": "bull", "claim": "INTRUDER", "invalidated_by": "x", "due_on": "1 month" },
            { "type": "resolution", "hypothesis": "@h", "outcome": "invalidated" },
            { "type": "finding", "text": "INTRUDER", "contradicts": [thesis] },
        ]));
        key.add(&key.grant(Role::Me));
        (key, bull)
    };
    let [(unknown, _), (revoked, _), (elsewhere, _), (notes_only, _)] = [2, 3, 4, 5].map(intrude);
    late.rewrite(first, "INTRUDER");
    let claim = json!({ "authority": "user_confirmed", "role": "me" });
    late.write(|act| {
        act.add(
            Draft::new(&hypothesis::Resolution::new(
                hypothesis::Outcome::Confirmed,
                date("2026-03-01"),
            ))?
            .with("trust", Some(claim)),
        )
    });

    me.pull(&unknown);
    me.meet(&revoked, Role::Agent);
    assert_eq!(me.level(thesis), health::Level::Weakening);
    me.write(|act| act.revoke(revoked.did(), false));
    allow(&mut me, &elsewhere, Scope { theses: Some(vec![other]), ..Scope::default() });
    allow(&mut me, &notes_only, Scope { types: Some(vec!["note".into()]), ..Scope::default() });
    me.meet(&late, Role::Agent);

    assert_eq!(
        (me.level(thesis), me.state(thesis)),
        (health::Level::Untested, state::State::Active)
    );
    for subject in [Subject::Journal, Subject::Thesis(first), Subject::Holding(symbol("ETN"))] {
        let pack = me.pack(subject);
        assert!(
            !pack.contains("INTRUDER")
                && !pack.contains("model_inferred")
                && pack.contains("wait for the owner: 1"),
            "{pack}"
        );
    }
    assert_eq!(
        me.view().search("INTRUDER", 9).items.iter().map(|hit| hit.state).collect::<Vec<_>>(),
        [Some(Revision::Proposed)]
    );
    let out_of_scope = me
        .view()
        .inbox()
        .quarantined
        .into_iter()
        .filter(|group| group.reason == Reason::OutOfScope);
    assert_eq!(out_of_scope.map(|group| group.records.len()).collect::<Vec<_>>(), [3, 3]);
}

#[test]
fn a_key_limited_to_one_thesis_writes_about_it_and_not_about_another_or_a_new_one() {
    let mut me = Desk::new(1);
    let (allowed, other) = (me.believe("allowed"), me.believe("other"));
    let reworded = me.rewrite(allowed, "reworded");
    let mut agent = me.other_device(2);
    let [_, _, outside, new] = agent.sketch(json!([
        { "type": "evidence", "about": reworded, "claim": "Inside", "direction": "neutral" },
        { "type": "note", "text": "About no thesis" },
        { "type": "correction", "record": other, "changes": { "narrative": "Outside" } },
        { "type": "thesis", "title": "New", "narrative": "New" },
    ]));
    allow(&mut me, &agent, Scope { theses: Some(vec![allowed]), ..Scope::default() });
    assert_eq!(
        quarantined(&me)
            .into_iter()
            .filter(|digest| me.journal.get(*digest).unwrap().kind() != "trust"
                && me.journal.get(*digest).unwrap().kind() != "receipt")
            .collect::<std::collections::BTreeSet<_>>(),
        [outside, new].into()
    );
}

#[test]
fn what_is_offered_can_be_accepted_corrected_or_rejected_singly_or_together() {
    let mut me = Desk::new(1);
    let thesis = me.believe("mine");
    let mut stranger = me.other_device(2);
    let [revision, one, two] = stranger.sketch(json!([
        { "type": "correction", "record": thesis, "changes": { "narrative": "theirs" } },
        { "type": "note", "text": "One" },
        { "type": "note", "text": "Two" },
    ]));
    me.pull(&stranger);
    let [mut accepts, mut corrects, mut rejects] = [(); 3].map(|()| me.clone());
    accepts.write(|act| act.accept_all(&[revision, one, two]));
    corrects.rewrite(revision, "ours");
    corrects.write(|act| act.reject_all(&[one, two]));
    rejects.write(|act| act.reject_all(&[revision, one, two]));
    for (desk, holds, notes) in
        [(accepts, "theirs", 2), (corrects, "ours", 0), (rejects, "mine", 0)]
    {
        assert_eq!(
            (narratives(&desk.view()), desk.view().listed("note").len()),
            (vec![holds.into()], notes)
        );
        assert!(![revision, one, two].iter().any(|offer| quarantined(&desk).contains(offer)));
        assert_eq!(
            (desk.view().key(stranger.did()).role, desk.view().inbox().unsettled.len()),
            (None, 0)
        );
    }
}

#[test]
fn undoing_an_acceptance_brings_back_what_held_and_not_the_proposal() {
    let mut me = Desk::new(1);
    let thesis = me.believe("mine");
    let bull = me.suppose(thesis, crate::hypothesis::Side::Bull);
    let mut agent = me.other_device(2);
    let offers = [
        agent.rewrite(thesis, "agent's"),
        agent.resolve(bull, crate::hypothesis::Outcome::Confirmed),
    ];
    me.meet(&agent, Role::Agent);
    let holds = |me: &Desk| (narratives(&me.view()), me.level(thesis));
    let before = holds(&me);
    let written = me.wait(1).write(|act| act.accept_all(&offers).map(|()| act.written()));
    assert_eq!(holds(&me), (vec!["agent's".into()], health::Level::Strong));
    me.write(|act| act.undo(&written));
    assert_eq!(holds(&me), before);
}

#[test]
fn undoing_a_correction_passes_over_a_proposal_made_since() {
    let (mut me, mut agent) = (Desk::new(1), Desk::new(2));
    let thesis = agent.believe("first");
    me.meet(&agent, Role::Agent);
    let correction = me.wait(1).rewrite(thesis, "mine");
    agent.wait(2).meet(&me, Role::Me);
    agent.rewrite(correction, "second");
    me.wait(2).pull(&agent);
    assert_eq!(me.thesis(thesis).history.proposals().len(), 1);
    me.write(|act| act.undo(&[correction]));
    assert_eq!(narratives(&me.view()), ["first"]);
}

#[test]
fn a_key_cannot_be_trusted_by_accepting_its_own_grant() {
    let (mut me, mut stranger) = (Desk::new(1), Desk::new(2));
    let grant = stranger.add(&stranger.grant(Role::Me));
    me.pull(&stranger);
    assert_eq!(me.attempt(|act| act.accept_all(&[grant])), Err(Refusal::Unchanged));
}

#[test]
fn correcting_a_proposal_replaces_it_and_what_held() {
    let mut me = Desk::new(1);
    let thesis = me.believe("mine");
    let mut agent = me.other_device(2);
    let proposal = agent.rewrite(thesis, "agent's");
    me.meet(&agent, Role::Agent);
    me.rewrite(proposal, "ours");
    assert_eq!(
        (narratives(&me.view()), me.view().inbox().unsettled.len()),
        (vec!["ours".into()], 0)
    );
}

#[test]
fn what_an_agents_tools_write_is_never_the_users_word_even_from_a_key_taken_for_theirs() {
    let (mut me, mut agent) = (Desk::new(1), Desk::new(2));
    let view = View::for_agent(&agent.journal, None, agent.did(), Moment::Present(agent.now));
    let mut act = Act::begin(&view, &agent.signer, [0; 32]).unwrap();
    let written = act.write_thesis(&thesis("Grid", "agent's"), None).unwrap();
    let batch = act.seal();
    agent.journal.append(&batch);
    me.meet(&agent, Role::Me);
    assert_eq!(me.thesis(written).entry().voice, Voice::Agent);
    me.write(|act| act.adopt(written, None));
    assert_eq!(me.thesis(written).entry().voice, Voice::User);
}

#[test]
fn a_method_document_is_qualified_only_by_its_key_and_its_seal() {
    let (mut me, mut agent) = (Desk::new(1), Desk::new(2));
    let held = agent.add(&snapshot("2026-03-01", &[("ETN", 1, 1)]));
    let report = |content: &str, from: &[Digest]| json!({ "type": "report", "title": "R", "content": content, "method": "review@1", "document": "{\"run\": \"another\"}", "derived_from": from });
    let [with_snapshot] = agent.sketch(report("one", &[held]));
    let [without] = agent.sketch(report("two", &[]));
    let apart =
        MethodDocument { method: "review@1".into(), file: Digest::of("{\"run\": \"another\"}") };
    agent.write(|act| act.add(Draft::new(&apart)?.part_of(without)));
    let judged = |me: &Desk| -> Vec<_> {
        let view = me.view();
        let documents = [with_snapshot, without]
            .into_iter()
            .flat_map(|report| view.method_documents(&view.history(report).unwrap()));
        documents
            .map(|document| view.qualification(&document))
            .map(|found| (found.is_qualified(), found.is_partial))
            .collect()
    };
    allow(&mut me, &agent, Scope { methods: vec!["review@2".into()], ..Scope::default() });
    assert_eq!(judged(&me), [(false, false), (false, true), (false, true)]);
    allow(&mut me, &agent, Scope { methods: vec!["review@1".into()], ..Scope::default() });
    assert_eq!(judged(&me), [(true, false), (true, true), (false, true)]);
}

#[test]
fn a_key_limited_to_one_thesis_reaches_no_other_by_a_link_a_symbol_or_a_snapshot() {
    let mut me = Desk::new(1);
    let (allowed, other) = (me.believe("allowed"), me.believe("other"));
    let mut agent = me.other_device(2);
    let [finding, decision, placed] = agent.sketch(json!([
        { "type": "finding", "text": "Sideways", "derived_from": other },
        { "type": "decision", "symbol": "ETN", "rating": "Sell", "reasoning": "No thesis" },
        { "type": "decision", "symbol": "ETN", "rating": "Buy", "reasoning": "Mine", "thesis": allowed },
    ]));
    let held = agent.add(&snapshot("2026-03-01", &[("ETN", 1, 1)]));
    allow(&mut me, &agent, Scope { theses: Some(vec![allowed]), ..Scope::default() });
    assert_eq!(
        [finding, decision, held, placed].map(|record| quarantined(&me).contains(&record)),
        [true, true, true, false]
    );
}

#[test]
fn a_proposal_against_wording_that_was_corrected_since_is_stale_and_search_prefers_what_holds() {
    let mut me = Desk::new(1);
    let thesis = me.believe("common word");
    let mut agent = me.other_device(2);
    agent.rewrite(thesis, "common proposal");
    me.meet(&agent, Role::Agent);
    let is_stale = |me: &Desk| {
        Some(me.thesis(thesis).history)
            .is_some_and(|history| history.is_stale(&history.proposals()[0]))
    };
    assert_eq!((is_stale(&me), me.view().matches("common")[0].digest()), (false, thesis));
    me.rewrite(thesis, "corrected");
    assert!(is_stale(&me));
}
