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

fn parse(block: &str) -> Result<Value, String> {
    let json = block
        .find(['{', '['])
        .zip(block.rfind(['}', ']']))
        .and_then(|(start, end)| block.get(start..=end))
        .ok_or("it is cut off")?;
    let depths = json.bytes().scan(0_usize, |depth, byte| {
        *depth = (*depth + usize::from(b"{[".contains(&byte)))
            .saturating_sub(usize::from(b"}]".contains(&byte)));
        Some(*depth)
    });
    if depths.max() > Some(DEEPEST) {
        return Err("it is nested too deeply".into());
    }
    json5::from_str(json).or_else(|error| {
        json5::from_str(&json.replace(['“', '”'], "\"")).map_err(|_| error.to_string())
    })
}

/// Nothing, if the text is no reply.
pub(crate) fn read(text: &str) -> Option<Result<Reply, Error>> {
    let text = Some(after_pack(text).unwrap_or(text))
        .filter(|text| text.len() <= LARGEST)?
        .replace("\\_", "_");
    let (mut reply, mut prose, mut count) = (Reply::default(), String::new(), 0);
    let parts: Vec<_> = text.split("```").collect();
    for (at, part) in parts.iter().enumerate() {
        let is_code = at % 2 == 1 || parts.len() == 1;
        let is_marked = is_code && part.contains(MARK) && part.contains('{');
        let json = match is_code.then(|| parse(part)) {
            Some(Err(why)) if is_marked => {
                return Some(Err(Error::Agent(format!(
                    "the reply's JSON block cannot be read ({why}); ask the assistant to send it \
                     again, whole"
                ))));
            }
            parsed => parsed.and_then(Result::ok).unwrap_or_default(),
        };
        let records =
            json.get("records").unwrap_or(&json).as_array().map_or(&[][..], Vec::as_slice);
        // Without the mark, only records that Priors knows show that this is meant for it.
        if json.get(MARK).is_none() && !records.iter().any(|record| Sketch::read(record).is_ok()) {
            prose += part;
            continue;
        }
        reply.author = json["author"].as_str().map(brief).or(reply.author);
        for record in records.iter().take(sketch::MOST_AT_ONCE + 1) {
            count += 1;
            match Sketch::read(record) {
                Ok(sketch) => reply.sketches.push(sketch),
                Err(reason) => reply.left_out.push(LeftOut {
                    place: format!("record {count}"),
                    text: brief(&record.to_string()),
                    reason,
                }),
            }
        }
    }
    if count >= sketch::MOST_AT_ONCE {
        return Some(Err(Error::Agent(
            "the reply has 500 records or more; ask for it in parts".into(),
        )));
    }
    reply.sketches.extend(
        (prose.trim().len() >= SHORTEST_NOTE)
            .then(|| What::Note(sketch::Note { text: prose.trim().into() }).into()),
    );
    (count > 0).then_some(Ok(reply))
}
