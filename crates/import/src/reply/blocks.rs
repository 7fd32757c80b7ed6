//! Finding JSON in prose. A copied chat may have lost its fences, so only brackets are trusted.

use std::ops::Range;

use serde_json::Value;

use crate::Error;

pub(super) const MARK: &str = "priors_reply";
const DEEPEST: usize = 64;
/// Each false start may have been followed to the end of the text.
const MOST_FALSE_STARTS: usize = 32;
const QUOTES: [char; 4] = ['"', '\'', '“', '”'];

pub(super) struct Block {
    pub place: Range<usize>,
    pub json: Value,
}

/// Whether it opens an object with a key, or a list of objects, as "[1]" and "{this}" do not.
fn starts_as_json(text: &str) -> bool {
    let is_comment = |text: &str| text.starts_with("//") || text.starts_with("/*");
    if let Some(items) = text.strip_prefix('[').map(str::trim_start) {
        return items.starts_with('{') || is_comment(items);
    }
    let Some(keys) = text.strip_prefix('{').map(str::trim_start) else { return false };
    let is_in_key = |c: char| c.is_alphanumeric() || c == '_' || c == ' ' || QUOTES.contains(&c);
    is_comment(keys) || keys.trim_start_matches(is_in_key).starts_with(':')
}

/// How curly quotes are taken.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Curly {
    AsWords,
    /// A chat window has bent the JSON's own.
    AsQuotes,
}

impl Curly {
    fn straighten(self, c: char) -> char {
        if self == Self::AsQuotes && matches!(c, '“' | '”') { '"' } else { c }
    }
}

/// What follows the string that `quote` has just opened.
fn after_string(text: &str, quote: char, curly: Curly) -> Option<&str> {
    let mut chars = text.chars();
    loop {
        match chars.next()? {
            '\\' => drop(chars.next()),
            c if curly.straighten(c) == quote => return Some(chars.as_str()),
            _ => {}
        }
    }
}

/// What follows the bracket that closes one which has just opened.
pub(super) fn after_closing(mut text: &str, curly: Curly) -> Result<&str, &'static str> {
    const CUT_OFF: &str = "it is cut off";
    let mut depth = 1;
    while depth > 0 {
        let mut chars = text.chars();
        let next = curly.straighten(chars.next().ok_or(CUT_OFF)?);
        text = chars.as_str();
        match next {
            '{' | '[' if depth == DEEPEST => return Err("it is nested too deeply"),
            '{' | '[' => depth += 1,
            '}' | ']' => depth -= 1,
            '/' if text.starts_with('/') => text = text.split_once('\n').ok_or(CUT_OFF)?.1,
            '/' if text.starts_with('*') => text = text[1..].split_once("*/").ok_or(CUT_OFF)?.1,
            '"' | '\'' => text = after_string(text, next, curly).ok_or(CUT_OFF)?,
            _ => {}
        }
    }
    Ok(text)
}

/// What the bracket at the start of a text holds.
struct Bracketed {
    /// Nothing if it is never closed.
    length: Option<usize>,
    json: Result<Value, String>,
}

impl Bracketed {
    fn read(text: &str) -> Self {
        let as_written = Self::read_with(text, Curly::AsWords);
        if as_written.json.is_ok() {
            return as_written;
        }
        let straightened = Self::read_with(text, Curly::AsQuotes);
        if straightened.json.is_ok() { straightened } else { as_written }
    }

    fn read_with(text: &str, curly: Curly) -> Self {
        match after_closing(&text[1..], curly) {
            Ok(rest) => {
                let length = text.len() - rest.len();
                let json: String = text[..length].chars().map(|c| curly.straighten(c)).collect();
                let json = json5::from_str(&json).map_err(|error| error.to_string());
                Self { length: Some(length), json }
            }
            Err(why) => Self { length: None, json: Err(why.into()) },
        }
    }
}

fn unreadable(why: &str) -> Error {
    Error::Agent(format!(
        "the reply's JSON block cannot be read ({why}); ask the assistant to send it again, whole"
    ))
}

/// Every outermost block that can be read. One that has the mark and cannot be is an error.
pub(super) fn find(text: &str) -> Result<Vec<Block>, Error> {
    let mut blocks = Vec::new();
    // Where the mark is that a false start ran over, with why that could not be read.
    let mut unread_mark: Option<(usize, String)> = None;
    let mut false_starts = 0;
    let mut from = 0;
    for (start, _) in text.match_indices(['{', '[']) {
        if start < from || !starts_as_json(&text[start..]) {
            continue;
        }
        let has_passed_mark = unread_mark.as_ref().is_some_and(|(mark, _)| *mark < start);
        if has_passed_mark || false_starts == MOST_FALSE_STARTS {
            break;
        }
        let Bracketed { length, json } = Bracketed::read(&text[start..]);
        let end = length.map_or(text.len(), |length| start + length);
        match json {
            Ok(json) => {
                unread_mark = unread_mark.filter(|(mark, _)| *mark >= end);
                blocks.push(Block { place: start..end, json });
                from = end;
            }
            Err(why) => {
                false_starts += 1;
                match text[start..end].find(MARK) {
                    Some(at) => unread_mark = Some((start + at, why)),
                    None if length.is_some() => from = end,
                    None => {}
                }
            }
        }
    }
    unread_mark.map_or(Ok(blocks), |(_, why)| Err(unreadable(&why)))
}
