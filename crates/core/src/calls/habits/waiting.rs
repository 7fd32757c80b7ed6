//! Waiting after a warning: what the shares held that day went on to make against the benchmark.
//!
//! Each share is followed until it was sold, the warning was answered, or today. Shares bought
//! meanwhile are another finding, and two warnings at once count a share once.

use std::{cmp::Reverse, collections::BTreeSet};

use chrono::NaiveDate;
use rust_decimal::Decimal;

use super::{Period, is_in, total_of_known, warnings::Warning};
use crate::{
    holdings::{book::Track, portfolio::Account, snapshot::Snapshot, valuation::sum},
    kernel::{Thing, View},
    theses::{thesis::Thesis, tripwire::Tripwire},
    value::{
        Money, Symbol,
        figure::{Caveat, Figure},
    },
};

/// Dividing by a split's ratio is not exact, and its error is no sale.
const PLACES: u32 = 12;

/// One holding, kept after a warning.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Wait {
    pub thesis: Thing<Thesis>,
    /// Nothing, where the thesis began to fail.
    pub tripwire: Option<Thing<Tripwire>>,
    pub symbol: Symbol,
    pub name: Option<String>,
    pub from: NaiveDate,
    pub until: NaiveDate,
    pub end: WaitEnd,
    /// On the first day.
    pub value: Figure<Money>,
    /// Against the benchmark. A cost is negative.
    pub gain: Figure<Money>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum WaitEnd {
    Sold,
    Answered,
    StillWaiting,
}

/// One finding of [`View::about_you`].
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Waiting {
    /// Those that mattered most first.
    pub all: Vec<Wait>,
    pub total: Figure<Money>,
}

impl Waiting {
    pub fn average_days(&self) -> Option<i64> {
        let days: i64 = self.all.iter().map(|wait| (wait.until - wait.from).num_days()).sum();
        let count = i64::try_from(self.all.len()).ok()?;
        (days + count / 2).checked_div(count)
    }
}

/// Some of what was held on the day of a warning.
struct Portion {
    value: Figure<Money>,
    /// Nothing, if it was kept to the end.
    sold_on: Option<NaiveDate>,
}

/// What an account would hold on `day`, in the shares of `from`, had none been transferred since.
fn kept_since(track: &Track, from: NaiveDate, day: NaiveDate) -> Option<Decimal> {
    let held = track.lots.on(day).map(|lot| lot.quantity.max(Decimal::ZERO)).unwrap_or_default();
    let mut kept = held.checked_div(track.split_between(from, day))?;
    for &(date, shares) in track.transferred.iter().filter(|(it, _)| from < *it && *it <= day) {
        kept = kept.checked_sub(shares.checked_div(track.split_between(from, date))?)?;
    }
    Some(kept)
}

impl View<'_> {
    /// After the warnings that arose in a period.
    pub(crate) fn waiting_after_warnings(&self, period: Period) -> Waiting {
        let mut all = Vec::new();
        for (symbol, warnings) in self.warnings_since(period.0).iter() {
            let mut counted_until = NaiveDate::MIN;
            for warning in warnings {
                let from = warning.from.max(counted_until);
                let Some(wait) = self.wait(symbol, warning, from) else { continue };
                counted_until = wait.until;
                if is_in(period, from) {
                    all.push(wait);
                }
            }
        }
        all.sort_by_key(|wait| Reverse(wait.gain.value().map(|gain| gain.amount.abs())));
        let gains: Vec<_> = all.iter().map(|wait| wait.gain.clone()).collect();
        Waiting { total: total_of_known(&gains, self.currency_of_habits()), all }
    }

    /// Nothing, if none was held at the end of `from`, or the warning was answered by then.
    fn wait(&self, symbol: &Symbol, warning: &Warning, from: NaiveDate) -> Option<Wait> {
        let last_day = Some(warning.answered_on.unwrap_or(self.today())).filter(|it| *it > from)?;
        let portions = self.portions(symbol, (from, last_day));
        let until = portions.iter().map(|portion| portion.sold_on.unwrap_or(last_day)).max()?;
        let end = if portions.iter().all(|portion| portion.sold_on.is_some()) {
            WaitEnd::Sold
        } else if warning.answered_on.is_some() {
            WaitEnd::Answered
        } else {
            WaitEnd::StillWaiting
        };
        let currency = self.currency_of_habits();
        let benchmark = self.benchmark(symbol, Some(&warning.thesis));
        let pair = self.beside_benchmark(symbol, &benchmark, self.today());
        let value = |portion: &Portion| {
            portion.value.clone().and_then(|value| self.exchanged(value, currency, from))
        };
        let gain = |portion: &Portion| {
            let to = portion.sold_on.unwrap_or(last_day);
            let gain = value(portion).and_then(|value| pair.between(value, from, to));
            self.gain_in(gain, currency, from).map(|gain| gain.money)
        };
        Some(Wait {
            thesis: warning.thesis.clone(),
            tripwire: warning.tripwire.clone(),
            symbol: symbol.clone(),
            name: self.name_of(symbol).map(String::from),
            from,
            until,
            end,
            value: sum(portions.iter().map(value), currency),
            gain: sum(portions.iter().map(gain), currency),
        })
    }

    /// In every account: by its transactions, or else by its statements.
    fn portions(&self, symbol: &Symbol, period: Period) -> Vec<Portion> {
        let mut portions = Vec::new();
        let mut tracks = Vec::new();
        for name in self.holding_accounts() {
            let book = self.book(name);
            let track = book.and_then(|book| book.tracks.get(symbol));
            let start = book.and_then(|book| book.first_day());
            let has_begun = start.is_some_and(|day| day <= period.0);
            if !has_begun && let Some(account) = self.account(name) {
                portions.extend(self.portion_stated(symbol, account, period));
            }
            // An account that was opened since matters if shares were moved to it.
            tracks.extend(track.filter(|it| has_begun || !it.transferred.is_empty()).zip(start));
        }
        portions.extend(self.portions_traded(symbol, &tracks, period));
        portions
    }

    /// A share counts as sold when all accounts together hold fewer than they have since `from`.
    /// Each track comes with the first day of its account.
    fn portions_traded(
        &self,
        symbol: &Symbol,
        tracks: &[(&Track, NaiveDate)],
        (from, to): Period,
    ) -> Vec<Portion> {
        let mut lots = tracks.iter().filter_map(|(track, _)| Some((track, track.lots.on(from)?)));
        let Some((first, lot)) = lots.find(|(_, lot)| lot.quantity > Decimal::ZERO) else {
            return Vec::new();
        };
        // In the shares of `from`. An account knows only the splits since it was opened.
        let held_on = |day| -> Option<Decimal> {
            tracks.iter().try_fold(Decimal::ZERO, |sum, &(track, start)| {
                let earlier = first.split_between(from, start);
                sum.checked_add(kept_since(track, from, day)?.checked_div(earlier)?)
            })
        };
        let price = self.quotation_of(symbol).on(from).and_then(|quote| {
            let old =
                self.is_old(&quote, from).then(|| Caveat::OldPrice(symbol.clone(), quote.date));
            Figure::Comparable(quote.price).qualified(old)
        });
        let portion = |quantity, sold_on| Portion {
            value: price.clone().and_then(|price| lot.at(quantity, price)),
            sold_on,
        };
        let changes = tracks.iter().flat_map(|(track, _)| track.lots.days_within(from, to));
        let Some(mut kept) = held_on(from).map(|held| held.round_dp(PLACES)) else {
            return Vec::new();
        };
        let mut portions = Vec::new();
        for day in changes.collect::<BTreeSet<_>>() {
            let left = held_on(day).map_or(kept, |left| left.round_dp(PLACES).max(Decimal::ZERO));
            if left < kept {
                portions.push(portion(kept - left, Some(day)));
                kept = left;
            }
            if kept.is_zero() {
                return portions;
            }
        }
        portions.push(portion(kept, None));
        portions
    }

    /// It counts as sold on the first complete statement that lacks it.
    fn portion_stated(
        &self,
        symbol: &Symbol,
        account: &Account,
        (from, to): Period,
    ) -> Option<Portion> {
        let held = account.between(NaiveDate::MIN, from).next_back()?;
        let holdings = self.valuation(&held).holdings.into_iter();
        let values: Vec<_> =
            holdings.filter(|it| it.position.symbol == *symbol).map(|it| it.value).collect();
        if values.is_empty() {
            return None;
        }
        let lacks_it = |later: &Thing<Snapshot>| {
            let mut positions = later.positions.iter();
            later.complete && positions.all(|it| self.names().of_position(it) != *symbol)
        };
        let old = (held.date < from).then(|| Caveat::OldPrice(symbol.clone(), held.date));
        Some(Portion {
            value: sum(values, held.currency).qualified(old),
            sold_on: account.between(from.succ_opt()?, to).find(lacks_it).map(|later| later.date),
        })
    }
}
