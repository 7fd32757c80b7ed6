//! Telling a bundle from other files, and saying in plain words where its text is broken.

use std::sync::Arc;

use serde::{Deserialize, de::Error as _};
use serde_json::Value;

use super::{FORMAT, Fault};
use crate::{
    format::{
        File, Record,
        seal::{BadSeal, Seal},
    },
    value::{Did, Digest, Instant, json},
};

const FAMILY: &str = "priors-bundle/";

/// Whether a file is a bundle or what is left of one, wherever it is damaged. Text in a code fence
/// is not.
pub fn resembles(bytes: &[u8]) -> bool {
    let text = without_byte_order_mark(bytes).trim_ascii_start();
    let names_the_format = text.starts_with(b"{") && contains(text, &format!("\"{FAMILY}"));
    names_the_format || (!text.starts_with(b"```") && has_seals(text))
}

fn has_seals(bytes: &[u8]) -> bool {
    let has_member = |key: &str, start: &str| {
        ["", " "].iter().any(|space| contains(bytes, &format!("\"{key}\":{space}{start}")))
    };
    has_member("proofValue", "\"z") && has_member("records", "[")
}

fn contains(bytes: &[u8], text: &str) -> bool {
    memchr::memmem::find(bytes, text.as_bytes()).is_some()
}

fn without_byte_order_mark(bytes: &[u8]) -> &[u8] {
    bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(bytes)
}

pub(super) struct Parsed {
    /// Without its records, its seals and the content of its files.
    pub bundle: Value,
    pub records: Vec<Arc<Record>>,
    /// Each one's signature holds.
    pub seals: Vec<Arc<Seal>>,
    /// Or the name of one that does not match it.
    pub files: Result<Vec<File>, String>,
}

pub(super) fn parse(bytes: &[u8]) -> Result<Parsed, Fault> {
    let bytes = without_byte_order_mark(bytes);
    if bytes.trim_ascii().is_empty() {
        return Err(Fault::Empty);
    }
    refuse_other_json(bytes)?;

    let mut records = Vec::new();
    let mut malformed = None;
    let mut take = |value: Value| {
        if malformed.is_some() {
            return;
        }
        match Record::from_value(&value) {
            Ok(record) => records.push(Arc::new(record)),
            Err(error) => malformed = Some(bad_key(&value).unwrap_or(error)),
        }
    };
    let mut seals = Ok(Vec::new());
    let mut take_seal = |value: Value| {
        let Ok(sound) = &mut seals else { return };
        match Seal::verify(&value) {
            Ok(seal) => sound.push(Arc::new(seal)),
            Err(BadSeal::Proof(proof)) => seals = Err(Fault::Seal(sound.len() + 1, proof)),
            Err(BadSeal::Shape) => seals = Err(Fault::SealShape(sound.len() + 1)),
        }
    };
    let mut files = Ok(Vec::new());
    let mut take_file = |name: &str, content: Value| {
        let Ok(sound) = &mut files else { return };
        match content.as_str().and_then(File::from_base64) {
            Some(file) if name.parse().ok() == Some(file.digest()) => sound.push(file),
            _ => files = Err(name.into()),
        }
    };
    let streams = json::Streams {
        lists: [("records", &mut take), ("seals", &mut take_seal)],
        members: ("files", &mut take_file),
    };
    let bundle = json::parse_streaming(bytes, streams).map_err(broken)?;
    let format = bundle["format"].as_str().unwrap_or_default();
    if format != FORMAT {
        return Err(Fault::Newer(format.into()));
    }
    if !bundle["records"].is_array() {
        return Err(Fault::Shape("records"));
    }
    if let Some(error) = malformed {
        return Err(Fault::Record(records.len() + 1, error));
    }
    if !bundle["seals"].is_array() {
        return Err(Fault::Shape("seals"));
    }
    Ok(Parsed { bundle, records, seals: seals?, files })
}

/// A tree of JSON takes many times the memory of its text, so none is built of another kind of file.
fn refuse_other_json(bytes: &[u8]) -> Result<(), Fault> {
    let opens_as_one = bytes.starts_with(format!(r#"{{"format":"{FAMILY}"#).as_bytes());
    if opens_as_one || json::has_member(bytes, "format", FAMILY).map_err(broken)? {
        Ok(())
    } else if has_seals(bytes) {
        Err(Fault::Shape("format"))
    } else {
        Err(Fault::NotABundle)
    }
}

fn broken(error: serde_json::Error) -> Fault {
    if error.is_eof() {
        Fault::CutOff { line: error.line(), column: error.column() }
    } else {
        Fault::Json(error)
    }
}

pub(super) fn describe(error: &serde_json::Error) -> String {
    let place = format!("line {}, column {}", error.line(), error.column());
    if error.is_data() {
        // These are the strict reader's own words.
        format!("the bundle is damaged, or was written wrongly: {error}")
    } else if error.to_string().starts_with("recursion limit") {
        format!("the file is nested past the recursion limit of 127 levels, at {place}")
    } else {
        format!("the file is damaged at {place}, where it is not valid JSON")
    }
}

/// Names the key of a record's envelope that cannot be read, which the parser does not.
fn bad_key(record: &Value) -> Option<serde_json::Error> {
    let is_link =
        |link: &Value| link["rel"].is_string() && Digest::deserialize(&link["to"]).is_ok();
    let keys = [
        ("type", record["type"].is_string()),
        ("author", Did::deserialize(&record["author"]).is_ok()),
        ("recorded_at", Instant::deserialize(&record["recorded_at"]).is_ok()),
        ("salt", record["salt"].is_string()),
        ("body", record.get("body").is_some()),
        ("original", Option::<Digest>::deserialize(&record["original"]).is_ok()),
        ("supersedes", Option::<Vec<Digest>>::deserialize(&record["supersedes"]).is_ok()),
        ("links", record["links"].as_array().into_iter().flatten().all(is_link)),
    ];
    let (key, _) = keys.into_iter().find(|(_, is_sound)| !is_sound)?;
    Some(serde_json::Error::custom(format!("its \"{key}\" is missing or cannot be read")))
}
