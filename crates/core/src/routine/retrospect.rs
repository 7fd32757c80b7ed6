//! For someone who has been away: what changed about their risks, and whether their reasons stand.

use std::{cmp::Reverse, collections::HashMap};

use chrono::NaiveDate;

pub use crate::routine::setbacks::Setbacks;
use crate::{
    format::diff::FieldChange,
    holdings::{
        comparison::Comparison,
        exposure::{self, Shift},
        snapshot::Snapshot,
    },
    inquiry::research::Question,
    kernel::{Entry, Thing, View},
    routine::briefing::Reviewed,
    theses::{
        assessment::Verdict,
        evidence::Finding,
        health::Level,
        hypothesis::{Case, Side},
        thesis::Thesis,
    },
    value::figure::{Caveat, Figure},
};

#[derive(Clone, Debug, PartialEq)]
pub struct Retrospect {
    pub theses: Vec<Revisited>,
    /// By account. Nothing, where its holdings are not known on each side of the day.
    pub accounts: Vec<(String, Option<Moved>)>,
    /// With the date that it is measured from.
    pub exposure: Option<(NaiveDate, Figure<Shift>)>,
    /// What is missing or out of date.
    pub gaps: Vec<String>,
    pub questions: Vec<Thing<Question>>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Moved {
    pub old: Thing<Snapshot>,
    pub new: Thing<Snapshot>,
    pub comparison: Comparison,
}

impl Moved {
    fn was_empty_throughout(&self) -> bool {
        let Comparison { totals, gain, .. } = &self.comparison;
        totals.value().is_some_and(|(start, end)| start.amount.is_zero() && end.amount.is_zero())
            && gain.value().is_some_and(|gain| gain.amount.is_zero())
    }
}

/// A thesis that is active, or has been since that day.
#[derive(Clone, Debug, PartialEq)]
pub struct Revisited {
    pub now: Reviewed,
    /// Nothing, if it had not been written.
    pub health_then: Option<Level>,
    /// The latest first.
    pub corrections: Vec<(Entry, Vec<FieldChange>)>,
    pub resolved: Vec<Case>,
    /// Each with whether it counts for the thesis or against. Those against come first.
    pub evidence: Vec<(Option<bool>, Finding)>,
}

/// From the worst news to none.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum Concern {
    /// It is tripped, failing or invalidated, or was closed as a mistake.
    Alarm,
    /// It is challenged, or has come back from a setback.
    Doubt,
    None,
}

impl View<'_> {
    /// What has changed since the end of `day`.
    pub fn retrospect(&self, day: NaiveDate) -> Retrospect {
        let theses = self.revisited_theses(day);
        let mut accounts = Vec::new();
        let mut gaps = self.present_gaps();
        gaps.extend(self.held_at_old_prices());
        for account in self.holding_accounts() {
            let moved = self.moved_since(account, day);
            if moved.as_ref().is_some_and(Moved::was_empty_throughout) {
                continue;
            }
            let has_return = |Moved { comparison, .. }: &Moved| {
                comparison.rate_of_return.value().is_some()
                    || self.exact_return(account, comparison).is_some()
            };
            if !moved.as_ref().is_some_and(has_return) {
                gaps.push(format!("The return of {account} over this time is not known."));
            }
            accounts.push((account.into(), moved));
        }
        Retrospect {
            theses,
            accounts,
            exposure: self.exposure_shift_since(day),
            gaps,
            questions: self.open_questions(),
        }
    }

    /// Those that have closes are among the gaps of a review.
    fn held_at_old_prices(&self) -> Option<String> {
        let mut held = self.owned(None, self.today())?.held;
        held.retain(|it| it.worked_out && it.price_is_old && self.series(&it.symbol).is_empty());
        let oldest = held.iter().filter_map(|it| Some((it.price?.date, &it.symbol))).min();
        let (day, symbol) = oldest?;
        Some(match held.len() {
            1 => Caveat::OldPrice(symbol.clone(), day).to_string(),
            count => {
                format!("{count} holdings are valued at old prices, {symbol} at one of {day}.")
            }
        })
    }

    /// An account whose transactions start later counts from their first day.
    fn moved_since(&self, account: &str, day: NaiveDate) -> Option<Moved> {
        let opened_on = self.book(account).and_then(|book| book.first_day());
        if opened_on.is_some_and(|first| first <= day) {
            return self.worked_out_since(account, day);
        }
        self.stated_since(account, day).or_else(|| self.worked_out_since(account, opened_on?))
    }

    fn worked_out_since(&self, account: &str, day: NaiveDate) -> Option<Moved> {
        let worked_out = |day| self.worked_out_on(self.book(account)?, day);
        let (old, new) = worked_out(day).zip(worked_out(self.today()))?;
        (new.date > day).then(|| Moved {
            comparison: self.compare_worked_out(&old, &new),
            old,
            new,
        })
    }

    fn stated_since(&self, account: &str, day: NaiveDate) -> Option<Moved> {
        let account = self.account(account)?;
        let old = account.between(NaiveDate::MIN, day).next_back()?;
        let new = account.latest().clone();
        (new.date > day).then(|| Moved { comparison: self.compare(&old, &new), old, new })
    }

    fn exposure_shift_since(&self, day: NaiveDate) -> Option<(NaiveDate, Figure<Shift>)> {
        let latest = self.exposure_dates().last().copied().filter(|latest| *latest > day)?;
        let then = self.exposure_on(day)?;
        let from = self.whole_on(day)?.oldest()?;
        Some((from, exposure::shift(&then, &self.exposure_on(latest)?)))
    }

    /// Bad news first.
    fn revisited_theses(&self, day: NaiveDate) -> Vec<Revisited> {
        let levels =
            self.of_theses_on(day, |then, thesis| (thesis.id(), then.health(&thesis).level));
        let levels: HashMap<_, _> = levels.into_iter().collect();
        let mut theses = Vec::new();
        for thesis in self.theses() {
            let health_then = levels.get(&thesis.id()).copied();
            let has_stopped_since = thesis.stopped_at().is_some_and(|at| at.date_naive() > day);
            if thesis.is_active() || health_then.is_some() || has_stopped_since {
                theses.push(self.revisited(health_then, thesis, day));
            }
        }
        theses.sort_by_cached_key(|Revisited { now, .. }| {
            let level = now.health.level;
            (self.concern(now, day), !now.thesis.is_active(), level == Level::Untested, level)
        });
        theses
    }

    fn concern(&self, now: &Reviewed, day: NaiveDate) -> Concern {
        let setbacks = self.setbacks(&now.thesis, day);
        let verdict = now.assessment.as_ref().and_then(|assessment| assessment.verdict());
        let is_warned = !now.tripped.is_empty() || now.health.level == Level::Failing;
        if (is_warned && now.thesis.is_active())
            || verdict == Some(Verdict::Invalidated)
            || setbacks.closing.is_some()
        {
            Concern::Alarm
        } else if verdict == Some(Verdict::Challenged) || !setbacks.is_empty() {
            Concern::Doubt
        } else {
            Concern::None
        }
    }

    fn revisited(
        &self,
        health_then: Option<Level>,
        thesis: Thing<Thesis>,
        day: NaiveDate,
    ) -> Revisited {
        let cases = self.cases(&thesis);
        let evidence = self.evidence_since(&thesis, &cases, day);
        let corrections = thesis
            .history
            .corrections()
            .into_iter()
            .filter(|(entry, _)| arrived_after(entry, day))
            .map(|(entry, changes)| (entry.clone(), changes))
            .collect();
        let is_newly_resolved = |case: &Case| {
            let resolution = case.resolution.as_ref();
            resolution.is_some_and(|resolution| arrived_after(resolution.history.first(), day))
        };
        let resolved = cases.into_iter().filter(is_newly_resolved).collect();
        Revisited { now: self.reviewed(thesis), health_then, corrections, resolved, evidence }
    }

    /// Against the thesis, then for it, then neutral, and the latest first within each.
    fn evidence_since(
        &self,
        thesis: &Thing<Thesis>,
        cases: &[Case],
        day: NaiveDate,
    ) -> Vec<(Option<bool>, Finding)> {
        // Evidence about the thesis itself counts as it would for a bull case.
        let claims = cases
            .iter()
            .map(|case| (&case.hypothesis.history, case.hypothesis.side))
            .chain([(&thesis.history, Side::Bull)]);
        let mut evidence = Vec::new();
        for (claim, side) in claims {
            for found in self.findings(thesis, claim) {
                if arrived_after(found.evidence.history.first(), day) {
                    evidence.push((found.evidence.direction.favours(side), found));
                }
            }
        }
        evidence.sort_by_key(|(favours, found)| (favours.is_none(), *favours, Reverse(found.on)));
        evidence
    }
}

fn arrived_after(entry: &Entry, day: NaiveDate) -> bool {
    entry.seen.date_naive() > day
}
