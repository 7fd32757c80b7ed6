//! The figures of one account on one day, each in the currency that it comes in.

use chrono::NaiveDate;
use rust_decimal::Decimal;

use super::{Basis, Book, Lot, Purse, Track};
use crate::{
    kernel::View,
    market::prices::{Origin, Quote},
    value::{
        Currency, Money, Symbol,
        figure::{Caveat, Figure},
    },
};

/// An amount, with the day at whose rates it is converted.
pub(super) type Term = (NaiveDate, Figure<Purse>);

/// One instrument in one account.
pub(super) struct Part<'a> {
    pub book: &'a Book,
    pub symbol: &'a Symbol,
    pub track: &'a Track,
    pub lot: &'a Lot,
    /// The day asked about, or that of a statement that stands alone.
    pub day: NaiveDate,
    pub quote: Option<Quote>,
    /// As it is quoted or stated, so that a total converts it only once.
    pub value: Figure<Money>,
    /// In the currency that it was paid for in, if there is a rate.
    own_value: Figure<Money>,
    unrealised: Figure<Money>,
}

impl Part<'_> {
    fn if_held(&self, figure: Figure<Purse>) -> Vec<Term> {
        if self.lot.is_held() { vec![(self.day, figure)] } else { Vec::new() }
    }

    pub fn value(&self) -> Vec<Term> {
        self.if_held(self.value.clone().map(Purse::from))
    }

    pub fn own_value(&self) -> Vec<Term> {
        self.if_held(self.own_value.clone().map(Purse::from))
    }

    pub fn cost(&self) -> Vec<Term> {
        self.if_held(cost(self.lot, self.symbol))
    }

    pub fn unrealised(&self) -> Vec<Term> {
        self.if_held(self.unrealised.clone().map(Purse::from))
    }

    /// A gain between two currencies has no currency of its own to stay in, so it is converted at
    /// the rates of its sale.
    pub fn realised(&self) -> Vec<Term> {
        let mut terms = Vec::new();
        let mut rest = self.lot.realised.clone();
        for (day, gain) in self.gains_between_currencies() {
            rest.subtract_all(&gain);
            terms.push((day, Figure::Comparable(gain)));
        }
        if !terms.is_empty() {
            rest = rest.without_zeros();
        }
        terms.extend(self.book.earned(self.day, &rest));
        if self.lot.has_unknown_gain {
            terms.push((self.day, Figure::missing(Caveat::CostUnknown(self.symbol.clone()))));
        }
        terms
    }

    fn gains_between_currencies(&self) -> Vec<(NaiveDate, Purse)> {
        if self.lot.realised.amounts().count() < 2 {
            return Vec::new();
        }
        let mut gains = Vec::new();
        let mut before = &Purse::default();
        for (day, lot) in self.track.lots.steps().iter().take_while(|(day, _)| *day <= self.day) {
            gains.push((*day, lot.realised.minus(before).without_zeros()));
            before = &lot.realised;
        }
        gains.retain(|(_, gain)| gain.amounts().count() > 1);
        gains
    }

    pub fn income(&self) -> Vec<Term> {
        self.book.earned(self.day, &self.lot.income)
    }
}

fn cost(lot: &Lot, symbol: &Symbol) -> Figure<Purse> {
    Figure::or_missing(lot.cost.clone(), Caveat::CostUnknown(symbol.clone()))
}

impl Book {
    /// The day for which it is valued, when `day` is asked about.
    pub(super) fn valued_on(&self, day: NaiveDate) -> NaiveDate {
        self.last_day().filter(|_| self.basis == Basis::Statement).unwrap_or(day)
    }

    /// A statement does not say what was earned or paid before it.
    pub(super) fn earned(&self, day: NaiveDate, amounts: &Purse) -> Vec<Term> {
        if self.basis == Basis::Statement {
            vec![(day, Figure::missing(Caveat::NoTransactions(self.account.clone())))]
        } else if amounts.is_empty() {
            Vec::new()
        } else {
            vec![(day, Figure::Comparable(amounts.clone()))]
        }
    }

    pub(super) fn cash_on(&self, day: NaiveDate) -> Figure<Purse> {
        let cash = self.cash.on(day).cloned().flatten();
        let is_stated = self.cash_stated.first().is_some_and(|first| *first <= day);
        let is_below_zero = |cash: &Purse| cash.amounts().any(|it| it.amount < -Decimal::ONE);
        let is_doubtful = !is_stated && cash.as_ref().is_some_and(is_below_zero);
        Figure::or_missing(cash, Caveat::CashUnknown(self.account.clone()))
            .qualified(is_doubtful.then(|| Caveat::CashBelowZero(self.account.clone())))
    }
}

impl View<'_> {
    /// Of all that the account had held or been paid for by `day`.
    pub(super) fn parts_on<'a>(&self, book: &'a Book, day: NaiveDate) -> Vec<Part<'a>> {
        let part = |(symbol, track): (&'a Symbol, &'a Track)| {
            let lot = track.lots.on(day)?;
            let nothing =
                Figure::Comparable(Money { amount: Decimal::ZERO, currency: book.currency });
            let [value, own_value, unrealised] = [nothing.clone(), nothing.clone(), nothing];
            let day = book.valued_on(day);
            Some(Part { book, symbol, track, lot, day, quote: None, value, own_value, unrealised })
        };
        let mut parts: Vec<_> = book.tracks.iter().filter_map(part).collect();
        for part in parts.iter_mut().filter(|part| part.lot.is_held()) {
            self.appraise(part, day);
        }
        parts
    }

    fn appraise(&self, part: &mut Part, day: NaiveDate) {
        let Part { book, symbol, lot, .. } = *part;
        let worth = match lot.stated.filter(|_| book.basis == Basis::Statement) {
            Some(_) => lot.worth(Figure::or_missing(stated_price(part.track), Caveat::NotGiven)),
            None => {
                let quotation = self.quotation_of(symbol);
                let worth = lot.worth(quotation.on(day));
                match worth.value().filter(|(_, quote)| self.is_old(quote, day)) {
                    Some(&(_, quote)) => worth
                        .qualified([Caveat::OldPrice(symbol.clone(), quote.date)])
                        .qualified(quotation.set_aside().iter().cloned()),
                    None => worth,
                }
            }
        };
        part.quote = worth.value().map(|(_, quote)| *quote);
        let quoted = worth.map(|(value, _)| value);
        let currency = lot.paid_in().or(quoted.value().map(|value| value.currency));
        let currency = currency.unwrap_or(book.currency);
        let days = (part.day, day);
        let value = quoted.clone().and_then(|value| {
            let is_stated = lot.stated.map(|(date, _)| date) == part.quote.map(|quote| quote.date);
            let local = lot.stated_locally.filter(|local| is_stated && local.currency == currency);
            self.purse_at(&local.unwrap_or(value).into(), currency, days)
        });
        let cost = cost(lot, symbol).and_then(|cost| self.purse_at(&cost, currency, days));
        part.unrealised = value
            .clone()
            .zip(cost)
            .map(|(value, cost)| Money { amount: value.amount - cost.amount, currency });
        part.own_value = if value.value().is_some() { value } else { quoted.clone() };
        part.value = quoted;
    }

    pub(crate) fn is_old(&self, quote: &Quote, day: NaiveDate) -> bool {
        (day - quote.date).num_days() > i64::from(self.settings().price_days)
    }

    /// At the rates of its own day, or failing those, of the day asked about.
    pub(super) fn purse_at(
        &self,
        purse: &Purse,
        to: Currency,
        (own_day, day): (NaiveDate, NaiveDate),
    ) -> Figure<Money> {
        let then = self.purse_in(purse, to, own_day);
        let lacks_rate = |caveat: &Caveat| matches!(caveat, Caveat::NoRate(..));
        if own_day < day && then.caveats().iter().any(lacks_rate) {
            self.purse_in(purse, to, day)
        } else {
            then
        }
    }
}

fn stated_price(track: &Track) -> Option<Quote> {
    let &(date, price) = track.prices.last()?;
    let (currency, unit) = price.currency.major();
    let amount = (price.amount * unit).checked_div(track.split_between(date, NaiveDate::MAX))?;
    let price = Money { amount, currency };
    Some(Quote { date, price, origin: Origin::Own })
}
