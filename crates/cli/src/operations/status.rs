//! `priors status`: whose journal this is, and where this key stands in it.

use priors_core::{
    Did,
    trust::{Key, Role},
};
use serde_json::json;

use super::Operation;
use crate::{
    folder::Folder,
    output::{Output, count},
};

const MOST_QUARANTINED_KEYS: usize = 20;

#[derive(clap::Args, serde::Deserialize, schemars::JsonSchema)]
pub struct Args {}

impl Operation for Args {
    fn run(self, folder: &mut Folder) -> anyhow::Result<Output> {
        Ok(describe(folder))
    }
}

/// Where the key stands, as a word for programs and a sentence for people.
fn standing(owner: Option<Did>, key: &Key) -> (&'static str, &'static str) {
    match (owner, &key.name, key.role) {
        (None, ..) => (
            "no_owner",
            "No owner is pinned, so only this key's own records count. To pin one, run priors init \
             --owner with the key that the app shows in Settings.",
        ),
        _ if !key.revoked_by.is_empty() => {
            ("revoked", "The owner has revoked this key, so it cannot write.")
        }
        (_, _, Some(Role::Peer)) => {
            ("peer", "The owner treats this key as someone else's, so it cannot write.")
        }
        (_, None, _) => (
            "unknown",
            "The owner has not met this key. What it writes counts for them once they import it \
             as their agent's.",
        ),
        _ => ("agent", "The owner has accepted this key. What it writes is marked as an agent's."),
    }
}

pub fn describe(folder: &Folder) -> Output {
    let view = folder.view();
    let key = view.key(folder.key());
    let inbox = view.inbox();
    let (standing, meaning) = standing(folder.owner, &key);
    let quarantined: Vec<_> = inbox
        .quarantined
        .iter()
        .take(MOST_QUARANTINED_KEYS)
        .map(|group| {
            json!({
                "key": group.key,
                "reason": group.reason,
                "records": group.records.len(),
            })
        })
        .collect();
    let in_quarantine: usize = inbox.quarantined.iter().map(|group| group.records.len()).sum();
    let mut lines = vec![
        format!("Journal: {} ({})", folder.path.display(), count(view.journal().kept(), "record")),
        format!("This agent's key: {}", folder.key()),
        format!("Owner: {}", folder.owner.map_or("none".into(), |owner| owner.to_string())),
        meaning.into(),
    ];
    if key.scope.is_limited() {
        lines.push(format!("Its scope: {}", json!(key.scope)));
    }
    if !inbox.unsettled.is_empty() {
        let waiting = inbox.unsettled.len();
        lines.push(format!("Proposals and conflicts that wait for the owner: {waiting}."));
    }
    if in_quarantine > 0 {
        let records = count(in_quarantine, "record");
        lines.push(format!("In quarantine, and in no figure or pack: {records}."));
    }
    let data = json!({
        "journal": folder.path.to_string_lossy(),
        "records": view.journal().kept(),
        "key": folder.key(),
        "owner": folder.owner,
        "standing": standing,
        "name": key.name,
        "scope": key.scope,
        "may_resolve": key.may_resolve,
        "waiting_for_the_owner": inbox.unsettled.len(),
        "quarantined": quarantined,
    });
    let mut next_actions = Vec::new();
    if folder.owner.is_none() {
        next_actions.push("priors init --owner DID".into());
    }
    next_actions.extend(["priors briefing".into(), "priors context".into()]);
    Output { data, lines, next_actions, ..Output::default() }
}
