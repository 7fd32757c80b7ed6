//! Two devices, an agent and a peer act at random and swap bundles.

use proptest::{
    collection::vec,
    prelude::*,
    test_runner::{Config, RngSeed},
};

use super::desk::*;
use crate::{
    hypothesis::{Outcome, Resolution, Side},
    timeline::Filter,
    trust::Role,
    *,
};

const ROLES: [Role; 4] = [Role::Me, Role::Me, Role::Agent, Role::Peer];

/// Who acts, what they do, and a number that picks the details.
type Step = (usize, u8, usize);

fn steps() -> impl Strategy<Value = Vec<Step>> {
    vec((0..4_usize, 0..13_u8, 0..60_usize), 10..45)
}

fn desks() -> Vec<Desk> {
    let mut desks: Vec<_> = (1..=4).map(Desk::new).collect();
    let grants: Vec<_> = desks.iter().zip(ROLES).map(|(desk, role)| desk.grant(role)).collect();
    // Outsiders take everyone at their word, so that they will meddle with the user's records.
    for (at, desk) in desks.iter_mut().enumerate() {
        for grant in
            grants.iter().filter(|grant| grant.key != desk.did()).cloned().collect::<Vec<_>>()
        {
            let role = if at < 2 { grant.role } else { Role::Me };
            desk.write(|act| act.trust(&trust::Grant { role, ..grant }));
        }
    }
    desks
}

/// A refusal is a legitimate end to a random act.
fn act(desks: &mut [Desk], (who, what, pick): Step) {
    desks.iter_mut().for_each(|desk| desk.now += chrono::TimeDelta::hours(30));
    let (other, agent) = (desks[pick % 4].clone(), desks[2].did());
    let desk = &mut desks[who];
    let choose = |kind: Option<&str>| {
        let events = desk
            .view()
            .timeline(&Filter { kind: kind.map(Into::into), ..Filter::default() }, 99)
            .items;
        let events: Vec<_> =
            events.iter().filter(|event| event.entry.record.kind() != "trust").collect();
        events.get(pick % events.len().max(1)).map(|event| event.entry.digest())
    };
    let (thesis, hypothesis, any) =
        (choose(Some("thesis")), choose(Some("hypothesis")), choose(None));
    let outcome = [Outcome::Confirmed, Outcome::Invalidated][pick % 2];
    let resolution = Resolution::new(outcome, desk.now.date_naive());
    match (what, thesis, hypothesis, any) {
        (1 | 2, Some(thesis), ..) => drop(desk.try_rewrite(thesis, &pick.to_string())),
        (3, Some(thesis), ..) => drop(
            desk.attempt(|act| act.add_hypothesis(thesis, super::desk::hypothesis(Side::Bear))),
        ),
        (4, _, Some(hypothesis), _) => {
            drop(desk.attempt(|act| act.resolve(hypothesis, &resolution, None)))
        }
        (5, .., Some(any)) => drop(desk.attempt(|act| act.withdraw(any, None))),
        (6, .., Some(any)) => drop(desk.attempt(|act| act.adopt(any, None))),
        (7, ..) => drop(desk.add(&snapshot("2026-03-01", &[("ETN", 1 + pick as i64 % 2, 10)]))),
        (8, ..) if pick < 10 && who == 0 => {
            drop(desk.attempt(|act| act.revoke(agent, pick % 2 == 0)))
        }
        (8.., ..) => drop(desk.pull(&other)),
        _ => drop(desk.believe(&(pick % 2).to_string())),
    }
}

/// Everything that a reader could see.
fn appearance(view: &View) -> String {
    let theses = view.theses().into_iter().chain(view.shared().listed());
    let theses: Vec<_> =
        theses.map(|t| (view.health(&t), view.cases(&t), view.back_dated(&t.history), t)).collect();
    let timeline = view.timeline(&Filter::default(), usize::MAX).items;
    let timeline: Vec<_> = timeline.iter().map(|event| (&event.entry, event.state)).collect();
    format!("{theses:?}\n{:?}\n{timeline:?}\n{:?}", view.portfolio(), view.inbox().unsettled)
}

proptest! {
    #![proptest_config(Config {
        cases: 24,
        max_shrink_iters: 60,
        rng_seed: RngSeed::Fixed(20_260_302),
        failure_persistence: None,
        ..Config::default()
    })]

    #[test]
    fn merging_is_order_free_and_idempotent(steps in steps(), order in Just(vec![0, 1, 2, 3, 0, 2]).prop_shuffle()) {
        let mut desks = desks();
        steps.into_iter().for_each(|step| act(&mut desks, step));
        let bundles: Vec<_> = desks.iter().map(Desk::export).collect();
        let merged = |order: &[usize]| {
            let mut reader = Desk { journal: Journal::default(), ..desks[0].clone() };
            order.iter().for_each(|at| reader.journal.append(bundles[*at].batch()));
            (appearance(&reader.view()), appearance(&reader.days_ago(9)), reader.sign(&reader.journal.everything()))
        };
        prop_assert_eq!(merged(&order), merged(&[0, 1, 2, 3]));

        for other in desks.clone() {
            desks[0].pull(&other);
            let once = desks[0].journal.len();
            desks[0].pull(&other);
            prop_assert_eq!(desks[0].journal.len(), once);
        }
    }

    #[test]
    fn writing_something_new_never_changes_an_earlier_view(steps in steps()) {
        let mut desks = desks();
        let mut seen = Vec::new();
        act(&mut desks, (0, 9, 1));
        // The one exception is the user's own records arriving late, so the second device rests.
        for step in steps.into_iter().map(|(who, what, pick)| (if who == 1 { 0 } else { who }, what, pick)) {
            act(&mut desks, step);
            seen.push((desks[0].now, appearance(&desks[0].days_ago(0))));
        }
        for (then, appeared) in seen {
            let now = appearance(&View::new(&desks[0].journal, desks[0].did(), Moment::AsOf(then)));
            prop_assert_eq!(now, appeared);
        }
    }

    #[test]
    fn no_changed_byte_gets_past_the_verifier(at in any::<prop::sample::Index>(), by in 1..=127_u8) {
        let mut desk = Desk::new(1);
        desk.believe("why");
        let mut bytes = desk.sign(&desk.journal.everything()).trim_end().as_bytes().to_vec();
        let at = at.index(bytes.len());
        bytes[at] ^= by;
        prop_assert!(bundle::verify(&bytes).is_err());
    }
}
