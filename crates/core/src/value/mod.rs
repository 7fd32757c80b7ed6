//! Small values, and arithmetic on them. Nothing here knows what a record is.

pub mod bits;
pub mod digest;
pub mod figure;
pub mod identity;
pub mod json;
pub mod key;
pub mod markup;
pub mod masking;
pub mod member;
pub mod moment;
pub mod money;
pub mod refusal;
pub mod returns;
pub mod sector;
pub mod statistics;
pub mod symbol;

mod json_string;

pub(crate) use self::json_string::as_json_string;
pub use self::{
    digest::Digest,
    key::{Did, Signer},
    moment::{Instant, Moment},
    money::{Currency, Money},
    refusal::Refusal,
    symbol::Symbol,
};
