//! What one share has paid, as far as the user's own transactions show.

use chrono::{Days, NaiveDate};
use rust_decimal::Decimal;

use super::{Purse, Track};
use crate::{
    kernel::View,
    value::{Currency, Symbol},
};

/// A dividend is paid on the shares of at most this long before.
const OWED_FOR: Days = Days::new(45);
/// Two brokers book one dividend within this many days.
const BOOKED_WITHIN: i64 = 10;

impl Track {
    /// Each day's income after `from` and up to `to`, for one share as held on `from`.
    fn paid_per_share(&self, (from, to): (NaiveDate, NaiveDate)) -> Vec<(NaiveDate, Purse)> {
        let mut payments = Vec::new();
        let steps = self.lots.steps();
        for ((_, before), (day, lot)) in steps.iter().zip(steps.iter().skip(1)) {
            if *day <= from || to < *day || lot.income == before.income {
                continue;
            }
            let mut paid = lot.income.minus(&before.income);
            if let Some(shares) = self.most_held_before(*day, from) {
                payments.push((*day, paid.take(Decimal::ONE, shares)));
            }
        }
        payments
    }

    /// In the shares of `from`. A dividend may arrive after most of them were sold.
    fn most_held_before(&self, day: NaiveDate, from: NaiveDate) -> Option<Decimal> {
        let (first, eve) = (day.checked_sub_days(OWED_FOR)?, day.pred_opt()?);
        let days = [first].into_iter().chain(self.lots.days_within(first, eve));
        let held = days.filter_map(|day| {
            let shares = self.lots.on(day)?.quantity.checked_mul(self.split_between(day, from))?;
            shares.checked_div(self.split_between(from, day))
        });
        held.max().filter(|shares| *shares > Decimal::ZERO)
    }
}

impl View<'_> {
    /// What the user received after `from` and up to `to`, in any account, for one share as held on
    /// `from`. Nothing, if that is none or lacks a rate.
    pub(crate) fn dividends_per_share(
        &self,
        symbol: &Symbol,
        currency: Currency,
        period: (NaiveDate, NaiveDate),
    ) -> Option<Decimal> {
        let tracks = self.books().iter().filter_map(|book| book.tracks.get(symbol));
        let mut counted: Vec<NaiveDate> = Vec::new();
        let mut sum = Decimal::ZERO;
        for track in tracks {
            let is_counted = |day: NaiveDate| {
                counted.iter().any(|it| (*it - day).num_days().abs() <= BOOKED_WITHIN)
            };
            let mut payments = track.paid_per_share(period);
            payments.retain(|(day, _)| !is_counted(*day));
            for (day, paid) in payments {
                sum = sum.checked_add(self.purse_in(&paid, currency, day).value()?.amount)?;
                counted.push(day);
            }
        }
        (!sum.is_zero()).then_some(sum)
    }
}
