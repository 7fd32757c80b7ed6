//! Why each order was placed.
//!
//! No match is stored. An order finds its decision by symbol, direction and day, so a reason
//! outlives the import that it was given for, and holds for the same trade in any other file.

use std::{cell::OnceCell, ops::RangeInclusive};

use chrono::{Days, NaiveDate};
use foldhash::HashMap;

use super::{Order, SavingsPlan, Trade};
use crate::{
    calls::decision::Decision,
    format::Rel,
    holdings::snapshot::Snapshot,
    kernel::{Thing, View, Voice, trust::Role},
    value::{Digest, Symbol},
};

/// How long after a decision a trade still carries it out.
const CARRIED_OUT_WITHIN: Days = Days::new(14);

#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Reason {
    /// One made beforehand, or one that says that it was written afterwards or is routine.
    Decision(Thing<Decision>),
    Plan(Thing<SavingsPlan>),
    /// It was paid for by the instrument's own dividend.
    Reinvestment,
    /// It is older than the journal. It can be given a reason, and is never asked for one.
    BeforeJournal,
    Missing,
}

#[derive(Default)]
struct Cache {
    orders: OnceCell<Vec<Order>>,
    /// For each transaction, where its order is.
    places: OnceCell<HashMap<Digest, usize>>,
}

impl View<'_> {
    /// Every order of every account, oldest first.
    pub fn orders(&self) -> &[Order] {
        self.cache::<Cache>().orders.get_or_init(|| {
            let mut orders = self.bare_orders().to_vec();
            self.give_reasons(&mut orders);
            orders
        })
    }

    /// The order that a transaction's current revision is part of.
    pub fn order_of(&self, transaction: Digest) -> Option<&Order> {
        let places = self.cache::<Cache>().places.get_or_init(|| {
            let mut places = HashMap::default();
            for (place, order) in self.orders().iter().enumerate() {
                places.extend(order.transactions.iter().map(|digest| (*digest, place)));
            }
            places
        });
        self.orders().get(*places.get(&transaction)?)
    }

    /// Nothing for a trade that only two snapshots show.
    pub fn order_behind(&self, trade: &Trade) -> Option<&Order> {
        self.order_of(*trade.cites.first()?)
    }

    fn give_reasons(&self, orders: &mut [Order]) {
        if orders.is_empty() {
            return;
        }
        let began = self.journal_began();
        let plans = self.savings_plans();
        let mut by_symbol: HashMap<Symbol, Vec<&mut Order>> = HashMap::default();
        for order in orders {
            let mut plans = plans.get(&order.symbol).into_iter().flatten();
            if order.reason == Reason::Missing {
                if let Some(plan) = plans.find(|plan| plan.covers(order)) {
                    order.reason = Reason::Plan(plan.clone());
                } else if order.date < began {
                    order.reason = Reason::BeforeJournal;
                }
            }
            by_symbol.entry(order.symbol.clone()).or_default().push(order);
        }
        for (symbol, mut orders) in by_symbol {
            // Oldest first, so that the decision nearest to an order is the one that stays.
            for decision in self.decisions_on(&symbol).into_iter().rev().filter_map(Thing::of) {
                self.match_decision(&decision, &mut orders);
            }
        }
    }

    /// `orders` are of the decision's symbol, oldest first.
    fn match_decision(&self, decision: &Thing<Decision>, orders: &mut [&mut Order]) {
        if decision.entry().voice != Voice::User || self.is_pass(decision) {
            return;
        }
        let days = self.days_explained_by(decision);
        let first = orders.partition_point(|order| order.date < *days.start());
        for order in orders.iter_mut().skip(first).take_while(|order| days.contains(&order.date)) {
            if order.rating.is_bullish() == decision.rating.is_bullish() {
                order.reason = Reason::Decision(decision.clone());
            }
        }
    }

    /// One written afterwards explains only what it was written for: a transaction, on whichever
    /// day that has been corrected to, or all that happened between two snapshots.
    fn days_explained_by(&self, decision: &Thing<Decision>) -> RangeInclusive<NaiveDate> {
        let day = decision.decided_on;
        if !decision.afterwards {
            return day..=day.checked_add_days(CARRIED_OUT_WITHIN).unwrap_or(day);
        }
        let cited = || decision.history.first().record.linked(Rel::DerivedFrom);
        if let Some((transaction, _)) = cited().find_map(|digest| self.transaction(digest)) {
            return transaction.date..=transaction.date;
        }
        let snapshots = cited().filter_map(|digest| self.journal.get(digest));
        let snapshots = snapshots.filter(|record| record.is::<Snapshot>());
        let earliest = snapshots.filter_map(|record| record.summary().date()).min();
        earliest.and_then(|date| date.succ_opt()).map_or(day, |from| from.min(day))..=day
    }

    /// The first day on which the user wrote anything, on any device.
    fn journal_began(&self) -> NaiveDate {
        let devices = self.journal.authors().filter(|key| self.trust.role(*key) == Some(Role::Me));
        let records = devices.flat_map(|key| self.journal.written_by(key));
        let first = records.map(|record| record.recorded_at()).min();
        first.map_or(self.today(), |at| at.date_naive())
    }
}
