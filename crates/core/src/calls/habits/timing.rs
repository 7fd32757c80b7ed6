//! Buying and selling: what each trade made or missed against the benchmark, over the next year.

use std::{cmp::Reverse, collections::BTreeMap, sync::Arc};

use chrono::NaiveDate;
use foldhash::HashMap;
use rust_decimal::Decimal;

use super::{Gain, Period, is_in, total_of_known};
use crate::{
    calls::trade::{Order, Reason},
    holdings::book::{Book, Track},
    kernel::{View, Voice, recall::Keyed},
    value::{
        Currency, Digest, Money, Symbol,
        figure::{Caveat, Figure},
        statistics::MEANINGFUL_FROM,
    },
};

/// One day's purchases, or one day's sales, of one instrument in one account.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct JudgedTrade {
    pub symbol: Symbol,
    pub name: Option<String>,
    pub date: NaiveDate,
    pub is_purchase: bool,
    /// Quantity × price.
    pub amount: Money,
    /// Its first transaction.
    pub record: Option<Digest>,
    /// Whether the user wrote a reason before making it.
    pub had_reason: bool,
    /// A sale gains when what was sold falls behind. Nothing, until a year of closes has followed.
    pub gain: Option<Figure<Gain>>,
    /// Up to today, for a purchase under a warning whose year is not complete.
    pub so_far: Option<Gain>,
}

impl JudgedTrade {
    pub fn measured(&self) -> Option<&Gain> {
        self.gain.as_ref()?.value()
    }
}

/// Some trades, and what they made together.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Trades {
    /// Those that mattered most first, and those that are not measured last. Several findings list
    /// every trade, so each is shared.
    pub all: Vec<Arc<JudgedTrade>>,
    pub total: Figure<Money>,
    pub measured: usize,
    pub too_young: usize,
    /// The sum of those that have a gain so far. It is no part of the total.
    pub so_far: Option<Money>,
}

impl Trades {
    pub(super) fn of(mut all: Vec<Arc<JudgedTrade>>, currency: Currency) -> Self {
        all.sort_by_key(|it| Reverse((it.measured().map(|gain| gain.money.amount.abs()), it.date)));
        let gains = all.iter().filter_map(|trade| trade.gain.clone());
        let amounts: Vec<_> = gains.map(|gain| gain.map(|gain| gain.money)).collect();
        let too_young = all.len() - amounts.len();
        let young = (too_young > 0).then_some(Caveat::TradesLeftOut(too_young));
        let total = if amounts.is_empty() {
            Figure::missing(young.unwrap_or(Caveat::NoTrades))
        } else {
            total_of_known(&amounts, currency).qualified(young)
        };
        let measured = all.iter().filter_map(|trade| trade.measured()).count();
        let so_far = all.iter().filter_map(|trade| Some(trade.so_far?.money.amount));
        let so_far =
            so_far.reduce(Decimal::saturating_add).map(|amount| Money { amount, currency });
        Self { all, total, measured, too_young, so_far }
    }

    /// How many of those that are measured gained.
    pub fn ahead(&self) -> usize {
        let gains = self.all.iter().filter_map(|trade| trade.measured());
        gains.filter(|gain| gain.money.amount > Decimal::ZERO).count()
    }
}

/// Trades with some mark, such as being a purchase, and those without it.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Split {
    pub with: Trades,
    pub without: Trades,
}

impl Split {
    pub(super) fn by(
        trades: Vec<Arc<JudgedTrade>>,
        currency: Currency,
        has_mark: impl Fn(&JudgedTrade) -> bool,
    ) -> Self {
        let (with, without) = trades.into_iter().partition(|trade| has_mark(trade));
        Self { with: Trades::of(with, currency), without: Trades::of(without, currency) }
    }

    /// Whether either side has too few trades to say that the two differ by habit.
    pub fn is_hint(&self) -> bool {
        self.with.measured.min(self.without.measured) < MEANINGFUL_FROM
    }
}

/// Quantity × price of the deals of a period, by day, side and currency. A broker fills one
/// order in several rows, and those are one case and not several.
fn amounts_traded(track: &Track, period: Period) -> BTreeMap<(NaiveDate, bool, Currency), Decimal> {
    let mut amounts: BTreeMap<_, Decimal> = BTreeMap::new();
    for deal in track.deals.iter().filter(|deal| is_in(period, deal.date)) {
        let key = (deal.date, deal.quantity > Decimal::ZERO, deal.gross.currency);
        let sum = amounts.entry(key).or_default();
        *sum = sum.saturating_add(deal.gross.amount);
    }
    amounts
}

#[derive(Default)]
struct Cache {
    trades: Keyed<Period, Vec<Arc<JudgedTrade>>>,
}

impl View<'_> {
    /// The purchases of a period, and its sales.
    pub(crate) fn buying_and_selling(&self, period: Period) -> Split {
        Split::by(self.trades_in(period), self.currency_of_habits(), |trade| trade.is_purchase)
    }

    /// The trades of a period that had a reason written beforehand, and the rest.
    pub(crate) fn with_and_without_reasons(&self, period: Period) -> Split {
        Split::by(self.trades_in(period), self.currency_of_habits(), |trade| trade.had_reason)
    }

    pub(super) fn trades_in(&self, (from, to): Period) -> Vec<Arc<JudgedTrade>> {
        let period = (from, to.min(self.today()));
        self.once_loaded(&self.cache::<Cache>().trades, period, || {
            let books = self.books_of(None);
            self.judge_trades(&books, self.currency_of(&books), period, self.today())
        })
    }

    /// Those of a period, by the closes up to `until`.
    pub(super) fn judge_trades(
        &self,
        books: &[&Book],
        currency: Currency,
        period: Period,
        until: NaiveDate,
    ) -> Vec<Arc<JudgedTrade>> {
        let orders: HashMap<_, _> = (self.orders().iter())
            .filter(|order| is_in(period, order.date))
            .map(|it| ((&it.account, &it.symbol, it.date, it.is_purchase()), it))
            .collect();
        let mut trades = Vec::new();
        for book in books {
            for (symbol, track) in &book.tracks {
                let traded = amounts_traded(track, period);
                if traded.is_empty() {
                    continue;
                }
                let pair = self.beside_benchmark(symbol, &self.benchmark(symbol, None), until);
                for ((date, is_purchase, paid_in), amount) in traded {
                    let order = orders.get(&(&book.account, symbol, date, is_purchase));
                    let signed = if is_purchase { amount } else { -amount };
                    let gain = pair.year_after(Money { amount: signed, currency: paid_in }, date);
                    trades.push(Arc::new(JudgedTrade {
                        symbol: symbol.clone(),
                        name: self.name_of(symbol).map(String::from),
                        date,
                        is_purchase,
                        amount: Money { amount, currency: paid_in },
                        record: order.and_then(|order| order.transactions.first().copied()),
                        had_reason: order.is_some_and(|order| self.had_reason(order)),
                        gain: gain.map(|gain| self.gain_in(gain, currency, date)),
                        so_far: None,
                    }));
                }
            }
        }
        trades
    }

    /// It goes by when the reason became the user's word, whatever day the decision claims. On the
    /// day of the trade, it must have reached the journal before the trade did.
    fn had_reason(&self, order: &Order) -> bool {
        let Reason::Decision(decision) = &order.reason else { return false };
        let line = decision.history.line();
        let Some(first) = line.iter().find(|entry| entry.voice == Voice::User) else {
            return false;
        };
        let written = self.first_seen(first);
        let row = order.transactions.first().and_then(|row| self.history(*row));
        let came_first = row.is_none_or(|row| written <= row.first().seen);
        let day = written.date_naive();
        let is_beforehand = day < order.date || (day == order.date && came_first);
        is_beforehand && !decision.afterwards && !decision.routine
    }
}
