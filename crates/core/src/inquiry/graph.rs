//! Following links between records, which can form a chain of any length, or a circle.

use std::{collections::VecDeque, rc::Rc};

use foldhash::{HashMap, HashSet};

use crate::{
    format::{Record, Rel},
    kernel::{Entry, History, View, recall::Keyed},
    value::Digest,
};

/// How many links a short walk follows, beyond those of its start.
const SHORT_WALK: usize = 32;

/// For each record, the greatest mark on it or on anything that it leads to. Each link is followed
/// once, however many records are asked about and in whatever order.
pub(super) struct Greatest<M>(Keyed<Digest, Option<M>>);

impl<M> Default for Greatest<M> {
    fn default() -> Self {
        Self(Keyed::default())
    }
}

impl<M: Clone + Ord> Greatest<M> {
    /// `next` and `mark` must be the same at every call.
    pub fn reached_from(
        &self,
        start: &Entry,
        next: impl Fn(&Entry) -> Rc<[Entry]>,
        mark: impl Fn(&Entry) -> Option<M>,
    ) -> Option<M> {
        if let Some(known) = self.0.get(&start.digest()) {
            return known;
        }
        let mut leading_to = HashMap::from_iter([(start.digest(), Vec::new())]);
        let mut marks = Vec::new();
        let mut stack = vec![start.clone()];
        while let Some(entry) = stack.pop() {
            let here = entry.digest();
            marks.extend(mark(&entry).map(|mark| (mark, here)));
            for beyond in next(&entry).iter() {
                if let Some(known) = self.0.get(&beyond.digest()) {
                    marks.extend(known.map(|mark| (mark, here)));
                    continue;
                }
                if !leading_to.contains_key(&beyond.digest()) {
                    stack.push(beyond.clone());
                }
                leading_to.entry(beyond.digest()).or_default().push(here);
            }
        }
        self.hand_back(marks, leading_to);
        self.0.get(&start.digest()).flatten()
    }

    /// Each mark, the greatest first, goes to all that leads to it and has none yet.
    fn hand_back(&self, mut marks: Vec<(M, Digest)>, mut leading_to: HashMap<Digest, Vec<Digest>>) {
        marks.sort();
        for (mark, marked) in marks.into_iter().rev() {
            let mut stack = vec![marked];
            while let Some(digest) = stack.pop() {
                if let Some(nearer) = leading_to.remove(&digest) {
                    self.0.get_or_init(digest, || Some(mark.clone()));
                    stack.extend(nearer);
                }
            }
        }
        for unmarked in leading_to.into_keys() {
            self.0.get_or_init(unmarked, || None);
        }
    }
}

/// How far a walk goes.
#[derive(Clone, Copy)]
pub(super) enum Reach {
    /// Short enough to take from every record of a journal.
    Near,
    Whole,
}

/// A record that a walk has reached.
struct Step {
    entry: Entry,
    /// The index of the step that led here, unless the start did.
    previous: Option<usize>,
}

/// Visits each record once, nearest first, and says whether it came to the end. `visit` can ask
/// for the path to the record, and returns whether to go on past it.
pub(super) fn walk(
    start: Digest,
    first: Rc<[Entry]>,
    reach: Reach,
    next: impl Fn(&Entry) -> Rc<[Entry]>,
    mut visit: impl FnMut(&Entry, &dyn Fn() -> Vec<Entry>) -> bool,
) -> bool {
    let mut links_left = match reach {
        Reach::Near => first.len() + SHORT_WALK,
        Reach::Whole => usize::MAX,
    };
    let mut visited = HashSet::from_iter([start]);
    let mut steps = Vec::new();
    let mut queue = VecDeque::from([(first, None)]);
    while let Some((entries, previous)) = queue.pop_front() {
        for entry in entries.iter() {
            if links_left == 0 {
                return false;
            }
            links_left -= 1;
            if !visited.insert(entry.digest()) {
                continue;
            }
            let index = steps.len();
            steps.push(Step { entry: entry.clone(), previous });
            if visit(entry, &|| path_to(&steps, index)) {
                queue.push_back((next(entry), Some(index)));
            }
        }
    }
    true
}

fn path_to(steps: &[Step], last: usize) -> Vec<Entry> {
    let mut path = Vec::new();
    let mut next = Some(last);
    while let Some(index) = next {
        path.push(steps[index].entry.clone());
        next = steps[index].previous;
    }
    path.reverse();
    path
}

#[derive(Default)]
struct Cache {
    targets: Keyed<(Digest, &'static str), Rc<HashSet<Digest>>>,
}

impl View<'_> {
    /// The things whose shown revision links to any revision of `to`. A record with many links is
    /// read once, and not again for each of its targets.
    pub(super) fn things_linking(&self, rel: Rel, to: &History) -> Vec<History> {
        let mut linking = Vec::new();
        for digest in to.digests() {
            let records = self.journal.linking(digest).iter();
            linking.extend(records.filter(|record| self.targets(record, rel).contains(&digest)));
        }
        let revisions: HashSet<_> = linking.iter().map(|record| record.digest()).collect();
        self.histories_of(linking)
            .filter(|history| {
                history.is_shared() == to.is_shared()
                    && revisions.contains(&history.shown().digest())
            })
            .collect()
    }

    fn targets(&self, record: &Record, rel: Rel) -> Rc<HashSet<Digest>> {
        let find = || Rc::new(record.linked(rel).collect());
        self.cache::<Cache>().targets.get_or_init((record.digest(), rel.name()), find)
    }
}
