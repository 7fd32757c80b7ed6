//! Against doing nothing: what the holdings of one day would have returned, had they been kept.

use chrono::{Datelike, Months, NaiveDate};
use rust_decimal::Decimal;

use super::AgainstIndex;
use crate::{
    calls::habits::Period,
    holdings::{
        book::{folded, invested_until, lacking},
        comparison::PositionChange,
        snapshot::{Position, Snapshot},
        valuation::sum,
    },
    kernel::{Thing, View},
    value::{
        Currency, Money,
        figure::{Caveat, Figure},
        returns,
    },
};

/// One finding of [`View::about_you`].
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct AgainstDoingNothing {
    pub from: NaiveDate,
    pub to: NaiveDate,
    /// The accounts that cannot be measured over the same days.
    pub left_out: Vec<String>,
    /// What each account held on the first day.
    pub kept: Vec<Thing<Snapshot>>,
    pub start: Figure<Money>,
    /// Time-weighted, so that later deposits count for nothing.
    pub rate: Figure<Decimal>,
    pub kept_rate: Figure<Decimal>,
    /// The starting value × the difference of the two.
    pub lead: Figure<Money>,
}

fn end_of_month(day: NaiveDate) -> Option<NaiveDate> {
    day.with_day(1)?.checked_add_months(Months::new(1))?.pred_opt()
}

fn grown(start: Money, rate: Decimal) -> Figure<Money> {
    let amount = returns::grown(start.amount, rate);
    Figure::or_missing(amount, Caveat::Overflow).map(|amount| Money { amount, ..start })
}

impl View<'_> {
    /// A history starts with cash or a single purchase, and keeping that says nothing. So a period
    /// that reaches back so far starts at the end of the first month with a holding, unless
    /// statements reach back further still.
    pub(crate) fn against_doing_nothing(&self, (from, to): Period) -> Option<AgainstDoingNothing> {
        let tracks = self.books().iter().flat_map(|book| book.tracks.values());
        let first_held = tracks.filter_map(|track| track.lots.days().next()).min();
        let first_day = self.books().iter().filter_map(|book| book.first_day()).min();
        let holds_any = |day| self.owned(None, day).is_some_and(|owned| !owned.held.is_empty());
        if Some(from) < first_day
            && self.portfolio().dates().first().is_some_and(|day| Some(*day) < first_day)
            && let Some(by_statements) = self.against_index((from, to))
            && Some(by_statements.from) < first_day
        {
            return self.beside_doing_nothing(by_statements);
        }
        let from = match first_held {
            Some(day) if Some(from) < first_day || !holds_any(from) => end_of_month(day.max(from))?,
            _ => from,
        };
        self.beside_doing_nothing(self.against_index((from, to))?)
    }

    fn beside_doing_nothing(&self, own: AgainstIndex) -> Option<AgainstDoingNothing> {
        let AgainstIndex { from, to, currency, rate, .. } = own;
        let books: Vec<_> = own.accounts.iter().filter_map(|name| self.book(name)).collect();
        let to = if own.is_worked_out { invested_until(&books, to) } else { to };
        let held_on = |name: &str, day| match self.book(name) {
            Some(book) if own.is_worked_out && book.first_day() <= Some(day) => {
                self.worked_out_on(book, day)
            }
            _ => self.account(name)?.between(day, day).next_back(),
        };
        let ends = own.accounts.iter().filter_map(|it| held_on(it, from).zip(held_on(it, to)));
        let (kept, new): (Vec<_>, Vec<_>) = ends.unzip();
        if from >= to || kept.iter().all(|held| held.positions.is_empty()) {
            return None;
        }
        let at_start = |old: &Thing<Snapshot>| {
            self.valuation(old).total.and_then(|total| self.exchanged(total, currency, from))
        };
        let start = sum(kept.iter().map(at_start), currency);
        let at_end = kept.iter().zip(&new).map(|(old, new)| self.value_if_kept(old, new, currency));
        let kept_rate = sum(at_end, currency).zip(start.clone()).and_then(|(end, start)| {
            let growth = end.amount.checked_div(start.amount);
            Figure::or_missing(growth.map(|it| it.saturating_sub(Decimal::ONE)), Caveat::NoCapital)
        });
        let rates = rate.clone().zip(kept_rate.clone());
        let lead = start.clone().zip(rates).and_then(|(start, (own, kept))| {
            let amount = own.checked_sub(kept).and_then(|lead| lead.checked_mul(start.amount));
            Figure::or_missing(amount, Caveat::Overflow).map(|amount| Money { amount, currency })
        });
        let left_out = own.left_out;
        Some(AgainstDoingNothing { from, to, left_out, kept, start, rate, kept_rate, lead })
    }

    fn value_if_kept(&self, old: &Snapshot, new: &Snapshot, currency: Currency) -> Figure<Money> {
        let both = self.valuation(old).total.zip(self.doing_nothing(old, new));
        let value = both.and_then(|(total, rate)| grown(total, rate));
        value.and_then(|value| self.exchanged(value, currency, new.date))
    }

    /// The return of the earlier snapshot's holdings, had they been left alone, with cash earning nothing.
    pub(crate) fn doing_nothing(&self, old: &Snapshot, new: &Snapshot) -> Figure<Decimal> {
        let changes = self.compare(old, new).positions;
        let contributions = self.valuation(old).holdings.into_iter().map(|held| {
            let change = self.return_if_kept(&held.position, old, new.date, &changes);
            held.weight.zip(change).and_then(|(weight, change)| {
                Figure::or_missing(weight.checked_mul(change), Caveat::Overflow)
            })
        });
        let contributions: Vec<_> = contributions.collect();
        let values: Option<Vec<_>> = contributions.iter().map(Figure::value).collect();
        let Some(values) = values else {
            let unknown = contributions.iter().filter(|it| it.value().is_none());
            return lacking(unknown.flat_map(Figure::caveats).cloned());
        };
        let sum = values.into_iter().copied().try_fold(Decimal::ZERO, Decimal::checked_add);
        Figure::or_missing(sum, Caveat::Overflow)
            .qualified(folded(contributions.iter().flat_map(Figure::caveats).cloned()))
    }

    /// A position's return in its snapshot's currency: by closes, or failing that by the change in
    /// its price between the snapshots.
    fn return_if_kept(
        &self,
        position: &Position,
        old: &Snapshot,
        until: NaiveDate,
        changes: &[PositionChange],
    ) -> Figure<Decimal> {
        let quoted_in = position.currency.unwrap_or(old.currency);
        let change =
            self.change_between(&position.symbol, old.date, until).map(|(_, change)| change);
        let old_rate = self.rate(quoted_in, old.currency, old.date);
        let new_rate = self.rate(quoted_in, old.currency, until);
        let by_closes = change.zip(old_rate.zip(new_rate)).and_then(|(change, (then, now))| {
            let growth =
                now.checked_div(then).and_then(|drift| drift.checked_mul(change + Decimal::ONE));
            Figure::or_missing(growth.map(|growth| growth - Decimal::ONE), Caveat::Overflow)
        });
        let by_closes = self.with_dividends(by_closes, position, old, until);
        if by_closes.value().is_some() || quoted_in.major().0 != old.currency {
            return by_closes;
        }

        let observed = changes.iter().find(|change| {
            change.symbol == position.symbol
                && change.share_class == position.share_class
                && change.possible_split.is_none()
        });
        match observed {
            Some(change) if change.price.value().is_some() => {
                change.price.clone().qualified([Caveat::WithoutDividends])
            }
            _ => by_closes,
        }
    }

    /// The user's own return has their dividends, so a return by price alone gains them too.
    fn with_dividends(
        &self,
        rate: Figure<Decimal>,
        position: &Position,
        old: &Snapshot,
        until: NaiveDate,
    ) -> Figure<Decimal> {
        let price_only = Caveat::PriceOnly(position.symbol.clone());
        let with_dividends = || {
            let rate = rate.value().filter(|_| rate.caveats().contains(&price_only))?;
            let symbol = self.names().of_position(position);
            let paid = self.dividends_per_share(&symbol, old.currency, (old.date, until))?;
            rate.checked_add(paid.checked_mul(position.quantity?)?.checked_div(position.value?)?)
        };
        let Some(with_dividends) = with_dividends() else { return rate };
        let others = rate.caveats().iter().filter(|caveat| **caveat != price_only).cloned();
        Figure::Comparable(with_dividends).qualified(others.chain([Caveat::DividendsAsReceived]))
    }
}
