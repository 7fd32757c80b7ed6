//! An xlsx workbook as rows of cells.

use std::io::{self, Cursor, Read};

use calamine::{DataRef, Reader, Xlsx};

use super::{Grid, Row, grid::clean, meaning};
use crate::{Error, LeftOut};

/// A small file can unpack to a vast sheet, so cells are counted as they are read.
const MOST_CELLS: usize = 3_000_000;
const MOST_COLUMNS: usize = 512;
const LARGEST_UNPACKED: u64 = 200 << 20;

/// By what comes out, since the sizes that an archive states can lie.
fn check_unpacked_size(bytes: &[u8]) -> Result<(), Error> {
    let (Ok(mut archive), mut left) = (zip::ZipArchive::new(Cursor::new(bytes)), LARGEST_UNPACKED)
    else {
        return Ok(());
    };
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

impl Grid {
    /// The sheet with the most familiar header. The others are reported.
    pub fn of_workbook(bytes: &[u8]) -> Result<Self, Error> {
        check_unpacked_size(bytes)?;
        let fault = |error: calamine::XlsxError| Error::Workbook(error.to_string());
        let mut book = Xlsx::new(Cursor::new(bytes)).map_err(fault)?;
        let (mut sheets, mut budget) = (Vec::new(), MOST_CELLS);
        for name in book.sheet_names() {
            let mut cells = match book.worksheet_cells_reader(&name) {
                Err(calamine::XlsxError::NotAWorksheet(_)) => continue,
                cells => cells.map_err(fault)?,
            };
            let mut rows: Vec<Row> = Vec::new();
            while let Some(cell) = cells.next_cell().map_err(fault)? {
                let (line, column) =
                    (cell.get_position().0 as usize + 1, cell.get_position().1 as usize);
                let text = text(cell.get_value());
                let starts_row = !text.is_empty() && rows.last().is_none_or(|row| row.line != line);
                budget = budget
                    .checked_sub(if starts_row { MOST_COLUMNS.min(column) + 1 } else { 1 })
                    .ok_or_else(|| {
                        Error::Workbook(format!("it has more than {MOST_CELLS} cells"))
                    })?;
                rows.extend(starts_row.then(|| Row { line, cells: Vec::new() }));
                if let Some(row) =
                    rows.last_mut().filter(|_| !text.is_empty() && column < MOST_COLUMNS)
                {
                    row.cells.resize(row.cells.len().max(column + 1), String::new());
                    row.cells[column] = text;
                }
            }
            rows.retain(|row| !row.cells.is_empty());
            // Every row of a sheet is as wide as the sheet.
            let width = rows.iter().map(|row| row.cells.len()).max().unwrap_or_default();
            rows.iter_mut().for_each(|row| row.cells.resize(width, String::new()));
            sheets.extend((!rows.is_empty()).then_some((name, rows)));
        }
        let familiar = |at: &usize| {
            sheets[*at]
                .1
                .iter()
                .take(100)
                .map(|row| row.filled().filter_map(meaning::of).count())
                .max()
        };
        let (_, rows) =
            sheets.remove((0..sheets.len()).rev().max_by_key(familiar).ok_or(Error::Empty)?);
        let other = |(name, rows): (String, Vec<Row>)| LeftOut {
            place: format!("sheet {name}"),
            ..LeftOut::row(0, &rows[0].text(), "only one sheet is read")
        };
        Ok(Self {
            rows,
            prefers_point: true,
            ends_its_line: true,
            left_out: sheets.into_iter().map(other).collect(),
        })
    }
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
            format!("{year}-{month:02}-{day:02}")
        }
    }
}
