//! Jumps in a series that are no change in what a holding is worth: a split, or a change of unit.
//!
//! A file's label does not tell whether it has a given split, since that depends on when it was
//! saved. The closes on either side of the split do. A jump that nothing recorded accounts for is
//! never guessed at: it is a question for the user.

use std::{fmt, rc::Rc};

use chrono::NaiveDate;
use rust_decimal::{Decimal, dec};
use serde::{Deserialize, Serialize};

use super::{Split, first_day_in_new_shares, known::KnownSplit};
use crate::{
    format::{Body, Content, Source},
    kernel::{Act, Kind, Thing, View, recall::Keyed},
    market::prices::{Adjustment, Closes, Listing},
    value::{Digest, Refusal, Symbol},
};

/// New shares for one old share, or the other way round.
const USUAL_RATIOS: [u8; 16] = [2, 3, 4, 5, 6, 7, 8, 10, 12, 15, 20, 25, 30, 40, 50, 100];
/// How far a price may move on its own on the day of a split.
const DRIFT: Decimal = dec!(1.15);
/// Less for three for two, which an ordinary bad day comes close to.
const DRIFT_OF_THREE_FOR_TWO: Decimal = dec!(1.04);
/// From here up, any factor is near some ratio.
const ALWAYS_DOUBTFUL: Decimal = dec!(5);
/// A smaller move in a series that is said to be adjusted is never taken for a split.
const UNMISTAKABLE: Decimal = dec!(1.4);
/// A split that was recorded from two quarterly statements can be dated this many days out.
pub(crate) const MISDATED_BY: i64 = 100;
/// One answer does not cover a whole file of jumps. The rest stay questions.
const MOST_VOUCHED_FOR: usize = 20;

/// A move from one close to the next that may be no real move.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Jump {
    pub symbol: Symbol,
    /// The day of the later close.
    pub date: NaiveDate,
    pub before: Decimal,
    pub after: Decimal,
}

impl Jump {
    /// Whether the unit may have changed, as from pence to pounds.
    pub fn is_hundredfold(&self) -> bool {
        is_hundredfold(self.before, self.after)
    }

    /// A unit that changes and changes back leaves the closes on either side comparable.
    fn takes_back(&self, earlier: &Self) -> bool {
        self.is_hundredfold()
            && earlier.is_hundredfold()
            && (self.after < self.before) != (earlier.after < earlier.before)
    }

    /// The first of some jumps, oldest first, that no later one takes back.
    pub(crate) fn first_standing<'j>(jumps: impl Iterator<Item = &'j Self>) -> Option<&'j Self> {
        let mut standing: Vec<&Self> = Vec::new();
        for jump in jumps {
            if standing.pop_if(|earlier| jump.takes_back(earlier)).is_none() {
                standing.push(jump);
            }
        }
        standing.first().copied()
    }

    /// A number of shares before and after the split that would best account for it.
    pub fn shares(&self) -> (Decimal, Decimal) {
        let size = distance(self.before, self.after);
        let whole = USUAL_RATIOS.into_iter().map(|ratio| (Decimal::ONE, Decimal::from(ratio)));
        let nearest = whole
            .chain([(Decimal::TWO, dec!(3))])
            .min_by_key(|(fewer, more)| distance(size, more / fewer));
        let (fewer, more) = nearest.unwrap_or((Decimal::ONE, Decimal::TWO));
        if self.after < self.before { (fewer, more) } else { (more, fewer) }
    }
}

impl fmt::Display for Jump {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let Self { symbol, date, before, after } = self;
        let question = if self.is_hundredfold() {
            "Did its unit change, as between pence and pounds?"
        } else {
            "Was that a split?"
        };
        write!(f, "The close of {symbol} went from {before} to {after} on {date}. {question}")
    }
}

/// The user's word on a jump that was no split.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Explanation {
    pub symbol: Symbol,
    /// The day of the later close.
    pub date: NaiveDate,
    pub cause: Cause,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Cause {
    RealMove,
    /// Between a currency and its hundredths.
    ChangeOfUnit,
}

impl Explanation {
    pub(crate) const TYPE: Kind = Kind { owner_only: true, ..Kind::of::<Self>("Jump in price") };
}

impl Content for Explanation {
    fn headline(&self) -> String {
        let Self { symbol, date, cause } = self;
        match cause {
            Cause::RealMove => format!("The jump in {symbol} on {date} was a real move"),
            Cause::ChangeOfUnit => format!("The closes of {symbol} changed unit on {date}"),
        }
    }

    fn symbols(&self) -> Vec<Symbol> {
        vec![self.symbol.clone()]
    }

    fn natural_key(&self) -> Option<String> {
        Some(format!("{} {}", self.date, self.symbol))
    }
}

impl Body for Explanation {
    const KIND: &'static str = "price_jump";
}

/// What the journal knows of the jumps in one instrument's closes.
#[derive(Default)]
pub(crate) struct Breaks {
    splits: Vec<KnownSplit>,
    explanations: Vec<Thing<Explanation>>,
    /// The user has vouched for every move at once.
    are_all_real: bool,
}

/// A close in the shares and the unit of a later day.
pub(crate) struct Restated {
    pub close: Decimal,
    /// The splits and explanations that it relies on.
    pub sources: Vec<Digest>,
}

impl Restated {
    fn apply(&mut self, (new, old): (Decimal, Decimal)) {
        self.close = per_new_share(self.close, new, old);
    }
}

impl Breaks {
    pub(crate) fn all_real() -> Self {
        Self { are_all_real: true, ..Self::default() }
    }

    /// With each booked split on the day on which these closes show it.
    pub(crate) fn dated_by(&self, closes: &Closes) -> Self {
        Self {
            splits: self.splits.iter().map(|split| split.dated_by(closes)).collect(),
            explanations: self.explanations.clone(),
            are_all_real: self.are_all_real,
        }
    }

    pub(crate) fn has_split_within(&self, from: NaiveDate, to: NaiveDate) -> bool {
        self.splits_within(from, to).next().is_some()
    }

    /// After the day `from`, up to and including `to`.
    fn splits_within(&self, from: NaiveDate, to: NaiveDate) -> impl Iterator<Item = &KnownSplit> {
        self.splits.iter().filter(move |split| from < split.date && split.date <= to)
    }

    /// Carries one close of a series forward to the day `to`.
    pub(crate) fn restate(
        &self,
        (listing, closes): (&Listing, &Closes),
        (from, close): (NaiveDate, Decimal),
        to: NaiveDate,
    ) -> Result<Restated, Jump> {
        let mut restated = Restated { close, sources: Vec::new() };
        let mut previous = (from, close);
        let mut questions = Vec::new();
        let dated = self.dated_by(closes);
        for (&date, &after) in closes.0.range(from..).take_while(|(date, _)| **date <= to) {
            let (since, before) = previous;
            let mut expected = before;
            for split in dated.splits_within(since, date) {
                if shows_split(listing, split, expected, after) {
                    expected = per_new_share(expected, split.new, split.old);
                    restated.apply((split.new, split.old));
                    restated.sources.push(split.source);
                }
            }
            if !self.are_all_real && is_doubtful(listing, expected, after) {
                if let Some((explanation, ratio)) = self.explain(date, expected, after) {
                    restated.apply(ratio);
                    restated.sources.push(explanation);
                } else {
                    questions.push(Jump { symbol: listing.symbol.clone(), date, before, after });
                }
            }
            previous = (date, after);
        }
        Jump::first_standing(questions.iter()).cloned().map_or(Ok(restated), Err)
    }

    /// The jumps that are left in closes restated for all that is known, but for real moves.
    pub(crate) fn questions(
        &self,
        listing: &Listing,
        closes: &[(NaiveDate, Decimal)],
    ) -> Vec<Jump> {
        let question = |(&(_, before), &(date, after)): (&(NaiveDate, Decimal), &_)| {
            let is_real = || self.explain(date, before, after).is_some_and(|(_, it)| it.0 == it.1);
            (is_doubtful(listing, before, after) && !is_real()).then(|| Jump {
                symbol: listing.symbol.clone(),
                date,
                before,
                after,
            })
        };
        closes.iter().zip(closes.iter().skip(1)).filter_map(question).collect()
    }

    /// As [`Self::restate`], by what is recorded alone: any other jump is taken for a real move.
    pub(crate) fn restate_as_recorded(
        &self,
        (listing, closes): (&Listing, &Closes),
        (from, close): (NaiveDate, Decimal),
        to: NaiveDate,
    ) -> Decimal {
        let around = |date: NaiveDate| {
            let (since, before) = closes.0.range(..date).next_back()?;
            let (day, after) = closes.0.range(date..).next()?;
            (from <= *since && *day <= to).then_some((*before, *after))
        };
        let splits = self.splits.iter().filter_map(|split| {
            // A broker may book it some days from the day on which the closes show it.
            let day = first_day_in_new_shares(listing, closes, split)?;
            around(day).map(|_| (split.new, split.old))
        });
        let units = self.explanations.iter().filter_map(|explanation| {
            let (before, after) = around(explanation.date)?;
            Some(self.explain(explanation.date, before, after)?.1)
        });
        splits.chain(units).fold(close, |close, (new, old)| per_new_share(close, new, old))
    }

    /// Closes in the unit of the last, or the day of a hundredfold jump that nothing accounts for.
    pub(crate) fn in_one_unit(&self, closes: &Closes) -> Result<Closes, NaiveDate> {
        let mut restated = closes.clone();
        let dated = self.dated_by(closes);
        let mut unit = Decimal::ONE;
        let mut later: Option<(NaiveDate, Decimal)> = None;
        for (&day, close) in restated.0.iter_mut().rev() {
            if let Some((date, after)) = later
                && is_hundredfold(*close, after)
                && !dated.has_split_within(day, date)
            {
                let (_, (new, old)) = self.explain(date, *close, after).ok_or(date)?;
                unit = per_new_share(unit, new, old);
            }
            later = Some((day, *close));
            *close = close.saturating_mul(unit);
        }
        Ok(restated)
    }

    /// A price in the shares of the day `from`, in those of `to`, which may be earlier.
    pub(crate) fn in_shares_of(
        &self,
        (from, price): (NaiveDate, Decimal),
        to: NaiveDate,
    ) -> Decimal {
        self.splits_within(from.min(to), from.max(to)).fold(price, |price, split| {
            let (new, old) =
                if from < to { (split.new, split.old) } else { (split.old, split.new) };
            per_new_share(price, new, old)
        })
    }

    /// The record that accounts for a jump, with the new units for old that it implies.
    fn explain(
        &self,
        date: NaiveDate,
        before: Decimal,
        after: Decimal,
    ) -> Option<(Digest, (Decimal, Decimal))> {
        let explanation = self.explanations.iter().rfind(|explanation| explanation.date == date)?;
        let ratio = match explanation.cause {
            Cause::RealMove => (Decimal::ONE, Decimal::ONE),
            Cause::ChangeOfUnit if !is_hundredfold(before, after) => return None,
            Cause::ChangeOfUnit if after < before => (Decimal::ONE_HUNDRED, Decimal::ONE),
            Cause::ChangeOfUnit => (Decimal::ONE, Decimal::ONE_HUNDRED),
        };
        Some((explanation.digest(), ratio))
    }
}

/// One that is too large to hold is out of range as a close, too.
fn per_new_share(close: Decimal, new: Decimal, old: Decimal) -> Decimal {
    close.checked_mul(old).and_then(|value| value.checked_div(new)).unwrap_or(Decimal::MAX)
}

/// The factor between two prices, whichever is higher.
pub(crate) fn distance(one: Decimal, other: Decimal) -> Decimal {
    one.max(other).checked_div(one.min(other)).unwrap_or(Decimal::MAX)
}

fn is_hundredfold(before: Decimal, after: Decimal) -> bool {
    // Nearly every day is told apart without dividing, which is slow.
    let (low, high) = (before.min(after), before.max(after));
    high > low.saturating_add(low) && (dec!(70)..=dec!(140)).contains(&distance(before, after))
}

/// Whether two closes on either side of a split are still in different shares.
pub(super) fn shows_split(
    listing: &Listing,
    split: &Split,
    before: Decimal,
    after: Decimal,
) -> bool {
    if listing.adjustment == Adjustment::Unknown {
        distance(per_new_share(before, split.new, split.old), after) < distance(before, after)
    } else {
        is_unmistakable(split, before, after)
    }
}

/// Whether the move is large, and the split accounts for two thirds of it.
pub(crate) fn is_unmistakable(split: &Split, before: Decimal, after: Decimal) -> bool {
    let moved = distance(before, after);
    let left = distance(per_new_share(before, split.new, split.old), after);
    moved >= UNMISTAKABLE && left.saturating_mul(left).saturating_mul(left) < moved
}

fn is_doubtful(listing: &Listing, before: Decimal, after: Decimal) -> bool {
    if listing.adjustment != Adjustment::Unknown {
        return is_hundredfold(before, after);
    }
    let moved = distance(before, after);
    if moved < UNMISTAKABLE {
        return false;
    }
    moved >= ALWAYS_DOUBTFUL
        || USUAL_RATIOS.into_iter().any(|ratio| distance(moved, ratio.into()) <= DRIFT)
        || (after < before && distance(moved, dec!(1.5)) <= DRIFT_OF_THREE_FOR_TWO)
}

#[derive(Default)]
struct Cache {
    breaks: Keyed<Symbol, Rc<Breaks>>,
}

impl View<'_> {
    pub(crate) fn breaks(&self, symbol: &Symbol) -> Rc<Breaks> {
        self.lasting_cache::<Cache>().breaks.get_or_init(symbol.clone(), || {
            let mut explanations = self.all::<Explanation>().held;
            explanations.retain(|explanation| self.names().same(&explanation.symbol, symbol));
            Rc::new(Breaks {
                splits: self.splits_on_record(symbol),
                explanations,
                are_all_real: false,
            })
        })
    }

    /// A split that would account for a jump, had it been recorded for that day.
    pub fn misdated_split(&self, jump: &Jump) -> Option<Thing<Split>> {
        let days_out = |split: &Thing<Split>| (split.date - jump.date).num_days().abs();
        self.splits(&jump.symbol)
            .into_iter()
            .filter(|split| (1..=MISDATED_BY).contains(&days_out(split)))
            .filter(|split| is_unmistakable(split, jump.before, jump.after))
            .min_by_key(days_out)
    }
}

impl Act<'_> {
    /// Answers the question about a jump that was no split.
    pub fn explain_jump(&mut self, jump: &Jump, cause: Cause) -> Result<Digest, Refusal> {
        self.explain_jump_on(&jump.symbol, jump.date, cause)
    }

    /// The same, by the day of the later close.
    pub fn explain_jump_on(
        &mut self,
        symbol: &Symbol,
        date: NaiveDate,
        cause: Cause,
    ) -> Result<Digest, Refusal> {
        self.record_fact(&Explanation { symbol: symbol.clone(), date, cause })
    }

    /// Records that each hundredfold jump in a file's closes was a real move, as the user has said.
    /// An agent's word for it would not count.
    pub fn vouch_for_jumps(
        &mut self,
        symbol: &Symbol,
        closes: &Closes,
        source: &Source,
    ) -> Result<(), Refusal> {
        if !self.is_users() {
            return Ok(());
        }
        let steps = closes.0.values().zip(closes.0.iter().skip(1));
        let jumps = steps.filter(|(before, (_, after))| is_hundredfold(**before, **after));
        for (_, (&date, _)) in jumps.take(MOST_VOUCHED_FOR) {
            let explanation = Explanation { symbol: symbol.clone(), date, cause: Cause::RealMove };
            self.import(&explanation, source)?;
        }
        Ok(())
    }

    /// Moves a recorded split to the day of the jump that it accounts for.
    pub fn redate_split(&mut self, seen: Digest, jump: &Jump) -> Result<Digest, Refusal> {
        let split = self.editable::<Split>(seen)?;
        let redated = Split { date: jump.date, ..Split::clone(&split) };
        self.correct(seen, &redated, Some("The closes show it on this day"))
    }
}
