//! An Interactive Brokers statement: column 1 names the section and column 2 the kind of row.

use std::collections::HashMap;

use chrono::NaiveDate;
use priors_core::{
    Currency,
    snapshot::{Cash, Position},
};
use rust_decimal::Decimal;

use crate::{
    Answers, DecimalMark, Error, LeftOut, Statement,
    activity::{self, Activity, Ledger, Movement},
    date,
    positions::{self, Account, Positions},
    table::{Grid, Meaning, Row, Section, Table},
};

const MARK: DecimalMark = DecimalMark::Point;

pub(crate) fn looks_like(grid: &Grid) -> bool {
    grid.rows.windows(2).any(|pair| {
        kind_is(&pair[0], "Header")
            && kind_is(&pair[1], "Data")
            && pair[0].cells[0].eq_ignore_ascii_case(&pair[1].cells[0])
    })
}

struct Sections<'a> {
    rows: Vec<Row>,
    answers: &'a Answers,
}

fn kind_is(row: &Row, kind: &str) -> bool {
    row.cells.get(1).is_some_and(|cell| cell.eq_ignore_ascii_case(kind))
}

impl Sections<'_> {
    fn named(&self, name: &'static str) -> impl Iterator<Item = &Row> {
        self.rows.iter().filter(move |row| row.cells[0].eq_ignore_ascii_case(name))
    }

    /// A value from one of the sections that are lists of fields.
    fn field(&self, name: &str) -> Option<&str> {
        let is_it = |row: &&Row| {
            kind_is(row, "Data")
                && row.cells.get(2).is_some_and(|cell| cell.eq_ignore_ascii_case(name))
        };
        self.rows.iter().find(is_it)?.cells.get(3).map(String::as_str)
    }

    /// The first and last day of the statement.
    fn period(&self) -> Option<(NaiveDate, NaiveDate)> {
        let mut days = Vec::new();
        for text in self.field("Period")?.split(" - ") {
            days.push(date::find(text)?.resolve(self.answers.date_order)?);
        }
        Some((*days.first()?, *days.last()?))
    }

    /// The tables of one section. The section's name is blanked, so that it is not taken for a column's.
    fn tables(&self, name: &'static str) -> Result<Vec<Section>, Error> {
        let mut tables: Vec<Section> = Vec::new();
        for mut row in self.named(name).cloned() {
            row.cells[0].clear();
            // Passing over a table would make an account seem empty, or free of deposits.
            let unread = |row: Row| {
                Error::in_row(row.line, format!("the columns of \"{name}\" are not recognised"))
            };
            if kind_is(&row, "Header") {
                tables.push(Section::headed_by(row, self.answers).map_err(unread)?);
            } else if let Some(table) = tables.last_mut() {
                table.rows.push(row);
            } else {
                return Err(unread(row));
            }
        }
        Ok(tables)
    }
}

pub(crate) fn read(grid: Grid, answers: &Answers) -> Result<Statement, Error> {
    let sections = Sections { rows: grid.rows, answers };
    let period = sections.period();
    let base = sections.field("Base Currency").and_then(|code| code.parse().ok());
    let name = sections.field("Account").map(String::from);
    let mut left_out = Vec::new();
    let positions = account(&sections, base, &mut left_out)?.map(|account| Positions {
        source: Some("Interactive Brokers".into()),
        as_of: period.map(|(_, end)| end),
        suggested_date: period.map(|(_, end)| end),
        accounts: vec![Account { name: name.clone(), ..account }],
        ..Positions::default()
    });
    let activity = flows(&sections, name, base, period, &mut left_out)?;
    if positions.is_none() && activity.is_none() {
        return Err(Error::Unsupported(
            "a statement with no open positions, deposits or transaction history".into(),
        ));
    }
    Ok(Statement { positions, activity, left_out, ..Statement::default() })
}

fn account(
    sections: &Sections,
    base: Option<Currency>,
    left_out: &mut Vec<LeftOut>,
) -> Result<Option<Account>, Error> {
    let mut account = Account {
        currency: base,
        suggested_currency: base,
        positions: open_positions(sections, base, left_out)?,
        ..Account::default()
    };
    add_names_and_isins(sections, &mut account.positions)?;
    add_cash_and_total(sections, &mut account);
    Ok((!account.positions.is_empty() || !account.cash.is_empty()).then_some(account))
}

/// Positions are in their own currencies. Each currency's subtotal is followed by the same in the
/// base currency, which gives the broker's own rate.
fn open_positions(
    sections: &Sections,
    base: Option<Currency>,
    left_out: &mut Vec<LeftOut>,
) -> Result<Vec<Position>, Error> {
    let mut held = Vec::new();
    let mut problems = Vec::new();
    for table in sections.tables("Open Positions")? {
        let mut group_start = held.len();
        let mut local_total = None;
        for row in &table.rows {
            if kind_is(row, "Total") {
                let total = MARK.parse(table.cell(row, Meaning::Value));
                let is_in_base = table.cell(row, Meaning::Currency).parse().ok() == base;
                if !is_in_base {
                    local_total = total;
                    continue;
                }
                if let Some(rate) =
                    total.zip(local_total).and_then(|(total, local)| total.checked_div(local))
                {
                    convert(&mut held[group_start..], rate);
                }
                group_start = held.len();
                local_total = None;
            } else if table.under(row, "DataDiscriminator").eq_ignore_ascii_case("Lot") {
                left_out.push(row.left_out("a tax lot of the position above it"));
            } else {
                match positions::position(&table, row, MARK) {
                    Ok(Some(position)) => held.push(position),
                    Ok(None) => {}
                    Err(found) => problems.extend(found),
                }
            }
        }
    }
    Error::check_rows(problems)?;
    Ok(held)
}

/// Gives each position its value and cost in the base currency.
fn convert(positions: &mut [Position], rate: Decimal) {
    let converted = |amount: Option<Decimal>| Some(amount?.checked_mul(rate)?.round_dp(6));
    for position in positions {
        position.value = converted(position.local_value);
        position.cost = converted(position.cost);
    }
}

fn add_names_and_isins(sections: &Sections, positions: &mut [Position]) -> Result<(), Error> {
    let tables = sections.tables("Financial Instrument Information")?;
    let mut by_symbol = HashMap::new();
    for table in &tables {
        for row in &table.rows {
            let symbols = table.cell(row, Meaning::Symbol).split(", ");
            by_symbol.extend(symbols.map(|symbol| (symbol.to_uppercase(), (table, row))));
        }
    }
    for position in positions {
        let Some((table, row)) = by_symbol.get(position.symbol.as_str()) else { continue };
        let id = table.under(row, "Security ID");
        position.name = table.text(row, Meaning::Name);
        position.isin = (id.len() == 12).then(|| id.into());
    }
    Ok(())
}

fn add_cash_and_total(sections: &Sections, account: &mut Account) {
    let header = sections.named("Net Asset Value").find(|row| kind_is(row, "Header"));
    let column = header.and_then(|header| {
        header.cells.iter().position(|cell| cell.eq_ignore_ascii_case("Current Total"))
    });
    let Some(column) = column else { return };
    for row in sections.named("Net Asset Value") {
        let Some(amount) = row.cells.get(column).and_then(|cell| MARK.parse(cell)) else {
            continue;
        };
        let label = row.cells.get(2).cloned().unwrap_or_default();
        let class = label.to_lowercase();
        if class == "total" {
            account.stated_total = Some(amount);
        } else if class == "cash" || (class.ends_with("accruals") && !amount.is_zero()) {
            account.cash.push(Cash { amount, currency: None, label: Some(label) });
        }
    }
}

fn flows(
    sections: &Sections,
    name: Option<String>,
    base: Option<Currency>,
    period: Option<(NaiveDate, NaiveDate)>,
    left_out: &mut Vec<LeftOut>,
) -> Result<Option<Activity>, Error> {
    let is_full = sections.named("Net Asset Value").next().is_some();
    let mut activity = match (transactions(sections, left_out)?, period) {
        (Some(activity), Some((from, until))) => Activity { from, until, ..activity },
        (Some(activity), None) => activity,
        // A full statement with no such section had no deposits in its period.
        (None, Some((from, until))) if is_full => Activity::new(from, until),
        (None, _) => return Ok(None),
    };
    for table in sections.tables("Transfers")? {
        let rows = table.rows.iter().filter(|row| kind_is(row, "Data"));
        for movement in rows.filter_map(|row| transfer(&table, row)) {
            activity.add_doubtful(None, movement);
        }
    }
    if activity.accounts.is_empty() {
        activity.accounts.push(Ledger::default());
    }
    for ledger in &mut activity.accounts {
        if ledger.name.is_none() {
            ledger.name.clone_from(&name);
        }
        for movement in ledger.flows.iter_mut().chain(&mut ledger.doubtful) {
            movement.currency = movement.currency.or(base);
        }
    }
    Ok(Some(activity))
}

fn transactions(
    sections: &Sections,
    left_out: &mut Vec<LeftOut>,
) -> Result<Option<Activity>, Error> {
    let mut tables = sections.tables("Transaction History")?;
    for mut table in sections.tables("Deposits & Withdrawals")? {
        table.rows.retain(|row| !row.cells.get(2).is_some_and(|cell| cell.starts_with("Total")));
        tables.push(table);
    }
    if tables.is_empty() {
        return Ok(None);
    }
    let table = Table::of_sections(tables);
    let all: Vec<_> = table.sections.iter().collect();
    activity::read(&table, &all, sections.answers, left_out)
}

/// Shares and cash moved between accounts, as one amount. Nothing, for a row with no clear date.
fn transfer(table: &Section, row: &Row) -> Option<Movement> {
    let date = date::parse(table.date_cell(row))?.resolve(None)?;
    let amount = [table.cell(row, Meaning::Value), table.under(row, "cash amount")]
        .into_iter()
        .filter_map(|cell| MARK.parse(cell))
        .reduce(Decimal::saturating_add);
    Some(Movement {
        date,
        amount,
        currency: table.cell(row, Meaning::Currency).parse().ok(),
        text: format!("Transfer of {}", table.cell(row, Meaning::Symbol)),
    })
}
