//! A table of positions: what one or more accounts held on one day.

mod about;
mod currency;
mod row;

use chrono::NaiveDate;
use priors_core::{
    Currency,
    figure::Figure,
    snapshot::{Cash, Position, Snapshot, total_of},
};
use rust_decimal::{Decimal, dec};
use serde::{Deserialize, Serialize};

use self::row::{Held, Line};
use crate::{
    Answers, Error, LeftOut, date,
    table::{Meaning, Row, Section, Table},
};

/// Each row is rounded to the cent, so a total may be off by half a cent a row.
const ROUNDING_PER_ROW: Decimal = dec!(0.005);

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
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
    pub left_out: Vec<LeftOut>,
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

/// Why a section that may have symbols and quantities is not a table of positions.
fn other_kind(section: &Section) -> Option<&'static str> {
    let weighs = ["weight", "gewichtung"].iter().any(|name| section.mentions(name));
    match () {
        () if section.has(Meaning::StatementOnly) => Some("a full account statement"),
        () if section.has(Meaning::Transaction) => Some("a list of transactions"),
        () if section.has(Meaning::FundOnly) || (weighs && section.mentions("fund")) => {
            Some("a fund's own holdings")
        }
        () if !is_positions(section)
            && section.has(Meaning::Date)
            && section.has(Meaning::Price) =>
        {
            Some("a price history")
        }
        () => None,
    }
}

fn is_positions(section: &Section) -> bool {
    [Meaning::Symbol, Meaning::Isin, Meaning::Cusip, Meaning::Name]
        .iter()
        .any(|meaning| section.has(*meaning))
        && (section.has(Meaning::Quantity) || section.has(Meaning::Value))
}

/// The rows of one account, before its currency is known.
#[derive(Default)]
struct Gathered {
    name: Option<String>,
    held: Vec<Held>,
    stated_total: Option<Decimal>,
}

pub(crate) fn read(table: &Table, file_name: &str, answers: &Answers) -> Result<Positions, Error> {
    let wanted = |section: &&Section| is_positions(section) && other_kind(section).is_none();
    let sections: Vec<_> = table.sections.iter().filter(wanted).collect();
    if sections.is_empty()
        || table.sections.iter().any(|section| section.has(Meaning::StatementOnly))
    {
        let kind = table.sections.iter().filter_map(other_kind).min();
        return Err(kind.map_or(Error::NoHeader, |kind| Error::Unsupported(kind.into())));
    }
    let mark = table.decimal_mark(&sections, &row::NUMBERS, answers)?;

    let mut reader = Reader { text: table.preamble.iter().collect(), ..Reader::default() };
    for section in &table.sections {
        match (wanted(&section), section.check_header()) {
            (true, Ok(())) => reader.section(section, mark),
            (true, Err(problem)) => reader.problems.push(problem),
            (false, _) => reader.skip(section),
        }
    }
    if !reader.problems.is_empty() {
        return Err(Error::Rows(reader.problems));
    }
    reader.accounts.retain(|account| !account.held.is_empty());
    if reader.accounts.is_empty() {
        return Err(Error::NoRows);
    }

    let source = about::broker(sections[0], &reader.text);
    let when = about::when(&reader.text, &reader.dates, source.is_some(), answers)?;
    let finish = |gathered: Gathered| Account {
        name: gathered.name,
        stated_total: gathered.stated_total,
        ..currency::settle(gathered.held, sections[0].currency_of(Meaning::Value), source.is_some())
    };
    let mut accounts: Vec<_> = reader.accounts.into_iter().map(finish).collect();
    if let [only] = &mut accounts[..] {
        only.stated_total = only.stated_total.or(reader.grand_total.take());
    }
    let named = || date::find(file_name)?.resolve(answers.date_order);
    Ok(Positions {
        source: source.map(Into::into),
        as_of: when.date,
        suggested_date: when.date.or_else(named).or(when.unexplained),
        cutoff: when.cutoff,
        accounts,
        stated_total: reader.grand_total,
        left_out: reader.left_out,
    })
}

#[derive(Default)]
struct Reader<'t> {
    accounts: Vec<Gathered>,
    grand_total: Option<Decimal>,
    /// Titles and footers.
    text: Vec<&'t Row>,
    /// The date cell of each position, by its row.
    dates: Vec<(usize, &'t str)>,
    left_out: Vec<LeftOut>,
    problems: Vec<crate::Problem>,
}

impl<'t> Reader<'t> {
    fn section(&mut self, section: &'t Section, mark: crate::DecimalMark) {
        let titled = about::account(&self.text, section);
        if let Some(title) = self.text.last().filter(|title| Some(title.text()) == titled) {
            self.left_out.retain(|left| left.place != format!("row {}", title.line));
        }
        let by_column = section.has(Meaning::AccountNumber) || section.has(Meaning::AccountName);
        let mut account = titled;
        for row in &section.rows {
            let line = match row::read(section, row, mark) {
                Ok(line) => line,
                Err(problems) => {
                    self.problems.extend(problems);
                    continue;
                }
            };
            let named = [Meaning::AccountName, Meaning::AccountNumber]
                .map(|meaning| section.text(row, meaning));
            let named = Some(named.into_iter().flatten().collect::<Vec<_>>().join(" "))
                .filter(|name| !name.is_empty());
            match line {
                Line::Held(held) => {
                    // A row that names no account belongs to the one above it.
                    account = self.full_name(named).or(account);
                    self.dates.push((row.line, section.cell(row, Meaning::Date)));
                    self.account(&account).held.push(*held);
                }
                Line::Total(total) if by_column && (named.is_none() || named != account) => {
                    self.grand_total = total
                }
                Line::Total(total) => self.account(&account).stated_total = total,
                Line::Text => {
                    self.text.push(row);
                    self.left_out.push(LeftOut::row(row.line, &row.text(), "text, not a position"));
                }
                Line::Skipped(reason) => {
                    self.left_out.push(LeftOut::row(row.line, &row.text(), reason))
                }
            }
        }
    }

    /// Fidelity gives only the account's number on its pending activity.
    fn full_name(&self, named: Option<String>) -> Option<String> {
        let ending = format!(" {}", named.as_ref()?);
        let numbered = ending.contains(|c: char| c.is_ascii_digit());
        let known = self.accounts.last().and_then(|account| account.name.as_ref());
        known.filter(|name| numbered && name.ends_with(&ending)).cloned().or(named)
    }

    fn account(&mut self, name: &Option<String>) -> &mut Gathered {
        let at =
            self.accounts.iter().rposition(|account| account.name == *name).unwrap_or_else(|| {
                self.accounts.push(Gathered { name: name.clone(), ..Gathered::default() });
                self.accounts.len() - 1
            });
        &mut self.accounts[at]
    }

    fn skip(&mut self, section: &'t Section) {
        let what = other_kind(section).unwrap_or("another kind of table");
        let last = section.rows.last().unwrap_or(&section.header).line;
        let left = LeftOut::row(section.header.line, &section.header.text(), what);
        self.left_out
            .push(LeftOut { place: format!("rows {} to {last}", section.header.line), ..left });
        self.text.extend(section.rows.iter().filter(|row| row.filled().count() == 1));
    }
}
