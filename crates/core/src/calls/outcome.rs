//! An outcome: what a symbol did against the benchmark in the days after a decision.
//!
//! Entry is the first close after the decision's date, since that day's own may have been known.
//! With too little data it is pending, and never settled early. A recorded outcome keeps its four
//! closes, so later prices cannot change it.

use std::{cmp::Reverse, ops::Bound};

use chrono::NaiveDate;
use rust_decimal::{Decimal, dec};
use serde::{Deserialize, Serialize};

use crate::{
    format::{Body, Content},
    kernel::{Kind, View},
    market::prices::{Adjustment, Closes, Listing, Series, is_close},
    value::{
        Digest, Refusal, Symbol,
        figure::{Caveat, Figure, signed_percent},
        refusal::ensure,
    },
};

/// The most calendar days between one close and the next.
const LONGEST_GAP: i64 = 10;
/// Two vendors' closes give alphas this close together.
const AGREEMENT: Decimal = dec!(0.001);

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub struct Outcome {
    /// The decision's lasting identity.
    pub decision: Digest,
    /// Trading days from entry to exit.
    pub days: u16,
    #[serde(flatten)]
    pub window: Window,
}

/// The closes between which a return is measured.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub struct Window {
    pub entry_date: NaiveDate,
    pub exit_date: NaiveDate,
    pub held: Leg,
    pub benchmark: Leg,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub struct Leg {
    #[serde(flatten)]
    pub listing: Listing,
    pub entry: Decimal,
    pub exit: Decimal,
}

/// Which prices a pending decision waits for.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum Wait {
    #[error("It waits for the closes of {0} from {1} on.")]
    NoSeries(Symbol, NaiveDate),
    #[error("It waits for closes of {0} that reach back to {1}: those held start on {2}.")]
    StartsLate(Symbol, NaiveDate, NaiveDate),
    #[error("It waits for {1} more close{s} of {0} after {2}.", s = if *.1 == 1 { "" } else { "s" })]
    TooFew(Symbol, usize, NaiveDate),
    #[error("It waits for the closes of {0} between {1} and {2}, a gap of over 10 days.")]
    Gap(Symbol, NaiveDate, NaiveDate),
    #[error("It waits for the closes of the benchmark, {0}, from {1} to {2}.")]
    Benchmark(Symbol, NaiveDate, NaiveDate),
    #[error("{0}")]
    File(Caveat),
    #[error("Two measurements of it disagree. Choose one in the inbox.")]
    Disputed,
}

impl Leg {
    /// Sound closes keep this within range.
    pub fn change(&self) -> Decimal {
        self.exit.checked_div(self.entry).unwrap_or_default() - Decimal::ONE
    }
}

impl Window {
    pub fn raw(&self) -> Decimal {
        self.held.change()
    }

    pub fn alpha(&self) -> Decimal {
        self.raw() - self.benchmark.change()
    }

    pub fn judged_alpha(&self) -> Figure<Decimal> {
        Figure::new(self.alpha(), self.caveats())
    }

    pub fn caveats(&self) -> Vec<Caveat> {
        let held = &self.held.listing;
        let benchmark = &self.benchmark.listing;
        let mut caveats = Vec::new();
        for listing in [held, benchmark] {
            if listing.adjustment != Adjustment::SplitsAndDividends {
                caveats.push(Caveat::PriceOnly(listing.symbol.clone()));
            }
        }
        caveats.dedup();
        let (held_currency, _) = held.currency.major();
        let (benchmark_currency, _) = benchmark.currency.major();
        if held_currency != benchmark_currency {
            caveats.push(Caveat::CurrenciesDiffer(held_currency, benchmark_currency));
        }
        caveats
    }

    /// Measures `days` trading days from the first close after `decided_on`, within one series of each.
    pub fn measure(
        held: (&Listing, &Closes),
        benchmark: (&Listing, &Closes),
        decided_on: NaiveDate,
        days: u16,
    ) -> Result<Self, Wait> {
        Self::against(Span::of(held, decided_on, days)?, benchmark)
    }

    fn against(span: Span, (listing, closes): (&Listing, &Closes)) -> Result<Self, Wait> {
        let Span { entry_date, exit_date, held } = span;
        let missing = || Wait::Benchmark(listing.symbol.clone(), entry_date, exit_date);
        let reaches_exit = closes.span().is_some_and(|(_, last)| last >= exit_date);
        if !reaches_exit {
            return Err(missing());
        }
        let (_, entry) = closes.on(entry_date, LONGEST_GAP).ok_or_else(missing)?;
        let (_, exit) = closes.on(exit_date, LONGEST_GAP).ok_or_else(missing)?;
        Ok(Self {
            entry_date,
            exit_date,
            held,
            benchmark: Leg { listing: listing.clone(), entry, exit },
        })
    }
}

/// A window before the benchmark is known.
#[derive(Clone)]
struct Span {
    entry_date: NaiveDate,
    exit_date: NaiveDate,
    held: Leg,
}

impl Span {
    fn of(
        (listing, closes): (&Listing, &Closes),
        decided_on: NaiveDate,
        days: u16,
    ) -> Result<Self, Wait> {
        let symbol = || listing.symbol.clone();
        let (first, last) = closes.span().ok_or_else(|| Wait::NoSeries(symbol(), decided_on))?;
        if first > decided_on {
            return Err(Wait::StartsLate(symbol(), decided_on, first));
        }
        let needed = usize::from(days) + 1;
        let after: Vec<_> = closes
            .0
            .range((Bound::Excluded(decided_on), Bound::Unbounded))
            .take(needed)
            .map(|(date, close)| (*date, *close))
            .collect();
        let mut previous = decided_on;
        for &(date, _) in &after {
            if (date - previous).num_days() > LONGEST_GAP {
                return Err(Wait::Gap(symbol(), previous, date));
            }
            previous = date;
        }
        if after.len() < needed {
            return Err(Wait::TooFew(symbol(), needed - after.len(), last.max(decided_on)));
        }
        let (entry_date, entry) = after[0];
        let (exit_date, exit) = after[needed - 1];
        Ok(Self { entry_date, exit_date, held: Leg { listing: listing.clone(), entry, exit } })
    }
}

impl Outcome {
    pub(crate) const TYPE: Kind =
        Kind { owner_only: true, is_self_contained: true, ..Kind::of::<Self>("Outcome") };
}

impl Content for Outcome {
    fn headline(&self) -> String {
        let Window { held, benchmark, .. } = &self.window;
        let alpha = signed_percent(self.window.alpha());
        format!(
            "{} {alpha} against {} in {} trading days",
            held.listing.symbol, benchmark.listing.symbol, self.days
        )
    }

    fn natural_key(&self) -> Option<String> {
        Some(format!("{} {}", self.decision, self.days))
    }
}

impl Body for Outcome {
    const KIND: &'static str = "outcome";

    fn sound(&self) -> Result<(), Refusal> {
        let Window { held, benchmark, .. } = &self.window;
        ensure(
            [held.entry, held.exit, benchmark.entry, benchmark.exit].iter().all(is_close),
            "A close is out of range.",
        )
    }

    fn agrees(&self, other: &Self) -> bool {
        self.window.exit_date == other.window.exit_date
            && (self.window.alpha() - other.window.alpha()).abs() <= AGREEMENT
    }
}

/// A window with the records of the prices behind it.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Measured {
    pub window: Window,
    pub sources: Vec<Digest>,
}

impl View<'_> {
    /// From the most fully adjusted series that can tell.
    pub(crate) fn measure(
        &self,
        symbol: &Symbol,
        benchmark: &Symbol,
        decided_on: NaiveDate,
        days: u16,
    ) -> Result<Measured, Wait> {
        let no_series = Wait::NoSeries(symbol.clone(), decided_on);
        let (span, held_series) = self.first_series(symbol, decided_on, no_series, |series| {
            Span::of(series, decided_on, days)
        })?;
        let no_benchmark = Wait::Benchmark(benchmark.clone(), span.entry_date, span.exit_date);
        let (window, benchmark_series) =
            self.first_series(benchmark, decided_on, no_benchmark, |series| {
                Window::against(span.clone(), series)
            })?;
        let sources = [held_series, benchmark_series]
            .iter()
            .flat_map(|series| series.ranges_within(window.entry_date, window.exit_date))
            .collect();
        Ok(Measured { window, sources })
    }

    /// Tries `read` on each series of a symbol, the most fully adjusted first. If it fails on all,
    /// the error is that of the first.
    fn first_series<T>(
        &self,
        symbol: &Symbol,
        from: NaiveDate,
        if_no_series: Wait,
        read: impl Fn((&Listing, &Closes)) -> Result<T, Wait>,
    ) -> Result<(T, Series), Wait> {
        let mut all = self.series(symbol);
        all.sort_by_key(|series| Reverse(series.listing.adjustment));
        let mut first_error = None;
        for series in all {
            let closes = self.closes_from(&series, from);
            let attempt = match closes.value() {
                Some(closes) => read((&series.listing, closes)),
                None if closes.caveats().contains(&Caveat::Loading) => {
                    return Err(Wait::File(Caveat::Loading));
                }
                None => Err(Wait::File(Caveat::FileUnreadable)),
            };
            match attempt {
                Ok(found) => return Ok((found, series)),
                Err(wait) => first_error = first_error.or(Some(wait)),
            }
        }
        Err(first_error.unwrap_or(if_no_series))
    }
}
