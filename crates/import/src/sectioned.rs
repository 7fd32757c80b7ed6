//! An Interactive Brokers statement: column 1 names the section and column 2 the kind of row.

use priors_core::{Currency, snapshot::Cash};
use rust_decimal::Decimal;

use crate::{
    Answers, DecimalMark, Error, LeftOut, Problem, Statement,
    activity::{self, Action, Activity, Movement},
    date,
    positions::{self, Account, Positions},
    table::{Grid, Meaning, Row, Section, Table},
};

const MARK: DecimalMark = DecimalMark::Point;

pub(crate) fn looks_like(grid: &Grid) -> bool {
    let is = |row: &Row, kind: &str| {
        row.cells.get(1).is_some_and(|cell| cell.eq_ignore_ascii_case(kind))
    };
    grid.rows.windows(2).any(|pair| {
        is(&pair[0], "Header")
            && is(&pair[1], "Data")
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

    /// The tables of one section. The section's name is blanked, so that it is not taken for a column's.
    fn tables(&self, name: &'static str) -> Result<Vec<Section>, Error> {
        let mut tables: Vec<Section> = Vec::new();
        for mut row in self.named(name).cloned() {
            row.cells[0].clear();
            // Passing over a table would make an account seem empty, or free of deposits.
            let unread = |row: Row| {
                let message = format!("the columns of \"{name}\" are not recognised");
                Error::Rows(vec![Problem { row: row.line, column: None, message }])
            };
            match (kind_is(&row, "Header"), tables.last_mut()) {
                (true, _) => tables.push(Section::headed_by(row, self.answers).map_err(unread)?),
                (false, Some(table)) => table.rows.push(row),
                (false, None) => return Err(unread(row)),
            }
        }
        Ok(tables)
    }
}

pub(crate) fn read(grid: Grid, answers: &Answers) -> Result<Statement, Error> {
    let sections = Sections { rows: grid.rows, answers };
    let period = sections.field("Period").and_then(|period| {
        let days: Option<Vec<_>> =
            period.split(" - ").map(|day| date::find(day)?.resolve(answers.date_order)).collect();
        days.and_then(|days| Some((*days.first()?, *days.last()?)))
    });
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

/// Positions are in their own currencies. Each currency's subtotal is followed by the same in the
/// base currency, which gives the broker's own rate.
fn account(
    sections: &Sections,
    base: Option<Currency>,
    left_out: &mut Vec<LeftOut>,
) -> Result<Option<Account>, Error> {
    let mut account = Account { currency: base, suggested_currency: base, ..Account::default() };
    let mut problems = Vec::new();
    for table in sections.tables("Open Positions")? {
        let (mut group, mut local_total) = (account.positions.len(), None);
        for row in &table.rows {
            if kind_is(row, "Total") {
                let total = MARK.parse(table.cell(row, Meaning::Value));
                let in_base = table.cell(row, Meaning::Currency).parse().ok() == base;
                let rate = total
                    .zip(local_total.take())
                    .filter(|_| in_base)
                    .and_then(|(total, local)| total.checked_div(local));
                for position in account.positions[group..].iter_mut().filter(|_| rate.is_some()) {
                    let converted = |amount: Option<Decimal>| {
                        amount?.checked_mul(rate?).map(|amount| amount.round_dp(6))
                    };
                    (position.value, position.cost) =
                        (converted(position.local_value), converted(position.cost));
                }
                (group, local_total) =
                    if in_base { (account.positions.len(), None) } else { (group, total) };
            } else if table.under(row, "DataDiscriminator").eq_ignore_ascii_case("Lot") {
                left_out.push(LeftOut::row(
                    row.line,
                    &row.text(),
                    "a tax lot of the position above it",
                ));
            } else {
                match positions::position(&table, row, MARK) {
                    Ok(position) => account.positions.extend(position),
                    Err(found) => problems.extend(found),
                }
            }
        }
    }
    if !problems.is_empty() {
        return Err(Error::Rows(problems));
    }
    for table in sections.tables("Financial Instrument Information")? {
        for row in &table.rows {
            let symbols: Vec<_> = table.cell(row, Meaning::Symbol).split(", ").collect();
            for position in account
                .positions
                .iter_mut()
                .filter(|position| symbols.contains(&position.symbol.as_str()))
            {
                position.name = table.text(row, Meaning::Name);
                position.isin = Some(table.under(row, "Security ID"))
                    .filter(|id| id.len() == 12)
                    .map(Into::into);
            }
        }
    }

    let header = sections.named("Net Asset Value").find(|row| kind_is(row, "Header"));
    let column = header.and_then(|header| {
        header.cells.iter().position(|cell| cell.eq_ignore_ascii_case("Current Total"))
    });
    for row in sections.named("Net Asset Value") {
        let Some(amount) = column.and_then(|column| MARK.parse(row.cells.get(column)?)) else {
            continue;
        };
        let label = row.cells.get(2).cloned().unwrap_or_default();
        match label.to_lowercase().as_str() {
            "total" => account.stated_total = Some(amount),
            class if class == "cash" || (class.ends_with("accruals") && !amount.is_zero()) => {
                account.cash.push(Cash { amount, currency: None, label: Some(label) })
            }
            _ => {}
        }
    }
    Ok((!account.positions.is_empty() || !account.cash.is_empty()).then_some(account))
}

fn flows(
    sections: &Sections,
    name: Option<String>,
    base: Option<Currency>,
    period: Option<(chrono::NaiveDate, chrono::NaiveDate)>,
    left_out: &mut Vec<LeftOut>,
) -> Result<Option<Activity>, Error> {
    let mut tables = sections.tables("Transaction History")?;
    for mut table in sections.tables("Deposits & Withdrawals")? {
        table.rows.retain(|row| !row.cells.get(2).is_some_and(|cell| cell.starts_with("Total")));
        tables.push(table);
    }
    let table = Table::of_sections(tables);
    let all: Vec<_> = table.sections.iter().collect();
    let read = if all.is_empty() {
        None
    } else {
        activity::read(&table, &all, sections.answers, left_out)?
    };
    // A full statement with no such section had no deposits in its period.
    let is_full = sections.named("Net Asset Value").next().is_some();
    let Some(mut activity) =
        read.or(period.filter(|_| is_full).map(|(from, until)| Activity::new(from, until)))
    else {
        return Ok(None);
    };
    (activity.from, activity.until) = period.unwrap_or((activity.from, activity.until));

    for table in sections.tables("Transfers")? {
        for row in table.rows.iter().filter(|row| kind_is(row, "Data")) {
            let Some(date) = date::parse(table.date_cell(row)).and_then(|date| date.resolve(None))
            else {
                continue;
            };
            let (amount, currency) = (
                [table.cell(row, Meaning::Value), table.under(row, "cash amount")]
                    .into_iter()
                    .filter_map(|cell| MARK.parse(cell))
                    .reduce(rust_decimal::Decimal::saturating_add),
                table.cell(row, Meaning::Currency).parse().ok(),
            );
            let text = format!("Transfer of {}", table.cell(row, Meaning::Symbol));
            activity.add(
                None,
                Some(Action::Doubtful),
                true,
                Movement { date, amount, currency, text },
            );
        }
    }
    if activity.accounts.is_empty() {
        activity.ledger(None);
    }
    for ledger in &mut activity.accounts {
        ledger.name = ledger.name.take().or(name.clone());
        ledger
            .flows
            .iter_mut()
            .chain(&mut ledger.doubtful)
            .for_each(|movement| movement.currency = movement.currency.or(base));
    }
    Ok(Some(activity))
}
