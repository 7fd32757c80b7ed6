//! Symbols and their prices.

pub mod chart;
pub mod fetch;
pub mod instrument_form;
pub mod prices;
pub mod symbol_page;
