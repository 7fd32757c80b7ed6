//! Everything that the user types. A form keeps its text through a reload and a failed save.

#![allow(dead_code, unused_imports)]

pub mod field;
pub mod form;
pub mod values;

pub use crate::ui::forms::{
    field::pair,
    form::Form,
    values::{Values, name_of},
};
