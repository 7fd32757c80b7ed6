//! The return of accounts that have transactions, beside a benchmark.
//!
//! The time-weighted return needs every day's closes. The gain and the money-weighted return need
//! only the flows and the two ends.

use std::mem;

use chrono::NaiveDate;
use rust_decimal::{Decimal, dec};

use super::{
    Basis, Book, Purse,
    chain::{Lately, Step, chained},
    daily::{Late, Movements},
    folded, invested_until, lacking,
};
use crate::{
    holdings::{
        index::Index,
        performance::{Point, yearly_rate},
    },
    kernel::View,
    value::{
        Currency, Money, Symbol,
        figure::{Caveat, Figure},
    },
};

/// The share of all that was paid in which may have been without a price for a time.
const MOST_PRICED_LATE: Decimal = dec!(0.1);

/// From [`View::returns`].
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Returns {
    pub accounts: Vec<String>,
    pub from: NaiveDate,
    pub to: NaiveDate,
    pub currency: Currency,
    /// Some account's deposits are not known, so its cash is left out and its trades are the flows.
    pub holdings_alone: bool,
    /// At the end.
    pub value: Figure<Money>,
    /// The starting value, plus what came in, less what went out.
    pub paid_in: Figure<Money>,
    pub gain: Figure<Money>,
    /// Over the whole period, and not annualised.
    pub time_weighted: Figure<Decimal>,
    /// A yearly rate.
    pub money_weighted: Figure<Decimal>,
    pub benchmark_symbol: Symbol,
    pub benchmark: Figure<Decimal>,
    /// What the starting value and the same flows would have become in the benchmark.
    pub had_i_bought: Figure<Money>,
    pub benchmark_money_weighted: Figure<Decimal>,
    /// The two ends, and each day between on which anything changed.
    pub points: Vec<Point>,
}

impl View<'_> {
    /// Of one account, or of all that have transactions, from the end of the period's first day or
    /// from their start. Nothing, if there are no transactions by its last day.
    pub fn returns(
        &self,
        account: Option<&str>,
        (from, until): (NaiveDate, NaiveDate),
    ) -> Option<Returns> {
        let books = self.books_of(account);
        let currency = self.currency_of(&books);
        let first = books.iter().filter_map(|book| book.first_day()).min()?;
        let to = until.min(self.latest_day(&books));
        let from = Some(from.max(first)).filter(|from| *from <= to)?;

        let mut late = Vec::new();
        let steps = match Figure::all(books.iter().map(|book| self.movements(book))) {
            Figure::Unavailable(reasons) => {
                let value = Figure::Unavailable(reasons.clone());
                vec![Step { date: to, value, flows: Figure::Unavailable(reasons), earned: None }]
            }
            each => {
                let mut all = Movements::default();
                each.value().into_iter().flatten().for_each(|one| all.add_all(one));
                all.pay_for_what_moved();
                late = mem::take(&mut all.priced_late);
                self.daily_steps(all, currency, (from, to), from == first)
            }
        };
        let start = match self.lacking_for_gain(&books, (from, to)) {
            Some(prices) => lacking(prices),
            None => self.valued_in_time(&late, &steps, currency, (from, to)),
        };
        Some(self.returns_over(&books, (&steps, start), currency, (from, to)))
    }

    /// What was held for a time with no price has missed its gain or loss over that time. If that
    /// was much of the money, no return can be given.
    fn valued_in_time(
        &self,
        late: &[Late],
        steps: &[Step],
        currency: Currency,
        (from, to): (NaiveDate, NaiveDate),
    ) -> Figure<()> {
        let slack = i64::from(self.settings().price_days);
        let is_late =
            |it: &&Late| it.date <= to && (it.date - it.since.max(from)).num_days() > slack;
        let late: Vec<_> = late.iter().filter(is_late).collect();
        let size =
            |it: &&Late| Some(self.exchanged(it.value, currency, it.date).value()?.amount.abs());
        let missed: Decimal = late.iter().filter_map(size).sum();
        let all: Decimal = steps.iter().filter_map(|step| Some(step.flows.value()?.0)).sum();
        let reasons =
            late.iter().map(|it| Caveat::NoPrices(it.symbol.clone(), it.since.max(from), it.date));
        if missed > all.abs() * MOST_PRICED_LATE {
            lacking(reasons)
        } else {
            Figure::Comparable(()).qualified(folded(reasons))
        }
    }

    /// Today, or a later day on which a trade is to settle.
    pub(super) fn latest_day(&self, books: &[&Book]) -> NaiveDate {
        books.iter().filter_map(|book| book.last_day()).fold(self.today(), NaiveDate::max)
    }

    fn daily_steps(
        &self,
        mut movements: Movements,
        currency: Currency,
        (from, to): (NaiveDate, NaiveDate),
        is_from_the_start: bool,
    ) -> Vec<Step> {
        movements.days.entry(from).or_default();
        movements.days.entry(to).or_default();
        let mut held = Purse::default();
        let mut steps = Vec::new();
        let mut lately = Lately::default();
        for (&date, movement) in movements.days.range(..=to) {
            held.add_all(&movement.change);
            if !Lately::includes(date, from) {
                continue;
            }
            let amount = |purse| self.purse_in(purse, currency, date).map(|money| money.amount);
            let value = amount(&held);
            lately.note(date, value.value().copied());
            if date < from {
                continue;
            }
            let mut earned = None;
            let flows = if date > from || is_from_the_start {
                if !movement.earned.is_empty() {
                    earned = amount(&movement.earned).value().map(|it| lately.earned(*it));
                }
                amount(&movement.paid_in).zip(amount(&movement.paid_out))
            } else {
                value.clone().map(|value| (value, Decimal::ZERO))
            };
            steps.push(Step { date, value, flows, earned });
        }
        steps
    }

    fn returns_over(
        &self,
        books: &[&Book],
        (steps, start): (&[Step], Figure<()>),
        currency: Currency,
        (from, to): (NaiveDate, NaiveDate),
    ) -> Returns {
        let money = |amount| Money { amount, currency };
        let caveats = folded(books.iter().flat_map(|it| self.doubts_over(it, (from, to))));
        let net = |step: &Step| step.flows.clone().map(|(came, went)| (step.date, came - went));
        let payments =
            start.clone().zip(Figure::all(steps.iter().map(net))).map(|((), mut payments)| {
                payments.retain(|(_, amount)| !amount.is_zero());
                payments
            });
        let paid_in = payments.clone().map(|all| money(all.iter().map(|(_, paid)| paid).sum()));
        let last = steps.last().map_or(Figure::missing(Caveat::NoCapital), |it| it.value.clone());
        let value = last.map(money).qualified(caveats);
        let yearly = |end: &Figure<Money>| {
            (payments.clone().zip(end.clone()))
                .and_then(|(payments, end)| yearly_rate(&payments, end, (from, to)))
        };

        let benchmark_symbol = self.settings().benchmark;
        // The return of an account that was left has stopped, and so must what it is set beside.
        let until = invested_until(books, to).max(from);
        let index = Index::new(self, &benchmark_symbol, currency, (from, until));
        let units = payments.clone().and_then(|payments| index.units_bought(&payments));
        let had_i_bought = index.worth(&units, to);
        let (mut points, so_far) = chained(steps, currency);
        index.set_beside(&mut points, &units);
        let priced = self.closes_through(books, (from, to)).and_then(|()| start);
        let time_weighted = priced.zip(so_far).zip(value.clone());
        if time_weighted.value().is_none() {
            points.iter_mut().for_each(|point| point.so_far = None);
        }
        Returns {
            accounts: books.iter().map(|book| book.account.clone()).collect(),
            from,
            to,
            currency,
            holdings_alone: books.iter().any(|book| book.basis == Basis::HoldingsAlone),
            gain: value
                .clone()
                .zip(paid_in.clone())
                .map(|(end, paid)| money(end.amount - paid.amount)),
            time_weighted: time_weighted.map(|(((), rate), _)| rate),
            money_weighted: unless_doubt_is_magnified(yearly(&value)),
            benchmark: index.return_until(to),
            benchmark_money_weighted: yearly(&had_i_bought),
            benchmark_symbol: benchmark_symbol.clone(),
            value,
            paid_in,
            had_i_bought,
            points,
        }
    }

    /// What qualifies every return of a period: its unexplained days, and the values at its ends.
    fn doubts_over(&self, book: &Book, (from, to): (NaiveDate, NaiveDate)) -> Vec<Caveat> {
        let mut caveats = book.caveats.clone();
        if book.basis == Basis::HoldingsAlone {
            caveats.push(Caveat::HoldingsAlone);
        } else if let Figure::Qualified(_, of_cash) = book.cash_on(to) {
            caveats.extend(of_cash);
        }
        let is_start = book.first_day().is_some_and(|first| from <= first);
        let within = book.doubts.iter().filter(|(day, _)| (is_start || *day > from) && *day <= to);
        caveats.extend(within.map(|(_, caveat)| caveat.clone()));
        for day in if is_start { vec![to] } else { vec![to, from] } {
            for part in self.parts_on(book, day) {
                caveats.extend_from_slice(part.value.caveats());
            }
        }
        caveats
    }

    /// Qualified by each holding that lacks closes for part of its time, and unavailable if none
    /// has any.
    fn closes_through(&self, books: &[&Book], (from, to): (NaiveDate, NaiveDate)) -> Figure<()> {
        let mut gaps = Vec::new();
        let mut caveats = Vec::new();
        let mut has_any = false;
        for (symbol, track) in books.iter().flat_map(|book| &book.tracks) {
            let quotation = self.quotation_of(symbol);
            for (came, went) in track.spells() {
                let (start, end) = (came.max(from), went.unwrap_or(to).min(to));
                if start > end {
                    continue;
                }
                if let Some(day) = quotation.close_days(start, end).next() {
                    has_any = true;
                    caveats.extend_from_slice(quotation.on(day).caveats());
                }
                if !quotation.has_closes(start, end) {
                    let reached = quotation.unbroken_until(start, end);
                    gaps.push(Caveat::NoPrices(symbol.clone(), reached, end));
                    gaps.extend_from_slice(quotation.set_aside());
                }
            }
        }
        if has_any || gaps.is_empty() {
            Figure::Comparable(()).qualified(folded(gaps.into_iter().chain(caveats)))
        } else {
            lacking(gaps)
        }
    }
}

/// Deposits that are missing inflate a return, and annualising it raises the error to a power.
fn unless_doubt_is_magnified(rate: Figure<Decimal>) -> Figure<Decimal> {
    let is_annualised = rate.caveats().iter().any(|it| matches!(it, Caveat::Annualised(_)));
    let doubt = rate.caveats().iter().find(|it| matches!(it, Caveat::CashBelowZero(_)));
    match doubt.filter(|_| is_annualised).cloned() {
        Some(doubt) => Figure::Unavailable(vec![doubt, Caveat::DoubtAnnualised]),
        None => rate,
    }
}
