//! What a fund publishes of its own holdings.

use chrono::NaiveDate;
use priors_core::{
    Symbol,
    fund::{Holdings, Security},
};
use rust_decimal::{Decimal, dec};
use serde::{Deserialize, Serialize};

use crate::{
    Answers, DecimalMark, Error, LeftOut, Problem,
    positions::is_total,
    prices::symbol_in,
    table::{AS_OF, Meaning, Row, Section, Table},
};

/// Words in a class, a sector or the title of a table that mean cash or derivatives.
const NOT_SECURITIES: [&str; 12] = [
    "cash",
    "money market",
    "geldmarkt",
    "future",
    "forward",
    "swap",
    "derivat",
    "collateral",
    "currency",
    "fx",
    "short-term reserves",
    "short term reserves",
];
/// How cash is named where there is no class to go by.
const CASH_NAMES: [&str; 12] = [
    "us dollar",
    "u.s. dollar",
    "cash",
    "money market",
    "mmkt",
    "liquidity",
    "emini",
    "e-mini",
    "net other assets",
    "other assets",
    "currency",
    "govt",
];
/// Columns that only a fund's own file has.
pub(crate) const COLUMNS: [&str; 5] = [
    "% of net assets",
    "percent of net assets",
    "percent of assets",
    "percent of fund",
    "weighting",
];
/// Bloomberg follows a ticker with its market.
const MARKETS: [(&str, &str); 16] = [
    ("US", "US UW UN UQ UR UA UP UF"),
    ("GB", "LN"),
    ("DE", "GR GY"),
    ("FR", "FP"),
    ("JP", "JP JT"),
    ("CA", "CN CT"),
    ("CH", "SW SE"),
    ("AU", "AU AT"),
    ("NL", "NA"),
    ("SE", "SS"),
    ("IT", "IM"),
    ("ES", "SM SQ"),
    ("DK", "DC"),
    ("HK", "HK"),
    ("TW", "TT"),
    ("KR", "KS"),
];
const US_EXCHANGES: [&str; 4] = ["nasdaq", "nyse", "new york", "cboe bzx"];
const COUNTRIES: [(&str, &str); 16] = [
    ("US", "united states,usa,vereinigte staaten"),
    ("GB", "united kingdom,uk,vereinigtes königreich"),
    ("DE", "germany,deutschland"),
    ("FR", "france,frankreich"),
    ("JP", "japan"),
    ("CA", "canada,kanada"),
    ("CH", "switzerland,schweiz"),
    ("AU", "australia,australien"),
    ("NL", "netherlands,niederlande"),
    ("SE", "sweden,schweden"),
    ("IT", "italy,italien"),
    ("ES", "spain,spanien"),
    ("DK", "denmark,dänemark"),
    ("CN", "china"),
    ("TW", "taiwan"),
    ("IN", "india,indien"),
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

struct Line {
    /// Absent for cash and derivatives.
    security: Option<Security>,
    value: Option<Decimal>,
    /// Absent where it is printed as "<0.01%".
    printed: Option<Decimal>,
}

fn market(section: &Section, row: &Row) -> Option<String> {
    let exchange = section.cell(row, Meaning::Exchange).to_lowercase();
    // Nasdaq also runs the Nordic exchanges, and NYSE once ran Euronext.
    let in_america = US_EXCHANGES.iter().any(|name| exchange.starts_with(name))
        && !["omx", "euronext", "nordic"].iter().any(|name| exchange.contains(name));
    let country = if in_america { "US".into() } else { section.text(row, Meaning::Country)? };
    let known = COUNTRIES
        .iter()
        .find(|(_, names)| names.split(',').any(|name| name == country.to_lowercase()));
    Some(known.map_or(country.to_uppercase(), |(code, _)| (*code).into()))
}

/// `NVDA US` as its ticker and its country.
fn without_market(label: &str) -> Option<(&str, &'static str)> {
    let (ticker, suffix) = label.trim_end_matches(" Equity").split_once(' ')?;
    MARKETS
        .iter()
        .find(|(_, codes)| codes.split(' ').any(|code| code == suffix))
        .map(|(country, _)| (ticker, *country))
}

/// Several funds or dates in one table would add up to more than a fund.
fn check_one_fund(section: &Section) -> Option<Problem> {
    [(Meaning::FundSymbol, "fund"), (Meaning::Date, "date")].into_iter().find_map(
        |(meaning, what)| {
            let names_one = |row: &&Row| {
                !section.is_prose(row)
                    && !section.cell(row, meaning).is_empty()
                    && !is_total(row, section.cell(row, meaning), false)
            };
            let mut rows = section.rows.iter().filter(names_one);
            let first = section.cell(rows.next()?, meaning);
            let other = rows.find(|row| !section.cell(row, meaning).eq_ignore_ascii_case(first))?;
            let message = format!(
                "a second {what} starts here; save the holdings of one fund on one date by \
                 themselves"
            );
            Some(section.problem(other, Some(meaning), message))
        },
    )
}

fn line(
    section: &Section,
    row: &Row,
    mark: DecimalMark,
    in_cash_table: bool,
) -> Result<Option<Line>, Problem> {
    section.check_width(row)?;
    let is_tiny = section.cell(row, Meaning::Weight).starts_with('<');
    let printed = if is_tiny { None } else { section.number(row, Meaning::Weight, mark)? };
    let value = section.number(row, Meaning::Value, mark)?;
    if printed.is_none() && value.is_none() && !is_tiny {
        return Ok(None);
    }
    let (ticker, name) =
        (section.cell(row, Meaning::Symbol), section.cell(row, Meaning::Name).to_lowercase());
    let class = section.first(row, &[Meaning::AssetClass, Meaning::Sector]).to_lowercase();
    let has_ticker = !ticker.is_empty()
        && !["usd", "cash", "cash_usd"].contains(&ticker.to_lowercase().as_str());
    // A government bond has an ISIN, and FirstCash is a company.
    let is_named = |word: &&str| {
        let apart = |(at, _): (usize, &str)| !name[..at].ends_with(char::is_alphabetic);
        name.match_indices(word).any(apart)
            && (*word != "govt" || section.cell(row, Meaning::Isin).is_empty())
    };
    let is_cash = in_cash_table
        || NOT_SECURITIES.iter().any(|word| class.contains(word) && !class.contains("crypto"))
        || (!has_ticker && (CASH_NAMES.iter().any(is_named) || name == "usd"));
    let label =
        section.first(row, &[Meaning::Symbol, Meaning::Isin, Meaning::Name, Meaning::Cusip]);
    let (label, listed_in) = without_market(ticker)
        .map_or((label, None), |(ticker, country)| (ticker, Some(country.to_owned())));
    let unnamed = |_| {
        section.problem(row, Some(Meaning::Symbol), "the row has no usable symbol or name".into())
    };
    let code = section.text(row, Meaning::Cusip);
    let security = (!is_cash).then(|| {
        Ok(Security {
            symbol: label.parse().map_err(unnamed)?,
            weight: Decimal::ZERO,
            name: section.text(row, Meaning::Name),
            isin: section.text(row, Meaning::Isin).or(code.clone()).filter(|code| code.len() == 12),
            // A spreadsheet drops the zeros at the start of a CUSIP that is all digits.
            cusip: code
                .filter(|code| {
                    (5..=9).contains(&code.len()) && code.bytes().all(|b| b.is_ascii_alphanumeric())
                })
                .filter(|code| {
                    code.len() == 9
                        || (section.mentions("cusip") || section.mentions("security id"))
                            && code.bytes().all(|b| b.is_ascii_digit())
                })
                .map(|code| format!("{code:0>9}")),
            market: listed_in.or_else(|| market(section, row)),
            sector: section.text(row, Meaning::Sector),
        })
    });
    Ok(Some(Line { security: security.transpose()?, value, printed }))
}

/// Market values give exact weights where printed ones are rounded, or hidden as "<0.01%". The
/// printed ones still show how large the whole fund is, in case the file lists only part of it.
fn weights(lines: &[Line], marked_percent: bool) -> Result<Vec<Decimal>, Error> {
    let printed: Decimal = lines.iter().filter_map(|line| line.printed).sum();
    let whole =
        if !marked_percent && printed <= dec!(1.05) { Decimal::ONE } else { Decimal::ONE_HUNDRED };
    if printed / whole > dec!(5) {
        return Err(Error::Weights(printed.round_dp(1).to_string()));
    }
    let values: Option<Vec<_>> = lines.iter().map(|line| line.value).collect();
    let by_value = values.and_then(|values| {
        let listed: Decimal = values.iter().sum();
        let of_printed: Decimal =
            lines.iter().filter(|line| line.printed.is_some()).filter_map(|line| line.value).sum();
        let implied = of_printed
            .checked_div(printed / whole)
            .filter(|implied| (implied - listed).abs() > listed.abs() * dec!(0.03));
        let total = Some(implied.unwrap_or(listed)).filter(|total| *total > Decimal::ZERO)?;
        values.iter().map(|value| value.checked_div(total)).collect::<Option<Vec<_>>>()
    });
    Ok(by_value.unwrap_or_else(|| {
        lines.iter().map(|line| line.printed.unwrap_or_default() / whole).collect()
    }))
}

pub(crate) fn read(
    table: &Table,
    sections: &[&Section],
    file_name: &str,
    answers: &Answers,
    left_out: &mut Vec<LeftOut>,
) -> Result<Published, Error> {
    let mark = table.decimal_mark(sections, &[Meaning::Weight, Meaning::Value], answers)?;
    let (titles, dates) = (table.titles(), table.dates(answers));
    let (mut lines, mut problems) = (Vec::new(), Vec::new());
    for (number, section) in sections.iter().enumerate() {
        problems.extend(section.check_shape(table.unfinished));
        problems.extend(check_one_fund(section));
        let title =
            titles.iter().rfind(|(line, _)| *line < section.header.line).filter(|_| number > 0);
        let in_cash_table = title.is_some_and(|(_, title)| {
            NOT_SECURITIES.iter().any(|word| title.to_lowercase().starts_with(word))
        });
        for row in &section.rows {
            let label = section.first(row, &[Meaning::Symbol, Meaning::Name]);
            let mut leave = |reason| left_out.push(LeftOut::row(row.line, &row.text(), reason));
            match (
                section.is_prose(row),
                [label, section.cell(row, Meaning::FundSymbol)]
                    .iter()
                    .any(|label| is_total(row, label, false))
                    && section.cell(row, Meaning::Quantity).is_empty(),
            ) {
                (true, _) => leave("text"),
                (_, true) => leave("a total"),
                _ => match line(section, row, mark, in_cash_table) {
                    Ok(Some(line)) => lines.push(line),
                    Ok(None) => leave("it has no weight and no value"),
                    Err(problem) => problems.push(problem),
                },
            }
        }
    }
    if !problems.is_empty() {
        return Err(Error::Rows(problems));
    }

    let (first, mut holdings) = (sections[0], Holdings::default());
    let marked_percent = first.header.text().contains('%')
        || first.rows.iter().any(|row| first.cell(row, Meaning::Weight).ends_with('%'));
    for (weight, line) in weights(&lines, marked_percent)?
        .into_iter()
        .map(|weight| weight.round_dp(10).normalize())
        .zip(lines)
    {
        match line.security {
            Some(security) => holdings.securities.push(Security { weight, ..security }),
            None => holdings.cash += weight,
        }
    }
    holdings.securities.sort_by_key(|security| std::cmp::Reverse(security.weight));
    let top = first
        .rows
        .iter()
        .find(|row| !first.is_prose(row))
        .filter(|_| !holdings.securities.is_empty())
        .ok_or(Error::NoRows)?;
    let as_of = match dates.marked(&titles, &AS_OF)? {
        Some((date, _)) => Some(date),
        None => dates.of_row(first, top)?,
    };
    let symbol = Some(first.cell(top, Meaning::FundSymbol))
        .filter(|cell| !cell.contains(' '))
        .and_then(|cell| cell.parse().ok())
        .or_else(|| titled_symbol(table));
    let suggested_symbol = symbol.clone().or_else(|| symbol_in(file_name));
    Ok(Published {
        symbol,
        suggested_symbol,
        as_of,
        suggested_date: as_of.or_else(|| dates.suggested(file_name)),
        holdings,
    })
}

/// From `Ticker Symbol: SPY`, or from `Total Stock Market ETF (VTI)`.
fn titled_symbol(table: &Table) -> Option<Symbol> {
    let of = |row: &Row| {
        let text = row.text();
        let labelled = text
            .to_lowercase()
            .starts_with("ticker")
            .then(|| {
                text.split([',', ':'])
                    .next_back()?
                    .split_whitespace()
                    .find(|word| word.bytes().all(|b| b.is_ascii_uppercase()))
            })
            .flatten();
        let bracketed =
            text.strip_suffix(')').and_then(|rest| rest.rsplit_once('(')).map(|(_, ticker)| ticker);
        let is_ticker = |word: &&str| {
            (2..=5).contains(&word.len())
                && word.bytes().all(|b| b.is_ascii_uppercase())
                && crate::table::quoted(word).is_none()
        };
        labelled.or(bracketed).filter(is_ticker)?.parse().ok()
    };
    table.preamble.iter().find_map(of)
}
