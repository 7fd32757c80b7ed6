//! A record that an assistant suggests, described for the user who must judge it.

use leptos::prelude::*;
use priors_core::{
    View,
    diff::{self, FieldChange},
    kind_label,
    sketch::Sketch,
};
use serde_json::{Value, json};

use crate::{
    features::research::state,
    ui::{self, layout::facts, text},
};

/// The first of these that a sketch has is its headline.
const HEADLINE_FIELDS: [&str; 8] =
    ["claim", "text", "title", "reasons", "rationale", "reasoning", "reason", "note"];
/// The fields that name another record.
const LINK_FIELDS: [&str; 7] =
    ["thesis", "about", "hypothesis", "record", "part_of", "on", "decision"];
const UNLISTED_FIELDS: [&str; 3] = ["id", "side", "changes"];

pub struct Description {
    pub label: String,
    /// Whatever the label does not say.
    pub details: AnyView,
}

pub fn describe(view: &View, sketch: &Sketch) -> Description {
    let mut json = json!(sketch);
    let label = take_label(&mut json);
    let changes = changes(view, &json);
    let fields = json.as_object().into_iter().flatten();
    let facts = facts(fields.filter_map(|(key, value)| fact(view, key, value)));
    Description { label, details: (facts, changes).into_any() }
}

/// Takes the type and the headline out of `json`, so that they are not listed again.
fn take_label(json: &mut Value) -> String {
    let kind = json["type"].take();
    let kind = match json["side"].as_str() {
        Some(side) => format!("{} case", diff::label(&side.to_lowercase())),
        None => diff::label(kind_label(kind.as_str().unwrap_or_default())),
    };
    for key in HEADLINE_FIELDS {
        if let Value::String(headline) = json[key].take() {
            return format!("{kind}: {headline}");
        }
    }
    kind
}

/// For a sketch that corrects a record.
fn changes(view: &View, json: &Value) -> Option<AnyView> {
    let corrected = view.find(json["record"].as_str()?).ok()?;
    let changes = json["changes"].as_object()?;
    let fields = diff::fields(&corrected.record);
    let change = |(key, after): (&String, &Value)| {
        let before = fields.iter().filter(|field| field.key == *key);
        FieldChange {
            label: diff::label(key),
            before: before.map(|field| field.text.as_str()).collect(),
            after: diff::text(after),
        }
    };
    Some(ui::diff::changes(changes.iter().map(change).collect()))
}

fn fact(view: &View, key: &str, value: &Value) -> Option<(String, AnyView)> {
    let words = diff::text(value);
    if words.is_empty() || UNLISTED_FIELDS.contains(&key) {
        return None;
    }
    let label = if key == "invalidated_by" { "False if".into() } else { diff::label(key) };
    let linked = match value.as_str() {
        Some(name) if LINK_FIELDS.contains(&key) => view.find(name).ok(),
        _ => None,
    };
    let shown = match linked {
        Some(entry) => state::named(&entry),
        None => text::plain(&words),
    };
    Some((label, shown))
}
