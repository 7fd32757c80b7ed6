//! Which names are one instrument.
//!
//! Files spell a company differently, and one ticker can be two companies. So an ISIN or CUSIP
//! decides first, then the ticker on the same market, and the user's own word comes before both.

use std::{
    cell::OnceCell,
    collections::{BTreeMap, BTreeSet, HashMap, hash_map::Entry},
    iter, mem,
    sync::OnceLock,
};

use chrono::NaiveDate;
use serde::{Deserialize, Serialize};

pub use crate::value::identity::{is_cusip, is_isin};
use crate::{
    format::{
        Body, Content,
        summary::{self, Tag},
    },
    kernel::{Act, History, Kind, View, kind},
    market::issuer::Name,
    value::{Digest, Refusal, Symbol, identity::Identity, refusal::ensure},
};

/// A chain of renamings longer than this is a loop.
const LONGEST_CHAIN: usize = 16;
/// More than there are markets. A bond fund lists thousands under one ticker, each with its own code.
const MOST_NAMESAKES: usize = 64;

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
        iter::once(self.symbol.clone()).chain(self.same_as.clone()).collect()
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

/// Whether a security's name has a word or a brand that marks a fund. Not every fund's has.
pub fn is_named_as_fund(name: &str) -> bool {
    Name::new(name).suggests_fund()
}

/// Hong Kong's tickers are numbers, which files pad with any number of zeros.
fn hong_kong_number<'s>(symbol: &'s Symbol, market: Option<&str>) -> Option<&'s str> {
    // Issuers give a company's country for its market. The mainland's own tickers have six digits.
    let bare = matches!(market, Some("HK" | "HONG KONG" | "CN")).then_some(symbol.as_str());
    let digits = symbol.as_str().strip_suffix(".HK").or(bare)?;
    let is_number = digits.len() <= 5 && digits.bytes().all(|byte| byte.is_ascii_digit());
    is_number.then(|| digits.trim_start_matches('0'))
}

/// The ways in which files write a ticker, its own first.
fn spellings(symbol: &Symbol, market: Option<&str>) -> Vec<String> {
    let mut spellings = vec![symbol.spelling()];
    if let Some(number) = hong_kong_number(symbol, market) {
        spellings.extend([1, 4, 5].map(|width: usize| format!("{number:0>width$}.HK")));
    }
    spellings
}

fn market_of(symbol: &Symbol, identity: Identity) -> Option<String> {
    let is_in_hong_kong = hong_kong_number(symbol, identity.market).is_some();
    if is_in_hong_kong { Some("HK".into()) } else { identity.market() }
}

#[derive(Clone)]
struct Known {
    symbol: Symbol,
    spellings: BTreeSet<String>,
    codes: Vec<String>,
    market: Option<String>,
}

impl Known {
    /// Whether a row with its ticker is another company, given that none of their codes match.
    fn differs_from(&self, codes: &[String], market: Option<&str>) -> bool {
        // An ISIN from elsewhere and a CUSIP cannot be compared, so only codes of one length disagree.
        let other_code =
            self.codes.iter().any(|known| codes.iter().any(|code| code.len() == known.len()));
        let other_market =
            self.market.is_some() && market.is_some() && self.market.as_deref() != market;
        let one_is_abroad = (market == Some("US") && is_listed_at_home(&self.codes))
            || (self.market.as_deref() == Some("US") && is_listed_at_home(codes));
        other_code || other_market || one_is_abroad
    }
}

/// By its ISIN. Companies of these countries reach America as receipts, which have codes of their
/// own, so the same ticker there is another company's. Irish, Dutch or Swiss ones may list directly.
fn is_listed_at_home(codes: &[String]) -> bool {
    const COUNTRIES: [&str; 14] =
        ["AT", "AU", "BE", "DE", "DK", "ES", "FI", "FR", "IT", "JP", "NO", "PL", "PT", "SE"];
    let mut isins = codes.iter().filter(|code| is_isin(code));
    isins.any(|isin| COUNTRIES.iter().any(|country| isin.starts_with(country)))
}

/// The instruments seen so far, each under a number.
#[derive(Clone, Default)]
pub struct Names {
    renamed: BTreeMap<Symbol, Symbol>,
    renamed_to: BTreeSet<Symbol>,
    /// The renamed symbols, by the symbol that each is shown as.
    aliases: OnceLock<HashMap<Symbol, Vec<Symbol>>>,
    known: Vec<Known>,
    by_code: HashMap<String, usize>,
    by_spelling: HashMap<String, Vec<usize>>,
}

impl Names {
    /// The symbol, and then each that it was renamed to.
    fn renamings<'s>(&'s self, symbol: &'s Symbol) -> impl Iterator<Item = &'s Symbol> {
        iter::successors(Some(symbol), move |name| self.renamed.get(*name)).take(LONGEST_CHAIN)
    }

    fn latest_name<'s>(&'s self, symbol: &'s Symbol) -> &'s Symbol {
        self.renamings(symbol).last().unwrap_or(symbol)
    }

    fn find(&self, symbol: &Symbol, identity: Identity) -> Option<usize> {
        let name = self.latest_name(symbol);
        let spellings = spellings(name, identity.market);
        let namesakes = spellings.iter().filter_map(|spelling| self.by_spelling.get(spelling));
        let mut by_name = namesakes.flatten().copied().take(MOST_NAMESAKES);
        // Where the user has linked two symbols, that outranks what their codes say.
        if name != symbol {
            return by_name.next();
        }
        let codes = identity.codes();
        let by_code = codes.iter().find_map(|code| self.by_code.get(code).copied());
        if self.renamed_to.contains(name) {
            return by_name.next().or(by_code);
        }
        let market = market_of(name, identity);
        by_code
            .or_else(|| by_name.find(|id| !self.known[*id].differs_from(&codes, market.as_deref())))
    }

    /// The number of the instrument, which is added if it is new.
    pub(crate) fn intern(&mut self, symbol: &Symbol, identity: Identity) -> usize {
        let name = self.latest_name(symbol).clone();
        let id = self.find(symbol, identity).unwrap_or_else(|| self.add(&name, identity));
        self.merge(id, &name, identity);
        self.aliases.take();
        id
    }

    /// What the user has held goes by its codes too, as it may in a file of prices.
    fn intern_held(&mut self, symbol: &Symbol, identity: Identity) {
        let id = self.intern(symbol, identity);
        for code in [identity.isin, identity.cusip].into_iter().flatten() {
            self.spell(id, code.to_uppercase());
        }
    }

    /// What is known by `name` alone is one of `bearers`, if those are all one instrument.
    fn join_bare_name(&mut self, name: &Symbol, bearers: &[kind::Bearer]) {
        let is_linked = self.renamed.contains_key(name) || self.renamed_to.contains(name);
        let Some(bare) = self.find(name, Identity::default()) else { return };
        if is_linked || !self.known[bare].codes.is_empty() {
            return;
        }
        let ids = bearers.iter().filter_map(|(symbol, identity)| self.find(symbol, *identity));
        let mut ids = ids.filter(|id| *id != bare);
        let Some(only) = ids.next() else { return };
        if ids.any(|other| other != only) {
            return;
        }
        for spelling in mem::take(&mut self.known[bare].spellings) {
            self.by_spelling.entry(spelling.clone()).or_default().retain(|id| *id != bare);
            self.spell(only, spelling);
        }
    }

    fn spell(&mut self, id: usize, spelling: String) {
        if self.known[id].spellings.insert(spelling.clone()) {
            self.by_spelling.entry(spelling).or_default().push(id);
        }
    }

    fn add(&mut self, name: &Symbol, identity: Identity) -> usize {
        let mut symbol = name.clone();
        // A second company under a ticker that is taken needs a name of its own.
        if self.by_spelling.contains_key(&name.spelling())
            && let Some(suffix) = identity.market.or(identity.isin).or(identity.cusip)
            && let Ok(distinct) = format!("{name} ({suffix})").parse()
        {
            symbol = distinct;
        }
        self.known.push(Known {
            symbol,
            spellings: BTreeSet::new(),
            codes: Vec::new(),
            market: None,
        });
        self.known.len() - 1
    }

    /// Adds what one row says of an instrument to what is known of it.
    fn merge(&mut self, id: usize, name: &Symbol, identity: Identity) {
        let known = &mut self.known[id];
        let codes = identity.codes();
        if is_code(&known.symbol, &known.codes) && !is_code(name, &codes) {
            known.symbol = name.clone();
        }
        if known.market.is_none() {
            known.market = market_of(name, identity);
        }
        for code in codes {
            if let Entry::Vacant(unclaimed) = self.by_code.entry(code.clone()) {
                unclaimed.insert(id);
                known.codes.push(code);
            }
        }
        let shown = known.symbol.spelling();
        for spelling in spellings(name, identity.market).into_iter().chain([shown]) {
            self.spell(id, spelling);
        }
    }

    pub(crate) fn codes(&self, id: usize) -> &[String] {
        &self.known[id].codes
    }

    pub(crate) fn symbol(&self, id: usize) -> &Symbol {
        &self.known[id].symbol
    }

    /// The one symbol by which the journal shows an instrument.
    pub fn of(&self, symbol: &Symbol) -> Symbol {
        self.find(symbol, Identity::default())
            .map_or(self.latest_name(symbol), |id| self.symbol(id))
            .clone()
    }

    pub fn same(&self, one: &Symbol, other: &Symbol) -> bool {
        one == other || self.of(one) == self.of(other)
    }

    /// The tags of every name that the symbol goes by.
    pub(crate) fn tags(&self, symbol: &Symbol) -> Vec<Tag> {
        let shown = self.of(symbol);
        let id = self.find(symbol, Identity::default());
        let mut tags = BTreeSet::from([summary::symbol_tag(symbol), summary::symbol_tag(&shown)]);
        let own_spellings = id.into_iter().flat_map(|id| &self.known[id].spellings);
        for spelling in own_spellings {
            if self.by_spelling[spelling].first().copied() == id {
                tags.insert(summary::tag(spelling));
            }
        }
        tags.extend(self.aliases(&shown).map(summary::symbol_tag));
        tags.into_iter().collect()
    }

    /// The symbols that the user has linked to the instrument that is shown as `shown`.
    fn aliases(&self, shown: &Symbol) -> impl Iterator<Item = &Symbol> {
        let by_shown = self.aliases.get_or_init(|| {
            let mut by_shown: HashMap<Symbol, Vec<Symbol>> = HashMap::new();
            for alias in self.renamed.keys() {
                by_shown.entry(self.of(alias)).or_default().push(alias.clone());
            }
            by_shown
        });
        by_shown.get(shown).into_iter().flatten()
    }

    /// The symbol by which the journal shows an instrument whose codes are known.
    pub(crate) fn identified(&self, symbol: &Symbol, identity: Identity) -> Symbol {
        self.find(symbol, identity).map_or(symbol, |id| self.symbol(id)).clone()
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
    /// The user's own spellings come first, then those of the newest snapshots, and of transactions.
    pub fn names(&self) -> &Names {
        self.lasting_cache::<Cache>().names.get_or_init(|| self.gather_names())
    }

    fn gather_names(&self) -> Names {
        let mut names = Names::default();
        for instrument in self.all::<Instrument>().held {
            if let Some(target) = &instrument.same_as {
                names.renamed.insert(instrument.symbol.clone(), target.clone());
                names.renamed_to.insert(target.clone());
            }
        }
        // The linked come first, so that a ticker given for one file's ISIN holds in every file.
        for linked in [true, false] {
            for list in kind::all().filter_map(|kind| kind.instruments) {
                list(self, &mut |symbol, identity| {
                    if names.renamed.contains_key(symbol) == linked {
                        names.intern_held(symbol, identity);
                    }
                });
            }
        }
        for list in kind::all().filter_map(|kind| kind.bare_names) {
            list(self, &mut |name, bearers| names.join_bare_name(name, bearers));
        }
        names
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

    /// What the user has said of a symbol, which may be nothing.
    pub fn instrument(&self, symbol: &Symbol) -> Instrument {
        let blank =
            Instrument { symbol: symbol.clone(), same_as: None, is_company: None, sector: None };
        let recorded =
            self.twin(&blank).and_then(|history| history.current()?.record.body::<Instrument>());
        recorded.map_or(blank, |recorded| (*recorded).clone())
    }

    /// The symbols that the user has linked to this one.
    pub fn aliases(&self, symbol: &Symbol) -> Vec<Symbol> {
        let names = self.names();
        names.aliases(&names.of(symbol)).filter(|alias| *alias != symbol).cloned().collect()
    }
}

impl Act<'_> {
    /// Records what the user says of a symbol. Links may not form a loop.
    pub fn describe(&mut self, instrument: &Instrument) -> Result<Digest, Refusal> {
        let names = self.view().names();
        if let Some(target) = &instrument.same_as {
            let loops = names.renamings(target).skip(1).any(|name| *name == instrument.symbol);
            ensure(!loops, "That symbol is already linked to this one.")?;
        }
        self.record_fact(instrument)
    }
}
