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
        let heads =
            |pair: &&[Row]| !pair[0].filled().any(is_number) && pair[1].filled().any(is_number);
        let pair =
            grid.rows.windows(2).filter(heads).rev().max_by_key(|pair| pair[0].filled().count())?;
        let (header, example) = (&pair[0], &pair[1]);
        let column = |(at, named): (usize, Option<super::meaning::Named>)| {
            let meaning = named.and_then(|named| {
                serde_json::to_value(named.meaning).ok()?.as_str().map(String::from)
            });
            (
                header.cells[at].clone(),
                meaning.unwrap_or_default(),
                example.cells.get(at).map(|cell| brief(cell)).unwrap_or_default(),
            )
        };
        let mut columns: Vec<_> =
            meanings(header, answers).into_iter().enumerate().map(column).collect();
        columns.retain(|(name, ..)| !name.is_empty());
        (2..=MOST_COLUMNS).contains(&columns.len()).then_some(Self { columns })
    }
}
