//! Tests that need a whole journal. Each is a tiny ledger, named as a claim.

mod agenda;
mod bundles;
mod calls;
mod comparisons;
mod desk;
mod erasing;
mod exposures;
mod frozen;
mod history;
mod looking_back;
mod machine;
mod market;
mod packs;
mod properties;
mod research;
mod reviews;
mod schema;
mod scopes;
mod sharing;
mod simulation;
mod sketches;
mod theses;
mod track;
mod tripwires;
mod trust;
mod vectors;
