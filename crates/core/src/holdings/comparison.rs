//! What can truthfully be said about two snapshots.
//!
//! A change in value is not a return: a deposit raises the value just as a gain does. So each
//! figure is judged separately, and one whose inputs are missing has no number.

use std::{
    cmp::Reverse,
    collections::{BTreeMap, BTreeSet},
};

use chrono::NaiveDate;
use rust_decimal::Decimal;
use serde::Serialize;

use crate::{
    holdings::{
        flow::Flow,
        snapshot::{Position, Snapshot},
        valuation::{Key, Valuation, Valued},
    },
    kernel::{Thing, View},
    market::{
        instrument::Names,
        split::{self, Split},
    },
    value::{
        Money, Symbol,
        figure::{Caveat, Figure},
        returns::{Dated, Dietz, modified_dietz},
    },
};

/// What changed between two snapshots of one account.
#[derive(Clone, Debug, PartialEq)]
pub struct Comparison {
    pub from: NaiveDate,
    pub to: NaiveDate,
    pub days: i64,
    /// Amounts are in the currency of the later snapshot.
    pub totals: Figure<(Money, Money)>,
    pub value_change: Figure<Money>,
    pub flows: Figure<Vec<Dated>>,
    pub net_flows: Figure<Money>,
    pub gain: Figure<Money>,
    pub rate_of_return: Figure<Dietz>,
    /// The largest change in value first.
    pub positions: Vec<PositionChange>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Presence {
    Held,
    Opened,
    Closed,
    /// Absent from a snapshot that does not list everything.
    NotObserved,
}

#[derive(Clone, Debug, PartialEq)]
pub struct PositionChange {
    pub symbol: Symbol,
    pub share_class: Option<String>,
    pub presence: Presence,
    /// In the shares of the later date.
    pub quantity: Figure<Decimal>,
    /// As a fraction of the earlier price.
    pub price: Figure<Decimal>,
    pub value: Figure<Money>,
    /// The difference between two fractions.
    pub weight: Figure<Decimal>,
    /// The quantities before and after, where they look like a split that is not on record.
    pub possible_split: Option<(Decimal, Decimal)>,
}

impl View<'_> {
    /// Compares two snapshots, with the flows that are on record between them.
    pub fn compare(&self, old: &Snapshot, new: &Snapshot) -> Comparison {
        self.compare_given(old, new, self.flows(old, new))
    }

    /// `flows` must be all those between the two snapshots, or unavailable.
    pub fn compare_given(
        &self,
        old: &Snapshot,
        new: &Snapshot,
        flows: Figure<Vec<Flow>>,
    ) -> Comparison {
        let mut names = self.names().clone();
        names.intern_positions(new);
        names.intern_positions(old);
        let mut splits: BTreeMap<_, Vec<_>> = BTreeMap::new();
        for split in self.all::<Split>().held {
            splits.entry(names.of(&split.symbol)).or_default().push(split);
        }
        let pair = Pair { view: self, old, new, splits, names };
        let before = self.valuation_by(old, &pair.names);
        let after = self.valuation_by(new, &pair.names);

        let totals = pair.amounts(before.total.clone(), after.total.clone());
        let value_change = totals.clone().map(|(start, end)| new.money(end.amount - start.amount));
        let flows = self.flows_in(flows, new.currency);
        let net_flows =
            flows.clone().map(|flows| new.money(flows.iter().map(|(_, amount)| amount).sum()));
        let gain = value_change
            .clone()
            .zip(net_flows.clone())
            .map(|(change, net)| new.money(change.amount - net.amount));
        let rate_of_return = totals.clone().zip(flows.clone()).and_then(|((start, end), flows)| {
            modified_dietz((old.date, start.amount), (new.date, end.amount), &flows)
        });
        Comparison {
            from: old.date,
            to: new.date,
            days: (new.date - old.date).num_days(),
            totals,
            value_change,
            flows,
            net_flows,
            gain,
            rate_of_return,
            positions: pair.positions(&before, &after),
        }
    }
}

/// What qualifies every figure that rests on the prices of both snapshots.
pub(crate) fn basis_caveats(old: &Snapshot, new: &Snapshot) -> Vec<Caveat> {
    let mut caveats = Vec::new();
    if old.valuation != new.valuation {
        caveats.push(Caveat::MethodsDiffer);
    }
    if old.cutoff != new.cutoff {
        caveats.push(Caveat::CutoffsDiffer);
    }
    caveats
}

/// One of the two snapshots, with its holdings by instrument.
struct Side<'a> {
    snapshot: &'a Snapshot,
    total: &'a Figure<Money>,
    holdings: BTreeMap<Key, &'a Valued>,
}

impl<'a> Side<'a> {
    fn new(snapshot: &'a Snapshot, valuation: &'a Valuation) -> Self {
        let key = |held: &Valued| (held.position.symbol.clone(), held.position.share_class.clone());
        let holdings = valuation.holdings.iter().map(|held| (key(held), held)).collect();
        Self { snapshot, total: &valuation.total, holdings }
    }

    /// Absence from a complete snapshot is a known zero, and from an incomplete one says nothing.
    fn observed(&self, key: &Key) -> Option<Valued> {
        if let Some(&held) = self.holdings.get(key) {
            return Some(held.clone());
        }
        let (symbol, _) = key;
        self.snapshot.complete.then(|| Valued {
            position: Position { quantity: Some(Decimal::ZERO), ..Position::new(symbol.clone()) },
            value: Figure::Comparable(self.snapshot.money(Decimal::ZERO)),
            weight: self.total.clone().map(|_| Decimal::ZERO),
        })
    }
}

struct Pair<'a> {
    view: &'a View<'a>,
    old: &'a Snapshot,
    new: &'a Snapshot,
    splits: BTreeMap<Symbol, Vec<Thing<Split>>>,
    names: Names,
}

impl Pair<'_> {
    /// What every figure needs: one account, and the dates in order.
    fn scope(&self) -> Figure<()> {
        if !self.view.mergers().are_one(&self.old.account, &self.new.account) {
            Figure::missing(Caveat::AccountsDiffer)
        } else if self.old.date > self.new.date {
            Figure::missing(Caveat::OutOfOrder)
        } else {
            Figure::Comparable(())
        }
    }

    /// The scope, with the caveats of a figure that rests on prices.
    fn basis(&self) -> Figure<()> {
        self.scope().qualified(basis_caveats(self.old, self.new))
    }

    /// An amount of each date in the later currency. Across currencies that takes a rate for each date.
    fn amounts(&self, old: Figure<Money>, new: Figure<Money>) -> Figure<(Money, Money)> {
        let old = old.and_then(|old| self.view.convert(old, self.new.currency, self.old.date));
        let later_rate = self.view.rate(self.old.currency, self.new.currency, self.new.date);
        self.basis().zip(old.zip(new)).zip(later_rate).map(|((_, amounts), _)| amounts)
    }

    fn positions(&self, before: &Valuation, after: &Valuation) -> Vec<PositionChange> {
        if self.scope().value().is_none() {
            return Vec::new();
        }
        let old = Side::new(self.old, before);
        let new = Side::new(self.new, after);
        let keys: BTreeSet<&Key> = old.holdings.keys().chain(new.holdings.keys()).collect();
        let mut changes = Vec::new();
        for key in keys {
            let sides = old.observed(key).zip(new.observed(key));
            let presence = if sides.is_none() {
                Presence::NotObserved
            } else if !old.holdings.contains_key(key) {
                Presence::Opened
            } else if !new.holdings.contains_key(key) {
                Presence::Closed
            } else {
                Presence::Held
            };
            let sides = Figure::or_missing(sides, Caveat::NotObserved);
            changes.push(self.position(key.clone(), presence, sides));
        }
        changes.sort_by_key(|change| Reverse(change.value.value().map(|value| value.amount.abs())));
        changes
    }

    fn position(
        &self,
        (symbol, share_class): Key,
        presence: Presence,
        sides: Figure<(Valued, Valued)>,
    ) -> PositionChange {
        let factor = self.split_factor(&symbol);
        let restated = |figure: Decimal| {
            factor.and_then(|(new, old)| figure.checked_mul(new)?.checked_div(old))
        };
        let quantities = sides.clone().and_then(|(old, new)| {
            Figure::or_missing(
                old.position.quantity.and_then(restated).zip(new.position.quantity),
                Caveat::NotGiven,
            )
        });
        let price =
            sides.clone().and_then(|(old, new)| self.price_factor(&old.position, &new.position));
        let price = price.and_then(|factor| Figure::or_missing(restated(factor), Caveat::Overflow));
        let possible_split = match (quantities.value(), price.value()) {
            (Some(&quantities), Some(&price)) if split::looks_like_split(quantities, price) => {
                Some(quantities)
            }
            _ => None,
        };
        let doubt = possible_split.map(|_| Caveat::PossibleSplit);
        let weights = sides.clone().and_then(|(old, new)| old.weight.zip(new.weight));
        PositionChange {
            symbol,
            share_class,
            presence,
            quantity: quantities
                .and_then(|(old, new)| Figure::or_missing(new.checked_sub(old), Caveat::Overflow))
                .qualified(doubt.clone()),
            price: price.map(|factor| factor - Decimal::ONE).qualified(doubt),
            value: sides
                .and_then(|(old, new)| self.amounts(old.value, new.value))
                .map(|(old, new)| self.new.money(new.amount - old.amount)),
            weight: self.basis().zip(weights).map(|(_, (old, new))| new - old),
            possible_split,
        }
    }

    /// New shares for old, by the splits on record between the two dates.
    fn split_factor(&self, symbol: &Symbol) -> Option<(Decimal, Decimal)> {
        let splits = self.splits.get(&self.names.of(symbol)).into_iter().flatten();
        split::factor(splits.map(|split| &*split.body), self.old.date, self.new.date)
    }

    /// The new price over the old, in the currency of the new.
    fn price_factor(&self, old: &Position, new: &Position) -> Figure<Decimal> {
        let Some((before, after)) = old.price.zip(new.price) else {
            return Figure::missing(Caveat::NotGiven);
        };
        let rate = self.view.rate(
            old.currency.unwrap_or(self.old.currency),
            new.currency.unwrap_or(self.new.currency),
            self.old.date,
        );
        self.basis().zip(rate).and_then(|((), rate)| {
            let factor = before.checked_mul(rate).and_then(|before| after.checked_div(before));
            Figure::or_missing(factor.filter(|factor| factor.is_sign_positive()), Caveat::NotGiven)
        })
    }
}
