//! Any record, whatever its type: reading it, correcting it and settling it.

pub mod correct;
pub mod event;
pub mod readings;
pub mod record_page;
mod report_form;
pub mod unsettled;
