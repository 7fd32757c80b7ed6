//! A row under its kind: with signs that are changes, and an amount that is after its fee.

use std::collections::BTreeSet;

use priors_core::{Currency, transaction::TransactionKind as Kind};
use rust_decimal::{Decimal, dec};

use super::{
    Kinds, Listing, Stated,
    product::{Product, is_foreign, worth},
};

/// Places kept in a price or a rate that was worked out.
const PLACES: u32 = 8;

pub(super) struct Settled<'l> {
    pub stated: &'l Stated,
    /// That of its wording. Nothing, for a question.
    pub kind: Option<Kind>,
    /// What the row comes to: nothing, one change, or a change and a fee that stands apart.
    pub changes: Vec<Stated>,
    /// Of a trade that has the figures for it.
    pub product: Option<Product>,
}

/// What the whole file shows, for the rows that cannot tell by themselves.
struct Habits {
    includes_fees: bool,
    /// The kinds whose amounts have a minus when money goes out.
    signed: BTreeSet<Kind>,
}

impl Listing {
    pub(super) fn settle(&self, kinds: &Kinds) -> Vec<Settled<'_>> {
        let kind_of = |row: &Stated| kinds.get(&row.wording).copied().or(row.kind);
        let mut settled: Vec<_> = self
            .rows
            .iter()
            .map(|stated| {
                let kind = kind_of(stated);
                let product = kind
                    .filter(|kind| is_trade(*kind))
                    .and_then(|kind| Product::of(stated, kind == Kind::Purchase));
                Settled { stated, kind, changes: Vec::new(), product }
            })
            .collect();
        let habits = self.habits(&settled);
        for row in &mut settled {
            row.changes = habits.changes(row);
        }
        settled
    }

    fn habits(&self, rows: &[Settled]) -> Habits {
        let votes: Vec<_> = rows.iter().filter_map(|row| row.product?.includes_fee()).collect();
        let for_included = votes.iter().filter(|included| **included).count();
        let includes_fees =
            if votes.is_empty() { !self.is_before_fees } else { for_included * 2 >= votes.len() };
        let shows_sign = |row: &&Settled| {
            self.has_signs || row.stated.amount.is_some_and(|amount| amount < Decimal::ZERO)
        };
        let signed = rows.iter().filter(shows_sign).filter_map(|row| row.kind).collect();
        Habits { includes_fees, signed }
    }
}

pub(super) fn is_trade(kind: Kind) -> bool {
    matches!(kind, Kind::Purchase | Kind::Sale)
}

pub(super) fn moves_only_shares(kind: Kind) -> bool {
    matches!(kind, Kind::SharesIn | Kind::SharesOut | Kind::Split)
}

fn is_paid(kind: Kind) -> bool {
    matches!(kind, Kind::Purchase | Kind::Fee | Kind::Tax | Kind::Withdrawal)
}

impl Habits {
    fn changes(&self, settled: &Settled) -> Vec<Stated> {
        let Some(kind) = settled.kind.filter(|kind| *kind != Kind::None) else { return Vec::new() };
        let mut row = Stated { kind: Some(kind), ..settled.stated.clone() };
        let includes_fee = self.includes_fee(&row, settled.product);
        let is_whole = settled.product.is_some_and(|product| product.is_whole());
        let foreign_fee =
            row.foreign_fee.take().filter(|_| row.is_exact || !includes_fee || is_whole);
        let apart = foreign_fee.map(|(fee, currency)| fee_of(&row, fee, Some(currency)));
        let mut changes = if is_trade(kind) {
            vec![trade(row, kind, settled.product, includes_fee)]
        } else if moves_only_shares(kind) {
            shares(row, kind)
        } else {
            self.cash(row, kind, includes_fee)
        };
        changes.extend(apart);
        changes.retain(|change| {
            let figures = [change.quantity, change.ratio, change.amount];
            figures.into_iter().flatten().any(|figure| !figure.is_zero())
        });
        changes
    }

    fn includes_fee(&self, row: &Stated, of_trade: Option<Product>) -> bool {
        if row.amount.is_none() {
            return false;
        }
        let of_dividend = || Product::of(row, false).filter(|_| row.kind == Some(Kind::Dividend));
        let own = || of_trade.or_else(of_dividend).filter(Product::shows_fee)?.includes_fee();
        row.is_exact || own().unwrap_or(self.includes_fees)
    }

    /// A fee on money paid in or out stands apart, since it is a loss and the rest is not.
    fn cash(&self, mut row: Stated, kind: Kind, includes_fee: bool) -> Vec<Stated> {
        let is_signed = row.is_exact || (row.amount.is_some() && self.signed.contains(&kind));
        fill_amount(&mut row);
        let amount = row.amount.unwrap_or_default();
        let amount = if is_paid(kind) && !is_signed { -amount.abs() } else { amount };
        let fee = row.fee.unwrap_or_default();
        // A charge may be listed both as the amount and under its own column.
        let is_repeated = matches!(kind, Kind::Fee | Kind::Tax) && amount.abs() == fee.abs();
        let is_net = (includes_fee && !amount.is_zero()) || is_repeated;
        let net = if is_net { amount } else { amount.saturating_sub(fee) };
        let row = Stated { quantity: None, ratio: None, price: None, multiplier: None, ..row };
        let row = if row.is_exact { row } else { Stated { rate: None, ..row } };
        match kind {
            Kind::Deposit | Kind::Withdrawal => {
                let moved = net.saturating_add(fee);
                let kind = if moved < Decimal::ZERO { Kind::Withdrawal } else { Kind::Deposit };
                let fee = fee_of(&row, fee, row.currency);
                let row = Stated { security: None, fee: None, ..row };
                vec![Stated { kind: Some(kind), amount: Some(moved), ..row }, fee]
            }
            Kind::Fee | Kind::Tax => vec![Stated { amount: Some(net), fee: None, ..row }],
            _ => vec![Stated { amount: Some(net), ..row }],
        }
    }
}

fn trade(mut row: Stated, kind: Kind, product: Option<Product>, includes_fee: bool) -> Stated {
    // A commission that only the arithmetic shows is in the amount already.
    let stated_fee = row.fee;
    if let Some(product) = product {
        apply(&mut row, product);
    }
    let has_figures = row.amount.is_some() || row.price.is_some();
    let accrued = row.accrued.filter(|_| row.amount.is_none()).unwrap_or_default();
    fill_amount(&mut row);
    row.amount = row.amount.map(|amount| amount.saturating_add(accrued.abs()));
    let towards_user = if kind == Kind::Purchase { Decimal::NEGATIVE_ONE } else { Decimal::ONE };
    let quantity = row.quantity.map(|quantity| quantity.abs() * -towards_user);
    // A sale can bring in less than its fee, but only a reader that vouches for signs shows it.
    let keeps_sign = row.is_exact && includes_fee && quantity == row.quantity;
    let amount = row.amount.unwrap_or_default();
    let amount = if keeps_sign { amount } else { amount.abs() * towards_user };
    let unpaid = if includes_fee && has_figures { None } else { stated_fee };
    let amount = amount.saturating_sub(unpaid.unwrap_or_default());
    Stated { quantity, amount: Some(amount), ratio: None, ..row }
}

/// Takes over what the arithmetic showed. A price that it did not bear out is dropped, so that
/// nothing is valued at it.
fn apply(row: &mut Stated, product: Product) {
    let is_in_unknown_currency = product.rate.is_some() && row.price_currency.is_none();
    if !product.agrees() || is_in_unknown_currency {
        if !row.is_exact {
            row.price = None;
            row.rate = None;
        }
        return;
    }
    row.rate = product.rate.map(|rate| rate.round_dp(PLACES).normalize());
    row.fee = product.unstated_fee().or(row.fee);
    let is_pounds = |currency: Currency| currency.to_string() == "GBP";
    let in_pounds = row.price_currency.or(row.currency).is_some_and(is_pounds);
    if product.multiplier == dec!(0.01) && in_pounds && row.multiplier.is_none() {
        row.price_currency = "GBp".parse().ok();
    } else if let Some(stated) = row.multiplier.filter(|stated| *stated != product.multiplier) {
        row.price = row.price.and_then(|price| price.checked_div(stated));
    } else {
        row.multiplier = Some(product.multiplier);
    }
}

/// A missing amount is quantity × price. It stays in the price's currency unless the reader vouches
/// for the rate, since nothing else tells which way round that is.
fn fill_amount(row: &mut Stated) {
    if row.amount.is_some() {
        return;
    }
    let Some(worth) = worth(row, row.multiplier.unwrap_or(Decimal::ONE)) else { return };
    let is_foreign = is_foreign(row) == Some(true);
    let rate = row.rate.filter(|_| row.is_exact && is_foreign);
    if rate.is_none() {
        row.rate = None;
        row.currency = row.price_currency.map(|currency| currency.major().0).or(row.currency);
    }
    row.amount = worth.checked_mul(rate.unwrap_or(Decimal::ONE)).map(|amount| amount.normalize());
}

/// The amount beside shares that came or went is their worth, and no cash.
fn shares(mut row: Stated, kind: Kind) -> Vec<Stated> {
    let fee = fee_of(&row, row.fee.unwrap_or_default(), row.currency);
    if kind == Kind::Split {
        row.price = None;
    } else if let Some(product) = Product::of(&row, true).filter(Product::agrees) {
        apply(&mut row, product);
    } else if row.price.is_none_or(|price| price.is_zero() && !row.is_exact) {
        let each = row.amount.zip(row.quantity).and_then(|(all, count)| all.checked_div(count));
        row.price = each.map(|price| price.abs().round_dp(PLACES).normalize());
        row.price_currency = None;
        row.multiplier = None;
    }
    let quantity = match kind {
        Kind::SharesIn => row.quantity.map(|quantity| quantity.abs()),
        Kind::SharesOut => row.quantity.map(|quantity| -quantity.abs()),
        _ => row.quantity,
    };
    let price = row.price.filter(|price| !price.is_zero() || row.is_exact);
    let ratio = row.ratio.filter(|_| kind == Kind::Split);
    vec![Stated { quantity, ratio, price, amount: None, fee: None, ..row }, fee]
}

fn fee_of(row: &Stated, fee: Decimal, currency: Option<Currency>) -> Stated {
    Stated {
        row: row.row,
        account: row.account.clone(),
        date: row.date,
        time: row.time,
        kind: Some(Kind::Fee),
        amount: Some(-fee),
        currency,
        ..Stated::default()
    }
}
