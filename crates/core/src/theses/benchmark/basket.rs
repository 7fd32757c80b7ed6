//! A thesis as one line: equal amounts of its symbols, bought on the day that it started.

use std::{collections::BTreeSet, sync::Arc};

use chrono::NaiveDate;
use rust_decimal::Decimal;

use super::{Life, Race};
use crate::{
    holdings::book::{folded, lacking},
    kernel::{Thing, View},
    market::prices::Closes,
    theses::thesis::Thesis,
    value::{
        Symbol,
        figure::{Caveat, Figure},
    },
};

#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Basket {
    /// Those of the thesis's symbols that can be set against their index.
    pub symbols: Vec<Symbol>,
    /// Oldest first.
    pub days: Vec<BasketDay>,
    /// The mean of their returns less their indexes'.
    pub lead: Decimal,
    /// The day of the last closes, where they stop before the thesis does.
    pub cut_short_on: Option<NaiveDate>,
}

/// Returns since the start.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct BasketDay {
    pub date: NaiveDate,
    pub own: Decimal,
    pub index: Decimal,
}

/// What a basket is worked out from, for any day.
pub(crate) struct Contents {
    life: Life,
    symbols: Vec<Symbol>,
    own: Vec<Arc<Closes>>,
    index: Vec<Arc<Closes>>,
    /// As [`Basket::lead`].
    pub lead: Decimal,
}

impl Contents {
    /// Nothing, after the last day that is measured.
    pub fn on(&self, date: NaiveDate) -> Option<BasketDay> {
        let Life { from, to, .. } = self.life;
        if date > to {
            return None;
        }
        let own = mean_return(&self.own, from, date)?;
        Some(BasketDay { date, own, index: mean_return(&self.index, from, date)? })
    }
}

impl View<'_> {
    /// Nothing, unless a symbol and its index both have closes from the start of the thesis.
    pub fn basket(&self, thesis: &Thing<Thesis>) -> Option<Basket> {
        let contents = self.basket_contents(thesis);
        let contents = contents.value()?;
        let Life { from, to, .. } = contents.life;
        let mut dates = BTreeSet::from([from]);
        for closes in &contents.own {
            dates.extend(closes.0.range(from..).map(|(day, _)| *day).filter(|day| *day <= to));
        }
        Some(Basket {
            symbols: contents.symbols.clone(),
            days: dates.into_iter().filter_map(|day| contents.on(day)).collect(),
            lead: contents.lead,
            cut_short_on: contents.life.cut_short.is_some().then_some(to),
        })
    }

    /// Each instrument counts once. One with no prices is left out, and qualifies the rest.
    pub(crate) fn basket_contents(&self, thesis: &Thing<Thesis>) -> Figure<Contents> {
        let mut seen = BTreeSet::new();
        let life = self.life_of(thesis);
        let mut races = self.races_over(thesis, &life);
        races.retain(|race| seen.insert(self.names().of(&race.symbol)));
        let caveats: Vec<_> = races.iter().flat_map(|race| race.alpha.caveats()).cloned().collect();
        races.retain(|race| race.alpha.value().is_some());
        match self.contents_of(&races, life) {
            Some(contents) if !caveats.contains(&Caveat::Loading) => {
                Figure::Comparable(contents).qualified(folded(caveats))
            }
            _ => lacking(caveats),
        }
    }

    fn contents_of(&self, races: &[Race], life: Life) -> Option<Contents> {
        let Life { from, to, .. } = life;
        let closes = |symbol| Some(self.closes_to_compare(symbol, from, to).value()?.1.clone());
        Some(Contents {
            life,
            symbols: races.iter().map(|race| race.symbol.clone()).collect(),
            own: races.iter().map(|race| closes(&race.symbol)).collect::<Option<_>>()?,
            index: races.iter().map(|race| closes(&race.benchmark)).collect::<Option<_>>()?,
            lead: mean(races.iter().map(|race| race.alpha.value().copied()))?,
        })
    }
}

/// A market that is shut on a day counts at its last close.
fn mean_return(all: &[Arc<Closes>], from: NaiveDate, to: NaiveDate) -> Option<Decimal> {
    mean(all.iter().map(|closes| {
        let growth = closes.on(to, i64::MAX)?.1.checked_div(closes.on(from, i64::MAX)?.1)?;
        growth.checked_sub(Decimal::ONE)
    }))
}

fn mean(mut values: impl ExactSizeIterator<Item = Option<Decimal>>) -> Option<Decimal> {
    let count = Decimal::from(values.len());
    values.try_fold(Decimal::ZERO, |sum, value| sum.checked_add(value?))?.checked_div(count)
}
