//! What waits for the user's word: proposals, conflicts and records in quarantine.

use std::{collections::BTreeMap, sync::Arc};

use crate::{
    Did, History, Record, Standing, View,
    kind::{KINDS, named},
    trust::{Key, Role},
};

/// Why a record is in quarantine.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Reason {
    UnknownKey,
    Revoked,
    /// An agent wrote a type of record that only the user may write.
    OwnerOnly,
}

impl Reason {
    pub fn explanation(self) -> &'static str {
        match self {
            Self::UnknownKey => "You have not said whose key this is.",
            Self::Revoked => "Its key was revoked, and the revocation does not let it stand.",
            Self::OwnerOnly => "Only you can write this kind of record.",
        }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Quarantined {
    pub key: Did,
    pub reason: Reason,
    pub records: Vec<Arc<Record>>,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Inbox {
    /// Things with a proposal or a conflict.
    pub unsettled: Vec<History>,
    pub quarantined: Vec<Quarantined>,
    /// Keys that revoked each other.
    pub contested: Vec<Key>,
}

impl Inbox {
    /// What the user can act on. What a revocation keeps out is listed, but asks for nothing.
    pub fn waiting(&self) -> usize {
        let unknown = self.quarantined.iter().filter(|group| group.reason == Reason::UnknownKey);
        self.unsettled.len() + unknown.count() + self.contested.len()
    }
}

impl View<'_> {
    pub fn inbox(&self) -> Inbox {
        let mut keys = self.keys();
        keys.retain(|key| key.contested);
        Inbox { unsettled: self.unsettled(), quarantined: self.quarantined(), contested: keys }
    }

    /// A proposal or a conflict takes a revision or a second writer, so types with neither are
    /// not searched.
    fn unsettled(&self) -> Vec<History> {
        let suspect = |record: &Arc<Record>| {
            Some(record.author()) != self.trust.root()
                || record.is_revision()
                || record.attributed_to().is_some()
        };
        let kinds = KINDS.iter().map(|kind| self.journal.of_kind(kind.name));
        let histories = kinds
            .filter(|records| records.iter().any(suspect))
            .flat_map(|records| self.gather(records));
        histories
            .filter(|h| !h.is_shared() && (h.is_disputed() || !h.proposals().is_empty()))
            .collect()
    }

    fn quarantined(&self) -> Vec<Quarantined> {
        let mut groups: BTreeMap<(Reason, Did), Vec<Arc<Record>>> = BTreeMap::new();
        for key in self.journal.authors() {
            let trusted =
                self.key(key).revoked_by.is_empty().then(|| self.trust.role(key)).flatten();
            let at_risk = |record: &&Arc<Record>| match trusted {
                None => true,
                Some(Role::Peer) => false,
                Some(_) => named(record.kind()).is_some_and(|kind| kind.owner_only),
            };
            for record in self.journal.written_by(key).iter().filter(at_risk) {
                if let Standing::Quarantined(reason) = self.standing(record) {
                    groups.entry((reason, key)).or_default().push(record.clone());
                }
            }
        }
        let group = |((reason, key), mut records): (_, Vec<Arc<Record>>)| {
            records.sort_by_key(|record| (record.recorded_at(), record.digest()));
            Quarantined { key, reason, records }
        };
        groups.into_iter().map(group).collect()
    }
}
