//! The watchlist: every symbol that an active thesis names or an account holds, and why.

use std::{
    cmp::Reverse,
    collections::{BTreeMap, BTreeSet},
};

use rust_decimal::Decimal;
use serde::{Deserialize, Serialize};

use crate::{
    format::{Body, Content},
    holdings::portfolio::Stake,
    kernel::{Kind, Thing, View},
    market::prices::Prices,
    theses::thesis::Thesis,
    value::{Digest, Symbol, figure::Figure},
};

/// The user's word that a holding needs no thesis.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub struct Exemption {
    pub symbol: Symbol,
}

impl Exemption {
    pub(crate) const TYPE: Kind = Kind { owner_only: true, ..Kind::of::<Self>("No thesis needed") };
}

impl Content for Exemption {
    fn headline(&self) -> String {
        format!("{} needs no thesis", self.symbol)
    }

    fn symbols(&self) -> Vec<Symbol> {
        vec![self.symbol.clone()]
    }

    fn natural_key(&self) -> Option<String> {
        Some(self.symbol.to_string())
    }
}

impl Body for Exemption {
    const KIND: &'static str = "exemption";
}

/// One symbol of the watchlist.
#[derive(Clone, Debug, PartialEq)]
pub struct Watched {
    pub symbol: Symbol,
    /// The active theses that name it.
    pub theses: Vec<Thing<Thesis>>,
    /// Absent when it is not held.
    pub stake: Option<Stake>,
    pub exemption: Option<Thing<Exemption>>,
}

impl Watched {
    pub fn lacks_thesis(&self) -> bool {
        self.stake.is_some() && self.theses.is_empty() && self.exemption.is_none()
    }

    pub fn name(&self) -> Option<&str> {
        self.stake.as_ref()?.holdings.iter().find_map(|(_, held)| held.position.name.as_deref())
    }

    /// Its share of the whole portfolio, where that has a total.
    pub fn share(&self) -> Option<Decimal> {
        self.stake.as_ref()?.share.value().copied()
    }

    /// For ranking only. Without a portfolio total, this is its largest weight in any one account.
    pub(crate) fn size(&self) -> Decimal {
        let weights = self
            .stake
            .iter()
            .flat_map(|stake| &stake.holdings)
            .filter_map(|(_, held)| held.weight.value().copied());
        self.share().or(weights.max()).unwrap_or_default().abs()
    }

    /// The greater is listed first: by size, then the held before the unheld, then by value.
    fn rank(&self) -> impl Ord + use<> {
        let value = self.stake.as_ref().and_then(|stake| stake.value.value());
        (self.size(), self.stake.is_some(), value.map(|value| value.amount))
    }

    fn needs_no_thesis(&self) -> bool {
        self.theses.is_empty() && self.exemption.is_some()
    }
}

fn share_where(watchlist: &[Watched], counts: impl Fn(&Watched) -> bool) -> Decimal {
    watchlist.iter().filter(|watched| counts(watched)).filter_map(Watched::share).sum()
}

/// The sum of a figure over the symbols of each thesis, by the thesis's identity.
pub(crate) fn sum_by_thesis(
    watchlist: &[Watched],
    figure: impl Fn(&Watched) -> Decimal,
) -> BTreeMap<Digest, Decimal> {
    let mut sums: BTreeMap<Digest, Decimal> = BTreeMap::new();
    for watched in watchlist {
        for thesis in &watched.theses {
            let sum = sums.entry(thesis.id()).or_default();
            *sum = sum.saturating_add(figure(watched));
        }
    }
    sums
}

/// How much of the portfolio rides on each thesis. A symbol under two theses counts in both.
#[derive(Clone, Debug, PartialEq)]
pub struct Riding {
    /// Largest first. One whose holdings all lack a price is left out.
    pub theses: Vec<(Thing<Thesis>, Decimal)>,
    pub on_none: Decimal,
    pub needs_none: Decimal,
    pub cash: Decimal,
}

impl View<'_> {
    /// Whether a thesis names the instrument, under any of its symbols.
    pub fn names_in(&self, thesis: &Thesis, symbol: &Symbol) -> bool {
        thesis.symbols.iter().any(|member| self.names().same(&member.symbol, symbol))
    }

    /// Largest first; symbols that are not held come last.
    pub fn watchlist(&self) -> Vec<Watched> {
        let mut theses: BTreeMap<Symbol, Vec<Thing<Thesis>>> = BTreeMap::new();
        for thesis in self.theses_in_use() {
            let symbols: BTreeSet<_> =
                thesis.symbols.iter().map(|member| self.names().of(&member.symbol)).collect();
            for symbol in symbols {
                theses.entry(symbol).or_default().push(thesis.clone());
            }
        }
        let mut stakes = self.whole().map(|whole| whole.positions).unwrap_or_default();
        let mut exemptions = BTreeMap::new();
        for exemption in self.all::<Exemption>().held {
            exemptions.insert(self.names().of(&exemption.symbol), exemption);
        }
        let symbols: BTreeSet<_> = theses.keys().chain(stakes.keys()).cloned().collect();
        let mut watchlist = Vec::new();
        for symbol in symbols {
            watchlist.push(Watched {
                theses: theses.remove(&symbol).unwrap_or_default(),
                stake: stakes.remove(&symbol),
                exemption: exemptions.remove(&symbol),
                symbol,
            });
        }
        watchlist.sort_by_cached_key(|watched| Reverse(watched.rank()));
        watchlist
    }

    /// Nothing, with no account.
    pub fn riding(&self) -> Option<Figure<Riding>> {
        let watchlist = self.watchlist();
        let shares = sum_by_thesis(&watchlist, |watched| watched.share().unwrap_or_default());
        let unpriced = watchlist.iter().filter(|it| it.stake.is_some() && it.share().is_none());
        let unpriced: BTreeSet<_> = unpriced.flat_map(|it| &it.theses).map(Thing::id).collect();
        let mut theses = Vec::new();
        for thesis in self.theses_in_use() {
            let share = shares.get(&thesis.id()).copied().unwrap_or_default();
            if !share.is_zero() || !unpriced.contains(&thesis.id()) {
                theses.push((thesis, share));
            }
        }
        theses.sort_by_key(|(_, share)| Reverse(*share));
        let on_none = share_where(&watchlist, Watched::lacks_thesis);
        let needs_none = share_where(&watchlist, Watched::needs_no_thesis);
        Some(self.whole()?.cash_share.map(|cash| Riding { theses, on_none, needs_none, cash }))
    }

    /// The symbols of every thesis, latest snapshot and transaction, and all prices and funds on file.
    pub fn known_symbols(&self) -> BTreeSet<Symbol> {
        let named = self.every_thesis().iter().flat_map(|thesis| thesis.body.symbols());
        let held = self.portfolio().accounts.iter().flat_map(|account| account.latest().symbols());
        let traded = self.books().iter().flat_map(|book| book.tracks.keys().cloned());
        named
            .chain(held)
            .chain(traded)
            .chain(self.priced_symbols())
            .chain(self.funds().into_keys())
            .collect()
    }

    /// Reads the body of only one range for each symbol, which its summary tells apart.
    fn priced_symbols(&self) -> Vec<Symbol> {
        let mut seen = BTreeSet::new();
        let mut symbols = Vec::new();
        for range in self.journal.of_kind(Prices::KIND).iter() {
            let tags = &range.summary().symbols;
            if seen.contains(tags)
                || !self.history(range.digest()).is_some_and(|history| history.is_listed())
            {
                continue;
            }
            seen.insert(tags);
            if let Some(prices) = range.body::<Prices>() {
                symbols.push(prices.listing.symbol.clone());
            }
        }
        symbols
    }
}
