use State::*;

use super::*;

/// Each flag's state, with the ground that gave way.
fn flags(me: &Desk, record: Digest) -> Vec<(State, Digest)> {
    let view = me.view();
    let flags = view.flags(&view.entry(record).unwrap());
    flags.iter().map(|flag| (flag.state, flag.path.last().unwrap().digest())).collect()
}

fn reword(me: &mut Desk, seen: Digest, text: &str) -> Digest {
    me.write(|act| act.correct(seen, &assumption(text), None))
}

fn revalidate(me: &mut Desk, record: Digest) {
    me.write(|act| act.revalidate(record, "It stands".into()));
}

/// A source, and a finding that rests on it.
fn resting() -> (Desk, Digest, Digest) {
    let mut me = Desk::new(1);
    let source = me.add(&assumption("Demnd is up"));
    let top = derive(&mut me, &finding("Builders gain"), &[source]);
    (me, source, top)
}

#[test]
fn a_corrected_source_that_then_fails_flags_what_was_revalidated() {
    let (mut me, source, top) = resting();
    let corrected = reword(&mut me, source, "Demand is flat");
    assert_eq!(flags(&me, top), [(Superseded, source)]);
    revalidate(&mut me, top);
    assert_eq!(flags(&me, top), []);
    let mark = fail(&mut me, corrected);
    assert_eq!(flags(&me, top), [(Failed, source)]);
    me.write(|act| act.undo(&[mark]));
    assert_eq!(flags(&me, top), []);
}

#[test]
fn a_source_that_is_withdrawn_or_erased_after_a_revalidation_flags_again() {
    let (mut me, source, top) = resting();
    let corrected = reword(&mut me, source, "Demand is flat");
    revalidate(&mut me, top);
    let mut erasing = me.clone();
    me.write(|act| act.withdraw(corrected, None));
    erasing.write(|act| act.erase(&[source, corrected], &[], "Private"));
    for me in [me, erasing] {
        assert_eq!(flags(&me, top), [(Superseded, source)]);
    }
}

#[test]
fn a_harmless_fix_and_an_undone_correction_flag_nothing() {
    let (mut me, source, top) = resting();
    let fixed = reword(&mut me, source, "Demand is up.");
    assert_eq!(flags(&me, top), []);
    let corrected = reword(&mut me, fixed, "Demand is down.");
    assert_eq!(flags(&me, top), [(Superseded, source)]);
    me.write(|act| act.undo(&[corrected]));
    assert_eq!(flags(&me, top), []);
}

#[test]
fn a_harmless_fix_does_not_end_a_dispute() {
    let (mut me, source, _) = resting();
    let denial = finding("Demand is down");
    me.write(|act| act.add(Draft::new(&denial)?.link(Rel::Contradicts, [source])));
    let fixed = reword(&mut me, source, "Demand is up");
    assert_eq!(me.state(fixed), Disputed);
}

#[test]
fn what_expires_after_a_revalidation_flags_again() {
    let mut me = Desk::new(1);
    let method = me.add(&research::Method { text: "Read the filings".into() });
    let top = derive(&mut me, &finding("Margins hold"), &[method]);
    let shorter = research::Method { text: "Read the summaries".into() };
    me.write(|act| act.correct(method, &shorter, None));
    revalidate(me.wait(365), top);
    assert_eq!(flags(&me, top), []);
    assert_eq!(flags(me.wait(1), top), [(Expired, method)]);
    revalidate(&mut me, top);
    assert_eq!(flags(&me, top), []);
}

/// Each finding is derived from the one before, and the last supports the first.
fn circle(me: &mut Desk, from: Digest, length: usize) -> Vec<Digest> {
    me.write(|act| {
        let mut chain = vec![from];
        for at in 0..length {
            let body = finding(&format!("Step {at}"));
            let first = chain.get(1).copied().filter(|_| at + 1 == length);
            let draft = Draft::new(&body)?.link(Rel::DerivedFrom, [chain[at]]);
            chain.push(act.add(draft.link(Rel::Supports, first))?);
        }
        Ok(chain.split_off(1))
    })
}

#[test]
fn a_leak_reaches_the_end_of_a_long_circle_on_a_small_stack() {
    let check = || {
        let mut me = Desk::new(1);
        let figure = assumption("A figure");
        let late = published("2026-02-26");
        let data = me.write(|act| act.add(Draft::new(&figure)?.source(Some(&late))));
        let chain = circle(&mut me, data, 2_000);
        let test = derive(&mut me, &trial(Some("2026-02-25")), &[chain[1_000]]);
        let found = circle(&mut me, test, 500);
        fail(&mut me, data);

        let view = me.view();
        let entry = |digest: &Digest| view.entry(*digest).unwrap();
        assert!(found.iter().rev().all(|one| view.condition(&entry(one)).state == Failed));
        assert_eq!(view.nearest_look_ahead(&entry(&test).record).found[0].source, data);
        for one in chain.iter().rev() {
            let flags = view.nearest_flags(&entry(one)).found;
            assert_eq!(flags[0].path.last().unwrap().digest(), data);
        }
        assert_eq!(view.flags(&entry(&chain[1_999]))[0].path.len(), 2_000);
    };
    std::thread::Builder::new().stack_size(512 * 1024).spawn(check).unwrap().join().unwrap();
}

#[test]
fn records_that_all_contradict_each_other_each_name_all_the_rest() {
    let mut me = Desk::new(1);
    let all = me.write(|act| {
        let mut all: Vec<Digest> = Vec::new();
        for at in 0..60 {
            let body = finding(&format!("It is {at}"));
            all.push(act.add(Draft::new(&body)?.link(Rel::Contradicts, all.clone()))?);
        }
        Ok(all)
    });
    fail(&mut me, all[0]);
    let view = me.view();
    for one in &all[1..] {
        assert_eq!(view.condition(&view.entry(*one).unwrap()).other_side.len(), 58);
    }
}
