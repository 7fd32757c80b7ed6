//! Gathering the rows of positions tables into accounts.

use priors_core::snapshot::Cash;
use rust_decimal::Decimal;

use super::{
    Account, Positions, about, currency, mismatch,
    row::{self, Held, Line},
};
use crate::{
    Answers, DecimalMark, Error, LeftOut, Problem,
    table::{Meaning, Row, Section, Table},
};

/// The rows of one account, before its currency is known.
#[derive(Default)]
struct Gathered {
    name: Option<String>,
    number: Option<String>,
    held: Vec<Held>,
    /// What its rows add up to so far, as written.
    sum: Decimal,
    stated_total: Option<Decimal>,
}

struct Reader<'t> {
    mark: DecimalMark,
    accounts: Vec<Gathered>,
    grand_total: Option<Decimal>,
    /// The rows that are holdings.
    rows: Vec<(&'t Section, &'t Row)>,
    left_out: Vec<LeftOut>,
    problems: Vec<Problem>,
}

pub(crate) fn read(
    table: &Table,
    sections: &[&Section],
    file_name: &str,
    answers: &Answers,
    left_out: &mut Vec<LeftOut>,
) -> Result<Positions, Error> {
    let titles = table.titles();
    let dates = table.dates(answers);
    let mark = table.decimal_mark(sections, &row::NUMBERS, answers)?;
    let mut reader = Reader::new(mark);
    for section in sections {
        reader.problems.extend(section.check_shape(table.unfinished));
        reader.add_section(section, &titles);
    }
    Error::check_rows(reader.problems)?;
    reader.accounts.retain(|account| !account.held.is_empty());
    if reader.accounts.is_empty() {
        return Err(Error::NoRows);
    }
    left_out.append(&mut reader.left_out);

    let source = about::broker(sections[0], &titles);
    let (as_of, cutoff) = about::date_and_cutoff(&titles, &reader.rows, dates)?;
    let finish = |gathered: Gathered| Account {
        name: gathered.name,
        stated_total: gathered.stated_total,
        ..currency::settle(gathered.held, sections[0].currency_of(Meaning::Value), source.is_some())
    };
    let mut accounts: Vec<_> = reader.accounts.into_iter().map(finish).collect();
    if let [only] = &mut accounts[..] {
        only.stated_total = only.stated_total.or(reader.grand_total.take());
    }
    if let Some((row, amount)) = about::cash_above(&table.preamble, mark) {
        match &mut accounts[..] {
            [only] if only.cash.is_empty() => add_summary_cash(only, amount),
            _ => left_out.push(row.left_out("a summary of cash")),
        }
    }
    let suggested_date = as_of
        .or_else(|| dates.suggested(file_name))
        .or_else(|| titles.iter().find_map(|(_, title)| dates.suggested(title)));
    Ok(Positions {
        lacks_total: source == Some("Schwab")
            && accounts.iter().any(|account| account.stated_total.is_none()),
        source: source.map(Into::into),
        suggested_date,
        as_of,
        cutoff,
        accounts,
        stated_total: reader.grand_total,
    })
}

/// Cash that is given above the table, and not as a row of it.
fn add_summary_cash(account: &mut Account, amount: Decimal) {
    // A total that agrees with the rows alone is one that leaves the cash out.
    let missing = if account.mismatch().is_none() { amount } else { Decimal::ZERO };
    account.stated_total = account.stated_total.map(|total| total.saturating_add(missing));
    account.cash.push(Cash { amount, currency: None, label: None });
}

impl<'t> Reader<'t> {
    fn new(mark: DecimalMark) -> Self {
        Self {
            mark,
            accounts: Vec::new(),
            grand_total: None,
            rows: Vec::new(),
            left_out: Vec::new(),
            problems: Vec::new(),
        }
    }

    fn add_section(&mut self, section: &'t Section, titles: &[(usize, String)]) {
        let (title_line, titled) = about::account(titles, section).unzip();
        // The line that names this account was taken for a stray row of the section before.
        if let Some(line) = title_line {
            let place = format!("row {line}");
            self.left_out.retain(|left| left.place != place);
        }
        let by_column = section.has_any(&[Meaning::AccountNumber, Meaning::AccountName]);
        let mut at = self.account(titled, None);
        for row in &section.rows {
            let named = section.account(row);
            let line = row::read(section, row, self.mark, |value| self.sums_to(at, value));
            match line {
                Ok(Line::Held(held)) => {
                    // A row that names no account belongs to the one above it.
                    if named.is_some() {
                        at = self.account(named, section.text(row, Meaning::AccountNumber));
                    }
                    self.rows.push((section, row));
                    self.accounts[at].sum += held.position.worth(None).unwrap_or_default();
                    self.accounts[at].held.push(*held);
                }
                Ok(Line::Total(total)) if by_column && named != self.accounts[at].name => {
                    self.grand_total = total
                }
                Ok(Line::Total(total)) => self.accounts[at].stated_total = total,
                Ok(Line::Skipped(reason)) => self.left_out.push(row.left_out(reason)),
                Err(problems) => self.problems.extend(problems),
            }
        }
    }

    /// Whether `value` is the sum of several rows above it.
    fn sums_to(&self, at: usize, value: Decimal) -> bool {
        let account = &self.accounts[at];
        account.held.len() > 1
            && !value.is_zero()
            && mismatch(account.sum, value, account.held.len()).is_none()
    }

    /// The index of an account, which is opened if it is new.
    /// It is known by its number, where it has one, since some rows give no name.
    fn account(&mut self, name: Option<String>, number: Option<String>) -> usize {
        let lower = |text: &Option<String>| text.as_ref().map(|text| text.to_lowercase());
        let is_it = |account: &Gathered| {
            if number.is_some() {
                lower(&account.number) == lower(&number)
            } else {
                lower(&account.name) == lower(&name)
            }
        };
        if let Some(at) = self.accounts.iter().rposition(is_it) {
            return at;
        }
        self.accounts.push(Gathered { name, number, ..Gathered::default() });
        self.accounts.len() - 1
    }
}
