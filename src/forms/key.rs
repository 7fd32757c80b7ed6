//! Naming a key, giving it a role, and revoking it.

use leptos::prelude::*;
use priors_core::trust::{Grant, Key, Role};

use super::{Form, Values, name_of};
use crate::components::{dialog, fresh, layout::aside, toast::Saved};

pub const ROLES: [(&str, &str); 3] =
    [("me", "One of my own devices"), ("agent", "My agent"), ("peer", "Someone else")];

/// What choosing a role means.
pub fn consequence(role: Option<Role>) -> &'static str {
    match role {
        Some(Role::Me) => {
            "Everything this key wrote counts as your own word, and so does every key that it trusts."
        }
        Some(Role::Agent) => {
            "Its records count, marked as its own. Its changes to yours wait for you to accept them."
        }
        Some(Role::Peer) => "Their history is read-only, and stays out of your figures.",
        None => "Its records wait in the inbox, outside every figure and search.",
    }
}

pub fn open(key: Key) {
    dialog::open(if key.is_root { "Name this device" } else { "Whose key is this?" }, move || {
        let did = key.did;
        let start =
            Values::default().maybe("name", key.name.as_ref()).maybe("role", key.role.map(name_of));
        let form = Form::passing(start.maybe("may_resolve", key.may_resolve.then_some("yes")));
        let role = Memo::new(move |_| form.with(|values| values.choice::<Role>("role", "").ok()));
        let effects = fresh(move || {
            let may_resolve = (role.get() == Some(Role::Agent))
                .then(|| form.tick("may_resolve", "It may resolve my hypotheses without asking"));
            (aside(consequence(role.get())), may_resolve).into_any()
        });
        let roles = (!key.is_root).then(|| (form.radios("role", "Role", ROLES), effects));
        let fields = (
            form.line("name", "Name").hint(view! { <code>{did.to_string()}</code> }).view(),
            roles,
        );
        form.show("Save", fields, move |act, values| {
            let role = values.choice("role", "a role")?;
            let may_resolve = role == Role::Agent && values.is_ticked("may_resolve");
            act.trust(&Grant { key: did, name: values.text("name"), role, may_resolve })
                .map(|()| Saved::settled("Key saved."))
        })
    });
}

pub fn revoke(key: Key) {
    dialog::open(format!("Revoke {}", key.name.as_deref().unwrap_or("this key")), move || {
        let (did, form) = (key.did, Form::passing(Values::default()));
        let fields = (
            aside(
                "Anything new from this key will wait in quarantine. What it has written so far stands, unless you say otherwise.",
            ),
            form.tick("all", "Also take out everything that it has written"),
        );
        form.show("Revoke", fields, move |act, values| {
            act.revoke(did, !values.is_ticked("all")).map(|_| Saved::new("Key revoked."))
        })
    });
}
