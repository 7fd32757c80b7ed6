//! An assistant's reply: prose around one JSON block of sketched records.

use priors_core::sketch::Sketch;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::Error;

const MARK: &str = "\"priors_reply\"";
const LARGEST: usize = 1 << 20;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Reply {
    /// What the assistant calls itself. Nothing vouches for it.
    pub author: Option<String>,
    pub sketches: Vec<Sketch>,
}

/// Nothing, if the text is no reply. Of several blocks the last counts, since a copied
/// conversation starts with the example.
pub(crate) fn read(text: &str) -> Option<Result<Reply, Error>> {
    let mark = text.rfind(MARK)?;
    Some(crate::within_limit(text.len(), LARGEST).and_then(|()| {
        let json = block(text, mark).map_err(|why| Error::Agent(format!("the reply's JSON block cannot be read ({why}); ask the assistant to send it again, whole")))?;
        let sketches = Sketch::read_all(&json["records"]).map_err(|refusal| Error::Agent(refusal.to_string()))?;
        Ok(Reply { author: json["author"].as_str().map(crate::error::brief), sketches })
    }))
}

/// The object that has the mark among its keys, which may come in any order.
fn block(text: &str, mark: usize) -> Result<Value, String> {
    let mut fault = None;
    for (start, _) in text[..mark].rmatch_indices('{').take(1000) {
        let mut values = serde_json::Deserializer::from_str(&text[start..]).into_iter::<Value>();
        match values.next() {
            Some(Ok(json)) if start + values.byte_offset() > mark => return Ok(json),
            Some(Err(error)) => fault = fault.or(Some(error.to_string())),
            _ => {}
        }
    }
    Err(fault.unwrap_or_else(|| "it does not start with {".into()))
}

/// A pack that was copied for an assistant has the example of a reply before it, and no reply after.
pub(crate) fn is_pack(text: &str) -> bool {
    text.rfind("\"priors-pack/1\"") > text.rfind(MARK)
}
