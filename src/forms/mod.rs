//! Everything that the user types. A form keeps its text through a reload and a failed save.

mod field;
mod form;
mod values;

pub mod assessment;
pub mod closing;
pub mod correct;
pub mod decision;
pub mod erase;
pub mod evidence;
pub mod flows;
pub mod hypothesis;
pub mod instrument;
pub mod key;
pub mod lesson;
pub mod note;
pub mod research;
pub mod resolution;
pub mod rubric;
pub mod schedule;
pub mod score;
pub mod settings;
pub mod share;
pub mod snapshot;
pub mod thesis;
pub mod tripwire;

pub use self::{
    field::pair,
    form::Form,
    values::{Values, name_of},
};
