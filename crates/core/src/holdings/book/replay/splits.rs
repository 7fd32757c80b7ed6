//! Splits, each applied once: as the account's own rows book it, or else as it is known elsewhere.

use std::collections::{BTreeMap, BTreeSet};

use chrono::NaiveDate;
use rust_decimal::{Decimal, dec};

use super::{
    Replay,
    days::{Days, Row},
    moves::{self, Change},
};
use crate::{
    holdings::book::{
        Booked, Purse,
        bookings::{BookedSplit, Booking, days_apart},
    },
    kernel::View,
    market::split::{BOOKED_WITHIN, MISDATED_BY, distance},
    value::{Symbol, figure::Caveat, money::in_range},
};

/// A smaller change is a dividend paid in shares, for which nobody restates prices.
const SMALLEST: Decimal = dec!(1.2);

/// For each symbol, the days of its splits and their new shares for one old share.
pub(super) type Unbooked = BTreeMap<Symbol, Vec<(NaiveDate, Decimal)>>;

/// Rows that were booked late count on the day of their split, so that they leave alone the trades
/// that were made since. They never move past a statement, which saw the old shares.
pub(super) fn move_to_their_days(days: &mut Days, account: &str, booked: &Booked) {
    for (symbol, splits) in booked {
        for split in splits {
            let Some(&late) = split.booked_on.get(account) else { continue };
            let is_in_the_way = |(_, day): (_, &super::Day)| {
                day.statement.is_some() || day.changes.contains_key(symbol)
            };
            let starts_before = days.keys().next().is_some_and(|first| *first < split.day);
            if late <= split.day || !starts_before || days.range(split.day..late).any(is_in_the_way)
            {
                continue;
            }
            let Some(from) = days.get_mut(&late) else { continue };
            let is_of_it = |row: &mut Row| {
                row.symbol.as_ref() == Some(symbol) && moves::has_no_price(row.transaction)
            };
            let rows: Vec<_> = from.rows.extract_if(.., is_of_it).collect();
            let change = from.changes.remove_entry(symbol);
            let to = days.entry(split.day).or_default();
            to.rows.splice(..0, rows);
            to.changes.extend(change);
        }
    }
}

impl View<'_> {
    /// Those that are recorded, or `booked` in some account, and that none of `days` has a row for.
    pub(super) fn unbooked_splits(&self, days: &Days, booked: &Booked) -> Unbooked {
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
        let mut unbooked = Unbooked::new();
        for symbol in symbols {
            let own = own.get(&symbol).map_or(&[][..], Vec::as_slice);
            let elsewhere = booked.get(&symbol).into_iter().flatten();
            let elsewhere: Vec<_> = elsewhere.filter_map(|it| Some((it.day, it.ratio?))).collect();
            let known = self.splits_with(&symbol, &elsewhere);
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
            if let Some(stated) = change.ratio.filter(|_| change.added.is_zero()) {
                self.note_booking(symbol, (before, before), Some(stated), change);
                self.split_by(
                    symbol,
                    self.agreed(symbol).and_then(|it| it.ratio).unwrap_or(stated),
                );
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
        let stated = change.ratio.filter(|stated| is_new_for_old(*stated, ratio));
        if stated.is_none() && distance(ratio, Decimal::ONE) < SMALLEST {
            self.alter(symbol, |lot| lot.quantity = after);
            return true;
        }
        self.note_booking(symbol, (before.abs(), after.abs()), stated, change);
        self.split_into(symbol, after, ratio);
        true
    }

    /// Shares beyond what the split gives are of some that were held before the history starts.
    fn split_into(&mut self, symbol: &Symbol, after: Decimal, as_booked: Decimal) {
        let (ratio, is_guessed) =
            self.agreed(symbol).map_or((Some(as_booked), false), |it| (it.ratio, it.is_guessed));
        let explained = self.lot(symbol).after_split(ratio.unwrap_or(Decimal::ONE));
        let surplus = explained.map(|explained| after - explained).filter(|it| *it >= Decimal::ONE);
        self.alter(symbol, |lot| lot.quantity = after - surplus.unwrap_or_default());
        if let Some(surplus) = surplus {
            self.alter(symbol, |lot| lot.open(surplus, None));
            self.note_moved(symbol, surplus);
            self.doubt();
        }
        let Some(ratio) = ratio else {
            return self
                .book
                .doubts
                .push((self.day, Caveat::SplitUnknown(symbol.clone(), self.day)));
        };
        self.note_split(symbol, ratio);
        if is_guessed {
            self.book
                .doubts
                .push((self.day, Caveat::SplitGuessed(symbol.clone(), self.day, ratio)));
        }
    }

    fn note_booking(
        &mut self,
        symbol: &Symbol,
        (before, after): (Decimal, Decimal),
        stated: Option<Decimal>,
        change: Change,
    ) {
        let day = self.day;
        if let Some(source) = change.source {
            self.track(symbol).bookings.push(Booking { day, before, after, stated, source });
        }
    }

    /// The split that today's rows are of, by all accounts.
    fn agreed(&self, symbol: &Symbol) -> Option<&BookedSplit> {
        self.booked.get(symbol)?.iter().find(|split| {
            let booked_on = split.booked_on.get(&self.book.account);
            booked_on.is_some_and(|booked_on| [*booked_on, split.day].contains(&self.day))
        })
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

/// Some brokers word a ratio the other way round, and that of a bonus issue counts only what is added.
fn is_new_for_old(stated: Decimal, as_booked: Decimal) -> bool {
    stated.cmp(&Decimal::ONE) == as_booked.cmp(&Decimal::ONE)
        && stated.saturating_add(Decimal::ONE) != as_booked
}
