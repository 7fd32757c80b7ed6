//! Winners and losers: how often a gain was taken when it could have been, and how often a loss.

use std::{
    cmp::{Ordering, Reverse},
    collections::BTreeMap,
};

use chrono::NaiveDate;
use rust_decimal::{Decimal, dec};

use super::{Period, is_in};
use crate::{
    holdings::book::{Book, Lot, Purse, Track, folded},
    kernel::View,
    market::prices::Origin,
    value::{
        Money, Symbol,
        figure::{Caveat, Figure},
        statistics::MEANINGFUL_FROM,
    },
};

/// Two shares are about the same until one is this many times the other.
const CLEAR_RATIO: Decimal = dec!(1.2);

/// Gains, or losses, on days with a sale.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Chances {
    pub realised: usize,
    pub on_paper: usize,
}

impl Chances {
    pub fn all(self) -> usize {
        self.realised + self.on_paper
    }
}

/// One day's sales of one holding, after fees and against its average cost.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Realised {
    pub symbol: Symbol,
    pub name: Option<String>,
    pub date: NaiveDate,
    pub gain: Money,
}

/// One finding of [`View::about_you`].
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct WinnersAndLosers {
    pub gains: Chances,
    pub losses: Chances,
    /// Realised, as a share of realised and on paper.
    pub gains_realised: Figure<Decimal>,
    pub losses_realised: Figure<Decimal>,
    /// The latest first.
    pub sales: Vec<Realised>,
}

impl WinnersAndLosers {
    /// Of gains, and of losses.
    pub fn shares(&self) -> Option<(Decimal, Decimal)> {
        self.gains_realised.value().copied().zip(self.losses_realised.value().copied())
    }

    /// How many times the smaller share the larger is. Nothing, if the smaller is none.
    pub fn ratio(&self) -> Option<Decimal> {
        let (gains, losses) = self.shares()?;
        gains.max(losses).checked_div(gains.min(losses))
    }

    /// How readily winners are sold, against losers.
    pub fn leaning(&self) -> Option<Ordering> {
        let (gains, losses) = self.shares()?;
        let is_close = self.ratio().is_some_and(|ratio| ratio < CLEAR_RATIO);
        Some(if is_close { Ordering::Equal } else { gains.cmp(&losses) })
    }

    pub fn is_hint(&self) -> bool {
        self.sales.len() < MEANINGFUL_FROM
    }
}

#[derive(Default)]
struct Disposition {
    gains: Chances,
    losses: Chances,
    sales: Vec<Realised>,
    /// Why some holdings are neither.
    unpriced: BTreeMap<Symbol, Vec<Caveat>>,
    has_closes: bool,
}

impl Disposition {
    fn of(&mut self, gain: Decimal) -> Option<&mut Chances> {
        let chances = if gain > Decimal::ZERO { &mut self.gains } else { &mut self.losses };
        (!gain.is_zero()).then_some(chances)
    }

    fn share(&self, chances: Chances) -> Figure<Decimal> {
        let share = Decimal::from(chances.realised).checked_div(chances.all().into());
        let reasons = folded(self.unpriced.values().flatten().cloned());
        let is_blind = !self.has_closes || reasons.contains(&Caveat::Loading);
        match Figure::Comparable(()).qualified(reasons) {
            Figure::Qualified((), reasons) if is_blind => Figure::Unavailable(reasons),
            priced => priced.and_then(|()| Figure::or_missing(share, Caveat::NoTrades)),
        }
    }
}

impl View<'_> {
    /// By the days of a period on which something was sold.
    pub(crate) fn winners_and_losers(&self, period: Period) -> WinnersAndLosers {
        self.disposition(&self.books_of(None), period)
    }

    pub(super) fn disposition(&self, books: &[&Book], period: Period) -> WinnersAndLosers {
        let mut counted = self.count_chances(books, period);
        counted.sales.sort_by_key(|sale| Reverse(sale.date));
        WinnersAndLosers {
            gains: counted.gains,
            losses: counted.losses,
            gains_realised: counted.share(counted.gains),
            losses_realised: counted.share(counted.losses),
            sales: counted.sales,
        }
    }

    /// The accounts count as one portfolio, and an instrument that several hold as one holding.
    fn count_chances(&self, books: &[&Book], period: Period) -> Disposition {
        let mut tracks: BTreeMap<&Symbol, Vec<&Track>> = BTreeMap::new();
        for (symbol, track) in books.iter().flat_map(|book| &book.tracks) {
            tracks.entry(symbol).or_default().push(track);
        }
        let deals = tracks.values().flatten().flat_map(|track| &track.deals);
        let sales = deals.filter(|deal| deal.quantity < Decimal::ZERO && is_in(period, deal.date));
        let mut days: Vec<_> = sales.map(|sale| sale.date).collect();
        days.sort();
        days.dedup();
        let mut holdings = vec![0_usize; days.len()];
        for tracks in tracks.values() {
            let held = held_in_all(tracks, &days);
            held.chunk_by(Held::is_same_day).for_each(|held| holdings[held[0].place] += 1);
        }
        let mut disposition = Disposition::default();
        for (symbol, tracks) in &tracks {
            let held = held_in_all(tracks, &days);
            for held in held.chunk_by(Held::is_same_day).filter(|it| holdings[it[0].place] >= 2) {
                self.count_chance(symbol, held, days[held[0].place], &mut disposition);
            }
        }
        disposition
    }

    /// `held` has each account's part of one holding, and is not empty.
    fn count_chance(
        &self,
        symbol: &Symbol,
        held: &[Held],
        day: NaiveDate,
        disposition: &mut Disposition,
    ) {
        let is_sold = held.iter().any(|held| held.is_sold_on(day));
        let mut gain = Figure::Comparable(Purse::default());
        for held in held.iter().filter(|held| !is_sold || held.is_sold_on(day)) {
            let part = if is_sold {
                Figure::Comparable(held.realised_on(day))
            } else {
                self.paper_gain(symbol, held, day)
            };
            gain = gain.zip(part).map(|(mut sum, part)| {
                sum.add_all(&part);
                sum
            });
        }
        let Held { track, lot, .. } = held[0];
        let Some(currency) = lot.paid_in().or(track.deals.first().map(|it| it.gross.currency))
        else {
            return;
        };
        match gain.and_then(|gain| self.purse_in(&gain, currency, day)) {
            Figure::Unavailable(reasons) => {
                disposition.unpriced.entry(symbol.clone()).or_insert(reasons);
            }
            gain => {
                let Some(&gain) = gain.value() else { return };
                disposition.has_closes |= !is_sold;
                let Some(chances) = disposition.of(gain.amount) else { return };
                if is_sold {
                    chances.realised += 1;
                    let (symbol, name) = (symbol.clone(), self.name_of(symbol).map(String::from));
                    disposition.sales.push(Realised { symbol, name, date: day, gain });
                } else {
                    chances.on_paper += 1;
                }
            }
        }
    }

    fn paper_gain(&self, symbol: &Symbol, held: &Held, day: NaiveDate) -> Figure<Purse> {
        let Held { track, lot, .. } = held;
        let value = self.quotation_of(symbol).on(day).and_then(|quote| {
            if quote.origin == Origin::Own || self.is_old(&quote, day) {
                return Figure::missing(Caveat::NoPrices(symbol.clone(), day, day));
            }
            let split = day.pred_opt().map_or(Decimal::ONE, |eve| track.split_between(eve, day));
            lot.at(lot.quantity.saturating_mul(split), quote.price)
        });
        value.map(|value| {
            let mut gain = Purse::from(value);
            lot.cost.iter().for_each(|cost| gain.subtract_all(cost));
            gain
        })
    }
}

/// What one account held of an instrument at the start of a day with a sale.
#[derive(Clone, Copy)]
struct Held<'t> {
    /// Of the day, among those with a sale.
    place: usize,
    track: &'t Track,
    lot: &'t Lot,
}

impl Held<'_> {
    fn is_same_day(&self, other: &Self) -> bool {
        self.place == other.place
    }

    fn is_sold_on(&self, day: NaiveDate) -> bool {
        let deals = &self.track.deals;
        let later = &deals[deals.partition_point(|deal| deal.date < day)..];
        later.iter().take_while(|deal| deal.date == day).any(|deal| deal.quantity < Decimal::ZERO)
    }

    fn realised_on(&self, day: NaiveDate) -> Purse {
        let after = self.track.lots.on(day).map(|it| &it.realised);
        after.unwrap_or(&Purse::default()).minus(&self.lot.realised)
    }
}

/// In the order of `days`.
fn held_in_all<'t>(tracks: &[&'t Track], days: &'t [NaiveDate]) -> Vec<Held<'t>> {
    let mut all = Vec::new();
    for &track in tracks {
        all.extend(held_at_start(track, days).map(|(place, lot)| Held { place, track, lot }));
    }
    all.sort_by_key(|held| held.place);
    all
}

/// The places in `days` at whose start some of it was owned at a known cost, with what that was.
fn held_at_start<'t>(
    track: &'t Track,
    days: &'t [NaiveDate],
) -> impl Iterator<Item = (usize, &'t Lot)> {
    let after = move |day: NaiveDate| days.partition_point(|sale| *sale <= day);
    let ends = track.lots.days().skip(1).chain([NaiveDate::MAX]);
    let steps = track.lots.steps().iter().zip(ends);
    steps.filter(|((_, lot), _)| lot.quantity > Decimal::ZERO && lot.cost.is_some()).flat_map(
        move |((from, lot), end)| (after(*from)..after(end)).map(move |place| (place, lot)),
    )
}
