//! What the titles and footers around a positions table say: whose it is, and of when.

use std::ops::Range;

use chrono::{Datelike, NaiveDate, Timelike, Weekday};
use rust_decimal::Decimal;

use crate::{
    DecimalMark, Error, date,
    table::{AS_OF, Dates, Row, Section},
};

/// New York trades from 09:30 to 16:00.
const TRADING_MINUTES: Range<u32> = 9 * 60 + 30..16 * 60;

type Titles = [(usize, String)];

fn is_schwabs(title: &str) -> bool {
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
pub(super) fn account(titles: &Titles, section: &Section) -> Option<(usize, String)> {
    let (line, title) = titles.iter().find(|(_, title)| is_schwabs(title))?;
    let has_number =
        |name: &str| name.contains(|c: char| c.is_ascii_digit()) && date::find(name).is_none();
    let above = || titles.iter().filter(|(at, _)| (line + 1..section.header.line).contains(at));
    let named = above().rfind(|(_, name)| has_number(name)).or_else(|| above().next_back());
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

/// The date of the positions and their cutoff. The rows' own dates count only where no title gives one.
pub(super) fn date_and_cutoff(
    titles: &Titles,
    rows: &[(&Section, &Row)],
    dates: Dates,
) -> Result<(Option<NaiveDate>, Option<String>), Error> {
    if let Some((date, title)) = dates.marked(titles, &AS_OF)? {
        return Ok((Some(date), cutoff(date, title)));
    }
    let mut found = None;
    for (section, row) in rows.iter().filter(|(section, row)| !section.date_cell(row).is_empty()) {
        let date =
            dates.of_row(section, row)?.ok_or_else(|| Error::Rows(vec![section.bad_date(row)]))?;
        if let Some(other) = found
            && other != date
        {
            let message = format!(
                "its date is {date} and an earlier row's is {other}, but a snapshot is of one \
                 day; if these are purchase dates, rename the column \"Bought\""
            );
            return Err(Error::in_row(row.line, message));
        }
        found = Some(date);
    }
    Ok((found, None))
}

/// Outside trading hours every download holds closing prices, so its time makes no difference.
fn cutoff(date: NaiveDate, line: &str) -> Option<String> {
    let in_new_york =
        line.split(|c: char| !c.is_alphabetic()).any(|word| date::NEW_YORK_TIME.contains(&word));
    let is_weekday = !matches!(date.weekday(), Weekday::Sat | Weekday::Sun);
    let time = date::find_time(line)
        .filter(|time| TRADING_MINUTES.contains(&(time.hour() * 60 + time.minute())))?;
    (in_new_york && is_weekday).then(|| format!("{:02}:{:02} ET", time.hour(), time.minute()))
}
