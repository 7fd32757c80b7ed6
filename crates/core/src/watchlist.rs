//! The watchlist: every symbol that an active thesis names or an account holds, and why.

use std::collections::{BTreeMap, BTreeSet};

use rust_decimal::Decimal;
use serde::{Deserialize, Serialize};

use crate::{
    Body, Content, Money, Symbol, Thing, View,
    figure::Figure,
    portfolio::Portfolio,
    snapshot::{Position, Snapshot, weight},
    thesis::Thesis,
};

/// The user's word that a holding needs no thesis.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub struct Exemption {
    pub symbol: Symbol,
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
    pub holdings: Vec<Holding>,
    pub exemption: Option<Thing<Exemption>>,
    /// Over all accounts, where they report in one currency.
    pub value: Option<Money>,
    /// Its share of the whole portfolio, where that has a total.
    pub share: Option<Decimal>,
}

/// A position in one account's latest snapshot.
#[derive(Clone, Debug, PartialEq)]
pub struct Holding {
    pub snapshot: Thing<Snapshot>,
    pub position: Position,
    pub weight: Figure<Decimal>,
}

impl Watched {
    pub fn lacks_thesis(&self) -> bool {
        !self.holdings.is_empty() && self.theses.is_empty() && self.exemption.is_none()
    }

    pub fn name(&self) -> Option<&str> {
        self.holdings.iter().find_map(|holding| holding.position.name.as_deref())
    }

    /// For ranking only. Amounts in two currencies cannot be compared, so without a portfolio
    /// total this is its largest weight in any one account.
    pub(crate) fn stake(&self) -> Decimal {
        let weights = self.holdings.iter().filter_map(|holding| holding.weight.value().copied());
        self.share.or(weights.max()).unwrap_or_default().abs()
    }
}

fn value_of(holdings: &[Holding]) -> Option<Money> {
    let first = &holdings.first()?.snapshot;
    let amounts =
        holdings.iter().map(|h| h.position.value.filter(|_| h.snapshot.currency == first.currency));
    Some(first.money(amounts.sum::<Option<Decimal>>()?))
}

impl View<'_> {
    /// Largest first; symbols that are not held come last.
    pub fn watchlist(&self, portfolio: &Portfolio) -> Vec<Watched> {
        let mut reasons: BTreeMap<Symbol, (Vec<Thing<Thesis>>, Vec<Holding>)> = BTreeMap::new();
        for thesis in self.all::<Thesis>().held.into_iter().filter(Thing::is_active) {
            for member in &thesis.symbols {
                reasons.entry(member.symbol.clone()).or_default().0.push(thesis.clone());
            }
        }
        for snapshot in portfolio.accounts.iter().map(|account| account.latest()) {
            for (position, weight) in snapshot.holdings() {
                let holdings = &mut reasons.entry(position.symbol.clone()).or_default().1;
                holdings.push(Holding { snapshot: snapshot.clone(), position, weight });
            }
        }
        let exemptions = self.all::<Exemption>().held.into_iter().map(|e| (e.symbol.clone(), e));
        let (mut exemptions, total) = (exemptions.collect::<BTreeMap<_, _>>(), portfolio.total());
        let watched = reasons.into_iter().map(|(symbol, (theses, holdings))| {
            let value = value_of(&holdings);
            let share =
                total.as_ref().and_then(|t| weight(value.map(|v| v.amount), t).value().copied());
            Watched {
                exemption: exemptions.remove(&symbol),
                symbol,
                theses,
                holdings,
                value,
                share,
            }
        });
        let mut watched: Vec<_> = watched.collect();
        watched.sort_by_key(|w| {
            std::cmp::Reverse((w.stake(), w.value.map(|v| v.amount), !w.holdings.is_empty()))
        });
        watched
    }

    /// The symbols of every thesis and of each account's latest snapshot.
    pub fn known_symbols(&self) -> BTreeSet<Symbol> {
        let named =
            self.all::<Thesis>().listed().into_iter().flat_map(|thesis| thesis.body.symbols());
        let accounts = self.portfolio().accounts;
        named.chain(accounts.iter().flat_map(|account| account.latest().symbols())).collect()
    }
}
