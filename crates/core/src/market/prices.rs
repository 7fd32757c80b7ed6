//! Daily closes.
//!
//! "Close" differs by vendor and by when the file was saved: closes from before and after a split
//! would invent a crash if they were merged. So a series has one source and one kind of
//! adjustment, and grows only by ranges that agree with it on the days that they share.

mod joining;
mod quotation;
mod rivals;
mod screening;
mod series;
mod typed;

use std::{collections::BTreeMap, sync::Arc};

use chrono::{Days, NaiveDate};
use rust_decimal::{Decimal, dec};
use serde::{Deserialize, Deserializer, Serialize};

pub use self::{
    joining::{Fit, Fitting},
    quotation::{Origin, Quote},
    series::Series,
    typed::TypedPrice,
};
pub(crate) use self::{
    quotation::{Dealings, Quotation},
    screening::MOST_APART,
};
use crate::{
    format::{Body, Content},
    kernel::{Kind, Thing, View, attachment::Attached, kind::Placement, recall::Keyed},
    value::{
        Currency, Digest, Refusal, Symbol,
        figure::{Caveat, Figure},
        refusal::{ensure, filled},
    },
};

/// Two closes of one day agree if they differ by at most this fraction.
const AGREEMENT: Decimal = dec!(0.0001);
/// An update starts this many closes before the end of its series.
const OVERLAP: usize = 5;
/// Most questions are about the last three years of a series.
const RECENT: Days = Days::new(1100);

/// What past closes have been restated for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "snake_case")]
pub enum Adjustment {
    Unknown,
    Splits,
    SplitsAndDividends,
}

impl Adjustment {
    pub fn label(self) -> &'static str {
        match self {
            Self::Unknown => "adjustment not stated",
            Self::Splits => "adjusted for splits only",
            Self::SplitsAndDividends => "adjusted for splits and dividends",
        }
    }
}

/// What a series is of. Ranges join only when all of this is the same.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub struct Listing {
    pub symbol: Symbol,
    pub currency: Currency,
    pub source: String,
    pub adjustment: Adjustment,
}

/// One range of a series.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub struct Prices {
    #[serde(flatten)]
    pub listing: Listing,
    /// The file of the series' first range.
    pub series: Digest,
    pub from: NaiveDate,
    pub until: NaiveDate,
    /// A JSON object of closes by date.
    pub file: Digest,
}

/// Positive figures by date.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Closes(#[serde(deserialize_with = "packed")] pub BTreeMap<NaiveDate, Decimal>);

/// A map that is filled a day at a time is left half empty, and one that is collected is full.
fn packed<'de, D: Deserializer<'de>>(from: D) -> Result<BTreeMap<NaiveDate, Decimal>, D::Error> {
    Ok(BTreeMap::<NaiveDate, Decimal>::deserialize(from)?.into_iter().collect())
}

impl Attached for Closes {
    fn is_sound(&self) -> bool {
        self.0.values().all(is_close)
    }
}

/// The bounds keep the ratio of any two within range.
pub(crate) fn is_close(close: &Decimal) -> bool {
    (dec!(0.000_000_000_001)..dec!(1_000_000_000_000)).contains(close)
}

/// Half the last digit of whichever was printed with fewer.
fn half_digit(one: Decimal, other: Decimal) -> Decimal {
    Decimal::new(5, (one.scale().min(other.scale()) + 1).min(Decimal::MAX_SCALE))
}

/// The most calendar days that so many trading days take, with weekends and the longest holidays.
/// Closes that take longer are not daily, so counting them does not count trading days.
pub(crate) fn longest_span(trading_days: usize) -> i64 {
    i64::try_from(trading_days.saturating_mul(8) / 5 + 14).unwrap_or(i64::MAX)
}

impl Closes {
    pub fn span(&self) -> Option<(NaiveDate, NaiveDate)> {
        Some((*self.0.keys().next()?, *self.0.keys().next_back()?))
    }

    /// The last figure on or before `day`, if it is at most `days` old.
    pub fn on(&self, day: NaiveDate, days: i64) -> Option<(NaiveDate, Decimal)> {
        let (date, close) = self.0.range(..=day).next_back()?;
        ((day - *date).num_days() <= days).then_some((*date, *close))
    }

    /// Whether they agree on each day that they share, within 0.01% or half the last printed digit.
    /// Nothing, if they share none.
    fn agrees_with(&self, other: &Self) -> Option<bool> {
        let agree = |(one, other): (&Decimal, &Decimal)| {
            (one - other).abs() <= half_digit(*one, *other).max(one * AGREEMENT)
        };
        let mut shared =
            other.0.iter().filter_map(|(day, close)| Some((self.0.get(day)?, close))).peekable();
        shared.peek()?;
        Some(shared.all(agree))
    }
}

impl Prices {
    pub(crate) const TYPE: Kind = Kind {
        placement: Placement::Anywhere,
        is_observation: true,
        has_daily_files: true,
        fresh_days: Some(|settings| settings.price_days),
        reading_day: Some(|record| Some(record.body::<Self>()?.until)),
        ..Kind::of::<Self>("Prices")
    };
}

impl Content for Prices {
    fn headline(&self) -> String {
        format!("{} closes from {} to {}", self.listing.symbol, self.from, self.until)
    }

    fn symbols(&self) -> Vec<Symbol> {
        vec![self.listing.symbol.clone()]
    }

    fn natural_key(&self) -> Option<String> {
        // Stored summaries hold a hash of this text, so it must stay the same to the letter,
        // including the `Debug` form of `Listing`.
        Some(format!("{:?}", (&self.listing, self.series.to_string(), self.file.to_string())))
    }
}

impl Body for Prices {
    const KIND: &'static str = "prices";

    fn complete(&self, today: NaiveDate) -> Result<(), Refusal> {
        filled(&self.listing.source, "the name of the source")?;
        ensure(
            (self.until - today).num_days() <= 1,
            "Some of these closes are of days still to come.",
        )
    }
}

/// How much of a series is loaded.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Extent {
    Recent,
    All,
}

#[derive(Default)]
struct Cache {
    stated: Keyed<Symbol, Vec<Series>>,
    series: Keyed<Symbol, Vec<Series>>,
    /// By a series' latest range and its last day.
    closes: Keyed<(Digest, NaiveDate, Extent), Arc<Closes>>,
}

impl View<'_> {
    /// The series of a symbol: the most recent first, and of those the most fully adjusted. One
    /// that a later file contradicts ends where that file does.
    pub fn series(&self, symbol: &Symbol) -> Vec<Series> {
        self.lasting(
            |cache: &Cache| &cache.series,
            symbol.clone(),
            || {
                let stated = self.stated_series(symbol);
                let cut =
                    |whole| self.cut_by_rivals(whole, &stated).value().unwrap_or(whole).clone();
                let mut all: Vec<_> = stated.iter().map(cut).collect();
                series::sort(&mut all);
                all
            },
        )
    }

    /// Each with all the days that its files have.
    fn stated_series(&self, symbol: &Symbol) -> Vec<Series> {
        self.lasting_cache::<Cache>().stated.get_or_init(symbol.clone(), || {
            series::gather(self.about(Prices::KIND, symbol).into_iter().filter_map(Thing::of))
        })
    }

    /// Every close of a series.
    pub fn closes(&self, series: &Series) -> Figure<Arc<Closes>> {
        self.closes_from(series, NaiveDate::MIN)
    }

    /// At least the closes from `day` on, and the last before it. A recent day spares loading decades.
    pub fn closes_from(&self, series: &Series, day: NaiveDate) -> Figure<Arc<Closes>> {
        let (extent, start) = match series.until.checked_sub_days(RECENT) {
            Some(recent) if recent <= day => (Extent::Recent, recent),
            _ => (Extent::All, NaiveDate::MIN),
        };
        let cache = &self.lasting_cache::<Cache>().closes;
        let key = (series.digest(), series.until, extent);
        if let Some(known) = cache.get(&key) {
            return Figure::Comparable(known);
        }
        let files = series.ranges_from(start).map(|range| self.attached::<Closes>(range.file));
        Figure::all(files).map(|files| cache.get_or_init(key, || joined(&files, series.until)))
    }

    /// One series that reaches over the whole period, so that two adjustments are never mixed.
    pub fn closes_between(
        &self,
        symbol: &Symbol,
        from: NaiveDate,
        to: NaiveDate,
    ) -> Figure<(Series, Arc<Closes>)> {
        let slack = i64::from(self.settings().price_days);
        let covering = self
            .series(symbol)
            .into_iter()
            .filter(|series| series.from <= from && (to - series.until).num_days() <= slack);
        let best = covering.max_by_key(|series| (series.listing.adjustment, series.last_stated()));
        let Some(series) = best else {
            return Figure::missing(self.why_closes_stop(symbol, from, to));
        };
        let price_only = series.listing.adjustment != Adjustment::SplitsAndDividends;
        self.closes_from(&series, from)
            .map(|closes| (series, closes))
            .qualified(price_only.then(|| Caveat::PriceOnly(symbol.clone())))
    }

    /// The last day of the longest series that had begun by `from`.
    pub(crate) fn closes_reach(&self, symbol: &Symbol, from: NaiveDate) -> Option<NaiveDate> {
        let begun = self.series(symbol).into_iter().filter(|series| series.from <= from);
        begun.map(|series| series.until).max()
    }

    /// Why no one series covers a period. Closes that only stop short are not absent, and neither
    /// are those that go on in another series.
    pub(crate) fn why_closes_stop(
        &self,
        symbol: &Symbol,
        from: NaiveDate,
        to: NaiveDate,
    ) -> Caveat {
        let last = self.closes_reach(symbol, from).filter(|last| from <= *last);
        let Some(last) = last else { return Caveat::NoPrices(symbol.clone(), from, to) };
        let slack = i64::from(self.settings().price_days);
        let goes_on =
            |series: &Series| last < series.until && (series.from - last).num_days() <= slack;
        if self.series(symbol).iter().any(goes_on) {
            Caveat::Unjoined(symbol.clone(), last)
        } else {
            Caveat::NoPrices(symbol.clone(), last.succ_opt().unwrap_or(last), to)
        }
    }

    /// The day from which an update from `source` must start, to overlap its series.
    pub fn update_from(&self, symbol: &Symbol, source: &str) -> Option<NaiveDate> {
        let series =
            self.series(symbol).into_iter().find(|series| series.listing.source == source)?;
        self.overlap_from(&series)
    }

    pub(crate) fn overlap_from(&self, series: &Series) -> Option<NaiveDate> {
        let closes = self.closes_from(series, series.until);
        let last_days = closes.value()?.0.keys().rev().take(OVERLAP);
        last_days.min().copied()
    }
}

/// Where two ranges have the same day, the earlier range's close holds.
fn joined(ranges: &[Arc<Closes>], until: NaiveDate) -> Arc<Closes> {
    match ranges {
        [only] if only.span().is_none_or(|(_, last)| last <= until) => only.clone(),
        _ => {
            let days = ranges.iter().rev().flat_map(|range| range.0.range(..=until));
            Arc::new(Closes(days.map(|(day, close)| (*day, *close)).collect()))
        }
    }
}
