//! Keys as the user sees them: their names, roles and revocations.

use super::Role;
use crate::{
    kernel::{Entry, View, Voice, scope::Scope},
    value::Did,
};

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
    pub fn author_name(&self, entry: &Entry) -> String {
        let key = entry.record.author();
        match entry.record.attributed_to() {
            Some(name) => format!("{name} (origin unverified)"),
            None if entry.voice == Voice::Agent && self.trust.role(key) == Some(Role::Me) => {
                // A pasted reply is signed by the user's key, and its author's name is erased with it.
                if entry.record.is_erased() {
                    return "an assistant".into();
                }
                format!("an agent with the key {}", key.short())
            }
            None => self.key_name(key).unwrap_or_else(|| format!("Key {}", key.short())),
        }
    }

    /// What the user calls a key, or else what it calls itself.
    pub fn key_name(&self, key: Did) -> Option<String> {
        self.key(key).name.or_else(|| self.chosen_name(key))
    }

    pub fn key(&self, did: Did) -> Key {
        let trust = &self.trust;
        let is_root = trust.root() == Some(did);
        let revoked_by: Vec<_> = trust.revokers_of(did).collect();
        Key {
            did,
            name: trust.name(did).map(Into::into),
            role: trust.role(did),
            may_resolve: trust.may_resolve(did),
            scope: trust.scope(did).cloned().unwrap_or_default(),
            is_root,
            contested: revoked_by.iter().any(|revoker| is_root || trust.has_revoked(did, *revoker)),
            revoked_by,
            records: self.journal.written_by(did).len(),
        }
    }

    /// The root first, then every key with a role.
    pub fn keys(&self) -> Vec<Key> {
        let root = self.trust.root();
        let others = self.trust.granted_keys().filter(|did| Some(*did) != root);
        root.into_iter().chain(others).map(|did| self.key(did)).collect()
    }
}
