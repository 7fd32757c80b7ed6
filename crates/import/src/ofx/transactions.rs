//! The transactions of an OFX statement that may have moved money in or out of the account.

use priors_core::Currency;

use super::{Securities, Tags};
use crate::{
    Error,
    activity::{Action, Activity, Asset, Movement, action_of, leading_action},
    error::brief,
};

const INCOME: [&str; 4] = ["interest", "dividend", "dividends", "reinvestment"];
const CHARGES: [&str; 4] = ["fee", "fees", "commission", "withholding"];
/// How brokers start the description of other cash that stays in the account.
const INSIDE_STARTS: [&str; 4] = ["foreign tax", "sweep", "cash in lieu", "in lieu of"];
/// In the memo of a trade, these mark money that entered or left a retirement plan.
const ACROSS_A_PLAN: [&str; 7] =
    ["contrib", "deferral", "rollover", "withdraw", "hardship", "disburse", "loan pay"];
const WITHIN_A_PLAN: [&str; 8] =
    ["dividend", "reinvest", "interest", "gain", "exchange", "rebalanc", "realloc", "fee"];

/// `home` is the currency of the statement.
pub(super) fn add(
    activity: &mut Activity,
    list: Tags,
    securities: &Securities,
    account: Option<String>,
    home: Option<Currency>,
) -> Result<(), Error> {
    // An account with no transactions still gets a ledger, which says that it had no flows.
    activity.ledger(account.clone());
    for transaction in list.all("STMTTRN") {
        let text = description(transaction);
        let action = bank_action(transaction, &text).map(Action::signed);
        let movement = Movement {
            date: transaction.date("DTPOSTED")?,
            amount: transaction.number("TRNAMT")?,
            currency: transaction.currency()?.or(home),
            text: brief(&text),
        };
        activity.add(account.clone(), action, Asset::Cash, movement);
    }
    let mut doubtful = Vec::new();
    for moved in list.all("TRANSFER") {
        doubtful.push(transfer(moved, securities, home)?);
    }
    for buy in list.all("INVBUY").into_iter().filter(|buy| may_cross_a_plan(*buy)) {
        doubtful.push(plan_trade(buy, "Purchase in a retirement plan", home)?);
    }
    for sale in list.all("INVSELL").into_iter().filter(|sale| may_cross_a_plan(*sale)) {
        let sale = plan_trade(sale, "Sale in a retirement plan", home)?;
        doubtful.push(Movement { amount: sale.amount.map(|amount| -amount), ..sale });
    }
    activity.inside += list.all("INVTRAN").len().saturating_sub(doubtful.len());
    activity.ledger(account).doubtful.extend(doubtful);
    Ok(())
}

fn description(transaction: Tags) -> String {
    let parts: Vec<_> =
        ["NAME", "MEMO"].into_iter().filter_map(|tag| transaction.text(tag)).collect();
    parts.join(", ")
}

/// By the type of a cash transaction. Its description is often a payee, whose name can hold any
/// word, so it counts only where the type leaves room, and a word in passing never does.
fn bank_action(transaction: Tags, description: &str) -> Option<Action> {
    let lower = description.to_lowercase();
    let words: Vec<_> =
        lower.split(|c: char| !c.is_alphabetic()).filter(|word| !word.is_empty()).collect();
    let starts_as_income = words.first().is_some_and(|word| INCOME.contains(word));
    match transaction.text("TRNTYPE").unwrap_or_default().to_uppercase().as_str() {
        "INT" | "DIV" | "FEE" | "SRVCHG" => Some(Action::Inside),
        "DIRECTDEP" if starts_as_income => Some(Action::Doubtful),
        "ATM" | "POS" | "CHECK" | "PAYMENT" | "REPEATPMT" | "DIRECTDEBIT" | "DIRECTDEP" => {
            Some(Action::Flow)
        }
        // Fidelity books interest as a deposit.
        "DEP" if starts_as_income => Some(Action::Inside),
        "DEP" => leading_action(description).or(Some(Action::Flow)),
        _ => {
            let is_named = |word: &&str| INCOME.contains(word) || CHARGES.contains(word);
            let stays_inside = words.first().is_some_and(is_named)
                || INSIDE_STARTS.iter().any(|start| lower.starts_with(start))
                || (words.last().is_some_and(is_named)
                    && !words.iter().any(|word| moves_money(word)));
            let other = action_of(description).filter(|action| *action != Action::Inside);
            if stays_inside { Some(Action::Inside) } else { other }
        }
    }
}

fn moves_money(word: &str) -> bool {
    action_of(word).is_some_and(Action::moves_money)
}

fn transfer(
    moved: Tags,
    securities: &Securities,
    home: Option<Currency>,
) -> Result<Movement, Error> {
    let is_outwards = moved.says("TFERACTION", "OUT");
    let worth = securities.worth(moved)?.filter(|worth| !worth.is_zero());
    let id = moved.text("UNIQUEID").unwrap_or("shares");
    Ok(Movement {
        date: moved.date("DTTRADE")?,
        amount: worth.map(|worth| if is_outwards { -worth.abs() } else { worth.abs() }),
        currency: moved.currency()?.or(home),
        text: format!("Transfer of {}", brief(id)),
    })
}

/// A retirement plan books what is paid in as a purchase, and what is paid out as a sale.
fn may_cross_a_plan(trade: Tags) -> bool {
    let memo = trade.text("MEMO").unwrap_or_default().to_lowercase();
    let says = |words: &[&str]| words.iter().any(|word| memo.contains(word));
    says(&ACROSS_A_PLAN) || (trade.text("INV401KSOURCE").is_some() && !says(&WITHIN_A_PLAN))
}

/// With no sign.
fn plan_trade(
    trade: Tags,
    unless_described: &str,
    home: Option<Currency>,
) -> Result<Movement, Error> {
    Ok(Movement {
        amount: trade.number("TOTAL")?.map(|total| total.abs()),
        date: trade.date("DTTRADE")?,
        currency: trade.currency()?.or(home),
        text: brief(trade.text("MEMO").unwrap_or(unless_described)),
    })
}
