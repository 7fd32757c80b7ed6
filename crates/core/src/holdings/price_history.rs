//! What one share has cost over time, to look at and to hold an opinion against.
//!
//! All of it is in today's shares and in one currency, so any two days compare. It takes whatever
//! there is: closes, typed prices, and the prices of the user's own trades and statements.

use std::{collections::BTreeMap, rc::Rc};

use chrono::NaiveDate;
use rust_decimal::Decimal;

use crate::{
    holdings::book::Deal,
    kernel::{View, recall::Keyed},
    market::prices::{Dealings, Quotation, Quote},
    value::{
        Currency, Money, Symbol,
        figure::{Caveat, Figure},
    },
};

/// Of each account that has no transactions. It is ten years of monthly statements.
const STATEMENTS_READ: usize = 120;

/// From [`View::price_history`].
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct PriceHistory {
    /// Never a hundredth.
    pub currency: Currency,
    pub prices: BTreeMap<NaiveDate, Decimal>,
    /// Otherwise they are only the user's own.
    pub has_closes: bool,
    /// Oldest first.
    pub fills: Vec<Fill>,
}

/// A purchase or a sale, as it was on its day.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Fill {
    pub date: NaiveDate,
    /// Negative for a sale.
    pub quantity: Decimal,
    /// Quantity × price, without its sign or the fee.
    pub gross: Money,
}

impl PriceHistory {
    /// The last price up to a day, however old, and the day that it is from.
    pub fn on(&self, day: NaiveDate) -> Option<(NaiveDate, Decimal)> {
        self.prices.range(..=day).next_back().map(|(day, price)| (*day, *price))
    }
}

#[derive(Default)]
struct Cache {
    quotations: Keyed<Symbol, Rc<Quotation>>,
}

impl View<'_> {
    /// Unavailable with no price at all. Its caveats say why any closes are not used.
    pub fn price_history(&self, symbol: &Symbol) -> Figure<PriceHistory> {
        let symbol = self.names().of(symbol);
        let today = self.today();
        let quotation = self.every_price(&symbol);
        let latest = quotation.in_shares_of(today, today);
        let history = latest.map(|latest| {
            let currency = latest.price.currency;
            let price_on = |day| {
                let quote = *quotation.in_shares_of(day, today).value()?;
                Some((day, self.exchanged(quote.price, currency, day).value()?.amount))
            };
            PriceHistory {
                currency,
                prices: quotation.days(NaiveDate::MIN, today).filter_map(price_on).collect(),
                has_closes: quotation.close_days(NaiveDate::MIN, today).next().is_some(),
                fills: self.fills(&symbol),
            }
        });
        history.qualified(quotation.set_aside().iter().cloned())
    }

    /// The last price up to a day, for one of today's shares. An old one is qualified.
    pub fn price_on(&self, symbol: &Symbol, day: NaiveDate) -> Figure<Quote> {
        let symbol = self.names().of(symbol);
        let quotation = self.every_price(&symbol);
        quotation.in_shares_of(day, self.today()).and_then(|quote| {
            if !self.is_old(&quote, day) {
                return Figure::Comparable(quote);
            }
            Figure::Qualified(quote, vec![Caveat::OldPrice(symbol.clone(), quote.date)])
                .qualified(quotation.set_aside().iter().cloned())
        })
    }

    /// `symbol` is the one that the journal shows.
    pub(crate) fn every_price(&self, symbol: &Symbol) -> Rc<Quotation> {
        self.lasting(
            |cache: &Cache| &cache.quotations,
            symbol.clone(),
            || {
                let mut dealings = self.dealings(symbol);
                self.add_stated_prices(&mut dealings, symbol);
                Rc::new(self.quotation_to_look_at(symbol, &dealings))
            },
        )
    }

    /// A book has those of its own statements already.
    fn add_stated_prices(&self, dealings: &mut Dealings, symbol: &Symbol) {
        let accounts = self.portfolio().accounts.iter().filter(|it| !self.has_book(&it.name));
        for statement in accounts.flat_map(|it| it.snapshots().rev().take(STATEMENTS_READ)) {
            let mut positions = statement.positions.iter();
            if let Some(position) = positions.find(|it| self.names().of_position(it) == *symbol)
                && let Some(amount) = position.unit_price()
            {
                let currency = position.currency.unwrap_or(statement.currency);
                dealings.prices.push((statement.date, Money { amount, currency }));
            }
        }
        dealings.prices.sort_by_key(|(day, _)| *day);
    }

    fn fills(&self, symbol: &Symbol) -> Vec<Fill> {
        let tracks = self.books().iter().filter_map(|book| book.tracks.get(symbol));
        let fill = |&Deal { date, quantity, gross, .. }: &Deal| Fill { date, quantity, gross };
        let mut fills: Vec<_> = tracks.flat_map(|track| &track.deals).map(fill).collect();
        fills.sort_by_key(|fill| fill.date);
        fills
    }
}
