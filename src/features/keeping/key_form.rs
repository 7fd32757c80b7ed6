//! Naming a key, giving it a role, and revoking it.

use std::collections::BTreeSet;

use leptos::prelude::*;
use priors_core::trust::{Grant, Key, Role};
use priors_core::{View, agents_kinds, kind_label, scope::Scope};

use crate::{
    app::app,
    ui::{
        dialog,
        forms::{Form, Values, name_of},
        fresh,
        layout::aside,
        toast::Saved,
    },
};

pub const ROLES: [(&str, &str); 3] =
    [("me", "One of my own devices"), ("agent", "My agent"), ("peer", "Someone else")];

/// What choosing a role means.
pub fn consequence(role: Option<Role>) -> &'static str {
    match role {
        Some(Role::Me) => {
            "Everything this key wrote counts as your own word, and so does every key that it \
             trusts."
        }
        Some(Role::Agent) => {
            "Its records count, marked as its own. Its changes to yours wait for you to accept \
             them."
        }
        Some(Role::Peer) => "Their history is read-only, and stays out of your figures.",
        None => "Its records wait in the inbox, outside every figure and search.",
    }
}

fn with_scope(start: Values, scope: &Scope) -> Values {
    let allowed = scope
        .theses
        .iter()
        .flatten()
        .map(ToString::to_string)
        .chain(scope.types.iter().flatten().cloned());
    allowed
        .fold(start, |values, name| values.with(&format!("allow:{name}"), "yes"))
        .maybe("some_theses", scope.theses.as_ref().map(|_| "yes"))
        .maybe("some_types", scope.types.as_ref().map(|_| "yes"))
        .with("methods", scope.methods.join("\n"))
}

fn scope_fields(form: Form) -> AnyView {
    let limit = |name: &'static str, label: &'static str, choices: Vec<(String, String)>| {
        let is_on = form.watch(name);
        let ticks = choices
            .into_iter()
            .map(|(key, label)| form.tick(&format!("allow:{key}"), label))
            .collect_view();
        view! {
            {form.tick(name, label)}
            <div
                class="inset ticks"
                role="group"
                aria-label=label
                hidden=move || is_on.with(String::is_empty)
            >
                {ticks}
            </div>
        }
    };
    let theses = app()
        .read(|view| view.theses())
        .into_iter()
        .map(|thesis| (thesis.id().to_string(), thesis.title.clone()));
    (
        limit("some_theses", "Only about some theses", theses.collect()),
        limit(
            "some_types",
            "Only some types of record",
            agents_kinds().map(|kind| (kind.into(), kind_label(kind).into())).collect(),
        ),
        form.area("methods", "Methods that it may vouch for", 1)
            .placeholder("allocation-rationale-review@1")
            .hint(
                "One a line. Whatever is outside these limits waits in quarantine, even if it is \
                 already here.",
            )
            .view(),
    )
        .into_any()
}

fn read_scope(view: &View, values: &Values) -> Scope {
    let is_allowed = |name: &dyn std::fmt::Display| values.is_ticked(&format!("allow:{name}"));
    let theses = view.theses().into_iter().filter(|thesis| is_allowed(&thesis.id()));
    // Copies of one thesis from two devices each have a first revision.
    let firsts: BTreeSet<_> = theses
        .flat_map(|thesis| {
            thesis.history.entries().iter().map(|entry| entry.record.identity()).collect::<Vec<_>>()
        })
        .collect();
    Scope {
        theses: values.is_ticked("some_theses").then(|| firsts.into_iter().collect()),
        types: values
            .is_ticked("some_types")
            .then(|| agents_kinds().filter(|kind| is_allowed(kind)).map(Into::into).collect()),
        methods: values.lines("methods"),
    }
}

pub fn open(key: Key) {
    dialog::open(if key.is_root { "Name this device" } else { "Whose key is this?" }, move || {
        let did = key.did;
        let start =
            Values::default().maybe("name", key.name.as_ref()).maybe("role", key.role.map(name_of));
        let form = Form::passing(
            with_scope(start, &key.scope).maybe("may_resolve", key.may_resolve.then_some("yes")),
        );
        let role = Memo::new(move |_| form.with(|values| values.choice::<Role>("role", "").ok()));
        let effects = fresh(move || {
            let may_resolve = (role.get() == Some(Role::Agent)).then(|| {
                (
                    form.tick("may_resolve", "It may resolve my hypotheses without asking"),
                    untrack(|| scope_fields(form)),
                )
            });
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
            let scope =
                if role == Role::Agent { read_scope(act.view(), values) } else { Scope::default() };
            act.trust(&Grant { key: did, name: values.text("name"), role, may_resolve, scope })
                .map(|()| Saved::settled("Key saved."))
        })
    });
}

pub fn revoke(key: Key) {
    dialog::open(format!("Revoke {}", key.name.as_deref().unwrap_or("this key")), move || {
        let (did, form) = (key.did, Form::passing(Values::default()));
        let fields = (
            aside(
                "Anything new from this key will wait in quarantine. What it has written so far \
                 stands, unless you say otherwise.",
            ),
            form.tick("all", "Also take out everything that it has written"),
        );
        form.show("Revoke", fields, move |act, values| {
            act.revoke(did, !values.is_ticked("all")).map(|_| Saved::new("Key revoked."))
        })
    });
}
