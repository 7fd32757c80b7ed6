//! Return over many snapshots, beside a benchmark.
//!
//! Periods are chained only while each has a return. One without breaks the chain, and nothing
//! is said across the break.

use std::collections::BTreeMap;

use chrono::NaiveDate;
use rust_decimal::Decimal;

use crate::{
    holdings::{comparison::basis_caveats, portfolio::Account, snapshot::Snapshot, valuation::sum},
    kernel::{Thing, View},
    value::{
        Currency, Money, Symbol,
        figure::{Caveat, Figure},
        returns::{Dated, chain, modified_dietz, xirr},
    },
};

const DAYS_IN_YEAR: i64 = 365;

#[derive(Clone, Debug, PartialEq)]
pub struct Performance {
    pub benchmark: Symbol,
    /// The value on each date on which every account was observed.
    pub values: Vec<(NaiveDate, Figure<Money>)>,
    /// Oldest first.
    pub stretches: Vec<Stretch>,
    pub breaks: Vec<Break>,
}

/// A period with no return.
#[derive(Clone, Debug, PartialEq)]
pub struct Break {
    pub from: NaiveDate,
    pub to: NaiveDate,
    pub reasons: Vec<Caveat>,
}

/// An unbroken run of periods.
#[derive(Clone, Debug, PartialEq)]
pub struct Stretch {
    pub from: NaiveDate,
    pub to: NaiveDate,
    /// The start, and the end of each period.
    pub points: Vec<Point>,
    pub end_value: Money,
    pub gain: Figure<Money>,
    /// Over the whole stretch, and not annualised.
    pub time_weighted: Figure<Decimal>,
    /// A yearly rate.
    pub money_weighted: Figure<Decimal>,
    pub benchmark: Figure<Decimal>,
    /// What the starting value and the same flows would have become in the benchmark.
    pub had_i_bought: Figure<Money>,
    pub benchmark_money_weighted: Figure<Decimal>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Point {
    pub date: NaiveDate,
    pub value: Money,
    /// The starting value plus deposits less withdrawals so far.
    pub paid_in: Money,
    /// The return of the period that ends here.
    pub rate: Decimal,
    /// The time-weighted return so far.
    pub so_far: Option<Decimal>,
    pub benchmark: Option<Decimal>,
    pub had_i_bought: Option<Money>,
}

#[derive(Clone)]
struct Period {
    start: (NaiveDate, Money),
    end: (NaiveDate, Money),
    flows: Vec<Dated>,
    rate: Decimal,
}

impl View<'_> {
    /// One account in its own currency, or several in the portfolio's. Several have a value only on
    /// the dates on which all of them were observed.
    pub fn performance(
        &self,
        accounts: &[Account],
        (from, until): (NaiveDate, NaiveDate),
    ) -> Performance {
        let currency = match accounts {
            [only] => only.latest().currency,
            _ => self.home_currency(),
        };
        let mut days: BTreeMap<NaiveDate, BTreeMap<&str, &Thing<Snapshot>>> = BTreeMap::new();
        let snapshots: Vec<_> =
            accounts.iter().flat_map(|account| account.between(from, until)).collect();
        for snapshot in &snapshots {
            days.entry(snapshot.date).or_default().insert(&snapshot.account, snapshot);
        }
        days.retain(|_, observed| observed.len() == accounts.len());
        let total = |observed: &BTreeMap<_, &Thing<Snapshot>>| {
            sum(observed.values().map(|s| self.total_in(s, currency)), currency)
        };
        let values: Vec<_> = days.iter().map(|(date, observed)| (*date, total(observed))).collect();

        let (ledger, benchmark) = (self.ledger(), self.settings().benchmark);
        let mut runs: Vec<Vec<Figure<Period>>> = vec![Vec::new()];
        let mut breaks = Vec::new();
        for ((from, start), (to, end)) in values.iter().zip(values.iter().skip(1)) {
            let pairs = || days[from].values().zip(days[to].values());
            let flows = Figure::all(
                pairs().map(|(old, new)| self.flows_in(ledger.flows(old, new), currency)),
            )
            .map(|all| all.concat());
            let period =
                start.clone().zip(end.clone()).zip(flows).and_then(|((start, end), flows)| {
                    let dietz = modified_dietz((*from, start.amount), (*to, end.amount), &flows);
                    dietz.map(|dietz| Period {
                        start: (*from, start),
                        end: (*to, end),
                        flows,
                        rate: dietz.rate,
                    })
                });
            match (
                period.qualified(pairs().flat_map(|(old, new)| basis_caveats(old, new))),
                runs.last_mut(),
            ) {
                (Figure::Unavailable(reasons), _) => {
                    breaks.push(Break { from: *from, to: *to, reasons });
                    runs.push(Vec::new());
                }
                (period, run) => run.into_iter().for_each(|run| run.push(period.clone())),
            }
        }
        let stretches = runs
            .into_iter()
            .filter_map(|run| self.stretch(&Figure::all(run), &benchmark, currency))
            .collect();
        Performance { benchmark, values, stretches, breaks }
    }

    pub(crate) fn benchmark_return(
        &self,
        currency: Currency,
        (from, to): (NaiveDate, NaiveDate),
    ) -> Figure<Decimal> {
        Index::new(self, &self.settings().benchmark, currency, (from, to), &[])
            .growth(from, to)
            .map(|growth| growth - Decimal::ONE)
    }

    fn stretch(
        &self,
        run: &Figure<Vec<Period>>,
        benchmark: &Symbol,
        currency: Currency,
    ) -> Option<Stretch> {
        let periods = run.value()?;
        let ((from, start), (to, end)) = (periods.first()?.start, periods.last()?.end);
        let money = |amount| Money { amount, currency };
        // The approximation is in the periods' returns. Sums of money, and XIRR, are exact.
        let exact =
            || run.caveats().iter().filter(|caveat| **caveat != Caveat::Approximation).cloned();
        let paid: Vec<Dated> = [(from, start.amount)]
            .into_iter()
            .chain(periods.iter().flat_map(|p| p.flows.iter().copied()))
            .collect();
        let days = (to - from).num_days();
        let yearly = |end: Money| {
            let flows: Vec<_> = paid
                .iter()
                .map(|(date, amount)| (*date, -amount))
                .chain([(to, end.amount)])
                .collect();
            xirr(&flows).qualified((days < DAYS_IN_YEAR).then_some(Caveat::Annualised(days)))
        };

        let index = Index::new(self, benchmark, currency, (from, to), &paid);
        let mut points: Vec<Point> = Vec::new();
        for (date, value, rate) in [(from, start, Decimal::ZERO)]
            .into_iter()
            .chain(periods.iter().map(|p| (p.end.0, p.end.1, p.rate)))
        {
            points.push(Point {
                date,
                value,
                paid_in: money(
                    paid.iter().filter(|(day, _)| *day <= date).map(|(_, amount)| amount).sum(),
                ),
                rate,
                so_far: points.last().map_or(Some(rate), |last| chain([last.so_far?, rate])),
                benchmark: index.growth(from, date).value().map(|growth| growth - Decimal::ONE),
                had_i_bought: index.worth(date).value().map(|amount| money(*amount)),
            });
        }
        let last = points.last()?;
        let had_i_bought = index.worth(to).map(money);
        Some(Stretch {
            from,
            to,
            end_value: end,
            gain: Figure::Comparable(money(end.amount - last.paid_in.amount)).qualified(exact()),
            time_weighted: Figure::or_missing(last.so_far, Caveat::Overflow)
                .qualified(run.caveats().to_vec()),
            money_weighted: yearly(end).qualified(exact()),
            benchmark: index.growth(from, to).map(|growth| growth - Decimal::ONE),
            benchmark_money_weighted: had_i_bought.clone().and_then(yearly),
            had_i_bought,
            points,
        })
    }
}

/// The benchmark over one stretch, in the portfolio's currency.
struct Index<'a> {
    price: Box<dyn Fn(NaiveDate) -> Figure<Decimal> + 'a>,
    /// The units that each payment bought.
    units: Figure<Vec<Dated>>,
}

impl<'a> Index<'a> {
    fn new(
        view: &'a View,
        symbol: &'a Symbol,
        currency: Currency,
        (from, to): (NaiveDate, NaiveDate),
        paid: &[Dated],
    ) -> Self {
        let (series, fresh) =
            (view.closes_between(symbol, from, to), i64::from(view.settings().price_days));
        let price = move |day| {
            series.clone().and_then(|(series, closes)| {
                let close = Figure::or_missing(
                    closes.on(day, fresh),
                    Caveat::NoPrices(symbol.clone(), day, day),
                );
                close
                    .and_then(|(_, amount)| {
                        view.convert(
                            Money { amount, currency: series.listing.currency },
                            currency,
                            day,
                        )
                    })
                    .map(|m| m.amount)
            })
        };
        let bought = |&(day, amount): &Dated| {
            price(day)
                .and_then(|price| Figure::or_missing(amount.checked_div(price), Caveat::Overflow))
                .map(|units| (day, units))
        };
        // The first reason is enough, where there would otherwise be one for each payment.
        let units = price(from).and_then(|_| Figure::all(paid.iter().map(bought)));
        Self { price: Box::new(price), units }
    }

    fn growth(&self, from: NaiveDate, to: NaiveDate) -> Figure<Decimal> {
        (self.price)(from)
            .zip((self.price)(to))
            .and_then(|(start, end)| Figure::or_missing(end.checked_div(start), Caveat::Overflow))
    }

    fn worth(&self, day: NaiveDate) -> Figure<Decimal> {
        self.units.clone().zip((self.price)(day)).and_then(|(units, price)| {
            let mut held = units.iter().filter(|(bought, _)| *bought <= day);
            let held = held.try_fold(Decimal::ZERO, |sum, (_, units)| sum.checked_add(*units));
            Figure::or_missing(held.and_then(|held| held.checked_mul(price)), Caveat::Overflow)
        })
    }
}
