//! An assistant's reply: prose around JSON blocks of sketched records.
//!
//! Chat models and chat windows bend JSON, so it is read as JSON5, with curly quotes straightened
//! if need be.

use priors_core::sketch::{self, Sketch, What};
use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::{Error, LeftOut, error::brief};

const MARK: &str = "priors_reply";
const PACK: &str = "\"priors-pack/1\"";
const LARGEST: usize = 1 << 20;
const DEEPEST: usize = 64;
/// A greeting is not worth a note.
const SHORTEST_NOTE: usize = 200;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Reply {
    /// What the assistant calls itself. Nothing vouches for it.
    pub author: Option<String>,
    /// Its records, and then its prose as a note.
    pub sketches: Vec<Sketch>,
    pub left_out: Vec<LeftOut>,
}

/// What follows the pack, in a conversation that was copied whole.
fn after_pack(text: &str) -> Option<&str> {
    let (_, rest) = text.rsplit_once(PACK)?;
    Some(rest.split_once("```").map_or("", |(_, after)| after))
}

pub(crate) fn is_pack(text: &str) -> bool {
    after_pack(text).is_some_and(|rest| rest.trim().is_empty())
}

/// From the first opening bracket to the last closing one.
fn bracketed(block: &str) -> Option<&str> {
    block.get(block.find(['{', '['])?..=block.rfind(['}', ']'])?)
}

fn deepest_nesting(json: &str) -> usize {
    let mut depth = 0_usize;
    let mut deepest = 0;
    for byte in json.bytes() {
        match byte {
            b'{' | b'[' => depth += 1,
            b'}' | b']' => depth = depth.saturating_sub(1),
            _ => {}
        }
        deepest = deepest.max(depth);
    }
    deepest
}

fn parse(block: &str) -> Result<Value, String> {
    let json = bracketed(block).ok_or("it is cut off")?;
    if deepest_nesting(json) > DEEPEST {
        return Err("it is nested too deeply".into());
    }
    json5::from_str(json).or_else(|error| {
        json5::from_str(&json.replace(['“', '”'], "\"")).map_err(|_| error.to_string())
    })
}

/// The list under "records", or the block itself if it is a list.
fn records(json: &Value) -> &[Value] {
    json.get("records").unwrap_or(json).as_array().map_or(&[], Vec::as_slice)
}

/// The JSON of a block of code, if it is meant for Priors.
fn block_for_priors(code: &str) -> Result<Option<Value>, Error> {
    match parse(code) {
        Ok(json) => {
            // Without the mark, only records that Priors knows show that this is meant for it.
            let is_for_priors = json.get(MARK).is_some()
                || records(&json).iter().any(|record| Sketch::read(record).is_ok());
            Ok(is_for_priors.then_some(json))
        }
        Err(why) if code.contains(MARK) && code.contains('{') => Err(Error::Agent(format!(
            "the reply's JSON block cannot be read ({why}); ask the assistant to send it again, \
             whole"
        ))),
        Err(_) => Ok(None),
    }
}

impl Reply {
    /// Each record so far has become a sketch or been left out.
    fn record_count(&self) -> usize {
        self.sketches.len() + self.left_out.len()
    }

    fn add_block(&mut self, json: &Value) {
        if let Some(author) = json["author"].as_str() {
            self.author = Some(brief(author));
        }
        for record in records(json).iter().take(sketch::MOST_AT_ONCE + 1) {
            let number = self.record_count() + 1;
            match Sketch::read(record) {
                Ok(sketch) => self.sketches.push(sketch),
                Err(reason) => self.left_out.push(LeftOut {
                    place: format!("record {number}"),
                    text: brief(&record.to_string()),
                    reason,
                }),
            }
        }
    }
}

/// Nothing, if the text is no reply.
pub(crate) fn read(text: &str) -> Result<Option<Reply>, Error> {
    let text = after_pack(text).unwrap_or(text);
    if text.len() > LARGEST {
        return Ok(None);
    }
    // Chat windows escape underscores for Markdown.
    let text = text.replace("\\_", "_");
    let mut reply = Reply::default();
    let mut prose = String::new();
    let parts: Vec<_> = text.split("```").collect();
    for (at, part) in parts.iter().enumerate() {
        let is_code = at % 2 == 1 || parts.len() == 1;
        if is_code && let Some(json) = block_for_priors(part)? {
            reply.add_block(&json);
        } else {
            prose += part;
        }
    }
    if reply.record_count() == 0 {
        return Ok(None);
    }
    if reply.record_count() >= sketch::MOST_AT_ONCE {
        return Err(Error::Agent("the reply has 500 records or more; ask for it in parts".into()));
    }
    let prose = prose.trim();
    if prose.len() >= SHORTEST_NOTE {
        reply.sketches.push(What::Note(sketch::Note { text: prose.into() }).into());
    }
    Ok(Some(reply))
}
