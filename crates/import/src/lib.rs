//! Other people's files as values that the journal can record: bytes in, values out.
//!
//! The user never names the format. A file is recognised by what is in it, and where it could be
//! read in two ways it is refused with a [`Question`], because a silent misread is the worst fault.

mod date;
mod error;
mod number;
mod table;

pub mod positions;
pub mod report;
pub mod yaml;

use priors_core::bundle::{self, Verified};
use serde::{Deserialize, Serialize};

pub use date::DateOrder;
pub use error::{Error, LeftOut, Problem, Question};
pub use number::DecimalMark;

const MEGABYTE: usize = 1 << 20;
/// The largest file that is read at all.
pub const LARGEST_BUNDLE: usize = 256 * MEGABYTE;
const LARGEST_OTHER: usize = 32 * MEGABYTE;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum Reading {
    Bundle(Verified),
    Theses(yaml::Theses),
    Positions(positions::Positions),
}

/// The user's answers to earlier questions about a file.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Answers {
    pub decimal_mark: Option<DecimalMark>,
    pub date_order: Option<DateOrder>,
}

/// `name` only suggests what the content lacks, and picks the message when nothing fits.
pub fn read(name: &str, bytes: &[u8], answers: &Answers) -> Result<Reading, Error> {
    within_limit(bytes.len(), LARGEST_BUNDLE)?;
    let text = decode(bytes);
    let text = without_fence(&text);
    let ends_with = |ending: &str| name.to_lowercase().ends_with(ending);
    if text.trim().is_empty() {
        return Err(Error::Empty);
    }
    if text.trim_start().starts_with('{') && !yaml::is_named(name) || ends_with(".json") {
        return bundle::verify(text.as_bytes())
            .map(Reading::Bundle)
            .map_err(|e| Error::Bundle(e.to_string()));
    }
    within_limit(bytes.len(), LARGEST_OTHER)?;
    if let Some(kind) = foreign_format(bytes) {
        return Err(Error::Unsupported(kind.into()));
    }
    if yaml::is_named(name) || yaml::looks_like(text) {
        return yaml::read(text, answers).map(Reading::Theses);
    }
    positions::read(&table::Table::parse(text)?, name, answers).map(Reading::Positions)
}

pub fn within_limit(size: usize, limit: usize) -> Result<(), Error> {
    if size > limit { Err(Error::TooLarge(limit / MEGABYTE)) } else { Ok(()) }
}

fn decode(bytes: &[u8]) -> std::borrow::Cow<'_, str> {
    let mut detector = chardetng::EncodingDetector::new();
    detector.feed(bytes, true);
    detector.guess(None, true).decode(bytes).0
}

/// Text copied from a chat often comes inside a Markdown code fence.
fn without_fence(text: &str) -> &str {
    let inside = text.trim().strip_prefix("```").and_then(|rest| rest.strip_suffix("```"));
    inside.and_then(|inside| inside.split_once('\n')).map_or(text, |(_language, code)| code)
}

fn foreign_format(bytes: &[u8]) -> Option<&'static str> {
    let signatures: [(&[u8], &str); 4] = [
        (b"PK\x03\x04", "a spreadsheet or an archive"),
        (b"\xd0\xcf\x11\xe0", "a spreadsheet in the old Excel format"),
        (b"%PDF", "a PDF"),
        (b"OFXHEADER", "an OFX statement"),
    ];
    signatures.into_iter().find(|(start, _)| bytes.starts_with(start)).map(|(_, kind)| kind)
}
