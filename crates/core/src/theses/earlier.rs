//! What the journal knew at an earlier instant, and when a thing last changed in substance.

use crate::{
    kernel::{Entry, Recall, View, recall::Keyed},
    value::{Instant, Moment},
};

#[derive(Default)]
struct Cache {
    /// One review answers every thesis at one instant, so that instant is asked about many times.
    recalls: Keyed<Instant, Recall>,
}

impl View<'_> {
    /// Asks a question of the journal as it was at an instant.
    pub(crate) fn as_known_at<T>(&self, at: Instant, ask: impl FnOnce(&View) -> T) -> T {
        let earlier = match self.trust.root() {
            Some(root) => View::new(self.journal, root, Moment::AsOf(at)),
            None => View::credulous(self.journal, Moment::AsOf(at)),
        };
        let earlier =
            earlier.recalling(&self.cache::<Cache>().recalls.get_or_init(at, Recall::default));
        let answer = ask(&earlier);
        self.wanted.borrow_mut().extend(earlier.wanted());
        answer
    }
}

/// When `substance` last changed along a line of revisions. A withdrawn revision has none.
pub(super) fn last_change<'e, S: PartialEq>(
    line: impl IntoIterator<Item = &'e Entry>,
    substance: impl Fn(&Entry) -> Option<S>,
) -> Option<Instant> {
    let mut held = None;
    let mut changed_at = None;
    for entry in line {
        let next = substance(entry).filter(|_| !entry.record.withdrawn());
        if next != held {
            held = next;
            changed_at = Some(entry.seen);
        }
    }
    changed_at
}
