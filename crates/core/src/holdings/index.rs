//! A benchmark index over one period: its return, and what payments into it would have become.

use std::sync::Arc;

use chrono::NaiveDate;
use rust_decimal::Decimal;

use crate::{
    holdings::performance::Point,
    kernel::View,
    market::prices::{Closes, Series},
    value::{
        Currency, Money, Symbol,
        figure::{Caveat, Figure},
        returns::Dated,
    },
};

pub(super) struct Index<'a> {
    view: &'a View<'a>,
    symbol: &'a Symbol,
    /// The portfolio's currency, into which every close is converted.
    currency: Currency,
    from: NaiveDate,
    /// It stands still after this day.
    to: NaiveDate,
    closes: Figure<(Series, Arc<Closes>)>,
    fresh_days: i64,
}

impl<'a> Index<'a> {
    pub fn new(
        view: &'a View<'a>,
        symbol: &'a Symbol,
        currency: Currency,
        (from, to): (NaiveDate, NaiveDate),
    ) -> Self {
        let closes = view.closes_to_compare(symbol, from, to);
        let fresh_days = i64::from(view.settings().price_days);
        Self { view, symbol, currency, from, to, closes, fresh_days }
    }

    fn price(&self, day: NaiveDate) -> Figure<Decimal> {
        let day = day.min(self.to);
        self.closes.clone().and_then(|(series, closes)| {
            let Some((_, amount)) = closes.on(day, self.fresh_days) else {
                return Figure::missing(Caveat::NoPrices(self.symbol.clone(), day, day));
            };
            let close = Money { amount, currency: series.listing.currency };
            self.view.convert(close, self.currency, day).map(|price| price.amount)
        })
    }

    /// From the start of the period.
    pub fn return_until(&self, day: NaiveDate) -> Figure<Decimal> {
        self.price(self.from)
            .zip(self.price(day))
            .and_then(|(start, end)| Figure::or_missing(end.checked_div(start), Caveat::Overflow))
            .map(|growth| growth - Decimal::ONE)
    }

    /// The units that each payment would have bought on its day.
    pub fn units_bought(&self, payments: &[Dated]) -> Figure<Vec<Dated>> {
        let bought = |&(day, amount): &Dated| {
            self.price(day)
                .and_then(|price| Figure::or_missing(amount.checked_div(price), Caveat::Overflow))
                .map(|units| (day, units))
        };
        // Without a starting price, one reason is enough, and not one for each payment.
        self.price(self.from).and_then(|_| Figure::all(payments.iter().map(bought)))
    }

    /// What the units that were bought up to `day` were worth on it.
    pub fn worth(&self, units: &Figure<Vec<Dated>>, day: NaiveDate) -> Figure<Money> {
        let amount = units.clone().zip(self.price(day)).and_then(|(units, price)| {
            let amount = units_held(&units, day).and_then(|held| held.checked_mul(price));
            Figure::or_missing(amount, Caveat::Overflow)
        });
        amount.map(|amount| Money { amount, currency: self.currency })
    }

    /// Gives each point, oldest first, the index's return so far and what the units were worth.
    pub fn set_beside(&self, points: &mut [Point], units: &Figure<Vec<Dated>>) {
        let Some(&start) = self.price(self.from).value() else { return };
        let mut bought = units.value().cloned().unwrap_or_default();
        bought.sort_by_key(|(day, _)| *day);
        let mut bought = bought.into_iter().peekable();
        let mut held = units.value().map(|_| Decimal::ZERO);
        for point in points {
            while let Some((_, more)) = bought.next_if(|(day, _)| *day <= point.date) {
                held = held.and_then(|held| held.checked_add(more));
            }
            let Some(&price) = self.price(point.date).value() else { continue };
            point.benchmark = price.checked_div(start).map(|growth| growth - Decimal::ONE);
            let worth = held.and_then(|held| held.checked_mul(price));
            point.had_i_bought = worth.map(|amount| Money { amount, currency: self.currency });
        }
    }
}

fn units_held(bought: &[Dated], day: NaiveDate) -> Option<Decimal> {
    let mut held = Decimal::ZERO;
    for &(date, units) in bought {
        if date <= day {
            held = held.checked_add(units)?;
        }
    }
    Some(held)
}
