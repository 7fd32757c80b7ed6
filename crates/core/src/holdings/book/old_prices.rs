//! Whether prices are near enough to the ends of a period to say what was gained in it.
//!
//! A holding stands at its last price, however old. When a new one comes, the whole move since the
//! old one would pass for that day's. And while none comes, nothing has been gained or lost.

use chrono::NaiveDate;
use rust_decimal::{Decimal, dec};

use super::{Book, folded, part::Part};
use crate::{
    kernel::View,
    value::{Currency, Money, figure::Caveat},
};

/// A starting price may be older than the period by its length over this.
const PERIODS_IN_AGE: i64 = 4;
/// The share of the starting holdings that may be moves from before the period.
const MOST_FROM_BEFORE: Decimal = dec!(0.01);

impl View<'_> {
    /// The prices without which the gain of a period would be that of other days. Nothing, if it
    /// can be given, as it always can from the first transaction.
    pub(crate) fn lacking_for_gain(
        &self,
        books: &[&Book],
        (from, to): (NaiveDate, NaiveDate),
    ) -> Option<Vec<Caveat>> {
        if books.iter().all(|book| book.first_day().is_none_or(|first| from <= first)) {
            return None;
        }
        let held_on = |day| {
            let parts = books.iter().flat_map(move |book| self.parts_on(book, day));
            parts.filter(|part| part.lot.is_held()).collect::<Vec<_>>()
        };
        let lacking = self.moves_from_before(&held_on(from), self.currency_of(books), (from, to));
        lacking.or_else(|| self.never_priced(&held_on(to), (from, to))).map(folded)
    }

    fn moves_from_before(
        &self,
        held: &[Part],
        currency: Currency,
        (from, to): (NaiveDate, NaiveDate),
    ) -> Option<Vec<Caveat>> {
        let (mut all, mut from_before) = (Decimal::ZERO, Decimal::ZERO);
        let mut lacking = Vec::new();
        for part in held {
            let Some((quote, &value)) = part.quote.zip(part.value.value()) else { continue };
            let value = self.exchanged(value, currency, from).value().map(|it| it.amount.abs());
            let value = value.unwrap_or_default();
            all = all.saturating_add(value);
            let is_too_old = self.is_old(&quote, from)
                && (from - quote.date).num_days() * PERIODS_IN_AGE > (to - from).num_days();
            if is_too_old && let Some(moved) = self.next_move(part, quote.price, (from, to)) {
                from_before = from_before.saturating_add(value.saturating_mul(moved));
                lacking.push(Caveat::NoPrices(part.symbol.clone(), quote.date.succ_opt()?, from));
            }
        }
        (from_before > all * MOST_FROM_BEFORE).then_some(lacking)
    }

    /// How far the first price of a period is from the `old` one, as a share of that.
    fn next_move(
        &self,
        part: &Part,
        old: Money,
        (from, to): (NaiveDate, NaiveDate),
    ) -> Option<Decimal> {
        let quotation = self.quotation_of(part.symbol);
        let day = quotation.days(from.succ_opt()?, to).next()?;
        let new = quotation.in_shares_of(day, from).value()?.price;
        let new = self.exchanged(new, old.currency, day).value()?.amount;
        Some(new.checked_div(old.amount)?.checked_sub(Decimal::ONE)?.abs())
    }

    /// Only if every holding still stands at an old price from before the period.
    fn never_priced(
        &self,
        held: &[Part],
        (from, to): (NaiveDate, NaiveDate),
    ) -> Option<Vec<Caveat>> {
        let lacking = held.iter().map(|part| {
            let quote = part.quote.filter(|it| it.date <= from && self.is_old(it, to))?;
            Some(Caveat::NoPrices(part.symbol.clone(), quote.date.succ_opt()?, to))
        });
        lacking.collect::<Option<Vec<_>>>().filter(|lacking| !lacking.is_empty())
    }
}
