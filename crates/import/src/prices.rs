//! A history of daily closes.

use std::collections::BTreeMap;

use chrono::NaiveDate;
use priors_core::{
    Currency, Symbol,
    prices::{Adjustment, Closes},
};
use rust_decimal::Decimal;
use serde::{Deserialize, Serialize};

use crate::{
    Answers, Error, LeftOut, Problem,
    number::Unit,
    table::{Dates, Meaning, Row, Section, Table},
};

/// Sources that a column gives away, and how each adjusts its closes.
const SOURCES: [(&str, &str, Adjustment); 3] = [
    ("adj close", "Yahoo Finance", Adjustment::SplitsAndDividends),
    ("close/last", "Nasdaq", Adjustment::Splits),
    ("vol.", "Investing.com", Adjustment::Splits),
];
const NOT_TICKERS: [&str; 12] =
    ["CSV", "TSV", "XLSX", "TXT", "USD", "EUR", "ETF", "DATA", "PRICE", "DAILY", "STOCK", "COPY"];

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct History {
    pub symbol: Option<Symbol>,
    /// From the file's name.
    pub suggested_symbol: Option<Symbol>,
    pub currency: Option<Currency>,
    pub suggested_currency: Option<Currency>,
    pub source: Option<String>,
    pub adjustment: Adjustment,
    pub closes: Closes,
}

/// A word in capitals in a file's name, or the start of one of Stooq's, such as `spy_us_d.csv`.
pub(crate) fn symbol_in(file_name: &str) -> Option<Symbol> {
    let stem = file_name.rsplit_once('.').map_or(file_name, |(stem, _)| stem);
    let words: Vec<_> = stem
        .split(|c: char| !(c.is_ascii_alphanumeric() || c == '.'))
        .filter(|word| !word.is_empty())
        .collect();
    let short = |word: &&&str| {
        word.len() <= 8
            && word.contains(|c: char| c.is_ascii_alphabetic())
            && !NOT_TICKERS.contains(&word.to_uppercase().as_str())
    };
    let in_capitals = words.iter().filter(short).find(|word| **word == word.to_uppercase());
    let alone = words
        .first()
        .filter(short)
        .filter(|word| word.len() <= 5 && (words.len() == 1 || words.last() == Some(&"d")));
    in_capitals.or(alone)?.parse().ok()
}

/// Calls `each` for every dated row, and gathers every problem. Rows of text are left out.
pub(crate) fn dated_rows<'t>(
    table: &Table,
    sections: &[&'t Section],
    dates: Dates,
    left_out: &mut Vec<LeftOut>,
    mut each: impl FnMut(&'t Section, &'t Row, NaiveDate) -> Result<Option<&'static str>, Problem>,
) -> Result<(), Error> {
    let mut problems: Vec<_> =
        sections.iter().flat_map(|section| section.check_shape(table.unfinished)).collect();
    for (section, row) in
        sections.iter().flat_map(|section| section.rows.iter().map(move |row| (*section, row)))
    {
        let outcome = match dates.of_row(section, row)? {
            Some(date) => each(section, row, date),
            None if row.filled().any(|cell| {
                cell.to_lowercase().split(' ').any(|word| word.starts_with("total"))
            }) =>
            {
                Ok(Some("a total"))
            }
            None if section.is_prose(row) || !row.text().contains(|c: char| c.is_ascii_digit()) => {
                Ok(Some("text"))
            }
            None => Err(section.bad_date(row)),
        };
        match outcome {
            Ok(reason) => {
                left_out.extend(reason.map(|reason| LeftOut::row(row.line, &row.text(), reason)))
            }
            Err(problem) => problems.push(problem),
        }
    }
    if problems.is_empty() { Ok(()) } else { Err(Error::Rows(problems)) }
}

/// Adds one figure. A day may come twice only with the same one.
pub(crate) fn add(
    closes: &mut Closes,
    date: NaiveDate,
    figure: Decimal,
) -> Result<Option<&'static str>, String> {
    match closes.0.insert(date, figure) {
        _ if figure.is_sign_negative() => Err(format!("{figure} is below zero")),
        Some(other) if other != figure => {
            Err(format!("{date} already has {other}, and Priors keeps one figure a day"))
        }
        Some(_) => Ok(Some("it repeats an earlier row")),
        None => Ok(None),
    }
}

pub(crate) fn read(
    table: &Table,
    sections: &[&Section],
    file_name: &str,
    answers: &Answers,
    left_out: &mut Vec<LeftOut>,
) -> Result<Vec<History>, Error> {
    let first = sections[0];
    let adjusted = first.has(Meaning::AdjustedClose)
        && first.rows.iter().any(|row| !first.cell(row, Meaning::AdjustedClose).is_empty());
    let close = if adjusted { Meaning::AdjustedClose } else { Meaning::Price };
    let mark = table.decimal_mark(sections, &[close], answers)?;
    let tickers = table.preamble.iter().find(|row| {
        ["ticker", "symbol"].contains(&row.cells[0].trim_end_matches(':').to_lowercase().as_str())
    });
    let titled: Option<Symbol> = tickers.and_then(|row| row.filled().nth(1)?.parse().ok());

    let mut found: BTreeMap<Option<Symbol>, (Closes, Option<Unit>)> = BTreeMap::new();
    dated_rows(table, sections, table.dates(answers), left_out, |section, row, date| {
        section.check_width(row)?;
        let Some(figure) = section.number(row, close, mark)?.filter(|figure| !figure.is_zero())
        else {
            return Ok(Some("it has no price"));
        };
        let unit = section.stated_unit(row, Meaning::Currency)?.or(section.unit(row, close));
        let (closes, known) = found
            .entry(section.cell(row, Meaning::Symbol).parse().ok().or(titled.clone()))
            .or_default();
        if unit.is_some_and(|unit| *known.get_or_insert(unit) != unit) {
            return Err(section.problem(
                row,
                None,
                "its currency is not that of the rows above".into(),
            ));
        }
        add(closes, date, figure).map_err(|message| section.problem(row, Some(close), message))
    })?;

    let known = SOURCES.iter().find(|(column, _, adjustment)| {
        first.mentions(column) && (adjusted || *adjustment != Adjustment::SplitsAndDividends)
    });
    let history = |(symbol, (closes, unit)): (Option<Symbol>, (Closes, Option<Unit>))| History {
        suggested_symbol: symbol.clone().or_else(|| symbol_in(file_name)),
        symbol,
        currency: unit.and_then(|unit| unit.currency(None)),
        suggested_currency: unit.and_then(|unit| unit.currency(Some(Currency::USD))),
        source: known
            .map(|(_, name, _)| *name)
            .or(tickers.filter(|row| row.filled().count() > 2).map(|_| "yfinance"))
            .map(Into::into),
        adjustment: known.map_or(
            if adjusted { Adjustment::SplitsAndDividends } else { Adjustment::Unknown },
            |known| known.2,
        ),
        closes,
    };
    Ok(found.into_iter().map(history).collect())
}

impl History {
    /// What the series is filed under. Files that name no vendor share one name, so that they can extend each other.
    pub fn source_name(&self) -> String {
        self.source.clone().unwrap_or_else(|| "a file".into())
    }
}
