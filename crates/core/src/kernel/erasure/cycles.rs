//! Keeping the journal free of cycles.
//!
//! A record names others by their digests, so records form no cycle, and every walk relies on that.
//! A tombstone only claims its digest, and can name itself or what names it.

use foldhash::HashMap;

use super::Tombstone;
use crate::{format::Record, kernel::Journal, value::Digest};

fn named_by(record: &Record) -> impl Iterator<Item = Digest> {
    record.predecessors().chain(record.links().map(|(_, to)| to))
}

impl Journal {
    /// Takes every tie from each stand-in that leads into a cycle.
    pub(super) fn cut_cycles(&mut self) {
        let endless = self.leading_into_cycles().into_iter().filter_map(|digest| self.get(digest));
        let untied = endless.filter(|record| record.is_erased()).filter_map(|record| {
            let tied = Tombstone::of(record);
            Tombstone { original: None, supersedes: Vec::new(), part_of: None, ..tied }.stand_in()
        });
        let stand_ins = untied.collect();
        self.replace(stand_ins);
    }

    /// Of all that stand-ins lead to, what is left after taking away, again and again, whatever
    /// names nothing that is left.
    fn leading_into_cycles(&self) -> Vec<Digest> {
        let mut open_ties: HashMap<Digest, usize> = HashMap::default();
        let mut namers: HashMap<Digest, Vec<Digest>> = HashMap::default();
        let is_tied = |record: &Record| record.is_erased() && named_by(record).next().is_some();
        let mut next: Vec<_> = self.records().filter(|record| is_tied(record)).collect();
        while let Some(record) = next.pop() {
            if open_ties.contains_key(&record.digest()) {
                continue;
            }
            let named: Vec<_> = named_by(record).filter_map(|digest| self.get(digest)).collect();
            open_ties.insert(record.digest(), named.len());
            for other in named {
                namers.entry(other.digest()).or_default().push(record.digest());
                next.push(other);
            }
        }

        let mut ends: Vec<_> =
            open_ties.iter().filter(|(_, ties)| **ties == 0).map(|(digest, _)| *digest).collect();
        while let Some(end) = ends.pop() {
            open_ties.remove(&end);
            for namer in namers.remove(&end).unwrap_or_default() {
                let ties = open_ties.entry(namer).or_default();
                *ties -= 1;
                if *ties == 0 {
                    ends.push(namer);
                }
            }
        }
        open_ties.into_keys().collect()
    }
}
