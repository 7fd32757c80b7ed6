//! Orders: the purchases and sales of a list of transactions, as the user meant them.
//!
//! A broker fills one order in several rows. There was one reason for them, so it is asked once.

use std::{cell::OnceCell, collections::BTreeMap};

use chrono::NaiveDate;
use foldhash::HashMap;
use rust_decimal::{Decimal, dec};

use super::{Reason, Trade};
use crate::{
    calls::decision::Rating,
    holdings::{
        book::Track,
        transaction::{Register, Transaction, TransactionKind},
    },
    kernel::View,
    value::{Currency, Digest, Money, Symbol},
};

/// A broker reinvests a dividend within this many days of paying it.
const REINVESTED_WITHIN_DAYS: i64 = 5;
/// A reinvestment can cost this much of its dividend, since its quantity is rounded.
const REINVESTED_AT_MOST: Decimal = dec!(1.02);

/// One day's purchases, or one day's sales, of one instrument in one account.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Order {
    pub account: String,
    pub symbol: Symbol,
    pub name: Option<String>,
    pub date: NaiveDate,
    pub rating: Rating,
    /// Negative for a sale.
    pub quantity: Decimal,
    /// The average over its rows, if each has one.
    pub price: Option<Money>,
    /// What was paid or received, after fees. It is never negative.
    pub amount: Money,
    pub transactions: Vec<Digest>,
    pub reason: Reason,
}

impl Order {
    pub fn is_purchase(&self) -> bool {
        self.rating.is_bullish() == Some(true)
    }

    /// The draft of the decision that would give its reason.
    pub fn trade(&self) -> Trade {
        Trade {
            account: self.account.clone(),
            symbol: self.symbol.clone(),
            rating: self.rating,
            quantity: Some(self.quantity),
            from: self.date,
            to: self.date,
            cites: self.transactions.clone(),
        }
    }
}

/// The rows of one order. There is at least one.
#[derive(Default)]
struct Fills<'r> {
    rows: Vec<(&'r Transaction, Digest)>,
    last_dividend: Option<&'r Transaction>,
}

impl Fills<'_> {
    fn sum(&self, figure: impl Fn(&Transaction) -> Option<Decimal>) -> Decimal {
        self.rows
            .iter()
            .filter_map(|(row, _)| figure(row))
            .fold(Decimal::ZERO, Decimal::saturating_add)
    }

    fn average_price(&self, currency: Currency) -> Option<Money> {
        let mut worth = Decimal::ZERO;
        for (row, _) in &self.rows {
            if row.price_currency.unwrap_or(row.currency) != currency {
                return None;
            }
            worth = worth.checked_add(row.price?.checked_mul(row.quantity?)?)?;
        }
        let (currency, units) = currency.major();
        let amount = worth.checked_div(self.sum(|row| row.quantity))?.checked_mul(units)?;
        Some(Money { amount, currency })
    }

    fn order(&self, account: &str, symbol: Symbol, track: Option<&Track>) -> Option<Order> {
        let (first, _) = self.rows.first()?;
        let amount = self.sum(|row| row.amount.filter(|_| row.currency == first.currency)).abs();
        let mut order = Order {
            account: account.into(),
            symbol,
            name: first.security.as_ref()?.name.clone().or_else(|| track?.name.clone()),
            date: first.date,
            rating: rating(first, track),
            quantity: self.sum(|row| row.quantity),
            price: self.average_price(first.price_currency.unwrap_or(first.currency)),
            amount: Money { amount, currency: first.currency },
            transactions: self.rows.iter().map(|(_, digest)| *digest).collect(),
            reason: Reason::Missing,
        };
        if self.last_dividend.is_some_and(|dividend| reinvests(&order, dividend)) {
            order.reason = Reason::Reinvestment;
        }
        Some(order)
    }
}

/// By what the book says was held, which takes in statements and the splits that no row books.
fn rating(row: &Transaction, track: Option<&Track>) -> Rating {
    let is_held_on = |day| {
        track.and_then(|track| track.lots.on(day)).is_some_and(|lot| lot.quantity > Decimal::ZERO)
    };
    match row.kind {
        TransactionKind::Purchase if row.date.pred_opt().is_some_and(is_held_on) => Rating::BuyMore,
        TransactionKind::Purchase => Rating::Buy,
        _ if is_held_on(row.date) => Rating::Trim,
        _ => Rating::Sell,
    }
}

fn reinvests(order: &Order, dividend: &Transaction) -> bool {
    let paid = dividend.amount.unwrap_or_default();
    order.is_purchase()
        && (order.date - dividend.date).num_days() <= REINVESTED_WITHIN_DAYS
        && order.amount.currency == dividend.currency
        && order.amount.amount <= paid.saturating_mul(REINVESTED_AT_MOST)
}

#[derive(Default)]
struct Cache {
    orders: OnceCell<Vec<Order>>,
}

impl View<'_> {
    /// Those of every account, oldest first, with only the reasons that their own rows give.
    pub(crate) fn bare_orders(&self) -> &[Order] {
        self.lasting_cache::<Cache>().orders.get_or_init(|| {
            let registers = self.registers().iter();
            let mut orders: Vec<_> = registers.flat_map(|rows| self.orders_in(rows)).collect();
            orders.sort_by_key(|order| order.date);
            orders
        })
    }

    fn orders_in(&self, register: &Register) -> Vec<Order> {
        let book = self.book(&register.account);
        let mut dividends: HashMap<Symbol, BTreeMap<NaiveDate, &Transaction>> = HashMap::default();
        let mut orders: BTreeMap<_, Fills> = BTreeMap::new();
        for (row, history) in register.uncancelled() {
            let Some(security) = &row.security else { continue };
            let symbol = self.symbol_of(security);
            match row.kind {
                TransactionKind::Purchase | TransactionKind::Sale => {
                    let fills = orders.entry((row.date, symbol, row.kind)).or_default();
                    fills.rows.push((row, history.shown().digest()));
                }
                TransactionKind::Dividend => {
                    dividends.entry(symbol).or_default().insert(row.date, row);
                }
                _ => {}
            }
        }
        let finish = |((date, symbol, _), fills): ((NaiveDate, Symbol, TransactionKind), Fills)| {
            let paid = dividends.get(&symbol).and_then(|paid| paid.range(..=date).next_back());
            let last_dividend = paid.map(|(_, dividend)| *dividend);
            let track = book.and_then(|book| book.tracks.get(&symbol));
            Fills { last_dividend, ..fills }.order(&register.account, symbol, track)
        };
        orders.into_iter().filter_map(finish).collect()
    }
}
