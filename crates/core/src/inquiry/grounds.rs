//! What rests on what, and what follows when a ground gives way or was not yet known.

mod flag;
mod look_ahead;

use std::{collections::HashSet, rc::Rc};

pub use self::{flag::Flag, look_ahead::LookAhead};
use crate::{
    format::Rel,
    inquiry::{research::Test, state::StateChange},
    kernel::{Entry, History, View, recall::Keyed},
    value::Digest,
};

/// The warnings that a short search finds, nearest first. It is empty only if there are none.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Warnings<T> {
    pub found: Vec<T>,
    /// False if there may be more, further away.
    pub is_all: bool,
}

#[derive(Default)]
struct Cache {
    grounds: Keyed<Digest, Rc<[Entry]>>,
}

impl View<'_> {
    /// The exact revisions that it rests on directly.
    pub fn grounds(&self, entry: &Entry) -> Vec<Entry> {
        self.direct_grounds(entry).to_vec()
    }

    fn direct_grounds(&self, entry: &Entry) -> Rc<[Entry]> {
        let find = || self.find_grounds(entry).into();
        self.cache::<Cache>().grounds.get_or_init(entry.digest(), find)
    }

    fn find_grounds(&self, entry: &Entry) -> Vec<Entry> {
        let record = &entry.record;
        if record.is_of_kind(|kind| kind.is_self_contained) {
            return Vec::new();
        }
        let named = record
            .linked(Rel::DerivedFrom)
            .chain(record.linked(Rel::TestedBy))
            .filter_map(|to| self.entry(to));
        let test = record
            .linked(Rel::PartOf)
            .filter_map(|to| self.entry(to))
            .filter(|whole| whole.record.is::<Test>());
        let supporting = match self.history(entry.digest()) {
            Some(history) => self.things_linking(Rel::Supports, &history),
            None => Vec::new(),
        };
        let supporters = supporting
            .iter()
            .filter(|other| !other.heads().is_empty())
            .map(|other| other.shown().clone());
        distinct(named.chain(test).chain(supporters))
    }

    /// What rests on it directly, as each holds now.
    pub fn dependants(&self, history: &History) -> Vec<Entry> {
        let record = &history.shown().record;
        let mut rels = vec![Rel::DerivedFrom, Rel::TestedBy];
        if record.is::<Test>() {
            rels.push(Rel::PartOf);
        }
        let linking = rels
            .into_iter()
            .flat_map(|rel| self.things_linking(rel, history))
            .filter(|other| !other.shown().record.is::<StateChange>());
        let supported = record.linked(Rel::Supports).filter_map(|to| self.history(to));
        distinct(linking.chain(supported).filter_map(|other| other.current().cloned()))
    }
}

fn distinct(entries: impl Iterator<Item = Entry>) -> Vec<Entry> {
    let mut seen = HashSet::new();
    entries.filter(|entry| seen.insert(entry.digest())).collect()
}
