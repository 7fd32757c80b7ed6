//! A list of transactions. Only the money that entered or left the account matters here.

mod action;
mod reader;

use chrono::NaiveDate;
use priors_core::Currency;
use rust_decimal::Decimal;
use serde::{Deserialize, Serialize};

pub(crate) use self::{
    action::{Action, leading as leading_action, of as action_of},
    reader::read,
};

/// Words that mark a withdrawal which came back, and so is written with a plus.
const REVERSALS: [&str; 5] = ["revers", "return", "cancel", "reject", "refund"];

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

/// What a transaction is about: shares, if it names a security or a quantity.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Asset {
    Cash,
    Shares,
}

impl Activity {
    pub(crate) fn new(from: NaiveDate, until: NaiveDate) -> Self {
        Self { from, until, accounts: Vec::new(), inside: 0, suggested_currency: None }
    }

    /// The ledger of that account, which is opened if there is none.
    pub(crate) fn ledger(&mut self, name: Option<String>) -> &mut Ledger {
        let at = match self.accounts.iter().position(|ledger| ledger.name == name) {
            Some(at) => at,
            None => {
                self.accounts.push(Ledger { name, ..Ledger::default() });
                self.accounts.len() - 1
            }
        };
        &mut self.accounts[at]
    }

    /// Files a transaction as a flow, as doubtful, or as inside the account.
    pub(crate) fn add(
        &mut self,
        account: Option<String>,
        action: Option<Action>,
        asset: Asset,
        mut movement: Movement,
    ) {
        let has_amount = movement.amount.is_some_and(|amount| !amount.is_zero());
        let moves_cash = has_amount && asset == Asset::Cash;
        let ledger = self.ledger(account);
        match action {
            Some(Action::Withdrawal) if moves_cash => {
                let text = movement.text.to_lowercase();
                if !REVERSALS.iter().any(|word| text.contains(word)) {
                    movement.amount = movement.amount.map(|amount| -amount.abs());
                }
                ledger.flows.push(movement);
            }
            Some(Action::Flow | Action::Transfer) if moves_cash => ledger.flows.push(movement),
            Some(Action::Flow | Action::Withdrawal) => ledger.doubtful.push(movement),
            Some(Action::Payment | Action::Transfer | Action::Doubtful)
                if has_amount || asset == Asset::Shares =>
            {
                ledger.doubtful.push(movement)
            }
            None if moves_cash => ledger.doubtful.push(movement),
            _ => self.inside += 1,
        }
    }

    /// Shares that came or went, which only the user can call a flow.
    pub(crate) fn add_doubtful(&mut self, account: Option<String>, movement: Movement) {
        self.ledger(account).doubtful.push(movement);
    }
}
