//! Accounts that have snapshots, and the whole portfolio on some day.

mod naming;

use std::{
    cell::OnceCell,
    collections::{BTreeMap, BTreeSet, HashMap, HashSet},
    sync::Arc,
};

use chrono::NaiveDate;
use rust_decimal::Decimal;

pub use crate::holdings::{filing::FileAccount, merger::Merger};
use crate::{
    format::{Body, summary},
    holdings::{
        snapshot::Snapshot,
        valuation::{Valuation, Valued, sum, weight},
    },
    kernel::{History, Thing, View},
    value::{
        Currency, Digest, Money, Symbol,
        figure::{Caveat, Figure},
        identity::Identity,
    },
};

/// The snapshots under an account's name, or one that was merged into it. There is at least one.
#[derive(Clone, Debug, PartialEq)]
pub struct Account {
    pub name: String,
    /// Oldest first. Reading a snapshot takes time, so most are left unread.
    histories: Arc<[History]>,
    previous: Option<Thing<Snapshot>>,
    latest: Thing<Snapshot>,
    pub out_of_date: bool,
}

/// Every account that has a snapshot, in the order of their names.
#[derive(Clone, Debug, PartialEq)]
pub struct Portfolio {
    pub accounts: Vec<Account>,
    /// Snapshots that are unreadable or in conflict, and so in no figure.
    pub left_out: usize,
}

/// All accounts together, in the portfolio's currency.
#[derive(Clone, Debug, PartialEq)]
pub struct Whole {
    /// One for each account, each of its own date. That of an account with transactions is worked
    /// out, and is no record: its history is that of the last transaction or statement in it.
    pub snapshots: Vec<Thing<Snapshot>>,
    pub total: Figure<Money>,
    pub cash_share: Figure<Decimal>,
    pub positions: BTreeMap<Symbol, Stake>,
}

/// What one account held, and what that was worth in its own currency.
pub(super) struct Appraised {
    pub snapshot: Thing<Snapshot>,
    pub valuation: Valuation,
    /// The day for which it was worked out from transactions, if it was.
    pub worked_out_on: Option<NaiveDate>,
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
        self.histories.iter().filter_map(|history| read(history, &self.name))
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
            .filter(move |history| date(history).is_some_and(|day| (from..=to).contains(&day)))
            .filter_map(|history| read(history, &self.name))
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
        let read = |index: usize| read(&self.histories[index], &self.name);
        let to = self.index_of(to).unwrap_or(self.histories.len() - 1);
        let from = self.index_of(from).filter(|from| *from != to).or(to.checked_sub(1));
        let (earlier, later) = match from {
            Some(from) => (read(from.min(to)), read(from.max(to))),
            None => (None, read(to)),
        };
        (earlier, later.unwrap_or_else(|| self.latest.clone()))
    }

    fn index_of(&self, chosen: Option<Digest>) -> Option<usize> {
        let digest = chosen?;
        self.histories.iter().position(|history| history.contains(digest))
    }
}

/// A snapshot under the name that its account has since any merger.
fn read(history: &History, account: &str) -> Option<Thing<Snapshot>> {
    let mut snapshot = Thing::<Snapshot>::of(history.clone())?;
    if snapshot.account != account {
        Arc::make_mut(&mut snapshot.body).account = account.into();
    }
    Some(snapshot)
}

fn date(snapshot: &History) -> Option<NaiveDate> {
    snapshot.shown().record.summary().date()
}

fn time_of_day(snapshot: &History) -> Option<(bool, Option<String>)> {
    Some(snapshot.shown().record.body::<Snapshot>()?.time_of_day())
}

impl Portfolio {
    /// The days on which any account was observed, oldest first.
    pub fn dates(&self) -> BTreeSet<NaiveDate> {
        self.accounts.iter().flat_map(Account::dates).map(|(date, _)| date).collect()
    }
}

impl Whole {
    /// The date of its oldest snapshot, which is how fresh it is.
    pub fn oldest(&self) -> Option<NaiveDate> {
        let newest = || self.snapshots.iter().map(|snapshot| snapshot.date).max();
        dates_that_age(&self.snapshots).min().or_else(newest)
    }

    /// A symbol that is not in complete snapshots has a share of zero.
    pub fn share_of(&self, symbol: &Symbol) -> Figure<Decimal> {
        match self.positions.get(symbol) {
            Some(stake) => stake.share.clone(),
            None => self.total.clone().map(|_| Decimal::ZERO),
        }
    }
}

#[derive(Default)]
struct Cache {
    portfolio: OnceCell<Portfolio>,
    newly_held: OnceCell<HashSet<Symbol>>,
}

impl View<'_> {
    /// Every account that has a snapshot.
    pub fn portfolio(&self) -> &Portfolio {
        self.cache::<Cache>().portfolio.get_or_init(|| self.gather_portfolio())
    }

    fn gather_portfolio(&self) -> Portfolio {
        let fresh_days = i64::from(self.settings().snapshot_days);
        let mut by_account: BTreeMap<_, Vec<History>> = BTreeMap::new();
        let merged: HashMap<_, _> = self
            .mergers()
            .all()
            .map(|(account, into)| (Some(summary::tag(account)), Some(summary::tag(into))))
            .collect();
        let mut left_out = 0;
        for history in self.listed(Snapshot::KIND) {
            let summary = history.current().map(|entry| entry.record.summary());
            match summary.filter(|summary| summary.is_readable) {
                Some(summary) => {
                    let account = *merged.get(&summary.account).unwrap_or(&summary.account);
                    by_account.entry(account).or_default().push(history);
                }
                None => left_out += 1,
            }
        }
        let mut accounts: Vec<_> = by_account
            .into_values()
            .filter_map(|histories| self.gather_account(histories, fresh_days))
            .collect();
        accounts.sort_by(|one, other| one.name.cmp(&other.name));
        Portfolio { accounts, left_out }
    }

    fn gather_account(&self, mut histories: Vec<History>, fresh_days: i64) -> Option<Account> {
        // The time of day needs the body, so it is read only to break a tie.
        let by_time = |one: &History, other: &History| {
            date(one).cmp(&date(other)).then_with(|| time_of_day(one).cmp(&time_of_day(other)))
        };
        histories.sort_by(|one, other| {
            by_time(one, other).then_with(|| other.shown().compare(one.shown()))
        });
        // Merged accounts may each have a snapshot of one moment. The last recorded holds.
        histories.dedup_by(|one, other| by_time(one, other).is_eq());
        let last =
            histories.iter().rev().find_map(|history| history.shown().record.body::<Snapshot>())?;
        let name = self.account_name(&last.account);
        let mut newest_first = histories.iter().rev().filter_map(|history| read(history, &name));
        let latest = newest_first.next()?;
        let previous = newest_first.next();
        Some(Account {
            name,
            out_of_date: self.moment.days_since(latest.date) > fresh_days,
            latest,
            previous,
            histories: histories.into(),
        })
    }

    /// What the whole portfolio is reported in.
    pub fn home_currency(&self) -> Currency {
        let first = || self.portfolio().accounts.first().map(|account| account.latest().currency);
        let worked_out = || self.currency_of_first_book();
        self.settings().currency.or_else(first).or_else(worked_out).unwrap_or(Currency::USD)
    }

    /// What each account holds now. With no accounts there is nothing.
    pub fn whole(&self) -> Option<Whole> {
        self.whole_on(NaiveDate::MAX)
    }

    /// What each account held on `day`: by its transactions, or else by its latest snapshot.
    pub fn whole_on(&self, day: NaiveDate) -> Option<Whole> {
        let currency = self.home_currency();
        let accounts = self.accounts_on(day);
        if accounts.is_empty() {
            return None;
        }
        let mut snapshots = Vec::new();
        let mut totals = Vec::new();
        let mut cash = Vec::new();
        let mut by_symbol: BTreeMap<Symbol, (Vec<_>, Vec<_>)> = BTreeMap::new();
        for Appraised { snapshot, valuation, worked_out_on } in accounts {
            let converted = |value: &Figure<Money>| {
                value.clone().and_then(|value| match worked_out_on {
                    Some(day) => self.exchanged(value, currency, day),
                    None => self.convert(value, currency, snapshot.date),
                })
            };
            totals.push(converted(&valuation.total));
            cash.push(converted(&valuation.cash));
            for holding in valuation.holdings {
                let (values, held) = by_symbol.entry(holding.position.symbol.clone()).or_default();
                values.push(converted(&holding.value));
                held.push((snapshot.clone(), holding));
            }
            snapshots.push(snapshot);
        }
        let total = sum(totals, currency).qualified(self.caveats_of_total(&snapshots));
        let cash_share = weight(&sum(cash, currency), &total);

        let mut positions = BTreeMap::new();
        for (symbol, (values, holdings)) in by_symbol {
            let value = sum(values, currency);
            positions.insert(symbol, Stake { share: weight(&value, &total), value, holdings });
        }
        Some(Whole { snapshots, total, cash_share, positions })
    }

    /// Those with a snapshot or transactions.
    pub(crate) fn holding_accounts(&self) -> BTreeSet<&str> {
        let observed = self.portfolio().accounts.iter().map(|account| account.name.as_str());
        observed.chain(self.books().iter().map(|book| book.account.as_str())).collect()
    }

    /// Those of which anything is known by `day`, in the order of their names.
    fn accounts_on(&self, day: NaiveDate) -> Vec<Appraised> {
        let observed = |name| {
            let snapshot = self.account(name)?.between(NaiveDate::MIN, day).next_back()?;
            Some(Appraised { valuation: self.valuation(&snapshot), snapshot, worked_out_on: None })
        };
        let worked_out = |name| self.worked_out(self.book(name)?, day);
        let names = self.holding_accounts().into_iter();
        names.filter_map(|name| worked_out(name).or_else(|| observed(name))).collect()
    }

    /// What qualifies a total over `snapshots`, which are one for each account at most.
    fn caveats_of_total(&self, snapshots: &[Thing<Snapshot>]) -> Vec<Caveat> {
        let mut caveats = Vec::new();
        if dates_that_age(snapshots).min() != dates_that_age(snapshots).max() {
            caveats.push(Caveat::DatesDiffer);
        }
        if snapshots.len() < self.holding_accounts().len() {
            caveats.push(Caveat::AccountsMissing);
        }
        if self.portfolio().left_out > 0 {
            caveats.push(Caveat::LeftOut(self.portfolio().left_out));
        }
        caveats
    }

    /// Whether some account holds the symbol and did not at its previous snapshot.
    pub(crate) fn newly_held(&self, symbol: &Symbol) -> bool {
        let newly_held = self.cache::<Cache>().newly_held.get_or_init(|| {
            self.portfolio().accounts.iter().flat_map(|account| self.opened_in(account)).collect()
        });
        newly_held.contains(symbol)
    }

    fn opened_in(&self, account: &Account) -> HashSet<Symbol> {
        let held = |snapshot: &Snapshot| -> HashSet<_> {
            snapshot.positions.iter().map(|position| self.names().of_position(position)).collect()
        };
        match account.previous() {
            Some(earlier) if earlier.complete => &held(account.latest()) - &held(earlier),
            _ => HashSet::new(),
        }
    }
}

fn dates_that_age(snapshots: &[Thing<Snapshot>]) -> impl Iterator<Item = NaiveDate> {
    snapshots.iter().filter(|snapshot| snapshot.can_age()).map(|snapshot| snapshot.date)
}

/// What each account held last.
pub(super) fn instruments(view: &View, visit: &mut dyn FnMut(&Symbol, Identity)) {
    for account in &view.portfolio().accounts {
        for position in &account.latest().positions {
            visit(&position.symbol, position.identity());
        }
    }
}
