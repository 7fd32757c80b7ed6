//! Health: how a thesis has fared in the tests that were set for it.
//!
//! Only resolved hypotheses count, and recent ones count for more. Evidence, scores and profit do
//! not enter it.

use std::{cmp::Reverse, collections::BTreeSet};

use chrono::{Days, NaiveDate};
use rust_decimal::{Decimal, dec, prelude::FromPrimitive};
use serde::{Deserialize, Serialize};

use crate::{
    kernel::{Thing, View, Voice},
    theses::{
        evidence::Finding,
        hypothesis::{Case, Hypothesis, Side},
        thesis::Thesis,
    },
    value::{Digest, Instant, figure::round_keeping},
};

const HALF_LIFE_DAYS: f64 = 30.0;
const RECENT_DAYS: u64 = 14;
pub(super) const FAILING_COUNT: usize = 3;
const STALE_AFTER_DAYS: i64 = 90;

/// From worst to best, with no test at all first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "snake_case")]
pub enum Level {
    Untested,
    Failing,
    Weakening,
    Mixed,
    Strong,
}

/// One resolved hypothesis that counts.
#[derive(Clone, Debug, PartialEq)]
pub struct Test {
    pub hypothesis: Digest,
    pub(crate) resolution: Digest,
    pub claim: String,
    pub on: NaiveDate,
    pub supports: bool,
    /// Whether an agent resolved it, and the user has not confirmed that.
    pub by_agent: bool,
    /// The day on which the journal learned of it.
    known_on: NaiveDate,
    /// Relative to the newest test, so that it cannot underflow.
    pub weight: Decimal,
}

/// A thesis's level, with the tests and weights that give it.
#[derive(Clone, Debug, PartialEq)]
pub struct Health {
    pub level: Level,
    /// Newest first.
    pub tests: Vec<Test>,
    pub weight_for: Decimal,
    pub weight_against: Decimal,
    pub ratio: Option<Decimal>,
    /// Tests against that are at most 14 days old.
    pub recent_against: usize,
    pub not_tested_lately: bool,
    /// Records that might have counted, were they readable and not in conflict.
    pub left_out: usize,
}

impl Level {
    pub fn label(self) -> &'static str {
        match self {
            Self::Untested => "Untested",
            Self::Failing => "Failing",
            Self::Weakening => "Weakening",
            Self::Mixed => "Mixed",
            Self::Strong => "Strong",
        }
    }

    fn of(ratio: Option<Decimal>, against: usize, recent_against: usize) -> Self {
        match ratio {
            None => Self::Untested,
            Some(_) if recent_against >= FAILING_COUNT => Self::Failing,
            Some(ratio) if against >= FAILING_COUNT && ratio < dec!(0.2) => Self::Failing,
            Some(ratio) if ratio >= dec!(0.7) => Self::Strong,
            Some(ratio) if ratio >= dec!(0.4) => Self::Mixed,
            Some(_) => Self::Weakening,
        }
    }
}

/// The weight of a test that is older than the newest by some days.
fn decay(days: i64) -> Decimal {
    let weight = Decimal::from_f64(0.5_f64.powf(days as f64 / HALF_LIFE_DAYS));
    weight.unwrap_or_default().round_dp(12)
}

fn is_recent(on: NaiveDate, today: NaiveDate) -> bool {
    (today - on).num_days() <= RECENT_DAYS as i64
}

/// Tests added up as they become known, to follow the level over time in one pass.
#[derive(Default)]
struct Tally {
    newest: Option<NaiveDate>,
    weight_for: Decimal,
    weight_against: Decimal,
    /// Only as many as it takes to fail.
    newest_against: Vec<NaiveDate>,
}

impl Tally {
    fn add(&mut self, test: &Test) {
        let until_now = self.newest.unwrap_or(test.on);
        let newest = until_now.max(test.on);
        let aging = decay((newest - until_now).num_days());
        self.newest = Some(newest);
        self.weight_for *= aging;
        self.weight_against *= aging;
        let weight = decay((newest - test.on).num_days());
        if test.supports {
            self.weight_for += weight;
        } else {
            self.weight_against += weight;
            self.newest_against.push(test.on);
            self.newest_against.sort_by_key(|on| Reverse(*on));
            self.newest_against.truncate(FAILING_COUNT);
        }
    }

    fn level_on(&self, day: NaiveDate) -> Level {
        let ratio = self.weight_for.checked_div(self.weight_for + self.weight_against);
        let recent = self.newest_against.iter().filter(|on| is_recent(**on, day)).count();
        Level::of(ratio.map(|ratio| ratio.round_dp(20)), self.newest_against.len(), recent)
    }
}

impl Health {
    fn of(mut tests: Vec<Test>, today: NaiveDate) -> Self {
        tests.sort_by_key(|test| Reverse(test.on));
        let newest = tests.first().map(|test| test.on);
        for test in &mut tests {
            test.weight = decay((newest.unwrap_or(test.on) - test.on).num_days());
        }
        let supporting = tests.iter().filter(|test| test.supports);
        let against: Vec<&Test> = tests.iter().filter(|test| !test.supports).collect();
        let weight_for: Decimal = supporting.map(|test| test.weight).sum();
        let weight_against: Decimal = against.iter().map(|test| test.weight).sum();
        let ratio = weight_for.checked_div(weight_for + weight_against);
        let recent_against = against.iter().filter(|test| is_recent(test.on, today)).count();
        Self {
            level: Level::of(ratio, against.len(), recent_against),
            not_tested_lately: newest.is_some_and(|on| (today - on).num_days() > STALE_AFTER_DAYS),
            tests,
            weight_for,
            weight_against,
            ratio,
            recent_against,
            left_out: 0,
        }
    }

    /// By the tests that the user resolved or confirmed.
    pub(crate) fn without_agents(mut self, today: NaiveDate) -> Self {
        self.tests.retain(|test| !test.by_agent);
        Self::of(self.tests, today)
    }

    pub fn last_tested(&self) -> Option<NaiveDate> {
        self.tests.first().map(|test| test.on)
    }

    /// Why it is failing, as a sentence. Nothing, if it is not.
    pub fn why_failing(&self) -> Option<String> {
        let against: Vec<_> = self.tests.iter().filter(|test| !test.supports).collect();
        let latest = against.first().filter(|_| self.level == Level::Failing)?;
        let tally = if self.recent_against >= FAILING_COUNT {
            format!("{} tests went against it in the last {RECENT_DAYS} days", self.recent_against)
        } else {
            format!("{} of its {} tests went against it", against.len(), self.tests.len())
        };
        Some(format!("{tally}, such as “{}”.", latest.claim))
    }

    /// The ratio to as few places as keep it on its own side of every threshold.
    pub fn shown_ratio(&self) -> Option<Decimal> {
        let band = |ratio| Level::of(Some(ratio), FAILING_COUNT, 0);
        self.ratio.map(|ratio| round_keeping(ratio, 3, band))
    }

    /// The level on each day that it changed. A test counts from when the journal learned of it.
    pub fn course(&self, today: NaiveDate) -> Vec<(NaiveDate, Level)> {
        let mut days = BTreeSet::new();
        for test in &self.tests {
            days.insert(test.known_on);
            if let Some(no_longer_recent) = test.on.checked_add_days(Days::new(RECENT_DAYS + 1)) {
                days.insert(no_longer_recent);
            }
        }
        let mut unknown: Vec<&Test> = self.tests.iter().collect();
        unknown.sort_by_key(|test| test.known_on);
        let mut unknown = unknown.into_iter().peekable();
        let mut tally = Tally::default();
        let mut course = Vec::new();
        for &day in days.range(..=today) {
            while let Some(test) = unknown.next_if(|test| test.known_on <= day) {
                tally.add(test);
            }
            course.push((day, tally.level_on(day)));
        }
        course.retain(|(_, level)| *level != Level::Untested);
        course.dedup_by_key(|(_, level)| *level);
        course
    }

    pub(super) fn could_have_failed(&self) -> bool {
        self.tests.iter().filter(|test| !test.supports).count() >= FAILING_COUNT
    }

    /// Each time that a test became known and left it failing, oldest first.
    pub(super) fn failing_times(
        &self,
        known_at: impl Fn(&Test) -> Option<Instant>,
    ) -> Vec<Instant> {
        let mut known: Vec<_> =
            self.tests.iter().filter_map(|test| Some((known_at(test)?, test))).collect();
        known.sort_by_key(|(at, _)| *at);
        let mut tally = Tally::default();
        let mut times = Vec::new();
        for together in known.chunk_by(|one, other| one.0 == other.0) {
            together.iter().for_each(|(_, test)| tally.add(test));
            let (at, _) = together[0];
            if tally.level_on(at.date_naive()) == Level::Failing {
                times.push(at);
            }
        }
        times
    }
}

fn test_of(case: &Case) -> Option<Test> {
    if case.hypothesis.history.is_disputed() {
        return None;
    }
    let resolution = case.resolution.as_ref()?;
    let supports = case.supports_its_thesis()?;
    let known_on = resolution.entry().seen.date_naive().max(resolution.resolved_on);
    Some(Test {
        hypothesis: case.hypothesis.digest(),
        resolution: resolution.digest(),
        claim: case.hypothesis.claim.clone(),
        known_on,
        by_agent: resolution.entry().voice == Voice::Agent,
        on: resolution.resolved_on,
        supports,
        weight: Decimal::ONE,
    })
}

impl View<'_> {
    /// How a thesis has fared, by its resolved hypotheses.
    pub fn health(&self, thesis: &Thing<Thesis>) -> Health {
        let hypotheses = self.parts::<Hypothesis>(&thesis.history);
        let left_out = hypotheses.left_out();
        let cases: Vec<_> = hypotheses.held.into_iter().map(|h| self.case(h)).collect();
        let doubtful = cases.iter().filter(|case| case.has_doubtful_resolution()).count();
        let health = Health::of(cases.iter().filter_map(test_of).collect(), self.today());
        Health { left_out: left_out + doubtful, ..health }
    }

    /// Evidence against the thesis that came after its last test, or all of it if there was none.
    pub fn contrary_evidence(&self, thesis: &Thing<Thesis>) -> Vec<Finding> {
        let cases = self.cases(thesis);
        let tested = cases.iter().filter(|case| test_of(case).is_some());
        let resolutions = tested.filter_map(|case| case.resolution.as_ref());
        let last_test =
            resolutions.map(|resolution| (resolution.resolved_on, resolution.entry().seen)).max();
        let hypotheses = cases.iter().map(|case| (&case.hypothesis.history, case.hypothesis.side));
        let mut contrary = Vec::new();
        // Evidence on the thesis itself reads as on a bull case.
        for (about, side) in hypotheses.chain([(&thesis.history, Side::Bull)]) {
            for finding in self.findings(thesis, about) {
                let is_against = finding.evidence.direction.favours(side) == Some(false);
                let known = (finding.known.date_naive(), finding.known);
                if is_against && last_test.is_none_or(|last_test| known > last_test) {
                    contrary.push(finding);
                }
            }
        }
        contrary.sort_by_key(|finding| Reverse(finding.known));
        contrary
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Tests as (supports, days ago).
    fn health(tests: &[(bool, u64)]) -> Health {
        let today = NaiveDate::from_ymd_opt(2126, 6, 1).unwrap();
        let test = |&(supports, ago): &(bool, u64)| Test {
            hypothesis: Digest::of(""),
            resolution: Digest::of(""),
            claim: String::new(),
            on: today - Days::new(ago),
            known_on: today - Days::new(ago),
            by_agent: false,
            supports,
            weight: Decimal::ONE,
        };
        Health::of(tests.iter().map(test).collect(), today)
    }

    #[test]
    fn one_for_today_and_one_against_a_month_ago_is_mixed() {
        let health = health(&[(true, 0), (false, 30)]);
        assert_eq!((health.level, health.shown_ratio()), (Level::Mixed, Some(dec!(0.667))));
    }

    #[test]
    fn three_against_within_a_fortnight_is_failing_whatever_the_ratio() {
        let mut tests = vec![(true, 0); 20];
        tests.extend([(false, 0), (false, 1), (false, 14)]);
        assert_eq!(health(&tests).level, Level::Failing);
        tests[22].1 = 15;
        assert_eq!(health(&tests).level, Level::Strong);
    }

    #[test]
    fn older_failures_need_three_and_a_ratio_under_a_fifth() {
        assert_eq!(health(&[(false, 40); 2]).level, Level::Weakening);
        assert_eq!(health(&[(false, 40); 3]).level, Level::Failing);
        assert_eq!(
            health(&[&[(false, 40); 4][..], &[(true, 40)]].concat()).level,
            Level::Weakening
        );
    }

    #[test]
    fn a_ratio_exactly_on_a_threshold_reaches_it() {
        assert_eq!(
            health(&[&[(true, 20); 7][..], &[(false, 20); 3]].concat()).level,
            Level::Strong
        );
        assert_eq!(health(&[&[(true, 20); 2][..], &[(false, 20); 3]].concat()).level, Level::Mixed);
    }

    #[test]
    fn a_test_a_century_old_still_counts_and_is_marked_stale() {
        let old = health(&[(true, 36_500)]);
        assert_eq!((old.level, old.not_tested_lately), (Level::Strong, true));
        assert!(!health(&[(true, 90)]).not_tested_lately);
    }

    #[test]
    fn the_course_shows_failing_lift_when_the_failures_age() {
        let health = health(&[(true, 50), (true, 50), (false, 40), (false, 40), (false, 40)]);
        let today = health.tests[0].on + Days::new(40);
        let course: Vec<_> =
            health.course(today).iter().map(|(on, l)| ((today - *on).num_days(), *l)).collect();
        assert_eq!(course, [(50, Level::Strong), (40, Level::Failing), (25, Level::Weakening)]);
    }
}
