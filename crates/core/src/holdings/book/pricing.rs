//! The prices of what the books hold, and what that makes a holding worth.

use std::{collections::BTreeMap, rc::Rc};

use chrono::NaiveDate;
use rust_decimal::Decimal;

use super::{Book, Lot, Purse, Track};
use crate::{
    holdings::valuation::sum,
    kernel::{View, recall::Keyed},
    market::prices::{Dealings, Origin, Quotation, Quote},
    value::{
        Currency, Instant, Money, Symbol,
        figure::{Caveat, Figure},
        money::in_range,
    },
};

/// Values are rounded to this many places, so that their sums and differences are exact.
const PLACES: u32 = 10;

/// An instrument that an account with transactions has held or traded.
#[derive(Clone, Debug)]
pub(crate) struct EverHeld {
    pub symbol: Symbol,
    pub name: Option<String>,
    pub isin: Option<String>,
    /// That of its last price in the user's files, or else of its account.
    pub currency: Currency,
    pub from: NaiveDate,
    /// Nothing, while it is still held.
    pub until: Option<NaiveDate>,
}

#[derive(Default)]
struct Cache {
    quotations: Keyed<Symbol, Rc<Quotation>>,
}

impl Lot {
    /// With the price that it rests on. A statement's value stands until there is a later price.
    pub(super) fn worth(&self, quote: Figure<Quote>) -> Figure<(Money, Quote)> {
        let is_loading = quote.caveats().contains(&Caveat::Loading);
        if let Some((date, value)) = self.stated.filter(|_| !is_loading) {
            let later = quote.value().filter(|quote| quote.date > date);
            if later.is_none() || self.quantity.is_zero() {
                let own = quote.value().filter(|quote| quote.origin == Origin::Own);
                let price = own.map_or_else(|| self.each(value), |quote| quote.price);
                let quote = Quote { date, price, origin: Origin::Own };
                return bounded(Some(value.amount), value.currency).map(|value| (value, quote));
            }
        }
        quote.and_then(|quote| self.at(self.quantity, quote.price).map(|value| (value, quote)))
    }

    /// What some shares are worth at a price.
    pub fn at(&self, quantity: Decimal, price: Money) -> Figure<Money> {
        let product = quantity.checked_mul(price.amount);
        bounded(product.and_then(|product| product.checked_mul(self.multiplier)), price.currency)
    }

    /// The price at which it would be worth `value`.
    fn each(&self, value: Money) -> Money {
        let units = self.quantity.checked_mul(self.multiplier);
        let amount = units.and_then(|units| value.amount.checked_div(units));
        Money { amount: amount.unwrap_or(value.amount), ..value }
    }
}

pub(super) fn bounded(amount: Option<Decimal>, currency: Currency) -> Figure<Money> {
    let amount = amount.filter(|amount| in_range([*amount]).is_ok());
    let money = amount.map(|amount| Money { amount: amount.round_dp(PLACES), currency });
    Figure::or_missing(money, Caveat::Overflow)
}

impl View<'_> {
    /// In the order of their symbols.
    pub(crate) fn ever_held(&self) -> Vec<EverHeld> {
        let mut all: BTreeMap<&Symbol, EverHeld> = BTreeMap::new();
        for book in self.books() {
            for (symbol, track) in &book.tracks {
                let Some(held) = ever_held(book, symbol, track) else { continue };
                let known = all.entry(symbol).or_insert_with(|| held.clone());
                known.name = known.name.take().or(held.name);
                known.isin = known.isin.take().or(held.isin);
                known.from = known.from.min(held.from);
                known.until = known.until.zip(held.until).map(|(one, other)| one.max(other));
            }
        }
        all.into_values().collect()
    }

    /// The prices that are fit to value an instrument with, given every account's own.
    pub(crate) fn quotation_of(&self, symbol: &Symbol) -> Rc<Quotation> {
        self.lasting(
            |cache: &Cache| &cache.quotations,
            symbol.clone(),
            || Rc::new(self.quotation(symbol, &self.dealings(symbol))),
        )
    }

    pub(crate) fn dealings(&self, symbol: &Symbol) -> Dealings {
        let tracks = || self.books().iter().filter_map(|book| book.tracks.get(symbol));
        let mut dealings = Dealings::default();
        // A transfer's price serves only where it cannot discredit any closes.
        if self.series(symbol).is_empty() {
            dealings.prices.extend(tracks().flat_map(|track| &track.transfer_prices));
        }
        dealings.prices.extend(tracks().flat_map(|track| &track.prices));
        dealings.prices.sort_by_key(|(day, _)| *day);
        dealings.splits.extend(tracks().flat_map(|track| &track.splits));
        dealings
    }

    /// What its price was given in, on the last trade that the journal knew of by then.
    pub(crate) fn unit_of_trades(&self, symbol: &Symbol, known_at: Instant) -> Option<Currency> {
        let last_of_each = self.registers().iter().filter_map(|register| {
            register.rows().rfind(|(row, history)| {
                row.price.is_some_and(|price| !price.is_zero())
                    && history.first().seen <= known_at
                    && row.security.as_ref().is_some_and(|it| self.symbol_of(it) == *symbol)
            })
        });
        let (last, _) = last_of_each.max_by_key(|(row, _)| row.date)?;
        Some(last.price_currency.unwrap_or(last.currency))
    }

    /// At the last rate up to `day`, however old. Nothing needs no rate.
    pub(crate) fn exchanged(&self, money: Money, to: Currency, day: NaiveDate) -> Figure<Money> {
        if money.currency == to || money.amount.is_zero() {
            let amount = in_range([money.amount]).is_ok().then_some(money.amount);
            return Figure::or_missing(amount, Caveat::Overflow)
                .map(|amount| Money { amount, currency: to });
        }
        let rate = self.last_rate(money.currency, to, day);
        rate.and_then(|rate| bounded(money.amount.checked_mul(rate), to))
    }

    pub(crate) fn purse_in(&self, purse: &Purse, to: Currency, day: NaiveDate) -> Figure<Money> {
        sum(purse.amounts().map(|money| self.exchanged(money, to, day)), to)
    }
}

fn ever_held(book: &Book, symbol: &Symbol, track: &Track) -> Option<EverHeld> {
    let (from, until) = track.span(NaiveDate::MAX)?;
    let price = track.prices.last().or(track.transfer_prices.last());
    Some(EverHeld {
        symbol: symbol.clone(),
        name: track.name.clone(),
        isin: track.isin.clone(),
        currency: price.map_or(book.currency, |(_, price)| price.currency.major().0),
        from,
        until,
    })
}
