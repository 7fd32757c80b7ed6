//! Small values, and arithmetic on them. Nothing here knows what a record is.

pub mod figure;
pub mod markup;
pub mod masking;
pub mod returns;
pub mod sector;

pub(crate) mod folding;
pub(crate) mod identity;
pub(crate) mod json;
pub(crate) mod member;
pub(crate) mod money;
pub(crate) mod refusal;
pub(crate) mod statistics;

mod bits;
mod digest;
mod direction;
mod json_string;
mod key;
mod moment;
mod symbol;

pub(crate) use self::json_string::as_json_string;
pub use self::{
    digest::Digest,
    key::{Did, Signer},
    moment::{Instant, Moment},
    money::{Currency, Money},
    refusal::Refusal,
    symbol::Symbol,
};
