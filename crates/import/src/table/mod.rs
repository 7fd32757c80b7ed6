//! A file of one or more tables, each read by the meanings of its columns.
//!
//! Titles, footers and repeated headers are ordinary. A row is a header when it names several
//! known columns and holds no number.

mod grid;
mod meaning;

use std::collections::BTreeMap;

use priors_core::Currency;
use rust_decimal::Decimal;

pub(crate) use self::{grid::Row, meaning::Meaning};
use crate::{
    Answers, DecimalMark, Error, Problem, Question,
    error::brief,
    number::{self, Unit},
};

pub(crate) struct Table {
    /// The rows above the first header.
    pub preamble: Vec<Row>,
    pub sections: Vec<Section>,
    delimiter: char,
}

/// A header and the rows under it.
pub(crate) struct Section {
    pub header: Row,
    pub rows: Vec<Row>,
    columns: BTreeMap<Meaning, Column>,
    /// A name that heads two columns, so that neither can be chosen.
    repeated: Option<usize>,
}

#[derive(Clone, Copy)]
struct Column {
    index: usize,
    named: meaning::Named,
}

impl Table {
    pub fn parse(text: &str) -> Result<Self, Error> {
        let (rows, delimiter) = grid::parse(text)?;
        let mut table = Self { preamble: Vec::new(), sections: Vec::new(), delimiter };
        for row in rows {
            match (Section::headed_by(row), table.sections.last_mut()) {
                (Ok(section), _) => table.sections.push(section),
                (Err(row), Some(section)) => section.rows.push(row),
                (Err(row), None) => table.preamble.push(row),
            }
        }
        Ok(table)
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
        let cells: Vec<_> = (rows()
            .flat_map(|(s, row)| read.iter().map(move |m| (row.line, s.cell(row, *m)))))
        .collect();
        let depends = match DecimalMark::choose(cells.iter().map(|(_, cell)| *cell)) {
            Ok(mark) => return Ok(mark),
            Err(None) => return Ok(DecimalMark::Point),
            Err(Some(at)) => cells[at],
        };
        let others = DecimalMark::choose(
            rows().flat_map(|(_, row)| row.filled()).map(|c| c.trim_end_matches(['%', ' '])),
        );
        // Where commas separate cells, a decimal comma is rare enough that the file would show it.
        let by_delimiter = (self.delimiter == ',').then_some(DecimalMark::Point);
        answers.decimal_mark.or(others.ok()).or(by_delimiter).ok_or_else(|| {
            Error::Ambiguous(Question::DecimalMark {
                place: format!("row {}", depends.0),
                text: brief(depends.1),
            })
        })
    }
}

impl Section {
    fn headed_by(header: Row) -> Result<Self, Row> {
        let is_number = |cell: &str| {
            [DecimalMark::Point, DecimalMark::Comma].iter().any(|m| m.parse(cell).is_some())
        };
        if header.filled().any(is_number) {
            return Err(header);
        }
        let mut columns: BTreeMap<Meaning, Column> = BTreeMap::new();
        let mut repeated = None;
        for (index, named) in
            header.cells.iter().enumerate().filter_map(|(at, name)| Some((at, meaning::of(name)?)))
        {
            let best = columns.entry(named.meaning).or_insert(Column { index, named });
            if named.rank < best.named.rank {
                *best = Column { index, named };
            } else if named == best.named && index != best.index && named.meaning <= Meaning::Value
            {
                repeated = Some(index);
            }
        }
        if columns.len() < 2 {
            Err(header)
        } else {
            Ok(Self { header, rows: Vec::new(), columns, repeated })
        }
    }

    pub fn has(&self, meaning: Meaning) -> bool {
        self.columns.contains_key(&meaning)
    }

    /// Whether a column goes by this name, whether or not it is read.
    pub fn mentions(&self, name: &str) -> bool {
        self.header.filled().any(|cell| cell.to_lowercase().replace('_', " ").starts_with(name))
    }

    /// The currency that a column's name gives.
    pub fn currency_of(&self, meaning: Meaning) -> Option<Currency> {
        self.columns.get(&meaning)?.named.currency
    }

    /// The cell with that meaning: empty where there is none, or it says `--` or `N/A`.
    pub fn cell<'r>(&self, row: &'r Row, meaning: Meaning) -> &'r str {
        let cell = self.columns.get(&meaning).and_then(|column| row.cells.get(column.index));
        // NA is a ticker too.
        let blank = |cell: &str| {
            number::is_blank(cell)
                && !(meaning == Meaning::Symbol && cell.chars().all(char::is_alphabetic))
        };
        cell.map(String::as_str).filter(|cell| !blank(cell)).unwrap_or_default()
    }

    pub fn text(&self, row: &Row, meaning: Meaning) -> Option<String> {
        Some(self.cell(row, meaning)).filter(|cell| !cell.is_empty()).map(Into::into)
    }

    pub fn number(
        &self,
        row: &Row,
        meaning: Meaning,
        mark: DecimalMark,
    ) -> Result<Option<Decimal>, Problem> {
        let cell = self.cell(row, meaning);
        let other =
            if mark == DecimalMark::Point { DecimalMark::Comma } else { DecimalMark::Point };
        let why = if other.parse(cell).is_some() {
            "has another decimal mark than the rest of the file"
        } else {
            "is not a number"
        };
        match mark.parse(cell) {
            None if !cell.is_empty() => {
                Err(self.problem(row, Some(meaning), format!("\"{}\" {why}", brief(cell))))
            }
            number => Ok(number),
        }
    }

    /// The currency that a number's own sign or code gives.
    pub fn unit(&self, row: &Row, meaning: Meaning) -> Option<Unit> {
        number::split_unit(self.cell(row, meaning)).1
    }

    pub fn problem(&self, row: &Row, meaning: Option<Meaning>, message: String) -> Problem {
        let column = meaning.and_then(|meaning| self.columns.get(&meaning));
        Problem {
            row: row.line,
            column: column.map(|column| self.header.cells[column.index].clone()),
            message,
        }
    }

    pub fn check_header(&self) -> Result<(), Problem> {
        let Some(index) = self.repeated else { return Ok(()) };
        let column = Some(self.header.cells[index].clone());
        Err(Problem {
            row: self.header.line,
            column,
            message: "two columns have this name; rename or remove one".into(),
        })
    }

    /// A separator inside a cell shifts every cell after it, and they may all still be numbers.
    pub fn check_width(&self, row: &Row) -> Result<(), Problem> {
        let width = |row: &Row| {
            row.cells.iter().rposition(|cell| !cell.is_empty()).map_or(0, |last| last + 1)
        };
        let (found, expected) = (width(row), self.header.cells.len());
        if found <= expected {
            return Ok(());
        }
        let message = format!(
            "it has {found} cells and the header {expected}; put quotes around any cell that holds the separator"
        );
        Err(self.problem(row, None, message))
    }
}
