//! The reading against the file's own arithmetic. A check that has nothing to go by is not made.

use std::collections::{BTreeMap, BTreeSet};

use chrono::NaiveDate;
use priors_core::{Currency, transaction::TransactionKind as Kind};
use rust_decimal::Decimal;

use super::{
    Check, Listing, Stated,
    interpret::is_incomplete,
    product::{CENT, worth},
    settle::{Settled, is_trade, moves_only_shares},
};

/// A balance runs by the day of booking, which may be this long after the day of a trade.
const DAYS_TO_SETTLE: i64 = 7;

impl Check {
    pub(crate) fn passed(text: impl Into<String>) -> Self {
        Self { agrees: true, text: text.into() }
    }

    pub(crate) fn failed(text: String) -> Self {
        Self { agrees: false, text }
    }

    /// `faults` are sentences with no full stop, each with its row.
    pub(super) fn of_first(faults: Vec<(usize, String)>) -> Option<Self> {
        let others = match faults.len().checked_sub(1)? {
            0 => String::new(),
            1 => " The same goes for 1 other row.".into(),
            others => format!(" The same goes for {others} other rows."),
        };
        let (row, fault) = faults.into_iter().min()?;
        Some(Self::failed(format!("Row {row}: {fault}.{others}")))
    }
}

/// Those that failed come first.
pub(super) fn of(listing: &Listing, rows: &[Settled], currency: Currency) -> Vec<Check> {
    let made = [
        running_balance(rows),
        closing_cash(listing, rows, currency),
        products(rows),
        directions(rows),
        completeness(rows),
        dividends(rows),
        splits(rows),
    ];
    let mut checks: Vec<_> = made.into_iter().flatten().chain(listing.checks.clone()).collect();
    checks.sort_by_key(|check| check.agrees);
    checks
}

pub(super) fn money(amount: Decimal) -> String {
    format!("{:.2}", amount.round_dp(2))
}

/// What a row adds to the cash in its own currency.
fn cash_change(row: &Settled) -> Decimal {
    let own = row.changes.iter().filter(|change| change.currency == row.stated.currency);
    own.filter_map(|change| change.amount).fold(Decimal::ZERO, Decimal::saturating_add)
}

fn running_balance(rows: &[Settled]) -> Option<Check> {
    let mut ledgers: BTreeMap<_, Vec<_>> = BTreeMap::new();
    for row in rows.iter().filter(|row| row.stated.balance.is_some()) {
        ledgers.entry(&row.stated.account).or_default().push(row);
    }
    if ledgers.values().all(|rows| rows.len() < 2) {
        return None;
    }
    let faults = ledgers.values().flat_map(|rows| breaks(rows)).collect();
    Check::of_first(faults).or(Some(Check::passed("It agrees with the file's running balance.")))
}

/// The rows whose balance before them is no other row's balance. That asks nothing of their order,
/// which brokers shuffle within a day.
fn breaks(rows: &[&Settled]) -> Vec<(usize, String)> {
    let balances: BTreeSet<_> = rows.iter().filter_map(|row| row.stated.balance).collect();
    let mut by_date = rows.to_vec();
    by_date.sort_by_key(|row| row.stated.date);
    // Each currency has one first row, which follows from nothing.
    let mut starts: BTreeMap<_, Option<NaiveDate>> = BTreeMap::new();
    let mut faults = Vec::new();
    for row in by_date {
        let start = starts.entry(row.stated.currency).or_insert(Some(row.stated.date));
        let is_cash = row.kind.is_some_and(|kind| kind != Kind::None && !moves_only_shares(kind));
        let Some(balance) = row.stated.balance.filter(|_| is_cash) else { continue };
        let change = cash_change(row);
        let before = balance.saturating_sub(change);
        let near = before.saturating_sub(CENT)..=before.saturating_add(CENT);
        if balances.range(near).next().is_some() {
            continue;
        }
        if start.take().is_none_or(|day| (row.stated.date - day).num_days() > DAYS_TO_SETTLE) {
            let (change, balance) = (money(change), money(balance));
            let fault = format!(
                "{change} does not lead to its balance of {balance}, so a row may be missing or misread"
            );
            faults.push((row.stated.row, fault));
        }
    }
    faults
}

fn closing_cash(listing: &Listing, rows: &[Settled], currency: Currency) -> Option<Check> {
    let mut sums: BTreeMap<_, Decimal> = BTreeMap::new();
    for row in rows {
        // A question's amount moved the cash, whatever it turns out to be.
        let asked = row.kind.is_none().then_some(row.stated);
        for change in row.changes.iter().chain(asked) {
            let key = (change.account.as_deref(), change.currency.unwrap_or(currency));
            let sum = sums.entry(key).or_default();
            *sum = sum.saturating_add(change.amount.unwrap_or_default());
        }
    }
    let fault = listing.cash_reports.iter().find_map(|report| {
        let sum = sums.get(&(report.account.as_deref(), report.currency));
        let closing = report.opening.saturating_add(sum.copied().unwrap_or_default());
        (closing.saturating_sub(report.closing).abs() > CENT * Decimal::TWO).then(|| {
            let (found, said) = (money(closing), money(report.closing));
            format!("The rows leave {found} {} in cash, and the file says {said}.", report.currency)
        })
    });
    let passed = Check::passed("It agrees with the file's closing cash.");
    fault.map(Check::failed).or(listing.cash_reports.first().map(|_| passed))
}

fn products(rows: &[Settled]) -> Option<Check> {
    let products = || rows.iter().filter_map(|row| Some((row.stated, row.product?)));
    products().next()?;
    let faults = products().filter(|(_, product)| !product.agrees()).map(|(row, product)| {
        let (value, amount) = (money(product.value), money(row.amount.unwrap_or_default().abs()));
        (row.row, format!("quantity × price is {value}, and the amount {amount}, which was used"))
    });
    Check::of_first(faults.collect())
        .or(Some(Check::passed("Quantity × price agrees with the amount of each trade.")))
}

/// A trade whose money goes the wrong way may have been cancelled, or be no trade.
fn directions(rows: &[Settled]) -> Option<Check> {
    let is_paid = |row: &Settled| {
        row.kind == Some(Kind::Purchase) && row.stated.amount.is_some_and(|it| it < Decimal::ZERO)
    };
    // The purchase that follows income from the same row is given its minus, which proves nothing.
    let by_row = rows.chunk_by(|a, b| a.stated.row == b.stated.row);
    let has_signs = by_row.filter_map(|rows| rows.first()).any(is_paid);
    let fault = |row: &Settled| {
        let amount = row.stated.amount.filter(|_| has_signs && !row.stated.is_exact)?;
        let fault = match row.kind? {
            Kind::Purchase if amount > Decimal::ZERO => "money came in, yet it reads as a purchase",
            Kind::Sale if amount < Decimal::ZERO => "money went out, yet it reads as a sale",
            _ => return None,
        };
        Some((row.stated.row, fault.to_owned()))
    };
    Check::of_first(rows.iter().filter_map(fault).collect())
}

/// A dividend with no amount is quantity × price, unless the quantity is no count of shares.
fn dividends(rows: &[Settled]) -> Option<Check> {
    let mut acquired: BTreeMap<_, Decimal> = BTreeMap::new();
    for change in rows.iter().flat_map(|row| &row.changes) {
        if let (Some(security), Some(quantity)) = (&change.security, change.quantity) {
            let sum = acquired.entry(&security.symbol).or_default();
            *sum = sum.saturating_add(quantity.max(Decimal::ZERO));
        }
    }
    let fault = |row: &Settled| {
        let stated = row.stated;
        let count =
            stated.quantity.filter(|_| stated.amount.is_none() && stated.price.is_some())?;
        let most =
            acquired.get(&stated.security.as_ref()?.symbol).filter(|most| !most.is_zero())?;
        let is_too_many = row.kind == Some(Kind::Dividend) && count > (*most).max(Decimal::ONE);
        is_too_many.then(|| {
            (
                stated.row,
                format!("its dividend is for {count} shares, and the file buys only {most}"),
            )
        })
    };
    Check::of_first(rows.iter().filter_map(fault).collect())
}

/// A split's quantity is the shares that it adds. People also write the new total there, or the ratio.
fn splits(rows: &[Settled]) -> Option<Check> {
    let mut days: BTreeMap<_, Vec<_>> = BTreeMap::new();
    for row in rows {
        for change in row.changes.iter().filter(|it| it.quantity.or(it.ratio).is_some()) {
            let Some(security) = &change.security else { continue };
            let holding = (&change.account, &security.symbol);
            let is_other = change.kind != Some(Kind::Split);
            days.entry((holding, change.date, is_other)).or_default().push((row.stated, change));
        }
    }
    let mut holdings: BTreeMap<_, Decimal> = BTreeMap::new();
    let mut faults = Vec::new();
    for ((holding, _, is_other), changes) in days {
        let held = holdings.entry(holding).or_default();
        if let ([(stated, _)], false) = (&changes[..], is_other) {
            faults.extend(split_fault(stated, *held).map(|fault| (stated.row, fault)));
        }
        for (_, change) in changes {
            *held = match change.ratio.filter(|_| change.quantity.is_none()) {
                Some(ratio) => held.saturating_mul(ratio),
                None => held.saturating_add(change.quantity.unwrap_or_default()),
            };
        }
    }
    Check::of_first(faults)
}

fn split_fault(split: &Stated, held: Decimal) -> Option<String> {
    let (quantity, ratio) = split.quantity.zip(split.ratio)?;
    let total = held.checked_mul(ratio)?;
    let added = total.checked_sub(held)?.normalize();
    let is_mistaken =
        held > Decimal::ZERO && quantity != added && [total, ratio].contains(&quantity);
    is_mistaken.then(|| {
        format!(
            "its {quantity} shares are counted as new ones, yet by its ratio the change is {added}"
        )
    })
}

fn completeness(rows: &[Settled]) -> Option<Check> {
    let fault = |row: &Settled| {
        let kind = row.kind?;
        let is_dropped = row.changes.iter().any(is_incomplete)
            || (row.changes.is_empty() && moves_only_shares(kind));
        let is_priced = row.stated.price.is_some_and(|price| !price.is_zero());
        let lacks_amount = row.stated.amount.map_or(!is_priced, |it| it.is_zero() && is_priced);
        let has_no_cost = is_trade(kind) && lacks_amount;
        let has_only_price =
            is_priced && row.stated.amount.or(row.stated.quantity).is_none() && kind != Kind::None;
        let is_cash = !is_trade(kind) && !moves_only_shares(kind) && kind != Kind::None;
        let is_blank = is_cash && row.stated.amount.or(worth(row.stated, Decimal::ONE)).is_none();
        let fault = if is_dropped {
            "it lacks an instrument or a quantity, and is left out"
        } else if has_only_price && row.changes.is_empty() {
            "it has a price but no quantity or amount, and is left out"
        } else if is_blank && row.changes.is_empty() {
            "it has no amount, and is left out"
        } else if is_blank && !matches!(kind, Kind::Fee | Kind::Tax) {
            "it has no amount, so only its fee or tax counts"
        } else if has_no_cost && !row.changes.is_empty() && !row.stated.is_exact {
            "it has no amount, and counts as a trade for nothing"
        } else {
            return None;
        };
        Some((row.stated.row, fault.to_owned()))
    };
    Check::of_first(rows.iter().filter_map(fault).collect())
}
