//! Tests that need a whole journal. Each is a tiny ledger, named as a claim.

mod agenda;
mod bundles;
mod comparisons;
mod desk;
mod exposures;
mod history;
mod market;
mod properties;
mod schema;
mod sharing;
mod theses;
mod tripwires;
mod trust;
mod vectors;
