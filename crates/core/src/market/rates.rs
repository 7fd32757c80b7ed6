//! Exchange rates. Without a recent one, an amount in another currency has no value here.

use std::{
    cell::OnceCell,
    collections::{BTreeMap, BTreeSet},
};

use chrono::NaiveDate;
use rust_decimal::Decimal;
use serde::{Deserialize, Serialize};

use crate::{
    format::{Body, Content, Draft, File},
    kernel::{Act, Kind, Thing, View, attachment::Attached, kind::Placement},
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
        ..Kind::of::<Self>("Exchange rates")
    };

    fn has(&self, currency: Currency) -> bool {
        self.base == currency || self.quotes.contains(&currency)
    }

    /// Whether its period has days that are recent enough for use on `day`.
    fn reaches(&self, day: NaiveDate) -> bool {
        self.from <= day && (day - self.until).num_days() <= OLDEST_RATE_DAYS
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

/// Ordered so that the newest rate is the greatest, and of one day's that of the latest table.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Quoted {
    day: NaiveDate,
    /// Of its table, among the journal's.
    place: usize,
    rate: Decimal,
}

#[derive(Default)]
struct Cache {
    rates: OnceCell<Vec<Thing<Rates>>>,
}

impl View<'_> {
    /// What one unit of `from` was worth in `to`, by the newest rate at most five days old.
    pub fn rate(&self, from: Currency, to: Currency, on: NaiveDate) -> Figure<Decimal> {
        let (from, from_unit) = from.major();
        let (to, to_unit) = to.major();
        if from == to {
            return Figure::Comparable(from_unit / to_unit);
        }
        let usable = || self.rates().iter().enumerate().filter(|(_, rates)| rates.reaches(on));
        let bases_of = |currency| -> BTreeSet<_> {
            usable().filter(|(_, rates)| rates.has(currency)).map(|(_, rates)| rates.base).collect()
        };
        let mut why_not = Caveat::NoRate(from, to, on);
        // The two currencies may have come in different files.
        let mut per_base = |base: Currency, currency: Currency| {
            if currency == base {
                return Some(Quoted { day: on, place: 0, rate: Decimal::ONE });
            }
            let tables = usable().filter(|(_, rates)| rates.base == base && rates.has(currency));
            let quoted = tables.filter_map(|(place, rates)| {
                let quotes = self.attached::<Quotes>(rates.file);
                if quotes.caveats().contains(&Caveat::Loading) {
                    why_not = Caveat::Loading;
                }
                let (day, rate) = quotes.value()?.0.get(&currency)?.on(on, OLDEST_RATE_DAYS)?;
                Some(Quoted { day, place, rate })
            });
            quoted.max()
        };
        let bases = &bases_of(from) & &bases_of(to);
        let crossed = bases.into_iter().filter_map(|base| {
            let (from, to) = per_base(base, from).zip(per_base(base, to))?;
            let place = from.place.max(to.place);
            Some(Quoted { day: from.day.min(to.day), place, rate: to.rate / from.rate })
        });
        let Some(Quoted { day, rate, .. }) = crossed.max() else {
            return Figure::missing(why_not);
        };
        let shown = rate.round_sf(6).unwrap_or(rate).normalize();
        Figure::Qualified(rate * from_unit / to_unit, vec![Caveat::Converted(from, to, shown, day)])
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

    pub fn rates(&self) -> &[Thing<Rates>] {
        self.cache::<Cache>().rates.get_or_init(|| self.all().held)
    }

    /// Those of `quotes` that the journal does not already have against `base`.
    pub fn new_rates(&self, base: Currency, quotes: &Quotes) -> Quotes {
        let mut new = quotes.clone();
        let days = quotes.days();
        for rates in
            self.rates().iter().filter(|rates| rates.base == base && rates.spans_any(&days))
        {
            if let Some(known) = self.attached::<Quotes>(rates.file).value() {
                new.remove_all(known);
            }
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
