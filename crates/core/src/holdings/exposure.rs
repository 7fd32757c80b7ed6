//! What the portfolio owns once its funds are opened up, how concentrated that is, and how it moved.

mod naming;

use std::{cmp::Reverse, collections::BTreeMap};

use chrono::NaiveDate;
use rust_decimal::Decimal;

use crate::value::{
    Digest, Symbol,
    figure::{Caveat, Figure},
    sector,
};

const TOP: usize = 10;

/// All weights are fractions of the whole portfolio.
#[derive(Clone, Debug, PartialEq)]
pub struct Exposure {
    /// Largest first.
    pub companies: Vec<Company>,
    /// Largest first. Companies with no sector are in `no_sector`.
    pub sectors: Vec<(String, Decimal)>,
    pub no_sector: Decimal,
    pub cash: Decimal,
    /// What could not be opened or identified, largest first.
    pub unknown: Vec<(Symbol, Decimal)>,
    /// The snapshots and holdings files that were used.
    pub sources: Vec<Digest>,
    /// The dates of the oldest of each.
    pub oldest_snapshot: NaiveDate,
    pub oldest_holdings: Option<NaiveDate>,
}

/// All its share classes together, under the symbol of one.
#[derive(Clone, Debug, PartialEq)]
pub struct Company {
    pub symbol: Symbol,
    pub name: Option<String>,
    pub sector: Option<String>,
    pub weight: Decimal,
    /// Each position through which it is owned; itself, where it is held directly.
    pub through: BTreeMap<Symbol, Decimal>,
}

/// The Herfindahl-Hirschman index: the sum of squared percentages, up to 10,000.
pub fn hhi(weights: impl IntoIterator<Item = Decimal>) -> Option<Decimal> {
    let mut sum = Decimal::ZERO;
    for weight in weights {
        let percent = weight.checked_mul(Decimal::ONE_HUNDRED)?;
        sum = sum.checked_add(percent.checked_mul(percent)?)?;
    }
    Some(sum)
}

impl Exposure {
    pub fn unknown_share(&self) -> Decimal {
        self.unknown.iter().map(|(_, weight)| weight).sum()
    }

    pub fn coverage(&self) -> Decimal {
        Decimal::ONE - self.unknown_share()
    }

    /// What is unknown may add to any company, so a figure over companies is then a floor.
    fn at_least(&self, figure: Option<Decimal>) -> Figure<Decimal> {
        let figure = figure.filter(|_| !self.companies.is_empty());
        Figure::or_missing(figure, Caveat::NoCompanies)
            .qualified((!self.unknown.is_empty()).then_some(Caveat::PartlyUnknown))
    }

    pub fn top_ten(&self) -> Figure<Decimal> {
        self.at_least(Some(self.companies.iter().take(TOP).map(|company| company.weight).sum()))
    }

    pub fn hhi(&self) -> Figure<Decimal> {
        self.at_least(hhi(self.companies.iter().map(|company| company.weight)))
    }

    /// The weight under a symbol, even where it is not known to be a company.
    pub fn of_company(&self, symbol: &Symbol) -> Decimal {
        let of_other_class = || self.spelled_as(self.listed_as(&self.issuers(), symbol, None)?);
        self.spelled_as(symbol).or_else(of_other_class).map_or(Decimal::ZERO, |(_, weight)| weight)
    }

    fn spelled_as(&self, symbol: &Symbol) -> Option<(&Symbol, Decimal)> {
        let spelling = symbol.spelling();
        let unknown = self.unknown.iter().map(|(held, weight)| (held, *weight));
        self.company_weights().chain(unknown).find(|(held, _)| held.spelling() == spelling)
    }

    fn company_weights(&self) -> impl Iterator<Item = (&Symbol, Decimal)> {
        self.companies.iter().map(|company| (&company.symbol, company.weight))
    }

    pub fn of_sector(&self, name: &str) -> Decimal {
        let name = sector::usual(name);
        self.sectors
            .iter()
            .find(|(sector, _)| sector.eq_ignore_ascii_case(&name))
            .map(|(_, weight)| *weight)
            .unwrap_or_default()
    }
}

/// One exposure less an earlier one.
#[derive(Clone, Debug, PartialEq)]
pub struct Shift {
    /// The largest move first.
    pub companies: Vec<(Symbol, Decimal)>,
    pub sectors: Vec<(String, Decimal)>,
    pub top_ten: Figure<Decimal>,
    pub hhi: Figure<Decimal>,
    pub coverage: Decimal,
}

fn moves<K: Ord>(
    old: impl Iterator<Item = (K, Decimal)>,
    new: impl Iterator<Item = (K, Decimal)>,
) -> Vec<(K, Decimal)> {
    let mut moves = BTreeMap::new();
    let subtracted = old.map(|(key, weight)| (key, -weight));
    for (key, weight) in new.chain(subtracted) {
        *moves.entry(key).or_insert(Decimal::ZERO) += weight;
    }
    largest_first(moves)
}

pub(crate) fn largest_first<K>(weights: BTreeMap<K, Decimal>) -> Vec<(K, Decimal)> {
    let mut weights: Vec<_> = weights.into_iter().collect();
    weights.sort_by_key(|(_, weight)| Reverse(weight.abs()));
    weights
}

/// How the exposure moved from `old` to `new`.
pub fn shift(old: &Figure<Exposure>, new: &Figure<Exposure>) -> Figure<Shift> {
    old.clone().zip(new.clone()).and_then(|(old, new)| {
        let change = |figure: fn(&Exposure) -> Figure<Decimal>| {
            figure(&old).zip(figure(&new)).map(|(old, new)| new - old)
        };
        let partial = !old.unknown.is_empty() || !new.unknown.is_empty();
        // A company may have been listed under another of its share classes.
        let issuers = new.issuers();
        let old_weights = old.companies.iter().map(|company| {
            let symbol = new.listed_as(&issuers, &company.symbol, company.name.as_deref());
            (symbol.unwrap_or(&company.symbol), company.weight)
        });
        let companies = moves(old_weights, new.company_weights());
        let shift = Shift {
            companies: companies.into_iter().map(|(symbol, by)| (symbol.clone(), by)).collect(),
            sectors: moves(old.sectors.iter().cloned(), new.sectors.iter().cloned()),
            top_ten: change(Exposure::top_ten),
            hhi: change(Exposure::hhi),
            coverage: new.coverage() - old.coverage(),
        };
        Figure::Comparable(shift).qualified(partial.then_some(Caveat::CoverageDiffers))
    })
}
