//! What transactions say of the market: what instruments are called, and brokers' exchange rates.

use std::{cell::OnceCell, cmp::Reverse, collections::BTreeMap};

use chrono::NaiveDate;
use foldhash::{HashMap, HashSet};
use rust_decimal::{Decimal, dec};

use crate::{
    holdings::transaction::{Security, Transaction, TransactionKind},
    kernel::{
        Thing, View,
        kind::{Bearer, DealtRate},
        recall::Keyed,
    },
    market::instrument::Names,
    value::{
        Symbol,
        identity::{Identity, is_cusip, is_isin},
    },
};

/// A smaller amount was rounded by too much to tell a rate.
const LEAST_AMOUNT: Decimal = dec!(10);

#[derive(Default)]
struct Mentions {
    /// Each way of naming an instrument once, the best to show it by first.
    securities: Vec<Security>,
    /// Options and the like, which a file may call by the name of the shares that they are on.
    contracts: HashSet<Symbol>,
    rates: Vec<DealtRate>,
}

#[derive(Default)]
struct Cache {
    mentions: OnceCell<Mentions>,
    symbols: Keyed<Security, Symbol>,
}

impl Security {
    /// A code that stands in for a ticker is its code too.
    pub(crate) fn identity(&self) -> Identity<'_> {
        let symbol = Some(self.symbol.as_str());
        Identity {
            isin: self.isin.as_deref().or(symbol.filter(|text| is_isin(text))),
            cusip: self.cusip.as_deref().or(symbol.filter(|text| is_cusip(text))),
            market: None,
        }
    }

    /// Its name, in the form that it has where it stands in for a symbol.
    fn name_as_symbol(&self) -> Option<Symbol> {
        self.name.as_ref()?.parse().ok()
    }

    /// One word that comes with no name is taken for a ticker.
    fn has_only_a_name(&self) -> bool {
        let Identity { isin, cusip, .. } = self.identity();
        let has_spaces = self.symbol.as_str().contains(' ');
        isin.or(cusip).is_none()
            && self.name_as_symbol().map_or(has_spaces, |name| name == self.symbol)
    }

    /// A ticker with a code comes first, since it joins those that have only one of the two.
    fn rank(&self) -> (bool, bool) {
        let Identity { isin, cusip, .. } = self.identity();
        let symbol = self.symbol.as_str();
        let is_named = self.name.as_ref().is_some_and(|name| name.to_uppercase() == symbol);
        let lacks_ticker = is_named || isin == Some(symbol) || cusip == Some(symbol);
        (lacks_ticker, isin.or(cusip).is_none())
    }
}

impl Names {
    /// The one symbol by which the journal shows the instrument of a transaction, whether its file
    /// gave a ticker, an ISIN or a CUSIP.
    pub fn of_security(&self, security: &Security) -> Symbol {
        self.identified(&security.symbol, security.identity())
    }
}

impl View<'_> {
    /// As [`Names::of_security`], which a long list of transactions asks again and again.
    pub(crate) fn symbol_of(&self, security: &Security) -> Symbol {
        let symbols = &self.lasting_cache::<Cache>().symbols;
        let find = || symbols.get_or_init(security.clone(), || self.names().of_security(security));
        symbols.get(security).unwrap_or_else(find)
    }
}

fn mentions<'v>(view: &'v View) -> &'v Mentions {
    view.lasting_cache::<Cache>().mentions.get_or_init(|| gather(view))
}

fn gather(view: &View) -> Mentions {
    let transactions = view.all::<Transaction>().held;
    let mut last_seen: HashMap<Security, NaiveDate> = HashMap::default();
    let mut contracts = HashSet::default();
    let mut rates = rates_of_conversions(&transactions);
    for transaction in &transactions {
        let day = transaction.date;
        // Two files that both state a transaction may name its instrument differently.
        let copies = transaction.history.heads().iter();
        let copies = copies.filter_map(|copy| copy.record.body::<Transaction>());
        for copy in copies {
            let Some(security) = &copy.security else { continue };
            match last_seen.get_mut(security) {
                Some(last) => *last = day.max(*last),
                None => drop(last_seen.insert(security.clone(), day)),
            }
        }
        if transaction.multiplier.is_some_and(|multiplier| multiplier > Decimal::ONE) {
            contracts.extend(transaction.security.iter().map(|it| it.symbol.clone()));
        }
        if let Some(rate) = rate_of(transaction) {
            rates.push(rate);
        }
    }
    let mut securities: Vec<_> = last_seen.into_iter().collect();
    // Of two tickers with one code the newer holds, whichever file was imported first.
    securities.sort_by_cached_key(|(it, last)| {
        (it.rank(), Reverse(*last), it.symbol.clone(), it.isin.clone(), it.cusip.clone())
    });
    Mentions { securities: securities.into_iter().map(|(it, _)| it).collect(), contracts, rates }
}

/// The amount before its fee, if it is large enough to tell a rate.
fn gross(transaction: &Transaction) -> Option<Decimal> {
    let gross = transaction.amount?.checked_add(transaction.fee.unwrap_or_default())?;
    (gross.abs() >= LEAST_AMOUNT).then_some(gross)
}

/// As the file gives it, or as a trade's price and amount imply.
fn rate_of(transaction: &Transaction) -> Option<DealtRate> {
    let (from, unit) = transaction.price_currency?.major();
    let implied = || {
        let factors = [transaction.quantity?, transaction.price?];
        let mut factors = factors.into_iter().chain(transaction.multiplier);
        let local = factors.try_fold(unit, Decimal::checked_mul)?;
        Some(gross(transaction)?.checked_div(local)?.abs())
    };
    let is_trade = matches!(transaction.kind, TransactionKind::Purchase | TransactionKind::Sale);
    let rate = transaction.rate.or_else(|| implied().filter(|_| is_trade))?;
    Some((transaction.date, from, transaction.currency.major().0, rate))
}

/// Of those whose two legs are plain to see, as the only ones of their account and time.
fn rates_of_conversions(transactions: &[Thing<Transaction>]) -> Vec<DealtRate> {
    let mut legs: HashMap<_, Vec<&Transaction>> = HashMap::default();
    for leg in transactions.iter().filter(|leg| leg.kind == TransactionKind::Conversion) {
        legs.entry((&leg.account, leg.date, leg.time)).or_default().push(leg);
    }
    let rate = |legs: &Vec<&Transaction>| {
        let [one, other] = legs[..] else { return None };
        let (paid, got) = if one.amount < other.amount { (one, other) } else { (other, one) };
        Some((paid.date, paid.currency, got.currency, gross(got)?.checked_div(-gross(paid)?)?))
    };
    legs.values().filter_map(rate).collect()
}

pub(super) fn instruments(view: &View, visit: &mut dyn FnMut(&Symbol, Identity)) {
    for security in &mentions(view).securities {
        visit(&security.symbol, security.identity());
    }
}

pub(super) fn bare_names(view: &View, visit: &mut dyn FnMut(&Symbol, &[Bearer])) {
    let Mentions { securities, contracts, .. } = mentions(view);
    let bare = securities.iter().filter(|security| security.has_only_a_name());
    let mut bearers: BTreeMap<_, Vec<Bearer>> = bare.map(|it| (&it.symbol, Vec::new())).collect();
    for security in securities.iter().filter(|it| !contracts.contains(&it.symbol)) {
        let Some(name) = security.name_as_symbol() else { continue };
        if let Some(of_name) = bearers.get_mut(&name) {
            of_name.push((&security.symbol, security.identity()));
        }
    }
    for (name, of_name) in bearers {
        visit(name, &of_name);
    }
}

pub(super) fn rates(view: &View) -> Vec<DealtRate> {
    mentions(view).rates.clone()
}
