//! Whose keys count, and as what.
//!
//! Each reader pins one key as the owner's, outside the journal. Roles count only when given by
//! *me* keys reachable from that root; what a record claims about its own role counts for nothing.
//! Being *me* reaches back over a key's whole history, so past views are the same on every
//! device. Every other role, and losing one, holds from when it was written.

use std::{
    collections::{BTreeMap, BTreeSet, HashMap, HashSet},
    sync::Arc,
};

use chrono::NaiveDate;
use serde::{Deserialize, Serialize};

use crate::{
    format::{Body, Content, Draft, Record, bundle::Verified},
    kernel::{Act, Journal, Kind, View, receipt::Receipt, scope::Scope},
    value::{
        Did, Digest, Moment, Refusal,
        refusal::{ensure, filled},
    },
};

/// In order of authority, least first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "snake_case")]
pub enum Role {
    Peer,
    Agent,
    Me,
}

/// The name and role that the user gives a key.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub struct Grant {
    pub key: Did,
    pub name: String,
    pub role: Role,
    /// Lets an agent resolve the user's hypotheses without asking.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub may_resolve: bool,
    #[serde(default, skip_serializing_if = "Scope::is_default")]
    pub scope: Scope,
}

/// Ends trust in a key, and keeps its past.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub struct Revocation {
    pub key: Did,
    /// The digests of the seals that stand.
    pub seals: Vec<Digest>,
}

impl Grant {
    pub fn new(key: Did, name: String, role: Role) -> Self {
        Self { key, name, role, may_resolve: false, scope: Scope::default() }
    }

    fn authority(&self) -> impl Ord {
        (self.role, !self.scope.is_limited(), self.may_resolve, self.scope.methods.len())
    }
}

impl Grant {
    pub(crate) const TYPE: Kind = Kind { owner_only: true, ..Kind::of::<Self>("Key") };
}

impl Content for Grant {
    fn headline(&self) -> String {
        let role = match self.role {
            Role::Me => "one of your devices",
            Role::Agent => "an agent",
            Role::Peer => "sharing with you",
        };
        format!("{} is {role}", self.name)
    }

    fn natural_key(&self) -> Option<String> {
        Some(self.key.to_string())
    }
}

impl Body for Grant {
    const KIND: &'static str = "trust";

    fn complete(&self, _: NaiveDate) -> Result<(), Refusal> {
        filled(&self.name, "a name for the key")
    }

    fn agrees(&self, other: &Self) -> bool {
        (self.role, self.may_resolve, &self.scope) == (other.role, other.may_resolve, &other.scope)
    }
}

impl Revocation {
    pub(crate) const TYPE: Kind = Kind { owner_only: true, ..Kind::of::<Self>("Key revoked") };
}

impl Content for Revocation {
    fn headline(&self) -> String {
        format!("The key {} may write no more", self.key.short())
    }
}

impl Body for Revocation {
    const KIND: &'static str = "revocation";
}

/// The roles in force at one moment.
#[derive(Default)]
pub(crate) struct Trust {
    /// With no root, every signer is taken at their word.
    root: Option<Did>,
    grants: BTreeMap<Did, (Arc<Record>, Arc<Grant>)>,
    /// For each revoked key, the records that stand.
    standing: HashMap<Did, HashSet<Digest>>,
    /// Who revoked whom.
    revocations: BTreeSet<(Did, Did)>,
    /// The key of an agent that is reading. It sees its own work before the owner has met it.
    agent: Option<Did>,
}

impl Trust {
    /// Whose word can take trust away depends on who is trusted. So ask twice: first with only the
    /// root able to take it away, then with every key that this left as *me*. Keys that revoke
    /// each other both lose, until the root settles it.
    pub fn at(journal: &Journal, root: Did, moment: Moment) -> Self {
        let only_root = Self { root: Some(root), ..Self::default() };
        only_root.refine(journal, moment).refine(journal, moment)
    }

    fn refine(&self, journal: &Journal, moment: Moment) -> Self {
        let mut next = Self { root: self.root, ..Self::default() };
        let live = |record: &&Arc<Record>| self.is_live(journal, record, moment);
        for record in journal.of_kind(Revocation::KIND).iter().filter(live) {
            if let Some(revocation) = record.body::<Revocation>().filter(|_| self.is_owners(record))
            {
                next.revoke(journal, record.author(), &revocation);
            }
        }

        let grants = journal.of_kind(Grant::KIND).iter().filter(live);
        let mut waiting: Vec<_> = grants.filter_map(|r| Some((r, r.body::<Grant>()?))).collect();
        waiting.sort_by_key(|(record, _)| (record.recorded_at(), record.digest()));
        // Outwards from the root, so a nearer key's word on a role comes first. Among keys equally
        // near, the role with less authority holds.
        loop {
            let ring: Vec<_> =
                waiting.extract_if(.., |(record, _)| next.is_owners(record)).collect();
            if ring.is_empty() {
                return next;
            }
            let settled: HashSet<Did> = next.grants.keys().copied().collect();
            for (record, grant) in ring {
                let held =
                    next.grants.entry(grant.key).or_insert_with(|| (record.clone(), grant.clone()));
                let renames = grant.agrees(&held.1)
                    && moment.includes(record.recorded_at())
                    && record.recorded_at() > held.0.recorded_at();
                let lesser = grant.authority() < held.1.authority();
                if renames || (lesser && !settled.contains(&grant.key)) {
                    *held = (record.clone(), grant);
                }
            }
        }
    }

    /// Whether a grant or revocation is in force, as far as the keys trusted so far say. A *me*
    /// grant outlives its renaming, because the key that renames may owe its own role to it.
    fn is_live(&self, journal: &Journal, record: &Record, moment: Moment) -> bool {
        let makes_me =
            |r: &Record| !r.withdrawn() && r.body::<Grant>().is_some_and(|g| g.role == Role::Me);
        let in_force = |r: &Record| makes_me(r) || moment.includes(r.recorded_at());
        let mut visited = HashSet::new();
        let mut chain = vec![record.digest()];
        while let Some(digest) = chain.pop() {
            for later in journal.successors(digest) {
                let follows = later.kind() == record.kind() && later.supersedes().contains(&digest);
                if follows
                    && self.is_owners(later)
                    && in_force(later)
                    && visited.insert(later.digest())
                {
                    if !(makes_me(record) && makes_me(later)) {
                        return false;
                    }
                    chain.push(later.digest());
                }
            }
        }
        !record.withdrawn() && in_force(record)
    }

    fn revoke(&mut self, journal: &Journal, by: Did, revocation: &Revocation) {
        self.revocations.insert((by, revocation.key));
        if self.root == Some(revocation.key) {
            return;
        }
        let seals = revocation.seals.iter().filter_map(|seal| journal.seal(*seal));
        let stand: HashSet<_> = seals.flat_map(|seal| seal.records.iter().copied()).collect();
        let standing = self.standing.entry(revocation.key).or_insert_with(|| stand.clone());
        standing.retain(|record| stand.contains(record));
    }

    pub fn role(&self, key: Did) -> Option<Role> {
        match self.root {
            Some(root) if root != key => self
                .grants
                .get(&key)
                .map(|(_, grant)| grant.role)
                .or((self.agent == Some(key)).then_some(Role::Agent)),
            _ => Some(Role::Me),
        }
    }

    pub fn stands(&self, record: &Record) -> bool {
        // An erased record's seal may be gone, and its predecessor must not come back for that.
        record.is_erased()
            || self
                .standing
                .get(&record.author())
                .is_none_or(|stand| stand.contains(&record.digest()))
    }

    pub fn is_owners(&self, record: &Record) -> bool {
        self.role(record.author()) == Some(Role::Me)
            && self.stands(record)
            && !record.is_second_hand()
    }

    pub fn may_resolve(&self, key: Did) -> bool {
        self.grants.get(&key).is_some_and(|(_, grant)| grant.may_resolve)
    }

    pub fn root(&self) -> Option<Did> {
        self.root
    }

    pub fn agent(&self) -> Option<Did> {
        self.agent
    }

    pub fn read_by(self, agent: Option<Did>) -> Self {
        Self { agent, ..self }
    }

    /// Only an agent's key has one.
    pub fn scope(&self, key: Did) -> Option<&Scope> {
        self.grants
            .get(&key)
            .filter(|(_, grant)| grant.role == Role::Agent)
            .map(|(_, grant)| &grant.scope)
    }
}

/// A key as the user knows it.
#[derive(Clone, Debug, PartialEq)]
pub struct Key {
    pub did: Did,
    pub name: Option<String>,
    pub role: Option<Role>,
    pub may_resolve: bool,
    pub scope: Scope,
    pub is_root: bool,
    pub revoked_by: Vec<Did>,
    /// It revoked a key that also revoked it, or it is the root and another key revoked it.
    pub contested: bool,
    pub records: usize,
}

impl View<'_> {
    /// The name of whoever wrote an entry that is not the user's.
    pub fn author_name(&self, entry: &crate::kernel::Entry) -> String {
        let key = entry.record.author();
        match entry.record.attributed_to() {
            Some(name) => format!("{name} (origin unverified)"),
            None if entry.voice == crate::kernel::Voice::Agent
                && self.trust.role(key) == Some(Role::Me) =>
            {
                format!("an agent with the key {}", key.short())
            }
            None => self.key(key).name.unwrap_or_else(|| format!("Key {}", key.short())),
        }
    }

    pub fn key(&self, did: Did) -> Key {
        let trust = &self.trust;
        let revoked = trust.revocations.iter().filter(|(_, key)| *key == did);
        let revoked_by: Vec<_> = revoked.map(|(by, _)| *by).collect();
        let is_root = trust.root == Some(did);
        // What another device calls this one, such as "My other device", would mislead here.
        let named = trust.grants.get(&did).filter(|(record, _)| !is_root || record.author() == did);
        Key {
            did,
            name: named.map(|(_, grant)| grant.name.clone()),
            role: trust.role(did),
            may_resolve: trust.may_resolve(did),
            scope: trust.scope(did).cloned().unwrap_or_default(),
            is_root,
            contested: revoked_by
                .iter()
                .any(|by| is_root || trust.revocations.contains(&(did, *by))),
            revoked_by,
            records: self.journal.written_by(did).len(),
        }
    }

    /// The root first, then every key with a role.
    pub fn keys(&self) -> Vec<Key> {
        let others = self.trust.grants.keys().filter(|did| Some(**did) != self.trust.root);
        self.trust.root.iter().chain(others).map(|did| self.key(*did)).collect()
    }
}

impl Act<'_> {
    /// Names a key and gives it a role, accepting whatever of its writing was waiting.
    pub fn trust(&mut self, grant: &Grant) -> Result<(), Refusal> {
        self.write_grant(grant)?;
        if grant.role != Role::Me {
            let view = self.view();
            let held = view.journal.written_by(grant.key).iter();
            let waiting = held.filter(|r| view.trust.stands(r) && view.arrival(r).is_none());
            self.receive(waiting.map(|record| record.digest()).collect(), None)?;
        }
        Ok(())
    }

    pub(crate) fn write_grant(&mut self, grant: &Grant) -> Result<Digest, Refusal> {
        let is_root = self.view().trust.root == Some(grant.key);
        ensure(!is_root || grant.role == Role::Me, "This device's own key is always yours.")?;
        let draft = Draft::new(grant);
        match self.view().twin(grant) {
            Some(earlier) => self.supersede(&earlier, draft?, &[], None),
            None => self.add(draft?),
        }
    }

    /// Ends trust in a key. What it has written so far stands unless `keep_past` is false.
    pub fn revoke(&mut self, key: Did, keep_past: bool) -> Result<Digest, Refusal> {
        let view = self.view();
        ensure(view.trust.root != Some(key), "A device cannot revoke its own key.")?;
        let held = view.journal.seals_by(key).filter(|_| keep_past);
        self.add(Draft::new(&Revocation { key, seals: held.map(|seal| seal.digest).collect() })?)
    }
}

impl Verified {
    /// Whose journal this is, if it is a whole one and not some shared theses. An agent can export
    /// its owner's.
    pub fn owner(&self) -> Option<Did> {
        let records = self.batch().records();
        let makes_exporter_an_agent = |record: &&Arc<Record>| {
            record.is::<Grant>()
                && record
                    .body::<Grant>()
                    .is_some_and(|grant| grant.key == self.exporter() && grant.role == Role::Agent)
        };
        if let Some(grant) = records.iter().find(makes_exporter_an_agent) {
            return Some(grant.author());
        }
        let is_bookkeeping = |record: &Arc<Record>| {
            (record.is::<Grant>() || record.is::<Receipt>()) && !record.is_second_hand()
        };
        records.iter().any(is_bookkeeping).then_some(self.exporter())
    }
}
