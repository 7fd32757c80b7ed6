//! Look-through: multiplying positions through dated holdings files, nested funds included.
//!
//! A position is opened if there is a holdings file for it, and counted as a company if there is
//! reason to think that it is one. Anything else is unknown, and is never spread over the rest.

use std::collections::{BTreeMap, BTreeSet, HashMap};

use chrono::NaiveDate;
use rust_decimal::{Decimal, dec};

use crate::{
    holdings::exposure::{Company, Exposure, largest_first},
    kernel::{Thing, View},
    market::{
        fund::{self, Fund},
        instrument::{Instrument, Names},
    },
    value::{Digest, Symbol, figure::Figure, identity::Identity, sector},
};

/// Funds of funds are rarely more than two deep.
const DEEPEST_FUND: usize = 4;
/// A file that leaves less than this unlisted has only rounded its weights.
const ROUNDING: Decimal = dec!(0.005);
const FUND_WORDS: &str = "etf etfs etn fund funds fds fd index idx ucits spdr ishares vanguard \
                          xtrackers lyxor proshares qqq portfolio sicav fonds";

/// Everything that was reached under one instrument.
#[derive(Default)]
struct Leaf {
    name: Option<String>,
    sector: Option<String>,
    through: BTreeMap<Symbol, Decimal>,
    in_a_fund: bool,
}

struct Walk<'a> {
    view: &'a View<'a>,
    day: NaiveDate,
    funds: BTreeMap<Symbol, Vec<Thing<Fund>>>,
    names: Names,
    leaves: BTreeMap<usize, Leaf>,
    unlisted: BTreeMap<Symbol, Decimal>,
    cash: Decimal,
    used: BTreeMap<Digest, NaiveDate>,
    /// The caveats of every file that was opened, or why one could not be.
    state: Figure<()>,
}

impl Walk<'_> {
    /// `path` is the position and then each fund above this instrument.
    fn add(&mut self, at: usize, weight: Decimal, path: &mut Vec<Symbol>) -> Option<&mut Leaf> {
        let symbol = self.names.symbol(at).clone();
        let can_open = path.len() < DEEPEST_FUND && !path.contains(&symbol);
        let Some(file) = self
            .funds
            .get(&symbol)
            .filter(|_| can_open)
            .and_then(|files| fund::in_force(files, self.day))
            .cloned()
        else {
            let leaf = self.leaves.entry(at).or_default();
            *leaf.through.entry(path.first().cloned().unwrap_or(symbol)).or_default() += weight;
            return Some(leaf);
        };
        let holdings = self.view.holdings_for(&file, self.day);
        self.state = self.state.clone().zip(holdings.clone()).map(drop);
        self.used.insert(file.digest(), file.as_of);
        let holdings = holdings.value()?;
        self.cash += weight * holdings.cash;
        let unlisted = Decimal::ONE - holdings.listed();
        if unlisted > ROUNDING {
            *self.unlisted.entry(symbol.clone()).or_default() += weight * unlisted;
        }
        path.push(symbol);
        for security in &holdings.securities {
            let at = self.names.intern(&security.symbol, security.identity());
            if let Some(leaf) = self.add(at, weight * security.weight, path) {
                leaf.in_a_fund = true;
                leaf.name = leaf.name.take().or_else(|| security.name.clone());
                leaf.sector =
                    leaf.sector.take().or_else(|| security.sector.as_deref().map(sector::usual));
            }
        }
        path.pop();
        None
    }
}

/// A US mutual fund's ticker is five letters ending in X.
fn looks_like_a_fund(symbol: &Symbol, name: &str) -> bool {
    let mut words = name.split(|c: char| !c.is_alphanumeric());
    (symbol.as_str().len() == 5 && symbol.as_str().ends_with('X'))
        || words.any(|word| FUND_WORDS.split(' ').any(|fund| fund.eq_ignore_ascii_case(word)))
}

impl View<'_> {
    /// The days on which the look-through can have changed, oldest first.
    pub fn exposure_dates(&self) -> Vec<NaiveDate> {
        let mut days: BTreeSet<_> = self.portfolio().dates();
        let Some(&first) = days.first() else { return Vec::new() };
        days.extend(
            self.funds()
                .values()
                .flat_map(|files| files.iter().skip(1))
                .map(|file| file.as_of)
                .filter(|day| *day > first),
        );
        days.into_iter().collect()
    }

    /// By the snapshots and holdings files in force on `day`. Nothing, before the first snapshot.
    pub fn exposure_on(&self, day: NaiveDate) -> Option<Figure<Exposure>> {
        let whole = self.whole_on(day)?;
        let oldest_snapshot = whole.oldest()?;
        let mut walk = Walk {
            view: self,
            day,
            funds: self.funds(),
            names: self.names().clone(),
            leaves: BTreeMap::new(),
            unlisted: BTreeMap::new(),
            cash: whole.cash_share.value().copied().unwrap_or_default(),
            used: BTreeMap::new(),
            state: whole.cash_share.clone().map(drop),
        };
        // Positions are met first, so that the user's own holding keeps its ticker.
        let positions = whole.positions.iter().map(|(symbol, stake)| {
            let position = &stake.holdings[0].1.position;
            (
                walk.names.intern(symbol, position.identity()),
                stake.share.value().copied().unwrap_or_default(),
                position.name.clone(),
            )
        });
        for (at, share, name) in positions.collect::<Vec<_>>() {
            if let Some(leaf) = walk.add(at, share, &mut Vec::new()) {
                leaf.name = leaf.name.take().or(name);
            }
        }

        // A company that is held directly takes its sector from any fund's file that lists it.
        if walk.leaves.values().any(|leaf| leaf.sector.is_none()) {
            let mut names = walk.names.clone();
            let files = walk.funds.values().filter_map(|files| fund::in_force(files, day));
            for holdings in files.filter_map(|file| self.holdings(file).value().cloned()) {
                for security in
                    holdings.securities.iter().filter(|security| security.sector.is_some())
                {
                    if let Some(leaf) =
                        walk.leaves.get_mut(&names.intern(&security.symbol, security.identity()))
                    {
                        leaf.sector = leaf
                            .sector
                            .take()
                            .or_else(|| security.sector.as_deref().map(sector::usual));
                    }
                }
            }
        }

        let said: HashMap<_, _> = self
            .all::<Instrument>()
            .held
            .into_iter()
            .map(|said| (walk.names.intern(&said.symbol, Identity::default()), said))
            .collect();
        let (mut companies, mut unknown) = (Vec::new(), walk.unlisted);
        for (at, leaf) in walk.leaves {
            let (symbol, weight) = (walk.names.symbol(at).clone(), leaf.through.values().sum());
            let by_name = leaf.name.as_ref().map(|name| {
                (leaf.in_a_fund && leaf.sector.is_some() && !name.to_lowercase().contains("etf"))
                    || !looks_like_a_fund(&symbol, name)
            });
            let said = said.get(&at);
            if said.and_then(|said| said.is_company).or(by_name).unwrap_or(leaf.in_a_fund) {
                let sector =
                    said.and_then(|said| said.sector.as_deref().map(sector::usual)).or(leaf.sector);
                companies.push(Company {
                    symbol,
                    name: leaf.name,
                    sector,
                    weight,
                    through: leaf.through,
                });
            } else {
                *unknown.entry(symbol).or_default() += weight;
            }
        }
        companies.sort_by_key(|company| std::cmp::Reverse(company.weight));
        let mut sectors: BTreeMap<Option<String>, Decimal> = BTreeMap::new();
        companies.iter().for_each(|company| {
            *sectors.entry(company.sector.clone()).or_default() += company.weight
        });
        let exposure = Exposure {
            no_sector: sectors.remove(&None).unwrap_or_default(),
            sectors: largest_first(
                sectors.into_iter().filter_map(|(name, weight)| Some((name?, weight))).collect(),
            ),
            companies,
            cash: walk.cash,
            unknown: largest_first(unknown),
            sources: whole
                .snapshots
                .iter()
                .map(Thing::digest)
                .chain(walk.used.keys().copied())
                .collect(),
            oldest_snapshot,
            oldest_holdings: walk.used.into_values().min(),
        };
        Some(walk.state.map(|()| exposure))
    }
}
