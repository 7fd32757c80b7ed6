//! The watchlist: every symbol that an active thesis names or an account holds, and why.

use std::collections::{BTreeMap, BTreeSet};

use rust_decimal::Decimal;
use serde::{Deserialize, Serialize};

use crate::{
    format::{Body, Content},
    holdings::portfolio::Stake,
    kernel::{Kind, Thing, View},
    market::prices::Prices,
    theses::thesis::Thesis,
    value::{Symbol, figure::Figure},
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
}

/// How much of the portfolio rides on each thesis. A symbol under two theses counts in both.
#[derive(Clone, Debug, PartialEq)]
pub struct Riding {
    /// Largest first.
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
        for thesis in self.active_theses() {
            for symbol in thesis
                .symbols
                .iter()
                .map(|member| self.names().of(&member.symbol))
                .collect::<BTreeSet<_>>()
            {
                theses.entry(symbol).or_default().push(thesis.clone());
            }
        }
        let mut stakes = self.whole().map(|whole| whole.positions).unwrap_or_default();
        let exemptions =
            self.all::<Exemption>().held.into_iter().map(|e| (self.names().of(&e.symbol), e));
        let mut exemptions: BTreeMap<_, _> = exemptions.collect();
        let symbols: BTreeSet<_> = theses.keys().chain(stakes.keys()).cloned().collect();
        let watched = |symbol| Watched {
            theses: theses.remove(&symbol).unwrap_or_default(),
            stake: stakes.remove(&symbol),
            exemption: exemptions.remove(&symbol),
            symbol,
        };
        let mut watched: Vec<_> = symbols.into_iter().map(watched).collect();
        let value = |watched: &Watched| {
            watched.stake.as_ref().map(|stake| stake.value.value().map(|value| value.amount))
        };
        watched.sort_by_key(|watched| std::cmp::Reverse((watched.size(), value(watched))));
        watched
    }

    /// Nothing, with no snapshot.
    pub fn riding(&self) -> Option<Figure<Riding>> {
        let watchlist = self.watchlist();
        let share = |wanted: &dyn Fn(&Watched) -> bool| {
            watchlist.iter().filter(|w| wanted(w)).filter_map(Watched::share).sum::<Decimal>()
        };
        let active = self.active_theses();
        let mut theses: Vec<_> = active
            .map(|thesis| {
                (thesis.clone(), share(&|w| w.theses.iter().any(|own| own.id() == thesis.id())))
            })
            .collect();
        theses.sort_by_key(|(_, share)| std::cmp::Reverse(*share));
        let (on_none, needs_none) = (
            share(&Watched::lacks_thesis),
            share(&|w| w.theses.is_empty() && w.exemption.is_some()),
        );
        Some(self.whole()?.cash_share.map(|cash| Riding { theses, on_none, needs_none, cash }))
    }

    /// The symbols of every thesis, of each account's latest snapshot, and of every fund on file.
    pub fn known_symbols(&self) -> BTreeSet<Symbol> {
        let named = self.every_thesis().iter().flat_map(|thesis| thesis.body.symbols());
        let held = self.portfolio().accounts.iter().flat_map(|account| account.latest().symbols());
        let mut met = BTreeSet::new();
        let ranges = self.journal.of_kind(<Prices as Body>::KIND).iter().filter(|range| {
            let symbols = &range.summary().symbols;
            !met.contains(symbols)
                && self.history(range.digest()).is_some_and(|history| history.is_listed())
                && met.insert(symbols)
        });
        let priced =
            ranges.filter_map(|range| Some(range.body::<Prices>()?.listing.symbol.clone()));
        named.chain(held).chain(priced).chain(self.funds().into_keys()).collect()
    }
}
