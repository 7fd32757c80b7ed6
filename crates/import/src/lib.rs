//! Other people's files as values that the journal can record: bytes in, values out.
//!
//! The user never names the format. A file is recognised by what is in it, and where it could be
//! read in two ways it is refused with a [`Question`], because a silent misread is the worst fault.

mod date;
mod error;
mod number;
mod ofx;
mod sectioned;
mod statement;
mod table;

pub mod activity;
pub mod agent;
pub mod encrypted;
pub mod fund;
pub mod positions;
pub mod prices;
pub mod rates;
pub mod reply;
pub mod report;
pub mod service;
pub mod yaml;

use std::borrow::Cow;

use priors_core::{
    bundle::{self, Verified},
    mapping::Mapping,
};
use serde::{Deserialize, Serialize};

pub use date::DateOrder;
pub use error::{Error, LeftOut, Problem, Question};
pub use number::DecimalMark;
pub use statement::Statement;
pub use table::{Layout, MEANINGS};

use crate::table::Grid;

const MEGABYTE: usize = 1 << 20;
/// The largest file that is read at all.
pub const LARGEST_BUNDLE: usize = 512 * MEGABYTE;
const LARGEST_OTHER: usize = 32 * MEGABYTE;
const ZIP: &[u8] = b"PK\x03\x04";
const OLD_EXCEL: &[u8] = b"\xd0\xcf\x11\xe0";
const PDF: &[u8] = b"%PDF";

#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum Reading {
    Bundle(Verified),
    Calls(agent::Calls),
    Reply(reply::Reply),
    /// A saved context pack, which is replayed and never imported.
    Pack(String),
    Theses(yaml::Theses),
    Statement(Box<Statement>),
}

/// The user's answers to earlier questions about a file.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Answers {
    pub decimal_mark: Option<DecimalMark>,
    pub date_order: Option<DateOrder>,
    /// The first that fits a header is used.
    pub mappings: Vec<Mapping>,
    pub passphrase: Option<String>,
    /// Take what still verifies from a damaged bundle, instead of refusing it.
    pub salvage: bool,
}

/// `name` only suggests what the content lacks, and picks the message when nothing fits.
pub fn read(name: &str, bytes: &[u8], answers: &Answers) -> Result<Reading, Error> {
    within_limit(bytes.len(), LARGEST_BUNDLE)?;
    if encrypted::looks_like(bytes) {
        return read_bundle(&encrypted::decrypt(bytes, answers)?, answers);
    }
    // A bundle can be very large, and is spared the guessing below.
    if answers.salvage || looks_like_bundle(bytes) {
        return read_bundle(bytes, answers);
    }
    if let Some(grid) = workbook(bytes)? {
        return read_tables(grid, name, answers);
    }
    let text = decode(bytes);
    let text = without_fence(&text);
    if text.trim().is_empty() {
        return Err(Error::Empty);
    }
    if reply::is_pack(text) {
        within_limit(bytes.len(), LARGEST_OTHER)?;
        return Ok(Reading::Pack(text.into()));
    }
    if let Some(reply) = reply::read(text)? {
        return Ok(Reading::Reply(reply));
    }
    if let Some(calls) = agent::read(text)? {
        return Ok(Reading::Calls(calls));
    }
    let starts_as_json = text.trim_start().starts_with('{') && !yaml::is_named(name);
    if starts_as_json || name.to_lowercase().ends_with(".json") {
        return read_bundle(text.as_bytes(), answers);
    }
    within_limit(bytes.len(), LARGEST_OTHER)?;
    if yaml::is_named(name) || yaml::looks_like(text) {
        return yaml::read(text, answers).map(Reading::Theses);
    }
    if ofx::looks_like(text) {
        return ofx::read(text).map(|read| Reading::Statement(Box::new(read)));
    }
    read_tables(Grid::of_text(text)?, name, answers)
}

/// The row of a table that is most likely its header, for the user to say what each column means.
pub fn layout(bytes: &[u8], answers: &Answers) -> Result<Layout, Error> {
    within_limit(bytes.len(), LARGEST_OTHER)?;
    let grid = match workbook(bytes)? {
        Some(grid) => grid,
        None => Grid::of_text(without_fence(&decode(bytes)))?,
    };
    Layout::of(&grid, answers).ok_or(Error::NoHeader)
}

pub fn within_limit(size: usize, limit: usize) -> Result<(), Error> {
    if size > limit { Err(Error::TooLarge(limit / MEGABYTE)) } else { Ok(()) }
}

/// The cells of a workbook, or nothing for a file that is text.
fn workbook(bytes: &[u8]) -> Result<Option<Grid>, Error> {
    if bytes.starts_with(OLD_EXCEL) {
        return Err(Error::Unsupported("a spreadsheet in the old Excel format".into()));
    }
    if bytes.starts_with(PDF) {
        return Err(Error::Unsupported("a PDF".into()));
    }
    if !bytes.starts_with(ZIP) {
        return Ok(None);
    }
    within_limit(bytes.len(), LARGEST_OTHER)?;
    Grid::of_workbook(bytes).map(Some)
}

pub fn decode(bytes: &[u8]) -> Cow<'_, str> {
    let mut detector = chardetng::EncodingDetector::new();
    detector.feed(bytes, true);
    detector.guess(None, true).decode(bytes).0
}

/// Text copied from a chat often comes inside a Markdown code fence.
fn without_fence(text: &str) -> &str {
    let inside = text.trim().strip_prefix("```").and_then(|rest| rest.strip_suffix("```"));
    inside.and_then(|inside| inside.split_once('\n')).map_or(text, |(_language, code)| code)
}

fn looks_like_bundle(bytes: &[u8]) -> bool {
    str::from_utf8(bytes)
        .is_ok_and(|text| text.starts_with('{') && text.contains("\"priors-bundle/"))
}

fn read_bundle(bytes: &[u8], answers: &Answers) -> Result<Reading, Error> {
    let verified = match bundle::verify(bytes) {
        Ok(verified) => verified,
        Err(fault) if answers.salvage => bundle::salvage(bytes).ok_or_else(|| {
            Error::Bundle(format!("{fault}, and no record in it verifies by itself"))
        })?,
        Err(fault) => return Err(Error::Bundle(fault.to_string())),
    };
    Ok(Reading::Bundle(verified))
}

fn read_tables(grid: Grid, name: &str, answers: &Answers) -> Result<Reading, Error> {
    Ok(Reading::Statement(Box::new(statement::read(grid, name, answers)?)))
}

/// The manual's example is compiled and run with the other tests.
#[cfg(doctest)]
#[doc = include_str!("../../../docs/library.md")]
struct Manual;
