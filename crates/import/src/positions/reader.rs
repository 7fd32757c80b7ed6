//! Gathering the rows of positions tables into accounts.

use std::{
    collections::{HashMap, HashSet},
    mem,
};

use priors_core::snapshot::Cash;
use rust_decimal::Decimal;

use super::{
    Account, Positions, about, currency,
    days::{self, Days},
    label, mismatch,
    row::{self, Held, Line},
};
use crate::{
    Answers, DecimalMark, Error, LeftOut, Problem,
    table::{Meaning, Row, Section, Table},
};

/// What the whole file says about how to read each of its tables.
struct File<'t> {
    table: &'t Table,
    titles: Vec<(usize, String)>,
    /// The place among the titles of Schwab's, which names accounts in a way of its own.
    schwabs_title: Option<usize>,
    source: Option<&'static str>,
    mark: DecimalMark,
    /// The cells above the first header, where a statement lists its accounts.
    above: HashSet<&'t str>,
}

/// The rows of one account, before its currency is known.
#[derive(Default)]
struct Gathered {
    name: Option<String>,
    held: Vec<Held>,
    /// What its rows add up to so far, as written.
    sum: Decimal,
    stated_total: Option<Decimal>,
    ends_in_total: bool,
    /// How much of the last position no lot has accounted for yet.
    not_in_lots: Decimal,
}

/// Reads the tables of one day.
struct Reader<'t> {
    file: &'t File<'t>,
    accounts: Vec<Gathered>,
    /// The place of each account by its number and by its name, in lower case.
    by_number: HashMap<String, usize>,
    by_name: HashMap<Option<String>, usize>,
    grand_total: Option<Decimal>,
    /// The rows that are holdings.
    rows: Vec<(&'t Section, &'t Row)>,
    left_out: Vec<LeftOut>,
    problems: Vec<Problem>,
}

/// The positions of each day in the file, oldest first.
pub(crate) fn read(
    table: &Table,
    sections: &[&Section],
    file_name: &str,
    answers: &Answers,
    left_out: &mut Vec<LeftOut>,
) -> Result<Vec<Positions>, Error> {
    let file = File::of(table, sections, answers)?;
    let dates = table.dates(answers);
    let titled = about::date_and_cutoff(&file.titles, dates)?;
    let days = days::of(table, sections, dates, titled.is_some())?;
    let mut problems: Vec<_> =
        sections.iter().flat_map(|section| section.check_shape(table.unfinished)).collect();

    if let Days::Several(days) = &days {
        let mut read = Vec::new();
        for (day, sections) in days {
            let mut reader = Reader::over(&file, sections)?;
            problems.append(&mut reader.problems);
            problems.extend(about::bad_dates(&reader.rows, dates));
            let positions = reader.finish(left_out);
            read.extend(positions.map(|positions| Positions {
                as_of: Some(*day),
                suggested_date: Some(*day),
                ..positions
            }));
        }
        return Error::check_rows(problems).map(|()| read);
    }

    let mut reader = Reader::over(&file, sections.iter().copied())?;
    problems.append(&mut reader.problems);
    let (as_of, cutoff) = match (titled, days) {
        (Some((date, cutoff)), _) => (Some(date), cutoff),
        (None, Days::One) => {
            problems.extend(about::bad_dates(&reader.rows, dates));
            (about::first_date(&reader.rows, dates), None)
        }
        (None, _) => (None, None),
    };
    Error::check_rows(problems)?;
    let mut positions = reader.finish(left_out).ok_or(Error::NoRows)?;
    if let Some((row, amount)) = about::cash_above(&table.preamble, file.mark) {
        match &mut positions.accounts[..] {
            [only] if only.cash.is_empty() => add_summary_cash(only, amount),
            _ => left_out.push(row.left_out("a summary of cash")),
        }
    }
    let suggested_date = as_of
        .or_else(|| dates.suggested(file_name))
        .or_else(|| file.titles.iter().find_map(|(_, title)| dates.suggested(title)));
    Ok(vec![Positions { as_of, suggested_date, cutoff, ..positions }])
}

/// Cash that is given above the table, and not as a row of it.
fn add_summary_cash(account: &mut Account, amount: Decimal) {
    // A total that agrees with the rows alone is one that leaves the cash out.
    let missing = if account.mismatch().is_none() { amount } else { Decimal::ZERO };
    account.stated_total = account.stated_total.map(|total| total.saturating_add(missing));
    account.cash.push(Cash { amount, currency: None, label: None });
}

impl<'t> File<'t> {
    fn of(table: &'t Table, sections: &[&Section], answers: &Answers) -> Result<Self, Error> {
        let titles = table.titles();
        Ok(Self {
            table,
            schwabs_title: titles.iter().position(|(_, title)| about::is_schwabs(title)),
            source: about::broker(sections[0], &titles),
            mark: table.decimal_mark(sections, &row::NUMBERS, answers)?,
            above: table.preamble.iter().flat_map(Row::filled).collect(),
            titles,
        })
    }

    /// An account's number on a row of its own, if it is listed above or a heading follows it.
    fn account_heading<'r>(&self, row: &'r Row, next: Option<&Row>) -> Option<&'r str> {
        let number = row.only_cell().filter(|cell| label::is_like_account_number(cell))?;
        let heads_group = next.and_then(Row::only_cell).is_some_and(label::is_group);
        (self.above.contains(number) || heads_group).then_some(number)
    }
}

impl Gathered {
    /// Whether `value` is the sum of the rows so far.
    fn sums_to(&self, value: Decimal) -> bool {
        !value.is_zero() && mismatch(self.sum, value, self.held.len()).is_none()
    }

    fn above(&self) -> row::Above {
        row::Above {
            sum: Some((self.sum, self.held.len())).filter(|(_, rows)| *rows > 1),
            price: self.held.last().and_then(|held| held.position.price),
            not_in_lots: self.not_in_lots,
        }
    }

    fn add(&mut self, held: Held) {
        // A total of the rows above that more rows follow was only a subtotal.
        if mem::take(&mut self.ends_in_total) {
            self.stated_total = self.stated_total.filter(|total| !self.sums_to(*total));
        }
        self.sum += held.position.worth(None).unwrap_or_default();
        self.not_in_lots = held.position.quantity.unwrap_or_default().abs();
        self.held.push(held);
    }
}

impl<'t> Reader<'t> {
    fn over(
        file: &'t File<'t>,
        sections: impl IntoIterator<Item = &'t Section>,
    ) -> Result<Self, Error> {
        let mut reader = Self {
            file,
            accounts: Vec::new(),
            by_number: HashMap::new(),
            by_name: HashMap::new(),
            grand_total: None,
            rows: Vec::new(),
            left_out: Vec::new(),
            problems: Vec::new(),
        };
        for section in sections {
            reader.add_section(section)?;
        }
        Ok(reader)
    }

    /// The account that the section's title names, or else the nameless one.
    fn titled_account(&mut self, section: &Section) -> usize {
        let titles = self.file.schwabs_title.map(|at| &self.file.titles[at..]);
        let (line, name) = titles.and_then(|titles| about::account(titles, section)).unzip();
        // The line that names this account was taken for a stray row of the section before.
        if let Some(line) = line {
            self.left_out.pop_if(|left| left.place == format!("row {line}"));
        }
        self.account(name, None)
    }

    fn add_section(&mut self, section: &'t Section) -> Result<(), Error> {
        let by_column = section.has_any(&[Meaning::AccountNumber, Meaning::AccountName]);
        let mut at = self.titled_account(section);
        for (index, row) in section.rows.iter().enumerate() {
            if let Some(number) = self.file.account_heading(row, section.rows.get(index + 1)) {
                at = self.account(Some(number.into()), Some(number.into()));
                continue;
            }
            let named = section.account(row);
            match row::read(section, row, self.file.mark, self.accounts[at].above()) {
                Ok(Line::Held(mut held)) => {
                    // A row that names no account belongs to the one above it.
                    if named.is_some() {
                        at = self.account(named, section.text(row, Meaning::AccountNumber));
                    }
                    if held.position.value.is_none() {
                        held.position.value =
                            held.quoting.value(self.file.table, row, &held.position)?;
                    }
                    self.rows.push((section, row));
                    self.accounts[at].add(*held);
                }
                Ok(Line::Lot(quantity)) => {
                    self.accounts[at].not_in_lots -= quantity.abs();
                    self.left_out.push(row.left_out("a tax lot of the position above it"));
                }
                Ok(Line::Total(total)) if by_column && named != self.accounts[at].name => {
                    self.grand_total = total
                }
                Ok(Line::Total(total)) => {
                    self.accounts[at].stated_total = total;
                    self.accounts[at].ends_in_total = true;
                }
                Ok(Line::Skipped(reason)) => self.left_out.push(row.left_out(reason)),
                Err(problems) => self.problems.extend(problems),
            }
        }
        Ok(())
    }

    /// The index of an account, which is opened if it is new.
    /// It is known by its number, where it has one, since some rows give no name.
    fn account(&mut self, name: Option<String>, number: Option<String>) -> usize {
        let new = self.accounts.len();
        let lower_name = name.as_ref().map(|name| name.to_lowercase());
        let at = match number {
            Some(number) => *self.by_number.entry(number.to_lowercase()).or_insert(new),
            None => self.by_name.get(&lower_name).copied().unwrap_or(new),
        };
        if at == new {
            self.by_name.insert(lower_name, new);
            self.accounts.push(Gathered { name, ..Gathered::default() });
        }
        at
    }

    /// The accounts, with no date yet. Nothing, if no row is a holding.
    fn finish(mut self, left_out: &mut Vec<LeftOut>) -> Option<Positions> {
        left_out.append(&mut self.left_out);
        let (first_section, _) = self.rows.first()?;
        let of_values = first_section.currency_of(Meaning::Value);
        let source = self.file.source;
        let settle = |gathered: Gathered| Account {
            name: gathered.name,
            stated_total: gathered.stated_total,
            ..currency::settle(gathered.held, of_values, source.is_some())
        };
        self.accounts.retain(|account| !account.held.is_empty());
        let mut accounts: Vec<_> = self.accounts.into_iter().map(settle).collect();
        if let [only] = &mut accounts[..] {
            only.stated_total = only.stated_total.or(self.grand_total.take());
        }
        Some(Positions {
            lacks_total: source == Some("Schwab")
                && accounts.iter().any(|account| account.stated_total.is_none()),
            source: source.map(Into::into),
            accounts,
            stated_total: self.grand_total,
            ..Positions::default()
        })
    }
}
