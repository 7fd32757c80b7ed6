//! What can truthfully be said about two snapshots.
//!
//! A change in value is not a return: a deposit raises the value just as a gain does. So each
//! figure is judged separately, and one whose inputs are missing has no number.

use std::collections::{BTreeMap, BTreeSet};

use chrono::NaiveDate;
use rust_decimal::Decimal;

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

#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize)]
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
        [new, old].into_iter().for_each(|snapshot| names.learn(snapshot));
        let pair = Pair { view: self, old, new, splits: self.all().held, names };
        let (before, after) =
            (self.valuation_by(old, &pair.names), self.valuation_by(new, &pair.names));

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
        let (from, to, positions) = (old.date, new.date, pair.positions(&before, &after));
        Comparison {
            from,
            to,
            days: (to - from).num_days(),
            totals,
            value_change,
            flows,
            net_flows,
            gain,
            rate_of_return,
            positions,
        }
    }
}

/// What qualifies every figure that rests on the prices of both snapshots.
pub(crate) fn basis_caveats(old: &Snapshot, new: &Snapshot) -> impl Iterator<Item = Caveat> {
    let methods = (old.valuation != new.valuation).then_some(Caveat::MethodsDiffer);
    methods.into_iter().chain((old.cutoff != new.cutoff).then_some(Caveat::CutoffsDiffer))
}

struct Pair<'a> {
    view: &'a View<'a>,
    old: &'a Snapshot,
    new: &'a Snapshot,
    splits: Vec<Thing<Split>>,
    names: Names,
}

impl Pair<'_> {
    /// What every figure needs.
    fn one_scope(&self) -> Figure<()> {
        match self {
            _ if self.old.account != self.new.account => Figure::missing(Caveat::AccountsDiffer),
            _ if self.old.date > self.new.date => Figure::missing(Caveat::OutOfOrder),
            _ => Figure::Comparable(()),
        }
    }

    fn one_basis(&self) -> Figure<()> {
        self.one_scope().qualified(basis_caveats(self.old, self.new))
    }

    /// An amount of each date in the later currency. Across currencies that takes a rate for each date.
    fn amounts(&self, old: Figure<Money>, new: Figure<Money>) -> Figure<(Money, Money)> {
        let old = old.and_then(|old| self.view.convert(old, self.new.currency, self.old.date));
        let later_rate = self.view.rate(self.old.currency, self.new.currency, self.new.date);
        self.one_basis().zip(old.zip(new)).zip(later_rate).map(|((_, amounts), _)| amounts)
    }

    fn positions(&self, before: &Valuation, after: &Valuation) -> Vec<PositionChange> {
        if self.one_scope().value().is_none() {
            return Vec::new();
        }
        let [old, new] = [before, after].map(|valuation| -> BTreeMap<Key, &Valued> {
            valuation
                .holdings
                .iter()
                .map(|held| {
                    ((held.position.symbol.clone(), held.position.share_class.clone()), held)
                })
                .collect()
        });
        // Absence from a complete snapshot is a known zero.
        let side = |held: Option<&&Valued>, snapshot: &Snapshot, whole: &Valuation, key: &Key| {
            match held {
                Some(held) => Some((*held).clone()),
                None => snapshot.complete.then(|| Valued {
                    position: Position {
                        quantity: Some(Decimal::ZERO),
                        ..Position::new(key.0.clone())
                    },
                    value: Figure::Comparable(snapshot.money(Decimal::ZERO)),
                    weight: whole.total.clone().map(|_| Decimal::ZERO),
                }),
            }
        };
        let change = |key: &Key| {
            let sides = side(old.get(key), self.old, before, key).zip(side(
                new.get(key),
                self.new,
                after,
                key,
            ));
            let presence = match (sides.is_some(), old.contains_key(key), new.contains_key(key)) {
                (false, ..) => Presence::NotObserved,
                (_, false, _) => Presence::Opened,
                (_, _, false) => Presence::Closed,
                _ => Presence::Held,
            };
            self.position(key.clone(), presence, Figure::or_missing(sides, Caveat::NotObserved))
        };
        let mut changes: Vec<_> =
            old.keys().chain(new.keys()).collect::<BTreeSet<_>>().into_iter().map(change).collect();
        changes
            .sort_by_key(|change| std::cmp::Reverse(change.value.value().map(|v| v.amount.abs())));
        changes
    }

    fn position(
        &self,
        (symbol, share_class): Key,
        presence: Presence,
        sides: Figure<(Valued, Valued)>,
    ) -> PositionChange {
        let own = self
            .splits
            .iter()
            .filter(|split| self.names.same(&split.symbol, &symbol))
            .map(|split| &*split.body);
        let factor = split::factor(own, self.old.date, self.new.date);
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
        let possible_split = quantities
            .value()
            .copied()
            .filter(|q| price.value().is_some_and(|price| split::looks_like_one(*q, *price)));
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
            weight: self.one_basis().zip(weights).map(|(_, (old, new))| new - old),
            possible_split,
        }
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
        self.one_basis().zip(rate).and_then(|((), rate)| {
            let factor = before.checked_mul(rate).and_then(|before| after.checked_div(before));
            Figure::or_missing(factor.filter(|factor| factor.is_sign_positive()), Caveat::NotGiven)
        })
    }
}
