//! A table's columns, put before the user when their names are not enough.

use serde::{Deserialize, Serialize};

use super::{
    Grid, Row,
    section::{is_number, meanings},
};
use crate::{Answers, error::brief};

const MOST_COLUMNS: usize = 80;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Layout {
    /// For each named column: its name, what it is taken to mean, and an example from below it.
    pub columns: Vec<(String, String, String)>,
}

impl Layout {
    /// The header is the widest row of words that has a row with a number under it.
    pub(crate) fn of(grid: &Grid, answers: &Answers) -> Option<Self> {
        let heads_numbers =
            |pair: &&[Row]| !pair[0].filled().any(is_number) && pair[1].filled().any(is_number);
        let candidates = grid.rows.windows(2).filter(heads_numbers);
        let [header, below] = candidates.rev().max_by_key(|pair| pair[0].filled().count())? else {
            return None;
        };
        let mut columns = Vec::new();
        for (at, named) in meanings(header, answers).into_iter().enumerate() {
            let name = &header.cells[at];
            if name.is_empty() {
                continue;
            }
            let meaning = named.and_then(|named| named.meaning.key()).unwrap_or_default();
            let example = below.cells.get(at).map(|cell| brief(cell)).unwrap_or_default();
            columns.push((name.clone(), meaning, example));
        }
        (2..=MOST_COLUMNS).contains(&columns.len()).then_some(Self { columns })
    }
}
