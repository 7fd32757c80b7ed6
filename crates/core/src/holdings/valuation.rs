//! A snapshot's figures in one currency, at the rates of its own date. Prices are never updated.

use std::collections::BTreeMap;

use rust_decimal::Decimal;

use crate::{
    holdings::snapshot::{Position, Snapshot},
    kernel::View,
    market::instrument::Names,
    value::{
        Currency, Money, Symbol,
        figure::{Caveat, Figure},
        money::in_range,
    },
};

/// Two share classes are two instruments.
pub(crate) type Key = (Symbol, Option<String>);

/// One instrument in one account, with its rows added up.
#[derive(Clone, Debug, PartialEq)]
pub struct Valued {
    pub position: Position,
    pub value: Figure<Money>,
    pub weight: Figure<Decimal>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Valuation {
    /// Largest first.
    pub holdings: Vec<Valued>,
    pub cash: Figure<Money>,
    pub total: Figure<Money>,
}

pub(crate) fn sum(
    amounts: impl IntoIterator<Item = Figure<Money>>,
    currency: Currency,
) -> Figure<Money> {
    Figure::all(amounts)
        .map(|all| Money { amount: all.iter().map(|money| money.amount).sum(), currency })
}

pub(crate) fn weight(value: &Figure<Money>, total: &Figure<Money>) -> Figure<Decimal> {
    value.clone().zip(total.clone()).and_then(|(value, total)| {
        let weight =
            value.amount.checked_div(total.amount).filter(|_| total.amount > Decimal::ZERO);
        // Far beyond any leverage, and small enough to square.
        Figure::or_missing(
            weight.filter(|weight| weight.abs() < Decimal::from(1_000_000)),
            Caveat::NoTotal,
        )
    })
}

impl View<'_> {
    /// In the account's own currency.
    pub fn valuation(&self, snapshot: &Snapshot) -> Valuation {
        self.valuation_by(snapshot, self.names())
    }

    pub(crate) fn valuation_by(&self, snapshot: &Snapshot, names: &Names) -> Valuation {
        let convert = |money| self.convert(money, snapshot.currency, snapshot.date);
        let mut rows: BTreeMap<Key, Vec<&Position>> = BTreeMap::new();
        for position in &snapshot.positions {
            rows.entry((names.of_position(position), position.share_class.clone()))
                .or_default()
                .push(position);
        }
        let value = |position: &Position| match (
            position.worth(Some(snapshot.currency)),
            position.local_worth(),
        ) {
            (Some(amount), _) => Figure::Comparable(snapshot.money(amount)),
            (None, Some(local)) => convert(local),
            (None, None) => Figure::missing(Caveat::Unvalued(position.symbol.clone())),
        };
        let held = rows.into_iter().map(|((symbol, _), rows)| {
            let [quantity, cost] = [|p: &Position| p.quantity, |p: &Position| p.cost]
                .map(|field| rows.iter().map(|row| field(row)).sum());
            let position = Position { symbol, quantity, cost, ..rows[0].clone() };
            (position, sum(rows.into_iter().map(value), snapshot.currency))
        });
        let held: Vec<_> = held.collect();
        let cash = snapshot.cash.iter().map(|cash| {
            convert(Money {
                amount: cash.amount,
                currency: cash.currency.unwrap_or(snapshot.currency),
            })
        });
        let cash = sum(cash, snapshot.currency);
        let total = match snapshot.complete {
            true => sum(
                held.iter().map(|(_, value)| value.clone()).chain([cash.clone()]),
                snapshot.currency,
            ),
            false => Figure::missing(Caveat::Incomplete),
        };
        let valued = |(position, value)| Valued { weight: weight(&value, &total), position, value };
        let mut holdings: Vec<_> = held.into_iter().map(valued).collect();
        holdings
            .sort_by_key(|held| std::cmp::Reverse(held.value.value().map(|value| value.amount)));
        Valuation { holdings, cash, total }
    }

    pub fn total_in(&self, snapshot: &Snapshot, currency: Currency) -> Figure<Money> {
        self.valuation(snapshot)
            .total
            .and_then(|total| self.convert(total, currency, snapshot.date))
    }
}

impl Position {
    /// What it is worth in the currency in which it is quoted.
    fn local_worth(&self) -> Option<Money> {
        let (currency, _) = self.currency?.major();
        let amount = self.local_value.or_else(|| self.worth(Some(currency)))?;
        in_range([amount]).ok().map(|()| Money { amount, currency })
    }
}
