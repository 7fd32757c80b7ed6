//! What a security's name and ticker say of who issued it: whether that is a company or a fund, and
//! which other securities are share classes of the same company.

use std::collections::HashMap;

use crate::value::{Symbol, identity::Identity};

const FUND_WORDS: &str = "etf etfs etn etc etp fund funds fds fd index idx ucits spdr ishares \
                          vanguard xtrackers lyxor proshares qqq portfolio sicav fonds oeic icav";
/// Alone, some of these name a listed company. With more words they name one of its funds.
const FUND_BRANDS: &str = "vaneck amundi wisdomtree invesco direxion pimco kraneshares \
                           graniteshares grayscale msci ftse stoxx";
/// How companies and their shares are styled.
const LEGAL_FORMS: &str = "inc incorporated corp corporation co cos company companies plc ltd \
                           limited lp llc ag se kgaa sa nv spa ab asa as oyj kk bhd tbk com \
                           common ord adr ads reit";
/// These end the names of companies too, but tell one from another: Heineken is not Heineken Holding.
const GROUP_WORDS: &str = "holding holdings hldg hldgs group bancorp";
const CLASS_WORDS: &str = "class cl series a b c vz st pref";
/// Share classes whose tickers do not show it, each with the ticker of another class or of all.
const CLASSES: [(&str, &str); 10] = [
    ("GOOGL", "GOOG"),
    ("BRKA", "BRK"),
    ("BRKB", "BRK"),
    ("FOXA", "FOX"),
    ("NWSA", "NWS"),
    ("UAA", "UA"),
    ("ZG", "Z"),
    ("FWONK", "FWONA"),
    ("LBRDK", "LBRDA"),
    ("LBTYK", "LBTYA"),
];

fn is_among(list: &str, word: &str) -> bool {
    list.split(' ').any(|listed| listed == word)
}

/// A security's name as words in lower case.
pub(crate) struct Name(Vec<String>);

impl Name {
    pub fn new(name: &str) -> Self {
        let name = name.to_lowercase().replace(".com", " com").replace(['.', '/', '\''], "");
        let words = name.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty());
        Self(words.skip_while(|word| *word == "the").map(String::from).collect())
    }

    /// The words before the legal form and the class: "alphabet" of "Alphabet Inc Class A".
    pub fn stem(&self) -> &[String] {
        let is_ending = |word: &String| is_among(LEGAL_FORMS, word) || is_among(CLASS_WORDS, word);
        let length = self.0.iter().skip(1).position(is_ending).map_or(self.0.len(), |at| at + 1);
        &self.0[..length]
    }

    fn has(&self, list: &str) -> bool {
        self.0.iter().any(|word| is_among(list, word))
    }

    pub fn is_styled_as_company(&self) -> bool {
        self.0.iter().skip(1).any(|word| is_among(LEGAL_FORMS, word) || is_among(GROUP_WORDS, word))
    }

    fn has_fund_brand(&self) -> bool {
        self.stem().len() > 1 && self.has(FUND_BRANDS)
    }

    pub fn suggests_fund(&self) -> bool {
        let is_investment_trust = self.0.windows(2).any(|pair| pair == ["investment", "trust"]);
        self.has(FUND_WORDS) || self.has_fund_brand() || is_investment_trust
    }

    /// American Vanguard Corp only suggests one.
    pub fn is_surely_fund(&self) -> bool {
        self.has("etf ucits") || (self.has_fund_brand() && !self.is_styled_as_company())
    }
}

/// Two securities that share a key are of one company.
#[derive(Clone, PartialEq, Eq, Hash)]
enum Key {
    Symbol(Symbol),
    /// The ticker without a class that it is known to have.
    Ticker(String),
    /// Companies can share a name, so it counts only beside a like ticker or code.
    Name(Vec<String>, String),
}

/// What a security's issuer can be known by.
pub(crate) struct Keys {
    all: Vec<Key>,
    /// Tickers on two exchanges can look like two classes: `CCL` is Carnival, and `CCL.B` is not.
    first_word: Option<String>,
}

pub(crate) fn keys(symbol: &Symbol, name: Option<&str>, codes: &[String]) -> Keys {
    let first_word = name.and_then(|name| Name::new(name).0.into_iter().next());
    Keys { all: all_keys(symbol, name, codes), first_word }
}

fn all_keys(symbol: &Symbol, name: Option<&str>, codes: &[String]) -> Vec<Key> {
    let (ticker, exchange) = match symbol.as_str().rsplit_once('.') {
        Some((_, "A" | "B" | "C")) | None => (symbol.as_str(), ""),
        Some(parts) => parts,
    };
    let listed = |ticker: &str| format!("{ticker}.{exchange}");
    let joined = ticker.replace(['.', '/', '-', ' '], "");
    let mut keys =
        vec![Key::Symbol(symbol.clone()), Key::Ticker(listed(without_class(ticker, &joined)))];
    let Some(name) = name.map(Name::new).filter(|name| !name.stem().is_empty()) else {
        return keys;
    };
    let mut shortened = joined.clone();
    shortened.pop();
    let mut marks = vec![listed(&joined)];
    if !shortened.is_empty() {
        marks.push(listed(&shortened));
    }
    let isin = Some(symbol.as_str()).filter(|text| is_like_isin(text));
    let own_codes = Identity { isin, ..Identity::default() }.codes();
    marks.extend(codes.iter().chain(&own_codes).filter_map(|code| issuer_code(code)));
    keys.extend(marks.into_iter().map(|mark| Key::Name(name.stem().to_vec(), mark)));
    keys
}

fn without_class<'t>(ticker: &'t str, joined: &str) -> &'t str {
    if let Some((_, root)) = CLASSES.iter().find(|(class, _)| *class == joined) {
        return root;
    }
    match ticker.rsplit_once(['.', '/', '-']) {
        Some((root, "A" | "B" | "C")) => root,
        _ => ticker,
    }
}

fn is_like_isin(text: &str) -> bool {
    text.len() == 12 && text.ends_with(|c: char| c.is_ascii_digit())
}

/// A CUSIP starts with its issuer. Other ISINs tell only the country.
fn issuer_code(code: &str) -> Option<String> {
    code.get(..if code.len() == 9 { 6 } else { 2 }).map(String::from)
}

/// Companies by any of their keys, each under a number that the caller chooses.
#[derive(Default)]
pub(crate) struct Issuers(HashMap<Key, (usize, Option<String>)>);

impl Issuers {
    pub fn find(&self, keys: &Keys) -> Option<usize> {
        keys.all.iter().find_map(|key| {
            let (number, first_word) = self.0.get(key)?;
            let words = first_word.as_ref().zip(keys.first_word.as_ref());
            let is_named_alike = words.is_none_or(|(known, own)| known == own);
            (is_named_alike || matches!(key, Key::Symbol(_))).then_some(*number)
        })
    }

    /// The number of the company with these keys, which is `if_new` if there is none yet.
    pub fn add(&mut self, keys: Keys, if_new: usize) -> usize {
        let number = self.find(&keys).unwrap_or(if_new);
        for key in keys.all {
            self.0.entry(key).or_insert((number, keys.first_word.clone()));
        }
        number
    }
}
