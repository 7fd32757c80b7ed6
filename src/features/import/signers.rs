//! The keys that signed a bundle, and whose the user says that each unknown one is.

use std::collections::BTreeMap;

use leptos::prelude::*;
use priors_core::{
    Act, Did, Refusal,
    bundle::Verified,
    intake::Signed,
    scope::Scope,
    trust::{Grant, Role},
};

use crate::{
    features::keeping::key_form,
    ui::{
        form::{Form, Input, Text, field, fields},
        format, fresh,
        layout::aside,
        nothing,
    },
};

const LATER: (Answer, &str) = (Answer::Later, "Decide later");
const EXPORTER_ANSWERS: [(Answer, &str); 4] = [
    (Answer::Role(Role::Me), "Yes, it is my journal"),
    (Answer::Role(Role::Agent), "No, it is from my agent"),
    (Answer::Role(Role::Peer), "No, someone shared it"),
    LATER,
];

/// Whose a key is.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Answer {
    #[default]
    Unanswered,
    Later,
    Role(Role),
}

impl Answer {
    fn role(self) -> Option<Role> {
        match self {
            Self::Role(role) => Some(role),
            Self::Unanswered | Self::Later => None,
        }
    }
}

impl Input for Answer {
    fn to_text(&self) -> String {
        match self {
            Self::Later => "later".into(),
            _ => self.role().to_text(),
        }
    }

    fn from_text(text: &str) -> Self {
        match text {
            "later" => Self::Later,
            _ => Option::<Role>::from_text(text).map_or(Self::Unanswered, Self::Role),
        }
    }
}

fields! {
    pub struct SignerFields {
        answers: BTreeMap<Did, Answer>,
        key_names: BTreeMap<Did, Text>,
    }
}

impl SignerFields {
    pub fn answer(&self, key: Did) -> Answer {
        self.answers.get(&key).copied().unwrap_or_default()
    }

    pub fn is_answered(&self, key: Did) -> bool {
        self.answer(key) != Answer::Unanswered
    }

    fn role(&self, key: Did) -> Option<Role> {
        self.answer(key).role()
    }

    /// The roles chosen so far. A key that the exporter, being the user, already knows keeps that
    /// role.
    pub fn grants(&self, act: &Act, bundle: &Verified) -> Result<Vec<Grant>, Refusal> {
        let exporter = bundle.exporter();
        let grant =
            |key: Did| self.grant(key, bundle).filter(|_| act.view().key(key).role.is_none());
        let mut grants: Vec<_> = grant(exporter).into_iter().collect();
        let others = bundle.signers().into_keys().filter(|key| *key != exporter);
        let mut others: Vec<_> = others.filter_map(grant).collect();
        if !others.is_empty() {
            let signers = act.signers(bundle, &grants)?;
            others.retain(|grant| {
                signers.iter().any(|signer| signer.needs_role && signer.key.did == grant.key)
            });
        }
        grants.extend(others);
        Ok(grants)
    }

    /// Whoever wrote with someone else is taken to be someone else too, unless the user says
    /// otherwise.
    fn grant(&self, key: Did, bundle: &Verified) -> Option<Grant> {
        let exporter = bundle.exporter();
        let (role, default_name) = match self.role(key) {
            Some(role) => (role, usual_name(role).to_owned()),
            None if !self.is_answered(key) && self.role(exporter) == Some(Role::Peer) => {
                (Role::Peer, format!("Key {}", key.short()))
            }
            None => return None,
        };
        let chosen = bundle.chosen_name(key).filter(|_| role == Role::Peer);
        let name =
            self.key_names.get(&key).and_then(Text::optional).or(chosen).unwrap_or(default_name);
        Some(Grant { key, role, name, may_resolve: false, scope: Scope::default() })
    }
}

fn usual_name(role: Role) -> &'static str {
    match role {
        Role::Me => "My other device",
        Role::Agent => "Research agent",
        Role::Peer => "A friend",
    }
}

/// Who wrote how much of it, with the question if they are new here.
pub fn signer(form: Form<SignerFields>, signed: &Signed, chosen: Option<String>) -> AnyView {
    let entries = format::count(signed.records, "entry", "entries");
    let did_what = if !signed.is_exporter {
        format!("wrote {entries}")
    } else if signed.records == 0 {
        "made this file".into()
    } else {
        format!("made this file and wrote {entries}")
    };
    let name = match &signed.key.name {
        Some(name) if !signed.needs_role => name.clone(),
        _ if signed.key.is_root => "This device".into(),
        _ => match &chosen {
            Some(name) => format!("Someone who goes by “{name}”"),
            None => "Another device or an agent".into(),
        },
    };
    let did = signed.key.did;
    let question =
        signed.needs_role.then(|| (question(form, signed), follow_up(form, did, chosen)));
    view! {
        <div class="form inset">
            <p>
                <b dir="auto">{name}</b> " " {did_what} "."
            </p>
            {question}
            {signed.needs_role.then(|| key_form::key_details(did))}
        </div>
    }
    .into_any()
}

fn question(form: Form<SignerFields>, signed: &Signed) -> AnyView {
    let answer = field!(form.answers).entry(signed.key.did);
    if signed.is_exporter {
        return answer.radios("Is this your journal?", EXPORTER_ANSWERS);
    }
    let legend = if signed.key.role == Some(Role::Peer) {
        "Who is this? Someone else, unless you say otherwise"
    } else {
        "Who is this?"
    };
    let roles = key_form::ROLES.map(|(role, label)| (Answer::Role(role), label));
    answer.radios(legend, roles.into_iter().chain([LATER]))
}

/// What the answer means, and a place to name the key.
fn follow_up(form: Form<SignerFields>, key: Did, chosen: Option<String>) -> AnyView {
    let answer = field!(form.answers).entry(key).watch();
    fresh(move || {
        let answer = answer.get();
        if answer == Answer::Unanswered {
            return nothing();
        }
        let name = answer.role().map(|role| {
            let usual =
                chosen.clone().filter(|_| role == Role::Peer).unwrap_or(usual_name(role).into());
            field!(form.key_names).entry(key).line("Call it").placeholder(usual).view()
        });
        (aside(key_form::consequence(answer.role())), name).into_any()
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_answer_is_read_back_from_its_text() {
        assert_eq!(Answer::Unanswered.to_text(), "");
        assert_eq!(Answer::from_text(""), Answer::Unanswered);
        for (answer, _) in EXPORTER_ANSWERS {
            assert_eq!(Answer::from_text(&answer.to_text()), answer);
        }
    }
}
