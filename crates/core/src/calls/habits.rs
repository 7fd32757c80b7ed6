//! What the user's trades and words say of their habits, in part after Odean (1998 and 1999).
//!
//! Each finding keeps the cases that it was worked out from, so that a page can show them. A
//! period chooses the cases by their own dates. What followed them is read up to today.

mod chasing;
mod disposition;
mod forecasts;
mod lessons;
mod paths;
mod reminder;
mod timing;
mod waiting;
mod warnings;

use chrono::NaiveDate;
use rust_decimal::Decimal;

pub use self::{
    chasing::Chasing,
    disposition::{Chances, Realised, WinnersAndLosers},
    forecasts::{Forecast, Forecasts},
    lessons::{Learned, Occasion},
    paths::Gain,
    reminder::Reminder,
    timing::{JudgedTrade, Split, Trades},
    waiting::{Wait, WaitEnd, Waiting},
};
use crate::{
    holdings::{book::folded, valuation::sum},
    kernel::View,
    value::{
        Currency, Money,
        figure::{Caveat, Figure},
    },
};

/// The first day and the last.
pub type Period = (NaiveDate, NaiveDate);

/// From [`View::habits`].
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Habits {
    /// What purchases made beyond the benchmark, in money.
    pub buying: Figure<Money>,
    /// What sales spared. It is negative if what was sold went on to beat the benchmark.
    pub selling: Figure<Money>,
    /// How many of each were measured.
    pub purchases: usize,
    pub sales: usize,
    /// The trades that are left out because a year of closes has not followed them.
    pub too_young: usize,
    /// Of the gains that could have been taken on days with a sale, the share that were.
    pub gains_realised: Figure<Decimal>,
    pub losses_realised: Figure<Decimal>,
}

impl View<'_> {
    /// Of one account or all, by the trades and closes up to `until`.
    pub fn habits(&self, account: Option<&str>, until: NaiveDate) -> Habits {
        let books = self.books_of(account);
        let currency = self.currency_of(&books);
        let trades = self.judge_trades(&books, currency, (NaiveDate::MIN, until), until);
        let Split { with: purchases, without: sales } =
            Split::by(trades, currency, |trade| trade.is_purchase);
        let disposition = self.disposition(&books, (NaiveDate::MIN, until));
        Habits {
            purchases: purchases.measured,
            sales: sales.measured,
            too_young: purchases.too_young + sales.too_young,
            buying: purchases.total,
            selling: sales.total,
            gains_realised: disposition.gains_realised,
            losses_realised: disposition.losses_realised,
        }
    }

    /// One account's own, or else the portfolio's.
    fn currency_of_habits(&self) -> Currency {
        self.currency_of(&self.books_of(None))
    }
}

fn is_in((from, to): Period, day: NaiveDate) -> bool {
    from <= day && day <= to
}

/// The sum of the amounts that are known, qualified by why the others are not.
fn total_of_known(amounts: &[Figure<Money>], currency: Currency) -> Figure<Money> {
    let caveats = folded(amounts.iter().flat_map(Figure::caveats).cloned());
    if caveats.contains(&Caveat::Loading) {
        return Figure::missing(Caveat::Loading);
    }
    let mut known = amounts.iter().filter_map(Figure::value).copied().peekable();
    if known.peek().is_some() {
        sum(known.map(Figure::Comparable), currency).qualified(caveats)
    } else {
        Figure::Unavailable(Figure::Comparable(()).qualified(caveats).caveats().to_vec())
    }
}
