//! Splits, each applied once: as the account's own rows book it, or else as it is known elsewhere.

use std::collections::{BTreeMap, BTreeSet};

use chrono::NaiveDate;
use rust_decimal::Decimal;

use super::{
    Replay,
    days::{Days, Row},
    moves::{self, Change},
};
use crate::{
    holdings::{
        book::{
            Booked, Purse,
            bookings::{BookedSplit, Booking, days_apart, is_just_before},
        },
        transaction::{Register, TransactionKind},
    },
    kernel::View,
    market::split::{BOOKED_WITHIN, MISDATED_BY},
    value::{Symbol, figure::Caveat, money::in_range},
};

/// The rows of one split in one account are at most a long weekend apart.
const PARTS_WITHIN: i64 = 4;

/// For each symbol, the days of its splits and their new shares for one old share.
pub(super) type Unbooked = BTreeMap<Symbol, Vec<(NaiveDate, Decimal)>>;

/// Rows count on the day of their split, so that they leave alone the trades made in between.
pub(super) fn move_to_their_days(days: &mut Days, account: &str, booked: &Booked) {
    for (symbol, splits) in booked {
        for &(from, to) in splits.iter().filter_map(|split| split.days.get(account)) {
            if days.get(&to).is_none_or(|day| !day.changes.contains_key(symbol)) {
                move_change(days, symbol, from, to);
            }
        }
    }
}

/// Some brokers book one split over several days: the old shares out and later the new ones in, or
/// the fraction after the whole shares.
pub(super) fn join_parts(days: &mut Days) {
    let mut begun: BTreeMap<&Symbol, (NaiveDate, Change)> = BTreeMap::new();
    let mut moves = Vec::new();
    for (&date, day) in days.iter() {
        let is_part = |change: &Change| change.is_called_a_split && !change.net().is_zero();
        for (symbol, change) in day.changes.iter().filter(|(_, change)| is_part(change)) {
            match begun.get(symbol).filter(|(first, _)| days_apart(*first, date) <= PARTS_WITHIN) {
                Some(&(first, earlier)) if earlier.added.is_zero() && change.removed.is_zero() => {
                    moves.push((symbol.clone(), first, date));
                    begun.insert(symbol, (date, *change));
                }
                Some(&(first, _)) => moves.push((symbol.clone(), date, first)),
                None => _ = begun.insert(symbol, (date, *change)),
            }
        }
    }
    for (symbol, from, to) in moves {
        move_change(days, &symbol, from, to);
    }
}

pub(super) fn is_booked_just_after(register: &Register, day: NaiveDate) -> bool {
    let mut rows = register.transactions.iter();
    rows.any(|row| row.kind == TransactionKind::Split && is_just_before(day, row.date))
}

fn move_change(days: &mut Days, symbol: &Symbol, from: NaiveDate, to: NaiveDate) {
    let Some(from) = days.get_mut(&from) else { return };
    let is_of_it =
        |row: &mut Row| row.symbol.as_ref() == Some(symbol) && moves::has_no_price(row.transaction);
    let rows: Vec<_> = from.rows.extract_if(.., is_of_it).collect();
    let Some(change) = from.changes.remove(symbol) else { return };
    let to = days.entry(to).or_default();
    to.rows.splice(..0, rows);
    to.changes.entry(symbol.clone()).or_default().join(change);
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
            let elsewhere: Vec<_> = elsewhere.map(|it| (it.day, it.ratio)).collect();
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
        let stated = change.ratio.filter(|_| change.added.is_zero());
        if change.net().is_zero() {
            if let Some(stated) = stated {
                self.note_booking(symbol, change);
                let agreed = self.agreed(symbol).map(|split| split.ratio);
                self.split_by(symbol, agreed.unwrap_or(stated));
            }
            return true;
        }
        if in_range([after]).is_err() || (!change.is_called_a_split && change.removed != before) {
            return false;
        }
        self.note_booking(symbol, change);
        if before.is_zero() {
            return change.removed.is_zero() && self.spin_off(symbol, after);
        }
        let agreed = self.agreed(symbol).cloned();
        if after.is_zero() {
            return agreed.is_some_and(|split| self.cash_out(symbol, split.ratio));
        }
        if after.is_sign_negative() != before.is_sign_negative() {
            return false;
        }
        match agreed {
            Some(split) => self.split_into(symbol, after, &split),
            None => self.alter(symbol, |lot| lot.quantity = after),
        }
        true
    }

    /// Less than one new share is all paid in cash, which has a row of its own.
    fn cash_out(&mut self, symbol: &Symbol, ratio: Decimal) -> bool {
        let held = self.lot(symbol);
        let is_a_fraction = held.after_split(ratio).is_some_and(|left| left.abs() < Decimal::ONE);
        if is_a_fraction {
            self.alter(symbol, |lot| lot.realise(-held.quantity, &Purse::default()));
            self.note_split(symbol, ratio);
        }
        is_a_fraction
    }

    /// Shares beyond what the split gives are of some that were held before the history starts.
    fn split_into(&mut self, symbol: &Symbol, after: Decimal, split: &BookedSplit) {
        let explained = self.lot(symbol).after_split(split.ratio);
        let surplus = explained.map(|explained| after - explained).filter(|it| *it >= Decimal::ONE);
        self.alter(symbol, |lot| lot.quantity = after - surplus.unwrap_or_default());
        if let Some(surplus) = surplus {
            self.alter(symbol, |lot| lot.open(surplus, None));
            self.note_moved(symbol, surplus);
            self.doubt();
        }
        self.note_split(symbol, split.ratio);
        self.book.doubts.extend(split.doubt(symbol).map(|doubt| (self.day, doubt)));
    }

    fn note_booking(&mut self, symbol: &Symbol, change: Change) {
        let Change { added, removed, ratio: stated, source, .. } = change;
        let day = self.day;
        if let Some(source) = source {
            self.track(symbol).bookings.push(Booking { day, added, removed, stated, source });
        }
    }

    /// The split that today's rows are of, by all accounts.
    fn agreed(&self, symbol: &Symbol) -> Option<&BookedSplit> {
        self.booked.get(symbol)?.iter().find(|split| {
            let days = split.days.get(&self.book.account);
            days.is_some_and(|(booked, counted)| [booked, counted].contains(&&self.day))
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
