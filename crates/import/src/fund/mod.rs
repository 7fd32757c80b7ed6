//! What a fund publishes of its own holdings.

mod market;
mod row;

use std::cmp::Reverse;

use chrono::NaiveDate;
use priors_core::{
    Symbol,
    fund::{Holdings, Security},
};
use rust_decimal::{Decimal, dec};
use serde::{Deserialize, Serialize};

use self::row::{Line, Part};
use crate::{
    Answers, DecimalMark, Error, LeftOut, Problem,
    positions::is_total,
    prices::symbol_in,
    table::{AS_OF, Meaning, Row, Section, Table, quoted},
};

/// Columns that only a fund's own file has.
pub(crate) const COLUMNS: [&str; 5] = [
    "% of net assets",
    "percent of net assets",
    "percent of assets",
    "percent of fund",
    "weighting",
];

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Published {
    pub symbol: Option<Symbol>,
    pub suggested_symbol: Option<Symbol>,
    pub as_of: Option<NaiveDate>,
    pub suggested_date: Option<NaiveDate>,
    pub holdings: Holdings,
}

pub(crate) fn is_announced(table: &Table) -> bool {
    let words = ["fund holdings", "fund name", "fondsposition", "holdings details", " etf"];
    table.preamble.iter().map(|row| row.text().to_lowercase()).any(|title| {
        words.iter().any(|word| title.contains(word))
            && !title.starts_with("my ")
            && !title.contains("etf portfolio")
    })
}

pub(crate) fn read(
    table: &Table,
    sections: &[&Section],
    file_name: &str,
    answers: &Answers,
    left_out: &mut Vec<LeftOut>,
) -> Result<Published, Error> {
    let mark = table.decimal_mark(sections, &[Meaning::Weight, Meaning::Value], answers)?;
    let titles = table.titles();
    let dates = table.dates(answers);
    let lines = read_lines(table, sections, &titles, mark, left_out)?;

    let first = sections[0];
    let weights = weights(&lines, printed_whole(first, &lines))?;
    let holdings = holdings(lines, weights);
    if holdings.securities.is_empty() {
        return Err(Error::NoRows);
    }
    let top = first.rows.iter().find(|row| !first.is_prose(row)).ok_or(Error::NoRows)?;
    let as_of = match dates.marked(&titles, &AS_OF)? {
        Some((date, _)) => Some(date),
        None if first.date_cell(top).is_empty() => None,
        None => {
            Some(dates.of_row(first, top)?.ok_or_else(|| Error::Rows(vec![first.bad_date(top)]))?)
        }
    };
    let symbol =
        symbol_of_row(first, top).or_else(|| table.preamble.iter().find_map(symbol_of_title));
    Ok(Published {
        suggested_symbol: symbol.clone().or_else(|| symbol_in(file_name)),
        symbol,
        as_of,
        suggested_date: as_of.or_else(|| dates.suggested(file_name)),
        holdings,
    })
}

fn read_lines(
    table: &Table,
    sections: &[&Section],
    titles: &[(usize, String)],
    mark: DecimalMark,
    left_out: &mut Vec<LeftOut>,
) -> Result<Vec<Line>, Error> {
    let mut lines = Vec::new();
    let mut problems = Vec::new();
    for (index, section) in sections.iter().enumerate() {
        problems.extend(section.check_shape(table.unfinished));
        if let Err(problem) = check_one_fund(section) {
            problems.push(problem);
        }
        let above = titles.partition_point(|(line, _)| *line < section.header.line);
        // The title over the first table is the file's, and does not say what the table lists.
        let part = match titles[..above].last() {
            Some((_, title)) if index > 0 => Part::titled(title),
            _ => Part::Holdings,
        };
        for row in &section.rows {
            if section.is_prose(row) {
                left_out.push(row.left_out("text"));
            } else if is_total_row(section, row) {
                left_out.push(row.left_out("a total"));
            } else {
                match row::read(section, row, mark, part) {
                    Ok(Some(line)) => lines.push(line),
                    Ok(None) => left_out.push(row.left_out("it has no weight and no value")),
                    Err(problem) => problems.push(problem),
                }
            }
        }
    }
    Error::check_rows(problems)?;
    Ok(lines)
}

fn is_total_row(section: &Section, row: &Row) -> bool {
    let label = section.first(row, &[Meaning::Symbol, Meaning::Name]);
    let says_total = is_total(row, label) || is_total(row, section.cell(row, Meaning::FundSymbol));
    says_total && section.cell(row, Meaning::Quantity).is_empty()
}

/// Several funds or dates in one table would add up to more than a fund.
fn check_one_fund(section: &Section) -> Result<(), Problem> {
    for (meaning, what) in [(Meaning::FundSymbol, "fund"), (Meaning::Date, "date")] {
        if let Some(row) = first_row_that_differs(section, meaning) {
            let message = format!(
                "a second {what} starts here; save the holdings of one fund on one date by \
                 themselves"
            );
            return Err(section.problem(row, Some(meaning), message));
        }
    }
    Ok(())
}

fn first_row_that_differs(section: &Section, meaning: Meaning) -> Option<&Row> {
    let mut rows = section.rows.iter().filter(|row| {
        let cell = section.cell(row, meaning);
        !section.is_prose(row) && !cell.is_empty() && !is_total(row, cell)
    });
    let first = section.cell(rows.next()?, meaning);
    rows.find(|row| !section.cell(row, meaning).eq_ignore_ascii_case(first))
}

fn printed_sum(lines: &[Line]) -> Decimal {
    lines.iter().filter_map(|line| line.printed_weight).sum()
}

/// The printed weight of the whole fund: 100 for percentages, and 1 for fractions.
fn printed_whole(section: &Section, lines: &[Line]) -> Decimal {
    let has_percent_sign = section.header.text().contains('%')
        || section.rows.iter().any(|row| section.cell(row, Meaning::Weight).ends_with('%'));
    if has_percent_sign || printed_sum(lines) > dec!(1.05) {
        Decimal::ONE_HUNDRED
    } else {
        Decimal::ONE
    }
}

/// Market values give exact weights where printed ones are rounded, or hidden as "<0.01%".
fn weights(lines: &[Line], whole: Decimal) -> Result<Vec<Decimal>, Error> {
    let printed = printed_sum(lines);
    let printed_share = printed / whole;
    if printed_share > dec!(5) {
        return Err(Error::Weights(printed.round_dp(1).to_string()));
    }
    let as_printed =
        || lines.iter().map(|line| line.printed_weight.unwrap_or_default() / whole).collect();
    Ok(weights_by_value(lines, printed_share).unwrap_or_else(as_printed))
}

/// Nothing, unless every line has a value. The share of the fund that the printed weights add up
/// to shows how large the whole is, in case the file lists only part of it.
fn weights_by_value(lines: &[Line], printed_share: Decimal) -> Option<Vec<Decimal>> {
    let values: Vec<_> = lines.iter().map(|line| line.value).collect::<Option<_>>()?;
    let listed: Decimal = values.iter().sum();
    let value_of_printed: Decimal = lines
        .iter()
        .filter(|line| line.printed_weight.is_some())
        .filter_map(|line| line.value)
        .sum();
    let total = match value_of_printed.checked_div(printed_share) {
        Some(implied) if (implied - listed).abs() > listed.abs() * dec!(0.03) => implied,
        _ => listed,
    };
    if total <= Decimal::ZERO {
        return None;
    }
    values.iter().map(|value| value.checked_div(total)).collect()
}

/// The securities, the largest first, and all else as cash.
fn holdings(lines: Vec<Line>, weights: Vec<Decimal>) -> Holdings {
    let mut holdings = Holdings::default();
    for (line, weight) in lines.into_iter().zip(weights) {
        let weight = weight.round_dp(10).normalize();
        match line.security {
            Some(security) => holdings.securities.push(Security { weight, ..security }),
            None => holdings.cash += weight,
        }
    }
    holdings.securities.sort_by_key(|security| Reverse(security.weight));
    holdings
}

/// A cell with a space in it holds the fund's name, and not its ticker.
fn symbol_of_row(section: &Section, row: &Row) -> Option<Symbol> {
    let cell = section.cell(row, Meaning::FundSymbol);
    if cell.contains(' ') { None } else { cell.parse().ok() }
}

/// From `Ticker Symbol: SPY`, or from `Total Stock Market ETF (VTI)`.
fn symbol_of_title(row: &Row) -> Option<Symbol> {
    let title = row.text();
    let word = labelled_ticker(&title).or_else(|| bracketed_ending(&title))?;
    let is_ticker = (2..=5).contains(&word.len()) && is_in_capitals(word) && quoted(word).is_none();
    if is_ticker { word.parse().ok() } else { None }
}

fn labelled_ticker(title: &str) -> Option<&str> {
    if !title.to_lowercase().starts_with("ticker") {
        return None;
    }
    let value = title.split([',', ':']).next_back()?;
    value.split_whitespace().find(|word| is_in_capitals(word))
}

fn bracketed_ending(title: &str) -> Option<&str> {
    let (_, inside) = title.strip_suffix(')')?.rsplit_once('(')?;
    Some(inside)
}

fn is_in_capitals(word: &str) -> bool {
    word.bytes().all(|b| b.is_ascii_uppercase())
}
