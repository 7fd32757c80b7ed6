//! What can truthfully be said about two snapshots.
//!
//! A change in value is not a return: a deposit raises the value just as a gain does. So each
//! figure is judged separately, and one whose inputs are missing has no number.

use std::collections::BTreeSet;

use chrono::NaiveDate;
use rust_decimal::{Decimal, dec};

use crate::{
    Money, Symbol, View,
    figure::{Caveat, Figure},
    flow::Flow,
    returns::{Dietz, modified_dietz},
    snapshot::{Position, Snapshot, weight},
};

/// The smallest split in common use is five for four.
const SMALLEST_SPLIT: Decimal = dec!(1.25);
/// How far the price may have moved on its own and still look like the other half of a split.
const SPLIT_PRICE_DRIFT: Decimal = dec!(1.25);

#[derive(Clone, Debug, PartialEq)]
pub struct Comparison {
    pub from: NaiveDate,
    pub to: NaiveDate,
    pub days: i64,
    pub totals: Figure<(Money, Money)>,
    pub value_change: Figure<Money>,
    pub flows: Figure<Vec<Flow>>,
    pub net_flows: Figure<Money>,
    pub gain: Figure<Money>,
    pub rate_of_return: Figure<Dietz>,
    /// The largest change in value first.
    pub positions: Vec<PositionChange>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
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
    pub quantity: Figure<Decimal>,
    /// As a fraction of the earlier price.
    pub price: Figure<Decimal>,
    pub value: Figure<Money>,
    /// The difference between two fractions.
    pub weight: Figure<Decimal>,
}

/// `flows` must be all those between the two snapshots, or unavailable.
pub fn compare(old: &Snapshot, new: &Snapshot, flows: Figure<Vec<Flow>>) -> Comparison {
    let pair = Pair::new(old, new);
    let totals =
        pair.one_currency().zip(pair.old_total.clone().zip(pair.new_total.clone())).map(|(_, t)| t);
    let value_change =
        totals.clone().map(|(old_total, new_total)| new.money(new_total.amount - old_total.amount));
    let dated =
        flows.clone().and_then(|flows| match flows.iter().find(|f| f.currency != new.currency) {
            Some(foreign) => Figure::missing(Caveat::FlowCurrency(foreign.currency)),
            None => {
                Figure::Comparable(flows.iter().map(|f| (f.date, f.amount)).collect::<Vec<_>>())
            }
        });
    let net_flows =
        dated.clone().map(|flows| new.money(flows.iter().map(|(_, amount)| amount).sum()));
    let gain = value_change.clone().zip(net_flows.clone());
    let rate_of_return = totals.clone().zip(dated).and_then(|((start, end), flows)| {
        modified_dietz((old.date, start.amount), (new.date, end.amount), &flows)
    });
    Comparison {
        from: old.date,
        to: new.date,
        days: (new.date - old.date).num_days(),
        gain: gain.map(|(change, net)| new.money(change.amount - net.amount)),
        positions: pair.positions(),
        totals,
        value_change,
        flows,
        net_flows,
        rate_of_return,
    }
}

struct Pair<'s> {
    old: &'s Snapshot,
    new: &'s Snapshot,
    old_total: Figure<Money>,
    new_total: Figure<Money>,
}

impl<'s> Pair<'s> {
    fn new(old: &'s Snapshot, new: &'s Snapshot) -> Self {
        Self { old, new, old_total: old.total(), new_total: new.total() }
    }

    /// What every figure needs.
    fn one_scope(&self) -> Figure<()> {
        match self {
            _ if self.old.account != self.new.account => Figure::missing(Caveat::AccountsDiffer),
            _ if self.old.date > self.new.date => Figure::missing(Caveat::OutOfOrder),
            _ => Figure::Comparable(()),
        }
    }

    /// What every figure that rests on prices needs.
    fn one_basis(&self) -> Figure<()> {
        let methods = (self.old.valuation != self.new.valuation).then_some(Caveat::MethodsDiffer);
        let cutoffs = (self.old.cutoff != self.new.cutoff).then_some(Caveat::CutoffsDiffer);
        self.one_scope().qualified(methods.into_iter().chain(cutoffs))
    }

    /// What every amount needs.
    fn one_currency(&self) -> Figure<()> {
        let (old, new) = (self.old.currency, self.new.currency);
        let same =
            Figure::or_missing((old == new).then_some(()), Caveat::CurrenciesDiffer(old, new));
        self.one_basis().zip(same).map(drop)
    }

    fn positions(&self) -> Vec<PositionChange> {
        if self.one_scope().value().is_none() {
            return Vec::new();
        }
        let (old, new) = (self.old.instruments(), self.new.instruments());
        let instruments: BTreeSet<_> = old.keys().chain(new.keys()).collect();
        let mut changes: Vec<_> = (instruments.into_iter())
            .map(|key| self.position(key.0.clone(), key.1.clone(), old.get(key), new.get(key)))
            .collect();
        changes
            .sort_by_key(|change| std::cmp::Reverse(change.value.value().map(|v| v.amount.abs())));
        changes
    }

    fn position(
        &self,
        symbol: Symbol,
        share_class: Option<String>,
        old: Option<&Position>,
        new: Option<&Position>,
    ) -> PositionChange {
        let presence = match (old, new) {
            (Some(_), Some(_)) => Presence::Held,
            (None, _) if self.old.complete => Presence::Opened,
            (_, None) if self.new.complete => Presence::Closed,
            _ => Presence::NotObserved,
        };
        // Absence from a complete snapshot is a known zero.
        let both = |field: fn(&Position) -> Option<Decimal>| match presence {
            Presence::NotObserved => Figure::missing(Caveat::NotObserved),
            _ => {
                let [old, new] = [old, new].map(|side| side.map_or(Some(Decimal::ZERO), field));
                Figure::or_missing(old.zip(new), Caveat::NotGiven)
            }
        };
        let price = old
            .zip(new)
            .map_or(Figure::missing(Caveat::NotGiven), |(old, new)| self.price_factor(old, new));
        let quantities = both(|position| position.quantity);
        let split =
            quantities.value().zip(price.value()).is_some_and(|(q, price)| looks_split(*q, *price));
        let split = split.then_some(Caveat::PossibleSplit);
        let values = both(|position| position.value);
        let weights = values.clone().and_then(|(old, new)| {
            weight(Some(old), &self.old_total).zip(weight(Some(new), &self.new_total))
        });
        PositionChange {
            symbol,
            share_class,
            presence,
            quantity: quantities.map(|(old, new)| new - old).qualified(split.clone()),
            price: price.map(|factor| factor - Decimal::ONE).qualified(split),
            value: self.one_currency().zip(values).map(|(_, (old, new))| self.new.money(new - old)),
            weight: self.one_basis().zip(weights).map(|(_, (old, new))| new - old),
        }
    }

    /// The new price over the old, with pence and pounds brought to one unit.
    fn price_factor(&self, old: &Position, new: &Position) -> Figure<Decimal> {
        let (old_currency, old_unit) = old.currency.unwrap_or(self.old.currency).major();
        let (new_currency, new_unit) = new.currency.unwrap_or(self.new.currency).major();
        if old_currency != new_currency {
            return Figure::missing(Caveat::CurrenciesDiffer(old_currency, new_currency));
        }
        let factor = old
            .price
            .zip(new.price)
            .and_then(|(old, new)| (new * new_unit).checked_div(old * old_unit));
        let factor = factor.filter(|factor| factor.is_sign_positive());
        self.one_basis().and_then(|()| Figure::or_missing(factor, Caveat::NotGiven))
    }
}

/// Whether the quantity grew or shrank by about the factor by which the price did the opposite.
fn looks_split((old, new): (Decimal, Decimal), price: Decimal) -> bool {
    let size = |factor: Decimal| {
        Some(factor.max(Decimal::ONE.checked_div(factor)?)).filter(|_| factor > Decimal::ZERO)
    };
    let judge = || {
        let quantity = new.checked_div(old)?;
        let (moved, drift) = (size(quantity)?, size(quantity.checked_mul(price)?)?);
        // The price must have undone most of the change, or every purchase would look like one.
        let undone = drift <= SPLIT_PRICE_DRIFT.max(moved.min(Decimal::TEN) / dec!(4))
            && drift * drift * drift < moved;
        Some(moved >= SMALLEST_SPLIT && undone)
    };
    judge().unwrap_or(false)
}

impl View<'_> {
    pub fn compare(&self, old: &Snapshot, new: &Snapshot) -> Comparison {
        compare(old, new, self.flows(old, new))
    }
}
