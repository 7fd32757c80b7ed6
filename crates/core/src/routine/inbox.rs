//! What waits for the user's word: proposals, conflicts and records in quarantine.

use std::{
    cell::OnceCell,
    collections::{BTreeMap, HashSet},
    sync::Arc,
};

use serde::{Deserialize, Serialize};

pub use crate::kernel::quarantine::Reason;
use crate::{
    format::{Body, Content, Draft, Record},
    kernel::{
        Act, Entry, History, Kind, Standing, View, Voice, kind,
        scope::Scope,
        trust::{Key, Role},
    },
    value::{Did, Digest, Refusal},
};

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
        let asking = self
            .quarantined
            .iter()
            .filter(|group| matches!(group.reason, Reason::UnknownKey | Reason::OutOfScope));
        self.unsettled.len() + asking.count() + self.contested.len()
    }
}

#[derive(Default)]
struct Cache {
    inbox: OnceCell<Inbox>,
}

impl View<'_> {
    pub fn inbox(&self) -> Inbox {
        let inbox = || Inbox {
            unsettled: self.unsettled(),
            quarantined: self.quarantined(),
            contested: self.keys().into_iter().filter(|key| key.contested).collect(),
        };
        self.cache::<Cache>().inbox.get_or_init(inbox).clone()
    }

    /// Only a fork, a copy or an agent's word can leave anything to settle, so nothing else is looked at.
    fn unsettled(&self) -> Vec<History> {
        let journal = self.journal;
        let is_users = |record: &Record| self.trust.is_owners(record);
        let revised = journal.revised().flat_map(|(digest, later)| {
            let is_fork = later
                .iter()
                .filter(|next| next.supersedes().contains(&digest) || next.supersedes().is_empty())
                .nth(1)
                .is_some();
            later
                .iter()
                .filter(move |next| is_fork || !is_users(next) || journal.get(digest).is_none())
                .take(1)
        });
        let copies = journal
            .copies()
            .filter_map(|copies| {
                copies.iter().find(|copy| copy.identity() != copies[0].identity()).map(|_| copies)
            })
            .flatten();
        let is_contested = |record: &&Arc<Record>| {
            let whole = record.parent().and_then(|parent| journal.get(parent));
            let is_revised =
                |of: &Arc<Record>| of.is_revision() || !journal.successors(of.digest()).is_empty();
            !is_users(record)
                || whole.is_none_or(|of| {
                    is_revised(of)
                        || journal
                            .linking(of.digest())
                            .iter()
                            .filter(|part| part.kind() == record.kind())
                            .nth(1)
                            .is_some()
                })
        };
        let of_kinds = |test: fn(&Kind) -> bool| {
            kind::all().filter(move |kind| test(kind)).flat_map(|kind| journal.of_kind(kind.name))
        };
        let without_consent =
            of_kinds(|kind| kind.needs_consent.is_some()).filter(|record| !is_users(record));
        let suspects = revised
            .chain(copies)
            .chain(of_kinds(|kind| kind.one_per_parent).filter(is_contested))
            .chain(without_consent);
        let mut met = HashSet::new();
        let histories = suspects.filter_map(|record| {
            let history =
                self.history(Some(record.digest()).filter(|digest| !met.contains(digest))?)?;
            met.extend(history.entries().iter().map(Entry::digest).chain([record.digest()]));
            Some(history)
        });
        let mut found: Vec<_> = histories
            .filter(|h| !h.is_shared() && (h.is_disputed() || !h.proposals().is_empty()))
            .collect();
        found.sort_by_key(|history| {
            (
                kind::all().position(|kind| kind.name == history.first().record.kind()),
                history.first().order(),
            )
        });
        found.dedup_by_key(|history| history.first().digest());
        found.retain(|history| history.first().record.declared().is_some());
        found
    }

    fn quarantined(&self) -> Vec<Quarantined> {
        let answered: HashSet<_> = self
            .all::<Dismissal>()
            .held
            .iter()
            .flat_map(|dismissal| dismissal.records.clone())
            .collect();
        let mut groups: BTreeMap<(Reason, Did), Vec<Arc<Record>>> = BTreeMap::new();
        for key in self.journal.authors() {
            let trusted =
                self.key(key).revoked_by.is_empty().then(|| self.trust.role(key)).flatten();
            let is_limited = self.trust.scope(key).is_some_and(Scope::is_limited);
            let owners_kinds = kind::all()
                .filter(|kind| kind.owner_only)
                .flat_map(|kind| self.journal.of_kind(kind.name));
            let at_risk: Vec<_> = match trusted {
                Some(Role::Peer) => Vec::new(),
                Some(_) if !is_limited => owners_kinds
                    .filter(|record| {
                        record.author() == key
                            && (trusted == Some(Role::Agent) || record.is_second_hand())
                    })
                    .collect(),
                _ => self.journal.written_by(key).iter().collect(),
            };
            for record in at_risk {
                if let Standing::Quarantined(reason) = self.standing(record)
                    && !record.is_erased()
                    && !answered.contains(&record.digest())
                    && !self.is_taken_over(record)
                {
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

/// The user's no to records in quarantine. They stay there, and leave the inbox.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub struct Dismissal {
    pub records: Vec<Digest>,
}

impl Dismissal {
    pub(crate) const TYPE: Kind = Kind { owner_only: true, ..Kind::of::<Self>("Rejection") };
}

impl Content for Dismissal {
    fn headline(&self) -> String {
        format!("{} rejected from quarantine", self.records.len())
    }
}

impl Body for Dismissal {
    const KIND: &'static str = "dismissal";
}

impl Act<'_> {
    /// Makes proposals, or records in quarantine, the user's own word. Their key gains nothing.
    pub fn accept_all(&mut self, offers: &[Digest]) -> Result<(), Refusal> {
        // Accepting one can settle another, which then has nothing left to offer.
        self.steps(offers, |act, offer| match act.view().offered(*offer) {
            Some(history) => act
                .supersede(
                    &history,
                    Draft::restating(&history.heads()[0].record),
                    &[],
                    Some("Accepted from the inbox"),
                )
                .map(drop),
            None => Ok(()),
        })?;
        if self.new_records().is_empty() { Err(Refusal::Unchanged) } else { Ok(()) }
    }

    pub fn reject_all(&mut self, offers: &[Digest]) -> Result<(), Refusal> {
        let (proposals, records): (Vec<_>, Vec<_>) =
            offers.iter().partition(|offer| self.view().entry(**offer).is_some());
        self.steps(proposals, |act, proposal| act.reject(proposal, Some("Rejected a proposal")))?;
        if !records.is_empty() {
            self.add(Draft::new(&Dismissal { records })?)?;
        }
        Ok(())
    }

    /// Refuses an act whose own records would go straight into quarantine.
    pub fn would_count(&self) -> Result<(), Refusal> {
        let (view, written) = (self.view(), self.new_records().iter());
        let why = written.filter(|record| view.journal.get(record.digest()).is_none()).find_map(
            |record| {
                // A link to another record of this act cannot be followed yet, and that record is checked itself.
                let on_own = record.links().any(|(_, to)| view.journal.get(to).is_none());
                match view.standing(record) {
                    Standing::Quarantined(Reason::Revoked) => {
                        Some("The owner has revoked this key.".into())
                    }
                    Standing::Quarantined(Reason::OwnerOnly) => {
                        Some(format!("Only the owner can write the type {}.", record.kind()))
                    }
                    Standing::Quarantined(_)
                        if on_own
                            && view
                                .trust
                                .scope(record.author())
                                .is_some_and(|scope| scope.allows(record.kind())) =>
                    {
                        None
                    }
                    Standing::Quarantined(_) => Some(format!(
                        "This {} is outside the theses or types that the owner allowed this key.",
                        record.kind()
                    )),
                    Standing::Counts(Entry { voice: Voice::Peer, .. }) => Some(
                        "The owner treats this key as someone else's, so it cannot write here."
                            .into(),
                    ),
                    _ => None,
                }
            },
        );
        why.map_or(Ok(()), |why: String| Err(Refusal::invalid(why)))
    }
}
