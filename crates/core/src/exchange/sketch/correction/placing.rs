//! Correcting the links and times of evidence and research, by the names that a sketch gives them.

use serde_json::{Value, json};

use super::{as_text, set, texts};
use crate::{
    exchange::sketch::values::{date, instant},
    format::{Draft, Record, Rel},
    inquiry::research::{self, Test},
    kernel::Act,
    theses::evidence::Evidence,
    value::{Digest, Refusal, refusal::ensure},
};

const RESEARCH_LINKS: [Rel; 5] =
    [Rel::PartOf, Rel::DerivedFrom, Rel::Supports, Rel::Contradicts, Rel::TestedBy];

/// Makes the change in `json`, which is a copy of `record`. Gives false if `key` is no link or time
/// of such a record.
pub(super) fn change(
    act: &Act,
    record: &Record,
    json: &mut Value,
    key: &str,
    value: &Value,
) -> Result<bool, Refusal> {
    let is_evidence = record.is::<Evidence>();
    if !is_evidence && !research::KINDS.contains(&record.kind()) {
        return Ok(false);
    }
    let text = (!value.is_null()).then(|| as_text(value));
    match key {
        "about" if is_evidence => {
            let name = text.ok_or(Refusal::Missing("a thesis or a hypothesis"))?;
            let parent = act.evidence_parent(record, act.view().find(&name)?.digest())?;
            relink(json, Rel::PartOf, vec![parent]);
        }
        "observed_at" => set(json, key, json!(text.map(|text| instant(&text, key)).transpose()?)),
        "effective_from" | "effective_until" => {
            text.as_ref().map(|text| date(text, key)).transpose()?;
            set(&mut json["effective"], key.trim_start_matches("effective_"), json!(text));
        }
        _ => {
            let links = if is_evidence { &[Rel::DerivedFrom][..] } else { &RESEARCH_LINKS };
            let Some(&rel) = links.iter().find(|rel| rel.name() == key) else { return Ok(false) };
            relink(json, rel, targets(act, record, rel, value)?);
        }
    }
    Ok(true)
}

fn relink(json: &mut Value, rel: Rel, to: Vec<Digest>) {
    *json = Draft::of_value(json.take()).relink(rel, to).record;
}

fn targets(act: &Act, record: &Record, rel: Rel, value: &Value) -> Result<Vec<Digest>, Refusal> {
    let names = if value.is_null() { Some(Vec::new()) } else { texts(value) };
    let names =
        names.ok_or_else(|| Refusal::invalid(format!("\"{}\" names records.", rel.name())))?;
    ensure(rel != Rel::PartOf || names.len() <= 1, "A record is part of only one other.")?;
    names.iter().map(|name| target(act, record, rel, name)).collect()
}

fn target(act: &Act, record: &Record, rel: Rel, name: &str) -> Result<Digest, Refusal> {
    // A link that is there already can stay, even if what it names is not here.
    if let Some(kept) = record.linked(rel).find(|to| to.to_string() == name) {
        return Ok(kept);
    }
    let view = act.view();
    let found = if rel == Rel::TestedBy { view.find_one::<Test>(name)? } else { view.find(name)? };
    ensure(found.record.identity() != record.identity(), "A record cannot link to itself.")?;
    if rel == Rel::PartOf {
        act.open_to_parts(found.digest())?;
    }
    Ok(found.digest())
}
