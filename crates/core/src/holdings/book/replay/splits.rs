//! Splits, each applied once: as the account's own rows book it, or else as it is known elsewhere.

use std::collections::{BTreeMap, BTreeSet};

use chrono::NaiveDate;
use rust_decimal::{Decimal, dec};

use super::{Replay, days::Days, moves::Change};
use crate::{
    holdings::book::{Book, Purse},
    kernel::View,
    market::split::{BOOKED_WITHIN, MISDATED_BY, SAME_RATIO, distance},
    value::{Symbol, figure::Caveat, money::in_range},
};

/// A smaller change is a dividend paid in shares, for which nobody restates prices.
const SMALLEST: Decimal = dec!(1.2);

/// For each symbol, the days of its splits and their new shares for one old share.
pub(in crate::holdings::book) type Booked = BTreeMap<Symbol, Vec<(NaiveDate, Decimal)>>;

pub(in crate::holdings::book) fn splits_in(books: &[Book]) -> Booked {
    let mut booked = Booked::new();
    for (symbol, track) in books.iter().flat_map(|book| &book.tracks) {
        if !track.splits.is_empty() {
            booked.entry(symbol.clone()).or_default().extend(&track.splits);
        }
    }
    booked
}

fn days_apart(one: NaiveDate, other: NaiveDate) -> i64 {
    (one - other).num_days().abs()
}

impl View<'_> {
    /// Those that are recorded, or `booked` in some account, and that none of `days` has a row for.
    pub(super) fn unbooked_splits(&self, days: &Days, booked: &Booked) -> Booked {
        let mut own: BTreeMap<Symbol, Vec<NaiveDate>> = BTreeMap::new();
        let mut symbols = BTreeSet::new();
        for (date, day) in days {
            symbols.extend(day.rows.iter().filter_map(|row| row.symbol.clone()));
            let positions = day.statement.iter().flat_map(|statement| &statement.positions);
            symbols.extend(positions.map(|position| self.names().of_position(position)));
            for (symbol, _) in day.changes.iter().filter(|(_, change)| change.is_split()) {
                own.entry(symbol.clone()).or_default().push(*date);
            }
        }
        let mut unbooked = Booked::new();
        for symbol in symbols {
            let own = own.get(&symbol).map_or(&[][..], Vec::as_slice);
            let known = self.splits_with(&symbol, booked.get(&symbol).map_or(&[], Vec::as_slice));
            for split in known {
                if own.iter().all(|day| days_apart(*day, split.date) > MISDATED_BY) {
                    unbooked.entry(symbol.clone()).or_default().push((split.date, split.ratio()));
                }
            }
        }
        unbooked
    }
}

impl Replay<'_> {
    pub(super) fn split_by(&mut self, symbol: &Symbol, ratio: Decimal) {
        let held = self.lot(symbol);
        match held.after_split(ratio) {
            Some(_) if !held.is_held() => self.note_split(symbol, ratio),
            Some(quantity) => {
                self.alter(symbol, |lot| lot.quantity = quantity);
                self.note_split(symbol, ratio);
            }
            None => self.book.caveats = vec![Caveat::Overflow],
        }
    }

    fn note_split(&mut self, symbol: &Symbol, ratio: Decimal) {
        let day = self.day;
        self.track(symbol).splits.push((day, ratio));
    }

    /// Whether the change was a split, or the booking of one that is applied on its own day.
    pub(super) fn take_as_split(&mut self, symbol: &Symbol, change: Change) -> bool {
        let before = self.lot(symbol).quantity;
        let after = before + change.net();
        if !change.is_split() {
            return self.books_a_known_split(symbol, change.net());
        }
        if change.net().is_zero() {
            if let Some(ratio) = change.ratio {
                self.split_by(symbol, ratio);
            }
            return true;
        }
        if before.is_zero() && change.is_called_a_split && change.removed.is_zero() {
            return self.spin_off(symbol, after);
        }
        let Some(ratio) = after.checked_div(before).filter(|ratio| *ratio > Decimal::ZERO) else {
            return false;
        };
        if in_range([after]).is_err() || (!change.is_called_a_split && change.removed != before) {
            return false;
        }
        self.alter(symbol, |lot| lot.quantity = after);
        if change.ratio.is_some() || distance(ratio, Decimal::ONE) >= SMALLEST {
            let announced =
                change.ratio.or(in_halves(before, after)).or(whole_ratio(before, after));
            self.note_split(symbol, announced.unwrap_or(ratio));
        }
        true
    }

    /// They cost nothing if a holding can have spun them off. Otherwise the history starts midway.
    fn spin_off(&mut self, symbol: &Symbol, quantity: Decimal) -> bool {
        let is_new = self.book.tracks.get(symbol).is_none_or(|track| track.lots.last().is_none());
        let is_spun_off = is_new && !self.held.is_empty();
        if is_spun_off {
            self.alter(symbol, |lot| lot.open(quantity, Some(Purse::default())));
        } else {
            self.doubt();
        }
        is_spun_off
    }

    /// Whether shares that come or go are just what a split of about that day adds.
    fn books_a_known_split(&self, symbol: &Symbol, net: Decimal) -> bool {
        let Some((track, splits)) = self.book.tracks.get(symbol).zip(self.unbooked.get(symbol))
        else {
            return false;
        };
        let is_booked = |&(day, ratio): &(NaiveDate, Decimal)| {
            let eve = day.min(self.day).pred_opt()?;
            let before = track.lots.on(eve).filter(|lot| lot.is_held())?;
            let added = before.after_split(ratio)? - before.quantity;
            Some(days_apart(day, self.day) <= BOOKED_WITHIN && (added - net).abs() < Decimal::ONE)
        };
        splits.iter().any(|split| is_booked(split) == Some(true))
    }
}

/// Three for two, two for one, five for two and so on, if the odd fraction was paid in cash.
fn in_halves(before: Decimal, after: Decimal) -> Option<Decimal> {
    let ratio = after.checked_div(before)?;
    let halves = ratio.checked_mul(Decimal::TWO)?.round() / Decimal::TWO;
    let paid_in_cash = before.checked_mul(halves)? - after;
    let fits = paid_in_cash.abs() < Decimal::ONE && distance(halves, ratio) <= SAME_RATIO;
    (halves > Decimal::ONE && fits).then_some(halves)
}

/// One new share for a whole number of old ones, if the odd fraction was paid in cash.
fn whole_ratio(before: Decimal, after: Decimal) -> Option<Decimal> {
    let most = before.checked_div(after)?.floor();
    let fewest = before.checked_div(after + Decimal::ONE)?;
    let is_only_fit = most >= Decimal::TWO && most > fewest && most - Decimal::ONE <= fewest;
    if is_only_fit && after.fract().is_zero() { Decimal::ONE.checked_div(most) } else { None }
}
