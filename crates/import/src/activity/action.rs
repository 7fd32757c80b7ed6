//! Whether a transaction moved money across the edge of the account, by its words.
//!
//! Dividends, interest, fees and trades happen inside the account. Shares moved in or out,
//! journals and promotions may be either, and only the user knows.

use std::sync::LazyLock;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Action {
    Inside,
    /// In or out, by the sign of its amount.
    Flow,
    /// Out, even where the amount is written without a sign.
    Withdrawal,
    Doubtful,
    /// By card or direct debit, which only a sign tells the direction of.
    Payment,
    /// A flow if it is cash, and doubtful if it is shares.
    Transfer,
}

/// The first line with a phrase in the text applies. A phrase matches at the start of a word.
const PHRASES: [(Action, &str); 8] = [
    // Fidelity follows the action with a security's name, which may hold any of the words below.
    (
        Action::Inside,
        "you bought, you sold, dividend, reinvest, foreign tax, cap gain, redemption, interest, \
         sweep, reserv, processed flatex, geldrekening, compte espèces, geldkonto, \
         cuenta de efectivo, cash account at, fee, kosten, frais, gebühr, comis, commission, \
         rebate, waive, tax, withholding, cambio de divisa, de divisa, opération de change, \
         operation de change, valuta, währungswechsel, fx, forex, currency conversion, \
         fonds monétaires, geldmarkt, money market fund, intérêt, zins, rente, impôt, stamp duty",
    ),
    (
        Action::Doubtful,
        "received from you, delivered to you, journal, internal transfer, transferred from, \
         transferred to, transfer of assets, transfer in, transfer out, transfer (in, \
         transfer (out, in kind, promot, courtesy, bonus, gift, free share, cashback, rollover, \
         roth conv, stock plan, referral, trnsfr, conversion (in, conversion (out",
    ),
    (Action::Transfer, "security transfer, acat"),
    (
        Action::Withdrawal,
        "withdraw, wire sent, transfer to bank, transfer paid, wire out, ach out, outgoing wire, \
         removal, check paid, bill pay, visa purchase, funds paid, disburse, retrait, retirada, \
         terugstorting, auszahlung, opname, uttag, entnahme, prelievo, levantamento, normal distr, \
         partial distr, cash advance",
    ),
    (Action::Payment, "direct debit, debit card, card debit, card payment"),
    (
        Action::Flow,
        "deposit, wire, moneylink, electronic fund, funds received, funds transfer, bank transfer, \
         ach, eft, check received, contribution, top up, top-up, versement, dépôt, depósito, \
         ingreso, storting, einzahlung, einlage, insättning, versamento, sepa, ideal, sofort",
    ),
    (
        Action::Inside,
        "buy, sell, bought, sold, purchase, sale, koop, verkoop, kauf, verkauf, achat, vente, \
         compra, venta, div, split, merger, spin, expire, assign, exercise, exchange, name change, \
         conversion, in lieu, adjust, ajustement, distribution, lending, produ, changement, \
         capital gain",
    ),
    (Action::Doubtful, "transfer, virement, überweisung, overboeking"),
];

/// Fidelity follows these with the name of a security or a payee, which may hold any other phrase.
const LEADING: [(Action, &str); 3] = [
    (
        Action::Doubtful,
        "received from you, delivered to you, transferred from, transferred to, \
         transfer of assets, journal, rollover",
    ),
    (Action::Flow, "direct deposit"),
    (Action::Payment, "direct debit"),
];
/// These name an event inside the account at one broker, and a transfer at another.
const VAGUE: [&str; 3] = ["adjust", "distribution", "conversion"];

/// By the kind that a row states, or else by its description.
pub(crate) fn of_row(stated: &str, described: &str) -> Option<Action> {
    let is_vague = VAGUE.iter().any(|word| stated.to_lowercase().starts_with(word));
    match (of(stated), of(described)) {
        (Some(Action::Inside), Some(other)) if is_vague && other != Action::Inside => {
            Some(Action::Doubtful)
        }
        (stated, described) => stated.or(described),
    }
}

/// Accents are dropped with their letters, so it does not matter how they were encoded.
fn plain(text: &str) -> String {
    let mut kept = String::new();
    for c in text.to_lowercase().chars() {
        match c {
            '\u{300}'..='\u{36f}' => {
                kept.pop();
            }
            '_' | '/' => kept.push(' '),
            _ if c.is_whitespace() => kept.push(' '),
            _ if c.is_ascii() => kept.push(c),
            _ => {}
        }
    }
    kept
}

/// Nothing, for words that are not known.
pub(crate) fn of(text: &str) -> Option<Action> {
    let text = format!(" {}", plain(text));
    let action = by_leading_phrase(&text[1..]).or_else(|| by_any_phrase(&text))?;
    // As in "Deposits/Withdrawals".
    let is_either_way = matches!(action, Action::Withdrawal | Action::Payment)
        && (has_phrase(&text, "deposit") || has_phrase(&text, "receipt"));
    Some(if is_either_way { Action::Flow } else { action })
}

/// By the few phrases that settle it when they start a text.
pub(crate) fn leading(text: &str) -> Option<Action> {
    by_leading_phrase(&plain(text))
}

fn by_leading_phrase(text: &str) -> Option<Action> {
    LEADING
        .iter()
        .find(|(_, phrases)| phrases.split(", ").any(|phrase| text.starts_with(phrase)))
        .map(|(action, _)| *action)
}

fn by_any_phrase(text: &str) -> Option<Action> {
    static PLAIN: LazyLock<[(Action, String); PHRASES.len()]> =
        LazyLock::new(|| PHRASES.map(|(action, phrases)| (action, plain(phrases))));
    PLAIN
        .iter()
        .find(|(_, phrases)| phrases.split(',').any(|phrase| has_phrase(text, phrase.trim())))
        .map(|(action, _)| *action)
}

/// `text` starts with a space, so that one comes before every word.
fn has_phrase(text: &str, phrase: &str) -> bool {
    let at_word_start = format!(" {phrase}");
    text.match_indices(&at_word_start).any(|(at, found)| {
        let rest = &text[at + found.len()..];
        // Short phrases are whole words, or "ach" would match "achat".
        phrase.len() > 3 || !rest.trim_start_matches('s').starts_with(char::is_alphabetic)
    })
}

impl Action {
    pub(crate) fn moves_money(self) -> bool {
        matches!(self, Self::Flow | Self::Withdrawal | Self::Payment)
    }

    /// What it is in a file that gives every amount its sign.
    pub(crate) fn signed(self) -> Self {
        if self == Self::Payment { Self::Flow } else { self }
    }
}
