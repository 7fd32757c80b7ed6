//! Look-through: multiplying positions through dated holdings files, nested funds included.
//!
//! A position is opened if there is a holdings file for it, and counted as a company if there is
//! reason to think that it is one. Anything else is unknown, and is never spread over the rest.

use std::{
    cmp::Reverse,
    collections::{BTreeMap, HashMap},
};

use chrono::NaiveDate;
use rust_decimal::{Decimal, dec};

use crate::{
    holdings::{
        exposure::{Company, Exposure, largest_first},
        portfolio::Whole,
    },
    kernel::{Thing, View},
    market::{
        fund::{self, Fund, Security},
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

impl Leaf {
    fn fill_name(&mut self, name: Option<&str>) {
        if self.name.is_none() {
            self.name = name.map(str::to_owned);
        }
    }

    fn fill_sector(&mut self, security: &Security) {
        if self.sector.is_none() {
            self.sector = security.sector.as_deref().map(sector::usual);
        }
    }

    /// A guess, for when the user has not said.
    fn looks_like_a_company(&self, symbol: &Symbol) -> bool {
        let Some(name) = &self.name else { return self.in_a_fund };
        let listed_as_stock =
            self.in_a_fund && self.sector.is_some() && !name.to_lowercase().contains("etf");
        listed_as_stock || !looks_like_a_fund(symbol, name)
    }
}

/// A walk from the positions down through their funds. Weights are fractions of the portfolio.
struct Walk<'a> {
    view: &'a View<'a>,
    day: NaiveDate,
    funds: BTreeMap<Symbol, Vec<Thing<Fund>>>,
    names: Names,
    /// By the instrument's number in `names`.
    leaves: BTreeMap<usize, Leaf>,
    /// For each fund, the weight that its file does not account for.
    unlisted: BTreeMap<Symbol, Decimal>,
    cash: Decimal,
    /// The holdings files that were opened, with their dates.
    opened: BTreeMap<Digest, NaiveDate>,
    /// The caveats of every file that was opened, or why one could not be.
    caveats: Figure<()>,
}

impl<'a> Walk<'a> {
    fn new(view: &'a View<'a>, day: NaiveDate, cash_share: &Figure<Decimal>) -> Self {
        Self {
            view,
            day,
            funds: view.funds(),
            names: view.names().clone(),
            leaves: BTreeMap::new(),
            unlisted: BTreeMap::new(),
            cash: cash_share.value().copied().unwrap_or_default(),
            opened: BTreeMap::new(),
            caveats: cash_share.clone().map(|_| ()),
        }
    }

    fn add_positions(&mut self, whole: &Whole) {
        // Every position is named before any fund is opened, so that the user's own holding keeps
        // its ticker.
        let mut positions = Vec::new();
        for (symbol, stake) in &whole.positions {
            let (_, holding) = &stake.holdings[0];
            let id = self.names.intern(symbol, holding.position.identity());
            let share = stake.share.value().copied().unwrap_or_default();
            positions.push((id, share, holding.position.name.as_deref()));
        }
        for (id, share, name) in positions {
            if let Some(leaf) = self.add(id, share, &mut Vec::new()) {
                leaf.fill_name(name);
            }
        }
    }

    /// Opens the instrument if it can, and otherwise adds the weight to its leaf and returns that.
    /// `path` is the position and then each fund above this instrument.
    fn add(&mut self, id: usize, weight: Decimal, path: &mut Vec<Symbol>) -> Option<&mut Leaf> {
        let symbol = self.names.symbol(id).clone();
        if let Some(file) = self.file_to_open(&symbol, path) {
            self.open(symbol, &file, weight, path);
            return None;
        }
        let position = path.first().cloned().unwrap_or(symbol);
        let leaf = self.leaves.entry(id).or_default();
        *leaf.through.entry(position).or_default() += weight;
        Some(leaf)
    }

    fn file_to_open(&self, symbol: &Symbol, path: &[Symbol]) -> Option<Thing<Fund>> {
        if path.len() >= DEEPEST_FUND || path.contains(symbol) {
            return None;
        }
        fund::in_force(self.funds.get(symbol)?, self.day).cloned()
    }

    fn open(
        &mut self,
        symbol: Symbol,
        file: &Thing<Fund>,
        weight: Decimal,
        path: &mut Vec<Symbol>,
    ) {
        let holdings = self.view.holdings_for(file, self.day);
        self.caveats = self.caveats.clone().zip(holdings.clone()).map(|_| ());
        self.opened.insert(file.digest(), file.as_of);
        let Some(holdings) = holdings.value() else { return };

        self.cash += weight * holdings.cash;
        let unlisted = Decimal::ONE - holdings.listed();
        if unlisted > ROUNDING {
            *self.unlisted.entry(symbol.clone()).or_default() += weight * unlisted;
        }
        path.push(symbol);
        for security in &holdings.securities {
            let id = self.names.intern(&security.symbol, security.identity());
            if let Some(leaf) = self.add(id, weight * security.weight, path) {
                leaf.in_a_fund = true;
                leaf.fill_name(security.name.as_deref());
                leaf.fill_sector(security);
            }
        }
        path.pop();
    }

    /// A company that is held directly takes its sector from any fund's file that lists it.
    fn fill_sectors(&mut self) {
        if self.leaves.values().all(|leaf| leaf.sector.is_some()) {
            return;
        }
        // A copy, so that funds which are not held do not change what anything is called.
        let mut names = self.names.clone();
        for files in self.funds.values() {
            let Some(file) = fund::in_force(files, self.day) else { continue };
            let holdings = self.view.holdings(file);
            let Some(holdings) = holdings.value() else { continue };
            for security in holdings.securities.iter().filter(|row| row.sector.is_some()) {
                let id = names.intern(&security.symbol, security.identity());
                if let Some(leaf) = self.leaves.get_mut(&id) {
                    leaf.fill_sector(security);
                }
            }
        }
    }

    /// Sorts the leaves into companies and the unknown.
    fn into_exposure(mut self, whole: &Whole, oldest_snapshot: NaiveDate) -> Figure<Exposure> {
        let mut descriptions = HashMap::new();
        for instrument in self.view.all::<Instrument>().held {
            let id = self.names.intern(&instrument.symbol, Identity::default());
            descriptions.insert(id, instrument);
        }

        let mut companies = Vec::new();
        let mut unknown = self.unlisted;
        for (id, leaf) in self.leaves {
            let symbol = self.names.symbol(id).clone();
            let weight: Decimal = leaf.through.values().sum();
            let description = descriptions.get(&id);
            let is_company = description.and_then(|instrument| instrument.is_company);
            if is_company.unwrap_or_else(|| leaf.looks_like_a_company(&symbol)) {
                let stated_sector = description.and_then(|instrument| instrument.sector.as_deref());
                let sector = stated_sector.map(sector::usual).or(leaf.sector);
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
        companies.sort_by_key(|company| Reverse(company.weight));

        let mut sectors: BTreeMap<String, Decimal> = BTreeMap::new();
        let mut no_sector = Decimal::ZERO;
        for company in &companies {
            match &company.sector {
                Some(sector) => *sectors.entry(sector.clone()).or_default() += company.weight,
                None => no_sector += company.weight,
            }
        }

        let snapshots = whole.snapshots.iter().map(Thing::digest);
        let exposure = Exposure {
            companies,
            sectors: largest_first(sectors),
            no_sector,
            cash: self.cash,
            unknown: largest_first(unknown),
            sources: snapshots.chain(self.opened.keys().copied()).collect(),
            oldest_snapshot,
            oldest_holdings: self.opened.into_values().min(),
        };
        self.caveats.map(|()| exposure)
    }
}

fn looks_like_a_fund(symbol: &Symbol, name: &str) -> bool {
    // A US mutual fund's ticker is five letters ending in X.
    let is_mutual_fund = symbol.as_str().len() == 5 && symbol.as_str().ends_with('X');
    let is_fund_word =
        |word: &str| FUND_WORDS.split(' ').any(|fund| fund.eq_ignore_ascii_case(word));
    is_mutual_fund || name.split(|c: char| !c.is_alphanumeric()).any(is_fund_word)
}

impl View<'_> {
    /// The days on which the look-through can have changed, oldest first.
    pub fn exposure_dates(&self) -> Vec<NaiveDate> {
        let mut days = self.portfolio().dates();
        let Some(&first) = days.first() else { return Vec::new() };
        for files in self.funds().values() {
            // A fund's first file is also in force before its date, so that date changes nothing.
            let later_files = files.iter().skip(1);
            days.extend(later_files.map(|file| file.as_of).filter(|day| *day > first));
        }
        days.into_iter().collect()
    }

    /// By the snapshots and holdings files in force on `day`. Nothing, before the first snapshot.
    pub fn exposure_on(&self, day: NaiveDate) -> Option<Figure<Exposure>> {
        let whole = self.whole_on(day)?;
        let oldest_snapshot = whole.oldest()?;
        let mut walk = Walk::new(self, day, &whole.cash_share);
        walk.add_positions(&whole);
        walk.fill_sectors();
        Some(walk.into_exposure(&whole, oldest_snapshot))
    }
}
