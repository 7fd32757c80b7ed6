//! Closes that pass between pence and pounds, as vendors' series of London shares do. The jump
//! looks like a fall of 99%, and only the user can tell it from one.

use std::{collections::BTreeMap, ops::Range};

use chrono::NaiveDate;
use priors_core::prices::Closes;
use rust_decimal::{Decimal, dec};

use crate::{Choice, Error, table::Table};

/// A hundredfold, give or take a wild day.
const HUNDREDFOLD: Range<Decimal> = dec!(60)..dec!(160);

/// By how many factors of a hundred each close is above the first, counting only the jumps.
fn levels(closes: &Closes) -> Vec<i32> {
    let is_jump = |from: Decimal, to: Decimal| {
        to.checked_div(from).is_some_and(|ratio| HUNDREDFOLD.contains(&ratio))
    };
    let mut levels = vec![0];
    let mut level = 0;
    for (before, after) in closes.0.values().zip(closes.0.values().skip(1)) {
        level += i32::from(is_jump(*before, *after)) - i32::from(is_jump(*after, *before));
        levels.push(level);
    }
    levels
}

/// The closes in whole units, if they jump and the user says that it is the unit that changes.
/// `lines` has the line of each day.
pub(super) fn in_whole_units(
    table: &Table,
    closes: &Closes,
    lines: &BTreeMap<NaiveDate, usize>,
) -> Result<Option<Closes>, Error> {
    let levels = levels(closes);
    let Some(at) = levels.iter().position(|level| *level != 0) else { return Ok(None) };
    let days: Vec<_> = closes.0.iter().collect();
    let (_, before) = days[at - 1];
    let (day, after) = days[at];
    let line = lines.get(day).copied().unwrap_or_default();
    let question = format!(
        "the close goes from {before} to {after} on {day}, about a hundredfold, so the unit may \
         change there, as between pence and pounds"
    );
    if table.choose(line, question, [Choice::UnitChange, Choice::RealMove])? == Choice::RealMove {
        return Ok(None);
    }
    let lowest = levels.iter().copied().min().unwrap_or_default();
    if levels.iter().any(|level| *level > lowest + 1) {
        return Err(Error::in_row(line, "the closes are in more than two units".into()));
    }
    let whole = days.into_iter().zip(levels).map(|((day, close), level)| {
        (*day, if level == lowest { *close } else { close * dec!(0.01) })
    });
    Ok(Some(Closes(whole.collect())))
}
