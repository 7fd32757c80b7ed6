//! What a file of tables holds. Each table's kind follows from the meanings of its columns.

mod kind;

use serde::{Deserialize, Serialize};

use self::kind::Kind;
use crate::{
    Answers, Error, LeftOut, activity, fund, positions, prices, rates, sectioned,
    table::{Grid, Section, Table},
};

/// A broker's statement may have both positions and activity; other files have one part.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Statement {
    pub positions: Option<positions::Positions>,
    pub activity: Option<activity::Activity>,
    pub prices: Vec<prices::History>,
    pub rates: Vec<rates::Table>,
    pub fund: Option<fund::Published>,
    pub left_out: Vec<LeftOut>,
}

impl Statement {
    fn is_empty(&self) -> bool {
        self.positions.is_none()
            && self.activity.is_none()
            && self.prices.is_empty()
            && self.rates.is_empty()
            && self.fund.is_none()
    }
}

pub(crate) fn read(grid: Grid, name: &str, answers: &Answers) -> Result<Statement, Error> {
    if sectioned::looks_like(&grid) {
        return sectioned::read(grid, answers);
    }
    let mut statement = Statement { left_out: grid.left_out.clone(), ..Statement::default() };
    let table = Table::new(grid, answers);
    let kinds = kind::of_each_section(&table);
    if kinds.iter().all(|kind| matches!(kind, Kind::Trades | Kind::Other)) {
        return Err(if kinds.contains(&Kind::Trades) { Error::Trades } else { Error::NoHeader });
    }

    let left_out = &mut statement.left_out;
    for kind in Kind::ALL {
        let sections = sections_of(kind, &table, &kinds);
        if sections.is_empty() {
            continue;
        }
        match kind {
            Kind::Fund => {
                statement.fund = Some(fund::read(&table, &sections, name, answers, left_out)?)
            }
            Kind::Positions => {
                statement.positions =
                    Some(positions::read(&table, &sections, name, answers, left_out)?)
            }
            Kind::Activity => {
                statement.activity = activity::read(&table, &sections, answers, left_out)?
            }
            Kind::Prices => {
                statement.prices = prices::read(&table, &sections, name, answers, left_out)?
            }
            Kind::Rates => statement.rates = rates::read(&table, &sections, answers, left_out)?,
            Kind::Trades | Kind::Other => {
                left_out.extend(
                    sections.iter().map(|section| section.left_out("another kind of table")),
                );
            }
        }
    }
    if statement.is_empty() { Err(Error::NoRows) } else { Ok(statement) }
}

/// `kinds` has the kind of each of the table's sections.
fn sections_of<'t>(wanted: Kind, table: &'t Table, kinds: &[Kind]) -> Vec<&'t Section> {
    let sections = table.sections.iter().zip(kinds);
    sections.filter(|(_, kind)| **kind == wanted).map(|(section, _)| section).collect()
}
