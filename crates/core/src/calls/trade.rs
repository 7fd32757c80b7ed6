//! Trades that two snapshots reveal, offered as draft decisions until the user has said why.

use chrono::NaiveDate;
use rust_decimal::{Decimal, dec};

use crate::{
    calls::{
        call::Call,
        decision::{Decision, Rating},
    },
    holdings::{
        comparison::{PositionChange, Presence},
        portfolio::Account,
        snapshot::Snapshot,
    },
    kernel::{View, Voice},
    value::{Digest, Symbol},
};

/// A smaller change in quantity is taken for a reinvested dividend or a regular saving.
const CLEAR_CHANGE: Decimal = dec!(0.1);

/// A clear change in one position between an account's last two snapshots.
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
        self.portfolio()
            .accounts
            .iter()
            .flat_map(|account| self.trades(account))
            .filter(|trade| !self.trade_is_explained(trade))
            .collect()
    }

    fn trade_is_explained(&self, trade: &Trade) -> bool {
        let calls = self.calls_where(|decision| decision.summary().date() >= Some(trade.from));
        calls.iter().any(|call| self.call_explains(call, trade))
    }

    fn call_explains(&self, call: &Call, trade: &Trade) -> bool {
        let Decision { symbol, rating, decided_on, afterwards, .. } = &call.terms;
        // One written afterwards for the earlier snapshot explains the period before.
        let is_in_period = (*decided_on > trade.from || !afterwards) && *decided_on <= trade.to;
        let fits_direction = *afterwards || rating.is_bullish() == trade.rating.is_bullish();
        is_in_period
            && call.decision.entry().voice == Voice::User
            && fits_direction
            && self.names().same(symbol, &trade.symbol)
    }

    fn trades(&self, account: &Account) -> Vec<Trade> {
        let Some(old) = account.previous() else { return Vec::new() };
        let new = account.latest();
        let mut trades = Vec::new();
        for change in self.compare(old, new).positions {
            let quantity_now = self.total_quantity_in(new, &change.symbol);
            let Some(rating) = implied_rating(&change, quantity_now) else { continue };
            trades.push(Trade {
                account: account.name.clone(),
                symbol: change.symbol,
                rating,
                quantity: change.quantity.value().copied(),
                from: old.date,
                to: new.date,
                cites: vec![old.digest(), new.digest()],
            });
        }
        trades
    }

    fn total_quantity_in(&self, snapshot: &Snapshot, symbol: &Symbol) -> Decimal {
        snapshot
            .positions
            .iter()
            .filter(|position| self.names().of_position(position) == *symbol)
            .filter_map(|position| position.quantity)
            .sum()
    }
}

/// The rating that a change in a position amounts to, if it is clearly a trade.
fn implied_rating(change: &PositionChange, quantity_now: Decimal) -> Option<Rating> {
    match (change.presence, change.quantity.value().copied()) {
        (Presence::Opened | Presence::Closed, Some(traded)) => {
            Some(if traded.is_sign_negative() { Rating::Sell } else { Rating::Buy })
        }
        (Presence::Opened, None) => Some(Rating::Buy),
        (Presence::Closed, None) => Some(Rating::Sell),
        (Presence::Held, Some(traded)) if change.possible_split.is_none() && !traded.is_zero() => {
            let quantity_before = quantity_now.checked_sub(traded)?;
            if traded.abs() < quantity_before.abs() * CLEAR_CHANGE {
                return None;
            }
            Some(if traded.is_sign_negative() { Rating::Trim } else { Rating::BuyMore })
        }
        _ => None,
    }
}
