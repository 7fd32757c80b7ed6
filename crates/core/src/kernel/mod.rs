//! The journal: whose records count, which revision holds, and the one way to write.
//!
//! It knows its own bookkeeping (keys, imports, erasures and settings) and no other type of record.
//! What it needs to know of one, that type declares in its [`Kind`].

pub mod provenance;
pub mod receipt;
pub mod scope;
pub mod settings;
pub mod trust;

pub(crate) mod attachment;
pub(crate) mod erasure;
pub(crate) mod kind;
pub(crate) mod merging;
pub(crate) mod quarantine;
pub(crate) mod recall;
pub(crate) mod salvage;
pub(crate) mod undo;
pub(crate) mod view;

mod act;
mod grouping;
mod history;
mod journal;
mod query;
mod replacement;
mod request;
mod revising;
mod selecting;
mod thing;

pub use self::{
    act::Act,
    history::{Entry, History, Revision, Voice},
    journal::Journal,
    kind::{agents_kinds, kind_label, kind_names},
    recall::Recall,
    thing::{Change, Found, Page, Thing},
    view::{BackDated, Standing, View},
};

pub(crate) use self::kind::Kind;
