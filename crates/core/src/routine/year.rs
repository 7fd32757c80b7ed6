//! One year, looked back on: what was believed, what changed, what was ignored, and how it went.

use std::{collections::BTreeMap, mem, slice};

use chrono::{Datelike, Months, NaiveDate};
use rust_decimal::Decimal;

use crate::{
    calls::call::Call,
    format::diff::{self, FieldChange},
    holdings::{book::invested_until, portfolio::Account},
    kernel::{Entry, Thing, View, Voice},
    routine::{agenda::Need, review_page::words::line},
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
    /// The user's decisions that went against their score.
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

/// The record that a warning is about, and its wording. A new title changes neither.
type WarningKey = (Digest, &'static str);

/// The warnings in a need, as they stood on one day.
fn warnings(view: &View, need: Need, on: NaiveDate) -> Vec<(WarningKey, Ignored)> {
    let warn = |thesis: &Thing<Thesis>, about, warning, subject| {
        let ignored =
            Ignored { thesis: thesis.title.clone(), warning, subject, from: on, until: on };
        ((about, warning), ignored)
    };
    match &need {
        Need::Tripped(thesis, tripped) if !tripped.is_good_news() => {
            let tripwire = &tripped.checked.tripwire;
            let headline = tripwire.entry().record.headline();
            let headline = line(view, tripwire.history.worded(), &headline);
            vec![warn(thesis, tripwire.id(), "A sell condition was met", Some(headline))]
        }
        Need::Due(thesis, cases) => cases
            .iter()
            .map(|case| {
                let claim = line(view, case.hypothesis.history.worded(), &case.hypothesis.claim);
                warn(thesis, case.hypothesis.id(), "A case was due and unresolved", Some(claim))
            })
            .collect(),
        Need::Failing(thesis, _) => {
            vec![warn(thesis, thesis.id(), "It was failing its tests", None)]
        }
        Need::Overdue(thesis) => vec![warn(thesis, thesis.id(), "It had outrun its horizon", None)],
        Need::GivenUp(thesis) => {
            vec![warn(thesis, thesis.id(), "You had called it invalidated, and kept it open", None)]
        }
        _ => Vec::new(),
    }
}

/// A thesis's corrections, without those that were undone or that only renamed it.
fn lasting_corrections(thesis: &Thing<Thesis>) -> Vec<Entry> {
    let mut standing = Vec::new();
    for (entry, changes) in thesis.history.corrections().into_iter().rev() {
        if thesis.history.is_undo(entry) && !standing.is_empty() {
            standing.pop();
        } else {
            standing.push((entry, changes));
        }
    }
    let is_renaming =
        |change: &FieldChange| ["title", "slug"].map(diff::label).contains(&change.label);
    standing
        .into_iter()
        .filter(|(_, changes)| !changes.iter().all(is_renaming))
        .map(|(entry, _)| entry.clone())
        .collect()
}

impl View<'_> {
    /// Nothing, for a year that has not begun.
    pub fn year(&self, year: i32) -> Option<Year> {
        let first = NaiveDate::from_ymd_opt(year, 1, 1).filter(|first| *first <= self.today())?;
        let month_ends: Vec<_> = (1..=12)
            .filter_map(|months| first.checked_add_months(Months::new(months))?.pred_opt())
            .collect();
        let end_of_january = *month_ends.first()?;
        let last = (*month_ends.last()?).min(self.today());
        let accounts = self.holding_accounts().into_iter();
        Some(Year {
            january: self.january_theses(end_of_january),
            changes_of_mind: self.changes_of_mind(year),
            ignored: self.ignored(month_ends.into_iter().filter(|end| *end <= last)),
            overruled: self.overruling_calls(year),
            results: accounts
                .filter_map(|account| self.account_year(account, first, last))
                .collect(),
        })
    }

    /// Those that were active at the end of January, and then those that were closed during it.
    fn january_theses(&self, end_of_january: NaiveDate) -> Vec<Thing<Thesis>> {
        let year = end_of_january.year();
        let was_closed_in_january = |thesis: &&Thing<Thesis>| {
            thesis.entry().seen.year() >= year
                && self.closing(thesis).is_some_and(|closing| {
                    closing.closed_on.year() == year && closing.closed_on.month() == 1
                })
        };
        let mut theses = self.of_theses_on(end_of_january, |_, thesis| thesis);
        theses.extend(self.every_thesis().iter().filter(was_closed_in_january).cloned());
        theses
    }

    fn overruling_calls(&self, year: i32) -> Vec<Call> {
        let calls = self.calls_where(|decision| {
            decision.summary().date().is_some_and(|date| date.year() == year)
        });
        let is_users = |call: &Call| call.decision.entry().voice == Voice::User;
        calls.into_iter().rev().filter(|it| it.terms.overrules.is_some() && is_users(it)).collect()
    }

    fn changes_of_mind(&self, year: i32) -> Vec<(Thing<Thesis>, Entry)> {
        let may_have_changed =
            |thesis: &&Thing<Thesis>| thesis.is_active() || thesis.entry().seen.year() >= year;
        let mut changes = Vec::new();
        for thesis in self.every_thesis().iter().filter(may_have_changed) {
            for entry in lasting_corrections(thesis).into_iter().chain(self.new_verdicts(thesis)) {
                if entry.voice == Voice::User && entry.seen.year() == year {
                    changes.push((thesis.clone(), entry));
                }
            }
        }
        changes.sort_by_key(|(_, entry)| entry.order());
        changes
    }

    /// The user's assessments that differ from their one before, oldest first. A thesis counts as
    /// supported until its first.
    fn new_verdicts(&self, thesis: &Thing<Thesis>) -> Vec<Entry> {
        let mut held = Some(Verdict::Supported);
        let mut changes = Vec::new();
        for assessment in self.assessments(thesis).iter().rev() {
            if assessment.entry().voice == Voice::User && assessment.verdict() != held {
                held = assessment.verdict();
                changes.push(assessment.entry().clone());
            }
        }
        changes
    }

    fn ignored(&self, month_ends: impl Iterator<Item = NaiveDate>) -> Vec<Ignored> {
        let mut all: Vec<Ignored> = Vec::new();
        // The index in `all` of each warning that stood at the end of the month before.
        let mut standing: BTreeMap<WarningKey, usize> = BTreeMap::new();
        for end in month_ends {
            let needs = self.of_theses_on(end, |view, thesis| view.thesis_needs(&thesis));
            let found: BTreeMap<_, _> =
                needs.into_iter().flatten().flat_map(|need| warnings(self, need, end)).collect();
            standing.retain(|key, _| found.contains_key(key));
            for (key, warning) in found {
                if let Some(&index) = standing.get(&key) {
                    all[index].until = end;
                } else {
                    standing.insert(key, all.len());
                    all.push(warning);
                }
            }
        }
        all.retain(|ignored| ignored.until > ignored.from);
        all
    }

    /// By its transactions, after any snapshots that come before them, unless its snapshots say more.
    fn account_year(&self, name: &str, first: NaiveDate, last: NaiveDate) -> Option<AccountYear> {
        let observed = self.account(name).and_then(|it| self.observed_year(it, first, last));
        let Some(span) = self.worked_out_year(name, first, last) else { return observed };
        let earlier = self.account(name).and_then(|it| self.observed_year(it, first, span.from));
        if let Some(mut year) = earlier.filter(|_| span.own.value().is_some())
            && year.spans.iter().any(|it| it.own.value().is_some() && it.from < span.from)
            && self.book(name).and_then(|book| book.first_day()) == Some(span.from)
        {
            year.spans.push(span);
            return Some(year);
        }
        let says_more = |year: &AccountYear| {
            let mut with_return = year.spans.iter().filter(|it| it.own.value().is_some());
            with_return.any(|it| span.own.value().is_none() || it.from < span.from)
        };
        observed.filter(says_more).or_else(|| {
            Some(AccountYear { account: name.into(), spans: vec![span], reasons: Vec::new() })
        })
    }

    fn worked_out_year(&self, name: &str, first: NaiveDate, last: NaiveDate) -> Option<Span> {
        let returns = self.returns(Some(name), (first.pred_opt()?, last))?;
        let (from, to) = (returns.from, invested_until(&[self.book(name)?], returns.to));
        if to < first && returns.gain.value().is_some_and(|gain| gain.amount.is_zero()) {
            return None;
        }
        let to = if to <= from { returns.to } else { to };
        let held_on = |day| self.worked_out_on(self.book(name)?, day);
        let (old, new) = held_on(from).zip(held_on(to))?;
        // Cash is nothing to leave alone, and a new account's first day may have only part of what
        // is on its way there.
        let is_stated = self.account(name).is_some_and(|it| it.dates().any(|(day, _)| day == from));
        let doing_nothing = if old.positions.is_empty() || (from >= first && !is_stated) {
            Figure::Unavailable(Vec::new())
        } else if let Some(prices) = self.lacking_for_gain(&[self.book(name)?], (from, to)) {
            Figure::Unavailable(prices)
        } else {
            self.doing_nothing(&old, &new)
        };
        Some(Span {
            from,
            to,
            own: returns.time_weighted,
            gain: returns.gain,
            index: returns.benchmark,
            doing_nothing,
        })
    }

    fn observed_year(
        &self,
        account: &Account,
        first: NaiveDate,
        last: NaiveDate,
    ) -> Option<AccountYear> {
        // The year starts from the last snapshot of the one before, if that was still fresh.
        let is_fresh = |day: &NaiveDate| {
            *day < first && (first - *day).num_days() <= self.settings().snapshot_days.into()
        };
        let start = account.dates().map(|(day, _)| day).rfind(is_fresh).unwrap_or(first);
        let performance = self.performance(slice::from_ref(account), (start, last));
        let [(from, _), .., (to, _)] = performance.values[..] else { return None };

        let span = |(from, to), own, gain, index| {
            let old = account.between(from, from).next_back()?;
            let new = account.between(to, to).next_back()?;
            Some(Span { from, to, own, gain, index, doing_nothing: self.doing_nothing(&old, &new) })
        };
        let mut spans: Vec<_> = performance
            .stretches
            .into_iter()
            .filter_map(|run| span((run.from, run.to), run.time_weighted, run.gain, run.benchmark))
            .collect();
        let mut reasons: Vec<_> =
            performance.breaks.into_iter().flat_map(|gap| gap.reasons).collect();
        reasons.dedup();
        if spans.is_empty() {
            // Neither the index nor doing nothing needs the flows.
            let index = self.benchmark_return(account.latest().currency, (from, to));
            let own = Figure::Unavailable(mem::take(&mut reasons));
            let gain = Figure::Unavailable(Vec::new());
            if let Some(whole) = span((from, to), own, gain, index) {
                spans.push(whole);
            }
        }
        Some(AccountYear { account: account.name.clone(), spans, reasons })
    }
}
