//! Exchange rates. Without a recent one, an amount in another currency has no value here.

use std::{cell::OnceCell, collections::BTreeMap};

use chrono::NaiveDate;
use rust_decimal::Decimal;
use serde::{Deserialize, Serialize};

use crate::{
    format::{Body, Content, Draft},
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
    pub fn days(&self) -> std::collections::BTreeSet<NaiveDate> {
        self.0.values().flat_map(|rates| rates.0.keys().copied()).collect()
    }
}

impl Rates {
    pub(crate) const TYPE: Kind = Kind {
        placement: Placement::Anywhere,
        is_observation: true,
        ..Kind::of::<Self>("Exchange rates")
    };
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

#[derive(Default)]
struct Cache {
    rates: OnceCell<Vec<Thing<Rates>>>,
}

impl View<'_> {
    /// What one unit of `from` was worth in `to`, by the newest rate at most five days old.
    pub fn rate(&self, from: Currency, to: Currency, on: NaiveDate) -> Figure<Decimal> {
        let ((from, from_unit), (to, to_unit)) = (from.major(), to.major());
        if from == to {
            return Figure::Comparable(from_unit / to_unit);
        }
        let relevant = |rates: &Rates| {
            [from, to]
                .iter()
                .all(|currency| rates.base == *currency || rates.quotes.contains(currency))
                && rates.from <= on
                && (on - rates.until).num_days() <= OLDEST_RATE_DAYS
        };
        let mut why_not = vec![Caveat::NoRate(from, to, on)];
        let mut found = Vec::new();
        for rates in self.rates().iter().filter(|rates| relevant(rates)) {
            let quotes = self.attached::<Quotes>(rates.file);
            if quotes.caveats().contains(&Caveat::Loading) {
                why_not = vec![Caveat::Loading];
            }
            let per_base = |currency| match currency == rates.base {
                true => Some((on, Decimal::ONE)),
                false => quotes.value()?.0.get(&currency)?.on(on, OLDEST_RATE_DAYS),
            };
            found.extend(
                per_base(from)
                    .zip(per_base(to))
                    .map(|(from, to)| (from.0.min(to.0), to.1 / from.1)),
            );
        }
        match found.into_iter().max_by_key(|(day, _)| *day) {
            Some((day, rate)) => {
                let named = rate.round_sf(6).unwrap_or(rate).normalize();
                Figure::Qualified(
                    rate * from_unit / to_unit,
                    vec![Caveat::Converted(from, to, named, day)],
                )
            }
            None => Figure::Unavailable(why_not),
        }
    }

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

    pub fn rates(&self) -> &[crate::kernel::Thing<Rates>] {
        self.cache::<Cache>().rates.get_or_init(|| self.all().held)
    }

    /// Those of `quotes` that the journal does not already have against `base`.
    pub fn new_rates(&self, base: Currency, quotes: &Quotes) -> Quotes {
        let (mut new, days) = (quotes.clone(), quotes.days());
        let overlaps = |rates: &&crate::kernel::Thing<Rates>| {
            rates.base == base
                && rates.from <= rates.until
                && days.range(rates.from..=rates.until).next().is_some()
        };
        for known in self
            .rates()
            .iter()
            .filter(overlaps)
            .filter_map(|rates| self.attached::<Quotes>(rates.file).value().cloned())
        {
            for (currency, rates) in &mut new.0 {
                rates.0.retain(|day, rate| {
                    known.0.get(currency).and_then(|known| known.0.get(day)) != Some(rate)
                });
            }
        }
        new.0.retain(|currency, rates| !rates.0.is_empty() && *currency != base);
        new
    }
}

impl Act<'_> {
    pub fn add_rates(
        &mut self,
        base: Currency,
        source: &str,
        quotes: &Quotes,
    ) -> Result<(), Refusal> {
        let new = self.view().new_rates(base, quotes);
        let days = new.days();
        let Some((&from, &until)) = days.first().zip(days.last()) else { return Ok(()) };
        let file = self.attach(&new.to_file()?);
        let rates = Rates {
            base,
            quotes: new.0.into_keys().collect(),
            source: source.into(),
            from,
            until,
            file,
        };
        self.add(Draft::new(&rates)?).map(drop)
    }
}
