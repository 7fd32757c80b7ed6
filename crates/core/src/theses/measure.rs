//! What a tripwire can watch, and its readings in the journal.

use std::{collections::BTreeSet, fmt};

use chrono::NaiveDate;
use rust_decimal::Decimal;
use serde::{Deserialize, Serialize};

use crate::{
    holdings::exposure::Exposure,
    kernel::{Thing, View, settings::Settings},
    market::fund,
    theses::thesis::Thesis,
    value::{
        Digest, Money, Refusal, Symbol,
        figure::{Caveat, Figure},
        refusal::{ensure, filled},
    },
};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(tag = "kind", rename_all = "snake_case")]
pub enum Measure {
    /// In the currency in which the symbol is quoted.
    Price {
        symbol: Symbol,
    },
    /// The symbol's return since a day, less the benchmark's.
    AgainstBenchmark {
        symbol: Symbol,
        since: NaiveDate,
    },
    /// A position's share of the whole portfolio.
    Weight {
        symbol: Symbol,
    },
    /// A company's share of the portfolio after look-through.
    Exposure {
        symbol: Symbol,
    },
    Sector {
        name: String,
    },
    Overlap {
        symbol: Symbol,
        other: Symbol,
    },
    Metric {
        name: String,
    },
}

#[derive(Clone, Debug, PartialEq)]
pub struct Reading {
    pub date: NaiveDate,
    pub value: Decimal,
    /// More than `value` where part of what is measured is unknown.
    pub at_most: Decimal,
    /// The records that it came from.
    pub sources: Vec<Digest>,
    /// The date of an input that is no longer fresh.
    pub stale_since: Option<NaiveDate>,
}

impl Measure {
    pub fn is_fraction(&self) -> bool {
        !matches!(self, Self::Price { .. } | Self::Metric { .. })
    }

    pub fn needs_prices(&self) -> bool {
        matches!(self, Self::Price { .. } | Self::AgainstBenchmark { .. })
    }

    pub(crate) fn symbols(&self) -> Vec<Symbol> {
        match self {
            Self::Price { symbol }
            | Self::AgainstBenchmark { symbol, .. }
            | Self::Weight { symbol }
            | Self::Exposure { symbol } => vec![symbol.clone()],
            Self::Overlap { symbol, other } => vec![symbol.clone(), other.clone()],
            Self::Sector { .. } | Self::Metric { .. } => Vec::new(),
        }
    }

    pub(crate) fn complete(&self, today: NaiveDate) -> Result<(), Refusal> {
        match self {
            Self::Sector { name } | Self::Metric { name } => filled(name, "a name"),
            Self::Overlap { symbol, other } => {
                ensure(symbol != other, "An overlap is between two different funds.")
            }
            Self::AgainstBenchmark { since, .. } => {
                ensure(*since <= today, "A return cannot start on a day still to come.")
            }
            _ => Ok(()),
        }
    }
}

impl fmt::Display for Measure {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Price { symbol } => write!(f, "The price of {symbol}"),
            Self::AgainstBenchmark { symbol, since } => {
                write!(f, "The return of {symbol} less the benchmark's since {since}")
            }
            Self::Weight { symbol } => write!(f, "The weight of {symbol}"),
            Self::Exposure { symbol } => write!(f, "Exposure to {symbol}"),
            Self::Sector { name } => write!(f, "Exposure to {name}"),
            Self::Overlap { symbol, other } => write!(f, "The overlap of {symbol} and {other}"),
            Self::Metric { name } => write!(f, "“{name}”"),
        }
    }
}

type Readings = Figure<Vec<Reading>>;

struct Reader<'a> {
    view: &'a View<'a>,
    settings: Settings,
    wanted: usize,
}

impl View<'_> {
    /// The last `wanted` readings, or as many as there are, the latest first.
    pub(crate) fn readings(
        &self,
        measure: &Measure,
        wanted: usize,
        under: Option<&Thing<Thesis>>,
    ) -> Readings {
        let (reader, name) = (Reader { view: self, settings: self.settings(), wanted }, |symbol| {
            self.names().of(symbol)
        });
        match measure {
            Measure::Price { symbol } => reader.price(&name(symbol)),
            Measure::AgainstBenchmark { symbol, since } => {
                let symbol = name(symbol);
                reader.against_benchmark(&symbol, &self.benchmark(&symbol, under), *since)
            }
            Measure::Weight { symbol } => {
                let held = self
                    .portfolio()
                    .accounts
                    .iter()
                    .flat_map(|account| account.snapshots().rev())
                    .any(|snapshot| {
                        snapshot
                            .positions
                            .iter()
                            .any(|p| self.names().of_position(p) == name(symbol))
                    });
                reader
                    .weight(&name(symbol))
                    .qualified((!held).then(|| Caveat::NeverHeld(symbol.clone())))
            }
            Measure::Exposure { symbol } => reader.exposure(|exposure| {
                let (symbol, unknown) = (name(symbol), exposure.unknown.iter());
                (
                    exposure.of_company(&symbol),
                    unknown.filter(|(own, _)| *own != symbol).map(|(_, weight)| weight).sum(),
                )
            }),
            Measure::Sector { name } => reader.exposure(|exposure| {
                (exposure.of_sector(name), exposure.unknown_share() + exposure.no_sector)
            }),
            Measure::Overlap { symbol, other } => reader.overlap(&name(symbol), &name(other)),
            Measure::Metric { name } => reader.last(self.metric(name), |metric| {
                Figure::Comparable(reader.exact(
                    metric.date,
                    metric.value,
                    vec![metric.digest()],
                    reader.settings.metric_days,
                ))
            }),
        }
    }
}

impl Reader<'_> {
    fn stale(&self, date: NaiveDate, fresh_for: u16) -> Option<NaiveDate> {
        (self.view.moment.days_since(date) > fresh_for.into()).then_some(date)
    }

    fn exact(
        &self,
        date: NaiveDate,
        value: Decimal,
        sources: Vec<Digest>,
        fresh_for: u16,
    ) -> Reading {
        Reading { date, value, at_most: value, sources, stale_since: self.stale(date, fresh_for) }
    }

    /// Reads the last of `occasions`, which are oldest first.
    fn last<T>(
        &self,
        occasions: impl IntoIterator<Item = T, IntoIter: DoubleEndedIterator>,
        read: impl Fn(T) -> Figure<Reading>,
    ) -> Readings {
        Figure::all(occasions.into_iter().rev().take(self.wanted).map(read))
    }

    /// From the newest series, or from snapshots where they are newer.
    fn price(&self, symbol: &Symbol) -> Readings {
        let (view, fresh_for) = (self.view, self.settings.price_days);
        let observed = view
            .portfolio()
            .accounts
            .iter()
            .flat_map(|account| account.snapshots().rev().take(self.wanted));
        let quoted = |snapshot: Thing<crate::holdings::snapshot::Snapshot>| {
            let position = snapshot
                .positions
                .iter()
                .find(|position| view.names().of_position(position) == *symbol)?;
            Some((snapshot.date, (position.price?, snapshot.digest())))
        };
        let observed: std::collections::BTreeMap<_, _> = observed.filter_map(quoted).collect();
        match view
            .series(symbol)
            .first()
            .filter(|series| observed.keys().all(|day| *day <= series.until))
        {
            Some(series) => view.closes(series).and_then(|closes| {
                self.last(&closes.0, |(day, close)| {
                    Figure::Comparable(self.exact(*day, *close, vec![series.digest()], fresh_for))
                })
            }),
            None if observed.is_empty() => {
                Figure::missing(Caveat::NoPrices(symbol.clone(), view.today(), view.today()))
            }
            None => self.last(observed, |(day, (price, source))| {
                Figure::Comparable(self.exact(day, price, vec![source], fresh_for))
            }),
        }
    }

    fn against_benchmark(&self, symbol: &Symbol, benchmark: &Symbol, since: NaiveDate) -> Readings {
        let (view, fresh_for) = (self.view, self.settings.price_days);
        let ends = [symbol, benchmark]
            .map(|symbol| view.series(symbol).first().map_or(view.today(), |series| series.until));
        let until = ends[0].min(ends[1]).max(since);
        let both = view
            .closes_between(symbol, since, until)
            .zip(view.closes_between(benchmark, since, until));
        both.and_then(|(own, index)| {
            let currency = own.0.listing.currency;
            let growth = |(series, closes): &(
                crate::market::prices::Series,
                std::sync::Arc<crate::market::prices::Closes>,
            ),
                          day| {
                let price = |day| {
                    let close = Figure::or_missing(
                        closes.on(day, fresh_for.into()),
                        Caveat::NoPrices(series.listing.symbol.clone(), day, day),
                    );
                    close.and_then(|(_, amount)| {
                        view.convert(
                            Money { amount, currency: series.listing.currency },
                            currency,
                            day,
                        )
                    })
                };
                price(since).zip(price(day)).and_then(|(start, end)| {
                    Figure::or_missing(end.amount.checked_div(start.amount), Caveat::Overflow)
                })
            };
            self.last(own.1.0.range(since..=until), |(day, _)| {
                let lead =
                    growth(&own, *day).zip(growth(&index, *day)).map(|(own, index)| own - index);
                lead.map(|lead| {
                    self.exact(*day, lead, vec![own.0.digest(), index.0.digest()], fresh_for)
                })
            })
        })
    }

    fn weight(&self, symbol: &Symbol) -> Readings {
        self.last(self.view.portfolio().dates(), |day| {
            Figure::or_missing(self.view.whole_on(day), Caveat::NoReading).and_then(|whole| {
                let stale_since = whole
                    .oldest()
                    .and_then(|oldest| self.stale(oldest, self.settings.snapshot_days));
                let sources = whole.snapshots.iter().map(Thing::digest).collect();
                whole.share_of(symbol).map(|value| Reading {
                    date: day,
                    value,
                    at_most: value,
                    sources,
                    stale_since,
                })
            })
        })
    }

    /// `part` gives what is known to be exposed, and how much more might be.
    fn exposure(&self, part: impl Fn(&Exposure) -> (Decimal, Decimal)) -> Readings {
        self.last(self.view.exposure_dates(), |day| {
            Figure::or_missing(self.view.exposure_on(day), Caveat::NoReading)
                .and_then(|exposure| exposure)
                .map(|exposure| {
                    let (value, more) = part(&exposure);
                    let old_holdings =
                        || self.stale(exposure.oldest_holdings?, self.settings.fund_days);
                    let stale_since = self
                        .stale(exposure.oldest_snapshot, self.settings.snapshot_days)
                        .or_else(old_holdings);
                    Reading {
                        date: day,
                        value,
                        at_most: value + more,
                        stale_since,
                        sources: exposure.sources,
                    }
                })
        })
    }

    /// A reading for each day on which either fund has a file, once both have one.
    fn overlap(&self, symbol: &Symbol, other: &Symbol) -> Readings {
        let funds = self.view.funds();
        let [one, two] = [symbol, other].map(|symbol| {
            Figure::or_missing(funds.get(symbol), Caveat::NoHoldings(symbol.clone()))
        });
        one.zip(two).and_then(|(one, two)| {
            let start = one[0].as_of.max(two[0].as_of);
            let days: BTreeSet<_> =
                one.iter().chain(two).map(|file| file.as_of).filter(|day| *day >= start).collect();
            self.last(days, |day| {
                let files: Vec<_> =
                    [one, two].into_iter().filter_map(|files| fund::in_force(files, day)).collect();
                let stale_since =
                    files.iter().find_map(|file| self.stale(file.as_of, self.settings.fund_days));
                let sources = files.iter().map(|file| file.digest()).collect();
                let overlap =
                    Figure::or_missing(self.view.overlap_on(one, two, day), Caveat::NoReading)
                        .and_then(|overlap| overlap);
                overlap.map(|overlap| Reading {
                    date: day,
                    value: overlap.total,
                    at_most: overlap.at_most,
                    sources,
                    stale_since,
                })
            })
        })
    }
}
