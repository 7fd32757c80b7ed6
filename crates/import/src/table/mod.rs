//! A file of one or more tables, each read by the meanings of its columns.
//!
//! Titles, footers and repeated headers are ordinary. What could be spelled two ways, numbers and
//! dates, is settled once for the whole file.

mod grid;
mod layout;
mod meaning;
mod section;
mod workbook;

use chrono::NaiveDate;

pub(crate) use self::{
    grid::{Grid, Row},
    meaning::{Meaning, quoted},
    section::Section,
};
pub use self::{layout::Layout, meaning::MEANINGS};
use crate::{Answers, DateOrder, DecimalMark, Error, Question, date, error::brief};

/// Columns that only American sources have. They put the month first.
const AMERICAN: [&str; 7] = [
    "cusip",
    "security identifier",
    "run date",
    "fees & comm",
    "close/last",
    "last price change",
    "price chng",
];
/// Anything longer is a disclaimer, whose dates are not the file's.
const LONGEST_TITLE: usize = 160;

pub(crate) struct Table {
    /// The rows above the first header.
    pub preamble: Vec<Row>,
    pub sections: Vec<Section>,
    /// Whether commas cannot be decimal marks without the file showing it.
    prefers_point: bool,
    /// The last row, when the file ends in the middle of its line.
    pub unfinished: Option<usize>,
}

impl Table {
    pub fn new(grid: Grid, answers: &Answers) -> Self {
        let unfinished = grid.rows.last().map(|row| row.line).filter(|_| !grid.ends_its_line);
        let mut table = Self {
            preamble: Vec::new(),
            sections: Vec::new(),
            prefers_point: grid.prefers_point,
            unfinished,
        };
        let mut rows = grid.rows.into_iter().peekable();
        while let Some(mut row) = rows.next() {
            // yfinance heads its dates with "Price", and has a row of tickers below.
            if row.cells[0].eq_ignore_ascii_case("price")
                && rows.peek().is_some_and(|next| next.cells[0].eq_ignore_ascii_case("ticker"))
            {
                row.cells[0] = "Date".into();
                table.preamble.extend(rows.next());
                rows.next_if(|next| next.filled().count() == 1);
            }
            match (Section::headed_by(row, answers), table.sections.last_mut()) {
                (Ok(section), earlier) => {
                    earlier.into_iter().for_each(|earlier| earlier.is_followed = true);
                    table.sections.push(section);
                }
                (Err(row), Some(section)) => section.rows.push(row),
                (Err(row), None) => table.preamble.push(row),
            }
        }
        table
    }

    pub fn of_sections(sections: Vec<Section>) -> Self {
        Self { preamble: Vec::new(), sections, prefers_point: true, unfinished: None }
    }

    /// The titles and footers, by their lines.
    pub fn titles(&self) -> Vec<(usize, String)> {
        let within = self
            .sections
            .iter()
            .flat_map(|section| section.rows.iter().filter(|row| section.is_prose(row)));
        let rows = self.preamble.iter().chain(within).map(|row| (row.line, row.text()));
        rows.filter(|(_, text)| text.len() <= LONGEST_TITLE).collect()
    }

    /// The decimal mark of the file, judged by the columns that will be read and then by the rest.
    pub fn decimal_mark(
        &self,
        sections: &[&Section],
        read: &[Meaning],
        answers: &Answers,
    ) -> Result<DecimalMark, Error> {
        let rows = || {
            sections.iter().flat_map(|section| section.rows.iter().map(move |row| (section, row)))
        };
        let cells: Vec<_> = rows()
            .flat_map(|(section, row)| read.iter().map(move |m| (row.line, section.cell(row, *m))))
            .collect();
        let depends = match DecimalMark::choose(
            cells.iter().map(|(_, cell)| cell.trim_end_matches(['%', ' '])),
        ) {
            Ok(mark) => return Ok(mark),
            Err(None) if !read.contains(&Meaning::Quoted) => return Ok(DecimalMark::Point),
            Err(at) => at.map(|at| cells[at]),
        };
        let others = DecimalMark::choose(
            rows().flat_map(|(_, row)| row.filled()).map(|c| c.trim_end_matches(['%', ' '])),
        );
        let by_habit = (self.prefers_point || depends.is_none()).then_some(DecimalMark::Point);
        let (row, text) = depends.unwrap_or_default();
        let question = || {
            Error::Ambiguous(Question::DecimalMark {
                place: format!("row {row}"),
                text: brief(text),
            })
        };
        answers.decimal_mark.or(others.ok()).or(by_habit).ok_or_else(question)
    }

    /// How the file writes dates: as the user said, as most of its dates prove, or as its source does.
    pub fn dates(&self, answers: &Answers) -> Dates {
        let cells = self
            .sections
            .iter()
            .flat_map(|section| section.rows.iter().map(|row| section.date_cell(row)));
        let titles = self.titles();
        let spelled = cells
            .filter_map(date::parse)
            .chain(titles.iter().filter_map(|(_, title)| date::find(title)));
        let lead: Vec<_> = spelled.filter_map(date::Spelled::order).collect();
        let day_first = lead.iter().filter(|order| **order == DateOrder::DayFirst).count();
        let proven = (!lead.is_empty()).then_some(if day_first * 2 > lead.len() {
            DateOrder::DayFirst
        } else {
            DateOrder::MonthFirst
        });
        let american =
            self.sections.iter().any(|section| AMERICAN.iter().any(|name| section.mentions(name)))
                || titles.iter().any(|(_, title)| {
                    title.split([' ', ',']).any(|word| ["ET", "EST", "EDT"].contains(&word))
                });
        Dates(answers.date_order.or(proven).or(american.then_some(DateOrder::MonthFirst)))
    }
}

/// The order of day and month in one file, if anything settles it.
#[derive(Clone, Copy)]
pub(crate) struct Dates(Option<DateOrder>);

impl Dates {
    /// Nothing, for text that is no date in this file's order.
    pub fn read(
        self,
        row: usize,
        text: &str,
        spelled: Option<date::Spelled>,
    ) -> Result<Option<NaiveDate>, Error> {
        let question = || {
            Error::Ambiguous(Question::DateOrder { place: format!("row {row}"), text: brief(text) })
        };
        match (spelled, self.0) {
            (None, _) => Ok(None),
            (Some(spelled), Some(order)) => Ok(spelled.get(order)),
            (Some(spelled), None) => spelled.resolve(None).map(Some).ok_or_else(question),
        }
    }

    pub fn of_row(self, section: &Section, row: &Row) -> Result<Option<NaiveDate>, Error> {
        let cell = section.date_cell(row);
        // Under any other name, ten digits could be a date with its hour.
        let is_stamp = || section.mentions("time") && !section.mentions("date");
        let stamp = || date::unix(cell).filter(|_| is_stamp());
        self.read(row.line, cell, date::parse(cell).or_else(|| date::serial(cell)).or_else(stamp))
    }

    /// The date in the first title that has one of `markers`, taken in order, and that title.
    pub fn marked<'t>(
        self,
        titles: &'t [(usize, String)],
        markers: &[&str],
    ) -> Result<Option<(NaiveDate, &'t str)>, Error> {
        let has = |marker: &str, title: &str| {
            format!(" {} ", title.to_lowercase().replace([':', ','], " "))
                .contains(&format!(" {marker} "))
        };
        let marked = |marker: &&str| {
            titles.iter().find(|(_, title)| {
                has(marker, title) && !has("inception", title) && date::find(title).is_some()
            })
        };
        let Some((row, title)) = markers.iter().find_map(marked) else { return Ok(None) };
        Ok(self.read(*row, title, date::find(title))?.map(|date| (date, title.as_str())))
    }

    /// A date to suggest, if `text` has one that is not in doubt.
    pub fn suggested(self, text: &str) -> Option<NaiveDate> {
        date::find(text)?.resolve(self.0)
    }
}

/// Words that introduce the date of a table's figures, the most telling first.
pub(crate) const AS_OF: [&str; 10] = [
    "as of",
    "as at",
    "date downloaded",
    "stichtag",
    "stand",
    "per",
    "vom",
    "datum",
    "generated at",
    "date",
];
