//! Exchange rates. Without a recent one, an amount in another currency has no value here.

mod stated;

use std::{
    cell::OnceCell,
    collections::{BTreeMap, BTreeSet},
};

use chrono::NaiveDate;
use rust_decimal::Decimal;
use serde::{Deserialize, Serialize};

pub use self::stated::TypedRate;
use crate::{
    format::{Body, Content, Draft, File},
    kernel::{Act, Entry, Kind, Thing, View, attachment::Attached, kind::Placement},
    market::prices::Closes,
    value::{
        Currency, Digest, Money, Refusal,
        figure::{Caveat, Figure},
        money::in_range,
    },
};

const OLDEST_RATE_DAYS: i64 = 5;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub struct Rates {
    pub base: Currency,
    pub quotes: Vec<Currency>,
    pub source: String,
    pub from: NaiveDate,
    pub until: NaiveDate,
    /// A JSON object with, for each quote currency, its units per unit of the base by date.
    pub file: Digest,
}

/// Units of each currency per unit of some base.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Quotes(pub BTreeMap<Currency, Closes>);

impl Attached for Quotes {
    fn is_sound(&self) -> bool {
        self.0.values().all(Closes::is_sound)
    }
}

impl Quotes {
    pub fn days(&self) -> BTreeSet<NaiveDate> {
        self.0.values().flat_map(|rates| rates.0.keys().copied()).collect()
    }

    /// Takes out the days that `other` has. Those on which it has another rate go to `differing`.
    fn take_days_of(&mut self, other: &Self, differing: &mut Self) {
        for (currency, rates) in &mut self.0 {
            let Some(known) = other.0.get(currency) else { continue };
            rates.0.retain(|day, rate| {
                let Some(known) = known.0.get(day) else { return true };
                if known != rate {
                    differing.0.entry(*currency).or_default().0.insert(*day, *rate);
                }
                false
            });
        }
    }

    /// Removes each rate that `other` has too.
    fn remove_all(&mut self, other: &Self) {
        for (currency, rates) in &mut self.0 {
            if let Some(known) = other.0.get(currency) {
                rates.0.retain(|day, rate| known.0.get(day) != Some(rate));
            }
        }
    }
}

impl Rates {
    pub(crate) const TYPE: Kind = Kind {
        placement: Placement::Anywhere,
        is_observation: true,
        has_daily_files: true,
        ..Kind::of::<Self>("Exchange rates")
    };

    fn has(&self, currency: Currency) -> bool {
        self.base == currency || self.quotes.contains(&currency)
    }

    /// Whether its period has days that are at most `days` old on `day`.
    fn reaches(&self, day: NaiveDate, days: i64) -> bool {
        self.from <= day && (day - self.until).num_days() <= days
    }

    fn spans_any(&self, days: &BTreeSet<NaiveDate>) -> bool {
        self.from <= self.until && days.range(self.from..=self.until).next().is_some()
    }
}

impl Content for Rates {
    fn headline(&self) -> String {
        format!("Rates against {} from {} to {}", self.base, self.from, self.until)
    }

    fn natural_key(&self) -> Option<String> {
        Some(format!("{} {}", self.base, self.file))
    }
}

impl Body for Rates {
    const KIND: &'static str = "rates";

    fn agrees(&self, _: &Self) -> bool {
        true
    }
}

/// Of one day's rates a typed one holds, then that of the latest table, and then a broker's.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Place {
    Dealt,
    /// Among the journal's tables.
    Table(usize),
    Typed,
}

/// Ordered so that the newest rate is the greatest.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Quoted {
    day: NaiveDate,
    place: Place,
    rate: Decimal,
}

#[derive(Default)]
struct Cache {
    rates: OnceCell<Vec<Thing<Rates>>>,
}

impl View<'_> {
    /// What one unit of `from` was worth in `to`, by the newest rate at most five days old.
    pub fn rate(&self, from: Currency, to: Currency, on: NaiveDate) -> Figure<Decimal> {
        self.rate_within(from, to, on, OLDEST_RATE_DAYS)
    }

    /// As [`View::rate`], or else by the last rate before that, however old. Its caveat has its day.
    pub(crate) fn last_rate(&self, from: Currency, to: Currency, on: NaiveDate) -> Figure<Decimal> {
        let recent = self.rate(from, to, on);
        match recent.caveats() {
            [Caveat::NoRate(..)] => self.rate_within(from, to, on, i64::MAX),
            _ => recent,
        }
    }

    fn rate_within(
        &self,
        from: Currency,
        to: Currency,
        on: NaiveDate,
        days: i64,
    ) -> Figure<Decimal> {
        let (from, from_unit) = from.major();
        let (to, to_unit) = to.major();
        if from == to {
            return Figure::Comparable(from_unit / to_unit);
        }
        let (tabled, is_loading) = self.tabled_rate((from, to), on, days);
        let single = [(self.dealt_rates(), Place::Dealt), (self.typed_rates(), Place::Typed)];
        let single = single.into_iter().filter_map(|(pairs, place)| {
            let (day, rate) = pairs.on((from, to), on, days)?;
            Some(Quoted { day, place, rate })
        });
        if is_loading && tabled.is_none() {
            return Figure::missing(Caveat::Loading);
        }
        let Some(Quoted { day, rate, .. }) = single.chain(tabled).max() else {
            return Figure::missing(Caveat::NoRate(from, to, on));
        };
        let shown = rate.round_sf(6).unwrap_or(rate).normalize();
        Figure::Qualified(rate * from_unit / to_unit, vec![Caveat::Converted(from, to, shown, day)])
    }

    /// The newest that the tables give, and whether any of them is still loading.
    fn tabled_rate(
        &self,
        (from, to): (Currency, Currency),
        on: NaiveDate,
        days: i64,
    ) -> (Option<Quoted>, bool) {
        let usable =
            || self.rates().iter().enumerate().filter(|(_, rates)| rates.reaches(on, days));
        let bases_of = |currency| -> BTreeSet<_> {
            usable().filter(|(_, rates)| rates.has(currency)).map(|(_, rates)| rates.base).collect()
        };
        let mut is_loading = false;
        // The two currencies may have come in different files.
        let mut per_base = |base: Currency, currency: Currency| {
            if currency == base {
                return Some(Quoted { day: on, place: Place::Table(0), rate: Decimal::ONE });
            }
            let tables = usable().filter(|(_, rates)| rates.base == base && rates.has(currency));
            let quoted = tables.filter_map(|(place, rates)| {
                let quotes = self.attached::<Quotes>(rates.file);
                is_loading |= quotes.caveats().contains(&Caveat::Loading);
                let (day, rate) = quotes.value()?.0.get(&currency)?.on(on, days)?;
                Some(Quoted { day, place: Place::Table(place), rate })
            });
            quoted.max()
        };
        let bases = &bases_of(from) & &bases_of(to);
        let crossed = bases.into_iter().filter_map(|base| {
            let (from, to) = per_base(base, from).zip(per_base(base, to))?;
            let place = from.place.max(to.place);
            Some(Quoted { day: from.day.min(to.day), place, rate: to.rate / from.rate })
        });
        let newest = crossed.max();
        (newest, is_loading)
    }

    /// An amount in another currency, at the [`View::rate`] of a day.
    pub fn convert(&self, money: Money, to: Currency, on: NaiveDate) -> Figure<Money> {
        self.rate(money.currency, to, on).and_then(|rate| {
            let amount =
                money.amount.checked_mul(rate).filter(|amount| in_range([*amount]).is_ok());
            Figure::or_missing(
                amount.map(|amount| Money { amount, currency: to }),
                Caveat::Overflow,
            )
        })
    }

    /// The tables, in the order in which they were last stated.
    pub fn rates(&self) -> &[Thing<Rates>] {
        self.lasting_cache::<Cache>().rates.get_or_init(|| {
            let mut tables = self.all::<Rates>().held;
            tables.sort_by_cached_key(|rates| rates.history.heads().iter().map(Entry::order).max());
            tables
        })
    }

    /// Those of `quotes` that the journal does not have against `base`, or no longer goes by.
    pub fn new_rates(&self, base: Currency, quotes: &Quotes) -> Quotes {
        let mut unseen = quotes.clone();
        let mut new = Quotes::default();
        let days = quotes.days();
        let latest_first = self.rates().iter().rev();
        for rates in latest_first.filter(|rates| rates.base == base && rates.spans_any(&days)) {
            if let Some(known) = self.attached::<Quotes>(rates.file).value() {
                unseen.take_days_of(known, &mut new);
            }
        }
        for (currency, rates) in unseen.0 {
            new.0.entry(currency).or_default().0.extend(rates.0);
        }
        new.0.retain(|currency, rates| !rates.0.is_empty() && *currency != base);
        new
    }
}

impl Act<'_> {
    /// Records those of `quotes` that are new.
    pub fn add_rates(
        &mut self,
        base: Currency,
        source: &str,
        quotes: &Quotes,
    ) -> Result<(), Refusal> {
        let new = self.view().new_rates(base, quotes);
        let mut repeated = quotes.clone();
        repeated.remove_all(&new);
        repeated.0.retain(|currency, rates| !rates.0.is_empty() && *currency != base);
        if let Some((rates, file)) = table(base, source, new)? {
            self.attach(&file);
            self.add(Draft::new(&rates)?)?;
        }
        if let Some((rates, file)) = table(base, source, repeated)? {
            self.restate(Draft::new(&rates)?, Some(file))?;
        }
        Ok(())
    }
}

/// The record and the file that hold some quotes, if there are any.
fn table(base: Currency, source: &str, quotes: Quotes) -> Result<Option<(Rates, File)>, Refusal> {
    let days = quotes.days();
    let Some((&from, &until)) = days.first().zip(days.last()) else { return Ok(None) };
    let file = quotes.to_file()?;
    let quotes = quotes.0.into_keys().collect();
    let rates = Rates { base, quotes, source: source.into(), from, until, file: file.digest() };
    Ok(Some((rates, file)))
}
