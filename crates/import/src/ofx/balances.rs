//! The cash of an OFX statement, and its own total. Brokers differ on what the cash includes, so
//! the total decides where there is one.

use priors_core::snapshot::{Cash, Position};
use rust_decimal::Decimal;

use super::Tags;
use crate::{Error, LeftOut, positions::Account};

/// The names of a balance that is the worth of the whole account, by their letters alone.
const TOTALS: [&str; 9] = [
    "networth",
    "totalaccountvalue",
    "totalaccountnetworth",
    "netaccountvalue",
    "accountvalue",
    "totalvalue",
    "netliquidation",
    "netliquidationvalue",
    "netassetvalue",
];

pub(super) fn add(
    account: &mut Account,
    statement: Tags,
    left_out: &mut Vec<LeftOut>,
) -> Result<(), Error> {
    let plan = statement.first("INV401KBAL").unwrap_or(Tags(&[]));
    // A broker that does not work a balance out writes 0.
    let totals = [listed_total(statement)?, plan.number("TOTAL")?];
    account.stated_total = totals.into_iter().flatten().find(|total| !total.is_zero());
    // Where a plan gives both, they are the same money.
    let balances = [statement.number("AVAILCASH")?, plan.number("CASHBAL")?];
    if let Some(amount) = balances.into_iter().flatten().reduce(first_that_is_not_zero) {
        account.cash.push(Cash { amount, currency: None, label: None });
    }
    left_out.extend(drop_sweep_from_cash(account));
    for (tag, label) in [("MARGINBALANCE", "Margin balance"), ("SHORTBALANCE", "Short balance")] {
        let Some(amount) = statement.number(tag)? else { continue };
        if is_off_by(account, -amount) {
            account.cash.push(Cash { amount, currency: None, label: Some(label.into()) });
        } else if amount < Decimal::ZERO && account.stated_total.is_none() {
            left_out.push(LeftOut {
                place: label.to_lowercase(),
                text: amount.to_string(),
                reason: "brokers differ on whether the cash already counts this loan; check the \
                         total"
                    .into(),
            });
        }
    }
    Ok(())
}

fn first_that_is_not_zero(first: Decimal, second: Decimal) -> Decimal {
    if first.is_zero() { second } else { first }
}

fn listed_total(statement: Tags) -> Result<Option<Decimal>, Error> {
    let name = |balance: &Tags| {
        balance.text("NAME").unwrap_or_default().to_lowercase().replace([' ', '-', '_'], "")
    };
    let mut balances = statement.all("BAL");
    balances.retain(|balance| balance.says("BALTYPE", "DOLLAR"));
    let total = TOTALS.iter().find_map(|total| balances.iter().find(|it| name(it) == *total));
    total.map_or(Ok(None), |total| total.number("VALUE"))
}

/// Whether the rows add up to `amount` more than the file's own total, beyond rounding.
fn is_off_by(account: &Account, amount: Decimal) -> bool {
    let stated_total = account.stated_total.map(|total| total + amount);
    account.mismatch().is_some() && Account { stated_total, ..account.clone() }.mismatch().is_none()
}

/// Some brokers list the fund that cash is swept into as a position, and count it in the cash too.
fn drop_sweep_from_cash(account: &mut Account) -> Option<LeftOut> {
    let cash = account.cash.first()?.amount;
    let is_money_fund = |held: &&Position| held.price == Some(Decimal::ONE);
    let values: Vec<_> =
        account.positions.iter().filter(is_money_fund).filter_map(|held| held.value).collect();
    let excess = account.mismatch();
    let swept = match excess {
        Some(excess) => values
            .iter()
            .copied()
            .chain([values.iter().sum(), cash])
            .min_by_key(|value| (*value - excess).abs()),
        None if account.stated_total.is_none() => values.into_iter().find(|value| *value == cash),
        None => None,
    }?;
    if swept <= Decimal::ZERO || swept > cash || (excess.is_some() && !is_off_by(account, swept)) {
        return None;
    }
    account.cash[0].amount -= swept;
    account.cash.retain(|cash| !cash.amount.is_zero());
    Some(LeftOut {
        place: "cash".into(),
        text: swept.to_string(),
        reason: "the positions already count it".into(),
    })
}
