//! Whether a transaction moved money across the edge of the account, by its words.
//!
//! Dividends, interest, fees and trades happen inside the account. Shares moved in or out,
//! journals and promotions may be either, and only the user knows.

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Action {
    Inside,
    /// In or out, by the sign of its amount.
    Flow,
    /// Out, even where the amount is written without a sign.
    Withdrawal,
    Doubtful,
    /// A flow if it is cash, and doubtful if it is shares.
    Transfer,
}

/// The first line with a phrase in the text applies. A phrase matches at the start of a word.
const PHRASES: [(Action, &str); 7] = [
    // Fidelity follows the action with a security's name, which may hold any of the words below.
    (
        Action::Inside,
        "you bought, you sold, dividend, reinvest, foreign tax, cap gain, redemption, interest, sweep, reserv, processed flatex, \
         geldrekening, compte espèces, geldkonto, cuenta de efectivo, cash account at, fee, kosten, frais, gebühr, comis, commission, \
         rebate, waive, tax, withholding, cambio de divisa, de divisa, opération de change, operation de change, valuta, währungswechsel, \
         fx, forex, currency conversion, fonds monétaires, geldmarkt, money market fund, intérêt, zins, rente, impôt, stamp duty",
    ),
    (
        Action::Doubtful,
        "received from you, delivered to you, journal, internal transfer, transferred from, transferred to, transfer of assets, \
         transfer in, transfer out, transfer (in, transfer (out, in kind, promot, courtesy, bonus, gift, free share, cashback, rollover, roth conv, \
         stock plan, referral",
    ),
    (Action::Transfer, "security transfer, acat"),
    (
        Action::Withdrawal,
        "withdraw, wire sent, transfer to bank, transfer paid, direct debit, check paid, bill pay, debit card, card debit, visa purchase, \
         funds paid, disburse, retrait, retirada, terugstorting, auszahlung, opname, prelievo, levantamento, normal distr, partial distr, cash advance",
    ),
    (
        Action::Flow,
        "deposit, wire, moneylink, electronic fund, funds received, funds transfer, bank transfer, ach, eft, check received, contribution, \
         top up, top-up, versement, dépôt, depósito, ingreso, storting, einzahlung, versamento, sepa, ideal, sofort",
    ),
    (
        Action::Inside,
        "buy, sell, bought, sold, purchase, sale, koop, verkoop, kauf, verkauf, achat, vente, compra, venta, div, split, merger, spin, expire, \
         assign, exercise, exchange, name change, conversion, in lieu, adjust, ajustement, distribution, lending, produ, changement, capital gain",
    ),
    (Action::Doubtful, "transfer, virement, überweisung, overboeking"),
];

/// Nothing, for words that are not known.
pub(crate) fn of(text: &str) -> Option<Action> {
    let text = format!(" {}", text.to_lowercase().replace(['_', '/'], " "));
    // Short phrases are whole words, or "ach" would match "achat".
    let has = |phrase: &str| {
        let mut ends = text
            .match_indices(&format!(" {phrase}"))
            .map(|(at, found)| &text[at + found.len()..])
            .collect::<Vec<_>>()
            .into_iter();
        ends.any(|rest| {
            phrase.len() > 3 || !rest.trim_start_matches('s').starts_with(char::is_alphabetic)
        })
    };
    // Shares that were moved are named after the action too.
    let moved = [
        "received from you",
        "delivered to you",
        "transferred from",
        "transferred to",
        "transfer of assets",
        "journal",
    ];
    if moved.iter().any(|phrase| text[1..].starts_with(phrase)) {
        return Some(Action::Doubtful);
    }
    PHRASES
        .iter()
        .find(|(_, phrases)| phrases.split(',').map(str::trim).any(has))
        .map(|(action, _)| *action)
}
