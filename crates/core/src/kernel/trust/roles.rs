//! Working out, from the grants and revocations in a journal, which role each key has.

use std::{
    collections::{BTreeMap, BTreeSet, HashMap, HashSet},
    sync::Arc,
};

use super::{Grant, Revocation, Role};
use crate::{
    format::{Body, Record},
    kernel::{Journal, scope::Scope},
    value::{Did, Digest, Moment},
};

/// The roles in force at one moment.
#[derive(Default)]
pub(crate) struct Trust {
    /// With no root, every signer is taken at their word.
    root: Option<Did>,
    grants: BTreeMap<Did, Granted>,
    /// For each revoked key, the records that stand.
    standing: HashMap<Did, HashSet<Digest>>,
    /// Who revoked whom.
    revocations: BTreeSet<(Did, Did)>,
    /// The revocations in force, by the key that they revoke.
    revoking: HashMap<Did, Vec<Arc<Record>>>,
    /// The key of an agent that is reading. It sees its own work before the owner has given it a role.
    agent: Option<Did>,
}

/// A grant, and the record that gave it.
#[derive(Clone)]
struct Granted {
    record: Arc<Record>,
    grant: Arc<Grant>,
}

impl Trust {
    /// Whose word can take trust away depends on who is trusted. So ask twice: first with only the
    /// root able to take it away, then with every key that this left as *me*. Keys that revoke
    /// each other both lose, until the root settles it.
    pub fn at(journal: &Journal, root: Did, moment: Moment) -> Self {
        let only_root = Self { root: Some(root), ..Self::default() };
        only_root.refine(journal, moment).refine(journal, moment)
    }

    /// Trust worked out afresh, with only the keys that `self` takes as *me* able to take it away.
    fn refine(&self, journal: &Journal, moment: Moment) -> Self {
        let mut next = Self { root: self.root, ..Self::default() };
        for record in self.live(journal, Revocation::KIND, moment) {
            if let Some(revocation) = record.body::<Revocation>()
                && self.is_owners(record)
            {
                next.revoke(journal, record.author(), &revocation);
                next.revoking.entry(revocation.key).or_default().push(record.clone());
            }
        }
        next.grant_outwards(self.live_grants(journal, moment), moment);
        next
    }

    /// Oldest first, whoever wrote them.
    fn live_grants(&self, journal: &Journal, moment: Moment) -> Vec<Granted> {
        let mut grants = Vec::new();
        for record in self.live(journal, Grant::KIND, moment) {
            if let Some(grant) = record.body::<Grant>() {
                grants.push(Granted { record: record.clone(), grant });
            }
        }
        grants.sort_by_key(|granted| (granted.record.recorded_at(), granted.record.digest()));
        grants
    }

    /// Applies the root's grants, then those of the keys that these made *me*, and so on, so that a
    /// nearer key's word on a role comes first. Among keys equally near, the role with less
    /// authority holds.
    fn grant_outwards(&mut self, mut waiting: Vec<Granted>, moment: Moment) {
        loop {
            let nearest: Vec<_> =
                waiting.extract_if(.., |granted| self.is_owners(&granted.record)).collect();
            if nearest.is_empty() {
                return;
            }
            let settled: HashSet<Did> = self.granted_keys().collect();
            for new in nearest {
                let key = new.grant.key;
                let held = self.grants.entry(key).or_insert_with(|| new.clone());
                let renames = new.grant.agrees(&held.grant)
                    && moment.includes(new.record.recorded_at())
                    && new.record.recorded_at() > held.record.recorded_at();
                let allows_less = new.grant.authority() < held.grant.authority();
                if renames || (allows_less && !settled.contains(&key)) {
                    *held = new;
                }
            }
        }
    }

    /// The grants or revocations in force, as far as the keys trusted so far say. A *me* grant
    /// outlives its renaming, because the key that renames may owe its own role to it.
    fn live<'j>(&self, journal: &'j Journal, kind: &str, moment: Moment) -> Vec<&'j Arc<Record>> {
        let in_force = |record: &Record| makes_me(record) || moment.includes(record.recorded_at());
        let counts = |record: &Record| self.is_owners(record) && in_force(record);
        let superseded_by = |later: &'j Arc<Record>| {
            let earlier = later.supersedes().iter().filter_map(move |digest| journal.get(*digest));
            earlier.filter(move |earlier| earlier.kind() == later.kind())
        };
        let records = journal.of_kind(kind);
        let (renamings, mut endings): (Vec<_>, Vec<_>) =
            records.iter().filter(|record| counts(record)).partition(|record| makes_me(record));
        let replaced = renamings.into_iter().flat_map(superseded_by).filter(|it| !makes_me(it));
        let mut ended: HashSet<_> = replaced.map(|record| record.digest()).collect();
        while let Some(later) = endings.pop() {
            for earlier in superseded_by(later) {
                if ended.insert(earlier.digest()) && makes_me(earlier) && counts(earlier) {
                    endings.push(earlier);
                }
            }
        }
        let is_live = |record: &&Arc<Record>| {
            !record.withdrawn() && in_force(record) && !ended.contains(&record.digest())
        };
        records.iter().filter(is_live).collect()
    }

    fn revoke(&mut self, journal: &Journal, by: Did, revocation: &Revocation) {
        self.revocations.insert((by, revocation.key));
        if self.root == Some(revocation.key) {
            return;
        }
        let seals = revocation.seals.iter().filter_map(|seal| journal.seal(*seal));
        let kept: HashSet<_> = seals.flat_map(|seal| seal.records.iter().copied()).collect();
        // A record stands only if every revocation of its key keeps it.
        let standing = self.standing.entry(revocation.key).or_insert_with(|| kept.clone());
        standing.retain(|record| kept.contains(record));
    }

    pub fn role(&self, key: Did) -> Option<Role> {
        if self.root.is_none_or(|root| root == key) {
            return Some(Role::Me);
        }
        match self.grant(key) {
            Some(grant) => Some(grant.role),
            None if self.agent == Some(key) => Some(Role::Agent),
            None => None,
        }
    }

    fn grant(&self, key: Did) -> Option<&Grant> {
        self.grants.get(&key).map(|granted| &*granted.grant)
    }

    /// Whether no revocation has taken it away.
    pub fn stands(&self, record: &Record) -> bool {
        // An erased record's seal may be gone, and its predecessor must not come back for that.
        record.is_erased()
            || self
                .standing
                .get(&record.author())
                .is_none_or(|stand| stand.contains(&record.digest()))
    }

    /// Whether it is the user's own word.
    pub fn is_owners(&self, record: &Record) -> bool {
        self.role(record.author()) == Some(Role::Me)
            && self.stands(record)
            && !record.is_second_hand()
    }

    pub fn may_resolve(&self, key: Did) -> bool {
        self.grant(key).is_some_and(|grant| grant.may_resolve)
    }

    pub fn root(&self) -> Option<Did> {
        self.root
    }

    pub fn agent(&self) -> Option<Did> {
        self.agent
    }

    pub fn read_by(self, agent: Did) -> Self {
        Self { agent: Some(agent), ..self }
    }

    /// Only an agent's key has one.
    pub fn scope(&self, key: Did) -> Option<&Scope> {
        self.grant(key).filter(|grant| grant.role == Role::Agent).map(|grant| &grant.scope)
    }

    pub(super) fn name(&self, key: Did) -> Option<&str> {
        let Granted { record, grant } = self.grants.get(&key)?;
        // What another device calls this one, such as "My other device", would mislead here.
        if self.root == Some(key) && record.author() != key {
            return None;
        }
        Some(&grant.name)
    }

    pub(super) fn granted_keys(&self) -> impl Iterator<Item = Did> {
        self.grants.keys().copied()
    }

    pub(super) fn revokers_of(&self, key: Did) -> impl Iterator<Item = Did> {
        self.revocations
            .iter()
            .filter(move |(_, revoked)| *revoked == key)
            .map(|(revoker, _)| *revoker)
    }

    pub(super) fn revocations_of(&self, key: Did) -> &[Arc<Record>] {
        self.revoking.get(&key).map_or(&[], Vec::as_slice)
    }

    pub(super) fn has_revoked(&self, revoker: Did, revoked: Did) -> bool {
        self.revocations.contains(&(revoker, revoked))
    }
}

/// Whether it is a grant, not withdrawn, of the role *me*.
fn makes_me(record: &Record) -> bool {
    !record.withdrawn() && record.body::<Grant>().is_some_and(|grant| grant.role == Role::Me)
}
