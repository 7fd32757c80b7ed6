//! The research record, open questions, and asking an assistant.

pub mod assistant;
mod grounds;
pub mod question;
pub mod research_form;
pub mod research_page;
pub mod state;
mod state_form;
