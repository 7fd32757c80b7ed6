//! States, flags and look-aheads of random graphs, against a slow reading of the rules.

use std::collections::BTreeSet;

use fastrand::Rng;

use super::*;
use crate::provenance::When;

#[derive(Clone, Copy, PartialEq)]
enum Sort {
    Assumption,
    Finding,
    Test,
}

/// A thing, and the index of one of its revisions.
type Link = (usize, usize);

#[derive(Clone, Copy)]
struct Wording {
    digest: Digest,
    meaning: usize,
    at: usize,
}

struct Node {
    sort: Sort,
    derived_from: Vec<Link>,
    supports: Option<usize>,
    revisions: Vec<Wording>,
    marked_failed: Option<usize>,
    revalidated: Option<usize>,
}

impl Node {
    fn head(&self) -> Wording {
        self.revisions[self.revisions.len() - 1]
    }
}

struct Model {
    me: Desk,
    nodes: Vec<Node>,
    rng: Rng,
    clock: usize,
}

impl Model {
    fn head(&self, node: usize) -> Link {
        (node, self.nodes[node].revisions.len() - 1)
    }

    fn step(&mut self) {
        self.clock += 1;
        if self.nodes.len() < 3 || self.rng.u8(..4) == 0 {
            return self.add();
        }
        let at = self.rng.usize(..self.nodes.len());
        let head = self.nodes[at].head();
        match self.rng.u8(..7) {
            0 => self.reword(at, self.clock),
            1 => self.reword(at, head.meaning),
            2 => self.undo(at),
            3 => {
                fail(&mut self.me, head.digest);
                self.nodes[at].marked_failed = Some(self.clock);
            }
            _ => {
                let done = self.me.attempt(|act| act.revalidate(head.digest, "Checked".into()));
                assert_eq!(done.is_ok(), self.inherited_failure(at).is_none());
                if done.is_ok() {
                    self.nodes[at].marked_failed = None;
                    self.nodes[at].revalidated = Some(self.clock);
                }
            }
        }
    }

    fn add(&mut self) {
        let sort =
            [Sort::Assumption, Sort::Finding, Sort::Finding, Sort::Test][self.rng.usize(..4)];
        let count = self.nodes.len();
        let [one, other, supported] = [(); 3].map(|()| self.rng.choice(0..count));
        let supports = supported.filter(|_| self.rng.u8(..3) == 0);
        let grounds = one.into_iter().chain(other);
        let derived_from: Vec<_> = grounds.map(|node| self.head(node)).collect();
        let digest_of = |node: usize| self.nodes[node].head().digest;
        let text = format!("Claim {}", self.clock);
        let (assumed, found, tried) =
            (assumption(&text), finding(&text), Test { text: text.clone(), decided_at: None });
        let draft = match sort {
            Sort::Assumption => Draft::new(&assumed),
            Sort::Finding => Draft::new(&found),
            Sort::Test => Draft::new(&tried),
        };
        let draft = draft
            .unwrap()
            .link(Rel::DerivedFrom, derived_from.iter().map(|link| digest_of(link.0)))
            .link(Rel::Supports, supports.map(digest_of));
        let digest = self.me.write(|act| act.add(draft));
        let revisions = vec![Wording { digest, meaning: self.clock, at: self.clock }];
        self.nodes.push(Node {
            sort,
            derived_from,
            supports,
            revisions,
            marked_failed: None,
            revalidated: None,
        });
    }

    /// Its punctuation is always new.
    fn reword(&mut self, at: usize, meaning: usize) {
        let node = &mut self.nodes[at];
        let seen = node.head().digest;
        let text = format!("Claim {meaning}{}", ".".repeat(self.clock));
        let digest = self.me.write(|act| match node.sort {
            Sort::Assumption => act.correct(seen, &Assumption { text }, None),
            Sort::Finding => act.correct(seen, &Finding { text }, None),
            Sort::Test => act.correct(seen, &Test { text, decided_at: None }, None),
        });
        node.revisions.push(Wording { digest, meaning, at: self.clock });
    }

    fn undo(&mut self, at: usize) {
        let node = &mut self.nodes[at];
        let [.., before, last] = node.revisions[..] else { return };
        self.me.write(|act| act.undo(&[last.digest]));
        let digest = self.me.view().history(last.digest).unwrap().shown().digest();
        node.revisions.push(Wording { digest, meaning: before.meaning, at: self.clock });
    }

    fn inherited_failure(&self, at: usize) -> Option<usize> {
        let node = &self.nodes[at];
        let from_origin = |&(origin, _): &Link| match self.nodes[origin].sort {
            Sort::Test => self.nodes[origin].marked_failed,
            _ => self.inherited_failure(origin),
        };
        node.derived_from
            .iter()
            .filter(|_| node.sort == Sort::Finding)
            .filter_map(from_origin)
            .max()
    }

    fn failed_at(&self, at: usize) -> Option<usize> {
        self.inherited_failure(at).or(self.nodes[at].marked_failed)
    }

    fn grounds(&self, at: usize) -> Vec<Link> {
        let supporters =
            (0..self.nodes.len()).filter(|node| self.nodes[*node].supports == Some(at));
        let derived = self.nodes[at].derived_from.iter().copied();
        derived.chain(supporters.map(|node| self.head(node))).collect()
    }

    fn news(&self, (at, revision): Link, revalidated: Option<usize>) -> Option<State> {
        let node = &self.nodes[at];
        if self.failed_at(at) > revalidated {
            return Some(State::Failed);
        }
        let then = node.revisions.iter().rfind(|wording| Some(wording.at) <= revalidated);
        let mut known = then.into_iter().chain([&node.revisions[revision]]);
        known.all(|wording| wording.meaning != node.head().meaning).then_some(State::Superseded)
    }

    fn flags(&self, of: usize) -> BTreeSet<(State, Digest)> {
        let mut flags = BTreeSet::new();
        let mut visited = BTreeSet::new();
        let mut stack = self.grounds(of);
        while let Some(link @ (at, revision)) = stack.pop() {
            if at == of || !visited.insert(link) {
                continue;
            }
            match self.news(link, self.nodes[of].revalidated) {
                Some(state) => flags.extend([(state, self.nodes[at].revisions[revision].digest)]),
                None => stack.extend(self.grounds(at)),
            }
        }
        flags
    }

    /// In a new order each time, since the answers share what they work out.
    fn check(&mut self, seed: u64) {
        let mut order: Vec<_> = (0..self.nodes.len()).collect();
        self.rng.shuffle(&mut order);
        let view = self.me.view();
        let ends = |flags: &[crate::grounds::Flag]| -> BTreeSet<(State, Digest)> {
            flags.iter().map(|flag| (flag.state, flag.path.last().unwrap().digest())).collect()
        };
        for at in order {
            let place = format!("seed {seed}, step {}, record {at}", self.clock);
            let entry = view.entry(self.nodes[at].head().digest).unwrap();
            let has_failed = view.condition(&entry).state == State::Failed;
            assert_eq!(has_failed, self.failed_at(at).is_some(), "{place}");
            let expected = self.flags(at);
            assert_eq!(ends(&view.flags(&entry)), expected, "{place}");
            assert_eq!(view.nearest_flags(&entry).found.is_empty(), expected.is_empty(), "{place}");
        }
    }
}

#[test]
fn every_ground_that_gave_way_since_a_revalidation_is_flagged_and_no_other() {
    for seed in 0..12 {
        let rng = Rng::with_seed(seed);
        let mut model = Model { me: Desk::new(1), nodes: Vec::new(), rng, clock: 0 };
        for _ in 0..8 {
            (0..6).for_each(|_| model.step());
            model.check(seed);
        }
    }
}

/// Within a few days, and known in any of the ways in which a time can be.
fn some_time(rng: &mut Rng) -> String {
    let day = format!("2026-02-{}", rng.u8(20..24));
    match rng.u8(..4) {
        0 => day,
        1 => format!("{day} {:02}:00", rng.u8(..24)),
        _ => format!("{day}T{:02}:00:00{:+03}:00", rng.u8(..24), rng.i8(-11..=12)),
    }
}

#[test]
fn every_source_that_came_out_too_late_is_found_however_far_away() {
    for seed in 0..12 {
        let mut rng = Rng::with_seed(seed);
        let mut me = Desk::new(1);
        let times: Vec<_> =
            (0..60).map(|_| (rng.u8(..8) == 0).then(|| some_time(&mut rng))).collect();
        let claim = assumption("A figure");
        let chain = me.write(|act| {
            let mut chain: Vec<Digest> = Vec::new();
            for time in &times {
                let grounds = chain.last().into_iter().chain(rng.choice(&chain)).copied();
                let draft = Draft::new(&claim)?.link(Rel::DerivedFrom, grounds);
                chain.push(act.add(draft.source(time.as_deref().map(published).as_ref()))?);
            }
            Ok(chain)
        });
        for _ in 0..8 {
            let last = rng.usize(..chain.len());
            let decided = some_time(&mut rng);
            let test = derive(&mut me, &trial(Some(&decided)), &[chain[last]]);
            let judge = |at: usize| {
                let published = When::read(times[at].as_ref()?).unwrap();
                let is_after = published.is_after(When::read(&decided).unwrap());
                (is_after != Some(false)).then_some((chain[at], is_after.is_some()))
            };
            let expected: BTreeSet<_> = (0..=last).filter_map(judge).collect();
            let view = me.view();
            let record = me.journal.get(test).unwrap();
            let found: BTreeSet<_> =
                view.look_ahead(record).iter().map(|one| (one.source, one.is_certain)).collect();
            assert_eq!(found, expected, "seed {seed}");
            assert_eq!(view.nearest_look_ahead(record).found.is_empty(), expected.is_empty());
            let is_certain = expected.iter().any(|(_, is_certain)| *is_certain);
            assert_eq!(me.state(test) == State::Failed, is_certain, "seed {seed}");
        }
    }
}
