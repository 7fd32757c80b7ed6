//! What the titles and footers around a positions table say: whose it is, and of when.

use std::ops::Range;

use chrono::{Datelike, NaiveDate, NaiveDateTime, Timelike, Weekday};
use rust_decimal::Decimal;

use crate::{
    DecimalMark, Error, Problem, date,
    table::{AS_OF, Dates, Row, Section},
};

/// New York trades from 09:30 to 16:00.
const TRADING_MINUTES: Range<u32> = 9 * 60 + 30..16 * 60;

/// How many lines of remarks may lie between an account's name and its header.
const MOST_REMARKS: usize = 20;

type Titles = [(usize, String)];

pub(super) fn is_schwabs(title: &str) -> bool {
    title.to_lowercase().starts_with("positions for")
}

pub(super) fn broker(section: &Section, titles: &Titles) -> Option<&'static str> {
    let has = |names: &[&str]| names.iter().all(|name| section.mentions(name));
    if has(&["last price change", "current value"]) {
        Some("Fidelity")
    } else if titles.iter().any(|(_, title)| is_schwabs(title)) || has(&["price chng", "mkt val"]) {
        Some("Schwab")
    } else {
        None
    }
}

/// The account in a title such as "Positions for account Roth ...111 as of".
pub(crate) fn titled_account(title: &str) -> Option<String> {
    let lower = title.to_ascii_lowercase();
    let start = lower.find("for account ")? + "for account ".len();
    let end = lower.find(" as of")?;
    Some(title.get(start..end)?.trim().into())
}

/// The account that Schwab names in its one title, or on a line above each header, and that line.
/// `titles` start with that title.
pub(super) fn account(titles: &Titles, section: &Section) -> Option<(usize, String)> {
    let (line, title) = titles.first()?;
    let has_number =
        |name: &str| name.contains(|c: char| c.is_ascii_digit()) && date::find(name).is_none();
    let end = titles.partition_point(|(at, _)| *at < section.header.line);
    let above = || titles[..end].iter().skip(1).rev().take(MOST_REMARKS);
    let named = above().find(|(_, name)| has_number(name)).or_else(|| above().next());
    titled_account(title).map(|name| (*line, name)).or(named.cloned())
}

/// Some brokers give the account's cash in a summary above the table, and not as a row of it.
pub(super) fn cash_above(preamble: &[Row], mark: DecimalMark) -> Option<(&Row, Decimal)> {
    preamble.iter().find_map(|row| {
        let [label, amount] = row.filled().collect::<Vec<_>>()[..] else { return None };
        let label = label.trim_end_matches(':').to_lowercase();
        let is_cash = ["cash", "total cash", "cash balance"].contains(&label.as_str());
        let amount = mark.parse(amount)?;
        (is_cash && !amount.is_zero()).then_some((row, amount))
    })
}

/// The date that a title gives the positions, and their cutoff.
pub(super) fn date_and_cutoff(
    titles: &Titles,
    dates: Dates,
) -> Result<Option<(NaiveDate, Option<String>)>, Error> {
    Ok(dates.marked(titles, &AS_OF)?.map(|(date, title)| (date, cutoff(date, title))))
}

pub(super) fn first_date(rows: &[(&Section, &Row)], dates: Dates) -> Option<NaiveDate> {
    rows.iter().find_map(|(section, row)| dates.of_row(section, row).ok()?)
}

pub(super) fn bad_dates(rows: &[(&Section, &Row)], dates: Dates) -> Vec<Problem> {
    let is_bad = |(section, row): &&(&Section, &Row)| {
        !section.date_cell(row).is_empty() && !matches!(dates.of_row(section, row), Ok(Some(_)))
    };
    rows.iter().filter(is_bad).map(|(section, row)| section.bad_date(row)).collect()
}

fn cutoff(date: NaiveDate, line: &str) -> Option<String> {
    let is_zone = |word: &str| date::NEW_YORK_TIME.contains(&word.to_uppercase().as_str());
    let in_new_york = line.split(|c: char| !c.is_alphabetic()).any(is_zone);
    cutoff_in_new_york(date.and_time(date::find_time(line).filter(|_| in_new_york)?))
}

/// Outside trading hours every download holds closing prices, so its time makes no difference.
pub(crate) fn cutoff_in_new_york(at: NaiveDateTime) -> Option<String> {
    let is_weekday = !matches!(at.weekday(), Weekday::Sat | Weekday::Sun);
    let is_trading = is_weekday && TRADING_MINUTES.contains(&(at.hour() * 60 + at.minute()));
    is_trading.then(|| format!("{:02}:{:02} ET", at.hour(), at.minute()))
}
