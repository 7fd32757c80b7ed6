//! Accounts, and the whole portfolio as the snapshots that were the latest on some day.

use std::{cell::OnceCell, collections::BTreeMap, sync::Arc};

use chrono::NaiveDate;
use rust_decimal::Decimal;

use crate::{
    format::Body,
    holdings::{
        snapshot::Snapshot,
        valuation::{Valued, sum, weight},
    },
    kernel::{History, Thing, View},
    value::{
        Currency, Digest, Money, Symbol,
        figure::{Caveat, Figure},
        identity::Identity,
    },
};

#[derive(Clone, Debug, PartialEq)]
pub struct Account {
    pub name: String,
    /// Oldest first. Reading a snapshot takes time, so most are left unread.
    histories: Arc<[History]>,
    previous: Option<Thing<Snapshot>>,
    latest: Thing<Snapshot>,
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
    /// Oldest first, each read only as it is reached.
    pub fn snapshots(&self) -> impl DoubleEndedIterator<Item = Thing<Snapshot>> {
        self.histories.iter().cloned().filter_map(Thing::of)
    }

    pub fn dates(&self) -> impl DoubleEndedIterator<Item = (NaiveDate, Digest)> {
        self.histories.iter().filter_map(|history| Some((date(history)?, history.id())))
    }

    /// Those of some days, oldest first.
    pub fn between(
        &self,
        from: NaiveDate,
        to: NaiveDate,
    ) -> impl DoubleEndedIterator<Item = Thing<Snapshot>> {
        self.histories
            .iter()
            .filter(move |history| (Some(from)..=Some(to)).contains(&date(history)))
            .cloned()
            .filter_map(Thing::of)
    }

    pub fn latest(&self) -> &Thing<Snapshot> {
        &self.latest
    }

    pub fn previous(&self) -> Option<&Thing<Snapshot>> {
        self.previous.as_ref()
    }

    /// The two to compare, in order. Unless chosen, they are the latest and the one before.
    pub fn pair(
        &self,
        from: Option<Digest>,
        to: Option<Digest>,
    ) -> (Option<Thing<Snapshot>>, Thing<Snapshot>) {
        let place = |chosen: Option<Digest>| {
            self.histories
                .iter()
                .position(|history| chosen.is_some_and(|digest| history.contains(digest)))
        };
        let (read, to) = (
            |at: usize| Thing::of(self.histories[at].clone()),
            place(to).unwrap_or(self.histories.len() - 1),
        );
        let from = place(from).filter(|from| *from != to).or(to.checked_sub(1));
        (
            from.and_then(|from| read(from.min(to))),
            read(from.unwrap_or(to).max(to)).unwrap_or_else(|| self.latest.clone()),
        )
    }
}

fn date(snapshot: &History) -> Option<NaiveDate> {
    snapshot.shown().record.summary().date()
}

impl Portfolio {
    /// The days on which any account was observed, oldest first.
    pub fn dates(&self) -> std::collections::BTreeSet<NaiveDate> {
        self.accounts.iter().flat_map(Account::dates).map(|(date, _)| date).collect()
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

#[derive(Default)]
struct Cache {
    portfolio: OnceCell<Portfolio>,
}

impl View<'_> {
    pub fn portfolio(&self) -> &Portfolio {
        self.cache::<Cache>().portfolio.get_or_init(|| {
            let (fresh_for, mut by_account, mut left_out) =
                (i64::from(self.settings().snapshot_days), BTreeMap::<_, Vec<_>>::new(), 0);
            for history in self.listed(Snapshot::KIND) {
                match history
                    .current()
                    .map(|entry| entry.record.summary())
                    .filter(|summary| summary.is_readable)
                {
                    Some(summary) => by_account.entry(summary.account).or_default().push(history),
                    None => left_out += 1,
                }
            }
            let account = |mut histories: Vec<History>| {
                // No cutoff is the end of the day.
                let cutoff = |history: &History| {
                    history
                        .shown()
                        .record
                        .body::<Snapshot>()
                        .map(|s| (s.cutoff.is_none(), s.cutoff.clone()))
                };
                histories.sort_by(|one, other| {
                    date(one).cmp(&date(other)).then_with(|| cutoff(one).cmp(&cutoff(other)))
                });
                let mut read = histories.iter().rev().cloned().filter_map(Thing::<Snapshot>::of);
                let (latest, previous) = (read.next()?, read.next());
                Some(Account {
                    name: latest.account.clone(),
                    out_of_date: self.moment.days_since(latest.date) > fresh_for,
                    latest,
                    previous,
                    histories: histories.into(),
                })
            };
            let mut accounts: Vec<_> = by_account.into_values().filter_map(account).collect();
            accounts.sort_by(|one, other| one.name.cmp(&other.name));
            Portfolio { accounts, left_out }
        })
    }

    /// What the whole portfolio is reported in.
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
            .filter_map(|account| account.between(NaiveDate::MIN, day).next_back());
        let snapshots: Vec<_> = latest.collect();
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

/// What each account held last.
pub(super) fn instruments(view: &View, name: &mut dyn FnMut(&Symbol, Identity)) {
    for account in &view.portfolio().accounts {
        for position in &account.latest().positions {
            name(&position.symbol, position.identity());
        }
    }
}
