//! The transactions of an OFX statement that may have moved money in or out of the account.

use priors_core::Currency;

use super::Tags;
use crate::{
    Error,
    activity::{Action, Activity, Asset, Movement, action_of},
    error::brief,
};

/// `home` is the currency of the statement.
pub(super) fn add(
    activity: &mut Activity,
    list: Tags,
    account: Option<String>,
    home: Option<Currency>,
) -> Result<(), Error> {
    // An account with no transactions still gets a ledger, which says that it had no flows.
    activity.ledger(account.clone());
    for transaction in list.all("STMTTRN") {
        let text = description(transaction);
        let action = bank_action(transaction, &text).map(Action::signed);
        let currency = transaction.foreign()?.map(|(currency, _)| currency).or(home);
        let movement = Movement {
            date: transaction.date("DTPOSTED")?,
            amount: transaction.number("TRNAMT")?,
            currency,
            text: brief(&text),
        };
        activity.add(account.clone(), action, Asset::Cash, movement);
    }
    let transfers = list.all("TRANSFER");
    for &moved in &transfers {
        activity.add_doubtful(account.clone(), transfer(moved, home)?);
    }
    let mut contributions = list.all("INVBUY");
    contributions.retain(|buy| is_contribution(*buy));
    for &buy in &contributions {
        activity.add_doubtful(account.clone(), contribution(buy, home)?);
    }
    let doubtful = transfers.len() + contributions.len();
    activity.inside += list.all("INVTRAN").len().saturating_sub(doubtful);
    Ok(())
}

fn description(transaction: Tags) -> String {
    let parts: Vec<_> =
        ["NAME", "MEMO"].into_iter().filter_map(|tag| transaction.text(tag)).collect();
    parts.join(", ")
}

/// By the type of a cash transaction, and by its description where the type leaves room.
fn bank_action(transaction: Tags, description: &str) -> Option<Action> {
    match transaction.text("TRNTYPE").unwrap_or_default().to_uppercase().as_str() {
        "INT" | "DIV" | "FEE" | "SRVCHG" => Some(Action::Inside),
        "DIRECTDEP" | "DIRECTDEBIT" if action_of(description) == Some(Action::Inside) => {
            Some(Action::Doubtful)
        }
        "DEP" | "DIRECTDEP" | "DIRECTDEBIT" | "ATM" | "POS" | "CHECK" | "PAYMENT" => {
            action_of(description).or(Some(Action::Flow))
        }
        _ => action_of(description),
    }
}

fn transfer(moved: Tags, home: Option<Currency>) -> Result<Movement, Error> {
    let is_outwards = moved.text("TFERACTION").is_some_and(|way| way.eq_ignore_ascii_case("OUT"));
    let units = moved.number("UNITS")?;
    let price = moved.number("UNITPRICE")?;
    let worth = units.zip(price).and_then(|(units, price)| units.checked_mul(price));
    Ok(Movement {
        date: moved.date("DTTRADE")?,
        amount: worth.map(|worth| if is_outwards { -worth.abs() } else { worth.abs() }),
        currency: home,
        text: format!("Transfer of {}", moved.text("UNIQUEID").unwrap_or("shares")),
    })
}

/// A retirement plan books what is paid into it as a purchase.
fn is_contribution(buy: Tags) -> bool {
    buy.text("INV401KSOURCE").is_some()
        && buy.text("MEMO").and_then(action_of) != Some(Action::Inside)
}

fn contribution(buy: Tags, home: Option<Currency>) -> Result<Movement, Error> {
    Ok(Movement {
        amount: buy.number("TOTAL")?.map(|total| total.abs()),
        date: buy.date("DTTRADE")?,
        currency: home,
        text: brief(buy.text("MEMO").unwrap_or("Purchase in a retirement plan")),
    })
}
