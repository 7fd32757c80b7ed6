//! Single rates that are in no table: those that the user typed, and those that a broker dealt at.

use std::{cell::OnceCell, collections::BTreeMap};

use chrono::NaiveDate;
use rust_decimal::Decimal;
use serde::{Deserialize, Serialize};

use crate::{
    format::{Body, Content},
    kernel::{Act, Kind, View, kind},
    market::prices::{Closes, is_close},
    value::{Currency, Digest, Refusal, refusal::ensure},
};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct TypedRate {
    pub from: Currency,
    pub to: Currency,
    pub date: NaiveDate,
    /// Units of `to` for one unit of `from`.
    pub rate: Decimal,
}

impl TypedRate {
    pub(crate) const TYPE: Kind = Kind { owner_only: true, ..Kind::of::<Self>("Typed rate") };

    pub fn new(from: Currency, to: Currency, date: NaiveDate, rate: Decimal) -> Self {
        Self { from, to, date, rate }
    }
}

impl Content for TypedRate {
    fn headline(&self) -> String {
        format!("1 {} as {} {} on {}", self.from, self.rate, self.to, self.date)
    }

    /// A rate and its inverse are one fact.
    fn natural_key(&self) -> Option<String> {
        Some(format!("{} {} {}", self.date, self.from.min(self.to), self.from.max(self.to)))
    }
}

impl Body for TypedRate {
    const KIND: &'static str = "typed_rate";

    fn sound(&self) -> Result<(), Refusal> {
        let are_whole = [self.from, self.to].iter().all(|currency| currency.major().0 == *currency);
        ensure(are_whole && self.from != self.to, "A rate is between two different currencies.")?;
        ensure(
            is_close(&self.rate),
            "A rate is above zero, and has at most 12 digits on either side of the decimal mark.",
        )
    }

    fn complete(&self, today: NaiveDate) -> Result<(), Refusal> {
        ensure(self.date <= today, "That day is still to come.")
    }
}

/// By the currencies that they are from and to, each pair both ways round.
#[derive(Default)]
pub(super) struct Pairs(BTreeMap<(Currency, Currency), Closes>);

impl Pairs {
    /// What was there for that day gives way.
    fn put(&mut self, from: Currency, to: Currency, day: NaiveDate, rate: Decimal) {
        if from != to && is_close(&rate) {
            self.0.entry((from, to)).or_default().0.insert(day, rate);
            self.0.entry((to, from)).or_default().0.insert(day, Decimal::ONE / rate);
        }
    }

    /// The last on or before `day`, if it is at most `days` old.
    pub fn on(
        &self,
        pair: (Currency, Currency),
        day: NaiveDate,
        days: i64,
    ) -> Option<(NaiveDate, Decimal)> {
        self.0.get(&pair)?.on(day, days)
    }
}

#[derive(Default)]
struct Cache {
    typed: OnceCell<Pairs>,
    dealt: OnceCell<Pairs>,
}

impl View<'_> {
    pub(super) fn typed_rates(&self) -> &Pairs {
        self.lasting_cache::<Cache>().typed.get_or_init(|| {
            let mut pairs = Pairs::default();
            for typed in self.all::<TypedRate>().held {
                pairs.put(typed.from, typed.to, typed.date, typed.rate);
            }
            pairs
        })
    }

    pub(super) fn dealt_rates(&self) -> &Pairs {
        self.lasting_cache::<Cache>().dealt.get_or_init(|| {
            let lists = kind::all().filter_map(|kind| kind.rates);
            let mut dealt: Vec<_> = lists.flat_map(|list| list(self)).collect();
            // Which of one day's rates holds must not depend on the order of the imports.
            dealt.sort();
            let mut pairs = Pairs::default();
            for (day, from, to, rate) in dealt {
                pairs.put(from, to, day, rate);
            }
            pairs
        })
    }
}

impl Act<'_> {
    /// A second rate between the same currencies for the same day corrects the first.
    pub fn type_rate(&mut self, rate: &TypedRate) -> Result<Digest, Refusal> {
        rate.sound()?;
        self.record_fact(rate)
    }
}
