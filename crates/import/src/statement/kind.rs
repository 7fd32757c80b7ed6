//! What kind of table a section is, by the meanings of its columns and the words in its rows.

use crate::{
    activity::{Action, action_of},
    fund,
    table::{Meaning, Row, Section, Table, quoted},
};

const SECURITY: [Meaning; 4] = [Meaning::Symbol, Meaning::Isin, Meaning::Cusip, Meaning::Name];
const SIZE: [Meaning; 2] = [Meaning::Quantity, Meaning::Value];
const DATE: [Meaning; 2] = [Meaning::Date, Meaning::TradeDate];
/// What an investor's table may have, and a fund's never does.
const OF_AN_INVESTOR: [Meaning; 3] = [Meaning::Cost, Meaning::AccountName, Meaning::AccountNumber];
/// What a bare list of flows may have, beside remarks.
const OF_A_FLOW: [Meaning; 8] = [
    Meaning::Date,
    Meaning::TradeDate,
    Meaning::Amount,
    Meaning::Credit,
    Meaning::Debit,
    Meaning::Currency,
    Meaning::AccountName,
    Meaning::AccountNumber,
];
const REMARKS: [&str; 4] = ["note", "comment", "memo", "balance"];

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Kind {
    Positions,
    Activity,
    /// Purchases and sales with no amounts of money.
    Trades,
    Prices,
    Rates,
    Fund,
    Other,
}

impl Kind {
    /// In the order in which they are read.
    pub const ALL: [Self; 7] = [
        Self::Fund,
        Self::Positions,
        Self::Activity,
        Self::Prices,
        Self::Rates,
        Self::Trades,
        Self::Other,
    ];
}

pub(super) fn of_each_section(table: &Table) -> Vec<Kind> {
    let titled_as_fund = fund::is_announced(table);
    let mut kinds: Vec<_> =
        table.sections.iter().map(|section| kind_of(section, titled_as_fund)).collect();
    // A fund lists its cash and derivatives in tables that would not look like a fund's alone.
    if kinds.contains(&Kind::Fund) {
        for kind in kinds.iter_mut().filter(|kind| **kind == Kind::Positions) {
            *kind = Kind::Fund;
        }
    }
    kinds
}

fn kind_of(section: &Section, titled_as_fund: bool) -> Kind {
    let lists_events = lists_events(section);
    if !lists_events && is_fund(section, titled_as_fund) {
        Kind::Fund
    } else if is_activity(section, lists_events) {
        Kind::Activity
    } else if lists_events && is_trades(section) {
        Kind::Trades
    } else if section.has_any(&SECURITY) && section.has_any(&SIZE) {
        Kind::Positions
    } else if section.has_any(&DATE) && section.has_any(&[Meaning::Price, Meaning::AdjustedClose]) {
        Kind::Prices
    } else if is_rates(section) {
        Kind::Rates
    } else {
        Kind::Other
    }
}

/// Whether the rows are things that happened, and not things that are held.
fn lists_events(section: &Section) -> bool {
    // A list of lots has the date on which each was bought, beside today's price.
    let has_trade_dates = section.has(Meaning::TradeDate) && !section.mentions("current price");
    section.has(Meaning::Action)
        || has_trade_dates
        || section.rows.iter().any(|row| is_buy_or_sell(section, row))
        || (section.has(Meaning::Date) && section.has(Meaning::Type) && has_flow(section))
        || (section.has(Meaning::Credit) && section.has(Meaning::Debit))
}

fn is_buy_or_sell(section: &Section, row: &Row) -> bool {
    let kind = section.cell(row, Meaning::Type).to_lowercase();
    let first_word = kind.split([' ', '-', '_']).next().unwrap_or_default();
    ["buy", "sell", "bought", "sold"].contains(&first_word)
}

/// Whether the words of any row say that money entered or left.
fn has_flow(section: &Section) -> bool {
    section.rows.iter().any(|row| {
        let words = section.first(row, &[Meaning::Action, Meaning::Type, Meaning::Name]);
        action_of(words).is_some_and(Action::moves_money)
    })
}

fn is_fund(section: &Section, titled_as_fund: bool) -> bool {
    if !section.has_any(&SECURITY) {
        return false;
    }
    if !section.has(Meaning::Weight) {
        return section.has(Meaning::Value) && section.has(Meaning::FundOnly);
    }
    if section.has_any(&[Meaning::FundOnly, Meaning::FundSymbol]) {
        return true;
    }
    // An investor's positions can have weights too, so something else must point to a fund.
    let points_to_fund = titled_as_fund
        || fund::COLUMNS.iter().any(|name| section.mentions(name))
        || !section.has_any(&SIZE)
        || section.has(Meaning::Sedol);
    points_to_fund && !section.has_any(&OF_AN_INVESTOR)
}

fn is_activity(section: &Section, lists_events: bool) -> bool {
    let has_money = section.has_any(&[Meaning::Amount, Meaning::Credit])
        || (lists_events && section.has(Meaning::Value) && has_flow(section));
    let may_be_holdings = section.has_any(&SIZE) || section.has(Meaning::Price);
    section.has_any(&DATE)
        && has_money
        && (section.has_words() || has_only_flow_columns(section))
        && (lists_events || !may_be_holdings)
}

/// With no words to go by every row is taken for a flow, so nothing else may be in the table.
fn has_only_flow_columns(section: &Section) -> bool {
    let of_flows = OF_A_FLOW.iter().filter(|meaning| section.has(**meaning)).count();
    let remarks = REMARKS.iter().filter(|name| section.mentions(name)).count();
    of_flows + remarks >= section.header.filled().count() && !section.mentions("change")
}

fn is_trades(section: &Section) -> bool {
    section.has_any(&SECURITY)
        && (section.has_any(&DATE) || !section.has(Meaning::Value))
        && (section.has(Meaning::Quantity) || !section.has(Meaning::Price))
}

fn is_rates(section: &Section) -> bool {
    let currencies = section.header.filled().filter_map(quoted).count();
    // At least half of the columns beside the date.
    let is_mostly_currencies =
        section.has(Meaning::Quoted) && currencies * 2 + 1 >= section.header.filled().count();
    section.has(Meaning::Date) && (section.has(Meaning::Rate) || is_mostly_currencies)
}
