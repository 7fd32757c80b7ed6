//! What is signed, stored and sent: records, seals, batches, rows and bundles.

pub mod batch;
pub mod body;
pub mod bundle;
pub mod codec;
pub mod diff;
pub mod draft;
pub mod proof;
pub mod record;
pub mod row;
pub mod seal;
pub mod selection;
pub mod summary;

pub use self::{
    batch::{Batch, File},
    body::{Body, Content},
    draft::Draft,
    record::{Record, Rel, Source},
    row::Damaged,
};
