//! Any record as labelled text, and the word-level difference between two revisions.

use std::time::Duration;

use serde_json::Value;
use similar::{ChangeTag, TextDiff};

use crate::{format::Record, record_types};

/// Past this, the diff is still correct, but no longer the shortest.
const PATIENCE: Duration = Duration::from_millis(200);

/// Keys in the order in which they read best, with their labels. Other keys follow, as spelled.
const LABELS: [(&str, &str); 34] = [
    ("title", "Title"),
    ("name", "Name"),
    ("symbol", "Symbol"),
    ("account", "Account"),
    ("date", "Date"),
    ("claim", "Claim"),
    ("text", "Text"),
    ("narrative", "Narrative"),
    ("rating", "Rating"),
    ("decided_on", "Decided"),
    ("reasoning", "Reasoning"),
    ("outcome", "Outcome"),
    ("label", "Assessment"),
    ("side", "Side"),
    ("invalidated_by", "Wrong if"),
    ("due_on", "Due"),
    ("probability", "Probability"),
    ("status", "Status"),
    ("symbols", "Symbols"),
    ("started_on", "Started"),
    ("horizon", "Horizon"),
    ("assumptions", "Assumptions"),
    ("review_when", "Review when"),
    ("wrong_if", "Wrong if"),
    ("notes", "Notes"),
    ("slug", "Short name"),
    ("quantity", "Quantity"),
    ("price", "Price"),
    ("value", "Value"),
    ("positions", "Positions"),
    ("cash", "Cash"),
    ("from", "From"),
    ("to", "To"),
    ("source", "Source"),
];

#[derive(Clone, Debug, PartialEq)]
pub struct Field {
    pub key: String,
    pub label: String,
    pub text: String,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Piece {
    Same(String),
    Removed(String),
    Added(String),
}

#[derive(Clone, Debug, PartialEq)]
pub struct FieldChange {
    pub label: String,
    pub before: String,
    pub after: String,
}

fn rank(key: &str) -> usize {
    LABELS.iter().position(|(known, _)| *known == key).unwrap_or(LABELS.len())
}

/// A JSON key as words.
pub fn label(key: &str) -> String {
    let spaced = key.replace('_', " ");
    let mut letters = spaced.chars();
    let capitalised = letters.next().into_iter().flat_map(char::to_uppercase).chain(letters);
    LABELS.get(rank(key)).map_or_else(|| capitalised.collect(), |(_, label)| (*label).into())
}

pub fn text(value: &Value) -> String {
    match value {
        Value::Null => String::new(),
        Value::Bool(yes) => if *yes { "yes" } else { "no" }.into(),
        Value::Number(number) => number.to_string(),
        Value::String(text) => text.clone(),
        Value::Array(items) => items.iter().map(text).collect::<Vec<_>>().join("\n"),
        Value::Object(keys) => {
            let mut parts: Vec<_> = keys.iter().collect();
            parts.sort_by_key(|(key, _)| (*key != "symbol", rank(key)));
            let part = |(key, value): (&String, &Value)| match key.as_str() {
                "symbol" | "name" | "title" | "role" | "type" | "url" | "label" => text(value),
                _ => format!("{}: {}", key.replace('_', " "), text(value)),
            };
            parts.into_iter().map(part).collect::<Vec<_>>().join(" · ")
        }
    }
}

/// What a record says, whether or not its type is known.
pub fn fields(record: &Record) -> Vec<Field> {
    if record.is_erased() {
        return vec![Field { key: "erased".into(), label: "Erased".into(), text: "yes".into() }];
    }
    let mut value = record.value();
    // One writer leaves a default out and another spells it, and that is no difference.
    let restated = record_types::codec(record.kind()).and_then(|codec| (codec.restate)(record));
    if let (Some(body), Some(Value::Object(restated))) = (value["body"].as_object_mut(), restated) {
        restated.into_iter().for_each(|(key, default)| _ = body.entry(key).or_insert(default));
    }
    let mut keys: Vec<(&str, &Value)> = match &value["body"] {
        Value::Object(body) => body.iter().map(|(key, value)| (key.as_str(), value)).collect(),
        other => vec![("body", other)],
    };
    keys.sort_by_key(|(key, _)| rank(key));
    let beside = ["source", "withdrawn"].into_iter().filter_map(|key| Some((key, value.get(key)?)));
    // The file that a revision was imported from is not part of what it says.
    keys.extend(beside.filter(|(_, value)| value["type"] != "file"));
    let field =
        |(key, value): (&str, _)| Field { key: key.into(), label: label(key), text: text(value) };
    keys.into_iter().map(field).filter(|field| !field.text.is_empty()).collect()
}

/// What a revision with `body` would change in `before`.
pub fn proposed<B: crate::format::Body>(before: &Record, body: &B) -> Vec<FieldChange> {
    let mut after = before.value();
    after["body"] = serde_json::to_value(body).unwrap_or_default();
    Record::from_value(&after).map_or_else(|_| Vec::new(), |after| between(before, &after))
}

/// The fields in which two revisions differ.
pub fn between(before: &Record, after: &Record) -> Vec<FieldChange> {
    let (before, after) = (fields(before), fields(after));
    let text_of = |fields: &[Field], key: &str| {
        fields
            .iter()
            .filter(|field| field.key == key)
            .map(|field| field.text.as_str())
            .collect::<String>()
    };
    let dropped = before.iter().filter(|old| !after.iter().any(|new| new.key == old.key));
    let changes = after.iter().chain(dropped).map(|field| FieldChange {
        label: field.label.clone(),
        before: text_of(&before, &field.key),
        after: text_of(&after, &field.key),
    });
    changes.filter(|change| change.before != change.after).collect()
}

impl FieldChange {
    /// Word by word, with each run of changed words as one removal and one addition.
    pub fn pieces(&self) -> Vec<Piece> {
        let (before, after) = (words(&self.before), words(&self.after));
        let diff = TextDiff::configure().timeout(PATIENCE).diff_slices(&before, &after);
        let mut pieces = Vec::new();
        let [mut same, mut removed, mut added] = [const { String::new() }; 3];
        for change in diff.iter_all_changes() {
            if change.tag() == ChangeTag::Equal {
                same += change.value();
                continue;
            }
            // A lone space between two changes belongs to both.
            if same == " " && !removed.is_empty() && !added.is_empty() {
                removed += &same;
                added += &same;
                same.clear();
            } else if !same.is_empty() {
                flush(&mut pieces, [&mut removed, &mut added, &mut same]);
            }
            *(if change.tag() == ChangeTag::Delete { &mut removed } else { &mut added }) +=
                change.value();
        }
        flush(&mut pieces, [&mut removed, &mut added, &mut same]);
        pieces
    }
}

fn flush(pieces: &mut Vec<Piece>, texts: [&mut String; 3]) {
    let kinds: [fn(String) -> Piece; 3] = [Piece::Removed, Piece::Added, Piece::Same];
    let filled = kinds.into_iter().zip(texts).filter(|(_, text)| !text.is_empty());
    pieces.extend(filled.map(|(piece, text)| piece(std::mem::take(text))));
}

/// Runs of letters and digits, whole numbers and dates, and every other character alone. Scripts
/// that are written without spaces go character by character.
fn words(text: &str) -> Vec<&str> {
    let digit_at = |at: usize| text.as_bytes().get(at).is_some_and(u8::is_ascii_digit);
    let joins = |&(at, c): &(usize, char)| match c {
        '.' | ',' | '-' | ':' => at > 0 && digit_at(at - 1) && digit_at(at + 1),
        _ => c.is_alphanumeric() && !('\u{2e80}'..='\u{9fff}').contains(&c),
    };
    let chars: Vec<_> = text.char_indices().collect();
    let word =
        |run: &[(usize, char)]| &text[run[0].0..][..run.iter().map(|(_, c)| c.len_utf8()).sum()];
    chars.chunk_by(|one, next| joins(one) && joins(next)).map(word).collect()
}

#[cfg(test)]
mod tests {
    use super::{Piece::*, *};

    fn pieces(before: &str, after: &str) -> Vec<Piece> {
        FieldChange { label: String::new(), before: before.into(), after: after.into() }.pieces()
    }

    #[test]
    fn neighbouring_changed_words_are_one_change() {
        let expected = [
            Same("It is a ".into()),
            Removed("lasting tilt".into()),
            Added("passing phase".into()),
            Same(".".into()),
        ];
        assert_eq!(pieces("It is a lasting tilt.", "It is a passing phase."), expected);
    }

    #[test]
    fn a_number_changes_as_a_whole() {
        let expected = [Removed("12-18".into()), Added("12".into()), Same(" months.".into())];
        assert_eq!(pieces("12-18 months.", "12 months."), expected);
    }

    #[test]
    fn chinese_is_compared_character_by_character() {
        let expected = [Same("需求".into()), Removed("强".into()), Added("弱".into())];
        assert_eq!(pieces("需求强", "需求弱"), expected);
    }
}
