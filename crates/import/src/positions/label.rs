//! What the label of a row says: that it is a total, a heading, or cash.

use crate::table::Row;

const TOTAL_WORDS: [&str; 10] = [
    "total",
    "sum",
    "totals",
    "subtotal",
    "totaal",
    "summe",
    "gesamt",
    "gesamtsumme",
    "gesamtwert",
    "depotwert",
];
/// What may follow a "Total" that starts a label.
const TOTAL_OF: [&str; 7] =
    ["value", "portfolio", "account", "positions", "holdings", "market", "assets"];
const CASH_STARTS: [&str; 9] = [
    "cash",
    "money accounts",
    "pending activity",
    "futures cash",
    "core cash",
    "uninvested cash",
    "barbestand",
    "kontostand",
    "liquidität",
];

/// Brokers list the bank deposits that cash is swept into as holdings at a price of 1.
const SWEEPS: [&str; 4] = ["insured deposit", "deposit sweep", "bank sweep", "cash sweep"];
/// Words over a group of rows, which would otherwise be a ticker that lacks its figures.
const GROUPS: &str = "balances, bonds, chess, core account, crypto, equities, equity, etfs, \
    funds, futures, mutual funds, options, other, shares, stocks, warrants, aktien, anleihen, \
    fonds, zertifikate, actions, obligations, aandelen, obligaties";

pub(super) fn is_group(label: &str) -> bool {
    GROUPS.split(", ").any(|group| group.eq_ignore_ascii_case(label))
}

pub(super) fn is_like_account_number(label: &str) -> bool {
    !label.contains(' ') && label.bytes().filter(u8::is_ascii_digit).count() >= 4
}

pub(super) fn is_sweep(name: &str) -> bool {
    let name = name.to_lowercase();
    SWEEPS.iter().any(|sweep| name.contains(sweep))
}

pub(super) fn says_subtotal(label: &str) -> bool {
    label.to_lowercase().replace('-', "").contains("subtotal")
}

pub(super) fn starts_as_total(label: &str) -> bool {
    label
        .split(|c: char| !c.is_alphanumeric())
        .next()
        .is_some_and(|word| TOTAL_WORDS.contains(&word.to_lowercase().as_str()))
}

/// Whether a row calls itself a total: in its label, or in any cell if it has no label.
pub(crate) fn is_total(row: &Row, label: &str) -> bool {
    if label.is_empty() { row.filled().any(says_total) } else { says_total(label) }
}

/// "Account Total" and "Total Value" do. "Vanguard Total World" is a fund.
fn says_total(text: &str) -> bool {
    let text = text.to_lowercase();
    let words: Vec<_> =
        text.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty()).collect();
    match &words[..] {
        [.., last] if TOTAL_WORDS.contains(last) && words.len() <= 4 => true,
        [first, rest @ ..] => {
            TOTAL_WORDS.contains(first) && rest.iter().all(|word| TOTAL_OF.contains(word))
        }
        [] => false,
    }
}

/// Fidelity marks its sweep funds with stars.
pub(super) fn is_named_as_cash(label: &str) -> bool {
    let label = label.trim_start_matches('$').to_lowercase();
    let starts_with_word = |start: &&str| {
        label.strip_prefix(*start).is_some_and(|rest| !rest.starts_with(char::is_alphabetic))
    };
    label.ends_with("**") || CASH_STARTS.iter().any(starts_with_word)
}
