//! What a fund held on one date, and how far two funds overlap.

use std::{collections::BTreeMap, sync::Arc};

use chrono::NaiveDate;
use rust_decimal::Decimal;
use serde::{Deserialize, Serialize};

use crate::{
    format::{Body, Content, Source},
    kernel::{Act, Change, Kind, Thing, View, attachment::Attached, kind::Placement},
    market::instrument::Names,
    value::{
        Digest, Refusal, Symbol,
        figure::{Caveat, Figure},
        identity::Identity,
        refusal::ensure,
    },
};

/// A file that accounts for less of its fund than this is a partial list.
const WHOLE_ENOUGH: Decimal = rust_decimal::dec!(0.98);

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub struct Fund {
    pub symbol: Symbol,
    pub as_of: NaiveDate,
    /// The number of securities.
    pub count: u32,
    /// A JSON object with `securities` and `cash`.
    pub file: Digest,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Holdings {
    /// Largest first.
    pub securities: Vec<Security>,
    /// The weight of cash and derivatives.
    pub cash: Decimal,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Security {
    pub symbol: Symbol,
    /// A fraction of the fund.
    pub weight: Decimal,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub name: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub isin: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub cusip: Option<String>,
    /// The country in which it trades, since one ticker can be two companies.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub market: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub sector: Option<String>,
}

impl Security {
    pub(crate) fn identity(&self) -> Identity<'_> {
        Identity {
            isin: self.isin.as_deref(),
            cusip: self.cusip.as_deref(),
            market: self.market.as_deref(),
        }
    }
}

impl Attached for Holdings {
    /// Leveraged funds hold more than all of themselves, though not ten times over.
    fn is_sound(&self) -> bool {
        let weights = self.securities.iter().map(|security| security.weight).chain([self.cash]);
        weights.map(|weight| weight.abs().min(Decimal::TEN)).sum::<Decimal>() < Decimal::TEN
    }
}

impl Holdings {
    /// The share of the fund that the file accounts for.
    pub fn listed(&self) -> Decimal {
        self.securities.iter().map(|security| security.weight).sum::<Decimal>() + self.cash
    }

    fn by_instrument(&self, names: &mut Names) -> BTreeMap<usize, (Decimal, &Security)> {
        let mut weights = BTreeMap::new();
        for security in &self.securities {
            weights
                .entry(names.intern(&security.symbol, security.identity()))
                .or_insert((Decimal::ZERO, security))
                .0 += security.weight;
        }
        weights
    }
}

impl Fund {
    pub(crate) const TYPE: Kind = Kind {
        placement: Placement::Anywhere,
        is_observation: true,
        fresh_days: Some(|settings| settings.fund_days),
        reading_day: Some(|record| Some(record.body::<Self>()?.as_of)),
        ..Kind::of::<Self>("Fund holdings")
    };
}

impl Content for Fund {
    fn headline(&self) -> String {
        format!("The holdings of {} on {}", self.symbol, self.as_of)
    }

    fn symbols(&self) -> Vec<Symbol> {
        vec![self.symbol.clone()]
    }

    fn natural_key(&self) -> Option<String> {
        Some(format!("{} {}", self.as_of, self.symbol))
    }
}

impl Body for Fund {
    const KIND: &'static str = "fund_holdings";

    fn complete(&self, today: NaiveDate) -> Result<(), Refusal> {
        ensure((self.as_of - today).num_days() <= 1, "Holdings cannot be of a day still to come.")
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Overlap {
    /// The sum, over what both hold, of the smaller weight.
    pub total: Decimal,
    /// The largest contribution first.
    pub shared: Vec<Shared>,
    /// The most that it could be, given what the files leave unlisted.
    pub(crate) at_most: Decimal,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Shared {
    pub symbol: Symbol,
    pub name: Option<String>,
    pub weights: [Decimal; 2],
    pub smaller: Decimal,
}

impl View<'_> {
    /// Every fund's holdings files, oldest first.
    pub fn funds(&self) -> BTreeMap<Symbol, Vec<Thing<Fund>>> {
        let mut files = self.all::<Fund>().held;
        files.sort_by_key(|file| file.as_of);
        let mut funds: BTreeMap<_, Vec<_>> = BTreeMap::new();
        for file in files {
            funds.entry(self.names().of(&file.symbol)).or_default().push(file);
        }
        funds
    }

    pub fn holdings(&self, fund: &Fund) -> Figure<Arc<Holdings>> {
        self.attached(fund.file)
    }

    /// A fund's holdings for use on `day`, qualified when they are of another time.
    pub(crate) fn holdings_for(&self, fund: &Fund, day: NaiveDate) -> Figure<Arc<Holdings>> {
        let far = (day.min(self.today()) - fund.as_of).num_days().abs()
            > self.settings().fund_days.into();
        self.holdings(fund)
            .qualified(far.then(|| Caveat::OldHoldings(fund.symbol.clone(), fund.as_of)))
    }

    pub fn overlap(&self, one: &Holdings, other: &Holdings) -> Figure<Overlap> {
        let mut names = self.names().clone();
        let (first, second) = (one.by_instrument(&mut names), other.by_instrument(&mut names));
        let shared = first.iter().filter_map(|(at, (weight, security))| {
            let weights = [*weight, second.get(at)?.0];
            let smaller = weights[0].min(weights[1]).max(Decimal::ZERO);
            Some(Shared {
                symbol: names.symbol(*at).clone(),
                name: security.name.clone(),
                weights,
                smaller,
            })
        });
        let mut shared: Vec<_> = shared.collect();
        shared.sort_by_key(|shared| std::cmp::Reverse(shared.smaller));
        let total = shared.iter().map(|shared| shared.smaller).sum();
        let partial =
            [one, other].map(Holdings::listed).into_iter().filter(|listed| *listed < WHOLE_ENOUGH);
        let unlisted: Decimal = partial.map(|listed| Decimal::ONE - listed).sum();
        let funds = self.funds();
        let inner: Vec<_> = (first.iter().chain(&second))
            .map(|(at, (weight, _))| (names.symbol(*at), *weight))
            .filter(|(symbol, weight)| *weight > Decimal::ZERO && funds.contains_key(*symbol))
            .collect();
        let unopened: Decimal = inner.iter().map(|(_, weight)| weight).sum();
        let largest = inner.iter().max_by_key(|(_, weight)| weight);
        let caveats = ((!unlisted.is_zero()).then_some(Caveat::PartialHoldings).into_iter())
            .chain(largest.map(|(symbol, _)| Caveat::HoldsAFund((*symbol).clone())));
        Figure::new(
            Overlap { total, shared, at_most: total + unlisted + unopened },
            caveats.collect(),
        )
    }

    /// By the files in force on `day`.
    pub fn overlap_on(
        &self,
        one: &[Thing<Fund>],
        other: &[Thing<Fund>],
        day: NaiveDate,
    ) -> Option<Figure<Overlap>> {
        let (one, other) = (in_force(one, day)?, in_force(other, day)?);
        Some(
            self.holdings_for(one, day)
                .zip(self.holdings_for(other, day))
                .and_then(|(one, other)| self.overlap(&one, &other)),
        )
    }

    /// The overlap on `to` less that on `from`.
    pub fn overlap_change(
        &self,
        one: &[Thing<Fund>],
        other: &[Thing<Fund>],
        from: NaiveDate,
        to: NaiveDate,
    ) -> Option<Figure<Decimal>> {
        Some(
            self.overlap_on(one, other, from)?
                .zip(self.overlap_on(one, other, to)?)
                .map(|(old, new)| new.total - old.total),
        )
    }

    pub fn fund_change(
        &self,
        symbol: &Symbol,
        as_of: NaiveDate,
        holdings: &Holdings,
    ) -> Result<Change<Fund>, Refusal> {
        Ok(self.change(&described(symbol, as_of, holdings)?.0))
    }
}

/// The latest file up to `day`, or failing that the first after it.
pub(crate) fn in_force(files: &[Thing<Fund>], day: NaiveDate) -> Option<&Thing<Fund>> {
    files.iter().rfind(|file| file.as_of <= day).or(files.first())
}

fn described(
    symbol: &Symbol,
    as_of: NaiveDate,
    holdings: &Holdings,
) -> Result<(Fund, crate::format::File), Refusal> {
    let (file, count) =
        (holdings.to_file()?, u32::try_from(holdings.securities.len()).unwrap_or(u32::MAX));
    Ok((Fund { symbol: symbol.clone(), as_of, count, file: file.digest() }, file))
}

impl Act<'_> {
    pub fn add_holdings(
        &mut self,
        symbol: &Symbol,
        as_of: NaiveDate,
        holdings: &Holdings,
        source: &Source,
    ) -> Result<(), Refusal> {
        let (fund, file) = described(symbol, as_of, holdings)?;
        self.attach(&file);
        self.import(&fund, source)
    }
}
