//! One year, looked back on: what was believed, what changed, what was ignored, and how it went.

use std::collections::BTreeMap;

use chrono::{Datelike, Months, NaiveDate};
use rust_decimal::Decimal;

use crate::{
    calls::call::Call,
    format::diff::{self, FieldChange},
    holdings::{portfolio::Account, snapshot::Snapshot},
    kernel::{Entry, Thing, View, Voice},
    routine::agenda::Need,
    theses::{assessment::Verdict, thesis::Thesis},
    value::{
        Digest, Money,
        figure::{Caveat, Figure},
    },
};

#[derive(Clone, Debug, PartialEq)]
pub struct Year {
    /// The theses that were active in January, in their words at its end.
    pub january: Vec<Thing<Thesis>>,
    /// The user's corrections, doubts and closings, in order, each with its thesis.
    pub changes_of_mind: Vec<(Thing<Thesis>, Entry)>,
    pub ignored: Vec<Ignored>,
    /// The decisions that went against their score.
    pub overruled: Vec<Call>,
    pub results: Vec<AccountYear>,
}

/// A warning that stood unanswered at the end of one month and still at the end of the next.
#[derive(Clone, Debug, PartialEq)]
pub struct Ignored {
    pub thesis: String,
    pub warning: &'static str,
    /// The tripwire or case that it was about.
    pub subject: Option<String>,
    pub from: NaiveDate,
    pub until: NaiveDate,
}

#[derive(Clone, Debug, PartialEq)]
pub struct AccountYear {
    pub account: String,
    /// Each run of periods that has a return. With none, the whole time between its snapshots.
    pub spans: Vec<Span>,
    /// Why some other part of the year has no return.
    pub reasons: Vec<Caveat>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Span {
    pub from: NaiveDate,
    pub to: NaiveDate,
    pub own: Figure<Decimal>,
    pub gain: Figure<Money>,
    pub index: Figure<Decimal>,
    /// What keeping the first day's holdings would have given.
    pub doing_nothing: Figure<Decimal>,
}

/// Each by what it is about, which a new title does not change.
fn warnings(need: Need, on: NaiveDate) -> Vec<((Digest, &'static str), Ignored)> {
    let one = |thesis: &Thing<Thesis>, about, warning, subject| {
        (
            (about, warning),
            Ignored { thesis: thesis.title.clone(), warning, subject, from: on, until: on },
        )
    };
    match &need {
        Need::Tripped(thesis, tripped) => {
            let wire = &tripped.checked.tripwire;
            vec![one(
                thesis,
                wire.id(),
                "A tripwire had tripped",
                Some(wire.entry().record.headline()),
            )]
        }
        Need::Due(thesis, cases) => cases
            .iter()
            .map(|case| {
                one(
                    thesis,
                    case.hypothesis.id(),
                    "A case was due and unresolved",
                    Some(case.hypothesis.claim.clone()),
                )
            })
            .collect(),
        Need::Failing(thesis, _) => {
            vec![one(thesis, thesis.id(), "It was failing its tests", None)]
        }
        Need::Overdue(thesis) => vec![one(thesis, thesis.id(), "It had outrun its horizon", None)],
        Need::GivenUp(thesis) => {
            vec![one(thesis, thesis.id(), "You had called it invalidated, and kept it open", None)]
        }
        _ => Vec::new(),
    }
}

/// A thesis's corrections, without those that were undone or that only renamed it.
fn rethinkings(thesis: &Thing<Thesis>) -> Vec<Entry> {
    let mut standing = Vec::new();
    for (entry, changes) in thesis.history.corrections().into_iter().rev() {
        if !thesis.history.is_undo(entry) || standing.pop().is_none() {
            standing.push((entry, changes));
        }
    }
    let is_a_name =
        |change: &FieldChange| ["title", "slug"].map(diff::label).contains(&change.label);
    standing
        .into_iter()
        .filter(|(_, changes)| !changes.iter().all(is_a_name))
        .map(|(entry, _)| entry.clone())
        .collect()
}

impl View<'_> {
    /// Nothing, for a year that has not begun.
    pub fn year(&self, year: i32) -> Option<Year> {
        let first = NaiveDate::from_ymd_opt(year, 1, 1).filter(|first| *first <= self.today())?;
        let ends: Vec<_> = (1..=12)
            .filter_map(|months| first.checked_add_months(Months::new(months))?.pred_opt())
            .collect();
        let last = (*ends.last()?).min(self.today());
        let overruled = self.calls_where(|decision| {
            decision.summary().date().is_some_and(|date| date.year() == year)
        });
        let mut january = self.of_theses_on(*ends.first()?, |_, thesis| thesis);
        let ended_then = |thesis: &&Thing<Thesis>| {
            thesis.entry().seen.year() >= year
                && self.closing(thesis).is_some_and(|closing| {
                    (closing.closed_on.year(), closing.closed_on.month()) == (year, 1)
                })
        };
        january.extend(self.every_thesis().iter().filter(ended_then).cloned());
        Some(Year {
            january,
            changes_of_mind: self.changes_of_mind(year),
            ignored: self.ignored(ends.into_iter().filter(|end| *end <= last)),
            overruled: overruled
                .into_iter()
                .rev()
                .filter(|call| call.terms.overrules.is_some())
                .collect(),
            results: self
                .portfolio()
                .accounts
                .iter()
                .filter_map(|account| self.account_year(account, first, last))
                .collect(),
        })
    }

    fn changes_of_mind(&self, year: i32) -> Vec<(Thing<Thesis>, Entry)> {
        let is_mine = |entry: &Entry| entry.voice == Voice::User && entry.seen.year() == year;
        let mut changes = Vec::new();
        for thesis in self
            .every_thesis()
            .iter()
            .filter(|thesis| thesis.is_active() || thesis.entry().seen.year() >= year)
        {
            let mut entries: Vec<_> = rethinkings(thesis);
            let mut assessments = self.assessments(thesis);
            assessments.retain(|made| made.entry().voice == Voice::User);
            assessments.reverse();
            // Saying again what was said last week is no change of mind.
            assessments.dedup_by_key(|made| made.verdict());
            entries.extend(
                assessments
                    .iter()
                    .enumerate()
                    .filter(|(at, made)| *at > 0 || made.verdict() != Some(Verdict::Supported))
                    .map(|(_, made)| made.entry().clone()),
            );
            changes
                .extend(entries.into_iter().filter(is_mine).map(|entry| (thesis.clone(), entry)));
        }
        changes.sort_by_key(|(_, entry)| entry.order());
        changes
    }

    fn ignored(&self, ends: impl Iterator<Item = NaiveDate>) -> Vec<Ignored> {
        let (mut standing, mut all): (BTreeMap<_, usize>, Vec<Ignored>) = Default::default();
        for end in ends {
            let needs = self.of_theses_on(end, |view, thesis| view.thesis_needs(&thesis));
            let found: BTreeMap<_, _> =
                needs.into_iter().flatten().flat_map(|need| warnings(need, end)).collect();
            standing.retain(|key, _| found.contains_key(key));
            for (key, warning) in found {
                let at = *standing.entry(key).or_insert(all.len());
                all.extend((at == all.len()).then_some(warning));
                all[at].until = end;
            }
        }
        all.retain(|ignored| ignored.until > ignored.from);
        all
    }

    fn account_year(
        &self,
        account: &Account,
        first: NaiveDate,
        last: NaiveDate,
    ) -> Option<AccountYear> {
        // The year starts from the last snapshot of the one before, if that was still fresh.
        let is_fresh = |day: &NaiveDate| {
            *day < first && (first - *day).num_days() <= self.settings().snapshot_days.into()
        };
        let from = account.dates().map(|(day, _)| day).rfind(is_fresh).unwrap_or(first);
        let performance = self.performance(std::slice::from_ref(account), (from, last));
        let span = |(from, to), own, gain, index| {
            let [old, new] = [from, to].map(|day| account.between(day, day).next_back());
            let (old, new) = old.zip(new)?;
            Some(Span { from, to, own, gain, index, doing_nothing: self.doing_nothing(&old, &new) })
        };
        let mut reasons: Vec<_> =
            performance.breaks.into_iter().flat_map(|gap| gap.reasons).collect();
        reasons.dedup();
        let days = (performance.values.first()?.0, performance.values[1..].last()?.0);
        let mut spans: Vec<_> = performance
            .stretches
            .into_iter()
            .filter_map(|run| span((run.from, run.to), run.time_weighted, run.gain, run.benchmark))
            .collect();
        if spans.is_empty() {
            // Neither the index nor doing nothing needs the flows.
            let index = self.benchmark_return(account.latest().currency, days);
            spans.extend(span(
                days,
                Figure::Unavailable(std::mem::take(&mut reasons)),
                Figure::Unavailable(Vec::new()),
                index,
            ));
        }
        Some(AccountYear { account: account.name.clone(), spans, reasons })
    }

    /// The return of the earlier snapshot's holdings, had they been left alone, with cash earning nothing.
    pub(crate) fn doing_nothing(&self, old: &Snapshot, new: &Snapshot) -> Figure<Decimal> {
        let changes = self.compare(old, new).positions;
        let part = |held: crate::holdings::valuation::Valued| {
            let (symbol, quoted) =
                (&held.position.symbol, held.position.currency.unwrap_or(old.currency));
            let by_closes =
                self.change_between(symbol, old.date, new.date).map(|(_, change)| change);
            let rates = self.rate(quoted, old.currency, old.date).zip(self.rate(
                quoted,
                old.currency,
                new.date,
            ));
            let by_closes = by_closes.zip(rates).and_then(|(change, (then, now))| {
                Figure::or_missing(
                    now.checked_div(then)
                        .and_then(|drift| drift.checked_mul(change + Decimal::ONE))
                        .map(|growth| growth - Decimal::ONE),
                    Caveat::Overflow,
                )
            });
            let observed = changes.iter().find(|change| {
                change.symbol == *symbol
                    && change.share_class == held.position.share_class
                    && change.possible_split.is_none()
            });
            let observed = observed.filter(|change| {
                change.price.value().is_some()
                    && quoted.major().0 == old.currency
                    && by_closes.value().is_none()
            });
            let change = observed.map_or(by_closes, |change| {
                change.price.clone().qualified([Caveat::WithoutDividends])
            });
            held.weight.zip(change).and_then(|(weight, change)| {
                Figure::or_missing(weight.checked_mul(change), Caveat::Overflow)
            })
        };
        Figure::all(self.valuation(old).holdings.into_iter().map(part)).and_then(|parts| {
            Figure::or_missing(
                parts.into_iter().try_fold(Decimal::ZERO, Decimal::checked_add),
                Caveat::Overflow,
            )
        })
    }
}
