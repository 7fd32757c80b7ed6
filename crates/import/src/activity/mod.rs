//! A list of transactions. Only the money that entered or left the account matters here.

mod action;

use chrono::NaiveDate;
use priors_core::Currency;
use rust_decimal::Decimal;
use serde::{Deserialize, Serialize};

pub(crate) use self::action::{Action, of as action_of};
use crate::{
    Answers, DecimalMark, Error, LeftOut, Problem,
    error::brief,
    prices::dated_rows,
    table::{Meaning, Row, Section, Table},
};

const NOT_CARRIED_OUT: [&str; 7] =
    ["cancel", "reject", "failed", "declined", "expired", "storn", "annul"];

/// A list with no amount of its own has it under Value.
fn amounts(section: &Section) -> [Meaning; 3] {
    let own = section.has(Meaning::Amount) || section.has(Meaning::Credit);
    [if own { Meaning::Amount } else { Meaning::Value }, Meaning::Credit, Meaning::Debit]
}

impl Section {
    pub(crate) fn has_words(&self) -> bool {
        [Meaning::Action, Meaning::Type, Meaning::Name].iter().any(|meaning| self.has(*meaning))
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Activity {
    /// The period that the file says it covers, or else from its first row to its last.
    pub from: NaiveDate,
    pub until: NaiveDate,
    pub accounts: Vec<Ledger>,
    /// How many rows were trades, income, fees and the like.
    pub inside: usize,
    /// A likely currency for amounts that have none.
    pub suggested_currency: Option<Currency>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Ledger {
    pub name: Option<String>,
    pub flows: Vec<Movement>,
    /// What may or may not be a flow, for the user to decide.
    pub doubtful: Vec<Movement>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Movement {
    pub date: NaiveDate,
    /// Negative on the way out. Shares that were moved may have none.
    pub amount: Option<Decimal>,
    pub currency: Option<Currency>,
    pub text: String,
}

impl Activity {
    pub(crate) fn new(from: NaiveDate, until: NaiveDate) -> Self {
        Self { from, until, accounts: Vec::new(), inside: 0, suggested_currency: None }
    }

    pub(crate) fn ledger(&mut self, name: Option<String>) -> &mut Ledger {
        let at = self.accounts.iter().position(|ledger| ledger.name == name).unwrap_or_else(|| {
            self.accounts.push(Ledger { name, ..Ledger::default() });
            self.accounts.len() - 1
        });
        &mut self.accounts[at]
    }

    /// `of_shares` is whether the row names a security or a quantity.
    pub(crate) fn add(
        &mut self,
        account: Option<String>,
        action: Option<Action>,
        of_shares: bool,
        mut movement: Movement,
    ) {
        let has_amount = movement.amount.is_some_and(|amount| !amount.is_zero());
        let ledger = self.ledger(account);
        match action {
            Some(Action::Withdrawal) if has_amount && !of_shares => {
                // One that was reversed is written with a plus and says so.
                let reversed = ["revers", "return", "cancel", "reject", "refund"]
                    .iter()
                    .any(|word| movement.text.to_lowercase().contains(word));
                movement.amount =
                    movement.amount.map(|amount| if reversed { amount } else { -amount.abs() });
                ledger.flows.push(movement);
            }
            Some(Action::Flow | Action::Transfer) if has_amount && !of_shares => {
                ledger.flows.push(movement)
            }
            Some(Action::Flow | Action::Withdrawal) => ledger.doubtful.push(movement),
            Some(Action::Payment | Action::Transfer | Action::Doubtful)
                if has_amount || of_shares =>
            {
                ledger.doubtful.push(movement)
            }
            None if has_amount && !of_shares => ledger.doubtful.push(movement),
            _ => self.inside += 1,
        }
    }
}

/// Exports that were joined by hand can mix decimal marks. There each amount must speak for itself.
fn amount(
    section: &Section,
    row: &Row,
    mark: Option<DecimalMark>,
) -> Result<Option<Decimal>, Problem> {
    section.check_width(row)?;
    let read = |meaning| {
        let cell = section.cell(row, meaning);
        let own = match DecimalMark::choose([cell]) {
            Err(Some(_)) => Err(section.problem(
                row,
                Some(meaning),
                format!(
                    "\"{cell}\" could be read in two ways, and the file uses both decimal marks"
                ),
            )),
            own => Ok(own.unwrap_or(DecimalMark::Point)),
        };
        section.number(row, meaning, mark.map_or(own, Ok)?)
    };
    let [amount, credit, debit] = amounts(section).map(read);
    let (credit, debit) = (credit?, debit?);
    Ok(amount?.or((credit.is_some() || debit.is_some())
        .then(|| credit.unwrap_or_default() - debit.unwrap_or_default().abs())))
}

/// Nothing, when the tables have no rows.
pub(crate) fn read(
    table: &Table,
    sections: &[&Section],
    answers: &Answers,
    left_out: &mut Vec<LeftOut>,
) -> Result<Option<Activity>, Error> {
    let (titles, dates) = (table.titles(), table.dates(answers));
    let american = ["run date", "fees & comm"].iter().any(|name| sections[0].mentions(name));
    let titled = titles.iter().find_map(|(_, title)| crate::positions::titled_account(title));

    let mark = table.decimal_mark(sections, &amounts(sections[0]), answers)?;
    let mut cells = sections
        .iter()
        .flat_map(|s| s.rows.iter().flat_map(|row| amounts(s).map(|meaning| s.cell(row, meaning))));
    let one_mark = Some(mark)
        .filter(|_| !cells.any(|cell| DecimalMark::choose([cell]).is_ok_and(|own| own != mark)));

    let is_negative = |section: &Section, row| {
        section
            .number(row, amounts(section)[0], mark)
            .is_ok_and(|amount| amount.is_some_and(|amount| amount < Decimal::ZERO))
    };
    let has_signs = sections.iter().any(|section| {
        section.has(Meaning::Debit) || section.rows.iter().any(|row| is_negative(section, row))
    });
    let mut activity = Activity::new(NaiveDate::MAX, NaiveDate::MIN);
    dated_rows(table, sections, dates, left_out, |section, row, date| {
        (activity.from, activity.until) = (activity.from.min(date), activity.until.max(date));
        let status = format!("{}{}", section.under(row, "status"), section.under(row, "state"))
            .to_lowercase();
        if NOT_CARRIED_OUT.iter().any(|word| status.starts_with(word)) {
            return Ok(Some("it was not carried out"));
        }
        let described = ["description", "transaction description"]
            .map(|name| section.under(row, name))
            .into_iter()
            .find(|text| !text.is_empty())
            .unwrap_or(section.cell(row, Meaning::Name));
        let stated = section.first(row, &[Meaning::Action, Meaning::Type]);
        let action = if section.has_words() {
            action::of_row(stated, described)
        } else {
            Some(Action::Flow)
        };
        let action = action.map(|action| if has_signs { action.signed() } else { action });
        let quantity = one_mark
            .into_iter()
            .chain([DecimalMark::Point, DecimalMark::Comma])
            .find_map(|mark| mark.parse(section.cell(row, Meaning::Quantity)))
            .filter(|quantity| !quantity.is_zero());
        let security = section.first(row, &[Meaning::Symbol, Meaning::Isin]);
        let of_shares = quantity.is_some()
            || (!security.is_empty() && !security.contains(' ') && !security.contains("FLATEX"));

        let amount = match (action, amount(section, row, one_mark)) {
            (_, Ok(amount)) => amount,
            (Some(Action::Inside), Err(_)) => None,
            (None | Some(Action::Doubtful), Err(_)) if of_shares => None,
            (_, Err(problem)) => return Err(problem),
        };
        // Shares that came or went for no money, under a code that is not known.
        let for_nothing = quantity.is_some()
            && amount.is_none_or(|amount| amount.is_zero())
            && action_of(stated).is_none();
        let action =
            if for_nothing && (action.is_none() || described.to_lowercase().contains("transfer")) {
                Some(Action::Doubtful)
            } else {
                action
            };
        let by_price = || {
            quantity?
                .checked_mul(mark.parse(section.cell(row, Meaning::Price))?)
                .filter(|_| section.check_width(row).is_ok())
        };
        let own = if section.has(Meaning::AmountCurrency) {
            Meaning::AmountCurrency
        } else {
            Meaning::Currency
        };
        let unit = if amount.is_some() && action != Some(Action::Inside) {
            section.stated_unit(row, own)?
        } else {
            None
        };
        let unit = unit
            .or_else(|| amounts(section).iter().find_map(|meaning| section.unit(row, *meaning)));
        activity.suggested_currency = activity
            .suggested_currency
            .or(unit.and_then(|unit| unit.currency(Some(Currency::USD))));
        let dollar = american.then_some(Currency::USD);
        let words: Vec<_> = [stated, security, described]
            .into_iter()
            .filter(|part| !["", "No Description"].contains(part))
            .collect();
        let movement = Movement {
            date,
            amount: amount
                .filter(|amount| !amount.is_zero())
                .or_else(by_price)
                .filter(|amount| !amount.is_zero()),
            currency: unit.and_then(|unit| unit.currency(dollar)).or(dollar),
            text: brief(&words.join(", ")),
        };
        activity.add(section.account(row).or(titled.clone()), action, of_shares, movement);
        Ok(None)
    })?;
    if activity.accounts.is_empty() {
        return Ok(None);
    }
    // An export runs up to the day on which it was made, unless it was of an earlier period.
    let made = dates.marked(&titles, &["as of", "date downloaded"])?.map(|(date, _)| date);
    activity.until = made
        .filter(|made| (0..=31).contains(&(*made - activity.until).num_days()))
        .unwrap_or(activity.until);
    Ok(Some(activity))
}
