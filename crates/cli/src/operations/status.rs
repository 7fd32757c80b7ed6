//! `priors status`: whose journal this is, and where this key stands in it.

use priors_core::trust::Role;
use serde_json::json;

use super::Operation;
use crate::{
    folder::Folder,
    output::{Output, count},
};

#[derive(clap::Args, serde::Deserialize, schemars::JsonSchema)]
pub struct Args {}

impl Operation for Args {
    fn run(self, folder: &mut Folder) -> anyhow::Result<Output> {
        Ok(describe(folder))
    }
}

pub fn describe(folder: &Folder) -> Output {
    let view = folder.view();
    let (key, inbox) = (view.key(folder.key()), view.inbox());
    let (standing, meaning) = match (folder.owner, &key.name, key.role) {
        (None, ..) => ("no_owner", "No owner is pinned, so only this key's own records count."),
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
    };
    let quarantined: Vec<_> = inbox
        .quarantined
        .iter()
        .map(|group| {
            json!({
                "key": group.key,
                "reason": group.reason,
                "records": group.records.len(),
            })
        })
        .collect();
    let held: usize = inbox.quarantined.iter().map(|group| group.records.len()).sum();
    let mut lines = vec![
        format!("Journal: {} ({})", folder.path.display(), count(view.journal().len(), "record")),
        format!("This agent's key: {}", folder.key()),
        format!("Owner: {}", folder.owner.map_or("none".into(), |owner| owner.to_string())),
        meaning.into(),
    ];
    lines.extend(key.scope.is_limited().then(|| format!("Its scope: {}", json!(key.scope))));
    lines.extend((!inbox.unsettled.is_empty()).then(|| {
        format!("Proposals and conflicts that wait for the owner: {}.", inbox.unsettled.len())
    }));
    lines.extend(
        (held > 0).then(|| {
            format!("In quarantine, and in no figure or pack: {}.", count(held, "record"))
        }),
    );
    let data = json!({
        "journal": folder.path.to_string_lossy(),
        "records": view.journal().len(),
        "key": folder.key(),
        "owner": folder.owner,
        "standing": standing, "name": key.name, "scope": key.scope, "may_resolve": key.may_resolve,
        "waiting_for_the_owner": inbox.unsettled.len(),
        "quarantined": quarantined.iter().take(20).collect::<Vec<_>>(),
    });
    let pin = folder.owner.is_none().then(|| "priors init --owner DID".into());
    Output {
        data,
        lines,
        next_actions: pin
            .into_iter()
            .chain(["priors briefing".into(), "priors context".into()])
            .collect(),
        ..Output::default()
    }
}
