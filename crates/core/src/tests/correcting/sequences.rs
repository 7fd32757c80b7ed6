//! A user, their other device, an agent and a stranger act at random on one journal.

use std::collections::BTreeSet;

use proptest::{
    collection::vec,
    prelude::*,
    test_runner::{Config, RngSeed},
};

use super::*;
use crate::{hypothesis::Resolution, inbox::Accepted};

const KINDS: [&str; 4] = ["thesis", "hypothesis", "resolution", "closing"];
const FIELDS: [&str; 3] = ["title", "narrative", "notes"];

fn histories(view: &View) -> Vec<History> {
    KINDS.iter().flat_map(|kind| view.histories_of(view.journal.of_kind(kind))).collect()
}

fn offers(view: &View) -> Vec<Digest> {
    let inbox = view.inbox();
    let proposals = inbox.unsettled.iter().flat_map(History::proposals).map(Entry::digest);
    let quarantined = inbox.quarantined.iter().flat_map(|group| &group.records);
    proposals.chain(quarantined.map(|record| record.digest())).collect()
}

/// What holds and in whose voice, what is in conflict, and what waits.
fn reading(view: &View) -> (Vec<String>, BTreeSet<Digest>) {
    let mut things = Vec::new();
    for history in histories(view).iter().filter(|history| history.is_listed()) {
        let Entry { record, voice, .. } = history.shown();
        let links: Vec<_> = record.links().collect();
        things.push(format!(
            "{:?} {links:?} {voice:?} {}",
            diff::fields(record),
            history.is_disputed()
        ));
    }
    things.sort();
    (things, offers(view).into_iter().collect())
}

fn any_of(view: &View, kinds: &[&str], pick: usize) -> Result<Digest, Refusal> {
    let mut all = histories(view);
    all.retain(|history| kinds.contains(&history.shown().record.kind()));
    let chosen = all.get(pick % all.len().max(1)).ok_or(Refusal::Unchanged)?;
    Ok(chosen.shown().digest())
}

fn change(view: &View, pick: usize) -> Result<Value, Refusal> {
    let changes = json!({ FIELDS[pick % 3]: (pick % 4).to_string() });
    Ok(correction(any_of(view, &["thesis"], pick / 12)?, changes))
}

fn others_act(me: &mut Desk, what: u8, pick: usize) -> Result<(), Refusal> {
    let view = me.view();
    let sketch = match what {
        0..=3 => change(&view, pick)?,
        4 => {
            let case = any_of(&view, &["hypothesis"], pick)?;
            json!({ "type": "resolution", "hypothesis": case, "outcome": "revised", "replacement": pick.to_string() })
        }
        5 => json!({ "type": "withdrawal", "record": any_of(&view, &KINDS, pick)? }),
        6 => json!({ "type": "thesis", "title": pick.to_string(), "narrative": "theirs" }),
        _ => {
            // Two tabs that did not catch up leave a conflict, as two devices do.
            let thesis = any_of(&view, &["thesis"], pick)?;
            let mut apart = me.clone();
            apart.wait(1).try_rewrite(thesis, "apart")?;
            me.try_rewrite(thesis, "here")?;
            me.journal.append(&apart.journal.afresh());
            me.wait(2);
            return Ok(());
        }
    };
    try_send(me, if pick.is_multiple_of(5) { STRANGER } else { AGENT }, &sketch).map(drop)
}

fn user_acts(act: &mut Act, what: u8, pick: usize) -> Result<Option<Accepted>, Refusal> {
    let view = act.view();
    let waiting = offers(view);
    let one = waiting.get(pick % waiting.len().max(1)).copied();
    let thesis = || any_of(view, &["thesis"], pick);
    match what {
        0 | 1 => return act.accept(&waiting).map(Some),
        2 => return act.accept(one.as_slice()).map(Some),
        3 => act.reject_all(&waiting)?,
        4 => act.reject_all(one.as_slice())?,
        5 => drop(act.write_sketches(&Sketch::read_all(&change(view, pick)?)?)?),
        6 => act.withdraw(any_of(view, &KINDS, pick)?, None).map(drop)?,
        7 => act.bring_back(any_of(view, &KINDS, pick)?).map(drop)?,
        8 => act.adopt(any_of(view, &KINDS, pick)?, None).map(drop)?,
        9 => act.close_thesis(thesis()?, Ending::Wrong, None).map(drop)?,
        10 => act.reopen_thesis(thesis()?)?,
        11 => act.add_hypothesis(thesis()?, hypothesis(Side::Bear)).map(drop)?,
        12 => {
            let resolution = Resolution::new(Outcome::Confirmed, view.today());
            act.resolve(any_of(view, &["hypothesis"], pick)?, &resolution, None).map(drop)?;
        }
        _ => {
            let steps: Vec<_> = histories(view).iter().flat_map(History::undoable).collect();
            act.undo_revision(*steps.get(pick % steps.len().max(1)).ok_or(Refusal::Unchanged)?)?;
        }
    }
    Ok(None)
}

/// Everything that these records were written on top of.
fn built_upon(journal: &Journal, records: &[Digest]) -> BTreeSet<Digest> {
    let mut found = BTreeSet::new();
    let mut next = records.to_vec();
    while let Some(digest) = next.pop() {
        let earlier = journal.get(digest).unwrap().supersedes();
        next.extend(earlier.iter().filter(|earlier| found.insert(**earlier)));
    }
    found
}

/// Each proposal that was taken has left the inbox, and shows in what holds unless another that
/// was taken corrects it. The rest still wait.
fn assert_as_reported(before: &View, after: &View, accepted: &Accepted) {
    let waiting = offers(after);
    assert!(accepted.taken.iter().all(|offer| !waiting.contains(offer)), "{accepted:?}");
    assert!(accepted.left.iter().all(|offer| waiting.contains(offer)), "{accepted:?}");
    let corrected = built_upon(after.journal, &accepted.taken);
    let latest = accepted.taken.iter().filter(|offer| !corrected.contains(offer));
    for entry in latest.filter_map(|offer| before.entry(*offer)) {
        let history = after.history(entry.digest()).unwrap();
        let Some(base) = history.before(&entry).filter(|_| entry.record.is::<Thesis>()) else {
            continue;
        };
        let holds = diff::fields(&history.shown().record);
        assert_eq!(history.is_withdrawn(), entry.record.withdrawn());
        for change in diff::between(&base.record, &entry.record) {
            let text = holds.iter().find(|field| field.label == change.label).map(|it| &*it.text);
            assert_eq!(text.unwrap_or_default(), change.after, "{}", change.label);
        }
    }
}

proptest! {
    #![proptest_config(Config {
        cases: 20,
        max_shrink_iters: 200,
        rng_seed: RngSeed::Fixed(20_260_302),
        failure_persistence: None,
        ..Config::default()
    })]

    #[test]
    fn an_action_does_what_it_reports_and_one_undo_reads_as_before(
        steps in vec((0..8_u8, 0..14_u8, 0..120_usize, any::<bool>()), 4..14),
    ) {
        let mut me = with_agent();
        let thesis = me.believe("mine");
        me.suppose(thesis, Side::Bull);
        for (theirs, mine, pick, is_undone) in steps {
            // A refusal is a legitimate end to a random act.
            let _ = others_act(&mut me, theirs, pick);
            let _ = others_act(&mut me, theirs % 5, pick + 1);
            let before = me.clone();
            let Ok((accepted, written)) =
                me.attempt(|act| Ok((user_acts(act, mine, pick)?, act.written())))
            else {
                continue;
            };
            if let Some(accepted) = accepted {
                assert_as_reported(&before.view(), &me.view(), &accepted);
            }
            let mut undone = me.clone();
            undone.write(|act| act.undo(&written));
            prop_assert_eq!(reading(&undone.view()), reading(&before.view()), "action {}", mine);
            prop_assert!(undone.attempt(|act| act.undo(&written)).is_err(), "action {}", mine);
            if is_undone {
                me = undone;
            }
        }
    }
}
