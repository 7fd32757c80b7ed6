//! An account's worked-out holdings in the form of a snapshot, which is how weights, look-through,
//! tripwires, the watchlist and packs take them.

use std::{cmp::Reverse, collections::BTreeSet, iter, sync::Arc};

use chrono::{Datelike, Months, NaiveDate};
use rust_decimal::Decimal;

use super::{
    Basis, Book,
    part::{Part, Term},
    totals::total,
};
use crate::{
    holdings::{
        comparison::Comparison,
        flow::numbered,
        portfolio::Appraised,
        snapshot::{Cash, FIRST_YEAR, Position, Snapshot},
        valuation::{Valuation, Valued, weight},
    },
    kernel::{Thing, View},
    value::{
        Money,
        figure::{Caveat, Figure},
        money::in_range,
    },
};

/// Its method of valuation, which is how it is labelled.
const WORKED_OUT: &str = "worked out from transactions";

/// An average cost seldom divides evenly.
const COST_PLACES: u32 = 2;

impl Snapshot {
    /// Whether it was worked out from transactions, and not observed.
    pub fn is_worked_out(&self) -> bool {
        self.valuation.as_deref() == Some(WORKED_OUT)
    }

    /// An account that was emptied is never out of date, nor is cash that was worked out: it has no
    /// price to be old.
    pub(crate) fn can_age(&self) -> bool {
        let has_cash = self.cash.iter().any(|cash| !cash.amount.is_zero());
        !self.positions.is_empty() || (has_cash && !self.is_worked_out())
    }
}

impl View<'_> {
    /// Nothing, before the book starts.
    pub(in crate::holdings) fn worked_out(&self, book: &Book, day: NaiveDate) -> Option<Appraised> {
        let day = day.min(self.latest_day(&[book]));
        let (last_day, source) = book.sources.step_on(day)?;
        let mut parts = self.parts_on(book, day);
        parts.retain(|part| part.lot.is_held());
        let currency = book.currency;
        let sum =
            |terms: &[Term]| total(terms, currency, |purse, on| self.purse_in(purse, currency, on));

        let purse = book.cash_on(day);
        let cash: Vec<_> = purse.value().map(|_| (day, purse.clone())).into_iter().collect();
        let everything: Vec<_> = parts.iter().flat_map(Part::value).chain(cash.clone()).collect();
        let total = sum(&everything).qualified(book.caveats.clone());
        let valued = |part: &Part| {
            let value = sum(&part.value());
            let position = position(part, &value, &sum(&part.cost()));
            Valued { weight: weight(&value, &total), position, value }
        };
        let mut holdings: Vec<_> = parts.iter().map(valued).collect();
        holdings.sort_by_key(|held| Reverse(held.value.value().map(|value| value.amount)));

        // With no transaction since, it is as fresh as its oldest price.
        let oldest_price = parts.iter().filter_map(|part| Some(part.quote?.date)).min();
        let line = |money: Money| Cash {
            amount: money.amount,
            currency: Some(money.currency).filter(|own| *own != currency),
            label: None,
        };
        let amounts = purse.value().into_iter().flat_map(|purse| purse.amounts());
        let snapshot = Snapshot {
            account: book.account.clone(),
            date: oldest_price.map_or(*last_day, |oldest| oldest.max(*last_day)),
            cutoff: None,
            currency,
            positions: holdings.iter().map(|held| held.position.clone()).collect(),
            cash: amounts.filter(|money| in_range([money.amount]).is_ok()).map(line).collect(),
            valuation: Some(WORKED_OUT.into()),
            complete: true,
        };
        Some(Appraised {
            snapshot: Thing { history: Arc::new(source.clone()?), body: Arc::new(snapshot) },
            valuation: Valuation { holdings, cash: sum(&cash), total },
            worked_out_on: Some(day),
        })
    }

    /// An account's holdings at the prices of `day`, and dated so.
    pub(crate) fn worked_out_on(&self, book: &Book, day: NaiveDate) -> Option<Thing<Snapshot>> {
        let mut snapshot = self.worked_out(book, day)?.snapshot;
        let body = Arc::make_mut(&mut snapshot.body);
        body.date = day;
        if book.basis == Basis::HoldingsAlone {
            body.cash.clear();
        }
        Some(snapshot)
    }

    /// Compares two that were worked out, with all that crossed the account's edge between them.
    pub(crate) fn compare_worked_out(&self, old: &Snapshot, new: &Snapshot) -> Comparison {
        let returns = self.returns(Some(&new.account), (old.date, new.date));
        let flows = Figure::or_missing(returns, Caveat::FlowsUnknown).and_then(|returns| {
            let paid = returns.points.iter().zip(returns.points.iter().skip(1));
            let paid = paid.map(|(before, after)| {
                let amount = after.paid_in.amount - before.paid_in.amount;
                (after.date, Money { amount, ..after.paid_in })
            });
            let flows = numbered(&new.account, paid.filter(|(_, money)| !money.amount.is_zero()));
            returns.gain.map(|_| flows)
        });
        let mut comparison = self.compare_given(old, new, flows);
        let books = self.books_of(Some(&new.account));
        if let Some(reasons) = self.lacking_for_gain(&books, (old.date, new.date)) {
            comparison.value_change = Figure::Unavailable(reasons.clone());
            comparison.gain = Figure::Unavailable(reasons.clone());
            comparison.rate_of_return = Figure::Unavailable(reasons);
        }
        comparison
    }

    /// The exact return over the days of a comparison, where the account's transactions and closes
    /// give one. The comparison's own is far out if most of the money came or went.
    pub fn exact_return(&self, account: &str, compared: &Comparison) -> Option<Figure<Decimal>> {
        compared.gain.value()?;
        let returns = self.returns(Some(account), (compared.from, compared.to))?;
        let is_known = returns.from == compared.from && returns.time_weighted.value().is_some();
        is_known.then_some(returns.time_weighted)
    }

    /// The [exact return](View::exact_return), or failing that the comparison's own.
    pub fn best_return(&self, account: &str, compared: &Comparison) -> Figure<Decimal> {
        let approximate = || compared.rate_of_return.clone().map(|dietz| dietz.rate);
        self.exact_return(account, compared).unwrap_or_else(approximate)
    }

    /// The day up to which an account's holdings are known, if that is too long ago.
    pub(crate) fn out_of_date_since(&self, account: &str) -> Option<NaiveDate> {
        let worked_out = self.book(account).and_then(|it| self.worked_out(it, NaiveDate::MAX));
        let observed = || Some(self.account(account)?.latest().clone());
        let held = worked_out.map(|held| held.snapshot).or_else(observed);
        let date = held.filter(|held| held.can_age())?.date;
        (self.moment.days_since(date) > self.settings().snapshot_days.into()).then_some(date)
    }

    /// The days on which the portfolio is read, oldest first: those of snapshots, and for an
    /// account with transactions its first day, each month's last, and that of its latest news.
    pub(crate) fn holding_dates(&self) -> BTreeSet<NaiveDate> {
        let mut days = self.portfolio().dates();
        for book in self.books() {
            let Some((first, last)) = book.first_day().zip(book.last_day()) else { continue };
            let parts = self.parts_on(book, self.today());
            let priced = parts.iter().filter_map(|part| Some(part.quote?.date));
            let latest = priced.fold(last, NaiveDate::max).min(self.today()).max(first);
            days.extend([first, latest]);
            days.extend(month_ends(first).take_while(|end| *end < latest));
        }
        days
    }
}

fn month_ends(from: NaiveDate) -> impl Iterator<Item = NaiveDate> {
    let earliest = NaiveDate::from_ymd_opt(FIRST_YEAR, 1, 1);
    let starts = iter::successors(from.with_day(1).max(earliest), |start| {
        start.checked_add_months(Months::new(1))
    });
    starts.skip(1).filter_map(|start| start.pred_opt())
}

fn position(part: &Part, value: &Figure<Money>, cost: &Figure<Money>) -> Position {
    let bounded = |number| in_range([number]).is_ok().then_some(number);
    let quantity = bounded(part.lot.quantity).filter(|quantity| !quantity.is_zero());
    let price = part.quote.map(|quote| quote.price).filter(|_| quantity.is_some());
    Position {
        name: part.track.name.clone(),
        isin: part.track.isin.clone(),
        quantity,
        price: price.and_then(|price| bounded(price.amount)),
        currency: price.map(|price| price.currency).filter(|own| *own != part.book.currency),
        value: value.value().and_then(|value| bounded(value.amount)),
        cost: cost.value().and_then(|cost| bounded(cost.amount.round_dp(COST_PLACES))),
        ..Position::new(part.symbol.clone())
    }
}
