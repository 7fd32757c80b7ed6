//! Keeping the journal safe: backup, export, sharing, keys, checking and erasing.

pub mod backup;
pub mod check;
mod encrypt_form;
pub mod erase_form;
pub mod export;
mod folder;
mod folder_row;
pub mod key_form;
mod retention;
pub mod sections;
pub mod share_form;
mod tidy;
