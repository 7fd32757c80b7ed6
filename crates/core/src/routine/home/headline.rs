//! The value of everything, and the most that can truthfully be said of how it has gone.
//!
//! That is the return where there is one, else the change between two statements, else the gain on
//! cost. A change in value is never called a return, since a deposit would look like a gain.

use std::collections::HashSet;

use chrono::{Datelike, Months, NaiveDate};
use rust_decimal::{Decimal, dec};

use crate::{
    holdings::{
        book::{Holding, Owned, Totals},
        performance::Point,
        portfolio::Account,
    },
    kernel::View,
    routine::about::AgainstIndex,
    value::{
        Money,
        figure::{Caveat, Figure},
    },
};

/// With more of the money than this at old prices, a return would mostly say that they are old.
const MOST_AT_OLD_PRICES: Decimal = dec!(0.2);
/// Markets close over the turn of the year, so a period that starts this near it is the year's.
const NEAR_NEW_YEAR_DAYS: i64 = 5;
const A_YEAR: Months = Months::new(12);

/// From [`View::headline`].
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Headline {
    /// One total, or for want of a rate one in each currency. None, if nothing has a price.
    pub amounts: Vec<Money>,
    pub holdings: usize,
    /// Those whose cost and price are both known, and which a gain on cost is of.
    pub with_gains: usize,
    /// With no transactions anywhere, the date of the oldest statement in the total.
    pub stated_on: Option<NaiveDate>,
    pub trend: Option<Trend>,
    /// The value over the trend's period, oldest first.
    pub line: Vec<DayValue>,
    pub lacks_prices: bool,
    pub lacks_rates: bool,
    /// Files of prices are still being read, so there will be more to say in a moment.
    pub is_loading: bool,
    /// Of the total and of the trend.
    pub caveats: Vec<String>,
}

#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Trend {
    Return {
        /// The accounts that it is of, where that is not all of them.
        only: Vec<String>,
        since: Since,
        rate: Decimal,
        /// The value, less what the same money would be in the index.
        lead: Option<Money>,
    },
    /// Between an account's last two statements, deposits and withdrawals included.
    Change { only: Option<String>, since: NaiveDate, change: Money },
    /// What is held, less what it cost, in the currencies of the total.
    OnCost(Vec<Money>),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Since {
    NewYear,
    Day(NaiveDate),
}

#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct DayValue {
    pub date: NaiveDate,
    pub value: Money,
    /// What the same money would have been in the index.
    pub in_index: Option<Money>,
}

/// A trend with what goes with it.
struct Told {
    trend: Trend,
    line: Vec<DayValue>,
    caveats: Vec<String>,
}

impl View<'_> {
    /// Nothing, with no account.
    pub fn headline(&self) -> Option<Headline> {
        let owned = self.owned(None, self.today())?;
        let has_old_prices = share_at_old_prices(&owned.held) > MOST_AT_OLD_PRICES;
        let period = (period_start(self.today()), self.today());
        let against = if has_old_prices { None } else { self.against_index(period) };
        let lacks_rates = !owned.unrated.is_empty() || against.as_ref().is_some_and(lacks_rates);
        let told = against.map_or(Figure::Comparable(None), |against| self.told_return(against));
        let is_loading = [told.caveats(), owned.total.value.caveats()]
            .iter()
            .any(|caveats| caveats.contains(&Caveat::Loading));
        let told = match told {
            _ if is_loading => None,
            Figure::Comparable(Some(told)) => Some(told),
            _ => self.told_change(&owned).or_else(|| told_gain(&owned)),
        };

        let mut caveats = caveats_of_total(&owned);
        let (trend, line) = match told {
            Some(told) => {
                caveats.extend(told.caveats);
                (Some(told.trend), told.line)
            }
            None => (None, Vec::new()),
        };
        let mut said = HashSet::new();
        caveats.retain(|caveat| said.insert(caveat.clone()));
        let statement_dates = self.stated_accounts().map(|account| account.latest().date);
        Some(Headline {
            amounts: amounts(&owned, |totals| &totals.value),
            holdings: owned.held.len(),
            with_gains: owned.with_gains(),
            stated_on: statement_dates.min(),
            trend,
            line,
            lacks_prices: has_old_prices || !owned.unpriced.is_empty(),
            lacks_rates,
            is_loading,
            caveats,
        })
    }

    /// Unavailable only while it is loading.
    fn told_return(&self, against: AgainstIndex) -> Figure<Option<Told>> {
        if [against.rate.caveats(), against.lead.caveats()].concat().contains(&Caveat::Loading) {
            return Figure::missing(Caveat::Loading);
        }
        // A run of statements may have broken off before the last one.
        let mut measured = self.stated_accounts().filter(|it| against.accounts.contains(&it.name));
        let is_current = measured.all(|account| account.latest().date <= against.to);
        let Some(&rate) = against.rate.value().filter(|_| is_current && against.from < against.to)
        else {
            return Figure::Comparable(None);
        };
        let trend = Trend::Return {
            only: if against.left_out.is_empty() { Vec::new() } else { against.accounts },
            since: since(against.from, self.today()),
            rate,
            lead: against.lead.value().copied(),
        };
        let mut caveats = [against.rate.reasons(), against.lead.reasons()].concat();
        caveats
            .extend(against.joined.iter().map(|(name, day)| format!("{name} counts from {day}.")));
        let line = against.points.iter().map(day_value).collect();
        Figure::Comparable(Some(Told { trend, line, caveats }))
    }

    /// Of the account with the newest statement that has one before it.
    fn told_change(&self, owned: &Owned) -> Option<Told> {
        let comparable = self.stated_accounts().filter(|account| account.previous().is_some());
        let account = comparable.max_by_key(|account| account.latest().date)?;
        let compared = self.compare(account.previous()?, account.latest());
        let trend = Trend::Change {
            only: (owned.accounts.len() > 1).then(|| account.name.clone()),
            since: compared.from,
            change: *compared.value_change.value()?,
        };
        let line = self.stated_values(account);
        Some(Told { trend, line, caveats: compared.value_change.reasons() })
    }

    /// Over the year to its last statement.
    fn stated_values(&self, account: &Account) -> Vec<DayValue> {
        let latest = account.latest();
        let from = latest.date.checked_sub_months(A_YEAR).unwrap_or(latest.date);
        let statements = account.between(from, latest.date);
        statements
            .filter(|statement| statement.currency == latest.currency)
            .filter_map(|statement| {
                let value = *self.valuation(&statement).total.value()?;
                Some(DayValue { date: statement.date, value, in_index: None })
            })
            .collect()
    }

    /// Every account, if statements are all that the journal has.
    fn stated_accounts(&self) -> impl Iterator<Item = &Account> {
        let has_only_statements = self.books().is_empty();
        self.portfolio().accounts.iter().filter(move |_| has_only_statements)
    }
}

fn lacks_rates(against: &AgainstIndex) -> bool {
    against.rate.lacks_a_rate() || against.lead.lacks_a_rate()
}

/// The end of last year. In January that would say little, so it is a year ago.
fn period_start(today: NaiveDate) -> NaiveDate {
    let start =
        if today.month() == 1 { today.checked_sub_months(A_YEAR) } else { last_years_end(today) };
    start.unwrap_or(NaiveDate::MIN)
}

fn last_years_end(today: NaiveDate) -> Option<NaiveDate> {
    today.with_ordinal(1)?.pred_opt()
}

fn since(from: NaiveDate, today: NaiveDate) -> Since {
    let is_near = |end: NaiveDate| (from - end).num_days().abs() <= NEAR_NEW_YEAR_DAYS;
    if last_years_end(today).is_some_and(is_near) { Since::NewYear } else { Since::Day(from) }
}

fn day_value(point: &Point) -> DayValue {
    DayValue { date: point.date, value: point.value, in_index: point.had_i_bought }
}

/// A statement's prices are as old as it is, and that is said by its date.
fn share_at_old_prices(held: &[Holding]) -> Decimal {
    let old = held.iter().filter(|holding| holding.worked_out && holding.price_is_old);
    let weights = old.filter_map(|holding| holding.weight.value());
    weights.fold(Decimal::ZERO, |sum, weight| sum.saturating_add(weight.abs()))
}

fn told_gain(owned: &Owned) -> Option<Told> {
    let mut gains = amounts(owned, |totals| &totals.unrealised);
    gains.retain(|gain| !gain.amount.round_dp(2).is_zero());
    let unrealised = &owned.total.unrealised;
    let caveats = if unrealised.value().is_some() { unrealised.reasons() } else { Vec::new() };
    (!gains.is_empty()).then(|| Told { trend: Trend::OnCost(gains), line: Vec::new(), caveats })
}

fn amounts(owned: &Owned, pick: fn(&Totals) -> &Figure<Money>) -> Vec<Money> {
    match pick(&owned.total).value() {
        Some(total) => vec![*total],
        None => owned.by_currency.iter().filter_map(|own| pick(own).value().copied()).collect(),
    }
}

fn caveats_of_total(owned: &Owned) -> Vec<String> {
    let no_cash = |account| format!("The cash in {account} is not known, and is left out.");
    owned.total.value.reasons().into_iter().chain(owned.without_cash.iter().map(no_cash)).collect()
}
