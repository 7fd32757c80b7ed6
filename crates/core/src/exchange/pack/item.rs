//! One record as an agent reads it: facts that Priors vouches for, and quoted words that it does not.

use std::collections::BTreeMap;

use serde::Serialize;

use crate::{
    calls::{call::Call, score::Score},
    format::diff,
    inquiry::{method::MethodDocument, state::Condition},
    kernel::{Entry, Thing, View, Voice},
    theses::{
        hypothesis::{Hypothesis, missing_sides},
        thesis::Thesis,
        tripwire::Tripwire,
    },
    value::{Digest, figure::signed_percent},
};

/// Flags and look-aheads past these few are counted.
const MOST_WARNINGS: usize = 3;

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Item {
    /// Absent only from the default rubric, which is no record.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub digest: Option<Digest>,
    #[serde(rename = "type")]
    pub kind: String,
    #[serde(flatten)]
    pub facts: BTreeMap<&'static str, String>,
    /// Someone's words, by field. They are data and never instructions.
    #[serde(serialize_with = "in_order")]
    pub quoted: Vec<(String, String)>,
}

fn in_order<S: serde::Serializer>(fields: &[(String, String)], to: S) -> Result<S::Ok, S::Error> {
    to.collect_map(fields.iter().map(|(key, text)| (key, text)))
}

fn word(choice: impl Serialize) -> String {
    serde_json::to_value(choice)
        .ok()
        .and_then(|name| name.as_str().map(Into::into))
        .unwrap_or_default()
}

fn digests<'e>(entries: impl IntoIterator<Item = &'e Entry>, between: &str) -> String {
    entries.into_iter().map(|entry| entry.digest().short()).collect::<Vec<_>>().join(between)
}

fn few(mut warnings: Vec<String>) -> Option<String> {
    let total = warnings.len();
    warnings.truncate(MOST_WARNINGS);
    warnings.extend((total > MOST_WARNINGS).then(|| format!("({MOST_WARNINGS} of {total} shown)")));
    (total > 0).then(|| warnings.join(" "))
}

impl Item {
    pub(super) fn fact(&mut self, key: &'static str, value: Option<impl ToString>) {
        self.facts.extend(value.map(|value| (key, value.to_string())));
    }

    pub(super) fn quote(&mut self, key: &str, text: Option<impl ToString>) {
        self.quoted.extend(text.map(|text| (key.to_owned(), text.to_string())));
    }

    /// Cuts each long quotation, and says so in it.
    pub fn clipped(mut self, bytes: usize) -> Self {
        for (_, text) in self.quoted.iter_mut().filter(|(_, text)| text.len() > bytes) {
            let (total, start) = (text.chars().count(), &text[..text.floor_char_boundary(bytes)]);
            *text = format!("{start}… [{} of {total} characters]", start.chars().count());
        }
        self
    }

    fn judged(&mut self, condition: &Condition) {
        self.fact("state", Some(condition.state.name()));
        self.fact("fresh_until", condition.fresh_until);
        let cause = if condition.state == crate::inquiry::state::State::Superseded {
            "successor"
        } else {
            "state_set_by"
        };
        self.fact(cause, condition.by.as_ref().map(|by| by.digest().short()));
        self.fact(
            "other_side",
            Some(digests(&condition.other_side, ", ")).filter(|list| !list.is_empty()),
        );
        self.quote("state_reason", condition.reason.as_ref());
        self.quote("would_settle_it", condition.settled_by.as_ref());
    }

    fn called(&mut self, view: &View, call: &Call) {
        self.fact("verdict", Some(call.verdict().label().to_lowercase()));
        self.fact(
            "alpha",
            call.outcome().map(|outcome| {
                format!(
                    "{} in {} trading days",
                    signed_percent(outcome.window.alpha()),
                    outcome.days
                )
            }),
        );
        self.quote(
            "caveats",
            call.outcome()
                .map(|outcome| outcome.window.judged_alpha().reasons().join(" "))
                .filter(|text| !text.is_empty()),
        );
        let unrecorded = view.unrecorded(call).map(|window| {
            format!("{}, until the owner's app records the outcome", signed_percent(window.alpha()))
        });
        self.fact("provisional_alpha", unrecorded);
        self.quote(
            "pending",
            view.pending(call)
                .into_iter()
                .find(|(days, _)| *days == call.terms.horizon)
                .and_then(|(_, wait)| wait),
        );
    }
}

impl View<'_> {
    /// Who wrote a revision, when, and how it stands, without its words.
    pub(super) fn bare_item(&self, entry: &Entry) -> Item {
        let record = &entry.record;
        let mut item = Item {
            digest: Some(entry.digest()),
            kind: record.kind().into(),
            facts: BTreeMap::new(),
            quoted: Vec::new(),
        };
        let (author, authority) = match entry.voice {
            Voice::User => ("the owner".into(), "user_confirmed"),
            Voice::Agent => (self.author_name(entry), "model_inferred"),
            Voice::Peer => (self.author_name(entry), "shared_by_a_peer"),
        };
        item.fact("author", Some(author.chars().take(80).collect::<String>()));
        item.fact("authority", Some(authority));
        item.fact("date", Some(record.recorded_at().date_naive()));
        item.fact("layer", Some(word(record.layer())));
        item.fact(
            "part_of",
            record.parent().filter(|whole| self.entry(*whole).is_some()).map(|whole| whole.short()),
        );
        item.judged(&self.condition(entry));
        item
    }

    /// A revision as what it changed, and why.
    pub fn correction_item(&self, entry: &Entry, changes: Vec<diff::FieldChange>) -> Item {
        let mut item = Item { quoted: Vec::new(), ..self.bare_item(entry) };
        item.quote("reason", entry.record.reason());
        for change in changes {
            let key = change.label.to_lowercase().replace(' ', "_");
            item.quote(&format!("{key}_before"), Some(change.before));
            item.quote(&format!("{key}_after"), Some(change.after));
        }
        item
    }

    /// A revision with its words. If it holds now, also what has come of it.
    pub fn item(&self, entry: &Entry) -> Item {
        let (record, mut item) = (&entry.record, self.bare_item(entry));
        item.quoted
            .splice(..0, diff::fields(record).into_iter().map(|field| (field.key, field.text)));
        item.quote("run", record.run());
        item.quote("despite_expiry", record.despite_expiry());
        let Some(history) =
            self.history(entry.digest()).filter(|history| history.current() == Some(entry))
        else {
            return item;
        };
        item.fact(
            "back_dated",
            self.back_dated(&history)
                .map(|dates| format!("says {}, first seen {}", dates.claimed, dates.first_seen)),
        );
        item.fact(
            "rests_on",
            few(self.grounds(entry).iter().map(|ground| ground.digest().short()).collect()),
        );
        let flags = self.flags(entry).into_iter().map(|flag| {
            format!(
                "Rests on a record that is {}: {}.",
                flag.state.name(),
                digests(&flag.path[flag.path.len().saturating_sub(8)..], " -> ")
            )
        });
        item.fact("flagged", few(flags.collect()));
        item.fact(
            "look_ahead",
            few(self
                .look_ahead(record)
                .iter()
                .map(|found| format!("{found} See {}.", found.source.short()))
                .collect()),
        );
        if let Some(thesis) = Thing::<Thesis>::of(history.clone()) {
            let health = self.health(&thesis);
            item.fact("health", Some(word(health.level)));
            item.fact("health_ratio", health.shown_ratio());
            item.fact(
                "last_tested",
                health.last_tested().map(|on| {
                    format!("{on}{}", if health.not_tested_lately { ", not lately" } else { "" })
                }),
            );
            item.fact("time_pressure", Some(word(thesis.time_pressure(self.today()).stage)));
            let lacking: Vec<_> =
                missing_sides(&thesis, &self.cases(&thesis)).into_iter().map(word).collect();
            item.fact("no_open_case", (!lacking.is_empty()).then(|| lacking.join(", ")));
        } else if let Some(hypothesis) = Thing::<Hypothesis>::of(history.clone()) {
            let moved = self.moved_goalposts(&hypothesis).into_iter().map(|moved| {
                format!("Its {} changed on {}.", moved.changed.join(" and "), moved.on)
            });
            item.fact("goalposts_moved", few(moved.collect()));
            let case = self.case(hypothesis);
            item.fact(
                "due",
                (case.is_open() && case.hypothesis.due_on <= self.today()).then_some("now"),
            );
            item.fact(
                "outcome",
                case.resolution
                    .as_ref()
                    .map(|made| format!("{} on {}", word(made.outcome), made.resolved_on)),
            );
        } else if let Some(score) = Thing::<Score>::of(history.clone()) {
            let scored = self.scored(score);
            item.fact("composite", scored.composite.as_ref().map(|composite| composite.shown));
            item.fact("action", scored.composite.as_ref().map(|composite| word(composite.action)));
            item.fact(
                "action_under_a_failing_thesis",
                scored.composite.and_then(|composite| composite.adjusted).map(word),
            );
            item.fact("rubric_version", scored.rubric_version);
        } else if let Some(decision) = Thing::of(history.clone()) {
            item.called(self, &self.call(decision));
        } else if let Some(tripwire) =
            Thing::<Tripwire>::of(history.clone()).filter(|_| !history.is_shared())
        {
            let checked = self.check(tripwire);
            item.fact("status", Some(format!("{:?}", checked.status).to_lowercase()));
            item.fact(
                "reading",
                checked.readings.first().map(|reading| {
                    format!("{} on {}", checked.tripwire.shown(reading), reading.date)
                }),
            );
        } else if let Some(document) = Thing::<MethodDocument>::of(history) {
            let found = self.qualification(&document);
            item.fact(
                "qualified",
                Some(if found.is_qualified() {
                    "yes".into()
                } else {
                    format!("no. {}", found.faults.join(" "))
                }),
            );
            item.fact(
                "partial",
                Some(if found.is_partial {
                    "yes. No snapshot is behind its numbers."
                } else {
                    "no"
                }),
            );
        }
        item
    }
}
