//! Saying how a record stands.

use leptos::prelude::*;
use priors_core::{
    Digest, Refusal,
    state::{State, StateChange},
};

use crate::ui::{
    dialog,
    form::{DraftKey, Form, Text, field, fields},
    fresh,
    toast::Saved,
};

const STATES: [(State, &str); 4] = [
    (State::Active, "I checked, and it stands"),
    (State::Disputed, "Disputed"),
    (State::Failed, "Failed"),
    (State::Expired, "Out of date"),
];

fields! {
    struct StateFields { state: Option<State>, reason: Text, settled_by: Text }
}

impl StateFields {
    fn read(&self) -> Result<StateChange, Refusal> {
        let state = self.state.ok_or(Refusal::Missing("a state"))?;
        let settled_by = if state == State::Disputed { self.settled_by.optional() } else { None };
        Ok(StateChange { state, reason: self.reason.trimmed(), settled_by })
    }
}

pub fn open(record: Digest) {
    dialog::open("How does it stand?", move || {
        let form = Form::with_draft(DraftKey::new("state").and(record), StateFields::default());
        let state = field!(form.state).watch();
        let settled_by = fresh(move || {
            (state.get() == Some(State::Disputed))
                .then(|| field!(form.settled_by).line("What would settle it?").view())
                .into_any()
        });
        let controls = (
            field!(form.state).radios("State", STATES),
            field!(form.reason).area("Why?", 2).view(),
            settled_by,
        );
        form.show("Save", controls, move |act, typed| {
            let change = typed.read()?;
            if change.state == State::Active {
                act.revalidate(record, change.reason)?;
            } else {
                act.change_state(record, &change)?;
            }
            Ok(Saved::new("Saved. How it stood before stays in its history."))
        })
    });
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;
    use crate::ui::form::from_draft;

    #[test]
    fn a_released_draft_opens_and_only_a_dispute_is_to_be_settled() {
        let mut typed: StateFields = from_draft(
            json!({ "state": "disputed", "reason": "Two sources ", "settled_by": "The filing" }),
        );
        let change = typed.read().unwrap();
        assert_eq!(change.state, State::Disputed);
        assert_eq!(change.reason, "Two sources");
        assert_eq!(change.settled_by.as_deref(), Some("The filing"));

        typed.state = Some(State::Failed);
        assert_eq!(typed.read().unwrap().settled_by, None);
        typed.state = None;
        assert_eq!(typed.read().err(), Some(Refusal::Missing("a state")));
    }
}
