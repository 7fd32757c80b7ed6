//! Keeping the journal safe: backup, export, sharing, keys, checking and erasing.

pub mod backup;
pub mod check;
pub mod erase_form;
pub mod export;
pub mod key_form;
pub mod sections;
pub mod share_form;
