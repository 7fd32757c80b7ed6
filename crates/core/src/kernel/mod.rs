//! The journal: whose records count, which revision holds, and the one way to write.
//!
//! It knows its own bookkeeping (keys, imports, erasures and settings) and no other type of record.
//! What it needs to know of one, that type declares in its [`Kind`].

pub mod act;
pub mod attachment;
pub mod erasure;
pub mod history;
pub mod journal;
pub mod kind;
pub mod provenance;
pub mod quarantine;
pub mod recall;
pub mod receipt;
pub mod request;
pub mod revising;
pub mod salvage;
pub mod scope;
pub mod selecting;
pub mod settings;
pub mod thing;
pub mod trust;
pub mod undo;
pub mod view;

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
