//! Which names are one instrument.
//!
//! Files spell a company differently, and one ticker can be two companies. So an ISIN or CUSIP
//! decides first, then the ticker on the same market, and the user's own word comes before both.

use std::{
    cell::OnceCell,
    collections::{BTreeMap, HashMap},
};

use chrono::NaiveDate;
use serde::{Deserialize, Serialize};

use crate::{
    format::{Body, Content},
    kernel::{Act, History, Kind, View, kind},
    value::{Digest, Refusal, Symbol, identity::Identity, refusal::ensure},
};

/// A chain of renamings longer than this is a loop.
const LONGEST_CHAIN: usize = 16;

/// What the user has said of a symbol.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub struct Instrument {
    pub symbol: Symbol,
    /// The symbol that it goes by from now on.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub same_as: Option<Symbol>,
    /// Whether it is one company, as against a fund that holds others.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub is_company: Option<bool>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub sector: Option<String>,
}

impl Instrument {
    pub(crate) const TYPE: Kind = Kind { owner_only: true, ..Kind::of::<Self>("Instrument") };
}

impl Content for Instrument {
    fn headline(&self) -> String {
        match (&self.same_as, self.is_company) {
            (Some(other), _) => format!("{} is the same as {other}", self.symbol),
            (None, Some(true)) => format!("{} is a company", self.symbol),
            (None, Some(false)) => format!("{} is a fund", self.symbol),
            (None, None) => format!("About {}", self.symbol),
        }
    }

    fn symbols(&self) -> Vec<Symbol> {
        [self.symbol.clone()].into_iter().chain(self.same_as.clone()).collect()
    }

    fn natural_key(&self) -> Option<String> {
        Some(self.symbol.to_string())
    }
}

impl Body for Instrument {
    const KIND: &'static str = "instrument";

    fn complete(&self, _: NaiveDate) -> Result<(), Refusal> {
        ensure(self.same_as.as_ref() != Some(&self.symbol), "Name a different symbol.")
    }
}

#[derive(Clone)]
struct Known {
    symbol: Symbol,
    codes: Vec<String>,
    market: Option<String>,
}

/// The instruments met so far, each under a number.
#[derive(Clone, Default)]
pub struct Names {
    renamed: BTreeMap<Symbol, Symbol>,
    known: Vec<Known>,
    by_code: HashMap<String, usize>,
    by_spelling: HashMap<String, Vec<usize>>,
}

impl Names {
    fn followed<'s>(&'s self, symbol: &'s Symbol) -> &'s Symbol {
        std::iter::successors(Some(symbol), |name| self.renamed.get(*name))
            .take(LONGEST_CHAIN)
            .last()
            .unwrap_or(symbol)
    }

    fn find(&self, symbol: &Symbol, identity: Identity) -> Option<usize> {
        let (name, codes, market) = (self.followed(symbol), identity.codes(), identity.market());
        let linked = name != symbol || self.renamed.values().any(|target| target == name);
        let by_code = codes.iter().find_map(|code| self.by_code.get(code).copied());
        let fits = |at: &&usize| {
            let known = &self.known[**at];
            // An ISIN from elsewhere and a CUSIP cannot be compared, so only codes of one length disagree.
            let other_code =
                known.codes.iter().any(|own| codes.iter().any(|code| code.len() == own.len()));
            let other_market = known.market.is_some() && market.is_some() && known.market != market;
            linked || !(other_code || other_market)
        };
        let by_name =
            self.by_spelling.get(&name.spelling()).and_then(|all| all.iter().find(fits)).copied();
        if linked { by_name.or(by_code.filter(|_| name == symbol)) } else { by_code.or(by_name) }
    }

    /// The number of the instrument, which is added if it is new.
    pub(crate) fn intern(&mut self, symbol: &Symbol, identity: Identity) -> usize {
        let name = self.followed(symbol).clone();
        let at = self.find(symbol, identity).unwrap_or_else(|| {
            // A second company under a ticker that is taken needs a name of its own.
            let taken = self.by_spelling.contains_key(&name.spelling());
            let mark = identity.market.or(identity.isin).or(identity.cusip).filter(|_| taken);
            let symbol = mark
                .and_then(|mark| format!("{name} ({mark})").parse().ok())
                .unwrap_or_else(|| name.clone());
            self.known.push(Known { symbol, codes: Vec::new(), market: None });
            self.known.len() - 1
        });
        let known = &mut self.known[at];
        if is_code(&known.symbol, &known.codes) && !is_code(&name, &identity.codes()) {
            known.symbol = name.clone();
        }
        known.market = known.market.take().or(identity.market());
        for code in identity.codes() {
            if *self.by_code.entry(code.clone()).or_insert(at) == at && !known.codes.contains(&code)
            {
                known.codes.push(code);
            }
        }
        for spelled in [name.spelling(), known.symbol.spelling()] {
            let all = self.by_spelling.entry(spelled).or_default();
            all.extend((!all.contains(&at)).then_some(at));
        }
        at
    }

    pub(crate) fn symbol(&self, at: usize) -> &Symbol {
        &self.known[at].symbol
    }

    /// The one symbol by which the journal shows an instrument.
    pub fn of(&self, symbol: &Symbol) -> Symbol {
        self.find(symbol, Identity::default())
            .map_or(self.followed(symbol), |at| self.symbol(at))
            .clone()
    }

    pub fn same(&self, one: &Symbol, other: &Symbol) -> bool {
        one == other || self.of(one) == self.of(other)
    }

    /// The tags of every name that the symbol goes by.
    pub(crate) fn tags(&self, symbol: &Symbol) -> Vec<crate::format::summary::Tag> {
        let (own, at) = (self.of(symbol), self.find(symbol, Identity::default()));
        let spelled = self
            .by_spelling
            .iter()
            .filter(|(_, all)| all.first().copied() == at)
            .map(|(spelled, _)| crate::format::summary::tag(spelled));
        let renamed = self.renamed.keys().filter(|alias| self.of(alias) == own);
        let tags =
            renamed.chain([symbol, &own]).map(crate::format::summary::symbol_tag).chain(spelled);
        Vec::from_iter(std::collections::BTreeSet::from_iter(tags))
    }

    /// The symbol by which the journal shows an instrument whose codes are known.
    pub(crate) fn identified(&self, symbol: &Symbol, identity: Identity) -> Symbol {
        self.find(symbol, identity).map_or(symbol, |at| self.symbol(at)).clone()
    }
}

/// Whether a symbol is only an ISIN or CUSIP standing in for a ticker.
fn is_code(symbol: &Symbol, codes: &[String]) -> bool {
    codes.iter().any(|code| symbol.as_str().contains(code.as_str()))
}

#[derive(Default)]
struct Cache {
    names: OnceCell<Names>,
}

impl View<'_> {
    /// The user's own spellings come first, then those of the newest snapshots.
    pub fn names(&self) -> &Names {
        self.cache::<Cache>().names.get_or_init(|| {
            let said = self.all::<Instrument>().held.into_iter();
            let renamed = said
                .filter_map(|said| Some((said.symbol.clone(), said.same_as.clone()?)))
                .collect();
            let mut names = Names { renamed, ..Names::default() };
            for list in kind::all().filter_map(|kind| kind.instruments) {
                list(self, &mut |symbol, identity| {
                    names.intern(symbol, identity);
                });
            }
            names
        })
    }

    /// The things of one type that concern a symbol, under any of its names. Other bodies are not read.
    pub(crate) fn about(&self, kind: &str, symbol: &Symbol) -> Vec<History> {
        let tags = self.names().tags(symbol);
        self.histories_of(self.journal.mentioning(&tags).filter(|record| record.kind() == kind))
            .filter(|history| {
                !history.is_shared()
                    && history.current().is_some_and(|entry| entry.record.summary().mentions(&tags))
            })
            .collect()
    }

    pub fn instrument(&self, symbol: &Symbol) -> Instrument {
        let unsaid =
            Instrument { symbol: symbol.clone(), same_as: None, is_company: None, sector: None };
        let said =
            self.twin(&unsaid).and_then(|history| history.current()?.record.body::<Instrument>());
        said.map_or(unsaid, |said| (*said).clone())
    }

    /// The symbols that the user has linked to this one.
    pub fn aliases(&self, symbol: &Symbol) -> Vec<Symbol> {
        let names = self.names();
        names
            .renamed
            .keys()
            .filter(|alias| *alias != symbol && names.same(alias, symbol))
            .cloned()
            .collect()
    }
}

impl Act<'_> {
    pub fn describe(&mut self, instrument: &Instrument) -> Result<Digest, Refusal> {
        let names = self.view().names();
        let chain =
            std::iter::successors(instrument.same_as.as_ref(), |name| names.renamed.get(*name));
        let loops = chain.take(LONGEST_CHAIN).skip(1).any(|name| *name == instrument.symbol);
        ensure(!loops, "That symbol is already linked to this one.")?;
        self.record_fact(instrument)
    }
}
