//! Exchange rates: a column for each currency or pair, or a row for each rate.

mod pair;

use std::collections::BTreeMap;

use priors_core::{Currency, rates::Quotes};
use serde::{Deserialize, Serialize};

use self::pair::Pair;
use crate::{
    Answers, Choice, Doubt, Error, LeftOut, Problem,
    number::is_blank,
    prices::{self, History},
    table::{self, Meaning, Row, RowUse, Section},
};

/// The European Central Bank lists many currencies, and never the euro that they are against.
const LEAST_ECB_COLUMNS: usize = 8;
const PAIR: [Meaning; 3] = [Meaning::Quote, Meaning::Currency, Meaning::Symbol];

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Table {
    pub base: Option<Currency>,
    pub quotes: Quotes,
}

/// One rate, as it is written.
struct RateCell<'t> {
    base: Option<Currency>,
    quote: Currency,
    column: &'t str,
    text: &'t str,
}

/// In a table with a column for each currency or pair.
fn rates_in_columns<'t>(section: &'t Section, row: &'t Row) -> Vec<RateCell<'t>> {
    let mut rates = Vec::new();
    for (column, text) in section.header.cells.iter().zip(&row.cells) {
        if let Some((base, quote)) = table::quoted(column) {
            rates.push(RateCell { base, quote, column, text });
        }
    }
    rates
}

/// In a table with a row for each rate. `only_pair` is that of a table whose rows name none.
fn rate_of_row<'t>(
    section: &Section,
    row: &'t Row,
    only_pair: Option<Pair>,
) -> Result<RateCell<'t>, Problem> {
    let is_one = |meaning| ["", "1"].contains(&section.cell(row, meaning));
    let is_for_one_unit = is_one(Meaning::Quantity)
        && is_one(Meaning::Amount)
        && ["", "0"].contains(&section.under(row, "unit_mult"));
    if !is_for_one_unit {
        let message = "the rate is for more than one unit; divide it by their number, and then \
                       make that 1"
            .into();
        return Err(section.problem(row, None, message));
    }
    let pair = section.first(row, &PAIR);
    let of_table = only_pair.map(|(base, quote)| (Some(base), quote));
    let Some((base, quote)) = table::quoted(pair).or(of_table) else {
        let message = "it does not say which currency the rate is of".into();
        return Err(section.problem(row, None, message));
    };
    Ok(RateCell {
        base: base.or(section.cell(row, Meaning::Base).parse().ok()),
        quote,
        column: "Rate",
        text: section.cell(row, Meaning::Rate),
    })
}

/// Takes out the histories that are those of a pair of currencies.
pub(crate) fn take_from(histories: &mut Vec<History>, file_name: &str) -> Vec<Table> {
    let mut found: BTreeMap<Currency, Quotes> = BTreeMap::new();
    histories.retain(|history| {
        let Some((base, quote)) = pair::of_history(history, file_name) else { return true };
        found.entry(base).or_default().0.insert(quote, history.closes.clone());
        false
    });
    found.into_iter().map(|(base, quotes)| Table { base: Some(base), quotes }).collect()
}

/// For a table of dates and rates alone: the pair that the user gave, or else the file's name.
fn only_pair(
    table: &table::Table,
    section: &Section,
    file_name: &str,
) -> Result<Option<Pair>, Error> {
    if !section.has(Meaning::Rate) || section.has_any(&PAIR) || section.has(Meaning::Base) {
        return Ok(None);
    }
    let chosen = table.choices.iter().rev().find_map(|choice| match choice {
        Choice::Pair { base, quote } => Some((*base, *quote)),
        _ => None,
    });
    let question = "the file does not say which currencies the rates are of".into();
    let doubt = Doubt { row: section.header.line, question, choices: Vec::new() };
    chosen.or_else(|| pair::at_start(file_name)).map(Some).ok_or(Error::Unclear(doubt))
}

pub(crate) fn read(
    table: &table::Table,
    sections: &[&Section],
    file_name: &str,
    answers: &Answers,
    left_out: &mut Vec<LeftOut>,
) -> Result<Vec<Table>, Error> {
    let mark = table.decimal_mark(sections, &[Meaning::Rate, Meaning::Quoted], answers)?;
    let only_pair = only_pair(table, sections[0], file_name)?;
    let mut found: BTreeMap<Option<Currency>, Quotes> = BTreeMap::new();
    table.read_dated_rows(sections, table.dates(answers), left_out, |section, row, date| {
        section.check_width(row)?;
        let cells = if section.has(Meaning::Rate) {
            vec![rate_of_row(section, row, only_pair.filter(|_| !section.has_any(&PAIR)))?]
        } else {
            rates_in_columns(section, row)
        };
        let mut row_use = RowUse::LeftOut("it has no rate");
        for cell in cells.iter().filter(|cell| !is_blank(cell.text)) {
            let problem =
                |message| Problem { row: row.line, column: Some(cell.column.into()), message };
            let rate = mark.read(cell.text).map_err(problem)?;
            if let Some(rate) = rate.filter(|rate| !rate.is_zero()) {
                let quotes = found.entry(cell.base).or_default();
                let closes = quotes.0.entry(cell.quote).or_default();
                row_use = prices::add(closes, date, rate).map_err(problem)?;
            }
        }
        Ok(row_use)
    })?;
    let implied = implied_base(&sections[0].header);
    Ok(found.into_iter().map(|(base, quotes)| Table { base: base.or(implied), quotes }).collect())
}

/// The euro, if the header is like the European Central Bank's.
fn implied_base(header: &Row) -> Option<Currency> {
    let euro: Currency = "EUR".parse().ok()?;
    let listed: Vec<_> =
        header.filled().filter_map(table::quoted).map(|(_, quote)| quote).collect();
    let is_ecb = listed.len() >= LEAST_ECB_COLUMNS
        && !listed.contains(&euro)
        && listed.contains(&Currency::USD);
    is_ecb.then_some(euro)
}
