//! Delimited text as rows of cells.

use super::meaning;
use crate::{Error, LeftOut, Problem};

const DELIMITERS: [char; 4] = [',', ';', '\t', '|'];
/// A header is looked for this far down when choosing the delimiter.
const LINES_SAMPLED: usize = 200;

#[derive(Clone, Debug)]
pub(crate) struct Row {
    /// The line of the file on which it starts, from 1.
    pub line: usize,
    pub cells: Vec<String>,
}

impl Row {
    pub fn filled(&self) -> impl Iterator<Item = &str> {
        self.cells.iter().map(String::as_str).filter(|cell| !cell.is_empty())
    }

    pub fn text(&self) -> String {
        self.filled().collect::<Vec<_>>().join(", ")
    }
}

/// The rows of a file that are not empty.
pub(crate) struct Grid {
    pub rows: Vec<Row>,
    /// Where commas separate cells, a decimal comma is rare enough that the file would show it.
    pub prefers_point: bool,
    pub ends_its_line: bool,
    pub left_out: Vec<LeftOut>,
}

impl Grid {
    /// By the delimiter under which a header is best recognised, or failing that the rows are widest.
    pub fn of_text(text: &str) -> Result<Self, Error> {
        let text = text.replace("\r\n", "\n").replace('\r', "\n");
        let sample: String = text.split_inclusive('\n').take(LINES_SAMPLED).collect();
        let recognised = |delimiter: &char| {
            let rows = split(&sample, *delimiter).0;
            let known = rows
                .iter()
                .map(|row| row.filled().filter_map(meaning::of).count())
                .max()
                .filter(|known| *known > 1);
            (known, rows.iter().filter(|row| row.cells.len() > 1).count())
        };
        let delimiter = DELIMITERS.into_iter().rev().max_by_key(recognised).unwrap_or(',');
        match split(&text, delimiter) {
            (rows, None) => Ok(Self {
                rows,
                prefers_point: delimiter == ',',
                ends_its_line: text.ends_with('\n'),
                left_out: Vec::new(),
            }),
            (_, Some(row)) => {
                let message = "a quotation mark is never closed, so the file may be cut off".into();
                Err(Error::Rows(vec![Problem { row, column: None, message }]))
            }
        }
    }
}

/// Also gives the line of a quotation that is never closed.
fn split(text: &str, delimiter: char) -> (Vec<Row>, Option<usize>) {
    let (text, unclosed) = tighten_quotes(text, delimiter);
    let mut reader = csv::ReaderBuilder::new();
    reader.has_headers(false).flexible(true).delimiter(delimiter as u8);
    // The reader places a record before the empty lines that it skipped.
    let line_of = |at: &csv::Position| {
        let skipped =
            text.as_bytes().iter().skip(at.byte() as usize).take_while(|byte| **byte == b'\n');
        at.line() as usize + skipped.count()
    };
    let records = reader.from_reader(text.as_bytes()).into_records().flatten();
    let rows = records.map(|record| Row {
        line: record.position().map_or(0, line_of),
        cells: record.iter().map(clean).collect(),
    });
    (rows.filter(|row| row.filled().next().is_some()).collect(), unclosed)
}

/// Drops the spaces in `a, "b, c"`, since the reader sees a quote only at the start of a cell.
fn tighten_quotes(text: &str, delimiter: char) -> (String, Option<usize>) {
    let mut tight = String::with_capacity(text.len());
    let (mut line, mut opened_on, mut may_open) = (1, None, true);
    for c in text.chars() {
        match (c, opened_on) {
            ('"', Some(_)) => (opened_on, may_open) = (None, true),
            ('"', None) if may_open => {
                tight.truncate(tight.trim_end_matches(' ').len());
                opened_on = Some(line);
            }
            (' ', _) => {}
            _ => may_open = c == delimiter || c == '\n',
        }
        line += usize::from(c == '\n');
        tight.push(c);
    }
    (tight, opened_on)
}

/// Single spaces, no invisible or full-width characters, and none of the `="0700"` that keeps Excel's hands off.
pub(super) fn clean(cell: &str) -> String {
    let cell = cell.trim();
    let cell = cell.strip_prefix("=\"").and_then(|rest| rest.strip_suffix('"')).unwrap_or(cell);
    // The apostrophe that guards a would-be formula is not part of the text.
    let cell = cell
        .strip_prefix('\'')
        .filter(|rest| rest.starts_with(['=', '+', '-', '@']))
        .unwrap_or(cell);
    let visible = |c: &char| {
        c.is_whitespace() || !(c.is_control() || "\u{feff}\u{200b}\u{200e}\u{200f}".contains(*c))
    };
    let narrow = |c: char| match c {
        '！'..='～' => char::from_u32(u32::from(c) - 0xfee0).unwrap_or(c),
        _ => c,
    };
    cell.chars()
        .filter(visible)
        .map(narrow)
        .collect::<String>()
        .split_whitespace()
        .collect::<Vec<_>>()
        .join(" ")
}
