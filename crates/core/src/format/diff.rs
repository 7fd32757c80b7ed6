//! Any record as labelled text, and the word-level difference between two revisions.

use std::{
    collections::{BTreeMap, BTreeSet},
    mem::take,
    time::Duration,
};

use serde_json::{Value, json};
use similar::{ChangeTag, TextDiff};

use crate::{
    format::{Body, Record},
    record_types,
    value::Digest,
};

/// Past this, the diff is still correct, but no longer the shortest.
const DIFF_TIMEOUT: Duration = Duration::from_millis(200);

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

/// The keys beside the body that say when it holds, with their labels.
const TIMES: [(&str, &str); 2] = [("effective", "Holds"), ("observed_at", "Observed")];

/// One key of a record, as labelled text.
#[derive(Clone, Debug, PartialEq)]
pub struct Field {
    pub key: String,
    pub label: String,
    pub text: String,
}

/// A stretch of text in a difference.
#[derive(Clone, Debug, PartialEq)]
pub enum Piece {
    Same(String),
    Removed(String),
    Added(String),
}

/// A field whose text differs between two revisions.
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
    if let Some((_, label)) = LABELS.iter().find(|(known, _)| *known == key) {
        return (*label).into();
    }
    let spaced = key.replace('_', " ");
    let mut letters = spaced.chars();
    match letters.next() {
        Some(first) => first.to_uppercase().chain(letters).collect(),
        None => String::new(),
    }
}

/// A JSON value as words.
pub fn text(value: &Value) -> String {
    match value {
        Value::Null => String::new(),
        Value::Bool(true) => "yes".into(),
        Value::Bool(false) => "no".into(),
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

/// The record's JSON with its body's defaults spelled out. One writer leaves a default out and
/// another spells it, and that is no difference.
pub(crate) fn with_defaults(record: &Record) -> Value {
    let mut value = record.value();
    let restated = record_types::codec(record.kind()).and_then(|codec| (codec.restate)(record));
    if let (Some(body), Some(Value::Object(restated))) = (value["body"].as_object_mut(), restated) {
        for (key, default) in restated {
            body.entry(key).or_insert(default);
        }
    }
    value
}

/// What a record says, whether or not its type is known.
pub fn fields(record: &Record) -> Vec<Field> {
    if record.is_erased() {
        return vec![Field { key: "erased".into(), label: "Erased".into(), text: "yes".into() }];
    }
    let value = with_defaults(record);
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
pub fn proposed<B: Body>(before: &Record, body: &B) -> Vec<FieldChange> {
    let mut after = before.value();
    after["body"] = serde_json::to_value(body).unwrap_or_default();
    Record::from_value(&after).map_or_else(|_| Vec::new(), |after| between(before, &after))
}

/// The fields in which two revisions differ.
pub fn between(before: &Record, after: &Record) -> Vec<FieldChange> {
    let before = fields(before);
    let after = fields(after);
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

fn time(record: &Record, key: &str) -> String {
    text(&record.optional::<Value>(key).unwrap_or_default())
}

/// The times in which two revisions differ.
pub(crate) fn times_between(before: &Record, after: &Record) -> Vec<FieldChange> {
    let changes = TIMES.into_iter().map(|(key, label)| FieldChange {
        label: label.into(),
        before: time(before, key),
        after: time(after, key),
    });
    changes.filter(|change| change.before != change.after).collect()
}

/// Whether two revisions have the same wording, links and times.
pub(crate) fn says_the_same(one: &Record, other: &Record) -> bool {
    substance(one) == substance(other)
}

fn substance(record: &Record) -> Digest {
    **record.substance.get_or_init(|| {
        let mut wording = BTreeMap::<String, String>::new();
        for field in fields(record) {
            wording.entry(field.key).or_default().push_str(&field.text);
        }
        let links: BTreeSet<_> = record.links().collect();
        let times = TIMES.map(|(key, _)| time(record, key));
        Box::new(Digest::of(json!([wording, links, times]).to_string()))
    })
}

impl FieldChange {
    /// Word by word, with each run of changed words as one removal and one addition.
    pub fn pieces(&self) -> Vec<Piece> {
        let before = words(&self.before);
        let after = words(&self.after);
        let diff = TextDiff::configure().timeout(DIFF_TIMEOUT).diff_slices(&before, &after);
        let mut runs = Runs::default();
        for change in diff.iter_all_changes() {
            match change.tag() {
                ChangeTag::Equal => runs.keep(change.value()),
                ChangeTag::Delete => runs.remove(change.value()),
                ChangeTag::Insert => runs.add(change.value()),
            }
        }
        runs.flush();
        runs.pieces
    }
}

/// Joins words into pieces. The run in hand is a removal, an addition and the unchanged text after
/// them, any of which may be empty.
#[derive(Default)]
struct Runs {
    pieces: Vec<Piece>,
    removed: String,
    added: String,
    same: String,
}

impl Runs {
    fn keep(&mut self, word: &str) {
        self.same += word;
    }

    fn remove(&mut self, word: &str) {
        self.before_change();
        self.removed += word;
    }

    fn add(&mut self, word: &str) {
        self.before_change();
        self.added += word;
    }

    /// Unchanged text ends a run, except that a lone space between two changes belongs to both.
    fn before_change(&mut self) {
        if self.same == " " && !self.removed.is_empty() && !self.added.is_empty() {
            self.removed.push(' ');
            self.added.push(' ');
            self.same.clear();
        } else if !self.same.is_empty() {
            self.flush();
        }
    }

    fn flush(&mut self) {
        if !self.removed.is_empty() {
            self.pieces.push(Piece::Removed(take(&mut self.removed)));
        }
        if !self.added.is_empty() {
            self.pieces.push(Piece::Added(take(&mut self.added)));
        }
        if !self.same.is_empty() {
            self.pieces.push(Piece::Same(take(&mut self.same)));
        }
    }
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
    let word = |run: &[(usize, char)]| {
        let (start, _) = run[0];
        let (last_at, last) = run[run.len() - 1];
        &text[start..last_at + last.len_utf8()]
    };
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
