//! Against the index: the portfolio, beside the same money paid into the benchmark on the same days.

mod joining;

use std::slice;

use chrono::{Days, NaiveDate};
use rust_decimal::Decimal;

use crate::{
    calls::habits::Period,
    holdings::{
        book::Returns,
        performance::{Point, Stretch},
        portfolio::Account,
    },
    kernel::View,
    value::{
        Currency, Money,
        figure::{Caveat, Figure},
    },
};

/// From [`View::against_index`].
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct AgainstIndex {
    pub accounts: Vec<String>,
    /// The accounts that cannot be measured over the same days.
    pub left_out: Vec<String>,
    /// Those that count only from a later day than their first statement's, with that day.
    pub joined: Vec<(String, NaiveDate)>,
    /// Whether it ends with transactions, and not with statements.
    pub is_worked_out: bool,
    pub from: NaiveDate,
    pub to: NaiveDate,
    pub currency: Currency,
    /// Time-weighted, and not annualised.
    pub rate: Figure<Decimal>,
    pub gain: Figure<Money>,
    pub index_rate: Figure<Decimal>,
    /// The value at the end, less what the same money in the index would have become.
    pub lead: Figure<Money>,
    pub points: Vec<Point>,
}

fn difference(own: Figure<Money>, index: Figure<Money>) -> Figure<Money> {
    own.zip(index).and_then(|(own, index)| {
        let amount = Figure::or_missing(own.amount.checked_sub(index.amount), Caveat::Overflow);
        amount.map(|amount| Money { amount, ..own })
    })
}

impl AgainstIndex {
    fn worked_out(returns: Returns) -> Self {
        // Holdings that stand at what was paid for them would trail any index that has risen.
        let is_unpriced = returns.time_weighted.value().is_none()
            && returns.value.caveats().iter().any(|caveat| matches!(caveat, Caveat::OldPrice(..)));
        let lead = if is_unpriced {
            Figure::Unavailable(returns.time_weighted.caveats().to_vec())
        } else {
            difference(returns.value, returns.had_i_bought)
        };
        Self {
            accounts: returns.accounts,
            left_out: Vec::new(),
            joined: Vec::new(),
            is_worked_out: true,
            from: returns.from,
            to: returns.to,
            currency: returns.currency,
            rate: returns.time_weighted,
            gain: returns.gain,
            index_rate: returns.benchmark,
            lead,
            points: returns.points,
        }
    }

    fn observed(accounts: &[Account], stretch: Stretch) -> Self {
        let value = stretch.gain.clone().map(|_| stretch.end_value);
        Self {
            accounts: accounts.iter().map(|account| account.name.clone()).collect(),
            left_out: Vec::new(),
            joined: Vec::new(),
            is_worked_out: false,
            from: stretch.from,
            to: stretch.to,
            currency: stretch.end_value.currency,
            rate: stretch.time_weighted,
            gain: stretch.gain,
            index_rate: stretch.benchmark,
            lead: difference(value, stretch.had_i_bought),
            points: stretch.points,
        }
    }
}

impl View<'_> {
    /// From the end of the period's first day. It is of all the accounts that have transactions,
    /// or else of the latest unbroken run of statements. Nothing, if there is neither.
    pub fn against_index(&self, (from, to): Period) -> Option<AgainstIndex> {
        let period = (from, to.min(self.today()));
        let worked_out = self.returns(None, period).map(AgainstIndex::worked_out);
        let worked_out = worked_out.map(|against| self.with_earlier_statements(against, period.0));
        let mut against = worked_out.or_else(|| self.by_statements(period))?;
        let others = self.holding_accounts().into_iter().map(String::from);
        against.left_out = others.filter(|name| !against.accounts.contains(name)).collect();
        Some(against)
    }

    /// Books start from the last statement before their transactions. Those before it count too.
    fn with_earlier_statements(&self, mut against: AgainstIndex, from: NaiveDate) -> AgainstIndex {
        let with_earlier = |name: &String| {
            let opened_on = self.book(name)?.first_day()?;
            let account = self.account(name).filter(|it| it.dates().any(|it| it.0 < opened_on))?;
            Some((account.clone(), opened_on))
        };
        let (accounts, days): (Vec<_>, Vec<_>) =
            against.accounts.iter().filter_map(with_earlier).unzip();
        let open_together =
            days.len() == against.accounts.len() && days.iter().all(|day| *day == against.from);
        let earlier = open_together.then(|| self.latest_run(&accounts, (from, against.from)));
        let meets = |it: &AgainstIndex| (it.to, it.currency) == (against.from, against.currency);
        if let Some(earlier) = earlier.flatten().filter(meets).filter(|_| from < against.from) {
            return earlier.followed_by(against);
        }
        against.joined = accounts.into_iter().map(|account| account.name).zip(days).collect();
        against.joined.retain(|(_, day)| against.from < *day && *day <= against.to);
        against
    }

    /// Of every account, if they have statements of the same days, and else of the largest.
    fn by_statements(&self, period: Period) -> Option<AgainstIndex> {
        let accounts = &self.portfolio().accounts;
        self.latest_run(accounts, period).or_else(|| {
            let each =
                accounts.iter().filter_map(|it| self.latest_run(slice::from_ref(it), period));
            each.max_by_key(|against| {
                let last = against.points.last()?;
                Some(self.exchanged(last.value, self.home_currency(), last.date).value()?.amount)
            })
        })
    }

    /// It starts from the last statement up to the period's first day, if that was still fresh.
    fn latest_run(&self, accounts: &[Account], (from, to): Period) -> Option<AgainstIndex> {
        let fresh = from.checked_sub_days(Days::new(self.settings().snapshot_days.into()));
        let mut dates = accounts.first()?.dates().map(|(day, _)| day);
        let start = dates.rfind(|day| *day <= from && Some(*day) >= fresh).unwrap_or(from);
        let stretch = self.performance(accounts, (start, to)).stretches.pop()?;
        Some(AgainstIndex::observed(accounts, stretch))
    }
}
