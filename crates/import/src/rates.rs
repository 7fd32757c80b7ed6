//! Exchange rates: a column for each currency or pair, or a row for each rate.

use std::collections::BTreeMap;

use priors_core::{Currency, rates::Quotes};
use serde::{Deserialize, Serialize};

use crate::{
    Answers, Error, LeftOut, Problem,
    number::is_blank,
    prices::{add, dated_rows},
    table::{self, Meaning, Row, Section},
};

/// The European Central Bank lists many currencies, and never the euro that they are against.
const LEAST_ECB_COLUMNS: usize = 8;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Table {
    pub base: Option<Currency>,
    pub quotes: Quotes,
}

type Pair = (Option<Currency>, Currency);

/// Each rate of a row: its pair, its column's name and its cell.
fn cells<'t>(section: &'t Section, row: &'t Row) -> Result<Vec<(Pair, &'t str, &'t str)>, Problem> {
    if !section.has(Meaning::Rate) {
        let columns = section.header.cells.iter().zip(&row.cells);
        return Ok(columns
            .filter_map(|(name, cell)| Some((table::quoted(name)?, name.as_str(), cell.as_str())))
            .collect());
    }
    let mut units =
        [section.cell(row, Meaning::Quantity), section.cell(row, Meaning::Amount)].into_iter();
    if units.any(|units| !["", "1"].contains(&units))
        || !["", "0"].contains(&section.under(row, "unit_mult"))
    {
        return Err(section.problem(
            row,
            None,
            "the rate is for more than one unit; give it for one".into(),
        ));
    }
    let quote =
        table::quoted(section.first(row, &[Meaning::Quote, Meaning::Currency, Meaning::Symbol]));
    let (base, quote) = quote.ok_or_else(|| {
        section.problem(row, None, "it does not say which currency the rate is of".into())
    })?;
    Ok(vec![(
        (base.or(section.cell(row, Meaning::Base).parse().ok()), quote),
        "Rate",
        section.cell(row, Meaning::Rate),
    )])
}

pub(crate) fn read(
    table: &table::Table,
    sections: &[&Section],
    answers: &Answers,
    left_out: &mut Vec<LeftOut>,
) -> Result<Vec<Table>, Error> {
    let mark = table.decimal_mark(sections, &[Meaning::Rate, Meaning::Quoted], answers)?;
    let mut found: BTreeMap<Option<Currency>, Quotes> = BTreeMap::new();
    dated_rows(table, sections, table.dates(answers), left_out, |section, row, date| {
        section.check_width(row)?;
        let mut outcome = Some("it has no rate");
        for ((base, quote), column, cell) in
            cells(section, row)?.into_iter().filter(|(.., cell)| !is_blank(cell))
        {
            let problem = |message| Problem { row: row.line, column: Some(column.into()), message };
            if let Some(rate) = mark.read(cell).map_err(problem)?.filter(|rate| !rate.is_zero()) {
                outcome =
                    add(found.entry(base).or_default().0.entry(quote).or_default(), date, rate)
                        .map_err(problem)?;
            }
        }
        Ok(outcome)
    })?;
    let euro: Option<Currency> = "EUR".parse().ok();
    let listed: Vec<_> = sections[0]
        .header
        .filled()
        .filter_map(table::quoted)
        .map(|(_, quote)| Some(quote))
        .collect();
    let implied = euro.filter(|_| {
        listed.len() >= LEAST_ECB_COLUMNS
            && !listed.contains(&euro)
            && listed.contains(&Some(Currency::USD))
    });
    Ok(found.into_iter().map(|(base, quotes)| Table { base: base.or(implied), quotes }).collect())
}
