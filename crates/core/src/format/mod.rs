//! What is signed, stored and sent: records, seals, batches, rows and bundles.

pub mod diff;

pub(crate) mod bundle;
pub(crate) mod codec;
pub(crate) mod proof;
pub(crate) mod record;
pub(crate) mod seal;
pub(crate) mod selection;
pub(crate) mod summary;

mod batch;
mod body;
mod draft;
mod row;

pub use self::{
    batch::{Batch, File},
    body::{Body, Content},
    draft::Draft,
    record::{Record, Rel, Source},
    row::Damaged,
};
