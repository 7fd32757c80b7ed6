//! The research record: what rests on what, and whether it can still be relied on.

mod freshness;
mod graph;
pub mod grounds;
pub mod method;
pub mod report;
pub mod research;
pub mod state;
mod substance;
