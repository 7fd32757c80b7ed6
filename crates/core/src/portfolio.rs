//! Accounts, and the whole portfolio as the snapshots that were the latest on some day.

use std::collections::BTreeMap;

use chrono::NaiveDate;
use rust_decimal::Decimal;

use crate::{
    Currency, Money, Symbol, Thing, View,
    figure::{Caveat, Figure},
    snapshot::Snapshot,
    valuation::{Valued, sum, weight},
};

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

/// All accounts together, in the portfolio's currency.
#[derive(Clone, Debug, PartialEq)]
pub struct Whole {
    /// One for each account, each of its own date.
    pub snapshots: Vec<Thing<Snapshot>>,
    pub total: Figure<Money>,
    pub cash_share: Figure<Decimal>,
    pub positions: BTreeMap<Symbol, Stake>,
}

/// One instrument over all accounts.
#[derive(Clone, Debug, PartialEq)]
pub struct Stake {
    pub holdings: Vec<(Thing<Snapshot>, Valued)>,
    pub value: Figure<Money>,
    pub share: Figure<Decimal>,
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
}

impl Portfolio {
    /// The days on which any account was observed, oldest first.
    pub fn dates(&self) -> std::collections::BTreeSet<NaiveDate> {
        self.accounts.iter().flat_map(Account::snapshots).map(|snapshot| snapshot.date).collect()
    }
}

impl Whole {
    /// The date of its oldest snapshot, which is how fresh it is.
    pub fn oldest(&self) -> Option<NaiveDate> {
        self.snapshots.iter().map(|snapshot| snapshot.date).min()
    }

    /// A symbol that is not in complete snapshots has a share of zero.
    pub fn share_of(&self, symbol: &Symbol) -> Figure<Decimal> {
        self.positions
            .get(symbol)
            .map_or_else(|| self.total.clone().map(|_| Decimal::ZERO), |stake| stake.share.clone())
    }
}

impl View<'_> {
    pub fn portfolio(&self) -> &Portfolio {
        self.portfolio.get_or_init(|| {
            let (found, fresh_for) =
                (self.all::<Snapshot>(), i64::from(self.settings().snapshot_days));
            let left_out = found.left_out();
            let mut by_name: BTreeMap<String, Vec<Thing<Snapshot>>> = BTreeMap::new();
            for snapshot in found.held {
                by_name.entry(snapshot.account.clone()).or_default().push(snapshot);
            }
            let account = |(name, mut snapshots): (String, Vec<Thing<Snapshot>>)| {
                // No cutoff is the end of the day.
                snapshots.sort_by_key(|s| (s.date, s.cutoff.is_none(), s.cutoff.clone()));
                let age = snapshots.last().map(|latest| self.moment.days_since(latest.date));
                Account { name, snapshots, out_of_date: age > Some(fresh_for) }
            };
            Portfolio { accounts: by_name.into_iter().map(account).collect(), left_out }
        })
    }

    pub fn home_currency(&self) -> Currency {
        let first = || self.portfolio().accounts.first().map(|account| account.latest().currency);
        self.settings().currency.or_else(first).unwrap_or(Currency::USD)
    }

    /// Each account's latest snapshot. With no accounts there is nothing.
    pub fn whole(&self) -> Option<Whole> {
        self.whole_on(NaiveDate::MAX)
    }

    /// Each account's latest snapshot up to `day`.
    pub fn whole_on(&self, day: NaiveDate) -> Option<Whole> {
        let (portfolio, currency) = (self.portfolio(), self.home_currency());
        let latest = portfolio
            .accounts
            .iter()
            .filter_map(|account| account.snapshots.iter().rfind(|s| s.date <= day));
        let snapshots: Vec<_> = latest.cloned().collect();
        let first = snapshots.first()?.date;
        let at_home = |of: &Snapshot, value: &Figure<Money>| {
            value.clone().and_then(|value| self.convert(value, currency, of.date))
        };

        let valued: Vec<_> =
            snapshots.iter().map(|snapshot| (snapshot, self.valuation(snapshot))).collect();
        let caveats = [
            snapshots.iter().any(|snapshot| snapshot.date != first).then_some(Caveat::DatesDiffer),
            (snapshots.len() < portfolio.accounts.len()).then_some(Caveat::AccountsMissing),
            (portfolio.left_out > 0).then_some(Caveat::LeftOut(portfolio.left_out)),
        ];
        let total =
            sum(valued.iter().map(|(of, valuation)| at_home(of, &valuation.total)), currency)
                .qualified(caveats.into_iter().flatten());
        let cash = sum(valued.iter().map(|(of, valuation)| at_home(of, &valuation.cash)), currency);
        let mut held: BTreeMap<Symbol, Vec<(Thing<Snapshot>, Valued)>> = BTreeMap::new();
        for (snapshot, valuation) in valued {
            for holding in valuation.holdings {
                held.entry(holding.position.symbol.clone())
                    .or_default()
                    .push((snapshot.clone(), holding));
            }
        }
        let stake = |(symbol, holdings): (Symbol, Vec<(Thing<Snapshot>, Valued)>)| {
            let value =
                sum(holdings.iter().map(|(of, holding)| at_home(of, &holding.value)), currency);
            (symbol, Stake { share: weight(&value, &total), value, holdings })
        };
        Some(Whole {
            positions: held.into_iter().map(stake).collect(),
            cash_share: weight(&cash, &total),
            snapshots,
            total,
        })
    }

    /// Whether some account holds the symbol and did not at its previous snapshot.
    pub(crate) fn newly_held(&self, symbol: &Symbol) -> bool {
        let holds = |snapshot: &Snapshot| {
            snapshot.positions.iter().any(|p| self.names().of_position(p) == *symbol)
        };
        let bought = |account: &Account| {
            account.previous().is_some_and(|earlier| {
                earlier.complete && holds(account.latest()) && !holds(earlier)
            })
        };
        self.portfolio().accounts.iter().any(bought)
    }
}
