//! What the user held, what it was worth, and how that changed.

pub mod comparison;
pub mod exposure;
pub mod flow;
mod index;
mod look_through;
pub mod performance;
pub mod portfolio;
pub mod snapshot;
pub mod valuation;
