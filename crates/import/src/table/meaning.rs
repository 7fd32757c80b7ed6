//! What a column means, by its name. Supporting another source is mostly adding names here.

use priors_core::Currency;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Meaning {
    Symbol,
    Isin,
    Cusip,
    Name,
    ShareClass,
    Quantity,
    Price,
    Value,
    Cost,
    Currency,
    AccountNumber,
    AccountName,
    Date,
    /// Found only in lists of transactions.
    Transaction,
    /// Found only in what a fund publishes of its own holdings.
    FundOnly,
    /// Found only in statements whose rows are of many kinds.
    StatementOnly,
}

/// Names are compared by their letters, digits and `%` alone. Where two columns have one meaning,
/// the name that comes first here is used.
const NAMES: [(Meaning, &str); 16] = [
    (
        Meaning::Symbol,
        "symbol, ticker, ticker symbol, stock symbol, trading symbol, symbol cusip, symbol isin, symbool isin, epic, instrument, code, stock",
    ),
    (Meaning::Isin, "isin, isin code"),
    (Meaning::Cusip, "cusip"),
    (
        Meaning::Name,
        "description, security description, security name, investment name, name, company name, company, security, \
         product, produkt, wertpapiername, bezeichnung, wertpapier, holding, investment, asset",
    ),
    (Meaning::ShareClass, "share class"),
    (
        Meaning::Quantity,
        "quantity, qty, shares, units, no of shares, number of shares, shares held, shares owned, units held, \
         share count, aantal, anzahl, stück nominale, stück, stückzahl, bestand, quantité, cantidad",
    ),
    (
        Meaning::Price,
        "last price, current price, market price, price, share price, price per share, unit price, latest price, \
         closing price, close price, last, ltp, closing, close, slotkoers, aktueller kurs, akt geldkurs, kurs, cours, precio",
    ),
    (
        Meaning::Value,
        "current value, market value, mkt val, mkt value, cur val, position value, total value, aktueller wert, \
         kurswert, marktwert, value, valuation, waarde, wert, valeur, valor",
    ),
    (
        Meaning::Cost,
        "cost basis total, total cost basis, cost basis, total cost, book cost, book value, invested, kaufwert, einstandswert",
    ),
    (
        Meaning::Currency,
        "currency, ccy, price currency, währung, valuta, devise, akt geldkurs currency",
    ),
    (Meaning::AccountNumber, "account number, account no, account id"),
    (Meaning::AccountName, "account name, account, portfolio, konto, depot"),
    (Meaning::Date, "as of, as of date, snapshot date, valuation date, date, datum"),
    (
        Meaning::Transaction,
        "action, transaction, transaction type, trade date, run date, settlement date, buy sell, order id, commission, \
         net amount, value date, valutadatum",
    ),
    (
        Meaning::FundOnly,
        "fund ticker, holding ticker, % of funds, % of net assets, notional value, nominalwert, emittententicker",
    ),
    (Meaning::StatementOnly, "datadiscriminator"),
];

/// A recognised column name.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Named {
    pub meaning: Meaning,
    /// Lower is better.
    pub rank: usize,
    /// As in "Value (EUR)" or "Waarde in EUR".
    pub currency: Option<Currency>,
}

/// Accents are dropped with their letters, so it does not matter how they were encoded.
fn squeezed(name: &str) -> String {
    let mut kept = String::new();
    for c in name.chars() {
        match c {
            '\u{300}'..='\u{36f}' => drop(kept.pop()),
            _ if c.is_ascii_alphanumeric() || c == '%' => kept.push(c.to_ascii_lowercase()),
            _ => {}
        }
    }
    kept
}

fn lookup(name: &str) -> Option<Named> {
    use std::{collections::HashMap, sync::LazyLock};
    static BY_NAME: LazyLock<HashMap<String, Named>> = LazyLock::new(|| {
        let named = |(meaning, names): (Meaning, &'static str)| {
            names
                .split(',')
                .enumerate()
                .map(move |(rank, name)| (squeezed(name), Named { meaning, rank, currency: None }))
        };
        NAMES.into_iter().flat_map(named).collect()
    });
    BY_NAME.get(&squeezed(name)).copied()
}

pub(crate) fn of(header: &str) -> Option<Named> {
    const LONGEST_NAME: usize = 60;
    if header.len() > LONGEST_NAME || !header.contains(char::is_alphabetic) {
        return None;
    }
    let with_currency = || {
        let (name, last) = header.trim_end_matches([')', ']']).rsplit_once([' ', '(', '[', '_'])?;
        let name =
            name.trim_end().trim_end_matches(" in").trim_end_matches(" IN").trim_end_matches(" In");
        let named = lookup(name)
            .filter(|n| [Meaning::Price, Meaning::Value, Meaning::Cost].contains(&n.meaning))?;
        Some(Named { currency: Some(currency_in_header(last)?), ..named })
    };
    // Schwab writes "Qty (Quantity)".
    let abbreviated = || {
        let (short, long) = header.split_once('(')?;
        lookup(short).filter(|short| lookup(long).is_some_and(|long| long.meaning == short.meaning))
    };
    with_currency().or_else(|| lookup(header)).or_else(abbreviated)
}

/// Only well-known codes, since "Price Chg" and "Value Day" also end in three letters.
fn currency_in_header(word: &str) -> Option<Currency> {
    const CODES: &str = "USD EUR GBP GBX CHF CAD AUD NZD JPY CNY HKD SGD INR KRW TWD SEK NOK DKK PLN CZK HUF ZAR ILS BRL MXN";
    let code = match word {
        "€" => "EUR",
        "£" => "GBP",
        "p" | "P" | "pence" | "Pence" => "GBp",
        code => code,
    };
    code.parse().ok().filter(|_| CODES.split(' ').any(|known| known.eq_ignore_ascii_case(code)))
}
