//! The journal and every rule about it.
//!
//! A [`Journal`] is a set of immutable, signed [`Record`]s. Everything that can be said about it
//! is a pure function of that set and a [`Moment`], reached through a [`View`]. Every write is an
//! [`Act`], which yields a [`Batch`] for the caller to store and then append. The crate does no
//! I/O and has no clock or randomness of its own.

mod act;
mod attachment;
mod batch;
mod bits;
mod body;
mod digest;
mod draft;
mod freshness;
mod history;
mod journal;
mod json;
mod key;
mod kind;
mod look_through;
mod lookup;
mod measure;
mod member;
mod moment;
mod money;
mod proof;
mod rating;
mod recall;
mod record;
mod refusal;
mod request;
mod review_page;
mod revising;
mod row;
mod salvage;
mod seal;
mod selection;
mod statistics;
mod summary;
mod symbol;
mod thing;
mod traces;
mod view;

pub mod agenda;
pub mod assessment;
pub mod benchmark;
pub mod briefing;
pub mod bundle;
pub mod call;
pub mod comparison;
pub mod decision;
pub mod diff;
pub mod erasure;
pub mod evidence;
pub mod exposure;
pub mod figure;
pub mod flow;
pub mod fund;
pub mod grounds;
pub mod health;
pub mod horizon;
pub mod hypothesis;
pub mod inbox;
pub mod instrument;
pub mod intake;
pub mod keeping;
pub mod lesson;
pub mod mapping;
pub mod markup;
pub mod masking;
pub mod method;
pub mod metric;
pub mod note;
pub mod outcome;
pub mod pack;
pub mod performance;
pub mod portfolio;
pub mod prices;
pub mod provenance;
pub mod rates;
pub mod receipt;
pub mod refresh;
pub mod report;
pub mod reported;
pub mod research;
pub mod retrospect;
pub mod returns;
pub mod review;
pub mod rubric;
pub mod schedule;
pub mod scope;
pub mod score;
pub mod search;
pub mod sector;
pub mod settings;
pub mod share;
pub mod sheet;
pub mod sketch;
pub mod snapshot;
pub mod split;
pub mod state;
pub mod thesis;
pub mod timeline;
pub mod track;
pub mod trade;
pub mod tripwire;
pub mod trust;
pub mod valuation;
pub mod watchlist;
pub mod year;

#[cfg(test)]
mod tests;

pub use act::Act;
pub use batch::{Batch, File};
pub use body::{Body, Content};
pub use digest::Digest;
pub use draft::Draft;
pub use history::{Entry, History, Revision, Voice};
pub use journal::Journal;
pub use key::{Did, Signer};
pub use kind::{agents_kinds, kind_label, kind_names};
pub use moment::{Instant, Moment};
pub use money::{Currency, Money};
pub use recall::Recall;
pub use record::{Record, Rel, Source};
pub use refusal::Refusal;
pub use row::Damaged;
pub use symbol::Symbol;
pub use thing::{Change, Found, Page, Thing};
pub use view::{BackDated, Standing, View};

/// Implements serde, as a JSON string, for a type that has `Display` and `FromStr`.
macro_rules! as_json_string {
    ($name:ident, $pattern:literal) => {
        crate::as_json_string!(@schema $name, $pattern);

        impl serde::Serialize for $name {
            fn serialize<S: serde::Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
                to.collect_str(self)
            }
        }

        impl<'de> serde::Deserialize<'de> for $name {
            fn deserialize<D: serde::Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
                String::deserialize(from)?.parse().map_err(serde::de::Error::custom)
            }
        }
    };
    // Thirty-two bytes, which storage keeps as they are.
    (bytes $name:ident, $pattern:literal) => {
        crate::as_json_string!(@schema $name, $pattern);

        impl serde::Serialize for $name {
            fn serialize<S: serde::Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
                if to.is_human_readable() { to.collect_str(self) } else { to.serialize_bytes(&self.0.bytes()) }
            }
        }

        impl<'de> serde::Deserialize<'de> for $name {
            fn deserialize<D: serde::Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
                match from.is_human_readable() {
                    true => String::deserialize(from)?.parse().map_err(serde::de::Error::custom),
                    false => <&[u8]>::deserialize(from)?.try_into().map(crate::bits::Bits::new).map(Self).map_err(serde::de::Error::custom),
                }
            }
        }
    };
    (@schema $name:ident, $pattern:literal) => {
        #[cfg(test)]
        impl schemars::JsonSchema for $name {
            fn schema_name() -> std::borrow::Cow<'static, str> {
                stringify!($name).into()
            }

            fn json_schema(_: &mut schemars::SchemaGenerator) -> schemars::Schema {
                schemars::json_schema!({ "type": "string", "pattern": $pattern })
            }
        }
    };
}
use as_json_string;
