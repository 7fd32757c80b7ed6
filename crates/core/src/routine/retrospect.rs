//! For someone who has been away: what changed about their risks, and whether their reasons stand.

use chrono::NaiveDate;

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
    theses::{evidence::Finding, health::Level, hypothesis::Case, thesis::Thesis},
    value::figure::Figure,
};

#[derive(Clone, Debug, PartialEq)]
pub struct Retrospect {
    pub theses: Vec<Revisited>,
    /// By account. Nothing, where it has no snapshot on each side of the day.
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

/// A thesis that is active, or was on that day.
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

impl View<'_> {
    pub fn retrospect(&self, day: NaiveDate) -> Retrospect {
        let then = self.of_theses_on(day, |view, thesis| (thesis.id(), view.health(&thesis).level));
        let level = |thesis: &Thing<Thesis>| {
            then.iter().find(|(id, _)| *id == thesis.id()).map(|(_, level)| *level)
        };
        let theses = self
            .theses()
            .into_iter()
            .filter(|thesis| thesis.is_active() || level(thesis).is_some());
        let moved = |account: &crate::holdings::portfolio::Account| {
            let (old, new) =
                (account.between(NaiveDate::MIN, day).next_back()?, account.latest().clone());
            (new.date > day).then(|| Moved { comparison: self.compare(&old, &new), old, new })
        };
        let latest = self.exposure_dates().last().copied().filter(|latest| *latest > day);
        let briefing = self.briefing(None);
        let mut theses: Vec<_> =
            theses.map(|thesis| self.revisited(level(&thesis), thesis, day)).collect();
        // Bad news first.
        theses.sort_by_key(|one| {
            (
                !one.now.thesis.is_active(),
                one.now.tripped.is_empty() && one.now.health.level != Level::Failing,
                one.now.health.level == Level::Untested,
                one.now.health.level,
            )
        });
        let accounts: Vec<_> = self
            .portfolio()
            .accounts
            .iter()
            .map(|account| (account.name.clone(), moved(account)))
            .collect();
        let unknown = accounts.iter().filter(|(_, moved)| {
            moved.as_ref().is_none_or(|moved| moved.comparison.rate_of_return.value().is_none())
        });
        let gaps = briefing
            .gaps
            .into_iter()
            .chain(
                unknown
                    .map(|(name, _)| format!("The return of {name} over this time is not known.")),
            )
            .collect();
        Retrospect {
            theses,
            accounts,
            exposure: latest.and_then(|latest| {
                let then = self.exposure_on(day)?;
                let from = self.whole_on(day)?.oldest()?;
                Some((from, exposure::shift(&then, &self.exposure_on(latest)?)))
            }),
            gaps,
            questions: briefing.questions,
        }
    }

    fn revisited(
        &self,
        health_then: Option<Level>,
        thesis: Thing<Thesis>,
        day: NaiveDate,
    ) -> Revisited {
        let is_since = |entry: &Entry| entry.seen.date_naive() > day;
        let cases = self.cases(&thesis);
        let about = cases
            .iter()
            .map(|case| (&case.hypothesis.history, case.hypothesis.side))
            .chain([(&thesis.history, crate::theses::hypothesis::Side::Bull)]);
        let evidence = about.flat_map(|(about, side)| {
            self.findings(&thesis, about)
                .into_iter()
                .map(move |found| (found.evidence.direction.favours(side), found))
        });
        let mut evidence: Vec<_> =
            evidence.filter(|(_, found)| is_since(found.evidence.history.first())).collect();
        evidence.sort_by_key(|(favours, found)| {
            (favours.map_or(2, u8::from), std::cmp::Reverse(found.on))
        });
        Revisited {
            health_then,
            corrections: thesis
                .history
                .corrections()
                .into_iter()
                .filter(|(entry, _)| is_since(entry))
                .map(|(entry, changes)| (entry.clone(), changes))
                .collect(),
            resolved: cases
                .iter()
                .filter(|case| {
                    case.resolution.as_ref().is_some_and(|made| is_since(made.history.first()))
                })
                .cloned()
                .collect(),
            evidence,
            now: self.reviewed(thesis),
        }
    }
}
