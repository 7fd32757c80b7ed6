//! Why things are owned: each active thesis, how much rides on it, and how it has done.

use std::{cmp::Reverse, collections::BTreeSet};

use chrono::TimeDelta;
use rust_decimal::Decimal;

use crate::{
    kernel::{Thing, View},
    theses::{standing::ThesisStanding, thesis::Thesis, watchlist::Watched},
    value::{Symbol, figure::Figure},
};

/// As many as a line the size of a word can show.
const COURSE_STEPS: i64 = 30;

/// From [`View::reasons`].
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Reasons {
    /// The worst standing first, and then the largest.
    pub theses: Vec<Reason>,
    pub unexplained: Option<Unexplained>,
}

#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Reason {
    pub thesis: Thing<Thesis>,
    pub standing: ThesisStanding,
    /// Each instrument once, in the thesis's order.
    pub symbols: Vec<Symbol>,
    /// Its share of the portfolio. A holding under two theses counts in both. It is absent when
    /// none of it is held, or any of it has no weight.
    pub weight: Option<Decimal>,
    /// The return of equal amounts of its symbols since it started, less that of their indexes.
    /// A symbol with no prices is left out, and qualifies it.
    pub against_index: Figure<Decimal>,
    /// The same, at even steps from its start to today.
    pub course: Vec<Decimal>,
}

/// The holdings that have no thesis, and have not been said to need none.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Unexplained {
    /// Largest first.
    pub symbols: Vec<Symbol>,
    pub weight: Option<Decimal>,
}

impl View<'_> {
    pub fn reasons(&self) -> Reasons {
        let watchlist = self.watchlist();
        let mut theses: Vec<_> =
            self.theses_in_use().map(|thesis| self.reason(thesis, &watchlist)).collect();
        theses.sort_by_key(|reason| (reason.standing.rank, Reverse(reason.weight)));
        let lacking: Vec<_> = watchlist.iter().filter(|watched| watched.lacks_thesis()).collect();
        let unexplained = (!lacking.is_empty()).then(|| Unexplained {
            symbols: lacking.iter().map(|watched| watched.symbol.clone()).collect(),
            weight: weight_of(lacking.iter().copied()),
        });
        Reasons { theses, unexplained }
    }

    fn reason(&self, thesis: Thing<Thesis>, watchlist: &[Watched]) -> Reason {
        let mut seen = BTreeSet::new();
        let named = thesis.symbols.iter().map(|member| self.names().of(&member.symbol));
        let symbols: Vec<_> = named.filter(|symbol| seen.insert(symbol.clone())).collect();
        let weight = weight_of(watchlist.iter().filter(|watched| seen.contains(&watched.symbol)));
        let (against_index, course) = self.lead_and_course(&thesis);
        let standing = self.thesis_standing(&thesis);
        Reason { thesis, standing, symbols, weight, against_index, course }
    }

    /// Neither, for a thesis that has no symbols, has only just started or is in conflict.
    fn lead_and_course(&self, thesis: &Thing<Thesis>) -> (Figure<Decimal>, Vec<Decimal>) {
        let (from, to) = (thesis.start(), self.today());
        if thesis.symbols.is_empty() || from >= to || thesis.history.is_disputed() {
            return (Figure::Unavailable(Vec::new()), Vec::new());
        }
        let contents = self.basket_contents(thesis);
        let lead_at = |step| {
            let date = from + TimeDelta::days((to - from).num_days() * step / COURSE_STEPS);
            let day = contents.value()?.on(date)?;
            day.own.checked_sub(day.index)
        };
        let course = (0..=COURSE_STEPS).filter_map(lead_at).collect();
        (contents.map(|contents| contents.lead), course)
    }
}

fn weight_of<'w>(watched: impl Iterator<Item = &'w Watched>) -> Option<Decimal> {
    let mut shares = watched.filter(|watched| watched.stake.is_some()).map(Watched::share);
    let first = shares.next()??;
    shares.try_fold(first, |sum, share| sum.checked_add(share?))
}
