//! A table of positions: what one or more accounts held on one day.

mod about;
mod currency;
mod reader;
mod row;

use chrono::NaiveDate;
use priors_core::{
    Currency,
    figure::Figure,
    snapshot::{Cash, Position, Snapshot, total_of},
};
use rust_decimal::{Decimal, dec};
use serde::{Deserialize, Serialize};

use self::row::Line;
pub(crate) use self::{about::titled_account, reader::read, row::is_total};
use crate::{
    DecimalMark, Problem,
    table::{Row, Section},
};

/// Each row is rounded to the cent, so a total may be off by half a cent a row.
const ROUNDING_PER_ROW: Decimal = dec!(0.005);

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Positions {
    /// The broker, where the layout gives it away.
    pub source: Option<String>,
    pub as_of: Option<NaiveDate>,
    /// A date that the file's name or title holds without saying what it is.
    pub suggested_date: Option<NaiveDate>,
    pub cutoff: Option<String>,
    pub accounts: Vec<Account>,
    /// The file's own total over several accounts.
    pub stated_total: Option<Decimal>,
    /// Its source always ends with a total, and it has none, so it may be cut off.
    pub lacks_total: bool,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Account {
    pub name: Option<String>,
    pub currency: Option<Currency>,
    /// A likely currency, where the file does not settle it.
    pub suggested_currency: Option<Currency>,
    pub positions: Vec<Position>,
    pub cash: Vec<Cash>,
    /// The file's own total.
    pub stated_total: Option<Decimal>,
}

impl Account {
    pub fn total(&self) -> Figure<Decimal> {
        let (positions, cash) = self.reported_in(self.currency);
        total_of(&positions, &cash, self.currency)
    }

    /// How far the rows add up to more than the file's own total, beyond rounding.
    pub fn mismatch(&self) -> Option<Decimal> {
        mismatch(*self.total().value()?, self.stated_total?, self.positions.len())
    }

    /// The snapshot, given what the file lacked.
    pub fn snapshot(
        &self,
        account: &str,
        date: NaiveDate,
        cutoff: Option<String>,
        currency: Currency,
    ) -> Snapshot {
        let (positions, cash) = self.reported_in(Some(currency));
        Snapshot {
            account: account.trim().into(),
            date,
            cutoff,
            currency,
            positions,
            cash,
            valuation: None,
            complete: true,
        }
    }

    /// What is in the account's own currency needs no currency of its own.
    fn reported_in(&self, currency: Option<Currency>) -> (Vec<Position>, Vec<Cash>) {
        let (mut positions, mut cash) = (self.positions.clone(), self.cash.clone());
        for position in
            positions.iter_mut().filter(|p| p.currency.map(|own| own.major().0) == currency)
        {
            position.value = position.value.or(position.local_value.take());
            position.currency.take_if(|own| Some(*own) == currency);
        }
        cash.iter_mut()
            .for_each(|cash| cash.currency = cash.currency.filter(|own| Some(*own) != currency));
        (positions, cash)
    }
}

impl Positions {
    pub fn count(&self) -> usize {
        self.accounts.iter().map(|account| account.positions.len()).sum()
    }

    /// The currency of every account, if they share one.
    pub fn currency(&self) -> Option<Currency> {
        let first = self.accounts.first()?.currency;
        first.filter(|_| self.accounts.iter().all(|account| account.currency == first))
    }

    /// Over all accounts, if they are in one currency and everything in them has a value.
    pub fn total(&self) -> Option<Decimal> {
        let currency = self.accounts.first()?.currency;
        self.accounts
            .iter()
            .map(|a| a.total().value().copied().filter(|_| a.currency == currency))
            .sum()
    }

    /// As [`Account::mismatch`], against the file's total over several accounts.
    pub fn mismatch(&self) -> Option<Decimal> {
        mismatch(self.total()?, self.stated_total?, self.count())
    }
}

fn mismatch(total: Decimal, stated: Decimal, rows: usize) -> Option<Decimal> {
    Some(total - stated).filter(|by| by.abs() > ROUNDING_PER_ROW * Decimal::from(rows + 2))
}

/// One row as a position whose value is in its own currency, if it is a holding.
pub(crate) fn position(
    section: &Section,
    row: &Row,
    mark: DecimalMark,
) -> Result<Option<Position>, Vec<Problem>> {
    let Line::Held(held) = row::read(section, row, mark, |_| false)? else { return Ok(None) };
    let currency = held.unit.and_then(|unit| unit.currency(None));
    Ok(Some(Position { currency, local_value: held.position.value, value: None, ..held.position }))
}
