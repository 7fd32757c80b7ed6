//! What a file of tables holds. Each table's kind follows from the meanings of its columns.

use serde::{Deserialize, Serialize};

use crate::{
    Answers, Error, LeftOut, activity, fund, positions, prices, rates, sectioned,
    table::{Grid, Meaning, Section, Table},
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

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Kind {
    Positions,
    Activity,
    /// Purchases and sales with no amounts of money.
    Trades,
    Prices,
    Rates,
    Fund,
    Other,
}

impl Section {
    /// `about_a_fund` is whether the text around the table says so.
    fn kind(&self, about_a_fund: bool) -> Kind {
        use Meaning::*;
        let any = |meanings: &[Meaning]| meanings.iter().any(|meaning| self.has(*meaning));
        let (named, sized) = (any(&[Symbol, Isin, Cusip, Name]), any(&[Quantity, Value]));
        let of_an_investor = any(&[Cost, AccountName, AccountNumber]);
        let is_side = |row| {
            let kind = self.cell(row, Type).to_lowercase();
            ["buy", "sell", "bought", "sold"]
                .contains(&kind.split([' ', '-', '_']).next().unwrap_or_default())
        };
        let is_flow = |row| {
            activity::action_of(self.first(row, &[Action, Type, Name]))
                .is_some_and(activity::Action::moves_money)
        };
        // A list of lots has the date on which each was bought, beside today's price.
        let dated = self.has(TradeDate) && !self.mentions("current price");
        let happened = self.has(Action)
            || dated
            || self.rows.iter().any(is_side)
            || (self.has(Date) && self.has(Type) && self.rows.iter().any(is_flow))
            || (self.has(Credit) && self.has(Debit));
        // With no words to go by every row is taken for a flow, so nothing else may be in the table.
        let remarks = ["note", "comment", "memo", "balance"]
            .iter()
            .filter(|name| self.mentions(name))
            .count();
        let own = [Date, TradeDate, Amount, Credit, Debit, Currency, AccountName, AccountNumber]
            .iter()
            .filter(|meaning| self.has(**meaning))
            .count();
        let only_flows = own + remarks >= self.header.filled().count() && !self.mentions("change");
        let has_money = any(&[Amount, Credit])
            || (happened && self.has(Value) && self.rows.iter().any(is_flow));
        let about_a_fund = about_a_fund || fund::COLUMNS.iter().any(|name| self.mentions(name));
        let quoted = self.header.filled().filter_map(crate::table::quoted).count();
        match () {
            () if named
                && any(&[Weight, Value])
                && any(&[FundOnly, FundSymbol])
                && !happened
                && (self.has(Weight) || self.has(FundOnly)) =>
            {
                Kind::Fund
            }
            () if named
                && self.has(Weight)
                && !of_an_investor
                && !happened
                && (about_a_fund || !sized || self.has(Sedol)) =>
            {
                Kind::Fund
            }
            () if any(&[Date, TradeDate])
                && has_money
                && (self.has_words() || only_flows)
                && (happened || !(sized || self.has(Price))) =>
            {
                Kind::Activity
            }
            () if happened
                && named
                && (any(&[Date, TradeDate]) || !self.has(Value))
                && (self.has(Quantity) || !self.has(Price)) =>
            {
                Kind::Trades
            }
            () if named && sized => Kind::Positions,
            () if any(&[Date, TradeDate]) && any(&[Price, AdjustedClose]) => Kind::Prices,
            () if self.has(Date)
                && (self.has(Rate)
                    || (self.has(Quoted) && quoted * 2 + 1 >= self.header.filled().count())) =>
            {
                Kind::Rates
            }
            () => Kind::Other,
        }
    }
}

pub(crate) fn read(grid: Grid, name: &str, answers: &Answers) -> Result<Statement, Error> {
    if sectioned::looks_like(&grid) {
        return sectioned::read(grid, answers);
    }
    let mut statement = Statement { left_out: grid.left_out.clone(), ..Statement::default() };
    let table = Table::new(grid, answers);
    let about_a_fund = fund::is_announced(&table);
    let mut kinds: Vec<_> =
        table.sections.iter().map(|section| section.kind(about_a_fund)).collect();
    // A fund lists its cash and derivatives in tables that would not look like a fund's alone.
    if kinds.contains(&Kind::Fund) {
        kinds
            .iter_mut()
            .filter(|kind| **kind == Kind::Positions)
            .for_each(|kind| *kind = Kind::Fund);
    }
    let of = |kind| {
        table
            .sections
            .iter()
            .zip(&kinds)
            .filter(|(_, own)| **own == kind)
            .map(|(section, _)| section)
            .collect::<Vec<_>>()
    };
    let some = |kind| Some(of(kind)).filter(|sections| !sections.is_empty());
    let left_out = &mut statement.left_out;

    statement.fund = some(Kind::Fund)
        .map(|sections| fund::read(&table, &sections, name, answers, left_out))
        .transpose()?;
    statement.positions = some(Kind::Positions)
        .map(|sections| positions::read(&table, &sections, name, answers, left_out))
        .transpose()?;
    statement.activity = some(Kind::Activity)
        .map(|sections| activity::read(&table, &sections, answers, left_out))
        .transpose()?
        .flatten();
    statement.prices = some(Kind::Prices).map_or(Ok(Vec::new()), |sections| {
        prices::read(&table, &sections, name, answers, left_out)
    })?;
    statement.rates = some(Kind::Rates)
        .map_or(Ok(Vec::new()), |sections| rates::read(&table, &sections, answers, left_out))?;
    left_out.extend(
        [Kind::Trades, Kind::Other]
            .into_iter()
            .flat_map(of)
            .map(|section| section.left_out("another kind of table")),
    );

    match kinds.iter().all(|kind| matches!(kind, Kind::Trades | Kind::Other)) {
        true if kinds.contains(&Kind::Trades) => Err(Error::Trades),
        true => Err(Error::NoHeader),
        false
            if statement
                == (Statement { left_out: statement.left_out.clone(), ..Statement::default() }) =>
        {
            Err(Error::NoRows)
        }
        false => Ok(statement),
    }
}
