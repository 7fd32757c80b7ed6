//! Trades that two snapshots reveal, offered as draft decisions until the user has said why.

use std::collections::HashMap;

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

    /// `decision` is on the same symbol, and from no earlier than the first snapshot.
    fn is_explained_by(&self, decision: &Decision) -> bool {
        let Decision { rating, decided_on, afterwards, .. } = decision;
        // One written afterwards for the earlier snapshot explains the period before.
        let is_in_period = (*decided_on > self.from || !afterwards) && *decided_on <= self.to;
        is_in_period && (*afterwards || rating.is_bullish() == self.rating.is_bullish())
    }
}

impl View<'_> {
    /// Between each account's last two snapshots, with no decision of the user's in that time.
    pub fn unexplained_trades(&self) -> Vec<Trade> {
        let mut unexplained = Vec::new();
        for account in &self.portfolio().accounts {
            let trades = self.trades(account);
            let Some(first) = trades.first() else { continue };
            let calls = self.users_calls_since(first.from);
            let is_explained = |trade: &Trade| {
                let on_symbol = calls.get(&self.names().of(&trade.symbol));
                on_symbol.into_iter().flatten().any(|call| trade.is_explained_by(&call.terms))
            };
            unexplained.extend(trades.into_iter().filter(|trade| !is_explained(trade)));
        }
        unexplained
    }

    fn users_calls_since(&self, day: NaiveDate) -> HashMap<Symbol, Vec<Call>> {
        let mut by_symbol: HashMap<_, Vec<_>> = HashMap::new();
        for call in self.calls_where(|decision| decision.summary().date() >= Some(day)) {
            if call.decision.entry().voice == Voice::User {
                by_symbol.entry(self.names().of(&call.terms.symbol)).or_default().push(call);
            }
        }
        by_symbol
    }

    fn trades(&self, account: &Account) -> Vec<Trade> {
        let Some(old) = account.previous() else { return Vec::new() };
        let new = account.latest();
        let quantities = self.quantities_in(new);
        let mut trades = Vec::new();
        for change in self.compare(old, new).positions {
            let quantity_now = quantities.get(&change.symbol).copied().unwrap_or_default();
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

    fn quantities_in(&self, snapshot: &Snapshot) -> HashMap<Symbol, Decimal> {
        let mut quantities: HashMap<_, Decimal> = HashMap::new();
        for position in &snapshot.positions {
            *quantities.entry(self.names().of_position(position)).or_default() +=
                position.quantity.unwrap_or_default();
        }
        quantities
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
