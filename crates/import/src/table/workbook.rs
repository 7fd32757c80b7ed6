//! An xlsx workbook as rows of cells.

use std::io::{self, Cursor, Read};

use calamine::{DataRef, Reader, Xlsx, XlsxError};

use super::{Grid, Row, grid::clean};
use crate::{Error, LeftOut};

/// A small file can unpack to a vast sheet, so cells are counted as they are read.
const MOST_CELLS: usize = 3_000_000;
const MOST_COLUMNS: usize = 512;
const LARGEST_UNPACKED: u64 = 200 << 20;
/// A header is looked for this far down when choosing the sheet.
const ROWS_SAMPLED: usize = 100;

/// By what comes out, since the sizes that an archive states can lie.
fn check_unpacked_size(bytes: &[u8]) -> Result<(), Error> {
    let Ok(mut archive) = zip::ZipArchive::new(Cursor::new(bytes)) else { return Ok(()) };
    let mut left = LARGEST_UNPACKED;
    for at in 0..archive.len() {
        let size = archive
            .by_index(at)
            .ok()
            .and_then(|part| io::copy(&mut part.take(left + 1), &mut io::sink()).ok());
        left = left
            .checked_sub(size.unwrap_or_default())
            .ok_or_else(|| Error::Workbook("it unpacks to more than 200 MB".into()))?;
    }
    Ok(())
}

struct Sheet {
    name: String,
    /// Never empty.
    rows: Vec<Row>,
}

impl Sheet {
    fn known_columns(&self) -> Option<usize> {
        self.rows.iter().take(ROWS_SAMPLED).map(Row::known_columns).max()
    }

    fn left_out(&self) -> LeftOut {
        LeftOut {
            place: format!("sheet {}", self.name),
            ..self.rows[0].left_out("only one sheet is read")
        }
    }
}

impl Grid {
    /// The sheet with the most familiar header. The others are reported.
    pub fn of_workbook(bytes: &[u8]) -> Result<Self, Error> {
        check_unpacked_size(bytes)?;
        let mut book = Xlsx::new(Cursor::new(bytes)).map_err(unreadable)?;
        let mut sheets = Vec::new();
        let mut cells_left = MOST_CELLS;
        for name in book.sheet_names() {
            let rows = read_rows(&mut book, &name, &mut cells_left)?;
            if !rows.is_empty() {
                sheets.push(Sheet { name, rows });
            }
        }
        // Of equals `max_by_key` takes the last, so reversing prefers the first.
        let best = (0..sheets.len()).rev().max_by_key(|at| sheets[*at].known_columns());
        let chosen = sheets.remove(best.ok_or(Error::Empty)?);
        Ok(Self {
            rows: chosen.rows,
            prefers_point: true,
            ends_its_line: true,
            left_out: sheets.iter().map(Sheet::left_out).collect(),
        })
    }
}

fn unreadable(error: XlsxError) -> Error {
    Error::Workbook(error.to_string())
}

fn too_many_cells() -> Error {
    Error::Workbook(format!("it has more than {MOST_CELLS} cells"))
}

/// The rows of a sheet that are not empty, each as wide as the sheet.
fn read_rows(
    book: &mut Xlsx<Cursor<&[u8]>>,
    sheet: &str,
    cells_left: &mut usize,
) -> Result<Vec<Row>, Error> {
    let mut cells = match book.worksheet_cells_reader(sheet) {
        Ok(cells) => cells,
        Err(XlsxError::NotAWorksheet(_)) => return Ok(Vec::new()),
        Err(error) => return Err(unreadable(error)),
    };
    let mut rows: Vec<Row> = Vec::new();
    while let Some(cell) = cells.next_cell().map_err(unreadable)? {
        let line = cell.get_position().0 as usize + 1;
        let column = cell.get_position().1 as usize;
        let text = text(cell.get_value());
        let starts_row = !text.is_empty() && rows.last().is_none_or(|row| row.line != line);
        // The first cell of a row brings the empty ones before it.
        let cost = if starts_row { MOST_COLUMNS.min(column) + 1 } else { 1 };
        *cells_left = cells_left.checked_sub(cost).ok_or_else(too_many_cells)?;
        if starts_row {
            rows.push(Row { line, cells: Vec::new() });
        }
        if !text.is_empty()
            && column < MOST_COLUMNS
            && let Some(row) = rows.last_mut()
        {
            row.cells.resize(row.cells.len().max(column + 1), String::new());
            row.cells[column] = text;
        }
    }
    rows.retain(|row| !row.cells.is_empty());
    let width = rows.iter().map(|row| row.cells.len()).max().unwrap_or_default();
    if rows.len().saturating_mul(width) > MOST_CELLS {
        return Err(too_many_cells());
    }
    for row in &mut rows {
        row.cells.resize(width, String::new());
    }
    Ok(rows)
}

fn text(cell: &DataRef) -> String {
    match cell {
        DataRef::Empty => String::new(),
        DataRef::String(text) | DataRef::DateTimeIso(text) | DataRef::DurationIso(text) => {
            clean(text)
        }
        DataRef::SharedString(text) => clean(text),
        // A spreadsheet keeps 15 digits; the rest is binary noise.
        DataRef::Float(number) => {
            format!("{number:.14e}").parse::<f64>().unwrap_or(*number).to_string()
        }
        DataRef::Int(number) => number.to_string(),
        DataRef::Bool(truth) => truth.to_string(),
        DataRef::Error(error) => error.to_string(),
        DataRef::DateTime(moment) => {
            let (year, month, day, ..) = moment.to_ymd_hms_milli();
            format!("{year:04}-{month:02}-{day:02}")
        }
    }
}
