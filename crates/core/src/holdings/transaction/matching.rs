//! Pairing a file's orders with typed rows, one to one and as many as can be.

use std::hash::Hash;

use foldhash::{HashMap, HashSet};

use crate::value::Digest;

/// An order gives up its row only if no more than this many others must move in turn.
const LONGEST_CHAIN: usize = 100;

#[derive(Default)]
struct Matching {
    /// Each order's rows, the likeliest first.
    wanted: Vec<Vec<Digest>>,
    taken_by: HashMap<Digest, usize>,
}

impl Matching {
    /// Gives an order a free row, or else one whose order can take another.
    fn place(&mut self, order: usize, tried: &mut HashSet<Digest>) -> bool {
        let rows = self.wanted[order].clone();
        let free = rows.iter().copied().find(|row| !self.taken_by.contains_key(row));
        let row = free.or_else(|| {
            rows.into_iter().find(|row| {
                tried.len() < LONGEST_CHAIN
                    && tried.insert(*row)
                    && self.place(self.taken_by[row], tried)
            })
        });
        self.taken_by.extend(row.map(|row| (row, order)));
        row.is_some()
    }
}

/// The rows that are paired. `pairs` are those that may be one trade, the likeliest first.
pub(super) fn matched<O: Hash + Eq>(pairs: impl Iterator<Item = (O, Digest)>) -> HashSet<Digest> {
    let mut matching = Matching::default();
    let mut places = HashMap::default();
    for (order, row) in pairs {
        let place = *places.entry(order).or_insert_with(|| {
            matching.wanted.push(Vec::new());
            matching.wanted.len() - 1
        });
        matching.wanted[place].push(row);
    }
    for order in 0..matching.wanted.len() {
        matching.place(order, &mut HashSet::default());
    }
    matching.taken_by.into_keys().collect()
}
