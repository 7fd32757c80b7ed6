//! What happened in an account: a trade, income, a charge, or money or shares moved.
//!
//! Quantities and amounts are changes, so that adding them up gives what is held.

mod copies;
mod effect;
mod importing;
mod kept;
mod mark;
mod matching;
mod meeting;
mod register;
mod standing;
mod typing;

use chrono::{Datelike, NaiveDate, NaiveTime};
use rust_decimal::Decimal;
use serde::{Deserialize, Serialize};

pub use self::{effect::ImportEffect, importing::Rulings, kept::KeptFile, register::Register};
use crate::{
    format::{Body, Content},
    holdings::{mentions, snapshot::FIRST_YEAR, splits},
    kernel::Kind,
    value::{Currency, Money, Refusal, Symbol, money::in_range, refusal::ensure},
};

/// A file may date a trade by the day on which it will settle.
const MOST_DAYS_AHEAD: i64 = 7;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Transaction {
    pub account: String,
    pub date: NaiveDate,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub time: Option<NaiveTime>,
    pub kind: TransactionKind,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub security: Option<Security>,
    /// The change in what is held: negative for a sale, and for a split what it adds.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub quantity: Option<Decimal>,
    /// Of a split, the new shares for each old one, where that is given. A quantity holds over it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub ratio: Option<Decimal>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub price: Option<Decimal>,
    /// Where it is not `currency`. It may be a hundredth, such as `GBp`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub price_currency: Option<Currency>,
    /// What quantity × price is multiplied by: 100 for most options, and 0.01 for a bond.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub multiplier: Option<Decimal>,
    /// The change in cash, after the fee: negative for a purchase. Shares that come or go have none.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub amount: Option<Decimal>,
    /// The fees and taxes that `amount` includes. Positive when they were paid.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub fee: Option<Decimal>,
    /// Of the amount and the fee, in whole units. A conversion is two transactions, one a currency.
    pub currency: Currency,
    /// The broker's rate: units of `currency` for one whole unit of `price_currency`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub rate: Option<Decimal>,
    /// The file says that it opens or closes a short position.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub short: bool,
    /// Tells apart transactions that are otherwise the same, counting from 1.
    pub nth: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum TransactionKind {
    Purchase,
    Sale,
    Dividend,
    Interest,
    Fee,
    Tax,
    Deposit,
    Withdrawal,
    SharesIn,
    SharesOut,
    Split,
    Conversion,
    /// A row that changes nothing, such as a sweep, a reservation or a total. It is not stored.
    None,
}

/// An instrument, as a file or the user names it.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Security {
    /// Its ticker, else its ISIN or CUSIP, else its name.
    pub symbol: Symbol,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub name: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub isin: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub cusip: Option<String>,
}

impl Security {
    pub fn new(symbol: Symbol) -> Self {
        Self { symbol, name: None, isin: None, cusip: None }
    }
}

impl TransactionKind {
    pub const ALL: &[Self] = &[
        Self::Purchase,
        Self::Sale,
        Self::Dividend,
        Self::Interest,
        Self::Fee,
        Self::Tax,
        Self::Deposit,
        Self::Withdrawal,
        Self::SharesIn,
        Self::SharesOut,
        Self::Split,
        Self::Conversion,
        Self::None,
    ];

    /// Whether it is money that entered or left the account.
    pub fn is_flow(self) -> bool {
        matches!(self, Self::Deposit | Self::Withdrawal)
    }

    /// Whether its quantity changes what is held.
    fn moves_shares(self) -> bool {
        matches!(self, Self::Purchase | Self::Sale | Self::SharesIn | Self::SharesOut | Self::Split)
    }

    pub fn label(self) -> &'static str {
        match self {
            Self::Purchase => "Purchase",
            Self::Sale => "Sale",
            Self::Dividend => "Dividend",
            Self::Interest => "Interest",
            Self::Fee => "Fee",
            Self::Tax => "Tax",
            Self::Deposit => "Deposit",
            Self::Withdrawal => "Withdrawal",
            Self::SharesIn => "Shares in",
            Self::SharesOut => "Shares out",
            Self::Split => "Split",
            Self::Conversion => "Currency conversion",
            Self::None => "Changes nothing",
        }
    }
}

impl Transaction {
    pub(crate) const TYPE: Kind = Kind {
        instruments: Some(mentions::instruments),
        bare_names: Some(mentions::bare_names),
        rates: Some(mentions::rates),
        splits: Some(splits::booked),
        text_digest: |record| record.fingerprint_of_key(),
        ..Kind::of::<Self>("Transaction")
    };

    pub fn new(
        account: String,
        date: NaiveDate,
        kind: TransactionKind,
        currency: Currency,
    ) -> Self {
        Self {
            account,
            date,
            time: None,
            kind,
            security: None,
            quantity: None,
            ratio: None,
            price: None,
            price_currency: None,
            multiplier: None,
            amount: None,
            fee: None,
            currency,
            rate: None,
            short: false,
            nth: 1,
        }
    }

    /// Its change in what is held. A dividend's quantity, say, is none.
    pub(crate) fn shares_added(&self) -> Option<Decimal> {
        self.quantity.filter(|quantity| self.kind.moves_shares() && !quantity.is_zero())
    }

    /// Its price in whole units of its currency.
    pub(super) fn whole_price(&self) -> Option<Money> {
        let (currency, unit) = self.price_currency.unwrap_or(self.currency).major();
        Some(Money { amount: self.price?.abs() * unit, currency })
    }

    fn check_figures(&self) -> Result<(), Refusal> {
        let Self { quantity, ratio, price, multiplier, amount, fee, rate, .. } = *self;
        in_range([quantity, ratio, price, multiplier, amount, fee, rate].into_iter().flatten())?;
        ensure(
            [ratio, multiplier, rate].into_iter().flatten().all(|factor| factor > Decimal::ZERO),
            "A split's ratio, a multiplier and an exchange rate must be above zero.",
        )?;
        ensure(self.currency.major().0 == self.currency, "Amounts are in whole units, such as GBP.")
    }
}

impl Content for Transaction {
    fn headline(&self) -> String {
        match &self.security {
            Some(security) => {
                format!("{}, {} on {}", self.kind.label(), security.symbol, self.date)
            }
            None => format!("{} on {}", self.kind.label(), self.date),
        }
    }

    fn symbols(&self) -> Vec<Symbol> {
        self.security.iter().map(|security| security.symbol.clone()).collect()
    }

    fn claimed_date(&self) -> Option<NaiveDate> {
        Some(self.date)
    }

    fn natural_key(&self) -> Option<String> {
        serde_json::to_string(&(&self.account, self.mark())).ok()
    }
}

impl Body for Transaction {
    const KIND: &'static str = "transaction";

    fn sound(&self) -> Result<(), Refusal> {
        ensure(
            !self.kind.is_flow() && self.kind != TransactionKind::None,
            "A deposit or withdrawal is stored as a flow, and what changes nothing is not stored.",
        )?;
        self.check_figures()
    }

    fn complete(&self, today: NaiveDate) -> Result<(), Refusal> {
        ensure(self.date.year() >= FIRST_YEAR, "Check the year: it is before 1900.")?;
        ensure(
            (self.date - today).num_days() <= MOST_DAYS_AHEAD,
            "A transaction cannot be of a day still to come.",
        )
    }

    /// Two files may give more or less of one transaction's price, fee and names.
    fn agrees(&self, other: &Self) -> bool {
        self.mark() == other.mark()
    }
}
