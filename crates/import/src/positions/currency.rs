//! Which currency each figure of an account is in. Nothing is ever converted at a rate of 1.

use priors_core::{Currency, snapshot::Cash};
use rust_decimal::{Decimal, dec};

use super::{Account, row::Held};
use crate::number::Unit;

/// Prices are printed with fewer places than values are worked out with.
const PRICE_ROUNDING: Decimal = dec!(0.005);

/// `of_values` is the currency in the name of the value column. `$` is the US dollar at an
/// American broker, or beside other currencies; alone, it is only a suggestion.
pub(super) fn settle(rows: Vec<Held>, of_values: Option<Currency>, american: bool) -> Account {
    let units = || rows.iter().flat_map(|row| [row.unit, row.value_unit]).flatten();
    let dollar = (american || units().any(|unit| unit != Unit::Dollar)).then_some(Currency::USD);
    let suggestion = units().next().map(|unit| unit.currency(Some(Currency::USD)));
    let of_row = |row: &Held| {
        let stated = row.value_unit.filter(|unit| *unit != Unit::Dollar || row.unit.is_none());
        stated.or(row.unit).and_then(|unit| unit.currency(dollar))
    };
    let mut found: Vec<_> =
        rows.iter().filter_map(of_row).map(|currency| currency.major().0).collect();
    found.sort();
    found.dedup();
    let currency = match found[..] {
        [] => dollar.filter(|_| american),
        [only] => Some(only),
        _ => None,
    };

    let mut account = Account {
        currency: of_values.map(|currency| currency.major().0).or(currency),
        suggested_currency: currency.or(suggestion.flatten().map(|currency| currency.major().0)),
        ..Account::default()
    };
    for row in &rows {
        let mut position = row.position.clone();
        position.currency = row.unit.and_then(|unit| unit.currency(dollar)).or(of_row(row));
        let own = of_row(row);
        let product = position.quantity.zip(position.price).and_then(|(q, p)| q.checked_mul(p));
        let is_product = |value: Decimal| {
            product.is_none_or(|p| (p - value).abs() <= value.abs() * PRICE_ROUNDING)
        };
        let unlabelled = row.value_unit.is_none() && !row.is_cash;
        // Beside a price in pence, a value is in pence only if it is the plain product.
        if let Some((_, unit)) = own
            .map(Currency::major)
            .filter(|_| !unlabelled || position.value.is_some_and(is_product))
        {
            position.value = position.value.map(|value| value * unit);
        }
        if row.is_cash {
            let (amount, currency) = (position.value.unwrap_or_default(), own.map(|c| c.major().0));
            account.cash.push(Cash { amount, currency, label: position.name });
            continue;
        }
        // Among several currencies a value is in its row's own, unless it is so far from quantity ×
        // price that the source must have converted it.
        if account.currency.is_none()
            && own.is_some()
            && (!unlabelled || row.position.value.is_some_and(is_product))
        {
            position.local_value = position.value.take();
        }
        account.positions.push(position);
    }
    account
}
