//! Which departure from one account is which arrival in another, and on what day both count.

use std::{collections::BTreeMap, ops::RangeInclusive};

use chrono::{NaiveDate, TimeDelta};
use rust_decimal::Decimal;

use super::Cargo;
use crate::{
    holdings::book::{Basis, Book, Track, Way, parcel::Parcels},
    value::{Currency, Money, Symbol},
};

/// The days from leaving one account to arriving in another. Either broker may book it first.
const DAYS_IN_TRANSIT: RangeInclusive<i64> = -7..=31;

/// One account's side of a transfer.
#[derive(Clone)]
pub(super) struct End {
    /// Its place among the books.
    pub account: usize,
    /// Of shares or of money.
    pub quantity: Decimal,
    pub booked_on: NaiveDate,
    pub counts_on: NaiveDate,
    /// Oldest first, if it was booked on several days.
    parts: Vec<End>,
}

impl End {
    /// Several of one account as one, on the day of the first.
    fn of_parts(parts: Vec<Self>) -> Option<Self> {
        let mut quantities = parts.iter().map(|part| part.quantity);
        let quantity = quantities.try_fold(Decimal::ZERO, Decimal::checked_add)?;
        let Self { account, booked_on, .. } = *parts.first()?;
        Some(Self { account, quantity, booked_on, counts_on: booked_on, parts })
    }

    pub fn days(&self) -> impl Iterator<Item = NaiveDate> {
        let own = self.parts.is_empty().then_some(self.booked_on);
        self.parts.iter().map(|part| part.booked_on).chain(own)
    }

    fn key(&self) -> (NaiveDate, usize, Decimal) {
        (self.booked_on, self.account, self.quantity)
    }

    /// Parts arrive with the first of them, and leave with the last.
    fn on_its_last_day(self) -> Self {
        let last = self.days().fold(self.booked_on, NaiveDate::max);
        Self { booked_on: last, counts_on: last, ..self }
    }
}

pub(super) struct Transfer {
    pub cargo: Cargo,
    pub from: End,
    pub to: End,
}

/// By day, account and size.
type Ends = BTreeMap<(NaiveDate, usize, Decimal), End>;

pub(super) fn are_close(earlier: NaiveDate, later: NaiveDate) -> bool {
    DAYS_IN_TRANSIT.contains(&(later - earlier).num_days())
}

pub(super) fn transfers_among(books: &[Book]) -> Vec<Transfer> {
    let mut transfers = Vec::new();
    let mut departures = shares(books, |track| &track.departures);
    for (symbol, mut arrivals) in shares(books, |track| &track.arrivals) {
        let mut departures = departures.remove(symbol).unwrap_or_default();
        let mut found = take_pairs(&mut departures, &mut arrivals, |left| left);
        // A fraction of a share may be sold on the way.
        found.extend(take_pairs(&mut departures, &mut arrivals, |left| left.trunc()));
        for (from, to) in found {
            transfers.push(Transfer { cargo: Cargo::Shares(symbol.clone()), from, to });
        }
    }
    if !transfers.is_empty() {
        transfers.extend(cash_beside(&transfers, books));
    }
    let dated = |transfer: Transfer| {
        if transfer.can_join_its_parts(books) {
            vec![transfer.on_one_day(books)]
        } else {
            transfer.part_by_part()
        }
    };
    transfers.into_iter().flat_map(dated).collect()
}

/// Those that moved whole, and then those that one of the brokers booked in parts. `arriving` gives
/// how many arrive of so many that left.
fn take_pairs(
    departures: &mut Ends,
    arrivals: &mut Ends,
    arriving: fn(Decimal) -> Decimal,
) -> Vec<(End, End)> {
    let fits = |from: &End, to: &End| arriving(from.quantity) == to.quantity;
    let mut found = pairs(departures.clone(), arrivals.clone(), fits);
    for (from, to) in &found {
        departures.remove(&from.key());
        arrivals.remove(&to.key());
    }
    let (earliest, latest) = DAYS_IN_TRANSIT.into_inner();
    departures.retain(|_, from| {
        let parts = take_parts(arrivals, from, (earliest, latest), |to| fits(from, to));
        let Some(to) = parts else { return true };
        found.push((from.clone(), to));
        false
    });
    arrivals.retain(|_, to| {
        let parts = take_parts(departures, to, (-latest, -earliest), |from| fits(from, to));
        let Some(from) = parts else { return true };
        found.push((from.on_its_last_day(), to.clone()));
        false
    });
    found
}

/// The earliest ends of one other account, within so many days of `whole`, that together fit it.
fn take_parts(
    ends: &mut Ends,
    whole: &End,
    (earliest, latest): (i64, i64),
    fits: impl Fn(&End) -> bool,
) -> Option<End> {
    let day = |days| whole.booked_on.checked_add_signed(TimeDelta::days(days));
    let (first, last) = (day(earliest)?, day(latest)?);
    let near = ends.range((first, 0, Decimal::MIN)..=(last, usize::MAX, Decimal::MAX));
    let mut by_account: BTreeMap<usize, Vec<End>> = BTreeMap::new();
    let sum = near.filter(|(_, end)| end.account != whole.account).find_map(|(_, end)| {
        let parts = by_account.entry(end.account).or_default();
        parts.push(end.clone());
        End::of_parts(parts.clone()).filter(&fits)
    })?;
    for part in &sum.parts {
        ends.remove(&part.key());
    }
    Some(sum)
}

/// Equal sums are often a coincidence, so only one that goes along with shares is a transfer.
fn cash_beside(shares: &[Transfer], books: &[Book]) -> Vec<Transfer> {
    let fits = |from: &End, to: &End| {
        let goes_along = |it: &Transfer| {
            (it.from.account, it.to.account) == (from.account, to.account)
                && are_close(it.from.booked_on, from.booked_on)
        };
        from.quantity == to.quantity && shares.iter().any(goes_along)
    };
    let mut transfers = Vec::new();
    let mut withdrawals = cash(books, Way::Out);
    for (currency, deposits) in cash(books, Way::In) {
        for (from, to) in pairs(withdrawals.remove(&currency).unwrap_or_default(), deposits, fits) {
            let cargo = Cargo::Cash(Money { amount: to.quantity, currency });
            transfers.push(Transfer { cargo, from, to });
        }
    }
    transfers
}

/// Each arrival, oldest first, is of the earliest departure that can have become it.
fn pairs(
    mut departures: Ends,
    arrivals: Ends,
    fits: impl Fn(&End, &End) -> bool,
) -> Vec<(End, End)> {
    let mut pairs = Vec::new();
    for to in arrivals.into_values() {
        let days_before = |from: &End| (to.booked_on - from.booked_on).num_days();
        while let Some(oldest) = departures.first_entry()
            && days_before(oldest.get()) > *DAYS_IN_TRANSIT.end()
        {
            oldest.remove();
        }
        let mut near =
            departures.iter().take_while(|(_, it)| are_close(it.booked_on, to.booked_on));
        let found = near.find(|(_, from)| from.account != to.account && fits(from, &to));
        if let Some(from) = found.map(|(key, _)| *key).and_then(|key| departures.remove(&key)) {
            pairs.push((from, to));
        }
    }
    pairs
}

fn add(ends: &mut Ends, account: usize, day: NaiveDate, quantity: Decimal) {
    let end = End { account, quantity, booked_on: day, counts_on: day, parts: Vec::new() };
    ends.insert(end.key(), end);
}

fn shares(books: &[Book], parcels: fn(&Track) -> &Parcels) -> BTreeMap<&Symbol, Ends> {
    let mut ends = BTreeMap::new();
    for (account, book) in books.iter().enumerate() {
        for (symbol, track) in &book.tracks {
            for (day, parcel) in parcels(track) {
                add(ends.entry(symbol).or_default(), account, *day, parcel.quantity);
            }
        }
    }
    ends
}

fn cash(books: &[Book], way: Way) -> BTreeMap<Currency, Ends> {
    let mut ends = BTreeMap::new();
    for (account, book) in books.iter().enumerate().filter(|(_, it)| it.basis == Basis::Everything)
    {
        for flow in book.flows.iter().filter(|it| it.way == way && !it.money.amount.is_zero()) {
            add(
                ends.entry(flow.money.currency).or_default(),
                account,
                flow.date,
                flow.money.amount,
            );
        }
    }
    ends
}

impl Transfer {
    fn track<'b>(&self, end: &End, books: &'b [Book]) -> Option<&'b Track> {
        match &self.cargo {
            Cargo::Shares(symbol) => books[end.account].tracks.get(symbol),
            Cargo::Cash(_) => None,
        }
    }

    /// Whether its rows of one side can all count on `day`. None is moved past a statement or a split.
    fn is_clear(&self, end: &End, day: NaiveDate, books: &[Book]) -> bool {
        let first = end.days().fold(day, NaiveDate::min);
        let last = end.days().fold(day, NaiveDate::max);
        let mut splits = self.track(end, books).into_iter().flat_map(|track| &track.splits);
        !books[end.account].statements.iter().any(|day| (first..last).contains(day))
            && !splits.any(|(day, _)| (first..=last).contains(day))
    }

    fn can_join_its_parts(&self, books: &[Book]) -> bool {
        let can_join = |end: &End| end.parts.is_empty() || self.is_clear(end, end.booked_on, books);
        can_join(&self.from) && can_join(&self.to)
    }

    /// Each keeps its own day, and takes its share of the cost.
    fn part_by_part(self) -> Vec<Self> {
        let Self { cargo, from, to } = self;
        let leaving = from
            .parts
            .iter()
            .map(|part| (part.clone(), End { quantity: part.quantity, ..to.clone() }));
        let arriving = to.parts.iter().map(|part| (from.clone(), part.clone()));
        leaving.chain(arriving).map(|(from, to)| Self { cargo: cargo.clone(), from, to }).collect()
    }

    /// It leaves on the day on which it arrives, or failing that arrives on the day on which it
    /// leaves. No row is moved to before its shares were there.
    fn on_one_day(mut self, books: &[Book]) -> Self {
        let (left, came) = (self.from.booked_on, self.to.booked_on);
        let has_enough = |track: &Track| {
            let first = self.from.days().fold(came, NaiveDate::min);
            let eve = first.pred_opt().and_then(|day| track.lots.on(day));
            eve.is_some_and(|lot| lot.quantity >= self.from.quantity)
        };
        let can_leave = left <= came || self.track(&self.from, books).is_none_or(has_enough);
        if can_leave && self.is_clear(&self.from, came, books) {
            self.from.counts_on = came;
        } else if left < came && self.is_clear(&self.to, left, books) {
            self.to.counts_on = left;
        }
        self
    }
}
