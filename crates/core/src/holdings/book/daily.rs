//! How an account's value changed, day by day, and what crossed its edge.
//!
//! A holding is revalued only on the days on which it or its price changed, so the work grows with
//! the number of transactions and closes, and not with their product.

use std::{collections::BTreeMap, iter, mem, rc::Rc};

use chrono::NaiveDate;
use rust_decimal::Decimal;

use super::{Basis, Book, Lot, Payment, Purse, Track, Way};
use crate::{
    kernel::{View, recall::Keyed},
    market::prices::Quotation,
    value::{
        Money, Symbol,
        figure::{Caveat, Figure},
    },
};

/// One day, in each currency.
#[derive(Clone, Debug, Default)]
pub(super) struct Movement {
    /// In the value.
    pub change: Purse,
    pub paid_in: Purse,
    pub paid_out: Purse,
    /// Dividends and interest, less charges.
    pub earned: Purse,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Movements {
    pub days: BTreeMap<NaiveDate, Movement>,
    pub priced_late: Vec<Late>,
    /// The worth of shares that came or went with no money, and with no symbol, cash that went along.
    /// It is not yet in `days`, since what leaves one account for another is no flow of both together.
    moved: BTreeMap<(NaiveDate, Option<Symbol>), Purse>,
}

/// Shares that were held from `since` with no price, and counted as a flow only on `date`.
#[derive(Clone, Debug)]
pub(super) struct Late {
    pub symbol: Symbol,
    pub since: NaiveDate,
    pub date: NaiveDate,
    pub value: Money,
}

impl Movements {
    fn on(&mut self, day: NaiveDate) -> &mut Movement {
        self.days.entry(day).or_default()
    }

    fn pay(&mut self, payment: Payment) {
        let movement = self.on(payment.date);
        match payment.way {
            Way::In => movement.paid_in.add(payment.money),
            Way::Out => movement.paid_out.add(payment.money),
        }
    }

    pub fn add_all(&mut self, other: &Self) {
        self.priced_late.extend_from_slice(&other.priced_late);
        for (day, more) in &other.days {
            let movement = self.on(*day);
            movement.change.add_all(&more.change);
            movement.paid_in.add_all(&more.paid_in);
            movement.paid_out.add_all(&more.paid_out);
            movement.earned.add_all(&more.earned);
        }
        for (key, worth) in &other.moved {
            self.moved.entry(key.clone()).or_default().add_all(worth);
        }
    }

    /// Once every account that is measured has been added.
    pub fn pay_for_what_moved(&mut self) {
        for ((day, _), worth) in mem::take(&mut self.moved) {
            worth.amounts().for_each(|money| self.pay(Payment::signed(day, money)));
        }
    }

    fn add_flows(&mut self, book: &Book) {
        book.flows.iter().for_each(|payment| self.pay(*payment));
        for &(day, money) in &book.cash_transferred {
            let paid = Payment::signed(day, money);
            self.pay(Payment { money: Money { amount: -paid.money.amount, ..money }, ..paid });
            self.moved.entry((day, None)).or_default().add(money);
        }
    }

    fn add_earnings(&mut self, book: &Book) {
        self.add_rises(book.income.steps().iter().map(|(day, sum)| (*day, sum)), Purse::add);
        self.add_rises(book.charges.steps().iter().map(|(day, sum)| (*day, sum)), Purse::subtract);
        for track in book.tracks.values() {
            let income = track.lots.steps().iter().map(|(day, lot)| (*day, &lot.income));
            self.add_rises(income, Purse::add);
        }
    }

    /// Counts each rise of a running total in what was earned on its day.
    fn add_rises<'b>(
        &mut self,
        totals: impl Iterator<Item = (NaiveDate, &'b Purse)>,
        count: fn(&mut Purse, Money),
    ) {
        let mut before = &Purse::default();
        for (day, total) in totals {
            if total != before {
                let rise = total.minus(before);
                rise.amounts().for_each(|money| count(&mut self.on(day).earned, money));
            }
            before = total;
        }
    }

    fn add_cash(&mut self, book: &Book) {
        let mut before = None;
        for (day, cash) in book.cash.steps() {
            let change = &mut self.on(*day).change;
            cash.iter().for_each(|cash| change.add_all(cash));
            before.into_iter().for_each(|cash| change.subtract_all(cash));
            before = cash.as_ref();
        }
    }

    /// Shares that were moved in with no price count neither as value nor as a flow until they
    /// have one, so that their first price is not taken for a gain.
    fn add_holding(&mut self, symbol: &Symbol, track: &Track, quotation: &Quotation) {
        let mut moves = track.moved.iter().peekable();
        let mut unpriced = Decimal::ZERO;
        let mut since = None;
        let mut before: Option<Money> = None;
        let mut last_day = NaiveDate::MIN;
        for (day, lot) in days_to_revalue(track, quotation) {
            let quote = quotation.on(day);
            if !unpriced.is_zero() {
                unpriced = unpriced.saturating_mul(track.split_between(last_day, day));
            }
            while let Some((_, quantity)) = moves.next_if(|(date, _)| *date <= day) {
                unpriced = unpriced.saturating_add(*quantity);
                since.get_or_insert(day);
            }
            let price = quote.value().map(|quote| quote.price);
            let worth = lot.worth(quote).value().copied();
            if let Some(price) = price.or(worth.map(|(_, quote)| quote.price))
                && !unpriced.is_zero()
                && let Some(&flow) = lot.at(unpriced, price).value()
            {
                self.moved.entry((day, Some(symbol.clone()))).or_default().add(flow);
                unpriced = Decimal::ZERO;
                if let Some(since) = since.filter(|since| *since < day) {
                    let symbol = symbol.clone();
                    self.priced_late.push(Late { symbol, since, date: day, value: flow });
                }
            }
            since = since.filter(|_| !unpriced.is_zero());

            let value = worth.map(|(value, _)| value);
            let change = &mut self.on(day).change;
            value.into_iter().for_each(|value| change.add(value));
            before.into_iter().for_each(|value| change.subtract(value));
            (before, last_day) = (value, day);
        }
    }
}

/// Those on which the lot changed, and while it is held, those that have a price.
fn days_to_revalue<'a>(
    track: &'a Track,
    quotation: &'a Quotation,
) -> impl Iterator<Item = (NaiveDate, &'a Lot)> {
    let ends = track.lots.days().skip(1).chain([NaiveDate::MAX]);
    track.lots.steps().iter().zip(ends).flat_map(move |((from, lot), end)| {
        let end = if lot.is_held() { end } else { *from };
        let priced = quotation.days(*from, end).filter(move |day| day > from && *day < end);
        iter::once(*from).chain(priced).map(move |day| (day, lot))
    })
}

#[derive(Default)]
struct Cache {
    movements: Keyed<String, Figure<Rc<Movements>>>,
}

impl View<'_> {
    /// Unavailable while any prices are loading.
    pub(super) fn movements(&self, book: &Book) -> Figure<Rc<Movements>> {
        self.lasting(
            |cache: &Cache| &cache.movements,
            book.account.clone(),
            || {
                // All are asked for before any is used, so that their files are loaded together.
                let quotations: Vec<_> =
                    book.tracks.keys().map(|it| self.quotation_of(it)).collect();
                let is_loading =
                    |it: &Rc<Quotation>| it.on(NaiveDate::MIN).caveats() == [Caveat::Loading];
                if quotations.iter().any(is_loading) {
                    return Figure::missing(Caveat::Loading);
                }
                let mut movements = Movements::default();
                movements.add_flows(book);
                movements.add_earnings(book);
                if book.basis == Basis::Everything {
                    movements.add_cash(book);
                }
                for ((symbol, track), quotation) in book.tracks.iter().zip(&quotations) {
                    movements.add_holding(symbol, track, quotation);
                }
                Figure::Comparable(Rc::new(movements))
            },
        )
    }
}
