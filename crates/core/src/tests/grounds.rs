//! Bad news reaches whatever rests on it, and a call is judged on what really happened.

mod flags;
mod model;
mod outcomes;

use super::desk::*;
use crate::{
    research::{Assumption, Finding, Test},
    state::{State, StateChange},
    *,
};

fn assumption(text: &str) -> Assumption {
    Assumption { text: text.into() }
}

fn finding(text: &str) -> Finding {
    Finding { text: text.into() }
}

fn trial(decided_at: Option<&str>) -> Test {
    Test { text: "A trade".into(), decided_at: decided_at.map(Into::into) }
}

fn published(at: &str) -> Source {
    Source { kind: "news".into(), published_at: Some(at.into()), ..Source::default() }
}

fn derive<B: Body>(me: &mut Desk, body: &B, from: &[Digest]) -> Digest {
    me.write(|act| act.add(Draft::new(body)?.link(Rel::DerivedFrom, from.iter().copied())))
}

fn fail(me: &mut Desk, record: Digest) -> Digest {
    let change = StateChange { state: State::Failed, reason: "Wrong".into(), settled_by: None };
    me.write(|act| act.change_state(record, &change))
}
