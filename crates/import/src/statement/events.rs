//! Whether the rows of a table are things that happened, and not things that are held.

use crate::{
    DecimalMark,
    activity::{Action, action_of},
    date,
    table::{Meaning, Row, Section},
};

const TRADES: [&str; 24] = [
    "buy",
    "sell",
    "bought",
    "sold",
    "purchase",
    "sale",
    "savings plan",
    "kauf",
    "verkauf",
    "sparplan",
    "achat",
    "vente",
    "koop",
    "aankoop",
    "verkoop",
    "compra",
    "venta",
    "acquisto",
    "vendita",
    "köp",
    "sälj",
    "kjøp",
    "køb",
    "salg",
];
/// Columns in which "Buy" is an opinion.
const OPINIONS: [&str; 5] = ["rating", "recommend", "analyst", "signal", "consensus"];
/// Columns that a transaction has beside its amount, and a holding does not.
const OF_A_TRANSACTION: [&str; 8] =
    ["order", "reference", "settlement", "fee", "commission", "gebühr", "frais", "courtage"];

pub(super) fn are_listed(section: &Section) -> bool {
    // A list of lots has the date on which each was bought, beside today's price.
    let has_trade_dates = section.has(Meaning::TradeDate) && !section.mentions("current price");
    section.has(Meaning::Action)
        || has_trade_dates
        || section.rows.iter().any(|row| starts_as_trade(section.cell(row, Meaning::Type)))
        || (section.has(Meaning::Date) && section.has(Meaning::Type) && has_flow(section))
        || (section.has(Meaning::Credit) && section.has(Meaning::Debit))
        || has_payments(section)
        || has_dated_trades(section)
}

fn starts_as_trade(cell: &str) -> bool {
    let cell = cell.to_lowercase().replace(['-', '_'], " ");
    let mut rests = TRADES.iter().filter_map(|word| cell.strip_prefix(word));
    rests.any(|rest| rest.is_empty() || rest.starts_with(' '))
}

/// "Bought", or "Bought 20 shares". A fund called "Buy Write" is no trade.
fn names_trade(cell: &str) -> bool {
    let cell = cell.to_lowercase();
    let mut rests = TRADES.iter().filter_map(|word| cell.strip_prefix(word));
    rests.any(|rest| {
        rest.is_empty() || rest.trim_start_matches([' ', '.']).starts_with(char::is_numeric)
    })
}

/// Whether the words of any row say that money entered or left.
pub(super) fn has_flow(section: &Section) -> bool {
    section.rows.iter().any(|row| {
        let words = section.first(row, &[Meaning::Action, Meaning::Type, Meaning::Name]);
        action_of(words).is_some_and(Action::moves_money)
    })
}

/// Dated amounts that were paid, whatever the language: they have fees or references beside them,
/// or the money goes one way as the shares go the other.
fn has_payments(section: &Section) -> bool {
    let is_valued = section.has(Meaning::Value) || section.mentions("current price");
    // "Change" is an amount at one broker, and the day's move at others.
    let has_amounts = section.has(Meaning::Amount) && !section.mentions("change");
    if is_valued || !has_amounts || !section.has(Meaning::Date) || !section.has(Meaning::Quantity) {
        return false;
    }
    let is_exchange = |row: &Row| {
        let number = |meaning| DecimalMark::parse_either(section.cell(row, meaning));
        let figures = number(Meaning::Quantity).zip(number(Meaning::Amount));
        figures.is_some_and(|(quantity, amount)| {
            !amount.is_zero() && quantity.is_sign_negative() != amount.is_sign_negative()
        })
    };
    OF_A_TRANSACTION.iter().any(|name| section.mentions(name))
        || section.rows.iter().any(is_exchange)
}

/// Whether most rows have a date and say buy or sell, in columns of any name.
pub(super) fn has_dated_trades(section: &Section) -> bool {
    let header = section.header.text().to_lowercase();
    let has_size = section.has_any(&[Meaning::Quantity, Meaning::Value]);
    if !has_size || OPINIONS.iter().any(|name| header.contains(name)) {
        return false;
    }
    let is_trade = |row: &&Row| {
        let account = section.cell(row, Meaning::AccountName);
        row.filled().any(|cell| cell != account && names_trade(cell))
            && row.filled().any(|cell| date::parse(cell).is_some())
    };
    let rows = section.rows.iter().filter(|row| !section.is_prose(row));
    rows.clone().filter(is_trade).count() * 2 > rows.count()
}
