//! Trades that two snapshots reveal, offered as draft decisions until the user has said why.

use chrono::NaiveDate;
use rust_decimal::{Decimal, dec};

use crate::{
    calls::decision::{Decision, Rating},
    holdings::{
        comparison::{PositionChange, Presence},
        portfolio::Account,
    },
    kernel::{View, Voice},
    value::{Digest, Symbol},
};

/// A smaller change in quantity is taken for a reinvested dividend or a regular saving.
const CLEAR_CHANGE: Decimal = dec!(0.1);

#[derive(Clone, Debug, PartialEq)]
pub struct Trade {
    pub account: String,
    pub symbol: Symbol,
    pub rating: Rating,
    pub quantity: Option<Decimal>,
    pub from: NaiveDate,
    pub to: NaiveDate,
    /// The two snapshots.
    pub cites: Vec<Digest>,
}

impl Trade {
    /// It is dated by the snapshot that showed it, so that no price before then counts for it.
    pub fn decision(&self, reasoning: String) -> Decision {
        Decision {
            afterwards: true,
            ..Decision::new(self.symbol.clone(), self.rating, reasoning, self.to)
        }
    }

    pub fn routine(&self) -> Decision {
        Decision { routine: true, ..self.decision(String::new()) }
    }
}

impl View<'_> {
    /// Between each account's last two snapshots, with no decision of the user's in that time.
    pub fn unexplained_trades(&self) -> Vec<Trade> {
        let explains = |trade: &Trade| {
            self.calls_where(|decision| decision.summary().date() >= Some(trade.from)).iter().any(
                |call| {
                    let Decision { symbol, rating, decided_on, afterwards, .. } = &call.terms;
                    // One written afterwards for the earlier snapshot explains the period before.
                    (*decided_on > trade.from || !afterwards)
                        && *decided_on <= trade.to
                        && call.decision.entry().voice == Voice::User
                        && (*afterwards || rating.is_bullish() == trade.rating.is_bullish())
                        && self.names().same(symbol, &trade.symbol)
                },
            )
        };
        self.portfolio()
            .accounts
            .iter()
            .flat_map(|account| self.trades(account))
            .filter(|trade| !explains(trade))
            .collect()
    }

    fn trades(&self, account: &Account) -> Vec<Trade> {
        let (Some(old), new) = (account.previous(), account.latest()) else { return Vec::new() };
        let trade = |change: PositionChange| {
            let quantity = change.quantity.value().copied();
            let rows = || {
                new.positions.iter().filter(|held| self.names().of_position(held) == change.symbol)
            };
            let now: Decimal = rows().filter_map(|held| held.quantity).sum();
            let rating = match (change.presence, quantity) {
                (Presence::Opened | Presence::Closed, Some(by)) if by.is_sign_negative() => {
                    Rating::Sell
                }
                (Presence::Opened | Presence::Closed, Some(_)) | (Presence::Opened, None) => {
                    Rating::Buy
                }
                (Presence::Closed, None) => Rating::Sell,
                (Presence::Held, Some(by))
                    if change.possible_split.is_none()
                        && !by.is_zero()
                        && by.abs() >= now.checked_sub(by)?.abs() * CLEAR_CHANGE =>
                {
                    if by.is_sign_negative() { Rating::Trim } else { Rating::BuyMore }
                }
                _ => return None,
            };
            Some(Trade {
                account: account.name.clone(),
                symbol: change.symbol,
                rating,
                quantity,
                from: old.date,
                to: new.date,
                cites: vec![old.digest(), new.digest()],
            })
        };
        self.compare(old, new).positions.into_iter().filter_map(trade).collect()
    }
}
