//! Vendors export an exchange rate as they do a share's price, and name the pair only in its symbol
//! or in the name of the file.

use priors_core::Currency;

use crate::{prices::History, table::quoted};

/// Markets put one of these first. `COP_USD` is an oil company's price in dollars.
const USUAL_BASES: [&str; 8] = ["EUR", "GBP", "AUD", "NZD", "USD", "CAD", "CHF", "JPY"];

/// The base and the quote currency.
pub(super) type Pair = (Currency, Currency);

pub(super) fn of_history(history: &History, file_name: &str) -> Option<Pair> {
    at_start(history.symbol.as_ref().map_or(file_name, |symbol| symbol.as_str()))
}

/// From `EURUSD=X.csv`, `eurusd_d.csv` or `EUR_USD Historical Data.csv`. Yahoo's `JPY=X` is
/// against the dollar.
pub(super) fn at_start(text: &str) -> Option<Pair> {
    let text = text.to_uppercase().replace("%3D", "=");
    let mut words = text.split(|c: char| !c.is_ascii_alphanumeric());
    let first = words.next()?;
    let (base, quote) = match (quoted(first)?, words.next()) {
        ((Some(base), quote), _) => (base, quote),
        ((None, quote), Some("X")) => (Currency::USD, quote),
        ((None, base), Some(second)) if USUAL_BASES.contains(&first) => (base, quoted(second)?.1),
        _ => return None,
    };
    (base != quote).then_some((base, quote))
}
