//! What the titles and footers around a positions table say: whose it is, and of when.

use chrono::{Datelike, NaiveDate, Timelike, Weekday};

use crate::{
    Answers, DateOrder, Error, Problem, Question, date,
    error::brief,
    table::{Row, Section},
};

/// Words that introduce the date of the figures, the most telling first.
const DATE_MARKERS: [&str; 9] = [
    "as of",
    "as at",
    "date downloaded",
    "stichtag",
    "stand",
    " vom ",
    "datum",
    "generated at",
    "date",
];
/// New York trades from 09:30 to 16:00.
const TRADING_MINUTES: std::ops::Range<u32> = 9 * 60 + 30..16 * 60;
/// Anything longer is a disclaimer, whose dates are not the file's.
const LONGEST_TITLE: usize = 160;

pub(super) fn broker(section: &Section, text: &[&Row]) -> Option<&'static str> {
    let says = |start: &str| text.iter().any(|row| row.text().to_lowercase().starts_with(start));
    let has = |names: &[&str]| names.iter().all(|name| section.mentions(name));
    if has(&["last price change", "current value"]) {
        Some("Fidelity")
    } else if says("positions for") || has(&["price chng", "mkt val"]) {
        Some("Schwab")
    } else {
        None
    }
}

/// The account that a Schwab title names: in its one title line, or on a line above each header.
pub(super) fn account(text: &[&Row], section: &Section) -> Option<String> {
    let titles: Vec<_> = text.iter().map(|row| row.text()).collect();
    let title =
        titles.iter().find(|title| title.to_ascii_lowercase().starts_with("positions for"))?;
    let lower = title.to_ascii_lowercase();
    match lower.find("for account ") {
        Some(at) => title
            .get(at + "for account ".len()..lower.find(" as of")?)
            .map(|name| name.trim().into()),
        None => text
            .last()
            .filter(|row| row.line < section.header.line)
            .map(|row| row.text())
            .filter(|last| last != title),
    }
}

#[derive(Default)]
pub(super) struct When {
    pub date: Option<NaiveDate>,
    pub cutoff: Option<String>,
    /// A date in a title that does not say what it is.
    pub unexplained: Option<NaiveDate>,
}

/// `cells` are the rows' own dates, which count only where no title gives one.
pub(super) fn when(
    text: &[&Row],
    cells: &[(usize, &str)],
    american: bool,
    answers: &Answers,
) -> Result<When, Error> {
    let lines = text
        .iter()
        .map(|row| (row.line, row.text()))
        .filter(|(_, line)| line.len() <= LONGEST_TITLE);
    let dated: Vec<_> =
        lines.filter_map(|(row, line)| Some((row, date::find(&line)?, line))).collect();
    let proven =
        cells.iter().filter_map(|(_, cell)| date::parse(cell)).find_map(date::Spelled::order);
    let order = answers.date_order.or(proven).or(american.then_some(DateOrder::MonthFirst));
    let resolve = |row: usize, spelled: date::Spelled, text: &str| {
        let question = || Question::DateOrder { place: format!("row {row}"), text: brief(text) };
        spelled.resolve(order).ok_or_else(|| Error::Ambiguous(question()))
    };

    let marked = |marker| {
        dated.iter().find(|(.., line)| line.to_lowercase().replace("standard", "").contains(marker))
    };
    if let Some((row, spelled, line)) = DATE_MARKERS.into_iter().find_map(marked) {
        let date = resolve(*row, *spelled, line)?;
        return Ok(When { date: Some(date), cutoff: cutoff(date, line), unexplained: None });
    }

    let mut when = When {
        unexplained: dated.iter().find_map(|(_, date, _)| date.resolve(order)),
        ..When::default()
    };
    for &(row, cell) in cells.iter().filter(|(_, cell)| !cell.is_empty()) {
        let refuse = |message| Error::Rows(vec![Problem { row, column: None, message }]);
        let spelled = date::parse(cell)
            .ok_or_else(|| refuse(format!("\"{}\" is not a date", brief(cell))))?;
        let date = resolve(row, spelled, cell)?;
        if let Some(other) = when.date.replace(date).filter(|other| *other != date) {
            return Err(refuse(format!(
                "its date is {date} and an earlier row's is {other}, but a snapshot is of one day; \
                 if these are purchase dates, rename the column \"Bought\""
            )));
        }
    }
    Ok(when)
}

/// Outside trading hours every download holds closing prices, so its time makes no difference.
fn cutoff(date: NaiveDate, line: &str) -> Option<String> {
    let in_new_york =
        line.split(|c: char| !c.is_alphabetic()).any(|word| ["ET", "EST", "EDT"].contains(&word));
    let open = !matches!(date.weekday(), Weekday::Sat | Weekday::Sun);
    let time = date::find_time(line)
        .filter(|time| TRADING_MINUTES.contains(&(time.hour() * 60 + time.minute())))?;
    (in_new_york && open).then(|| format!("{:02}:{:02} ET", time.hour(), time.minute()))
}
