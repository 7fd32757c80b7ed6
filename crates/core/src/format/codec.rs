//! What the format needs to know of a type of record. The rest is in the kernel's `Kind`.

use std::sync::Arc;

use serde::Deserialize;
use serde_json::Value;

use crate::{
    format::{Body, Content, Record},
    value::Digest,
};

#[derive(Clone, Copy)]
pub(crate) struct Codec {
    pub name: &'static str,
    /// The body of a record with this JSON, or why it cannot be read.
    pub read: fn(&str) -> Result<Arc<dyn Content>, String>,
    /// The body as this version would write it, with its defaults spelled out.
    pub restate: fn(&Record) -> Option<Value>,
    pub is_searched: bool,
    pub has_daily_files: bool,
    /// The records that it says came into the journal together.
    pub receives: fn(&Record) -> Vec<Digest>,
}

pub(crate) fn read<B: Body>(record: &str) -> Result<Arc<dyn Content>, String> {
    #[derive(Deserialize)]
    struct Holder<B> {
        body: B,
    }
    let Holder::<B> { body } = serde_json::from_str(record).map_err(|error| error.to_string())?;
    body.sound().map_err(|refusal| refusal.to_string())?;
    Ok(Arc::new(body))
}

pub(crate) fn restate<B: Body>(record: &Record) -> Option<Value> {
    serde_json::to_value(record.body::<B>()?).ok()
}
