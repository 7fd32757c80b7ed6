//! Accounts, and the whole portfolio as their latest snapshots.

use std::collections::BTreeMap;

use crate::{
    Money, Symbol, Thing, View,
    figure::{Caveat, Figure},
    snapshot::Snapshot,
};

const SNAPSHOT_FRESH_FOR_DAYS: i64 = 35;

#[derive(Clone, Debug, PartialEq)]
pub struct Account {
    pub name: String,
    /// Oldest first, and never empty.
    snapshots: Vec<Thing<Snapshot>>,
    pub out_of_date: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Portfolio {
    pub accounts: Vec<Account>,
    /// Snapshots that are unreadable or in conflict, and so in no figure.
    pub left_out: usize,
}

impl Account {
    pub fn snapshots(&self) -> &[Thing<Snapshot>] {
        &self.snapshots
    }

    pub fn latest(&self) -> &Thing<Snapshot> {
        &self.snapshots[self.snapshots.len() - 1]
    }

    pub fn previous(&self) -> Option<&Thing<Snapshot>> {
        self.snapshots.iter().rev().nth(1)
    }

    /// The two snapshots to compare, earlier first. By default, the latest and the one before it.
    pub fn pair(
        &self,
        from: Option<&Thing<Snapshot>>,
        to: Option<&Thing<Snapshot>>,
    ) -> (Option<&Thing<Snapshot>>, &Thing<Snapshot>) {
        let place = |chosen: Option<&Thing<Snapshot>>| {
            self.snapshots.iter().position(|s| Some(s) == chosen)
        };
        let to = place(to).unwrap_or(self.snapshots.len() - 1);
        match place(from).filter(|from| *from != to).or(to.checked_sub(1)) {
            Some(from) => (Some(&self.snapshots[from.min(to)]), &self.snapshots[from.max(to)]),
            None => (None, &self.snapshots[to]),
        }
    }

    pub(crate) fn newly_holds(&self, symbol: &Symbol) -> bool {
        let holds = |snapshot: &Snapshot| snapshot.positions.iter().any(|p| p.symbol == *symbol);
        holds(self.latest())
            && self.previous().is_some_and(|earlier| earlier.complete && !holds(earlier))
    }
}

impl Portfolio {
    /// The sum of each account's latest total. With no accounts there is none.
    pub fn total(&self) -> Option<Figure<Money>> {
        let latest: Vec<_> = self.accounts.iter().map(Account::latest).collect();
        let add = |sum: Figure<Money>, total| {
            sum.zip(total).and_then(|(sum, total): (Money, Money)| {
                let both = Money { amount: sum.amount + total.amount, ..sum };
                let same = sum.currency == total.currency;
                Figure::or_missing(
                    same.then_some(both),
                    Caveat::CurrenciesDiffer(sum.currency, total.currency),
                )
            })
        };
        let total = latest.iter().map(|snapshot| snapshot.total()).reduce(add)?;
        let dates = latest.iter().any(|s| s.date != latest[0].date).then_some(Caveat::DatesDiffer);
        Some(
            total
                .qualified(dates)
                .qualified((self.left_out > 0).then_some(Caveat::LeftOut(self.left_out))),
        )
    }
}

impl View<'_> {
    pub fn portfolio(&self) -> Portfolio {
        let found = self.all::<Snapshot>();
        let left_out = found.left_out();
        let mut by_name: BTreeMap<String, Vec<Thing<Snapshot>>> = BTreeMap::new();
        for snapshot in found.held {
            by_name.entry(snapshot.account.clone()).or_default().push(snapshot);
        }
        let account = |(name, mut snapshots): (String, Vec<Thing<Snapshot>>)| {
            // No cutoff is the end of the day.
            snapshots.sort_by_key(|s| (s.date, s.cutoff.is_none(), s.cutoff.clone()));
            let age = snapshots.last().map(|latest| self.moment.days_since(latest.date));
            Account { name, snapshots, out_of_date: age > Some(SNAPSHOT_FRESH_FOR_DAYS) }
        };
        Portfolio { accounts: by_name.into_iter().map(account).collect(), left_out }
    }
}
