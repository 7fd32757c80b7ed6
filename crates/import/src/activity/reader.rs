//! Reading the rows of a table of transactions.

use chrono::NaiveDate;
use priors_core::Currency;
use rust_decimal::Decimal;

use super::{Action, Activity, Asset, Movement, action};
use crate::{
    Answers, DecimalMark, Error, LeftOut, Problem,
    error::brief,
    number::Unit,
    positions::titled_account,
    table::{Meaning, Row, RowUse, Section, Table, rows_of},
};

const NOT_CARRIED_OUT: [&str; 7] =
    ["cancel", "reject", "failed", "declined", "expired", "storn", "annul"];
const AMERICAN_COLUMNS: [&str; 2] = ["run date", "fees & comm"];

/// What the whole file says about how to read each row, and the rows so far.
struct Reader {
    mark: DecimalMark,
    /// Exports that were joined by hand can mix decimal marks. There each amount must show its own.
    mixes_marks: bool,
    /// Whether money on its way out has a minus, or a column of its own.
    has_signs: bool,
    /// What `$` means, and the currency of an amount that names none.
    dollar: Option<Currency>,
    titled_account: Option<String>,
    activity: Activity,
}

/// Nothing, when the tables have no rows.
pub(crate) fn read(
    table: &Table,
    sections: &[&Section],
    answers: &Answers,
    left_out: &mut Vec<LeftOut>,
) -> Result<Option<Activity>, Error> {
    let titles = table.titles();
    let dates = table.dates(answers);
    let mark = table.decimal_mark(sections, &amount_columns(sections[0]), answers)?;
    let is_american = AMERICAN_COLUMNS.iter().any(|name| sections[0].mentions(name));
    let mut reader = Reader {
        mark,
        mixes_marks: has_other_mark(sections, mark),
        has_signs: sections.iter().any(|section| has_signs(section, mark)),
        dollar: is_american.then_some(Currency::USD),
        titled_account: titles.iter().find_map(|(_, title)| titled_account(title)),
        activity: Activity::new(NaiveDate::MAX, NaiveDate::MIN),
    };
    table.read_dated_rows(sections, dates, left_out, |section, row, date| {
        reader.add_row(section, row, date)
    })?;
    let mut activity = reader.activity;
    if activity.accounts.is_empty() {
        return Ok(None);
    }
    // An export runs up to the day on which it was made, unless it was of an earlier period.
    if let Some((exported_on, _)) = dates.marked(&titles, &["as of", "date downloaded"])?
        && (0..=31).contains(&(exported_on - activity.until).num_days())
    {
        activity.until = exported_on;
    }
    Ok(Some(activity))
}

impl Reader {
    fn add_row(
        &mut self,
        section: &Section,
        row: &Row,
        date: NaiveDate,
    ) -> Result<RowUse, Problem> {
        self.activity.from = self.activity.from.min(date);
        self.activity.until = self.activity.until.max(date);
        if !was_carried_out(section, row) {
            return Ok(RowUse::LeftOut("it was not carried out"));
        }
        let words = Words::of(section, row);
        let quantity = self.quantity(section, row);
        let asset =
            if quantity.is_some() || words.names_security() { Asset::Shares } else { Asset::Cash };
        let mut action = self.action(section, &words);

        // An amount that cannot be read is a problem only where it is needed.
        let amount = match (self.amount(section, row), action) {
            (Ok(amount), _) => amount,
            (Err(_), Some(Action::Inside)) => None,
            (Err(_), None | Some(Action::Doubtful)) if asset == Asset::Shares => None,
            (Err(problem), _) => return Err(problem),
        };
        let money = amount.filter(|amount| !amount.is_zero());
        // Shares that came or went for no money, under a code that is not known.
        if quantity.is_some()
            && money.is_none()
            && action::of(words.stated).is_none()
            && (action.is_none() || words.described.to_lowercase().contains("transfer"))
        {
            action = Some(Action::Doubtful);
        }

        let stated_unit = if amount.is_some() && action != Some(Action::Inside) {
            section.stated_unit(row, currency_column(section))?
        } else {
            None
        };
        let unit = stated_unit.or_else(|| unit_beside_amount(section, row));
        if self.activity.suggested_currency.is_none() {
            self.activity.suggested_currency =
                unit.and_then(|unit| unit.currency(Some(Currency::USD)));
        }
        let movement = Movement {
            date,
            amount: money.or_else(|| self.worth(section, row, quantity?)),
            currency: unit.and_then(|unit| unit.currency(self.dollar)).or(self.dollar),
            text: words.text(),
        };
        let account = section.account(row).or(self.titled_account.clone());
        self.activity.add(account, action, asset, movement);
        Ok(RowUse::Taken)
    }

    fn action(&self, section: &Section, words: &Words) -> Option<Action> {
        if !section.has_words() {
            return Some(Action::Flow);
        }
        let action = action::of_row(words.stated, words.described)?;
        Some(if self.has_signs { action.signed() } else { action })
    }

    /// A quantity that is not zero, by the file's mark if it has only one, or else by either.
    fn quantity(&self, section: &Section, row: &Row) -> Option<Decimal> {
        let cell = section.cell(row, Meaning::Quantity);
        let by_file = if self.mixes_marks { None } else { self.mark.parse(cell) };
        by_file
            .or_else(|| DecimalMark::Point.parse(cell))
            .or_else(|| DecimalMark::Comma.parse(cell))
            .filter(|quantity| !quantity.is_zero())
    }

    /// The amount in its own column, or else the credit less the debit.
    fn amount(&self, section: &Section, row: &Row) -> Result<Option<Decimal>, Problem> {
        section.check_width(row)?;
        let credit = self.number(section, row, Meaning::Credit)?;
        let debit = self.number(section, row, Meaning::Debit)?;
        let amount = self.number(section, row, amount_column(section))?;
        if amount.is_some() || (credit.is_none() && debit.is_none()) {
            return Ok(amount);
        }
        Ok(Some(credit.unwrap_or_default() - debit.unwrap_or_default().abs()))
    }

    fn number(
        &self,
        section: &Section,
        row: &Row,
        meaning: Meaning,
    ) -> Result<Option<Decimal>, Problem> {
        if !self.mixes_marks {
            return section.number(row, meaning, self.mark);
        }
        let cell = section.cell(row, meaning);
        match DecimalMark::choose([cell]) {
            Ok(mark) => section.number(row, meaning, mark),
            Err(None) => section.number(row, meaning, DecimalMark::Point),
            Err(Some(_)) => {
                let message = format!(
                    "\"{cell}\" could be read in two ways, and the file uses both decimal marks"
                );
                Err(section.problem(row, Some(meaning), message))
            }
        }
    }

    /// What shares were worth at the row's price, unless that is zero.
    fn worth(&self, section: &Section, row: &Row, quantity: Decimal) -> Option<Decimal> {
        section.check_width(row).ok()?;
        let price = self.mark.parse(section.cell(row, Meaning::Price))?;
        quantity.checked_mul(price).filter(|worth| !worth.is_zero())
    }
}

/// What a row says in words.
struct Words<'r> {
    /// The kind of transaction.
    stated: &'r str,
    security: &'r str,
    described: &'r str,
}

impl<'r> Words<'r> {
    fn of(section: &Section, row: &'r Row) -> Self {
        let described = ["description", "transaction description"]
            .into_iter()
            .map(|column| section.under(row, column))
            .find(|text| !text.is_empty());
        Self {
            stated: section.first(row, &[Meaning::Action, Meaning::Type]),
            security: section.first(row, &[Meaning::Symbol, Meaning::Isin]),
            described: described.unwrap_or(section.cell(row, Meaning::Name)),
        }
    }

    /// DEGIRO books its cash account at flatex as if it were a security.
    fn names_security(&self) -> bool {
        !self.security.is_empty()
            && !self.security.contains(' ')
            && !self.security.contains("FLATEX")
    }

    fn text(&self) -> String {
        let mut parts = vec![self.stated, self.security, self.described];
        parts.retain(|part| !["", "No Description"].contains(part));
        brief(&parts.join(", "))
    }
}

/// A list with no amount of its own has it under Value.
fn amount_column(section: &Section) -> Meaning {
    if section.has_any(&[Meaning::Amount, Meaning::Credit]) {
        Meaning::Amount
    } else {
        Meaning::Value
    }
}

fn amount_columns(section: &Section) -> [Meaning; 3] {
    [amount_column(section), Meaning::Credit, Meaning::Debit]
}

fn currency_column(section: &Section) -> Meaning {
    if section.has(Meaning::AmountCurrency) { Meaning::AmountCurrency } else { Meaning::Currency }
}

fn unit_beside_amount(section: &Section, row: &Row) -> Option<Unit> {
    amount_columns(section).into_iter().find_map(|meaning| section.unit(row, meaning))
}

fn was_carried_out(section: &Section, row: &Row) -> bool {
    let status = format!("{}{}", section.under(row, "status"), section.under(row, "state"));
    let status = status.to_lowercase();
    !NOT_CARRIED_OUT.iter().any(|word| status.starts_with(word))
}

/// Whether any amount can be read only with the other decimal mark.
fn has_other_mark(sections: &[&Section], mark: DecimalMark) -> bool {
    rows_of(sections)
        .flat_map(|(section, row)| {
            amount_columns(section).map(|meaning| section.cell(row, meaning))
        })
        .any(|cell| DecimalMark::choose([cell]).is_ok_and(|needed| needed != mark))
}

fn has_signs(section: &Section, mark: DecimalMark) -> bool {
    let is_negative = |row: &Row| {
        let amount = section.number(row, amount_column(section), mark);
        matches!(amount, Ok(Some(amount)) if amount < Decimal::ZERO)
    };
    section.has(Meaning::Debit) || section.rows.iter().any(is_negative)
}
