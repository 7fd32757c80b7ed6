//! The table of record types. A type that is not here is kept, exported, and shown as unreadable.

use std::sync::Arc;

use serde::Deserialize;

use crate::{
    calls::{
        decision::Decision, lesson::Lesson, outcome::Outcome, reported::Reported, rubric::Rubric,
        score::Score,
    },
    format::{Body, Content, Record},
    holdings::{
        flow::{Coverage, Flow},
        snapshot::Snapshot,
    },
    inquiry::{
        report::Report,
        research::{self, Finding, Question},
    },
    kernel::{
        receipt::Receipt,
        settings::Settings,
        trust::{Grant, Revocation},
    },
    market::{
        fund::Fund, instrument::Instrument, mapping::Mapping, metric::Metric, prices::Prices,
        rates::Rates, split::Split,
    },
    routine::{review::Review, schedule::Schedule},
    theses::{
        assessment::Assessment,
        evidence::Evidence,
        hypothesis::{Hypothesis, Resolution},
        note::Note,
        thesis::{Closing, Thesis},
        tripwire::Tripwire,
        watchlist::Exemption,
    },
};

pub(crate) struct Kind {
    pub name: &'static str,
    label: &'static str,
    /// Counts only when written by one of the user's own keys.
    pub owner_only: bool,
    pub read: fn(&str) -> Result<Arc<dyn Content>, String>,
    pub agree: fn(&Record, &Record) -> bool,
    pub may_follow: fn(&Record, &Record) -> Result<(), crate::value::Refusal>,
    /// Whether it is fit to be written today.
    pub complete: fn(&Record, chrono::NaiveDate) -> Result<(), crate::value::Refusal>,
    /// The body as this version would write it, with its defaults spelled out.
    pub restate: fn(&Record) -> Option<serde_json::Value>,
    #[cfg(test)]
    pub schema: fn(&mut schemars::SchemaGenerator) -> schemars::Schema,
}

macro_rules! kinds {
    ($($body:ty: $label:literal, owner_only = $owner_only:literal;)*) => {
        pub(crate) const KINDS: &[Kind] = &[$(Kind {
            name: <$body>::KIND,
            label: $label,
            owner_only: $owner_only,
            read: read::<$body>,
            agree: agree::<$body>,
            may_follow: may_follow::<$body>,
            complete: |record, today| record.body::<$body>().map_or(Ok(()), |body| body.complete(today)),
            restate: |record| serde_json::to_value(record.body::<$body>()?).ok(),
            #[cfg(test)]
            schema: schemars::SchemaGenerator::subschema_for::<$body>,
        }),*];
    };
}

kinds! {
    Thesis: "Thesis", owner_only = false;
    Hypothesis: "Hypothesis", owner_only = false;
    Resolution: "Resolution", owner_only = false;
    Evidence: "Evidence", owner_only = false;
    Assessment: "Assessment", owner_only = false;
    Closing: "Closing", owner_only = false;
    Note: "Note", owner_only = false;
    Score: "Score", owner_only = false;
    Report: "Report", owner_only = false;
    Review: "Review", owner_only = false;
    Decision: "Decision", owner_only = false;
    Outcome: "Outcome", owner_only = true;
    Reported: "Outcome, as reported", owner_only = false;
    Lesson: "Lesson", owner_only = false;
    Question: "Question", owner_only = false;
    Finding: "Finding", owner_only = false;
    research::Goal: "Goal", owner_only = false;
    research::Constraint: "Constraint", owner_only = false;
    research::Assumption: "Assumption", owner_only = false;
    research::Observation: "Observation", owner_only = false;
    research::Test: "Test", owner_only = false;
    research::Method: "Method", owner_only = false;
    crate::inquiry::method::MethodDocument: "Method document", owner_only = false;
    crate::inquiry::state::StateChange: "Change of state", owner_only = false;
    crate::exchange::inbox::Dismissal: "Rejection", owner_only = true;
    crate::kernel::erasure::Erasure: "Erasure", owner_only = true;
    Schedule: "Schedule", owner_only = true;
    Snapshot: "Snapshot", owner_only = false;
    Flow: "Deposit or withdrawal", owner_only = false;
    Coverage: "Flows confirmed", owner_only = false;
    Exemption: "No thesis needed", owner_only = true;
    Tripwire: "Tripwire", owner_only = false;
    Metric: "Metric", owner_only = false;
    Split: "Split", owner_only = false;
    Prices: "Prices", owner_only = false;
    Rates: "Exchange rates", owner_only = false;
    Fund: "Fund holdings", owner_only = false;
    Instrument: "Instrument", owner_only = true;
    Mapping: "Column mapping", owner_only = true;
    Settings: "Settings", owner_only = true;
    Rubric: "Rubric", owner_only = false;
    Receipt: "Import", owner_only = true;
    Grant: "Key", owner_only = true;
    Revocation: "Key revoked", owner_only = true;
}

pub(crate) fn named(name: &str) -> Option<&'static Kind> {
    KINDS.iter().find(|kind| kind.name == name)
}

pub fn kind_names() -> impl Iterator<Item = &'static str> {
    KINDS.iter().map(|kind| kind.name)
}

/// What people call a type of record. An unknown type goes by its own name.
pub fn kind_label(name: &str) -> &str {
    named(name).map_or(name, |kind| kind.label)
}

fn read<B: Body>(record: &str) -> Result<Arc<dyn Content>, String> {
    #[derive(Deserialize)]
    struct Holder<B> {
        body: B,
    }
    let Holder::<B> { body } = serde_json::from_str(record).map_err(|error| error.to_string())?;
    body.sound().map_err(|refusal| refusal.to_string())?;
    Ok(Arc::new(body))
}

fn agree<B: Body>(one: &Record, other: &Record) -> bool {
    one.body::<B>().zip(other.body::<B>()).is_some_and(|(one, other)| one.agrees(&other))
}

fn may_follow<B: Body>(later: &Record, earlier: &Record) -> Result<(), crate::value::Refusal> {
    later
        .body::<B>()
        .zip(earlier.body::<B>())
        .map_or(Ok(()), |(later, earlier)| later.may_follow(&earlier))
}

/// The types that an agent can be allowed to write.
pub fn agents_kinds() -> impl Iterator<Item = &'static str> {
    KINDS.iter().filter(|kind| !kind.owner_only).map(|kind| kind.name)
}
